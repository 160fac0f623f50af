//! Finds days, weeks, months and quarters in prose, however they are spelled.

use std::ops::Range;
use vitalscope_model::{Day, Span};
use vitalscope_text::phrases::MONTHS;

/// Runs of digits, runs of ASCII letters, and single marks. Spaces and the filler inside a date are
/// left out.
fn tokens(text: &str) -> Vec<(&str, Range<usize>)> {
    let (mut tokens, mut at) = (Vec::new(), 0);
    while let Some(first) = text[at..].chars().next() {
        let run = |is: fn(&u8) -> bool| text[at..].bytes().take_while(is).count();
        let end = at
            + run(u8::is_ascii_digit)
                .max(run(u8::is_ascii_alphabetic))
                .max(first.len_utf8());
        if !matches!(&text[at..end], " " | "," | "of" | "st" | "nd" | "rd" | "th") {
            tokens.push((&text[at..end], at..end));
        }
        at = end;
    }
    tokens
}

fn year(token: &str) -> Option<i32> {
    token
        .parse()
        .ok()
        .filter(|year| token.len() == 4 && (1900..2200).contains(year))
}

fn small(token: &str) -> Option<u8> {
    token.parse().ok().filter(|_| token.len() <= 2)
}

fn named_month(token: &str) -> Option<u8> {
    MONTHS
        .iter()
        .zip(1..)
        .find(|(name, _)| token.len() >= 3 && name.starts_with(token))
        .map(|(_, month)| month)
}

fn day(y: &str, month: Option<u8>, d: &str) -> Option<Span> {
    Day::from_parts(year(y)?, month?, small(d)?).map(Span::day)
}

fn month(y: &str, month: Option<u8>) -> Option<Span> {
    Some(Span::months(Day::from_parts(year(y)?, month?, 1)?, 1))
}

fn quarter(y: &str, q: &str) -> Option<Span> {
    let named = ["first", "second", "third", "fourth"]
        .iter()
        .zip(1..)
        .find(|(name, _)| **name == q)
        .map(|(_, q)| q);
    let q = named.or(small(q)).filter(|q| (1..=4).contains(q))?;
    Some(Span::months(Day::from_parts(year(y)?, q * 3 - 2, 1)?, 3))
}

/// An ISO week: the first holds 4 January.
fn week(y: &str, w: &str) -> Option<Span> {
    let fourth = Day::from_parts(year(y)?, 1, 4)?;
    let week = small(w).filter(|week| (1..=53).contains(week))?;
    let monday = fourth - fourth.weekday() + (i32::from(week) - 1) * 7;
    Some(Span::new(monday, monday + 6))
}

/// The date that the tokens open with, and how many they are. `01/02/2024` is read month first.
fn date(tokens: &[&str]) -> Option<(Span, usize)> {
    let long = match *tokens {
        [y, "年", m, "月", d, "日" | "号", ..] => day(y, small(m), d).zip(Some(6)),
        [a, "-" | "/" | ".", b, "-" | "/" | ".", c, ..] => day(a, small(b).or(named_month(b)), c)
            .or(day(c, small(a), b))
            .or(day(c, small(b), a))
            .zip(Some(5)),
        _ => None,
    };
    let short = || match *tokens {
        [y, "年", m, "月", ..] => month(y, small(m)).zip(Some(4)),
        [y, "-", "q", q, ..] => quarter(y, q).zip(Some(4)),
        [y, "-", "w", w, ..] => week(y, w).zip(Some(4)),
        [y, "q", q, ..] | ["q", q, y, ..] | [q, "quarter", y, ..] => quarter(y, q).zip(Some(3)),
        [y, "w" | "week", w, ..] | ["w" | "week", w, y, ..] => week(y, w).zip(Some(3)),
        [y, "-" | "/", m, ..] if m.len() == 2 => month(y, small(m)).zip(Some(3)),
        [m, ".", d, y, ..] => day(y, named_month(m), d).zip(Some(4)),
        [a, b, y, ..] => day(y, named_month(a), b)
            .or(day(y, named_month(b), a))
            .zip(Some(3)),
        _ => None,
    };
    long.or_else(short)
        .or_else(|| month(tokens.get(1)?, named_month(tokens.first()?)).zip(Some(2)))
}

pub fn find(text: &str) -> Vec<(Range<usize>, Span)> {
    // Every date has a year, and most answers have none.
    if !text
        .as_bytes()
        .split(|byte| !byte.is_ascii_digit())
        .any(|digits| matches!(digits, [b'1' | b'2', _, _, _]))
    {
        return Vec::new();
    }
    let lower = text.to_ascii_lowercase();
    let (words, places): (Vec<_>, Vec<_>) = tokens(&lower).into_iter().unzip();
    let (mut found, mut at) = (Vec::new(), 0);
    while at < words.len() {
        let dated = date(&words[at..]);
        found.extend(
            dated.map(|(span, length)| (places[at].start..places[at + length - 1].end, span)),
        );
        at += dated.map_or(1, |(_, length)| length);
    }
    found
}

/// The text with its dates blanked, so that their digits are not taken for numbers.
pub fn without(text: &str) -> String {
    let mut out = text.to_owned();
    for (place, _) in find(text) {
        out.replace_range(place.clone(), &" ".repeat(place.len()));
    }
    out
}

/// The text with every date written one way, so that spellings can be compared.
pub(crate) fn in_one_spelling(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    let mut copied = 0;
    for (place, span) in find(text) {
        let (year, month, _) = span.first.parts();
        let spelled = match span.days() {
            1 => span.first.to_string(),
            28..=31 => format!("{year}-{month:02}"),
            90..=92 => format!("{year}-Q{}", month.div_ceil(3)),
            _ => text[place.clone()].to_owned(),
        };
        out.extend([&text[copied..place.start], &spelled]);
        copied = place.end;
    }
    out + &text[copied..]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spans(text: &str) -> Vec<String> {
        find(text)
            .iter()
            .map(|(_, span)| span.to_string())
            .collect()
    }

    #[test]
    fn spellings_of_one_day_agree() {
        for text in [
            "on 2024-05-07.",
            "May 7th, 2024",
            "7 May 2024",
            "2024年5月7日",
            "2024/5/7",
            "05/07/2024",
        ] {
            assert_eq!(spans(text), ["2024-05-07"], "{text}");
        }
    }

    #[test]
    fn periods_are_spans() {
        assert_eq!(
            spans("2024-11, -36.08 or Nov 2024"),
            ["2024-11-01 – 2024-11-30"; 2]
        );
        assert_eq!(
            spans("2023Q3, the third quarter of 2023"),
            ["2023-07-01 – 2023-09-30"; 2]
        );
        assert_eq!(spans("2023-W01"), ["2023-01-02 – 2023-01-08"]);
        assert!(spans("2497.96 and 5.5-9.5").is_empty());
    }
}
