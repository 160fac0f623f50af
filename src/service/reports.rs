//! A run's report, its items, and what can be exported of it.

use super::Service;
use super::questions::{QuestionView, position};
use crate::benchmarks;
use crate::report::{document, tables};
use crate::service::listing::{Row, Rows};
use crate::wording::WordedFinding;
use serde::{Deserialize, Serialize};
use serde_json::json;
use vitalscope_message::{Error, Message, Result};
use vitalscope_model::{FileNote, Flaw, Provenance, Question};
use vitalscope_scoring::compare::{self, Comparison};
use vitalscope_scoring::{Attempt, Item, Rule, Status, Summary, preflight, submission};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ReportView {
    pub id: String,
    pub name: String,
    pub from: Provenance,
    pub saved: bool,
    pub has_answers: bool,
    pub files: Vec<FileNote>,
    pub findings: Vec<WordedFinding>,
    /// Whether the run can be submitted.
    pub readiness: Message,
    /// Questions with no usable reply.
    pub missing: usize,
    /// Whether it has replies that the rules leave to a judge, and that no harness has graded.
    pub can_be_judged: bool,
    /// None where there is nothing to score: no answers, or no reply that matches.
    pub summary: Option<Summary>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ItemView {
    pub view: QuestionView,
    pub item: Item,
    /// One for each attempt.
    pub replies: Vec<String>,
    /// Earlier replies with the same id, and their lines.
    pub replaced: Vec<(usize, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Export {
    Json,
    Csv,
    Markdown,
    Latex,
    Submission { restate: bool },
    MissingIds,
    Template,
}

impl Service<'_> {
    pub(super) async fn report(&self, id: String) -> Result<ReportView> {
        let open = self.open(&id).await?;
        let (run, graded, summary) = open.graded();
        let has_answers = run.bank.has_answers();
        let is_for_a_judge = |attempt: &Attempt| {
            let reply = &run.predictions.replies[attempt.reply];
            reply.recorded.is_none()
                && (attempt.grade.status >= Status::Judged || reply.flaw == Some(Flaw::Unjudged))
        };
        let about = graded.benchmark.about();
        let findings = preflight::check(graded.benchmark, &run, &graded.matched);
        Ok(ReportView {
            id,
            name: run.name.clone(),
            from: Provenance::of(&run.bank),
            saved: open.saved.get(),
            has_answers,
            files: run.predictions.files.clone(),
            findings: self.words.findings(&findings, about, &run, &graded.matched),
            readiness: preflight::readiness(about, &findings).into(),
            missing: graded.matched.to_run_again(graded.benchmark, &run).len(),
            can_be_judged: graded
                .items
                .iter()
                .flat_map(|item| &item.attempts)
                .any(is_for_a_judge),
            summary: (has_answers && graded.matched.answered() > 0)
                .then(|| Summary::clone(&summary)),
        })
    }

    /// The items, with what the report found as further facets to filter by.
    pub(super) async fn report_rows(&self, id: String) -> Result<Rows> {
        let (run, graded, _) = self.open(&id).await?.graded();
        let slips = self.found_slips(&id, &run).await;
        let questions = &run.bank.questions;
        let row = |(question, item): (&Question, &Item)| {
            let rules = match item.last_grade() {
                Some(grade) => grade.official.rules.clone(),
                None => vec![Rule::Missing.into()],
            };
            Row {
                score: item.score,
                rules,
                ..Row::of(question)
            }
        };
        let about = graded.benchmark.about();
        let mut rows = Rows::new(
            questions.iter().zip(&graded.items).map(row).collect(),
            questions,
            about,
        );
        let mut add = |facet, value: fn(&Item) -> Option<&str>| {
            rows.add_facet(about, facet, graded.items.iter().map(value).collect())
        };
        add("outcome", |item| Some(item.outcome.name()));
        add("status", |item| Some(item.status.name()));
        add("gap", |item| match item.gap() {
            0.0 => item.is_unsure().then_some("unsure"),
            gap => Some(if gap > 0.0 { "lost" } else { "lucky" }),
        });
        add("harness", |item| item.recorded.map(|_| "differs"));
        if about.chance().is_some() {
            add("letter", |item| item.last_grade()?.official.read.as_deref());
        }
        let slip = |question: &Question| slips.get(&question.id)?.as_deref();
        rows.add_facet(about, "slip", questions.iter().map(slip).collect());
        Ok(rows)
    }

    pub(super) async fn item(&self, run: String, id: String) -> Result<ItemView> {
        let (run, graded, _) = self.open(&run).await?.graded();
        let index = position(&run.bank, &id)?;
        let replies = &run.predictions.replies;
        let texts = graded.items[index]
            .attempts
            .iter()
            .map(|attempt| &replies[attempt.reply].text);
        let replaced = graded.matched.slots[index]
            .replaced
            .iter()
            .map(|at| (replies[*at].line, replies[*at].text.clone()));
        Ok(ItemView {
            view: QuestionView::new(&run.bank, index),
            item: graded.items[index].clone(),
            replies: texts.cloned().collect(),
            replaced: replaced.collect(),
        })
    }

    pub(super) async fn comparison(&self, first: String, second: String) -> Result<Comparison> {
        let first = self.open(&first).await?.graded();
        let second = self.open(&second).await?.graded();
        let comparison = compare::compare((&first.0, &first.1), (&second.0, &second.1));
        comparison.ok_or_else(|| {
            let [a, b] = [first.0, second.0].map(|run| benchmarks::name_of(&run.bank.id));
            Error::input(self.words.different_banks(a, b))
        })
    }

    pub(super) async fn submission(&self, run: String) -> Result<submission::Summary> {
        let (run, graded, _) = self.open(&run).await?.graded();
        Ok(submission::write(graded.benchmark, &run, &graded.matched, false).1)
    }

    pub(super) async fn export(&self, run: String, what: Export) -> Result<String> {
        let (run, graded, summary) = self.open(&run).await?.graded();
        Ok(match what {
            Export::Json => document::report(&run, &graded, &summary, self.words),
            Export::Csv => tables::items_csv(&run, &graded),
            Export::Markdown => tables::markdown(&run, &summary, self.words),
            Export::Latex => tables::latex(&run, &summary, self.words),
            Export::Submission { restate } => {
                submission::write(graded.benchmark, &run, &graded.matched, restate).0
            }
            Export::MissingIds => graded
                .matched
                .to_run_again(graded.benchmark, &run)
                .iter()
                .map(|q| q.id.clone() + "\n")
                .collect(),
            Export::Template => run
                .bank
                .questions
                .iter()
                .map(|q| format!("{}\n", json!({"id": q.id, "answer": ""})))
                .collect(),
        })
    }
}
