//! A random program, as a tree that can be evaluated, assembled and shrunk.

use std::ops::Range;

use rspirv::spirv::{BuiltIn, GlslStd450Op, Op, StorageClass};

use super::layout::{Layout, vectors};
use super::texture::{Lookup, Shape, Texture};
use super::types::{Packing, Type, Words};

pub type VariableId = usize;
pub type FunctionId = usize;

/// The uniform block.
pub const UNIFORMS: VariableId = 0;

#[derive(Clone, Debug)]
pub struct Program {
    pub stage: Stage,
    pub variables: Vec<Variable>,
    /// The entry point is last.
    pub functions: Vec<Function>,
    pub textures: Vec<Texture>,
    pub style: Style,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// It puts a point on the pixel whose column is its vertex index, and whose row is its instance index,
    /// each less its base.
    Vertex,
    Fragment,
}

/// The habits of a producer. They change the module, and not what it draws.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub minor_version: u8,
    pub names: bool,
    /// What the names of variables, functions, structs and members are drawn from.
    pub vocabulary: &'static [&'static str],
    pub name_seed: u64,
    pub separate_samplers: bool,
    pub null_constants: bool,
    /// The members of a storage buffer are `NonWritable`.
    pub marks_read_only: bool,
    /// An empty arm has no block of its own.
    pub direct_edges: bool,
    /// A loop's header holds the start of its body.
    pub full_headers: bool,
    /// A loop with no `continue` has an empty continue block, or none.
    pub empty_latches: bool,
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub name: &'static str,
    pub ty: Type,
    pub home: Home,
    pub role: Option<Role>,
    /// Of a block, a texture or a stage input: the value to draw with.
    pub initializer: Option<Words>,
    /// Of a block.
    pub layout: Option<Layout>,
    /// It is a storage buffer, which before SPIR-V 1.3 has the class of a uniform block.
    pub is_storage: bool,
}

/// How a variable is tied to the world outside.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Location(u32),
    /// In set 0.
    Binding(u32),
    /// The `vec2` at location 0 that runs from 0 to 1 across the picture.
    Uv,
    FragCoord,
    VertexIndex,
    InstanceIndex,
    /// The base vertex, the base instance, the draw index or the view index.
    Draw(BuiltIn),
    Position,
    PointSize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Home {
    /// It becomes values and phis. Only constants may index it.
    Register,
    Memory(StorageClass),
    /// A parameter that stands for the caller's variable.
    Pointer(StorageClass),
}

pub const LOCAL: Home = Home::Memory(StorageClass::Function);
pub const PRIVATE: Home = Home::Memory(StorageClass::Private);

#[derive(Clone, Debug)]
pub struct Function {
    pub name: &'static str,
    pub parameters: Vec<VariableId>,
    pub locals: Range<VariableId>,
    pub result: Option<Type>,
    pub body: Vec<Stmt>,
}

/// It has no effects and no control flow.
#[derive(Clone, Debug)]
pub struct Expr {
    pub ty: Type,
    pub node: Node,
    pub operands: Vec<Expr>,
    pub extent: Extent,
}

#[derive(Clone, Debug)]
pub enum Node {
    Constant(Words),
    /// A part of a variable; the operands are the indices. This is also how a place is written.
    Load(VariableId),
    Core(Op),
    Glsl(GlslStd450Op),
    Extract(Vec<u32>),
    /// The operands are the new part, then the composite.
    Insert(Vec<u32>),
    Shuffle(Vec<u32>),
    Lookup(Lookup),
    /// Of the array that ends a storage buffer.
    Length(VariableId),
    Pack(Packing),
    /// Each float is scaled back to its field, since most are not exact.
    Unpack(Packing),
}

pub fn is_dot_product(op: Op) -> bool {
    matches!(op, Op::SDot | Op::UDot | Op::SUDot | Op::SDotAccSat | Op::UDotAccSat | Op::SUDotAccSat)
}

/// Each float of a value is a multiple of `2^-fraction`, no further from zero than `2^magnitude`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Extent {
    pub magnitude: u32,
    pub fraction: u32,
}

#[derive(Clone, Debug)]
pub enum Stmt {
    Store(Expr, Expr),
    /// `place op= value`, through one access chain.
    Update(Expr, Op, Expr),
    /// Makes a variable undefined.
    Forget(VariableId),
    /// The argument for a pointer is a place, with no indices unless it is a texture.
    Call {
        function: FunctionId,
        arguments: Vec<Expr>,
        result: Option<VariableId>,
    },
    /// Both arms go on to `tail`, which lies before the merge block.
    If {
        condition: Expr,
        accept: Vec<Stmt>,
        reject: Vec<Stmt>,
        tail: Vec<Stmt>,
    },
    Switch(Expr, Vec<Case>),
    /// After `latch`, the loop ends if `until` is met.
    Loop {
        body: Vec<Stmt>,
        latch: Vec<Stmt>,
        until: Option<Test>,
    },
    Jump(Jump),
    /// A conditional branch with no merge instruction.
    JumpIf(Test, Jump),
    Return(Option<Expr>),
    Kill,
    Demote,
}

/// It is met when the condition has the given value.
#[derive(Clone, Debug)]
pub struct Test(pub Expr, pub bool);

/// It falls through to the next.
#[derive(Clone, Debug)]
pub struct Case {
    pub literals: Vec<u32>,
    pub default: bool,
    pub body: Vec<Stmt>,
}

/// Each applies to the innermost construct of its kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Jump {
    Break,
    Continue,
    EndSwitch,
    EndIf,
}

impl Program {
    pub fn find(&self, role: Role) -> Option<VariableId> {
        self.variables.iter().position(|variable| variable.role == Some(role))
    }

    pub fn outputs(&self) -> impl Iterator<Item = (VariableId, Role)> {
        let outputs = self.variables.iter().enumerate().filter(|(_, it)| it.home == Home::Memory(StorageClass::Output));
        outputs.filter_map(|(id, output)| Some((id, output.role?)))
    }

    /// It is 0 unless the program has the built-in.
    pub(crate) fn draw_parameter(&self, built_in: BuiltIn) -> u32 {
        let value = self.find(Role::Draw(built_in)).and_then(|variable| self.variables[variable].initializer.as_ref());
        value.map_or(0, |words| words[0])
    }

    /// That of the uniform block. The textures and storage buffers follow it.
    pub fn first_binding(&self) -> u32 {
        let Some(Role::Binding(binding)) = self.variables[UNIFORMS].role else { panic!("the block has no binding") };
        binding
    }

    /// Of a fragment stage with several colours, the location of the one to ask an SkSL effect for.
    pub fn shown_color(&self) -> Option<u32> {
        let count: usize = self.outputs().map(|(output, _)| vectors(&self.variables[output].ty).len()).sum();
        (self.stage == Stage::Fragment && count > 1).then(|| (self.style.name_seed % count as u64) as u32)
    }

    /// Gives each texture all its levels. Only a level count tells the difference.
    pub fn with_mip_chains(mut self) -> Program {
        for texture in self.textures.iter_mut().filter(|texture| texture.shape != Shape::Attachment) {
            let [width, height, layers] = texture.size;
            texture.levels = 1 + width.max(height).max(if texture.shape == Shape::Volume { layers } else { 1 }).ilog2();
        }
        self
    }

    /// The elements of a texture variable.
    pub fn textures_of(&self, variable: &Variable) -> impl Iterator<Item = &Texture> {
        variable.initializer.iter().flatten().map(|&handle| &self.textures[handle as usize])
    }
}

impl Variable {
    /// The scalars of its initialiser.
    pub fn numbers(&self) -> Vec<f64> {
        self.ty
            .kinds()
            .into_iter()
            .zip(self.initializer.iter().flatten())
            .map(|(kind, &bits)| kind.number(bits))
            .collect()
    }

    /// The member that is an array of unknown length.
    pub fn open_member(&self) -> Option<u32> {
        self.layout.filter(|layout| layout.open_ended).map(|_| self.ty.part_count() - 1)
    }

    /// What hosts call it, if it is a parameter of the draw.
    pub fn parameter_name(&self) -> Option<&'static str> {
        let Some(Role::Draw(built_in)) = self.role else { return None };
        Some(match built_in {
            BuiltIn::BaseVertex => "base_vertex",
            BuiltIn::BaseInstance => "base_instance",
            BuiltIn::DrawIndex => "draw_index",
            _ => "view_index",
        })
    }

    pub fn is_push_constant(&self) -> bool {
        self.home == Home::Memory(StorageClass::PushConstant)
    }
}

impl Expr {
    pub fn new(ty: Type, node: Node, operands: Vec<Expr>) -> Expr {
        Expr { ty, node, operands, extent: Extent::default() }
    }

    /// A constant with these bits in every scalar.
    pub fn splat(ty: &Type, bits: u32) -> Expr {
        Expr::new(ty.clone(), Node::Constant(Words::from_elem(bits, ty.size())), Vec::new())
    }

    /// The first scalar of a constant.
    pub fn literal(&self) -> Option<u32> {
        match &self.node {
            Node::Constant(words) => Some(words[0]),
            _ => None,
        }
    }

    /// The variable under a place.
    pub fn root(&self) -> VariableId {
        match self.node {
            Node::Load(variable) => variable,
            _ => panic!("{self:?} is not a place"),
        }
    }
}

impl Stmt {
    pub fn blocks(&self) -> Vec<&Vec<Stmt>> {
        match self {
            Stmt::If { accept, reject, tail, .. } => vec![accept, reject, tail],
            Stmt::Switch(_, cases) => cases.iter().map(|case| &case.body).collect(),
            Stmt::Loop { body, latch, .. } => vec![body, latch],
            _ => Vec::new(),
        }
    }

    /// Visits this statement and all those inside it.
    pub fn walk(&self, visit: &mut impl FnMut(&Stmt)) {
        visit(self);
        self.blocks().into_iter().flatten().for_each(|inner| inner.walk(visit));
    }
}
