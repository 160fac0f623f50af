//! Causes of lost points, on made-up runs of the real bank.

use super::bank;
use fastrand::Rng;
use vitalscope_esl::Esl;
use vitalscope_model::testing::{predictions, reply};
use vitalscope_model::{Bank, Facets, Format, Question, Run};
use vitalscope_scoring::causes::{self, Subject};
use vitalscope_scoring::{Benchmark, Graded, Item, Outcome};

/// Each question with its groups, and its item when the reply is the gold and when it is wrong.
fn graded_both_ways() -> Vec<(Question, Facets, [Item; 2])> {
    let questions = bank("full-20260324");
    let items = |answer: fn(&Question) -> String| {
        let replies = questions
            .iter()
            .map(|question| reply(&question.id, &answer(question)));
        let bank = Bank {
            questions: questions.clone(),
            ..Bank::default()
        };
        Graded::new(
            &Esl,
            &Run::new(bank, predictions(Format::Jsonl, replies.collect())),
        )
        .items
    };
    let right = items(|question| format!("ANSWER: {}", Esl.gold(question).unwrap()));
    let wrong = items(|_| "ANSWER: -987654".into());
    let groups = causes::groups(&Esl, &questions);
    let both = right.into_iter().zip(wrong).map(<[Item; 2]>::from);
    let mut all: Vec<_> = questions
        .into_iter()
        .zip(groups)
        .zip(both)
        .map(|((a, b), c)| (a, b, c))
        .collect();
    // The few whose own gold is not scored as right would be a true pattern in every run.
    all.retain(|(.., [right, _])| right.outcome == Outcome::Right);
    assert!(all.len() > 1700, "{}", all.len());
    all
}

fn groups_found(
    all: &[(Question, Facets, [Item; 2])],
    mut is_right: impl FnMut(&Question) -> bool,
) -> Vec<String> {
    let mut subjects = Vec::new();
    for (question, groups, [right, wrong]) in all {
        let item = if is_right(question) { right } else { wrong };
        subjects.push(Subject {
            item,
            groups,
            slip: None,
        });
    }
    let found = causes::find(&subjects)
        .into_iter()
        .filter(|cause| cause.scores.is_some());
    found
        .map(|cause| format!("{}={}", cause.facet, cause.value))
        .collect()
}

#[test]
#[ignore = "needs VITALSCOPE_DATA"]
fn planted_failures_lead_the_causes_and_random_runs_have_none() {
    let (all, mut rng) = (graded_both_ways(), Rng::with_seed(1));
    for (words, wanted) in [
        ("month", "window=month"),
        ("week", "window=week"),
        ("user5030", "person=user5030_AT_demo"),
        ("SedentaryTime", "indicator=SedentaryTime"),
        ("consecutive", "operation=streak"),
    ] {
        let fails =
            |question: &Question| question.text.contains(words) || question.id.contains(words);
        let found = groups_found(&all, |question| !fails(question) && rng.f64() < 0.75);
        assert_eq!(found.first().map(String::as_str), Some(wanted), "{found:?}");
    }

    let is_alarm = |nth: &u32| {
        let accuracy = 0.1 + 0.004 * f64::from(*nth);
        !groups_found(&all, |_| rng.f64() < accuracy).is_empty()
    };
    let alarms = (0..200).filter(is_alarm).count();
    println!(
        "{alarms} of 200 random runs on {} questions were told of a pattern",
        all.len()
    );
    assert!(alarms < 20);
}
