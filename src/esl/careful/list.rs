//! Lists by F1 over whole items.

use crate::esl::gold::Gold;
use crate::esl::official::close;
use crate::grading::Reading;
use crate::grading::statement::{narrow, without_bullet};
use crate::text;
use std::borrow::Cow;

/// The most pieces that one item is tried as, since an item may itself hold the separator.
const MAX_PIECES: usize = 8;

/// An item without its case, spacing, brackets, quotes and emphasis.
fn key(item: &str) -> String {
    let mut key = String::with_capacity(item.len());
    for c in item.chars().map(narrow) {
        match c {
            c if c.is_ascii_alphanumeric() => key.push(c.to_ascii_lowercase()),
            '(' | ')' | '[' | ']' | '{' | '}' | '【' | '】' | '"' | '\'' | '“' | '”' | '‘' | '’' => {}
            '`' | '*' | '_' | ',' | ';' | '、' => {}
            '>' if key.ends_with('-') => key.replace_range(key.len() - 1.., "→"),
            c if c.is_whitespace() => {}
            c => key.push(crate::python::fold(c)),
        }
    }
    key.truncate(key.trim_end_matches(['.', '。']).len());
    key
}

fn pieces(statement: &str) -> Vec<&str> {
    let lines: Vec<_> = statement.lines().collect();
    let bullets: Vec<_> = lines.iter().filter_map(|line| without_bullet(line)).collect();
    let pieces = match &lines[..] {
        _ if !bullets.is_empty() => bullets,
        [line] if line.contains(';') => line.split(';').collect(),
        [line] => line.split([',', '、']).collect(),
        _ => lines.into_iter().filter(|line| !line.trim_end().ends_with(':')).collect(),
    };
    pieces.into_iter().map(str::trim).filter(|piece| !key(piece).is_empty()).collect()
}

pub fn score(gold: &Gold, statement: &str) -> Reading {
    let items = gold.items();
    let pieces = pieces(statement);
    let tolerance = gold.tolerance();
    if pieces.is_empty() {
        return Reading::new(0.0, text::careful_nothing());
    }
    let wanted: Vec<_> = items.iter().map(|i| key(i)).collect();
    let keys: Vec<_> = pieces.iter().map(|p| key(p)).collect();
    let number = |key: &str| key.parse::<f64>().ok();
    let mut found = vec![false; items.len()];
    let mut given = Vec::new();
    let mut at = 0;
    while at < keys.len() {
        let unclaimed = |length: usize| {
            let joined = if length == 1 { Cow::from(&keys[at]) } else { keys[at..at + length].concat().into() };
            let value = number(&joined).filter(|_| length == 1);
            let same = |gold: &str| {
                gold == joined || value.is_some_and(|v| number(gold).is_some_and(|g| close(g, v, tolerance)))
            };
            Some(((0..wanted.len()).find(|index| !found[*index] && same(&wanted[*index]))?, length))
        };
        let opens_longer = wanted.iter().any(|gold| gold.len() > keys[at].len() && gold.starts_with(&keys[at]));
        let hit = (1..=if opens_longer { MAX_PIECES.min(keys.len() - at) } else { 1 }).rev().find_map(unclaimed);
        if let Some((index, _)) = hit {
            found[index] = true;
        }
        let length = hit.map_or(1, |(_, length)| length);
        if hit.is_some() || !keys[..at].contains(&keys[at]) {
            given.push(pieces[at..at + length].join(", "));
        }
        at += length;
    }
    let hits = found.iter().filter(|hit| **hit).count();
    let precision = hits as f64 / given.len() as f64;
    let recall = hits as f64 / items.len().max(1) as f64;
    let reading = Reading::f1(precision, recall, text::careful_list(hits, items.len(), given.len()));
    Reading { facts: items.into_iter().zip(found).collect(), ..reading }.read(given.join("; "))
}
