//! What can be read of a stretch from the middle of a timeline. It is only ever shown as loading.

use super::{Parser, Place, Timeline, value};
use serde_json::Value;
use vitalscope_model::{Record, Span};
use vitalscope_source::Sink;

/// No entry holds nearly so many objects.
const MAX_FALSE_STARTS: usize = 64;

/// The entries of one stretch of the file.
pub struct Fragment {
    /// From its first reading to its last. Those two days may have further readings elsewhere.
    pub days: Span,
    timeline: Timeline,
}

fn opens_with_entry(bytes: &[u8]) -> bool {
    matches!(value::<Value>(bytes), Ok(Some((entry, _))) if entry["entry_type"].is_string())
}

impl Fragment {
    /// None if the parser has met no reading yet, or has met them out of order.
    pub fn of(parser: &Parser) -> Option<Self> {
        Some(Self {
            days: parser.days.filter(|_| !parser.is_unsorted)?,
            timeline: parser.timeline.clone(),
        })
    }

    /// The same for bytes that may begin and end in the middle of an entry.
    pub fn read(bytes: &[u8]) -> Option<Self> {
        let mut braces = memchr::memchr_iter(b'{', bytes).take(MAX_FALSE_STARTS);
        let start = braces.find(|at| opens_with_entry(&bytes[*at..]))?;
        let mut parser = Parser {
            place: Place::Entries,
            ..Parser::default()
        };
        parser.feed(&bytes[start..]).ok()?;
        Self::of(&parser)
    }

    /// The readings, events and lab results of fragments that follow one another in time.
    pub fn joined(fragments: Vec<Self>) -> Timeline {
        let mut whole = Timeline::default();
        let Record { series, events, .. } = &mut whole.record;
        for Self { timeline, .. } in fragments {
            for part in timeline.record.series {
                match series.iter_mut().find(|known| known.key == part.key) {
                    Some(known) => {
                        known.days.extend(part.days);
                        known.values.extend(part.values);
                    }
                    None => series.push(part),
                }
            }
            events.extend(timeline.record.events);
            whole.labs.extend(timeline.labs);
        }
        series.sort_by(|a, b| a.key.cmp(&b.key));
        events.sort_by_key(|event| event.span.first);
        whole
    }
}
