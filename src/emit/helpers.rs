//! Copies the helper functions that a shader calls out of the target's libraries.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::Printer;
use super::names::Identifier;
use crate::Precision;
use crate::ir::Type;
use crate::reflection::DataType;
use crate::targets::helpers::{Definition, Helper};

#[derive(Default)]
pub struct Helpers {
    /// Each after those that it calls.
    pub text: String,
    names: IndexMap<(Helper, u32), Identifier, FxBuildHasher>,
}

fn is_word(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}

impl Printer<'_> {
    /// The name of a helper for vectors of `width` components. It is emitted if it has not been.
    pub(super) fn helper(&mut self, helper: Helper, width: u32) -> Identifier {
        if let Some(&known) = self.helpers.names.get(&(helper, width)) {
            return known;
        }
        let gap = if helper.name().ends_with(|last: char| last.is_ascii_digit()) { "_" } else { "" };
        let wanted = if width > 1 { format!("{}{gap}{width}", helper.name()) } else { helper.name().to_owned() };
        let identifier = self.names.space.claim_unused(&wanted);
        self.helpers.names.insert((helper, width), identifier);
        let Some(Definition { comment, code }) = self.profile.definition(helper) else {
            self.fail("a helper function has no definition");
            return identifier;
        };
        let text = if width == 1 || code.contains("genType") {
            [comment, &self.instantiate(code, width)].concat()
        } else {
            self.for_each_component(helper, code, width, identifier)
        };
        self.helpers.text.extend(["\n", &text, "\n"]);
        identifier
    }

    /// A type's name in the target, widened from a scalar to `width` components.
    fn helper_type(&self, name: &str, width: u32) -> Option<&'static str> {
        let ty = if name == "genType" { Type::FLOAT } else { Type::from_data_type(DataType::from_name(name)?) };
        Some(self.profile.emitter.type_name(if width > 1 { ty.with_width(width) } else { ty }.data_type()?, false))
    }

    fn instantiate(&mut self, mut code: &'static str, width: u32) -> String {
        let mut text = String::with_capacity(code.len() + 32);
        let is_medium_by_default =
            self.precision == Precision::Medium && !self.profile.emitter.medium_precision_lines().is_empty();
        while let Some(start) = code.find(is_word) {
            let (gap, rest) = code.split_at(start);
            let word;
            (word, code) = rest.split_at(rest.find(|letter| !is_word(letter)).unwrap_or(rest.len()));
            text.push_str(gap);
            let may_be_type = word == "genType" || word.contains("vec") || word.starts_with("mat");
            if let Some(ty) =
                may_be_type.then(|| self.helper_type(word, if word == "genType" { width } else { 1 })).flatten()
            {
                text.push_str(ty);
            } else if word == "noinline" {
                text.push_str(self.profile.emitter.no_inline_qualifier());
                code = code.trim_start();
            } else if word == "highp" && !is_medium_by_default {
                code = code.trim_start();
            } else if let Some(callee) = code.starts_with('(').then(|| Helper::named(word)).flatten() {
                let callee = self.helper(callee, width);
                text.push_str(self.names.text(callee));
            } else {
                text.push_str(word);
            }
        }
        text + code
    }

    fn for_each_component(&mut self, helper: Helper, code: &str, width: u32, own_name: Identifier) -> String {
        let heading = code.trim_start_matches("noinline ").split(')').next().unwrap_or_default();
        let words: Vec<&str> = heading.split(|letter| !is_word(letter)).filter(|word| !word.is_empty()).collect();
        let scalar = self.helper(helper, 1);
        let widened = |ty: &str| self.helper_type(ty, width).unwrap_or_default();
        let (result, parameters) = (widened(words[0]), words[2..].chunks(2));
        let declared: Vec<String> =
            parameters.clone().map(|pair| format!("{} {}", widened(pair[0]), pair[1])).collect();
        let call = |component: char| {
            let arguments: Vec<String> = parameters.clone().map(|pair| format!("{}.{component}", pair[1])).collect();
            format!("{}({})", self.names.text(scalar), arguments.join(", "))
        };
        let calls: Vec<String> = "xyzw".chars().take(width as usize).map(call).collect();
        format!(
            "{result} {}({}) {{\n    return {result}({});\n}}",
            self.names.text(own_name),
            declared.join(", "),
            calls.join(", ")
        )
    }
}
