//! Choosing questions by the values of their facets, as `--only` does.

use crate::Question;
use std::collections::BTreeSet;
use vitalscope_message::{Error, messages};

messages! {
    /// Why a filter selects nothing.
    pub enum FilterError {
        UnknownFacet { facet: String } = "filter-unknown-facet",
        UnknownValue { facet: String, value: String, nearest: String } = "filter-unknown-value",
        NothingPasses = "nothing-selected",
    }
}

impl From<FilterError> for Error {
    fn from(error: FilterError) -> Self {
        Self::input(error)
    }
}

fn check(questions: &[Question], facet: &str, value: &str) -> Result<(), FilterError> {
    let values = questions.iter().filter_map(|asked| asked.facets.get(facet));
    let values: BTreeSet<_> = values.collect();
    if values.contains(value) {
        return Ok(());
    }
    let distance = |known: &&str| strsim::levenshtein(&known.to_lowercase(), &value.to_lowercase());
    Err(match values.into_iter().min_by_key(distance) {
        Some(nearest) => FilterError::UnknownValue {
            facet: facet.into(),
            value: value.into(),
            nearest: nearest.into(),
        },
        None => FilterError::UnknownFacet {
            facet: facet.into(),
        },
    })
}

fn passes(question: &Question, filters: &[(String, String)]) -> bool {
    let has = |(facet, value): &(String, String)| question.facets.get(facet) == Some(value);
    filters.iter().all(|(facet, _)| {
        let mut alternatives = filters.iter().filter(|(other, _)| other == facet);
        alternatives.any(has)
    })
}

/// The places of the questions that have, for each facet, one of the values given for it. A value
/// that no question has is refused, since it is probably misspelt.
pub fn places(
    questions: &[Question],
    filters: &[(String, String)],
) -> Result<Vec<usize>, FilterError> {
    for (facet, value) in filters {
        check(questions, facet, value)?;
    }
    let places = (0..questions.len()).filter(|place| passes(&questions[*place], filters));
    let places: Vec<_> = places.collect();
    if places.is_empty() {
        return Err(FilterError::NothingPasses);
    }
    Ok(places)
}
