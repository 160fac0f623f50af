//! The buttons above a timeline.

use super::dates::SpanFields;
use super::export::{save_csv, save_picture};
use super::scene::Scene;
use crate::ui::browser::{save_png, save_svg};
use crate::ui::prelude::*;
use vitalscope_model::Span;

#[component]
pub fn Toolbar(scene: Scene, picking: RwSignal<bool>, as_table: RwSignal<bool>) -> impl IntoView {
    let show_typed = move |span: Span| {
        scene.show(span.into());
        let shown = scene.view.get_untracked().span();
        if shown != span {
            app().say(words().nearest_days(span, shown));
        }
    };
    view! {
        <div class="row toolbar">
            <div class="row">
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
            </div>
            <div class="row lesser">
                <Toggle label=words().select_range() flag=scene.selecting shortcut="s" />
                <SpanFields
                    span=Signal::derive(move || scene.view.get().span())
                    on_change=Callback::new(show_typed)
                />
                <span class="unseen" data-testid="range">
                    {move || scene.view.get().span().to_string()}
                </span>
                <span class="grow"></span>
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
        </div>
    }
}
