//! Picks a quiz's questions. Classes share its link, so a link gives the questions that it always
//! gave, or else says that it is out of date.

use super::questions::QuestionView;
use super::{Service, State};
use crate::AppError;
use crate::benchmarks;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use vitalscope_message::{Error, Kind, Result};
use vitalscope_model::{Bank, BankId, Provenance, Question};
use vitalscope_scoring::{Fitness, Quiz};
use vitalscope_source::{Offline, sha256};

/// Raise it whenever the same settings would give other questions.
pub const QUIZ_EDITION: u32 = 3;
/// This edition differs only in that it set the questions whose working fails.
const UNWORKED_EDITION: u32 = 2;

/// All that decides a quiz's questions.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct QuizSettings {
    /// The bank to draw from.
    pub bank: BankId,
    /// Its commit. Empty means the latest.
    pub commit: String,
    /// The facets' values that a question must have.
    pub filter: Vec<(String, String)>,
    /// Any text, which orders the questions.
    pub seed: String,
    /// The most questions that it has.
    pub length: usize,
    /// Which rules picked its questions.
    pub edition: u32,
}

/// What a quiz will take, shown before it starts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct QuizPlan {
    /// Which bank, from where.
    pub from: Provenance,
    /// How many questions it has.
    pub length: usize,
    /// If not, `length` is the most that it can have: its records must be downloaded to tell.
    pub is_exact: bool,
    /// The most that it will download.
    pub bytes: u64,
}

/// The questions that fit, ordered by a digest, which unlike a generator's sequence cannot change
/// with a library.
fn shuffled<'a>(bank: &'a Bank, settings: &QuizSettings) -> Vec<&'a Question> {
    let benchmark = benchmarks::quizzes(&bank.id);
    let fits = |question: &&Question| {
        let is_gradable = question.gold.is_some() && benchmark.can_be_marked(question);
        let has = |(facet, value): &(String, String)| question.facets.get(facet) == Some(value);
        is_gradable && settings.filter.iter().all(has)
    };
    let mut questions: Vec<_> = bank.questions.iter().filter(fits).collect();
    questions.sort_by_cached_key(|question| {
        sha256(format!("{} {}", settings.seed, question.id).as_bytes())
    });
    questions
}

/// The people of the first picks. Replacements come from them too, so the stated download holds.
fn people<'a>(questions: &[&'a Question], length: usize) -> BTreeSet<&'a str> {
    questions
        .iter()
        .take(length)
        .map(|question| question.person())
        .collect()
}

impl Service<'_> {
    fn quiz_on<'a>(&'a self, bank: &'a Bank, settings: &'a QuizSettings) -> Quiz<'a> {
        Quiz {
            datasets: &self.datasets,
            bank,
            commit: &settings.commit,
        }
    }

    /// How many questions a quiz has, if that can be told with no download.
    async fn length_at_hand(&self, settings: &QuizSettings) -> Result<Option<usize>> {
        let offline = Offline(self.host);
        // The demo is a part of the site.
        let host = if self.datasets.settings.demo {
            self.host
        } else {
            &offline
        };
        let service = Service::new(host, self.state, self.datasets.settings.clone(), self.voice);
        match service.pick(settings).await {
            Err(error) if error.kind == Kind::OutOfDate => Err(error),
            picked => Ok(picked.ok().map(|ids| ids.len())),
        }
    }

    pub(super) async fn quiz_plan(&self, settings: QuizSettings) -> Result<QuizPlan> {
        let bank = self.bank(&settings.bank, &settings.commit).await?;
        let questions = shuffled(&bank, &settings);
        let first_picks = &questions[..questions.len().min(settings.length)];
        let quiz = self.quiz_on(&bank, &settings);
        let bytes = benchmarks::quizzes(&bank.id)
            .quiz_bytes(&quiz, first_picks)
            .await?;
        let exact = self.length_at_hand(&settings).await?;
        let people = people(&questions, settings.length);
        let may_stay = |question: &&&Question| {
            people.contains(question.person())
                && !benchmarks::quizzes(&bank.id).quiz_surely_skips(question)
        };
        let most = questions
            .iter()
            .filter(may_stay)
            .count()
            .min(settings.length);
        Ok(QuizPlan {
            from: Provenance::of(&bank),
            length: exact.unwrap_or(most),
            is_exact: exact.is_some() || most == 0,
            bytes,
        })
    }

    async fn pick(&self, settings: &QuizSettings) -> Result<Vec<String>> {
        let out_of_date = || Error::from(AppError::QuizOutOfDate);
        if !(UNWORKED_EDITION..=QUIZ_EDITION).contains(&settings.edition) {
            return Err(out_of_date());
        }
        let bank = self.bank(&settings.bank, &settings.commit).await?;
        let questions = shuffled(&bank, settings);
        let quiz = self.quiz_on(&bank, settings);
        let mut picked = Vec::new();
        let people = people(&questions, settings.length);
        for question in questions
            .iter()
            .filter(|question| people.contains(question.person()))
        {
            if picked.len() == settings.length {
                break;
            }
            match benchmarks::quizzes(&bank.id)
                .fitness(&quiz, question)
                .await?
            {
                Fitness::Fit => picked.push(question.id.clone()),
                Fitness::Unworkable if settings.edition == UNWORKED_EDITION => {
                    return Err(out_of_date());
                }
                Fitness::Flagged | Fitness::Unworkable => {}
            }
        }
        Ok(picked)
    }

    pub(super) async fn quiz(&self, settings: QuizSettings) -> Result<Vec<String>> {
        let picked = self.pick(&settings).await?;
        if picked.is_empty() {
            Err(AppError::QuizEmpty.into())
        } else {
            Ok(picked)
        }
    }

    /// The quiz's questions, each with its words.
    pub(super) async fn quiz_questions(&self, settings: QuizSettings) -> Result<Vec<QuestionView>> {
        let ids = self.quiz(settings.clone()).await?;
        self.questions_of(settings, ids).await
    }

    /// These questions of the quiz's bank, each with its words.
    pub(super) async fn questions_of(
        &self,
        settings: QuizSettings,
        ids: Vec<String>,
    ) -> Result<Vec<QuestionView>> {
        let mut views = Vec::new();
        for id in ids {
            let mut view = self
                .question(settings.bank.clone(), settings.commit.clone(), id)
                .await?;
            if view.question.text.is_empty() {
                view.question.text = self
                    .case(view.from.clone(), view.question.clone(), true)
                    .await?
                    .text;
            }
            views.push(view);
        }
        Ok(views)
    }

    /// Reads all that the quiz will show.
    async fn read_quiz(&self, settings: &QuizSettings) -> Result<()> {
        self.quiz_plan(settings.clone()).await?;
        for id in self.quiz(settings.clone()).await? {
            let view = self
                .question(settings.bank.clone(), settings.commit.clone(), id)
                .await?;
            self.case(view.from, view.question, true).await?;
        }
        Ok(())
    }

    /// Downloads the quiz, and says whether it then opens with no network and nothing in memory.
    pub(super) async fn save_quiz(&self, settings: QuizSettings) -> Result<bool> {
        // What is only in this worker's memory must be fetched again, to be stored.
        Service::new(
            self.host,
            &State::default(),
            self.datasets.settings.clone(),
            self.voice,
        )
        .read_quiz(&settings)
        .await?;
        // The service worker keeps the demo.
        let (offline, state) = (Offline(self.host), State::default());
        Ok(self.datasets.settings.demo
            || Service::new(&offline, &state, self.datasets.settings.clone(), self.voice)
                .read_quiz(&settings)
                .await
                .is_ok())
    }
}
