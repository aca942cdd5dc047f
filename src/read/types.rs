//! Type declarations.

use std::hash::{Hash, Hasher};

use rspirv::spirv::{self, Dim, StorageClass};
use rustc_hash::FxHasher;
use smallvec::SmallVec;

use super::Reader;
use super::annotations::Annotations;
use super::ids::Definition;
use super::stream::Instruction;
use crate::diagnostic::Result;
use crate::ir::*;
use crate::{Code, Error};

const DEEPEST_TYPE: u16 = 255;
const MOST_SCALARS: u32 = 1 << 20;

impl Reader<'_> {
    pub(super) fn type_definition(&mut self, inst: Instruction) -> Result<Definition> {
        let plain = |ty| Ok(Definition::Type(ty, LayoutId::default()));
        match inst.op {
            spirv::Op::TypeVoid => plain(Type::VOID),
            spirv::Op::TypeBool => plain(Type::BOOL),
            spirv::Op::TypeInt => match inst.exactly()? {
                [_, bits @ (8 | 16 | 32), signed] => {
                    Ok(self.number_type(if signed == 0 { Type::UINT } else { Type::INT }, bits))
                }
                [_, bits, _] => {
                    Err(Error::unsupported(format_args!("{bits}-bit integers")).with_help("use int or uint"))
                }
            },
            spirv::Op::TypeFloat => match *inst.operands {
                [_, bits @ (16 | 32)] => Ok(self.number_type(Type::FLOAT, bits)),
                [_, bits] => Err(Error::unsupported(format_args!("{bits}-bit floats")).with_help("use float")),
                [_, _, _] => {
                    Err(Error::unsupported("floats with another encoding than IEEE 754's").with_help("use float"))
                }
                _ => Err(inst.wrong_length()),
            },
            spirv::Op::TypeVector => match (self.laid_out_type(inst.word(1)?)?, inst.word(2)?) {
                ((component, layout), width @ 2..=4) if component.width() == 1 => {
                    Ok(Definition::Type(component.with_width(width), layout))
                }
                _ => Err(Error::invalid("a vector must have 2 to 4 scalar components")),
            },
            spirv::Op::TypeMatrix => match (self.laid_out_type(inst.word(1)?)?, inst.word(2)?) {
                ((column, layout), count @ 2..=4) if column.width() > 1 && column.is(Scalar::Float) => {
                    Ok(Definition::Type(Type::matrix(count, column.width()), layout))
                }
                _ => Err(Error::invalid("a matrix must have 2 to 4 columns of floats")),
            },
            spirv::Op::TypeImage => plain(self.image_type(inst)?),
            spirv::Op::TypeSampler => plain(self.m.types.sampler()),
            spirv::Op::TypeSampledImage => {
                let image = self.m.types.as_image(self.ty(inst.word(1)?)?).ok_or_else(|| inst.wrong_types())?;
                plain(self.m.types.image(Image { combined: true, ..image }))
            }
            spirv::Op::TypeArray | spirv::Op::TypeRuntimeArray => self.array_type(inst),
            spirv::Op::TypeStruct => self.struct_type(inst),
            _ => Err(inst.unsupported()),
        }
    }

    #[inline]
    pub(super) fn pointer_type(&mut self, inst: Instruction) -> Result<Definition> {
        use StorageClass::*;
        let [_, class, pointee] = inst.exactly()?;
        match StorageClass::from_u32(class) {
            Some(Function | Private | Input | Output | Uniform | UniformConstant | PushConstant | StorageBuffer) => {}
            Some(other) => return Err(Error::unsupported(format_args!("{other:?} storage"))),
            None => return Err(Error::invalid(format!("{class} is not a storage class"))),
        }
        let (ty, layout) = self.part_type(pointee)?;
        Ok(Definition::PointerType(ty, layout))
    }

    /// The type of a member, an element or a pointee.
    #[inline]
    fn part_type(&self, id: u32) -> Result<(Type, LayoutId)> {
        match self.definition(id) {
            // Only pointers to physical storage may be declared later.
            Definition::Undefined => Err(Error::unsupported(format_args!("a type that refers ahead, to id {id}"))),
            Definition::Type(Type::VOID, _) => Err(Error::unsupported("data of the type void")),
            Definition::Type(ty, layout) => Ok((ty, layout)),
            _ => Err(self.misused(id, "a type")),
        }
    }

    fn image_type(&mut self, inst: Instruction) -> Result<Type> {
        let ([_, texel, dim, _depth, arrayed, multisampled, sampled], _) = inst.split()?;
        let dimension = match (Dim::from_u32(dim), arrayed != 0) {
            _ if multisampled != 0 => {
                return Err(Error::unsupported("a multisampled image").with_help("resolve it first"));
            }
            (Some(Dim::DimSubpassData), false) => Dimension::Attachment,
            _ if sampled == 2 => return Err(Error::unsupported("a storage image").with_help("sample a texture")),
            (Some(Dim::Dim1D), false) => Dimension::Line,
            (Some(Dim::Dim1D), true) => Dimension::LayeredLine,
            (Some(Dim::DimCube), true) => Dimension::LayeredCube,
            (Some(Dim::Dim2D), false) => Dimension::Flat,
            (Some(Dim::Dim2D), true) => Dimension::Layered,
            (Some(Dim::Dim3D), false) => Dimension::Volume,
            (Some(Dim::DimCube), false) => Dimension::Cube,
            (Some(dim), arrayed) => {
                let (dim, array) = (format!("{dim:?}"), if arrayed { " array" } else { "" });
                let what = format!("a {}{array} texture", dim.trim_start_matches("Dim"));
                return Err(Error::unsupported(what).with_help("use a 2D texture"));
            }
            (None, _) => return Err(Error::invalid(format!("{dim} is not an image dimension"))),
        };
        let texel =
            self.ty(texel)?.scalar().filter(|&texel| texel != Scalar::Bool).ok_or_else(|| inst.wrong_types())?;
        Ok(self.m.types.image(Image { dimension, texel, shadow: false, combined: false }))
    }

    fn array_type(&mut self, inst: Instruction) -> Result<Definition> {
        let ([id, element], length) = inst.split()?;
        let (element, inner) = self.part_type(element)?;
        let ty = match (inst.op, length) {
            _ if self.m.types.holds(element, Holds::RUNTIME_ARRAY) => return Err(buffer_array()),
            (spirv::Op::TypeArray, &[length]) => {
                let length = self.value(length)?;
                let length = self.m.number(length).filter(|&number| number >= 1.0 && self.m.ty(length).is_integer());
                let length =
                    length.ok_or_else(|| Error::invalid("an array's length must be a positive integer constant"))?;
                self.m.types.array(element, length as u32)
            }
            (spirv::Op::TypeRuntimeArray, []) if self.m.types.holds(element, Holds::OPAQUE) => {
                return Err(Error::unsupported("an array of textures without a length").with_help("give it a length"));
            }
            (spirv::Op::TypeRuntimeArray, []) => self.m.types.runtime_array(element),
            _ => return Err(inst.wrong_length()),
        };
        let (array_stride, Layout { holds_narrow, is_buffer, .. }) =
            (self.annotations(id)?.array_stride, &self.m[inner]);
        let layout = Layout {
            array_stride,
            element: inner,
            holds_narrow: *holds_narrow,
            is_buffer: *is_buffer,
            ..Layout::default()
        };
        let layout = if (array_stride, inner.0) == (0, 0) { LayoutId::default() } else { self.m.layouts.push(layout) };
        self.within_limits(ty, layout)
    }

    fn struct_type(&mut self, inst: Instruction) -> Result<Definition> {
        let ([id], member_types) = inst.split()?;
        let mut notes = SmallVec::<[Annotations; 8]>::new();
        member_types.iter().for_each(|_| notes.push(Annotations::default()));
        let mut own = Annotations::default();
        self.decode(id, &mut own, &mut notes)?;
        let (mut members, mut decorations) = (Vec::with_capacity(notes.len()), Vec::with_capacity(notes.len()));
        for (&member_type, note) in member_types.iter().zip(&notes) {
            let (ty, layout) = self.part_type(member_type)?;
            members.push(Member { name: note.name, ty });
            decorations.push(Decorations { layout, ..note.decorations });
        }
        let holds_narrow = self.narrow.is_any && decorations.iter().any(|member| self.m[member.layout].holds_narrow);
        let is_buffer = own.decorations.qualifiers.contains(Qualifiers::STORAGE_BUFFER);
        let layout = self.m.layouts.push(Layout { members: decorations, holds_narrow, is_buffer, ..Layout::default() });
        let ty = self.unified_struct(own.name, members);
        self.within_limits(ty, layout)
    }

    /// Producers declare a struct once for each layout that it is used in. Those become one type again.
    fn unified_struct(&mut self, name: Name, members: Vec<Member>) -> Type {
        let m = &mut self.m;
        let same = |known: &Struct| {
            let same_member = |(a, b): (&Member, &Member)| a.ty == b.ty && m.bytes(a.name) == m.bytes(b.name);
            known.members.len() == members.len()
                && m.bytes(known.name) == m.bytes(name)
                && known.members.iter().zip(&members).all(same_member)
        };
        let is_same = |&known: &Type| m.types.as_struct(known).is_some_and(same);
        if let Some(known) = m.types.declared().take(FEW_TYPES).find(is_same) {
            return known;
        }
        if m.types.declared().count() < FEW_TYPES {
            return m.types.structure(name, members);
        }
        let mut hasher = FxHasher::default();
        m.bytes(name).hash(&mut hasher);
        members.iter().for_each(|member| (m.bytes(member.name).len(), member.ty).hash(&mut hasher));
        self.structs.get(&hasher.finish()).copied().filter(is_same).unwrap_or_else(|| {
            let ty = m.types.structure(name, members);
            self.structs.insert(hasher.finish(), ty);
            ty
        })
    }

    fn within_limits(&self, ty: Type, layout: LayoutId) -> Result<Definition> {
        let summary = self.m.types.summary(ty);
        if summary.depth > DEEPEST_TYPE {
            return Err(Error::new(Code::Limit, format!("types are nested past the limit of {DEEPEST_TYPE} levels")));
        }
        if summary.slots > MOST_SCALARS {
            return Err(Error::new(Code::Limit, format!("a type holds more than the limit of {MOST_SCALARS} scalars")));
        }
        Ok(Definition::Type(ty, layout))
    }
}

pub fn buffer_array() -> Error {
    Error::unsupported("an array of storage buffers").with_help("declare each by itself, or join them into one")
}
