//! The command line.

// Scoring makes many small strings on every core, and the system's allocator takes a fifth of its time.
#[cfg(not(target_arch = "wasm32"))]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    vitalscope::run_command_line()
}

#[cfg(target_arch = "wasm32")]
fn main() {}
