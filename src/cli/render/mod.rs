//! `spv2sl render`.

use super::problem::Problem;
use super::report::Reporter;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {}

pub fn run(_args: &Args, _reporter: &mut Reporter) -> Result<(), Problem> {
    Err(Problem::error("internal", "`render` is not written yet"))
}
