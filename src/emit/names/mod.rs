//! Decides what everything is called. The interface comes first, so its names depend on nothing in the code.

mod interface;
mod renames;
mod shared;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

pub use self::renames::{Renames, Unrenamed};
pub use self::shared::SharedNames;
use self::shared::signature;
pub use super::identifiers::Identifier;
use super::identifiers::{Namespace, Owner};
use crate::ir::*;
use crate::targets::Profile;
use crate::{Options, Stage};

#[derive(Clone, Default)]
pub struct StructNames {
    pub name: Identifier,
    pub members: SmallVec<[Identifier; 6]>,
}

#[derive(Clone)]
pub struct Names {
    pub space: Namespace,
    variables: Arena<VariableId, Identifier>,
    functions: PerFunction<Identifier>,
    /// The structs to declare, each after its members' types.
    pub struct_order: Vec<Type>,
    structs: Arena<Type, Option<StructNames>>,
    /// Sorted.
    blocks: Vec<(VariableId, StructNames)>,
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
    pub fn new(m: &Module, options: &Options, renames: &Renames, shared: Option<&mut SharedNames>) -> Names {
        let names = Names {
            space: Namespace::new(Profile::of(options.target).emitter, 16 + m.variables.len().min(256)),
            variables: m.variables.table(Identifier::default()),
            functions: m.per_function(Identifier::default()),
            struct_order: Vec::new(),
            structs: Arena::default(),
            blocks: Vec::new(),
        };
        let mut namer = Namer { m, names, options, shared, identities: FxHashSet::default(), owners: 0 };
        namer.interface();
        namer.rename(renames);
        namer.program();
        namer.names.space.pad();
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
        self.blocks.binary_search_by_key(&block, |named| named.0).ok().map(|index| &self.blocks[index].1)
    }
}

fn is_varying(m: &Module, variable: VariableId) -> bool {
    m[variable].storage == if m.stage == Stage::Vertex { Storage::Output } else { Storage::Input }
}

impl Namer<'_> {
    fn claim_or(&mut self, wanted: &[u8], owner: Owner, fallback: impl FnOnce() -> String) -> Identifier {
        let space = &mut self.names.space;
        match space.claim(wanted, owner) {
            Some(name) => name,
            None => space.claim(fallback().as_bytes(), owner).unwrap_or_default(),
        }
    }

    /// Claims a name of the global scope, again and again until it is one that the consumer can keep apart.
    fn global(&mut self, is_uniform: bool, claim: impl Fn(&mut Self) -> Identifier) -> Identifier {
        loop {
            let name = claim(self);
            if Profile::of(self.options.target).keeps_global_names
                || self.names.space.claim_as_renamed(name, is_uniform)
            {
                return name;
            }
        }
    }

    fn function(&mut self, name: Name) -> Identifier {
        let first = self.named_or_numbered(name, "function");
        if self.names.space.is_overload(first) { self.named_or_numbered(name, "function") } else { first }
    }

    fn member(&mut self, member: &Member, index: usize, owner: Owner) -> Identifier {
        self.claim_or(self.m.bytes(member.name), owner, || ["m", itoa::Buffer::new().format(index)].concat())
    }

    /// Names a struct and the structs in it, the first time that it is met.
    fn name_type(&mut self, ty: Type) {
        let (m, ty) = (self.m, self.m.types.base(ty));
        let Some(found) = m.types.as_struct(ty).filter(|_| self.names.structs.entry(ty).is_none()) else { return };
        found.members.iter().for_each(|member| self.name_type(member.ty));
        let name = self.share(
            |_| signature(m, ty),
            0,
            |it| it.global(false, |it| it.claim_or(m.bytes(found.name), 0, || "Struct".to_owned())),
        );
        self.owners += 1;
        let owner = self.owners;
        let member = |(index, member): (usize, &Member)| self.member(member, index, owner);
        let members = found.members.iter().enumerate().map(member).collect();
        self.names.structs[ty] = Some(StructNames { name, members });
        self.names.struct_order.push(ty);
    }

    fn program(&mut self) {
        let m = self.m;
        self.shared = None;
        if m.types.declared().any(|ty| m.types.holds(ty, Holds::STRUCT)) {
            self.name_types_in_use();
        }
        for &variable in m.globals.iter().filter(|&&variable| !m[variable].has_interface()) {
            self.names.variables[variable] = self.global(false, |it| it.named_or_numbered(m[variable].name, "global"));
        }
        for &function in &m.call_order {
            self.names.functions[function] = match function == m.entry() {
                true => self.names.space.impose("main", 0),
                false => self.global(false, |it| it.function(m[function].name)),
            };
        }
        m.call_order.iter().for_each(|&function| self.locals(function));
    }

    fn name_types_in_use(&mut self) {
        let m = self.m;
        m.globals
            .iter()
            .filter(|&&variable| !m[variable].has_interface())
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
        if m.uses(Uses::CONSTRUCTED_STRUCT) {
            m.statements().flat_map(|stmt| m.trees_of(stmt)).for_each(|tree| self.name_constructed_types(tree));
        }
    }

    /// No variable need have the type that an expression builds.
    fn name_constructed_types(&mut self, tree: Value) {
        let (m, tree) = (self.m, self.m.under_parts(tree));
        if matches!(m.op(tree), Op::Construct | Op::Zero) {
            self.name_type(m.ty(tree));
        }
        if !m[tree].constant {
            m.operands(tree).iter().for_each(|&operand| self.name_constructed_types(operand));
        }
    }

    fn named_or_numbered(&mut self, name: Name, stem: &str) -> Identifier {
        let space = &mut self.names.space;
        space.claim(self.m.bytes(name), 0).unwrap_or_else(|| space.claim_numbered(stem))
    }

    fn locals(&mut self, function: FunctionId) {
        let m = self.m;
        self.names.space.open_scope();
        for &parameter in &m[function].parameters {
            self.names.variables[parameter] = self.named_or_numbered(m[parameter].name, "p");
        }
        for &stmt in &m[function].body {
            if let Stmt::Declare(variable, _) = stmt {
                self.names.variables[variable] = self.named_or_numbered(m[variable].name, "t");
            } else if !stmt.is_plain() {
                if stmt.closes() || stmt.divides() {
                    self.names.space.close_scope();
                }
                if stmt.opens() || stmt.divides() {
                    self.names.space.open_scope();
                }
                if let Stmt::For(_, id) = stmt {
                    self.names.variables[m[id].variable] = self.counter(m[id].variable);
                }
            }
        }
        self.names.space.close_scope();
    }

    fn counter(&mut self, variable: VariableId) -> Identifier {
        let space = &mut self.names.space;
        let own = space.claim(self.m.bytes(self.m[variable].name), 0);
        let usual = |space: &mut Namespace| {
            let free = [b"i", b"j", b"k"].into_iter().find(|name| {
                let fingerprint = space.fingerprint(*name);
                !space.is_taken(fingerprint)
            });
            space.claim(free?, 0)
        };
        own.or_else(|| usual(space)).unwrap_or_else(|| space.claim_numbered("i"))
    }
}
