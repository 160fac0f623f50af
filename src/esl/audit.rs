//! The data check: faults in one person's published files, and drafts for reporting them to the
//! publisher.

use super::timeline::Timeline;
use super::{evidence, unpublished};
use crate::model::{Panel, Question, Record};
use crate::text::{self, Language};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashSet};

/// The publisher's Data Bounty categories.
pub const ERROR_TYPES: [&str; 6] = [
    "Causal",
    "Value",
    "Temporal",
    "Missing",
    "Systematic",
    "Q&A",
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
    UndefinedAffected,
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
            Self::UndefinedAffected => text::fault_affected().into(),
        }
    }

    pub fn is_about_a_question(&self) -> bool {
        matches!(
            self,
            Self::NotInRecord(_) | Self::HiddenParameters | Self::UndefinedAffected
        )
    }

    fn error_type(&self) -> &'static str {
        match self {
            Self::MissingFile(_) | Self::EmptyFile(_) | Self::NotInRecord(_) => "Missing",
            Self::Damaged(_) | Self::EntryCount { .. } | Self::UnreadableEntries(_) => "Value",
            Self::RepeatedEventId(_) | Self::RepeatedQuestionId => "Systematic",
            Self::HiddenParameters | Self::UndefinedAffected => "Q&A",
        }
    }
}

/// What is wrong with a timeline in itself.
pub fn timeline_faults(timeline: &Timeline) -> Vec<Fault> {
    let found = timeline.entries;
    let miscounted = timeline
        .declared_entries
        .filter(|declared| *declared != found);
    let faults = [
        (found == 0).then(|| Fault::EmptyFile("timeline.json".into())),
        miscounted.map(|declared| Fault::EntryCount { declared, found }),
        (timeline.skipped > 0).then_some(Fault::UnreadableEntries(timeline.skipped)),
    ];
    faults
        .into_iter()
        .flatten()
        .chain(
            timeline
                .repeated_event_ids
                .iter()
                .cloned()
                .map(Fault::RepeatedEventId),
        )
        .collect()
}

/// The fault, if there is one, of the file that this panel shows.
fn lacking_file(panel: Panel, file_faults: &[Fault]) -> Option<Fault> {
    let needed = match panel {
        Panel::Profile => "profile.json",
        Panel::Exams => "exam_data.json",
        _ => "timeline.json",
    };
    let is_lacking = |fault: &&Fault| matches!(fault, Fault::MissingFile(file) | Fault::EmptyFile(file) if file == needed);
    file_faults.iter().find(is_lacking).cloned()
}

/// Why the record cannot answer this question. Empty if nothing is known against it.
pub fn obstacles(question: &Question, record: &Record, file_faults: &[Fault]) -> Vec<Fault> {
    let evidence = evidence::link(question, record);
    let mut faults = match lacking_file(evidence.panel, file_faults) {
        Some(fault) => vec![fault],
        None => evidence
            .absent()
            .map(|name| Fault::NotInRecord(name.into()))
            .collect(),
    };
    if unpublished::needs_hidden_fields(question) {
        faults.push(Fault::HiddenParameters);
    } else if unpublished::needs_affected_indicators(question) {
        faults.push(Fault::UndefinedAffected);
    }
    faults
}

/// Whether the first release's quiz skipped this question. Its links must keep their questions, so
/// this never changes.
pub fn first_edition_skips(question: &Question, record: &Record, file_faults: &[Fault]) -> bool {
    let evidence = evidence::first_edition(question, record);
    lacking_file(evidence.panel, file_faults).is_some()
        || evidence.absent().next().is_some()
        || unpublished::has_first_wording(question)
}

/// `questions` are the person's own, each with its bank's name.
pub fn check(
    record: &Record,
    file_faults: &[Fault],
    questions: &[(&str, &Question)],
) -> Vec<Finding> {
    let finding = |fault: &Fault| Finding {
        person: record.person.clone(),
        fault: fault.clone(),
        questions: Vec::new(),
    };
    let mut findings: Vec<_> = file_faults.iter().map(finding).collect();
    let mut places: BTreeMap<_, _> = file_faults.iter().map(Fault::describe).zip(0..).collect();
    let mut seen = HashSet::new();
    for (bank, question) in questions {
        let repeated = (!seen.insert((bank, &question.id))).then_some(Fault::RepeatedQuestionId);
        for fault in obstacles(question, record, file_faults)
            .into_iter()
            .chain(repeated)
        {
            let index = *places.entry(fault.describe()).or_insert_with(|| {
                findings.push(finding(&fault));
                findings.len() - 1
            });
            findings[index]
                .questions
                .push(((*bank).into(), question.id.clone()));
            findings[index].questions.dedup();
        }
    }
    findings
}

/// A discussion post in the publisher's form. Its fixed labels and our own description are English,
/// as the forum is.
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
            let ids: Vec<_> = finding
                .questions
                .iter()
                .take(20)
                .map(|(bank, id)| format!("{id} ({bank})"))
                .collect();
            description = format!(
                "{description} {}",
                text::fault_touches(finding.questions.len(), ids.join(", "))
            );
        }
        text::set_language(language);
        let subset = batch.into();
        let row = finding.person.clone();
        let error_type = finding.fault.error_type().into();
        Self {
            subset,
            row,
            error_type,
            description,
            correction: String::new(),
            reference,
        }
    }

    pub fn text(&self) -> String {
        let Self {
            subset,
            row,
            error_type,
            description,
            correction,
            reference,
        } = self;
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
        let ask = |id: &str, text: &str| Question {
            id: id.into(),
            text: text.into(),
            ..Question::default()
        };
        let questions = [
            ask("1", "My mean 'BodyWeight'?"),
            ask("2", "How old am I?"),
            ask("2", "Was UricAcid-UA high at an exam?"),
        ];
        let timeline = Timeline {
            declared_entries: Some(3),
            ..Timeline::default()
        };
        let found = check(
            &Record::default(),
            &timeline_faults(&timeline),
            &questions.each_ref().map(|q| ("bank", q)),
        );
        let found: Vec<_> = found
            .into_iter()
            .map(|finding| (finding.fault, finding.questions.len()))
            .collect();
        assert_eq!(
            found,
            [
                (Fault::EmptyFile("timeline.json".into()), 1),
                (
                    Fault::EntryCount {
                        declared: 3,
                        found: 0
                    },
                    0
                ),
                (Fault::NotInRecord("UricAcid-UA".into()), 1),
                (Fault::RepeatedQuestionId, 1),
            ]
        );
    }
}
