//! What a timeline shows before the reader changes anything, and where each mention in a question
//! leads.

use super::{TrackId, Viewport};
use crate::address::Parameters;
use crate::model::{Evidence, Panel, Record, Source, Span, Target};

const MAX_TRACKS: usize = 8;

#[derive(Clone, Debug, PartialEq)]
pub struct Opening {
    pub tracks: Vec<TrackId>,
    pub view: Viewport,
    /// How far the view can be moved.
    pub limits: Viewport,
    pub marked: Vec<Span>,
    /// Indices of the events that are named.
    pub events: Vec<usize>,
    pub thresholds: Vec<(String, f64)>,
    pub panel: Panel,
}

impl Opening {
    pub fn new(record: &Record, evidence: &Evidence) -> Self {
        let mut tracks = Vec::new();
        let mut marked = Vec::new();
        let mut events = Vec::new();
        let mut thresholds = Vec::new();
        for target in evidence.targets() {
            match target {
                Target::Indicator(source, key) => TrackId::new(*source, key).add_to(&mut tracks),
                Target::Event(id) => {
                    events.extend(record.events.iter().position(|event| event.id == *id))
                }
                Target::Days(span) => marked.push(*span),
                Target::Threshold(key, level) => thresholds.push((key.clone(), *level)),
                Target::Absent(_) => {}
            }
        }
        tracks.truncate(MAX_TRACKS);
        let named = marked
            .iter()
            .copied()
            .chain(events.iter().map(|event| record.events[*event].span))
            .reduce(Span::union);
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
            tracks: if tracks.is_empty() {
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

    /// The tracks that an address asks for, as far as the record has them.
    pub fn tracks_in(&self, parameters: &Parameters, record: &Record) -> Vec<TrackId> {
        if parameters.get("track").is_none() {
            return self.tracks.clone();
        }
        let mut tracks = Vec::new();
        parameters
            .all("track")
            .map(TrackId::parse)
            .filter(|id| id.series(record).next().is_some())
            .for_each(|id| id.add_to(&mut tracks));
        tracks
    }

    /// Changes an address so that it shows the target.
    pub fn lead_to(&self, target: &Target, record: &Record, parameters: &mut Parameters) {
        let show = |parameters: &mut Parameters, span| {
            parameters.set(
                "range",
                [Viewport::around(span).within(self.limits).span().address()],
            )
        };
        parameters.set("panel", [Panel::Timeline.name().to_owned()]);
        match target {
            Target::Indicator(_, key) | Target::Threshold(key, _) => {
                let mut tracks = self.tracks_in(parameters, record);
                let named = if let Target::Indicator(source, _) = target {
                    Some(*source)
                } else {
                    None
                };
                let source = named.unwrap_or(if record.find(Source::Device, key).is_some() {
                    Source::Device
                } else {
                    Source::Lab
                });
                TrackId::new(source, key).add_to(&mut tracks);
                set_tracks(parameters, &tracks);
                parameters.set("focus", [key.clone()]);
            }
            Target::Event(id) => {
                record
                    .events
                    .iter()
                    .filter(|event| event.id == *id)
                    .for_each(|event| show(parameters, event.span));
                parameters.set("event", [id.clone()]);
            }
            Target::Days(span) => {
                show(parameters, *span);
                parameters.set("select", [span.address()]);
            }
            Target::Absent(_) => {}
        }
    }
}

/// No tracks at all is written as one empty name, to tell it from the default.
pub fn set_tracks(parameters: &mut Parameters, tracks: &[TrackId]) {
    parameters.set(
        "track",
        tracks
            .iter()
            .map(TrackId::address)
            .chain(tracks.is_empty().then(String::new)),
    );
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Day;
    use crate::testing::series;

    #[test]
    fn opens_on_what_is_named_and_links_back_to_it() {
        let record = Record {
            series: ["steps", "rhr"]
                .map(|key| series(key, &[(0, 1.0), (999, 1.0)]))
                .into(),
            ..Record::default()
        };
        let rhr = Target::Indicator(Source::Device, "rhr".into());
        let mut evidence = Evidence::default();
        assert_eq!(Opening::new(&record, &evidence).tracks.len(), 2);
        evidence.imply(rhr.clone());
        evidence.imply(Target::Days(Span::day(Day(500))));
        let opening = Opening::new(&record, &evidence);
        assert_eq!(
            (opening.tracks.len(), opening.view.span()),
            (1, Span::new(Day(486), Day(514)))
        );
        let mut parameters = Parameters::parse("track=steps&track=gone");
        opening.lead_to(&rhr, &record, &mut parameters);
        assert_eq!(
            parameters.all("track").collect::<Vec<_>>(),
            ["steps", "rhr"]
        );
    }
}
