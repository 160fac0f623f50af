//! A run of our own runner that has grown since it was last scored takes its earlier self's place.

use super::open_run::Change;
use super::{RunNote, Service};
use std::collections::HashMap;
use vitalscope_model::{Flaw, Reply, Run};

/// Whether each reply of one is in the other, down to how long it took.
fn has_grown_into(earlier: &Run, later: &Run) -> bool {
    let key = |reply: &Reply| (reply.id.clone(), reply.epoch);
    let replies: HashMap<_, _> = later
        .predictions
        .replies
        .iter()
        .map(|reply| (key(reply), reply))
        .collect();
    let is_kept = |reply: &Reply| {
        let own = replies.get(&key(reply));
        own.is_some_and(|own| {
            reply.flaw == Some(Flaw::Failed)
                || (&own.text, &own.trace) == (&reply.text, &reply.trace)
        })
    };
    let earlier = &earlier.predictions;
    earlier.runner().is_some()
        && (earlier.model(), earlier.settings())
            == (later.predictions.model(), later.predictions.settings())
        && earlier.replies.iter().all(is_kept)
}

impl Service<'_> {
    /// Gives a new run the name, marks and verdicts of its unfinished self, and that one's id.
    pub(super) async fn inherit(&self, run: &mut Run, notes: &[RunNote]) -> Option<String> {
        run.predictions.runner()?;
        let is_unfinished = |note: &&RunNote| {
            (&note.bank, &note.origin) == (&run.bank.id, &run.bank.origin)
                && note.failed + note.missing > 0
        };
        for note in Vec::from_iter(notes.iter().filter(is_unfinished)) {
            let Ok(open) = self.open(&note.id).await else {
                continue;
            };
            let earlier = open.run();
            if has_grown_into(&earlier, run) {
                run.name.clone_from(&earlier.name);
                for change in Change::from_copy(run, Run::clone(&earlier)) {
                    change.make(run);
                }
                return Some(note.id.clone());
            }
        }
        None
    }
}
