//! The throughput benchmark. docs/performance.md has its method and figures.

mod tool;

use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use clap::Parser;
use wait_timeout::ChildExt;
use walkdir::WalkDir;

use tool::Tool;

/// Times spv2sl, SPIRV-Cross and naga in one process, on the modules that all three translate to ES 300.
#[derive(Parser)]
struct Arguments {
    /// .spv files, or folders to search for them
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// How often each tool translates each module; its best time counts
    #[arg(long, default_value_t = 15, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Time nothing: run this tool alone on every module, as a profiler wants
    #[arg(long, value_name = "TOOL")]
    alone: Option<Tool>,
    /// Run each tool once, to see whether the process survives
    #[arg(long, hide = true)]
    survive: bool,
}

struct Module {
    words: Vec<u32>,
    /// By tool; absent where it refuses.
    results: [Option<Measured>; Tool::ALL.len()],
}

impl Module {
    fn is_accepted_by(&self, tool: Tool) -> bool {
        self.results[tool as usize].is_some()
    }
}

#[derive(Clone, Copy)]
struct Measured {
    best: Duration,
    output_bytes: usize,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let files = find_modules(&arguments.paths)?;
    if arguments.survive {
        return run_untimed(&files, &Tool::ALL, 1);
    }
    if let Some(tool) = arguments.alone {
        return run_untimed(&files, &[tool], arguments.rounds);
    }
    let mut modules = screen(&files)?;
    modules.retain(|module| module.is_accepted_by(Tool::Es300) && module.is_accepted_by(Tool::SpirvCross));
    ensure!(modules.iter().any(|module| module.is_accepted_by(Tool::Naga)), "no module is accepted by all three");
    for _ in 0..arguments.rounds {
        Tool::ALL.into_iter().try_for_each(|tool| time_pass(tool, &mut modules))?;
    }
    let paired: Vec<&Module> = modules.iter().collect();
    let common: Vec<&Module> = modules.iter().filter(|module| module.is_accepted_by(Tool::Naga)).collect();
    println!("\nAccepted by all three:");
    report(&common, &Tool::ALL);
    println!("\nAccepted by spv2sl and SPIRV-Cross:");
    report(&paired, &[Tool::Es300, Tool::SpirvCross, Tool::Es100, Tool::Sksl]);
    let [cross, naga] = [Tool::SpirvCross, Tool::Naga].map(|tool| time_over_es300(&common, tool));
    println!("\nOn the modules that all three accept: {cross:.1}x SPIRV-Cross, {naga:.1}x naga");
    Ok(())
}

fn find_modules(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let entries = paths.iter().flat_map(|path| WalkDir::new(path).sort_by_file_name());
    let mut files = entries.map(|entry| Ok(entry?.into_path())).collect::<Result<Vec<_>>>()?;
    files.retain(|file| file.extension().is_some_and(|extension| extension == "spv"));
    Ok(files)
}

fn read_words(file: &Path) -> Result<Vec<u32>> {
    Ok(bytemuck::pod_collect_to_vec(&fs::read(file).with_context(|| file.display().to_string())?))
}

fn run_untimed(files: &[PathBuf], tools: &[Tool], rounds: u32) -> Result<()> {
    let modules = files.iter().map(|file| read_words(file)).collect::<Result<Vec<_>>>()?;
    for _ in 0..rounds {
        for words in &modules {
            tools.iter().for_each(|tool| drop(black_box(tool.translate(words))));
        }
    }
    Ok(())
}

/// A tool may crash or hang on a module, so each is tried in a process of its own first.
fn all_tools_survive(file: &Path) -> Result<bool> {
    let mut child = Command::new(env::current_exe()?).arg("--survive").arg(file).stderr(Stdio::null()).spawn()?;
    if child.wait_timeout(Duration::from_secs(10))?.is_none() {
        child.kill()?;
    }
    Ok(child.wait()?.success())
}

fn screen(files: &[PathBuf]) -> Result<Vec<Module>> {
    let mut modules = Vec::new();
    for file in files {
        if !all_tools_survive(file)? {
            eprintln!("left out, as a tool crashes or hangs on it: {}", file.display());
            continue;
        }
        let words = read_words(file)?;
        let untimed = |output_bytes| Measured { best: Duration::MAX, output_bytes };
        let results = Tool::ALL.map(|tool| tool.translate(&words).ok().map(untimed));
        modules.push(Module { words, results });
    }
    let count = |tool| modules.iter().filter(|module| module.is_accepted_by(tool)).count();
    let accepted = Tool::COMPARED.map(|tool| format!("{} {}", tool.name(), count(tool)));
    println!("{} modules; accepted by {}", files.len(), accepted.join(", "));
    Ok(modules)
}

/// One pass over all the modules, as a build makes. The tools take turns, so a busy spell slows them alike.
fn time_pass(tool: Tool, modules: &mut [Module]) -> Result<()> {
    for module in modules {
        if let Some(measured) = &mut module.results[tool as usize] {
            let start = Instant::now();
            black_box(tool.translate(black_box(&module.words))?);
            measured.best = measured.best.min(start.elapsed());
        }
    }
    Ok(())
}

#[derive(Default)]
struct Total {
    modules: usize,
    input_bytes: usize,
    output_bytes: usize,
    seconds: f64,
}

impl Total {
    /// The sums for `tool`, over the modules that `other` accepts too.
    fn of(modules: &[&Module], tool: Tool, other: Tool) -> Total {
        let mut total = Total::default();
        for module in modules {
            if let (Some(measured), Some(_)) = (module.results[tool as usize], module.results[other as usize]) {
                total.modules += 1;
                total.input_bytes += size_of_val(module.words.as_slice());
                total.output_bytes += measured.output_bytes;
                total.seconds += measured.best.as_secs_f64();
            }
        }
        total
    }
}

fn time_over_es300(modules: &[&Module], tool: Tool) -> f64 {
    Total::of(modules, tool, tool).seconds / Total::of(modules, Tool::Es300, tool).seconds
}

fn report(modules: &[&Module], tools: &[Tool]) {
    println!("{:14}{:>8}{:>12}{:>9}{:>17}{:>14}", "", "modules", "bytes in", "MB/s", "time over es300", "bytes out");
    for &tool in tools {
        let ratio = time_over_es300(modules, tool);
        let Total { modules, input_bytes, output_bytes, seconds } = Total::of(modules, tool, tool);
        let speed = input_bytes as f64 / 1e6 / seconds;
        println!("{:14}{modules:8}{input_bytes:12}{speed:9.1}{ratio:16.2}x{output_bytes:14}", tool.name());
    }
}
