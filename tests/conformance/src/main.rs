//! Loads and draws spv2sl's output in real consumers, binding it from the reflection alone.

mod arithmetic;
mod bind;
mod consumer;
mod conventions;
mod job;
mod picture;
mod random;
mod recovery;
mod shaders;
mod size;
mod test_shader;
mod textures;
mod tools;
mod upload;
mod values;

use std::process::ExitCode;
use std::sync::Arc;

use anyhow::Result;
use libtest_mimic::{Arguments, Completion, Trial};

use consumer::{Consumer, KnownGap};

fn main() -> Result<ExitCode> {
    let trials = [
        shaders::trials()?,
        conventions::trials(),
        arithmetic::trials(),
        random::trials()?,
        size::trials(),
        recovery::trials(),
    ];
    let conclusion = libtest_mimic::run(&Arguments::from_args(), trials.into_iter().flatten().collect());
    consumer::stop_all();
    Ok(conclusion.exit_code())
}

/// One test named `name@consumer` for each consumer.
fn on_each(
    name: &str,
    consumers: &[Consumer],
    test: impl Fn(Consumer) -> Result<()> + Send + Sync + 'static,
) -> Vec<Trial> {
    let test = Arc::new(test);
    let trial = |&consumer: &Consumer| {
        let test = Arc::clone(&test);
        let name = format!("{name}@{}", consumer.name());
        Trial::ignorable_test(name.clone(), move || match test(consumer) {
            Ok(()) => Ok(Completion::Completed),
            Err(error) if error.is::<KnownGap>() => {
                // `--quiet` would show only a letter.
                eprintln!("\nignored {name}: {error:#}");
                Ok(Completion::ignored())
            }
            Err(error) => Err(format!("{error:#}").into()),
        })
    };
    consumers.iter().map(trial).collect()
}
