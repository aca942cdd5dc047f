//! The reflection in the shape that every language writes: named buffers of fields, textures and attributes.

use heck::ToUpperCamelCase;

use super::spelling::{self, Naming, Scope};
use crate::Stage;
use crate::reflection::{Added, Block, DataType, NarrowType, Reflection, ScalarType, StageVariable, Texture};

const TYPE_NAMING: Naming = Naming { case: |name| name.to_upper_camel_case(), reserved: "" };

pub const PROVOKING_VERTEX: &str = "Whether `flat` needs the first vertex to be chosen, with `WEBGL_provoking_vertex`.";

pub struct Interface<'a> {
    pub source: &'a str,
    /// A list of string literals.
    pub extensions: String,
    pub first_vertex_provokes: bool,
    /// The plain uniforms, packed without padding.
    pub uniforms: Buffer<'a>,
    pub blocks: Vec<Named<&'a Block, Buffer<'a>>>,
    pub textures: Vec<Named<&'a Texture>>,
    pub attributes: Vec<Named<&'a StageVariable>>,
    pub varyings: Vec<Named<&'a StageVariable>>,
}

pub struct Named<T, Extra = ()> {
    pub identifier: String,
    pub item: T,
    pub buffer: Extra,
}

pub struct Buffer<'a> {
    /// `Uniforms`, or a block's name and `Block`.
    pub type_name: String,
    /// In bytes.
    pub size: u32,
    pub fields: Vec<Field<'a>>,
}

/// Both layouts put a value in runs of `width` numbers, `stride` bytes apart: std140 spaces the elements of an
/// array of matrices as it does their columns.
pub struct Field<'a> {
    pub identifier: String,
    pub name: &'a str,
    pub data_type: DataType,
    pub array_length: Option<u32>,
    pub row_major: bool,
    is_from_buffer: bool,
    pub offset: u32,
    pub stride: Option<u32>,
    pub default: Option<&'a [f64]>,
    pub added: Option<&'a Added>,
    pub stored_as: Option<NarrowType>,
    pub is_color: bool,
}

impl<'a> Interface<'a> {
    pub fn new(source: &'a str, reflection: &'a Reflection, naming: &Naming) -> Self {
        let mut scope = Scope::new(naming);
        let fields = reflection.uniforms.iter().map(|uniform| Field {
            identifier: scope.identifier(&uniform.name),
            name: &uniform.name,
            data_type: uniform.data_type,
            array_length: uniform.array_length,
            row_major: uniform.row_major,
            is_from_buffer: uniform.offset.is_some(),
            offset: uniform.float_index.saturating_mul(4),
            stride: None,
            default: match uniform.added {
                Some(Added::BaseVertex | Added::BaseInstance | Added::DrawIndex | Added::ViewIndex) => Some(&[0.0]),
                _ => uniform.default.as_deref(),
            },
            added: uniform.added.as_ref(),
            stored_as: uniform.stored_as,
            is_color: uniform.color,
        });
        let size = reflection.uniform_float_count.saturating_mul(4);
        let mut type_names = Scope::new(&TYPE_NAMING);
        let (attributes, varyings) = match reflection.stage {
            Stage::Vertex => (&reflection.inputs[..], &reflection.outputs),
            _ => (&[][..], &reflection.inputs),
        };
        Interface {
            source,
            extensions: spelling::list(reflection.extensions.iter().map(|name| spelling::quoted(name))),
            first_vertex_provokes: reflection.first_vertex_provokes,
            uniforms: Buffer { type_name: "Uniforms".to_owned(), size, fields: fields.collect() },
            blocks: named(&reflection.blocks, naming, |block| {
                (&block.name, block_buffer(block, type_names.identifier(&block.name) + "Block", naming))
            }),
            textures: named(&reflection.textures, naming, |texture| (&texture.name, ())),
            attributes: named(attributes, naming, |attribute| (&attribute.name, ())),
            varyings: named(varyings, naming, |varying| (&varying.name, ())),
        }
    }
}

fn named<'a, T, Extra>(
    items: &'a [T],
    naming: &Naming,
    mut describe: impl FnMut(&'a T) -> (&'a String, Extra),
) -> Vec<Named<&'a T, Extra>> {
    let mut scope = Scope::new(naming);
    let name = |item| {
        let (name, buffer) = describe(item);
        Named { identifier: scope.identifier(name), item, buffer }
    };
    items.iter().map(name).collect()
}

fn block_buffer<'a>(block: &'a Block, type_name: String, naming: &Naming) -> Buffer<'a> {
    let mut scope = Scope::new(naming);
    let fields = block.members.iter().map(|member| Field {
        identifier: scope.identifier(&member.name),
        name: &member.name,
        data_type: member.data_type,
        array_length: member.array_length,
        row_major: member.row_major,
        is_from_buffer: true,
        offset: member.offset,
        stride: member.matrix_stride.or(member.array_stride),
        default: None,
        added: None,
        stored_as: None,
        is_color: false,
    });
    Buffer { type_name, size: block.size, fields: fields.collect() }
}

impl Field<'_> {
    pub fn is_integer(&self) -> bool {
        self.data_type.scalar != ScalarType::Float
    }

    /// Whether it is one number and not a list of them.
    pub fn is_scalar(&self) -> bool {
        self.array_length.is_none() && self.data_type.numbers() == 1
    }

    pub fn count(&self) -> u32 {
        self.data_type.numbers().saturating_mul(self.array_length.unwrap_or(1))
    }

    pub fn width(&self) -> u32 {
        if self.row_major && self.data_type.columns > 1 { self.data_type.columns } else { self.data_type.rows }
    }

    /// Where it lies, as `key: value` pairs, which TypeScript, Rust and Dart write alike.
    pub fn layout(&self, type_key: &str) -> String {
        let Field { name, data_type, offset, .. } = self;
        let (name, index, count, width) = (spelling::quoted(name), offset / 4, self.count(), self.width());
        let (stride, integer) = (self.stride.unwrap_or(4 * width), self.is_integer());
        format!(
            "name: {name}, {type_key}: \"{data_type}\", index: {index}, offset: {offset}, count: {count}, \
             width: {width}, stride: {stride}, integer: {integer}"
        )
    }

    /// The initialiser as one number or a flat list. `specials` spells infinity and NaN.
    pub fn flat_default(&self, specials: [&str; 2]) -> Option<String> {
        let mut numbers = self.default?.iter().map(|&value| spelling::number(value, self.is_integer(), specials));
        if self.is_scalar() { numbers.next() } else { Some(spelling::list(numbers)) }
    }

    /// One of its numbers, in a language that wants an `f` on a float and a signed integer in range.
    pub fn literal(&self, value: f64, specials: [&str; 2]) -> String {
        match self.data_type.scalar {
            ScalarType::Float if (value as f32).is_finite() => spelling::number(value, false, specials) + "f",
            ScalarType::Int => (value as i64 as i32).to_string(),
            _ => spelling::number(value, self.is_integer(), specials),
        }
    }

    /// Its GLSL type, with an array's length.
    pub fn type_name(&self) -> String {
        let length = self.array_length.map(|length| format!("[{length}]")).unwrap_or_default();
        format!("{}{length}", self.data_type)
    }

    /// A sentence for a comment. It holds no text from the module.
    pub fn description(&self) -> String {
        let is_matrix = self.row_major || self.data_type.columns > 1;
        let remark = match self.added {
            _ if self.is_color => ": an unpremultiplied sRGB colour, which Skia converts to the working colour space",
            Some(Added::TextureSize { .. }) => ": the texture's width and height, in pixels",
            Some(Added::LayerSize { .. }) if self.count() == 2 => ": a face's width and height, in pixels",
            Some(Added::LayerSize { .. }) => ": a layer's width and height, in pixels, and the number of layers",
            Some(Added::TextureLevels { .. }) => ": the texture's number of mip levels",
            Some(Added::BufferBytes { .. }) => ": the storage buffer's length, in bytes",
            Some(Added::BaseVertex) => ": the draw's first vertex, or its vertex offset",
            Some(Added::BaseInstance) => ": the draw's first instance",
            Some(Added::DrawIndex) => ": the draw's index among several",
            Some(Added::ViewIndex) => ": the index of the view",
            Some(Added::InputSize) => ": the size of the area over which the input runs from 0 to 1",
            Some(Added::TargetHeight) => ": the height of the render target, in pixels",
            Some(Added::StageInput) => ": a stage input, the same for every pixel",
            // HLSL's rows are SPIR-V's columns, so either word would tell some authors to transpose.
            _ if is_matrix && self.is_from_buffer => {
                ": the same numbers, in the same order, as in the Vulkan buffer, without its padding. Do not transpose"
            }
            _ if is_matrix => ", column by column",
            _ => "",
        };
        format!("`{}`{remark}.", self.type_name())
    }
}

impl Named<&Texture> {
    pub fn layout(&self, type_key: &str) -> String {
        let Texture { name, type_name, index, array_length, .. } = self.item;
        let (name, type_name, count) = (spelling::quoted(name), spelling::quoted(type_name), array_length.unwrap_or(1));
        format!("name: {name}, {type_key}: {type_name}, index: {index}, count: {count}")
    }

    pub fn layout_with_unit(&self, type_key: &str) -> String {
        format!("{}, unit: {}", self.layout(type_key), self.item.unit)
    }
}

impl Named<&StageVariable> {
    /// `optional` spells a number that may be absent.
    pub fn layout(&self, type_key: &str, optional: fn(Option<u32>) -> String) -> String {
        let StageVariable { name, data_type, location, .. } = self.item;
        format!("name: {}, {type_key}: \"{data_type}\", location: {}", spelling::quoted(name), optional(*location))
    }
}

impl Named<&Block, Buffer<'_>> {
    pub fn layout(&self) -> String {
        let Block { name, size, binding, array_length, .. } = self.item;
        let (name, binding, count) = (spelling::quoted(name), or_null(*binding), array_length.unwrap_or(1));
        format!("name: {name}, size: {size}, binding: {binding}, count: {count}")
    }
}

pub fn or_null(number: Option<u32>) -> String {
    number.map_or_else(|| "null".to_owned(), |number| number.to_string())
}
