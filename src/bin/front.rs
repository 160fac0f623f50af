//! The home page by itself, which a first visit can use before the whole page has arrived.

fn main() {
    #[cfg(target_arch = "wasm32")]
    vitalscope::start_front();
}
