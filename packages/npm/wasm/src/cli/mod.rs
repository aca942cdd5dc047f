//! Flags, planning and messages are the native tool's own files. The rest asks `src/cli/system.ts`.
// The shared files also serve subcommands that are not here.
#![allow(dead_code, unused_imports)]

#[path = "../../../../../src/cli/claims.rs"]
mod claims;
#[path = "../../../../../src/cli/document.rs"]
mod document;
#[path = "../../../../../src/cli/entry_points.rs"]
mod entry_points;
#[path = "../../../../../src/cli/file_names.rs"]
mod file_names;
#[path = "../../../../../src/cli/flags.rs"]
mod flags;
#[path = "../../../../../src/cli/problem.rs"]
mod problem;
#[path = "../../../../../src/cli/report.rs"]
mod report;
#[path = "../../../../../src/cli/translate/mod.rs"]
mod translate;

mod system;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use report::{MessageFormat, Reporter};
use system::{input, output, parallel, paths, stderr};

const NATIVE_ONLY: [&str; 5] = ["render", "inputs", "snapshot", "completions", "man"];

const EXAMPLES: &str = "\
Examples:
  npx spv2sl shader.spv --target sksl
  npx spv2sl shaders/ -t es100 -t es300 -t sksl --out-dir gen --reflect --bindings ts
  npx spv2sl --link a.vert.spv b.frag.spv -t es300 --out-dir gen

Exit status:
  0  Done. Whatever is approximate was reported as a warning
  1  Refused or failed. Nothing was written for that module
  2  The command line is wrong";

/// Translates SPIR-V to GLSL ES 100 (WebGL 1), GLSL ES 300 (WebGL 2) and SkSL (Skia)
#[derive(Parser)]
#[command(name = "spv2sl", version, after_help = EXAMPLES, max_term_width = 110, arg_required_else_help = true)]
struct Cli {
    #[command(flatten)]
    translate: translate::Args,
    /// How errors and warnings are printed on stderr
    #[arg(long, value_name = "FORMAT", default_value = "human", ignore_case = true, help_heading = "Messages")]
    message_format: MessageFormat,
}

pub fn main<'a>(arguments: impl Iterator<Item = &'a str>) -> u8 {
    let mut arguments = arguments.peekable();
    if let Some(name) = arguments.peek().filter(|first| NATIVE_ONLY.contains(first)) {
        usage_error(&format!("the npm package's command only translates: `{name}` needs the native spv2sl"));
    }
    let cli = Cli::try_parse_from(std::iter::once("spv2sl").chain(arguments)).unwrap_or_else(|error| stop(&error));
    let mut reporter = Reporter::new(cli.message_format);
    if let Err(problem) = translate::run(&cli.translate, &mut reporter) {
        reporter.report(&problem);
    }
    u8::from(reporter.finish() != ExitCode::SUCCESS)
}

fn usage_error(message: &str) -> ! {
    stop(&Cli::command().error(clap::error::ErrorKind::ArgumentConflict, message))
}

/// `--help` and `--version` come here too.
fn stop(error: &clap::Error) -> ! {
    if error.use_stderr() {
        stderr::print(&error.render().ansi().to_string());
    } else if output::print(error.render().to_string().as_bytes()).is_err() {
        system::exit(1);
    }
    system::exit(error.exit_code())
}
