//! Calendar days. Neither dataset has time zones or readings within a day, so a day is the only
//! unit of time.

use serde::{Deserialize, Serialize};
use std::fmt;
use std::ops::{Add, Sub};
use time::{Date, Month};

const JULIAN_1970: i32 = 2_440_588;

/// Days since 1970-01-01.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Day(pub i32);

impl Day {
    /// None for a date that does not exist.
    pub fn from_parts(year: i32, month: u8, day: u8) -> Option<Self> {
        let date = Date::from_calendar_date(year, Month::try_from(month).ok()?, day).ok()?;
        Some(Self(date.to_julian_day() - JULIAN_1970))
    }

    /// Reads the `YYYY-MM-DD` that opens a date or a time.
    pub fn parse(text: impl AsRef<[u8]>) -> Option<Self> {
        let text = text
            .as_ref()
            .get(..10)
            .filter(|text| text[4] == b'-' && text[7] == b'-')?;
        let number = |digits: &[u8]| {
            digits.iter().try_fold(0, |sum, digit| {
                digit
                    .is_ascii_digit()
                    .then(|| sum * 10 + i32::from(digit - b'0'))
            })
        };
        Self::from_parts(
            number(&text[..4])?,
            number(&text[5..7])? as u8,
            number(&text[8..])? as u8,
        )
    }

    /// Its year, month and day, the last two from 1.
    pub fn parts(self) -> (i32, u8, u8) {
        let date = Date::from_julian_day(self.0.saturating_add(JULIAN_1970)).unwrap_or(Date::MAX);
        (date.year(), date.month().into(), date.day())
    }

    /// Monday is 0.
    pub fn weekday(self) -> i32 {
        (self + 3).0.rem_euclid(7)
    }

    /// The first day of the month that lies `months` after this day's.
    pub fn month_start(self, months: i32) -> Self {
        let (year, month, _) = self.parts();
        let index = year * 12 + i32::from(month) - 1 + months;
        Self::from_parts(index.div_euclid(12), index.rem_euclid(12) as u8 + 1, 1).unwrap_or(self)
    }
}

impl Add<i32> for Day {
    type Output = Self;

    fn add(self, days: i32) -> Self {
        Self(self.0.saturating_add(days))
    }
}

impl Sub<i32> for Day {
    type Output = Self;

    fn sub(self, days: i32) -> Self {
        Self(self.0.saturating_sub(days))
    }
}

impl fmt::Display for Day {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (year, month, day) = self.parts();
        write!(formatter, "{year:04}-{month:02}-{day:02}")
    }
}

/// A run of days, both ends included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Span {
    /// Its first day.
    pub first: Day,
    /// Its last day, which is a part of it.
    pub last: Day,
}

impl Span {
    /// Between two days, in either order.
    pub fn new(a: Day, b: Day) -> Self {
        Self {
            first: a.min(b),
            last: a.max(b),
        }
    }

    /// One day alone.
    pub fn day(day: Day) -> Self {
        Self::new(day, day)
    }

    /// The `months` calendar months that start with `day`'s.
    pub fn months(day: Day, months: i32) -> Self {
        Self::new(day.month_start(0), day.month_start(months) - 1)
    }

    /// Reads `first..last`, as addresses hold it.
    pub fn parse(text: &str) -> Option<Self> {
        let (first, last) = text.split_once("..")?;
        Some(Self::new(Day::parse(first)?, Day::parse(last)?))
    }

    /// Reads a day, a month or a year as someone types it: `2024-03-01`, `2024/3` or `2024`.
    pub fn parse_typed(text: &str) -> Option<Self> {
        let parts = text.split(|c: char| !c.is_ascii_digit());
        let parts: Vec<_> = parts.filter(|part| !part.is_empty()).collect();
        let year = parts.first().filter(|year| year.len() == 4)?.parse().ok()?;
        let day =
            |month: &str, day: &str| Day::from_parts(year, month.parse().ok()?, day.parse().ok()?);
        match parts[1..] {
            [] => Some(Self::months(day("1", "1")?, 12)),
            [month] => Some(Self::months(day(month, "1")?, 1)),
            [month, of_month] => day(month, of_month).map(Self::day),
            _ => None,
        }
    }

    /// As an address has it.
    pub fn address(self) -> String {
        format!("{}..{}", self.first, self.last)
    }

    /// How many it has, with both ends.
    pub fn days(self) -> i32 {
        self.last.0.saturating_sub(self.first.0).saturating_add(1)
    }

    /// Whether the day is one of its own.
    pub fn contains(self, day: Day) -> bool {
        self.first <= day && day <= self.last
    }

    /// Whether they share a day.
    pub fn overlaps(self, other: Self) -> bool {
        self.first <= other.last && other.first <= self.last
    }

    /// From the earlier start to the later end.
    pub fn union(self, other: Self) -> Self {
        Self::new(self.first.min(other.first), self.last.max(other.last))
    }

    /// The `days` days that end the day before this span starts.
    pub fn before(self, days: i32) -> Self {
        Self::new(self.first - days, self.first - 1)
    }
}

impl fmt::Display for Span {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.first == self.last {
            self.first.fmt(formatter)
        } else {
            write!(formatter, "{} – {}", self.first, self.last)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_typed_date_starts_with_its_year() {
        let read = |text| Span::parse_typed(text).map(Span::address);
        assert_eq!(read(" 2024年3月1日").unwrap(), "2024-03-01..2024-03-01");
        assert_eq!(read("2024/2").unwrap(), "2024-02-01..2024-02-29");
        assert_eq!(read("2024").unwrap(), "2024-01-01..2024-12-31");
        for unclear in ["", "01/02/2024", "2023-02-29", "2024-1-1-1", "24-03-01"] {
            assert_eq!(read(unclear), None, "{unclear}");
        }
    }

    use crate::testing::day;
    use proptest::prelude::*;

    #[test]
    fn reads_both_time_spellings_and_refuses_impossible_days() {
        assert_eq!(Day::parse("1970-01-02T06:41:07"), Some(Day(1)));
        assert_eq!(Day::parse("1970-01-02 06:41:07"), Some(Day(1)));
        assert_eq!(
            [
                Day::parse("2023-02-29"),
                Day::parse("2023-1-1"),
                Day::parse("二〇二三年")
            ],
            [None; 3]
        );
        assert_eq!(
            Span::months(day("2024-02-10"), 1).address(),
            "2024-02-01..2024-02-29"
        );
        assert_eq!(day("2026-03-23").weekday(), 0);
    }

    proptest! {
            #[test]
        fn writing_then_reading_gives_the_day_back(n in -700_000..2_900_000) {
            prop_assert_eq!(Day::parse(Day(n).to_string()), Some(Day(n)));
        }
    }
}
