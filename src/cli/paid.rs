//! What `run` and the judge share: the flags of a budget, headers, and asking before any call.

use std::io::{self, IsTerminal};
use std::num::NonZeroU64;
use vitalscope_endpoint::{Endpoint, Route};
use vitalscope_machine::connection::variable;
use vitalscope_machine::terminal::note;
use vitalscope_message::{Error, Result};
use vitalscope_runner::Budget;
use vitalscope_words::Words;

const WORDS: Words = Words::ENGLISH;

#[derive(clap::Args)]
pub struct Limits {
    /// Make no further call once this many tokens have been used, counting earlier tries
    #[arg(long, value_name = "N")]
    max_total_tokens: Option<NonZeroU64>,
    /// What a million input tokens cost, in any currency
    #[arg(long, value_name = "AMOUNT", requires = "price_output")]
    price_input: Option<f64>,
    /// What a million output tokens cost
    #[arg(long, value_name = "AMOUNT", requires = "price_input")]
    price_output: Option<f64>,
    /// Make no further call once the cost has reached this, counting earlier tries
    #[arg(long, value_name = "AMOUNT", requires = "price_input")]
    max_cost: Option<f64>,
}

impl Limits {
    pub fn budget(&self) -> Budget {
        Budget {
            max_tokens: self.max_total_tokens,
            max_cost: self.max_cost,
            input_price: self.price_input,
            output_price: self.price_output,
        }
    }
}

/// Reads each `NAME=VARIABLE`. No error quotes one, in case it holds the secret itself.
pub fn headers(given: &[String]) -> Result<Vec<(String, String)>> {
    let header = |(place, flag): (usize, &String)| {
        let value =
            |(name, from): (&str, &str)| Some((name.trim().to_owned(), variable(from.trim())?));
        let read = flag.split_once('=').and_then(value);
        read.ok_or_else(|| Error::input(WORDS.header_needs_variable(place)))
    };
    (1..).zip(given).map(header).collect()
}

/// Asks before calls that may cost money, unless `--yes` has answered already. `pace_flag` sets how
/// many go at once.
pub fn confirm(endpoint: &Endpoint, pace_flag: &str, has_agreed: bool) -> Result<()> {
    if endpoint.is_taken_for_single() {
        note(&WORDS.one_call_by_default(pace_flag));
    }
    let has_secret = !endpoint.key().is_empty() || !endpoint.own_headers.is_empty();
    if endpoint.route() == Some(Route::PrivateNetwork) && has_secret {
        note(&WORDS.key_in_the_clear(endpoint.server()));
    }
    let agrees = || {
        note(WORDS.confirm_calls());
        let line = io::stdin().lines().next();
        line.is_some_and(|line| line.is_ok_and(|line| line.trim().eq_ignore_ascii_case("y")))
    };
    if has_agreed || io::stdin().is_terminal() && agrees() {
        Ok(())
    } else {
        Err(Error::input(WORDS.calls_need_yes()))
    }
}
