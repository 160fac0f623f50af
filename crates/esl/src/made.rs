//! How made people and their batches are named. An id says all that decides a person's files, so a
//! run finds its bank with no file.

use crate::about::{PERSON_SUFFIX, short_name};
use std::fmt;
use std::ops::RangeInclusive;

/// The maker's number. Raise it whenever a seed would give other bytes.
pub const MAKER: u32 = 1;
/// How many people a batch has, unless it is asked for others.
pub const PEOPLE: u32 = 20;
/// How long a record is, unless it is asked for otherwise.
pub const YEARS: u32 = 3;
/// The lengths that a record can have.
pub const POSSIBLE_YEARS: RangeInclusive<u32> = 1..=5;
/// The numbers that a person can have.
pub const POSSIBLE_NUMBERS: RangeInclusive<u32> = 1..=1_000_000;

/// A made person, as in `user003-made7-v1_AT_demo`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MadeId {
    /// Their place in the batch, from 1.
    pub number: u32,
    /// The batch's seed.
    pub seed: u64,
    /// The number of the maker that made them.
    pub maker: u32,
    /// The length of their record.
    pub years: u32,
    /// Whether their record and questions are in Chinese.
    pub is_chinese: bool,
    /// A digest of their events, if a user supplied those.
    pub own_events: Option<String>,
}

impl MadeId {
    /// One of a seed's people, with nothing else chosen.
    pub fn new(seed: u64, number: u32) -> Self {
        Self {
            number,
            seed,
            maker: MAKER,
            years: YEARS,
            is_chinese: false,
            own_events: None,
        }
    }

    /// Reads a person's id or short name. None for anyone who was not made.
    pub fn parse(person: &str) -> Option<Self> {
        let name = short_name(person);
        let mut parts = name.split('-');
        let number = parts.next()?.strip_prefix("user")?.parse().ok()?;
        let seed = parts.next()?.strip_prefix("made")?.parse().ok()?;
        let mut id = Self::new(seed, number);
        id.maker = parts.next()?.strip_prefix('v')?.parse().ok()?;
        for part in parts {
            match part.split_at_checked(1)? {
                ("y", years) => id.years = years.parse().ok()?,
                ("z", "h") => id.is_chinese = true,
                ("e", digest) => id.own_events = Some(digest.into()),
                _ => return None,
            }
        }
        let is_possible = POSSIBLE_YEARS.contains(&id.years) && POSSIBLE_NUMBERS.contains(&number);
        (is_possible && short_name(&id.to_string()) == name).then_some(id)
    }

    /// Whether this program can make them from their id alone.
    pub fn can_be_made(&self) -> bool {
        self.maker == MAKER && self.own_events.is_none()
    }

    /// Whether they are in the bank that `esl/made-<seed>` names.
    pub fn is_in_named_bank(&self) -> bool {
        self.number <= PEOPLE && *self == Self::new(self.seed, self.number)
    }

    /// The name of their batch.
    pub fn batch(&self) -> String {
        vitalscope_source::made::batch(self.seed)
    }
}

impl fmt::Display for MadeId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            formatter,
            "user{:03}-made{}-v{}",
            self.number, self.seed, self.maker
        )?;
        if self.years != YEARS {
            write!(formatter, "-y{}", self.years)?;
        }
        if self.is_chinese {
            formatter.write_str("-zh")?;
        }
        if let Some(digest) = &self.own_events {
            write!(formatter, "-e{digest}")?;
        }
        formatter.write_str(PERSON_SUFFIX)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    #[test]
    fn only_the_usual_people_are_in_the_named_bank() {
        let is_named = |id| MadeId::parse(id).map(|id| id.is_in_named_bank());
        assert_eq!(is_named("user020-made7-v1_AT_demo"), Some(true));
        for other in [
            "user021-made7-v1",
            "user001-made7-v0",
            "user001-made7-v1-y1",
            "user001-made7-v1-e0a",
        ] {
            assert_eq!(is_named(other), Some(false), "{other}");
        }
        for unmade in [
            "user5022",
            "user1-made7-v1",
            "user001-made7-v1-y9",
            "user001-made7-v1-",
            "user000-made7-v1",
        ] {
            assert_eq!(is_named(unmade), None, "{unmade}");
        }
    }

    proptest! {
        #[test]
        fn an_id_is_read_back(seed: u64, number in POSSIBLE_NUMBERS, years in POSSIBLE_YEARS, is_chinese: bool) {
            let id = MadeId { years, is_chinese, ..MadeId::new(seed, number) };
            prop_assert_eq!(MadeId::parse(&id.to_string()), Some(id));
        }
    }
}
