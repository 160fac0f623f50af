//! Predictions, whatever file they came in. Part of the stored run format: add fields with a
//! default, and rename none.

use super::Bank;
use crate::Trace;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// The `finish_reason` of a row whose agent ran out of steps.
pub const OUT_OF_STEPS: &str = "max_steps";

/// What a file of predictions was read as. Stored: add variants, and rename none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    /// A JSON object on each line.
    #[default]
    Jsonl,
    /// A JSON list of objects.
    Json,
    /// One JSON object from ids to replies.
    Map,
    /// A data frame as pandas writes JSON.
    Pandas,
    /// Comma- or tab-separated text.
    Csv,
    /// An Excel workbook.
    Xlsx,
    /// A Parquet table.
    Parquet,
    /// A request to ESL-Bench's leaderboard.
    EslRequest,
    /// A report of ESL-Bench's harness.
    EslReport,
    /// Samples of lm-evaluation-harness.
    LmEval,
    /// An Inspect log.
    Inspect,
    /// The output of an OpenAI batch.
    OpenaiBatch,
    /// The output of an Anthropic batch.
    AnthropicBatch,
    /// The output of a Gemini batch.
    GeminiBatch,
    /// OpenCompass's predictions.
    Opencompass,
    /// evalscope's predictions.
    Evalscope,
    /// lighteval's details.
    Lighteval,
    /// promptfoo's results.
    Promptfoo,
    /// JSONL that first had to be unpacked, decoded or found below other lines.
    WrappedJsonl,
}

impl Format {
    /// A file that someone put together to hand in, as against a tool's log.
    pub fn is_plain(self) -> bool {
        use Format::*;
        matches!(
            self,
            Jsonl | WrappedJsonl | Json | Map | Pandas | Csv | Xlsx | Parquet | EslRequest
        )
    }
}

/// Why a reply is not an ordinary one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Flaw {
    /// The request failed. The text is the error, if there was one.
    Failed,
    /// The harness had this reply and could not grade it. It is an error until another judge does,
    /// and is still fit to submit.
    Unjudged,
    /// The reply hit a token limit.
    CutOff,
    /// An agent used all its steps and gave no answer, which is a wrong answer.
    OutOfSteps,
    /// Null, NaN or an abstention.
    Absent,
    /// A number, boolean or list, now written as text.
    NotText,
}

/// What a model gave for one question.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Reply {
    /// Empty where the file has only row numbers.
    pub id: String,
    /// The question's place in the dataset, from 0, where the tool logs it.
    pub row: Option<usize>,
    /// As the model gave it.
    pub text: String,
    /// None for an ordinary reply.
    pub flaw: Option<Flaw>,
    /// Set where the tool declares repeats, which are averaged and not reported as duplicates.
    pub epoch: Option<u32>,
    /// The gold answer as the tool logged it. Only ever used to verify the match.
    pub logged_gold: Option<String>,
    /// The score that ESL-Bench's harness recorded.
    pub recorded: Option<f64>,
    /// An index into `Predictions::files`.
    pub file: usize,
    /// The line, or the entry's number in a file that is not read by lines. From 1.
    pub line: usize,
    /// From our own runner: the digest of the question that it asked, and that of its whole bank.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub question_digest: Option<String>,
    /// From our own runner: a digest of the bank that it was given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bank_digest: Option<String>,
    /// How it came about, where the file says.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trace: Option<Box<Trace>>,
}

/// What a file was recognised as.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct FileNote {
    /// As the user gave it.
    pub name: String,
    /// What it was read as.
    pub format: Format,
    /// The field that the ids were taken from.
    pub id_field: String,
    /// The field that the replies were taken from.
    pub answer_field: String,
    /// The fields that the user may choose instead.
    pub fields: Vec<String>,
    /// How many it holds.
    pub replies: usize,
}

/// A part of a file that was skipped. Line 0 stands for the whole file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Problem {
    /// Its file's name.
    pub file: String,
    /// From 1, or 0 for the whole file.
    pub line: usize,
    /// What was wrong, in words.
    pub detail: String,
}

/// All that the files of one run hold.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Predictions {
    /// What each was read as.
    pub files: Vec<FileNote>,
    /// In the files' order.
    pub replies: Vec<Reply>,
    /// What had to be skipped.
    pub problems: Vec<Problem>,
    /// The bank that the files say they answer.
    pub named_bank: Option<String>,
    /// The questions and gold that a harness report carries.
    pub carried_bank: Option<Bank>,
}

impl Predictions {
    /// Our own runner, if it made any of the replies.
    pub fn runner(&self) -> Option<&str> {
        let mut runners = self.traces().map(|trace| trace.runner.as_str());
        runners.find(|runner| !runner.is_empty())
    }

    /// The model that gave the replies. None if they name none, or several.
    pub fn model(&self) -> Option<&str> {
        let models = self.traces().map(|trace| trace.model.as_str());
        let mut models = models.filter(|model| !model.is_empty());
        let first = models.next()?;
        models.all(|model| model == first).then_some(first)
    }

    /// Each setting that our own runner recorded, with every value that it had.
    pub fn settings(&self) -> BTreeMap<&str, BTreeSet<&str>> {
        let mut settings = BTreeMap::<_, BTreeSet<_>>::new();
        for (name, value) in self.traces().flat_map(|trace| &trace.settings) {
            let values = settings.entry(name.as_str()).or_default();
            values.insert(value.as_str());
        }
        settings
    }

    /// Those of the replies that have one.
    pub fn traces(&self) -> impl Iterator<Item = &Trace> + Clone {
        self.replies
            .iter()
            .filter_map(|reply| reply.trace.as_deref())
    }
}

/// A judge's ruling on one reply. No score means that the judge failed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Verdict {
    /// The judge's model.
    pub model: String,
    /// The base address, without any query. Empty in a verdict that was stored without it.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub server: String,
    /// From 0 to 1. None where the judge failed.
    pub score: Option<f64>,
    /// The judge's reason, or why it failed.
    pub reason: String,
}

/// What the user has marked on an item. It never changes a score.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Flag {
    /// The user thinks that the published answer is wrong.
    pub gold_is_wrong: bool,
    /// The user thinks that the reply was scored wrongly.
    pub score_is_wrong: bool,
    /// The user's own words.
    pub note: String,
}

impl Flag {
    /// What is set, as addresses and tables name it.
    pub fn names(&self) -> Vec<&'static str> {
        let parts = [
            ("gold", self.gold_is_wrong),
            ("score", self.score_is_wrong),
            ("note", !self.note.trim().is_empty()),
        ];
        let set = parts.into_iter().filter(|(_, is_set)| *is_set);
        set.map(|(name, _)| name).collect()
    }

    /// Adds what someone else marked on the same item, and loses nothing of either.
    pub fn merge(&mut self, other: &Self) {
        self.gold_is_wrong |= other.gold_is_wrong;
        self.score_is_wrong |= other.score_is_wrong;
        if other.note.contains(&self.note) {
            self.note.clone_from(&other.note);
        } else if !self.note.contains(&other.note) {
            self.note = format!("{}\n{}", self.note, other.note);
        }
    }
}

/// All that a report is computed from.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Run {
    /// What it is shown as.
    pub name: String,
    /// The questions that it answers.
    pub bank: Bank,
    /// Its replies.
    pub predictions: Predictions,
    /// By the digest of the question, gold and reply that the judge saw.
    pub verdicts: BTreeMap<String, Verdict>,
    /// By the question's id.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub marks: BTreeMap<String, Flag>,
}

impl Run {
    /// The models of the user's own whose scores the run holds.
    pub fn judges(&self) -> Vec<String> {
        let scored = self
            .verdicts
            .values()
            .filter(|verdict| verdict.score.is_some());
        scored
            .map(|verdict| verdict.model.clone())
            .collect::<BTreeSet<_>>()
            .into_iter()
            .collect()
    }

    /// Named after its first file.
    pub fn new(bank: Bank, predictions: Predictions) -> Self {
        let first = predictions
            .files
            .first()
            .and_then(|file| file.name.rsplit(['/', '\\']).next())
            .unwrap_or_default();
        let name = match predictions.files.len() {
            0 | 1 => first.into(),
            files => format!("{first} +{}", files - 1),
        };
        Self {
            name,
            bank,
            predictions: Predictions {
                carried_bank: None,
                ..predictions
            },
            verdicts: BTreeMap::new(),
            marks: BTreeMap::new(),
        }
    }
}
