//! C bindings: a header for C11 and C++11, whose structs have the bytes that the consumer takes.

use std::fmt::{Result, Write};

use heck::ToSnakeCase;

use super::interface::{Buffer, Field, Interface, PROVOKING_VERTEX};
use super::lowered::{self, Upload};
use super::spelling::{self, Naming, Scope};
use crate::reflection::ScalarType;

/// The keywords of both languages, the header's own types, and common macros in lower case.
pub const NAMING: Naming = Naming {
    case: |name| name.to_snake_case(),
    reserved: "alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t char32_t \
               class co_await co_return co_yield compl complex concept const const_cast consteval constexpr constinit \
               continue contract_assert decltype default delete do double dynamic_cast else enum errno explicit export \
               extern false far float for friend goto i386 if imaginary inline int int32_t interface linux long \
               math_errhandling mutable namespace near new noexcept noreturn not not_eq nullptr operator or or_eq \
               private protected public register reinterpret_cast requires restrict return short signed sizeof small \
               static static_assert static_cast stderr stdin stdout struct sun switch template this thread_local throw \
               true try typedef typeid typename typeof typeof_unqual uint8_t uint32_t union unix unsigned using \
               virtual void volatile wchar_t while xor xor_eq",
};

/// For a part of a longer name, which no keyword is in the way of.
const PART_NAMING: Naming = Naming { case: NAMING.case, reserved: "" };

/// MSVC takes no literal over 16,380 bytes.
const PIECE_LENGTH: usize = 4000;

struct Header<'a> {
    out: &'a mut String,
    /// What every name starts with.
    prefix: String,
}

pub fn write(out: &mut String, interface: &Interface, name: &str, is_skia: bool) -> Result {
    let prefix = Scope::new(&PART_NAMING).identifier(name);
    let guard = format!("SPV2SL_{}_H", prefix.to_uppercase());
    writeln!(out, "#ifndef {guard}\n#define {guard}\n\n#include <assert.h>")?;
    if interface.uniforms.fields.iter().filter_map(|it| it.default).flatten().any(|it| !(*it as f32).is_finite()) {
        writeln!(out, "#include <math.h>")?;
    }
    writeln!(out, "#include <stddef.h>\n#include <stdint.h>\n#include <string.h>\n")?;
    let mut header = Header { out, prefix };
    header.source(interface.source)?;
    header.names(interface, is_skia)?;
    if !interface.uniforms.fields.is_empty() {
        header.structure("Every plain uniform, packed as Skia takes them.", "uniforms", &interface.uniforms)?;
        header.defaults(&interface.uniforms.fields)?;
    }
    let mut blocks = Scope::new(&PART_NAMING);
    for block in &interface.blocks {
        let name = format!("block_{}", blocks.identifier(&block.item.name));
        header.structure(
            "A block's std140 bytes. Each element, or line of a matrix, is padded to 4.",
            &name,
            &block.buffer,
        )?;
    }
    let uploads = interface.uploads(&PART_NAMING);
    if !uploads.is_empty() {
        let prefix = &header.prefix;
        writeln!(
            header.out,
            "typedef struct {prefix}_extent {{\n    int32_t width, height, layers;\n}} {prefix}_extent;\n"
        )?;
    }
    uploads.iter().try_for_each(|upload| header.upload_function(upload))?;
    writeln!(out, "#endif")
}

impl Header<'_> {
    fn define(&mut self, name: &str, value: impl std::fmt::Display) -> Result {
        writeln!(self.out, "#define {}_{} {value}", self.prefix.to_uppercase(), name.to_uppercase())
    }

    fn source(&mut self, source: &str) -> Result {
        let pragmas = |lines: &str| format!("#ifdef __GNUC__\n{lines}\n#endif\n");
        *self.out += &pragmas("#pragma GCC diagnostic push\n#pragma GCC diagnostic ignored \"-Woverlength-strings\"");
        write!(self.out, "static const char {}_source[] =", self.prefix)?;
        for piece in source.split_inclusive('\n').flat_map(|line| spelling::pieces(line, PIECE_LENGTH)) {
            write!(self.out, "\n    {}", quoted(piece))?;
        }
        writeln!(self.out, ";\n{}", pragmas("#pragma GCC diagnostic pop"))
    }

    /// The kind comes before the shader's own name, so that no two macros meet.
    fn names(&mut self, interface: &Interface, is_skia: bool) -> Result {
        self.define("uniforms_size", interface.uniforms.size)?;
        for field in &interface.uniforms.fields {
            self.define(&format!("uniform_{}", field.identifier), quoted(field.name))?;
        }
        self.define(
            "num_textures",
            interface.textures.iter().map(|it| it.item.array_length.unwrap_or(1)).sum::<u32>(),
        )?;
        for texture in &interface.textures {
            let (kind, number) = if is_skia { ("child", texture.item.index) } else { ("unit", texture.item.unit) };
            self.define(&format!("texture_{}", texture.identifier), quoted(&texture.item.name))?;
            self.define(&format!("{kind}_{}", texture.identifier), number)?;
        }
        for block in &interface.blocks {
            self.define(&format!("block_{}", block.identifier), quoted(&block.item.name))?;
            self.define(&format!("binding_point_{}", block.identifier), block.item.binding_point)?;
        }
        for attribute in &interface.attributes {
            self.define(&format!("attribute_{}", attribute.identifier), quoted(&attribute.item.name))?;
        }
        if !is_skia {
            writeln!(self.out, "/** {PROVOKING_VERTEX} */")?;
            self.define("first_vertex_provokes", u8::from(interface.first_vertex_provokes))?;
        }
        writeln!(self.out)
    }

    fn structure(&mut self, about: &str, name: &str, Buffer { size, fields, .. }: &Buffer) -> Result {
        let (out, name) = (&mut *self.out, format!("{}_{name}", self.prefix));
        let pad = |out: &mut String, from: u32, to: u32| match to.saturating_sub(from) {
            0 => Ok(()),
            bytes => writeln!(out, "    uint8_t pad_{from}_[{bytes}];"),
        };
        writeln!(out, "/** {about} */\ntypedef struct {name} {{")?;
        let mut end = 0;
        for field in fields {
            pad(out, end, field.offset)?;
            let (lengths, bytes) = match field.stride {
                Some(stride) => {
                    let runs = field.count() / field.width();
                    (format!("[{runs}][{}]", stride / 4), runs.saturating_mul(stride))
                }
                None if field.is_scalar() => (String::new(), 4),
                None => (format!("[{}]", field.count()), field.count().saturating_mul(4)),
            };
            let is_padded = field.stride.is_some();
            let about = if is_padded {
                format!("`{}`, as in the Vulkan buffer.", field.type_name())
            } else {
                field.description()
            };
            writeln!(out, "    /** {about} */\n    {} {}{lengths};", number_type(field), field.identifier)?;
            end = field.offset.saturating_add(bytes);
        }
        pad(out, end, *size)?;
        writeln!(out, "}} {name};\n\nstatic_assert(sizeof({name}) == {size}, \"the shader takes another size\");")?;
        for Field { identifier, offset, .. } in fields {
            writeln!(out, "static_assert(offsetof({name}, {identifier}) == {offset}, \"{identifier} is misplaced\");")?;
        }
        writeln!(out)
    }

    fn defaults(&mut self, fields: &[Field]) -> Result {
        let Header { out, prefix } = self;
        writeln!(out, "/** The module's initialisers, and 0 for the rest. */")?;
        writeln!(out, "static inline {prefix}_uniforms {prefix}_default_uniforms(void) {{")?;
        writeln!(out, "    {prefix}_uniforms uniforms;\n    memset(&uniforms, 0, sizeof uniforms);")?;
        for field in fields {
            for (index, &value) in field.default.unwrap_or_default().iter().enumerate() {
                assign(out, "uniforms.", field, index, &field.literal(value, ["INFINITY", "NAN"]))?;
            }
        }
        writeln!(out, "    return uniforms;\n}}\n")
    }

    fn upload_function(&mut self, upload: &Upload) -> Result {
        let Header { out, prefix } = self;
        let texel = upload.buffer_texel();
        let measures = if texel.is_some() { vec!["bytes", "max_width"] } else { upload.parameters() };
        let uniforms = (!upload.added.is_empty()).then(|| format!("{prefix}_uniforms *uniforms"));
        let parameters = uniforms.into_iter().chain(measures.iter().map(|name| format!("int32_t {name}")));
        writeln!(out, "/** {} */", upload.description())?;
        let parameters = Vec::from_iter(parameters).join(", ");
        writeln!(out, "static inline {prefix}_extent {prefix}_{}({parameters}) {{", upload.function)?;
        let mut size = upload.size(|_, value| value.to_owned());
        if let Some(texel) = texel {
            writeln!(out, "    const int32_t texels = bytes > 0 ? (bytes - 1) / {texel} + 1 : 1;")?;
            writeln!(out, "    const int32_t limit = max_width > 0 ? max_width : {};", lowered::BUFFER_WIDTH)?;
            writeln!(out, "    const int32_t width = texels < limit ? texels : limit;")?;
            writeln!(out, "    const int32_t height = (texels - 1) / width + 1;")?;
            size = "width, height, 1".to_owned();
        }
        writeln!(out, "    const {prefix}_extent extent = {{{size}}};")?;
        for (field, numbers) in upload.numbers("bytes") {
            for (index, number) in numbers.iter().enumerate() {
                assign(out, "uniforms->", field, index, &format!("({}){number}", number_type(field)))?;
            }
        }
        writeln!(out, "    return extent;\n}}\n")
    }
}

fn assign(out: &mut String, owner: &str, field: &Field, index: usize, value: &str) -> Result {
    let index = if field.is_scalar() { String::new() } else { format!("[{index}]") };
    writeln!(out, "    {owner}{}{index} = {value};", field.identifier)
}

fn number_type(field: &Field) -> &'static str {
    match field.data_type.scalar {
        ScalarType::Float => "float",
        ScalarType::Uint => "uint32_t",
        ScalarType::Int | ScalarType::Bool => "int32_t",
    }
}

/// Octal escapes end after three digits, where hexadecimal ones would swallow the next letter.
fn quoted(text: &str) -> String {
    let mut previous = 0;
    let spell = |byte: u8| match (std::mem::replace(&mut previous, byte), byte) {
        (_, b'\n') => "\\n".to_owned(),
        // `??/` is a trigraph.
        (_, b'"' | b'\\') | (b'?', b'?') => format!("\\{}", char::from(byte)),
        (_, b' '..=b'~') => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    };
    format!("\"{}\"", text.bytes().map(spell).collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_cannot_end_a_literal_or_make_a_trigraph() {
        assert_eq!(quoted("a ? \"\\???/\n\0é1"), r#""a ? \"\\?\?\?/\n\000\303\2511""#);
    }
}
