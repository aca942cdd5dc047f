//! From the finished IR to text: naming, the last check, and one printer for all targets.

mod check;
mod declarations;
mod expressions;
mod helpers;
mod identifiers;
mod literals;
mod minify;
mod names;
mod statements;
mod text;
mod wrap;

use self::check::OperationRules;
pub use self::check::check;
use self::helpers::Helpers;
pub use self::names::{Names, Renames, SharedNames, StructNames, Unrenamed};
use self::text::Text;
use self::wrap::{Gap, Marks};
use crate::diagnostic::Result;
use crate::ir::*;
use crate::size::{self, Verdict};
use crate::targets::spelling::Precedence;
use crate::targets::{Extension, Profile, Spelling};
use crate::{Error, Options, Precision};

pub struct Printed {
    pub source: String,
    pub extensions: Vec<Extension>,
    pub verdict: Verdict,
}

struct Printer<'a> {
    m: &'a Module,
    profile: &'static Profile,
    names: &'a mut Names,
    rules: OperationRules<'a>,
    precision: Precision,
    out: Text,
    marks: Marks,
    indent: usize,
    helpers: Helpers,
    /// For each depth of one-trip loops, the name of their counter.
    one_trip_counters: Vec<names::Identifier>,
    extensions: Vec<Extension>,
    /// Whether colours go to an array, there being more than the first.
    has_colour_array: bool,
    /// The first thing that could not be printed.
    fault: Option<Error>,
}

pub fn print(m: &Module, names: &mut Names, options: &Options) -> Result<Printed> {
    let profile = Profile::of(options.target);
    let is_later_colour = |&variable: &VariableId| {
        m.built_in(variable) == Some(BuiltIn::FragColor) && m.decorations(variable).location.unwrap_or(0) > 0
    };
    let mut printer = Printer {
        m,
        profile,
        names,
        rules: OperationRules::new(m, profile),
        precision: options.precision,
        out: Text::with_capacity((8 * m.exprs.len()).max(1024)),
        marks: Marks::new(),
        indent: 0,
        helpers: Helpers::default(),
        one_trip_counters: Vec::new(),
        extensions: Vec::new(),
        has_colour_array: m.globals.iter().any(is_later_colour),
        fault: None,
    };
    printer.put_if(!options.omit_version, profile.version_line);
    let extensions_at = printer.out.len();
    let is_medium = options.precision == Precision::Medium;
    printer.put(if is_medium { profile.emitter.medium_precision_lines() } else { profile.emitter.precision_lines() });
    printer.global_declarations();
    let helpers_at = printer.out.len();
    let mut partners = Vec::new();
    m.call_order.iter().for_each(|&function| printer.function(function, &mut partners));
    // Which helpers and extensions are needed is known only now.
    let Printer { out, helpers, extensions, fault, .. } = printer;
    if let Some(fault) = fault {
        return Err(fault);
    }
    let mut source = out.into_string()?;
    if !helpers.text.is_empty() {
        source.insert_str(helpers_at, &helpers.text);
    }
    for extension in extensions.iter().rev() {
        source.insert_str(extensions_at, &["#extension ", extension.directive, " : require\n"].concat());
    }
    if source.starts_with('\n') {
        source.remove(0);
    }
    // Before minifying, which must not change a cap.
    let verdict = size::review(&mut source, m, profile, options.precision, !helpers.text.is_empty());
    if options.minify {
        source = minify::minify(&source, profile, m.stage);
    }
    Ok(Printed { source, extensions, verdict })
}

impl Printer<'_> {
    /// Makes the translation fail as a bug of ours, where going on would print wrong source.
    #[cold]
    fn fail(&mut self, fault: &'static str) {
        self.fault.get_or_insert_with(|| Error::internal(fault));
    }

    /// Whether the target allows an operation. If not, the translation fails.
    #[inline(always)]
    fn is_allowed(&mut self, value: Value) -> bool {
        let Err(error) = self.rules.check(value) else { return true };
        self.fault.get_or_insert(error.at(self.m[value].at));
        false
    }

    #[inline]
    fn put(&mut self, text: &str) {
        self.out.put(text);
    }

    #[inline]
    fn put_if(&mut self, applies: bool, text: &str) {
        if applies {
            self.put(text);
        }
    }

    /// An operator, with a space on either side.
    #[inline(always)]
    fn put_operator(&mut self, symbol: &str, precedence: Precedence) {
        self.marks.space(self.out.len(), Gap::before(precedence));
        match *symbol.as_bytes() {
            [only] => self.out.extend_from_slice(&[b' ', only, b' ']),
            ref longer => self.out.extend_from_slice(&[b' ', longer[0], longer[1], b' ']),
        }
    }

    /// Punctuation whose last character is a space at which the line may break.
    #[inline]
    fn put_separator(&mut self, text: &str, gap: Gap) {
        self.put(text);
        self.marks.space(self.out.len() - 1, gap);
    }

    #[inline(always)]
    fn enclosed(&mut self, [opening, closing]: [u8; 2], print: impl FnOnce(&mut Self)) {
        let opened = self.marks.open(self.out.len());
        self.out.push(opening);
        print(self);
        self.marks.close(self.out.len(), opened);
        self.out.push(closing);
    }

    #[inline]
    fn put_name(&mut self, name: names::Identifier) {
        self.names.space.copy_to(&mut self.out, name);
    }

    fn put_spelling(&mut self, (name, extension): Spelling) {
        self.require(extension);
        self.put(name);
    }

    fn require(&mut self, extension: Option<Extension>) {
        if let Some(missing) = extension.filter(|extension| !self.extensions.contains(extension)) {
            self.extensions.push(missing);
        }
    }

    fn start_line(&mut self) {
        const SPACES: [u8; 32] = [b' '; 32];
        let width = 4 * self.indent;
        (0..width / SPACES.len()).for_each(|_| self.out.extend_from_slice(&SPACES));
        self.out.put_prefix(SPACES, width % SPACES.len());
    }
}
