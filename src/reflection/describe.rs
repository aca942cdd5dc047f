//! Builds the reflection from the finished IR and its names.

use super::source_path::{SourcePath, member_path};
use super::*;
use crate::Options;
use crate::emit::{Names, StructNames};
use crate::ir::{self, BuiltIn, Decorations, Holds, Module, Op, Origin, Qualifiers, Storage, Type, Value, VariableId};
use crate::passes::std140;
use crate::targets::{Emitter, Extension};

struct Describer<'a> {
    m: &'a Module,
    names: &'a Names,
    target: &'static dyn Emitter,
    reflection: Reflection,
}

pub(crate) fn describe(m: &Module, names: &Names, options: &Options, extensions: &[Extension]) -> Reflection {
    let target = crate::targets::emitter(options.target);
    let reflection = Reflection {
        version: VERSION,
        target: options.target,
        stage: m.stage,
        entry_point: m.text(m.entry_name).to_owned(),
        sksl_kind: (!target.capabilities().pipeline).then_some(options.sksl_kind),
        uniforms: Vec::new(),
        uniform_float_count: 0,
        blocks: Vec::new(),
        textures: Vec::new(),
        inputs: Vec::new(),
        outputs: Vec::new(),
        extensions: extensions.iter().map(|extension| extension.host_name.to_owned()).collect(),
        spec_constants: m.spec_constants.clone(),
        warnings: Vec::new(),
    };
    let mut describer = Describer { m, names, target, reflection };
    for &variable in m.globals.iter().chain(&m.effect_colour) {
        match m[variable].storage {
            Storage::Block => describer.block(variable),
            Storage::Uniform if m.types.holds(m[variable].ty, Holds::OPAQUE) => describer.texture(variable),
            Storage::Uniform => describer.uniform(variable),
            Storage::Input | Storage::Output => describer.stage_variable(variable),
            _ => {}
        }
    }
    describer.reflection
}

/// A part of a struct, on the way to its leaves.
#[derive(Clone)]
struct Leaf {
    name: String,
    source_name: Option<String>,
    ty: Type,
    offset: u32,
    decorations: Decorations,
}

impl Describer<'_> {
    fn name(&self, variable: VariableId) -> &str {
        self.names.text(self.names.variable(variable))
    }

    /// The element's type as it is declared, and the array's length.
    fn shape(&self, ty: Type) -> (DataType, Option<u32>) {
        let mut data =
            self.m.types.base(ty).data_type().unwrap_or(DataType { scalar: ScalarType::Float, rows: 1, columns: 1 });
        if data.scalar == ScalarType::Uint && !self.target.capabilities().integer_operations {
            data.scalar = ScalarType::Int;
        }
        (data, self.m.types.as_array(ty).map(|(_, length)| length))
    }

    /// Lists the leaves of a struct. With `row_major` their offsets are std140's; without, the module's own.
    fn leaves(&self, whole: Leaf, row_major: Option<bool>, visit: &mut impl FnMut(Leaf)) {
        let (m, types) = (self.m, &self.m.types);
        if !types.holds(whole.ty, Holds::STRUCT) {
            return visit(whole);
        }
        let layout = &m[whole.decorations.layout];
        if let Some((ty, length)) = types.as_array(whole.ty) {
            let stride = row_major.map_or(layout.array_stride, |row_major| std140::array_stride(types, ty, row_major));
            for index in 0..length {
                let indexed = |name: &str| format!("{name}[{index}]");
                let (name, source_name) = (indexed(&whole.name), whole.source_name.as_deref().map(indexed));
                let decorations = Decorations { layout: layout.element, ..whole.decorations };
                self.leaves(
                    Leaf {
                        name,
                        source_name,
                        ty,
                        offset: whole.offset.wrapping_add(index.wrapping_mul(stride)),
                        decorations,
                    },
                    row_major,
                    visit,
                );
            }
            return;
        }
        let Some(StructNames { members: names, .. }) = self.names.of_struct(whole.ty) else { return };
        let members = types.members(whole.ty);
        for (index, (natural, _)) in std140::member_offsets(types, whole.ty, row_major == Some(true)).enumerate() {
            let (member, decorations) = (members[index], layout.members.get(index).copied().unwrap_or_default());
            let is_wrapper = members.len() == 1 && member.name.is_empty();
            let source_name = if is_wrapper {
                whole.source_name.clone()
            } else {
                member_path(whole.source_name.as_deref(), m.text(member.name))
            };
            let offset =
                whole.offset.wrapping_add(decorations.offset.filter(|_| row_major.is_none()).unwrap_or(natural));
            let name = [&whole.name, ".", self.names.text(names[index])].concat();
            self.leaves(Leaf { name, source_name, ty: member.ty, offset, decorations }, row_major, visit);
        }
    }

    fn block(&mut self, block: VariableId) {
        let m = self.m;
        let (Some(names), Some(found)) = (self.names.of_block(block), m.types.as_struct(m.types.base(m[block].ty)))
        else {
            return;
        };
        let own = Some(m.text(m[block].name)).filter(|name| !name.is_empty());
        let (mut members, fields) = (Vec::with_capacity(found.members.len()), std140::fields(m, block));
        for field in &fields {
            let (member, row_major) = (found.members[field.member], field.row_major);
            let (name, source_name) =
                (self.names.text(names.members[field.member]).to_owned(), member_path(own, m.text(member.name)));
            let whole =
                Leaf { name, source_name, ty: member.ty, offset: field.offset, decorations: Decorations::default() };
            self.leaves(whole, Some(row_major), &mut |Leaf { name, source_name, ty, offset, .. }| {
                let (data_type, array_length) = self.shape(ty);
                let array_stride = array_length.map(|_| std140::array_stride(&m.types, m.types.base(ty), row_major));
                let matrix_stride = (data_type.columns > 1).then_some(16);
                let row_major = row_major && matrix_stride.is_some();
                members.push(BlockMember {
                    name,
                    source_name,
                    data_type,
                    array_length,
                    offset,
                    array_stride,
                    matrix_stride,
                    row_major,
                });
            });
        }
        let Decorations { set, binding, .. } = m[block].decorations();
        self.reflection.blocks.push(Block {
            name: self.names.text(names.name).to_owned(),
            source_name: own.or(Some(m.text(found.name)).filter(|name| !name.is_empty())).map(str::to_owned),
            array_length: m.types.as_array(m[block].ty).map(|(_, length)| length),
            set,
            binding,
            size: fields.last().map_or(0, |field| field.end.next_multiple_of(16)),
            members,
        });
    }

    fn added(&self, variable: VariableId, source: VariableId) -> Option<Added> {
        match (self.m[variable].origin(), self.m[variable].built_in()) {
            (&Origin::TextureSize(texture, element), _) => {
                let element = element.map_or(String::new(), |index| format!("[{index}]"));
                Some(Added::TextureSize { texture: format!("{}{element}", self.name(texture)) })
            }
            (Origin::InputSize, _) => Some(Added::InputSize),
            (Origin::TargetHeight, _) => Some(Added::TargetHeight),
            (_, Some(BuiltIn::VertexIndex)) => Some(Added::VertexIndex),
            (_, Some(BuiltIn::InstanceIndex)) => Some(Added::InstanceIndex),
            _ => (self.m[variable].storage != self.m[source].storage && self.m[source].storage == Storage::Input)
                .then_some(Added::StageInput),
        }
    }

    fn uniform(&mut self, variable: VariableId) {
        let m = self.m;
        let mut source = SourcePath::of(m, variable);
        let Decorations { set, binding, location, offset, .. } = m[variable].decorations();
        let (added, row_major) = (
            self.added(variable, source.variable),
            matches!(m[variable].origin(), Origin::Part(part) if part.row_major),
        );
        let is_buffer = matches!(m[source.variable].storage, Storage::Block | Storage::PushConstant);
        let holds_struct = m.types.holds(m[variable].ty, Holds::STRUCT);
        let mut defaults = default_numbers(m, variable).map(Vec::into_iter);
        let is_named = matches!(m[variable].origin(), Origin::Source | Origin::Part(_));
        let mut decorations = source.decorations;
        if !holds_struct {
            source.gather(m, "");
        } else if !source.strides.is_empty() {
            // The array is one of blocks, so no layout of the struct's own describes it.
            decorations.layout = ir::LayoutId::default();
        }
        let whole = Leaf {
            name: self.name(variable).to_owned(),
            source_name: source.name.take().filter(|_| is_named),
            ty: m[variable].ty,
            offset: offset.unwrap_or(0),
            decorations,
        };
        let mut uniforms = std::mem::take(&mut self.reflection.uniforms);
        let mut float_index = self.reflection.uniform_float_count;
        self.leaves(whole, None, &mut |leaf| {
            let (data_type, array_length) = self.shape(leaf.ty);
            let count = data_type.numbers() * array_length.unwrap_or(1);
            let (mut strides, matrix) = match holds_struct {
                true => (
                    array_length
                        .map(|count| Stride { count, bytes: m[leaf.decorations.layout].array_stride })
                        .into_iter()
                        .collect(),
                    m.types.base(leaf.ty),
                ),
                false => (std::mem::take(&mut source.strides), source.ty),
            };
            let lines = matrix.dimensions().map(|(columns, rows)| if row_major { rows } else { columns });
            strides.extend(lines.map(|count| Stride { count, bytes: leaf.decorations.matrix_stride }));
            uniforms.push(Uniform {
                name: leaf.name,
                source_name: leaf.source_name,
                data_type,
                array_length,
                set: set.filter(|_| is_buffer),
                binding: binding.filter(|_| is_buffer),
                location,
                push_constant: m[source.variable].storage == Storage::PushConstant,
                offset: is_buffer.then_some(leaf.offset),
                strides: if is_buffer { strides } else { Vec::new() },
                row_major,
                float_index,
                default: defaults.as_mut().map(|numbers| numbers.take(count as usize).collect()),
                added: added.clone(),
            });
            float_index = float_index.saturating_add(count);
        });
        (self.reflection.uniforms, self.reflection.uniform_float_count) = (uniforms, float_index);
    }

    fn texture(&mut self, variable: VariableId) {
        let m = self.m;
        let Some(image) = m.types.as_image(m.types.base(m[variable].ty)) else { return };
        let Decorations { set, binding, .. } = m[variable].decorations();
        let sampler = if let Origin::Part(part) = m[variable].origin() { part.sampler } else { None };
        let sampler = sampler.map(|(sampler, element)| {
            let mut path = SourcePath::of(m, sampler);
            element.into_iter().for_each(|index| path.enter_element(m, index));
            Sampler {
                source_name: path.name,
                set: m[sampler].decorations().set,
                binding: m[sampler].decorations().binding,
            }
        });
        let index = self.reflection.textures.last().map_or(0, |last| last.index + last.array_length.unwrap_or(1));
        self.reflection.textures.push(Texture {
            name: self.name(variable).to_owned(),
            source_name: SourcePath::of(m, variable).name,
            type_name: self.target.texture_type_name(image).to_owned(),
            array_length: m.types.as_array(m[variable].ty).map(|(_, length)| length),
            set,
            binding,
            sampler,
            index,
        });
    }

    fn stage_variable(&mut self, variable: VariableId) {
        let m = self.m;
        let Decorations { location, qualifiers, built_in, .. } = m[variable].decorations();
        let has_array = self
            .reflection
            .extensions
            .iter()
            .any(|it| self.target.colour_array().and_then(|array| array.1).is_some_and(|it2| it2.host_name == it));
        let name = match (self.name(variable), self.target.colour_array()) {
            _ if m.effect_colour == Some(variable) => "main",
            ("", Some((array, _))) if built_in == Some(BuiltIn::FragColor) && has_array => array,
            ("", _) if built_in == Some(BuiltIn::FragColor) => self.target.built_in(BuiltIn::FragColor).0,
            ("", _) => return,
            (name, _) => name,
        };
        let (data_type, array_length) = self.shape(if name == "main" { Type::VEC4 } else { m[variable].ty });
        let is_varying = (m.stage == Stage::Vertex) == (m[variable].storage == Storage::Output);
        let added = self.added(variable, variable);
        let source_name = SourcePath::of(m, variable).name.filter(|_| added.is_none());
        let described = StageVariable {
            name: name.to_owned(),
            source_name,
            data_type,
            array_length,
            location,
            flat: is_varying && qualifiers.contains(Qualifiers::FLAT),
            added,
        };
        if m[variable].storage == Storage::Input { &mut self.reflection.inputs } else { &mut self.reflection.outputs }
            .push(described);
    }
}

/// The numbers of a plain uniform's initialiser.
fn default_numbers(m: &Module, variable: VariableId) -> Option<Vec<f64>> {
    let (source, path) = match m[variable].origin() {
        Origin::Part(part) => (part.source, &part.path[..]),
        _ => (variable, &[][..]),
    };
    let mut numbers = Vec::new();
    list_numbers(m, m[source].initializer?, path, &mut numbers);
    numbers.resize(m.types.summary(m[variable].ty).slots as usize, 0.0);
    Some(numbers)
}

fn list_numbers(m: &Module, constant: Value, path: &[ir::Step], numbers: &mut Vec<f64>) {
    match (m.op(constant), path) {
        (Op::Zero, _) => {
            let mut ty = m.ty(constant);
            let mut count = 1;
            for &(ir::Step::Member(index) | ir::Step::Element(index)) in path {
                count *= m.types.summary(ty).slots / m.types.summary(m.types.base(ty)).slots;
                ty = m.types.part(m.types.base(ty), index).unwrap_or(ty);
            }
            numbers.resize(numbers.len() + (count * m.types.summary(ty).slots) as usize, 0.0);
        }
        (_, [ir::Step::Member(index), rest @ ..]) if m.types.as_struct(m.ty(constant)).is_some() => {
            list_numbers(m, m.operand(constant, *index as usize), rest, numbers);
        }
        _ => {
            numbers.extend(m.number(constant).map(|number| number.clamp(f32::MIN.into(), f32::MAX.into())));
            m.operands(constant).iter().for_each(|&part| list_numbers(m, part, path, numbers));
        }
    }
}
