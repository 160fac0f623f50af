//! `vitalscope prompts` and `vitalscope make wearableqa`, which are WearableQA's own commands.

use std::path::PathBuf;
use vitalscope_app::disk::cohort;
use vitalscope_app::wearableqa::ABOUT;
use vitalscope_app::wearableqa::prompt::{Ending, Layout};
use vitalscope_app::wearableqa_maker::Made;
use vitalscope_app::{AppError, prompts};
use vitalscope_machine::hub::Hub;
use vitalscope_machine::terminal::{aligned, note, print};
use vitalscope_message::Result;
use vitalscope_source::made::Recipe;
use vitalscope_text::figures::count;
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

#[derive(clap::Args)]
pub struct Make {
    /// A file that does not exist yet
    out: PathBuf,
    /// The same seed and cohort give the same bytes, on any machine
    #[arg(long)]
    seed: u64,
    /// A cohort in the shape of WearableQA_raw.json, of at most 500 MB [default: the published one]
    #[arg(long, value_name = "RAW.json")]
    from: Option<PathBuf>,
    /// Make a twin of each of the cohort's own questions, with its options shuffled and its dates moved
    #[arg(long)]
    twins: bool,
}

fn funnels(made: &Made) -> String {
    let words = Words::ENGLISH;
    let header = [
        &words.facet_name("category"),
        words.funnel_candidates(),
        words.funnel_effect(),
        words.funnel_robustness(),
        words.funnel_reality(),
        words.funnel_kept(),
    ];
    let mut rows = vec![Vec::from(header.map(String::from))];
    for (category, own) in &made.funnels {
        let counts = [
            own.candidates,
            own.effect,
            own.robustness,
            own.reality,
            own.kept,
        ];
        rows.push(
            [category.name()]
                .into_iter()
                .chain(counts.map(count))
                .collect(),
        );
    }
    format!("{}\n{}\n", aligned(&rows), words.funnel_about())
}

impl Make {
    pub fn write(&self) -> Result<()> {
        let (words, hub) = (Words::ENGLISH, Hub::from_environment());
        let recipe = if self.twins {
            Recipe::Twins
        } else {
            Recipe::Fresh
        }(self.seed);
        let from = self.from.as_deref();
        let made = pollster::block_on(cohort::write(&hub.datasets(), &self.out, recipe, from))?;
        if !made.funnels.is_empty() {
            print(&funnels(&made))?;
        }
        if let Some(shortfall) = made.shortfall {
            note(&words.tell(shortfall));
        }
        note(&words.made_questions(count(made.questions), self.out.display()));
        note(words.practice_notice());
        note(words.made_licence());
        Ok(())
    }
}
