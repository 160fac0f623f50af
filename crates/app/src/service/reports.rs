//! A run's report, and what can be exported of it.

use super::Service;
use crate::export::Export;
use crate::{Citation, Scored, WordedFinding};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use vitalscope_message::{Message, Result};
use vitalscope_model::{FileNote, Flaw, Provenance, Run};
use vitalscope_scoring::account::Loss;
use vitalscope_scoring::causes::Cause;
use vitalscope_scoring::compare::Comparison;
use vitalscope_scoring::preflight::{Finding, Place};
use vitalscope_scoring::{Attempt, Matched, ReadBy, Status, Summary, submission};
use vitalscope_text::figures;

/// What a finding's place opens.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Lead {
    /// By its question's id.
    Item(String),
    /// The start of a reply that answers no question.
    Reply(String),
    /// The place has nothing to open.
    Nothing,
}

/// A finding of the checks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FindingView {
    /// What it says.
    pub worded: WordedFinding,
    /// One for each of its places.
    pub leads: Vec<Lead>,
}

/// What a report's page shows first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ReportView {
    /// The run's id.
    pub id: String,
    /// The run's name.
    pub name: String,
    /// Which bank, from where.
    pub from: Provenance,
    /// Whether the browser's storage has the run.
    pub saved: bool,
    /// False where the bank's answers are withheld.
    pub has_answers: bool,
    /// What each file was read as.
    pub files: Vec<FileNote>,
    /// Our own runner, if it made the replies.
    pub runner: Option<String>,
    /// What would go wrong if it were submitted.
    pub findings: Vec<FindingView>,
    /// Whether the run can be submitted.
    pub readiness: Message,
    /// The same with no figure in it.
    pub readiness_in_brief: Message,
    /// How many questions are to be asked again.
    pub missing: usize,
    /// Whether it has replies that the rules leave to a judge, and that no harness has graded.
    pub can_be_judged: bool,
    /// None where there is nothing to score: no answers, or no reply that matches.
    pub summary: Option<Summary>,
    /// Where its score came from.
    pub citation: Citation,
}

/// Where a run's points went.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Losses {
    /// All of them, each under one cause.
    pub account: Vec<Loss>,
    /// What is most worth fixing, in that order.
    pub causes: Vec<Cause>,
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
        let scored = open.scored();
        let Scored {
            run,
            graded,
            summary,
            ..
        } = &scored;
        let is_for_a_judge = |attempt: &Attempt| {
            let reply = &run.predictions.replies[attempt.reply];
            reply.recorded.is_none()
                && (attempt.grade.status >= Status::Judged || reply.flaw == Some(Flaw::Unjudged))
        };
        let findings = scored.findings();
        let readiness = scored.readiness(&findings);
        let worded = self.voice.findings(&scored, &findings);
        let view = |(worded, finding)| FindingView {
            worded,
            leads: leads(run, &graded.matched, finding),
        };
        Ok(ReportView {
            id,
            name: run.name.clone(),
            from: Provenance::of(&run.bank),
            saved: open.saved.get(),
            has_answers: run.bank.has_answers(),
            files: run.predictions.files.clone(),
            runner: run.predictions.runner().map(str::to_owned),
            findings: worded.into_iter().zip(&findings).map(view).collect(),
            citation: self.voice.citation(&scored),
            readiness_in_brief: readiness.in_brief().into(),
            readiness: readiness.into(),
            missing: scored.to_ask_again().len(),
            can_be_judged: graded
                .items
                .iter()
                .flat_map(|item| &item.attempts)
                .any(is_for_a_judge),
            summary: scored
                .require_score()
                .is_ok()
                .then(|| Summary::clone(summary)),
        })
    }

    pub(super) async fn losses(&self, id: String) -> Result<Losses> {
        let scored = self.with_slips(&id).await?;
        Ok(Losses {
            account: scored.account(),
            causes: scored.causes(),
        })
    }

    pub(super) async fn comparison(
        &self,
        first: String,
        second: String,
        reading: ReadBy,
    ) -> Result<Comparison> {
        self.scored(&first)
            .await?
            .compare(&self.scored(&second).await?, reading)
    }

    pub(super) async fn submission(&self, run: String) -> Result<submission::Summary> {
        Ok(self.scored(&run).await?.submission(false).1)
    }

    pub(super) async fn export(&self, run: String, what: Export) -> Result<String> {
        self.with_slips(&run).await?.export(&what, self.voice)
    }
}
