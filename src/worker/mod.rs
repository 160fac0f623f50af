//! The worker, where everything is downloaded, parsed and scored, and the messages between it and the page.

#[cfg(feature = "worker")]
mod files;
#[cfg(feature = "worker")]
mod host;
#[cfg(feature = "worker")]
pub mod serve;
#[cfg(feature = "worker")]
mod storage;

use crate::error::Error;
use crate::source::Progress;
use js_sys::{Array, Uint8Array};
use serde::{Deserialize, Serialize};
use serde_wasm_bindgen::preserve;

/// Frees a buffer now. The collector would let hundreds of megabytes of them gather while a large file is read.
#[cfg(feature = "worker")]
fn release(bytes: &Uint8Array) {
    use wasm_bindgen::JsCast;
    let buffer = bytes.buffer();
    if let Ok(Ok(transfer)) =
        js_sys::Reflect::get(&buffer, &"transfer".into()).map(JsCast::dyn_into::<js_sys::Function>)
    {
        let _ = transfer.call1(&buffer, &0.into());
    }
}

#[derive(Serialize, Deserialize)]
pub enum ToWorker {
    Call {
        id: u32,
        /// The settings and the call, encoded.
        #[serde(with = "preserve")]
        body: Uint8Array,
        #[serde(with = "preserve")]
        files: Array,
        /// A blob address that the page revokes to cancel. Reading a file blocks, so no message could.
        leash: String,
    },
    Cancel(u32),
}

#[derive(Serialize, Deserialize)]
pub enum ToPage {
    Progress(u32, Progress),
    Reply(u32, #[serde(with = "preserve")] Uint8Array),
    Failed(u32, Error),
    Measure(String, f64),
    Crashed(String),
}
