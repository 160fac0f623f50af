//! Figures from the two papers, out of 100. `docs/scoring.md` says where each comes from.

use super::Summary;
use crate::benchmark::Benchmark;
use crate::model::BankId;
use crate::source::DEFAULT_HUB;
use crate::{text, wearableqa};

/// By question, on the 50 questions of `sample50-20260324`, with the scorer of March 2026.
#[rustfmt::skip]
const ESL: [(&str, f64); 13] = [
    ("Gemini 3 Flash + tools", 62.9), ("Theta General", 57.9), ("Theta Expert", 56.4), ("Sonnet 4.6 + tools", 53.7),
    ("MiniMax M2.5 + tools", 49.6), ("GPT-5.4 + tools", 49.2), ("Theta Smart Expert", 47.6), ("GLM-5 + tools", 46.7),
    ("GPT-5.2 + tools", 45.4), ("HippoRAG, k=50", 37.7), ("HippoRAG, k=10", 37.5), ("HippoRAG, k=20", 36.2),
    ("EverMem, k=50", 30.5),
];

/// With chain of thought, and direct, on all 4,084 `row` prompts.
#[rustfmt::skip]
pub const WEARABLEQA: [(&str, f64, f64); 12] = [
    ("Gemini 3.1 Pro", 72.9, 71.3), ("Claude Opus 4.6", 60.2, 40.6), ("Claude Sonnet 4", 53.2, 48.3),
    ("GPT-5.4", 51.2, 33.5), ("Gemma 4 26B-A4B", 42.5, 35.7), ("Mistral Small 3.1", 29.3, 24.5),
    ("Llama 3.3 70B", 29.2, 27.2), ("Gemma 3 27B", 26.2, 23.8), ("Gemma 3 12B", 24.6, 21.7),
    ("Llama 3.1 8B", 23.8, 22.3), ("Gemma 3 4B", 19.8, 20.6), ("Llama 3.2 3B", 19.6, 17.9),
];
/// With chain of thought. No direct figure is known for these.
const ONLY_CHAIN_OF_THOUGHT: [(&str, f64); 1] = [("GPT-4o", 34.7)];
/// On data questions, and on health questions.
pub const BY_GROUP: [(&str, f64, f64); 2] =
    [("Gemini 3.1 Pro", 75.4, 67.8), ("GPT-4o", 25.3, 53.5)];
/// GPT-5.4 on `row`, on `csv`, on its worst and best images, and with a Python tool.
pub const BY_INPUT: [f64; 5] = [51.2, 51.5, 34.1, 36.6, 71.3];
/// The share of Llama 3.2 3B's answers that are its favourite letter: direct, and with chain of
/// thought.
pub const FAVOURITE_LETTER: [f64; 2] = [51.5, 13.5];
/// The lead on signal pairs related by definition over pairs related only in the data.
pub const PRIOR_LEAD: [(&str, f64); 2] = [("Gemini 2.5 Pro", 51.5), ("GPT-5.4", 48.2)];
/// Claude Opus 4.6 with the time series, and without.
pub const WITHOUT_SERIES: [f64; 2] = [60.2, 17.3];

/// Best first, and what they were measured on.
pub fn leaders(benchmark: Benchmark) -> (Vec<(&'static str, f64)>, &'static str) {
    match benchmark {
        Benchmark::Esl => (ESL.into(), text::published_esl()),
        Benchmark::WearableQa => {
            let mut models: Vec<_> = WEARABLEQA
                .iter()
                .map(|(model, cot, _)| (*model, *cot))
                .collect();
            models.extend(ONLY_CHAIN_OF_THOUGHT);
            models.sort_by(|a, b| b.1.total_cmp(&a.1));
            (models, text::published_wearableqa())
        }
    }
}

/// Only a whole run on the published WearableQA may stand among its figures. ESL-Bench's came from
/// an older scorer.
pub fn may_rank(bank: &BankId, origin: &str, summary: &Summary) -> bool {
    bank.benchmark == Benchmark::WearableQa
        && origin == DEFAULT_HUB
        && (summary.questions, summary.answered) == (wearableqa::QUESTIONS, wearableqa::QUESTIONS)
}

/// A score's place from 1, out of 100 as the figures are, and how many published models it is
/// placed among.
pub fn rank(benchmark: Benchmark, score: f64) -> (usize, usize) {
    let models = leaders(benchmark).0;
    // The figures have one decimal, so a run that rounds to one of them ties with it.
    (
        1 + models
            .iter()
            .filter(|(_, figure)| *figure > score + 0.05)
            .count(),
        models.len(),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_is_ranked_among_every_model_with_a_figure() {
        assert_eq!(
            [80.0, 35.0, 34.68, 34.0].map(|score| rank(Benchmark::WearableQa, score)),
            [(1, 13), (6, 13), (6, 13), (7, 13)]
        );
    }
}
