//! A record's exams as indicators by date: those that a question names first, and then the abnormal.

use crate::model::{LabResult, Panel, Record, Source, Target, glossary};
use crate::ui::prelude::*;
use crate::ui::timeline::Scene;
use std::collections::BTreeMap;

/// For each indicator, its results at each exam.
fn by_indicator(record: &Record) -> BTreeMap<String, Vec<Vec<LabResult>>> {
    let mut rows = BTreeMap::new();
    for (column, exam) in record.exams.iter().enumerate() {
        for result in &exam.results {
            rows.entry(result.key.clone()).or_insert_with(|| vec![Vec::new(); record.exams.len()])[column]
                .push(result.clone());
        }
    }
    rows
}

fn result(result: &LabResult) -> AnyView {
    let value = result.value.clone();
    let range = result.range.clone();
    let is_abnormal = result.is_abnormal();
    let mark = is_abnormal
        .then(|| view! { <span aria-hidden="true">"▲ "</span><span class="unseen">{text::abnormal()}" "</span> });
    let status = match result.status.as_str() {
        "" | "normal" | "abnormal" => None,
        "borderline" => Some(tag("warn", text::borderline())),
        other => Some(tag("warn", other)),
    };
    view! { <div class:abnormal=is_abnormal>{mark}{value}" "{status}<small>{range}</small></div> }.into_any()
}

pub fn view(scene: Scene) -> AnyView {
    let record = scene.record();
    let query = RwSignal::new(String::new());
    let has_evidence = scene.opening.read_value().panel == Panel::Exams;
    let is_named = move |key: &str| {
        has_evidence && scene.opening.read_value().tracks.iter().any(|track| track.lab && track.key == key)
    };
    let mut rows: Vec<_> = by_indicator(&record).into_iter().collect();
    rows.sort_by_key(|(key, exams)| {
        (!is_named(key), std::cmp::Reverse(exams.iter().flatten().filter(|result| result.is_abnormal()).count()))
    });
    let line = move |(key, exams): &(String, Vec<Vec<LabResult>>)| {
        let target = Target::Indicator(Source::Lab, key.clone());
        let name = Button::new(glossary::label(key)).plain().on(move || scene.go_to(&target));
        let unit = exams.iter().flatten().next().map(|result| result.unit.clone()).unwrap_or_default();
        let name = all([name, when(is_named(key), || tag("accent", text::named())), words("code", "block", key)]);
        [name, unit.into_any()].into_iter().chain(exams.iter().map(|results| all(results.iter().map(result)))).collect()
    };
    let is_marked = |day| scene.opening.read_value().marked.iter().any(|span| span.contains(day));
    let dates = record.exams.iter().map(|exam| {
        if is_marked(exam.day) { format!("{} ({})", exam.day, text::named()) } else { exam.day.to_string() }
    });
    let head: Vec<_> = owned([text::indicator(), text::unit()]).into_iter().chain(dates).collect();
    let list = move || {
        let found: Vec<_> =
            query.with(|query| rows.iter().filter(|(key, _)| glossary::rank(key, query).is_some()).cloned().collect());
        let head = head.clone();
        if found.is_empty() {
            empty(text::nothing_found())
        } else {
            in_steps(found, 15, move |page| table(text::exams(), head.clone(), page.iter().map(line)))
        }
    };
    let has_notes = record.exams.iter().any(|exam| !exam.notes.is_empty());
    let notes = move || {
        all(record
            .exams
            .iter()
            .map(|exam| all([words("h3", "", format!("{} {}", exam.day, exam.kind)), bullets(exam.notes.clone())])))
    };
    all([
        field(text::search_exams(), "search", query),
        muted(text::exams_about()),
        live(list),
        when(has_notes, || details(text::exam_notes(), notes)),
    ])
}
