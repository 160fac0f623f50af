//! Reads the one number that a statement gives as its answer, among those that only say how it was
//! found.

use super::{forms, units};
use crate::dates;
use crate::numeral::{FALLS, Number, Token, tokens};
use vitalscope_scoring::statement::{Stated, Statement, Visible};
use vitalscope_text::phrases::{self, has_any};

/// Words that can stand between a number and the word that governs it.
#[rustfmt::skip]
const QUALIFIERS: &[&str] = &[
    "the", "a", "an", "all", "about", "around", "approximately", "roughly", "nearly", "exactly", "only", "just", "my",
    "your", "last", "past", "first", "total", "约",
];
/// A number after one of these is a setting, a bound or a sample size.
#[rustfmt::skip]
const SETTING: &[&str] = &[
    "over", "under", "across", "from", "on", "during", "per", "above", "below", "than", "among", "since", "until",
    "using", "vs", "versus", "not", "least", "most", "exceeded", "exceeding", "threshold", "window", "step", "于", "过", "从",
];
/// A number after one of these is the answer only where there is no other: "It held for 42 days".
const DURATION: &[&str] = &[
    "for", "in", "within", "after", "before", "day", "week", "at", "with", "在", "第",
];
const ALTERNATIVES: &[&str] = &["or", "maybe", "possibly", "perhaps", "或", "者"];
const REASONS: &[&str] = &[
    "because",
    "which",
    "where",
    "when",
    "based",
    "given",
    "compared",
    "confidence",
    "although",
    "though",
];
/// With one of these, a number in words is only a part of the value.
const PARTS: &[&str] = &[
    "point", "half", "third", "thirds", "quarter", "quarters", "fifth", "fifths", "dozen",
];

/// What a question asks for, which decides whether "5/7" is five or a fraction.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Asked {
    Count,
    Share,
    Other,
}

impl Asked {
    fn by(question: &str) -> Self {
        let count = has_any(
            question,
            &[
                "how many",
                "number of",
                "count",
                "多少天",
                "多少次",
                "多少个",
                "几",
            ],
        );
        let share = has_any(
            question,
            &[
                "fraction",
                "percentage",
                "proportion",
                "ratio",
                "share",
                "比例",
                "百分比",
                "占比",
            ],
        );
        match (count, share) {
            (true, false) => Self::Count,
            (false, true) => Self::Share,
            _ => Self::Other,
        }
    }
}

/// How likely a number is to be the answer, by the words around it. The likeliest comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Value,
    Duration,
    Setting,
}

/// The token that governs the number at `at`.
fn governor(tokens: &[Token], at: usize) -> Option<&Token> {
    tokens[..at]
        .iter()
        .rev()
        .take(4)
        .find(|token| !token.is_word(QUALIFIERS) && !token.is_mark("~≈"))
}

fn role(tokens: &[Token], at: usize, follows_number: bool) -> Role {
    let governor = governor(tokens, at);
    let is_after = |words: &[&str]| governor.is_some_and(|token| token.is_word(words));
    let is_sample_size =
        matches!(&tokens[..at], [.., name, Token::Mark('=')] if name.is_word(&["n"]));
    let is_year = tokens[at]
        .number()
        .is_some_and(|number| number.text.len() == 4 && number.text.starts_with("20"));
    let is_adjective = matches!(tokens[at + 1..], [Token::Mark('-'), Token::Word(_), ..]);
    // As in the unit ×10^9/L.
    let is_power = matches!(tokens.get(at + 1), Some(Token::Word(word)) if word.starts_with('^'));
    let is_month = |token: &Token| matches!(token, Token::Word(word) if phrases::is_month(word));
    let mut earlier = tokens[..at]
        .iter()
        .rev()
        .filter(|token| !token.is_mark("."));
    let is_day = earlier
        .next()
        .into_iter()
        .chain(tokens.get(at + 1))
        .any(is_month);
    if is_after(SETTING)
        || is_day
        || is_power
        || is_sample_size
        || governor.is_some_and(|token| token.is_mark("±<>≤≥"))
        || is_year && is_after(&["in", "of"])
        || follows_number && is_after(&["of", "to", "到", "至"])
    {
        Role::Setting
    } else if is_adjective || is_after(DURATION) {
        Role::Duration
    } else {
        Role::Value
    }
}

/// Each number's place and role. Numbers in words count only where there is none in digits.
fn roles(tokens: &[Token]) -> Vec<(usize, Role)> {
    let has_digits = tokens
        .iter()
        .filter_map(Token::number)
        .any(|number| !number.is_spelled);
    let mut roles = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        if token
            .number()
            .is_some_and(|number| !(has_digits && number.is_spelled))
        {
            roles.push((at, role(tokens, at, !roles.is_empty())));
        }
    }
    roles
}

fn word_after(tokens: &[Token], at: usize) -> &str {
    match tokens.get(at + 1) {
        Some(Token::Word(word)) => word,
        _ => "",
    }
}

/// What a second number that is offered beside the first comes to. It is a hedge only in the form
/// "A or B": after arithmetic, or in another unit, it may be the same amount said again.
fn alternative(tokens: &[Token]) -> Option<Stated<Number>> {
    let numbers = tokens.iter().enumerate();
    let numbers: Vec<_> = numbers
        .filter_map(|(at, token)| Some((at, token.number()?)))
        .collect();
    let (first_at, first) = *numbers.first()?;
    let (at, _) = *numbers.iter().find(|(at, number)| {
        *number != first && governor(tokens, *at).is_some_and(|token| token.is_word(ALTERNATIVES))
    })?;
    let [own, other] = [first_at, at].map(|at| word_after(tokens, at));
    let is_other_unit = own != other && units::is_unit(own) && units::is_unit(other);
    let has_arithmetic = tokens[first_at..at]
        .iter()
        .any(|token| token.is_mark("+-—×*/÷="));
    Some(if is_other_unit || has_arithmetic {
        Stated::Unsure
    } else {
        Stated::Hedge
    })
}

fn is_range(tokens: &[Token], at: usize) -> bool {
    let is_between = governor(tokens, at).is_some_and(|token| token.is_word(&["between"]));
    match &tokens[at + 1..] {
        [join, Token::Number(_), ..] => {
            is_between || join.is_mark("-~—") || join.is_word(&["to", "到", "至"])
        }
        _ => false,
    }
}

/// The statement up to the first aside that follows a value, and after the last `=` of any
/// arithmetic.
fn main_part(tokens: &[Token]) -> &[Token] {
    let Some((first, _)) = roles(tokens)
        .into_iter()
        .find(|(_, role)| *role == Role::Value)
    else {
        return tokens;
    };
    let is_aside = |at: &usize| {
        let is_subtraction = matches!(
            tokens[at - 1..],
            [Token::Number(_), Token::Mark('—'), Token::Number(_), ..]
        );
        tokens[*at].is_mark("—[") && !is_subtraction || tokens[*at].is_word(REASONS)
    };
    let main = &tokens[..(first + 1..tokens.len())
        .find(is_aside)
        .unwrap_or(tokens.len())];
    let is_operation =
        |window: &[Token]| window[0].is_mark("+-—×*/÷") && window[1].number().is_some();
    let has_arithmetic = |part: &[Token]| {
        part.windows(2).any(is_operation)
            || part
                .iter()
                .filter_map(Token::number)
                .any(|number| number.is_fraction)
    };
    match main.iter().rposition(|token| token.is_mark("=≈")) {
        Some(at)
            if at > first
                && has_arithmetic(&main[first..at])
                && !main[first..].contains(&Token::Mark(',')) =>
        {
            &main[at + 1..]
        }
        _ => main,
    }
}

/// Turns "5/7" and "5 of 7" into the one number that the question wants. None where that is not
/// clear.
fn with_shares_resolved(tokens: &[Token], asked: Asked) -> Option<Vec<Token>> {
    let mut resolved = Vec::new();
    let mut rest = tokens;
    while let Some(first) = rest.first() {
        let (part, whole, is_slash, after) = match rest {
            [
                Token::Number(part),
                Token::Mark('/'),
                Token::Number(whole),
                after @ ..,
            ] => (part, whole, true, after),
            [Token::Number(part), of, Token::Number(whole), after @ ..] if of.is_word(&["of"]) => {
                (part, whole, false, after)
            }
            [
                Token::Number(part),
                out,
                _,
                Token::Number(whole),
                after @ ..,
            ] if out.is_word(&["out"]) => (part, whole, false, after),
            _ => {
                resolved.push(first.clone());
                rest = &rest[1..];
                continue;
            }
        };
        let has_unit = matches!(after.first(), Some(Token::Word(_)));
        let is_count = part.is_percent
            || asked == Asked::Count
            || asked == Asked::Other && (!is_slash || has_unit);
        if is_slash && asked != Asked::Share && part.value > whole.value {
            return None;
        }
        let text = format!("{}/{}", part.text, whole.text);
        let fraction = Number {
            text,
            value: part.value / whole.value,
            decimals: 15,
            is_fraction: true,
            ..part.clone()
        };
        resolved.push(Token::Number(if is_count {
            part.clone()
        } else {
            fraction
        }));
        rest = after;
    }
    Some(resolved)
}

/// The one value among the tokens of a sentence.
fn value(tokens: &[Token]) -> Stated<Number> {
    let roles = roles(tokens);
    let best = roles
        .iter()
        .map(|(_, role)| *role)
        .min()
        .filter(|role| *role != Role::Setting);
    let places: Vec<_> = roles
        .iter()
        .filter(|(_, role)| Some(*role) == best)
        .map(|(at, _)| *at)
        .collect();
    let numbers: Vec<_> = places
        .iter()
        .filter_map(|at| tokens[*at].number())
        .collect();
    let Some(first) = numbers.first() else {
        return Stated::Nothing;
    };
    let is_plain_list = tokens.iter().all(|token| {
        token.number().is_some() || token.is_mark(",;、.[]") || token.is_word(&["and"])
    });
    if numbers.iter().all(|number| number == first) && !is_range(tokens, places[0]) {
        let is_partial = first.is_spelled && tokens.iter().any(|token| token.is_word(PARTS));
        if is_partial || !first.value.is_finite() {
            Stated::Unsure
        } else {
            Stated::One(Number {
                unit: word_after(tokens, places[0]).into(),
                ..(*first).clone()
            })
        }
    } else if is_plain_list || places.len() <= 2 && is_range(tokens, places[0]) {
        Stated::Hedge
    } else {
        Stated::Unsure
    }
}

/// Whether a sentence that is not marked as the answer gives this number as one.
fn is_given(sentence: &str, tokens: &[Token], number: &Number, question: &str) -> bool {
    // A fraction stands where its numerator does.
    let is_it = |own: &Number| own == number || number.text.starts_with(&format!("{}/", own.text));
    let mut places = (0..tokens.len()).filter(|at| tokens[*at].number().is_some_and(is_it));
    places.any(|at| forms::gives_answer(sentence, tokens, at, question))
}

pub fn read(statement: Statement, question: &str) -> Stated<Number> {
    let line = dates::without(statement.line());
    let sentence = phrases::sentences(&line).next().unwrap_or_default();
    // A dash that stands apart may be a bullet or a minus, and 1.234,5 may be one number or two.
    let has_both_marks = |word: &str| {
        word.split_once('.')
            .is_some_and(|(_, rest)| rest.trim_end_matches(',').contains(','))
    };
    if statement.is_marked
        && (line.starts_with("- ") || line.split(' ').next().is_some_and(has_both_marks))
    {
        return Stated::Unsure;
    }
    let opens_with_number = tokens(sentence).first().and_then(Token::number).is_some();
    if !opens_with_number
        && phrases::clauses(&phrases::without_brackets(sentence))
            .next()
            .is_some_and(phrases::refuses)
    {
        let goes_on = has_any(&line, &["but", "however", "但"])
            && line.contains(|c: char| c.is_ascii_digit());
        return if goes_on {
            Stated::Unsure
        } else {
            Stated::Refusal
        };
    }
    if let Some(stated) = alternative(&tokens(&line)) {
        return stated;
    }
    // Brackets hold an aside, unless they hold the only number.
    let mut found = tokens(&phrases::without_brackets(sentence));
    if found.iter().all(|token| token.number().is_none()) && statement.is_marked {
        found = tokens(sentence);
    }
    let Some(main) = with_shares_resolved(main_part(&found), Asked::by(question)) else {
        return Stated::Unsure;
    };
    match value(&main) {
        // In prose "one" is more often a pronoun.
        Stated::One(number)
            if number.is_spelled
                && number.value == 1.0
                && !statement.is_marked
                && main.len() > 3 =>
        {
            Stated::Nothing
        }
        Stated::One(number) if units::is_other_than_asked(&number.unit, question) => Stated::Unsure,
        Stated::One(number)
            if !statement.is_marked && !is_given(sentence, &found, &number, question) =>
        {
            Stated::Unsure
        }
        Stated::One(number) => Stated::One(Number {
            is_fall: number.value > 0.0 && has_any(sentence, FALLS),
            ..number
        }),
        stated => stated,
    }
}

/// Whether a text is nothing but several numbers, one on each line.
fn is_column(text: &str) -> bool {
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    lines.clone().count() > 2 && lines.all(|line| line.parse::<f64>().is_ok())
}

pub fn answer(visible: &Visible, question: &str) -> Stated<Number> {
    match visible.answer(|statement| read(statement, question)) {
        Stated::Unsure if is_column(visible.text()) => Stated::Hedge,
        // One of the numbers that were taken for settings may be meant.
        Stated::Nothing
            if dates::without(visible.text()).contains(|c: char| c.is_ascii_digit()) =>
        {
            Stated::Unsure
        }
        stated => stated,
    }
}
