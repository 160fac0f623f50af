//! A made bank in the shape of the authors' raw file.

use serde::Serialize;
use serde_json::Value;
use serde_json::value::RawValue;
use std::collections::BTreeMap;
use vitalscope_message::{Error, Result};
use vitalscope_wearableqa::raw::Raw;

const LICENCE: &str = "The people are those of the cohort that this was made from, whose terms still hold. \
WearableQA's (Lee et al., arXiv 2609.05405) are under CC BY-NC 4.0, for research and benchmarking only: \
no re-identification, and no clinical use.";

#[derive(Serialize)]
struct File<'a> {
    description: String,
    license: &'static str,
    source_description: &'a Value,
    n_mcqs: usize,
    n_unique_users: usize,
    cohort_reference: &'a Value,
    user_histories: BTreeMap<&'a str, &'a RawValue>,
    mcqs: &'a [Value],
}

/// `what` says what its questions are.
pub fn write<'a>(
    source: &'a Raw,
    what: &str,
    user_histories: BTreeMap<&'a str, &'a RawValue>,
    mcqs: &'a [Value],
) -> Result<Vec<u8>> {
    let file = File {
        description: format!(
            "Practice data made by Vitalscope, and no part of WearableQA: {what}."
        ),
        license: LICENCE,
        source_description: &source.description,
        n_mcqs: mcqs.len(),
        n_unique_users: user_histories.len(),
        cohort_reference: &source.cohort,
        user_histories,
        mcqs,
    };
    serde_json::to_vec(&file).map_err(Error::internal)
}
