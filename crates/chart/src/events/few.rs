//! The events that the view has room to name, over a quiet strip that shows the density of the rest.

use super::{Bar, LABELLED_LANE, Lanes, Layout};
use crate::surface::{fitted, text_width};
use crate::{Frame, GUTTER, Surface};
use std::cmp::Reverse;
use vitalscope_model::{Day, Event, Span};

const LANES: usize = 3;
const DENSITY_HEIGHT: f64 = 12.0;
const DENSITY_STEP: f64 = 3.0;
const LONGEST_LABEL: f64 = 200.0;

pub(super) fn label(event: &Event, frame: &Frame) -> String {
    let bar = frame.extent(event.span);
    let within_bar = bar.map_or(0.0, |(left, right)| right - left - 12.0);
    let room = LONGEST_LABEL.max(within_bar);
    fitted(&event.name, room.min(frame.plot_width() - 8.0))
}

impl Lanes {
    /// The pinned events, and as many others as can be named, beginning with `chosen`. Its height
    /// is the same for every view.
    pub fn few(&self, events: &[Event], frame: &Frame, chosen: Option<usize>) -> Layout {
        let (mut layout, view) = (self.of_pinned(events), frame.view.span());
        let mut others: Vec<_> = (0..events.len())
            .filter(|index| !self.pinned.contains(index))
            .collect();
        let lanes = others.len().min(LANES);
        others.retain(|index| events[*index].span.overlaps(view));
        // What runs through the whole view explains nothing in it.
        others.sort_by_key(|index| {
            let (event, span) = (&events[*index], events[*index].span);
            let is_background = !view.contains(span.first) && !view.contains(span.last)
                || span.days() > view.days() / 2;
            (
                Some(*index) != chosen,
                is_background,
                self.kind_of(event),
                Reverse(span.days()),
            )
        });

        let (top, mut taken) = (layout.height - 2.0, vec![Vec::<(f64, f64)>::new(); lanes]);
        for event in others {
            let Some((left, right)) = frame.extent(events[event].span) else {
                continue;
            };
            let room = text_width(&label(&events[event], frame)) + 12.0;
            let label_at = left.min(frame.right() - room).max(GUTTER);
            let needed = (label_at, right.max(label_at + room) + 2.0);
            let is_free = |lane: &Vec<(f64, f64)>| {
                lane.iter()
                    .all(|(from, to)| needed.1 <= *from || *to <= needed.0)
            };
            let Some(lane) = taken.iter().position(is_free) else {
                layout.rest.0.push(event);
                continue;
            };
            taken[lane].push(needed);
            layout.bars.push(Bar {
                event,
                top: top + lane as f64 * LABELLED_LANE,
                height: LABELLED_LANE,
                kind: self.kind_of(&events[event]),
                is_pinned: false,
                label_at: Some(label_at),
            });
        }
        layout.height += lanes as f64 * LABELLED_LANE;
        layout.rest.1 = layout.height - 2.0;
        if events.len() > self.pinned.len() + LANES {
            layout.height += DENSITY_HEIGHT;
        }
        layout
    }
}

impl Layout {
    /// How many events in view have no bar.
    pub fn unnamed(&self) -> usize {
        self.rest.0.len()
    }

    /// Whether a height is that of the strip which stands for them.
    pub fn is_on_density(&self, y: f64) -> bool {
        self.unnamed() > 0 && y >= self.rest.1
    }

    pub(super) fn draw_density(&self, surface: &mut dyn Surface, events: &[Event], frame: &Frame) {
        let (rest, top) = &self.rest;
        let day_at = |x: f64| -> Day { frame.view.day((x - GUTTER) / frame.plot_width()) };
        let count = |x: &f64| {
            let days = Span::new(day_at(*x), day_at(x + DENSITY_STEP));
            rest.iter()
                .filter(|event| events[**event].span.overlaps(days))
                .count() as f64
        };
        let lefts = Vec::from_iter(
            (0..(frame.plot_width() / DENSITY_STEP) as u32)
                .map(|nth| GUTTER + f64::from(nth) * DENSITY_STEP),
        );
        let counts: Vec<_> = lefts.iter().map(count).collect();
        let most = counts.iter().copied().fold(0.0, f64::max);
        if most > 0.0 {
            let bottom = top + DENSITY_HEIGHT;
            let outline = lefts
                .iter()
                .zip(counts)
                .map(|(x, count)| (*x, bottom - DENSITY_HEIGHT * count / most));
            let shape: Vec<_> = outline
                .chain([(frame.right(), bottom), (GUTTER, bottom)])
                .collect();
            surface.polygon(&shape, frame.palette.muted.alpha(0.3));
        }
    }
}
