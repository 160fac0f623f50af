//! A timeline on its way, in the order in which a reader needs it: its ends, which fix the axis, then
//! the days that a question names, then the rest.
//!
//! One parser still gets every byte in the file's own order, so the result does not depend on any
//! guess about where a day lies. What comes early waits as bytes until the parser reaches it.

use super::fragment::Fragment;
use super::{Parser, Timeline};
use std::collections::BTreeMap;
use std::iter;
use std::ops::Range;
use vitalscope_model::Span;
use vitalscope_source::{Damage, Sink};

/// A smaller file comes sooner in one request.
const MIN_BYTES_TO_REORDER: u64 = 2 << 20;
/// A few days of readings.
const END_BYTES: u64 = 32 << 10;
/// Each costs a request or two, of which a class behind one address has only so many.
const MAX_WINDOWS: usize = 3;
/// A larger one would have to be held as bytes, and would come little sooner.
const MAX_WINDOW_BYTES: u64 = 6 << 20;
/// What a chart shows on each side of a question's days.
const MARGIN_DAYS: i32 = 14;

/// What has arrived of one file. It outlasts a cancelled or failed download.
#[derive(Default)]
pub struct Arrival {
    size: u64,
    parser: Parser,
    /// How many bytes the parser has had.
    parsed: u64,
    /// What lies beyond those, by the place where each stretch begins.
    ahead: BTreeMap<u64, Vec<u8>>,
    /// The days to fetch first. None where nobody is watching.
    wanted: Option<Vec<Span>>,
    windows: usize,
}

/// The bytes in which some days should lie, counted from the nearer end of their gap. Until a window
/// has shown how many bytes a day takes, the gap's days are taken to be spread evenly.
fn estimated(days: Span, gap: &Range<u64>, gap_days: Span, measured: Option<f64>) -> Range<u64> {
    let (start, end) = (gap.start as f64, gap.end as f64);
    let bytes_a_day = measured.unwrap_or((end - start) / f64::from(gap_days.days()));
    let is_nearer_start = days.first.0 - gap_days.first.0 < gap_days.last.0 - days.last.0;
    let (known_day, known_place) = match is_nearer_start {
        true => (gap_days.first.0, start),
        false => (gap_days.last.0 + 1, end),
    };
    let place = |day: i32| {
        (known_place + f64::from(day - known_day) * bytes_a_day).clamp(start, end) as u64
    };
    place(days.first.0 - MARGIN_DAYS)..place(days.last.0 + 1 + MARGIN_DAYS)
}

impl Arrival {
    pub fn new(size: u64) -> Self {
        Self {
            size,
            ..Self::default()
        }
    }

    /// Says that a reader is waiting for the chart, and for these days of it most.
    pub fn want(&mut self, days: Vec<Span>) {
        self.wanted = (self.size >= MIN_BYTES_TO_REORDER).then_some(days);
    }

    /// How many bytes are here.
    pub fn received(&self) -> u64 {
        let ahead: usize = self.ahead.values().map(Vec::len).sum();
        self.parsed + ahead as u64
    }

    /// What is missing before each stretch that has come early, and after the last.
    fn gaps(&self) -> Vec<Range<u64>> {
        let ends = self.ahead.iter().map(|(at, bytes)| at + bytes.len() as u64);
        let starts = self.ahead.keys().copied().chain([self.size]);
        let gaps = iter::once(self.parsed).chain(ends).zip(starts);
        gaps.map(|(start, end)| start..end).collect()
    }

    /// None unless every stretch has readings, and all of them are in order.
    fn fragments(&self) -> Option<Vec<Fragment>> {
        let ahead = self.ahead.values().map(|bytes| Fragment::read(bytes));
        let all = iter::once(Fragment::of(&self.parser)).chain(ahead);
        let all: Vec<_> = all.collect::<Option<_>>()?;
        all.is_sorted_by(|a, b| a.days.last <= b.days.first)
            .then_some(all)
    }

    /// The days that may lack readings, between each fragment and the next.
    fn days_between(fragments: &[Fragment]) -> Vec<Span> {
        let between = |pair: &[Fragment]| Span::new(pair[0].days.last, pair[1].days.first);
        fragments.windows(2).map(between).collect()
    }

    fn window(&self, wanted: &[Span]) -> Option<Range<u64>> {
        let fragments = self.fragments()?;
        // The last stretch is the file's end, which is too short to tell by.
        let mut windows = self.ahead.values().zip(&fragments[1..]).rev().skip(1);
        let measured = windows
            .next()
            .map(|(bytes, window)| bytes.len() as f64 / f64::from(window.days.days()));
        let missing = Self::days_between(&fragments);
        let mut gaps = self.gaps().into_iter().zip(missing);
        gaps.find_map(|(gap, gap_days)| {
            let days = wanted.iter().filter(|days| days.overlaps(gap_days));
            days.map(|days| estimated(*days, &gap, gap_days, measured))
                .find(|bytes| !bytes.is_empty() && bytes.end - bytes.start <= MAX_WINDOW_BYTES)
        })
    }

    fn first_needed(&mut self) -> Option<Range<u64>> {
        let wanted = self.wanted.as_ref()?;
        let last_gap = self.gaps().pop()?;
        if !last_gap.is_empty() {
            return Some(last_gap.start.max(self.size - END_BYTES)..self.size);
        }
        if wanted.is_empty() || self.windows == MAX_WINDOWS {
            return None;
        }
        if self.parsed < END_BYTES {
            return Some(self.parsed..END_BYTES);
        }
        self.window(wanted).inspect(|_| self.windows += 1)
    }

    /// The bytes to ask for next. None once all are here.
    pub fn next_range(&mut self) -> Option<Range<u64>> {
        let first_gap = self.gaps().into_iter().find(|gap| !gap.is_empty())?;
        Some(self.first_needed().unwrap_or(first_gap))
    }

    /// Gives the parser what it has not had of bytes that begin no later than it stands.
    fn parse(&mut self, place: u64, bytes: &[u8]) -> Result<(), Damage> {
        let new = bytes.get((self.parsed - place) as usize..);
        let new = new.unwrap_or_default();
        self.parsed += new.len() as u64;
        self.parser.feed(new)
    }

    /// Takes a piece of a range that [`Self::next_range`] gave, or of the whole file.
    pub fn accept(&mut self, place: u64, chunk: &[u8]) -> Result<(), Damage> {
        if place > self.parsed {
            let end = place + chunk.len() as u64;
            let following = self.ahead.remove(&end).unwrap_or_default();
            let before = self.ahead.range(..place).next_back();
            let joined = before.filter(|(at, bytes)| **at + bytes.len() as u64 == place);
            let start = joined.map_or(place, |(at, _)| *at);
            let stretch = self.ahead.entry(start).or_default();
            stretch.extend_from_slice(chunk);
            stretch.extend(following);
            return Ok(());
        }
        self.parse(place, chunk)?;
        while let Some(stretch) = self.ahead.first_entry()
            && *stretch.key() <= self.parsed
        {
            let (place, bytes) = stretch.remove_entry();
            self.parse(place, &bytes)?;
        }
        Ok(())
    }

    /// What can be drawn so far, and the days that are still to come. None until both ends are here,
    /// and for a file that proves unsorted.
    pub fn so_far(&self) -> Option<(Timeline, Vec<Span>)> {
        if self.ahead.is_empty() || !self.gaps().pop()?.is_empty() {
            return None;
        }
        let fragments = self.fragments()?;
        let loading = Self::days_between(&fragments);
        Some((Fragment::joined(fragments), loading))
    }

    /// Fails unless all of the file was here, and was a timeline.
    pub fn finish(self) -> Result<Timeline, Damage> {
        self.parser.finish()
    }
}
