//! The keys of a timeline that have no button.

use super::Scene;
use crate::ui::browser::on_key;
use crate::ui::prelude::*;
use vitalscope_model::Span;

impl Scene {
    fn move_cursor(self, by: i32, selects: bool) {
        let view = self.view.get_untracked();
        let limits = self.limits().span();
        let from = self.cursor.get_untracked().unwrap_or(view.day(0.5));
        let to = (from + by).max(limits.first).min(limits.last);
        self.cursor.set(Some(to));
        if selects {
            let anchor = self.selection.get_untracked().map_or(from, |span| {
                if span.first == from {
                    span.last
                } else {
                    span.first
                }
            });
            self.selection.set(Some(Span::new(anchor, to)));
            self.settle_soon();
        }
        if !view.span().contains(to) {
            self.pan(f64::from(by) * 0.25);
        }
    }

    fn step_event(self, by: isize) {
        let record = self.record();
        let view = self.view.get_untracked().span();
        let first_in_view = || {
            Some(
                record
                    .events
                    .iter()
                    .position(|event| event.span.first >= view.first)
                    .unwrap_or_default(),
            )
        };
        let next = self
            .event
            .get_untracked()
            .map_or_else(first_in_view, |event| event.checked_add_signed(by));
        if let Some(event) = next.and_then(|index| record.events.get(index)) {
            app().set("event", Some(event.id.clone()));
            if !event.span.overlaps(view) {
                self.pan(self.view.get_untracked().share(event.span.first.0.into()) - 0.5);
            }
        }
    }

    fn step_track(self, by: isize) {
        let ids = self.ids.get_untracked();
        let focus = self.focus.get_untracked();
        let next = ids
            .iter()
            .position(|id| Some(&id.key) == focus.as_ref())
            .map_or(0, |index| index.saturating_add_signed(by));
        if let Some(id) = ids.get(next) {
            app().set("focus", Some(id.key.clone()));
        }
    }

    pub fn listen_to_keys(self) {
        on_key(move |key, shift| {
            match key {
                "ArrowLeft" | "ArrowRight" => {
                    self.move_cursor(if key == "ArrowLeft" { -1 } else { 1 }, shift)
                }
                "[" | "]" => self.step_event(if key == "[" { -1 } else { 1 }),
                "," | "." => self.step_track(if key == "," { -1 } else { 1 }),
                "Escape" => self.clear(),
                _ => return false,
            }
            true
        });
    }
}
