//! The maker of practice data, which Trunk builds. A worker loads it only to make something.

/// The bytes that an order asks for.
#[cfg(target_arch = "wasm32")]
#[wasm_bindgen::prelude::wasm_bindgen]
pub fn make(order: &str) -> Result<Vec<u8>, wasm_bindgen::JsValue> {
    vitalscope::make(order)
}

fn main() {}
