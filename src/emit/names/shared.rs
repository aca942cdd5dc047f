//! Gives one name to what the two stages of a program share.

use rustc_hash::FxHashMap;

use super::{Identifier, Namer, Names, is_varying};
use crate::emit::identifiers::Owner;
use crate::ir::*;
use crate::passes::std140;
use crate::{Code, Diagnostic};

/// The names that one stage of a program gave, by what they name, so that the other can use the same.
#[derive(Default)]
pub struct SharedNames {
    by_identity: FxHashMap<String, String>,
    /// Those among them that are not members.
    pub(super) global: Vec<String>,
    /// The names of the second stage's resources, which the first keeps its varyings clear of.
    pub(super) spoken_for: Vec<Vec<u8>>,
}

impl SharedNames {
    pub fn leave_resource_names_to(&mut self, m: &Module) {
        for &variable in m.globals.iter().filter(|&&it| m[it].storage.is_uniform()) {
            let (own, ty) = (m[variable].name, m.types.base(m[variable].ty));
            let members = m.types.members(ty).iter().filter(|_| own.is_empty()).map(|member| member.name);
            self.spoken_for.extend(members.chain([own, m.types.name(ty)]).map(|name| m.bytes(name).to_vec()));
        }
    }
}

impl Names {
    /// A note for each uniform, texture, block and block member that has another name than in `unlinked`.
    pub fn renames_since(&self, unlinked: &Names, m: &Module) -> Vec<Diagnostic> {
        let mut notes = Vec::new();
        let mut compare = |what: &str, old: Identifier, new: Identifier| {
            let (old, new) = (unlinked.text(old), self.text(new));
            if old != new {
                let message = format!("linking renames the {} stage's {what} `{old}` to `{new}`", m.stage);
                notes.push(Diagnostic::new(Code::RenamedUniform, message));
            }
        };
        for &variable in &m.globals {
            if let Some((old, new)) = unlinked.of_block(variable).zip(self.of_block(variable)) {
                compare("block", old.name, new.name);
                std::iter::zip(&old.members, &new.members).for_each(|(&old, &new)| compare("block member", old, new));
            } else if m[variable].storage == Storage::Uniform {
                compare("uniform", unlinked.variable(variable), self.variable(variable));
            }
        }
        notes
    }
}

impl Namer<'_> {
    /// Uses the other stage's name for the same thing, or else tells it this one.
    pub(super) fn share(
        &mut self,
        identity: impl FnOnce(&Self) -> String,
        owner: Owner,
        choose: impl FnOnce(&mut Self) -> Identifier,
    ) -> Identifier {
        // Two variables of one stage may be bound alike, and are still two.
        let identity = self.shared.is_some().then(|| identity(self)).filter(|it| self.identities.insert(it.clone()));
        if let Some(known) =
            self.shared.as_ref().zip(identity.as_ref()).and_then(|(shared, it)| shared.by_identity.get(it))
        {
            return self.names.space.impose(known, owner);
        }
        let name = choose(self);
        if let (Some(shared), Some(identity)) = (&mut self.shared, identity) {
            shared.by_identity.insert(identity, self.names.text(name).to_owned());
            shared.global.extend((owner == 0).then(|| self.names.text(name).to_owned()));
        }
        name
    }

    /// Equal in two stages for what is to be one variable of their program.
    pub(super) fn identity(&self, variable: VariableId) -> String {
        let m = self.m;
        let Decorations { location, component, set, binding, offset, .. } = m.decorations(variable);
        let (source, part) = match m.origin(variable) {
            Origin::Source => (variable, None),
            Origin::Part(part) => (part.source, Some(part)),
            &Origin::TextureSize(texture, element) => return format!("size {element:?} {}", self.identity(texture)),
            &Origin::TextureLevels(texture, element) => {
                return format!("levels {element:?} {}", self.identity(texture));
            }
            &Origin::BufferBytes(texture) => return format!("bytes {}", self.identity(texture)),
            other => return format!("{other:?}"),
        };
        let is_plain = m[source].storage == Storage::Uniform && !m.types.holds(m[source].ty, Holds::OPAQUE);
        let slot = format!(
            "{:?} {:?}",
            m[source].storage,
            binding.filter(|_| !is_plain).map(|binding| (set.unwrap_or(0), binding))
        );
        match m[variable].storage {
            _ if is_varying(m, variable) => format!("varying {location:?} {component}"),
            Storage::Block => {
                let members = m.types.members(m.types.base(m[variable].ty));
                let describe = |field: &std140::Field| {
                    format!("{} {} {}", field.offset, field.row_major, signature(m, members[field.member].ty))
                };
                let fields: Vec<String> = std140::fields(m, variable).iter().map(describe).collect();
                format!("{slot} {:?} {fields:?}", m.types.as_array(m[variable].ty).map(|array| array.1))
            }
            Storage::Uniform => {
                let sampler = part
                    .and_then(|part| part.sampler)
                    .map(|(it, index)| (m.decorations(it).set, m.decorations(it).binding, index));
                let is_bound = offset.is_some() || (binding.is_some() && m.types.holds(m[variable].ty, Holds::OPAQUE));
                // OpenGL matches plain uniforms by name.
                let key = if is_bound { "".into() } else { m.text(m[source].name) };
                let place = location.filter(|_| key.is_empty() && !is_bound);
                let path = part.filter(|_| offset.is_none()).map(|part| &part.path);
                format!(
                    "{slot} {offset:?} {key} {place:?} {path:?} {sampler:?} {:?} {}",
                    part.is_some_and(|it| it.row_major),
                    signature(m, m[variable].ty)
                )
            }
            _ => format!("{:?} {variable:?}", m.stage),
        }
    }
}

/// Equal for types of two modules that can be declared by the same text.
pub(super) fn signature(m: &Module, ty: Type) -> String {
    match (m.types.as_array(ty), m.types.as_struct(ty)) {
        (Some((element, length)), _) => format!("{}[{length}]", signature(m, element)),
        (_, Some(found)) => {
            let members =
                found.members.iter().map(|member| format!("{:?} {}", m.text(member.name), signature(m, member.ty)));
            format!("{:?} {{{}}}", m.text(found.name), members.collect::<Vec<_>>().join(", "))
        }
        _ => format!("{:?}", m.types.kind(ty)),
    }
}
