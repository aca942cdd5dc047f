//! Names what the host sees: uniforms, blocks, textures, inputs and outputs.

use std::borrow::Cow;

use smallvec::SmallVec;

use super::renames::is_number;
use super::{Namer, StructNames, is_varying};
use crate::emit::identifiers::Fingerprint;
use crate::ir::*;
use crate::passes::std140;
use crate::targets::Profile;
use crate::{Naming, Options, Stage, Varyings};

impl Namer<'_> {
    pub(super) fn interface(&mut self) {
        let m = self.m;
        for name in self.shared.iter().flat_map(|shared| &shared.global) {
            self.names.space.impose(name, 0);
        }
        // What the module names itself has first choice, then its members, then what was added.
        // Clean names often clash, and then those that no host binds give way.
        let is_clean = self.options.names == Naming::Clean;
        let rank = |variable: VariableId| match m.origin(variable) {
            _ if is_varying(m, variable) && self.options.varyings == Varyings::Location => 0,
            _ if is_clean && is_varying(m, variable) => 4,
            _ if is_clean && m[variable].storage == Storage::Output => 5,
            Origin::Part(part) if !part.path.is_empty() => 2,
            Origin::Source | Origin::Part(_) if m.built_in(variable).is_none() => 1,
            _ => 3u32,
        };
        let is_named = |variable: VariableId| m[variable].has_interface() && is_declared(m, variable, self.options);
        let declared = m.globals_by(|variable| is_named(variable).then(|| rank(variable)));
        let mut wishes = SmallVec::<[Fingerprint; 24]>::new();
        if declared.iter().any(|&(_, variable)| self.container(variable).is_some()) {
            // Those with first choice have their names before any of these.
            for &(_, variable) in declared.iter().filter(|&&(rank, _)| matches!(rank, 2 | 3)) {
                wishes.push(self.names.space.fingerprint(m.bytes(m[variable].name)));
            }
            wishes.sort_unstable();
        }
        for &(_, variable) in &declared {
            self.interface_variable(variable, &wishes);
        }
        self.names.blocks.sort_unstable_by_key(|named| named.0);
        for &(_, variable) in &declared {
            if m[variable].storage != Storage::Block {
                self.name_type(m[variable].ty);
            }
        }
    }

    /// The block or struct that a variable was a member of, and whose name it has not taken.
    fn container(&self, variable: VariableId) -> Option<VariableId> {
        let Origin::Part(part) = self.m.origin(variable) else { return None };
        (matches!(part.path.first(), Some(Step::Member(_))) && self.m[part.source].storage != Storage::Uniform)
            .then_some(part.source)
    }

    fn interface_variable(&mut self, variable: VariableId, wishes: &[Fingerprint]) {
        let m = self.m;
        if m[variable].storage == Storage::Block {
            return self.block(variable);
        }
        self.names.variables[variable] = self.share(
            |namer| namer.identity(variable),
            0,
            |namer| {
                let own = m.bytes(m[variable].name);
                let wanted: Cow<[u8]> = match (m.origin(variable), namer.container(variable)) {
                    _ if m.built_in(variable).is_some() => Cow::default(),
                    (Origin::ClipDistance, _) => own.into(),
                    _ if is_varying(m, variable) && namer.options.varyings == Varyings::Location => Cow::default(),
                    (Origin::TargetHeight, _) => b"target_height".into(),
                    (&Origin::TextureSize(texture, element), _) => {
                        namer.after_texture(texture, element, "_size").into()
                    }
                    (&Origin::TextureLevels(texture, element), _) => {
                        namer.after_texture(texture, element, "_levels").into()
                    }
                    (&Origin::BufferBytes(texture), _) => namer.after_texture(texture, None, "_bytes").into(),
                    _ if namer.gives_way(variable) => {
                        [if is_varying(m, variable) { &b"v_"[..] } else { b"out_" }, own].concat().into()
                    }
                    (_, Some(container)) if !own.is_empty() && namer.clashes(own, wishes) => {
                        [container_name(m, container).as_bytes(), b"_", own].concat().into()
                    }
                    _ => own.into(),
                };
                namer.global(is_number(m, variable), |it| it.claim_or(&wanted, 0, || positional_name(m, variable)))
            },
        );
    }

    /// Whether it is a varying or an output whose clean name belongs to something else.
    fn gives_way(&mut self, variable: VariableId) -> bool {
        let m = self.m;
        if self.options.names != Naming::Clean || !(is_varying(m, variable) || m[variable].storage == Storage::Output) {
            return false;
        }
        let own = m.bytes(m[variable].name);
        let is_spoken_for = self.shared.iter().flat_map(|shared| &shared.spoken_for).any(|name| name == own);
        !own.is_empty() && (is_spoken_for || self.clashes(own, &[]))
    }

    fn after_texture(&self, texture: VariableId, element: Option<u32>, suffix: &str) -> Vec<u8> {
        let element = element.map_or(String::new(), |index| format!("_{index}"));
        [self.names.space.bytes(self.names.variables[texture]), element.as_bytes(), suffix.as_bytes()].concat()
    }

    fn clashes(&mut self, wanted: &[u8], wishes: &[Fingerprint]) -> bool {
        let key = self.names.space.fingerprint(wanted);
        self.names.space.is_taken(key) || wishes.get(wishes.partition_point(|&wish| wish < key) + 1) == Some(&key)
    }

    fn block(&mut self, block: VariableId) {
        let m = self.m;
        let ty = m.types.base(m[block].ty);
        let (own, members) = (m.bytes(m[block].name), m.types.members(ty));
        let is_padded = || std140::fields(m, block).iter().any(|field| field.offset != field.natural_offset);
        let has_instance =
            !own.is_empty() || ty != m[block].ty || members.iter().any(|member| member.name.is_empty()) || is_padded();
        let identity = |namer: &Self, part: &str| format!("{} {has_instance} {part}", namer.identity(block));
        let type_name = m.bytes(m.types.name(ty));
        if has_instance {
            // A host binds the block's name, so that is the one to keep clean.
            let is_shared = self.options.names == Naming::Clean && !own.is_empty() && own == type_name;
            let own: &[u8] = &if is_shared { Cow::from([own, b"_data"].concat()) } else { own.into() };
            self.names.variables[block] =
                self.share(|it| identity(it, "instance"), 0, |it| it.claim_or(own, 0, || positional_name(m, block)));
        }
        let name = self.share(
            |it| identity(it, "block"),
            0,
            |it| it.claim_or(type_name, 0, || positional_name(m, block).replace('b', "B")),
        );
        self.owners += 1;
        let owner = if has_instance { self.owners } else { 0 };
        let mut names = StructNames { name, members: Default::default() };
        for (index, member) in members.iter().enumerate() {
            names.members.push(self.share(
                |it| identity(it, &index.to_string()),
                owner,
                |it| it.member(member, index, owner),
            ));
            self.name_type(member.ty);
        }
        self.names.blocks.push((block, names));
    }
}

/// Whether the target declares it by name, as opposed to having it built in.
fn is_declared(m: &Module, variable: VariableId, options: &Options) -> bool {
    match m.built_in(variable) {
        Some(BuiltIn::VertexIndex | BuiltIn::InstanceIndex) => !Profile::of(options.target).modern_interface,
        other => other.is_none(),
    }
}

/// A name from a location or a binding.
fn positional_name(m: &Module, variable: VariableId) -> String {
    let Decorations { location, component, set, binding, built_in, .. } = m.decorations(variable);
    let (source, path) = match m.origin(variable) {
        Origin::Part(part) => (part.source, &part.path[..]),
        _ => (variable, &[][..]),
    };
    let stem = match m[source].storage {
        _ if built_in == Some(BuiltIn::VertexIndex) => return "vertex_index".to_owned(),
        _ if built_in == Some(BuiltIn::InstanceIndex) => return "instance_index".to_owned(),
        Storage::Input if m.stage == Stage::Vertex => "attribute",
        Storage::Output if m.stage == Stage::Fragment => "color",
        Storage::Input | Storage::Output => "varying",
        Storage::PushConstant => "push_constants",
        Storage::Block => "block",
        Storage::Buffer => "buffer",
        _ if m.types.holds(m[variable].ty, Holds::OPAQUE) => "texture",
        _ => "uniform",
    };
    let mut name = String::with_capacity(32);
    let mut append = |text: &str, number: u32| name.extend([text, itoa::Buffer::new().format(number)]);
    match (binding, location) {
        (Some(binding), _) if m[source].storage.is_uniform() => {
            append(stem, set.unwrap_or(0));
            append("_", binding);
        }
        (_, Some(location)) => {
            append(stem, location);
            if component > 0 {
                append("_", component);
            }
        }
        _ => name.push_str(stem),
    }
    for step in path.iter().filter(|_| m[source].storage.is_uniform()) {
        let (&Step::Member(index) | &Step::Element(index)) = step;
        name.extend([if matches!(step, Step::Member(_)) { "_m" } else { "_" }, itoa::Buffer::new().format(index)]);
    }
    name
}

fn container_name(m: &Module, container: VariableId) -> Cow<'_, str> {
    let type_name = m.types.name(m.types.base(m[container].ty));
    let name = [m[container].name, type_name].into_iter().find(|name| !name.is_empty());
    name.map_or_else(|| positional_name(m, container).into(), |name| m.text(name))
}
