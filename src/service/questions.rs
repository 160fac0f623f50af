//! Lists of questions, one question, and its evidence, for either benchmark.

use super::Service;
use crate::benchmark::{Benchmark, Solution};
use crate::error::Result;
use crate::grading::{Grade, Reading};
use crate::listing::{Row, Rows};
use crate::model::{Bank, BankId, Evidence, Question, Record};
use crate::source::DEMO;
use crate::{esl, text, wearableqa};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// Which copy of a bank something belongs to.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Provenance {
    pub bank: BankId,
    pub origin: String,
    pub commit: String,
}

impl Provenance {
    pub fn of(bank: &Bank) -> Self {
        Self {
            bank: bank.id.clone(),
            origin: bank.origin.clone(),
            commit: bank.commit.clone(),
        }
    }

    pub fn describe(&self) -> String {
        text::provenance(&self.bank, &self.origin, &self.commit)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BankView {
    pub from: Provenance,
    pub has_answers: bool,
    /// Whether WearableQA's whole histories are at hand.
    pub is_raw: bool,
    pub rows: Arc<Rows>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct QuestionView {
    pub from: Provenance,
    pub question: Question,
    pub solution: Option<Solution>,
}

impl QuestionView {
    pub fn new(bank: &Bank, index: usize) -> Self {
        let question = bank.questions[index].clone();
        Self {
            from: Provenance::of(bank),
            solution: bank.id.benchmark.rules().solution(&question),
            question,
        }
    }
}

/// A question with the data that it is about.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Case {
    /// The text that the evidence's places refer to.
    pub text: String,
    pub record: Arc<Record>,
    /// What the question itself names, which is all that may be shown before its answer is.
    pub evidence: Evidence,
    /// The same with what the gold's source data adds, where that is more.
    pub with_gold: Option<Evidence>,
}

impl Service<'_> {
    pub(super) async fn rows(&self, bank: BankId) -> Result<BankView> {
        let bank = self.bank(&bank, "").await?;
        let is_raw =
            bank.id.benchmark == Benchmark::WearableQa && self.wearableqa("").await?.is_raw();
        let facets = bank.id.benchmark.about().facets;
        let rows = Rows::new(
            bank.questions.iter().map(Row::of).collect(),
            &bank.questions,
            facets,
        )
        .into();
        Ok(BankView {
            from: Provenance::of(&bank),
            has_answers: bank.has_answers(),
            is_raw,
            rows,
        })
    }

    pub(super) async fn question(
        &self,
        bank: BankId,
        commit: String,
        id: String,
    ) -> Result<QuestionView> {
        let bank = self.bank(&bank, &commit).await?;
        Ok(QuestionView::new(&bank, bank.position(&id)?))
    }

    pub async fn case(
        &self,
        mut from: Provenance,
        question: Question,
        consent: bool,
    ) -> Result<Case> {
        if from.commit.starts_with("sha256:") && from.origin != DEMO {
            // The raw file is no Hub, and whichever source is in use has the same questions.
            from.origin.clear();
        }
        let source = self.at(&from)?;
        match from.bank.benchmark {
            Benchmark::Esl => {
                let record = source
                    .person(&from.bank.batch, question.person(), &from.commit)
                    .await?
                    .record
                    .clone();
                let evidence = esl::evidence::of_text(&question.text, &record);
                let with_gold =
                    Some(esl::evidence::link(&question, &record)).filter(|more| *more != evidence);
                Ok(Case {
                    evidence,
                    with_gold,
                    text: question.text,
                    record: record.into(),
                })
            }
            Benchmark::WearableQa => {
                let context = source.context(&question.id, &from.commit, consent).await?;
                let record = Record {
                    notices: context.notices(),
                    ..context.record(question.person())
                };
                Ok(Case {
                    evidence: wearableqa::evidence(&question, &context, &record),
                    with_gold: None,
                    text: context.stem,
                    record: record.into(),
                })
            }
        }
    }

    pub(super) async fn try_reply(
        &self,
        benchmark: Benchmark,
        question: Question,
        reply: String,
    ) -> Result<Grade> {
        Ok(benchmark.rules().grade(&question, &reply))
    }

    /// Marks what a person typed in a quiz.
    pub(super) async fn mark(
        &self,
        benchmark: Benchmark,
        question: Question,
        answer: String,
    ) -> Result<Reading> {
        Ok(benchmark
            .rules()
            .mark(&question, &format!("ANSWER: {answer}")))
    }
}
