//! Whether two signals are related by definition, or only in the data. The list is ours.

use crate::evidence::named_in;
use crate::made::{Category, Rule};

/// The facet, and its two values.
pub const FACET: &str = "pair";
/// One signal is computed from the other, or both from one activity.
pub const DEFINITIONAL: &str = "definitional";
/// Any other pair.
pub const EMPIRICAL: &str = "empirical";

/// Any two of one family are related by definition.
const FAMILIES: [&[&str]; 3] = [
    &["active_burn", "steps"],
    &[
        "active_burn",
        "exercise_avg_hr",
        "exercise_count",
        "exercise_hours",
        "exercise_mets",
    ],
    &["deep_percentage", "rem_percentage"],
];

/// None for any number of keys but two.
pub fn sort_of(keys: &[impl AsRef<str>]) -> Option<&'static str> {
    let [a, b] = keys else { return None };
    let has_both = |family: &&[&str]| family.contains(&a.as_ref()) && family.contains(&b.as_ref());
    Some(if FAMILIES.iter().any(has_both) {
        DEFINITIONAL
    } else {
        EMPIRICAL
    })
}

/// For a made question.
pub(crate) fn by_rule(rule: &Rule, gold: char) -> Option<&'static str> {
    match rule.asks.category {
        Category::SignedCorrelation | Category::CrossSignalPrediction => {
            sort_of(&rule.asks.signals)
        }
        Category::StrongestPair => {
            let keys = rule.values.get(&gold)?.as_array()?;
            sort_of(&Vec::from_iter(keys.iter().filter_map(|key| key.as_str())))
        }
        _ => None,
    }
}

/// For a published question, where its words name just two signals.
pub(crate) fn by_words(category: &str, stem: &str, gold_option: &str) -> Option<&'static str> {
    match category {
        "signed_correlation" => sort_of(&named_in(&format!("{stem}\n{gold_option}"))),
        "strongest_pair" => sort_of(&named_in(gold_option)),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pair_is_known_only_where_just_two_signals_are_named() {
        let pair = |option| by_words("strongest_pair", "Of steps, HRV and stress?", option);
        assert_eq!(pair("steps and active calories"), Some("definitional"));
        assert_eq!(pair("steps and exercise hours"), Some("empirical"));
        assert_eq!(pair("steps alone"), None);
        assert_eq!(
            by_words("signed_correlation", "", "strong and negative"),
            None
        );
        assert_eq!(by_words("trend_shape", "Steps and HRV?", ""), None);
    }
}
