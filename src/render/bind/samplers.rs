//! Puts a scene's samplers into the handles of its textures, and makes the mip levels that they call for.

use super::stage::Unfinished;
use super::{Feed, leaves, program};
use crate::diagnostic::Result;
use crate::ir::{Dimension, Holds, Kind};
use crate::render::sampler::State;
use crate::render::table::Texels;
use crate::render::{Mipmaps, Sampler, Scene};
use crate::{Code, Error};

pub fn apply(stages: &mut [Unfinished], scene: &Scene, texels: &mut Texels) -> Result<()> {
    let is_program = stages.len() > 1;
    texels.has_samplers = is_program || !scene.samplers.is_empty();
    if !texels.has_samplers {
        return Ok(());
    }
    for (key, sampler) in &scene.samplers {
        for (stage, found) in program::find(stages, key)?.1 {
            let types = &stages[stage].module.types;
            if !types.holds(found.ty, Holds::OPAQUE) {
                let message = format!("`{key}` is given a sampler, but is neither a texture nor a sampler");
                return Err(Error::new(Code::BadOption, message).with_help("name a texture or a separate sampler"));
            }
            for scalar in stages[stage].scalars(found) {
                if let Some(Feed::Handle(handle)) = scalar {
                    *handle = sampler.state().onto(*handle);
                }
            }
        }
    }
    stages.iter_mut().try_for_each(|stage| complete(stage, is_program, texels))
}

fn complete(stage: &mut Unfinished, is_program: bool, texels: &mut Texels) -> Result<()> {
    let (module, mut handles) = (stage.module, Vec::new());
    for (&variable, values) in stage.values.iter_mut().filter(|it| module.types.holds(module[*it.0].ty, Holds::OPAQUE))
    {
        for (scalar, leaf) in values.scalars.iter_mut().zip(leaves(&module.types, module[variable].ty)) {
            if let Some(Feed::Handle(handle)) = scalar {
                handles.push((module.types.kind(leaf), handle));
            }
        }
    }
    let has_levels = |handle: u32| State::of(handle).mipmaps() != Mipmaps::None;
    let may_meet_levels = handles.iter().any(|(kind, handle)| *kind == Kind::Sampler && has_levels(**handle));
    for (kind, handle) in handles {
        let Kind::Image(image) = kind else { continue };
        if is_program && !State::of(*handle).is_given() {
            *handle = Sampler::default().state().onto(*handle);
        }
        if has_levels(*handle) || may_meet_levels && !image.combined {
            texels.add_levels(*handle, image.dimension == Dimension::Volume)?;
        }
    }
    Ok(())
}
