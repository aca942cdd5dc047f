//! What a texture instruction gives, after the Vulkan specification.

use super::operations::real;
use super::{Result, Undefined};
use crate::texture::{Access, Lookup, Texture};
use crate::types::Words;

/// The texels of a gather, from the one with the least coordinates.
const FOOTPRINT: [[i64; 3]; 4] = [[0, 1, 0], [1, 1, 0], [1, 0, 0], [0, 0, 0]];

/// `operands` are those after the texture.
pub fn look_up(texture: &Texture, lookup: &Lookup, operands: &[Words], pixel: [usize; 2]) -> Result<Words> {
    let offset = |index: usize| -> [i64; 3] {
        let words = lookup.offsets.get(index).map_or(&[][..], |words| words);
        std::array::from_fn(|axis| words.get(axis).map_or(0, |&word| (word as i32).into()))
    };
    let channels = match lookup.access {
        Access::Size => return Ok(texture.queried_size()),
        Access::Levels => return Ok(Words::from_elem(texture.levels, 1)),
        Access::Read => texel(texture, [pixel[0] as i64, pixel[1] as i64, 0])?,
        Access::Fetch => texel(texture, sum(fetched(texture, &operands[0]), offset(0)))?,
        Access::Sample(_) => {
            let at = sampled(texture, lookup, &operands[0])?;
            if at.iter().any(|texels| texels.fract() != 0.0) {
                return Err(Undefined("a sample between texels"));
            }
            texel(texture, clamped(texture, sum(at.map(|texels| texels as i64), offset(0))))?
        }
        Access::Gather(channel) => {
            let at = sampled(texture, lookup, &operands[0])?;
            if at[..2].iter().any(|texels| !(0.25..=0.75).contains(&texels.rem_euclid(1.0))) {
                return Err(Undefined("a gather near the centre of a texel"));
            }
            let (first, mut gathered) = (at.map(|texels| texels.floor() as i64), [0; 4]);
            for (index, byte) in gathered.iter_mut().enumerate() {
                let step = if lookup.offsets.len() == 4 { offset(index) } else { sum(FOOTPRINT[index], offset(0)) };
                // A gather that left a cube's face would go on in the next.
                let at = if texture.shape.is_cube() { sum(first, step) } else { clamped(texture, sum(first, step)) };
                *byte = texel(texture, at)?[channel as usize];
            }
            gathered
        }
    };
    let Some(reference) = operands.get(1) else { return Ok(channels.map(|it| f32::from(it).to_bits()).into()) };
    let reference = real(reference[0]) / divisor(lookup, &operands[0]);
    if !(0.0..=1.0).contains(&reference) {
        return Err(Undefined("a reference that only some formats clamp"));
    }
    let outcome = |&depth: &u8| if reference * 255.0 <= depth.into() { 255f32.to_bits() } else { 0 };
    Ok(channels[..if let Access::Gather(_) = lookup.access { 4 } else { 1 }].iter().map(outcome).collect())
}

fn sum(a: [i64; 3], b: [i64; 3]) -> [i64; 3] {
    std::array::from_fn(|axis| a[axis] + b[axis])
}

fn clamped(texture: &Texture, at: [i64; 3]) -> [i64; 3] {
    std::array::from_fn(|axis| at[axis].clamp(0, i64::from(texture.size[axis]) - 1))
}

fn texel(texture: &Texture, at @ [x, y, layer]: [i64; 3]) -> Result<[u8; 4]> {
    if at != clamped(texture, at) {
        return Err(Undefined("a lookup outside the texels"));
    }
    let [width, height, _] = texture.size.map(i64::from);
    Ok(texture.texels[((layer * height + y) * width + x) as usize])
}

fn fetched(texture: &Texture, coordinate: &[u32]) -> [i64; 3] {
    let mut at = [0; 3];
    for (axis, &word) in coordinate.iter().enumerate() {
        at[if axis < texture.shape.axes() as usize { axis } else { 2 }] = (word as i32).into();
    }
    at
}

fn divisor(lookup: &Lookup, coordinate: &[u32]) -> f64 {
    if lookup.projected { real(coordinate[coordinate.len() - 1]) } else { 1.0 }
}

/// In texels from the centre of the first.
fn sampled(texture: &Texture, lookup: &Lookup, coordinate: &[u32]) -> Result<[f64; 3]> {
    let (shape, mut at) = (texture.shape, [0.0; 3]);
    let number = |axis: usize| real(coordinate[axis]) / divisor(lookup, coordinate);
    let in_texels = |axis: usize, fraction: f64| fraction * f64::from(texture.size[axis]) - 0.5;
    if shape.is_cube() {
        let (face, s, t) = cube_face([0, 1, 2].map(number))?;
        at = [in_texels(0, s), in_texels(1, t), face];
    } else {
        (0..shape.axes() as usize).for_each(|axis| at[axis] = in_texels(axis, number(axis)));
    }
    if shape.is_layered() {
        let (layer, faces) = (number(shape.axes() as usize), if shape.is_cube() { 6.0 } else { 1.0 });
        if layer.fract().abs() == 0.5 {
            return Err(Undefined("a coordinate halfway between layers"));
        }
        at[2] += faces * layer.round().clamp(0.0, f64::from(texture.size[2]) / faces - 1.0);
    }
    Ok(at)
}

fn cube_face([x, y, z]: [f64; 3]) -> Result<(f64, f64, f64)> {
    let (face, s, t, major) = match () {
        _ if x.abs() > y.abs().max(z.abs()) => (0.0, -z * x.signum(), -y, x),
        _ if y.abs() > x.abs().max(z.abs()) => (2.0, x, z * y.signum(), y),
        _ if z.abs() > x.abs().max(y.abs()) => (4.0, x * z.signum(), -y, z),
        _ => return Err(Undefined("a direction between two faces")),
    };
    Ok((face + f64::from(major < 0.0), 0.5 * s / major.abs() + 0.5, 0.5 * t / major.abs() + 0.5))
}
