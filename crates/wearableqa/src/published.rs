//! Figures from the paper, out of 100. `docs/scoring.md` says where each comes from.

use vitalscope_scoring::Finding;
use vitalscope_scoring::statistics::wilson;
/// With chain of thought, and direct, on all 4,084 `row` prompts.
#[rustfmt::skip]
pub const BY_PROMPTING: [(&str, f64, f64); 12] = [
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
/// The paper's text gives only these. The last is Claude Opus 4.6's, and the others Gemini 3.1 Pro's.
pub const BEST_BY_CATEGORY: &[(&str, f64)] = &[
    ("excursion_count", 94.4),
    ("strongest_pair", 68.3),
    ("recovery_time", 35.9),
    ("cross_signal_prediction", 40.5),
];

/// GPT-5.4 on `row`, on `csv`, on its worst and best images, and with a Python tool.
pub const BY_INPUT: [f64; 5] = [51.2, 51.5, 34.1, 36.6, 71.3];
/// The share of Llama 3.2 3B's answers that are its favourite letter: direct, and with chain of
/// thought.
pub const FAVOURITE_LETTER: [f64; 2] = [51.5, 13.5];
/// The lead on signal pairs related by definition over pairs related only in the data.
pub const PRIOR_LEAD: [(&str, f64); 2] = [("Gemini 2.5 Pro", 51.5), ("GPT-5.4", 48.2)];
/// Claude Opus 4.6 with the time series, and without.
pub const WITHOUT_SERIES: [f64; 2] = [60.2, 17.3];

const fn finding(
    choice: [&'static str; 2],
    model: &'static str,
    condition: &'static str,
    scores: [f64; 2],
) -> Finding {
    Finding {
        setting: choice[0],
        value: choice[1],
        model,
        condition,
        scores,
    }
}

const fn of_direct(nth: usize) -> Finding {
    let (model, with_reasoning, direct) = BY_PROMPTING[nth];
    finding(
        ["ending", "direct"],
        model,
        "direct",
        [with_reasoning, direct],
    )
}

/// What the paper found for each choice that a run has. Its conditions are near ours, and not the same.
#[rustfmt::skip]
pub const FINDINGS: &[Finding] = &[
    of_direct(0),
    of_direct(1),
    of_direct(3),
    finding(["format", "csv"], "GPT-5.4", "csv", [BY_INPUT[0], BY_INPUT[1]]),
    finding(["time_series", "without"], "Claude Opus 4.6", "no-series", WITHOUT_SERIES),
    finding(["time_series", "stats"], "GPT-5.4", "markdown-with-statistics", [BY_INPUT[0], 51.9]),
    finding(["time_series", "chart"], "GPT-5.4", "csv-with-chart", [BY_INPUT[0], 51.0]),
    finding(["time_series", "chart-only"], "GPT-5.4", "best-image", [BY_INPUT[0], BY_INPUT[3]]),
    finding(["time_series", "chart-only"], "GPT-5.4", "worst-image", [BY_INPUT[0], BY_INPUT[2]]),
    finding(["time_series", "tools"], "GPT-5.4", "python-tool", [BY_INPUT[0], BY_INPUT[4]]),
];

/// Wilson's interval of an accuracy on so many questions, as the paper uses it.
pub fn interval(score: f64, questions: usize) -> (f64, f64) {
    let (low, high) = wilson(score / 100.0, questions as f64);
    (low * 100.0, high * 100.0)
}

/// Every model with a figure for chain of thought.
pub fn models() -> Vec<(&'static str, f64)> {
    let mut models: Vec<_> = BY_PROMPTING
        .iter()
        .map(|(model, score, _)| (*model, *score))
        .collect();
    models.extend(ONLY_CHAIN_OF_THOUGHT);
    models
}

#[cfg(test)]
mod tests {
    use crate::ABOUT;

    #[test]
    fn a_run_is_ranked_among_every_model_with_a_figure() {
        assert_eq!(
            [80.0, 35.0, 34.68, 34.0].map(|score| (ABOUT.rank(score), super::models().len())),
            [(1, 13), (6, 13), (6, 13), (7, 13)]
        );
    }
}
