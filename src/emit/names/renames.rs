//! `--rename`. A request is matched against a translation made without it, so nothing else changes its name.

use rustc_hash::FxHashMap;

use super::{Identifier, Namer, Names};
use crate::diagnostic::Result;
use crate::emit::identifiers::{Namespace, Owner};
use crate::ir::*;
use crate::targets::Profile;
use crate::{Code, Error, Options, Reflection};

/// A name that the host sees. The members of a block with an instance have the block's name for a scope, and all
/// else has the empty one.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Declared {
    scope: String,
    name: String,
}

/// The new names, each known to be legal and free.
#[derive(Default)]
pub struct Renames(FxHashMap<Declared, String>);

/// A stage as it is translated with no renames.
pub struct Unrenamed<'a> {
    pub m: &'a Module,
    pub names: &'a Names,
    pub reflection: &'a Reflection,
}

struct Candidate {
    declared: Declared,
    source_name: Option<String>,
    /// Of an input of the first stage.
    location: Option<u32>,
    /// Whether it is a plain uniform that is no texture.
    is_number: bool,
    /// The texture that it is named after.
    texture: Option<Declared>,
}

fn global(name: &str) -> Declared {
    Declared { scope: String::new(), name: name.to_owned() }
}

impl Renames {
    /// `stages` is one shader, or a vertex and a fragment shader.
    pub fn resolve(options: &Options, stages: &[Unrenamed]) -> Result<Renames> {
        let profile = Profile::of(options.target);
        let candidates: Vec<_> = stages.iter().enumerate().flat_map(|(index, it)| it.candidates(index == 0)).collect();
        let mut renames = FxHashMap::default();
        for (old, new) in &options.renames {
            let found = matching(&candidates, old);
            if found.is_empty() && !stages.iter().any(|stage| stage.has_undeclared(old)) {
                return Err(unknown(old, &candidates));
            }
            check_legal(profile, new, !found.is_empty() && found.iter().all(|it| !it.declared.scope.is_empty()))?;
            renames.extend(found.iter().map(|it| (it.declared.clone(), new.clone())));
        }
        for Candidate { declared, texture, .. } in &candidates {
            let Some((old, new)) = texture.as_ref().and_then(|it| renames.get_key_value(it)) else { continue };
            let stem = old.name.trim_end_matches('_');
            if let Some(suffix) = declared.name.strip_prefix(stem).filter(|_| !renames.contains_key(declared)) {
                renames.insert(declared.clone(), [new.trim_end_matches('_'), suffix].concat());
            }
        }
        let renames = Renames(renames);
        renames.check_clashes(profile, &candidates)?;
        Ok(renames)
    }

    fn check_clashes(&self, profile: &Profile, candidates: &[Candidate]) -> Result<()> {
        let mut holders = FxHashMap::default();
        for Candidate { declared, is_number, .. } in candidates {
            let name = self.0.get(declared).unwrap_or(&declared.name);
            let by_skia = (!profile.keeps_global_names).then(|| Namespace::as_renamed(name.as_bytes(), *is_number));
            for key in [(false, name.as_bytes().to_vec())].into_iter().chain(by_skia.map(|it| (true, it.concat()))) {
                let Some(other) = holders.insert((&declared.scope, key), declared).filter(|&it| it != declared) else {
                    continue;
                };
                let (renamed, other) =
                    if self.0.contains_key(declared) { (declared, other) } else { (other, declared) };
                let Some(new) = self.0.get(renamed) else { continue };
                let message =
                    format!("`{}` cannot be renamed to `{new}`: it clashes with `{}`", renamed.name, other.name);
                return Err(Error::new(Code::BadOption, message).with_help("choose another name, or rename both"));
            }
        }
        Ok(())
    }
}

/// By the name in the output, or else by the one in the module, or else by location.
fn matching<'a>(candidates: &'a [Candidate], old: &str) -> Vec<&'a Candidate> {
    let location = location_in(old);
    let tests: [&dyn Fn(&Candidate) -> bool; 3] = [
        &|it| it.declared.name == old,
        &|it| it.source_name.as_deref().is_some_and(|name| is_spelled(name, old)),
        &|it| location.is_some() && it.location == location,
    ];
    let found = tests.iter().map(|test| candidates.iter().filter(|it| test(it)).collect::<Vec<_>>());
    found.into_iter().find(|found| !found.is_empty()).unwrap_or_default()
}

fn location_in(old: &str) -> Option<u32> {
    old.strip_prefix("location")?.parse().ok()
}

fn is_spelled(name: &str, old: &str) -> bool {
    !name.is_empty() && (name == old || name.replace('.', "_") == old)
}

fn check_legal(profile: &Profile, new: &str, is_member: bool) -> Result<()> {
    let mut space = Namespace::new(profile.emitter, 1);
    space.impose("main", 0);
    if space.claim(new.as_bytes(), is_member.into()).is_some_and(|name| space.text(name) == new) {
        return Ok(());
    }
    let message = format!("`{}` is not a name that {} allows", new.escape_debug(), profile.name);
    Err(Error::new(Code::BadOption, message)
        .with_help("use letters, digits and single underscores, and no reserved word"))
}

fn unknown(old: &str, candidates: &[Candidate]) -> Error {
    let known: indexmap::IndexSet<_> = candidates.iter().map(|it| format!("`{}`", it.declared.name)).collect();
    let known = if known.is_empty() { "none".to_owned() } else { Vec::from_iter(known).join(", ") };
    let message = format!("there is no uniform, block, texture, input or output `{}` to rename", old.escape_debug());
    Error::new(Code::BadOption, message).with_help(format!("the shader has {known}"))
}

impl Unrenamed<'_> {
    fn candidates(&self, is_first_stage: bool) -> Vec<Candidate> {
        let Unrenamed { m, names, reflection } = *self;
        let source_names: FxHashMap<&str, _> = (reflection.uniforms.iter().map(|it| (&*it.name, &it.source_name)))
            .chain(reflection.textures.iter().map(|it| (&*it.name, &it.source_name)))
            .chain(reflection.blocks.iter().map(|it| (&*it.name, &it.source_name)))
            .chain(reflection.inputs.iter().chain(&reflection.outputs).map(|it| (&*it.name, &it.source_name)))
            .collect();
        let plain = |name: Identifier| Candidate {
            declared: global(names.text(name)),
            source_name: source_names.get(names.text(name)).and_then(|&it| it.clone()),
            location: None,
            is_number: false,
            texture: None,
        };
        let mut found = Vec::new();
        for &variable in m.globals.iter().filter(|&&it| m[it].has_interface()) {
            let own = names.variable(variable);
            if let Some(block) = names.of_block(variable) {
                found.push(plain(block.name));
                let scope = if own == Identifier::NONE { "" } else { names.text(block.name) };
                for (&name, member) in block.members.iter().zip(m.types.members(m.types.base(m[variable].ty))) {
                    let path: Vec<_> =
                        [m[variable].name, member.name].iter().filter_map(|&it| m.given_name(it)).collect();
                    let declared = Declared { scope: scope.to_owned(), name: names.text(name).to_owned() };
                    let source_name = (!member.name.is_empty()).then(|| path.join("."));
                    found.push(Candidate { declared, source_name, ..plain(name) });
                }
            } else if own != Identifier::NONE {
                let is_input = is_first_stage && m[m.source_variable(variable)].storage == Storage::Input;
                let texture = match *m.origin(variable) {
                    Origin::TextureSize(it, _) | Origin::TextureLevels(it, _) | Origin::BufferBytes(it) => Some(it),
                    _ => None,
                };
                found.push(Candidate {
                    location: m.decorations(variable).location.filter(|_| is_input),
                    is_number: is_number(m, variable),
                    texture: texture.map(|it| global(names.text(names.variable(it)))),
                    ..plain(own)
                });
            }
        }
        found
    }

    /// Whether `old` means a block, an input or an output that this target has no name for, though another may.
    fn has_undeclared(&self, old: &str) -> bool {
        let m = self.m;
        let is_called = |name: Name| m.spellings(name).any(|it| is_spelled(&m.text(it), old));
        m.variables.handles().filter(|&it| self.names.variable(it) == Identifier::NONE).any(|it| match m[it].storage {
            Storage::Block => is_called(m[it].name) || is_called(m.types.name(m.types.base(m[it].ty))),
            Storage::Input if !Profile::of(self.reflection.target).pipeline => {
                is_called(m[it].name) || location_in(old).is_some_and(|at| m.decorations(it).location == Some(at))
            }
            Storage::Output => m.built_in(it).is_none_or(|it| it == BuiltIn::FragColor) && is_called(m[it].name),
            _ => false,
        })
    }
}

pub(super) fn is_number(m: &Module, variable: VariableId) -> bool {
    m[variable].storage == Storage::Uniform && !m.types.holds(m[variable].ty, Holds::OPAQUE)
}

impl Namer<'_> {
    /// Runs when the interface has its names and the code has none yet.
    pub(super) fn rename(&mut self, Renames(renames): &Renames) {
        if renames.is_empty() {
            return;
        }
        let (m, Names { space, variables, blocks, structs, struct_order, .. }) = (self.m, &mut self.names);
        let is_wanted = |name: &str| renames.iter().any(|(old, new)| old.scope.is_empty() && new == name);
        let renamed = |space: &mut Namespace, scope: &str, name: Identifier| {
            let declared = Declared { scope: scope.to_owned(), name: space.text(name).to_owned() };
            renames.get(&declared).map_or(name, |new| space.impose(new, Owner::from(!scope.is_empty()) * SPARE_OWNER))
        };
        for &variable in m.globals.iter().filter(|&&it| m[it].storage != Storage::Block) {
            let name = renamed(space, "", variables[variable]);
            if std::mem::replace(&mut variables[variable], name) != name {
                space.claim_as_renamed(name, is_number(m, variable));
            }
        }
        for (block, names) in blocks.iter_mut() {
            let scope = if variables[*block] == Identifier::NONE { "" } else { space.text(names.name) }.to_owned();
            names.members.iter_mut().for_each(|member| *member = renamed(space, &scope, *member));
            names.name = renamed(space, "", names.name);
        }
        // A host sees neither a block's instance nor a struct, so those give way.
        let mut give_way = |name: &mut Identifier, suffix: &[u8]| {
            if is_wanted(space.text(*name)) {
                let wanted = [space.bytes(*name), suffix].concat();
                *name = space.claim(&wanted, 0).unwrap_or_default();
            }
        };
        blocks.iter().for_each(|&(block, _)| give_way(&mut variables[block], b"_data"));
        for &ty in struct_order.iter() {
            structs[ty].iter_mut().for_each(|names| give_way(&mut names.name, b"_type"));
        }
    }
}

/// For the members of blocks, whose new names are already known not to clash.
const SPARE_OWNER: Owner = Owner::MAX - 1;
