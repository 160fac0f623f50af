//! Finds indicators by word or abbreviation, in either language, and shows each in miniature.

use super::Scene;
use crate::ui::browser;
use crate::ui::prelude::*;
use vitalscope_chart::track::sparkline;
use vitalscope_chart::{Frame, GUTTER, MARGIN, Palette, Surface, TrackId};
use vitalscope_model::{Record, Series, Source, glossary};

const SPARK: (f64, f64) = (GUTTER + 110.0 + MARGIN, 34.0);
const AT_A_TIME: usize = 12;

fn is_shown(ids: &[TrackId], series: &Series) -> bool {
    ids.iter().any(|id| {
        id.key == series.key
            && if series.source == Source::Lab {
                id.lab
            } else {
                id.device
            }
    })
}

fn switch(scene: Scene, index: usize) {
    let series = &scene.record().series[index];
    scene.change_tracks(|ids| {
        if !is_shown(ids, series) {
            return TrackId::new(series.source, &series.key).add_to(ids);
        }
        for id in ids.iter_mut().filter(|id| id.key == series.key) {
            *(if series.source == Source::Lab {
                &mut id.lab
            } else {
                &mut id.device
            }) = false;
        }
        ids.retain(|id| id.lab || id.device);
    });
}

/// The places of the series that match, best first: by the match, then those with readings, then a
/// device's.
fn search(record: &Record, query: &str) -> Vec<usize> {
    let mut found = Vec::new();
    for (index, series) in record.series.iter().enumerate() {
        if let Some(rank) = glossary::rank(&series.key, query) {
            let prominence = glossary::prominence(&series.key).unwrap_or(usize::MAX);
            let order = (
                rank,
                series.days.is_empty(),
                series.source == Source::Lab,
                prominence,
            );
            found.push((order, index));
        }
    }
    found.sort_unstable();
    found.into_iter().map(|(_, index)| index).collect()
}

#[component]
fn SeriesButton(scene: Scene, index: usize) -> impl IntoView {
    let record = scene.record();
    let series = &record.series[index];
    let pressed = move || is_shown(&scene.ids.read(), &scene.record().series[index]).to_string();
    let draw = move |surface: &mut dyn Surface, palette: &Palette, width| {
        let frame = Frame::new(scene.limits(), width, *palette);
        // Asked first, so that it is drawn again once the readings are here.
        if !scene.lacks(&scene.record().series[index]) {
            sparkline(surface, &scene.record().series[index], &frame, SPARK.1);
        }
    };
    view! {
        <button class="option" aria-pressed=pressed on:click=move |_| switch(scene, index)>
            <span class="option-name">
                <strong>{words().indicator_name(&series.key)}</strong>
                {(series.source == Source::Lab)
                    .then(|| view! { <span class="tag">{words().lab()}</span> })}
                <code>{series.key.clone()}</code>
            </span>
            <span class="spark" aria-hidden="true">
                <Picture label="" size=|_| SPARK draw />
            </span>
        </button>
    }
}

#[component]
fn SeriesButtons(scene: Scene, found: Vec<usize>) -> impl IntoView {
    if found.is_empty() {
        return view! { <Empty /> }.into_any();
    }
    view! {
        <Paged items=found size=AT_A_TIME let:page>
            <div class="options">
                {page
                    .into_iter()
                    .map(|index| view! { <SeriesButton scene index /> })
                    .collect_view()}
            </div>
        </Paged>
    }
    .into_any()
}

#[component]
pub fn TrackPicker(scene: Scene, picking: RwSignal<bool>) -> impl IntoView {
    let query = RwSignal::new(String::new());
    let found = Memo::new(move |_| search(&scene.record(), &query.read()));
    let close = move || {
        picking.set(false);
        browser::focus("[data-key='/']");
    };
    let on_key = move |event: web_sys::KeyboardEvent| {
        match event.key().as_str() {
            "Escape" => close(),
            "Enter"
                if event_target::<web_sys::Element>(&event).tag_name() == "INPUT"
                    && !event.is_composing() =>
            {
                if let Some(index) = found.get_untracked().first() {
                    switch(scene, *index);
                }
            }
            _ => return,
        }
        event.prevent_default();
    };
    Effect::new(|| browser::focus(".picker input"));
    view! {
        <div class="picker" on:keydown=on_key>
            <div class="row">
                <Field label=words().find_indicator() kind="search" value=query />
                <button on:click=move |_| close()>{words().close()}</button>
            </div>
            <Rebuild with=move || found.get() let:found>
                <SeriesButtons scene found />
            </Rebuild>
        </div>
    }
}
