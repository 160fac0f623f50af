//! The data check: faults in one person's published files, and drafts for reporting them to the publisher.

use super::evidence::link;
use super::timeline::Timeline;
use crate::model::{Question, Record};
use crate::text::{self, Language};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashSet};

/// The publisher's Data Bounty categories.
pub const ERROR_TYPES: [&str; 6] = ["Causal", "Value", "Temporal", "Missing", "Systematic", "Q&A"];

/// Wording that asks for the simulator's event parameters, which are not among the published files.
#[rustfmt::skip]
const HIDDEN_PARAMETERS: [&str; 12] = [
    "expected change", "expected_change", "expected impact", "expected effect", "impact level", "impact value",
    "sum of impacts", "absolute impact", "time to effect", "time_to_effect", "fade_out", "预期变化",
];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Fault {
    MissingFile(String),
    EmptyFile(String),
    Damaged(String),
    EntryCount { declared: usize, found: usize },
    UnreadableEntries(usize),
    RepeatedEventId(String),
    RepeatedQuestionId,
    NotInRecord(String),
    HiddenParameters,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub person: String,
    pub fault: Fault,
    /// The questions that it touches, as (bank, id).
    pub questions: Vec<(String, String)>,
}

impl Fault {
    pub fn describe(&self) -> String {
        match self {
            Self::MissingFile(file) => text::fault_missing_file(file),
            Self::EmptyFile(file) => text::fault_empty_file(file),
            Self::Damaged(message) => message.clone(),
            Self::EntryCount { declared, found } => text::fault_entry_count(declared, found),
            Self::UnreadableEntries(n) => text::fault_unreadable(n),
            Self::RepeatedEventId(id) => text::fault_repeated_event(id),
            Self::RepeatedQuestionId => text::fault_repeated_question().into(),
            Self::NotInRecord(name) => text::not_in_record(name),
            Self::HiddenParameters => text::fault_hidden().into(),
        }
    }

    pub fn is_about_a_question(&self) -> bool {
        matches!(self, Self::NotInRecord(_) | Self::HiddenParameters)
    }

    fn error_type(&self) -> &'static str {
        match self {
            Self::MissingFile(_) | Self::EmptyFile(_) | Self::NotInRecord(_) => "Missing",
            Self::Damaged(_) | Self::EntryCount { .. } | Self::UnreadableEntries(_) => "Value",
            Self::RepeatedEventId(_) | Self::RepeatedQuestionId => "Systematic",
            Self::HiddenParameters => "Q&A",
        }
    }
}

/// What is wrong with a timeline in itself.
pub fn timeline_faults(timeline: &Timeline) -> Vec<Fault> {
    let found = timeline.entries;
    let miscounted = timeline.declared_entries.filter(|declared| *declared != found);
    let faults = [
        (found == 0).then(|| Fault::EmptyFile("timeline.json".into())),
        miscounted.map(|declared| Fault::EntryCount { declared, found }),
        (timeline.skipped > 0).then_some(Fault::UnreadableEntries(timeline.skipped)),
    ];
    faults
        .into_iter()
        .flatten()
        .chain(timeline.repeated_event_ids.iter().cloned().map(Fault::RepeatedEventId))
        .collect()
}

/// Why the record cannot answer this question. Empty if nothing is known against it.
pub fn obstacles(question: &Question, record: &Record, file_faults: &[Fault]) -> Vec<Fault> {
    use crate::model::Panel;
    let evidence = link(question, record);
    let needed = match evidence.panel {
        Panel::Profile => "profile.json",
        Panel::Exams => "exam_data.json",
        _ => "timeline.json",
    };
    let lacking = |fault: &&Fault| matches!(fault, Fault::MissingFile(file) | Fault::EmptyFile(file) if file == needed);
    if let Some(fault) = file_faults.iter().find(lacking) {
        return vec![fault.clone()];
    }
    let lower = question.text.to_lowercase();
    let hidden = HIDDEN_PARAMETERS.iter().any(|words| lower.contains(words)).then_some(Fault::HiddenParameters);
    evidence.absent().map(|name| Fault::NotInRecord(name.into())).chain(hidden).collect()
}

/// `questions` are the person's own, each with its bank's name.
pub fn check(record: &Record, file_faults: &[Fault], questions: &[(&str, &Question)]) -> Vec<Finding> {
    let finding =
        |fault: &Fault| Finding { person: record.person.clone(), fault: fault.clone(), questions: Vec::new() };
    let mut findings: Vec<_> = file_faults.iter().map(finding).collect();
    let mut places: BTreeMap<_, _> = file_faults.iter().map(Fault::describe).zip(0..).collect();
    let mut seen = HashSet::new();
    for (bank, question) in questions {
        let repeated = (!seen.insert((bank, &question.id))).then_some(Fault::RepeatedQuestionId);
        for fault in obstacles(question, record, file_faults).into_iter().chain(repeated) {
            let index = *places.entry(fault.describe()).or_insert_with(|| {
                findings.push(finding(&fault));
                findings.len() - 1
            });
            findings[index].questions.push(((*bank).into(), question.id.clone()));
            findings[index].questions.dedup();
        }
    }
    findings
}

/// A discussion post in the publisher's form. Its fixed labels and our own description are English, as the forum is.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Draft {
    pub subset: String,
    pub row: String,
    pub error_type: String,
    pub description: String,
    pub correction: String,
    pub reference: String,
}

impl Draft {
    pub fn of(finding: &Finding, batch: &str, reference: String) -> Self {
        let language = text::language();
        text::set_language(Language::English);
        let mut description = finding.fault.describe();
        if !finding.questions.is_empty() {
            let ids: Vec<_> = finding.questions.iter().take(20).map(|(bank, id)| format!("{id} ({bank})")).collect();
            description = format!("{description} {}", text::fault_touches(finding.questions.len(), ids.join(", ")));
        }
        text::set_language(language);
        let subset = batch.into();
        let row = finding.person.clone();
        let error_type = finding.fault.error_type().into();
        Self { subset, row, error_type, description, correction: String::new(), reference }
    }

    pub fn text(&self) -> String {
        let Self { subset, row, error_type, description, correction, reference } = self;
        format!(
            "[Data Bounty] {error_type}: {row}\n\n**Subset:** {subset}\n**Row/ID:** {row}\n**Error Type:** {error_type}\n\
             **Description:** {description}\n**Correction:** {correction}\n**Reference:** {reference}\n"
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_fault_lists_the_questions_that_it_blocks() {
        let ask = |id: &str, text: &str| Question { id: id.into(), text: text.into(), ..Question::default() };
        let questions = [
            ask("1", "My mean 'BodyWeight'?"),
            ask("2", "How old am I?"),
            ask("2", "Was UricAcid-UA high at an exam?"),
        ];
        let timeline = Timeline { declared_entries: Some(3), ..Timeline::default() };
        let found = check(&Record::default(), &timeline_faults(&timeline), &questions.each_ref().map(|q| ("bank", q)));
        let found: Vec<_> = found.into_iter().map(|finding| (finding.fault, finding.questions.len())).collect();
        assert_eq!(
            found,
            [
                (Fault::EmptyFile("timeline.json".into()), 1),
                (Fault::EntryCount { declared: 3, found: 0 }, 0),
                (Fault::NotInRecord("UricAcid-UA".into()), 1),
                (Fault::RepeatedQuestionId, 1),
            ]
        );
    }
}
