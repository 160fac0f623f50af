//! What paid calls may cost, and what they have cost. The prices are the user's own.

use crate::RunError;
use serde::{Deserialize, Serialize};
use std::num::NonZeroU64;
use vitalscope_endpoint::{Bill, Usage};
use vitalscope_message::messages;
use vitalscope_text::figures;

messages! {
    /// What calls have cost, or will.
    pub enum Spending {
        Tokens { input: String, output: String } = "spent-tokens",
        Cost { input: String, output: String, cost: String } = "spent-cost",
        Foreseen { input: String, output: String } = "foreseen-cost",
    }
}

/// The limits on a job, however often it is resumed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Budget {
    /// Input and output together.
    pub max_tokens: Option<NonZeroU64>,
    /// In the currency of the prices.
    pub max_cost: Option<f64>,
    /// For a million tokens that the model reads.
    pub input_price: Option<f64>,
    /// For a million that it writes.
    pub output_price: Option<f64>,
}

fn money(amount: f64) -> String {
    let decimals = if amount < 1.0 { 4 } else { 2 };
    format!("{amount:.decimals$}")
}

impl Budget {
    /// Refuses amounts that are no amounts, and a cost that cannot be worked out.
    pub(crate) fn check(&self) -> Result<(), RunError> {
        let mut amounts = [self.max_cost, self.input_price, self.output_price]
            .into_iter()
            .flatten();
        let has_any = amounts.clone().next().is_some();
        let has_prices = self.input_price.is_some() && self.output_price.is_some();
        if has_any && !has_prices || amounts.any(|amount| !amount.is_finite() || amount < 0.0) {
            return Err(RunError::BadPrices);
        }
        Ok(())
    }

    fn cost(&self, usage: Usage) -> Option<f64> {
        let input = usage.prompt_tokens as f64 * self.input_price?;
        Some((input + usage.completion_tokens as f64 * self.output_price?) / 1e6)
    }

    /// Fails once a limit has been reached.
    pub(crate) fn allows_more(&self, spent: Bill) -> Result<(), RunError> {
        let spent = spent.all();
        if self
            .max_tokens
            .is_some_and(|limit| spent.total() >= limit.get())
        {
            let tokens = figures::count(spent.total() as usize);
            return Err(RunError::OverBudget { tokens });
        }
        match self.cost(spent).zip(self.max_cost) {
            Some((cost, limit)) if cost >= limit => Err(RunError::OverCost { cost: money(cost) }),
            _ => Ok(()),
        }
    }

    /// The tokens of a bill and, with prices, its cost. An estimate is marked as one.
    pub fn spending(&self, spent: Bill) -> Spending {
        let sign = if spent.estimated.is_zero() {
            ""
        } else {
            "≈ "
        };
        let count = |tokens: u64| format!("{sign}{}", figures::count(tokens as usize));
        let all = spent.all();
        let (input, output) = (count(all.prompt_tokens), count(all.completion_tokens));
        match self.cost(all).map(|cost| format!("{sign}{}", money(cost))) {
            Some(cost) => Spending::Cost {
                input,
                output,
                cost,
            },
            None => Spending::Tokens { input, output },
        }
    }

    /// The cost of so many input tokens, and of 1,000 tokens in each reply. None without prices.
    pub fn foreseen(&self, input_tokens: u64, replies: usize) -> Option<Spending> {
        let cost = |prompt_tokens, completion_tokens| {
            self.cost(Usage {
                prompt_tokens,
                completion_tokens,
            })
            .map(money)
        };
        Some(Spending::Foreseen {
            input: cost(input_tokens, 0)?,
            output: cost(0, replies as u64 * 1000)?,
        })
    }
}
