//! Banks that are made of a cohort in the shape of WearableQA's raw file.

use crate::AppError;
use vitalscope_message::Result;
use vitalscope_source::made::Recipe;
use vitalscope_source::{FetchError, refuse_lfs_pointer};
use vitalscope_wearableqa::ABOUT;
use vitalscope_wearableqa::raw::Raw;
use vitalscope_wearableqa_maker::{Made, QUESTIONS, Request, fresh, twins};

/// `file` names the cohort in messages, and `on_progress` is given the share that is done.
pub(crate) fn make(
    recipe: Recipe,
    file: &str,
    bytes: &[u8],
    on_progress: &dyn Fn(f64),
) -> Result<Made> {
    refuse_lfs_pointer(file, bytes)?;
    let cohort = &Raw::read(bytes).map_err(|damage| AppError::NotTheRawFile {
        file: file.into(),
        detail: damage.into(),
    })?;
    match recipe {
        Recipe::Twins(seed) => twins(cohort, seed),
        Recipe::Fresh(seed) => fresh(
            &Request {
                cohort,
                file,
                seed,
                questions: QUESTIONS,
                prefix: None,
            },
            on_progress,
        ),
    }
}

/// What a [`Host`](vitalscope_source::Host) calls for an order such as `wearableqa/made-7`.
pub fn answer_from(order: &str, cohort: &[u8], on_progress: &dyn Fn(f64)) -> Result<Vec<u8>> {
    let name = order
        .strip_prefix(ABOUT.slug)
        .and_then(|rest| rest.strip_prefix('/'));
    let recipe = name
        .and_then(Recipe::named)
        .ok_or(FetchError::NotFound { file: order.into() })?;
    Ok(make(recipe, order, cohort, on_progress)?.file)
}
