//! Finds the damage that the library has no cause to look for once it has refused a module.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use rspirv::spirv::{Capability, ExecutionModel, Op};

use super::instructions::{Instruction, Instructions};

/// The core instructions that compute, or that steer control.
const CODE: RangeInclusive<u32> = Op::VectorExtractDynamic as u32..=Op::Unreachable as u32;

/// What is wrong with the module's outline. It finds a cut anywhere but in dead code; it is not a validator.
pub fn find(module: &[u8]) -> Option<&'static str> {
    let (mut needed, mut defined, mut types) = (HashSet::new(), HashSet::new(), HashSet::new());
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
            Some(op) if op.is_type() || op == Op::TypeForwardPointer => {
                if !is_sound_type(&instruction, &types) {
                    return Some("a type is malformed");
                }
                types.extend(operand(0));
            }
            Some(op) if !in_function && CODE.contains(&(op as u32)) => return Some("it has code outside any function"),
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

fn is_sound_type(definition: &Instruction, earlier: &HashSet<u32>) -> bool {
    let mut operands = definition.operands().skip(1);
    let is_known = |id| earlier.contains(&id);
    match definition.op {
        Some(Op::TypeInt | Op::TypeFloat) => operands.next().is_some_and(|bits| bits <= 64),
        Some(Op::TypeArray | Op::TypeRuntimeArray) => operands.next().is_some_and(is_known),
        Some(Op::TypePointer) => operands.nth(1).is_some_and(is_known),
        Some(Op::TypeStruct) => operands.all(is_known),
        _ => true,
    }
}
