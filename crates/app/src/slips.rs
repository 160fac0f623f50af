//! Works a run's wrong replies again, to find the usual mistake that each is consistent with.

use crate::{Scored, benchmarks};
use std::collections::BTreeMap;
use vitalscope_message::Result;
use vitalscope_model::Question;
use vitalscope_model::working::Diagnosis;
use vitalscope_scoring::{Case, Outcome};

/// For each wrong reply that has been worked again, by its question's id, the slip that it fits.
pub type Slips = BTreeMap<String, Option<String>>;

/// A question, and the text of its reply.
type WrongReply<'a> = (&'a Question, &'a str);

impl Scored {
    /// The reply to the question at `index`, if it is wrong by both readings and could fit a slip.
    pub(crate) fn wrong_reply(&self, index: usize) -> Option<WrongReply<'_>> {
        let (question, item) = (&self.run.bank.questions[index], &self.graded.items[index]);
        let attempt = item.attempts.last()?;
        let is_wrong = matches!(item.outcome, Outcome::Wrong | Outcome::Partial)
            && attempt.grade.careful.score.is_some_and(|score| score < 1.0);
        let reply = self.run.predictions.replies[attempt.reply].text.as_str();
        let workings = benchmarks::workings(&self.run.bank.id);
        (is_wrong && workings.can_diagnose(question)).then_some((question, reply))
    }

    /// All such replies, by the person that they are about.
    pub(crate) fn wrong_replies(&self) -> BTreeMap<&str, Vec<WrongReply<'_>>> {
        let mut by_person = BTreeMap::<_, Vec<_>>::new();
        for wrong in (0..self.graded.items.len()).filter_map(|index| self.wrong_reply(index)) {
            by_person.entry(wrong.0.person()).or_default().push(wrong);
        }
        by_person
    }

    /// `case` is that of any question about the person whom the replies are about.
    pub(crate) fn diagnose(&self, case: &Case, replies: &[WrongReply]) -> Vec<Option<Diagnosis>> {
        benchmarks::workings(&self.run.bank.id).diagnose(&case.record, replies)
    }

    /// The slips of one person's wrong replies.
    pub(crate) fn slips_in(&self, case: &Case, replies: &[WrongReply]) -> Slips {
        let diagnosed = replies.iter().zip(self.diagnose(case, replies));
        diagnosed
            .map(|((question, _), found)| (question.id.clone(), found.map(|found| found.slip)))
            .collect()
    }

    /// The same run, with its slips named in its account. `case_of` is asked once for each person.
    pub async fn with_all_slips(
        &self,
        mut case_of: impl AsyncFnMut(&Question) -> Result<Case>,
    ) -> Result<Self> {
        let mut slips = Slips::new();
        for replies in self.wrong_replies().values() {
            let case = case_of(replies[0].0).await?;
            slips.extend(self.slips_in(&case, replies));
        }
        Ok(Self {
            slips: slips.into(),
            ..self.clone()
        })
    }
}
