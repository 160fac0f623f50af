//! What an agent's tool calls name, set against what a question's working reads.

use crate::benchmark::Look;
use serde::{Deserialize, Serialize};
use vitalscope_model::working::{Shape, Working};
use vitalscope_model::{Day, Record, Span};

/// Beyond this many, the indicators that the working does not need are only counted.
const MAX_UNNEEDED: usize = 6;

/// How much of what is needed of an indicator the calls name.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Reach {
    /// They name all the days that are needed.
    All,
    /// They name some of them.
    Part,
    /// They name the indicator, but only on other days.
    OtherDays,
    /// A call names it without days, so there is no telling which it saw.
    Undated,
    /// They never name the indicator.
    Unnamed,
    /// They name one that the working does not need.
    Unneeded,
}

/// One indicator, as the working needs it and as the calls name it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Line {
    /// None for the calls that name days and no indicator.
    pub key: Option<String>,
    /// The days that the working reads.
    pub needed: Vec<Span>,
    /// The days that the calls name.
    pub named: Vec<Span>,
    /// Whether a call names it without days.
    pub is_named_undated: bool,
}

impl Line {
    /// How much of what is needed the calls name.
    pub fn reach(&self) -> Reach {
        let days = self
            .needed
            .iter()
            .flat_map(|span| span.first.0..=span.last.0);
        let is_named = |day: &i32| self.named.iter().any(|span| span.contains(Day(*day)));
        match days.clone().filter(is_named).count() {
            _ if self.needed.is_empty() => Reach::Unneeded,
            named if named == days.count() => Reach::All,
            _ if self.is_named_undated => Reach::Undated,
            0 if self.named.is_empty() => Reach::Unnamed,
            0 => Reach::OtherDays,
            _ => Reach::Part,
        }
    }
}

/// What an agent's tool calls name, against what a working needs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Coverage {
    /// Those that the working needs come first.
    pub lines: Vec<Line>,
    /// How many further lines there are.
    pub left_out: usize,
}

impl Coverage {
    fn line(&mut self, key: Option<&str>) -> &mut Line {
        let known = self
            .lines
            .iter()
            .position(|line| line.key.as_deref() == key);
        if known.is_none() {
            self.lines.push(Line {
                key: key.map(str::to_owned),
                needed: Vec::new(),
                named: Vec::new(),
                is_named_undated: false,
            });
        }
        let index = known.unwrap_or(self.lines.len() - 1);
        &mut self.lines[index]
    }

    /// A working that cuts windows from a series needs those, and otherwise all of it.
    fn add_needs(&mut self, record: &Record, working: &Working) {
        let marks = || working.steps.iter().flat_map(|step| &step.marks);
        for track @ (source, key) in marks().filter_map(|mark| mark.track.as_ref()) {
            let Some(series) = record.find(*source, key) else {
                continue;
            };
            let own = marks().filter(|mark| mark.track.as_ref().is_none_or(|other| other == track));
            let mut windows: Vec<_> = own
                .filter(|mark| matches!(mark.shape, Shape::Window(_)))
                .filter_map(|mark| mark.span())
                .collect();
            if windows.is_empty() {
                windows.extend(series.span());
            }
            let line = self.line(Some(key));
            for window in windows {
                if !line.needed.contains(&window) {
                    line.needed.push(window);
                }
            }
        }
    }

    /// Empty if the calls name no indicator and no day.
    pub fn new(record: &Record, working: Option<&Working>, looks: &[Look]) -> Self {
        let mut coverage = Self::default();
        if let Some(working) = working.filter(|_| !looks.is_empty()) {
            coverage.add_needs(record, working);
        }
        let shown = coverage.lines.len() + MAX_UNNEEDED;
        for look in looks {
            let line = coverage.line(look.key.as_deref());
            line.named.extend(look.days);
            line.is_named_undated |= look.days.is_none();
        }
        coverage.left_out = coverage.lines.len().saturating_sub(shown);
        coverage.lines.truncate(shown);
        coverage
    }

    /// All the days that any line has.
    pub fn span(&self) -> Option<Span> {
        let spans = self
            .lines
            .iter()
            .flat_map(|line| line.needed.iter().chain(&line.named));
        spans.copied().reduce(Span::union)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use vitalscope_model::testing::series;
    use vitalscope_model::working::{Mark, Step};

    #[test]
    fn each_indicator_is_told_by_how_much_of_its_window_the_calls_name() {
        let days = |first, last| Span::new(Day(first), Day(last));
        let record = Record {
            series: vec![series("a", &[(0, 1.0), (99, 1.0)])],
            ..Record::default()
        };
        let marks = vec![Mark::on(&record.series[0], Shape::Window(days(10, 19)))];
        let working = Working {
            steps: vec![Step {
                marks,
                ..Step::default()
            }],
            ..Working::default()
        };
        let reaches = |looks: &[(&str, Option<Span>)]| {
            let look = |(key, days): &(&str, _)| Look {
                key: Some((*key).into()),
                days: *days,
            };
            let looks: Vec<_> = looks.iter().map(look).collect();
            let coverage = Coverage::new(&record, Some(&working), &looks);
            coverage.lines.iter().map(Line::reach).collect::<Vec<_>>()
        };
        assert_eq!(
            reaches(&[("a", Some(days(0, 14))), ("a", Some(days(15, 19)))]),
            [Reach::All]
        );
        assert_eq!(reaches(&[("a", Some(days(11, 19)))]), [Reach::Part]);
        assert_eq!(reaches(&[("a", Some(days(20, 29)))]), [Reach::OtherDays]);
        assert_eq!(reaches(&[("a", None)]), [Reach::Undated]);
        assert_eq!(reaches(&[("b", None)]), [Reach::Unnamed, Reach::Unneeded]);
        assert_eq!(reaches(&[]), []);
    }
}
