//! `vitalscope prompts`, which is WearableQA's own command.

use super::terminal::print;
use std::path::PathBuf;
use vitalscope_app::wearableqa::ABOUT;
use vitalscope_app::wearableqa::prompt::{Ending, Layout};
use vitalscope_app::{AppError, prompts};
use vitalscope_message::Result;
use vitalscope_words::Words;

#[derive(clap::Args)]
pub struct Prompts {
    /// The authors' WearableQA_raw.json
    raw: PathBuf,
    #[arg(long, value_enum, default_value_t)]
    format: Layout,
    /// The instruction to end each prompt with
    #[arg(long, value_enum, default_value_t)]
    ending: Ending,
    /// Keep only questions with this group, signal, grounding, category or person
    #[arg(long, value_name = "FACET=VALUE", value_parser = parse_filter)]
    only: Vec<(String, String)>,
}

fn parse_filter(filter: &str) -> Result<(String, String), String> {
    match filter.split_once('=') {
        Some((facet, value)) if ABOUT.facets.contains(&facet) => Ok((facet.into(), value.into())),
        _ => Err(Words::ENGLISH.tell(AppError::BadFilter {
            facets: ABOUT.facets.join(", "),
        })),
    }
}

impl Prompts {
    pub fn write(&self) -> Result<()> {
        prompts::render(&self.raw, self.format, self.ending, &self.only, print)
    }
}
