//! Decides what everything is called. The interface comes first, so its names depend on nothing in the code.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

pub use super::identifiers::Identifier;
use super::identifiers::{Namespace, Owner};
use crate::ir::*;
use crate::passes::std140;
use crate::{Options, Stage, Varyings};

/// The names that one stage of a program gave, by what they name, so that the other can use the same.
#[derive(Default)]
pub struct SharedNames {
    by_identity: FxHashMap<String, String>,
    /// Those among them that are not members.
    global: Vec<String>,
}

#[derive(Clone, Default)]
pub struct StructNames {
    pub name: Identifier,
    pub members: SmallVec<[Identifier; 6]>,
}

#[derive(Clone)]
pub struct Names {
    pub space: Namespace,
    variables: Arena<VariableId, Identifier>,
    functions: Arena<FunctionId, Identifier>,
    /// The structs to declare, each after its members' types.
    pub struct_order: Vec<Type>,
    structs: Arena<Type, Option<StructNames>>,
    blocks: FxHashMap<VariableId, StructNames>,
}

struct Namer<'a> {
    m: &'a Module,
    names: Names,
    options: &'a Options,
    shared: Option<&'a mut SharedNames>,
    /// Those that this stage has named.
    identities: FxHashSet<String>,
    owners: Owner,
}

impl Names {
    /// `constructed` lists the aggregates that expressions build, which no variable need have.
    pub fn new(m: &Module, constructed: &[Type], options: &Options, shared: Option<&mut SharedNames>) -> Names {
        let names = Names {
            space: Namespace::new(crate::targets::emitter(options.target), 16 + m.variables.len().min(256)),
            variables: m.variables.table(Identifier::default()),
            functions: m.functions.table(Identifier::default()),
            struct_order: Vec::new(),
            structs: Arena::default(),
            blocks: FxHashMap::default(),
        };
        let mut namer = Namer { m, names, options, shared, identities: FxHashSet::default(), owners: 0 };
        namer.interface();
        namer.program(constructed);
        namer.names
    }

    pub fn text(&self, name: Identifier) -> &str {
        self.space.text(name)
    }

    /// No name for a built-in, or for a block whose members are globals.
    pub fn variable(&self, variable: VariableId) -> Identifier {
        self.variables[variable]
    }

    pub fn function(&self, function: FunctionId) -> Identifier {
        self.functions[function]
    }

    pub fn of_struct(&self, ty: Type) -> Option<&StructNames> {
        self.structs.get(ty)?.as_ref()
    }

    pub fn of_block(&self, block: VariableId) -> Option<&StructNames> {
        self.blocks.get(&block)
    }
}

/// Whether the target declares it by name, as opposed to having it built in.
pub fn is_declared(m: &Module, variable: VariableId, options: &Options) -> bool {
    match m[variable].built_in() {
        Some(BuiltIn::VertexIndex | BuiltIn::InstanceIndex) => {
            !crate::targets::emitter(options.target).capabilities().modern_interface
        }
        other => other.is_none(),
    }
}

fn is_varying(m: &Module, variable: VariableId) -> bool {
    m[variable].storage == if m.stage == Stage::Vertex { Storage::Output } else { Storage::Input }
}

/// A name from a location or a binding.
fn positional_name(m: &Module, variable: VariableId) -> String {
    let Decorations { location, component, set, binding, built_in, .. } = m[variable].decorations();
    let (source, path) = match m[variable].origin() {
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

impl Namer<'_> {
    fn interface(&mut self) {
        let m = self.m;
        for name in self.shared.iter().flat_map(|shared| &shared.global) {
            self.names.space.impose(name, 0);
        }
        let declared =
            m.globals.iter().copied().filter(|&it| m[it].interface.is_some() && is_declared(m, it, self.options));
        let mut declared: SmallVec<[VariableId; 16]> = declared.collect();
        // What the module names itself has first choice, then its members, then what was added.
        declared.sort_by_key(|&variable| match m[variable].origin() {
            _ if is_varying(m, variable) && self.options.varyings == Varyings::Location => 0,
            Origin::Part(part) if !part.path.is_empty() => 2,
            Origin::Source | Origin::Part(_) if m[variable].built_in().is_none() => 1,
            _ => 3,
        });
        let mut wishes: SmallVec<[u64; 16]> = SmallVec::new();
        if declared.iter().any(|&variable| self.container(variable).is_some()) {
            wishes.extend(declared.iter().map(|&variable| self.names.space.probe(m.text(m[variable].name)).0));
            wishes.sort_unstable();
        }
        for &variable in &declared {
            self.interface_variable(variable, &wishes);
        }
        for &variable in &declared {
            if m[variable].storage != Storage::Block {
                self.name_type(m[variable].ty);
            }
        }
    }

    /// The block or struct that a variable was a member of, and whose name it has not taken.
    fn container(&self, variable: VariableId) -> Option<VariableId> {
        let Origin::Part(part) = self.m[variable].origin() else { return None };
        (matches!(part.path.first(), Some(Step::Member(_))) && self.m[part.source].storage != Storage::Uniform)
            .then_some(part.source)
    }

    /// Uses the other stage's name for the same thing, or else tells it this one.
    fn share(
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

    fn claim_or(&mut self, wanted: &str, owner: Owner, fallback: impl FnOnce() -> String) -> Identifier {
        let space = &mut self.names.space;
        space.claim(wanted, owner).or_else(|| space.claim(&fallback(), owner)).unwrap_or_default()
    }

    fn interface_variable(&mut self, variable: VariableId, wishes: &[u64]) {
        let m = self.m;
        if m[variable].storage == Storage::Block {
            return self.block(variable);
        }
        self.names.variables[variable] = self.share(
            |namer| namer.identity(variable),
            0,
            |namer| {
                let own = m.text(m[variable].name);
                let wanted: std::borrow::Cow<str> = match (m[variable].origin(), namer.container(variable)) {
                    _ if m[variable].built_in().is_some() => "".into(),
                    _ if is_varying(m, variable) && namer.options.varyings == Varyings::Location => "".into(),
                    (Origin::TargetHeight, _) => "target_height".into(),
                    (&Origin::TextureSize(texture, element), _) => {
                        let element = element.map_or(String::new(), |index| format!("_{index}"));
                        [namer.names.text(namer.names.variables[texture]), &element, "_size"].concat().into()
                    }
                    (_, Some(container)) if !own.is_empty() && namer.clashes(own, wishes) => {
                        format!("{}_{own}", container_name(m, container)).into()
                    }
                    _ => own.into(),
                };
                namer.claim_or(&wanted, 0, || positional_name(m, variable))
            },
        );
    }

    fn clashes(&mut self, wanted: &str, wishes: &[u64]) -> bool {
        let (key, is_taken) = self.names.space.probe(wanted);
        is_taken || wishes.get(wishes.partition_point(|&wish| wish < key) + 1) == Some(&key)
    }

    fn block(&mut self, block: VariableId) {
        let m = self.m;
        let ty = m.types.base(m[block].ty);
        let (own, members) = (m.text(m[block].name), m.types.members(ty));
        let is_padded = || std140::fields(m, block).iter().any(|field| field.offset != field.natural_offset);
        let has_instance =
            !own.is_empty() || ty != m[block].ty || members.iter().any(|member| member.name.is_empty()) || is_padded();
        let identity = |namer: &Self, part: &str| format!("{} {has_instance} {part}", namer.identity(block));
        if has_instance {
            self.names.variables[block] =
                self.share(|it| identity(it, "instance"), 0, |it| it.claim_or(own, 0, || positional_name(m, block)));
        }
        let type_name = m.types.as_struct(ty).map_or("", |found| m.text(found.name));
        let name = self.share(
            |it| identity(it, "block"),
            0,
            |it| it.claim_or(type_name, 0, || positional_name(m, block).replace('b', "B")),
        );
        self.owners += 1;
        let owner = if has_instance { self.owners } else { 0 };
        let mut names = StructNames { name, members: SmallVec::new() };
        for (index, member) in members.iter().enumerate() {
            let choose = |it: &mut Self| {
                it.claim_or(m.text(member.name), owner, || ["m", itoa::Buffer::new().format(index)].concat())
            };
            names.members.push(self.share(|it| identity(it, &index.to_string()), owner, choose));
            self.name_type(member.ty);
        }
        self.names.blocks.insert(block, names);
    }

    /// Equal in two stages for what is to be one variable of their program.
    fn identity(&self, variable: VariableId) -> String {
        let m = self.m;
        let Decorations { location, component, set, binding, offset, .. } = m[variable].decorations();
        let (source, part) = match m[variable].origin() {
            Origin::Source => (variable, None),
            Origin::Part(part) => (part.source, Some(part)),
            &Origin::TextureSize(texture, element) => return format!("size {element:?} {}", self.identity(texture)),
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
                    .map(|(it, index)| (m[it].decorations().set, m[it].decorations().binding, index));
                let is_bound = offset.is_some() || (binding.is_some() && m.types.holds(m[source].ty, Holds::OPAQUE));
                // OpenGL matches plain uniforms by name.
                let key = if is_bound { "" } else { m.text(m[source].name) };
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

    /// Names a struct and the structs in it, the first time that it is met.
    fn name_type(&mut self, ty: Type) {
        let (m, ty) = (self.m, self.m.types.base(ty));
        let Some(found) = m.types.as_struct(ty).filter(|_| self.names.structs.entry(ty).is_none()) else { return };
        found.members.iter().for_each(|member| self.name_type(member.ty));
        let name = self.share(|_| signature(m, ty), 0, |it| it.claim_or(m.text(found.name), 0, || "Struct".to_owned()));
        self.owners += 1;
        let owner = self.owners;
        let member = |(index, member): (usize, &Member)| {
            self.claim_or(m.text(member.name), owner, || ["m", itoa::Buffer::new().format(index)].concat())
        };
        let members = found.members.iter().enumerate().map(member).collect();
        self.names.structs[ty] = Some(StructNames { name, members });
        self.names.struct_order.push(ty);
    }

    fn program(&mut self, constructed: &[Type]) {
        let m = self.m;
        self.shared = None;
        if m.types.declared().any(|ty| m.types.holds(ty, Holds::STRUCT)) {
            self.name_types_in_use(constructed);
        }
        for &variable in m.globals.iter().filter(|&&variable| m[variable].interface.is_none()) {
            self.names.variables[variable] = self.named_or_numbered(m[variable].name, "global");
        }
        for &function in &m.call_order {
            self.names.functions[function] = match function == m.entry() {
                true => self.names.space.impose("main", 0),
                false => self.named_or_numbered(m[function].name, "function"),
            };
        }
        m.call_order.iter().for_each(|&function| self.locals(function));
    }

    fn name_types_in_use(&mut self, constructed: &[Type]) {
        let m = self.m;
        m.globals
            .iter()
            .filter(|&&variable| m[variable].interface.is_none())
            .for_each(|&variable| self.name_type(m[variable].ty));
        for &function in &m.call_order {
            m[function].parameters.iter().for_each(|&parameter| self.name_type(m[parameter].ty));
            self.name_type(m[function].result);
            for &stmt in &m[function].body {
                if let Stmt::Declare(variable, _) = stmt {
                    self.name_type(m[variable].ty);
                }
            }
        }
        constructed.iter().for_each(|&ty| self.name_type(ty));
    }

    fn named_or_numbered(&mut self, name: Name, stem: &str) -> Identifier {
        let space = &mut self.names.space;
        space.claim(self.m.text(name), 0).unwrap_or_else(|| space.claim_numbered(stem))
    }

    fn locals(&mut self, function: FunctionId) {
        let m = self.m;
        self.names.space.next_round();
        // The names in scope, with an empty one where each scope starts.
        let mut in_scope: SmallVec<[Identifier; 32]> = SmallVec::new();
        for &parameter in &m[function].parameters {
            self.names.variables[parameter] = self.named_or_numbered(m[parameter].name, "p");
            in_scope.push(self.names.variables[parameter]);
        }
        for &stmt in &m[function].body {
            if stmt.closes() || stmt.divides() {
                while let Some(name) = in_scope.pop().filter(|&name| name != Identifier::NONE) {
                    self.names.space.release(name);
                }
            }
            if stmt.opens() || stmt.divides() {
                in_scope.push(Identifier::NONE);
            }
            let (variable, name) = match stmt {
                Stmt::Declare(variable, _) => (variable, self.named_or_numbered(m[variable].name, "t")),
                Stmt::For(_, id) => (m[id].variable, self.counter(m[id].variable)),
                _ => continue,
            };
            self.names.variables[variable] = name;
            in_scope.push(name);
        }
        in_scope.into_iter().for_each(|name| self.names.space.release(name));
    }

    fn counter(&mut self, variable: VariableId) -> Identifier {
        let space = &mut self.names.space;
        let own = space.claim(self.m.text(self.m[variable].name), 0);
        let usual = |space: &mut Namespace| {
            ["i", "j", "k"].into_iter().find(|name| !space.probe(name).1).and_then(|name| space.claim(name, 0))
        };
        own.or_else(|| usual(space)).unwrap_or_else(|| space.claim_numbered("i"))
    }
}

fn container_name(m: &Module, container: VariableId) -> std::borrow::Cow<'_, str> {
    let type_name = m.types.as_struct(m.types.base(m[container].ty)).map(|found| found.name).unwrap_or_default();
    let name = [m[container].name, type_name].into_iter().find(|name| !name.is_empty());
    name.map_or_else(|| positional_name(m, container).into(), |name| m.text(name).into())
}

/// Equal for types of two modules that can be declared by the same text.
fn signature(m: &Module, ty: Type) -> String {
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
