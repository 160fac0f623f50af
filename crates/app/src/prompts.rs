//! WearableQA's prompts, rendered from the authors' raw file.

use crate::AppError;
use rayon::prelude::*;
use std::path::Path;
use vitalscope_message::Result;
use vitalscope_model::filter;
use vitalscope_predictions::ReadError;
use vitalscope_source::{Damage, refuse_lfs_pointer};
use vitalscope_wearableqa::prompt::{self, Ending, Layout};
use vitalscope_wearableqa::raw::Raw;

/// About 6 MB of prompts.
const AT_A_TIME: usize = 64;

/// Gives `write` a line of JSONL for each question that passes `only`, until it returns false.
pub fn render(
    path: &Path,
    layout: Layout,
    ending: Ending,
    only: &[(String, String)],
    write: impl Fn(&str) -> Result<bool>,
) -> Result<()> {
    let name = path.display().to_string();
    let unreadable = |damage: Damage| AppError::NotTheRawFile {
        file: name.clone(),
        detail: damage.into(),
    };
    let bytes = std::fs::read(path).map_err(|error| ReadError::cannot_read(&name, error))?;
    refuse_lfs_pointer(&name, &bytes)?;
    let raw = Raw::read(&bytes).map_err(unreadable)?;
    let questions = raw.questions();
    let line = |index: &usize| {
        let mut rendered = prompt::render(&raw.entry(*index)?, layout);
        ending.add_to(&mut rendered);
        Ok(prompt::line(&questions[*index], &rendered, layout))
    };
    for part in filter::places(&questions, only)?.chunks(AT_A_TIME) {
        for line in part.par_iter().map(line).collect::<Vec<_>>() {
            if !write(&line.map_err(unreadable)?)? {
                return Ok(());
            }
        }
    }
    Ok(())
}
