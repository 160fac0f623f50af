//! A question and its gold, from either of the forms in which they are published.

use super::about::{LETTERS, person_of};
use serde_json::Value;
use vitalscope_model::{Facets, Question};
use vitalscope_text::json::{self, Json};

/// A question from a row of the published table or an entry of the raw file, which name a few
/// things differently.
pub fn question(row: &Value) -> Question {
    let either = |a: &str, b: &str| json::first(&[&row[a], &row[b]]);
    let id = json::plain(&row["id"]);
    let options = either("choices", "options");
    let mut facets = Facets::default();
    facets.add("group", json::string(&row["reasoning_group"]));
    facets.add("signal", json::string(&row["signal"]));
    facets.add("grounding", json::string(&row["grounding"]));
    facets.add(
        "category",
        json::string(either("category", "question_type")),
    );
    facets.add(
        "person",
        row["user_id"]
            .as_str()
            .or(person_of(&id))
            .unwrap_or_default(),
    );
    let option = |letter: &char| Some((*letter, options[letter.to_string()].as_str()?.to_owned()));
    Question {
        text: json::plain(&row["stem"]),
        options: LETTERS.iter().filter_map(option).collect(),
        gold: Some(either("answer", "gt_letter"))
            .filter(|gold| gold.is_string())
            .map(Json::from),
        id,
        facets,
        history: Vec::new(),
    }
}

pub(crate) fn gold_letter(question: &Question) -> Option<char> {
    json::string(&question.gold.as_ref()?.value())
        .trim()
        .chars()
        .next()
        .map(|letter| letter.to_ascii_uppercase())
}
