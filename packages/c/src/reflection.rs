//! The reflection as C structs, so that a host needs no JSON parser.

use std::ffi::c_char;

use spv2sl::reflection as library;

use crate::arena::{Arena, optional};

/// Its fields, and those of its records, are the JSON's: see docs/reflection.md.
#[repr(C)]
pub struct Reflection {
    pub target: *const c_char,
    pub stage: *const c_char,
    pub entry_point: *const c_char,
    pub sksl_kind: *const c_char,
    pub uniforms: *const Uniform,
    pub uniform_count: usize,
    pub uniform_float_count: u32,
    pub blocks: *const Block,
    pub block_count: usize,
    pub textures: *const Texture,
    pub texture_count: usize,
    pub inputs: *const StageVariable,
    pub input_count: usize,
    pub outputs: *const StageVariable,
    pub output_count: usize,
    pub extensions: *const *const c_char,
    pub extension_count: usize,
    pub first_vertex_provokes: bool,
    pub spec_constants: *const SpecConstant,
    pub spec_constant_count: usize,
}

/// A plain uniform.
#[repr(C)]
pub struct Uniform {
    pub name: *const c_char,
    pub source_name: *const c_char,
    pub r#type: *const c_char,
    pub array_length: i64,
    pub set: i64,
    pub binding: i64,
    pub location: i64,
    pub push_constant: bool,
    pub offset: i64,
    pub strides: *const Stride,
    pub stride_count: usize,
    pub row_major: bool,
    pub stored_as: *const c_char,
    pub float_index: u32,
    /// The JSON's `default`.
    pub defaults: *const f64,
    pub default_count: usize,
    pub added: Added,
    pub color: bool,
}

/// One level of repetition in a buffer.
#[repr(C)]
pub struct Stride {
    pub count: u32,
    pub bytes: u32,
}

/// What the host must supply for something that the module does not have.
#[repr(C)]
pub struct Added {
    /// NULL if it was not added.
    pub kind: *const c_char,
    pub texture: *const c_char,
}

/// A std140 uniform block.
#[repr(C)]
pub struct Block {
    pub name: *const c_char,
    pub source_name: *const c_char,
    pub array_length: i64,
    pub set: i64,
    pub binding: i64,
    pub binding_point: u32,
    pub size: u32,
    pub members: *const BlockMember,
    pub member_count: usize,
}

/// A scalar, vector or matrix in a block, or an array of them.
#[repr(C)]
pub struct BlockMember {
    pub name: *const c_char,
    pub source_name: *const c_char,
    pub r#type: *const c_char,
    pub array_length: i64,
    pub offset: u32,
    pub array_stride: i64,
    pub matrix_stride: i64,
    pub row_major: bool,
}

/// A sampler uniform, or an SkSL child shader.
#[repr(C)]
pub struct Texture {
    pub name: *const c_char,
    pub source_name: *const c_char,
    pub r#type: *const c_char,
    pub array_length: i64,
    pub set: i64,
    pub binding: i64,
    pub sampler: *const Sampler,
    pub index: u32,
    pub unit: u32,
    pub shape: *const c_char,
    pub layout: *const c_char,
    pub depth_as_red: bool,
    pub needs_nearest: bool,
    pub needs_clamp: bool,
    pub top_level_only: bool,
}

/// A separate sampler in the module.
#[repr(C)]
pub struct Sampler {
    pub source_name: *const c_char,
    pub set: i64,
    pub binding: i64,
}

/// An attribute, a varying or a colour output.
#[repr(C)]
pub struct StageVariable {
    pub name: *const c_char,
    pub source_name: *const c_char,
    pub r#type: *const c_char,
    pub array_length: i64,
    pub location: i64,
    pub flat: bool,
    pub noperspective: bool,
    pub added: Added,
}

/// A specialisation constant, with the value that the source was made with.
#[repr(C)]
pub struct SpecConstant {
    pub id: u32,
    pub name: *const c_char,
    pub r#type: *const c_char,
    pub value: f64,
}

impl Reflection {
    pub(crate) fn new(arena: &mut Arena, it: &library::Reflection) -> Self {
        Reflection {
            target: arena.text(it.target),
            stage: arena.text(it.stage),
            entry_point: arena.text(&it.entry_point),
            sksl_kind: arena.optional_text(it.sksl_kind),
            uniforms: arena.list(&it.uniforms, uniform),
            uniform_count: it.uniforms.len(),
            uniform_float_count: it.uniform_float_count,
            blocks: arena.list(&it.blocks, block),
            block_count: it.blocks.len(),
            textures: arena.list(&it.textures, texture),
            texture_count: it.textures.len(),
            inputs: arena.list(&it.inputs, stage_variable),
            input_count: it.inputs.len(),
            outputs: arena.list(&it.outputs, stage_variable),
            output_count: it.outputs.len(),
            extensions: arena.list(&it.extensions, |arena, name| arena.text(name)),
            extension_count: it.extensions.len(),
            first_vertex_provokes: it.first_vertex_provokes,
            spec_constants: arena.list(&it.spec_constants, spec_constant),
            spec_constant_count: it.spec_constants.len(),
        }
    }
}

fn uniform(arena: &mut Arena, it: &library::Uniform) -> Uniform {
    let defaults = it.default.as_deref().unwrap_or_default();
    Uniform {
        name: arena.text(&it.name),
        source_name: arena.optional_text(it.source_name.as_ref()),
        r#type: arena.text(it.data_type),
        array_length: optional(it.array_length),
        set: optional(it.set),
        binding: optional(it.binding),
        location: optional(it.location),
        push_constant: it.push_constant,
        offset: optional(it.offset),
        strides: arena.list(&it.strides, |_, stride| Stride { count: stride.count, bytes: stride.bytes }),
        stride_count: it.strides.len(),
        row_major: it.row_major,
        stored_as: arena.optional_text(it.stored_as.map(library::NarrowType::name)),
        float_index: it.float_index,
        defaults: arena.list(defaults, |_, &number| number),
        default_count: defaults.len(),
        added: added(arena, it.added.as_ref()),
        color: it.color,
    }
}

fn added(arena: &mut Arena, it: Option<&library::Added>) -> Added {
    let json = serde_json::json!(it);
    Added { kind: arena.optional_text(json["kind"].as_str()), texture: arena.optional_text(json["texture"].as_str()) }
}

fn block(arena: &mut Arena, it: &library::Block) -> Block {
    Block {
        name: arena.text(&it.name),
        source_name: arena.optional_text(it.source_name.as_ref()),
        array_length: optional(it.array_length),
        set: optional(it.set),
        binding: optional(it.binding),
        binding_point: it.binding_point,
        size: it.size,
        members: arena.list(&it.members, block_member),
        member_count: it.members.len(),
    }
}

fn block_member(arena: &mut Arena, it: &library::BlockMember) -> BlockMember {
    BlockMember {
        name: arena.text(&it.name),
        source_name: arena.optional_text(it.source_name.as_ref()),
        r#type: arena.text(it.data_type),
        array_length: optional(it.array_length),
        offset: it.offset,
        array_stride: optional(it.array_stride),
        matrix_stride: optional(it.matrix_stride),
        row_major: it.row_major,
    }
}

fn texture(arena: &mut Arena, it: &library::Texture) -> Texture {
    Texture {
        name: arena.text(&it.name),
        source_name: arena.optional_text(it.source_name.as_ref()),
        r#type: arena.text(&it.type_name),
        array_length: optional(it.array_length),
        set: optional(it.set),
        binding: optional(it.binding),
        sampler: arena.list(it.sampler.as_slice(), sampler),
        index: it.index,
        unit: it.unit,
        shape: arena.text(it.shape.name()),
        layout: arena.text(it.layout.name()),
        depth_as_red: it.depth_as_red,
        needs_nearest: it.needs_nearest,
        needs_clamp: it.needs_clamp,
        top_level_only: it.top_level_only,
    }
}

fn sampler(arena: &mut Arena, it: &library::Sampler) -> Sampler {
    let source_name = arena.optional_text(it.source_name.as_ref());
    Sampler { source_name, set: optional(it.set), binding: optional(it.binding) }
}

fn stage_variable(arena: &mut Arena, it: &library::StageVariable) -> StageVariable {
    StageVariable {
        name: arena.text(&it.name),
        source_name: arena.optional_text(it.source_name.as_ref()),
        r#type: arena.text(it.data_type),
        array_length: optional(it.array_length),
        location: optional(it.location),
        flat: it.flat,
        noperspective: it.noperspective,
        added: added(arena, it.added.as_ref()),
    }
}

fn spec_constant(arena: &mut Arena, it: &library::SpecConstant) -> SpecConstant {
    let name = arena.optional_text(it.name.as_ref());
    SpecConstant { id: it.id, name, r#type: arena.text(it.data_type), value: it.value }
}
