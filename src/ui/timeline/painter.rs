//! The one place that draws a timeline's canvases: at most once a frame, and after a new track's
//! are in the page.

use super::Scene;
use crate::ui::browser::{self, paint};
use crate::ui::prelude::*;
use leptos::html::Div;
use vitalscope_chart::events::Layout;
use vitalscope_chart::panels::Panel;
use vitalscope_chart::{Frame, Surface, axis};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlCanvasElement};

/// A canvas costs several times more at its first drawing, so new ones that do not fit in this wait
/// a frame.
const FIRST_DRAWING_MS: f64 = 4.0;

/// Each panel, with the places of its events.
pub type Panels = Vec<(Panel, Layout)>;

pub fn events_height(panels: &Panels) -> f64 {
    panels
        .iter()
        .map(|(_, layout)| layout.height)
        .fold(0.0, f64::max)
}

/// Few tracks get more room each.
pub fn track_height(tracks: usize) -> f64 {
    let height: f64 = [230.0, 230.0, 140.0, 104.0]
        .get(tracks)
        .copied()
        .unwrap_or(72.0);
    if browser::is_narrow() {
        height.min(140.0)
    } else {
        height
    }
}

#[derive(Clone, Copy)]
struct Painter {
    scene: Scene,
    root: NodeRef<Div>,
    panels: Memo<Arc<Panels>>,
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

    /// The canvases are the axis, any events, and then each track.
    fn draw(self, root: &Element) {
        let started = browser::now();
        let first = self.next.write_value().take().unwrap_or_default();
        let (scene, panels, tracks) = (self.scene, self.panels.get(), self.scene.tracks.get());
        let width = panels.iter().map(|(panel, _)| panel.frame.width).sum();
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
            let paint = |height, draw: &dyn Fn(&mut dyn Surface, &Frame, &Layout)| {
                paint(
                    &canvas,
                    (width, height),
                    app().look.get().pixel_ratio,
                    &|surface| {
                        for (panel, layout) in panels.iter() {
                            panel.draw(surface, |surface, frame| draw(surface, frame, layout));
                        }
                    },
                );
            };
            let height = track_height(tracks.len());
            let track = (tracks.len() + index as usize).checked_sub(canvases.length() as usize);
            match track.and_then(|track| tracks.get(track)) {
                Some(track) => paint(height, &|surface, frame, _| {
                    track.draw(surface, frame, height)
                }),
                None if index == 0 => paint(axis::HEIGHT, &|surface, frame, _| {
                    axis::draw(surface, frame)
                }),
                None => paint(events_height(&panels), &|surface, frame, layout| {
                    layout.draw(
                        surface,
                        &scene.record().events,
                        frame,
                        &scene.chosen_events(),
                    );
                }),
            }
        }
        if scene.loading().is_empty() {
            browser::measure("timeline-draw", started);
        }
    }
}

pub fn attach(scene: Scene, root: NodeRef<Div>, panels: Memo<Arc<Panels>>) {
    let painter = Painter {
        scene,
        root,
        panels,
        next: StoredValue::default(),
    };
    Effect::new(move || {
        // A memo that is only tracked, and never read, does not run.
        let _ = scene.tracks.get();
        if panels
            .read()
            .iter()
            .all(|(panel, _)| panel.frame.width > 0.0)
        {
            painter.request(0);
        }
    });
}
