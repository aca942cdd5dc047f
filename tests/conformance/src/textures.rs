//! Textures and buffers whose contents say where they are, so that a shader can tell what it read.

use anyhow::{Context, Result};
use spv2sl::reflection::{self, TextureShape};

use crate::job::Level;
use crate::upload::Contents;

/// What one element of `texture` holds in Vulkan. A subpass input is as large as the `picture`.
pub fn contents(texture: &reflection::Texture, element: u32, picture: [u32; 2]) -> Result<Contents> {
    let binding = texture.binding.with_context(|| format!("`{}` has no binding", texture.name))?;
    let element = element + texture.source_name.as_deref().and_then(last_index).unwrap_or(0);
    // Neighbours differ in size, which shows when one is given the other's.
    let [width, height] = if (binding + element).is_multiple_of(2) { [8, 4] } else { [4, 8] };
    let size = match texture.shape {
        TextureShape::Buffer => return Ok(Contents::Buffer(buffer(binding))),
        TextureShape::SubpassInput => [picture[0], picture[1], 1],
        TextureShape::Line => [width, 1, 1],
        TextureShape::LineArray => [width, 1, 4],
        TextureShape::FlatArray | TextureShape::Volume => [width, height, 4],
        TextureShape::Cube => [4, 4, 6],
        TextureShape::CubeArray => [4, 4, 12],
        _ => [width, height, 1],
    };
    let is_depth = holds_depths(texture);
    let level = |level: u32| {
        let [width, height, depth] = size.map(|length| (length >> level).max(1));
        let layers = if texture.shape == TextureShape::Volume { depth } else { size[2] };
        let mut texels = Vec::new();
        for n in 0..width * height * layers {
            let (x, y, layer) = (n % width, n / width % height, n / (width * height));
            if is_depth {
                texels.push((((x + 8 * layer) % 64) as f32 + 0.5) / 64.0);
            } else {
                texels.extend([16 * binding + element, 16 * x + y, 16 * level + layer, 255].map(|byte| byte as f32));
            }
        }
        Level { size: [width, height, layers], texels }
    };
    Ok(Contents::Image((0..=size[0].max(size[1]).ilog2()).map(level).collect()))
}

fn last_index(path: &str) -> Option<u32> {
    path.strip_suffix(']')?.rsplit_once('[')?.1.parse().ok()
}

/// Each float, or at an odd binding each byte, is its own offset. Neither length fills its last row.
fn buffer(binding: u32) -> Vec<u8> {
    if binding.is_multiple_of(2) {
        (0..1000_u16).step_by(4).flat_map(|offset| f32::from(offset).to_le_bytes()).collect()
    } else {
        (0..248).collect()
    }
}

/// The module may declare a depth texture and only ask for its size, which makes it an ordinary one.
pub fn holds_depths(texture: &reflection::Texture) -> bool {
    texture.depth_as_red || texture.type_name.contains("Shadow")
}
