//! The buttons above a timeline, and its exports.

use super::Scene;
use super::labels::readings_table;
use crate::benchmarks;
use crate::report::tables::csv;
use crate::ui::browser::{SavePicture, save_png, save_svg, save_text};
use crate::ui::prelude::*;
use vitalscope_chart::Frame;
use vitalscope_chart::sheet::Sheet;

const EXPORT_WIDTH: f64 = 1200.0;

fn save_picture(scene: Scene, save: SavePicture) {
    let record = scene.record();
    let tracks = scene.tracks.get();
    let span = scene.view.get().span();
    let made_up = if app().is_demo() {
        format!(" · {}", words().made_up())
    } else {
        String::new()
    };
    let sheet = Sheet {
        title: format!(
            "{} · {span}{made_up}",
            benchmarks::short_name(&record.person)
        ),
        record: &record,
        frame: Frame {
            selection: scene.selection.get(),
            ..scene.frame(EXPORT_WIDTH)
        },
        tracks: tracks.iter().map(|track| &**track).collect(),
        events: scene.lanes.read_value().layout(
            &record.events,
            span,
            scene.expanded.get(),
            &|kind| words().event_kind(kind),
        ),
        chosen: scene.chosen_events(),
        notes: scene.highlight.notes.get(),
        inset: scene.highlight.inset.get(),
    };
    save(&record.person, sheet.size(), &|surface| sheet.draw(surface));
}

fn save_csv(scene: Scene) {
    let record = scene.record();
    save_text(
        &format!("{}.csv", record.person),
        &csv(readings_table(
            &record,
            &scene.ids.get(),
            scene.view.get().span(),
        )),
    );
}

#[component]
pub fn Toolbar(scene: Scene, picking: RwSignal<bool>, as_table: RwSignal<bool>) -> impl IntoView {
    view! {
        <div class="row toolbar">
            <Toggle label=words().add_track() flag=picking shortcut="/" />
            <div class="joined">
                <IconButton
                    sign="‹"
                    name=words().pan_earlier()
                    shortcut="a"
                    on_press=move || scene.pan(-0.25)
                />
                <IconButton
                    sign="−"
                    name=words().zoom_out()
                    shortcut="-"
                    on_press=move || scene.zoom(1.6, None)
                />
                <IconButton
                    sign="+"
                    name=words().zoom_in()
                    shortcut="+"
                    on_press=move || scene.zoom(0.625, None)
                />
                <IconButton
                    sign="›"
                    name=words().pan_later()
                    shortcut="d"
                    on_press=move || scene.pan(0.25)
                />
                <button data-key="0" on:click=move |_| scene.show(scene.limits())>
                    {words().reset_view()}
                </button>
            </div>
            <Toggle label=words().select_range() flag=scene.selecting shortcut="s" />
            <span class="range grow" data-testid="range">
                {move || scene.view.get().span().to_string()}
            </span>
            <Toggle label=words().as_table() flag=as_table shortcut="t" />
            <div class="joined">
                <button data-key="p" on:click=move |_| save_picture(scene, save_png)>
                    "PNG"
                </button>
                <button data-key="v" on:click=move |_| save_picture(scene, save_svg)>
                    "SVG"
                </button>
                <button data-key="c" on:click=move |_| save_csv(scene)>
                    "CSV"
                </button>
            </div>
        </div>
    }
}
