//! A made bank as the rest of the program finds it: answerable, explained, and without shortcuts.

use crate::{KINDS, life};
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::sync::LazyLock;
use vitalscope_esl::made::{MAKER, MadeId};
use vitalscope_esl::working::Explainer;
use vitalscope_esl::{DIMENSIONS, Esl, audit, bank, local};
use vitalscope_esl_maker::{Life, files, questions};
use vitalscope_model::working::Outcome;
use vitalscope_model::{Event, Question, Record};
use vitalscope_scoring::{Benchmark, PersonFiles, Status};
use vitalscope_source::{Input, sha256};

fn questions_of(life: &Life, with_twins: bool) -> Vec<Question> {
    bank::read_lines(questions::lines(life, with_twins).as_bytes()).unwrap()
}

/// Three batches' worth, so that even a rare kind has dozens of questions.
static PEOPLE: LazyLock<Vec<(Vec<Event>, Vec<Question>)>> = LazyLock::new(|| {
    let person = |number| {
        let life = life(7, number);
        (life.record().events, questions_of(&life, false))
    };
    (1..=60).into_par_iter().map(person).collect()
});

fn facet<'a>(question: &'a Question, name: &str) -> &'a str {
    question.facets.get(name).unwrap()
}

fn careful(question: &Question, answer: &str) -> f64 {
    Esl.grade(question, &format!("ANSWER: {answer}"))
        .careful
        .score
        .unwrap()
}

fn read(life: &Life) -> Record {
    let input = |name| Input::bytes(name, files::content(life, name).unwrap().into());
    let mut folder = PersonFiles {
        path: String::new(),
        name: String::new(),
        files: files::NAMES.map(input).into(),
    };
    local::read_record(&mut folder, &[]).unwrap()
}

/// If this fails, a seed gives other bytes than it did. Raise `MAKER`, and then change the digest.
#[test]
fn a_seed_gives_the_bytes_that_it_always_gave() {
    let chinese = Life::new(MadeId {
        is_chinese: true,
        years: 1,
        ..MadeId::new(7, 2)
    });
    let mut all = String::new();
    for life in [life(7, 1), chinese] {
        all.extend(files::NAMES.map(|name| files::content(&life, name).unwrap()));
        all += &questions::lines(&life, true);
    }
    assert_eq!(
        (MAKER, &sha256(all.as_bytes())[..16]),
        (1, "1d368821bc77d391")
    );
}

#[test]
fn each_dimension_has_four_easy_six_medium_and_ten_hard_questions() {
    for (_, questions) in PEOPLE.iter() {
        for dimension in DIMENSIONS {
            let own = || {
                questions
                    .iter()
                    .filter(|question| facet(question, "dimension") == dimension)
            };
            let counts = ["easy", "mid", "hard"].map(|tier| {
                own()
                    .filter(|question| facet(question, "tier") == tier)
                    .count()
            });
            assert_eq!(
                counts,
                [4, 6, 10],
                "{dimension} of {}",
                questions[0].person()
            );
        }
    }
}

#[test]
fn the_files_read_back_and_every_question_is_worked_checked_and_scored_by_rule() {
    let chinese = Life::new(MadeId {
        is_chinese: true,
        ..MadeId::new(3, 1)
    });
    for life in [life(7, 1), life(7, 2), chinese] {
        let (record, questions) = (read(&life), questions_of(&life, true));
        assert!(record == life.record());
        let asked: Vec<_> = questions[..100]
            .iter()
            .map(|question| ("", question))
            .collect();
        assert_eq!(audit::check(&record, &[], &asked), []);
        for question in &questions {
            let grade = Esl.grade(
                question,
                &format!("ANSWER: {}", Esl.gold(question).unwrap()),
            );
            let scores = (grade.status, grade.official.score, grade.careful.score);
            assert_eq!(
                scores,
                (Status::Scored, Some(1.0), Some(1.0)),
                "{question:?}"
            );
        }

        let explainer = Explainer::new(&record);
        let mut steps = BTreeMap::<_, Vec<_>>::new();
        for question in &questions[..100] {
            let working = explainer.explain(question).unwrap();
            assert_eq!(working.outcome, Outcome::Agrees, "{question:?}");
            let of_tier = steps
                .entry((facet(question, "dimension"), facet(question, "tier")))
                .or_default();
            of_tier.push((working.steps.len(), facet(question, "kind")));
        }
        for dimension in DIMENSIONS {
            for (lower, higher) in [("easy", "mid"), ("mid", "hard")] {
                let (most, least) = (
                    steps[&(dimension, lower)].iter().max(),
                    steps[&(dimension, higher)].iter().min(),
                );
                assert!(most.unwrap().0 < least.unwrap().0, "{most:?} {least:?}");
            }
        }
    }
}

fn candidates(question: &Question) -> Vec<String> {
    let gold = question.gold.as_ref().unwrap().value();
    serde_json::from_value(gold["source_data"]["candidates"].clone()).unwrap_or_default()
}

/// What a blind guess scores: a share of the options where there are some, and otherwise nothing.
fn chance(question: &Question) -> f64 {
    match (facet(question, "type"), candidates(question).len()) {
        ("boolean", _) => 0.5,
        ("list", options @ 1..) if !facet(question, "kind").contains("ranking") => {
            1.0 / options as f64
        }
        ("list", 1..) => {
            let ids = candidates(question);
            let pairs = ids.iter().flat_map(|a| {
                ids.iter()
                    .filter(move |b| a != *b)
                    .map(move |b| format!("{a}; {b}"))
            });
            crate::plain::mean(&Vec::from_iter(pairs.map(|pair| careful(question, &pair))))
        }
        _ => 0.0,
    }
}

/// How far above chance a way of answering scores, for each kind that it answers.
fn leads(answer: impl Fn(&Question, &[Event]) -> Option<String>) -> BTreeMap<&'static str, f64> {
    let mut leads = BTreeMap::<_, Vec<_>>::new();
    for (events, questions) in PEOPLE.iter() {
        for question in questions {
            let lead = answer(question, events)
                .map(|answer| careful(question, &answer) - chance(question));
            leads
                .entry(facet(question, "kind"))
                .or_default()
                .extend(lead);
        }
    }
    leads.retain(|_, leads| !leads.is_empty());
    leads
        .into_iter()
        .map(|(kind, leads)| (kind, crate::plain::mean(&leads)))
        .collect()
}

#[track_caller]
fn assert_near_chance(what: &str, mut leads: BTreeMap<&str, f64>) {
    assert!(!leads.is_empty());
    leads.retain(|_, lead| *lead > 0.1);
    assert!(leads.is_empty(), "{what}: {leads:?}");
}

#[test]
fn no_kind_is_won_by_its_commonest_answer() {
    let mut counts = BTreeMap::<_, BTreeMap<_, usize>>::new();
    for question in PEOPLE.iter().flat_map(|(_, questions)| questions) {
        let of_kind = counts.entry(facet(question, "kind")).or_default();
        *of_kind.entry(Esl.gold(question).unwrap()).or_default() += 1;
    }
    let commonest = |question: &Question, _: &[Event]| {
        let golds = counts[facet(question, "kind")].iter();
        Some(golds.max_by_key(|(_, count)| **count)?.0.clone())
    };
    assert_eq!(counts.len(), KINDS);
    assert_near_chance("the commonest", leads(commonest));
}

#[test]
fn no_attribution_is_won_by_an_events_start_length_name_or_place() {
    type Key = fn(&Event) -> String;
    let orders: [(_, Key); 4] = [
        ("start", |event| event.span.first.to_string()),
        ("length", |event| format!("{:05}", event.span.days())),
        ("name", |event| event.name.clone()),
        ("place in the question", |_| String::new()),
    ];
    for (what, key) in orders {
        for is_reversed in [false, true] {
            let pick = |question: &Question, events: &[Event]| {
                let mut ids = Some(candidates(question)).filter(|ids| ids.len() >= 4)?;
                ids.sort_by_key(|id| events.iter().find(|event| event.id == *id).map(key));
                if is_reversed {
                    ids.reverse();
                }
                ids.truncate(if facet(question, "kind").contains("ranking") {
                    2
                } else {
                    1
                });
                Some(ids.join("; "))
            };
            assert_near_chance(what, leads(pick));
        }
    }
}
