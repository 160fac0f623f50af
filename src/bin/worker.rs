//! The page's worker, which Trunk builds.

fn main() {
    #[cfg(target_arch = "wasm32")]
    vitalscope::start_worker();
}
