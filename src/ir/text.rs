//! The IR as text, for snapshots of passes and for debugging.
//!
//! ```text
//! fn main() {
//!     %1: vec2 = load(uv)
//!     if %2 {
//!         color.x = mul(%1.y, 0.5)
//! ```
//!
//! Values and labels are numbered as they appear, so the text does not depend on what passes have left in the arenas.

use std::fmt::{self, Display, Formatter};
use std::hash::Hash;

use heck::ToSnakeCase;
use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use super::*;

struct Writer<'a> {
    m: &'a Module,
    values: IndexSet<Value>,
    labels: IndexSet<Label>,
    /// By name, the variables and functions that have it.
    variables: FxHashMap<String, IndexSet<VariableId>>,
    functions: FxHashMap<String, IndexSet<FunctionId>>,
}

impl Display for Module {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (values, labels, variables, functions) = Default::default();
        let mut writer = Writer { m: self, values, labels, variables, functions };
        for &variable in &self.globals {
            writeln!(f, "{}", writer.global(variable))?;
        }
        self.call_order.iter().try_for_each(|&function| writer.function(f, function))
    }
}

/// `name` for the first of that name, then `name#2` and so on. With no name, `#1`.
fn unique<H: Hash + Eq>(known: &mut FxHashMap<String, IndexSet<H>>, name: &str, handle: H) -> String {
    match known.entry(name.to_owned()).or_default().insert_full(handle).0 {
        0 if !name.is_empty() => name.to_owned(),
        earlier => format!("{name}#{}", earlier + 1),
    }
}

fn word(variant: impl fmt::Debug) -> String {
    format!("{variant:?}").to_snake_case()
}

impl Writer<'_> {
    fn variable(&mut self, variable: VariableId) -> String {
        unique(&mut self.variables, &self.m.text(self.m[variable].name), variable)
    }

    fn callee(&mut self, function: FunctionId) -> String {
        unique(&mut self.functions, &self.m.text(self.m[function].name), function)
    }

    fn label(&mut self, label: Label) -> String {
        format!("'{}", self.labels.insert_full(label).0 + 1)
    }

    fn ty(&self, ty: Type) -> String {
        match self.m.types.kind(ty) {
            Kind::Vector(..) | Kind::Matrix(..) => ty.data_type().map_or("", |data| data.name()).to_owned(),
            Kind::Array(element, length) => format!("{}[{length}]", self.ty(element)),
            Kind::RuntimeArray(element) => format!("{}[]", self.ty(element)),
            Kind::Struct(_) => format!("struct {}", self.m.text(self.m.types.name(ty))),
            Kind::Image(Image { dimension, texel, shadow, combined }) => {
                let (kind, shadow) = (if combined { "texture" } else { "image" }, if shadow { " shadow" } else { "" });
                format!("{kind}<{} {}{shadow}>", word(dimension), word(texel))
            }
            kind @ (Kind::Void | Kind::Sampler) => word(kind),
        }
    }

    fn declaration(&mut self, variable: VariableId) -> String {
        let Variable { storage, ty, relaxed, .. } = self.m[variable];
        let precision = if relaxed { "medium " } else { "" };
        format!("{} {}: {precision}{}", word(storage), self.variable(variable), self.ty(ty))
    }

    fn global(&mut self, variable: VariableId) -> String {
        let Decorations { built_in, location, binding, offset, qualifiers, .. } = self.m.decorations(variable);
        let numbers = [("location", location), ("binding", binding), ("offset", offset)];
        let mut words = vec![self.declaration(variable)];
        words.extend(built_in.map(|built_in| format!("@{}", word(built_in))));
        words.extend(numbers.iter().filter_map(|&(name, number)| Some(format!("@{name}({})", number?))));
        words.extend(qualifiers.iter_names().map(|(name, _)| format!("@{}", name.to_lowercase())));
        words.extend(self.m[variable].initializer.map(|value| format!("= {}", self.value(value))));
        words.join(" ")
    }

    fn function(&mut self, f: &mut Formatter<'_>, function: FunctionId) -> fmt::Result {
        let Function { parameters, result, body, .. } = &self.m[function];
        let parameters: Vec<String> = parameters.iter().map(|&parameter| self.declaration(parameter)).collect();
        let result = if *result == Type::VOID { String::new() } else { format!(" -> {}", self.ty(*result)) };
        writeln!(f, "\nfn {}({}){result} {{", self.callee(function), parameters.join(", "))?;
        let mut depth = 1usize;
        for &stmt in body {
            depth = depth.saturating_sub(stmt.closes().into());
            let indent = 4 * depth.saturating_sub(stmt.divides().into());
            writeln!(f, "{:indent$}{}", "", self.statement(stmt))?;
            depth += usize::from(stmt.opens());
        }
        writeln!(f, "}}")
    }

    fn statement(&mut self, stmt: Stmt) -> String {
        match stmt {
            Stmt::Let(value) if self.m.forwarded || self.m.ty(value) == Type::VOID => self.operation(value),
            Stmt::Let(value) => {
                let operation = self.operation(value);
                format!("%{}: {} = {operation}", self.values.insert_full(value).0 + 1, self.ty(self.m.ty(value)))
            }
            Stmt::Store(place, value) => format!("{} = {}", self.value(place), self.value(value)),
            Stmt::Declare(variable, None) => self.declaration(variable),
            Stmt::Declare(variable, Some(value)) => format!("{} = {}", self.declaration(variable), self.value(value)),
            Stmt::If(condition) => format!("if {} {{", self.value(condition)),
            Stmt::Else => "} else {".to_owned(),
            Stmt::Switch(label, selector) => format!("switch {} {} {{", self.label(label), self.value(selector)),
            Stmt::Case(bits) => format!("case {bits}:"),
            Stmt::Default => "default:".to_owned(),
            Stmt::Loop(label) => format!("loop {} {{", self.label(label)),
            Stmt::For(label, id) => {
                let Counter { variable, start, test, step, .. } = self.m[id];
                let test = test.map(|(relation, bound)| format!(" while {} {}", word(relation), self.value(bound)));
                let (label, name) = (self.label(label), self.variable(variable));
                let (start, step) = (self.value(start), self.value(step));
                format!("for {label} {name} from {start}{} step {step} {{", test.unwrap_or_default())
            }
            Stmt::Block(label) => format!("block {} {{", self.label(label)),
            Stmt::EndIf | Stmt::EndSwitch(_) | Stmt::EndLoop(_) | Stmt::EndBlock(_) => "}".to_owned(),
            Stmt::Exit(label) => format!("exit {}", self.label(label)),
            Stmt::Continue(label) => format!("continue {}", self.label(label)),
            Stmt::Return(Some(value)) => format!("return {}", self.value(value)),
            Stmt::Return(None) => "return".to_owned(),
            Stmt::Discard | Stmt::Demote => word(stmt),
        }
    }

    fn value(&mut self, value: Value) -> String {
        self.values.get_index_of(&value).map_or_else(|| self.operation(value), |index| format!("%{}", index + 1))
    }

    fn operation(&mut self, value: Value) -> String {
        let (m, ty) = (self.m, self.m.ty(value));
        let operands: Vec<String> = m.operands(value).iter().map(|&operand| self.value(operand)).collect();
        let name = match m.op(value) {
            Op::Literal(bits) => return literal(ty, bits),
            Op::Variable(variable) => return self.variable(variable),
            Op::Member(index) => return format!("{}.{index}", operands[0]),
            Op::Index => return format!("{}[{}]", operands[0], operands[1]),
            Op::Swizzle(swizzle) => {
                let letters = swizzle.components().map(|index| char::from(b"xyzw"[index as usize]));
                return format!("{}.{}", operands[0], letters.collect::<String>());
            }
            Op::Alias(target) => return format!("alias({})", self.value(target)),
            Op::Construct | Op::Zero => self.ty(ty),
            op @ (Op::Convert | Op::Bitcast) => format!("{}<{}>", word(op), self.ty(ty)),
            Op::Compare(relation) => word(relation),
            Op::Math(function) => word(function),
            Op::Texture(Lookup { access, level, compare, offset }) => {
                let (compare, offset) = (if compare { "_compare" } else { "" }, if offset { "_offset" } else { "" });
                format!("{}_{}{compare}{offset}", word(access), word(level))
            }
            Op::Call(callee) => format!("call {}", self.callee(callee)),
            op => word(op),
        };
        format!("{name}({})", operands.join(", "))
    }
}

fn literal(ty: Type, bits: u32) -> String {
    match ty {
        Type::FLOAT => format!("{:?}", f32::from_bits(bits)),
        Type::INT => (bits as i32).to_string(),
        Type::BOOL => (bits != 0).to_string(),
        _ => format!("{bits}u"),
    }
}
