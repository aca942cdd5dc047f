//! Textures whose texels say where they are, so that a shader can tell which one it read.

use anyhow::{Context, Result};
use spv2sl::reflection;

use crate::job::{Level, Texture};

/// One texture for each element. Filtering is linear only through a separate sampler named `linear`.
pub fn make(texture: &reflection::Texture) -> Result<Vec<Texture>> {
    let binding = texture.binding.with_context(|| format!("`{}` has no binding", texture.name))?;
    let linear = texture.sampler.as_ref().is_some_and(|sampler| sampler.source_name.as_deref() == Some("linear"));
    let first_element = texture.source_name.as_deref().and_then(last_index).unwrap_or(0);
    let element = |n: u32| Texture {
        name: crate::bind::element_name(&texture.name, texture.array_length, n),
        type_name: texture.type_name.clone(),
        index: texture.index + n,
        unit: texture.unit + n,
        linear,
        levels: levels(&texture.type_name, binding, first_element + n),
    };
    Ok((0..texture.array_length.unwrap_or(1)).map(element).collect())
}

fn last_index(path: &str) -> Option<u32> {
    path.strip_suffix(']')?.rsplit_once('[')?.1.parse().ok()
}

fn levels(type_name: &str, binding: u32, element: u32) -> Vec<Level> {
    // Neighbours differ in size, which shows when one is given the other's.
    let [width, height] = if (binding + element).is_multiple_of(2) { [8, 4] } else { [4, 8] };
    let size = |level: u32| {
        let shrunk = |length: u32| (length >> level).max(1);
        match type_name {
            name if name.contains("Cube") => [shrunk(4), shrunk(4), 6],
            name if name.contains("3D") => [shrunk(width), shrunk(height), shrunk(4)],
            name if name.contains("Array") => [shrunk(width), shrunk(height), 4],
            _ => [shrunk(width), shrunk(height), 1],
        }
    };
    let level = |level: u32| {
        let size @ [width, height, layers] = size(level);
        let mut texels = Vec::new();
        for n in 0..width * height * layers {
            let (x, y, layer) = (n % width, n / width % height, n / (width * height));
            if type_name.contains("Shadow") {
                texels.push(((x + 8 * layer) as f32 + 0.5) / 64.0);
            } else {
                texels.extend([16 * binding + element, 16 * x + y, 16 * level + layer, 255].map(|byte| byte as f32));
            }
        }
        Level { size, texels }
    };
    (0..if type_name.contains("Cube") { 3 } else { 4 }).map(level).collect()
}
