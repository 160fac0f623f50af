//! A run in memory, and the changes that are made to it.

use super::floors::KnownBaselines;
use crate::{Scored, benchmarks};
use serde::{Deserialize, Serialize};
use std::cell::{Cell, OnceCell, RefCell};
use std::collections::HashSet;
use std::rc::Rc;
use std::sync::Arc;
use vitalscope_model::{Facets, Flag, Run, Verdict};
use vitalscope_scoring::{causes, record_verdict};

/// Stored: add variants, and rename none.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Change {
    Rename(String),
    Mark { question: String, flag: Flag },
    Verdict { digest: String, verdict: Verdict },
    RemoveVerdicts,
}

impl Change {
    fn bears_on_scores(&self) -> bool {
        matches!(self, Self::Verdict { .. } | Self::RemoveVerdicts)
    }

    pub(super) fn make(self, run: &mut Run) {
        match self {
            Self::Rename(name) => run.name = name,
            Self::Mark { question, flag } => {
                run.marks.insert(question, flag);
                run.marks.retain(|_, flag| !flag.names().is_empty());
            }
            Self::Verdict { digest, verdict } => record_verdict(run, digest, verdict),
            Self::RemoveVerdicts => run.verdicts.clear(),
        }
    }

    /// What another copy of a run adds to it. Nothing of the run's own is lost.
    pub(crate) fn from_copy(run: &Run, copy: Run) -> Vec<Self> {
        let mut changes = Vec::new();
        for (question, theirs) in copy.marks {
            let mut flag = run.marks.get(&question).cloned().unwrap_or_default();
            flag.merge(&theirs);
            changes.push(Self::Mark { question, flag });
        }
        for (digest, verdict) in copy.verdicts {
            if run
                .verdicts
                .get(&digest)
                .is_none_or(|own| own.score.is_none())
            {
                changes.push(Self::Verdict { digest, verdict });
            }
        }
        changes
    }
}

/// It is graded again whenever it has changed.
pub struct Open {
    run: RefCell<Arc<Run>>,
    scored: RefCell<Option<Scored>>,
    groups: OnceCell<Vec<Facets>>,
    baselines: Rc<KnownBaselines>,
    /// When it was first scored, in milliseconds since 1970.
    pub added: f64,
    /// Whether storage has the run itself, with or without its latest changes.
    pub is_stored: Cell<bool>,
    /// Whether storage took all that it was last given.
    pub saved: Cell<bool>,
    /// The changes of this tab that storage does not have yet.
    pub unsaved: RefCell<Vec<Change>>,
    /// The keys of the stored changes that have been made here.
    pub applied: RefCell<HashSet<String>>,
    /// The revision of the run's note when its changes were last looked for.
    pub revision: RefCell<Option<String>>,
}

impl Open {
    pub fn new(run: Run, added: f64, is_stored: bool, baselines: &Rc<KnownBaselines>) -> Rc<Self> {
        Rc::new(Self {
            run: RefCell::new(Arc::new(run)),
            scored: RefCell::default(),
            groups: OnceCell::new(),
            baselines: Rc::clone(baselines),
            added,
            is_stored: is_stored.into(),
            saved: is_stored.into(),
            unsaved: RefCell::default(),
            applied: RefCell::default(),
            revision: RefCell::default(),
        })
    }

    pub fn run(&self) -> Arc<Run> {
        Arc::clone(&self.run.borrow())
    }

    /// Makes a change that storage already has.
    pub fn apply(&self, change: Change) {
        // It lets go of the run first, which would otherwise be copied to be changed.
        let scored = self.scored.take().filter(|_| !change.bears_on_scores());
        let kept = scored.map(|scored| (scored.graded, scored.summary));
        change.make(Arc::make_mut(&mut self.run.borrow_mut()));
        let run = self.run();
        self.scored.replace(kept.map(|(graded, summary)| Scored {
            run,
            graded,
            summary,
            slips: Arc::default(),
        }));
    }

    /// Makes a change, which is stored when the run is next kept.
    pub fn change(&self, change: Change) {
        self.unsaved.borrow_mut().push(change.clone());
        self.apply(change);
    }

    /// Each question's facets and traits.
    pub fn groups(&self) -> &[Facets] {
        let bank = &self.run().bank;
        self.groups
            .get_or_init(|| causes::groups(benchmarks::of(&bank.id), &bank.questions))
    }

    pub fn scored(&self) -> Scored {
        let score = || Scored::of_graded(self.run(), self.baselines.grade(&self.run()));
        self.scored.borrow_mut().get_or_insert_with(score).clone()
    }
}
