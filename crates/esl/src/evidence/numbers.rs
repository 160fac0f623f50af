//! Dates, windows and thresholds named in a question.

use crate::dates;
use std::ops::Range;
use vitalscope_model::{Day, Evidence, Record, Span, Target};

#[rustfmt::skip]
const COMPARISONS: [&str; 17] = [
    "above", "below", "exceed", "exceeds", "exceeded", "exceeding", "than", "under", "limit", "threshold", ">", "<",
    "≥", "≤", "高于", "低于", "超过",
];

/// Each unsigned decimal that is not part of a word.
fn decimals(text: &str) -> Vec<(Range<usize>, f64)> {
    let runs = text
        .split(|c: char| !c.is_ascii_alphanumeric() && c != '.')
        .map(|run| run.trim_end_matches('.'));
    let runs = runs.filter(|run| run.starts_with(|c: char| c.is_ascii_digit()));
    runs.filter_map(|run| Some((vitalscope_text::python::place(text, run), run.parse().ok()?)))
        .collect()
}

/// `7 days before`, `14 days after the start` and the like, given the words from the number on.
fn window(after: &str, days: i32, anchor: Span) -> Option<(usize, Span)> {
    let unit = [" days ", "-day ", " day "]
        .into_iter()
        .find(|unit| after.starts_with(unit))?;
    let side = ["before", "prior", "after", "following"]
        .into_iter()
        .find(|side| after[unit.len()..].starts_with(side))?;
    let length = unit.len() + side.len();
    let span = match side {
        "before" | "prior" => anchor.before(days),
        _ if after[length..].starts_with(" the start") => {
            Span::new(anchor.first, anchor.first + (days - 1))
        }
        _ => Span::new(anchor.last + 1, anchor.last + days),
    };
    Some((length, span))
}

pub(crate) fn periods(evidence: &mut Evidence, text: &str, record: &Record) {
    let lower = text.to_ascii_lowercase();
    let mut dates = dates::find(text).into_iter().peekable();
    while let Some((mut place, mut span)) = dates.next() {
        let joins = |next: &Range<usize>| match lower[place.end..next.start].trim() {
            "and" => lower[..place.start].ends_with("between "),
            between => {
                ["~", "～", "to", "through", "until", "–", "-", "至", "到"].contains(&between)
            }
        };
        if let Some((next, more)) = dates.next_if(|(next, _)| joins(next)) {
            place.end = next.end;
            span = span.union(more);
        }
        evidence.claim(place, Target::Days(span));
    }
    let event = |target: &Target| {
        record
            .events
            .iter()
            .find(|event| matches!(target, Target::Event(id) if *id == event.id))
    };
    let anchor = evidence.targets().find_map(event).map(|event| event.span);
    for (place, value) in decimals(text)
        .into_iter()
        .filter(|(_, value)| value.fract() == 0.0 && *value >= 1.0)
    {
        let before = &lower[..place.start];
        let after = &lower[place.end..];
        let n = value.min(9999.0) as i32;
        let is_year = (1990..2100).contains(&n)
            && (before.ends_with("in ") || before.ends_with("of ") || after.starts_with('年'));
        let is_recent =
            (before.ends_with("last ") || before.ends_with("past ")) && after.starts_with(" days");
        let found = if is_year {
            Day::from_parts(n, 1, 1).map(|first| (0, Span::months(first, 12)))
        } else if before.ends_with("pre-") || before.ends_with("pre-event ") {
            anchor.map(|anchor| (0, anchor.before(n)))
        } else if is_recent
            && !evidence
                .targets()
                .any(|target| matches!(target, Target::Days(_)))
        {
            record
                .span()
                .map(|all| (" days".len(), Span::new(all.last - (n - 1), all.last)))
        } else {
            anchor.and_then(|anchor| window(after, n, anchor))
        };
        if let Some((length, span)) = found {
            evidence.claim(place.start..place.end + length, Target::Days(span));
        }
    }
}

pub fn thresholds(evidence: &mut Evidence, text: &str) {
    let lower = text.to_ascii_lowercase();
    for (place, value) in decimals(text) {
        let before = lower[..place.start]
            .trim_end_matches([' ', '(', '=', '-'])
            .trim_end_matches(" of");
        let after = lower[place.end..].trim_start_matches([' ', '-']);
        let is_other_unit = [
            "%", "day", "event", "standard", "sd", "time", "week", "σ", "天",
        ]
        .iter()
        .any(|u| after.starts_with(u));
        if is_other_unit || !COMPARISONS.iter().any(|word| before.ends_with(word)) {
            continue;
        }
        let named = evidence.mentions.iter().filter_map(|mention| {
            match (&mention.place, &mention.target) {
                (Some(at), Target::Indicator(_, key)) => Some((at.start, key.clone())),
                _ => None,
            }
        });
        // The nearest indicator before the number, or else the first after it.
        if let Some((_, key)) =
            named.min_by_key(|(at, _)| (*at > place.start, at.abs_diff(place.start)))
        {
            let sign = usize::from(lower[..place.start].ends_with('-'));
            evidence.claim(
                place.start - sign..place.end,
                Target::Threshold(key, if sign == 1 { -value } else { value }),
            );
        }
    }
}
