//! Question banks: JSONL with or without answers, and the per-person files of the oldest batches.

use super::about::{PERSON_SUFFIX, person_of};
use super::gold::AnswerType;
use super::made::MadeId;
use rayon::prelude::*;
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;
use std::collections::HashMap;
use vitalscope_model::{Facets, MADE_FROM, Question, Turn};
use vitalscope_scoring::variants::{PAIR, VARIANT};
use vitalscope_source::Damage;
use vitalscope_text::json::{self, Json};

/// A facet that is not shown. It holds the question's `data_type`, which is coarser than its kind.
pub(crate) const DATA_TYPE: &str = "data_type";
/// The name under which a batch's per-person question files are one bank.
pub(crate) const PER_PERSON: &str = "per-person";
/// A facet that is not shown. Only the batches whose text answers are graded by rubric have it.
pub(crate) const TAGGED_KIND: &str = "tagged_kind";

#[derive(Deserialize)]
struct Line<'a> {
    id: String,
    description: Option<String>,
    #[serde(borrow)]
    user: Option<&'a RawValue>,
    #[serde(default)]
    history: Value,
    #[serde(borrow)]
    eval: &'a RawValue,
    #[serde(default)]
    tags: Value,
}

#[derive(Deserialize)]
struct Identified {
    id: String,
}

/// The few keys of `eval` that a list needs. The rest, most of a bank's bytes, is skipped until
/// grading.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Eval {
    answer_type: Value,
    difficulty: Value,
    expected_value: Option<serde::de::IgnoredAny>,
    source_data: Option<SourceData>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct SourceData {
    data_type: Value,
    query_subtype: Value,
    premise_polarity: Value,
    difficulty_tier: Value,
    fl_primitive: Value,
    pair_id: Value,
}

fn level(name: &str) -> &str {
    match name {
        "basic" => "direct",
        "intermediate" => "single_hop",
        "advanced" => "multi_hop",
        "expert" => "multi_hop_temporal",
        name => name,
    }
}

/// `data_type` alone merges different kinds.
fn kind<'a>(query_subtype: &'a str, data_type: &'a str) -> &'a str {
    let name = if query_subtype.is_empty() {
        data_type
    } else {
        query_subtype
    };
    ["basic_", "advanced_", "expert_"]
        .iter()
        .find_map(|level| name.strip_prefix(level))
        .unwrap_or(name)
}

/// Builds a question from its `eval` object, with the tags filling in what that lacks.
pub fn question(
    id: String,
    text: String,
    eval: Json,
    tags: &Value,
) -> serde_json::Result<Question> {
    let known: Eval = serde_json::from_str(eval.as_str())?;
    let source = known.source_data.unwrap_or_default();
    let value_or_tag = |value: &Value, tag: &str| {
        let tagged = || {
            json::list(tags)
                .iter()
                .find_map(|entry| json::string(entry).strip_prefix(tag))
        };
        value
            .as_str()
            .or_else(tagged)
            .unwrap_or_default()
            .to_owned()
    };
    let mut facets = Facets::default();
    let premise = value_or_tag(&source.premise_polarity, "polarity:");
    let answer_type = match value_or_tag(&known.answer_type, "answer_type:") {
        unstated if unstated.is_empty() && !premise.is_empty() => AnswerType::Behavioural,
        stated => AnswerType::parse(&stated),
    };
    facets.add(
        "dimension",
        level(&value_or_tag(&known.difficulty, "difficulty:")),
    );
    facets.add("type", answer_type.name());
    let data_type = value_or_tag(&source.data_type, "data_type:");
    facets.add(
        "kind",
        kind(
            &value_or_tag(&source.query_subtype, "query_subtype:"),
            &data_type,
        ),
    );
    facets.add("premise", &premise);
    facets.add("tier", &value_or_tag(&source.difficulty_tier, "tier:"));
    facets.add("person", person_of(&id).unwrap_or_default());
    facets.add(VARIANT, json::string(&source.fl_primitive));
    facets.add(PAIR, &json::plain(&source.pair_id));
    facets.add(TAGGED_KIND, &value_or_tag(&Value::Null, "kind:"));
    facets.add(DATA_TYPE, &data_type);
    if let Some(person) = person_of(&id).and_then(MadeId::parse) {
        facets.add(MADE_FROM, &person.seed.to_string());
    }
    Ok(Question {
        id,
        text,
        facets,
        gold: known.expected_value.map(|_| eval),
        ..Question::default()
    })
}

fn read_line(line: &[u8]) -> serde_json::Result<Question> {
    let line: Line = serde_json::from_slice(line)?;
    let last_input = || {
        let user = Json::from(line.user?).value();
        json::list(&user["strict_inputs"]).last().map(json::plain)
    };
    let text = line
        .description
        .filter(|text| !text.is_empty())
        .or_else(last_input)
        .unwrap_or_default();
    let turn = |turn: &Value| Turn {
        role: json::plain(&turn["role"]),
        content: json::plain(&turn["content"]),
    };
    let history = json::list(&line.history).iter().map(turn).collect();
    Ok(Question {
        history,
        ..question(line.id, text, line.eval.into(), &line.tags)?
    })
}

/// A bank with a bad line is refused whole, since every total would be wrong. The error says where.
pub fn read_lines(bytes: &[u8]) -> Result<Vec<Question>, Damage> {
    let unpacked = json::array_as_lines(bytes);
    let bytes = json::without_bom(unpacked.as_deref().unwrap_or(bytes));
    let mut start = 0;
    let ends = memchr::memchr_iter(b'\n', bytes).chain([bytes.len()]);
    let lines = ends
        .map(|end| &bytes[std::mem::replace(&mut start, end + 1)..end])
        .zip(1..);
    let lines: Vec<(&[u8], usize)> = lines
        .filter(|(line, _)| !line.trim_ascii().is_empty())
        .collect();
    let read: Vec<_> = lines
        .par_iter()
        .map(|(line, number)| {
            let question = read_line(line).or_else(|_| read_line(&json::mend(line)));
            question.map_err(|error| Damage::of_json_line(&error).at_line(*number))
        })
        .collect();
    // In order, so that the error is the first bad line's.
    read.into_iter().collect()
}

/// These questions as JSONL. Each keeps its line of `published`, with all that a harness needs, and
/// one that has none there gets a line of what is known of it.
pub fn write_lines(questions: &[Question], published: &[u8]) -> String {
    let published = String::from_utf8_lossy(json::without_bom(published));
    let with_id = |line| {
        Some((
            json::parse::<Identified>(str::as_bytes(line)).ok()?.id,
            line,
        ))
    };
    let lines: HashMap<_, _> = published.lines().filter_map(with_id).collect();
    let line = |question: &Question| match lines.get(&question.id) {
        Some(line) => json::line(line),
        None => {
            let line = serde_json::json!({
                "id": question.id,
                "description": question.text,
                "user": {"strict_inputs": [question.text]},
                "history": question.history,
                "eval": question.gold.as_ref().map_or(serde_json::json!({}), Json::value),
            });
            json::line(line)
        }
    };
    questions.iter().map(line).collect()
}

pub(crate) fn is_per_person_file(name: &str) -> bool {
    name.starts_with("kg_evaluation_queries") && name.ends_with(".json")
}

/// Reads a `kg_evaluation_queries*.json`. `folder` is its person, where that is known from the
/// path.
pub(crate) fn read_per_person(bytes: &[u8], folder: Option<&str>) -> Result<Vec<Question>, Damage> {
    let file: Value = json::parse(bytes).map_err(Damage::from)?;
    let queries = file["evaluation_queries"]
        .as_array()
        .ok_or_else(|| Damage::lacks_key("evaluation_queries"))?;
    let read = |query: &Value| {
        let id = json::plain(&query["query_id"]);
        let id = match id.split_once('_') {
            Some((digits, rest)) if digits.bytes().all(|byte| byte.is_ascii_digit()) => {
                format!(
                    "{}_{rest}",
                    folder.map_or_else(|| format!("user{digits}{PERSON_SUFFIX}"), str::to_owned)
                )
            }
            _ => id,
        };
        let mut eval = query["ground_truth"]
            .as_object()
            .cloned()
            .unwrap_or_default();
        eval.insert("difficulty".into(), query["difficulty"].clone());
        question(
            id,
            json::plain(&query["query_text"]),
            Json::from(&Value::Object(eval)),
            &Value::Null,
        )
    };
    queries
        .iter()
        .map(read)
        .collect::<Result<_, _>>()
        .map_err(|error| Damage::of_json_line(&error))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn answers_are_decided_line_by_line() {
        let lines = br#"{"id":"u1_AT_demo_EXFP1","user":{"strict_inputs":["a","Asked?"]},"eval":{},"tags":["polarity:false","tier:"]}

{"id":"u1_AT_demo_Q2","description":"D","new":1,"eval":{"answer_type":"numeric","expected_value":6.0,"source_data":{"x":NaN}}}"#;
        let questions = read_lines(lines).unwrap();
        assert_eq!(
            (
                &*questions[0].text,
                questions[0].person(),
                &questions[0].gold
            ),
            ("Asked?", "u1_AT_demo", &None)
        );
        assert_eq!(
            (
                questions[0].facets.get("type"),
                questions[0].facets.get("tier")
            ),
            (Some("behavioral"), None)
        );
        assert!(questions[1].gold.as_ref().unwrap().as_str().contains("6.0"));
        assert!(
            read_lines(b"\n{\"id\":\"a\",\"answer\":\"b\"}")
                .unwrap_err()
                .to_string()
                .contains("line=(2)")
        );
    }

    #[test]
    fn the_kind_is_the_subtype_first_and_a_question_mark_is_no_tier() {
        let facets = |source: Value| {
            let eval = Json::from(&serde_json::json!({"source_data": source}));
            question(
                "q".into(),
                String::new(),
                eval,
                &serde_json::json!(["tier:?"]),
            )
            .unwrap()
            .facets
        };
        let both =
            facets(serde_json::json!({"data_type": "event", "query_subtype": "event_end_date"}));
        assert_eq!(
            [both.get("kind"), both.get(DATA_TYPE), both.get("tier")],
            [Some("event_end_date"), Some("event"), None]
        );
        assert_eq!(
            facets(serde_json::json!({"data_type": "expert_coverage_rate"})).get("kind"),
            Some("coverage_rate")
        );
    }

    #[test]
    fn per_person_files_get_current_ids_and_names() {
        let file = br#"{"evaluation_queries":[{"query_id":"6001_Q001","query_text":"When?","difficulty":"expert",
            "ground_truth":{"answer_type":"date","expected_value":"2024-01-01"}}]}"#;
        let question = &read_per_person(file, None).unwrap()[0];
        assert_eq!(question.id, "user6001_AT_demo_Q001");
        assert_eq!(question.facets.get("dimension"), Some("multi_hop_temporal"));
        assert_eq!(question.facets.get("type"), Some("text"));
    }
}
