//! The flags that a folder remembers, and how they override what it has remembered.

use clap::parser::ValueSource;
use clap::{ArgMatches, Args, Command, FromArgMatches};
use heck::ToKebabCase;
use spv2sl::{Options, Target};

use super::manifest::{FORMAT, Manifest};
use super::options::OptionSet;
use super::shell;
use crate::cli::flags::{self, TranslationFlags};
use crate::cli::problem::Problem;
use crate::cli::render;

#[derive(Args)]
#[group(skip)]
#[command(next_help_heading = "Settings, which an update remembers")]
struct Flags {
    /// A target whose source is kept; repeatable [at first: es100, es300 and sksl]
    #[arg(short, long = "target", value_name = "TARGET", ignore_case = true)]
    #[arg(value_parser = flags::target(), value_delimiter = ',')]
    targets: Vec<Target>,
    /// The size of the pictures [at first: 128x128]
    #[arg(long, value_name = "WxH", value_parser = render::size)]
    size: Option<(u32, u32)>,
    /// Also draw each target's lowered program, and fail if it differs from the module's own picture
    #[arg(long)]
    check_lowered: bool,
    /// Stop drawing the lowered programs
    #[arg(long, conflicts_with = "check_lowered")]
    no_check_lowered: bool,
    /// Forget the options of translation, apart from those given now
    #[arg(long)]
    reset_options: bool,
    #[command(flatten)]
    translation: TranslationFlags,
}

/// The flags, and which of them the user typed: `--precision highp` overrides, and its default does not.
pub struct SettingFlags {
    flags: Flags,
    /// Each flag's long name, with its value if it takes one.
    typed: Vec<(String, Option<String>)>,
}

impl SettingFlags {
    /// Ends with a usage error if a flag can reach none of the targets.
    pub fn over(&self, stored: &Manifest) -> Result<Manifest, Problem> {
        let Flags { targets, size, check_lowered, no_check_lowered, reset_options, translation } = &self.flags;
        let mut targets = flags::distinct(if targets.is_empty() { &stored.targets } else { targets });
        targets.sort();
        translation.check_against(&targets);
        let is_typed = |key: &str| self.typed.iter().any(|(name, _)| *name == key.to_kebab_case());
        let remembered = stored.options.only(|key| !reset_options && !is_typed(key));
        Ok(Manifest {
            format: FORMAT,
            targets,
            size: size.unwrap_or(stored.size),
            options: remembered.under(&OptionSet::of(&translation.apply(Options::new(Target::Sksl)))?),
            check_lowered: *check_lowered || (stored.check_lowered && !no_check_lowered),
            dropped_targets: Vec::new(),
        })
    }

    /// What repeats these flags on a command line.
    pub fn words(&self) -> impl Iterator<Item = String> {
        let spell = |name, value: Option<&str>| value.map_or_else(|| format!("--{name}"), |it| shell::flag(name, it));
        self.typed.iter().map(move |(name, value)| spell(name, value.as_deref()))
    }
}

impl Args for SettingFlags {
    fn augment_args(command: Command) -> Command {
        Flags::augment_args(command)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Flags::augment_args_for_update(command)
    }
}

impl FromArgMatches for SettingFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut typed = Vec::new();
        for flag in Flags::augment_args(Command::new("flags")).get_arguments() {
            let (id, name) = (flag.get_id().as_str(), flag.get_long().unwrap_or_default());
            if matches.value_source(id) == Some(ValueSource::CommandLine) {
                let values = matches.get_raw(id).into_iter().flatten().map(|it| it.to_string_lossy().into_owned());
                typed.extend(values.map(|value| (name.to_owned(), flag.get_action().takes_values().then_some(value))));
            }
        }
        Ok(SettingFlags { flags: Flags::from_arg_matches(matches)?, typed })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|parsed| *self = parsed)
    }
}
