//! A record's exams as indicators by date: those that a question names first, and then the
//! abnormal.

use crate::ui::prelude::*;
use crate::ui::timeline::Scene;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use vitalscope_model::{Exam, LabResult, Panel, Record, Source, Target, glossary};

/// One row of the table.
#[derive(Clone)]
struct Indicator {
    key: String,
    /// Whether the question names it.
    is_named: bool,
    /// Its results at each exam.
    exams: Vec<Vec<LabResult>>,
}

impl Indicator {
    fn abnormal_count(&self) -> usize {
        self.exams
            .iter()
            .flatten()
            .filter(|result| result.is_abnormal())
            .count()
    }
}

fn is_named(scene: Scene, exam: &Exam) -> bool {
    scene
        .opening
        .read_value()
        .marked
        .iter()
        .any(|span| span.contains(exam.day))
}

/// Those that a question names come first, where no window is too narrow to show them.
fn in_order(scene: Scene) -> Vec<Exam> {
    let mut exams = scene.record().exams.clone();
    exams.sort_by_key(|exam| !is_named(scene, exam));
    exams
}

fn indicators(scene: Scene) -> Vec<Indicator> {
    let record = scene.record();
    let opening = scene.opening.read_value();
    let mut by_key = BTreeMap::new();
    for (column, exam) in in_order(scene).iter().enumerate() {
        for result in &exam.results {
            let exams = by_key
                .entry(result.key.clone())
                .or_insert_with(|| vec![Vec::new(); record.exams.len()]);
            exams[column].push(result.clone());
        }
    }
    let mut indicators = Vec::new();
    for (key, exams) in by_key {
        let is_named = opening.panel == Panel::Exams
            && opening.names_tracks
            && opening
                .tracks
                .iter()
                .any(|track| track.lab && track.key == key);
        indicators.push(Indicator {
            key,
            is_named,
            exams,
        });
    }
    indicators.sort_by_key(|indicator| (!indicator.is_named, Reverse(indicator.abnormal_count())));
    indicators
}

fn column_names(scene: Scene) -> Vec<String> {
    let mut names = vec![words().indicator().to_owned(), words().unit().to_owned()];
    for exam in &in_order(scene) {
        names.push(if is_named(scene, exam) {
            format!("{}\n({})", exam.day, words().named())
        } else {
            exam.day.to_string()
        });
    }
    names
}

#[component]
fn ExamResult(result: LabResult) -> impl IntoView {
    let is_abnormal = result.is_abnormal();
    let mark = is_abnormal.then(|| {
        view! {
            <span aria-hidden="true">"▲ "</span>
            <span class="unseen">{words().abnormal()} " "</span>
        }
    });
    let status = match result.status.as_str() {
        "" | "normal" | "abnormal" => None,
        "borderline" => Some(words().borderline().to_owned()),
        _ => Some(result.status),
    };
    view! {
        <div class:abnormal=is_abnormal>
            {mark} {result.value} " "
            {status.map(|status| view! { <span class="tag warn">{status}</span> })}
            <small>{result.range}</small>
        </div>
    }
}

#[component]
fn IndicatorRow(scene: Scene, indicator: Indicator) -> impl IntoView {
    let Indicator {
        key,
        is_named,
        exams,
    } = indicator;
    let label = words().indicator_name(&key);
    let target = Target::Indicator(Source::Lab, key.clone());
    let unit = exams
        .iter()
        .flatten()
        .next()
        .map(|result| result.unit.clone());
    let cells = exams.into_iter().map(|results| {
        let results = results
            .into_iter()
            .map(|result| view! { <ExamResult result /> });
        view! { <td>{results.collect_view()}</td> }
    });
    view! {
        <tr>
            <th scope="row">
                <button class="plain" on:click=move |_| scene.go_to(&target)>
                    {label}
                </button>
                {is_named.then(|| view! { <span class="tag accent">{words().named()}</span> })}
                <code class="block">{key}</code>
            </th>
            <td>{unit}</td>
            {cells.collect_view()}
        </tr>
    }
}

#[component]
fn ExamTable(scene: Scene, indicators: Vec<Indicator>) -> impl IntoView {
    if indicators.is_empty() {
        return view! { <Empty /> }.into_any();
    }
    view! {
        <Paged items=indicators size=15 let:page>
            <Table caption=words().exams() head=column_names(scene)>
                {page
                    .into_iter()
                    .map(|indicator| view! { <IndicatorRow scene indicator /> })
                    .collect_view()}
            </Table>
        </Paged>
    }
    .into_any()
}

#[component]
fn ExamNotes(record: Arc<Record>) -> impl IntoView {
    let notes = record.exams.iter().map(|exam| {
        view! {
            <h3>{format!("{} {}", exam.day, exam.kind)}</h3>
            <Bullets items=exam.notes.clone() />
        }
    });
    notes.collect_view()
}

#[component]
pub fn Exams(scene: Scene) -> impl IntoView {
    let record = scene.record();
    let query = kept(format!("exams {}", record.person), String::new());
    let indicators = indicators(scene);
    let found = move || {
        let query = query.get();
        let matches = |indicator: &&Indicator| glossary::rank(&indicator.key, &query).is_some();
        indicators
            .iter()
            .filter(matches)
            .cloned()
            .collect::<Vec<_>>()
    };
    let has_notes = record.exams.iter().any(|exam| !exam.notes.is_empty());
    view! {
        <Field label=words().search_exams() kind="search" value=query />
        <p class="muted">{words().exams_about()}</p>
        <Rebuild with=found let:indicators>
            <ExamTable scene indicators />
        </Rebuild>
        {has_notes
            .then(|| {
                view! {
                    <Details summary=words().exam_notes()>
                        <ExamNotes record />
                    </Details>
                }
            })}
    }
}
