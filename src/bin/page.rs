//! The page, which Trunk builds.

fn main() {
    #[cfg(target_arch = "wasm32")]
    vitalscope::start_page();
}
