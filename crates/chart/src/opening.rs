//! What a timeline shows before the reader changes anything.

use super::{TrackId, Viewport};
use vitalscope_model::{Day, Evidence, Panel, Record, Span, Target};

const MAX_TRACKS: usize = 8;

/// The view that a record opens on, given what a question names.
#[derive(Clone, Debug, PartialEq)]
pub struct Opening {
    /// The tracks to draw.
    pub tracks: Vec<TrackId>,
    /// False where the question names no track, and those are only the usual ones.
    pub names_tracks: bool,
    /// The days in view.
    pub view: Viewport,
    /// Where what is named lies in two places far apart, a view of each.
    pub panels: Option<[Viewport; 2]>,
    /// The one day that is all a question names, whose values are then what it is about.
    pub day: Option<Day>,
    /// How far the view can be moved.
    pub limits: Viewport,
    /// The days that the question names.
    pub marked: Vec<Span>,
    /// Indices of the events that are named.
    pub events: Vec<usize>,
    /// Each indicator's key, with a level that the question names.
    pub thresholds: Vec<(String, f64)>,
    /// The tab to open.
    pub panel: Panel,
}

/// The spans on either side of their widest gap, if most of one view would go to that gap.
fn far_apart(mut spans: Vec<Span>) -> Option<[Viewport; 2]> {
    spans.sort_by_key(|span| span.first);
    let around = |spans: &[Span]| {
        spans
            .iter()
            .copied()
            .reduce(Span::union)
            .map(Viewport::around)
    };
    let halves =
        (1..spans.len()).filter_map(|at| Some([around(&spans[..at])?, around(&spans[at..])?]));
    let gap = |[earlier, later]: &[Viewport; 2]| later.start - earlier.end;
    let widest = halves.max_by(|a, b| gap(a).total_cmp(&gap(b)))?;
    (gap(&widest) > widest[0].days() + widest[1].days()).then_some(widest)
}

impl Opening {
    /// The levels to draw on one track.
    pub fn thresholds_of(&self, track: &TrackId) -> Vec<f64> {
        let own = self.thresholds.iter().filter(|(key, _)| *key == track.key);
        own.map(|(_, level)| *level).collect()
    }

    /// With no evidence, it opens on the usual tracks.
    pub fn new(record: &Record, evidence: &Evidence) -> Self {
        let mut tracks = Vec::new();
        let mut marked = Vec::new();
        let mut events = Vec::new();
        let mut thresholds = Vec::new();
        for target in evidence.targets() {
            match target {
                Target::Indicator(source, key) => TrackId::new(*source, key).add_to(&mut tracks),
                Target::Event(id) => {
                    // A question may give an event's name and its id.
                    let place = record.events.iter().position(|event| event.id == *id);
                    events.extend(place.filter(|place| !events.contains(place)));
                }
                Target::Days(span) => marked.push(*span),
                Target::Threshold(key, level) => thresholds.push((key.clone(), *level)),
                Target::Absent(_) | Target::AbsentIndicator(_) => {}
            }
        }
        tracks.truncate(MAX_TRACKS);
        let spans: Vec<_> = marked
            .iter()
            .copied()
            .chain(events.iter().map(|event| record.events[*event].span))
            .collect();
        let named = spans.iter().copied().reduce(Span::union);
        let names_only_days = evidence
            .targets()
            .all(|target| matches!(target, Target::Days(_)))
            && !evidence.is_about_events;
        let of_events = || {
            record
                .events
                .iter()
                .map(|event| event.span)
                .reduce(Span::union)
        };
        let readings = record
            .span()
            .or_else(of_events)
            .or(named)
            .unwrap_or_default();
        // A named day outside the readings must still be reachable, but a habit of thirty years
        // must not set the scale.
        let starts = marked
            .iter()
            .map(|span| span.first)
            .chain(events.iter().map(|event| record.events[*event].span.first));
        let reach = starts
            .map(Span::day)
            .chain(marked.iter().copied().filter(|span| span.days() <= 366))
            .fold(readings, Span::union);
        let limits = Viewport::from(Span::new(reach.first - 2, reach.last + 2));
        // An event's own dates, quoted after its name, are shaded as the event.
        marked.retain(|span| {
            !events
                .iter()
                .map(|event| record.events[*event].span)
                .any(|own| own == *span || Span::day(own.first) == *span)
        });
        Self {
            names_tracks: !tracks.is_empty(),
            panels: far_apart(spans).map(|views| views.map(|view| view.within(limits))),
            day: named
                .filter(|span| span.days() == 1 && names_only_days)
                .map(|span| span.first),
            tracks: if tracks.is_empty() && !evidence.is_about_events {
                TrackId::defaults(record)
            } else {
                tracks
            },
            view: named.map_or(limits, Viewport::around).within(limits),
            limits,
            marked,
            events,
            thresholds,
            panel: evidence.panel,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use vitalscope_model::Event;

    #[test]
    fn an_event_that_is_named_twice_has_one_lane() {
        let event = Event {
            id: "e_1".into(),
            ..Event::default()
        };
        let record = Record {
            events: vec![event],
            ..Record::default()
        };
        let mut evidence = Evidence::default();
        for place in [0..3, 5..8] {
            evidence.claim(place, Target::Event("e_1".into()));
        }
        assert_eq!(Opening::new(&record, &evidence).events, [0]);
    }

    #[test]
    fn two_distant_weeks_get_a_panel_each_and_two_near_ones_share_one() {
        let week = |first| Span::new(Day(first), Day(first + 6));
        let panels =
            far_apart(vec![week(900), week(100), week(107)]).map(|views| views.map(Viewport::span));
        assert_eq!(
            panels,
            Some([Span::new(Day(86), Day(127)), Span::new(Day(886), Day(920))])
        );
        assert_eq!(far_apart(vec![week(100), week(170)]), None);
    }
}
