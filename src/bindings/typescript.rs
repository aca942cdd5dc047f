//! TypeScript bindings.

use std::fmt::{Result, Write};

use heck::ToLowerCamelCase;

use super::interface::{Buffer, Field, Interface, PROVOKING_VERTEX, or_null};
use super::lowered::{self, Upload, Value};
use super::spelling::{self, Naming};

/// Any word can be a property, but every object already has these.
pub const NAMING: Naming = Naming {
    case: str::to_owned,
    reserved: "constructor hasOwnProperty isPrototypeOf propertyIsEnumerable toLocaleString toString valueOf",
};

const CAMEL_CASE: Naming = Naming { case: |name| name.to_lower_camel_case(), reserved: "" };

pub fn write(out: &mut String, interface: &Interface) -> Result {
    let Interface { source, extensions, first_vertex_provokes, uniforms, blocks, textures, attributes, .. } = interface;
    writeln!(out, "export const source: string = `{}`;\n", spelling::lines(source))?;
    writeln!(out, "/** WebGL extensions to enable before compiling. */")?;
    writeln!(out, "export const extensions: readonly string[] = {extensions};\n")?;
    writeln!(out, "/** {PROVOKING_VERTEX} */\nexport const firstVertexProvokes = {first_vertex_provokes};\n")?;
    writeln!(out, "export const uniformFloatCount = {};\n", uniforms.size / 4)?;
    table(out, "uniforms", uniforms.fields.iter().map(|field| (&field.identifier, field.layout("type"))))?;
    let blocks_and_members = blocks.iter().map(|block| {
        let member = |field: &Field| format!("    {}: {{ {} }},\n", field.identifier, field.layout("type"));
        let members: String = block.buffer.fields.iter().map(member).collect();
        let (layout, point) = (block.layout(), block.item.binding_point);
        (&block.identifier, format!("{layout}, bindingPoint: {point}, members: {{\n{members}  }}"))
    });
    table(out, "blocks", blocks_and_members)?;
    table(out, "textures", textures.iter().map(|texture| (&texture.identifier, texture.layout_with_unit("type"))))?;
    table(out, "attributes", attributes.iter().map(|input| (&input.identifier, input.layout("type", or_null))))?;
    packer(out, uniforms, None)?;
    blocks.iter().try_for_each(|block| packer(out, &block.buffer, Some(&block.identifier)))?;
    lowered_parts(out, interface)?;
    out.write_str(include_str!("support/common.ts.in"))
}

fn table<'a>(out: &mut String, name: &str, rows: impl Iterator<Item = (&'a String, String)>) -> Result {
    let rows: String = rows.map(|(identifier, layout)| format!("  {identifier}: {{ {layout} }},\n")).collect();
    writeln!(out, "export const {name} = {{{}{rows}}} as const;\n", if rows.is_empty() { "" } else { "\n" })
}

fn packer(out: &mut String, Buffer { type_name, size, fields }: &Buffer, block: Option<&str>) -> Result {
    writeln!(out, "export type {type_name} = {{")?;
    for field in fields {
        let optional = if field.default.is_some() { "?" } else { "" };
        writeln!(out, "  /** {} */\n  {}{optional}: {};", field.description(), field.identifier, value_type(field))?;
    }
    let (about, array, layouts) = match block {
        Some(block) => ("The block's bytes, for `bufferData`.", "Uint8Array", format!("blocks.{block}.members")),
        None => ("Every uniform's numbers in order, integers too as floats.", "Float32Array", "uniforms".to_owned()),
    };
    let parameter = if fields.is_empty() { "_values" } else { "values" };
    writeln!(out, "}};\n\n/** {about} */\nexport function pack{type_name}({parameter}: {type_name}): {array} {{")?;
    writeln!(out, "  return new {array}(pack({size}, {}, [", block.is_none())?;
    for field in fields {
        let default = field.flat_default(["Infinity", "NaN"]).map(|value| format!(" ?? {value}")).unwrap_or_default();
        writeln!(out, "    [{layouts}.{0}, values.{0}{default}],", field.identifier)?;
    }
    writeln!(out, "  ]));\n}}\n")
}

/// Matrices and arrays usually come as typed arrays, whose length only `pack` can check.
fn value_type(field: &Field) -> String {
    if field.is_scalar() {
        "number".to_owned()
    } else if field.array_length.is_none() && field.data_type.columns == 1 {
        format!("readonly {}", spelling::list((0..field.count()).map(|_| "number".to_owned())))
    } else {
        "ArrayLike<number>".to_owned()
    }
}

fn lowered_parts(out: &mut String, interface: &Interface) -> Result {
    let narrow = interface.narrow_uniforms().into_iter().map(|(identifier, ty)| (identifier, format!("type: {ty}")));
    let tables = [
        ("textureLayouts", lowered::LAYOUTS, interface.texture_layouts(CAMEL_CASE.case)),
        ("storedAs", lowered::NARROW, narrow.collect()),
        ("varyings", lowered::VARYINGS, interface.special_varyings(CAMEL_CASE.case)),
    ];
    for (name, about, rows) in tables.into_iter().filter(|(.., rows)| !rows.is_empty()) {
        writeln!(out, "/** {about} */")?;
        table(out, name, rows.into_iter())?;
    }
    let uploads = interface.uploads(&CAMEL_CASE);
    uploads.iter().try_for_each(|upload| upload_function(out, upload))?;
    if uploads.iter().any(|upload| upload.buffer_texel().is_some()) {
        out.write_str(include_str!("support/buffer.ts.in"))?;
    }
    Ok(())
}

fn upload_function(out: &mut String, upload: &Upload) -> Result {
    write!(out, "/** {} */\nexport function {}(", upload.description(), upload.function)?;
    let result = if let Some(texel) = upload.buffer_texel() {
        writeln!(out, "bytes: ArrayBufferView, maxWidth = {}) {{", lowered::BUFFER_WIDTH)?;
        writeln!(out, "  const {{ padded, width, height }} = padToRows(bytes, {texel}, maxWidth);")?;
        format!("data: new Uint{}Array(padded), width, height", 2 * texel)
    } else {
        writeln!(out, "{}: number) {{", upload.parameters().join(": number, "))?;
        upload.size(lowered::short_pair)
    };
    let uniforms = upload.values().map(|(identifier, value)| match value {
        Value::Floats(numbers) => format!("{identifier}: [{}]", numbers.join(", ")),
        Value::Integer(number) => format!("{identifier}: {number}"),
        Value::ByteCount => format!("{identifier}: bytes.byteLength"),
    });
    writeln!(
        out,
        "  return {{ {result}, uniforms: {{ {} }} }} as const;\n}}\n",
        uniforms.collect::<Vec<_>>().join(", ")
    )
}
