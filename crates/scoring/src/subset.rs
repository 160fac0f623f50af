//! A part of a bank. Its name says all that is needed to draw it again, so a subset goes wherever a
//! bank's name does: in links, runs, quizzes and commands. The same name must give the same
//! questions in every release.

use std::collections::BTreeMap;
use std::fmt;
use vitalscope_message::{Error, messages};
use vitalscope_model::{Bank, BankId, Question};
use vitalscope_source::sha256;

/// What stands between a bank's name and its subset's.
pub const SEPARATOR: char = '~';
/// So many places still make an address that can be shared.
pub const MAX_PICKED: usize = 300;
const CHECK_LENGTH: usize = 6;

#[derive(Clone, Debug, PartialEq)]
pub enum Subset {
    /// `SIZE-SEED`, or `SIZE-SEED-FACET` to give each value of a facet its share.
    Sample {
        size: usize,
        seed: u64,
        facet: Option<String>,
    },
    /// `picked-PLACE.PLACE-CHECK`. Places count from 1, and the check is a digest of their ids.
    Picked { places: Vec<usize>, check: String },
}

messages! {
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
    let parts = name.rsplit_once(SEPARATOR);
    match parts.and_then(|(whole, subset)| Some((whole, Subset::parse(subset)?))) {
        Some((whole, subset)) => (whole, Some(subset)),
        None => (name, None),
    }
}

pub fn of(bank: &BankId) -> Option<Subset> {
    split(&bank.name).1
}

pub fn whole(bank: &BankId) -> BankId {
    BankId {
        name: split(&bank.name).0.into(),
        ..bank.clone()
    }
}

/// Takes from each value of the facet in proportion. A larger sample holds every smaller one.
fn sample(questions: &[Question], size: usize, seed: u64, facet: Option<&str>) -> Vec<usize> {
    let mut shuffled: Vec<_> = (0..questions.len()).collect();
    shuffled
        .sort_by_cached_key(|index| sha256(format!("{seed} {}", questions[*index].id).as_bytes()));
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

impl Subset {
    pub fn parse(text: &str) -> Option<Self> {
        let positive = |text: &str| text.parse().ok().filter(|number| *number > 0);
        let is_word = |text: &str| text.bytes().all(|byte| byte.is_ascii_alphanumeric());
        let subset = match text.split('-').collect::<Vec<_>>()[..] {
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
        (subset.to_string() == text).then_some(subset)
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

    pub fn of_bank(&self, whole: &BankId) -> BankId {
        BankId {
            name: format!("{}{SEPARATOR}{self}", whole.name),
            ..whole.clone()
        }
    }

    /// As a heading can hold it.
    pub fn short_name(&self) -> String {
        match self {
            Self::Sample { .. } => self.to_string(),
            Self::Picked { check, .. } => format!("picked-…-{check}"),
        }
    }

    fn indices(&self, bank: &Bank) -> Result<Vec<usize>, SubsetError> {
        let questions = &bank.questions;
        match self {
            Self::Sample { size, seed, facet } => {
                if let Some(facet) = facet
                    && questions
                        .iter()
                        .all(|question| question.facets.get(facet).is_none())
                {
                    return Err(SubsetError::UnknownFacet {
                        facet: facet.clone(),
                        bank: bank.id.name.clone(),
                    });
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
                    }),
                }
            }
        }
    }

    /// Its questions stay in the bank's order.
    pub fn draw(&self, bank: &Bank) -> Result<Bank, SubsetError> {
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

impl fmt::Display for Subset {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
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
            Self::Picked { places, check } => {
                let places: Vec<_> = places.iter().map(usize::to_string).collect();
                write!(formatter, "picked-{}-{check}", places.join("."))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Sixty questions of one dimension, thirty of another, and ten of a third.
    fn bank() -> Bank {
        let question = |number: usize| {
            let mut question = Question {
                id: format!("q{number}"),
                ..Question::default()
            };
            question.facets.add(
                "dimension",
                match number {
                    ..60 => "a",
                    60..90 => "b",
                    _ => "c",
                },
            );
            question
        };
        Bank {
            questions: (0..100).map(question).collect(),
            ..Bank::default()
        }
    }

    fn ids(name: &str, bank: &Bank) -> Result<Vec<String>, SubsetError> {
        let drawn = Subset::parse(name).unwrap().draw(bank)?;
        Ok(drawn
            .questions
            .into_iter()
            .map(|question| question.id)
            .collect())
    }

    #[test]
    fn a_name_keeps_its_questions() {
        assert_eq!(ids("3-7", &bank()).unwrap(), ["q10", "q35", "q44"]);
        assert_eq!(
            ids("3-7-dimension", &bank()).unwrap(),
            ["q10", "q44", "q75"]
        );
    }

    #[test]
    fn each_stratum_gets_its_share_and_a_larger_sample_holds_a_smaller() {
        for seed in 0..20 {
            let drawn = Subset::parse(&format!("20-{seed}-dimension"))
                .unwrap()
                .draw(&bank())
                .unwrap();
            let count = |value| {
                drawn
                    .questions
                    .iter()
                    .filter(|question| question.facets.get("dimension") == Some(value))
                    .count()
            };
            assert_eq!(["a", "b", "c"].map(count), [12, 6, 2]);
            let larger = ids(&format!("33-{seed}-dimension"), &bank()).unwrap();
            assert!(
                drawn
                    .questions
                    .iter()
                    .all(|question| larger.contains(&question.id))
            );
        }
        assert_eq!(ids("500-1", &bank()).unwrap().len(), 100);
        assert!(matches!(
            ids("5-1-colour", &bank()),
            Err(SubsetError::UnknownFacet { .. })
        ));
    }

    #[test]
    fn picked_questions_are_never_swapped_for_others() {
        let mut bank = bank();
        let all = bank.questions.iter().map(|question| question.id.as_str());
        let name = Subset::picked(all, |id| ["q99", "q4"].contains(&id))
            .unwrap()
            .to_string();
        assert_eq!(ids(&name, &bank).unwrap(), ["q4", "q99"]);
        bank.questions.swap(4, 5);
        assert!(ids(&name, &bank).is_err());
        bank.questions.truncate(50);
        assert!(ids(&name, &bank).is_err());
    }

    #[test]
    fn any_other_name_is_a_whole_banks() {
        for name in [
            "full",
            "bank~1",
            "a~0-1",
            "a~05-1",
            "a~5-1-x-y",
            "a~picked-0-abcdef",
            "a~picked-2.1-abcdef",
            "~",
        ] {
            assert_eq!(split(name), (name, None));
        }
    }
}
