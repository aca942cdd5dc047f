//! From the finished IR to text: naming, the last check, and one printer for all targets.

mod check;
mod declarations;
mod expressions;
mod helpers;
mod identifiers;
mod literals;
mod names;
mod statements;

pub use self::check::check;
use self::helpers::Helpers;
pub use self::names::{Names, SharedNames, StructNames};
use crate::ir::*;
use crate::targets::{Capabilities, Emitter, Extension, Preface, Spelling};
use crate::{Options, Precision};

pub struct Printed {
    pub source: String,
    pub extensions: Vec<Extension>,
}

struct Printer<'a> {
    m: &'a Module,
    target: &'static dyn Emitter,
    caps: &'static Capabilities,
    names: &'a mut Names,
    precision: Precision,
    out: String,
    indent: usize,
    helpers: Helpers,
    /// For each depth of one-trip loops, the name of their counter.
    one_trip_counters: Vec<names::Identifier>,
    extensions: Vec<Extension>,
    /// Whether colours go to an array, there being more than the first.
    has_colour_array: bool,
}

pub fn print(m: &Module, names: &mut Names, options: &Options) -> Printed {
    let target = crate::targets::emitter(options.target);
    let is_later_colour = |&variable: &VariableId| {
        m[variable].built_in() == Some(BuiltIn::FragColor) && m[variable].decorations().location.unwrap_or(0) > 0
    };
    let mut printer = Printer {
        m,
        target,
        caps: target.capabilities(),
        names,
        precision: options.precision,
        out: String::with_capacity(512 + 8 * m.exprs.len()),
        indent: 0,
        helpers: Helpers::default(),
        one_trip_counters: Vec::new(),
        extensions: Vec::new(),
        has_colour_array: m.globals.iter().any(is_later_colour),
    };
    // What goes at the top is known only once the rest is printed.
    printer.global_declarations();
    let helpers_at = printer.out.len();
    let mut partners = Vec::new();
    m.call_order.iter().for_each(|&function| printer.function(function, &mut partners));

    let Printer { out, helpers, extensions, .. } = printer;
    let mut source = String::with_capacity(out.len() + helpers.text.len() + 128);
    target.write_preface(
        &mut source,
        &Preface { medium_precision: options.precision == Precision::Medium, extensions: &extensions },
    );
    for section in [&out[..helpers_at], &helpers.text, &out[helpers_at..]] {
        source.push_str(if source.is_empty() { section.trim_start() } else { section });
    }
    Printed { source, extensions }
}

impl Printer<'_> {
    #[inline]
    fn put(&mut self, text: &str) {
        self.out.push_str(text);
    }

    fn put_number(&mut self, number: impl itoa::Integer) {
        self.out.push_str(itoa::Buffer::new().format(number));
    }

    #[inline]
    fn put_name(&mut self, name: names::Identifier) {
        self.out.push_str(self.names.text(name));
    }

    fn put_spelling(&mut self, (name, extension): Spelling) {
        self.require(extension);
        self.put(name);
    }

    fn require(&mut self, extension: Option<Extension>) {
        let missing = extension.filter(|extension| !self.extensions.contains(extension));
        self.extensions.extend(missing);
    }

    fn start_line(&mut self) {
        (0..self.indent).for_each(|_| self.out.push_str("    "));
    }
}
