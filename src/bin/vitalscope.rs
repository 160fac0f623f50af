fn main() -> std::process::ExitCode {
    vitalscope::run_command_line()
}
