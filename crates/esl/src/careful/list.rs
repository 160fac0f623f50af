//! Reads a list from a statement, and scores it by F1 over whole items.

use super::number;
use crate::gold::Gold;
use crate::official::close;
use crate::rule::EslRule;
use crate::{dates, numeral};
use std::collections::HashSet;
use vitalscope_model::Span;
use vitalscope_scoring::Reading;
use vitalscope_scoring::statement::{Stated, Statement, Visible, narrow};
use vitalscope_text::phrases::{self, strip_opening, without_bullet};

/// The most pieces that one item is tried as, since an item may itself hold the separator.
const MAX_PIECES: usize = 8;
/// The share of a gold item's words with which another item may be a rewording of it.
const ALIKE: f64 = 0.7;
/// In a reply that marks no answer, a longer piece is a sentence and not an item.
const ITEM_WORDS: usize = 3;
/// Words that make the order a part of the answer.
const ORDERING: &[&str] = &[
    "in that order",
    "in this order",
    "in order",
    "rank",
    "respectively",
    "依次",
    "顺序",
];
/// Words that ask for the items to be set out by something.
const SORTING: &[&str] = &[
    "ordered by",
    "sorted by",
    "chronological",
    "chronologically",
    "排序",
];

/// An item's words in lower case, without "and". Each Chinese character is one.
fn words(item: &str) -> Vec<String> {
    let mut spaced = String::new();
    for c in item.replace("->", "→").chars() {
        match c {
            '.' | '%' | '#' => spaced.push(c),
            _ if c.is_ascii_alphanumeric() => spaced.push(c.to_ascii_lowercase()),
            _ if c.is_alphanumeric() || c == '→' => {
                spaced.extend([' ', vitalscope_text::python::fold(c), ' '])
            }
            _ => spaced.push(' '),
        }
    }
    let words = spaced.split(' ').map(|word| word.trim_end_matches('.'));
    words
        .filter(|word| !word.is_empty() && *word != "and")
        .map(str::to_owned)
        .collect()
}

/// A piece such as `2026-01: 2.11` or `18.0 m`, as its label and its number.
fn labelled_number(piece: &str) -> Option<(String, f64)> {
    let (label, value) = piece.rsplit_once([':', '=']).unwrap_or(("", piece));
    let number = number::read(
        Statement {
            text: value,
            is_marked: true,
        },
        "",
    )
    .one()?;
    Some((words(label).concat(), number.value))
}

fn dates_in(item: &str) -> Vec<Span> {
    dates::find(item)
        .into_iter()
        .map(|(_, span)| span)
        .collect()
}

struct GoldItem {
    words: Vec<String>,
    /// The words run together, so that case, spacing and brackets do not count.
    key: String,
    number: Option<(String, f64)>,
    dates: Vec<Span>,
}

struct GoldList {
    items: Vec<GoldItem>,
    tolerance: f64,
}

/// A list as it was read.
#[derive(Default)]
struct Listed {
    given: Vec<String>,
    /// For each of the gold's items, whether it was given.
    found: Vec<bool>,
    /// Each gold item that was given, with its place among those given.
    places: Vec<(usize, usize)>,
}

impl GoldList {
    fn new(gold: &Gold) -> Self {
        let item = |item: &String| {
            let item = dates::in_one_spelling(&narrow(item));
            let is_number = item
                .rsplit([':', '='])
                .next()
                .is_some_and(|value| value.trim().parse::<f64>().is_ok());
            let words = words(&item);
            GoldItem {
                key: words.concat(),
                words,
                number: is_number.then(|| labelled_number(&item)).flatten(),
                dates: dates_in(&item),
            }
        };
        Self {
            items: gold.items().iter().map(item).collect(),
            tolerance: gold.tolerance(),
        }
    }

    /// The gold items that the piece is, as it stands or without a label before it or an aside
    /// after it.
    fn matches(&self, piece: &str) -> Vec<usize> {
        let before = |mark| piece.split(mark).next().unwrap_or(piece);
        let last_aside = piece.rsplit_once('(').map_or(piece, |(head, _)| head);
        let unlabelled = piece.split_once(": ").map_or(piece, |(_, value)| value);
        let mut forms = vec![
            piece,
            last_aside,
            before(" - "),
            before("—"),
            before(": "),
            before(". "),
            unlabelled,
        ];
        forms.dedup();
        let keys: Vec<_> = forms.into_iter().map(|form| words(form).concat()).collect();
        let number = self
            .items
            .iter()
            .any(|item| item.number.is_some())
            .then(|| labelled_number(piece))
            .flatten();
        let is_it = |item: &GoldItem| match (&item.number, &number) {
            (Some((label, wanted)), Some((given_label, given))) => {
                (label.is_empty() || label == given_label) && close(*wanted, *given, self.tolerance)
            }
            _ => keys.contains(&item.key),
        };
        (0..self.items.len())
            .filter(|index| is_it(&self.items[*index]))
            .collect()
    }

    /// How many pieces, from the first on, together make one gold item.
    fn joined_length(&self, pieces: &[&str]) -> usize {
        let mut key = String::new();
        let mut length = 1;
        for (count, piece) in (1..=MAX_PIECES).zip(pieces) {
            key += &words(piece).concat();
            if !self
                .items
                .iter()
                .any(|item| item.number.is_none() && item.key.starts_with(&key))
            {
                break;
            }
            if self.items.iter().any(|item| item.key == key) {
                length = count;
            }
        }
        length
    }

    /// Whether a piece that is no gold item could be one that was not given, in more, fewer or
    /// other words.
    fn may_reword(&self, piece: &str, found: &[bool]) -> bool {
        let given: HashSet<_> = words(piece).into_iter().collect();
        let is_figure = |word: &&String| word.contains(|c: char| c.is_ascii_digit());
        let numbers = numeral::all(piece);
        let dates = dates_in(piece);
        let is_near = |item: &GoldItem| {
            // Two dates can have the same figures, as 2023-04-05 and 2023-05-04 do.
            let is_other_date = |date: &Span| !item.dates.iter().any(|own| own.overlaps(*date));
            if !dates.is_empty() && !item.dates.is_empty() && dates.iter().all(is_other_date) {
                return false;
            }
            if let Some((label, wanted)) = &item.number
                && label.is_empty()
            {
                return numbers
                    .iter()
                    .any(|number| close(*wanted, number.value, self.tolerance));
            }
            let shared = item
                .words
                .iter()
                .filter(|word| given.contains(*word))
                .count();
            let is_part =
                shared >= given.len() && given.iter().all(|word| item.words.contains(word));
            let other_figures = || {
                given
                    .iter()
                    .filter(is_figure)
                    .any(|word| !item.words.contains(word))
            };
            shared == item.words.len()
                || is_part
                || shared as f64 >= ALIKE * item.words.len() as f64 && !other_figures()
        };
        self.items
            .iter()
            .zip(found)
            .any(|(item, found)| !found && is_near(item))
    }

    /// Whether the line below a list is one of the items that it lacks, and so may be meant as a
    /// part of it.
    fn may_run_on(&self, listed: &Listed, text: &str) -> bool {
        let below = listed
            .given
            .last()
            .and_then(|last| text.rsplit_once(last.as_str())?.1.lines().nth(1));
        below.is_some_and(|line| self.matches(line).iter().any(|index| !listed.found[*index]))
    }

    /// Splits "A and B", unless it is one item or neither side is known to be one.
    fn split_at_and<'a>(&self, piece: &'a str) -> Vec<&'a str> {
        let is_item = |side: &str| !side.trim().contains(' ') || !self.matches(side).is_empty();
        let splits = [" and ", " & ", "和", "以及"]
            .into_iter()
            .flat_map(|and| piece.match_indices(and).take(MAX_PIECES));
        let mut splits = splits.map(|(at, and)| (&piece[..at], &piece[at + and.len()..]));
        match splits.find(|(left, right)| is_item(left) && is_item(right)) {
            Some((left, right))
                if self.matches(piece).len() != 1 || labelled_number(left).is_some() =>
            {
                vec![left, right]
            }
            _ => vec![piece],
        }
    }

    fn read(&self, statement: Statement) -> Stated<Listed> {
        let text = dates::in_one_spelling(statement.text);
        let mut pieces = pieces(&text);
        if let Some(last) = pieces.pop() {
            pieces.extend(self.split_at_and(last));
        }
        let mut listed = Listed {
            found: vec![false; self.items.len()],
            ..Listed::default()
        };
        let mut seen = HashSet::new();
        let mut others = Vec::new();
        let mut rest = &pieces[..];
        while !rest.is_empty() {
            let (taken, after) = rest.split_at(self.joined_length(rest));
            rest = after;
            let piece = taken.join(", ");
            let is_new = seen.insert(words(&piece).concat());
            match self
                .matches(&piece)
                .into_iter()
                .find(|index| !listed.found[*index])
            {
                Some(index) => {
                    listed.found[index] = true;
                    listed.places.push((index, listed.given.len()));
                }
                None if is_new => others.push(piece.clone()),
                None => continue,
            }
            listed.given.push(piece);
        }
        let is_list =
            statement.is_marked || text.lines().any(|line| without_bullet(line).is_some());
        let is_prose = |piece: &String| !is_list && phrases::word_count(piece) > ITEM_WORDS;
        if listed.given.is_empty() {
            Stated::Nothing
        } else if others
            .iter()
            .any(|piece| self.may_reword(piece, &listed.found))
        {
            Stated::Unsure
        } else if others.len() == listed.given.len()
            && others.iter().take(2).any(|piece| phrases::refuses(piece))
        {
            Stated::Refusal
        } else if others.iter().any(is_prose) {
            Stated::Unsure
        } else {
            Stated::One(listed)
        }
    }
}

/// Splits at commas, but not at one inside brackets or between a number's thousands.
fn split_at_commas(line: &str) -> Vec<&str> {
    let mut pieces = Vec::new();
    let (mut start, mut depth) = (0, 0usize);
    for (at, mark) in line.match_indices([',', '、', '(', ')']) {
        let after = &line[at + mark.len()..];
        let last_word = line[start..at]
            .bytes()
            .rev()
            .take_while(|byte| byte.is_ascii_digit() || *byte == b'.');
        let is_grouping = after.bytes().take_while(u8::is_ascii_digit).count() == 3
            && line[..at].ends_with(|c: char| c.is_ascii_digit())
            && last_word.take(4).all(|byte| byte != b'.');
        match mark {
            "(" => depth += 1,
            ")" => depth = depth.saturating_sub(1),
            _ if depth > 0 || is_grouping => {}
            _ => {
                pieces.push(&line[start..at]);
                start = at + mark.len();
            }
        }
    }
    pieces.push(&line[start..]);
    pieces
}

fn without_row_number(row: &str) -> &str {
    match row.trim_matches(['|', ' ']).split_once('|') {
        Some((first, rest)) if first.trim().parse::<u32>().is_ok() => rest,
        _ => row,
    }
}

/// The statement's items as it lays them out.
pub fn pieces(statement: &str) -> Vec<&str> {
    // A table's first two lines are its header.
    let is_table = statement
        .lines()
        .nth(1)
        .is_some_and(|line| line.starts_with('|') && line.contains("--"));
    let in_brackets = statement
        .strip_prefix('(')
        .and_then(|rest| rest.strip_suffix(')'))
        .filter(|rest| !rest.contains('('));
    let statement = in_brackets.unwrap_or(statement);
    let lines: Vec<_> = statement
        .lines()
        .skip(if is_table { 2 } else { 0 })
        .filter(|line| !line.trim_end().ends_with(':'))
        .collect();
    let lines: Vec<_> = lines
        .into_iter()
        .filter(|line| line.contains(char::is_alphanumeric))
        .collect();
    let bullets: Vec<_> = lines
        .iter()
        .filter_map(|line| without_bullet(line))
        .collect();
    let pieces = match &lines[..] {
        _ if !bullets.is_empty() => bullets,
        _ if statement.contains(';') => lines.iter().flat_map(|line| line.split(';')).collect(),
        _ if is_table => lines.into_iter().map(without_row_number).collect(),
        [line] if line.contains(" | ") => line.split('|').collect(),
        [line] => split_at_commas(line),
        _ => lines,
    };
    let tidy = |piece| {
        let piece = str::trim_matches(piece, [' ', ',', '"', '\'', '[', ']', '|']);
        strip_opening(piece, &["and "]).unwrap_or(piece)
    };
    pieces
        .into_iter()
        .map(tidy)
        .filter(|piece| piece.contains(char::is_alphanumeric))
        .collect()
}

/// How many separate runs of bullets the text has.
fn bulleted_lists(text: &str) -> usize {
    let lines = text.lines().filter(|line| !line.trim().is_empty());
    let mut runs: Vec<_> = lines.map(|line| without_bullet(line).is_some()).collect();
    runs.dedup();
    runs.into_iter().filter(|is_list| *is_list).count()
}

/// Where the order is a part of the answer, an item counts only in its own place. Where it is only
/// how the items are to be set out, and ties may allow several, no order is called wrong.
fn with_order(mut listed: Listed, question: &str, list: &GoldList) -> Stated<Listed> {
    if listed.places.is_sorted() {
        return Stated::One(listed);
    }
    let is_bare_number = |item: &GoldItem| {
        item.number
            .as_ref()
            .is_some_and(|(label, _)| label.is_empty())
    };
    let is_sorted = phrases::has_any(question, SORTING);
    if phrases::has_any(question, ORDERING) || is_sorted && list.items.iter().all(is_bare_number) {
        for (index, place) in &listed.places {
            listed.found[*index] = index == place;
        }
    } else if is_sorted {
        return Stated::Unsure;
    }
    Stated::One(listed)
}

pub fn score(question: &str, gold: &Gold, visible: &Visible) -> Reading {
    let list = GoldList::new(gold);
    let stated = match visible.marked(|statement| list.read(statement)) {
        Some(Stated::One(listed)) if list.may_run_on(&listed, visible.text()) => Stated::Unsure,
        Some(stated) => stated,
        None if visible.text().is_empty() && visible.is_cut_off() => Stated::CutOff,
        // Of several lists, some are only the working.
        None if visible.is_cut_off() || bulleted_lists(visible.text()) > 1 => Stated::Unsure,
        None => list.read(Statement {
            text: visible.text(),
            is_marked: false,
        }),
    };
    let stated = match stated {
        Stated::One(listed) => with_order(listed, question, &list),
        stated => stated,
    };
    stated.reading(|Listed { given, found, .. }| {
        let hits = found.iter().filter(|hit| **hit).count();
        let precision = hits as f64 / given.len() as f64;
        let recall = hits as f64 / found.len().max(1) as f64;
        let reading = Reading::f1(
            precision,
            recall,
            EslRule::CarefulList {
                hits,
                gold: found.len(),
                given: given.len(),
            },
        );
        Reading {
            facts: gold.items().into_iter().zip(found).collect(),
            ..reading
        }
        .read(given.join("; "))
    })
}
