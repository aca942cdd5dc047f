//! Types. Equal types have equal handles, except that structs are told apart by name too.

use bitflags::bitflags;
use rustc_hash::FxHashMap;

use super::Name;
use super::arena::handles;
use crate::reflection::DataType;
pub use crate::reflection::ScalarType as Scalar;

handles! {
    /// Void, scalars, vectors and matrices have fixed handles, so their shape needs no lookup.
    Type;
}

const FIRST_VECTOR: u32 = 1;
const FIRST_MATRIX: u32 = 17;
const FIRST_DECLARED: u32 = 26;
/// Most modules declare no more types than this, and a search through them is quicker than a hash table.
pub const FEW_TYPES: usize = 16;

/// By handle, up to the declared types.
const BASIC_KINDS: [Kind; FIRST_DECLARED as usize] = {
    let (mut kinds, mut handle) = ([Kind::Void; FIRST_DECLARED as usize], FIRST_VECTOR);
    while handle < FIRST_DECLARED {
        kinds[handle as usize] = match Type(handle).dimensions() {
            Some((columns, rows)) => Kind::Matrix(columns, rows),
            None => Kind::Vector(Scalar::ALL[(handle - FIRST_VECTOR) as usize / 4], Type(handle).width()),
        };
        handle += 1;
    }
    kinds
};

impl Type {
    pub const VOID: Type = Type(0);
    pub const FLOAT: Type = Type::vector(Scalar::Float, 1);
    pub const VEC2: Type = Type::vector(Scalar::Float, 2);
    pub const VEC3: Type = Type::vector(Scalar::Float, 3);
    pub const VEC4: Type = Type::vector(Scalar::Float, 4);
    pub const INT: Type = Type::vector(Scalar::Int, 1);
    pub const UINT: Type = Type::vector(Scalar::Uint, 1);
    pub const BOOL: Type = Type::vector(Scalar::Bool, 1);

    /// A width of 1 gives the scalar.
    pub const fn vector(scalar: Scalar, width: u32) -> Type {
        Type(FIRST_VECTOR + scalar as u32 * 4 + width - 1)
    }

    pub const fn matrix(columns: u32, rows: u32) -> Type {
        Type(FIRST_MATRIX + (columns - 2) * 3 + rows - 2)
    }

    /// The component kind of a scalar, vector or matrix.
    #[inline]
    pub fn scalar(self) -> Option<Scalar> {
        match self.0 {
            FIRST_VECTOR..FIRST_MATRIX => Some(Scalar::ALL[(self.0 - FIRST_VECTOR) as usize / 4]),
            FIRST_MATRIX..FIRST_DECLARED => Some(Scalar::Float),
            _ => None,
        }
    }

    /// 1 for a scalar, 2 to 4 for a vector, 0 for anything else.
    pub const fn width(self) -> u32 {
        let index = self.0.wrapping_sub(FIRST_VECTOR);
        if index < FIRST_MATRIX - FIRST_VECTOR { index % 4 + 1 } else { 0 }
    }

    /// A matrix's columns and rows.
    pub const fn dimensions(self) -> Option<(u32, u32)> {
        if self.is_matrix() { Some(((self.0 - FIRST_MATRIX) / 3 + 2, (self.0 - FIRST_MATRIX) % 3 + 2)) } else { None }
    }

    #[inline]
    pub fn is(self, scalar: Scalar) -> bool {
        self.0.wrapping_sub(Type::vector(scalar, 1).0) < 4 || (scalar == Scalar::Float && self.is_matrix())
    }

    pub fn is_integer(self) -> bool {
        (Type::INT.0..Type::BOOL.0).contains(&self.0)
    }

    /// Whether it is an array, a struct, a texture or a sampler.
    pub fn is_declared(self) -> bool {
        self.0 >= FIRST_DECLARED
    }

    pub fn is_non_square(self) -> bool {
        self.is_matrix() && !(self.0 - FIRST_MATRIX).is_multiple_of(4)
    }

    pub const fn is_matrix(self) -> bool {
        self.0.wrapping_sub(FIRST_MATRIX) < FIRST_DECLARED - FIRST_MATRIX
    }

    /// The scalar or vector of the same width with other components.
    pub fn with_scalar(self, scalar: Scalar) -> Type {
        if self.width() == 0 { self } else { Type::vector(scalar, self.width()) }
    }

    /// The vector of the same components with another width.
    #[inline]
    pub fn with_width(self, width: u32) -> Type {
        match self.width() {
            0 => self.scalar().map_or(self, |scalar| Type::vector(scalar, width)),
            own => Type(self.0 - own + width),
        }
    }

    #[inline]
    pub fn data_type(self) -> Option<DataType> {
        match *BASIC_KINDS.get(self.0 as usize)? {
            Kind::Vector(scalar, rows) => Some(DataType { scalar, rows, columns: 1 }),
            Kind::Matrix(columns, rows) => Some(DataType { scalar: Scalar::Float, rows, columns }),
            _ => None,
        }
    }

    pub fn from_data_type(data: DataType) -> Type {
        if data.columns > 1 { Type::matrix(data.columns, data.rows) } else { Type::vector(data.scalar, data.rows) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Dimension {
    Line,
    LayeredLine,
    Flat,
    Layered,
    Volume,
    Cube,
    LayeredCube,
    /// A subpass input. A fetch's coordinate counts from the pixel.
    Attachment,
}

impl Dimension {
    pub fn is_layered(self) -> bool {
        matches!(self, Dimension::LayeredLine | Dimension::Layered | Dimension::LayeredCube)
    }

    pub fn is_cube(self) -> bool {
        matches!(self, Dimension::Cube | Dimension::LayeredCube)
    }

    /// Whether GLSL ES has it in any version.
    pub fn is_in_glsl_es(self) -> bool {
        matches!(self, Dimension::Flat | Dimension::Layered | Dimension::Volume | Dimension::Cube)
    }

    /// The components of a coordinate, the layer included.
    pub fn coordinates(self) -> u32 {
        self.axes() + u32::from(self.is_layered())
    }

    /// The components of a gradient or an offset.
    pub fn axes(self) -> u32 {
        match self {
            Dimension::Line | Dimension::LayeredLine => 1,
            Dimension::Flat | Dimension::Layered | Dimension::Attachment => 2,
            Dimension::Volume | Dimension::Cube | Dimension::LayeredCube => 3,
        }
    }

    /// The components of a size.
    pub fn extents(self) -> u32 {
        self.coordinates() - u32::from(self.is_cube())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Image {
    pub dimension: Dimension,
    pub texel: Scalar,
    /// Follows from how the texture is sampled; a module's own depth flag is only a hint.
    pub shadow: bool,
    /// Whether it comes with a sampler.
    pub combined: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Member {
    pub name: Name,
    pub ty: Type,
}

#[derive(Clone, Debug)]
pub struct Struct {
    pub name: Name,
    pub members: Vec<Member>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Void,
    /// A scalar if the width is 1.
    Vector(Scalar, u32),
    /// Columns and rows.
    Matrix(u32, u32),
    Array(Type, u32),
    /// The last member of a storage buffer. Only places have such a type.
    RuntimeArray(Type),
    /// Its members come from [`Types::members`].
    Struct(u32),
    Image(Image),
    Sampler,
}

bitflags! {
    /// What a type is or holds, at any depth.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Holds: u16 {
        const ARRAY = 1;
        const STRUCT = 1 << 1;
        const OPAQUE = 1 << 2;
        const NON_SQUARE = 1 << 3;
        const NESTED_ARRAY = 1 << 4;
        const EMPTY_STRUCT = 1 << 5;
        const BOOL = 1 << 6;
        const INTEGER = 1 << 7;
        const MATRIX = 1 << 8;
        const RUNTIME_ARRAY = 1 << 9;
        /// A texture of a shape that GLSL ES does not have.
        const FOREIGN_TEXTURE = 1 << 10;
    }
}

/// Worked out once, because a walk over shared members can take exponential time.
#[derive(Clone, Copy, Debug, Default)]
pub struct Summary {
    pub holds: Holds,
    /// Scalars and opaque handles, saturating. An empty struct counts as one.
    pub slots: u32,
    /// Levels of arrays and structs.
    pub depth: u16,
    /// Levels of structs.
    pub struct_depth: u16,
}

#[derive(Clone, Debug, Default)]
pub struct Types {
    declared: Vec<(Kind, Summary)>,
    structs: Vec<Struct>,
    /// Those after the first few.
    interned: FxHashMap<Kind, Type>,
}

impl Types {
    /// The number of handles so far. A type's parts always have lower handles than it has.
    pub fn len(&self) -> usize {
        FIRST_DECLARED as usize + self.declared.len()
    }

    pub fn declared(&self) -> impl Iterator<Item = Type> + use<> {
        (FIRST_DECLARED..self.len() as u32).map(Type)
    }

    #[inline]
    pub fn kind(&self, ty: Type) -> Kind {
        *BASIC_KINDS.get(ty.0 as usize).unwrap_or_else(|| &self.declared[(ty.0 - FIRST_DECLARED) as usize].0)
    }

    /// `Void` for a type that is not declared, which is quicker to tell.
    #[inline]
    fn declared_kind(&self, ty: Type) -> Kind {
        self.declared.get(ty.0.wrapping_sub(FIRST_DECLARED) as usize).map_or(Kind::Void, |declared| declared.0)
    }

    #[inline]
    pub fn summary(&self, ty: Type) -> Summary {
        if ty.0 >= FIRST_DECLARED {
            return self.declared[(ty.0 - FIRST_DECLARED) as usize].1;
        }
        let (holds, slots) = match ty.dimensions() {
            Some((columns, rows)) if columns != rows => (Holds::MATRIX | Holds::NON_SQUARE, columns * rows),
            Some((columns, rows)) => (Holds::MATRIX, columns * rows),
            None if ty.is_integer() => (Holds::INTEGER, ty.width()),
            None if ty.is(Scalar::Bool) => (Holds::BOOL, ty.width()),
            None => (Holds::empty(), ty.width()),
        };
        Summary { holds, slots, depth: 0, struct_depth: 0 }
    }

    #[inline]
    pub fn holds(&self, ty: Type, any_of: Holds) -> bool {
        let may_be_basic = any_of.intersects(Holds::NON_SQUARE | Holds::BOOL | Holds::INTEGER | Holds::MATRIX);
        (may_be_basic || ty.is_declared()) && self.summary(ty).holds.intersects(any_of)
    }

    fn declare(&mut self, kind: Kind, summary: Summary) -> Type {
        self.declared.reserve(if self.declared.is_empty() { FEW_TYPES } else { 1 });
        self.declared.push((kind, summary));
        Type(self.len() as u32 - 1)
    }

    fn intern(&mut self, kind: Kind, summary: Summary) -> Type {
        let searched = self.declared().zip(&self.declared).take(FEW_TYPES).find(|(_, declared)| declared.0 == kind);
        if let Some(known) = searched.map(|(ty, _)| ty).or_else(|| self.interned.get(&kind).copied()) {
            return known;
        }
        let ty = self.declare(kind, summary);
        if self.declared.len() > FEW_TYPES {
            self.interned.insert(kind, ty);
        }
        ty
    }

    pub fn array(&mut self, element: Type, length: u32) -> Type {
        let mut summary = self.summary(element);
        summary.holds |= Holds::ARRAY;
        if self.as_array(element).is_some() {
            summary.holds |= Holds::NESTED_ARRAY;
        }
        summary.slots = summary.slots.saturating_mul(length);
        summary.depth += 1;
        self.intern(Kind::Array(element, length), summary)
    }

    pub fn runtime_array(&mut self, element: Type) -> Type {
        let mut summary = self.summary(element);
        (summary.holds, summary.depth) = (summary.holds | Holds::RUNTIME_ARRAY, summary.depth + 1);
        self.intern(Kind::RuntimeArray(element), summary)
    }

    pub fn image(&mut self, image: Image) -> Type {
        let holds =
            if image.dimension.is_in_glsl_es() { Holds::OPAQUE } else { Holds::OPAQUE | Holds::FOREIGN_TEXTURE };
        self.intern(Kind::Image(image), Summary { holds, slots: 1, ..Summary::default() })
    }

    pub fn sampler(&mut self) -> Type {
        self.intern(Kind::Sampler, Summary { holds: Holds::OPAQUE, slots: 1, ..Summary::default() })
    }

    pub fn structure(&mut self, name: Name, members: Vec<Member>) -> Type {
        let mut summary = Summary { holds: Holds::STRUCT, slots: 0, depth: 1, struct_depth: 1 };
        for member in &members {
            let inner = self.summary(member.ty);
            summary.holds |= inner.holds;
            summary.slots = summary.slots.saturating_add(inner.slots);
            summary.depth = summary.depth.max(inner.depth + 1);
            summary.struct_depth = summary.struct_depth.max(inner.struct_depth + 1);
        }
        if members.is_empty() {
            summary.holds |= Holds::EMPTY_STRUCT;
            summary.slots = 1;
        }
        self.structs.push(Struct { name, members });
        self.declare(Kind::Struct(self.structs.len() as u32 - 1), summary)
    }

    /// `renamed` differs from the struct `ty` only in names.
    pub fn rename(&mut self, ty: Type, renamed: Struct) {
        if let Kind::Struct(index) = self.declared_kind(ty) {
            self.structs[index as usize] = renamed;
        }
    }

    #[inline]
    pub fn as_struct(&self, ty: Type) -> Option<&Struct> {
        match self.declared_kind(ty) {
            Kind::Struct(index) => Some(&self.structs[index as usize]),
            _ => None,
        }
    }

    #[inline]
    pub fn as_array(&self, ty: Type) -> Option<(Type, u32)> {
        match self.declared_kind(ty) {
            Kind::Array(element, length) => Some((element, length)),
            _ => None,
        }
    }

    #[inline]
    pub fn as_image(&self, ty: Type) -> Option<Image> {
        match self.declared_kind(ty) {
            Kind::Image(image) => Some(image),
            _ => None,
        }
    }

    /// Empty for anything but a struct.
    pub fn name(&self, ty: Type) -> Name {
        self.as_struct(ty).map(|found| found.name).unwrap_or_default()
    }

    /// Empty for anything but a struct.
    #[inline]
    pub fn members(&self, ty: Type) -> &[Member] {
        self.as_struct(ty).map_or(&[], |found| &found.members)
    }

    /// The type under any arrays.
    pub fn base(&self, mut ty: Type) -> Type {
        while let Some((element, _)) = self.as_array(ty) {
            ty = element;
        }
        ty
    }

    /// How many components, columns, elements or members it has; 0 for a scalar.
    #[inline]
    pub fn part_count(&self, ty: Type) -> u32 {
        match self.kind(ty) {
            Kind::Vector(_, count @ 2..) | Kind::Matrix(count, _) | Kind::Array(_, count) => count,
            Kind::RuntimeArray(_) => i32::MAX as u32,
            _ => self.members(ty).len() as u32,
        }
    }

    /// The type of a component, column, element or member. `None` if there is no such part.
    #[inline]
    pub fn part(&self, ty: Type, index: u32) -> Option<Type> {
        match self.kind(ty) {
            Kind::Vector(scalar, width @ 2..) if index < width => Some(Type::vector(scalar, 1)),
            Kind::Matrix(columns, rows) if index < columns => Some(Type::vector(Scalar::Float, rows)),
            Kind::Array(element, length) if index < length => Some(element),
            Kind::RuntimeArray(element) => Some(element),
            _ => self.members(ty).get(index as usize).map(|member| member.ty),
        }
    }
}
