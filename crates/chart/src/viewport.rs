//! The stretch of time in view, in days since 1970. A day runs from its number to the next.

use vitalscope_model::{Day, Span};

const MIN_DAYS: f64 = 5.0;

/// The time in view, in days. Its ends need not be whole.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    /// The left edge.
    pub start: f64,
    /// The right edge.
    pub end: f64,
}

impl From<Span> for Viewport {
    fn from(span: Span) -> Self {
        Self {
            start: f64::from(span.first.0),
            end: f64::from(span.last.0) + 1.0,
        }
    }
}

impl Viewport {
    /// The span with some of its surroundings, for context.
    pub fn around(span: Span) -> Self {
        let room = (span.days() / 3).max(14);
        Span::new(span.first - room, span.last + room).into()
    }

    /// Its length.
    pub fn days(self) -> f64 {
        self.end - self.start
    }

    /// How far across it a time lies, from 0 to 1.
    pub fn share(self, time: f64) -> f64 {
        (time - self.start) / self.days()
    }

    /// The time that lies so far across it.
    pub fn time(self, share: f64) -> f64 {
        self.start + share * self.days()
    }

    /// The day that lies so far across it.
    pub fn day(self, share: f64) -> Day {
        Day(self.time(share.clamp(0.0, 0.999_999)).floor() as i32)
    }

    /// The days whose readings are in view.
    pub fn span(self) -> Span {
        Span::new(
            Day(self.start.round() as i32),
            Day(self.end.round() as i32) - 1,
        )
    }

    /// Moved, and shortened if need be, to lie inside `limits`.
    pub fn within(self, limits: Self) -> Self {
        let days = self.days().max(MIN_DAYS).min(limits.days());
        let start = self.start.min(limits.end - days).max(limits.start);
        Self {
            start,
            end: start + days,
        }
    }

    /// Keeps the time at `share` of the width where it is. A factor below 1 zooms in.
    pub fn zoomed(self, factor: f64, share: f64, limits: Self) -> Self {
        let days = (self.days() * factor).max(MIN_DAYS).min(limits.days());
        let start = self.time(share) - share * days;
        Self {
            start,
            end: start + days,
        }
        .within(limits)
    }

    /// Moved by a share of its length, and kept inside the limits.
    pub fn panned(self, share: f64, limits: Self) -> Self {
        Self {
            start: self.time(share),
            end: self.time(share + 1.0),
        }
        .within(limits)
    }
}
