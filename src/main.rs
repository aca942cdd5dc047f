//! The `spv2sl` command.

mod cli;

fn main() -> std::process::ExitCode {
    cli::main()
}
