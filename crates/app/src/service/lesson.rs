//! What the lesson on evaluation asks for. It uses the demo's bank, so it needs no Hub.

use super::Service;
use crate::{AppError, Scored, benchmarks, showcase};
use serde::{Deserialize, Serialize};
use vitalscope_message::Result;
use vitalscope_model::{Bank, Predictions, Reply, Run};
use vitalscope_scoring::baselines::Floor;
use vitalscope_scoring::power::Contest;
use vitalscope_text::figures;

/// The true accuracies of the two made-up models.
pub const ACCURACIES: [f64; 2] = [0.60, 0.55];
const MAX_QUESTIONS: usize = 5000;
/// The reply is scored for each question at every key, so it is kept short.
const MAX_REPLY: usize = 1000;

/// What one reply scores as the reply to every question.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tried {
    /// How many there are.
    pub questions: usize,
    /// What replies that read no record score on them.
    pub baselines: Vec<Floor>,
    /// The reply's mean by the official rules.
    pub official: f64,
    /// Its mean by the careful reading.
    pub careful: f64,
}

impl Service<'_> {
    pub(super) async fn try_everywhere(&self, reply: String) -> Result<Tried> {
        let id = showcase::bank();
        let bank = benchmarks::bank(&self.datasets.demo(), &id, "").await?;
        let text = figures::shortened(&reply, MAX_REPLY);
        let replies = bank.questions.iter().map(|question| Reply {
            id: question.id.clone(),
            text: text.clone(),
            ..Reply::default()
        });
        let predictions = Predictions {
            replies: replies.collect(),
            ..Predictions::default()
        };
        let run = Run::new(Bank::clone(&bank), predictions);
        let summary = Scored::new(run).summary;
        let unscored = || AppError::NothingMatches {
            bank: benchmarks::name_of(&id),
        };
        Ok(Tried {
            questions: summary.questions,
            official: summary.total.score.ok_or_else(unscored)?,
            careful: summary.careful.mean.ok_or_else(unscored)?,
            baselines: summary.baselines.clone(),
        })
    }

    pub(super) async fn contest(&self, questions: usize, seed: u64) -> Result<Contest> {
        Ok(Contest::simulate(
            ACCURACIES,
            questions.clamp(1, MAX_QUESTIONS),
            seed,
        ))
    }
}
