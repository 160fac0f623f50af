//! A question and its gold, from either of the forms in which they are published.

use super::about::{LETTERS, person_of};
use crate::made::{Rule, Stamp};
use crate::pairs;
use serde::Deserialize;
use serde_json::{Value, json};
use vitalscope_model::{Facets, MADE_FROM, Question, TWIN_OF};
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
    if let Some(stamp) = Stamp::of(&id) {
        facets.add(MADE_FROM, &stamp.recipe.seed().to_string());
    }
    for (facet, key) in TWIN_OF.into_iter().zip(["id", "gt_letter"]) {
        facets.add(facet, json::string(&row["twin_of"][key]));
    }
    let mut question = Question {
        text: json::plain(&row["stem"]),
        options: LETTERS.iter().filter_map(option).collect(),
        gold: gold(either("answer", "gt_letter"), &row["rule"]),
        id,
        facets,
        history: Vec::new(),
    };
    let pair = pair_of(&question).unwrap_or_default();
    question.facets.add(pairs::FACET, pair);
    question
}

/// The letter or, for a made question, the letter with its rule.
fn gold(letter: &Value, rule: &Value) -> Option<Json> {
    // A Parquet table has the rule as text.
    let rule = match rule.as_str() {
        Some(text) => text.parse().ok(),
        None => Some(rule.clone()),
    };
    let gold = match rule.filter(Value::is_object) {
        Some(rule) => json!({"letter": letter, "rule": rule}),
        None => letter.clone(),
    };
    letter.is_string().then(|| Json::from(&gold))
}

fn pair_of(question: &Question) -> Option<&'static str> {
    let gold = gold_letter(question)?;
    if let Some(rule) = rule_of(question) {
        return pairs::by_rule(&rule, gold);
    }
    let (_, option) = question
        .options
        .iter()
        .find(|(letter, _)| *letter == gold)?;
    pairs::by_words(question.facets.get("category")?, &question.text, option)
}

pub(crate) fn gold_letter(question: &Question) -> Option<char> {
    let gold = question.gold.as_ref()?.value();
    let letter = json::string(json::first(&[&gold["letter"], &gold]))
        .trim()
        .chars()
        .next();
    letter.map(|letter| letter.to_ascii_uppercase())
}

/// None for a published question.
pub(crate) fn rule_of(question: &Question) -> Option<Rule> {
    Rule::deserialize(&question.gold.as_ref()?.value()["rule"]).ok()
}
