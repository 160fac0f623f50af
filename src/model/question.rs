//! Questions and banks. These are part of the stored run format: add fields with a default, and
//! rename none.

use crate::benchmark::Benchmark;
use crate::error::{Error, Result};
use crate::json::Json;
use serde::{Deserialize, Serialize};

/// A facet that is not shown. It holds what the first release called the kind, which addresses
/// still use.
pub const FIRST_KIND: &str = "data_type";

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
    pub benchmark: Benchmark,
    /// Empty for a benchmark without batches, and for a local file.
    pub batch: String,
    pub name: String,
}

impl std::fmt::Display for BankId {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let title = self.benchmark.title();
        let parts = [
            title,
            &self.batch,
            if self.name == title { "" } else { &self.name },
        ];
        formatter.write_str(
            &parts
                .into_iter()
                .filter(|part| !part.is_empty())
                .collect::<Vec<_>>()
                .join(" · "),
        )
    }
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

    pub fn position(&self, id: &str) -> Result<usize> {
        let found = self.questions.iter().position(|question| question.id == id);
        found.ok_or_else(|| Error::missing(crate::text::no_such_question(id, &self.id)))
    }
}
