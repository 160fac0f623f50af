//! The tracks of a timeline: each indicator's heading, buttons and canvas. `painter` draws on the
//! canvases.

use super::painter::track_height;
use super::{Scene, labels};
use crate::ui::browser;
use crate::ui::prelude::*;
use leptos::html::Div;
use vitalscope_chart::TrackId;
use vitalscope_chart::track::Track;
use vitalscope_model::Source;

pub fn pixels(length: f64) -> String {
    format!("{length:.1}px")
}

/// Only the focused track's buttons answer to keys.
#[component]
fn TrackTools(scene: Scene, id: TrackId, index: usize, is_focused: Memo<bool>) -> impl IntoView {
    let label = words().indicator_name(&id.key);
    let key = move |key: &'static str| Signal::derive(move || is_focused.get().then_some(key));
    let shift = move |by: isize| {
        scene.change_tracks(|tracks| {
            let to = index.saturating_add_signed(by).min(tracks.len() - 1);
            tracks.swap(index, to);
        });
    };
    let remove = move || {
        scene.change_tracks(|tracks| {
            tracks.remove(index);
        });
    };
    let is_overlaid = id.device && id.lab;
    let switch_overlay = move |_| {
        scene.change_tracks(|tracks| {
            tracks[index].device = true;
            tracks[index].lab = !is_overlaid;
        });
    };
    let has_both = [Source::Device, Source::Lab]
        .iter()
        .all(|source| scene.record().find(*source, &id.key).is_some());
    let overlay = has_both.then(|| {
        view! {
            <button aria-pressed=is_overlaid.to_string() data-key=key("l") on:click=switch_overlay>
                {if id.device { words().overlay_lab() } else { words().overlay_device() }}
            </button>
        }
    });
    view! {
        <div class="track-tools">
            {overlay}
            <IconButton
                sign="↑"
                name=words().move_up(&label)
                shortcut=key("<")
                on_press=move || shift(-1)
            />
            <IconButton
                sign="↓"
                name=words().move_down(&label)
                shortcut=key(">")
                on_press=move || shift(1)
            />
            <IconButton
                sign="×"
                name=words().remove_track(&label)
                shortcut=key("x")
                on_press=remove
            />
        </div>
    }
}

#[component]
fn TrackStrip(scene: Scene, track: Arc<Track>, index: usize, height: f64) -> impl IntoView {
    let id = track.id.clone();
    let key = id.key.clone();
    let element = NodeRef::<Div>::new();
    let is_focused = Memo::new(move |_| scene.focus.read().as_ref() == Some(&key));
    Effect::new(move || {
        if let Some(element) = element.get().filter(|_| is_focused.get()) {
            browser::reveal(&element);
        }
    });
    let name = words().indicator_name(&id.key);
    let unit = Some(track.unit().to_owned()).filter(|unit| !unit.eq_ignore_ascii_case(&name));
    let title = track.labels.title.clone();
    let readout = move || {
        let track = scene.tracks.read().get(index).cloned()?;
        // The selection's own table may be below the fold.
        let of_selection = scene
            .settled_selection
            .get()
            .filter(|_| scene.loading().is_empty())
            .and_then(|span| labels::mean_within(&track, span));
        let of_cursor = scene
            .cursor
            .get()
            .map(|day| labels::readout(&track, day, (scene.view.get().days() / 150.0) as i32));
        let parts: Vec<_> = of_cursor.into_iter().chain(of_selection).collect();
        Some(parts.join(" · "))
    };
    view! {
        <div class="track" class:focused=is_focused data-track=id.key.clone() data-loading=move || scene.loading_attribute() node_ref=element>
            <div class="track-head">
                <span class="track-name">
                    <strong>{name}</strong>
                    <span class="muted">{unit}</span>
                    {(!id.device).then(|| view! { <span class="tag">{words().lab()}</span> })}
                    <code>{id.key.clone()}</code>
                </span>
                <span class="readout">{readout}</span>
                <TrackTools scene id=id.clone() index is_focused />
            </div>
            <canvas
                class="track-canvas"
                role="img"
                aria-label=title
                style:height=pixels(height)
            ></canvas>
        </div>
    }
}

#[component]
pub fn Tracks(scene: Scene, tracks: Vec<Arc<Track>>) -> impl IntoView {
    if tracks.is_empty() && scene.opening.read_value().tracks.is_empty() {
        return ().into_any();
    }
    if tracks.is_empty() {
        return view! { <Empty message=words().no_tracks() /> }.into_any();
    }
    let height = track_height(tracks.len());
    let strips = tracks.into_iter().enumerate();
    strips
        .map(|(index, track)| view! { <TrackStrip scene track index height /> })
        .collect_view()
        .into_any()
}
