//! Warns of an interface that some devices cannot link, and refuses one that none can. Only what is used counts.

use crate::diagnostic::Result;
use crate::ir::*;
use crate::passes::std140;
use crate::targets::{Profile, Room};
use crate::{Code, Error, Stage};

/// Variables as rows of one to four numbers, to be packed into vectors.
#[derive(Default)]
struct Rows {
    by_width: [u64; 4],
    /// The elements of an array lie below each other.
    longest: u64,
}

impl Rows {
    fn add(&mut self, types: &Types, ty: Type, copies: u64) {
        let (element, length) = types.as_array(ty).map_or((ty, 1), |(element, length)| (element, length.into()));
        let (width, rows) = match element.dimensions() {
            Some((columns, rows)) => (rows, length * u64::from(columns)),
            None if element.width() > 0 => (element.width(), length),
            None => return types.members(element).iter().for_each(|it| self.add(types, it.ty, copies * length)),
        };
        self.by_width[width as usize - 1] += copies * rows;
        self.longest = self.longest.max(rows);
    }

    /// The vectors that the tightest packing takes.
    fn vectors(&self) -> u64 {
        let [ones, twos, threes, fours] = self.by_width;
        let gaps = threes + 2 * (twos % 2);
        (fours + threes + twos.div_ceil(2) + ones.saturating_sub(gaps).div_ceil(4)).max(self.longest)
    }
}

#[derive(Default)]
struct Needs {
    attributes: u64,
    varyings: Rows,
    uniforms: Rows,
    textures: u64,
    blocks: u64,
    block_bytes: u64,
    colours: u64,
}

pub fn check_capacity(m: &mut Module, profile: &Profile) -> Result<()> {
    let (needs, capacity, is_fragment) = (needs(m), &profile.limits.capacity, m.stage == Stage::Fragment);
    // Outputs that the other stage does not read take no room.
    let varyings = match is_fragment {
        true => capacity.varyings,
        false => Room { promised: if m.is_linked { u32::MAX } else { capacity.varyings.promised }, most: u32::MAX },
    };
    for (needed, room, what) in [
        (needs.attributes, capacity.attributes, "attribute locations"),
        (needs.varyings.vectors(), varyings, "vectors of varyings"),
        (needs.uniforms.vectors(), capacity.uniforms[usize::from(is_fragment)], "vectors of uniforms"),
        (needs.textures, capacity.textures[usize::from(is_fragment)], "textures"),
        (needs.blocks, capacity.blocks, "uniform blocks"),
        (needs.block_bytes, capacity.block_bytes, "bytes in a uniform block"),
        (needs.colours, capacity.colours, "colour outputs"),
    ] {
        if needed > room.promised.into() {
            report(m, profile, format!("the {} shader needs {needed} {what}", m.stage), needed, room)?;
        }
    }
    Ok(())
}

#[cold]
fn report(m: &mut Module, profile: &Profile, need: String, needed: u64, Room { promised, most }: Room) -> Result<()> {
    if needed > most.into() {
        let message = format!("{need}, past {}'s limit of {most} on the largest devices", profile.name);
        return Err(Error::new(Code::TargetLimit, message).with_help("use fewer, or move data into a texture"));
    }
    let promiser = if profile.pipeline { profile.name } else { "a GPU under Skia" };
    m.warn(Code::DeviceLimit, 0, format!("{need}, and {promiser} promises only {promised}"));
    Ok(())
}

fn needs(m: &Module) -> Needs {
    let mut needs = Needs::default();
    for &variable in m.globals.iter().filter(|&&variable| m[variable].may_be_used) {
        let Variable { ty, storage, .. } = m[variable];
        let elements = u64::from(m.types.as_array(ty).map_or(1, |(_, length)| length));
        match (storage, m.stage) {
            (Storage::Uniform, _) if m.types.holds(ty, Holds::OPAQUE) => needs.textures += elements,
            (Storage::Uniform, _) => needs.uniforms.add(&m.types, ty, 1),
            (Storage::Block, _) => {
                let members = std140::member_decorations(m, m.decorations(variable).layout);
                let last = members.iter().zip(m.types.members(m.types.base(ty))).max_by_key(|it| it.0.offset);
                let end = last.map_or(0, |(decorations, member)| {
                    let row_major = std140::is_row_major(m, member.ty, decorations);
                    decorations.offset.unwrap_or(0) + std140::measure(&m.types, member.ty, row_major).1
                });
                (needs.blocks, needs.block_bytes) = (needs.blocks + elements, needs.block_bytes.max(end.into()));
            }
            (Storage::Output, Stage::Fragment) if m.built_in(variable) != Some(BuiltIn::FragDepth) => {
                needs.colours = needs.colours.max(u64::from(m.decorations(variable).location.unwrap_or(0)) + elements);
            }
            _ if m.built_in(variable).is_some() => {}
            (Storage::Input, Stage::Vertex) => needs.attributes += ty.dimensions().map_or(1, |it| u64::from(it.0)),
            (Storage::Input | Storage::Output, _) => needs.varyings.add(&m.types, ty, 1),
            _ => {}
        }
    }
    needs
}
