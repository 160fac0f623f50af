//! Finds indicators by word or abbreviation, in either language, and shows each in miniature.

use super::Scene;
use crate::chart::track::sparkline;
use crate::chart::{Frame, GUTTER, MARGIN, TrackId};
use crate::model::{Series, Source, glossary};
use crate::ui::browser::{self, picture};
use crate::ui::prelude::*;

const SPARK: (f64, f64) = (GUTTER + 110.0 + MARGIN, 34.0);
const AT_A_TIME: usize = 12;

fn is_shown(ids: &[TrackId], series: &Series) -> bool {
    ids.iter().any(|id| id.key == series.key && if series.source == Source::Lab { id.lab } else { id.device })
}

fn switch(scene: Scene, index: usize) {
    let series = &scene.record().series[index];
    scene.change_tracks(|ids| {
        if !is_shown(ids, series) {
            return TrackId::new(series.source, &series.key).add_to(ids);
        }
        for id in ids.iter_mut().filter(|id| id.key == series.key) {
            *(if series.source == Source::Lab { &mut id.lab } else { &mut id.device }) = false;
        }
        ids.retain(|id| id.lab || id.device);
    });
}

fn option(scene: Scene, index: usize) -> AnyView {
    let record = scene.record();
    let series = &scene.record().series[index];
    let pressed = move || scene.ids.with(|ids| is_shown(ids, &scene.record().series[index])).to_string();
    let limits = scene.limits();
    let spark = picture(
        String::new(),
        |_| SPARK,
        move |surface, palette, width| {
            sparkline(surface, &record.series[index], &Frame::new(limits, width, *palette), SPARK.1);
        },
    );
    let name = all([
        words("strong", "", series.label()),
        when(series.source == Source::Lab, || tag("", text::lab())),
        words("code", "", &series.key),
    ]);
    view! {
        <button type="button" class="option" aria-pressed=pressed on:click=move |_| switch(scene, index)>
            <span class="option-name">{name}</span>
            <span class="spark" aria-hidden="true">{spark}</span>
        </button>
    }
    .into_any()
}

pub fn view(scene: Scene, picking: RwSignal<bool>) -> AnyView {
    let query = RwSignal::new(String::new());
    let found = Memo::new(move |_| {
        let record = scene.record();
        let query = query.get();
        let order = |(index, series): (usize, &Series)| {
            let prominence = glossary::prominence(&series.key).unwrap_or(usize::MAX);
            Some((
                glossary::rank(&series.key, &query)?,
                series.days.is_empty(),
                series.source == Source::Lab,
                prominence,
                index,
            ))
        };
        let mut found: Vec<_> = record.series.iter().enumerate().filter_map(order).collect();
        found.sort_unstable();
        found.into_iter().map(|found| found.4).collect::<Vec<_>>()
    });
    let close = move || {
        picking.set(false);
        browser::focus("[data-key='/']");
    };
    let on_key = move |event: web_sys::KeyboardEvent| {
        match event.key().as_str() {
            "Escape" => close(),
            "Enter" if event_target::<web_sys::Element>(&event).tag_name() == "INPUT" && !event.is_composing() => {
                if let Some(index) = found.get_untracked().first() {
                    switch(scene, *index);
                }
            }
            _ => return,
        }
        event.prevent_default();
    };
    Effect::new(|| browser::focus(".picker input"));
    let options = move || match found.get() {
        found if found.is_empty() => empty(text::nothing_found()),
        found => {
            in_steps(found, AT_A_TIME, move |page| group("options", page.iter().map(|index| option(scene, *index))))
        }
    };
    let search = row([field(text::find_indicator(), "search", query), button(text::close(), close)]);
    view! { <div class="picker" on:keydown=on_key>{search}{live(options)}</div> }.into_any()
}
