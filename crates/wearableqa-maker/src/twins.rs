//! Twins of a bank's questions: the same answers, under other letters and on other dates.

use crate::bank::Made;
use crate::error::MakeError;
use crate::file;
use serde_json::value::RawValue;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use vitalscope_dice::Dice;
use vitalscope_message::{Error, Result};
use vitalscope_model::Day;
use vitalscope_model::glossary::places;
use vitalscope_text::json;
use vitalscope_wearableqa::made::twin_prefix;
use vitalscope_wearableqa::raw::Raw;

const DATE_LENGTH: usize = "2024-01-01".len();
/// With their capitals, since "may" and "march" are also verbs.
const MONTHS: &str = "January February March April May June July August September October November December \
                      Jan Feb Mar Apr Jun Jul Aug Sep Sept Oct Nov Dec";
/// "Fall" alone is more often a decline. The last two would point at other options after a shuffle.
const UNMOVABLE: [&str; 9] = [
    "spring",
    "summer",
    "autumn",
    "winter",
    "in fall",
    "in the fall",
    "fall season",
    "of the above",
    "of the below",
];

/// The text with each of its dates so many days later.
fn moved(text: &str, days: i32) -> String {
    let (mut out, mut copied) = (String::with_capacity(text.len()), 0);
    for (dash, _) in text.match_indices('-') {
        let start = dash.saturating_sub("2024".len());
        if let Some(day) = Day::parse(&text.as_bytes()[start..]).filter(|_| start >= copied) {
            out += &text[copied..start];
            out += &(day + days).to_string();
            copied = start + DATE_LENGTH;
        }
    }
    out + &text[copied..]
}

fn can_be_moved(entry: &Value) -> bool {
    let options = json::members(&entry["options"]).map(|(_, option)| option);
    let is_unmovable = |text: &str| {
        let (text, lower) = (
            text.replace('-', " "),
            text.replace('-', " ").to_lowercase(),
        );
        MONTHS
            .split(' ')
            .any(|month| !places(&text, month).is_empty())
            || UNMOVABLE.iter().any(|words| lower.contains(words))
    };
    !options
        .chain([&entry["stem"]])
        .map(json::string)
        .any(is_unmovable)
}

/// None for a question that cannot have one.
fn twin(entry: &Value, seed: u64, days: i32) -> Option<Value> {
    let (id, gold) = (entry["id"].as_str()?, entry["gt_letter"].as_str()?);
    let letters: Vec<_> = json::members(&entry["options"])
        .map(|(letter, _)| letter)
        .collect();
    let place = letters.iter().position(|letter| *letter == gold)?;
    let mut dice = Dice::new(seed, &format!("{id} twin"));
    let new_place = dice.pick((0..letters.len()).filter(|nth| *nth != place))?;
    let mut sources = dice.shuffled(letters.iter().filter(|letter| **letter != gold));
    sources.insert(new_place, &letters[place]);

    let mut twin: Value = moved(&entry.to_string(), days).parse().ok()?;
    for path in ["/options", "/rule/values"] {
        if let Some(by_letter) = twin.pointer_mut(path) {
            let taken = sources
                .iter()
                .map(|source| by_letter[source.as_str()].clone());
            *by_letter = letters.iter().copied().cloned().zip(taken).collect();
        }
    }
    twin["id"] = json!(format!(
        "{}_{}_{id}",
        twin_prefix(seed),
        json::string(&twin["end_date"])
    ));
    twin["gt_letter"] = json!(letters[new_place]);
    twin["twin_of"] = json!({"id": id, "gt_letter": gold});
    Some(twin)
}

/// A twin of each question, but for those that name a month or a season.
pub fn twins(raw: &Raw, seed: u64) -> Result<Made> {
    let weeks = Dice::new(seed, "twins").between(10, 150);
    let movable = raw.entries.iter().filter(|entry| can_be_moved(entry));
    let entries: Vec<_> = movable
        .filter_map(|entry| twin(entry, seed, -7 * weeks))
        .collect();
    if entries.is_empty() {
        return Err(MakeError::NothingToTwin.into());
    }
    let mut histories = BTreeMap::new();
    for (person, rows) in raw.histories() {
        let rows = RawValue::from_string(moved(rows.get(), -7 * weeks));
        histories.insert(person, rows.map_err(Error::internal)?);
    }
    let histories = histories.iter().map(|(person, rows)| (*person, &**rows));
    let what = format!("twins from the seed {seed}, with every date {weeks} weeks earlier");
    Ok(Made {
        file: file::write(raw, &what, histories.collect(), &entries)?,
        questions: entries.len(),
        funnels: BTreeMap::new(),
        shortfall: None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    #[test]
    fn only_whole_dates_move() {
        assert_eq!(
            moved("-1, 2024-03-01-2024-03-08, 2024-13-01, 2024-03", -7),
            "-1, 2024-02-23-2024-03-01, 2024-13-01, 2024-03"
        );
    }

    #[test]
    fn a_month_or_a_season_stays_where_it_is() {
        let stems = [
            "in mid-May",
            "last Winter",
            "in the fall",
            "it may fall",
            "a Marathon",
        ];
        let movable = stems.map(|stem| can_be_moved(&json!({"stem": stem})));
        assert_eq!(movable, [false, false, false, true, true]);
    }

    proptest! {
        #[test]
        fn any_text_moves_there_and_back(text in "(20[0-9]{2}-0[1-9]-[12][0-8]|[-é x]){0,12}") {
            prop_assert_eq!(moved(&moved(&text, -70), 70), text);
        }
    }
}
