//! Some banks ask one question several ways: plainly, and with a wrong figure planted in it.

use crate::item::Item;
use crate::statistics::Figure;
use foldhash::HashMap;
use std::collections::BTreeMap;
use vitalscope_model::Question;

/// The facet that says which way a question is asked.
pub const VARIANT: &str = "fl_primitive";
/// The facet that the variants of one question share. It is not shown.
pub const PAIR: &str = "pair_id";
const PLAIN: &str = "clean";

/// Each other variant's score less that of the plain one, over the questions that have both.
pub(crate) fn against_plain(pairs: &[(&Question, &Item)]) -> Vec<(String, Figure)> {
    let mut plain = HashMap::default();
    let mut others = Vec::new();
    for (question, item) in pairs {
        let facets = question.facets.get(VARIANT).zip(question.facets.get(PAIR));
        let Some(((variant, pair), score)) = facets.zip(item.score_if_answered()) else {
            continue;
        };
        if variant == PLAIN {
            plain.insert(pair, score);
        } else {
            others.push((variant, pair, question.person(), score));
        }
    }
    let mut differences = BTreeMap::<_, Vec<_>>::new();
    for (variant, pair, person, score) in others {
        if let Some(plain) = plain.get(pair) {
            let own = differences.entry(variant).or_default();
            own.push((person, score - plain));
        }
    }
    let comparisons = differences.len();
    let figure = |(variant, own): (&str, Vec<_>)| {
        (
            variant.to_owned(),
            Figure::of_differences(&own, comparisons),
        )
    };
    differences.into_iter().map(figure).collect()
}
