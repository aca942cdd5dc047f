//! Decides what everything is called. The interface comes first, so its names depend on nothing in the code.

mod interface;
mod shared;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

pub use self::shared::SharedNames;
use self::shared::signature;
pub use super::identifiers::Identifier;
use super::identifiers::{Namespace, Owner};
use crate::ir::*;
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

fn is_varying(m: &Module, variable: VariableId) -> bool {
    m[variable].storage == if m.stage == Stage::Vertex { Storage::Output } else { Storage::Input }
}

impl Namer<'_> {
    fn claim_or(&mut self, wanted: &str, owner: Owner, fallback: impl FnOnce() -> String) -> Identifier {
        let space = &mut self.names.space;
        space.claim(wanted, owner).or_else(|| space.claim(&fallback(), owner)).unwrap_or_default()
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
