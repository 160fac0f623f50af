//! What the careful reading takes from a reply, and where it must be unsure.

use super::*;
use proptest::prelude::*;
use serde_json::{Value, json};
use vitalscope_scoring::statement::Stated;

const INTERRUPTED: &str =
    "Please determine whether Swim daily was interrupted. End with 'ANSWER: true'.";

/// None where the reading is unsure.
fn careful(question: &str, answer_type: &str, expected: Value, reply: &str) -> Option<f64> {
    score(
        question,
        &Gold::new(json!({"answer_type": answer_type, "expected_value": expected})),
        reply,
    )
    .score
}

fn stated_number(question: &str, reply: &str) -> Stated<Number> {
    number::answer(&Visible::of(reply), question)
}

#[test]
fn one_number_in_any_usual_notation() {
    for reply in [
        "**ANSWER:** 1,500",
        "ANSWER：１５００",
        "Answer:\n\n1.5e+03",
        "So $\\boxed{1.5 \\times 10^{3}}$",
        "ANSWER: 1.5 × 10³",
        "ANSWER: $1\\,500$",
        "ANSWER: 1.5k",
        "ANSWER: fifteen hundred",
        "ANSWER: one thousand five hundred",
        "ANSWER: 1500 ×10^9/L with no data gaps",
        "答案：一千五百",
        "1500",
        "On 2024-01-02 it was 1501.",
        "ANSWER: 3000 / 2 = 1500",
        "ANSWER: 1600 - 100 ≈ 1500",
        "ANSWER: 1500 kg/m2",
    ] {
        assert_eq!(
            careful("", "numeric_value", json!(1500), reply),
            Some(1.0),
            "{reply}"
        );
    }
    for reply in [
        "ANSWER: 75%",
        "ANSWER: 3/4",
        "ANSWER: seventy-five per cent",
        "\\boxed{\\dfrac{3}{4}}",
        "ANSWER: .75",
    ] {
        assert_eq!(
            careful("", "numeric_value", json!(0.75), reply),
            Some(1.0),
            "{reply}"
        );
    }
    for reply in [
        "ANSWER: —8.6",
        "ANSWER: minus 8.6",
        "ANSWER: a drop of 8.6 minutes",
        "ANSWER: (−8.6)",
    ] {
        assert_eq!(
            careful("", "numeric_value", json!(-8.6), reply),
            Some(1.0),
            "{reply}"
        );
    }
}

#[test]
fn numbers_that_only_say_how_it_was_found_are_passed_over() {
    for reply in [
        "ANSWER: 42 days (from 365 readings, or so)",
        "ANSWER: 42 out of 90",
        "ANSWER: 42/90",
        "ANSWER: 42 ± 3",
        "ANSWER: 42, n=365",
        "ANSWER: 42 days - the longest of 3 streaks",
        "ANSWER: 42, which beats the next by 5",
        "ANSWER: 42. There were 365 readings.",
        "ANSWER: over the last 90 days, the 7-day mean rose by 42 from 60 to 102",
        "ANSWER: a 42-day streak",
        "It stayed above 24.68 for 42 days.",
        "1. Take 90 days.\n2. Count 3 streaks.\nSo the longest is 42 days.",
        "There are 90 days, and 3 streaks.\n\n**42 days**",
    ] {
        assert_eq!(
            stated_number("How many days?", reply)
                .one()
                .map(|number| number.value),
            Some(42.0),
            "{reply}"
        );
    }
    assert_eq!(
        careful(
            "What fraction?",
            "numeric_value",
            json!(0.25),
            "ANSWER: 1 of 4 events"
        ),
        Some(1.0)
    );
}

#[test]
fn a_number_is_never_guessed() {
    for (reply, wanted) in [
        ("ANSWER: 1500 or 1600", Stated::Hedge),
        ("ANSWER: 1500 (or maybe 1600)", Stated::Hedge),
        ("ANSWER: 1400–1500", Stated::Hedge),
        ("ANSWER: between 14 and 15", Stated::Hedge),
        ("ANSWER: 14, 15, 16", Stated::Hedge),
        ("1500?\nANSWER: unclear", Stated::Refusal),
        ("I can't tell, as only 3 days have data.", Stated::Refusal),
        ("<think>ANSWER: 1500", Stated::CutOff),
        ("The baseline is 61.2. The window's mean is", Stated::CutOff),
        (
            "ANSWER: baseline 60, event 65, difference 5",
            Stated::Unsure,
        ),
        ("ANSWER: 7 hours 30 minutes", Stated::Unsure),
        ("ANSWER: more than 40", Stated::Unsure),
        ("ANSWER: - 8.6", Stated::Unsure),
        ("ANSWER: 1.234,5", Stated::Unsure),
        ("ANSWER: 120/80", Stated::Unsure),
        ("ANSWER: two and a half", Stated::Unsure),
        (
            "The streak was 42 days. The limit was 24.68.",
            Stated::Unsure,
        ),
    ] {
        assert_eq!(stated_number("", reply), wanted, "{reply}");
    }
    assert_eq!(
        careful("", "numeric_value", json!(1500), "ANSWER: 1450"),
        Some(0.0)
    );
    assert_eq!(
        careful("", "numeric_value", json!(0.4), "ANSWER: 0"),
        Some(0.0)
    );
}

#[test]
fn a_number_counts_only_in_a_form_that_gives_an_answer() {
    let read = |reply| {
        careful(
            "For how many days did it last?",
            "numeric_value",
            json!(42),
            reply,
        )
    };
    for reply in [
        "{\"tool\": \"mean\", \"days\": 42}",
        "{\"days\": 42}",
        "Next I shall load 42 days of readings.",
        "Fetching readings for 42 days.",
        "The window is 42 days. Let me fetch it.",
        "The table has 42 columns.",
        "ANSWER: 6 weeks",
        "ANSWER: 42 hours",
        "ANSWER: 42 days, or 6 weeks",
        "ANSWER: 50 - 8, or 42",
        "The answer is 42. That is unless the gap counts, in which case the",
        "The answer is 42. Counting the gap, it is 44 days.",
    ] {
        assert_eq!(read(reply), None, "{reply}");
    }
    for reply in [
        "It lasted 42 days, until Oct. 3.",
        "About 42 days.",
        "Duration: 42 days",
    ] {
        assert_eq!(read(reply), Some(1.0), "{reply}");
    }
    assert_eq!(
        careful(
            "My mean sleep?",
            "numeric_value",
            json!(450),
            "ANSWER: 7.5 hours"
        ),
        None
    );
    assert_eq!(
        careful("我多大了？", "numeric_value", json!(36), "你三十六岁。"),
        Some(1.0)
    );
}

#[test]
fn order_counts_where_the_question_makes_it_a_part_of_the_answer() {
    let means = "Give the means before and during, in that order.";
    let events = "List the events, sorted by start date.";
    for (question, gold, reply, wanted) in [
        (means, json!([60, 72]), "ANSWER: 60; 72", Some(1.0)),
        (means, json!([60, 72]), "ANSWER: 72; 60", Some(0.0)),
        (
            "Rank them.",
            json!(["a", "b", "c"]),
            "ANSWER: c; b; a",
            Some(1.0 / 3.0),
        ),
        (events, json!(["a", "b"]), "ANSWER: b; a", None),
        (
            "Which events?",
            json!(["a", "b"]),
            "ANSWER: b; a",
            Some(1.0),
        ),
    ] {
        assert_eq!(careful(question, "list", gold, reply), wanted, "{reply}");
    }
}

#[test]
fn another_date_is_wrong_though_it_has_only_the_golds_figures() {
    for reply in ["ANSWER: 2023-04-04", "ANSWER: 2023-05-04"] {
        assert_eq!(
            careful("", "list", json!(["2023-04-05"]), reply),
            Some(0.0),
            "{reply}"
        );
    }
}

#[test]
fn lists_are_compared_by_whole_items() {
    let events = json!([
        "Cold, then cough（2025-01-31）",
        "Run and swim（2025-02-01）"
    ]);
    let names = json!(["BodyBattery", "Dairy intolerance"]);
    for (gold, reply, wanted) in [
        (
            &events,
            "ANSWER: cold, then cough (2025-01-31), RUN AND SWIM [2025-02-01].",
            Some(1.0),
        ),
        (
            &events,
            "ANSWER: Cold, then cough (Jan 31, 2025); Run and swim (1 February 2025)",
            Some(1.0),
        ),
        (
            &events,
            "Answer:\n- **Run and swim (2025-02-01)**\n- Cold, then cough (2025-01-30)\n\nDone",
            Some(0.5),
        ),
        (
            &names,
            "ANSWER: Body Battery and dairy intolerance (mild)",
            Some(1.0),
        ),
        (
            &names,
            "These two:\n\n* BodyBattery - fell\n* Dairy intolerance: mild",
            Some(1.0),
        ),
        (&names, "ANSWER: BodyBattery; BodyWeight", Some(0.5)),
        (&names, "I'm sorry, I cannot see your record.", Some(0.0)),
        (
            &names,
            "ANSWER:\n| No. | Name |\n|---|---|\n| 1 | BodyBattery |\n| 2 | Dairy intolerance |",
            Some(1.0),
        ),
        (&names, "ANSWER: BodyBattery\nDairy intolerance", None),
        (&json!([16.76, 18.02]), "ANSWER: (16.76, 18.02)", Some(1.0)),
        (&json!([16.76, 18.02]), "ANSWER: 16.76 → 18.02", None),
        (&names, "ANSWER: BodyBattery; Dairy", None),
        (
            &names,
            "Your BodyBattery fell, and you cannot take milk products.",
            None,
        ),
        (
            &json!([6681.25, 41.0]),
            "ANSWER: [6,681.3 m, mean=41]",
            Some(1.0),
        ),
        (&json!([42.366, 41.0]), "ANSWER: 42.37 and 41", Some(1.0)),
        (&json!([42.366]), "ANSWER: -42.366", Some(0.0)),
        (
            &json!(["2026-01: 2.1097"]),
            "ANSWER: January 2026: 2.11",
            Some(1.0),
        ),
        (&json!(["2023-06-02"]), "ANSWER: 2023-06-19", Some(0.0)),
        (
            &json!(["health_event_166"]),
            "ANSWER: health_event_16",
            Some(0.0),
        ),
    ] {
        assert_eq!(careful("", "list", gold.clone(), reply), wanted, "{reply}");
    }
}

#[test]
fn yes_and_no_come_from_a_verdict_or_the_questions_own_verb() {
    for (reply, wanted) in [
        (
            "Yes, it was not finished. No log follows.",
            Stated::One(true),
        ),
        ("It was interrupted on 3 May.", Stated::One(true)),
        ("答案：不存在", Stated::One(false)),
        ("ANSWER: No.", Stated::One(false)),
        ("It ran uninterrupted.", Stated::One(false)),
        ("No interruption is recorded.", Stated::One(false)),
        ("ANSWER: yes or no", Stated::Hedge),
        ("ANSWER: True/False", Stated::Hedge),
        ("No data is available.", Stated::Refusal),
        ("I can't tell whether it was interrupted.", Stated::Refusal),
        ("It may have been interrupted.", Stated::Unsure),
        ("It did not stop early.", Stated::Unsure),
    ] {
        assert_eq!(
            boolean::answer(&Visible::of(reply), INTERRUPTED),
            wanted,
            "{reply}"
        );
    }
}

proptest! {
    #[test]
    fn a_closing_answer_line_is_read_whatever_came_before(
        before in "(answer is |ANSWER: |[():\n *.,/=%{}]|[0-9]{1,4}|or |\\\\frac\\{|[^<\\[◁]){0,24}",
        value in -99_999..99_999,
    ) {
        let stated = stated_number("", &format!("{before}.\n\nANSWER: {value}"));
        prop_assert_eq!(stated.one().map(|number| number.value), Some(f64::from(value)));
    }

    #[test]
    fn any_reply_gets_a_score_from_0_to_1_or_is_unsure(
        reply in "(ANSWER: |[0-9]{1,4}|[-();,:./=\n ]|and |or |not |一|十|2024-01|\\\\boxed\\{|\\PC){0,24}",
        answer_type in prop::sample::select(&["numeric_value", "boolean", "list", "text"][..]),
    ) {
        let score = careful(INTERRUPTED, answer_type, json!("2024-01; 12"), &reply);
        prop_assert!(score.is_none_or(|score| (0.0..=1.0).contains(&score)));
    }
}
