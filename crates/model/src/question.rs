//! Questions and banks. These are part of the stored run format: add fields with a default, and
//! rename none.

use serde::{Deserialize, Serialize};
use vitalscope_text::json::Json;

/// What ends the name of the copy of a bank that has its answers.
pub const WITH_ANSWERS: &str = "-with-answers";

/// A facet that is not shown. Only a question of our own making has it, and its value is the seed.
pub const MADE_FROM: &str = "made_from";
/// Two more, which only a twin has: the id of the question that it asks anew, and that one's gold.
pub const TWIN_OF: [&str; 2] = ["twin_of", "twin_of_gold"];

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

/// An earlier message of a conversation.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Turn {
    /// Who said it, as chat APIs name them.
    pub role: String,
    /// What was said.
    pub content: String,
}

/// One question of any benchmark.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Question {
    /// Unique only within its bank.
    pub id: String,
    /// Empty where the source holds it only inside a prompt.
    pub text: String,
    /// The turns that come before it.
    pub history: Vec<Turn>,
    /// For multiple choice, each letter with its words.
    pub options: Vec<(char, String)>,
    /// What it can be filtered and sliced by.
    pub facets: Facets,
    /// In the benchmark's own shape. None where it is withheld.
    pub gold: Option<Json>,
}

impl Question {
    /// The id of the person that it is about, or empty.
    pub fn person(&self) -> &str {
        self.facets.get("person").unwrap_or_default()
    }

    /// For a twin, the id and the gold of the question that it asks anew.
    pub fn original(&self) -> Option<[&str; 2]> {
        let [id, gold] = TWIN_OF.map(|facet| self.facets.get(facet));
        Some([id?, gold?])
    }

    /// The id that a question shares with its twins.
    pub fn original_id(&self) -> &str {
        self.original().map_or(&self.id, |[id, _]| id)
    }

    /// Whether it is practice of our own making, and no part of its benchmark.
    pub fn is_made(&self) -> bool {
        self.facets.get(MADE_FROM).is_some()
    }
}

/// What names a bank.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct BankId {
    /// The benchmark's id, as reports give it.
    pub benchmark: String,
    /// Empty for a benchmark without batches, and for a local file.
    pub batch: String,
    /// With any subset after it.
    pub name: String,
}

/// A bank's name from a file name or path. A bank and its twin with answers have one name.
pub fn bank_name(path: &str) -> &str {
    let file = path.rsplit(['/', '\\']).next().unwrap_or(path);
    let stem = file.strip_suffix(".jsonl").unwrap_or(file);
    stem.strip_suffix(WITH_ANSWERS).unwrap_or(stem)
}

/// A set of questions.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Bank {
    /// Its name.
    pub id: BankId,
    /// A Hub's address, `demo`, `folder`, or empty for a file.
    pub origin: String,
    /// Empty where the source has no commits.
    pub commit: String,
    /// In the published order.
    pub questions: Vec<Question>,
}

impl Bank {
    /// Whether its questions are twins, each of which asks another bank's question anew.
    pub fn is_of_twins(&self) -> bool {
        let first = self.questions.first();
        first.is_some_and(|question| question.original().is_some())
    }

    /// False where its answers are withheld.
    pub fn has_answers(&self) -> bool {
        self.questions
            .iter()
            .any(|question| question.gold.is_some())
    }

    /// Whether it is practice of our own making.
    pub fn is_made(&self) -> bool {
        self.questions.iter().any(Question::is_made)
    }

    /// The place of the question with this id.
    pub fn position(&self, id: &str) -> Option<usize> {
        self.questions.iter().position(|question| question.id == id)
    }
}

/// Which copy of a bank something belongs to.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Provenance {
    /// The bank's name.
    pub bank: BankId,
    /// The Hub's address, `demo` or `folder`. Empty for a file.
    pub origin: String,
    /// The revision that it was read at, if it has one.
    pub commit: String,
    /// Whether it is practice of our own making.
    #[serde(default)]
    pub is_made: bool,
}

impl Provenance {
    /// Where this bank came from.
    pub fn of(bank: &Bank) -> Self {
        Self {
            bank: bank.id.clone(),
            origin: bank.origin.clone(),
            commit: bank.commit.clone(),
            is_made: bank.is_made(),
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
    /// The question's id.
    pub id: String,
    /// Its words.
    pub text: String,
    /// Its answer, as the harness had it.
    pub gold: Json,
    /// The harness's tags for it.
    pub tags: Json,
}
