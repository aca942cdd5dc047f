//! The command line: arguments and files in; files, messages and an exit status out.
//!
//! `packages/npm/wasm` compiles `translate` too, with an `input`, `output`, `parallel`, `paths` and `stderr` of its own.
//! So only those touch the system on its behalf.

mod claims;
mod document;
mod entry_points;
mod file_names;
mod flags;
mod input;
mod inputs;
mod output;
mod parallel;
mod paths;
mod problem;
mod render;
mod report;
mod snapshot;
mod stderr;
mod translate;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use problem::Problem;
use report::{MessageFormat, Reporter};

const EXAMPLES: &str = "\
Examples:
  spv2sl shader.spv --target sksl
  spv2sl shader.spv -t es100 -o out.frag --reflect out.json
  spv2sl shaders/ -t es100 -t es300 -t sksl --out-dir gen
  spv2sl --link a.vert.spv b.frag.spv -t es300 --out-dir gen
  spv2sl render shader.spv --size 256x256 --inputs in.json -o out.png
  spv2sl inputs a.vert.spv b.frag.spv -o in.json
  spv2sl render a.vert.spv b.frag.spv --inputs in.json -o out.png
  spv2sl snapshot shaders/ --update

Exit status:
  0  Done. Whatever is approximate was reported as a warning
  1  Refused or failed. Nothing was written for that module
  2  The command line is wrong";

/// Translates SPIR-V to GLSL ES 100 (WebGL 1), GLSL ES 300 (WebGL 2) and SkSL (Skia)
#[derive(Parser)]
#[command(version, after_help = EXAMPLES, max_term_width = 110)]
#[command(arg_required_else_help = true, args_conflicts_with_subcommands = true, subcommand_negates_reqs = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    translate: translate::Args,
    /// How errors and warnings are printed on stderr
    #[arg(long, global = true, value_name = "FORMAT", default_value = "human", ignore_case = true)]
    #[arg(help_heading = "Messages")]
    message_format: MessageFormat,
}

#[derive(Subcommand)]
enum Command {
    /// Draw a fragment shader, or a program on a mesh, on the CPU, into a PNG
    Render(render::Args),
    /// Write a file of inputs under which a shader or a program shows something
    Inputs(inputs::Args),
    /// Compare the source, reflection and picture of a folder's modules with stored ones
    Snapshot(snapshot::Args),
    /// Print a completion script for a shell
    Completions {
        /// The shell that will load the script
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
    /// Print the man page
    Man,
}

pub fn main() -> ExitCode {
    let cli = Cli::parse();
    let mut reporter = Reporter::new(cli.message_format);
    let outcome = match &cli.command {
        None => translate::run(&cli.translate, &mut reporter),
        Some(Command::Render(args)) => render::run(args, &mut reporter),
        Some(Command::Inputs(args)) => inputs::run(args, &mut reporter),
        Some(Command::Snapshot(args)) => snapshot::run(args, &mut reporter),
        Some(Command::Completions { shell }) => print_completions(*shell),
        Some(Command::Man) => print_man_page(),
    };
    if let Err(problem) = outcome {
        reporter.report(&problem);
    }
    reporter.finish()
}

/// Ends the process with status 2, for a mistake that clap's own rules cannot describe.
fn usage_error(message: &str) -> ! {
    Cli::command().error(clap::error::ErrorKind::ArgumentConflict, message).exit()
}

fn print_completions(shell: clap_complete::Shell) -> Result<(), Problem> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "spv2sl", &mut script);
    output::print(&script)
}

/// One page, with a section for the options of each subcommand.
fn print_man_page() -> Result<(), Problem> {
    let render = || -> std::io::Result<Vec<u8>> {
        let mut page = Vec::new();
        let command = Cli::command().disable_help_subcommand(true);
        let man = clap_mangen::Man::new(command.clone());
        man.render_title(&mut page)?;
        man.render_name_section(&mut page)?;
        man.render_synopsis_section(&mut page)?;
        man.render_options_section(&mut page)?;
        for subcommand in command.get_subcommands() {
            let name = format!("spv2sl {}", subcommand.get_name());
            let man = clap_mangen::Man::new(subcommand.clone().bin_name(&name).disable_help_flag(true));
            let mut part = Vec::new();
            man.render_synopsis_section(&mut part)?;
            man.render_description_section(&mut part)?;
            man.render_options_section(&mut part)?;
            let subsections = String::from_utf8_lossy(&part).replace("\n.SH ", "\n.SS ");
            page.extend(format!(".SH \"{}\"\n{subsections}", name.to_uppercase()).bytes());
        }
        page.extend(format!(".SH NOTES\n.nf\n{}\n.fi\n", EXAMPLES.replace('-', "\\-")).bytes());
        Ok(page)
    };
    output::print(&render().map_err(|error| Problem::error("io", format!("cannot make the man page: {error}")))?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_arguments_are_consistent() {
        Cli::command().debug_assert();
    }
}
