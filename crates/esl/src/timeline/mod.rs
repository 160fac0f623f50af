//! Turns `timeline.json` into columns while it downloads, holding no more than a chunk of it at a
//! time.

mod arrival;
mod entry;
mod fragment;
mod shape;
#[cfg(test)]
mod tests;

use crate::error::EslDamage;
pub(crate) use arrival::Arrival;
use entry::{Entry, Reading};
use foldhash::HashMap;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use shape::Shape;
use vitalscope_model::{Day, Event, Record, Series, Source, Span};
use vitalscope_source::{Damage, Sink};
use vitalscope_text::json;

/// No entry or header value comes near this. It stops a broken file from being buffered whole.
const MAX_VALUE_BYTES: usize = 4 << 20;

/// A lab result as the timeline has it, with no range or status.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LabEntry {
    /// The day of its exam.
    pub day: Day,
    /// The indicator's key.
    pub key: String,
    /// As it was written.
    pub value: String,
    /// Empty where it has none.
    pub unit: String,
}

/// All that a `timeline.json` holds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Timeline {
    /// The device series and the events.
    pub record: Record,
    /// In the file's order.
    pub labs: Vec<LabEntry>,
    /// How many it has, whether they could be read or not.
    pub entries: usize,
    pub(crate) declared_entries: Option<usize>,
    /// Entries with no readable day, name or type.
    pub skipped: usize,
    pub(crate) repeated_event_ids: Vec<String>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Place {
    #[default]
    Start,
    Root,
    Entries,
    End,
}

/// Takes a timeline in chunks of any size.
#[derive(Default)]
pub struct Parser {
    place: Place,
    bare_array: bool,
    saw_entries: bool,
    pending: Vec<u8>,
    /// Bytes before `pending`, for errors.
    offset: usize,
    columns: HashMap<Vec<u8>, usize>,
    /// Of the last reading.
    shape: Shape,
    last_day: ([u8; 10], Option<Day>),
    /// Those of the first reading and the latest.
    days: Option<Span>,
    is_unsorted: bool,
    timeline: Timeline,
}

/// One JSON value and its length, or None while it is incomplete.
fn value<T: serde::de::DeserializeOwned>(bytes: &[u8]) -> Result<Option<(T, usize)>, Damage> {
    let Some(length) = json::value_length(bytes) else {
        return Ok(None);
    };
    json::parse(&bytes[..length])
        .map(|value| Some((value, length)))
        .map_err(Damage::from)
}

impl Sink for Parser {
    /// Not inlined, or a browser would optimise all of its large caller for the sake of this loop.
    #[inline(never)]
    fn feed(&mut self, chunk: &[u8]) -> Result<(), Damage> {
        let mut pending = std::mem::take(&mut self.pending);
        pending.extend_from_slice(chunk);
        let mut at = 0;
        loop {
            while let Some(0..=b' ' | b',') = pending.get(at) {
                at += 1;
            }
            match self.step(&pending[at..]) {
                Ok(Some(length)) => at += length,
                Ok(None) if pending.len() - at <= MAX_VALUE_BYTES => break,
                Ok(None) => {
                    return Err(Damage::other(EslDamage::NotATimeline).at_byte(self.offset + at));
                }
                Err(detail) => return Err(detail.at_byte(self.offset + at)),
            }
        }
        self.offset += at;
        pending.drain(..at);
        self.pending = pending;
        Ok(())
    }
}

impl Parser {
    /// Reads the next piece, and returns its length. None means that more bytes are needed.
    fn step(&mut self, rest: &[u8]) -> Result<Option<usize>, Damage> {
        let Some(first) = rest.first() else {
            return Ok(None);
        };
        self.place = match (self.place, first) {
            (Place::Entries, b']') if self.bare_array => Place::End,
            (Place::Entries, b']') | (Place::Start, b'{') => Place::Root,
            (Place::Entries, _) => return self.entry(rest),
            (Place::Start, 0xEF | 0xBB | 0xBF) => Place::Start,
            (Place::Start, b'[') => {
                self.bare_array = true;
                self.saw_entries = true;
                Place::Entries
            }
            (Place::Root, b'}') => Place::End,
            (Place::Root, b'"') => return self.member(rest),
            _ => return Err(Damage::other(EslDamage::NotATimeline)),
        };
        Ok(Some(1))
    }

    fn member(&mut self, rest: &[u8]) -> Result<Option<usize>, Damage> {
        let Some((key, length)) = value::<String>(rest)? else {
            return Ok(None);
        };
        let at = length
            + rest[length..]
                .iter()
                .take_while(|byte| byte.is_ascii_whitespace() || **byte == b':')
                .count();
        if key == "entries" && rest.get(at) == Some(&b'[') {
            self.place = Place::Entries;
            self.saw_entries = true;
            return Ok(Some(at + 1));
        }
        if key != "entry_count" {
            return Ok(value::<IgnoredAny>(&rest[at..])?.map(|(_, length)| at + length));
        }
        let Some((count, length)) = value::<Value>(&rest[at..])? else {
            return Ok(None);
        };
        self.timeline.declared_entries = count.as_u64().and_then(|count| count.try_into().ok());
        Ok(Some(at + length))
    }

    /// Not inlined: a browser swaps in optimised code only between calls, and one `feed` can last
    /// for megabytes.
    #[inline(never)]
    fn entry(&mut self, rest: &[u8]) -> Result<Option<usize>, Damage> {
        let Some((entry, length)) = self.shape.read(rest) else {
            return self.other_entry(rest);
        };
        let used = self.add_reading(&entry);
        self.count(used);
        Ok(Some(length))
    }

    fn count(&mut self, used: Option<()>) {
        self.timeline.entries += 1;
        self.timeline.skipped += usize::from(used.is_none());
    }

    /// Any entry at all, slowly. A reading sets the shape to expect next.
    #[cold]
    fn other_entry(&mut self, rest: &[u8]) -> Result<Option<usize>, Damage> {
        let Some((value, length)) = value::<Value>(rest)? else {
            return Ok(None);
        };
        if let Some(shape) = Shape::of(rest) {
            self.shape = shape;
        }
        let is_event = value["entry_type"] == "event";
        let used = if is_event {
            self.add_event(&value)
        } else {
            self.add_reading(&Entry::from(&value))
        };
        self.count(used);
        Ok(Some(length))
    }

    fn reach(&mut self, day: Day) {
        self.is_unsorted |= self.days.is_some_and(|days| day < days.last);
        self.days = Some(self.days.unwrap_or(Span::day(day)).union(Span::day(day)));
    }

    fn add_reading(&mut self, entry: &Entry) -> Option<()> {
        // Entries come by time, so some seventy in a row share a day.
        let date = entry.time.first_chunk()?;
        if self.last_day.0 != *date {
            self.last_day = (*date, Day::parse(date));
            self.reach(self.last_day.1?);
        }
        let day = self.last_day.1.filter(|_| !entry.indicator.is_empty())?;
        let text = String::from_utf8_lossy;
        match (entry.source?, entry.value) {
            (Source::Device, reading) => {
                let all = &mut self.timeline.record.series;
                let index = self
                    .columns
                    .get(entry.indicator)
                    .copied()
                    .unwrap_or_else(|| {
                        self.columns.insert(entry.indicator.into(), all.len());
                        all.push(Series::new(&text(entry.indicator), Source::Device, ""));
                        all.len() - 1
                    });
                if all[index].unit.is_empty() && !entry.unit.is_empty() {
                    all[index].unit = text(entry.unit).into();
                }
                if let Some(value) = reading.number() {
                    all[index].push(day, value);
                }
            }
            (Source::Lab, Reading::None) => {}
            (Source::Lab, reading) => {
                let key = text(entry.indicator).into();
                let unit = text(entry.unit).into();
                self.timeline.labs.push(LabEntry {
                    day,
                    key,
                    value: reading.text(),
                    unit,
                });
            }
        }
        Some(())
    }

    fn add_event(&mut self, entry: &Value) -> Option<()> {
        let event = &entry["event"];
        let day = |value: &Value| Day::parse(json::string(value));
        let first = day(&event["start_date"]).or(day(&entry["time"]))?;
        // `end_time` may be the last day or the day after, so it only stands in for a missing
        // length.
        let planned = json::plain(&event["duration_days"])
            .parse::<f64>()
            .ok()
            .filter(|days| days.is_finite())
            .map(|days| first + (days.clamp(1.0, 40_000.0) as i32 - 1));
        let stop = day(&event["interruption_date"]).filter(|_| event["interrupted"] != false);
        let planned = planned
            .or(day(&entry["end_time"]))
            .or(stop)
            .unwrap_or(first)
            .max(first);
        let last = stop.map_or(planned, |stop| stop.clamp(first, planned));
        let events = &mut self.timeline.record.events;
        let mut id = json::plain(&event["event_id"]);
        if id.is_empty() || events.iter().any(|earlier| earlier.id == id) {
            self.timeline
                .repeated_event_ids
                .extend(Some(id.clone()).filter(|id| !id.is_empty()));
            id = format!("{id}#{}", events.len());
        }
        let kind = json::plain(&event["event_type"]);
        let name = json::plain(&event["event_name"]);
        let interrupted = (stop.is_some() || event["interrupted"] == true).then_some(last);
        events.push(Event {
            id,
            kind,
            name,
            span: Span::new(first, planned),
            interrupted,
        });
        Some(())
    }

    /// Fails if the file was cut short, or is not a timeline.
    pub fn finish(mut self) -> Result<Timeline, Damage> {
        if self.place != Place::End {
            return Err(Damage::EndsEarly.at_byte(self.offset));
        }
        if !self.saw_entries {
            return Err(Damage::lacks_key("entries"));
        }
        let record = &mut self.timeline.record;
        record.series.iter_mut().for_each(Series::sort);
        record.series.sort_by(|a, b| a.key.cmp(&b.key));
        record.events.sort_by_cached_key(|event| event.span.first);
        Ok(self.timeline)
    }
}
