//! The command line.

#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    vitalscope::run_command_line()
}

#[cfg(target_arch = "wasm32")]
fn main() {}
