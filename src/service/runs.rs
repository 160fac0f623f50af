//! The user's runs, in memory and in storage. Each is stored as `run/<id>`, with a short
//! `note/<id>` for the list.

use super::Service;
use crate::benchmarks;
use crate::report::document;
use serde::{Deserialize, Serialize};
use std::cell::OnceCell;
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use vitalscope_message::{Error, Result};
use vitalscope_model::Question;
use vitalscope_model::{BankId, Run};
use vitalscope_model::{Facets, Flag};
use vitalscope_scoring::ReadBy;
use vitalscope_scoring::baselines::Baselines;
use vitalscope_scoring::causes;
use vitalscope_scoring::{Graded, Summary};
use vitalscope_source::DEMO;
use vitalscope_source::{Area, sha256};
use vitalscope_text::json;

/// Stored: add fields with a default, and rename none.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct RunNote {
    pub format: u32,
    pub id: String,
    pub name: String,
    pub bank: BankId,
    pub origin: String,
    pub score: Option<f64>,
    pub estimate: bool,
    pub failures_as_zero: Option<f64>,
    pub judges: Vec<String>,
    /// A digest of the stored run, by which a tab sees that another has changed it.
    pub revision: String,
    /// Milliseconds since 1970.
    pub added: f64,
}

impl RunNote {
    /// Runs that share this stand in one table. It is as `#/runs` names their bank.
    pub fn table(&self) -> String {
        table_of(&self.bank, &self.origin)
    }
}

/// The demo's WearableQA has the real one's name, and other questions.
pub fn table_of(bank: &BankId, origin: &str) -> String {
    match origin {
        DEMO => format!("{DEMO}/{}", benchmarks::path_of(bank)),
        _ => benchmarks::path_of(bank),
    }
}

/// The baselines of the questions that were last scored on, since runs of one bank come in sets.
#[derive(Default)]
pub struct KnownBaselines(RefCell<(Vec<Question>, Baselines)>);

impl KnownBaselines {
    fn grade(&self, run: &Run) -> Graded {
        let (benchmark, questions) = (benchmarks::of(&run.bank.id), &run.bank.questions);
        let mut known = self.0.borrow_mut();
        if known.0 != *questions || questions.is_empty() {
            *known = (
                questions.clone(),
                Baselines::new(benchmark, questions, ReadBy::Official),
            );
        }
        Graded::with_baselines(benchmark, run, &known.1)
    }
}

/// A run in memory. It is graded again whenever it has changed.
pub struct Open {
    run: RefCell<Rc<Run>>,
    graded: RefCell<Option<(Rc<Graded>, Rc<Summary>)>>,
    groups: OnceCell<Vec<Facets>>,
    baselines: Rc<KnownBaselines>,
    added: f64,
    pub saved: Cell<bool>,
    /// The revision that storage had when this tab last read or wrote it. None if it has never been
    /// stored.
    revision: RefCell<Option<String>>,
}

impl Open {
    fn new(
        run: Run,
        added: f64,
        revision: Option<String>,
        baselines: &Rc<KnownBaselines>,
    ) -> Rc<Self> {
        Rc::new(Self {
            run: RefCell::new(Rc::new(run)),
            graded: RefCell::default(),
            groups: OnceCell::new(),
            baselines: Rc::clone(baselines),
            added,
            saved: revision.is_some().into(),
            revision: revision.into(),
        })
    }

    pub fn run(&self) -> Rc<Run> {
        Rc::clone(&self.run.borrow())
    }

    pub fn change(&self, change: impl FnOnce(&mut Run)) {
        change(Rc::make_mut(&mut self.run.borrow_mut()));
        self.graded.take();
    }

    /// For a change that no score depends on.
    fn annotate(&self, change: impl FnOnce(&mut Run)) {
        change(Rc::make_mut(&mut self.run.borrow_mut()));
    }

    /// Each question's facets and traits.
    pub fn groups(&self) -> &[Facets] {
        let bank = &self.run().bank;
        self.groups
            .get_or_init(|| causes::groups(benchmarks::of(&bank.id), &bank.questions))
    }

    pub fn graded(&self) -> (Rc<Run>, Rc<Graded>, Rc<Summary>) {
        let run = self.run();
        let mut known = self.graded.borrow_mut();
        let (graded, summary) = known.get_or_insert_with(|| {
            let graded = self.baselines.grade(&run);
            let summary = Summary::new(&run, &graded);
            (Rc::new(graded), Rc::new(summary))
        });
        (run, Rc::clone(graded), Rc::clone(summary))
    }

    fn note(&self, id: &str) -> RunNote {
        let (run, graded, summary) = self.graded();
        let has_score = run.bank.has_answers() && graded.matched.answered() > 0;
        RunNote {
            format: document::FORMAT,
            id: id.into(),
            name: run.name.clone(),
            bank: run.bank.id.clone(),
            origin: run.bank.origin.clone(),
            score: summary.total.score.filter(|_| has_score),
            estimate: summary.total.estimate,
            failures_as_zero: summary.failures_as_zero.mean,
            judges: summary.judges.clone(),
            revision: String::new(),
            added: self.added,
        }
    }
}

/// A run's id, by which the same files find the same run again. Changing what goes into it would
/// make a second run of files that were scored in an earlier release.
fn digest(run: &Run) -> Result<String> {
    let Run {
        bank,
        predictions,
        verdicts,
        ..
    } = run;
    // A commit pins the questions. Without one, they are part of the digest.
    let questions = bank.commit.is_empty().then_some(&bank.questions);
    let replies = predictions.replies.iter().map(|r| {
        (
            &r.id,
            r.row,
            &r.text,
            r.flaw,
            r.epoch,
            &r.logged_gold,
            r.recorded,
            r.file,
            r.line,
        )
    });
    let mut bytes = super::encode(&(
        (&bank.id, &bank.origin, &bank.commit, questions),
        (
            &predictions.files,
            Vec::from_iter(replies),
            &predictions.problems,
        ),
        (&predictions.named_bank, &predictions.carried_bank, verdicts),
    ))?;
    bytes.extend(predictions.traces().flat_map(|trace| trace.model.bytes()));
    Ok(sha256(&bytes)[..16].to_owned())
}

impl Service<'_> {
    async fn stored_note(&self, key: &str) -> Option<RunNote> {
        json::parse(&self.host.get(Area::Runs, key).await?).ok()
    }

    /// Storage is the truth, since another tab may have changed or deleted a run that this one has
    /// in memory.
    pub(super) async fn open(&self, id: &str) -> Result<Rc<Open>> {
        let known = self.state.runs.borrow().get(id).cloned();
        if let Some(open) = known
            .as_ref()
            .filter(|open| open.revision.borrow().is_none())
        {
            return Ok(Rc::clone(open));
        }
        let note = self.stored_note(&format!("note/{id}")).await;
        let is_current = |open: &Rc<Open>| {
            open.revision.borrow().as_ref() == note.as_ref().map(|note| &note.revision)
        };
        if let Some(open) = known.filter(is_current) {
            return Ok(open);
        }
        self.state.runs.borrow_mut().remove(id);
        let stored = self.host.get(Area::Runs, &format!("run/{id}")).await;
        let bytes = stored.ok_or_else(|| Error::missing(self.words.no_such_run()))?;
        let note = note.unwrap_or_default();
        let open = Open::new(
            document::open(id, &bytes, self.words)?,
            note.added,
            Some(note.revision),
            &self.state.baselines,
        );
        Ok(Rc::clone(
            self.state
                .runs
                .borrow_mut()
                .entry(id.into())
                .or_insert(open),
        ))
    }

    /// The name, or if another run has it, the name with the first number that is free.
    async fn free_name(&self, name: &str) -> Result<String> {
        let notes = self.run_notes().await?;
        let numbered = (2..).map(|number| format!("{name} ({number})"));
        let mut names = [name.to_owned()].into_iter().chain(numbered);
        Ok(names
            .find(|name| notes.iter().all(|note| note.name != *name))
            .unwrap_or_default())
    }

    /// Returns its id. A run that this browser already has keeps its name, and gains any new marks.
    pub(super) async fn add_run(&self, mut run: Run) -> Result<String> {
        let id = digest(&run)?;
        match self.open(&id).await {
            Ok(known) if known.saved.get() && run.marks.is_empty() => return Ok(id),
            Ok(known) => known.annotate(|known| {
                for (question, flag) in &run.marks {
                    known.marks.entry(question.clone()).or_default().merge(flag);
                }
            }),
            Err(_) => {
                run.name = self.free_name(&run.name).await?;
                let open = Open::new(run, self.host.now(), None, &self.state.baselines);
                self.state.runs.borrow_mut().insert(id.clone(), open);
            }
        }
        self.keep_run(id.clone()).await?;
        Ok(id)
    }

    /// Whether it was stored. If not, it stays in memory until the page is closed.
    pub(super) async fn keep_run(&self, run: String) -> Result<bool> {
        let open = self.open(&run).await?;
        let key = format!("run/{run}");
        let stored = document::stored(&open.run());
        // The note needs the score, which is worked out while the browser writes.
        let revision = sha256(&stored);
        let note = async {
            serde_json::to_vec(&RunNote {
                revision: revision.clone(),
                ..open.note(&run)
            })
            .unwrap_or_default()
        };
        let (is_written, note) =
            futures_util::future::join(self.host.put(Area::Runs, &key, &stored), note).await;
        let saved = is_written
            && self
                .host
                .put(Area::Runs, &format!("note/{run}"), &note)
                .await;
        open.saved.set(saved);
        if saved {
            self.keep_scorecard(&run, &revision, &open, ReadBy::Official)
                .await;
            open.revision.replace(Some(revision));
        }
        Ok(saved)
    }

    /// Newest first.
    pub(super) async fn run_notes(&self) -> Result<Vec<RunNote>> {
        let unsaved = |(id, open): (&String, &Rc<Open>)| (!open.saved.get()).then(|| open.note(id));
        let mut notes: Vec<_> = self
            .state
            .runs
            .borrow()
            .iter()
            .filter_map(unsaved)
            .collect();
        for key in self
            .host
            .keys(Area::Runs)
            .await
            .iter()
            .filter(|key| key.starts_with("note/"))
        {
            let note = self
                .stored_note(key)
                .await
                .filter(|note| notes.iter().all(|known| known.id != note.id));
            notes.extend(note);
        }
        notes.sort_by(|a, b| b.added.total_cmp(&a.added));
        Ok(notes)
    }

    pub(super) async fn rename_run(&self, run: String, name: String) -> Result<bool> {
        self.open(&run).await?.annotate(|run| run.name = name);
        self.keep_run(run).await
    }

    /// Whether it was stored.
    pub(super) async fn mark_item(&self, run: String, id: String, flag: Flag) -> Result<bool> {
        self.open(&run).await?.annotate(|run| {
            run.marks.insert(id, flag);
            run.marks.retain(|_, flag| !flag.names().is_empty());
        });
        self.keep_run(run).await
    }

    pub(super) async fn delete_run(&self, run: String) -> Result<()> {
        self.state.runs.borrow_mut().remove(&run);
        self.forget_scorecard(&run).await;
        for key in [format!("note/{run}"), format!("run/{run}")] {
            self.host.remove(Area::Runs, Some(&key)).await;
        }
        Ok(())
    }
}
