//! The timeline, for both benchmarks: tracks on one date axis, with events below and figures for what is selected.

mod figures;
mod painter;
mod picker;
mod pointer;
mod scene;
mod strips;
mod toolbar;

use super::prelude::*;
pub use figures::interruption;
pub use scene::Scene;

pub fn view(scene: Scene) -> AnyView {
    let record = scene.record();
    if record.span().is_none() && record.events.is_empty() {
        return empty(text::nothing_to_draw());
    }
    let picking = RwSignal::new(false);
    let as_table = RwSignal::new(false);
    scene.listen_to_keys();
    let drawing = move || {
        let view = if as_table.get() { figures::readings } else { strips::view };
        untrack(|| view(scene))
    };
    group(
        "timeline",
        [
            toolbar::view(scene, picking, as_table),
            live(move || when(picking.get(), || untrack(|| picker::view(scene, picking)))),
            live(drawing),
            live(move || all(scene.event.get().map(|event| figures::event(scene, event)))),
            live(move || all(scene.settled_selection.get().map(|span| figures::selection(scene, span)))),
        ],
    )
}
