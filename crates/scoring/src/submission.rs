//! The clean file that a publisher takes, made from a run in whatever form it came.

use super::benchmark::Benchmark;
use super::matching::Matched;
use super::worth::Worth;
use serde::{Deserialize, Serialize};
use serde_json::json;
use vitalscope_model::Run;
use vitalscope_text::json;

/// An answer line that restating adds to a reply.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Change {
    /// The question's id.
    pub id: String,
    /// The end of the reply as it stands.
    pub ending: String,
    /// The line.
    pub added: String,
}

/// What became of a run's replies in its submission.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    /// How many are in it.
    pub kept: usize,
    /// How many were left out as failed requests.
    pub failed: usize,
    /// How many were left out as empty.
    pub empty: usize,
    /// How many were left out for another with the same id.
    pub repeats: usize,
    /// How many were left out as not of this bank.
    pub foreign: usize,
    /// What restating would add, whether or not it was asked for.
    pub changes: Vec<Change>,
}

/// One line for each question that has words to submit: those of the reply that is scored or, among
/// repeats, of the last of the best. Restating only ever appends a line.
pub fn write(
    benchmark: &dyn Benchmark,
    run: &Run,
    matched: &Matched,
    restate: bool,
) -> (String, Summary) {
    let mut file = String::new();
    let mut summary = Summary {
        foreign: matched.foreign.len(),
        ..Summary::default()
    };
    for (question, slot) in run.bank.questions.iter().zip(&matched.slots) {
        summary.repeats += (slot.replaced.len() + slot.counted.len()).saturating_sub(1);
        let counted = slot.counted.iter().map(|at| &run.predictions.replies[*at]);
        let best = counted
            .map(|reply| (Worth::of(benchmark, reply), &reply.text))
            .max_by_key(|(worth, _)| *worth);
        let mut answer = match best {
            Some((worth, text)) if worth.has_text() => text.clone(),
            Some((Worth::Failed, _)) => {
                summary.failed += 1;
                continue;
            }
            Some(_) => {
                summary.empty += 1;
                continue;
            }
            None => continue,
        };
        if let Some(added) = benchmark.added_line(question, &answer) {
            let ending = answer
                .trim_end()
                .char_indices()
                .rev()
                .nth(160)
                .map_or(&*answer, |(at, _)| &answer[at..])
                .into();
            if restate {
                answer = format!("{answer}\n{added}");
            }
            summary.changes.push(Change {
                id: question.id.clone(),
                ending,
                added,
            });
        }
        summary.kept += 1;
        file += &json::line(json!({"id": question.id, "answer": answer}));
    }
    (file, summary)
}
