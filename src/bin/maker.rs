//! The maker of practice data, which Trunk builds. A worker loads it only to make something.

/// The bytes that an order asks for.
#[cfg(target_arch = "wasm32")]
#[wasm_bindgen::prelude::wasm_bindgen]
pub fn make(order: &str) -> Result<Vec<u8>, wasm_bindgen::JsValue> {
    vitalscope::make(order)
}

/// The bytes of a bank that is made of a file.
#[cfg(target_arch = "wasm32")]
#[wasm_bindgen::prelude::wasm_bindgen]
pub fn make_from(
    order: &str,
    file: &[u8],
    on_progress: &js_sys::Function,
) -> Result<Vec<u8>, wasm_bindgen::JsValue> {
    vitalscope::make_from(order, file, on_progress)
}

fn main() {}
