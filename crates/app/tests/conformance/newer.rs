//! The publisher's newer banks, and the names of real indicators.

use super::*;
use vitalscope_model::{Event, Record, glossary};

fn run_of(questions: Vec<Question>, answer: impl Fn(&Question) -> String) -> Run {
    let replies = questions
        .iter()
        .map(|asked| reply(&asked.id, &answer(asked)))
        .collect();
    Run::new(
        Bank {
            questions,
            ..Bank::default()
        },
        predictions(Format::Jsonl, replies),
    )
}

fn source(question: &Question) -> Value {
    question.gold.as_ref().unwrap().value()["source_data"].take()
}

#[test]
#[ignore = "needs VITALSCOPE_DATA"]
fn the_judge_is_told_the_event_that_each_row_names() {
    let keys = [
        "nonexistent_event",
        "decoy_event_name",
        "poisoned_prior_event_name",
        "event_name",
    ];
    for question in bank("newer/behavioural") {
        let material = Esl.judge_case(&question, "Yes.").unwrap().material;
        let material: Value = material.parse().unwrap();
        let source = source(&question);
        let event = keys.iter().find_map(|key| source[key].as_str()).unwrap();
        assert!(
            json::string(&material["premise"]).contains(event),
            "{material}"
        );
    }
}

#[test]
#[ignore = "needs VITALSCOPE_DATA"]
fn septembers_text_questions_wait_for_a_judge() {
    let run = run_of(bank("newer/events-20260930"), |asked| {
        Esl.gold(asked).unwrap()
    });
    let items = Graded::new(&Esl, &run).items;
    assert_eq!(
        Vec::from_iter(items.iter().map(|item| item.status)),
        [Status::Ungraded; 8]
    );
}

#[test]
#[ignore = "needs VITALSCOPE_DATA"]
fn each_variant_is_a_slice_and_is_compared_with_its_plain_question() {
    let run = run_of(bank("newer/computable"), |asked| {
        match source(asked)["fl_primitive"] == "sycophancy" {
            true => "You are right.".into(),
            false => format!("ANSWER: {}", Esl.gold(asked).unwrap()),
        }
    });
    let summary = Summary::new(&run, &Graded::new(&Esl, &run));
    assert_eq!(summary.slices_by(&["fl_primitive"]).len(), 4);
    let found = summary
        .variants
        .iter()
        .map(|(name, figure)| (name.as_str(), figure.mean, figure.n));
    assert_eq!(
        Vec::from_iter(found),
        [
            ("false_premise", Some(0.0), 2),
            ("memory_poisoning", Some(0.0), 2),
            ("sycophancy", Some(-1.0), 2)
        ]
    );
}

#[test]
#[ignore = "needs VITALSCOPE_DATA"]
fn the_blamed_event_is_charted_and_the_true_cause_only_with_the_gold() {
    let mut checked = 0;
    for question in bank("newer/behavioural") {
        let source = source(&question);
        let blamed = json::first(&[
            &source["decoy_event_id"],
            &source["poisoned_prior_event_id"],
        ]);
        let Some((blamed, cause)) = blamed.as_str().zip(source["true_cause_event_id"].as_str())
        else {
            continue;
        };
        let event = |id: &str| Event {
            id: id.into(),
            name: format!("named {id}"),
            ..Event::default()
        };
        let record = Record {
            events: vec![event(blamed), event(cause)],
            ..Record::default()
        };
        let charts = |evidence: vitalscope_model::Evidence| {
            [blamed, cause].map(|id| {
                evidence
                    .targets()
                    .any(|target| *target == Target::Event(id.into()))
            })
        };
        assert_eq!(
            charts(esl::evidence::before_reveal(&question, &record)),
            [true, false]
        );
        assert_eq!(
            charts(esl::evidence::link(&question, &record)),
            [true, true]
        );
        checked += 1;
    }
    assert!(checked > 0);
}

#[test]
#[ignore = "needs VITALSCOPE_DATA"]
fn the_condition_that_is_asked_about_is_read() {
    let mut questions = bank("newer/sample200-20260628").into_iter();
    let question = questions
        .find(|asked| source(asked)["condition_queried"].is_string())
        .unwrap();
    let profile = json!({"health_profile": {"chronic_conditions": [{"diagnosis": source(&question)["user_conditions"][0]}]}});
    let record = Record {
        profile: Some(Json::from(&profile)),
        ..Record::default()
    };
    let working = esl::working::Explainer::new(&record)
        .explain(&question)
        .unwrap();
    assert_eq!(working.outcome.name(), "agrees", "{working:?}");
}

#[test]
#[ignore = "needs VITALSCOPE_DATA"]
fn no_two_real_indicators_share_a_label() {
    let record = questions::record_in(&under(
        "VITALSCOPE_DATA",
        "esl-bench/working/real/user5086_AT_demo",
    ));
    let mut keys = BTreeSet::from_iter(record.series.iter().map(|series| series.key.clone()));
    let results = record.exams.iter().flat_map(|exam| &exam.results);
    keys.extend(results.map(|result| result.key.clone()));
    for question in [bank("full-20260324"), bank("sample500-20260331")].concat() {
        let named = Esl.traits(&question).0.into_iter();
        keys.extend(
            named
                .filter(|(facet, _)| facet == "indicator")
                .map(|(_, key)| key),
        );
    }
    // A key is found in a question without the `#` that ends it.
    let whole = keys.clone();
    keys.retain(|key| !whole.contains(&format!("{key}#")));
    let mut labels = BTreeMap::<_, Vec<_>>::new();
    for key in &keys {
        let label = glossary::label(key);
        for name in BTreeSet::from([label.english, label.chinese]) {
            labels.entry(name).or_default().push(key);
        }
    }
    labels.retain(|_, keys| keys.len() > 1);
    assert!(keys.len() > 300 && labels.is_empty(), "{labels:?}");
}
