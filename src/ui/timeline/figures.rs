//! The numbers behind a timeline: a selection's statistics, an event's measured changes, and the
//! readings themselves.

use super::Scene;
use crate::chart::{TrackId, Viewport, sheet};
use crate::model::measure::{self, Change};
use crate::model::{Day, Event, Record, Series, Source, Span, Target, glossary};
use crate::ui::prelude::*;

pub fn interruption(event: &Event) -> Option<String> {
    let day = event.interrupted?;
    Some(if day < event.span.last {
        text::interrupted_on(day)
    } else {
        text::interrupted().into()
    })
}

pub fn event_line(event: &Event) -> String {
    let stopped = interruption(event)
        .map(|words| format!(" · {words}"))
        .unwrap_or_default();
    format!(
        "{} · {} · {}{stopped}",
        event.name,
        event.span,
        text::days(event.span.days())
    )
}

#[component]
fn ChangeRow(scene: Scene, change: Change) -> impl IntoView {
    let label = glossary::label(&change.key);
    let target = Target::Indicator(Source::Device, change.key);
    view! {
        <tr>
            <th scope="row">
                <button class="plain" on:click=move |_| scene.go_to(&target)>
                    {label}
                </button>
            </th>
            <td>{text::exact(change.before)}</td>
            <td>{text::exact(change.during)}</td>
            <td>{format!("{:+.1}%", change.percent)}</td>
        </tr>
    }
}

#[component]
fn ChangeTable(scene: Scene, changes: Vec<Change>) -> impl IntoView {
    if changes.is_empty() {
        return view! { <p class="muted">{text::no_change_measured()}</p> }.into_any();
    }
    let head = [
        text::indicator(),
        text::week_before(),
        text::during(),
        text::change_column(),
    ];
    view! {
        <Paged items=changes size=8 let:page>
            <Table caption=text::measured_change() head=head.map(String::from)>
                {page.into_iter().map(|change| view! { <ChangeRow scene change /> }).collect_view()}
            </Table>
        </Paged>
    }
    .into_any()
}

/// What changed during the event at `index` of the record.
#[component]
pub fn EventFigures(scene: Scene, index: usize) -> impl IntoView {
    let record = scene.record();
    let event = &record.events[index];
    let span = event.span;
    view! {
        <section class="figures">
            <div class="row">
                <h2 class="grow">{event_line(event)}</h2>
                <button on:click=move |_| {
                    scene.show(Viewport::around(span))
                }>{text::zoom_to_event()}</button>
                <button on:click=|_| app().set("event", None)>{text::close()}</button>
            </div>
            <p class="muted">{text::not_a_cause()}</p>
            <ChangeTable scene changes=measure::changes(&record, span) />
        </section>
    }
}

fn name(series: &Series) -> String {
    if series.source == Source::Lab {
        format!("{} ({})", series.label(), text::lab())
    } else {
        series.label()
    }
}

fn dated((value, day): (f64, Day)) -> String {
    format!("{} ({day})", text::exact(value))
}

fn summary_row(series: &Series, span: Span) -> Vec<String> {
    let Some(found) = measure::summarise(series, span) else {
        let mut row = vec![name(series), "0".into()];
        row.resize(8, text::NO_VALUE.into());
        return row;
    };
    vec![
        name(series),
        found.count.to_string(),
        text::exact(found.mean),
        text::exact(found.median),
        dated(found.min),
        dated(found.max),
        text::exact(found.deviation.unwrap_or(f64::NAN)),
        text::exact(found.slope.unwrap_or(f64::NAN)),
    ]
}

/// The head and the rows of the lower triangle of the correlations, if there are two series or
/// more.
fn correlations(shown: &[&Series], span: Span) -> Option<(Vec<String>, Vec<Vec<String>>)> {
    let (_, columns) = shown
        .split_last()
        .filter(|(_, columns)| !columns.is_empty())?;
    let mut head = vec![text::spearman().to_owned()];
    head.extend(columns.iter().map(|series| name(series)));
    let mut rows = Vec::new();
    for (index, series) in shown.iter().enumerate().skip(1) {
        let mut row = vec![name(series)];
        for other in &shown[..index] {
            row.push(match measure::spearman(series, other, span) {
                Some((rho, n)) => format!("{rho:+.3} (n={n})"),
                None => text::NO_VALUE.into(),
            });
        }
        row.resize(head.len(), String::new());
        rows.push(row);
    }
    Some((head, rows))
}

#[component]
pub fn SelectionFigures(scene: Scene, tracks: Vec<TrackId>, span: Span) -> impl IntoView {
    let record = scene.record();
    let shown: Vec<_> = tracks.iter().flat_map(|id| id.series(&record)).collect();
    let head = [
        text::indicator(),
        text::readings(),
        text::mean(),
        text::median(),
        text::lowest(),
        text::highest(),
        text::deviation(),
        text::slope(),
    ];
    let rows = shown
        .iter()
        .map(|series| summary_row(series, span))
        .collect();
    let correlations = correlations(&shown, span)
        .map(|(head, rows)| view! { <TextTable caption=text::spearman() head rows /> });
    view! {
        <section class="figures">
            <div class="row">
                <h2 class="grow">{format!("{span} · {}", text::days(span.days()))}</h2>
                <button data-key="z" on:click=move |_| scene.show(span.into())>
                    {text::zoom_to_selection()}
                </button>
                <button on:click=move |_| scene.clear()>{text::clear_selection()}</button>
            </div>
            <TextTable caption=text::selection_figures() head=head.map(String::from) rows />
            {correlations}
        </section>
    }
}

#[component]
pub fn ReadingsTable(record: Arc<Record>, tracks: Vec<TrackId>, span: Span) -> impl IntoView {
    let mut rows = sheet::table(&record, &tracks, span);
    let head = rows.remove(0);
    if rows.is_empty() {
        return view! { <Empty message=text::no_readings_here() /> }.into_any();
    }
    view! {
        <Paged items=rows size=31 let:rows>
            <TextTable caption=text::readings() head=head.clone() rows />
        </Paged>
    }
    .into_any()
}
