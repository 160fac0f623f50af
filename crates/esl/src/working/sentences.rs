//! What each operation says of itself, in no language yet.

use super::items::{Item, Items, Noun};
use super::recipe::{Calc, Field, Grouping, Link, Period, Sets, Stat, Stride, Test};
use super::slots::Slots;
use vitalscope_message::{Message, messages};
use vitalscope_model::Span;
use vitalscope_text::figures::{exact, worked};

/// A sentence names this many items, and the step's table has them all.
const MAX_NAMED: usize = 4;

messages! {
    /// A part of a step's sentence.
    pub enum Counted {
        Readings { n: usize } = "n-readings",
        Results { n: usize } = "n-results",
        Exams { n: usize } = "n-exams",
        Events { n: usize } = "n-events",
        Indicators { n: usize } = "n-indicators",
        Days { n: usize } = "n-days",
        Steps { n: usize } = "n-steps",
        Runs { n: usize } = "n-runs",
        Groups { n: usize } = "n-groups",
        Pairs { n: usize } = "n-pairs",
        Entries { n: usize } = "n-entries",
        Values { n: usize } = "n-values",
        Lengths { n: usize } = "n-lengths",
        Of { items: Message, indicator: Message } = "n-of",
        AndMore { names: String, n: usize } = "n-and-more",
        Nothing = "n-nothing",
    }
}

messages! {
    /// The pieces from which a sentence about a window, a test, a statistic or a grouping is made.
    pub enum Phrase {
        Given { span: String } = "period-given",
        On { day: String } = "period-on",
        During { span: String } = "period-during",
        Before { n: usize, span: String } = "period-before",
        After { n: usize, span: String } = "period-after",
        FromStart { first: String, last: String, span: String } = "period-from-start",
        Above { limit: String } = "test-above",
        AtLeast { limit: String } = "test-at-least",
        Below { limit: String } = "test-below",
        AtMost { limit: String } = "test-at-most",
        Beyond { sds: String } = "test-beyond",
        Within { sds: String } = "test-within",
        Weekday = "test-weekday",
        Weekend = "test-weekend",
        Abnormal = "test-abnormal",
        Normal = "test-normal",
        NotBorderline = "test-not-borderline",
        TurnsAbnormal = "test-turns-abnormal",
        TurnsNormal = "test-turns-normal",
        ChangesSign = "test-changes-sign",
        Peak = "test-peak",
        Trough = "test-trough",
        OfType { kind: String } = "test-of-type",
        Named { name: String } = "test-named",
        Other = "test-other",
        StartsIn { span: String } = "test-starts-in",
        Affects { indicator: Message } = "test-affects",
        Sum = "stat-sum",
        Mean = "stat-mean",
        Median = "stat-median",
        Range = "stat-range",
        Sd = "stat-sd",
        SampleSd = "stat-sample-sd",
        Min = "stat-min",
        Max = "stat-max",
        Largest = "stat-largest",
        First = "stat-first",
        Last = "stat-last",
        Longest = "stat-longest",
        Slope = "stat-slope",
        FittedSlope = "stat-fitted-slope",
        Entropy = "stat-entropy",
        ByDay = "by-day",
        ByWeek = "by-week",
        ByMonth = "by-month",
        ByQuarter = "by-quarter",
        BySeason = "by-season",
        ByThirtyDays = "by-thirty-days",
        ByName = "by-name",
        InEqualParts = "by-parts",
        InBins = "by-bins",
        Follows { n: usize } = "link-follows",
        ShareAName = "link-share",
        HaveTheSameDays = "link-same-days",
        Coincide = "link-coincide",
    }
}

messages! {
    /// What a step says.
    pub enum Said {
        Event { name: String, first: String, last: String, n: usize } = "step-event",
        Interrupted { day: String } = "step-interrupted",
        Holds { items: Message } = "step-holds",
        Load = "step-load",
        Profile { entries: Message } = "step-profile",
        Length { span: String, n: String } = "step-length",
        Affected { name: String, items: Message, names: Message } = "step-affected",
        Window { period: Message, items: Message } = "step-window",
        Kept { test: Message, n: usize, items: Message } = "step-kept",
        Grouped { items: Message, how: Message, groups: Message } = "step-grouped",
        Example { name: String } = "step-example",
        Each { items: Message, values: Message } = "step-each",

        Stat { stat: Message, items: Message, value: String } = "step-stat",
        Picked { stat: Message, items: Message, name: String, value: String } = "step-picked",
        Only { value: String } = "step-only",
        Steps { items: Message } = "step-steps",
        PercentSteps { items: Message } = "step-percent-steps",
        Intervals { items: Message } = "step-intervals",
        Runs { items: Message } = "step-runs",
        Smooth = "step-smooth",
        Residuals { span: String, items: Message } = "step-residuals",
        Deviations { items: Message } = "step-deviations",
        RelativeDeviations { items: Message } = "step-relative-deviations",
        Lags { n: usize } = "step-lags",
        Ranked { values: Message } = "step-ranked",
        Taken { items: Message, names: Message } = "step-taken",
        Distinct { n: usize } = "step-distinct",
        InBoth { items: Message } = "step-in-both",
        InFirstOnly { items: Message } = "step-in-first-only",
        InOneOnly { items: Message } = "step-in-one-only",
        Pairs { link: Message, items: Message } = "step-pairs",
        Sum { sum: String } = "step-sum",
        Difference { sum: String } = "step-difference",
        Change { from: String, to: String, percent: String } = "step-change",
        DaysBetween { from: String, to: String, n: String } = "step-days-between",
        Overlap { n: String } = "step-overlap",
        Size { value: String } = "step-size",
        Held { low: String, high: String, value: String } = "step-held",
        NotBelowZero { value: String } = "step-not-below-zero",
        EachLess { items: Message } = "step-each-less",
        EachDivided { items: Message } = "step-each-divided",
        EachChange { items: Message } = "step-each-change",
        EachSize { items: Message } = "step-each-size",
        Field { value: Message } = "step-field",
    }
}

pub fn indicator(key: &str) -> Message {
    Message::Indicators(vec![key.into()])
}

pub fn counted(items: &Items) -> Message {
    let n = items.all.len();
    Message::from(match items.noun {
        Noun::Reading => Counted::Readings { n },
        Noun::Result => Counted::Results { n },
        Noun::Exam => Counted::Exams { n },
        Noun::Event => Counted::Events { n },
        Noun::Indicator => Counted::Indicators { n },
        Noun::Day => Counted::Days { n },
        Noun::Step => Counted::Steps { n },
        Noun::Run => Counted::Runs { n },
        Noun::Group => Counted::Groups { n },
        Noun::Pair => Counted::Pairs { n },
        Noun::Entry => Counted::Entries { n },
        Noun::Figure => Counted::Values { n },
    })
}

/// The same, with the indicator that they are of.
pub(crate) fn counted_of(items: &Items) -> Message {
    match items.track {
        Some(series) => Counted::Of {
            items: counted(items),
            indicator: indicator(&series.key),
        }
        .into(),
        None => counted(items),
    }
}

/// The first few items, each as `describe` gives it.
pub fn listed<'a>(items: &Items<'a>, describe: impl Fn(&Item<'a>) -> String) -> Message {
    let named: Vec<_> = items.all.iter().take(MAX_NAMED).map(describe).collect();
    match items.all.len() - named.len() {
        _ if named.is_empty() => Counted::Nothing.into(),
        0 => named.join("; ").into(),
        n => Counted::AndMore {
            names: named.join("; "),
            n,
        }
        .into(),
    }
}

pub(crate) fn with_value(item: &Item) -> String {
    format!("{}: {}", item.label(), worked(item.value))
}

pub fn period(period: Period, is_moved: bool, span: Span) -> Phrase {
    let span = span.to_string();
    match period {
        Period::Day(_) => Phrase::On { day: span },
        _ if is_moved => Phrase::Given { span },
        Period::During => Phrase::During { span },
        Period::Before(days) => Phrase::Before {
            n: days as usize,
            span,
        },
        Period::After(days) => Phrase::After {
            n: days as usize,
            span,
        },
        Period::FromStart(first, last) => Phrase::FromStart {
            first: first.to_string(),
            last: last.to_string(),
            span,
        },
        _ => Phrase::Given { span },
    }
}

pub fn test(test: &Test, limit: f64, slots: &Slots) -> Phrase {
    let limit = worked(limit);
    match test {
        Test::Above => Phrase::Above { limit },
        Test::AtLeast => Phrase::AtLeast { limit },
        Test::Below => Phrase::Below { limit },
        Test::AtMost => Phrase::AtMost { limit },
        Test::Beyond(sds) => Phrase::Beyond { sds: worked(*sds) },
        Test::Within(sds) => Phrase::Within { sds: worked(*sds) },
        Test::Weekday => Phrase::Weekday,
        Test::Weekend => Phrase::Weekend,
        Test::Abnormal => Phrase::Abnormal,
        Test::Normal => Phrase::Normal,
        Test::NotBorderline => Phrase::NotBorderline,
        Test::TurnsAbnormal => Phrase::TurnsAbnormal,
        Test::TurnsNormal => Phrase::TurnsNormal,
        Test::ChangesSign => Phrase::ChangesSign,
        Test::Peak => Phrase::Peak,
        Test::Trough => Phrase::Trough,
        Test::OfType(kind) => Phrase::OfType {
            kind: (*kind).into(),
        },
        Test::Named(name) => Phrase::Named { name: name.clone() },
        Test::OtherEvent | Test::OtherName => Phrase::Other,
        Test::StartsInYear => Phrase::StartsIn {
            span: slots.year().unwrap_or_default().to_string(),
        },
        Test::Affects(nth) => Phrase::Affects {
            indicator: indicator(&slots.indicators[*nth]),
        },
    }
}

pub fn grouping(grouping: Grouping) -> Phrase {
    match grouping {
        Grouping::Day => Phrase::ByDay,
        Grouping::Week => Phrase::ByWeek,
        Grouping::Month => Phrase::ByMonth,
        Grouping::Quarter => Phrase::ByQuarter,
        Grouping::Season => Phrase::BySeason,
        Grouping::ThirtyDays => Phrase::ByThirtyDays,
        Grouping::Name => Phrase::ByName,
        Grouping::Parts(_) => Phrase::InEqualParts,
        Grouping::Bins => Phrase::InBins,
    }
}

pub fn link(link: Link) -> Phrase {
    match link {
        Link::Follows(days) => Phrase::Follows { n: days as usize },
        Link::ShareAName => Phrase::ShareAName,
        Link::HaveTheSameDays => Phrase::HaveTheSameDays,
        Link::Coincide => Phrase::Coincide,
    }
}

/// None for a count, which the list's own sentence has given.
pub(crate) fn stat(stat: Stat, input: &Items, found: &Item) -> Option<Said> {
    let n = input.all.len();
    let items = match input.noun {
        Noun::Reading | Noun::Result if input.track.is_some() => counted(input),
        Noun::Step => counted(input),
        Noun::Run if stat == Stat::Longest => counted(input),
        Noun::Run => Counted::Lengths { n }.into(),
        _ => Counted::Values { n }.into(),
    };
    let (phrase, picks) = match stat {
        Stat::Count => return None,
        Stat::Sum => (Phrase::Sum, false),
        Stat::Mean => (Phrase::Mean, false),
        Stat::Median => (Phrase::Median, false),
        Stat::Range => (Phrase::Range, false),
        Stat::Sd => (Phrase::Sd, false),
        Stat::SampleSd => (Phrase::SampleSd, false),
        Stat::Slope => (Phrase::Slope, false),
        Stat::FittedSlope => (Phrase::FittedSlope, false),
        Stat::Entropy => (Phrase::Entropy, false),
        Stat::Min => (Phrase::Min, true),
        Stat::Max => (Phrase::Max, true),
        Stat::Largest => (Phrase::Largest, true),
        Stat::First => (Phrase::First, true),
        Stat::Last => (Phrase::Last, true),
        Stat::Longest => (Phrase::Longest, !input.all.is_empty()),
    };
    let is_reading = matches!(input.noun, Noun::Reading | Noun::Result);
    let is_average = matches!(stat, Stat::Mean | Stat::Median);
    let (stat, name) = (phrase.into(), found.label());
    let value = match found.result {
        Some(result) if found.value.is_nan() => result.value.clone(),
        _ if is_reading && (picks || n == 1) => exact(found.value),
        _ => worked(found.value),
    };
    Some(match picks {
        _ if is_reading && n == 1 && (picks || is_average) => Said::Only { value },
        true => Said::Picked {
            stat,
            items,
            name,
            value,
        },
        false => Said::Stat { stat, items, value },
    })
}

pub fn steps(stride: Stride, steps: &Items) -> Said {
    let items = counted(steps);
    match stride {
        Stride::Difference | Stride::DifferenceAcrossGaps => Said::Steps { items },
        Stride::Percent => Said::PercentSteps { items },
        Stride::Days => Said::Intervals { items },
    }
}

pub fn sets(sets: Sets, result: &Items) -> Option<Said> {
    let items = counted_of(result);
    match sets {
        Sets::SameDays | Sets::Both => Some(Said::InBoth { items }),
        Sets::FirstOnly => Some(Said::InFirstOnly { items }),
        Sets::EitherOnly => Some(Said::InOneOnly { items }),
        Sets::Joined => None,
    }
}

/// Of a sum that was done for every item of a list.
pub(crate) fn calc_of_each(calc: Calc, result: &Items) -> Said {
    let items = counted(result);
    match calc {
        Calc::Minus => Said::EachLess { items },
        Calc::Ratio => Said::EachDivided { items },
        Calc::Change => Said::EachChange { items },
        _ => Said::EachSize { items },
    }
}

pub(crate) fn calc(calc: Calc, left: &Item, right: &Item, result: f64) -> Said {
    let (a, value) = (worked(left.value), worked(result));
    let b = if right.value < 0.0 {
        format!("({})", worked(right.value))
    } else {
        worked(right.value)
    };
    match calc {
        Calc::Plus => Said::Sum {
            sum: format!("{a} + {b} = {value}"),
        },
        Calc::Minus => Said::Difference {
            sum: format!("{a} − {b} = {value}"),
        },
        Calc::Times => Said::Sum {
            sum: format!("{a} × {b} = {value}"),
        },
        Calc::Ratio => Said::Sum {
            sum: format!("{a} ÷ {b} = {value}"),
        },
        Calc::Percent => Said::Sum {
            sum: format!("{a} ÷ {b} × 100 = {value}%"),
        },
        Calc::Change => Said::Change {
            from: a,
            to: worked(right.value),
            percent: if result > 0.0 {
                format!("+{value}")
            } else {
                value
            },
        },
        Calc::DaysBetween => Said::DaysBetween {
            from: left.span.last.to_string(),
            to: right.span.first.to_string(),
            n: value,
        },
        Calc::Overlap => Said::Overlap { n: value },
        Calc::Size => Said::Size { value },
        Calc::NotBelowZero => Said::NotBelowZero { value },
        Calc::HeldWithin(low, high) => Said::Held {
            low: worked(low),
            high: worked(high),
            value,
        },
    }
}

/// Whether the field is one that no earlier sentence has given.
pub(crate) fn is_looked_up(field: &Field) -> bool {
    matches!(
        field,
        Field::EventId
            | Field::EventType
            | Field::WasInterrupted
            | Field::Status
            | Field::ReferenceRange
    )
}
