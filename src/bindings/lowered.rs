//! What the target takes in another form than Vulkan does. A shader with none of it gets none of this code.

use std::collections::BTreeMap;

use super::interface::{Field, Interface, Named};
use super::spelling::{self, Naming, Scope};
use crate::reflection::{Added, StageVariable, Texture, TextureLayout, TextureShape};

/// The largest texture that every WebGL 2 takes, and as a power of two one that the shader divides by exactly.
pub const BUFFER_WIDTH: u32 = 2048;

pub const LAYOUTS: &str = "How each texture that the target lacks is uploaded and sampled.";
pub const NARROW: &str = "How the Vulkan buffer stores these uniforms. Give their values, not those bits.";
pub const VARYINGS: &str = "The varyings that the other stage must treat specially, as `--link` makes it do.";

/// A function that says how to upload one texture, and what the uniforms that were added for it hold.
pub struct Upload<'a> {
    pub function: String,
    pub texture: &'a Texture,
    pub added: Vec<&'a Field<'a>>,
}

/// The value of an added uniform, in the names of the function's parameters and locals.
pub enum Value {
    Floats(&'static [&'static str]),
    Integer(&'static str),
    /// The length of the parameter `bytes`.
    ByteCount,
}

impl Interface<'_> {
    /// Each texture's identifier and its `key: value` pairs. `case` spells a key.
    pub fn texture_layouts(&self, case: fn(&str) -> String) -> Vec<(&String, String)> {
        let row = |texture: &Texture| {
            let flags = [
                ("depth_as_red", texture.depth_as_red),
                ("needs_nearest", texture.needs_nearest),
                ("needs_clamp", texture.needs_clamp),
                ("top_level_only", texture.top_level_only),
            ];
            let flags = flags.map(|(key, value)| format!(", {}: {value}", case(key))).concat();
            format!("shape: \"{}\", layout: \"{}\"{flags}", texture.shape.name(), texture.layout.name())
        };
        self.textures.iter().filter(|it| is_lowered(it.item)).map(|it| (&it.identifier, row(it.item))).collect()
    }

    /// Each narrow uniform's identifier, and the name of its stored type as a literal.
    pub fn narrow_uniforms(&self) -> Vec<(&String, String)> {
        let fields = self.uniforms.fields.iter();
        fields.filter_map(|field| Some((&field.identifier, spelling::quoted(field.stored_as?.name())))).collect()
    }

    /// Each special varying's identifier and its `key: value` pairs. `case` spells a key.
    pub fn special_varyings(&self, case: fn(&str) -> String) -> Vec<(&String, String)> {
        let row = |StageVariable { name, array_length, noperspective, added, .. }: &StageVariable| {
            let (name, count) = (spelling::quoted(name), array_length.unwrap_or(1));
            let (key, is_clip_distance) = (case("clip_distance"), *added == Some(Added::ClipDistance));
            format!("name: {name}, count: {count}, noperspective: {noperspective}, {key}: {is_clip_distance}")
        };
        let special = self.varyings.iter().filter(|it| it.item.noperspective || it.item.added.is_some());
        special.map(|it| (&it.identifier, row(it.item))).collect()
    }

    /// One for each texture that needs it, or for each element of it that has added uniforms of its own.
    pub fn uploads(&self, function_naming: &Naming) -> Vec<Upload<'_>> {
        self.uploads_of(false, function_naming)
    }

    /// The same, with the textures that the target takes as they are.
    pub fn every_upload(&self, function_naming: &Naming) -> Vec<Upload<'_>> {
        self.uploads_of(true, function_naming)
    }

    fn uploads_of(&self, every_texture: bool, function_naming: &Naming) -> Vec<Upload<'_>> {
        let mut added: BTreeMap<&str, BTreeMap<&str, Vec<&Field>>> = BTreeMap::new();
        for field in &self.uniforms.fields {
            if let Some(element) = field.added.and_then(Added::texture) {
                let texture = element.split_once('[').map_or(element, |(array, _)| array);
                added.entry(texture).or_default().entry(element).or_default().push(field);
            }
        }
        let counts_levels = |field: &&Field| matches!(field.added, Some(Added::TextureLevels { .. }));
        let (mut scope, mut uploads) = (Scope::new(function_naming), Vec::new());
        for &Named { item: texture, .. } in &self.textures {
            let name = texture.name.as_str();
            let elements = added.remove(name).unwrap_or_else(|| [(name, Vec::new())].into());
            if every_texture || is_lowered(texture) || elements.values().flatten().any(counts_levels) {
                for (element, added) in elements {
                    uploads.push(Upload { function: scope.identifier(&format!("lay_out_{element}")), texture, added });
                }
            }
        }
        uploads
    }
}

fn is_lowered(texture: &Texture) -> bool {
    texture.layout != TextureLayout::Native || texture.depth_as_red || texture.shape == TextureShape::SubpassInput
}

impl Upload<'_> {
    /// The bytes in a texel, if it is a buffer.
    pub fn buffer_texel(&self) -> Option<u32> {
        match self.texture.layout {
            TextureLayout::Rgba32ui => Some(16),
            TextureLayout::Rgba8 => Some(4),
            _ => None,
        }
    }

    fn has_height(&self) -> bool {
        !matches!(self.texture.shape, TextureShape::Line | TextureShape::LineArray)
    }

    fn has_layers(&self) -> bool {
        use TextureShape::*;
        matches!(self.texture.shape, LineArray | FlatArray | Volume | CubeArray)
    }

    /// The integer parameters of an image's function: only those that its shape leaves open.
    pub fn parameters(&self) -> Vec<&'static str> {
        let has_levels = self.values().any(|(_, value)| matches!(value, Value::Integer(_)));
        let all =
            [("width", true), ("height", self.has_height()), ("layers", self.has_layers()), ("levels", has_levels)];
        all.into_iter().filter_map(|(name, is_open)| is_open.then_some(name)).collect()
    }

    /// The size of an image to upload, as `key: value` pairs. `pair` spells one.
    pub fn size(&self, pair: fn(&str, &str) -> String) -> String {
        let height = if self.has_height() { "height" } else { "1" };
        let layers = if self.texture.shape == TextureShape::Cube { "6" } else { "1" };
        let layers = if self.has_layers() { "layers" } else { layers };
        let (height, layers) = match self.texture.layout {
            TextureLayout::Strip if self.has_height() => (format!("height * {layers}"), "1"),
            TextureLayout::Strip => (layers.to_owned(), "1"),
            _ => (height.to_owned(), layers),
        };
        [pair("width", "width"), pair("height", &height), pair("layers", layers)].join(", ")
    }

    /// Each added uniform's identifier and value.
    pub fn values(&self) -> impl Iterator<Item = (&str, Value)> {
        self.added.iter().map(|field| {
            let size = if self.has_height() { &["width", "height", "layers"] } else { &["width", "1", "layers"] };
            let value = match field.added {
                Some(Added::TextureLevels { .. }) => Value::Integer("levels"),
                Some(Added::BufferBytes { .. }) => Value::ByteCount,
                _ => Value::Floats(&size[..size.len().min(field.count() as usize)]),
            };
            (field.identifier.as_str(), value)
        })
    }

    /// Each added uniform, and what goes into each of its numbers. `byte_count` spells a buffer's length.
    pub fn numbers(&self, byte_count: &'static str) -> impl Iterator<Item = (&Field<'_>, Vec<&'static str>)> {
        self.added.iter().zip(self.values()).map(move |(&field, (_, value))| match value {
            Value::Floats(numbers) => (field, numbers.to_vec()),
            Value::Integer(number) => (field, vec![number]),
            Value::ByteCount => (field, vec![byte_count]),
        })
    }

    /// A sentence for a comment. It holds no text from the module.
    pub fn description(&self) -> &'static str {
        match self.texture.shape {
            TextureShape::Buffer => "The texture that holds a storage buffer's bytes, and its added uniforms.",
            TextureShape::CubeArray => "The size to upload, and the added uniforms. Each cube is 6 `layers`.",
            TextureShape::Volume => "The size to upload, and the added uniforms. `layers` is the depth.",
            _ => "The size to upload, and the added uniforms.",
        }
    }
}

/// A pair in a language that lets `key` stand for `key: key`.
pub fn short_pair(key: &str, value: &str) -> String {
    if key == value { key.to_owned() } else { format!("{key}: {value}") }
}
