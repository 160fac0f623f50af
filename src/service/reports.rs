//! A run's report, and what can be exported of it.

use super::Service;
use crate::benchmarks;
use crate::report::citation::Citation;
use crate::report::{document, tables};
use crate::wording::WordedFinding;
use serde::{Deserialize, Serialize};
use serde_json::json;
use std::collections::HashMap;
use vitalscope_message::{Error, Message, Result};
use vitalscope_model::{FileNote, Flaw, Provenance, Run};
use vitalscope_scoring::ReadBy;
use vitalscope_scoring::causes::{self, Cause, Subject};
use vitalscope_scoring::compare::{self, Comparison};
use vitalscope_scoring::preflight::{self, Finding, Place};
use vitalscope_scoring::{Attempt, Matched, Status, Summary, submission};
use vitalscope_text::{figures, json};

/// What a finding's place opens.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Lead {
    /// By its question's id.
    Item(String),
    /// The start of a reply that answers no question.
    Reply(String),
    Nothing,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FindingView {
    pub worded: WordedFinding,
    /// One for each of its places.
    pub leads: Vec<Lead>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ReportView {
    pub id: String,
    pub name: String,
    pub from: Provenance,
    pub saved: bool,
    pub has_answers: bool,
    pub files: Vec<FileNote>,
    /// Our own runner, if it made the replies.
    pub runner: Option<String>,
    pub findings: Vec<FindingView>,
    /// Whether the run can be submitted.
    pub readiness: Message,
    /// How many questions are to be asked again.
    pub missing: usize,
    /// Whether it has replies that the rules leave to a judge, and that no harness has graded.
    pub can_be_judged: bool,
    /// None where there is nothing to score: no answers, or no reply that matches.
    pub summary: Option<Summary>,
    pub citation: Citation,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Export {
    Json,
    Csv,
    /// Only these items, by their places in the bank.
    CsvOf(Vec<usize>),
    Markdown,
    Latex,
    Submission {
        restate: bool,
    },
    MissingIds,
    Template,
}

fn leads(run: &Run, matched: &Matched, finding: &Finding) -> Vec<Lead> {
    let mut ids = HashMap::new();
    for (question, slot) in run.bank.questions.iter().zip(&matched.slots) {
        ids.extend(
            slot.counted
                .iter()
                .chain(&slot.replaced)
                .map(|reply| (*reply, &question.id)),
        );
    }
    let of_reply = |reply: usize| match ids.get(&reply) {
        Some(id) => Lead::Item((*id).clone()),
        None => Lead::Reply(figures::shortened(
            &run.predictions.replies[reply].text,
            500,
        )),
    };
    let lead = |place: &Place| match place {
        Place::Question(id) | Place::Replies { id, .. } => Lead::Item(id.clone()),
        Place::Line(line) | Place::Foreign { line, .. } => {
            line.reply.map_or(Lead::Nothing, of_reply)
        }
        Place::Skipped { .. } | Place::Obstacle(_) => Lead::Nothing,
    };
    finding.places.iter().map(lead).collect()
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
        let worded = self.words.findings(&findings, about, &run, &graded.matched);
        let view = |(worded, finding)| FindingView {
            worded,
            leads: leads(&run, &graded.matched, finding),
        };
        Ok(ReportView {
            id,
            name: run.name.clone(),
            from: Provenance::of(&run.bank),
            saved: open.saved.get(),
            has_answers,
            files: run.predictions.files.clone(),
            runner: run.predictions.runner().map(str::to_owned),
            findings: worded.into_iter().zip(&findings).map(view).collect(),
            citation: Citation::new(about, &run, &summary, self.words),
            readiness: preflight::readiness(about, &run.bank, &findings).into(),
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

    pub(super) async fn causes(&self, id: String) -> Result<Vec<Cause>> {
        let open = self.open(&id).await?;
        let (run, graded, _) = open.graded();
        let slips = self.found_slips(&id, &run).await;
        let mut subjects = Vec::new();
        for (index, (item, groups)) in graded.items.iter().zip(open.groups()).enumerate() {
            let slip = slips
                .get(&run.bank.questions[index].id)
                .map(Option::as_deref);
            subjects.push(Subject { item, groups, slip });
        }
        Ok(causes::find(&subjects))
    }

    pub(super) async fn comparison(
        &self,
        first: String,
        second: String,
        reading: ReadBy,
    ) -> Result<Comparison> {
        let first = self.open(&first).await?.graded();
        let second = self.open(&second).await?.graded();
        let comparison = compare::compare((&first.0, &first.1), (&second.0, &second.1), reading);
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
            Export::Csv => tables::items_csv(&run, &graded, &Vec::from_iter(0..graded.items.len())),
            Export::CsvOf(shown) => tables::items_csv(&run, &graded, &shown),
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
                .map(|q| json::line(json!({"id": q.id, "answer": ""})))
                .collect(),
        })
    }
}
