//! Names that are put together from several messages, or looked up by a dataset's own key.

use super::{NO_VALUE, commit, count, local_folder, made_up, points, recognised, span_of};
use crate::model::{BankId, FileNote, Format, glossary};
use crate::source::DEMO;

pub fn interval(interval: Option<(f64, f64)>) -> String {
    interval.map_or_else(
        || NO_VALUE.into(),
        |(low, high)| {
            if low < 0.0 {
                span_of(points(low), points(high))
            } else {
                format!("{}–{}", points(low), points(high))
            }
        },
    )
}

/// Which bank, from where, at which commit.
pub fn provenance(bank: &BankId, origin: &str, revision: &str) -> String {
    let origin = match origin {
        DEMO => made_up(),
        "folder" => local_folder(),
        other => crate::source::safe_host(other).unwrap_or(other),
    };
    let short = |id: &str| id.chars().take(10).collect::<String>();
    let revision = match revision.strip_prefix("sha256:") {
        Some(digest) => format!("SHA-256 {}", short(digest)),
        None if revision.is_empty() => String::new(),
        None => commit(short(revision)),
    };
    [&bank.to_string(), origin, &revision]
        .into_iter()
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()
        .join(" · ")
}

pub fn file_note(file: &FileNote) -> String {
    let format = match file.format {
        Format::Jsonl | Format::WrappedJsonl => "JSONL",
        Format::Json => "JSON",
        Format::Map => super::format_map(),
        Format::Pandas => "pandas JSON",
        Format::Csv => "CSV/TSV",
        Format::Xlsx => super::format_xlsx(),
        Format::Parquet => "Parquet",
        Format::EslRequest => super::format_esl_request(),
        Format::EslReport => super::format_esl_report(),
        Format::LmEval => "lm-evaluation-harness",
        Format::Inspect => "Inspect",
        Format::OpenaiBatch => super::format_openai_batch(),
        Format::AnthropicBatch => super::format_anthropic_batch(),
        Format::GeminiBatch => super::format_gemini_batch(),
        Format::Opencompass => "OpenCompass",
        Format::Evalscope => "evalscope",
        Format::Lighteval => "lighteval",
        Format::Promptfoo => "promptfoo",
    };
    recognised(
        &file.name,
        format,
        count(file.replies),
        &file.id_field,
        &file.answer_field,
    )
}

/// The name in `terms.ftl` for one of a dataset's keys, or else the key itself in words.
fn named(prefix: &str, key: &str) -> String {
    super::find(&format!("{prefix}-{key}"), &[]).map_or_else(|| glossary::words(key), Into::into)
}

pub fn facet_name(facet: &str) -> String {
    named("facet", facet)
}

pub fn facet_value(facet: &str, value: &str) -> String {
    match facet {
        "person" => crate::esl::short_name(value).into(),
        "kind" => glossary::words(value),
        _ => named("value", value),
    }
}

pub fn filter_label(filter: &[(String, String)]) -> String {
    filter
        .iter()
        .map(|(facet, value)| facet_value(facet, value))
        .collect::<Vec<_>>()
        .join(" · ")
}

pub fn event_kind(kind: &str) -> String {
    named("value", kind)
}

pub fn field_name(key: &str) -> String {
    named("field", key)
}
