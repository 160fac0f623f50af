//! Mouse, pen and touch on the timeline: hover, drag, pinch and wheel.

use super::Scene;
use crate::ui::browser::listen;
use leptos::html::Div;
use leptos::prelude::*;
use std::cell::RefCell;
use std::rc::Rc;
use vitalscope_chart::{GUTTER, MARGIN, Viewport};
use vitalscope_model::{Day, Span};
use wasm_bindgen::JsCast;
use web_sys::{Element, PointerEvent, WheelEvent};

/// How far along the plot a pointer is, from 0 to 1.
pub fn share_of(element: &Element, client_x: i32) -> f64 {
    let bounds = element.get_bounding_client_rect();
    (f64::from(client_x) - bounds.left() - GUTTER) / (bounds.width() - GUTTER - MARGIN).max(1.0)
}

/// The view that a pointer is over, and how far along it.
fn place_of(scene: Scene, element: &Element, client_x: i32) -> (Viewport, f64) {
    let Some(views) = untrack(|| scene.split_views()) else {
        return (scene.view.get_untracked(), share_of(element, client_x));
    };
    let bounds = element.get_bounding_client_rect();
    let (x, half) = (f64::from(client_x) - bounds.left(), bounds.width() / 2.0);
    let (view, x) = if x < half {
        (views[0], x)
    } else {
        (views[1], x - half)
    };
    (view, (x - GUTTER) / (half - GUTTER - MARGIN).max(1.0))
}

#[derive(Default)]
struct Gesture {
    /// Each pointer that is down, with the time that it holds and where it now is.
    held: Vec<(i32, f64, f64)>,
    /// Where a selection began.
    anchor: Option<Day>,
}

impl Gesture {
    /// The view that keeps each pointer on the time that it came down on.
    fn view(&self, days: f64) -> Option<Viewport> {
        let (time, share, days) = match self.held[..] {
            [(_, time, share)] => (time, share, days),
            [(_, a, at_a), (_, b, at_b), ..] => (
                (a + b) / 2.0,
                (at_a + at_b) / 2.0,
                ((b - a) / (at_b - at_a)).abs().max(5.0),
            ),
            [] => return None,
        };
        days.is_finite().then_some(Viewport {
            start: time - share * days,
            end: time + (1.0 - share) * days,
        })
    }
}

fn on_pointer(scene: Scene, root: &Element, gesture: &mut Gesture, event: &PointerEvent) {
    let (view, share) = place_of(scene, root, event.client_x());
    let id = event.pointer_id();
    let target: Element = event_target(event);
    match event.type_().as_str() {
        "pointerdown" if event.button() == 0 && target.tag_name() == "CANVAS" => {
            let _ = target.set_pointer_capture(id);
            gesture.held.push((id, view.time(share), share));
            let selects = event.shift_key()
                || scene.selecting.get_untracked()
                || target.class_name() == "axis-canvas";
            gesture.anchor = (selects && gesture.held.len() == 1).then(|| view.day(share));
            scene.cursor.set(Some(view.day(share)));
        }
        "pointermove" => {
            if let Some(held) = gesture.held.iter_mut().find(|held| held.0 == id) {
                held.2 = share;
                if let Some(anchor) = gesture.anchor {
                    scene
                        .selection
                        .set(Some(Span::new(anchor, view.day(share))));
                } else if let Some(moved) = gesture.view(view.days()) {
                    // A tap on one of two panels must not leave them.
                    if untrack(|| scene.split_views()).is_none()
                        || (moved.start - view.start).abs() > 1.0
                    {
                        scene.show(moved);
                    }
                }
            }
            let day = (0.0..=1.0)
                .contains(&share)
                .then(|| place_of(scene, root, event.client_x()).0.day(share));
            scene
                .cursor
                .maybe_update(|cursor| std::mem::replace(cursor, day) != day);
        }
        "pointerup" | "pointercancel" if gesture.held.iter().any(|held| held.0 == id) => {
            gesture.held.retain(|held| held.0 != id);
            for held in gesture.held.iter_mut() {
                held.1 = view.time(held.2);
            }
            gesture.anchor = None;
            scene.settle();
        }
        // A finger that lifts leaves its crosshair, since it cannot hover.
        "pointerleave" if event.pointer_type() == "mouse" => scene.cursor.set(None),
        _ => {}
    }
}

/// A plain wheel is left to scroll the page. A trackpad's pinch arrives as a wheel with Ctrl.
fn on_wheel(scene: Scene, root: &Element, event: &WheelEvent) {
    let unit = if event.delta_mode() == WheelEvent::DOM_DELTA_PIXEL {
        1.0
    } else {
        30.0
    };
    let across = event.delta_x() * unit;
    let down = event.delta_y() * unit;
    if event.ctrl_key() || event.meta_key() {
        scene.zoom(
            (down.clamp(-50.0, 50.0) / 130.0).exp(),
            Some(share_of(root, event.client_x()).clamp(0.0, 1.0)),
        );
    } else if across.abs() > down.abs() || event.shift_key() {
        scene.pan((across + down) / f64::from(root.client_width().max(1)));
    } else {
        return;
    }
    event.prevent_default();
}

pub fn attach(scene: Scene, root: NodeRef<Div>) {
    Effect::new(move || {
        let (Some(root), gesture) = (root.get(), Rc::<RefCell<Gesture>>::default()) else {
            return;
        };
        for name in [
            "pointerdown",
            "pointermove",
            "pointerup",
            "pointercancel",
            "pointerleave",
        ] {
            let element = root.clone();
            let gesture = Rc::clone(&gesture);
            listen(&root, name, move |event| {
                on_pointer(
                    scene,
                    &element,
                    &mut gesture.borrow_mut(),
                    event.unchecked_ref(),
                )
            });
        }
        let element = root.clone();
        listen(&root, "wheel", move |event| {
            on_wheel(scene, &element, event.unchecked_ref())
        });
    });
}
