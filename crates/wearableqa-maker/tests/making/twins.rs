//! That a twin keeps its question's answer, and little that could be remembered.

use super::plain::{day_number, window};
use super::{BANK, gold_option, parsed, questions, raw, text};
use std::collections::BTreeSet;
use vitalscope_wearableqa_maker::twins;

#[test]
fn a_twin_has_the_same_answer_under_another_letter_and_on_other_dates() {
    let twinned = parsed(&twins(&raw(&BANK), 7).unwrap());
    assert_eq!(questions(&twinned).len(), questions(&BANK).len());
    let mut shifts = BTreeSet::new();
    for (twin, original) in questions(&twinned).iter().zip(questions(&BANK)).step_by(7) {
        assert_eq!(twin["twin_of"]["id"], original["id"]);
        assert_eq!(gold_option(twin), gold_option(original));
        assert_ne!(twin["gt_letter"], original["gt_letter"]);
        let value = |question: &serde_json::Value| {
            question["rule"]["values"][text(question, "gt_letter")].clone()
        };
        assert_eq!(value(twin), value(original));

        let [moved, was] = [twin, original].map(|question| text(question, "end_date"));
        assert!(text(twin, "stem").contains(moved));
        shifts.insert(day_number(moved) - day_number(was));
        let steps = |bank: &serde_json::Value, last| {
            window(
                &bank["user_histories"][text(twin, "user_id")],
                "steps",
                day_number(last),
            )
        };
        assert_eq!(steps(&twinned, moved), steps(&BANK, was));
    }
    assert!(matches!(Vec::from_iter(shifts)[..], [days] if days != 0 && days % 7 == 0));
}
