//! The buttons above a timeline, and its exports.

use super::Scene;
use crate::chart::Frame;
use crate::chart::sheet::{self, Sheet};
use crate::report::tables::csv;
use crate::ui::browser::{save_png, save_svg, save_text};
use crate::ui::prelude::*;

const EXPORT_WIDTH: f64 = 1200.0;

fn save_picture(scene: Scene, as_svg: bool) {
    let record = scene.record();
    let tracks = scene.tracks.get();
    let span = scene.view.get().span();
    let made_up = if app().is_demo() { format!(" · {}", text::made_up()) } else { String::new() };
    let sheet = Sheet {
        title: format!("{} · {span}{made_up}", crate::esl::short_name(&record.person)),
        record: &record,
        frame: Frame { selection: scene.selection.get(), ..scene.frame(EXPORT_WIDTH) },
        tracks: tracks.iter().map(|track| &**track).collect(),
        events: scene.lanes.read_value().layout(&record.events, span, scene.expanded.get()),
        chosen: scene.chosen_events(),
    };
    (if as_svg { save_svg } else { save_png })(&record.person, sheet.size(), &|surface| sheet.draw(surface));
}

fn save_csv(scene: Scene) {
    let record = scene.record();
    save_text(
        &format!("{}.csv", record.person),
        &csv(sheet::table(&record, &scene.ids.get(), scene.view.get().span())),
    );
}

pub fn view(scene: Scene, picking: RwSignal<bool>, as_table: RwSignal<bool>) -> AnyView {
    let range =
        view! { <span class="range grow" data-testid="range">{move || scene.view.get().span().to_string()}</span> };
    group(
        "row toolbar",
        [
            toggle(text::add_track(), picking).key("/").on(flip(picking)),
            group(
                "joined",
                [
                    Button::icon("‹", text::pan_earlier()).key("a").on(move || scene.pan(-0.25)),
                    Button::icon("−", text::zoom_out()).key("-").on(move || scene.zoom(1.6, None)),
                    Button::icon("+", text::zoom_in()).key("+").on(move || scene.zoom(0.625, None)),
                    Button::icon("›", text::pan_later()).key("d").on(move || scene.pan(0.25)),
                    Button::new(text::reset_view()).key("0").on(move || scene.show(scene.limits())),
                ],
            ),
            toggle(text::select_range(), scene.selecting).key("s").on(flip(scene.selecting)),
            range.into_any(),
            toggle(text::as_table(), as_table).key("t").on(flip(as_table)),
            group(
                "joined",
                [
                    Button::new("PNG").key("p").on(move || untrack(|| save_picture(scene, false))),
                    Button::new("SVG").key("v").on(move || untrack(|| save_picture(scene, true))),
                    Button::new("CSV").key("c").on(move || untrack(|| save_csv(scene))),
                ],
            ),
        ],
    )
}
