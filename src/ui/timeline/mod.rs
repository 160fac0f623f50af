//! The timeline, for any benchmark: tracks on one date axis, under its events and over the figures
//! for what is selected.

mod arriving;
mod dates;
mod day;
mod export;
mod keys;
mod labels;
mod legend;
mod numbers;
mod painter;
mod picker;
pub mod pointer;
mod scene;
mod still;
mod strips;
mod toolbar;
mod tracks;

use super::prelude::*;
pub use arriving::Arriving;
use day::DayValues;
pub use labels::readings_table;
pub use numbers::interruption;
use numbers::{EventFigures, ReadingsTable, SelectionFigures};
use picker::TrackPicker;
pub use scene::{Highlight, Scene};
pub use still::StillTimeline;
use strips::Strips;
use toolbar::Toolbar;

/// Whether the list of all tracks is open. A screen that must know provides it as context.
#[derive(Clone, Copy, Default)]
pub struct Picking(pub RwSignal<bool>);

#[component]
pub fn Timeline(scene: Scene) -> impl IntoView {
    let record = scene.record();
    if record.span().is_none() && record.events.is_empty() {
        return view! { <Empty message=words().nothing_to_draw() /> }.into_any();
    }
    let Picking(picking) = use_context().unwrap_or_default();
    let as_table = RwSignal::new(false);
    scene.listen_to_keys();
    let day = scene.opening.read_value().day;
    view! {
        <div class="timeline">
            {day.map(|day| view! { <DayValues scene day /> })}
            <Toolbar scene picking as_table />
            <Show when=move || picking.get()>
                <TrackPicker scene picking />
            </Show>
            <Show when=move || as_table.get() fallback=move || view! { <Strips scene /> }>
                <Rebuild
                    with=move || (scene.settled_view.get(), scene.ids.get())
                    let((span, tracks))
                >
                    <ReadingsTable record=scene.record() tracks span />
                </Rebuild>
            </Show>
            <div class="chosen-figures">
                <For each=move || scene.event.get().filter(|_| scene.is_whole()) key=usize::clone let:index>
                    <EventFigures scene index />
                </For>
                <Show when=move || scene.settled_selection.read().is_some()>
                    <SelectionFigures scene />
                </Show>
            </div>
        </div>
    }
    .into_any()
}
