//! A queue in which heavy parts of a view take one frame each.

use leptos::prelude::*;
use std::cell::RefCell;
use std::collections::VecDeque;
use std::time::Duration;

thread_local!(static WAITING: RefCell<VecDeque<RwSignal<bool>>> = RefCell::default());

fn after_next_frame() {
    // A tab in the background has no frames.
    if document().hidden() {
        queue_microtask(next_turn);
    } else {
        // A timer that a frame sets runs after that frame's layout.
        request_animation_frame(|| set_timeout(next_turn, Duration::ZERO));
    }
}

fn next_turn() {
    // A part whose view has gone gives up its turn.
    while let Some(part) = WAITING.with_borrow_mut(VecDeque::pop_front) {
        if part.try_set(true).is_none() {
            break;
        }
    }
    if WAITING.with_borrow(|waiting| !waiting.is_empty()) {
        after_next_frame();
    }
}

/// Becomes true once every part that asked before has had its frame.
pub fn turn() -> ReadSignal<bool> {
    let is_due = RwSignal::new(false);
    if WAITING.with_borrow(VecDeque::is_empty) {
        after_next_frame();
    }
    WAITING.with_borrow_mut(|waiting| waiting.push_back(is_due));
    is_due.read_only()
}
