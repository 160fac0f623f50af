//! The part of the careful reading that both benchmarks share: where a reply states its answer.

use super::Reading;
use crate::python::is_word;
use crate::search::Search;
use crate::text;

const DRAFT_TAGS: [(&str, &str); 3] =
    [("<think>", "</think>"), ("<thinking>", "</thinking>"), ("<reasoning>", "</reasoning>")];
const DRESSING: [char; 9] = [' ', '\t', '\r', '*', '_', '`', '$', '"', '#'];
/// Only so many markers, from the end, are looked at. It bounds the work on a reply that loops.
const MAX_MARKERS: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stated<T> {
    One(T),
    Hedge,
    Nothing,
}

impl<T> Stated<T> {
    pub fn one(self) -> Option<T> {
        if let Self::One(answer) = self { Some(answer) } else { None }
    }

    pub fn or(self, next: impl FnOnce() -> Self) -> Self {
        if matches!(self, Self::Nothing) { next() } else { self }
    }

    pub fn reading(self, score: impl FnOnce(T) -> Reading) -> Reading {
        match self {
            Self::One(answer) => score(answer),
            Self::Hedge => Reading::new(0.0, text::careful_hedge()),
            Self::Nothing => Reading::new(0.0, text::careful_nothing()),
        }
    }
}

/// What follows a marker such as `Answer:`.
#[derive(Clone, Copy, Debug)]
pub struct Statement<'a> {
    /// The rest of the marker's line, or else the next line that has text.
    pub line: &'a str,
    /// The same, with the lines that continue it when it starts below the marker.
    pub block: &'a str,
    /// `Answer:` and `\boxed{}` surely state an answer. "The answer is" may be only prose.
    pub is_firm: bool,
    is_boxed: bool,
}

/// The ASCII form of a full-width character.
pub fn narrow(c: char) -> char {
    match c {
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(c as u32 - 0xfee0).unwrap_or(c),
        '\u{3000}' => ' ',
        c => c,
    }
}

pub fn without_bullet(line: &str) -> Option<&str> {
    let line = line.trim_start();
    let unnumbered = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let numbered = unnumbered.strip_prefix(['.', ')']).filter(|_| unnumbered.len() < line.len());
    line.strip_prefix(['-', '*', '•']).or(numbered)?.strip_prefix(' ')
}

/// A reply without its drafts, in half-width characters.
pub struct Visible {
    text: String,
    /// Where each marker's word ends.
    markers: Vec<usize>,
}

fn boxed(after: &str) -> Option<Statement<'_>> {
    let inside = after.strip_prefix('{')?;
    let mut depth = 1;
    let end = inside.find(|c| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        depth == 0
    })?;
    let inside = inside[..end].trim();
    let wrappers = ["\\text{", "\\textbf{", "\\mathrm{", "\\mathbf{"];
    let unwrapped = wrappers.iter().find_map(|wrapper| inside.strip_prefix(wrapper)?.strip_suffix('}'));
    let line = unwrapped.unwrap_or(inside);
    Some(Statement { line, block: line, is_firm: true, is_boxed: true })
}

fn labelled<'a>(before: &str, after: &'a str) -> Option<Statement<'a>> {
    let rest = after.trim_start_matches(DRESSING).trim_start_matches('\'');
    let is_heading =
        rest.starts_with('\n') && before.rsplit('\n').next().is_some_and(|line| line.starts_with(['#', '*']));
    let is_answer = before.ends_with("答案") || before.ends_with(['r', 'R']);
    let (value, is_firm) = match rest.strip_prefix([':', '=']) {
        Some(value) => (value, is_answer),
        None if is_heading => (rest, is_answer),
        None if rest.starts_with('>') && before.ends_with("<answer") => (rest[1..].split("</").next()?, true),
        None => {
            let links = ["is", "would be", "should be", "must be", "was", "是", "为", "选"];
            let after_link =
                |link: &&str| rest.strip_prefix(link).filter(|value| !link.is_ascii() || !value.starts_with(is_word));
            let value = links.iter().find_map(after_link)?.trim_start_matches(DRESSING);
            value.strip_prefix(':').map_or((value, false), |value| (value, is_answer))
        }
    };
    let undress = |text: &'a str| text.trim_matches(DRESSING);
    let (same_line, below) = value.split_once('\n').unwrap_or((value, ""));
    let block = if undress(same_line).is_empty() {
        let below = below.trim_start_matches(|c: char| c.is_whitespace() || c == '$' || c == '`');
        below.split("\n\n").next()?.split("\r\n\r\n").next()?.trim_end()
    } else {
        undress(same_line)
    };
    Some(Statement { line: undress(block.lines().next().unwrap_or_default()), block, is_firm, is_boxed: false })
}

impl Visible {
    pub fn of(reply: &str) -> Self {
        // In UTF-8, every wide character starts with one of these two bytes.
        let may_be_wide = memchr::memchr2(0xE3, 0xEF, reply.as_bytes()).is_some();
        let mut text: String = if may_be_wide { reply.chars().map(narrow).collect() } else { reply.into() };
        for (open, close) in DRAFT_TAGS.into_iter().filter(|_| reply.contains('<')) {
            // Some templates put the opening tag in the prompt, so a lone closing tag ends a draft too.
            let mut parts: Vec<_> = text.split(close).collect();
            let last = parts.pop().unwrap_or_default();
            let kept = parts.iter().filter_map(|part| part.split_once(open).map(|(before, _)| before));
            text = kept.chain(last.split(open).next()).collect::<Vec<_>>().join("\n");
        }
        let lower = text.to_ascii_lowercase();
        let words = ["answer", "答案", "\\boxed", "correct option", "best option", "choice"];
        let ends = |word| lower.ends_of(word).rev().take(MAX_MARKERS);
        let mut markers: Vec<_> = words.into_iter().flat_map(ends).collect();
        markers.sort_unstable();
        Self { text, markers }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Last first.
    fn statements(&self) -> impl Iterator<Item = Statement<'_>> {
        self.markers.iter().rev().filter_map(|end| {
            let (before, after) = self.text.split_at(*end);
            if before.ends_with("\\boxed") { boxed(after) } else { labelled(before, after) }
        })
    }

    /// Whether the reply surely states an answer, so that none should be sought in its prose.
    pub fn has_marker(&self) -> bool {
        self.statements().any(|statement| statement.is_firm && !statement.is_boxed)
    }

    /// The last stated answer. Prose and boxes that hold no answer are passed over; a final `Answer:` never is.
    pub fn last<'a, T>(&'a self, read: impl Fn(Statement<'a>) -> Stated<T>) -> Stated<T> {
        let decided = self.statements().find_map(|statement| match read(statement) {
            Stated::Nothing if !statement.is_firm || statement.is_boxed => None,
            stated => Some(stated),
        });
        decided.unwrap_or(Stated::Nothing)
    }

    /// The last answer that is surely marked as one.
    pub fn firm(&self) -> Option<Statement<'_>> {
        self.statements().find(|statement| statement.is_firm)
    }

    /// The same, or else the last that prose introduces.
    pub fn stated(&self) -> Option<Statement<'_>> {
        self.firm().or_else(|| self.statements().next())
    }
}
