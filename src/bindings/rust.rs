//! Rust bindings. They have no inner attributes, which `include!` would refuse, and need only `core`.

use std::fmt::{Result, Write};

use heck::ToSnakeCase;

use super::interface::{Buffer, Field, Interface, PROVOKING_VERTEX};
use super::lowered::{self, Upload, Value};
use super::spelling::{self, Naming};
use crate::reflection::{Block, ScalarType};

pub const NAMING: Naming = Naming {
    case: |name| name.to_snake_case(),
    reserved: "abstract as async await become box break const continue crate do dyn else enum extern false final fn for
        gen if impl in let loop macro match mod move mut override priv pub ref return self static struct super trait
        true try type typeof unsafe unsized use virtual where while yield",
};

/// A program seldom uses all of its bindings.
const MAY_BE_UNUSED: &str = "#[allow(dead_code)]";

pub fn write(out: &mut String, interface: &Interface) -> Result {
    let Interface { source, extensions, first_vertex_provokes, uniforms, blocks, textures, attributes, .. } = interface;
    writeln!(out, "/// The shader.\n{MAY_BE_UNUSED}\npub const SOURCE: &str = \"{}\";\n", spelling::lines(source))?;
    writeln!(out, "/// WebGL extensions to enable before compiling.\n{MAY_BE_UNUSED}")?;
    writeln!(out, "pub const EXTENSIONS: &[&str] = &{extensions};\n")?;
    writeln!(out, "/// {PROVOKING_VERTEX}\n{MAY_BE_UNUSED}")?;
    writeln!(out, "pub const FIRST_VERTEX_PROVOKES: bool = {first_vertex_provokes};\n")?;
    buffer(out, uniforms, "uniforms", "")?;
    for block in blocks {
        let Block { name, binding, binding_point, .. } = block.item;
        let name = spelling::quoted(name);
        let constants = format!(
            "    /// The block's name in the source.\n    pub const NAME: &'static str = {name};\n    \
             /// Its binding in the module.\n    pub const BINDING: Option<u32> = {binding:?};\n    \
             /// A binding point that no other block of the program has; for an array, the first.\n    \
             pub const BINDING_POINT: u32 = {binding_point};\n"
        );
        buffer(out, &block.buffer, &format!("{}_block", block.identifier.trim_end_matches('_')), &constants)?;
    }
    module(out, "textures", "Texture", textures.iter().map(|it| (&it.identifier, it.layout_with_unit("type_name"))))?;
    let optional = |number| format!("{number:?}");
    module(
        out,
        "attributes",
        "Attribute",
        attributes.iter().map(|it| (&it.identifier, it.layout("type_name", optional))),
    )?;
    lowered_parts(out, interface)?;
    out.write_str(include_str!("support/common.rs.in"))
}

fn module<'a>(out: &mut String, name: &str, ty: &str, rows: impl Iterator<Item = (&'a String, String)>) -> Result {
    writeln!(out, "/// One [`{ty}`] for each.\n#[allow(dead_code, missing_docs)]\npub mod {name} {{")?;
    for (identifier, layout) in rows {
        writeln!(out, "    pub const {}: super::{ty} = super::{ty} {{ {layout} }};", identifier.to_uppercase())?;
    }
    writeln!(out, "}}\n")
}

fn buffer(out: &mut String, Buffer { type_name, size, fields }: &Buffer, layouts: &str, constants: &str) -> Result {
    module(out, layouts, "Field", fields.iter().map(|field| (&field.identifier, field.layout("type_name"))))?;
    writeln!(out, "/// The values of [`{layouts}`].\n{MAY_BE_UNUSED}\n#[derive(Clone, Copy, Debug, PartialEq)]")?;
    writeln!(out, "pub struct {type_name} {{")?;
    for field in fields {
        let ty = nested(scalar(field), &dimensions(field));
        writeln!(out, "    /// {}\n    pub {}: {ty},", field.description(), field.identifier)?;
    }
    writeln!(out, "}}\n\n#[allow(clippy::derivable_impls, clippy::approx_constant)]\nimpl Default for {type_name} {{")?;
    writeln!(out, "    fn default() -> Self {{\n        Self {{")?;
    for field in fields {
        writeln!(out, "            {}: {},", field.identifier, default(field, field.default, &dimensions(field)))?;
    }
    writeln!(out, "        }}\n    }}\n}}\n\n{MAY_BE_UNUSED}\nimpl {type_name} {{\n{constants}    /// In bytes.")?;
    writeln!(out, "    pub const SIZE: usize = {size};\n\n    /// The bytes to upload.")?;
    writeln!(out, "    #[allow(clippy::wrong_self_convention)]\n    pub fn to_bytes(&self) -> [u8; Self::SIZE] {{")?;
    if fields.is_empty() {
        return writeln!(out, "        [0; Self::SIZE]\n    }}\n}}\n");
    }
    writeln!(out, "        let mut bytes = [0; Self::SIZE];")?;
    for field @ Field { identifier, .. } in fields {
        let numbers = match dimensions(field).len() {
            0 => format!("&[self.{identifier}]"),
            1 => format!("&self.{identifier}"),
            depth => format!("self.{identifier}{}", ".as_flattened()".repeat(depth - 1)),
        };
        let (constant, scalar) = (identifier.to_uppercase(), scalar(field));
        writeln!(out, "        {layouts}::{constant}.put(&mut bytes, {numbers}, {scalar}::to_ne_bytes);")?;
    }
    writeln!(out, "        bytes\n    }}\n}}\n")
}

fn scalar(field: &Field) -> &'static str {
    match field.data_type.scalar {
        ScalarType::Float => "f32",
        ScalarType::Int | ScalarType::Bool => "i32",
        ScalarType::Uint => "u32",
    }
}

/// The lengths of the nested arrays that hold the value, outermost first.
fn dimensions(field: &Field) -> Vec<u32> {
    let of_one = [field.data_type.numbers() / field.width(), field.width()];
    field.array_length.into_iter().chain(of_one.into_iter().filter(|&length| length > 1)).collect()
}

/// An array type if `element` is a type, and an array of copies if it is a value.
fn nested(element: &str, dimensions: &[u32]) -> String {
    dimensions.iter().rev().fold(element.to_owned(), |inner, length| format!("[{inner}; {length}]"))
}

fn default(field: &Field, numbers: Option<&[f64]>, dimensions: &[u32]) -> String {
    // A `uint` that the target declares as an `int` keeps its bits.
    let wrapped = |value: f64| if scalar(field) == "i32" { f64::from(value as i64 as i32) } else { value };
    let literal = |value| spelling::number(wrapped(value), field.is_integer(), ["f32::INFINITY", "f32::NAN"]);
    match (numbers, dimensions) {
        (Some([value, ..]), []) => literal(*value),
        (Some(numbers @ [_, ..]), [_, inner @ ..]) => {
            let each = inner.iter().product::<u32>() as usize;
            spelling::list(numbers.chunks(each).map(|part| default(field, Some(part), inner)))
        }
        _ => nested(&literal(0.0), dimensions),
    }
}

fn lowered_parts(out: &mut String, interface: &Interface) -> Result {
    let (layouts, varyings) = (interface.texture_layouts(NAMING.case), interface.special_varyings(NAMING.case));
    let tables = [
        ("texture_layouts", "TextureLayout", layouts, include_str!("support/layout.rs.in")),
        ("varyings", "Varying", varyings, include_str!("support/varying.rs.in")),
    ];
    for (name, ty, rows, definition) in tables.into_iter().filter(|(_, _, rows, _)| !rows.is_empty()) {
        module(out, name, ty, rows.into_iter())?;
        out.write_str(definition)?;
    }
    let narrow = interface.narrow_uniforms();
    if !narrow.is_empty() {
        writeln!(out, "/// {}\n#[allow(dead_code, missing_docs)]\npub mod stored_as {{", lowered::NARROW)?;
        for (identifier, ty) in narrow {
            writeln!(out, "    pub const {}: &str = {ty};", identifier.to_uppercase())?;
        }
        writeln!(out, "}}\n")?;
    }
    let uploads = interface.uploads(&NAMING);
    uploads.iter().try_for_each(|upload| upload_function(out, upload))?;
    if uploads.iter().any(|upload| upload.buffer_texel().is_none()) {
        out.write_str(include_str!("support/image.rs.in"))?;
    }
    if uploads.iter().any(|upload| upload.buffer_texel().is_some()) {
        out.write_str(include_str!("support/buffer.rs.in"))?;
    }
    Ok(())
}

fn upload_function(out: &mut String, upload @ Upload { function, .. }: &Upload) -> Result {
    // It takes them even if none was added, so that its callers outlast a change to the shader.
    let uniforms = if upload.values().next().is_some() { "uniforms" } else { "_uniforms" };
    writeln!(out, "/// {}\n{MAY_BE_UNUSED}", upload.description())?;
    let (owner, result) = if let Some(texel) = upload.buffer_texel() {
        write!(out, "pub fn {function}<'a>({uniforms}: &mut Uniforms, bytes: &'a [u8], max_width: u32)")?;
        writeln!(out, " -> BufferTexture<'a> {{")?;
        if uniforms.starts_with('_') {
            return writeln!(out, "    BufferTexture::new(bytes, {texel}, max_width)\n}}\n");
        }
        writeln!(out, "    let texture = BufferTexture::new(bytes, {texel}, max_width);")?;
        ("texture.", "texture".to_owned())
    } else {
        let parameters = upload.parameters().join(": u32, ");
        writeln!(out, "pub fn {function}({uniforms}: &mut Uniforms, {parameters}: u32) -> TextureSize {{")?;
        ("", format!("TextureSize {{ {} }}", upload.size(lowered::short_pair)))
    };
    let float = |&number: &&str| if number == "1" { "1.0".to_owned() } else { format!("{owner}{number} as f32") };
    for (identifier, value) in upload.values() {
        let value = match value {
            Value::Floats(numbers) => spelling::list(numbers.iter().map(float)),
            Value::Integer(number) => format!("{number} as i32"),
            Value::ByteCount => "bytes.len() as i32".to_owned(),
        };
        writeln!(out, "    uniforms.{identifier} = {value};")?;
    }
    writeln!(out, "    {result}\n}}\n")
}
