//! The `dealvet` command.

fn main() -> std::process::ExitCode {
    dealvet::cli::main()
}
