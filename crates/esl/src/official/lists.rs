//! List answers: F1 over loose keyword cover.

use super::keywords::{Keywords, normalise};
use crate::gold::Gold;
use crate::rule::EslRule;
use std::collections::HashSet;
use vitalscope_scoring::Reading;
use vitalscope_text::python::{digit_run, is_digit, is_space, skip_space, trim};

const COVER: f64 = 0.4;

#[rustfmt::skip]
const UNITS: [&str; 39] = [
    "", "%", "mg", "kg", "cm", "mm", "bpm", "mmhg", "mmol", "g/dl", "ml", "µg", "iu", "mg/dl", "meq", "miu", "ng", "pg",
    "fl", "u/l", "cells", "k/µl", "m/µl", "µmol", "mm/hr", "sec", "min", "hour", "hours", "day", "days", "year",
    "years", "lb", "lbs", "in", "in.", "°c", "°f",
];
#[rustfmt::skip]
const COLUMN_NAMES: [&str; 16] = [
    "indicator", "value", "unit", "name", "result", "range", "normal range", "reference", "status", "date", "category",
    "指标", "数值", "单位", "参考范围", "结果",
];
const SENTENCE_MARKS: [&str; 8] = [
    " are ",
    " is ",
    " the ",
    " here ",
    " based on ",
    " following ",
    " recorded ",
    " below",
];

fn after_numbering(text: &str) -> Option<&str> {
    Some(digit_run(text))
        .filter(|run| *run > 0)
        .and_then(|run| text[run..].strip_prefix(['.', ')']))
}

fn bullets(text: &str) -> Vec<&str> {
    let mut items = Vec::new();
    let mut rest = skip_space(text);
    while !rest.is_empty() {
        let marked = rest
            .strip_prefix(['-', '•', '*'])
            .or_else(|| after_numbering(rest));
        let marked = marked.filter(|after| after.starts_with(is_space));
        let from = marked.map_or(rest, skip_space);
        let (line, tail) = from.split_once('\n').unwrap_or((from, ""));
        // At the very end, a second space character serves as the bullet's text.
        if marked.is_some_and(|after| !line.is_empty() || after.chars().skip(1).any(|c| c != '\n'))
        {
            items.push(trim(line));
        }
        rest = skip_space(tail);
    }
    items
}

fn table(text: &str) -> Option<Vec<String>> {
    let rows = text
        .split('\n')
        .filter_map(|line| skip_space(line).strip_prefix('|')?.rsplit_once('|'));
    let rows: Vec<Vec<&str>> = rows
        .filter(|(inside, _)| !inside.is_empty())
        .map(|(inside, _)| {
            inside
                .split('|')
                .map(trim)
                .filter(|cell| !cell.is_empty())
                .collect()
        })
        .collect();
    let is_dashes = |cell: &&str| {
        let cell = cell.strip_prefix(':').unwrap_or(cell);
        let cell = cell.strip_suffix(':').unwrap_or(cell);
        !cell.is_empty() && cell.chars().all(|c| c == '-')
    };
    let is_rule = |row: &&Vec<&str>| row.iter().all(is_dashes);
    let body = rows
        .iter()
        .skip_while(|row| !is_rule(row))
        .filter(|row| !is_rule(row));
    let joined = |row: &Vec<&str>| {
        row.iter()
            .copied()
            .filter(|c| !c.chars().all(is_digit))
            .collect::<Vec<_>>()
            .join(" ")
    };
    (!rows.is_empty()).then(|| body.map(joined).collect())
}

fn is_heading(line: &str) -> bool {
    let line = line
        .strip_prefix("**")
        .or(line.strip_prefix('*'))
        .unwrap_or(line);
    let hashes = line.len() - line.trim_start_matches('#').len();
    let shouted = line.starts_with(|c: char| c.is_ascii_uppercase())
        && line.chars().count() >= 6
        && line
            .chars()
            .all(|c| c.is_ascii_uppercase() || is_space(c) || c == '&');
    after_numbering(line).is_some_and(|rest| rest.starts_with(is_space))
        || (1..=4).contains(&hashes) && line[hashes..].starts_with(is_space)
        || shouted
}

fn is_item_line(line: &&str) -> bool {
    let length = line.chars().count();
    let lower = line.to_lowercase();
    let unit = lower.trim_start_matches(|c| is_digit(c) || ".,+-".contains(c));
    let is_value =
        unit.len() < lower.len() && UNITS.contains(&skip_space(unit).replace('μ', "µ").as_str());
    let is_column = COLUMN_NAMES.contains(&lower.trim_matches(['*', '#', ':', ' ']));
    let is_sentence = length > 40 && SENTENCE_MARKS.iter().any(|mark| lower.contains(mark));
    (2..=80).contains(&length) && !is_value && !is_heading(line) && !is_column && !is_sentence
}

pub(crate) fn given_items(text: &str) -> Vec<String> {
    let owned = |items: Vec<&str>| items.into_iter().map(str::to_owned).collect();
    let bullets = bullets(text);
    let mut items: Vec<String> = if bullets.len() >= 2 {
        owned(bullets)
    } else if let Some(rows) = table(text) {
        rows
    } else if text.contains(';') {
        owned(text.split(';').map(trim).collect())
    } else if text.matches(',').count() >= 2 {
        owned(text.split(',').map(trim).collect())
    } else {
        let lines: Vec<_> = text.split('\n').map(trim).filter(is_item_line).collect();
        if lines.len() >= 5 {
            owned(lines)
        } else {
            Vec::new()
        }
    };
    let mut seen = HashSet::new();
    items.retain(|item| {
        let lower = item.to_lowercase();
        lower.chars().nth(1).is_some() && seen.insert(lower)
    });
    items
}

pub fn score(gold: &Gold, reply: &str, line: Option<&str>) -> Reading {
    let items = gold.items();
    if items.is_empty() {
        return Reading::new(0.0, EslRule::EmptyGold);
    }
    let keywords: Vec<_> = items.iter().map(|item| Keywords::of(item)).collect();
    let cover = |text: &str| {
        let text = normalise(text);
        keywords
            .iter()
            .map(|item| item.ratio(&text) >= COVER)
            .collect::<Vec<_>>()
    };
    let mut covered = cover(line.unwrap_or(reply));
    let mut line = line;
    if line.is_some() && !covered.contains(&true) {
        line = None;
        covered = cover(reply);
    }
    let given = given_items(line.unwrap_or(reply));
    let covers_any = |item: &&String| {
        let item = normalise(item);
        keywords.iter().any(|gold| gold.ratio(&item) >= COVER)
    };
    let found = covered.iter().filter(|hit| **hit).count();
    let useful = given.iter().filter(covers_any).count();
    let recall = found as f64 / items.len() as f64;
    let (precision, rule) = match given.len() {
        0 => (
            recall,
            EslRule::UnsplitList {
                found,
                gold: items.len(),
            },
        ),
        all => (
            useful as f64 / all as f64,
            EslRule::List {
                found,
                gold: items.len(),
                useful,
                given: all,
            },
        ),
    };
    let read = if given.is_empty() {
        line.unwrap_or(reply).to_owned()
    } else {
        given.join("; ")
    };
    let facts = items.into_iter().zip(covered).collect();
    let reading = Reading {
        facts,
        ..Reading::f1(precision, recall, rule)
    }
    .read(read)
    .at(reply, line);
    if line.is_some() {
        reading
    } else {
        reading.also(EslRule::WholeReply)
    }
}
