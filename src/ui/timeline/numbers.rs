//! The numbers behind a timeline: a selection's statistics, an event's measured changes, and the
//! readings themselves.

use super::Scene;
use super::dates::SpanFields;
use super::labels::readings_table;
use crate::ui::prelude::*;
use vitalscope_chart::{TrackId, Viewport};
use vitalscope_model::measure::{self, Change};
use vitalscope_model::{Day, Event, Record, Series, Source, Span, Target};

pub fn interruption(event: &Event) -> Option<String> {
    let day = event.interrupted?;
    Some(if day < event.span.last {
        words().interrupted_on(day)
    } else {
        words().interrupted().into()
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
        words().days(event.span.days())
    )
}

#[component]
fn ChangeRow(scene: Scene, change: Change) -> impl IntoView {
    let label = words().indicator_name(&change.key);
    let decimals = scene
        .record()
        .find(Source::Device, &change.key)
        .map_or(1, Series::decimals);
    let target = Target::Indicator(Source::Device, change.key);
    view! {
        <tr>
            <th scope="row">
                <button class="plain" on:click=move |_| scene.go_to(&target)>
                    {label}
                </button>
            </th>
            <td>{figures::rounded(change.before, decimals)}</td>
            <td>{figures::rounded(change.during, decimals)}</td>
            <td>{figures::signed(change.percent, 1) + "%"}</td>
        </tr>
    }
}

#[component]
fn ChangeTable(scene: Scene, changes: Vec<Change>) -> impl IntoView {
    if changes.is_empty() {
        return view! { <p class="muted">{words().no_change_measured()}</p> }.into_any();
    }
    let head = [
        words().indicator(),
        words().week_before(),
        words().during(),
        words().change_column(),
    ];
    view! {
        <Paged items=changes size=8 let:page>
            <Table caption=words().measured_change() head=head.map(String::from)>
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
                }>{words().zoom_to_event()}</button>
                <button on:click=|_| app().set("event", None)>{words().close()}</button>
            </div>
            <p class="muted">{words().not_a_cause()}</p>
            <ChangeTable scene changes=measure::changes(&record, span) />
        </section>
    }
}

fn name(series: &Series) -> String {
    if series.source == Source::Lab {
        format!(
            "{} ({})",
            words().indicator_name(&series.key),
            words().lab()
        )
    } else {
        words().indicator_name(&series.key)
    }
}

fn dated((value, day): (f64, Day)) -> String {
    format!("{} ({day})", figures::exact(value))
}

fn summary_row(series: &Series, span: Span) -> Vec<String> {
    let Some(found) = measure::summarise(series, span) else {
        let mut row = vec![name(series), "0".into()];
        row.resize(8, figures::NO_VALUE.into());
        return row;
    };
    let decimals = series.decimals();
    let rounded = |value| figures::rounded(value, decimals);
    vec![
        name(series),
        found.count.to_string(),
        rounded(found.mean),
        rounded(found.median),
        dated(found.min),
        dated(found.max),
        rounded(found.deviation.unwrap_or(f64::NAN)),
        figures::brief(found.slope.unwrap_or(f64::NAN)),
    ]
}

/// A selection's main figures as a sentence for each series, for a saved picture.
pub fn selection_notes(record: &Record, tracks: &[TrackId], span: Span) -> Vec<String> {
    let note = |series: &Series| {
        let found = measure::summarise(series, span)?;
        let mean = figures::rounded(found.mean, series.decimals());
        Some(words().selection_note(
            name(series),
            span,
            found.count,
            mean,
            dated(found.min),
            dated(found.max),
        ))
    };
    tracks
        .iter()
        .flat_map(|id| id.series(record))
        .filter_map(note)
        .collect()
}

/// The head and the rows of the lower triangle of the correlations, if there are two series or
/// more.
fn correlations(shown: &[&Series], span: Span) -> Option<(Vec<String>, Vec<Vec<String>>)> {
    let (_, columns) = shown
        .split_last()
        .filter(|(_, columns)| !columns.is_empty())?;
    let mut head = vec![words().spearman().to_owned()];
    head.extend(columns.iter().map(|series| name(series)));
    let mut rows = Vec::new();
    for (index, series) in shown.iter().enumerate().skip(1) {
        let mut row = vec![name(series)];
        for other in &shown[..index] {
            row.push(match measure::spearman(series, other, span) {
                Some((rho, n)) => format!("{} (n={n})", figures::signed(rho, 3)),
                None => figures::NO_VALUE.into(),
            });
        }
        row.resize(head.len(), String::new());
        rows.push(row);
    }
    Some((head, rows))
}

#[component]
fn SelectionTables(scene: Scene, tracks: Vec<TrackId>, span: Span) -> impl IntoView {
    let record = scene.record();
    let shown: Vec<_> = tracks.iter().flat_map(|id| id.series(&record)).collect();
    let head = [
        words().indicator(),
        words().readings(),
        words().mean(),
        words().median(),
        words().lowest(),
        words().highest(),
        words().deviation(),
        words().slope(),
    ];
    let rows = shown
        .iter()
        .map(|series| summary_row(series, span))
        .collect();
    let correlations = correlations(&shown, span)
        .map(|(head, rows)| view! { <TextTable caption=words().spearman() head rows /> });
    view! {
        <TextTable caption=words().selection_figures() head=head.map(String::from) rows />
        {correlations}
    }
}

/// Its fields stay while the selection changes, since someone may be typing in them.
#[component]
pub fn SelectionFigures(scene: Scene) -> impl IntoView {
    let span = Memo::new(move |last: Option<&Span>| {
        scene
            .settled_selection
            .get()
            .or(last.copied())
            .unwrap_or_default()
    });
    let select = Callback::new(move |span| {
        scene.selection.set(Some(span));
        scene.settle();
    });
    view! {
        <section class="figures">
            <div class="row">
                <h2 class="grow">{move || format!("{} · {}", span.get(), words().days(span.get().days()))}</h2>
                <SpanFields span=span.into() on_change=select />
                <button data-key="z" on:click=move |_| scene.show(span.get_untracked().into())>
                    {words().zoom_to_selection()}
                </button>
                <button on:click=move |_| scene.clear()>{words().clear_selection()}</button>
            </div>
            <Rebuild with=move || (span.get(), scene.ids.get()) let((span, tracks))>
                <SelectionTables scene tracks span />
            </Rebuild>
        </section>
    }
}

#[component]
pub fn ReadingsTable(record: Arc<Record>, tracks: Vec<TrackId>, span: Span) -> impl IntoView {
    let mut rows = readings_table(&record, &tracks, span);
    let head = rows.remove(0);
    if rows.is_empty() {
        return view! { <Empty message=words().no_readings_here() /> }.into_any();
    }
    view! {
        <Paged items=rows size=31 let:rows>
            <TextTable caption=words().readings() head=head.clone() rows />
        </Paged>
    }
    .into_any()
}
