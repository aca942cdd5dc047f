//! Finds the damage that the library has no cause to look for once it has refused a module.

use std::collections::HashSet;

use rspirv::spirv::{Capability, ExecutionModel, Op};

use crate::cli::instructions::Instructions;

/// What is wrong with the module's outline. Wherever a module is cut, this finds it, unless only dead code is lost.
pub fn find(module: &[u8]) -> Option<&'static str> {
    let (mut needed, mut defined) = (HashSet::new(), HashSet::new());
    let (mut has_entry_point, mut is_library, mut in_function) = (false, false, false);
    let mut instructions = Instructions::of(module);
    for instruction in &mut instructions {
        let operand = |index| instruction.operands().nth(index);
        match instruction.op {
            Some(Op::Capability) => is_library |= operand(0) == Some(Capability::Linkage as u32),
            Some(Op::EntryPoint) if operand(0).and_then(ExecutionModel::from_u32).is_none() => {
                return Some("an entry point is of no known stage");
            }
            Some(Op::EntryPoint) => {
                has_entry_point = true;
                needed.insert(operand(1));
            }
            Some(Op::FunctionCall) => _ = needed.insert(operand(2)),
            Some(Op::Function) => {
                in_function = true;
                defined.insert(operand(1));
            }
            Some(Op::FunctionEnd) => in_function = false,
            _ => {}
        }
    }
    let faults = [
        (instructions.rest.iter().any(|&byte| byte != 0), "an instruction has the wrong length"),
        (in_function, "its last function has no end"),
        (!needed.is_subset(&defined), "a function that it needs is missing"),
        (!has_entry_point && (!is_library || defined.is_empty()), "it has no entry point"),
    ];
    faults.into_iter().find_map(|(found, fault)| found.then_some(fault))
}
