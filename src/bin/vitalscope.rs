/// Scoring makes many small allocations on several threads, which the system's allocator is slow at.
#[cfg(not(target_arch = "wasm32"))]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    vitalscope::run_command_line()
}

#[cfg(target_arch = "wasm32")]
fn main() {}
