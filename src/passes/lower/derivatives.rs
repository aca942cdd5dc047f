//! placeholder
use crate::diagnostic::Result;
use crate::ir::*;
pub fn emulate_derivatives(_m: &mut Module, _: &crate::targets::Capabilities) -> Result<()> {
    Err(crate::Error::new(crate::Code::TargetLacks, "SkSL has no derivatives"))
}
