//! What a texture instruction gives.

use super::{Result, Undefined};
use crate::texture::{Access, Lookup, Texture};
use crate::types::Words;

pub fn look_up(texture: &Texture, lookup: &Lookup, coordinate: &[u32]) -> Result<Words> {
    if lookup.access == Access::Size {
        return Ok(texture.size.clone());
    }
    let mut index = 0;
    for (axis, (&size, &bits)) in texture.size.iter().zip(coordinate).enumerate().rev() {
        let offset = lookup.offset.as_ref().map_or(0, |offset| i64::from(offset[axis] as i32));
        let last = i64::from(size) - 1;
        let at = if lookup.access == Access::Fetch {
            Some(i64::from(bits as i32) + offset).filter(|at| (0..=last).contains(at))
        } else {
            let texels = f64::from(f32::from_bits(bits)) * f64::from(size) - 0.5;
            (texels.fract() == 0.0).then(|| (texels as i64 + offset).clamp(0, last))
        };
        index = index * size as usize + at.ok_or(Undefined("a lookup between or outside the texels"))? as usize;
    }
    Ok(texture.texels[index].map(|byte| f32::from(byte).to_bits()).into())
}
