//! Step credit: a reply that shows the gold's intermediate values earns their weights.

use super::numbers::distance;
use crate::gold::Gold;
use crate::rule::EslRule;
use serde_json::Value;
use vitalscope_scoring::Reading;
use vitalscope_text::json;
use vitalscope_text::python::{
    digit_run, fold, is_space, is_word, place, skip_space, text_of, to_float, trim,
};

const TRUE_WORDS: &[&str] = &["true", "yes", "是的", "正确", "对", "有"];
const FALSE_WORDS: &[&str] = &["false", "no", "不是", "不对", "不正确", "否", "没有"];
const NUMBER_LINKS: &[&str] = &[
    ":", "=", "≈", "~", "为", "是", "等于", "约", "is", "are", "was", "were", "of", "equal",
    "equals",
];
const STRING_LINKS: &[&str] = &[":", "=", "为", "是", "is", "are", "was", "were"];

/// What follows each place where the label stands, with and without a link after it. `folded` is
/// the whole reply.
fn after_label<'a>(
    folded: &'a str,
    label: &str,
    links: &'a [&str],
) -> impl Iterator<Item = &'a str> {
    let label: Vec<char> = label.chars().map(fold).collect();
    let fits = |wanted: char, c: char| c == wanted || wanted == '_' && (c == '-' || is_space(c));
    let tails = folded.char_indices().filter_map(move |(at, _)| {
        let mut rest = folded[at..].chars();
        label
            .iter()
            .all(|wanted| rest.next().is_some_and(|c| fits(*wanted, c)))
            .then(|| skip_space(rest.as_str()))
    });
    tails.flat_map(move |tail| {
        let linked = links.iter().filter_map(move |link| {
            let rest = tail.strip_prefix(link)?;
            let touches =
                folded[..place(folded, tail).start].ends_with(is_word) || rest.starts_with(is_word);
            (!(touches && link.bytes().all(|byte| byte.is_ascii_alphabetic())))
                .then(|| skip_space(rest))
        });
        linked.chain([tail])
    })
}

fn plain_number(text: &str) -> Option<f64> {
    let sign = usize::from(text.starts_with('-'));
    let whole = sign + Some(digit_run(&text[sign..])).filter(|run| *run > 0)?;
    let fraction = text[whole..]
        .strip_prefix('.')
        .map_or(0, |rest| digit_run(rest) + 1);
    to_float(&text[..whole + fraction])
}

fn is_met(label: &str, value: &Value, lower: &str, folded: &str, tolerance: f64) -> bool {
    let holds_any = |words: &[&str]| words.iter().any(|word| lower.contains(word));
    match value {
        _ if label.is_empty() => false,
        Value::Bool(flag) => (holds_any(TRUE_WORDS), holds_any(FALSE_WORDS)) == (*flag, !flag),
        Value::Number(number) => {
            let near = |given| {
                number
                    .as_f64()
                    .is_some_and(|gold| distance(gold, given) <= tolerance)
            };
            after_label(folded, label, NUMBER_LINKS)
                .filter_map(plain_number)
                .any(near)
        }
        Value::String(wanted) => match trim(wanted).to_lowercase() {
            wanted if wanted.chars().count() >= 4 => lower.contains(&wanted),
            wanted => {
                let wanted: String = wanted.chars().map(fold).collect();
                let opens = |tail: &str| {
                    let quotes = tail.len() - tail.trim_start_matches(['\'', '"']).len();
                    (0..=quotes).any(|skipped| tail[skipped..].starts_with(&wanted))
                };
                !wanted.is_empty() && after_label(folded, label, STRING_LINKS).any(opens)
            }
        },
        Value::Array(items) => {
            let items = items
                .iter()
                .map(|item| trim(&text_of(item)).to_lowercase())
                .filter(|item| !item.is_empty());
            let (all, found) = items.fold((0, 0), |(all, found), item| {
                (all + 1, found + u32::from(lower.contains(&item)))
            });
            all > 0 && found * 2 >= all
        }
        Value::Null | Value::Object(_) => false,
    }
}

pub fn score(gold: &Gold, reply: &str) -> Option<Reading> {
    let rubric = gold.source("partial_credit_rubric");
    let steps = json::list(gold.source("reasoning_steps"));
    let weights = json::list(&rubric["weights"]);
    if rubric["scheme"] != "step_weighted" || weights.len() != steps.len() {
        return None;
    }
    let lower = reply.to_lowercase();
    let folded = reply.chars().map(fold).collect::<String>();
    let (mut sum, mut facts) = (0.0, Vec::new());
    for (step, weight) in steps.iter().zip(weights) {
        let label = json::string(&step["label"]);
        let weight = weight.as_f64().unwrap_or_default();
        let met = is_met(label, &step["value"], &lower, &folded, gold.tolerance());
        sum += if met { weight } else { 0.0 };
        facts.push((
            format!("{label} = {} ({weight})", json::plain(&step["value"])),
            met,
        ));
    }
    let met = facts.iter().filter(|(_, met)| *met).count();
    Some(Reading {
        facts,
        ..Reading::new(
            sum.clamp(0.0, 1.0),
            EslRule::Steps {
                met,
                all: steps.len(),
            },
        )
    })
}
