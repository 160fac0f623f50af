//! The worker, where everything is downloaded, parsed and scored, and the messages between it and
//! the page.

#[cfg(feature = "worker")]
mod files;
#[cfg(feature = "worker")]
mod host;
#[cfg(feature = "worker")]
mod page;
#[cfg(feature = "worker")]
pub mod serve;
#[cfg(feature = "worker")]
mod storage;

use js_sys::{Array, Uint8Array};
use serde::{Deserialize, Serialize};
use serde_wasm_bindgen::preserve;
use vitalscope_message::Error;
use vitalscope_runner::Step;
use vitalscope_source::Progress;

/// Frees a large buffer now, by handing it to a closed port. Left to the collector, hundreds of
/// megabytes of them gather while a large file is read.
#[cfg(feature = "worker")]
fn release(bytes: &Uint8Array) {
    let is_worth_it = bytes.length() >= 1 << 17 && bytes.length() == bytes.buffer().byte_length();
    if let Some(Ok(channel)) = is_worth_it.then(web_sys::MessageChannel::new) {
        channel.port2().close();
        let _ = channel
            .port1()
            .post_message_with_transferable(&0.into(), &Array::of1(&bytes.buffer()));
        channel.port1().close();
    }
}

/// Grows the memory once, at no cost until it is used. The allocator would grow it 64 kB at a time,
/// and each step takes a browser longer than parsing that much.
pub fn reserve_memory() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(32 << 20)));
}

/// The id of the call that the worker makes of itself, on [`ToWorker::Opened`].
pub const FIRST_CALL: u32 = 0;

#[derive(Serialize, Deserialize)]
pub enum ToWorker {
    Call {
        id: u32,
        /// The settings and the call, encoded.
        #[serde(with = "preserve")]
        body: Uint8Array,
        #[serde(with = "preserve")]
        files: Array,
        /// A blob address that the page revokes to cancel. Reading a file blocks, so no message
        /// could.
        cancel_url: String,
    },
    Cancel(u32),
    /// Start no more paid calls, and finish those under way.
    WindDown(u32),
    /// The address that the site was opened at. `start.js` sends it before there is a page.
    Opened(String),
    /// The words of each language, which the workers do not carry a second copy of.
    Catalogues([String; 2]),
}

#[derive(Serialize, Deserialize)]
pub enum ToPage {
    Progress(u32, Progress),
    /// A model has done something on its way to the reply.
    Step(u32, Step),
    Reply(u32, #[serde(with = "preserve")] Uint8Array),
    Failed(u32, Error),
    Measure(String, f64),
    /// The Hub is out of reach, and a pack of this date is shown.
    PackStandsIn(String),
    Crashed(String),
}
