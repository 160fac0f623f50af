//! `vitalscope prompts`: WearableQA's prompts, rendered from the authors' raw file.

use super::terminal::print;
use crate::wording::Words;
use rayon::prelude::*;
use std::path::Path;
use vitalscope_message::{Error, Result};
use vitalscope_model::filter;
use vitalscope_predictions::ReadError;
use vitalscope_source::{Damage, refuse_lfs_pointer};
use vitalscope_wearableqa::ABOUT;
use vitalscope_wearableqa::prompt::{self, Ending, Layout};
use vitalscope_wearableqa::raw::Raw;

/// About 6 MB of prompts.
const AT_A_TIME: usize = 64;

/// A filter whose facet is checked once the bank is known.
pub fn parse_pair(filter: &str) -> Result<(String, String), &'static str> {
    let (facet, value) = filter
        .split_once('=')
        .ok_or(Words::ENGLISH.not_a_filter())?;
    Ok((facet.into(), value.into()))
}

pub fn parse_filter(filter: &str) -> Result<(String, String), String> {
    let facets = ABOUT.facets;
    let known = filter
        .split_once('=')
        .filter(|(facet, _)| facets.contains(facet));
    known
        .map(|(facet, value)| (facet.into(), value.into()))
        .ok_or_else(|| Words::ENGLISH.bad_filter(facets.join(", ")))
}

fn read_file(path: &Path) -> Result<Vec<u8>> {
    let name = path.display().to_string();
    let bytes = std::fs::read(path).map_err(|error| ReadError::cannot_read(&name, error))?;
    refuse_lfs_pointer(&name, &bytes)?;
    Ok(bytes)
}

pub fn write(path: &Path, layout: Layout, ending: Ending, only: &[(String, String)]) -> Result<()> {
    let unreadable = |damage: Damage| {
        let words = Words::ENGLISH;
        Error::input(words.not_the_raw_file(path.display(), words.say(&damage.into())))
    };
    let raw = Raw::read(&read_file(path)?).map_err(unreadable)?;
    let questions = raw.questions();
    let places = filter::places(&questions, only)?;
    let line = |index: &usize| {
        let mut rendered = prompt::render(&raw.entry(*index)?, layout);
        ending.add_to(&mut rendered);
        Ok(prompt::line(&questions[*index], &rendered, layout))
    };
    for part in places.chunks(AT_A_TIME) {
        for line in part.par_iter().map(line).collect::<Vec<_>>() {
            if !print(&line.map_err(unreadable)?)? {
                return Ok(());
            }
        }
    }
    Ok(())
}
