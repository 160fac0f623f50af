//! The one kind of value that every operation takes and gives: a list of dated items.

use std::borrow::Cow;
use std::rc::Rc;
use vitalscope_message::messages;
use vitalscope_model::{Event, LabResult, Series, Span};

/// As most published answers are rounded.
pub(crate) const DECIMALS: usize = 4;

/// What the items of a list are.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Noun {
    Reading,
    Result,
    Exam,
    Event,
    Indicator,
    Day,
    Step,
    Run,
    Group,
    Pair,
    Entry,
    /// A single value that was computed or picked.
    #[default]
    Figure,
}

#[derive(Clone, Debug, Default)]
pub struct Item<'a> {
    pub name: Cow<'a, str>,
    pub span: Span,
    /// Items directly follow each other if their places do. A reading's place is its day.
    pub place: i32,
    /// Not a number for a result that is a phrase.
    pub value: f64,
    /// What a group, run, step, pair, exam or series holds.
    pub members: Option<Rc<Items<'a>>>,
    pub event: Option<&'a Event>,
    pub result: Option<&'a LabResult>,
}

impl<'a> Item<'a> {
    pub fn members(&self) -> &[Item<'a>] {
        self.members.as_ref().map_or(&[], |members| &members.all)
    }

    /// An item that holds others, with their number as its value.
    pub fn holding(name: impl Into<Cow<'a, str>>, members: Items<'a>) -> Self {
        Self {
            name: name.into(),
            span: members.span().unwrap_or_default(),
            value: members.all.len() as f64,
            members: Some(Rc::new(members)),
            ..Self::default()
        }
    }

    /// What a sentence calls it.
    pub fn label(&self) -> String {
        match (self.name.is_empty(), self.result) {
            (true, _) => self.span.to_string(),
            (false, Some(_)) => format!("{}, {}", self.name, self.span),
            (false, None) => self.name.to_string(),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Items<'a> {
    pub(crate) noun: Noun,
    pub all: Vec<Item<'a>>,
    /// The series on whose scale the values can be drawn.
    pub track: Option<&'a Series>,
    /// To how many an answer rounds the values. Counts have none.
    pub decimals: usize,
}

impl<'a> Items<'a> {
    /// A list whose values are counts, with each item placed after the one before.
    pub fn counted(noun: Noun, mut all: Vec<Item<'a>>) -> Self {
        for (item, place) in all.iter_mut().zip(0..) {
            item.place = place;
        }
        Self {
            noun,
            all,
            track: None,
            decimals: 0,
        }
    }

    pub fn figure(value: f64, span: Span, decimals: usize) -> Self {
        let item = Item {
            value,
            span,
            ..Item::default()
        };
        Self {
            all: vec![item],
            decimals,
            ..Self::default()
        }
    }

    /// Other items of the same sort.
    pub fn like(&self, all: Vec<Item<'a>>) -> Self {
        Self { all, ..*self }
    }

    /// Other items, whose values are not on the track's scale.
    pub fn derived(&self, all: Vec<Item<'a>>) -> Self {
        Self {
            noun: self.noun,
            all,
            track: None,
            decimals: DECIMALS,
        }
    }

    pub fn filtered(&self, passes: impl Fn(&Item<'a>) -> bool) -> Self {
        self.like(
            self.all
                .iter()
                .filter(|item| passes(item))
                .cloned()
                .collect(),
        )
    }

    pub fn first(&self) -> Result<&Item<'a>, Lack> {
        self.all.first().ok_or(Lack::Nothing)
    }

    pub fn values(&self) -> Vec<f64> {
        self.all.iter().map(|item| item.value).collect()
    }

    pub fn span(&self) -> Option<Span> {
        self.all.iter().map(|item| item.span).reduce(Span::union)
    }
}

messages! {
    /// Why a recipe stopped.
    pub enum Lack {
        Indicator = "lack-indicator",
        Event = "lack-event",
        Readings { indicator: String } = "lack-readings",
        Results { indicator: String } = "lack-results",
        InSpan { span: String } = "lack-in-span",
        Field = "lack-field",
        Nothing = "lack-nothing",
        Undefined = "lack-undefined",
        Slot = "lack-slot",
    }
}
