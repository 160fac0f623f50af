//! `vitalscope make esl`: practice people and questions.

use clap::value_parser;
use std::path::PathBuf;
use vitalscope_app::disk::made::{self, Request};
use vitalscope_app::esl::made::{MadeId, POSSIBLE_YEARS, YEARS};
use vitalscope_machine::terminal::{bar, note};
use vitalscope_message::Result;
use vitalscope_text::figures::count;
use vitalscope_words::Words;

const WORDS: Words = Words::ENGLISH;

#[derive(clap::Args)]
pub struct Make {
    /// A folder that is new or empty
    out: PathBuf,
    /// The same seed gives the same bytes, on any machine
    #[arg(long)]
    seed: u64,
    /// How many people to make, at most 100,000 [default: 20, or 1 with --events]
    #[arg(long, value_name = "N")]
    people: Option<u32>,
    /// The number of the first, so that several machines can share a seed
    #[arg(long, value_name = "N", default_value_t = 1)]
    first_person: u32,
    /// The length of each record
    #[arg(long, value_name = "Y", default_value_t = YEARS, value_parser = value_parser!(u32).range(1..=i64::from(*POSSIBLE_YEARS.end())))]
    years: u32,
    /// The language of the names and the questions
    #[arg(long, default_value = "en", value_parser = ["en", "zh"])]
    language: String,
    /// One person's events, in place of those that the seed gives, in the shape of events.json
    #[arg(long, value_name = "FILE")]
    events: Option<PathBuf>,
    /// Add pairs of questions with a true premise and a false one
    #[arg(long)]
    twins: bool,
}

impl Make {
    pub fn write(&self) -> Result<()> {
        let request = Request {
            first: MadeId {
                years: self.years,
                is_chinese: self.language == "zh",
                ..MadeId::new(self.seed, self.first_person)
            },
            people: self.people,
            events: self.events.as_deref(),
            with_twins: self.twins,
        };
        let people = request.count();
        let progress = bar("{wide_bar} {pos}/{len} {eta}", people.into());
        let questions = made::write(&self.out, &request, &|| progress.inc(1))?;
        progress.finish_and_clear();
        note(&WORDS.made_batch(
            count(questions),
            WORDS.people_count(people),
            self.out.display(),
        ));
        note(WORDS.practice_notice());
        Ok(())
    }
}
