//! The one loop over paid calls, which a run and a judge share.

use futures_util::{Stream, StreamExt};
use std::cell::OnceCell;
use std::future::ready;
use vitalscope_message::Result;

/// Calls `pay` for each job, up to `at_once` at a time, and gives the first error. After an error
/// nothing new starts. What is under way has been paid for, and so is let finish.
pub async fn drive<T>(
    jobs: impl Stream<Item = Result<T>>,
    at_once: usize,
    pay: impl AsyncFn(T) -> Result<()>,
) -> Result<()> {
    let stopped = OnceCell::new();
    let call = async |job: Result<T>| {
        if let Err(error) = async { pay(job?).await }.await {
            stopped.get_or_init(|| error);
        }
    };
    jobs.take_while(|_| ready(stopped.get().is_none()))
        .for_each_concurrent(at_once.max(1), call)
        .await;
    stopped.into_inner().map_or(Ok(()), Err)
}
