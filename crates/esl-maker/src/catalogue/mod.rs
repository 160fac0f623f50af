//! All that people and questions are drawn from. It is the CSV files in the crate's `catalogue`
//! folder, whose README explains their columns.

mod formula;
mod indicator;

pub use formula::Formula;
pub use indicator::Indicator;

use crate::questions::Kind;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use std::error::Error;
use std::sync::LazyLock;
use vitalscope_esl::made::MadeId;

#[expect(clippy::expect_used, reason = "its files are a part of the program")]
pub static CATALOGUE: LazyLock<Catalogue> =
    LazyLock::new(|| Catalogue::read().expect("the catalogue is well formed"));

pub struct Catalogue {
    /// The devices' and then the labs'. Each comes after those that it is computed from.
    pub indicators: Vec<Indicator>,
    pub conditions: Vec<Condition>,
    pub happenings: Vec<Happening>,
    pub kinds: Vec<Kind>,
    phrases: Vec<Phrase>,
}

/// A chronic condition. Its diagnosis and its treatment are happenings that are named after it.
#[derive(Deserialize)]
pub struct Condition {
    pub id: String,
    pub name: String,
    pub name_zh: String,
    pub youngest: i32,
    pub women: f64,
    pub men: f64,
    pub panel: String,
    shifts: String,
    #[serde(skip)]
    pub changes: Vec<(usize, f64)>,
    pub medication: String,
    pub medication_zh: String,
    pub symptoms: String,
    pub symptoms_zh: String,
}

/// A kind of event.
#[derive(Deserialize)]
pub struct Happening {
    pub id: String,
    pub name: String,
    pub name_zh: String,
    #[serde(rename = "type")]
    pub event_type: String,
    pub per_year: f64,
    pub shortest: i32,
    pub longest: i32,
    pub rise: f64,
    pub fade: f64,
    pub month: i32,
    pub excludes: String,
    more_with: String,
    /// A trait of a person, and how many more a year they have for it.
    #[serde(skip)]
    pub more: Vec<(String, f64)>,
    effects: String,
    #[serde(skip)]
    pub changes: Vec<(usize, f64)>,
}

#[derive(Deserialize)]
struct Phrase {
    topic: String,
    text: String,
    text_zh: String,
}

/// Whichever of the two is in a person's language.
pub fn worded<'a>(person: &MadeId, english: &'a str, chinese: &'a str) -> &'a str {
    if person.is_chinese { chinese } else { english }
}

fn rows<T: DeserializeOwned>(file: &str) -> csv::Result<Vec<T>> {
    csv::Reader::from_reader(file.as_bytes())
        .deserialize()
        .collect()
}

/// Reads `name:1.5 other:-2`.
fn pairs(list: &str) -> Result<Vec<(String, f64)>, Box<dyn Error>> {
    let mut pairs = Vec::new();
    for pair in list.split_whitespace() {
        let (name, number) = pair.split_once(':').ok_or(pair)?;
        pairs.push((name.into(), number.parse()?));
    }
    Ok(pairs)
}

/// The same, where each name is that of an indicator that can be moved.
fn changes(list: &str, indicators: &[Indicator]) -> Result<Vec<(usize, f64)>, Box<dyn Error>> {
    let mut changes = Vec::new();
    for (id, change) in pairs(list)? {
        let is_it = |indicator: &Indicator| indicator.id == id && indicator.can_be_moved();
        changes.push((indicators.iter().position(is_it).ok_or(id)?, change));
    }
    Ok(changes)
}

impl Catalogue {
    fn read() -> Result<Self, Box<dyn Error>> {
        let devices: Vec<Indicator> = rows(include_str!("../../catalogue/devices.csv"))?;
        let labs: Vec<Indicator> = rows(include_str!("../../catalogue/labs.csv"))?;
        let labs = labs.into_iter().map(|lab| Indicator {
            is_lab: true,
            ..lab
        });
        let mut indicators = Vec::new();
        for mut indicator in devices.into_iter().chain(labs) {
            indicator.computed = Formula::parse(&indicator.formula, &indicators)?;
            indicators.push(indicator);
        }

        let mut conditions: Vec<Condition> = rows(include_str!("../../catalogue/conditions.csv"))?;
        for condition in &mut conditions {
            condition.changes = changes(&condition.shifts, &indicators)?;
        }
        let mut happenings: Vec<Happening> = rows(include_str!("../../catalogue/events.csv"))?;
        for happening in &mut happenings {
            happening.changes = changes(&happening.effects, &indicators)?;
            happening.more = pairs(&happening.more_with)?;
        }
        Ok(Self {
            indicators,
            conditions,
            happenings,
            kinds: rows(include_str!("../../catalogue/questions.csv"))?,
            phrases: rows(include_str!("../../catalogue/phrases.csv"))?,
        })
    }

    pub fn happening(&self, id: &str) -> Option<&Happening> {
        self.happenings.iter().find(|happening| happening.id == id)
    }

    /// Every phrase on a topic, in a person's language.
    pub fn phrases(&self, topic: &str, person: &MadeId) -> Vec<&str> {
        let on_topic = self.phrases.iter().filter(|phrase| phrase.topic == topic);
        on_topic
            .map(|phrase| worded(person, &phrase.text, &phrase.text_zh))
            .collect()
    }

    /// The phrase on a topic that has only one.
    pub fn phrase(&self, topic: &str, person: &MadeId) -> String {
        self.phrases(topic, person).concat()
    }
}
