//! The third worker, which Trunk builds. It asks a model questions, and starts only for that.

fn main() {
    #[cfg(target_arch = "wasm32")]
    vitalscope::start_agent();
}
