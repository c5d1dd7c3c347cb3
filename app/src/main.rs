//! The `worldloom` program.

fn main() -> std::process::ExitCode {
    worldloom::run()
}
