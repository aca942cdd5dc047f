//! Dart bindings.

use std::fmt::{Result, Write};

use heck::ToLowerCamelCase;

use super::interface::{Buffer, Field, Interface, PROVOKING_VERTEX, or_null};
use super::lowered::{self, Upload, Value};
use super::spelling::{self, Naming};

/// The keywords, the members of every object, and what a parameter must not hide from the body of a packer.
pub const NAMING: Naming = Naming {
    case: |name| name.to_lower_camel_case(),
    reserved: "assert break case catch class const continue default do else enum extends false final finally for if in
        is new null rethrow return super switch this throw true try var void while with
        abstract as await covariant deferred dynamic export extension external factory get implements import interface
        late library mixin operator part required set static typedef yield
        hashCode noSuchMethod runtimeType toString blocks double int uniforms",
};

pub fn write(out: &mut String, interface: &Interface) -> Result {
    let Interface { source, extensions, first_vertex_provokes, uniforms, blocks, textures, attributes, .. } = interface;
    // Dart drops the line break after the opening quotes.
    writeln!(out, "import \"dart:typed_data\";\n\nconst String source = \"\"\"\n{}\"\"\";\n", spelling::lines(source))?;
    writeln!(out, "/// WebGL extensions to enable before compiling.\nconst List<String> extensions = {extensions};\n")?;
    writeln!(out, "/// {PROVOKING_VERTEX}\nconst bool firstVertexProvokes = {first_vertex_provokes};\n")?;
    writeln!(out, "const int uniformFloatCount = {};\n", uniforms.size / 4)?;
    let row = |field: &'_ Field| (field.identifier.clone(), field.layout("type"));
    let blocks_and_members = blocks.iter().map(|block| {
        let members = record(block.buffer.fields.iter().map(row), "  ");
        (block.identifier.clone(), format!("{}, members: {members}", block.layout()))
    });
    let tables = [
        ("uniforms", record(uniforms.fields.iter().map(row), "")),
        ("blocks", record(blocks_and_members, "")),
        ("textures", record(textures.iter().map(|it| (it.identifier.clone(), it.layout("type"))), "")),
        ("attributes", record(attributes.iter().map(|it| (it.identifier.clone(), it.layout("type", or_null))), "")),
        // Tables of their own: a record with one more field is of another type, which would break its users.
        ("bindingPoints", numbers(blocks.iter().map(|it| (&it.identifier, it.item.binding_point)))),
        ("textureUnits", numbers(textures.iter().map(|it| (&it.identifier, it.item.unit)))),
    ];
    tables.iter().try_for_each(|(name, record)| writeln!(out, "const {name} = {record};\n"))?;
    packer(out, uniforms, None)?;
    blocks.iter().try_for_each(|block| packer(out, &block.buffer, Some(&block.identifier)))?;
    lowered_parts(out, interface)?;
    out.write_str(include_str!("support/common.dart.in"))
}

fn record(rows: impl Iterator<Item = (String, String)>, indent: &str) -> String {
    let rows: String = rows.map(|(identifier, layout)| format!("{indent}  {identifier}: ({layout}),\n")).collect();
    if rows.is_empty() { "()".to_owned() } else { format!("(\n{rows}{indent})") }
}

fn numbers<'a>(rows: impl Iterator<Item = (&'a String, u32)>) -> String {
    format!("({})", rows.map(|(identifier, number)| format!("{identifier}: {number}")).collect::<Vec<_>>().join(", "))
}

fn packer(out: &mut String, Buffer { type_name, size, fields }: &Buffer, block: Option<&str>) -> Result {
    let (about, list, layouts) = match block {
        Some(block) => ("The block's bytes.", "Uint8List", format!("blocks.{block}.members")),
        None => ("Every uniform's numbers in order, integers too as floats.", "Float32List", "uniforms".to_owned()),
    };
    let parameters: String = fields.iter().map(parameter).collect();
    let parameters = if fields.is_empty() { parameters } else { format!("{{\n{parameters}}}") };
    writeln!(out, "/// {about}\n{list} pack{type_name}({parameters}) => _pack({size}, {}, [", block.is_none())?;
    for field @ Field { identifier, .. } in fields {
        let numbers = if field.is_scalar() { format!("[{identifier}]") } else { identifier.clone() };
        writeln!(out, "  ({layouts}.{identifier}, {numbers}),")?;
    }
    writeln!(out, "]).as{list}();\n")
}

fn parameter(field: &Field) -> String {
    let number = if field.is_integer() { "int" } else { "double" };
    let (ty, constant) =
        if field.is_scalar() { (number.to_owned(), "") } else { (format!("List<{number}>"), "const ") };
    let declaration = match field.flat_default(["double.infinity", "double.nan"]) {
        Some(value) => format!("{ty} {} = {constant}{value}", field.identifier),
        None => format!("required {ty} {}", field.identifier),
    };
    format!("  // {}\n  {declaration},\n", field.description())
}

fn lowered_parts(out: &mut String, interface: &Interface) -> Result {
    let narrow = interface.narrow_uniforms().into_iter().map(|(identifier, ty)| (identifier, format!("type: {ty}")));
    let tables = [
        ("textureLayouts", lowered::LAYOUTS, interface.texture_layouts(NAMING.case)),
        ("storedAs", lowered::NARROW, narrow.collect()),
        ("varyings", lowered::VARYINGS, interface.special_varyings(NAMING.case)),
    ];
    for (name, about, rows) in tables.into_iter().filter(|(.., rows)| !rows.is_empty()) {
        let rows = rows.into_iter().map(|(identifier, row)| (identifier.clone(), row));
        writeln!(out, "/// {about}\nconst {name} = {};\n", record(rows, ""))?;
    }
    let uploads = interface.uploads(&NAMING);
    uploads.iter().try_for_each(|upload| upload_function(out, upload))?;
    if uploads.iter().any(|upload| upload.buffer_texel().is_some()) {
        out.write_str(include_str!("support/buffer.dart.in"))?;
    }
    Ok(())
}

fn upload_function(out: &mut String, upload @ Upload { function, .. }: &Upload) -> Result {
    let (mut types, mut values) = (Vec::new(), Vec::new());
    for (identifier, value) in upload.values() {
        let (ty, value) = match value {
            Value::Floats(numbers) => {
                ("List<double>", spelling::list(numbers.iter().map(|n| format!("{n}.toDouble()"))))
            }
            Value::Integer(number) => ("int", number.to_owned()),
            Value::ByteCount => ("int", "bytes.lengthInBytes".to_owned()),
        };
        types.push(format!("{ty} {identifier}"));
        values.push(format!("{identifier}: {value}"));
    }
    let types = if types.is_empty() { "()".to_owned() } else { format!("({{{}}})", types.join(", ")) };
    writeln!(out, "/// {}", upload.description())?;
    let result = if let Some(texel) = upload.buffer_texel() {
        let list = format!("Uint{}List", 2 * texel);
        write!(out, "({{{list} data, int width, int height, {types} uniforms}}) {function}(")?;
        writeln!(out, "TypedData bytes, {{int maxWidth = {}}}) {{", lowered::BUFFER_WIDTH)?;
        writeln!(out, "  final (padded, width, height) = _padToRows(bytes, {texel}, maxWidth);")?;
        format!("data: padded.as{list}(), width: width, height: height")
    } else {
        write!(out, "({{int width, int height, int layers, {types} uniforms}}) {function}(")?;
        writeln!(out, "int {}) {{", upload.parameters().join(", int "))?;
        upload.size(|key, value| format!("{key}: {value}"))
    };
    writeln!(out, "  return ({result}, uniforms: ({}));\n}}\n", values.join(", "))
}
