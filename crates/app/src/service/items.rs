//! The items of a run's report: their table, and each by itself.

use super::Service;
use super::listing::Rows;
use super::questions::{QuestionView, position};
use crate::Scored;
use crate::benchmarks;
use serde::{Deserialize, Serialize};
use vitalscope_message::Result;
use vitalscope_model::{Facets, Flag, Provenance, Question, Run, Trace};
use vitalscope_scoring::Grade;
use vitalscope_scoring::coverage::Coverage;
use vitalscope_scoring::statement::Visible;
use vitalscope_scoring::{Graded, Item, account};
use vitalscope_text::figures;

/// How much of a reply or a gold a row holds.
const CELL_CHARACTERS: usize = 160;

/// One reply, and where it came from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ReplyView {
    /// As the model gave it.
    pub text: String,
    /// Its file's name.
    pub file: String,
    /// Its line there, from 1.
    pub line: usize,
    /// How it came about, as far as the file says.
    pub trace: Trace,
}

impl ReplyView {
    fn new(run: &Run, index: usize) -> Self {
        let reply = &run.predictions.replies[index];
        let file = run.predictions.files.get(reply.file);
        Self {
            text: reply.text.clone(),
            file: file.map(|file| file.name.clone()).unwrap_or_default(),
            line: reply.line,
            trace: reply.trace.as_deref().cloned().unwrap_or_default(),
        }
    }
}

/// One question of a report.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ItemView {
    /// The question and its gold.
    pub view: QuestionView,
    /// Its grade.
    pub item: Item,
    /// One for each attempt.
    pub replies: Vec<ReplyView>,
    /// Other replies with the same id, which were not scored.
    pub replaced: Vec<ReplyView>,
    /// What the user has marked on it.
    pub flag: Flag,
}

/// What the scorer read of an item's reply or, failing that, the reply's answer line or its start.
pub(crate) fn reply_in_brief(run: &Run, item: &Item) -> String {
    let Some(attempt) = item.attempts.last() else {
        return String::new();
    };
    let text = &run.predictions.replies[attempt.reply].text;
    let brief = |text: &str| figures::shortened(text.trim(), CELL_CHARACTERS);
    let Grade {
        official, careful, ..
    } = &attempt.grade;
    // The official rules may read a whole reply. Where that makes no odds, its answer says more.
    let same = careful
        .read
        .as_ref()
        .filter(|_| careful.score == official.score);
    match same.or(official.read.as_ref()) {
        Some(read) => brief(read),
        None => Visible::of(text)
            .marked_text()
            .map_or_else(|| brief(text), |stated| brief(&stated)),
    }
}

fn add_findings(rows: &mut Rows, graded: &Graded) {
    let about = graded.benchmark.about();
    let mut add = |facet, value: fn(&Item) -> Option<&str>| {
        rows.add_facet(about, facet, graded.items.iter().map(value))
    };
    add("outcome", |item| Some(item.outcome.name()));
    add("status", |item| Some(item.status.name()));
    add("harness", |item| item.recorded.map(|_| "differs"));
    if about.chance().is_some() {
        add("letter", |item| item.last_grade()?.official.read.as_deref());
    }
    rows.add_facet(about, "gap", graded.items.iter().map(gaps));
}

/// How an item's two readings differ. The first is what it is tagged with.
fn gaps(item: &Item) -> Vec<&str> {
    match item.gap() {
        0.0 => Vec::from_iter(item.is_unsure().then_some("unsure")),
        0.0.. => vec!["lost"],
        _ if item.is_lucky() => vec!["lucky", "generous"],
        _ => vec!["generous"],
    }
}

fn values_of<'a>(groups: &'a Facets, facet: &'a str) -> impl Iterator<Item = &'a str> {
    let own = groups.0.iter().filter(move |(name, _)| name == facet);
    own.map(|(_, value)| value.as_str())
}

impl Service<'_> {
    /// The items, with what the report found and what the user marked as further facets.
    pub(super) async fn report_rows(&self, id: String) -> Result<Rows> {
        let open = self.open(&id).await?;
        let Scored { run, graded, .. } = open.scored();
        let (about, questions) = (graded.benchmark.about(), &run.bank.questions);
        let mut rows = Rows::new(questions, &self.wording(&run.bank).await, about);
        for ((row, question), item) in rows.all.iter_mut().zip(questions).zip(&graded.items) {
            row.reply = reply_in_brief(&run, item);
            if let Some(gold) = graded.benchmark.gold(question) {
                row.gold = figures::shortened(&gold, CELL_CHARACTERS);
                row.score = item.score;
            }
        }
        add_findings(&mut rows, &graded);
        for facet in about.traits {
            rows.add_facet(
                about,
                facet,
                open.groups().iter().map(|groups| values_of(groups, facet)),
            );
        }
        let slips = self.found_slips(&id, &run).await;
        let slip = |question: &Question| slips.get(&question.id)?.as_deref();
        rows.add_facet(about, "slip", questions.iter().map(slip));
        let cause = |(question, item)| account::cause_of(item, slip(question));
        rows.add_facet(
            about,
            "cause",
            questions.iter().zip(&graded.items).map(cause),
        );
        let marks = |question: &Question| {
            run.marks
                .get(&question.id)
                .map(Flag::names)
                .unwrap_or_default()
        };
        rows.add_facet(about, "mark", questions.iter().map(marks));
        Ok(rows)
    }

    pub(super) async fn item(&self, run: String, id: String) -> Result<ItemView> {
        let Scored { run, graded, .. } = self.scored(&run).await?;
        // The table of runs knows a twin by its original's id.
        let twin = run
            .bank
            .questions
            .iter()
            .position(|question| question.original_id() == id);
        let index = twin.map_or_else(|| position(&run.bank, &id), Ok)?;
        let item = graded.items[index].clone();
        let replaced = graded.matched.slots[index].replaced.iter();
        Ok(ItemView {
            view: QuestionView::new(&run.bank, index),
            replies: item
                .attempts
                .iter()
                .map(|attempt| ReplyView::new(&run, attempt.reply))
                .collect(),
            replaced: replaced.map(|reply| ReplyView::new(&run, *reply)).collect(),
            flag: run.marks.get(&id).cloned().unwrap_or_default(),
            item,
        })
    }

    /// What the tool calls of an item's last reply name, against what its working needs.
    pub(super) async fn coverage(&self, run: String, id: String) -> Result<Coverage> {
        let Scored { run, graded, .. } = self.scored(&run).await?;
        let index = position(&run.bank, &id)?;
        let last = graded.items[index].attempts.last();
        let Some(trace) =
            last.and_then(|attempt| run.predictions.replies[attempt.reply].trace.as_ref())
        else {
            return Ok(Coverage::default());
        };
        let question = run.bank.questions[index].clone();
        let case = self
            .case(Provenance::of(&run.bank), question, false)
            .await?;
        let looks = trace
            .tool_calls
            .iter()
            .flat_map(|call| benchmarks::workings(&run.bank.id).looks(&case.record, call));
        Ok(Coverage::new(
            &case.record,
            case.working.as_ref(),
            &Vec::from_iter(looks),
        ))
    }
}
