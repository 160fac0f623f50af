//! That no way of answering without the record scores much above chance.

use super::{BANK, gold_option, questions, text};
use serde_json::Value;
use std::collections::BTreeMap;

/// The share of the questions whose commonest value this is.
fn commonest<'a>(questions: &[&'a Value], value: impl Fn(&'a Value) -> &'a str) -> f64 {
    let mut counts = BTreeMap::<_, u32>::new();
    for question in questions {
        *counts.entry(value(question)).or_default() += 1;
    }
    f64::from(counts.into_values().max().unwrap()) / questions.len() as f64
}

fn by(key: &str) -> BTreeMap<&'static str, Vec<&'static Value>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for question in questions(&BANK) {
        groups
            .entry(text(question, key))
            .or_default()
            .push(question);
    }
    groups
}

/// The score of always taking the option at this place, once they are sorted.
fn score_of(questions: &[&Value], place: usize, order: impl Fn(&str) -> f64) -> f64 {
    let is_right = |question: &&&Value| {
        let options = question["options"].as_object().unwrap().values();
        let mut options: Vec<_> = options.map(|option| option.as_str().unwrap()).collect();
        options.sort_by(|a, b| order(a).total_cmp(&order(b)));
        options[place] == gold_option(question)
    };
    questions.iter().filter(is_right).count() as f64 / questions.len() as f64
}

#[test]
fn gold_letters_are_even_within_each_group() {
    for (group, own) in by("reasoning_group") {
        assert!(
            commonest(&own, |question| text(question, "gt_letter")) < 0.102,
            "{group}"
        );
    }
}

#[test]
fn no_answer_is_right_in_more_than_a_fifth_of_a_category_but_for_the_three_that_are_always_kept() {
    for (category, own) in by("question_type") {
        assert!(
            commonest(&own, gold_option) <= f64::max(0.2, 3.0 / own.len() as f64),
            "{category} of {}",
            own.len()
        );
    }
}

#[test]
fn the_longest_the_shortest_and_the_middle_option_score_near_chance() {
    let all: Vec<_> = questions(&BANK).iter().collect();
    let length = |option: &str| option.len() as f64;
    let number = |option: &str| {
        option
            .split([' ', ','])
            .find_map(|word| word.parse().ok())
            .unwrap_or(0.0)
    };
    for score in [
        score_of(&all, 9, length),
        score_of(&all, 0, length),
        score_of(&all, 4, number),
        score_of(&all, 5, number),
    ] {
        assert!((0.07..0.13).contains(&score), "{score}");
    }
    let summaries = &by("question_type")["signal_summary"];
    assert!((0..10).all(|rank| (0.08..0.12).contains(&score_of(summaries, rank, number))));
}

#[test]
fn there_are_at_least_as_many_empirical_pairs_as_definitional_ones() {
    let correlations = &by("question_type")["signed_correlation"];
    let is_definitional =
        |own: &&&Value| own["rule"]["signals"] == serde_json::json!(["active_burn", "steps"]);
    let definitional = correlations.iter().filter(is_definitional).count();
    assert!(definitional > 0 && 2 * definitional <= correlations.len());
}
