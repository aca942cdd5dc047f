//! TypeScript bindings.

use std::fmt::{Result, Write};

use super::interface::{Buffer, Field, Interface, PROVOKING_VERTEX, or_null};
use super::spelling::{self, Naming};

/// Any word can be a property, but every object already has these.
pub const NAMING: Naming = Naming {
    case: str::to_owned,
    reserved: "constructor hasOwnProperty isPrototypeOf propertyIsEnumerable toLocaleString toString valueOf",
};

pub fn write(out: &mut String, interface: &Interface) -> Result {
    let Interface { source, extensions, first_vertex_provokes, uniforms, blocks, textures, attributes } = interface;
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
    out.write_str(include_str!("support.ts.in"))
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
