//! Made data on demand. [`answer`] is what a [`Host`](vitalscope_source::Host) calls to make it.
//!
//! Nothing else that a page or a worker links may reach the maker, whose code is loaded apart.

mod batch;
pub(crate) mod cohort;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) mod demo;
mod sandbox;

pub(crate) use batch::Batch;
pub use cohort::answer_from;
pub use sandbox::SandboxFile;
pub(crate) use sandbox::{SandboxOrder, Wanted};

use vitalscope_esl::ABOUT;
use vitalscope_message::Result;
use vitalscope_source::FetchError;

/// An order is the path of a file, as in `esl/made-7/manifest.json`, or a request of the sandbox.
pub fn answer(order: &str) -> Result<Vec<u8>> {
    if let Some(request) = SandboxOrder::parse(order) {
        return request.answer();
    }
    let file = || {
        let (name, path) = order
            .strip_prefix(ABOUT.slug)?
            .strip_prefix('/')?
            .split_once('/')?;
        Batch::named(name)?.file(path)
    };
    Ok(file()
        .ok_or_else(|| FetchError::NotFound { file: order.into() })?
        .into_bytes())
}
