//! What a run will take, in words.

use super::Words;
use vitalscope_app::asking::JobPlan;
use vitalscope_endpoint::Endpoint;
use vitalscope_text::figures::{count, size};

impl Words {
    /// What is left of a run, and what that will take.
    pub fn run_plan(self, job: &JobPlan, endpoint: &Endpoint) -> String {
        let (plan, known) = (&job.plan, job.known);
        let (calls, tokens) = (count(plan.questions), count(plan.tokens as usize));
        let mut sentences = vec![self.plan_questions(&calls, endpoint.model(), endpoint.server())];
        sentences.push(match plan.most_calls > plan.questions {
            true => self.plan_with_tools(&calls, count(plan.most_calls), tokens),
            false => self.plan_without_tools(&calls, tokens),
        });
        if plan.record_bytes > 0 {
            sentences.push(self.plan_records(size(plan.record_bytes)));
        }
        if known > 0 {
            sentences.push(self.plan_known(count(known)));
        }
        sentences.extend(job.notes.iter().map(|note| self.say(note)));
        sentences.join(" ")
    }
}
