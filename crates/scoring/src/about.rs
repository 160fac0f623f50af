//! The plain facts about a benchmark. They stand apart from its code, so that the page can use them
//! without linking a scorer.

use crate::subset;
use std::collections::BTreeMap;
use vitalscope_model::{BankId, Provenance};
use vitalscope_source::{DEFAULT_HUB, DEMO, Dataset};

/// How one choice about prompts changed a published model's score.
#[derive(Debug, PartialEq)]
pub struct Finding {
    /// The choice, as runs record it.
    pub setting: &'static str,
    /// The value of ours that is nearest to what the authors did.
    pub value: &'static str,
    /// The model that they measured.
    pub model: &'static str,
    /// What they did, by its name in the translations.
    pub condition: &'static str,
    /// Out of 100: as usual, and then with the change.
    pub scores: [f64; 2],
}

/// Start from [`About::BLANK`], and fill in what applies.
#[derive(Debug)]
pub struct About {
    /// Its name in reports and stored runs.
    pub id: &'static str,
    /// The first segment of its addresses.
    pub slug: &'static str,
    /// Where its files are published.
    pub dataset: Dataset,
    /// Whether its banks come in batches. Otherwise it has one bank.
    pub has_batches: bool,
    /// Where its publisher takes a JSONL file of replies, which the checks then prepare for.
    pub upload_site: Option<&'static str>,
    /// The person that a question's id names, and None for any text that is not one of its ids.
    pub person_of: fn(&str) -> Option<&str>,
    /// What ends every person's id, and is left out where one is shown.
    pub person_suffix: &'static str,
    /// What its questions are filtered and sliced by, most telling first.
    pub facets: &'static [&'static str],
    /// Those of them that give nothing of the answer away, and so may be shown before it is.
    pub plain_facets: &'static [&'static str],
    /// What else its questions can have in common, which `Benchmark::traits` finds.
    pub traits: &'static [&'static str],
    /// How the part of a question begins that only says in what form to answer.
    pub instructions: &'static [&'static str],
    /// Sets of facets that are also sliced together.
    pub crossed_facets: &'static [&'static [&'static str]],
    /// The facets' values that have an order of their own. Others are sorted by name.
    pub ordered_values: &'static [&'static str],
    /// The values of the facet `dimension` over which its second total is the mean.
    pub dimensions: &'static [&'static str],
    /// The letters of its options, if it is multiple choice.
    pub letters: &'static [char],
    /// The models that its authors have published, with their scores out of 100.
    pub published: fn() -> Vec<(&'static str, f64)>,
    /// The facet by which a report first divides a score.
    pub main_facet: &'static str,
    /// A leading model's published score, out of 100, on each of its values that has one.
    pub published_best: &'static [(&'static str, f64)],
    /// The 95% interval of a published model's score, out of 100, where it can be derived.
    pub published_interval: fn(&str, f64) -> Option<(f64, f64)>,
    /// Whose scoring rules it follows, as a sentence of method names them.
    pub rules: &'static str,
    /// How to cite it.
    pub bibtex: &'static str,
    /// How many questions a run must answer to be ranked among those. None if no run can be.
    pub ranked_questions: Option<usize>,
    /// What can be chosen about its prompts when a model is run. Each default comes first.
    pub prompt_choices: &'static [(&'static str, &'static [&'static str])],
    /// Whether a model that is run on it is given tools.
    pub has_tools: bool,
    /// The choice and its value by which a model is given tools all the same.
    pub tools_by_choice: Option<(&'static str, &'static str)>,
    /// What its authors found by changing one of those choices.
    pub findings: &'static [Finding],
}

impl About {
    /// A benchmark about which nothing is known.
    pub const BLANK: Self = Self {
        id: "",
        slug: "",
        dataset: Dataset {
            title: "",
            repository: "",
            landmark: "",
            loose_files: |_| Vec::new(),
        },
        has_batches: false,
        upload_site: None,
        person_of: |_| None,
        person_suffix: "",
        facets: &[],
        plain_facets: &[],
        traits: &[],
        instructions: &[],
        crossed_facets: &[],
        ordered_values: &[],
        dimensions: &[],
        letters: &[],
        published: Vec::new,
        main_facet: "",
        published_best: &[],
        published_interval: |_, _| None,
        rules: "",
        bibtex: "",
        ranked_questions: None,
        prompt_choices: &[],
        has_tools: false,
        tools_by_choice: None,
        findings: &[],
    };

    /// The first value of each choice about prompts.
    pub fn default_choices(&self) -> BTreeMap<String, String> {
        let choices = self.prompt_choices.iter();
        choices
            .map(|(name, values)| ((*name).into(), values[0].into()))
            .collect()
    }

    /// Whether a model gets tools under these choices.
    pub fn gives_tools(&self, choices: &BTreeMap<String, String>) -> bool {
        let is_chosen =
            |(name, value): (&str, &str)| choices.get(name).is_some_and(|own| own == value);
        self.has_tools || self.tools_by_choice.is_some_and(is_chosen)
    }

    /// Its name for a reader.
    pub fn title(&self) -> &'static str {
        self.dataset.title
    }

    /// A question's own words, and what follows them about the form of the answer.
    pub fn split_instruction<'a>(&self, text: &'a str) -> (&'a str, &'a str) {
        let starts = self
            .instructions
            .iter()
            .filter_map(|start| text.find(start));
        text.split_at(starts.min().unwrap_or(text.len()))
    }

    /// The score of a random answer, for multiple choice.
    pub fn chance(&self) -> Option<f64> {
        (!self.letters.is_empty()).then(|| 1.0 / self.letters.len() as f64)
    }

    /// The id of one of its banks.
    pub fn bank_id(&self, batch: &str, name: &str) -> BankId {
        BankId {
            benchmark: self.id.into(),
            batch: batch.into(),
            name: name.into(),
        }
    }

    /// The one bank of a benchmark without batches.
    pub fn only_bank(&self) -> BankId {
        self.bank_id("", self.title())
    }

    /// One of its banks in full, as in `ESL-Bench · 202604 · full`.
    pub fn name_of(&self, bank: &BankId) -> String {
        let (name, subset) = subset::split(&bank.name);
        let mut parts = vec![self.title(), &bank.batch];
        if name != self.title() {
            parts.push(name);
        }
        parts.retain(|part| !part.is_empty());
        let subset = subset.map(|subset| format!("{}{}", subset::SEPARATOR, subset.short_name()));
        parts.join(" · ") + &subset.unwrap_or_default()
    }

    /// Whether a leaderboard takes runs on this bank. None takes a run on practice data.
    pub fn takes_uploads(&self, from: &Provenance) -> bool {
        self.upload_site.is_some() && !from.is_made
    }

    /// Whether published figures have anything to say about this bank, which is so unless we made it.
    pub fn has_published_for(&self, from: &Provenance) -> bool {
        !from.is_made && from.origin != DEMO && !(self.published)().is_empty()
    }

    /// Only a whole run on the published bank may stand among the published figures.
    pub fn may_rank(&self, from: &Provenance, questions: usize, answered: usize) -> bool {
        from.origin == DEFAULT_HUB
            && self.ranked_questions == Some(questions)
            && answered == questions
    }

    /// The place, from 1, of a score out of 100 among the published figures.
    pub fn rank(&self, score: f64) -> usize {
        // The figures have one decimal, so a run that rounds to one of them ties with it.
        let is_ahead = |(_, figure): &(&str, f64)| *figure > score + 0.05;
        1 + (self.published)().into_iter().filter(is_ahead).count()
    }
}
