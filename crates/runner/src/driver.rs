//! The one loop over paid calls, which a run and a judge share. It keeps to the budget, and knows
//! when to stop.

use crate::{Budget, RunError, Spending};
use futures_util::{Stream, StreamExt};
use serde::{Deserialize, Serialize};
use std::cell::{Cell, OnceCell};
use std::future::ready;
use vitalscope_endpoint::{Bill, Call, Client, Completion, Endpoint, Failure, Receipt, Tuning};
use vitalscope_message::{Error, Message, Result};
use vitalscope_source::Host;

/// After so many the fault lies with the server, and not with the questions.
const MAX_FAILURES_IN_A_ROW: usize = 5;

/// Where calls go, what is added to them, and what they may cost. It holds the key.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Provider {
    /// The server and the model.
    pub endpoint: Endpoint,
    /// What the user adds to every request.
    pub tuning: Tuning,
    /// The limits and the prices.
    pub budget: Budget,
}

/// Why a job has no result.
pub enum Miss {
    /// The server works, and another job may fare better.
    Job(Message),
    /// The server failed, which it may not do again.
    Server(Message),
    /// No other job would fare better.
    Fatal(Error),
}

impl From<Failure> for Miss {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Prompt(error) => Self::Job(error.into()),
            Failure::Call(error) => Self::Server(error.into()),
            Failure::Fatal(error) => Self::Fatal(error.into()),
        }
    }
}

/// What came of one job.
pub struct Paid<T> {
    /// What to keep of it, even if it failed. None if it was stopped before it cost anything.
    pub record: Option<T>,
    /// Why no other job may start.
    pub stop: Option<Error>,
}

/// Makes the calls of one run, or of one judge.
pub struct Driver {
    pub(crate) client: Client,
    /// The limits and the prices.
    pub budget: Budget,
    spent: Cell<Bill>,
    failures_in_a_row: Cell<usize>,
    /// Why a result could not be kept. No call is then worth paying for.
    unwritable: OnceCell<Error>,
}

impl Driver {
    /// Sends nothing yet.
    pub fn new(provider: Provider) -> Result<Self> {
        provider.budget.check()?;
        Ok(Self {
            client: Client::new(provider.endpoint, &provider.tuning)?,
            budget: provider.budget,
            spent: Cell::default(),
            failures_in_a_row: Cell::default(),
            unwritable: OnceCell::new(),
        })
    }

    /// The server and the model.
    pub fn endpoint(&self) -> &Endpoint {
        &self.client.endpoint
    }

    /// Starts the count from what was spent before the job was resumed.
    pub fn resume_from(&self, spent: Bill) {
        self.spent.set(spent);
    }

    /// All that has been billed.
    pub fn spent(&self) -> Bill {
        self.spent.get()
    }

    /// The same, for a reader.
    pub fn spending(&self) -> Spending {
        self.budget.spending(self.spent())
    }

    /// Fails if nothing more may be spent.
    pub fn may_spend(&self) -> Result<()> {
        match self.unwritable.get() {
            Some(error) => Err(error.clone()),
            None => Ok(self.budget.allows_more(self.spent())?),
        }
    }

    /// Makes one call, if the budget allows it, and adds it to a job's receipt.
    pub async fn complete(
        &self,
        host: &dyn Host,
        call: &Call<'_>,
        receipt: &mut Receipt,
    ) -> Result<Completion, Miss> {
        self.may_spend().map_err(Miss::Fatal)?;
        let earlier = std::mem::take(&mut receipt.bill);
        let outcome = self.client.complete(host, call, receipt).await;
        let mut spent = self.spent();
        spent += receipt.bill;
        self.spent.set(spent);
        receipt.bill += earlier;
        Ok(outcome?)
    }

    /// Takes note of how a job ended. `record` makes what is kept, from a result or from why there
    /// is none.
    pub fn settle<A, T>(
        &self,
        outcome: Result<A, Miss>,
        bill: Bill,
        record: impl FnOnce(Result<A, Message>) -> T,
    ) -> Paid<T> {
        let (outcome, stop) = match outcome {
            Ok(result) => {
                self.failures_in_a_row.set(0);
                (Ok(result), None)
            }
            Err(Miss::Job(reason)) => (Err(reason), None),
            Err(Miss::Server(reason)) => {
                let n = self.failures_in_a_row.get() + 1;
                self.failures_in_a_row.set(n);
                let given_up = RunError::GivenUp {
                    n,
                    reason: reason.clone(),
                };
                (
                    Err(reason),
                    (n >= MAX_FAILURES_IN_A_ROW).then(|| given_up.into()),
                )
            }
            Err(Miss::Fatal(error)) if bill.all().is_zero() => {
                return Paid {
                    record: None,
                    stop: Some(error),
                };
            }
            Err(Miss::Fatal(error)) => (Err(error.message.clone()), Some(error)),
        };
        Paid {
            record: Some(record(outcome)),
            stop,
        }
    }

    /// Calls `pay` for each job, several at a time, and gives each record to `keep`. After an error
    /// or a wish to stop, nothing new starts. What is under way is paid for, and so is let finish.
    pub async fn drive<J, T>(
        &self,
        host: &dyn Host,
        jobs: impl Stream<Item = Result<J>>,
        pay: impl AsyncFn(J) -> Paid<T>,
        keep: impl AsyncFn(T) -> Result<()>,
    ) -> Result<()> {
        let stopped = OnceCell::new();
        let stop = |error: Error| stopped.get_or_init(|| error);
        let call = async |job: Result<J>| {
            let paid = match job {
                Ok(job) => pay(job).await,
                Err(error) => Paid {
                    record: None,
                    stop: Some(error),
                },
            };
            if let Some(error) = paid.stop {
                stop(error);
            }
            if let Some(record) = paid.record
                && let Err(error) = keep(record).await
            {
                stop(self.unwritable.get_or_init(|| error).clone());
            }
        };
        let goes_on = |_: &Result<J>| {
            if host.is_stopping() {
                stop(RunError::Stopped.into());
            }
            ready(stopped.get().is_none())
        };
        let at_once = self.endpoint().at_once();
        jobs.take_while(goes_on)
            .for_each_concurrent(at_once, call)
            .await;
        let error = self.unwritable.get().or(stopped.get());
        error.cloned().map_or(Ok(()), Err)
    }
}
