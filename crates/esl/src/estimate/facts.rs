//! Splits a gold text into the facts that a reply must state.

use crate::dates;
use crate::numeral::{self, FALLS, Number};
use crate::official::normalise;
use vitalscope_model::Span;
use vitalscope_scoring::statement::narrow;

pub(crate) const YES_OR_NO: usize = 0;
/// Each group holds the sides of one question, and each side its synonyms.
pub(crate) const SIDES: &[&[&[&str]]] = &[
    &[
        &["yes", "true", "是的"],
        &["no", "false", "never", "否", "从未"],
    ],
    &[
        &["abnormal", "out of range", "outside the", "异常"],
        &["normal", "in range", "within the", "正常"],
    ],
    &[
        &["positive", "beneficial", "阳性"],
        &["negative", "harmful", "阴性"],
        &["neutral"],
    ],
    &[
        &[
            "increase",
            "increased",
            "increases",
            "rose",
            "raised",
            "gained",
            "up",
            "上升",
        ],
        FALLS,
    ],
    &[
        &["improving", "improved", "better"],
        &["worsening", "worsened", "worse", "deteriorating"],
        &["stable"],
    ],
    &[&["male", "man", "男"], &["female", "woman", "女"]],
    &[
        &["first window", "window 1", "earlier window"],
        &["second window", "window 2", "later window"],
    ],
    &[
        &["q1", "first quarter", "第一季度"],
        &["q2", "second quarter", "第二季度"],
        &["q3", "third quarter", "第三季度"],
        &["q4", "fourth quarter", "第四季度"],
    ],
];

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Date(Span),
    Number(Number),
    /// A group of `SIDES`, and the side.
    Side(usize, usize),
    /// An option of the question.
    Letter(char),
    /// An indicator's key or an event's id: one word, in which every part matters.
    Key(String),
    /// Several words, as in an event's name.
    Name(String),
}

impl Value {
    /// Whether the two could be rival answers to one question.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        let scale = |span: &Span| [1, 7, 31].iter().position(|days| span.days() <= *days);
        match (self, other) {
            (Self::Date(a), Self::Date(b)) => scale(a) == scale(b),
            (Self::Side(a, _), Self::Side(b, _)) => a == b,
            _ => std::mem::discriminant(self) == std::mem::discriminant(other),
        }
    }
}

pub struct Fact {
    pub written: String,
    pub value: Value,
}

/// Text in lower case, with CamelCase split and punctuation dropped.
pub fn words(text: &str) -> String {
    normalise(&text.replace(['_', '(', ')', ':', ',', '='], " "))
}

fn side(name: &str) -> Option<Value> {
    let mut groups = SIDES.iter().enumerate();
    groups.find_map(|(group, sides)| {
        Some(Value::Side(
            group,
            sides.iter().position(|side| side.contains(&name))?,
        ))
    })
}

fn facts_of_piece(piece: &str) -> Vec<Fact> {
    // What stands before `=` or `:` is a label, which a reply need not repeat.
    let labelled = piece
        .split_once('=')
        .or(piece.split_once(':'))
        .filter(|(label, _)| !label.trim().contains(' '));
    let piece = labelled
        .map_or(piece, |(_, value)| value)
        .trim_matches([' ', '[', ']']);
    let piece = piece
        .trim_end_matches(|c| c == ' ' || c == ')' && piece.ends_with(" )"))
        .trim_end_matches(['(', ' ']);
    let name = words(piece);
    let numbers = numeral::all(piece);
    let opens_with_number = numbers
        .first()
        .is_some_and(|number| piece.trim_start_matches('+').starts_with(&number.text));
    let value = if let Some(side) = side(&name) {
        side
    } else if opens_with_number && piece.matches(char::is_alphabetic).count() <= 7 {
        let fact = |number: Number| Fact {
            written: number.text.clone(),
            value: Value::Number(number),
        };
        return numbers.into_iter().map(fact).collect();
    } else if name.is_empty() {
        return Vec::new();
    } else if let [letter @ b'A'..=b'Z'] = piece.as_bytes() {
        Value::Letter(char::from(*letter))
    } else if piece.contains(' ') {
        Value::Name(name)
    } else {
        Value::Key(name)
    };
    vec![Fact {
        written: piece.into(),
        value,
    }]
}

pub fn of(gold: &str) -> Vec<Fact> {
    let gold = narrow(gold);
    let dated = |(at, span): (std::ops::Range<usize>, Span)| Fact {
        written: gold[at].into(),
        value: Value::Date(span),
    };
    let mut facts: Vec<_> = dates::find(&gold).into_iter().map(dated).collect();
    let undated = dates::without(&gold);
    facts.extend(
        undated
            .split([';', '→'])
            .flat_map(|piece| piece.split(", "))
            .flat_map(facts_of_piece),
    );
    facts
}
