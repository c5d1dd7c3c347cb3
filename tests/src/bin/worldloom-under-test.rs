//! A copy of the `worldloom` program for the tests to run. Cargo rebuilds a binary for a test only
//! if both are in the same package.

fn main() -> std::process::ExitCode {
    worldloom::run()
}
