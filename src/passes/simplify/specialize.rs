//! Makes a copy of a function for each set of arguments that cannot be passed.
//!
//! Some targets cannot pass textures, and none can pass an image without its sampler. And where SPIR-V passes a
//! pointer, the targets copy in and out, which differs if the callee can reach the same variable another way.
//!
//! ```text
//! f(image, uv) ... f(texture t, vec2 p) { t(p) }   =>   f(uv) ... f(vec2 p) { image(p) }
//! ```

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::diagnostic::Result;
use crate::ir::*;
use crate::targets::Profile;

/// How a copy of a function comes by a parameter of the original that is no longer passed.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Binding {
    /// A part of a global, or of a variable that is passed whole; `None` in the path is an index that is passed.
    Place(Root, Vec<Option<Step>>),
    Combined(Box<[Binding; 2]>, Type),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Root {
    Global(VariableId),
    /// The caller's variable, told apart by the first argument that uses it.
    Shared(usize, Type),
}

struct Specializer<'a> {
    profile: &'a Profile,
    passes_textures: bool,
    copies: FxHashMap<(FunctionId, Vec<Option<Binding>>), FunctionId>,
    visited: Arena<FunctionId, bool>,
    pending: Vec<FunctionId>,
}

pub fn specialize_calls(m: &mut Module, profile: &Profile) -> Result<()> {
    let entry = m.entry();
    let mut parameters = m.functions.iter().flat_map(|function| &function.parameters);
    let takes_textures = parameters.any(|&parameter| m.types.holds(m[parameter].ty, Holds::OPAQUE));
    m.learn_effects();
    let mut pass = Specializer {
        profile,
        passes_textures: profile.samplers && (!takes_textures || textures_are_self_contained(m, profile)),
        copies: FxHashMap::default(),
        visited: Arena::default(),
        pending: Vec::new(),
    };
    if m.computed().filter(|&value| matches!(m.op(value), Op::Call(_))).all(|call| pass.unpassable(m, call).is_empty())
    {
        return Ok(());
    }
    pass.pending.push(entry);
    while let Some(function) = pass.pending.pop() {
        if !std::mem::replace(pass.visited.entry(function), true) {
            pass.visit(m, function)?;
        }
    }
    m.forget_effects();
    m.order_calls(entry)
}

/// Whether a sampler parameter is all that any function needs in order to use its texture.
fn textures_are_self_contained(m: &Module, profile: &Profile) -> bool {
    let is_plain = |value: Value| m.types.as_image(m.ty(value)).is_some_and(|image| image.combined);
    !m.uses(Uses::TEXTURE)
        || m.computed().all(|value| match m.op(value) {
            Op::Combine => false,
            Op::Texture(lookup) => {
                let needs_size = lookup.access != Access::Sample || lookup.offset || lookup.level == Level::Gradient;
                !lookup.compare && lookup.access != Access::Levels && (profile.modern_textures || !needs_size)
            }
            Op::Call(_) => {
                m.operands(value).iter().filter(|&&it| m.types.holds(m.ty(it), Holds::OPAQUE)).all(|&texture| {
                    let (base, path) = m.path(texture);
                    is_plain(texture)
                        && path.len() <= 1
                        && m.types.members(m.ty(base)).is_empty()
                        && path.iter().all(|&link| m.is_fixed(link))
                })
            }
            _ => true,
        })
}

impl Specializer<'_> {
    /// The positions of a call's arguments that cannot be passed as they are.
    fn unpassable(&self, m: &Module, call: Value) -> SmallVec<[usize; 4]> {
        let Op::Call(callee) = m.op(call) else { return SmallVec::new() };
        let arguments = m.operands(call);
        let roots: SmallVec<[Option<VariableId>; 8]> = arguments.iter().map(|&argument| m.root(argument)).collect();
        let mut sorted: SmallVec<[VariableId; 8]> = roots.iter().copied().flatten().collect();
        sorted.sort_unstable();
        let is_repeated = |root: VariableId| sorted.get(sorted.partition_point(|&it| it < root) + 1) == Some(&root);
        let touches_globals = m.effects(callee).intersects(Effects::TOUCHES_GLOBALS);
        let cannot_pass = |&index: &usize| match roots[index] {
            _ if m.types.holds(m.ty(arguments[index]), Holds::OPAQUE) => {
                !self.passes_textures
                    || !m
                        .types
                        .as_image(m.ty(arguments[index]))
                        .is_some_and(|image| image.combined && self.profile.has_texture(image))
            }
            Some(root) if m[root].storage.is_mutable_global() && touches_globals => true,
            Some(root) => m[root].storage.is_read_only() || is_repeated(root),
            None => false,
        };
        (0..arguments.len()).filter(cannot_pass).collect()
    }

    fn visit(&mut self, m: &mut Module, function: FunctionId) -> Result<()> {
        let body = m.take_body(function);
        for &stmt in &body {
            let Some(stmt) = m.refreshed(stmt) else { continue };
            match stmt {
                Stmt::Let(call) if matches!(m.op(call), Op::Call(_)) => self.call(m, call)?,
                _ => m.push(stmt),
            }
        }
        m.finish_body(function, body);
        Ok(())
    }

    fn call(&mut self, m: &mut Module, call: Value) -> Result<()> {
        let Op::Call(callee) = m.op(call) else { return Ok(()) };
        let unpassable = self.unpassable(m, call);
        if unpassable.is_empty() {
            self.pending.push(callee);
            m.push(Stmt::Let(call));
            return Ok(());
        }
        let given = Values::from_slice(m.operands(call));
        m.afford(given.len() * unpassable.len())?;
        let mut arguments = Values::new();
        let bind = |(index, &argument): (usize, &Value)| match unpassable.contains(&index) {
            true => Some(bind(m, argument, index, &given, &mut arguments)),
            false => {
                arguments.push(argument);
                None
            }
        };
        let key = (callee, given.iter().enumerate().map(bind).collect::<Vec<_>>());
        let copy = match self.copies.get(&key) {
            Some(&known) => known,
            None => {
                m.afford(m[callee].body.len())?;
                let copy = copy_function(m, callee, &key.1);
                self.pending.push(copy);
                *self.copies.entry(key).or_insert(copy)
            }
        };
        let new = m.compute(Op::Call(copy), m.ty(call), &arguments);
        m.replace(call, new);
        Ok(())
    }
}

/// Describes an argument, and adds to `passed` what the copy still has to be given.
fn bind(m: &mut Module, argument: Value, position: usize, given: &[Value], passed: &mut Values) -> Binding {
    if matches!(m.op(argument), Op::Combine) {
        let halves = [0, 1].map(|half| bind(m, m.operand(argument, half), position, given, passed));
        return Binding::Combined(Box::new(halves), m.ty(argument));
    }
    let (base, path) = m.path(argument);
    let root = match m.root(base) {
        Some(variable) if m[variable].storage.is_global() => Root::Global(variable),
        variable => {
            let first = given.iter().position(|&other| m.root(other) == variable).unwrap_or(position);
            passed.extend((first == position).then_some(base));
            Root::Shared(first, m.ty(base))
        }
    };
    let step = |&link: &Link| match link {
        Link::Member(index) => Some(Step::Member(index)),
        Link::Swizzle(swizzle) => Some(Step::Element(swizzle.get(0))),
        Link::Index(index) => m.bits(index).map(Step::Element).or_else(|| {
            passed.push(m.bitcast(index, Scalar::Int));
            None
        }),
    };
    Binding::Place(root, path.iter().map(step).collect())
}

fn copy_function(m: &mut Module, original: FunctionId, bindings: &[Option<Binding>]) -> FunctionId {
    let Function { name, parameters: old, result, body, at, .. } = m[original].clone();
    let (mut copier, mut parameters, mut shared) = (Copier::default(), Vec::new(), FxHashMap::default());
    let (body, ()) = m.aside(|m| {
        for (&parameter, binding) in old.iter().zip(bindings) {
            if let Some(binding) = binding {
                let place = rebuild(m, binding, m[parameter].name, &mut parameters, &mut shared);
                copier.values.insert(m[parameter].place, place);
            } else {
                parameters.push(copier.twin(m, parameter, ""));
            }
        }
        body.iter().for_each(|&stmt| copier.emit(m, stmt));
    });
    m.functions.push(Function { name, parameters, result, body, at, effects: None })
}

fn rebuild(
    m: &mut Module,
    binding: &Binding,
    name: Name,
    parameters: &mut Vec<VariableId>,
    shared: &mut FxHashMap<usize, VariableId>,
) -> Value {
    let (root, path) = match binding {
        Binding::Place(root, path) => (*root, path),
        Binding::Combined(halves, ty) => {
            let halves = [0, 1].map(|half| rebuild(m, &halves[half], name, parameters, shared));
            return m.compute(Op::Combine, *ty, &halves);
        }
    };
    let variable = match root {
        Root::Global(variable) => variable,
        Root::Shared(first, ty) => *shared.entry(first).or_insert_with(|| {
            let storage = if m.types.holds(ty, Holds::OPAQUE) { Storage::Parameter } else { Storage::Reference };
            parameters.push(m.new_variable(name, ty, storage));
            parameters[parameters.len() - 1]
        }),
    };
    path.iter().fold(m[variable].place, |whole, step| match *step {
        Some(Step::Member(index) | Step::Element(index)) => m.part(whole, index),
        None => {
            let parameter = m.named_variable("index", Type::INT, Storage::Parameter);
            parameters.push(parameter);
            let index = m.read(parameter);
            m.index(whole, index)
        }
    })
}
