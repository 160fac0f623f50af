//! Ties a question to the record: by its text alone, which gives nothing away, or by its gold's
//! source data too.

mod names;
mod numbers;
#[cfg(test)]
mod tests;

use super::gold::Gold;
pub use names::{is_meant_as_key, quotations};
use serde_json::Value;
use vitalscope_model::glossary;
use vitalscope_model::{Day, Evidence, Panel, Question, Record, Source, Span, Target};
use vitalscope_text::json;

#[rustfmt::skip]
const PROFILE_WORDS: [&str; 27] = [
    "profile", "allerg", "how old", "my age", "gender", "occupation", "chronic", "family", "medical history",
    "marital", "education", "smok", "alcohol", "my height", "lifestyle", "personality", "diagnosed with", "年龄", "性别", "职业", "过敏",
    "家族", "慢性", "病史", "吸烟", "饮酒", "身高",
];

/// Where source data names an indicator, and the two ends of a span.
const INDICATOR_FIELDS: [&str; 7] = [
    "indicator_key",
    "indicator_name",
    "indicator",
    "indicator1_key",
    "indicator2_key",
    "ind_a",
    "ind_b",
];
/// Where source data has the id of the event that a question wrongly blames.
const BLAMED_FIELDS: [&str; 2] = ["decoy_event_id", "poisoned_prior_event_id"];
const SPAN_FIELDS: [(&str, &str); 4] = [
    ("window_start", "window_end"),
    ("start_date", "end_date"),
    ("date", "date"),
    ("exam_date", "exam_date"),
];

/// The question's text with its events' names blanked, in lower case: the words that say what is
/// being asked.
fn own_words(text: &str, evidence: &Evidence) -> String {
    let mut words = text.to_ascii_lowercase();
    for place in evidence
        .mentions
        .iter()
        .filter_map(|mention| mention.place.clone())
    {
        words.replace_range(place.clone(), &" ".repeat(place.len()));
    }
    words
}

fn holds_any(words: &str, wanted: &[&str]) -> bool {
    wanted.iter().any(|word| words.contains(word))
}

fn speaks_of_exams(words: &str) -> bool {
    holds_any(
        &words.replace("example", ""),
        &["exam", "lab ", "check-up", "体检", "化验"],
    )
}

/// Whether a question has the words that [`without_timeline`] needs, which takes no record to tell.
pub fn may_do_without_timeline(text: &str) -> bool {
    let words = without_instruction(text).to_ascii_lowercase();
    speaks_of_exams(&words) || holds_any(&words, &PROFILE_WORDS)
}

/// What a question about exams or the profile names in a record that lacks its timeline. None for
/// any other question. Nothing is called absent, since the timeline may have it.
pub fn without_timeline(text: &str, record: &Record) -> Option<Evidence> {
    let words = without_instruction(text).to_ascii_lowercase();
    let mut evidence = of_text(text, record);
    let is_enough = match evidence.panel {
        Panel::Exams => speaks_of_exams(&words) && !record.exams.is_empty(),
        Panel::Profile => record.profile.is_some(),
        _ => false,
    };
    evidence
        .mentions
        .retain(|mention| matches!(mention.target, Target::Indicator(..)));
    is_enough.then_some(evidence)
}

/// Which of a name's series a question means.
#[derive(Clone, Copy)]
struct Wanted {
    lab: bool,
    device: bool,
}

impl Wanted {
    fn sources(self, record: &Record, key: &str) -> Vec<Source> {
        let has = |source| record.find(source, key).is_some();
        match (has(Source::Device), has(Source::Lab)) {
            (true, true) if self.lab && self.device => vec![Source::Device, Source::Lab],
            (true, lab) if !(lab && self.lab) => vec![Source::Device],
            (_, true) => vec![Source::Lab],
            _ => Vec::new(),
        }
    }
}

/// `LF/HFRatio` is `lf_hfratio` in source data.
pub fn source_key(name: &str) -> String {
    let lower = name.to_lowercase();
    lower
        .split(|c: char| !c.is_alphanumeric())
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()
        .join("_")
}

/// The key of the series that source data names.
fn series_named<'a>(record: &'a Record, name: &str) -> Option<&'a String> {
    let name = source_key(name);
    if name.is_empty() {
        return None;
    }
    let keys = || record.series.iter().map(|series| &series.key);
    // The name stays English for a Chinese record, so the glossary's other names are tried too.
    let is_translated = |key: &&String| {
        !key.is_ascii()
            && glossary::phrases(key)
                .iter()
                .any(|phrase| source_key(phrase) == name)
    };
    keys()
        .find(|key| source_key(key) == name)
        .or_else(|| keys().find(is_translated))
}

fn add_source_event(evidence: &mut Evidence, record: &Record, source: &Value) {
    let name = json::string(&source["event_name"]);
    let namesakes = record
        .events
        .iter()
        .filter(|event| event.name == name && !name.is_empty());
    for event in namesakes.clone() {
        if evidence
            .targets()
            .any(|known| *known == Target::Event(event.id.clone()))
        {
            return;
        }
    }
    let start = day_at(source, "event_start").or(day_at(source, "start_date"));
    let by_id = record
        .events
        .iter()
        .find(|event| event.id == json::string(&source["event_id"]));
    if let Some(event) = by_id.or(namesakes.min_by_key(|event| Some(event.span.first) != start)) {
        evidence.imply(Target::Event(event.id.clone()));
    }
}

fn add_events_by_id(evidence: &mut Evidence, record: &Record, source: &Value, fields: &[&str]) {
    for field in fields {
        let id = json::string(&source[field]);
        if let Some(event) = record.events.iter().find(|event| event.id == id) {
            evidence.imply(Target::Event(event.id.clone()));
        }
    }
}

fn day_at(source: &Value, key: &str) -> Option<Day> {
    Day::parse(json::string(&source[key]))
}

fn add_source_data(evidence: &mut Evidence, record: &Record, source: &Value, wanted: Wanted) {
    for field in INDICATOR_FIELDS {
        if let Some(key) = series_named(record, json::string(&source[field])) {
            for from in wanted.sources(record, key) {
                evidence.imply(Target::Indicator(from, key.clone()));
            }
        }
    }
    add_source_event(evidence, record, source);
    add_events_by_id(evidence, record, source, &BLAMED_FIELDS);
    add_events_by_id(evidence, record, source, &["true_cause_event_id"]);
    for (first, last) in SPAN_FIELDS {
        if let Some((first, last)) = day_at(source, first).zip(day_at(source, last)) {
            evidence.imply(Target::Days(Span::new(first, last)));
        }
    }
    if source["data_record"].is_object() {
        add_source_data(evidence, record, &source["data_record"], wanted);
    }
}

/// The closing instructions name formats and rules, not data.
fn without_instruction(text: &str) -> &str {
    let starts = [
        "End with 'ANSWER",
        " [Conventions",
        " [约定",
        " 请在最后一行写",
    ];
    let first = starts.iter().filter_map(|start| text.find(start)).min();
    first.map_or(text, |at| &text[..at])
}

/// What may be shown before the answer is: what the text names, and the event that the question
/// blames, which only its earlier turns may name.
pub fn before_reveal(question: &Question, record: &Record) -> Evidence {
    let mut evidence = of_text(&question.text, record);
    let gold = Gold::of(question);
    add_events_by_id(&mut evidence, record, gold.source_data(), &BLAMED_FIELDS);
    evidence
}

/// What the text names. It never sees the gold.
pub fn of_text(text: &str, record: &Record) -> Evidence {
    link(
        &Question {
            text: text.into(),
            ..Question::default()
        },
        record,
    )
}

/// What the text names, and what the gold's source data adds.
pub fn link(question: &Question, record: &Record) -> Evidence {
    let text = without_instruction(&question.text);
    let mut evidence = Evidence::default();
    names::events(&mut evidence, text, record);
    let words = own_words(text, &evidence);
    let lab = speaks_of_exams(&words);
    let wanted = Wanted {
        lab,
        device: holds_any(&words, &["device", "wearable", "设备"]),
    };
    names::indicators(&mut evidence, text, record, wanted);
    numbers::periods(&mut evidence, text, record);
    numbers::thresholds(&mut evidence, text);
    add_source_data(
        &mut evidence,
        record,
        Gold::of(question).source_data(),
        wanted,
    );

    let has = |is: fn(&Target) -> bool| evidence.targets().any(is);
    let is_charted = has(|target| {
        matches!(
            target,
            Target::Indicator(Source::Device, _) | Target::Event(_)
        )
    });
    let kind = question
        .facets
        .get(crate::bank::DATA_TYPE)
        .or(question.facets.get("kind"))
        .unwrap_or_default();
    let names_indicator =
        has(|target| matches!(target, Target::Indicator(..) | Target::AbsentIndicator(_)));
    let names_events =
        has(|target| matches!(target, Target::Event(_))) || holds_any(&words, &["event", "事件"]);
    let is_about_events = names_events && !names_indicator && !record.events.is_empty();
    evidence.panel = if kind.starts_with("profile") {
        Panel::Profile
    } else if is_charted {
        Panel::Timeline
    } else if lab || has(|target| matches!(target, Target::Indicator(..))) {
        Panel::Exams
    } else if holds_any(&words, &PROFILE_WORDS) && !words.contains("event") {
        Panel::Profile
    } else {
        Panel::Timeline
    };
    evidence.is_about_events = is_about_events;
    names::correct_absences(&mut evidence, text, record);
    evidence
}
