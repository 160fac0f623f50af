//! Numbers as people and models write them.

use crate::esl::dates;
use crate::grading::statement::Stated;
use crate::search::Search;

#[rustfmt::skip]
const WORDS: [&str; 21] = [
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
    "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty",
];
/// What opens an explanation after the answer itself.
const ASIDES: [&str; 13] = [
    "(",
    ". ",
    "。",
    " — ",
    " because ",
    " since ",
    " out of ",
    " over ",
    " across ",
    " from ",
    " based ",
    " per ",
    ", which",
];

#[derive(Clone, Debug, PartialEq)]
pub struct Number {
    pub text: String,
    pub value: f64,
    pub decimals: usize,
    pub is_percent: bool,
}

fn digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

/// The power of ten that the text opens with, and what follows it.
fn exponent(text: &str) -> Option<(i32, &str)> {
    let times = || {
        let after =
            ["×", "x", "*", "\\times", "\\cdot"].iter().find_map(|sign| text.trim_start().strip_prefix(sign))?;
        Some(after.trim_start().strip_prefix("10^")?.trim_start_matches('{'))
    };
    let power = text.strip_prefix(['e', 'E']).or_else(times)?;
    let sign = usize::from(power.starts_with(['+', '-']));
    let (power, rest) = power.split_at(sign + digits(&power[sign..]));
    Some((power.parse().ok()?, rest))
}

/// The unsigned number that the text opens with, its decimals, and what follows it.
fn unsigned(text: &str) -> Option<(f64, usize, &str)> {
    let (whole, mut rest) = text.split_at(digits(text));
    let mut plain = whole.to_owned();
    while let Some(group) = rest.strip_prefix([',', ' ', '\u{202f}', '\u{a0}']) {
        if digits(group) != 3 || !(1..=3).contains(&whole.len()) || whole == "0" {
            break;
        }
        plain += &group[..3];
        rest = &group[3..];
    }
    let mut decimals = 0;
    // A lone comma before other than three digits is a decimal comma, unless the numbers run on as a list.
    let comma = rest.strip_prefix(',').filter(|after| !after[digits(after)..].starts_with([',', '.']));
    if let Some(fraction) = rest.strip_prefix('.').or(comma).filter(|after| digits(after) > 0) {
        decimals = digits(fraction);
        plain = format!("{plain}.{}", &fraction[..decimals]);
        rest = &fraction[decimals..];
    }
    let (power, rest) = exponent(rest).unwrap_or((0, rest));
    let value: f64 = format!("{plain}e{power}").parse().ok()?;
    let divisor = rest.strip_prefix('/').filter(|_| decimals == 0).map(|after| after.split_at(digits(after)));
    match divisor.and_then(|(divisor, rest)| Some((divisor.parse::<f64>().ok()?, rest))) {
        Some((divisor, rest)) => Some((value / divisor, 15, rest)),
        None => Some((value, decimals, rest)),
    }
}

/// Digits that belong to a name, as in `SpO2` or `kg/m2`, are no number.
pub fn all(text: &str) -> Vec<Number> {
    let text = text.replace('−', "-");
    let text = if text.holds("{,}") { text.replace("{,}", ",") } else { text };
    let (mut found, mut at) = (Vec::new(), 0);
    while let Some(offset) = text[at..].find(|c: char| c.is_ascii_digit()) {
        let before = &text[..at + offset];
        let before = before.strip_suffix('.').filter(|head| !head.ends_with(char::is_alphanumeric)).unwrap_or(before);
        let Some((value, decimals, rest)) = unsigned(&text[before.len()..]) else {
            at += offset + 1;
            continue;
        };
        at = text.len() - rest.len();
        if before.ends_with(|c: char| c.is_ascii_alphabetic() || c == '^' || c == '_') {
            continue;
        }
        let minus = before.strip_suffix('-').filter(|head| !head.ends_with(|c: char| c.is_ascii_alphanumeric()));
        let is_percent = rest.trim_start().trim_start_matches('\\').starts_with('%');
        let text = format!("{}{}", &text[minus.unwrap_or(before).len()..at], if is_percent { "%" } else { "" });
        found.push(Number { text, value: if minus.is_some() { -value } else { value }, decimals, is_percent });
    }
    found
}

fn spelled(text: &str) -> Vec<Number> {
    let number = |word: &str| {
        let value = WORDS.iter().position(|name| name.eq_ignore_ascii_case(word))? as f64;
        Some(Number { text: word.into(), value, decimals: 0, is_percent: false })
    };
    text.split(|c: char| !c.is_alphabetic()).filter_map(number).collect()
}

pub fn read(statement: &str) -> Stated<Number> {
    let statement = dates::without(statement);
    let has_digit = |text: &str| text.contains(|c: char| c.is_ascii_digit());
    let is_aside = |at: &usize| has_digit(&statement[..*at]) && !statement[*at..].contains("or ");
    let end = ASIDES
        .iter()
        .filter(|aside| statement.holds(aside))
        .flat_map(|aside| statement.match_indices(aside))
        .map(|(at, _)| at)
        .filter(is_aside)
        .min();
    let answer = &statement[..end.unwrap_or(statement.len())];
    let result = answer.rsplit(['=', '≈']).next().filter(|result| has_digit(result)).unwrap_or(answer);
    let mut numbers = if has_digit(result) { all(result) } else { spelled(result) };
    numbers.dedup_by(|a, b| a.value == b.value);
    match numbers.pop() {
        Some(_) if !numbers.is_empty() => Stated::Hedge,
        Some(number) => Stated::One(number),
        None => Stated::Nothing,
    }
}
