//! What `run` and `batch` share: which questions are asked, of which model, and how.

use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;
use vitalscope_app::asking::{Exam, filters_for};
use vitalscope_app::benchmarks;
use vitalscope_app::disk::prompt;
use vitalscope_endpoint::Tuning;
use vitalscope_machine::hub::Hub;
use vitalscope_machine::loading;
use vitalscope_message::{Error, Result};
use vitalscope_model::Bank;
use vitalscope_runner::{Selection, Settings};
use vitalscope_scoring::About;
use vitalscope_words::Words;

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
    #[arg(long, value_name = "FACET=VALUE", value_parser = parse_pair)]
    only: Vec<(String, String)>,
    /// Ask only this many questions, drawn at random
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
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
    /// WearableQA: what the model gets of the readings: their text, nothing, their text with
    /// statistics or with a chart, the chart alone, or tools to query them [default: series]
    #[arg(long, value_parser = ["series", "none", "stats", "chart", "chart-only", "tools"])]
    input: Option<String>,
    /// The same as --input none
    #[arg(long, conflicts_with = "input")]
    no_time_series: bool,
    /// The most tokens that the model may write in one call [default: the server's]
    #[arg(long, value_name = "N")]
    max_tokens: Option<NonZeroU32>,
    /// Passed on as reasoning_effort, such as none, low or high
    #[arg(long, value_name = "EFFORT")]
    reasoning_effort: Option<String>,
    /// How freely the model samples [default: 0]
    #[arg(long, value_name = "T")]
    temperature: Option<f64>,
    /// Further fields for each request, such as '{"enable_thinking": false}'
    #[arg(long, value_name = "JSON")]
    extra_body: Option<String>,
    /// A text file to send as the system prompt, in place of any other
    #[arg(long, value_name = "FILE")]
    system_prompt: Option<PathBuf>,
}

/// A filter whose facet is checked once the bank is known.
fn parse_pair(filter: &str) -> Result<(String, String), &'static str> {
    let (facet, value) = filter.split_once('=').ok_or(WORDS.not_a_filter())?;
    Ok((facet.into(), value.into()))
}

impl Arguments {
    fn settings(&self, about: &About) -> Result<Settings> {
        let mut choices = about.default_choices();
        let input = self
            .input
            .as_deref()
            .or(self.no_time_series.then_some("none"));
        if let (Some(input @ ("none" | "chart-only" | "tools")), Some(_)) = (input, &self.format) {
            return Err(Error::input(WORDS.format_needs_text(input)));
        }
        let time_series = input.map(|input| match input {
            "series" => "with".to_owned(),
            "none" => "without".to_owned(),
            other => other.to_owned(),
        });
        let input_flag = if self.no_time_series {
            "--no-time-series"
        } else {
            "--input"
        };
        for (flag, name, value) in [
            ("--format", "format", &self.format),
            ("--ending", "ending", &self.ending),
            (input_flag, "time_series", &time_series),
        ] {
            let Some(value) = value else { continue };
            let refusal = || Error::input(WORDS.flag_does_not_apply(flag, about.title()));
            choices.get_mut(name).ok_or_else(refusal)?.clone_from(value);
        }
        Ok(Settings {
            choices,
            max_tokens: self.max_tokens.map(NonZeroU32::get),
            reasoning_effort: self.reasoning_effort.clone(),
            system_prompt: self
                .system_prompt
                .as_deref()
                .map(prompt::read)
                .transpose()?,
            ..Settings::default()
        })
    }

    pub fn tuning(&self) -> Tuning {
        Tuning {
            temperature: self.temperature,
            extra_body: self.extra_body.clone().unwrap_or_default(),
        }
    }

    pub fn bank(&self) -> Result<(Bank, Hub)> {
        loading::bank_with_hub(&self.questions)
    }

    pub fn exam<'a>(&self, bank: Bank, hub: &'a Hub) -> Result<Exam<'a>> {
        let of_flag = |error: Error| Error::input(format!("--only: {}", WORDS.say(&error.message)));
        Ok(Exam {
            datasets: hub.datasets(),
            settings: self.settings(benchmarks::about(&bank.id))?,
            selection: Selection {
                filters: filters_for(&bank, &self.only).map_err(of_flag)?,
                sample: self.sample.map(NonZeroUsize::get),
                seed: self.seed,
            },
            bank: bank.into(),
            records: None,
        })
    }
}
