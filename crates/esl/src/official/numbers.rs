//! Numeric answers: any number given may hit the gold, and a miss still earns something.

use super::keyword_score;
use crate::gold::Gold;
use crate::rule::EslRule;
use vitalscope_scoring::Reading;
use vitalscope_text::figures;
use vitalscope_text::python::{digit_run, is_digit, to_float};

#[rustfmt::skip]
const GIVE_UP: [&str; 37] = [
    "i cannot find", "i don't have", "i couldn't find", "no data", "no record", "not available", "not found",
    "could you provide", "could you clarify", "can you specify", "api call failed", "verification failed",
    "invalid code", "error occurred", "request failed", "connection refused", "timed out", "timeout", "rate limit",
    "429", "500 internal server error", "502 bad gateway", "503 service unavailable", "tool execution failed",
    "function call error", "无法找到", "没有找到", "未找到", "无相关记录", "查不到", "请提供", "请确认", "需要更多信息",
    "需要你提供", "接口报错", "调用失败", "请求超时",
];

pub fn give_up_phrase(reply: &str) -> Option<&'static str> {
    let lower = reply.to_lowercase();
    GIVE_UP.into_iter().find(|phrase| lower.contains(phrase))
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Number<'a> {
    pub text: &'a str,
    pub value: f64,
    pub decimals: usize,
}

/// The length of a comma and three digits, if the text opens with them.
fn group(text: &str) -> Option<usize> {
    let digits = text
        .strip_prefix(',')?
        .chars()
        .take(3)
        .take_while(|c| is_digit(*c));
    (digits.clone().count() == 3).then(|| 1 + digits.map(char::len_utf8).sum::<usize>())
}

pub fn numbers(text: &str) -> Vec<Number<'_>> {
    let (mut found, mut end) = (Vec::new(), 0);
    while let Some(offset) = text[end..].find(is_digit) {
        let first = end + offset;
        let start = text[..first]
            .strip_suffix(['-', '−'])
            .map_or(first, str::len);
        end = first + digit_run(&text[first..]);
        if text[first..end].chars().count() <= 3 {
            while let Some(length) = group(&text[end..]) {
                end += length;
            }
        }
        let fraction = text[end..]
            .strip_prefix('.')
            .map_or("", |rest| &rest[..digit_run(rest)]);
        end += fraction.len() + usize::from(!fraction.is_empty());
        let text = &text[start..end];
        let decimals = fraction.chars().count();
        found.extend(to_float(text).map(|value| Number {
            text,
            value,
            decimals,
        }));
    }
    found
}

pub fn close(a: f64, b: f64, tolerance: f64) -> bool {
    if a == 0.0 || b == 0.0 {
        (a - b).abs() < 1e-6
    } else {
        (a - b).abs() / a.abs().max(b.abs()) <= tolerance
    }
}

pub fn distance(a: f64, b: f64) -> f64 {
    (a - b).abs() / a.abs().max(b.abs()).max(1e-9)
}

fn matches(gold: &Number, given: &Number, tolerance: f64) -> bool {
    // No float has more decimals than this, and `format!` refuses a huge precision.
    let decimals = gold.decimals.min(given.decimals).min(1100);
    let round = |value: f64| format!("{value:.decimals$}").parse().unwrap_or(value);
    close(gold.value, given.value, tolerance)
        || close(round(gold.value), round(given.value), tolerance)
}

pub fn score(gold: &Gold, reply: &str, line: Option<&str>) -> Reading {
    let gold_text = gold.text();
    let tolerance = gold.tolerance();
    let wanted = numbers(&gold_text);
    if wanted.is_empty() {
        return keyword_score(gold, reply);
    }
    let stated = line.map(numbers).filter(|numbers| !numbers.is_empty());
    let from_line = stated.is_some();
    let given = stated.unwrap_or_else(|| numbers(reply));
    let hits: Vec<_> = wanted
        .iter()
        .filter_map(|gold| given.iter().find(|n| matches(gold, n, tolerance)))
        .collect();
    let pairs = wanted.iter().flat_map(|gold| {
        given
            .iter()
            .map(|number| (distance(gold.value, number.value), number))
    });
    let nearest = pairs
        .filter(|(distance, _)| !distance.is_nan())
        .min_by(|a, b| a.0.total_cmp(&b.0));
    let read = hits
        .first()
        .copied()
        .or(nearest.map(|(_, number)| number))
        .or(given.first());
    let percent = figures::exact(tolerance * 100.0);

    let reading = if hits.len() == wanted.len() {
        let within = wanted
            .iter()
            .zip(&hits)
            .all(|(gold, hit)| close(gold.value, hit.value, tolerance));
        let shown = read.map_or("", |number| number.text);
        Reading::new(
            1.0,
            if within {
                EslRule::Hit {
                    given: shown.into(),
                    tolerance: percent,
                    gold: gold_text.clone(),
                }
            } else {
                EslRule::HitRounded {
                    given: shown.into(),
                    gold: gold_text.clone(),
                }
            },
        )
    } else if let Some(phrase) = (!from_line).then(|| give_up_phrase(reply)).flatten() {
        return Reading::new(
            0.0,
            EslRule::GiveUp {
                phrase: phrase.into(),
            },
        );
    } else if !hits.is_empty() {
        Reading::new(
            hits.len() as f64 / wanted.len() as f64,
            EslRule::SomeHit {
                hit: hits.len(),
                all: wanted.len(),
            },
        )
    } else if let Some(number) = read {
        let off = nearest.map_or(f64::INFINITY, |(distance, _)| distance);
        let score = (0.5 * 0.5f64.powf((off - tolerance) / tolerance.max(0.01))).clamp(0.1, 1.0);
        let near = EslRule::Near {
            given: figures::shortened(number.text, 40),
            off: figures::brief(off * 100.0),
            gold: gold_text.clone(),
            tolerance: percent,
        };
        Reading {
            is_consolation: true,
            ..Reading::new(score, near)
        }
    } else {
        return Reading::new(0.0, EslRule::NoNumber);
    };
    let shown = read.map(|number| number.text);
    let reading = reading.read(shown.unwrap_or_default()).at(reply, shown);
    if from_line {
        reading
    } else {
        reading.also(EslRule::WholeReply)
    }
}
