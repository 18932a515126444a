//! The `steplab` program.

fn main() -> std::process::ExitCode {
    steplab::main()
}
