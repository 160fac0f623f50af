//! The data check: faults in one person's published files, and the questions that they touch.

use super::timeline::Timeline;
use super::working::Explainer;
use super::{evidence, unpublished};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashSet};
use vitalscope_message::{Message, messages};
use vitalscope_model::working::{Outcome, Step, Working};
use vitalscope_model::{Panel, Question, Record};

/// The publisher's Data Bounty categories.
pub const ERROR_TYPES: [&str; 6] = [
    "Causal",
    "Value",
    "Temporal",
    "Missing",
    "Systematic",
    "Q&A",
];

messages! {
    /// What is wrong with a person's files, or with a question about them.
    #[derive(Serialize, Deserialize)]
    pub enum Fault {
        MissingFile { file: String } = "fault-missing-file",
        EmptyFile { file: String } = "fault-empty-file",
        Damaged { detail: Message } = "verbatim",
        EntryCount { declared: usize, found: usize } = "fault-entry-count",
        UnreadableEntries { n: usize } = "fault-unreadable",
        RepeatedEventId { id: String } = "fault-repeated-event",
        RepeatedQuestionId = "fault-repeated-question",
        NotInRecord { name: String } = "not-in-record",
        HiddenParameters = "fault-hidden",
        UndefinedAffected = "fault-affected",
        UndatedExams { n: usize } = "fault-undated-exams",
    }
}

/// One fault that the data check found.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    /// Whose files it is in.
    pub person: String,
    /// What it is.
    pub fault: Fault,
    /// The questions that it touches, as (bank, id).
    pub questions: Vec<(String, String)>,
}

/// A published answer, with what recomputing it gave.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recomputed {
    /// The name of its question's bank.
    pub bank: String,
    /// The question's id.
    pub id: String,
    /// The question's words.
    pub text: String,
    /// Only one that differs keeps its steps, and those have only their sentences.
    pub working: Working,
}

/// All that the data check finds for one person.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Audit {
    /// The faults.
    pub findings: Vec<Finding>,
    /// The questions that were worked again.
    pub answers: Vec<Recomputed>,
}

/// `questions` are pairs of a bank's name and a question. Those without answers are left out.
pub fn recompute(record: &Record, questions: &[(&str, &Question)]) -> Vec<Recomputed> {
    let explainer = Explainer::new(record);
    let mut answers = Vec::new();
    for (bank, question) in questions {
        let Some(mut working) = explainer.explain(question) else {
            continue;
        };
        if working.outcome != Outcome::Differs {
            working.steps.clear();
        }
        for step in &mut working.steps {
            *step = Step {
                sentences: std::mem::take(&mut step.sentences),
                ..Step::default()
            };
        }
        answers.push(Recomputed {
            bank: (*bank).into(),
            id: question.id.clone(),
            text: question.text.clone(),
            working,
        });
    }
    answers
}

impl Fault {
    /// False for a fault of the record alone.
    pub fn is_about_a_question(&self) -> bool {
        matches!(
            self,
            Self::NotInRecord { .. } | Self::HiddenParameters | Self::UndefinedAffected
        )
    }

    /// One of [`ERROR_TYPES`].
    pub fn error_type(&self) -> &'static str {
        match self {
            Self::MissingFile { .. } | Self::EmptyFile { .. } | Self::NotInRecord { .. } => {
                "Missing"
            }
            Self::Damaged { .. } | Self::EntryCount { .. } | Self::UnreadableEntries { .. } => {
                "Value"
            }
            Self::UndatedExams { .. } => "Temporal",
            Self::RepeatedEventId { .. } | Self::RepeatedQuestionId => "Systematic",
            Self::HiddenParameters | Self::UndefinedAffected => "Q&A",
        }
    }
}

/// What is wrong with a timeline in itself.
pub(crate) fn timeline_faults(timeline: &Timeline) -> Vec<Fault> {
    let found = timeline.entries;
    let miscounted = timeline
        .declared_entries
        .filter(|declared| *declared != found);
    let faults = [
        (found == 0).then(|| Fault::EmptyFile {
            file: "timeline.json".into(),
        }),
        miscounted.map(|declared| Fault::EntryCount { declared, found }),
        (timeline.skipped > 0).then_some(Fault::UnreadableEntries {
            n: timeline.skipped,
        }),
    ];
    faults
        .into_iter()
        .flatten()
        .chain(
            timeline
                .repeated_event_ids
                .iter()
                .cloned()
                .map(|id| Fault::RepeatedEventId { id }),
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
    let is_lacking = |fault: &&Fault| matches!(fault, Fault::MissingFile { file } | Fault::EmptyFile { file } if file == needed);
    file_faults.iter().find(is_lacking).cloned()
}

/// Why the record cannot answer this question. Empty if nothing is known against it.
pub fn obstacles(question: &Question, record: &Record, file_faults: &[Fault]) -> Vec<Fault> {
    let evidence = evidence::link(question, record);
    let mut faults = match lacking_file(evidence.panel, file_faults) {
        Some(fault) => vec![fault],
        None => evidence
            .absent()
            .map(|name| Fault::NotInRecord { name: name.into() })
            .collect(),
    };
    if unpublished::needs_hidden_fields(question) {
        faults.push(Fault::HiddenParameters);
    } else if unpublished::needs_affected_indicators(question) {
        faults.push(Fault::UndefinedAffected);
    }
    faults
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
    let mut places: BTreeMap<_, _> = file_faults.iter().map(Fault::to_string).zip(0..).collect();
    let mut seen = HashSet::new();
    for (bank, question) in questions {
        let repeated = (!seen.insert((bank, &question.id))).then_some(Fault::RepeatedQuestionId);
        for fault in obstacles(question, record, file_faults)
            .into_iter()
            .chain(repeated)
        {
            let index = *places.entry(fault.to_string()).or_insert_with(|| {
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
                (
                    Fault::EmptyFile {
                        file: "timeline.json".into()
                    },
                    1
                ),
                (
                    Fault::EntryCount {
                        declared: 3,
                        found: 0
                    },
                    0
                ),
                (
                    Fault::NotInRecord {
                        name: "UricAcid-UA".into()
                    },
                    1
                ),
                (Fault::RepeatedQuestionId, 1),
            ]
        );
    }
}
