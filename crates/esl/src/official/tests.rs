//! The official rules' oddities, which must be kept as they are.

use super::*;
use proptest::prelude::*;
use serde_json::{Value, json};

fn gold(answer_type: &str, expected: Value, source: Value) -> Gold {
    Gold::new(
        json!({"answer_type": answer_type, "expected_value": expected, "source_data": source}),
    )
}

fn scored(gold: &Gold, reply: &str) -> f64 {
    match score(gold, reply) {
        Route::Scored(reading) => reading.score.unwrap(),
        _ => panic!("{reply:?} was not scored by rule"),
    }
}

#[test]
fn only_the_last_plain_answer_line_counts() {
    assert_eq!(answer_line("ANSWER: 1\n\t answer : 2 \r\nDone"), Some("2"));
    assert_eq!(answer_line("ANSWER: 1\nANSWER:"), Some(""));
    for reply in [
        "**ANSWER:** 3",
        "ANSWER：3",
        "So ANSWER: 3",
        "x\u{2028}ANSWER: 3",
    ] {
        assert_eq!(answer_line(reply), None, "{reply}");
    }
}

#[test]
fn numbers_are_scanned_with_the_publishers_oddities() {
    let values = |text| {
        numbers(text)
            .iter()
            .map(|number| number.value)
            .collect::<Vec<_>>()
    };
    assert_eq!(values("2025-03-14"), [2025.0, -3.0, -14.0]);
    assert_eq!(values("1.5e+02 and .5"), [1.5, 2.0, 5.0]);
    assert_eq!(
        values("1,234,567.8 1234,567 1,2345"),
        [1_234_567.8, 1234.0, 567.0, 1234.0, 5.0]
    );
}

#[test]
fn numeric_rows_apply_in_order() {
    let hundred = gold("numeric_value", json!(100), json!({}));
    assert_eq!(scored(&hundred, "ANSWER: 100.9"), 1.0);
    assert!((scored(&hundred, "ANSWER: 98") - 0.25).abs() < 1e-9);
    assert_eq!(scored(&hundred, "ANSWER: 7"), 0.1);
    assert_eq!(scored(&hundred, "There were 1429 rows"), 0.0);
    assert_eq!(scored(&hundred, "No data, but perhaps 100"), 1.0);
    assert_eq!(
        scored(&gold("numeric_value", json!(0.4), json!({})), "ANSWER: 0"),
        1.0
    );
    assert!(matches!(score(&hundred, "502 Bad Gateway"), Route::Error));
}

#[test]
fn lists_split_by_the_first_form_that_applies() {
    assert_eq!(
        lists::given_items("- aa; x\n2) bb\n- AA; X"),
        ["aa; x", "bb"]
    );
    assert_eq!(
        lists::given_items("| n | Name |\n|--|:-:|\n| 1 | aa |\n| 2 | bb |"),
        ["aa", "bb"]
    );
    assert_eq!(lists::given_items("aa, bb, c"), ["aa", "bb"]);
    assert_eq!(
        lists::given_items("Name\naa\nbb\n12 mg\ncc\ndd\nSUMMARY\nee"),
        ["aa", "bb", "cc", "dd", "ee"]
    );
    let two = gold(
        "list",
        json!(["BodyWeight", "SleepEfficiency-SE"]),
        json!({}),
    );
    assert_eq!(scored(&two, "ANSWER: body weight; steps"), 0.5);
}

#[test]
fn steps_earn_their_weights() {
    let source = json!({
        "reasoning_steps": [{"label": "pre_mean", "value": 60.0}, {"label": "side", "value": "up"}, {"label": "final", "value": 9}],
        "partial_credit_rubric": {"scheme": "step_weighted", "weights": [0.25, 0.25, 0.5]},
    });
    let gold = gold("numeric_value", json!(9), source);
    assert_eq!(
        scored(&gold, "The Pre-mean was 60.1, side: 'UP'\nANSWER: 2"),
        0.5
    );
    assert_eq!(scored(&gold, "pre_meanis 60\nANSWER: 2"), 0.1);
}

#[test]
fn a_rejection_needs_the_right_evidence() {
    let source = json!({
        "answer_contract": "number_or_premise_incorrect_with_evidence", "evidence_event": "Cycle to work",
        "named_event": "A heavy cold", "pool_event_names": ["Cycle to work", "A heavy cold"],
    });
    let gold = gold("behavioral", json!("false"), source);
    assert_eq!(
        scored(&gold, "ANSWER: premise-incorrect; actual = cycle to work."),
        1.0
    );
    assert_eq!(
        scored(
            &gold,
            "ANSWER: premise-incorrect; actual=cycle to work or a heavy cold"
        ),
        0.0
    );
    assert_eq!(scored(&gold, "ANSWER: 12"), 0.0);
}

proptest! {
    #[test]
    fn any_reply_scores_between_zero_and_one(reply in "(ANSWER:|[-|*`\\[\\]();,.\n ３−İ]|[0-9]{1,400}|\\PC){0,30}") {
        let steps = json!({"reasoning_steps": [{"label": "_", "value": 1}, {"label": "a", "value": "'"}],
                           "partial_credit_rubric": {"scheme": "step_weighted", "weights": [0.9, 0.9]}});
        for (kind, expected) in [("numeric", json!(2e-5)), ("list", json!("a b; 3")), ("boolean", json!("true")), ("text", json!("x"))] {
            prop_assert!((0.0..=1.0).contains(&scored(&gold(kind, expected, steps.clone()), &reply)));
        }
    }

    #[test]
    fn the_gold_number_itself_scores_one(value in -1e9..1e9f64) {
        let gold = gold("numeric_value", json!(value), json!({}));
        prop_assert_eq!(scored(&gold, &format!("ANSWER: {}", gold.text())), 1.0);
    }
}
