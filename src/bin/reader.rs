//! The second worker, which Trunk builds. It has the readers that few files need.

fn main() {
    #[cfg(target_arch = "wasm32")]
    vitalscope::start_reader();
}
