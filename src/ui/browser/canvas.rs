//! Canvases: sharp at any pixel ratio, as wide as their box, and saved as pictures.

use super::backend::KeptPen;
use leptos::html::Div;
use leptos::prelude::*;
use plotters_canvas::CanvasBackend;
use vitalscope_chart as chart;
use vitalscope_chart::{Plot, Surface};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, CanvasRenderingContext2d, HtmlCanvasElement, ResizeObserver};

pub type Size = (f64, f64);

/// [`save_png`] or [`save_svg`].
pub type SavePicture = fn(&str, Size, &dyn Fn(&mut dyn Surface));

/// Clears the canvas and draws on it, with `size` in CSS pixels.
pub fn paint(
    canvas: &HtmlCanvasElement,
    (width, height): Size,
    ratio: f64,
    draw: &dyn Fn(&mut dyn Surface),
) {
    let pixels = (
        (width * ratio).round() as u32,
        (height * ratio).round() as u32,
    );
    if (canvas.width(), canvas.height()) != pixels {
        canvas.set_width(pixels.0);
        canvas.set_height(pixels.1);
    }
    let Ok(Some(context)) = canvas.get_context("2d") else {
        return;
    };
    let Some(backend) = CanvasBackend::with_canvas_object(canvas.clone()) else {
        return;
    };
    let context: CanvasRenderingContext2d = context.unchecked_into();
    context.clear_rect(0.0, 0.0, pixels.0.into(), pixels.1.into());
    // A mitre would draw spikes beyond the data.
    context.set_line_join("bevel");
    draw(&mut Plot::new(KeptPen::new(backend, context), ratio));
}

/// 0 until the element has been laid out.
pub fn width_of(element: NodeRef<Div>) -> Memo<f64> {
    let width = RwSignal::new(0.0);
    Effect::new(move || {
        let Some(element) = element.get() else { return };
        let measured = element.clone();
        let on_resize = Closure::<dyn Fn()>::new(move || {
            width.try_set(f64::from(measured.client_width()));
        });
        if let Ok(observer) = ResizeObserver::new(on_resize.into_js_value().unchecked_ref()) {
            observer.observe(&element);
            super::on_leave(move || observer.disconnect());
        }
    });
    Memo::new(move |_| width.get())
}

pub fn save_svg(name: &str, size: Size, draw: &dyn Fn(&mut dyn Surface)) {
    super::save_text(&format!("{name}.svg"), &chart::svg(size, draw));
}

/// At twice the size, for slides.
pub fn save_png(name: &str, size: Size, draw: &dyn Fn(&mut dyn Surface)) {
    let (Ok(canvas), name) = (document().create_element("canvas"), format!("{name}.png")) else {
        return;
    };
    paint(canvas.unchecked_ref(), size, 2.0, draw);
    let saved = Closure::once_into_js(move |blob: Option<Blob>| {
        if let Some(blob) = blob {
            super::files::save(&name, &blob);
        }
    });
    let _ = canvas
        .unchecked_ref::<HtmlCanvasElement>()
        .to_blob(saved.unchecked_ref());
}
