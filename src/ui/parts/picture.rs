//! A chart as a component, which follows the width of its box and the theme.

use super::IconButton;
use crate::ui::app::app;
use crate::ui::app::words;
use crate::ui::browser::{SavePicture, save_png, save_svg};
use crate::ui::browser::{Size, paint, width_of};
use leptos::html::{Canvas, Div};
use leptos::prelude::*;
use std::sync::Arc;
use vitalscope_chart::{Palette, Surface};

/// A chart that fills the width of its box.
#[component]
pub fn Picture(
    #[prop(into)] label: String,
    /// The size of the drawing for a width of the box. The drawing is then scaled to fit.
    size: impl Fn(f64) -> Size + 'static,
    /// Draws in the given colours, at the width that `size` gave.
    draw: impl Fn(&mut dyn Surface, &Palette, f64) + 'static,
) -> impl IntoView {
    let frame = NodeRef::<Div>::new();
    let canvas = NodeRef::<Canvas>::new();
    let width = width_of(frame);
    Effect::new(move || {
        if let Some(canvas) = canvas.get().filter(|_| width.get() > 0.0) {
            let look = app().look.get();
            let size = size(width.get());
            let ratio = look.pixel_ratio * width.get() / size.0;
            paint(&canvas, size, ratio, &|surface| {
                draw(surface, &look.palette, size.0)
            });
        }
    });
    view! {
        <div class="picture" node_ref=frame>
            <canvas node_ref=canvas role="img" aria-label=label height="0"></canvas>
        </div>
    }
}

pub type Draw = Arc<dyn Fn(&mut dyn Surface, &Palette) + Send + Sync>;

/// A chart's title, and the buttons that save the chart as a picture.
#[component]
pub fn ChartTitle(
    #[prop(into)] title: String,
    size: Callback<(), (f64, f64)>,
    draw: Draw,
) -> impl IntoView {
    let chart = StoredValue::new((title.clone(), draw));
    let save = move |save: SavePicture| {
        let (name, draw) = chart.get_value();
        save(&name, size.run(()), &|surface| {
            draw(surface, &app().look.get_untracked().palette)
        });
    };
    view! {
        <div class="row spread">
            <h2>{title.clone()}</h2>
            <div class="joined screen">
                <IconButton
                    sign="PNG"
                    name=words().save_chart(&title, "PNG")
                    on_press=move || save(save_png)
                />
                <IconButton
                    sign="SVG"
                    name=words().save_chart(&title, "SVG")
                    on_press=move || save(save_svg)
                />
            </div>
        </div>
    }
}

/// A chart under its title, which can be saved at the width of a slide.
#[component]
pub fn Slide(
    #[prop(into)] title: String,
    /// What it shows, for someone who cannot see it.
    #[prop(into)]
    label: String,
    /// Its height at a width.
    height: impl Fn(f64) -> f64 + Copy + Send + Sync + 'static,
    draw: impl Fn(&mut dyn Surface, &Palette, f64) + Copy + Send + Sync + 'static,
) -> impl IntoView {
    const WIDTH: f64 = 720.0;
    let size = move |width| (width, height(width));
    let saved: Draw = Arc::new(move |surface, palette| draw(surface, palette, WIDTH));
    view! {
        <ChartTitle title size=Callback::new(move |()| size(WIDTH)) draw=saved />
        <Picture label size draw />
    }
}
