//! Kotlin bindings: a class around Android's `RuntimeShader`.

use std::fmt::{Result, Write};

use heck::ToUpperCamelCase;

use super::interface::{Field, Interface};
use super::lowered::{self, Upload};
use super::spelling::{self, Naming, Scope};
use crate::reflection::{Added, TextureLayout, TextureShape};
use crate::targets::Profile;
use crate::{Code, Error, Reflection, SkslKind};

/// A name only ever follows `set`, so no keyword is in the way.
pub const NAMING: Naming = Naming { case: |name| name.to_upper_camel_case(), reserved: "DrawSize" };

/// The class must not hide a type that it uses.
const CLASS_NAMING: Naming = Naming {
    case: NAMING.case,
    reserved: "Bitmap BitmapShader Boolean ByteArray ByteBuffer Color Companion Float FloatArray Int IntArray Long \
               RuntimeShader Shader String",
};

const KEYWORDS: &str = "as break class continue do else false for fun if in interface is null object package return \
                        super this throw true try typealias typeof val var when while";

/// A class file holds no string over 65,535 bytes, and a character takes up to 6 there.
const PIECE_LENGTH: usize = 10_000;

/// Refuses what `RuntimeShader` could not load, or the class could not set.
pub fn check(reflection: &Reflection, package: Option<&str>) -> std::result::Result<(), Error> {
    let refuse = |message: String, help: &str| Err(Error::new(Code::BadOption, message).with_help(help.to_owned()));
    let profile = Profile::of(reflection.target);
    // Android takes no `#version` directive.
    if profile.pipeline || !profile.version_line.is_empty() {
        let message =
            format!("Kotlin bindings are for Android's `RuntimeShader`, which loads no {}", reflection.target);
        return refuse(message, "use `--target agsl`");
    }
    if reflection.sksl_kind != Some(SkslKind::Shader) {
        let message = "Kotlin bindings are for Android's `RuntimeShader`, which loads no colour filter or blender";
        return refuse(message.to_owned(), "leave out `--sksl-kind`");
    }
    // `setColorUniform` always passes four numbers, and `setFloatUniform` throws for a colour.
    let mut colors = reflection.uniforms.iter().filter(|it| it.color);
    if let Some(color) = colors.find(|it| it.data_type.numbers() != 4 || it.array_length.is_some()) {
        let message = format!("Android cannot set the colour `{}`, which is not one `vec4`", color.name);
        return refuse(message, "make it a `vec4`, or leave it out of `--color-uniform`");
    }
    let is_identifier = |part: &str| {
        part.starts_with(|c: char| c.is_ascii_alphabetic())
            && part.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
    };
    match package.filter(|package| !package.split('.').all(is_identifier)) {
        Some(package) => refuse(
            format!("`{}` is not the name of a Kotlin package", package.escape_debug()),
            "use identifiers with dots between them, as in `com.example.effects`",
        ),
        None => Ok(()),
    }
}

/// A file that stops the build, for a caller that can take no error.
pub fn refusal(error: &Error) -> String {
    format!("private val refusedBySpv2sl: Nothing = {}\n", quoted(&error.diagnostic().message))
}

pub fn write(out: &mut String, interface: &Interface, name: &str, package: Option<&str>) -> Result {
    let (fields, children) = (&interface.uniforms.fields, interface.every_upload(&NAMING));
    if let Some(package) = package {
        let is_keyword = |part| KEYWORDS.split_ascii_whitespace().any(|word| word == part);
        let parts = package.split('.').map(|part| if is_keyword(part) { format!("`{part}`") } else { part.to_owned() });
        writeln!(out, "package {}\n", Vec::from_iter(parts).join("."))?;
    }
    let imports = [
        ("android.graphics.Bitmap", !children.is_empty()),
        ("android.graphics.BitmapShader", !children.is_empty()),
        ("android.graphics.Color", fields.iter().any(|field| field.is_color)),
        ("android.graphics.RuntimeShader", true),
        ("android.graphics.Shader", !children.is_empty()),
        ("java.nio.ByteBuffer", children.iter().any(|child| child.buffer_texel().is_some())),
    ];
    imports.iter().filter(|(_, is_used)| *is_used).try_for_each(|(class, _)| writeln!(out, "import {class}"))?;
    writeln!(out, "\n/** Needs Android 13 (API 33). */\nclass {} {{", Scope::new(&CLASS_NAMING).identifier(name))?;
    writeln!(
        out,
        "    /** For a `Paint` or a `RenderEffect`. */\n    val shader: RuntimeShader = RuntimeShader(SOURCE)"
    )?;
    let defaults: String = fields.iter().filter_map(default).map(|call| format!("        {call}\n")).collect();
    if !defaults.is_empty() {
        writeln!(out, "\n    init {{\n{defaults}    }}")?;
    }
    draw_size(out, fields)?;
    let mut setters = Scope::new(&NAMING);
    for field in fields.iter().filter(|field| !is_filled_in(field)) {
        uniform_setters(out, &setters.identifier(field.name), field)?;
    }
    for child in &children {
        let setter = setters.identifier(&child.texture.name);
        if child.buffer_texel().is_some() {
            buffer_setter(out, &setter, child)
        } else {
            image_setters(out, &setter, child)
        }?;
    }
    writeln!(out, "\n    companion object {{\n        val SOURCE: String = {}\n    }}\n}}", source(interface.source))
}

fn is_filled_in(field: &Field) -> bool {
    field.added.is_some_and(|it| it.texture().is_some() || matches!(it, Added::InputSize | Added::TargetHeight))
}

fn function(out: &mut String, about: &str, name: &str, parameters: &str, body: &[String]) -> Result {
    writeln!(out, "\n    /** {about} */\n    fun set{name}({parameters}) {{")?;
    body.iter().try_for_each(|line| writeln!(out, "        {line}"))?;
    writeln!(out, "    }}")
}

fn number_type(field: &Field) -> &'static str {
    if field.is_integer() { "Int" } else { "Float" }
}

/// The call that sets `field`. Android throws if it is the wrong one of the three.
fn set(field: &Field, arguments: &str) -> String {
    let kind = if field.is_color { "Color" } else { number_type(field) };
    format!("shader.set{kind}Uniform({}, {arguments})", quoted(field.name))
}

fn default(field: &Field) -> Option<String> {
    let numbers = field.default?.iter().map(|&value| field.literal(value, ["Float.POSITIVE_INFINITY", "Float.NaN"]));
    let array = if field.is_integer() { "intArrayOf" } else { "floatArrayOf" };
    let maker = if field.is_color { "Color.valueOf" } else { array };
    Some(set(field, &format!("{maker}({})", Vec::from_iter(numbers).join(", "))))
}

fn draw_size(out: &mut String, fields: &[Field]) -> Result {
    let calls = fields.iter().filter_map(|field| match field.added? {
        Added::InputSize => Some(set(field, "width, height")),
        Added::TargetHeight => Some(set(field, "height")),
        _ => None,
    });
    let about = "The size of the area that is drawn, in pixels. Call it before drawing, and when that changes.";
    match Vec::from_iter(calls) {
        calls if calls.is_empty() => Ok(()),
        calls => function(out, about, "DrawSize", "width: Float, height: Float", &calls),
    }
}

fn uniform_setters(out: &mut String, name: &str, field: &Field) -> Result {
    let (about, number, count) = (field.description(), number_type(field), field.count());
    if field.is_color {
        let forms = [("Int", "An sRGB `@ColorInt`."), ("Long", "A `@ColorLong`."), ("Color", "A colour in any space.")];
        let body = [set(field, "color")];
        forms.iter().try_for_each(|(ty, about)| function(out, about, name, &format!("color: {ty}"), &body))
    } else if field.array_length.is_none() && field.data_type.columns == 1 {
        let names = if count == 1 { &["value"] } else { &["x", "y", "z", "w"][..count as usize] };
        let parameters = Vec::from_iter(names.iter().map(|name| format!("{name}: {number}")));
        function(out, &about, name, &parameters.join(", "), &[set(field, &names.join(", "))])
    } else {
        let check = format!("require(values.size == {count}) {{ \"expected {count} numbers, not ${{values.size}}\" }}");
        function(out, &about, name, &format!("values: {number}Array"), &[check, set(field, "values")])
    }
}

/// The calls that set what was added for a child.
fn added_sizes(child: &Upload) -> impl Iterator<Item = String> {
    child.numbers("bytes.size").map(|(field, numbers)| {
        let conversion = if field.is_integer() { "" } else { ".toFloat()" };
        set(field, &Vec::from_iter(numbers.iter().map(|number| format!("{number}{conversion}"))).join(", "))
    })
}

fn image_setters(out: &mut String, name: &str, child: &Upload) -> Result {
    let (texture, measures) = (child.texture, child.parameters());
    let child_name = quoted(&texture.name);
    let declared = |measures: &[&str]| measures.iter().map(|name| format!(", {name}: Int")).collect::<String>();
    let mut body = vec![format!("shader.setInputShader({child_name}, input)")];
    body.extend(added_sizes(child));
    let about = "Any shader as the texture, with the measures that it has in Vulkan.";
    function(out, about, name, &format!("input: Shader{}", declared(&measures)), &body)?;

    let open = Vec::from_iter(measures.iter().copied().filter(|it| matches!(*it, "layers" | "levels")));
    let mut parameters = format!("bitmap: Bitmap{}", declared(&open));
    let (mut tile, mut filter) = ("Shader.TileMode.CLAMP", "BitmapShader.FILTER_MODE_NEAREST");
    if !texture.needs_clamp {
        write!(parameters, ", tile: Shader.TileMode = {}", std::mem::replace(&mut tile, "tile"))?;
    }
    if !texture.needs_nearest {
        parameters += ", filter: Int = BitmapShader.FILTER_MODE_LINEAR";
        filter = "filter";
    }
    write!(parameters, ", raw: Boolean = {}", texture.depth_as_red)?;
    let layers = match texture.shape {
        TextureShape::Cube => Some("6"),
        _ => open.contains(&"layers").then_some("layers"),
    };
    let layers = layers.filter(|_| texture.layout == TextureLayout::Strip);
    let mut body = Vec::from_iter(layers.map(|layers| {
        let is_positive = if layers == "layers" { "layers > 0 && " } else { "" };
        format!("require({is_positive}bitmap.height % {layers} == 0) {{ \"the layers must be equally high\" }}")
    }));
    if !child.added.is_empty() {
        body.push("val width = bitmap.width".to_owned());
        let divisor = layers.map(|layers| format!(" / {layers}")).unwrap_or_default();
        body.extend(measures.contains(&"height").then(|| format!("val height = bitmap.height{divisor}")));
    }
    body.extend([
        format!("val input = BitmapShader(bitmap, {tile}, {tile})"),
        format!("input.setFilterMode({filter})"),
        format!("if (raw) shader.setInputBuffer({child_name}, input) else shader.setInputShader({child_name}, input)"),
    ]);
    body.extend(added_sizes(child));
    let strip = if layers.is_some() { ", its layers from top to bottom" } else { "" };
    let about = format!("A bitmap as the texture{strip}. `raw` skips colour conversion and premultiplying.");
    function(out, &about, name, &parameters, &body)
}

fn buffer_setter(out: &mut String, name: &str, child: &Upload) -> Result {
    let mut body = Vec::from_iter(include_str!("support/buffer.kt.in").lines().map(str::to_owned));
    body.push(format!("shader.setInputBuffer({}, input)", quoted(&child.texture.name)));
    body.extend(added_sizes(child));
    let parameters = format!("bytes: ByteArray, maxWidth: Int = {}", lowered::BUFFER_WIDTH);
    function(out, "The bytes of a storage buffer, as Vulkan has them.", name, &parameters, &body)
}

fn is_plain(c: char) -> bool {
    matches!(c, ' '..='~') && !matches!(c, '"' | '$' | '\\')
}

fn escaped(text: &str, is_kept: fn(char) -> bool, spell: fn(u16) -> String) -> String {
    let unit =
        |unit: u16| char::from_u32(unit.into()).filter(|&c| is_kept(c)).map_or_else(|| spell(unit), String::from);
    text.encode_utf16().map(unit).collect()
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", escaped(text, is_plain, |unit| format!("\\u{unit:04x}")))
}

/// A raw string has no escapes but templates. The pieces are joined at run time, or the compiler would fold them.
fn source(text: &str) -> String {
    let raw = |piece| {
        format!("\"\"\"{}\"\"\"", escaped(piece, |c| c == '\n' || is_plain(c), |unit| format!("${{'\\u{unit:04x}'}}")))
    };
    match spelling::pieces(text, PIECE_LENGTH)[..] {
        [only] => raw(only),
        ref pieces => {
            format!("arrayOf({}).joinToString(\"\")", Vec::from_iter(pieces.iter().copied().map(raw)).join(", "))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_cannot_end_or_interpolate_into_a_literal() {
        assert_eq!(quoted("a\"$b\\\n😀"), r#""a\u0022\u0024b\u005c\u000a\ud83d\ude00""#);
        assert_eq!(source("*/$a\"\r\n"), "\"\"\"*/${'\\u0024'}a${'\\u0022'}${'\\u000d'}\n\"\"\"");
    }
}
