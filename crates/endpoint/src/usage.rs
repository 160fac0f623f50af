//! The tokens that calls are billed for.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::iter::Sum;
use std::ops::AddAssign;

/// A number of tokens. Stored: rename no field.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Usage {
    /// Those that the model read.
    pub prompt_tokens: u64,
    /// Those that it wrote, with its reasoning.
    pub completion_tokens: u64,
}

impl Usage {
    /// From a response's `usage`. None where the server counted nothing.
    pub(crate) fn of(usage: &Value) -> Option<Self> {
        let count = |name: &str| usage[name].as_f64().map_or(0, |count| count as u64);
        // Anthropic's own `input_tokens` leaves out what went through its cache.
        let native = [
            "input_tokens",
            "cache_read_input_tokens",
            "cache_creation_input_tokens",
        ];
        let prompt_tokens = match count("prompt_tokens") {
            0 => native.map(count).into_iter().fold(0, u64::saturating_add),
            counted => counted,
        };
        // Gemini's thinking is only in the total.
        let rest = count("total_tokens").saturating_sub(prompt_tokens);
        let usage = Self {
            prompt_tokens,
            completion_tokens: rest
                .max(count("completion_tokens"))
                .max(count("output_tokens")),
        };
        (!usage.is_zero()).then_some(usage)
    }

    /// Input and output together.
    pub fn total(self) -> u64 {
        self.prompt_tokens.saturating_add(self.completion_tokens)
    }

    /// Whether there are none.
    pub fn is_zero(&self) -> bool {
        self.total() == 0
    }
}

impl AddAssign for Usage {
    fn add_assign(&mut self, other: Self) {
        self.prompt_tokens = self.prompt_tokens.saturating_add(other.prompt_tokens);
        self.completion_tokens = self
            .completion_tokens
            .saturating_add(other.completion_tokens);
    }
}

/// The tokens of some calls, whether they gave a reply or not. Stored: rename no field.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Bill {
    /// As the server counted them.
    pub counted: Usage,
    /// Our estimate for the calls of which it gave no count.
    pub estimated: Usage,
}

impl Bill {
    /// Both together.
    pub fn all(self) -> Usage {
        let mut all = self.counted;
        all += self.estimated;
        all
    }
}

impl AddAssign for Bill {
    fn add_assign(&mut self, other: Self) {
        self.counted += other.counted;
        self.estimated += other.estimated;
    }
}

impl<'a> Sum<&'a Self> for Bill {
    fn sum<I: Iterator<Item = &'a Self>>(bills: I) -> Self {
        let mut sum = Self::default();
        for bill in bills {
            sum += *bill;
        }
        sum
    }
}
