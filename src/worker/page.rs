//! Sending to the page, from inside a worker.

use super::ToPage;
use js_sys::Array;
use wasm_bindgen::JsCast;
use web_sys::DedicatedWorkerGlobalScope;

pub fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

pub fn post(message: &ToPage) {
    let moved: Array = if let ToPage::Reply(_, bytes) = message {
        Array::of1(&bytes.buffer())
    } else {
        Array::new()
    };
    if let Ok(message) = serde_wasm_bindgen::to_value(message) {
        let _ = scope().post_message_with_transfer(&message, &moved);
    }
}
