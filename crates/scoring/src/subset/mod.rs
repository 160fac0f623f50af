//! A part of a bank. Its name says all that is needed to draw it again, so a subset goes wherever a
//! bank's name does: in links, runs, quizzes and commands. The same name must give the same
//! questions in every release.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::ops::RangeInclusive;
use vitalscope_message::{Error, Result, messages};
use vitalscope_model::{Bank, BankId, Question, filter};
use vitalscope_source::sha256;

/// What stands between a bank's name and its subset's.
pub const SEPARATOR: char = '~';
/// So many places still make an address that can be shared.
pub const MAX_PICKED: usize = 300;
const CHECK_LENGTH: usize = 6;

/// One or more cuts, each made in what the one before it left.
#[derive(Clone, Debug, PartialEq)]
pub struct Subset(Vec<Cut>);

/// One step from a bank to a part of it.
#[derive(Clone, Debug, PartialEq)]
pub enum Cut {
    /// `only-FACET=VALUE,FACET=VALUE`, with each value encoded as in a URL's query.
    Only(Vec<(String, String)>),
    /// `SIZE-SEED`, or `SIZE-SEED-FACET` to give each value of a facet its share.
    Sample {
        /// How many to draw.
        size: usize,
        /// The same seed draws the same questions.
        seed: u64,
        /// The facet whose shares the sample keeps.
        facet: Option<String>,
    },
    /// `people-FIRST-LAST-SEED`: all the questions about some of the people, who are shuffled.
    People {
        /// Their places in the shuffled order, from 1.
        places: RangeInclusive<usize>,
        /// The same seed gives the same order.
        seed: u64,
    },
    /// `picked-PLACE.PLACE-CHECK`. Places count from 1, and the check is a digest of their ids.
    Picked {
        /// Their places in the bank.
        places: Vec<usize>,
        /// A digest by which another bank is noticed.
        check: String,
    },
}

messages! {
    /// Why a subset cannot be drawn.
    pub enum SubsetError {
        UnknownFacet { facet: String, bank: String } = "subset-unknown-facet",
        BankChanged { bank: String } = "subset-bank-changed",
    }
}

impl From<SubsetError> for Error {
    fn from(error: SubsetError) -> Self {
        Self::input(error)
    }
}

fn check_of(ids: &[&str]) -> String {
    sha256(ids.join(" ").as_bytes())[..CHECK_LENGTH].into()
}

/// The name of the whole bank, and the subset if the name has one.
pub fn split(name: &str) -> (&str, Option<Subset>) {
    for (at, _) in name.match_indices(SEPARATOR) {
        if let Some(subset) = Subset::parse(&name[at + 1..]) {
            return (&name[..at], Some(subset));
        }
    }
    (name, None)
}

/// The subset that a bank's name ends in.
pub fn of(bank: &BankId) -> Option<Subset> {
    split(&bank.name).1
}

/// The bank that it is a part of.
pub fn whole(bank: &BankId) -> BankId {
    BankId {
        name: split(&bank.name).0.into(),
        ..bank.clone()
    }
}

/// Takes from each value of the facet in proportion. A larger sample holds every smaller one.
fn sample(questions: &[Question], size: usize, seed: u64, facet: Option<&str>) -> Vec<usize> {
    let mut shuffled: Vec<_> = (0..questions.len()).collect();
    shuffled.sort_by_cached_key(|index| {
        sha256(format!("{seed} {}", questions[*index].original_id()).as_bytes())
    });
    let mut strata = BTreeMap::<_, Vec<_>>::new();
    for index in shuffled {
        let value = facet.and_then(|facet| questions[index].facets.get(facet));
        strata.entry(value).or_default().push(index);
    }
    let mut turns = Vec::new();
    for stratum in strata.values() {
        for (nth, index) in stratum.iter().enumerate() {
            turns.push(((nth as f64 + 0.5) / stratum.len() as f64, *index));
        }
    }
    turns.sort_by(|a, b| a.0.total_cmp(&b.0));
    turns
        .into_iter()
        .take(size)
        .map(|(_, index)| index)
        .collect()
}

fn of_people(
    questions: &[Question],
    places: &RangeInclusive<usize>,
    seed: u64,
) -> Result<Vec<usize>> {
    let mut people = Vec::from_iter(BTreeSet::from_iter(questions.iter().map(Question::person)));
    people.sort_by_cached_key(|person| sha256(format!("{seed} {person}").as_bytes()));
    let chosen = (1..)
        .zip(people)
        .filter(|(place, _)| places.contains(place));
    let chosen: BTreeSet<_> = chosen.map(|(_, person)| person).collect();
    if chosen.is_empty() {
        return Err(filter::FilterError::NothingPasses.into());
    }
    Ok((0..questions.len())
        .filter(|at| chosen.contains(questions[*at].person()))
        .collect())
}

fn parse_filter(text: &str) -> Option<(String, String)> {
    let mut pairs = form_urlencoded::parse(text.as_bytes()).into_owned();
    pairs.next().filter(|(_, value)| !value.is_empty())
}

impl Cut {
    fn parse(text: &str) -> Option<Self> {
        let positive = |text: &str| text.parse().ok().filter(|number| *number > 0);
        let is_word = |text: &str| text.bytes().all(|byte| byte.is_ascii_alphanumeric());
        let cut = match text.split('-').collect::<Vec<_>>()[..] {
            ["only", ..] => {
                let filters = text.strip_prefix("only-")?.split(',');
                Self::Only(filters.map(parse_filter).collect::<Option<_>>()?)
            }
            ["people", first, last, seed] => Self::People {
                places: positive(first)?..=positive(last)?,
                seed: seed.parse().ok()?,
            },
            ["picked", places, check] if check.len() == CHECK_LENGTH && is_word(check) => {
                let places: Vec<_> = places.split('.').map(positive).collect::<Option<_>>()?;
                places.is_sorted_by(|a, b| a < b).then(|| Self::Picked {
                    places,
                    check: check.into(),
                })?
            }
            [size, seed, ref facet @ ..] if facet.iter().all(|facet| is_word(facet)) => {
                Self::Sample {
                    size: positive(size)?,
                    seed: seed.parse().ok()?,
                    facet: facet.first().map(|facet| (*facet).into()),
                }
            }
            _ => return None,
        };
        // Each subset has one name, by which its runs are kept together.
        (cut.to_string() == text).then_some(cut)
    }

    /// Those of a bank's ids that are chosen. None if there are none.
    pub fn picked<'a>(
        ids: impl Iterator<Item = &'a str>,
        is_chosen: impl Fn(&str) -> bool,
    ) -> Option<Self> {
        let (places, ids): (Vec<_>, Vec<_>) =
            (1..).zip(ids).filter(|(_, id)| is_chosen(id)).unzip();
        (!ids.is_empty()).then(|| Self::Picked {
            places,
            check: check_of(&ids),
        })
    }

    /// The id of what this cut leaves of a bank.
    pub fn of_bank(&self, bank: &BankId) -> BankId {
        Subset(vec![self.clone()]).of_bank(bank)
    }

    fn short_name(&self) -> String {
        match self {
            Self::Only(_) | Self::Sample { .. } | Self::People { .. } => self.to_string(),
            Self::Picked { check, .. } => format!("picked-…-{check}"),
        }
    }

    fn indices(&self, bank: &Bank) -> Result<Vec<usize>> {
        let questions = &bank.questions;
        match self {
            Self::Only(filters) => Ok(filter::places(questions, filters)?),
            Self::People { places, seed } => of_people(questions, places, *seed),
            Self::Sample { size, seed, facet } => {
                if let Some(facet) = facet
                    && questions
                        .iter()
                        .all(|question| question.facets.get(facet).is_none())
                {
                    return Err(SubsetError::UnknownFacet {
                        facet: facet.clone(),
                        bank: bank.id.name.clone(),
                    }
                    .into());
                }
                Ok(sample(questions, *size, *seed, facet.as_deref()))
            }
            Self::Picked { places, check } => {
                let id = |place: &usize| Some(questions.get(place - 1)?.id.as_str());
                match places.iter().map(id).collect::<Option<Vec<_>>>() {
                    Some(ids) if check_of(&ids) == *check => {
                        Ok(places.iter().map(|place| place - 1).collect())
                    }
                    _ => Err(SubsetError::BankChanged {
                        bank: bank.id.name.clone(),
                    }
                    .into()),
                }
            }
        }
    }

    /// Its questions stay in the bank's order.
    pub fn draw(&self, bank: &Bank) -> Result<Bank> {
        let mut indices = self.indices(bank)?;
        indices.sort_unstable();
        Ok(Bank {
            id: self.of_bank(&bank.id),
            origin: bank.origin.clone(),
            commit: bank.commit.clone(),
            questions: indices
                .into_iter()
                .map(|index| bank.questions[index].clone())
                .collect(),
        })
    }
}

impl Subset {
    /// Reads what follows the separator in a name.
    pub fn parse(text: &str) -> Option<Self> {
        let cuts = text.split(SEPARATOR).map(Cut::parse);
        cuts.collect::<Option<_>>().map(Self)
    }

    /// In the order in which they are made.
    pub fn cuts(&self) -> &[Cut] {
        &self.0
    }

    /// The id of this part of a bank.
    pub fn of_bank(&self, bank: &BankId) -> BankId {
        BankId {
            name: format!("{}{SEPARATOR}{self}", bank.name),
            ..bank.clone()
        }
    }

    /// As a heading can hold it.
    pub fn short_name(&self) -> String {
        self.joined(Cut::short_name)
    }

    fn joined(&self, name: fn(&Cut) -> String) -> String {
        let names: Vec<_> = self.0.iter().map(name).collect();
        names.join(&SEPARATOR.to_string())
    }

    /// Its questions, from the whole bank.
    pub fn draw(&self, bank: &Bank) -> Result<Bank> {
        let mut part = Cow::Borrowed(bank);
        for cut in &self.0 {
            part = Cow::Owned(cut.draw(&part)?);
        }
        Ok(part.into_owned())
    }
}

impl fmt::Display for Subset {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.joined(Cut::to_string))
    }
}

impl fmt::Display for Cut {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Only(filters) => {
                let encoded = |(facet, value): &(String, String)| {
                    form_urlencoded::Serializer::new(String::new())
                        .append_pair(facet, value)
                        .finish()
                };
                let filters: Vec<_> = filters.iter().map(encoded).collect();
                write!(formatter, "only-{}", filters.join(","))
            }
            Self::Sample {
                size,
                seed,
                facet: None,
            } => write!(formatter, "{size}-{seed}"),
            Self::Sample {
                size,
                seed,
                facet: Some(facet),
            } => write!(formatter, "{size}-{seed}-{facet}"),
            Self::People { places, seed } => write!(
                formatter,
                "people-{}-{}-{seed}",
                places.start(),
                places.end()
            ),
            Self::Picked { places, check } => {
                let places: Vec<_> = places.iter().map(usize::to_string).collect();
                write!(formatter, "picked-{}-{check}", places.join("."))
            }
        }
    }
}

#[cfg(test)]
mod tests;
