//! Reads yes or no from a statement: from a verdict, or from the question's own verb said back.

use vitalscope_scoring::statement::{Stated, Statement, Visible};
use vitalscope_text::phrases::{
    self, clauses, denies, has_any, skip_openings, strip_closing, strip_opening,
};

/// These are a verdict whatever follows them.
const PLAIN_YES: &[&str] = &["yes", "true", "是的"];
const PLAIN_NO: &[&str] = &["false", "not true", "no it", "no the"];
/// These also open other phrases, such as "no data", so they are a verdict only where they stand
/// alone.
const LONE_YES: &[&str] = &[
    "correct", "it was", "it did", "it is", "是", "对", "对的", "正确", "有", "有的", "存在",
];
#[rustfmt::skip]
const LONE_NO: &[&str] = &[
    "no", "incorrect", "not correct", "never", "it was not", "it wasn't", "it did not", "it didn't", "it is not", "否",
    "不", "不是", "不是的", "不对", "不正确", "没有", "错", "错误", "无", "不存在",
];
const DOUBTS: &[&str] = &[
    "whether", "if", "may have", "may be", "may not", "might", "could", "possibly", "perhaps",
    "almost", "hardly", "unlikely", "doubt", "nearly", "是否", "可能", "也许", "如果",
];
const MARKS: &[char] = &[' ', '"', '\'', '[', '(', ','];

/// The word that the question turns on: "interrupted" in "…whether it was interrupted", or 中断 in
/// "是否被中断".
pub(crate) fn predicate(question: &str) -> Option<String> {
    let asked = question
        .split("End with")
        .next()?
        .trim_end_matches(|c: char| !c.is_alphanumeric());
    if let Some((_, verb)) = asked.rsplit_once("是否") {
        let verb = verb.trim_start_matches('被').trim_end_matches(['了', '过']);
        return (1..=3)
            .contains(&verb.chars().count())
            .then(|| verb.to_owned());
    }
    let last = asked.rsplit(' ').next()?;
    last.strip_suffix("ed")
        .filter(|stem| stem.len() > 3 && !stem.contains(char::is_uppercase))
        .map(str::to_owned)
}

/// The verdict that opens the text, and what follows it.
fn verdict(text: &str) -> Option<(bool, &str)> {
    let text = skip_openings(
        text,
        &["so", "therefore", "thus", "probably", "likely", "either"],
        MARKS,
    );
    let stands_alone = |rest: &&str| {
        !rest.trim_start().starts_with(char::is_alphanumeric)
            || strip_opening(rest.trim_start(), &["or", "and", "或"]).is_some()
    };
    let side =
        |plain, lone| strip_opening(text, plain).or(strip_opening(text, lone).filter(stands_alone));
    side(PLAIN_NO, LONE_NO)
        .map(|rest| (false, rest))
        .or(side(PLAIN_YES, LONE_YES).map(|rest| (true, rest)))
}

fn in_clause(clause: &str, predicate: Option<&str>) -> Stated<bool> {
    let lower = clause
        .trim_end_matches(['.', '。', '!'])
        .to_ascii_lowercase();
    let said = if let Some(before) = predicate.and_then(|stem| Some(&lower[..lower.find(stem)?])) {
        !denies(before) && !before.ends_with("un")
    } else if strip_closing(&lower, &["is true", "is yes"]).is_some() {
        true
    } else if strip_closing(&lower, &["is false", "is no", "is not true"]).is_some() {
        false
    } else {
        return Stated::Nothing;
    };
    // "Interruptions: none" denies after the word.
    if has_any(&lower, DOUBTS) || said && denies(&lower) {
        Stated::Unsure
    } else {
        Stated::One(said)
    }
}

pub fn read(statement: Statement, predicate: Option<&str>) -> Stated<bool> {
    let line = statement.line();
    if let Some((said, rest)) = verdict(line) {
        let other = strip_opening(rest.trim_start_matches(MARKS), &["or", "and", "/", "或"])
            .and_then(verdict);
        if other.is_some_and(|(other, _)| other != said) {
            return Stated::Hedge;
        }
        // "No, I can't see that record" declines.
        let declines = phrases::refuses(rest) && has_any(rest, &["i", "我"]);
        return if declines {
            Stated::Unsure
        } else {
            Stated::One(said)
        };
    }
    if phrases::refuses(line) {
        return Stated::Refusal;
    }
    let mut found = Stated::Nothing;
    for clause in clauses(line) {
        match in_clause(clause, predicate) {
            Stated::Nothing => {}
            stated if found == Stated::Nothing || found == stated => found = stated,
            _ => return Stated::Unsure,
        }
    }
    found
}

pub fn answer(visible: &Visible, question: &str) -> Stated<bool> {
    let predicate = predicate(question);
    let read = |statement: Statement| read(statement, predicate.as_deref());
    // A reply that opens with "Yes, …" has answered, however it goes on.
    let first = phrases::sentences(visible.text())
        .next()
        .filter(|first| verdict(first).is_some());
    let opening = first.filter(|_| !has_any(visible.text(), &["wait", "actually"]));
    let opening = opening.map(|text| {
        read(Statement {
            text,
            is_marked: false,
        })
    });
    match visible
        .marked(read)
        .or(opening)
        .unwrap_or_else(|| visible.answer(read))
    {
        // Any sentence can imply yes or no in words that are not known here.
        Stated::Nothing if !visible.text().is_empty() => Stated::Unsure,
        stated => stated,
    }
}
