//! The clean file that a publisher takes, made from a run in whatever form it came.

use super::benchmark::Benchmark;
use super::matching::{Matched, Worth};
use serde::{Deserialize, Serialize};
use serde_json::json;
use vitalscope_model::Run;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Change {
    pub id: String,
    /// The end of the reply as it stands.
    pub ending: String,
    pub added: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub kept: usize,
    pub failed: usize,
    pub empty: usize,
    pub repeats: usize,
    pub foreign: usize,
    /// What restating would add, whether or not it was asked for.
    pub changes: Vec<Change>,
}

/// One line for each question that has a usable reply: the last. Restating only ever appends a
/// line.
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
        let replies = slot
            .replaced
            .iter()
            .chain(&slot.counted)
            .map(|index| &run.predictions.replies[*index]);
        let worth = |reply| Worth::of(benchmark, reply);
        let mut usable: Vec<_> = replies
            .clone()
            .filter(|reply| worth(reply) == Worth::Usable)
            .map(|reply| &reply.text)
            .collect();
        match replies.clone().map(worth).max() {
            Some(Worth::Failed) => summary.failed += 1,
            Some(Worth::Empty) => summary.empty += 1,
            Some(Worth::Usable) | None => {}
        }
        summary.repeats += replies.count().saturating_sub(1);
        let Some(mut answer) = usable.pop().cloned() else {
            continue;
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
        file += &format!("{}\n", json!({"id": question.id, "answer": answer}));
    }
    (file, summary)
}
