//! Gives a fragment shader the shape of a Skia effect: a `main` from a position or colours to a colour.

use smallvec::{SmallVec, smallvec};

use super::conventions::{flipped, premultiply};
use super::wrapper::Wrapper;
use super::{about, added_uniform, declare_before_textures, describe, interface_variable, no_position, part_of};
use crate::diagnostic::Result;
use crate::ir::*;
use crate::targets::Profile;
use crate::{Code, Error, InputSource, Options, SkslKind};

type Few = SmallVec<[VariableId; 8]>;

struct Effect<'a> {
    m: &'a mut Module,
    profile: &'a Profile,
    options: &'a Options,
    wrapper: Wrapper,
    parameters: Vec<VariableId>,
    /// The uniforms that are added for inputs.
    added: Few,
    height: Option<VariableId>,
}

pub fn make_effect(m: &mut Module, profile: &Profile, options: &Options) -> Result<()> {
    let signature: &[(&str, Type)] = match options.sksl_kind {
        SkslKind::Shader => &[("position", Type::VEC2)],
        SkslKind::ColorFilter => &[("src", Type::VEC4)],
        SkslKind::Blender => &[("src", Type::VEC4), ("dst", Type::VEC4)],
    };
    let parameters = signature.iter().map(|&(name, ty)| m.named_variable(name, ty, Storage::Parameter)).collect();
    let (mut inputs, mut outputs) = (Few::new(), Few::new());
    for &variable in &m.take_globals() {
        match m[variable].storage {
            Storage::Input => inputs.push(variable),
            Storage::Output => outputs.push(variable),
            _ => m.globals.push(variable),
        }
    }
    inputs.sort_by_key(|&input| m.decorations(input).location);
    let mut effect =
        Effect { m, profile, options, wrapper: Wrapper::default(), parameters, added: Few::new(), height: None };
    effect.feed_inputs(&inputs)?;
    let colour = effect.colour(&outputs);
    let Effect { wrapper, parameters, added, height, .. } = effect;
    declare_before_textures(m, added.into_iter().chain(height));
    wrapper.apply(m);

    let entry = m.entry();
    (m[entry].parameters, m[entry].result) = (parameters, Type::VEC4);
    let body = m.take_body(entry);
    let returns = |m: &mut Module| {
        let result = result(m, colour, options.nan_to_zero);
        m.push(Stmt::Return(Some(result)));
    };
    for stretch in body.split_inclusive(|stmt| matches!(stmt, Stmt::Return(None))) {
        m.code.extend_from_slice(stretch);
        if m.code.pop_if(|last| matches!(last, Stmt::Return(None))).is_some() {
            returns(m);
        }
    }
    if !body.last().is_some_and(|last| last.jumps()) {
        returns(m);
    }
    m.finish_body(entry, body);
    Ok(())
}

fn result(m: &mut Module, colour: Option<Value>, nan_to_zero: bool) -> Value {
    let Some(colour) = colour else { return m.zero(Type::VEC4) };
    let mut value = m.load(colour);
    if nan_to_zero || m.uses(Uses::NAN) {
        // A GPU stores NaN as 0, and Skia's CPU back end as 1.
        let (ty, zero) = (m.ty(value), m.zero(m.ty(value)));
        let is_nan = m.build(Op::Math(Math::IsNan), ty.with_scalar(Scalar::Bool), &[value]);
        value = m.select(is_nan, zero, value);
    }
    m.padded(value, 4)
}

/// The place of a colour that is put together from the outputs that share its location.
fn pack(m: &mut Module, wrapper: &mut Wrapper, outputs: &[VariableId]) -> Value {
    let (name, zero) = (m.name("color"), m.float(0.0));
    let colour = m.new_global(name, Type::VEC4, Storage::Private);
    m[colour].initializer = Some(m.padded(zero, 4));
    for &output in outputs {
        let (first, copy) = (m.decorations(output).component, wrapper.stand_in(m, output, m[output].name));
        wrapper.after(m, |m| {
            let (place, value) = (m.swizzle(m[colour].place, first..first + m.ty(copy).width()), m.load(copy));
            m.store(place, value);
        });
    }
    m[colour].place
}

fn bad_option(message: String) -> Error {
    Error::new(Code::BadOption, message)
}

impl Effect<'_> {
    fn colour(&mut self, outputs: &[VariableId]) -> Option<Value> {
        let m = &mut *self.m;
        let colour = outputs.iter().copied().find(|&output| m[output].may_be_used)?;
        let name = if m[colour].name.is_empty() || m.bytes(m[colour].name).starts_with(b"gl_") {
            m.name("color")
        } else {
            m[colour].name
        };
        let is_packed = outputs.iter().any(|&output| m[output].may_be_used && m.decorations(output).component > 0);
        let place =
            if is_packed { pack(m, &mut self.wrapper, outputs) } else { self.wrapper.stand_in(m, colour, name) };
        if self.options.premultiply {
            self.wrapper.after(m, |m| premultiply(m, place));
        }
        m.effect_colour = Some(colour);
        Some(place)
    }

    /// What `--input` says of each input.
    fn chosen_sources(&self, inputs: &[VariableId]) -> Result<SmallVec<[Option<InputSource>; 8]>> {
        let mut chosen = smallvec![None; inputs.len()];
        let m = &*self.m;
        for (key, source) in &self.options.inputs {
            let is_meant = |&input: &VariableId| {
                let location = m.decorations(input).location;
                let is_called = |name: Name| m.text(name) == **key || m.text(name).replace('.', "_") == *key;
                let is_named = is_called(m[input].name) || is_called(m.source_name(m[input].name));
                location.is_some() && (is_named || key.parse().ok() == location)
            };
            let Some(index) = inputs.iter().position(is_meant) else {
                let known =
                    inputs.iter().filter(|&&input| m.built_in(input).is_none()).map(|&input| describe(m, input));
                let help = format!("the inputs are: {}", known.collect::<Vec<_>>().join(", "));
                return Err(bad_option(format!("the shader has no stage input `{key}`")).with_help(help));
            };
            let ty = m[inputs[index]].ty;
            if *source != InputSource::Uniform && !(ty.is(Scalar::Float) && ty.width() >= 2) {
                return Err(bad_option(format!("the position cannot feed `{key}`, which is not a vector of floats")));
            }
            chosen[index] = Some(*source);
        }
        Ok(chosen)
    }

    fn feed_inputs(&mut self, inputs: &[VariableId]) -> Result<()> {
        let chosen = self.chosen_sources(inputs)?;
        let is_shader = self.options.sksl_kind == SkslKind::Shader;
        let mut unclaimed = Few::from_slice(&self.parameters).into_iter().peekable();
        if is_shader && chosen.contains(&Some(InputSource::Uv)) {
            unclaimed.next();
        }
        for (&input, chosen) in inputs.iter().zip(chosen) {
            self.m.at = self.m[self.m[input].place].at;
            if let Some(built_in) = self.m.built_in(input) {
                self.feed_built_in(input, built_in)?;
                continue;
            }
            let is_element = matches!(self.m.origin(input), Origin::Part(it) if it.path.iter().any(|step| matches!(step, Step::Element(_))));
            let may_claim = !is_element && (is_shader || chosen.is_none());
            let claimed = unclaimed.next_if(|&parameter| self.m[parameter].ty == self.m[input].ty && may_claim);
            match (chosen, claimed) {
                (None, Some(colour)) if !is_shader => self.feed(input, self.m[input].name, |m| m.read(colour)),
                (None, Some(_)) | (Some(InputSource::Uv), _) => self.feed_uv(input)?,
                (Some(InputSource::Coord), _) => self.feed_position(input, self.m[input].name)?,
                _ => self.feed_uniform(input, chosen.is_none()),
            }
        }
        Ok(())
    }

    fn feed(&mut self, input: VariableId, name: Name, value: impl FnOnce(&mut Module) -> Value) {
        if self.m[input].may_be_used {
            let is_built_in = self.m.built_in(input).is_some();
            let copy = self.wrapper.stand_in(self.m, input, name);
            if let Some(copy) = self.m.root(copy).filter(|_| is_built_in) {
                self.m.mark_temporary(copy);
            }
            self.wrapper.before(self.m, |m| {
                let value = value(m);
                let value = m.padded(value, m.ty(copy).width());
                m.store(copy, value);
            });
        }
    }

    fn position(&self, input: VariableId) -> Result<VariableId> {
        if self.options.sksl_kind == SkslKind::Shader {
            return Ok(self.parameters[0]);
        }
        Err(about(self.m, input, no_position()))
    }

    fn feed_built_in(&mut self, input: VariableId, built_in: BuiltIn) -> Result<()> {
        match built_in {
            BuiltIn::FragCoord => {
                let name = self.m.name("frag_coord");
                self.feed_position(input, name)
            }
            BuiltIn::FrontFacing => {
                let name = self.m.name("front_facing");
                self.feed(input, name, |m| m.bool(true));
                Ok(())
            }
            BuiltIn::PointCoord => {
                let (size, name) = (self.m.name("point_size"), self.m.name("point_coord"));
                self.feed_fraction(input, name, size)
            }
            _ => Err(Error::internal("a built-in was not refused")),
        }
    }

    fn feed_position(&mut self, input: VariableId, name: Name) -> Result<()> {
        let position = self.position(input)?;
        if self.options.flip_y && self.height.is_none() {
            self.height = Some(added_uniform(self.m, Type::FLOAT, Origin::TargetHeight));
        }
        let height = self.height;
        self.feed(input, name, |m| {
            let position = m.read(position);
            height.map(|height| m.read(height)).map_or(position, |height| flipped(m, position, height))
        });
        Ok(())
    }

    fn feed_uv(&mut self, input: VariableId) -> Result<()> {
        let name = match self.m[input].name {
            name if name.is_empty() => {
                self.m.name(format!("varying{}", self.m.decorations(input).location.unwrap_or(0)))
            }
            name => name,
        };
        let size = self.m.suffixed(name, "_size");
        self.feed_fraction(input, name, size)
    }

    /// Makes an input run from 0 to 1 over an area whose size a new uniform tells.
    fn feed_fraction(&mut self, input: VariableId, name: Name, size_name: Name) -> Result<()> {
        let (position, flips) = (self.position(input)?, self.options.flip_y);
        let size = added_uniform(self.m, Type::VEC2, Origin::InputSize);
        self.m[size].name = size_name;
        self.m.decorations_mut(size).location = self.m.decorations(input).location;
        self.added.push(size);
        self.feed(input, name, |m| {
            let (position, size, one) = (m.read(position), m.read(size), m.float(1.0));
            let uv = m.binary(Op::Div, position, size);
            if flips { flipped(m, uv, one) } else { uv }
        });
        Ok(())
    }

    fn feed_uniform(&mut self, input: VariableId, warns: bool) {
        let m = &mut *self.m;
        if warns && m[input].may_be_used {
            let message =
                [self.profile.name, " has no stage inputs, so ", &describe(m, input), " is a uniform"].concat();
            m.warn(Code::InputAsUniform, m.at, message);
        }
        let origin = Origin::Part(part_of(m, input, &[]));
        let uniform = interface_variable(m, m[input].name, m[input].ty, Storage::Uniform, m.decorations(input), origin);
        self.wrapper.substitute(m, input, uniform);
        self.added.push(uniform);
    }
}
