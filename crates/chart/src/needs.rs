//! The readings that it takes to answer a question on paper, where a chart cannot be read exactly.

use crate::TrackId;
use crate::opening::Opening;
use vitalscope_model::working::{Shape, Working};
use vitalscope_model::{Record, Source, Span};

/// The days before an event that are its usual baseline.
const BASELINE_DAYS: i32 = 7;

/// The readings that a question's working uses, for a sheet that must show them all.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Needs {
    /// The tracks to draw.
    pub tracks: Vec<TrackId>,
    /// In order, and no two overlap.
    pub spans: Vec<Span>,
    /// The places in the record of the exams whose every result is needed.
    pub exams: Vec<usize>,
}

fn merged(mut spans: Vec<Span>) -> Vec<Span> {
    spans.sort_by_key(|span| span.first);
    spans.dedup_by(|later, earlier| {
        let overlaps = later.overlaps(*earlier);
        if overlaps {
            *earlier = earlier.union(*later);
        }
        overlaps
    });
    spans
}

impl Needs {
    /// What the working reads or, where it reads nothing, what the question names.
    pub fn of(record: &Record, opening: &Opening, working: Option<&Working>) -> Self {
        let mut needs =
            working.map_or_else(Self::default, |working| Self::read_by(record, working));
        if needs.tracks.is_empty() && needs.exams.is_empty() {
            let events = opening
                .events
                .iter()
                .map(|index| record.events[*index].span);
            let events = events.map(|span| span.union(span.before(BASELINE_DAYS)));
            needs.tracks.clone_from(&opening.tracks);
            needs.spans = opening.marked.iter().copied().chain(events).collect();
        }
        if needs.spans.is_empty() {
            needs.spans.extend(record.span());
        }
        needs.spans = merged(needs.spans);
        // By name, since the working's order could give its answer away.
        needs.tracks.sort_by_key(TrackId::address);
        needs
    }

    fn read_by(record: &Record, working: &Working) -> Self {
        let mut needs = Self::default();
        for step in &working.steps {
            for mark in &step.marks {
                let Some((source, key)) = &mark.track else {
                    continue;
                };
                TrackId::new(*source, key).add_to(&mut needs.tracks);
                needs.spans.extend(match mark.shape {
                    Shape::Track => record.find(*source, key).and_then(|series| series.span()),
                    _ => mark.span(),
                });
            }
            // A working over every indicator draws only some of them, and lists them all.
            for used in &step.used {
                let exam = record.exams.iter().position(|exam| {
                    let is_listed = exam.results.iter().any(|result| result.key == used.name);
                    is_listed && used.span == Some(Span::day(exam.day))
                });
                match exam {
                    Some(exam) if !needs.exams.contains(&exam) => needs.exams.push(exam),
                    None if record.find(Source::Device, &used.name).is_some() => {
                        TrackId::new(Source::Device, &used.name).add_to(&mut needs.tracks);
                    }
                    _ => {}
                }
            }
        }
        // One indicator's results are listed as a track.
        if !needs.tracks.is_empty() {
            needs.exams.clear();
        }
        needs
    }
}
