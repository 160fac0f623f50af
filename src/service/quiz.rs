//! Picks a quiz's questions. The same settings must give the same questions in every release, since classes share them.

use super::{Provenance, Service};
use crate::benchmark::Benchmark;
use crate::error::{Error, Result};
use crate::esl::audit;
use crate::model::{Bank, BankId, Question};
use crate::source::sha256;
use crate::text;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// About one page of prompts with its dictionary.
const BYTES_A_PROMPT: u64 = 1_000_000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct QuizSettings {
    pub bank: BankId,
    pub commit: String,
    pub filter: Vec<(String, String)>,
    pub seed: String,
    pub length: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct QuizPlan {
    pub from: Provenance,
    pub available: usize,
    /// The most that it will download.
    pub bytes: u64,
}

/// The questions that fit, ordered by a digest, which unlike a generator's sequence cannot change with a library.
fn shuffled<'a>(bank: &'a Bank, settings: &QuizSettings) -> Vec<&'a Question> {
    let fits = |question: &&Question| {
        let is_gradable = question.gold.is_some() && question.facets.get("type") != Some("behavioral");
        is_gradable && settings.filter.iter().all(|(facet, value)| question.facets.get(facet) == Some(value))
    };
    let mut questions: Vec<_> = bank.questions.iter().filter(fits).collect();
    questions.sort_by_cached_key(|question| sha256(format!("{} {}", settings.seed, question.id).as_bytes()));
    questions
}

/// The people of the first picks. Replacements come from them too, so the stated download holds.
fn people<'a>(questions: &[&'a Question], length: usize) -> BTreeSet<&'a str> {
    questions.iter().take(length).map(|question| question.person()).collect()
}

impl Service<'_> {
    pub(super) async fn quiz_plan(&self, settings: QuizSettings) -> Result<QuizPlan> {
        let bank = self.bank(&settings.bank, &settings.commit).await?;
        let questions = shuffled(&bank, &settings);
        let bytes = match bank.id.benchmark {
            Benchmark::Esl => {
                let folder = self.folder(&bank.id.batch, &settings.commit).await?;
                people(&questions, settings.length).iter().map(|person| folder.person_size(person)).sum()
            }
            Benchmark::WearableQa if self.settings.demo || self.wearableqa(&settings.commit).await?.is_raw() => 0,
            Benchmark::WearableQa => questions.len().min(settings.length) as u64 * BYTES_A_PROMPT,
        };
        Ok(QuizPlan { from: Provenance::of(&bank), available: questions.len(), bytes })
    }

    pub(super) async fn quiz(&self, settings: QuizSettings) -> Result<Vec<String>> {
        let bank = self.bank(&settings.bank, &settings.commit).await?;
        let questions = shuffled(&bank, &settings);
        let mut picked = Vec::new();
        let people = people(&questions, settings.length);
        for question in questions.iter().filter(|question| people.contains(question.person())) {
            if picked.len() == settings.length {
                break;
            }
            if bank.id.benchmark == Benchmark::Esl {
                let person = self.person(&bank.id.batch, question.person(), &settings.commit).await?;
                if !audit::obstacles(question, &person.record, &person.faults).is_empty() {
                    continue;
                }
            }
            picked.push(question.id.clone());
        }
        if picked.is_empty() { Err(Error::input(text::quiz_empty())) } else { Ok(picked) }
    }
}
