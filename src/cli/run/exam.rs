//! What `run` and `batch` share: which questions are asked, of which model, and how.

use crate::benchmarks;
use crate::cli::hub::Hub;
use crate::cli::{loading, names, prompts};
use crate::wording::Words;
use std::num::{NonZeroU32, NonZeroUsize};
use std::path::{Path, PathBuf};
use vitalscope_message::{Error, Result};
use vitalscope_model::{Bank, Provenance, Question};
use vitalscope_runner::{Materials, Selection, Settings, Tasks};
use vitalscope_scoring::About;

const WORDS: Words = Words::ENGLISH;

#[derive(clap::Args)]
#[group(id = "exam")]
pub struct Arguments {
    /// A questions file, or a name such as esl/202604/full-20260324 or wearableqa
    #[arg(long, value_name = "BANK")]
    questions: PathBuf,
    /// The model, as its server names it
    #[arg(long, value_name = "NAME")]
    pub model: String,
    /// Ask only the questions with this value of a facet, such as dimension=Trend or signal=cross
    #[arg(long, value_name = "FACET=VALUE", value_parser = prompts::parse_pair)]
    only: Vec<(String, String)>,
    /// Ask only this many questions, drawn at random
    #[arg(long, value_name = "N")]
    sample: Option<NonZeroUsize>,
    /// The same seed draws the same sample
    #[arg(long, default_value_t = 0, requires = "sample")]
    seed: u64,
    /// WearableQA: how the readings are laid out [default: row]
    #[arg(long, value_parser = ["row", "col", "csv", "markdown"])]
    format: Option<String>,
    /// WearableQA: ask for reasoning step by step, or for the letter alone [default: cot]
    #[arg(long, value_parser = ["cot", "direct"])]
    ending: Option<String>,
    /// WearableQA: leave the readings out
    #[arg(long, conflicts_with = "format")]
    no_time_series: bool,
    /// The most tokens that the model may write in one call [default: the server's]
    #[arg(long, value_name = "N")]
    max_tokens: Option<NonZeroU32>,
    /// Passed on as reasoning_effort, such as none, low or high
    #[arg(long, value_name = "EFFORT")]
    reasoning_effort: Option<String>,
}

pub struct Exam {
    pub bank: Bank,
    pub settings: Settings,
    pub selection: Selection,
    hub: Hub,
}

impl Arguments {
    fn settings(&self, about: &About) -> Result<Settings> {
        let mut choices = about.default_choices();
        let time_series = self.no_time_series.then(|| "without".to_owned());
        for (flag, name, value) in [
            ("--format", "format", &self.format),
            ("--ending", "ending", &self.ending),
            ("--no-time-series", "time_series", &time_series),
        ] {
            let Some(value) = value else { continue };
            let refusal = || Error::input(WORDS.flag_does_not_apply(flag, about.title()));
            choices.get_mut(name).ok_or_else(refusal)?.clone_from(value);
        }
        Ok(Settings {
            choices,
            max_tokens: self.max_tokens.map(NonZeroU32::get),
            reasoning_effort: self.reasoning_effort.clone(),
            ..Settings::default()
        })
    }

    pub fn open(&self) -> Result<Exam> {
        let (bank, hub) = loading::bank_with_hub(&self.questions)?;
        let about = benchmarks::about(&bank.id);
        if self
            .only
            .iter()
            .any(|(facet, _)| !about.facets.contains(&&**facet))
        {
            let reason = WORDS.bad_filter(about.facets.join(", "));
            return Err(Error::input(format!("--only: {reason}")));
        }
        let with_suffix = |(facet, value): &(String, String)| match facet.as_str() {
            "person" => (
                facet.clone(),
                benchmarks::short_name(value).to_owned() + about.person_suffix,
            ),
            _ => (facet.clone(), value.clone()),
        };

        Ok(Exam {
            settings: self.settings(about)?,
            selection: Selection {
                filters: self.only.iter().map(with_suffix).collect(),
                sample: self.sample.map(NonZeroUsize::get),
                seed: self.seed,
            },
            bank,
            hub,
        })
    }
}

impl Exam {
    pub fn questions(&self) -> Result<Vec<&Question>> {
        Ok(self.selection.of(&self.bank)?)
    }

    pub fn tasks<'a>(&'a self, records: Option<&'a Path>) -> Tasks<'a> {
        let materials = Materials {
            datasets: self.hub.datasets(),
            from: Provenance::of(&self.bank),
            records,
        };
        Tasks::new(
            benchmarks::runnable(&self.bank.id),
            materials,
            &self.settings,
        )
    }
}
