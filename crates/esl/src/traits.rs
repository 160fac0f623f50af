//! What questions of different kinds have in common: their operations, windows and indicators. All
//! is found from the question, since no record is at hand when a run is scored.

use crate::about::ABOUT;
use crate::{dates, working};
use std::collections::BTreeSet;
use vitalscope_model::{Facets, Question, Span};

/// Each sort of window, and the starts of the words that name it.
const WINDOW_WORDS: [(&str, &[&str]); 5] = [
    ("week", &["week", "周"]),
    ("month", &["month", "个月", "月份", "每月", "按月"]),
    ("quarter", &["quarter", "季度"]),
    ("year", &["year", "annual", "年度"]),
    ("event", &["event", "事件"]),
];

fn has_word_starting(lower: &str, start: &str) -> bool {
    let opens_a_word = |(at, _)| !lower[..at].ends_with(|c: char| c.is_ascii_alphabetic());
    lower.match_indices(start).any(opens_a_word)
}

fn windows(text: &str, dates: &[Span]) -> BTreeSet<&'static str> {
    let lower = text.to_lowercase();
    let mut windows = BTreeSet::new();
    for (window, starts) in WINDOW_WORDS {
        if starts.iter().any(|start| has_word_starting(&lower, start)) {
            windows.insert(window);
        }
    }
    for date in dates {
        windows.insert(match date.days() {
            1 if dates.len() == 1 => "day",
            1 => "dates",
            7 => "week",
            28..=31 => "month",
            _ => "quarter",
        });
    }
    windows
}

/// The calendar months in which its dates lie, such as `2025-03`.
fn months(dates: &[Span]) -> BTreeSet<String> {
    let within_one = dates
        .iter()
        .filter(|date| date.first.month_start(0) == date.last.month_start(0));
    let name = |date: &Span| {
        let (year, month, _) = date.first.parts();
        format!("{year}-{month:02}")
    };
    within_one.map(name).collect()
}

/// Indicators' keys are words run together, as in `RestingHeartRate-RHR` and `LF/HFRatio`.
fn indicators(text: &str) -> BTreeSet<&str> {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric() && !"-/%".contains(c));
    let is_key = |word: &&str| {
        let has = |is: fn(&u8) -> bool| word.bytes().any(|byte| is(&byte));
        let mut pairs = word.as_bytes().windows(2);
        let has_hump =
            pairs.any(|pair| pair[0].is_ascii_alphanumeric() && pair[1].is_ascii_uppercase());
        word.len() > 5
            && word.starts_with(char::is_uppercase)
            && has_hump
            && has(u8::is_ascii_lowercase)
    };
    words.filter(is_key).collect()
}

pub fn of(question: &Question) -> Facets {
    let (text, _) = ABOUT.split_instruction(&question.text);
    // An example of the answer's form is not a date that is asked about.
    let asked = text.split("e.g.").next().unwrap_or(text);
    let dates: Vec<_> = dates::find(asked)
        .into_iter()
        .map(|(_, span)| span)
        .collect();
    let mut traits = Facets::default();
    for operation in working::operations(question) {
        traits.add("operation", operation);
    }
    for window in windows(text, &dates) {
        traits.add("window", window);
    }
    for month in months(&dates) {
        traits.add("month", &month);
    }
    for indicator in indicators(text) {
        traits.add("indicator", indicator);
    }
    traits
}

#[cfg(test)]
mod tests {
    use super::*;

    fn traits(kind: &str, text: &str) -> String {
        let mut question = Question {
            text: text.into(),
            ..Question::default()
        };
        question.facets.add("kind", kind);
        let values: Vec<_> = of(&question)
            .0
            .into_iter()
            .map(|(_, value)| value)
            .collect();
        values.join(" ")
    }

    #[test]
    fn traits_come_from_the_recipe_and_the_words() {
        assert_eq!(
            traits(
                "indicator_two_date_comparison",
                "'LF/HFRatio' on 2024-03-01 and 2024-05-02?"
            ),
            "difference dates 2024-03 2024-05 LF/HFRatio"
        );
        assert_eq!(
            traits("", "My RestingHeartRate-RHR in March 2025?"),
            "month 2025-03 RestingHeartRate-RHR"
        );
        assert_eq!(
            traits(
                "",
                "Which ISO week (e.g. 2024-W03) on Well-Being Day prevents it?"
            ),
            "week"
        );
        assert_eq!(
            traits("", "哪个月最高？ End with 'ANSWER: <YearMonth>'"),
            "month"
        );
    }
}
