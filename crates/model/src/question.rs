//! Questions and banks. These are part of the stored run format: add fields with a default, and
//! rename none.

use serde::{Deserialize, Serialize};
use vitalscope_text::json::Json;

/// What ends the name of the copy of a bank that has its answers.
pub const WITH_ANSWERS: &str = "-with-answers";

/// What a question can be sliced and filtered by, as (facet, value).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Facets(pub Vec<(String, String)>);

impl Facets {
    /// `?` is how a bank says that a question has no tier.
    pub fn get(&self, facet: &str) -> Option<&str> {
        self.0
            .iter()
            .find(|(name, value)| name == facet && value != "?")
            .map(|(_, value)| value.as_str())
    }

    /// An empty value means that the facet does not apply.
    pub fn add(&mut self, facet: &str, value: &str) {
        if !value.is_empty() {
            self.0.push((facet.into(), value.into()));
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Turn {
    pub role: String,
    pub content: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Question {
    pub id: String,
    /// Empty where the source holds it only inside a prompt.
    pub text: String,
    pub history: Vec<Turn>,
    pub options: Vec<(char, String)>,
    pub facets: Facets,
    /// In the benchmark's own shape. None where it is withheld.
    pub gold: Option<Json>,
}

impl Question {
    pub fn person(&self) -> &str {
        self.facets.get("person").unwrap_or_default()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct BankId {
    /// The benchmark's id, as reports give it.
    pub benchmark: String,
    /// Empty for a benchmark without batches, and for a local file.
    pub batch: String,
    pub name: String,
}

/// A bank's name from a file name or path. A bank and its twin with answers have one name.
pub fn bank_name(path: &str) -> &str {
    let file = path.rsplit(['/', '\\']).next().unwrap_or(path);
    let stem = file.strip_suffix(".jsonl").unwrap_or(file);
    stem.strip_suffix(WITH_ANSWERS).unwrap_or(stem)
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Bank {
    pub id: BankId,
    /// A Hub's address, `demo`, `folder`, or empty for a file.
    pub origin: String,
    /// Empty where the source has no commits.
    pub commit: String,
    pub questions: Vec<Question>,
}

impl Bank {
    pub fn has_answers(&self) -> bool {
        self.questions
            .iter()
            .any(|question| question.gold.is_some())
    }

    pub fn position(&self, id: &str) -> Option<usize> {
        self.questions.iter().position(|question| question.id == id)
    }
}

/// Which copy of a bank something belongs to.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Provenance {
    pub bank: BankId,
    pub origin: String,
    pub commit: String,
}

impl Provenance {
    pub fn of(bank: &Bank) -> Self {
        Self {
            bank: bank.id.clone(),
            origin: bank.origin.clone(),
            commit: bank.commit.clone(),
        }
    }

    /// Whether the bank came from one raw file, which has a digest in place of a commit.
    pub fn is_raw_file(&self) -> bool {
        self.commit.starts_with("sha256:")
    }
}

/// A question as a harness logs it beside the reply. Only its benchmark can read the gold.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LoggedQuestion {
    pub id: String,
    pub text: String,
    pub gold: Json,
    pub tags: Json,
}
