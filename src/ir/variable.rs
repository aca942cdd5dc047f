//! Variables, and what ties the global ones to the host.

use bitflags::bitflags;
use smallvec::SmallVec;

use super::arena::handles;
use super::{Module, Name, Type, Uses, Value};

handles! {
    VariableId;
    /// Handle 0 is the empty interface.
    InterfaceId;
    /// Handle 0 is the empty layout.
    LayoutId;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    /// Holds anything until it is first written. It keeps its value from one trip of a loop to the next.
    Local,
    /// The index of a `For`.
    Counter,
    /// A parameter that takes a copy of a value, or stands for a texture.
    Parameter,
    /// A parameter that stands for the caller's place.
    Reference,
    /// A reference that is always written before it is read.
    Result,
    Private,
    /// A global that keeps its initialiser.
    Constant,
    Input,
    Output,
    /// A plain uniform, a texture or a sampler.
    Uniform,
    /// A uniform block, or an array of them.
    Block,
    PushConstant,
    /// A storage buffer, which is only read.
    Buffer,
}

impl Storage {
    pub fn is_global(self) -> bool {
        !matches!(self, Storage::Local | Storage::Counter) && !self.is_parameter()
    }

    pub fn is_parameter(self) -> bool {
        matches!(self, Storage::Parameter | Storage::Reference | Storage::Result)
    }

    pub fn is_reference(self) -> bool {
        matches!(self, Storage::Reference | Storage::Result)
    }

    pub fn is_uniform(self) -> bool {
        matches!(self, Storage::Uniform | Storage::Block | Storage::PushConstant | Storage::Buffer)
    }

    pub fn is_read_only(self) -> bool {
        self.is_uniform() || matches!(self, Storage::Input | Storage::Constant)
    }

    pub fn is_mutable_global(self) -> bool {
        matches!(self, Storage::Private | Storage::Output)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Variable {
    pub name: Name,
    pub ty: Type,
    pub storage: Storage,
    /// Its one `Op::Variable` expression.
    pub place: Value,
    /// Of a global: the constant that it starts with.
    pub initializer: Option<Value>,
    /// A compiler made it, so nobody will miss it.
    pub temporary: bool,
    /// Each way to a read writes it first, so its earlier contents never matter.
    pub transient: bool,
    /// Medium precision is enough.
    pub relaxed: bool,
    /// False only if no code mentions it.
    pub may_be_used: bool,
    pub interface: InterfaceId,
}

impl Variable {
    pub fn is_local_temporary(&self) -> bool {
        self.temporary && self.storage == Storage::Local
    }

    /// Inputs, outputs and uniforms have one.
    pub fn has_interface(&self) -> bool {
        self.interface != InterfaceId::default()
    }
}

/// What the host's data for an interface variable is.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Origin {
    /// It is a variable of the module, as read.
    #[default]
    Source,
    /// It holds a part of such a variable, which stays in the arena with its type and names.
    Part(Part),
    /// The size of this texture, or of this element of it, as a `vec2`. A `vec3` is a strip's: the size of a
    /// layer, and how many there are.
    TextureSize(VariableId, Option<u32>),
    /// The number of its mip levels, as an int.
    TextureLevels(VariableId, Option<u32>),
    /// The size of the storage buffer that this texture holds, as an int.
    BufferBytes(VariableId),
    /// A parameter of the draw call, as an int.
    Draw(Draw),
    /// The varying that carries the clip distances.
    ClipDistance,
    /// The `vec2` by which the position is divided.
    InputSize,
    /// The height of the picture, as a float.
    TargetHeight,
}

/// Follow `path` from `source`, list the scalars found there in order, and convert each to the variable's own
/// component kind. A `Member` step on an array applies to each element in turn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Part {
    pub source: VariableId,
    pub path: SmallVec<[Step; 2]>,
    /// Matrices are listed row by row.
    pub row_major: bool,
    /// Of a texture: the separate sampler that it was combined with, and the element if that is an array.
    pub sampler: Option<(VariableId, Option<u32>)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    Member(u32),
    /// An array's element or a matrix's column.
    Element(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BuiltIn {
    Position,
    PointSize,
    ClipDistance,
    Draw(Draw),
    /// An output with no effect, such as a clip distance in a module without the capability.
    Ignored,
    VertexIndex,
    InstanceIndex,
    FragCoord,
    PointCoord,
    FrontFacing,
    FragDepth,
    /// One of ES 100's `vec4` colours; its location tells which.
    FragColor,
    /// One that no target has, by its SPIR-V number.
    Other(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(clippy::enum_variant_names, reason = "the names are SPIR-V's")]
pub enum Draw {
    BaseVertex,
    BaseInstance,
    DrawIndex,
    ViewIndex,
}

bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Qualifiers: u16 {
        const FLAT = 1;
        const CENTROID = 1 << 1;
        const NO_PERSPECTIVE = 1 << 2;
        const SAMPLE = 1 << 3;
        const INVARIANT = 1 << 4;
        const ROW_MAJOR = 1 << 5;
        const RELAXED = 1 << 6;
        const STORAGE_BUFFER = 1 << 7;
        /// The second source of dual-source blending.
        const SECOND_SOURCE = 1 << 8;
        /// Of a texture: the module compares with its depths, which the code now does itself.
        const COMPARED = 1 << 9;
        /// Of a uniform: Skia converts it to the working colour space.
        const COLOR = 1 << 15;
    }
}

/// The decorations of a variable or a struct member.
#[derive(Clone, Copy, Debug, Default)]
pub struct Decorations {
    pub built_in: Option<BuiltIn>,
    pub location: Option<u32>,
    pub component: u32,
    pub set: Option<u32>,
    pub binding: Option<u32>,
    pub offset: Option<u32>,
    pub matrix_stride: u32,
    pub qualifiers: Qualifiers,
    /// The decorations inside its type.
    pub layout: LayoutId,
}

/// The decorations on a SPIR-V array or struct type. They are kept apart from `Type`, so that a struct in a buffer
/// and its copy in a function can be one type.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    pub array_stride: u32,
    pub element: LayoutId,
    pub members: Vec<Decorations>,
    /// 8 or 16 for a scalar, vector or matrix whose numbers are narrower in the module than in the IR. Else 0.
    pub narrow_bits: u32,
    pub holds_narrow: bool,
    /// The struct is marked as a storage buffer in the old way, by `BufferBlock`.
    pub is_buffer: bool,
}

impl Module {
    /// Makes a variable an input, an output or a uniform that the host sees.
    #[inline]
    pub fn give_interface(&mut self, variable: VariableId, decorations: Decorations, origin: Origin) {
        if matches!(decorations.built_in, Some(BuiltIn::ClipDistance | BuiltIn::Draw(_))) {
            self.uses |= Uses::LACKING_BUILT_IN;
        }
        self.origins.push(origin);
        self[variable].interface = self.decorations.push(decorations);
    }

    #[inline]
    pub fn decorations(&self, variable: VariableId) -> Decorations {
        self.decorations[self[variable].interface]
    }

    #[inline]
    pub fn built_in(&self, variable: VariableId) -> Option<BuiltIn> {
        self.decorations(variable).built_in
    }

    #[inline]
    pub fn origin(&self, variable: VariableId) -> &Origin {
        &self.origins[self[variable].interface]
    }

    pub fn decorations_mut(&mut self, variable: VariableId) -> &mut Decorations {
        if !self[variable].has_interface() {
            self.give_interface(variable, Decorations::default(), Origin::Source);
        }
        &mut self.decorations[self.variables[variable].interface]
    }
}
