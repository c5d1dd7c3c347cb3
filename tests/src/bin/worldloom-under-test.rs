//! The `worldloom` program again. Cargo rebuilds a binary for a test only if the two are in one package.

fn main() -> std::process::ExitCode {
    worldloom::run()
}
