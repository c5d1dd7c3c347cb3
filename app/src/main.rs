fn main() -> std::process::ExitCode {
    worldloom::run()
}
