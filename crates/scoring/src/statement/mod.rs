//! The careful reading's first step, which all benchmarks share: finding where a reply states its
//! answer.
//!
//! The second step, reading a value from a statement, is a function that each benchmark passes in.
//! Statements never overlap, so the work is linear in the reply's length.

mod drafts;
mod markers;
mod markup;
mod prose;
#[cfg(test)]
mod tests;

use super::reading::{Reading, Rule};
use markers::{Marker, Rank};
pub use markup::{FRACTION_SLASH, narrow};
pub use prose::CONCLUDING;
use std::ops::Range;
use vitalscope_text::phrases::{self, has_any};

const SECOND_THOUGHTS: &[&str] = &[
    "wait",
    "on second thought",
    "reconsider",
    "recheck",
    "scratch that",
    "correction",
    "等等",
    "更正",
];
/// What a prompt has where the answer should go, and a model sometimes repeats.
const PLACEHOLDERS: &[&str] = &[
    "<number>",
    "<value>",
    "<letter>",
    "<answer>",
    "<whole number>",
    "[letter]",
    "LETTER",
    "X",
];

/// What a statement, or a whole reply, comes to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stated<T> {
    /// One answer.
    One(T),
    /// Several answers, with none chosen.
    Hedge,
    /// It declines to answer.
    Refusal,
    /// It ends before it has chosen.
    CutOff,
    /// It holds no value of the kind that was asked for.
    Nothing,
    /// It may hold an answer, but to take one would be a guess.
    Unsure,
}

impl<T> Stated<T> {
    /// The answer, if there is just one.
    pub fn one(self) -> Option<T> {
        if let Self::One(answer) = self {
            Some(answer)
        } else {
            None
        }
    }

    /// Scores the one answer, and otherwise says why there is none.
    pub fn reading(self, score: impl FnOnce(T) -> Reading) -> Reading {
        match self {
            Self::One(answer) => score(answer),
            Self::Hedge => Reading::new(0.0, Rule::Hedge),
            Self::Refusal => Reading::new(0.0, Rule::Refusal),
            Self::CutOff => Reading::new(0.0, Rule::CutOff),
            Self::Nothing => Reading::new(0.0, Rule::NoAnswer),
            Self::Unsure => Reading::unsure(),
        }
    }
}

/// A piece of plain text that may hold the answer.
#[derive(Clone, Copy, Debug)]
pub struct Statement<'a> {
    /// It has several lines where a list or a paragraph stands below its marker.
    pub text: &'a str,
    /// Whether the reply calls this its answer. Otherwise it is only one of the reply's sentences.
    pub is_marked: bool,
}

impl<'a> Statement<'a> {
    /// The line that holds a single value: the first that does not just lead up to another.
    pub fn line(self) -> &'a str {
        self.text
            .lines()
            .find(|line| !line.ends_with(':'))
            .unwrap_or(self.text)
            .trim()
    }
}

fn has_second_thoughts(text: &str) -> bool {
    has_any(text, SECOND_THOUGHTS)
}

fn read_one<T>(read: impl Fn(Statement) -> Stated<T>, statement: Statement) -> Stated<T> {
    match read(statement) {
        Stated::Nothing if phrases::refuses(statement.text) => Stated::Refusal,
        stated => stated,
    }
}

/// Whether a reply stops inside a draft, such as `<think>`, with no answer stated before it.
pub(crate) fn is_unfinished_draft(reply: &str) -> bool {
    let (_, ends_in_draft) = drafts::remove(reply);
    ends_in_draft && Visible::of(reply).marked_text().is_none()
}

/// A reply as its reader sees it: plain text, without drafts.
pub struct Visible {
    text: String,
    markers: Vec<Marker>,
    boxes: Vec<Range<usize>>,
    is_cut_off: bool,
}

impl Visible {
    /// Leaves out a reply's drafts and special tokens.
    pub fn of(reply: &str) -> Self {
        let (said, ends_in_draft) = drafts::remove(&narrow(reply));
        let mut plain = markup::without_latex(&markup::without_markdown(&said));
        // Boxes with only "or" or a comma between them are one statement.
        plain.boxes.dedup_by(|later, earlier| {
            let is_joined = matches!(
                plain.text[earlier.end..later.start].trim(),
                "or" | "and" | "," | ";" | "或"
            );
            if is_joined {
                earlier.end = later.end;
            }
            is_joined
        });
        Self {
            markers: markers::find(&plain.text),
            is_cut_off: ends_in_draft || plain.is_unclosed || prose::stops_short(&plain.text),
            boxes: plain.boxes,
            text: plain.text,
        }
    }

    /// What is left.
    pub fn text(&self) -> &str {
        self.text.trim()
    }

    /// Whether the reply ends inside a draft.
    pub fn is_cut_off(&self) -> bool {
        self.is_cut_off
    }

    /// The text from one marker to the next.
    fn region(&self, index: usize) -> &str {
        let end = self
            .markers
            .get(index + 1)
            .map_or(self.text.len(), |next| next.start);
        &self.text[self.markers[index].end..end]
    }

    /// None where nothing follows the marker.
    fn read_at<T>(
        &self,
        index: usize,
        read: &impl Fn(Statement) -> Stated<T>,
    ) -> Option<Stated<T>> {
        let text = self.markers[index].statement(self.region(index));
        let text = text.trim();
        let is_blank = !text.contains(char::is_alphanumeric) && text != "[]";
        let is_wondering = self.markers[index].rank == Rank::Sentence && text.ends_with('?');
        if is_blank || is_wondering || PLACEHOLDERS.contains(&text) {
            return None;
        }
        Some(read_one(
            read,
            Statement {
                text,
                is_marked: true,
            },
        ))
    }

    /// An answer line, which may go on as a sentence does: "Answer: It is not H, the answer is C".
    fn read_line<T>(
        &self,
        index: usize,
        read: &impl Fn(Statement) -> Stated<T>,
    ) -> Option<Stated<T>> {
        let own = self.read_at(index, read);
        let goes_on = self
            .markers
            .get(index + 1)
            .is_some_and(|next| next.rank == Rank::Sentence)
            && !self.region(index).trim_start().contains('\n');
        if goes_on && !matches!(own, Some(Stated::One(_) | Stated::Hedge)) {
            return self.read_at(index + 1, read).or(own);
        }
        own
    }

    fn last_first(&self, rank: Rank) -> impl Iterator<Item = usize> {
        (0..self.markers.len())
            .rev()
            .filter(move |index| self.markers[*index].rank == rank)
    }

    fn in_answer_lines<T>(&self, read: &impl Fn(Statement) -> Stated<T>) -> Option<Stated<T>> {
        let mut later = None;
        for stated in self
            .last_first(Rank::Line)
            .filter_map(|index| self.read_line(index, read))
        {
            match (&stated, &later) {
                (Stated::One(_), None | Some(Stated::Nothing)) => return Some(stated),
                // A later line may have taken this answer back.
                (Stated::One(_), Some(_)) => return Some(Stated::Unsure),
                (_, None | Some(Stated::Nothing)) => later = Some(stated),
                _ => {}
            }
        }
        later.map(|stated| {
            if matches!(stated, Stated::Nothing) {
                Stated::Unsure
            } else {
                stated
            }
        })
    }

    /// The last box, or else the last sentence, that holds a value, with the place where it ends.
    fn in_boxes_or_sentences<T>(
        &self,
        read: &impl Fn(Statement) -> Stated<T>,
    ) -> Option<(Stated<T>, usize)> {
        let boxes = self.boxes.iter().rev().map(|place| {
            (
                read_one(
                    read,
                    Statement {
                        text: self.text[place.clone()].trim(),
                        is_marked: true,
                    },
                ),
                place.end,
            )
        });
        let sentences = self.last_first(Rank::Sentence);
        let sentences = sentences
            .filter_map(|index| Some((self.read_at(index, read)?, self.markers[index].end)));
        boxes
            .chain(sentences)
            .find(|(stated, _)| !matches!(stated, Stated::Nothing))
    }

    /// What the reply calls its answer, if it calls anything that. An answer line outranks the
    /// rest.
    pub fn marked<T>(&self, read: impl Fn(Statement) -> Stated<T>) -> Option<Stated<T>> {
        if let Some(stated) = self.in_answer_lines(&read) {
            return Some(stated);
        }
        let (stated, end) = self.in_boxes_or_sentences(&read)?;
        // Unlike an answer line, a sentence may be a step on the way to another.
        let goes_on_unfinished =
            self.is_cut_off && self.sentences_after(end).any(|next| !next.ends_with(':'));
        Some(
            if goes_on_unfinished || has_second_thoughts(&self.text[end..]) {
                Stated::Unsure
            } else {
                stated
            },
        )
    }

    /// Those that follow the sentence in which this place lies.
    fn sentences_after(&self, place: usize) -> impl Iterator<Item = &str> {
        phrases::sentences(self.text[place..].trim_start()).skip(1)
    }

    /// Whether a sentence after the one that states this answer gives another.
    fn is_taken_back<T: PartialEq>(
        &self,
        answer: &T,
        read: &impl Fn(Statement) -> Stated<T>,
    ) -> bool {
        if self.in_answer_lines(read).is_some() {
            return false;
        }
        let gives_another = |text| {
            let statement = Statement {
                text,
                is_marked: false,
            };
            read(statement).one().is_some_and(|other| other != *answer)
        };
        self.in_boxes_or_sentences(read)
            .is_some_and(|(_, end)| self.sentences_after(end).any(gives_another))
    }

    /// The reply's one answer, whether it is marked or stands in prose.
    pub fn answer<T: PartialEq>(&self, read: impl Fn(Statement) -> Stated<T>) -> Stated<T> {
        match self.marked(&read) {
            Some(Stated::One(answer)) if self.is_taken_back(&answer, &read) => Stated::Unsure,
            Some(stated) => stated,
            None => prose::read(&self.text, self.is_cut_off, read),
        }
    }

    /// The marked statement as it stands, for an answer that may be any text.
    pub fn marked_text(&self) -> Option<String> {
        self.marked(|statement| Stated::One(statement.text.to_owned()))?
            .one()
    }
}
