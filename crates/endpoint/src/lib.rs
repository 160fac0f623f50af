//! One client for any OpenAI-compatible chat endpoint. It streams, waits, retries and adapts to
//! what a server accepts, and tells a failure of one call from one that every call would share.

mod address;
mod client;
mod error;
mod refusal;
mod reply;
mod request;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
#[cfg(test)]
mod tests;
mod usage;

pub use address::{DEFAULT_TIMEOUT_SECONDS, Endpoint, MAX_CONCURRENCY, Route};
pub use client::{Call, Client, Completion, Receipt};
pub use error::{EndpointError, Failure};
pub use request::{Options, Parameter, Refusals, Template, Tuning};
pub use usage::{Bill, Usage};
