//! Lays out what Vulkan would get as the reflection says, and works out the uniforms that describe it.

use anyhow::{Context, Result, bail, ensure};
use spv2sl::reflection::{self, Added, TextureLayout};

use crate::job::{Level, Original, Texture};

/// So few that every buffer takes several rows, and no power of two.
const BUFFER_WIDTH: u32 = 7;

/// A resource as Vulkan has it.
pub enum Contents {
    /// Its mip levels. A depth texture has one number for each texel, from 0 to 1.
    Image(Vec<Level>),
    Buffer(Vec<u8>),
}

/// One element of `texture`. A separate sampler with `linear` or `repeat` in its name does that, where it may.
pub fn texture(texture: &reflection::Texture, element: u32, contents: Contents) -> Result<Texture> {
    let sampler = texture.sampler.as_ref().and_then(|sampler| sampler.source_name.as_deref()).unwrap_or_default();
    let (levels, original) = match (contents, texture.layout) {
        (Contents::Buffer(bytes), TextureLayout::Rgba32ui) => rows(&bytes, 16),
        (Contents::Buffer(bytes), TextureLayout::Rgba8) => rows(&bytes, 4),
        (Contents::Buffer(_), layout) => bail!("a buffer cannot be laid out as {layout:?}"),
        (Contents::Image(levels), _) => image(texture, levels)?,
    };
    Ok(Texture {
        name: crate::bind::element_name(&texture.name, texture.array_length, element),
        type_name: texture.type_name.clone(),
        index: texture.index + element,
        unit: texture.unit + element,
        linear: sampler.contains("linear") && !texture.needs_nearest,
        repeat: sampler.contains("repeat") && !texture.needs_clamp,
        mipmaps: !texture.top_level_only,
        words: texture.layout == TextureLayout::Rgba32ui,
        levels,
        original,
    })
}

fn rows(bytes: &[u8], texel_bytes: u32) -> (Vec<Level>, Original) {
    let length = bytes.len() as u32;
    let size = [BUFFER_WIDTH, length.div_ceil(BUFFER_WIDTH * texel_bytes).max(1), 1];
    let mut texels: Vec<f32> = bytes.iter().copied().map(f32::from).collect();
    texels.resize((size[0] * size[1] * texel_bytes) as usize, 0.0);
    (vec![Level { size, texels }], Original { size, levels: 1, bytes: length })
}

fn image(texture: &reflection::Texture, mut levels: Vec<Level>) -> Result<(Vec<Level>, Original)> {
    let size @ [width, height, layers] = levels.first().context("an image needs a level")?.size;
    let original = Original { size, levels: levels.len() as u32, bytes: 0 };
    if texture.top_level_only {
        levels.truncate(1);
    }
    match texture.layout {
        TextureLayout::Native | TextureLayout::CubeLayers => {}
        TextureLayout::OneRow => ensure!(height == 1, "`{}` is {height} texels high, not 1", texture.name),
        TextureLayout::Strip => levels[0].size = [width, height * layers, 1],
        layout => bail!("an image cannot be laid out as {layout:?}"),
    }
    for level in levels.iter_mut().filter(|_| texture.depth_as_red) {
        level.texels = level.texels.iter().flat_map(|depth| [(depth * 255.0).round(), 0.0, 0.0, 255.0]).collect();
    }
    Ok((levels, original))
}

/// The numbers of `uniform`, if it was added to describe one of `textures`.
pub fn added_numbers(uniform: &reflection::Uniform, textures: &[Texture]) -> Option<Vec<f64>> {
    let added = uniform.added.as_ref()?;
    let name = added.texture()?;
    let numbers = |texture: &Texture| match added {
        Added::LayerSize { .. } => texture.original.size[..uniform.data_type.rows as usize].to_vec(),
        Added::TextureLevels { .. } => vec![texture.original.levels],
        Added::BufferBytes { .. } => vec![texture.original.bytes],
        _ => texture.levels[0].size[..2].to_vec(),
    };
    let named = textures.iter().filter(|it| it.name == name || it.name.split('[').next() == Some(name));
    Some(named.flat_map(numbers).map(f64::from).collect())
}
