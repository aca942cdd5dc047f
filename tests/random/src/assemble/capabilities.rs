//! The capabilities and extensions that a module declares, each at its first need.

use rspirv::spirv::{BuiltIn, Capability, StorageClass};

use super::Assembler;
use crate::program::Variable;
use crate::types::{Kind, Type};

impl Assembler<'_> {
    pub(super) fn require(&mut self, capability: Capability) {
        if self.builder.module_ref().capabilities.iter().all(|known| known.operands != [capability.into()]) {
            self.builder.capability(capability);
        }
    }

    /// The extension is needed only before the minor version that took it in.
    fn require_from(&mut self, capability: Capability, extension: &str, minor_version: u8) {
        self.require(capability);
        let is_new = self.builder.module_ref().extensions.iter().all(|known| known.operands != [extension.into()]);
        if is_new && self.program.style.minor_version < minor_version {
            self.builder.extension(extension);
        }
    }

    pub(super) fn allow_demote(&mut self) {
        self.require_from(Capability::DemoteToHelperInvocation, "SPV_EXT_demote_to_helper_invocation", 6);
    }

    pub(super) fn allow_number(&mut self, kind: Kind) {
        match kind {
            Kind::Int8 | Kind::Uint8 => self.require(Capability::Int8),
            Kind::Int16 | Kind::Uint16 => self.require(Capability::Int16),
            Kind::Half => self.require(Capability::Float16),
            Kind::Bool | Kind::Int | Kind::Uint | Kind::Float => {}
        }
    }

    /// For the narrow numbers in a variable.
    pub(super) fn allow_storage(&mut self, class: StorageClass, variable: &Variable) {
        let (bytes, shorts) = match class {
            StorageClass::StorageBuffer => {
                (Some(Capability::StorageBuffer8BitAccess), Capability::StorageBuffer16BitAccess)
            }
            StorageClass::Uniform => {
                (Some(Capability::UniformAndStorageBuffer8BitAccess), Capability::UniformAndStorageBuffer16BitAccess)
            }
            StorageClass::PushConstant => (Some(Capability::StoragePushConstant8), Capability::StoragePushConstant16),
            StorageClass::Input | StorageClass::Output => (None, Capability::StorageInputOutput16),
            _ => return,
        };
        let has = |width| variable.ty.kinds().iter().any(|kind| kind.width() == width);
        if let Some(bytes) = bytes.filter(|_| has(8)) {
            self.require_from(bytes, "SPV_KHR_8bit_storage", 5);
        }
        if has(16) {
            self.require_from(shorts, "SPV_KHR_16bit_storage", 3);
        }
    }

    pub(super) fn allow_draw_parameter(&mut self, built_in: BuiltIn) {
        match built_in {
            BuiltIn::ViewIndex => self.require_from(Capability::MultiView, "SPV_KHR_multiview", 3),
            _ => self.require_from(Capability::DrawParameters, "SPV_KHR_shader_draw_parameters", 3),
        }
    }

    pub(super) fn allow_dot_product(&mut self, operand: &Type) {
        self.require_from(Capability::DotProduct, "SPV_KHR_integer_dot_product", 6);
        self.require(match operand {
            Type::Vector(_, 1) => Capability::DotProductInput4x8BitPacked,
            Type::Vector(Kind::Int8 | Kind::Uint8, 4) => Capability::DotProductInput4x8Bit,
            _ => Capability::DotProductInputAll,
        });
    }
}
