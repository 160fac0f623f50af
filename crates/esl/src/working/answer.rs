//! What a recipe arrives at, as parts that can be compared one by one.

use super::items::{DECIMALS, Item, Items, Lack};
use super::recipe::Field;
use std::fmt;
use vitalscope_model::Day;
use vitalscope_text::figures;

#[derive(Clone, Debug, PartialEq)]
pub enum Part {
    /// A name, a date or a word.
    Text(String),
    /// A count has no decimals.
    Number { value: f64, decimals: usize },
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Answer {
    /// A list has one for each of its items.
    pub rows: Vec<Vec<Part>>,
}

impl Answer {
    /// Its value and decimals, if it is one number.
    pub fn number(&self) -> Option<(f64, usize)> {
        let [row] = &self.rows[..] else { return None };
        match row[..] {
            [Part::Number { value, decimals }] => Some((value, decimals)),
            _ => None,
        }
    }

    /// Each row, as a reply would write it in a list.
    pub fn lines(&self) -> Vec<String> {
        let is_day = |text: &str| Day::parse(text).is_some();
        let line = |row: &Vec<Part>| match &row[..] {
            [Part::Text(name), Part::Text(day)] if is_day(day) && !is_day(name) => {
                format!("{name} ({day})")
            }
            [Part::Text(first), Part::Text(second)] if !is_day(first) => {
                format!("{first} → {second}")
            }
            [label, value] if self.rows.len() > 1 => format!("{label}: {value}"),
            _ => row
                .iter()
                .map(Part::to_string)
                .collect::<Vec<_>>()
                .join(", "),
        };
        self.rows.iter().map(line).collect()
    }
}

impl fmt::Display for Part {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => formatter.write_str(text),
            Self::Number { value, decimals } => {
                formatter.write_str(&figures::rounded(*value, *decimals))
            }
        }
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.rows.is_empty() {
            return formatter.write_str("[]");
        }
        formatter.write_str(&self.lines().join("; "))
    }
}

/// None where the item has no such field.
pub fn field(items: &Items, item: &Item, field: Field) -> Option<Vec<Part>> {
    let number = |value: f64, decimals| {
        value
            .is_finite()
            .then(|| vec![Part::Number { value, decimals }])
    };
    let text = match field {
        Field::Value => return number(item.value, items.decimals),
        Field::Names => {
            return Some(
                item.members()
                    .iter()
                    .map(|member| Part::Text(member.name.to_string()))
                    .collect(),
            );
        }
        Field::Published => {
            let text = item.result.map_or(&*item.name, |result| &result.value);
            match text.parse() {
                Ok(value) => return number(value, DECIMALS),
                Err(_) => text.into(),
            }
        }
        Field::Name => item.name.to_string(),
        Field::CompactName => item.name.replace('-', ""),
        Field::Day => item.span.first.to_string(),
        Field::LastDay => item.span.last.to_string(),
        Field::EarlierDay => item.members().first()?.span.first.to_string(),
        Field::Indicator => items.track?.key.clone(),
        Field::EventId => item.event?.id.clone(),
        Field::EventType => item
            .event?
            .kind
            .replace('_', " ")
            .replace("long term", "long-term"),
        Field::WasInterrupted => item.event?.interrupted.is_some().to_string(),
        Field::InterruptedOn => item.event?.interrupted?.to_string(),
        Field::Status => item.result?.status.clone(),
        Field::ReferenceRange => item.result?.range.clone(),
        Field::Place(first, second) => if item.place == 0 { first } else { second }.into(),
        Field::Sign(above, other) => if item.value > 0.0 { above } else { other }.into(),
    };
    (!text.is_empty()).then(|| vec![Part::Text(text)])
}

pub fn tell(items: &Items, fields: &[Field]) -> Result<Answer, Lack> {
    let mut rows = Vec::new();
    for item in &items.all {
        let mut row = Vec::new();
        for wanted in fields {
            row.extend(field(items, item, *wanted).ok_or(Lack::Field)?);
        }
        rows.push(row);
    }
    Ok(Answer { rows })
}

pub fn values(items: &Items) -> Result<Answer, Lack> {
    tell(items, &[Field::Value])
}
