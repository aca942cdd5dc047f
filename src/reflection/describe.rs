//! Builds the reflection from the finished IR and its names.

use super::initializer::default_numbers;
use super::leaves::{Leaf, Offsets, for_each_leaf};
use super::source_path::{SourcePath, member_path};
use super::*;
use crate::emit::Names;
use crate::ir::{BuiltIn, Decorations, Draw, Holds, LayoutId, Module, Origin, Qualifiers, Storage, Type, VariableId};
use crate::passes::std140;
use crate::targets::{Extension, Profile};

struct Describer<'a> {
    m: &'a Module,
    names: &'a Names,
    profile: &'static Profile,
    extensions: &'a [Extension],
    reflection: Reflection,
}

/// What a reflection is made from.
#[derive(Clone)]
pub(crate) struct Interface {
    pub m: Box<Module>,
    pub names: Names,
    pub target: Target,
    pub sksl_kind: SkslKind,
    pub extensions: Vec<Extension>,
}

impl Interface {
    /// The reflection, without its warnings.
    pub fn describe(&self) -> Reflection {
        let Interface { m, names, extensions, .. } = self;
        let profile = Profile::of(self.target);
        let reflection = Reflection {
            version: VERSION,
            target: self.target,
            stage: m.stage,
            entry_point: m.text(m.entry_name).into_owned(),
            sksl_kind: (!profile.pipeline).then_some(self.sksl_kind),
            uniforms: Vec::new(),
            uniform_float_count: 0,
            blocks: Vec::new(),
            textures: Vec::new(),
            inputs: Vec::new(),
            outputs: Vec::new(),
            extensions: extensions.iter().map(|extension| extension.host_name.to_owned()).collect(),
            first_vertex_provokes: false,
            spec_constants: m.spec_constants.clone(),
            warnings: Vec::new(),
        };
        let mut describer = Describer { m, names, profile, extensions, reflection };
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
}

/// How the module stores the numbers of `ty`, under any arrays.
fn narrow_type(m: &Module, mut ty: Type, mut layout: LayoutId) -> Option<NarrowType> {
    while let Some((element, _)) = m.types.as_array(ty) {
        (ty, layout) = (element, m[layout].element);
    }
    NarrowType::of(ty.scalar()?, m[layout].narrow_bits)
}

/// The elements of a uniform that holds one member, a struct, of each item of an array in the module.
fn gathered_structs(m: &Module, variable: VariableId, whole: &Leaf, stride: &Stride) -> Vec<Leaf> {
    let element = |index: u32| {
        let subscript = format!("[{index}]");
        Leaf {
            name: [&whole.name[..], &subscript].concat(),
            source_name: SourcePath::with_subscript(m, variable, &subscript).name,
            ty: m.types.base(whole.ty),
            offset: whole.offset.wrapping_add(index.wrapping_mul(stride.bytes)),
            decorations: whole.decorations,
        }
    };
    (0..stride.count).map(element).collect()
}

impl Describer<'_> {
    fn name(&self, variable: VariableId) -> &str {
        self.names.text(self.names.variable(variable))
    }

    /// The element's type as it is declared, and the array's length.
    fn shape(&self, ty: Type) -> (DataType, Option<u32>) {
        let mut data =
            self.m.types.base(ty).data_type().unwrap_or(DataType { scalar: ScalarType::Float, rows: 1, columns: 1 });
        if data.scalar == ScalarType::Uint && !self.profile.free_signs {
            data.scalar = ScalarType::Int;
        }
        (data, self.m.types.as_array(ty).map(|(_, length)| length))
    }

    fn block(&mut self, block: VariableId) {
        let m = self.m;
        let (Some(names), Some(found)) = (self.names.of_block(block), m.types.as_struct(m.types.base(m[block].ty)))
        else {
            return;
        };
        let own = m.given_name(m[block].name);
        let (mut members, fields) = (Vec::with_capacity(found.members.len()), std140::fields(m, block));
        for field in &fields {
            let (member, row_major) = (found.members[field.member], field.row_major);
            let whole = Leaf {
                name: self.names.text(names.members[field.member]).to_owned(),
                source_name: member_path(own.as_deref(), &m.text(member.name)),
                ty: member.ty,
                offset: field.offset,
                decorations: Decorations::default(),
            };
            let mut add = |leaf| members.push(self.block_member(leaf, row_major));
            for_each_leaf(m, self.names, whole, Offsets::Std140 { row_major }, &mut add);
        }
        let Decorations { set, binding, .. } = m.decorations(block);
        self.reflection.blocks.push(Block {
            name: self.names.text(names.name).to_owned(),
            source_name: own.or_else(|| m.given_name(found.name)),
            array_length: m.types.as_array(m[block].ty).map(|(_, length)| length),
            set,
            binding,
            binding_point: slots::next_free(&self.reflection.blocks),
            size: fields.last().map_or(0, |field| field.end.next_multiple_of(16)),
            members,
        });
    }

    fn block_member(&self, Leaf { name, source_name, ty, offset, .. }: Leaf, row_major: bool) -> BlockMember {
        let (types, (data_type, array_length)) = (&self.m.types, self.shape(ty));
        let array_stride = array_length.map(|_| std140::array_stride(types, types.base(ty), row_major));
        let matrix_stride = (data_type.columns > 1).then_some(16);
        let row_major = row_major && matrix_stride.is_some();
        BlockMember { name, source_name, data_type, array_length, offset, array_stride, matrix_stride, row_major }
    }

    fn added(&self, variable: VariableId, source: VariableId) -> Option<Added> {
        let name = |texture, element: Option<u32>| match element {
            Some(index) => format!("{}[{index}]", self.name(texture)),
            None => self.name(texture).to_owned(),
        };
        match (self.m.origin(variable), self.m.built_in(variable)) {
            (&Origin::TextureSize(texture, element), _) => Some(match texture_layout::of(self.m, texture).1 {
                TextureLayout::Strip => Added::LayerSize { texture: name(texture, element) },
                _ => Added::TextureSize { texture: name(texture, element) },
            }),
            (&Origin::TextureLevels(texture, element), _) => {
                Some(Added::TextureLevels { texture: name(texture, element) })
            }
            (&Origin::BufferBytes(texture), _) => Some(Added::BufferBytes { texture: name(texture, None) }),
            (Origin::Draw(Draw::BaseVertex), _) => Some(Added::BaseVertex),
            (Origin::Draw(Draw::BaseInstance), _) => Some(Added::BaseInstance),
            (Origin::Draw(Draw::DrawIndex), _) => Some(Added::DrawIndex),
            (Origin::Draw(Draw::ViewIndex), _) => Some(Added::ViewIndex),
            (Origin::ClipDistance, _) => Some(Added::ClipDistance),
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
        let Decorations { set, binding, location, offset, qualifiers, .. } = m.decorations(variable);
        let added = self.added(variable, source.variable);
        let row_major = matches!(m.origin(variable), Origin::Part(part) if part.row_major);
        let is_buffer = matches!(m[source.variable].storage, Storage::Block | Storage::PushConstant);
        let holds_struct = m.types.holds(m[variable].ty, Holds::STRUCT);
        let mut defaults = default_numbers(m, variable).map(Vec::into_iter);
        let is_named = matches!(m.origin(variable), Origin::Source | Origin::Part(_));
        let whole = Leaf {
            name: self.name(variable).to_owned(),
            source_name: source.name.take().filter(|_| is_named),
            ty: m[variable].ty,
            offset: offset.unwrap_or(0),
            decorations: source.decorations,
        };
        let wholes = match &source.strides[..] {
            [stride] if holds_struct => gathered_structs(m, variable, &whole, stride),
            _ => vec![whole],
        };
        let mut stored_as = None;
        if !holds_struct {
            source.gather(m, "");
            stored_as = narrow_type(m, source.ty, source.decorations.layout);
        }
        let mut uniforms = std::mem::take(&mut self.reflection.uniforms);
        let mut float_index = self.reflection.uniform_float_count;
        let mut add = |leaf: Leaf| {
            let (data_type, array_length) = self.shape(leaf.ty);
            let count = data_type.numbers() * array_length.unwrap_or(1);
            let (mut strides, matrix) = if holds_struct {
                let own = array_length.map(|count| Stride { count, bytes: m[leaf.decorations.layout].array_stride });
                (Vec::from_iter(own), m.types.base(leaf.ty))
            } else {
                (std::mem::take(&mut source.strides), source.ty)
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
                stored_as: stored_as.or_else(|| narrow_type(m, leaf.ty, leaf.decorations.layout)).filter(|_| is_buffer),
                float_index,
                default: defaults.as_mut().map(|numbers| numbers.take(count as usize).collect()),
                added: added.clone(),
                color: qualifiers.contains(Qualifiers::COLOR),
            });
            float_index = float_index.saturating_add(count);
        };
        wholes.into_iter().for_each(|whole| for_each_leaf(m, self.names, whole, Offsets::Source, &mut add));
        (self.reflection.uniforms, self.reflection.uniform_float_count) = (uniforms, float_index);
    }

    fn texture(&mut self, variable: VariableId) {
        let m = self.m;
        let Some(image) = m.types.as_image(m.types.base(m[variable].ty)) else { return };
        let Decorations { set, binding, qualifiers, .. } = m.decorations(variable);
        let sampler = if let Origin::Part(part) = m.origin(variable) { part.sampler } else { None };
        let sampler = sampler.map(|(sampler, element)| {
            let mut path = SourcePath::of(m, sampler);
            element.into_iter().for_each(|index| path.enter_element(m, index));
            Sampler { source_name: path.name, set: m.decorations(sampler).set, binding: m.decorations(sampler).binding }
        });
        let (index, source) = (slots::next_free(&self.reflection.textures), SourcePath::of(m, variable));
        let (shape, layout) = texture_layout::of(m, variable);
        let depth_as_red = qualifiers.contains(Qualifiers::COMPARED);
        let is_fetched = matches!(shape, TextureShape::Buffer | TextureShape::SubpassInput);
        self.reflection.textures.push(Texture {
            name: self.name(variable).to_owned(),
            source_name: source.name.or_else(|| m.given_name(m.types.name(source.ty))),
            type_name: self.profile.emitter.texture_type_name(image).to_owned(),
            array_length: m.types.as_array(m[variable].ty).map(|(_, length)| length),
            set,
            binding,
            sampler,
            index,
            unit: index,
            shape,
            layout,
            depth_as_red,
            needs_nearest: is_fetched || depth_as_red,
            needs_clamp: is_fetched || matches!(layout, TextureLayout::Strip | TextureLayout::CubeLayers),
            top_level_only: is_fetched || layout == TextureLayout::Strip,
        });
    }

    fn stage_variable(&mut self, variable: VariableId) {
        let m = self.m;
        let Decorations { location, qualifiers, built_in, .. } = m.decorations(variable);
        let name = match self.name(variable) {
            _ if m.effect_colour == Some(variable) => "main",
            "" if built_in == Some(BuiltIn::FragColor) => self.built_in_colour(),
            "" => return,
            name => name,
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
            noperspective: is_varying && qualifiers.contains(Qualifiers::NO_PERSPECTIVE),
            added,
        };
        self.reflection.first_vertex_provokes |= described.flat;
        match m[variable].storage {
            Storage::Input => self.reflection.inputs.push(described),
            _ => self.reflection.outputs.push(described),
        }
    }

    /// Where a colour that has no name of its own goes.
    fn built_in_colour(&self) -> &'static str {
        match self.profile.emitter.colour_array() {
            Some((array, Some(extension))) if self.extensions.contains(&extension) => array,
            _ => "gl_FragColor",
        }
    }
}
