//! The people that questions are made about, and the windows that may be asked about.

use crate::gates::Ranked;
use crate::wording::SIGNALS;
use serde_json::Value;
use std::collections::BTreeMap;
use vitalscope_dice::Dice;
use vitalscope_model::{Day, Record, Span};
use vitalscope_source::Damage;
use vitalscope_text::json;
use vitalscope_wearableqa::made::View;
use vitalscope_wearableqa::raw::{Raw, WINDOW_DAYS, window_ending};

/// Windows that shared more than half of their days would count one pattern many times.
const DAYS_APART: i32 = 14;

/// Two keys, in their alphabetical order.
pub type Pair = [&'static str; 2];

pub struct Window {
    pub span: Span,
    /// The signals that have enough readings in it.
    pub signals: BTreeMap<&'static str, Ranked>,
}

pub struct Person {
    pub id: String,
    /// As a prompt shows it.
    pub record: Record,
    /// The demographics and the blood panel of their first published question.
    pub context: Value,
    /// Oldest first.
    pub windows: Vec<Window>,
}

impl Person {
    pub fn read(raw: &Raw, id: &str, seed: u64) -> Result<Self, Damage> {
        let record = raw.person(id)?.unwrap_or_default().as_written().record(id);
        let entries = raw.entries.iter().filter(|entry| entry["user_id"] == id);
        let ends = entries
            .clone()
            .map(|entry| json::string(&entry["end_date"]));
        let published: Vec<_> = ends.filter_map(Day::parse).collect();

        let span = record.span().unwrap_or_default();
        let offset = Dice::new(seed, &format!("{id} windows")).between(0, DAYS_APART - 1);
        let ends =
            (span.first.0 + WINDOW_DAYS - 1 + offset..=span.last.0).step_by(DAYS_APART as usize);
        let unused = ends.map(Day).filter(|end| !published.contains(end));
        Ok(Self {
            id: id.into(),
            context: entries
                .into_iter()
                .next()
                .map_or(Value::Null, |entry| entry["context"].clone()),
            windows: unused
                .filter_map(|end| window(&record, window_ending(end)))
                .collect(),
            record,
        })
    }

    pub fn view(&self, window: Span) -> View<'_> {
        View {
            record: &self.record,
            window,
        }
    }

    /// Dice for one purpose in one of their windows.
    pub fn dice(&self, seed: u64, window: Span, purpose: &str) -> Dice {
        Dice::new(seed, &format!("{} {} {purpose}", self.id, window.last))
    }
}

fn window(record: &Record, span: Span) -> Option<Window> {
    let view = View {
        record,
        window: span,
    };
    let ranked = |(key, _): &(&'static str, _)| {
        view.sd(key)?;
        Some((*key, Ranked::new(view.series(key)?, span)))
    };
    let signals: BTreeMap<_, _> = SIGNALS.iter().filter_map(ranked).collect();
    (!signals.is_empty()).then_some(Window { span, signals })
}
