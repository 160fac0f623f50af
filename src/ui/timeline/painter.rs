//! The one place that draws a timeline's canvases: at most once a frame, and after a new track's
//! are in the page.

use super::Scene;
use crate::ui::browser::{self, paint};
use crate::ui::prelude::*;
use leptos::html::Div;
use vitalscope_chart::events::Layout;
use vitalscope_chart::{Frame, Surface, axis};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlCanvasElement};

/// A canvas costs several times more at its first drawing, so new ones that do not fit in this wait
/// a frame.
const FIRST_DRAWING_MS: f64 = 4.0;

/// Few tracks get more room each.
pub fn track_height(tracks: usize) -> f64 {
    [230.0, 230.0, 150.0, 116.0]
        .get(tracks)
        .copied()
        .unwrap_or(84.0)
}

#[derive(Clone, Copy)]
struct Painter {
    scene: Scene,
    root: NodeRef<Div>,
    frame: Signal<Frame>,
    layout: Memo<Arc<Layout>>,
    /// The canvas that the coming frame starts with. None if no frame is coming.
    next: StoredValue<Option<u32>>,
}

impl Painter {
    fn request(self, first: u32) {
        if self.next.write_value().replace(first).is_none() {
            request_animation_frame(move || {
                if let Some(root) = self.root.try_get_untracked().flatten() {
                    untrack(|| self.draw(&root));
                }
            });
        }
    }

    /// The canvases are the axis, each track, and then the events.
    fn draw(self, root: &Element) {
        let started = browser::now();
        let first = self.next.write_value().take().unwrap_or_default();
        let scene = self.scene;
        let frame = self.frame.get();
        let layout = self.layout.get();
        let tracks = scene.tracks.get();
        let canvases = root.get_elements_by_tag_name("canvas");
        for index in first..canvases.length() {
            let Some(canvas) = canvases
                .item(index)
                .map(JsCast::unchecked_into::<HtmlCanvasElement>)
            else {
                break;
            };
            if !canvas.has_attribute("width")
                && index > first
                && browser::now() - started > FIRST_DRAWING_MS
            {
                self.request(index);
                break;
            }
            let paint = |height, draw: &dyn Fn(&mut dyn Surface)| {
                paint(
                    &canvas,
                    (frame.width, height),
                    app().look.get().pixel_ratio,
                    draw,
                );
            };
            let height = track_height(tracks.len());
            match index.checked_sub(1).map(|track| tracks.get(track as usize)) {
                None => paint(axis::HEIGHT, &|surface| axis::draw(surface, &frame)),
                Some(Some(track)) => paint(height, &|surface| track.draw(surface, &frame, height)),
                Some(None) => paint(layout.height, &|surface| {
                    layout.draw(
                        surface,
                        &scene.record().events,
                        &frame,
                        &scene.chosen_events(),
                    );
                }),
            }
        }
        browser::measure("timeline-draw", started);
    }
}

pub fn attach(scene: Scene, root: NodeRef<Div>, frame: Signal<Frame>, layout: Memo<Arc<Layout>>) {
    let painter = Painter {
        scene,
        root,
        frame,
        layout,
        next: StoredValue::default(),
    };
    Effect::new(move || {
        // A memo that is only tracked, and never read, does not run.
        let _ = (layout.get(), scene.tracks.get());
        if frame.get().width > 0.0 {
            painter.request(0);
        }
    });
}
