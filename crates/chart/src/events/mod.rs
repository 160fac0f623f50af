//! Events as bars, packed into lanes within each type.

mod few;

use super::surface::fitted;
use super::{Align, Frame, GUTTER, Surface};
use crate::surface::text_width;
use vitalscope_model::{Event, Span};

const KINDS: [&str; 4] = [
    "health_event",
    "exercise_change",
    "diet_change",
    "long_term_habit",
];
const LABELLED_LANE: f64 = 17.0;
const HEADING: f64 = 16.0;
/// The lane of an event that a question names.
const PINNED_LANE: f64 = 24.0;

/// A record's events, packed so that none overlap.
pub struct Lanes {
    /// The events that a question names. Each also has a lane of its own, above the rest.
    pinned: Vec<usize>,
    /// Each type's lanes, as indices into the events. Packed once, so that a bar keeps its order
    /// while the view moves.
    kinds: Vec<(String, Vec<Vec<usize>>)>,
}

/// One event as it is drawn.
pub struct Bar {
    /// Its place among the record's events.
    pub event: usize,
    /// In pixels from the strip's top.
    pub top: f64,
    /// In pixels.
    pub height: f64,
    kind: usize,
    is_pinned: bool,
    /// Where its name begins, if room was kept for that.
    label_at: Option<f64>,
}

/// Where the events in view are drawn.
pub struct Layout {
    /// Of the whole strip, in pixels.
    pub height: f64,
    /// One for each event that is drawn.
    pub bars: Vec<Bar>,
    headings: Vec<(String, f64)>,
    /// The events in view that have no bar, and the top of the strip that shows how many run at once.
    rest: (Vec<usize>, f64),
}

impl Lanes {
    /// The events must be in order of their starts.
    pub fn pack(events: &[Event]) -> Self {
        let mut kinds: Vec<(String, Vec<Vec<usize>>)> = KINDS
            .iter()
            .map(|kind| ((*kind).into(), Vec::new()))
            .collect();
        for (index, event) in events.iter().enumerate() {
            let kind = kinds
                .iter()
                .position(|(kind, _)| *kind == event.kind)
                .unwrap_or_else(|| {
                    kinds.push((event.kind.clone(), Vec::new()));
                    kinds.len() - 1
                });
            let is_free = |lane: &&mut Vec<usize>| {
                lane.last()
                    .is_none_or(|last| events[*last].span.last < event.span.first)
            };
            match kinds[kind].1.iter_mut().find(is_free) {
                Some(lane) => lane.push(index),
                None => kinds[kind].1.push(vec![index]),
            }
        }
        Self {
            pinned: Vec::new(),
            kinds,
        }
    }

    /// The same, with a lane at the top for each of these events.
    pub fn pinning(self, pinned: &[usize]) -> Self {
        Self {
            pinned: pinned.into(),
            ..self
        }
    }

    fn kind_of(&self, event: &Event) -> usize {
        self.kinds
            .iter()
            .position(|(kind, _)| *kind == event.kind)
            .unwrap_or_default()
    }

    /// Only the pinned events.
    fn of_pinned(&self, events: &[Event]) -> Layout {
        let bar = |(event, lane): (&usize, u32)| Bar {
            event: *event,
            top: 4.0 + f64::from(lane) * PINNED_LANE,
            height: PINNED_LANE - 4.0,
            kind: self.kind_of(&events[*event]),
            is_pinned: true,
            label_at: None,
        };
        Layout {
            height: self.pinned.len() as f64 * PINNED_LANE + 4.0,
            bars: self.pinned.iter().zip(0..).map(bar).collect(),
            headings: Vec::new(),
            rest: (Vec::new(), 0.0),
        }
    }

    /// Every event in view, by type. Lanes with nothing in view give up their room.
    pub fn all(&self, events: &[Event], view: Span, kind_name: &dyn Fn(&str) -> String) -> Layout {
        let mut layout = self.of_pinned(events);
        // With no other event to stand among, a pinned one needs no second bar.
        if events.len() == self.pinned.len() {
            return layout;
        }
        let is_visible = |index: &usize| events[*index].span.overlaps(view);
        let used = self
            .kinds
            .iter()
            .enumerate()
            .filter(|(_, (_, lanes))| !lanes.is_empty());
        for (kind, (name, lanes)) in used {
            let count = lanes
                .iter()
                .flatten()
                .filter(|index| is_visible(index))
                .count();
            layout.headings.push((
                format!("{} · {count}", kind_name(name)),
                layout.height - 4.0,
            ));
            layout.height += HEADING;
            for lane in lanes.iter().filter(|lane| lane.iter().any(is_visible)) {
                let top = layout.height - 4.0;
                let bar = |event| Bar {
                    event,
                    top,
                    height: LABELLED_LANE,
                    kind,
                    is_pinned: false,
                    label_at: None,
                };
                layout
                    .bars
                    .extend(lane.iter().copied().filter(is_visible).map(bar));
                layout.height += LABELLED_LANE;
            }
        }
        layout
    }
}

/// Its lane is its own, so its name stands wherever the most of it fits: in the bar or beside it.
fn label_pinned(
    surface: &mut dyn Surface,
    frame: &Frame,
    event: &Event,
    (left, right): (f64, f64),
    y: f64,
) {
    // No values stand in this strip's gutter, so a name may reach into it.
    let places = [
        (right - left - 12.0, left + 6.0, Align::Left),
        (frame.right() - right - 6.0, right + 6.0, Align::Left),
        (left - 6.0, left - 6.0, Align::Right),
    ];
    let fitting = |text: &str| places.iter().find(|(room, ..)| *room >= text_width(text));
    // Its dates give way before its name does.
    let dated = format!("{} · {}", event.name, event.span);
    let label = fitting(&dated).map_or(&event.name, |_| &dated);
    let widest = places.iter().max_by(|a, b| a.0.total_cmp(&b.0));
    if let Some(&(room, x, align)) = fitting(label).or(widest) {
        surface.text(&fitted(label, room), (x, y), align, frame.palette.ink);
    }
}

impl Layout {
    /// The event under a point, or a few pixels from it.
    pub fn hit(&self, events: &[Event], frame: &Frame, (x, y): (f64, f64)) -> Option<usize> {
        let in_lane = self
            .bars
            .iter()
            .filter(|bar| (bar.top..bar.top + bar.height).contains(&y));
        let distance = |bar: &Bar| {
            frame
                .extent(events[bar.event].span)
                .map(|(left, right)| (left - x).max(x - right).max(0.0))
        };
        let near = in_lane
            .filter_map(|bar| Some((distance(bar)?, bar.event)))
            .filter(|(distance, _)| *distance <= 4.0);
        near.min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, event)| event)
    }

    /// `chosen` are the indices of the events to bring out.
    pub fn draw(
        &self,
        surface: &mut dyn Surface,
        events: &[Event],
        frame: &Frame,
        chosen: &[usize],
    ) {
        let palette = &frame.palette;
        frame.backdrop(surface, self.height);
        for (heading, top) in &self.headings {
            surface.text(
                heading,
                (GUTTER, top + HEADING / 2.0 + 1.0),
                Align::Left,
                palette.muted,
            );
        }
        self.draw_density(surface, events, frame);
        // The names come last, so that bars of one colour are drawn with one pen.
        let mut names = Vec::new();
        let has_pinned = self.bars.first().is_some_and(|bar| bar.is_pinned);
        for (at, bar) in self.bars.iter().enumerate() {
            let event = &events[bar.event];
            let is_chosen = chosen.contains(&bar.event);
            let top = bar.top;
            let bottom = bar.top + (bar.height - if bar.height > 6.0 { 2.0 } else { 1.0 }).max(1.0);
            let colour = palette
                .lanes
                .get(bar.kind)
                .copied()
                .unwrap_or(palette.muted);
            let middle = f64::midpoint(top, bottom);
            let Some((left, right)) = frame.extent(event.span) else {
                continue;
            };
            // Beside an event that is asked about, the others step back.
            let is_faint = has_pinned && !is_chosen && !bar.is_pinned;
            let strength = if is_faint { 0.45 } else { 1.0 };
            if is_chosen || bar.is_pinned {
                surface.fill(
                    (left - 1.5, top - 1.5),
                    (right + 1.5, bottom + 1.5),
                    palette.ink,
                );
                surface.fill((left, top), (right, bottom), palette.paper);
            }

            let lived = Span::new(
                event.span.first,
                event.interrupted.unwrap_or(event.span.last),
            );
            let stop = frame.extent(lived).map_or(left, |(_, stop)| stop);
            surface.fill(
                (left, top),
                (stop, bottom),
                colour.alpha(strength * if stop - left > 6.0 { 0.4 } else { 0.85 }),
            );
            // An interruption is a stop bar. The rest of the plan is paler, and is drawn since the
            // golds count it.
            if event.interrupted.is_some() {
                surface.fill((stop, top), (right, bottom), colour.alpha(strength * 0.16));
                if stop > left && stop < frame.right() {
                    // A name that runs across it must stay readable.
                    let ink = palette
                        .ink
                        .alpha(if bar.label_at.is_some() { 0.35 } else { 1.0 });
                    surface.fill((stop - 2.0, top), (stop, bottom), ink);
                }
            }
            if bar.is_pinned {
                label_pinned(surface, frame, event, (left, right), middle + 0.5);
            } else if let Some(x) = bar.label_at {
                names.push((
                    few::label(event, frame),
                    (x + 4.0, middle + 0.5),
                    if is_faint { palette.muted } else { palette.ink },
                ));
            } else {
                // A short bar's name goes in the free room after it.
                let next = self.bars.get(at + 1).filter(|next| next.top == bar.top);
                let free_until = next
                    .and_then(|next| frame.extent(events[next.event].span))
                    .map_or(frame.right(), |(left, _)| left);
                let (from, to) = if right - left >= free_until - right {
                    (left, right)
                } else {
                    (right, free_until)
                };
                names.push((
                    fitted(&event.name, to - from - 8.0),
                    (from + 4.0, middle + 0.5),
                    if is_faint { palette.muted } else { palette.ink },
                ));
            }
        }
        for (name, at, colour) in names.iter().filter(|(name, ..)| !name.is_empty()) {
            surface.text(name, *at, Align::Left, *colour);
        }
    }
}
