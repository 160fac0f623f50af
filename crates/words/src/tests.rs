//! That the translation files have what the logic asks of them.

use super::*;
use std::collections::BTreeSet;
use vitalscope_app::{esl, esl_maker, wearableqa, wearableqa_maker};
use vitalscope_message::Message;

const CHINESE_WORDS: Words = Words(Language::Chinese);

/// Every enum that is declared with `messages!`.
const ENUMS: &[&[(&str, &[&str])]] = &[
    vitalscope_app::AppError::ENTRIES,
    vitalscope_app::Notice::ENTRIES,
    vitalscope_app::verify::Assumption::ENTRIES,
    vitalscope_app::verify::Seen::ENTRIES,
    vitalscope_source::Damage::ENTRIES,
    vitalscope_source::FetchError::ENTRIES,
    vitalscope_source::Activity::ENTRIES,
    vitalscope_endpoint::EndpointError::ENTRIES,
    vitalscope_predictions::ReadError::ENTRIES,
    vitalscope_predictions::Limit::ENTRIES,
    vitalscope_predictions::LineFault::ENTRIES,
    vitalscope_runner::RunError::ENTRIES,
    vitalscope_runner::Spending::ENTRIES,
    vitalscope_scoring::Rule::ENTRIES,
    vitalscope_scoring::BankError::ENTRIES,
    vitalscope_scoring::subset::SubsetError::ENTRIES,
    vitalscope_scoring::compare::Conclusion::ENTRIES,
    vitalscope_scoring::gate::Ruling::ENTRIES,
    vitalscope_model::filter::FilterError::ENTRIES,
    vitalscope_scoring::preflight::Obstacle::ENTRIES,
    vitalscope_scoring::readiness::Readiness::ENTRIES,
    esl::EslRule::ENTRIES,
    esl::Tolerance::ENTRIES,
    esl::EslError::ENTRIES,
    esl::EslDamage::ENTRIES,
    esl::audit::Fault::ENTRIES,
    esl::working::Counted::ENTRIES,
    esl::working::Phrase::ENTRIES,
    esl::working::Said::ENTRIES,
    esl::working::Lack::ENTRIES,
    esl::working::Note::ENTRIES,
    esl_maker::MakeError::ENTRIES,
    esl_maker::EventFault::ENTRIES,
    wearableqa::working::Said::ENTRIES,
    wearableqa::working::Part::ENTRIES,
    wearableqa_maker::MakeError::ENTRIES,
    wearableqa::WearableQaRule::ENTRIES,
    wearableqa::LetterPlace::ENTRIES,
    wearableqa::WearableQaError::ENTRIES,
    wearableqa::context::Notice::ENTRIES,
];

#[test]
fn every_error_finding_and_rule_has_its_entry_and_uses_its_fields() {
    for words in [Words::ENGLISH, CHINESE_WORDS] {
        for (id, fields) in ENUMS.concat() {
            let variables: Vec<_> = fields
                .iter()
                .map(|name| (*name, format!("<{name}>")))
                .collect();
            let sentence = words
                .find(id, &variables)
                .unwrap_or_else(|| panic!("no entry {id}"));
            assert!(
                !sentence.contains("{$"),
                "{id} has a variable that no field gives: {sentence}"
            );
            for (_, value) in &variables {
                assert!(sentence.contains(value), "{id} leaves out {value}");
            }
        }
    }
}

#[test]
fn every_entry_for_the_logic_belongs_to_a_variant() {
    let declared: BTreeSet<_> = ENUMS.concat().into_iter().map(|(id, _)| id).collect();
    assert_eq!(declared, BTreeSet::from_iter(LOGIC_ENTRIES.iter().copied()));
}

#[test]
fn variables_stay_text_and_a_count_chooses_the_plural() {
    let words = Words::ENGLISH;
    let damage = vitalscope_source::Damage::other("{ $line }").at_line(7);
    assert_eq!(words.say(&damage.into()), "line 7: { $line }");
    assert_eq!(words.line("007"), "line 007");
    assert_eq!(
        [words.found_failed(1), words.found_failed("1,200")],
        ["1 request failed.", "1,200 requests failed."]
    );
}

#[test]
fn each_language_has_its_own_words() {
    let steps = Message::Indicators(vec!["steps".into()]);
    for (words, wanted) in [
        (Words::ENGLISH, ["Warning", "Hard", "Steps"]),
        (CHINESE_WORDS, ["警告", "困难", "步数"]),
    ] {
        assert_eq!(
            [
                words.warning(),
                &words.facet_value("tier", "hard"),
                &words.say(&steps)
            ],
            wanted
        );
    }
}
