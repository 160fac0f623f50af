//! Notices a server that silently drops the start of a long conversation, as Ollama does.

use crate::RunError;
use vitalscope_endpoint::Usage;

/// Counts vary by more than this with a chat template's own tokens.
const SMALLEST_ADDITION: u64 = 256;
/// Our estimate is never so many times a tokeniser's count.
const MOST_OVERESTIMATE: u64 = 3;
/// No context is smaller, so a count below this that never moves is a placeholder.
const SMALLEST_CONTEXT: u64 = 2048;

/// Follows the server's count of one conversation from call to call.
#[derive(Default)]
pub struct Context {
    /// Our estimate for the last call, and the server's count.
    last: Option<(u64, u64)>,
    /// All that the model has written.
    pub written: u64,
}

impl Context {
    /// Fails if the count fell, or grew far less than the messages did. `slack` is how many tokens
    /// the server may rightly have left out.
    pub fn check(
        &mut self,
        estimate: u64,
        usage: Option<Usage>,
        slack: u64,
    ) -> Result<(), RunError> {
        let Some(usage) = usage.filter(|usage| usage.prompt_tokens > 0) else {
            return Ok(());
        };
        let after = usage.prompt_tokens;
        self.written = self.written.saturating_add(usage.completion_tokens);
        let Some((estimate_before, before)) = self.last.replace((estimate, after)) else {
            return Ok(());
        };
        let added = estimate - estimate_before;
        let is_placeholder = after == before && after < SMALLEST_CONTEXT;
        let least_growth = match added >= SMALLEST_ADDITION && !is_placeholder {
            true => added / MOST_OVERESTIMATE,
            false => 0,
        };
        if after.saturating_add(slack) < before.saturating_add(least_growth) {
            let (before, after) = (before as usize, after as usize);
            return Err(RunError::QuestionDropped { before, after });
        }
        Ok(())
    }
}
