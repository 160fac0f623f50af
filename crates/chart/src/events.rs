//! Events as bars, packed into lanes within each type.

use super::surface::fitted;
use super::{Align, Frame, GUTTER, Surface};
use vitalscope_model::{Event, Span};

const KINDS: [&str; 4] = [
    "health_event",
    "exercise_change",
    "diet_change",
    "long_term_habit",
];
const LABELLED_LANE: f64 = 17.0;
const HEADING: f64 = 16.0;
/// Keeps thirty lanes tall enough for their names.
const COMPACT_HEIGHT: f64 = 360.0;

pub struct Lanes {
    /// Each type's lanes, as indices into the events. Packed once, so that a bar keeps its order
    /// while the view moves.
    kinds: Vec<(String, Vec<Vec<usize>>)>,
}

pub struct Bar {
    pub event: usize,
    pub top: f64,
    pub height: f64,
    kind: usize,
}

pub struct Layout {
    pub height: f64,
    pub bars: Vec<Bar>,
    headings: Vec<(String, f64)>,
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
        Self { kinds }
    }

    /// Lanes with nothing in view give up their room. Unless `expanded`, the height is the same for
    /// every view.
    pub fn layout(
        &self,
        events: &[Event],
        view: Span,
        expanded: bool,
        kind_name: &dyn Fn(&str) -> String,
    ) -> Layout {
        let is_visible = |index: &usize| events[*index].span.overlaps(view);
        let used = || {
            self.kinds
                .iter()
                .enumerate()
                .filter(|(_, (_, lanes))| !lanes.is_empty())
        };
        let all = || used().flat_map(|(_, (_, lanes))| lanes);
        let visible = all().filter(|lane| lane.iter().any(is_visible)).count() as f64;
        let headings = used().count() as f64 * HEADING;
        let room = if expanded {
            visible * LABELLED_LANE
        } else {
            (all().count() as f64 * LABELLED_LANE).min(COMPACT_HEIGHT)
        };
        let height = (room / visible).min(LABELLED_LANE);
        let mut top = 0.0;
        let mut layout = Layout {
            height: headings + room + 4.0,
            bars: Vec::new(),
            headings: Vec::new(),
        };
        for (kind, (name, lanes)) in used() {
            let count = lanes
                .iter()
                .flatten()
                .filter(|index| is_visible(index))
                .count();
            layout
                .headings
                .push((format!("{} · {count}", kind_name(name)), top));
            top += HEADING;
            for lane in lanes.iter().filter(|lane| lane.iter().any(is_visible)) {
                layout
                    .bars
                    .extend(lane.iter().copied().filter(is_visible).map(|event| Bar {
                        event,
                        top,
                        height,
                        kind,
                    }));
                top += height;
            }
        }
        layout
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
        // The names come last, so that bars of one colour are drawn with one pen.
        let mut names = Vec::new();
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
            if is_chosen {
                surface.fill(
                    (left - 1.5, top - 1.5),
                    (right + 1.5, bottom + 1.5),
                    palette.ink,
                );
                surface.fill((left, top), (right, bottom), palette.paper);
            }
            let is_labelled = bar.height >= 12.0;
            let lived = Span::new(
                event.span.first,
                event.interrupted.unwrap_or(event.span.last),
            );
            let stop = frame.extent(lived).map_or(left, |(_, stop)| stop);
            surface.fill(
                (left, top),
                (stop, bottom),
                colour.alpha(if stop - left > 6.0 { 0.4 } else { 0.85 }),
            );
            // An interruption is a stop bar. The rest of the plan is paler, and is drawn since the
            // golds count it.
            if event.interrupted.is_some() {
                surface.fill((stop, top), (right, bottom), colour.alpha(0.16));
                if stop > left && stop < frame.right() {
                    surface.fill((stop - 2.0, top), (stop, bottom), palette.ink);
                }
            }
            if is_labelled {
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
                ));
            }
        }
        for (name, at) in names.iter().filter(|(name, _)| !name.is_empty()) {
            surface.text(name, *at, Align::Left, palette.ink);
        }
    }
}
