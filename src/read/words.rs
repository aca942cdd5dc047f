//! From bytes to the words of a module, or to the reason why they are not one.

use std::borrow::Cow;

use rspirv::spirv::MAGIC_NUMBER;

use crate::diagnostic::Result;
use crate::{Code, Error};

pub const HEADER_WORDS: usize = 5;
const MOST_BYTES: usize = 64 << 20;
const HIGHEST_BOUND: u32 = 4_194_303;

/// The module in native byte order, with a checked header. Borrowed if the bytes are already so, and aligned.
pub fn words(bytes: &[u8]) -> Result<Cow<'_, [u32]>> {
    let swapped = match bytes.first_chunk().map(|&magic| u32::from_ne_bytes(magic)) {
        Some(MAGIC_NUMBER) => false,
        Some(magic) if magic.swap_bytes() == MAGIC_NUMBER => true,
        _ => return Err(not_spirv(bytes)),
    };
    if bytes.len() > MOST_BYTES {
        return Err(Error::new(Code::Limit, "the module is larger than the limit of 64 MiB"));
    }
    let (whole, trailing) = bytes.as_chunks::<4>();
    if !trailing.is_empty() {
        let message = format!("the module's size, {} bytes, is not a multiple of 4", bytes.len());
        return Err(
            Error::invalid(message).with_help("it is truncated, or was saved as text; copy or compile it again")
        );
    }
    let words = match bytemuck::try_cast_slice(bytes) {
        Ok(aligned) if !swapped => Cow::Borrowed(aligned),
        _ if swapped => whole.iter().map(|&word| u32::from_ne_bytes(word).swap_bytes()).collect(),
        _ => whole.iter().map(|&word| u32::from_ne_bytes(word)).collect(),
    };
    check_header(&words)?;
    Ok(words)
}

fn check_header(words: &[u32]) -> Result<()> {
    let &[_, version, _, bound, _, ..] = words else {
        return Err(Error::invalid("the module is truncated: its header is incomplete"));
    };
    let [_, major, minor, _] = version.to_be_bytes();
    if major != 1 || minor > 6 {
        let message = format!("SPIR-V {major}.{minor} is not a known version");
        return Err(Error::new(Code::Unsupported, message).with_help("compile for SPIR-V 1.0 to 1.6"));
    }
    if bound > HIGHEST_BOUND {
        let message = format!("the id bound, {bound}, is past the limit of {HIGHEST_BOUND}");
        return Err(Error::new(Code::Limit, message).with_help("renumber the ids with `spirv-opt --compact-ids`"));
    }
    Ok(())
}

#[cold]
fn not_spirv(bytes: &[u8]) -> Error {
    let refuse = |what: &str| Error::new(Code::NotSpirv, format!("the input is {what}"));
    // Leaving out zero bytes lets UTF-16 be recognised too.
    let start: Vec<u8> = bytes.iter().copied().take(1 << 14).filter(|&byte| byte != 0).collect();
    let text = String::from_utf8_lossy(&start);
    let has = |marks: &[&str]| marks.iter().any(|mark| text.contains(mark));
    if bytes.is_empty() {
        refuse("empty")
    } else if start.iter().any(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace()) || start.len() < 4 {
        refuse("not SPIR-V: it does not start with the magic number 0x07230203")
    } else if text.starts_with("version https://git-lfs") {
        refuse("a Git LFS pointer, not SPIR-V").with_help("fetch the real file with `git lfs pull`")
    } else if has(&["OpCapability", "; SPIR-V"]) {
        refuse("SPIR-V assembly text, not a binary").with_help("assemble it: `spirv-as shader.spvasm -o shader.spv`")
    } else if has(&["SV_Target", "SV_TARGET", "SV_Position", "SV_POSITION", "cbuffer"]) {
        refuse("HLSL source text, not SPIR-V")
            .with_help("compile it: `dxc -spirv -T ps_6_0 shader.hlsl -Fo shader.spv`")
    } else if has(&["#version", "void main", "gl_Frag", "vec4"]) {
        refuse("GLSL source text, not SPIR-V").with_help("compile it: `glslangValidator -V shader.frag -o shader.spv`")
    } else {
        refuse("text, not SPIR-V")
    }
}
