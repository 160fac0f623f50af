//! Runs a model on a bank. The caller keeps each row as it arrives, so that none is paid for twice.

use crate::{AppError, Notice, benchmarks};
use futures_util::stream;
use serde::{Deserialize, Serialize};
use std::num::NonZeroU32;
use std::path::Path;
use std::rc::Rc;
use vitalscope_message::{Message, Result, Say};
use vitalscope_model::{Bank, Provenance, Question};
use vitalscope_runner::{
    Driver, Earlier, Materials, Plan, Provider, Row, Runner, Selection, Settings, Tally, Task,
    Tasks,
};
use vitalscope_source::{Datasets, Host};

const MAX_REPEATS: u32 = 100;

/// Which questions are asked, and how.
pub struct Exam<'a> {
    /// Where the prompts and records come from.
    pub datasets: Datasets<'a>,
    /// The bank that the questions are of.
    pub bank: Rc<Bank>,
    /// Which of its questions.
    pub selection: Selection,
    /// How each is put.
    pub settings: Settings,
    /// A folder with a folder for each person, in place of the dataset's records.
    pub records: Option<&'a Path>,
}

/// A selection's filters with each person's id in full. It refuses a facet that the bank lacks.
pub fn filters_for(bank: &Bank, given: &[(String, String)]) -> Result<Vec<(String, String)>> {
    let about = benchmarks::about(&bank.id);
    let filter = |(facet, value): &(String, String)| match facet.as_str() {
        "person" => Ok((
            facet.clone(),
            benchmarks::short_name(value).to_owned() + about.person_suffix,
        )),
        known if about.facets.contains(&known) => Ok((facet.clone(), value.clone())),
        _ => Err(AppError::BadFilter {
            facets: about.facets.join(", "),
        }
        .into()),
    };
    given.iter().map(filter).collect()
}

impl Exam<'_> {
    /// In the order in which they are asked.
    pub fn questions(&self) -> Result<Vec<&Question>> {
        Ok(self.selection.of(&self.bank)?)
    }

    pub(crate) fn tasks(&self) -> Tasks<'_> {
        let materials = Materials {
            datasets: self.datasets.clone(),
            from: Provenance::of(&self.bank),
            records: self.records,
        };
        Tasks::new(
            benchmarks::runnable(&self.bank.id),
            materials,
            &self.settings,
        )
    }
}

/// What is left of a run, shown before anything is spent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct JobPlan {
    /// For the replies that are still wanted.
    pub plan: Plan,
    /// How many are not.
    pub known: usize,
    /// What else the user should know first: the cost, and what earlier tries came to.
    pub notes: Vec<Message>,
}

/// One model sitting one exam.
pub struct Asking<'a> {
    /// What it is asked.
    pub exam: Exam<'a>,
    /// What asks it.
    pub runner: Runner,
    repeats: u32,
}

impl<'a> Asking<'a> {
    /// Sends nothing yet. `say` words the failures that rows keep.
    pub fn new(exam: Exam<'a>, provider: Provider, repeats: NonZeroU32, say: Say) -> Result<Self> {
        if repeats.get() > MAX_REPEATS {
            return Err(AppError::TooManyRepeats { most: MAX_REPEATS }.into());
        }
        let tools = benchmarks::runnable(&exam.bank.id).tool_definitions(&exam.settings);
        let mut runner = Runner::new(provider, &exam.bank, &exam.settings, tools, say)?;
        runner.register.label.bank = benchmarks::name_asked(&exam.bank, &exam.selection)?;
        Ok(Self {
            exam,
            runner,
            repeats: repeats.get(),
        })
    }

    /// Each repeat of each question.
    pub fn wanted(&self) -> Result<Vec<(&Question, u32)>> {
        let repeated = |question| (1..=self.repeats).map(move |repeat| (question, repeat));
        Ok(self
            .exam
            .questions()?
            .into_iter()
            .flat_map(repeated)
            .collect())
    }

    /// Those that are to be asked, in their turn.
    pub fn pending(&self, earlier: &Earlier) -> Result<Vec<(&Question, u32)>> {
        let limit = self.exam.settings.max_tokens;
        let turn =
            |(question, repeat): &(&Question, u32)| earlier.turn(&question.id, *repeat, limit);
        let mut pending = self.wanted()?;
        pending.retain(|wanted| turn(wanted).is_some());
        pending.sort_by_cached_key(turn);
        Ok(pending)
    }

    /// How far the run has come.
    pub fn tally(&self, earlier: &Earlier) -> Result<Tally> {
        let wanted = self.wanted()?.into_iter();
        Ok(earlier.tally(wanted.map(|(question, repeat)| (question.id.as_str(), repeat))))
    }

    /// What the run has cost, and how many of its replies were cut off.
    pub fn account(&self, earlier: &Earlier) -> Result<Vec<Message>> {
        let mut notes = Vec::new();
        if !earlier.spent.all().is_zero() {
            notes.push(self.runner.driver.budget.spending(earlier.spent).into());
        }
        let n = self.tally(earlier)?.cut_off;
        notes.extend((n > 0).then(|| Notice::SomeCutOff { n }.into()));
        Ok(notes)
    }

    /// Fails if a record is missing, so that this is known before anything is spent.
    pub async fn plan(&self, earlier: &Earlier) -> Result<JobPlan> {
        let pending = self.pending(earlier)?;
        let questions: Vec<_> = pending.iter().map(|(question, _)| *question).collect();
        let plan = self.exam.tasks().plan(&questions).await?;
        let mut notes = self.account(earlier)?;
        if !pending.is_empty() {
            let n = self.repeats;
            notes.extend((n > 1).then(|| Notice::Repeats { n }.into()));
            notes.extend(forecast(&self.runner.driver, plan.tokens, plan.questions));
        }
        Ok(JobPlan {
            plan,
            known: self.wanted()?.len() - pending.len(),
            notes,
        })
    }

    /// Asks every pending question over `network`, and gives each row to `keep`.
    pub async fn run(
        &self,
        network: &dyn Host,
        earlier: &Earlier,
        keep: impl AsyncFn(Row) -> Result<()>,
    ) -> Result<()> {
        let start = (self.exam.tasks(), self.pending(earlier)?.into_iter());
        let tasks = stream::unfold(start, async |(mut tasks, mut rest)| {
            let (question, repeat) = rest.next()?;
            let epoch = (self.repeats > 1).then_some(repeat);
            let task = tasks.of(question).await.map(|task| Task { epoch, ..task });
            Some((task, (tasks, rest)))
        });
        let pay = async |task: Task| self.runner.ask(network, &task, &|_| ()).await;
        self.runner.driver.resume_from(earlier.spent);
        self.runner.driver.drive(network, tasks, pay, keep).await
    }
}

/// What a user should know before so many input tokens go out for so many replies.
pub(crate) fn forecast(driver: &Driver, tokens: u64, replies: usize) -> Vec<Message> {
    let mut notes = Vec::from_iter(driver.budget.foreseen(tokens, replies).map(Message::from));
    let endpoint = driver.endpoint();
    if endpoint.in_browser && endpoint.is_taken_for_single() {
        notes.push(Notice::OneCallAtATime.into());
    }
    notes
}
