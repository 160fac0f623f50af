//! Paths into a file: `.key`, `["key"]`, `[2]`, `[-1]` and `[*]`, after an optional `$`.

use super::arguments::Outcome;
use serde_json::Value;
use std::borrow::Cow;

/// How many items of a list `[*]` stands for.
const MAX_OF_EACH: usize = 120;

enum Step<'a> {
    Key(&'a str),
    Index(isize),
    Each,
}

/// The first step, and the rest of the path.
fn first_step(path: &str) -> Option<(Step<'_>, &str)> {
    for (open, close) in [("[\"", "\"]"), ("['", "']")] {
        if let Some(quoted) = path.strip_prefix(open) {
            let (key, rest) = quoted.split_once(close)?;
            return Some((Step::Key(key), rest));
        }
    }
    if let Some(bracketed) = path.strip_prefix('[') {
        return match bracketed.split_once(']')? {
            ("*", rest) => Some((Step::Each, rest)),
            (index, rest) => Some((Step::Index(index.trim().parse().ok()?), rest)),
        };
    }
    let path = path.strip_prefix('.').unwrap_or(path);
    let (key, rest) = path.split_at(path.find(['.', '[']).unwrap_or(path.len()));
    Some((Step::Key(key), rest))
}

fn walk<'v>(value: &'v Value, path: &str) -> Option<Cow<'v, Value>> {
    if path.is_empty() {
        return Some(Cow::Borrowed(value));
    }
    match first_step(path)? {
        (Step::Key(key), rest) => walk(value.get(key)?, rest),
        (Step::Index(index), rest) => {
            let items = value.as_array()?;
            let origin = if index < 0 { items.len() } else { 0 };
            walk(items.get(origin.checked_add_signed(index)?)?, rest)
        }
        (Step::Each, rest) => {
            let items = value.as_array()?.iter().take(MAX_OF_EACH);
            let found = items.filter_map(|item| walk(item, rest));
            Some(Cow::Owned(found.map(Cow::into_owned).collect()))
        }
    }
}

pub fn follow<'v>(root: &'v Value, path: &str) -> Outcome<Cow<'v, Value>> {
    let steps = path.trim_start_matches('$').trim_end_matches('.');
    walk(root, steps).ok_or_else(|| format!("There is nothing at {path}."))
}
