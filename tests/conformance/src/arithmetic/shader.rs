//! Makes the module and the inputs that draw an operation's table.

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use super::operation::{Kind, Operands, Operation, RowUse};
use crate::tools;

pub fn compile(operation: &Operation) -> Result<Vec<u8>> {
    let definitions = [
        ("COLUMNS", operation.columns.pairs.len().to_string()),
        ("ROWS", operation.rows.pairs.len().to_string()),
        ("RESULT_SCALAR", operation.result.scalar().to_owned()),
        ("SCALAR_FORM", form(operation, operation.glsl, false)),
        ("VECTOR_FORM", form(operation, operation.vector_glsl, true)),
    ];
    let definitions = definitions.map(|(name, text)| format!("#define {name} {text}\n")).concat();
    let source = format!("#version 450\n{definitions}{}", include_str!("table.frag.in"));
    let module = tools::run(&["glslangValidator", "-V", "-S", "frag"], &[source.as_bytes()])?;

    let Some((compiled, wanted)) = operation.opcode else { return Ok(module) };
    let assembly = String::from_utf8(tools::run(&["spirv-dis"], &[&module])?)?;
    ensure!(assembly.contains(compiled), "glslang made no {compiled}");
    tools::run(&["spirv-as", "--target-env", "spv1.0"], &[assembly.replace(compiled, wanted).as_bytes()])
}

/// Statements that declare the operands and compute `value`.
fn form(operation: &Operation, glsl: &str, is_vector: bool) -> String {
    let type_of = |kind: Kind| if is_vector { kind.vector() } else { kind.scalar() };
    let (columns, rows, result) = (operation.columns.kind, operation.rows.kind, type_of(operation.result));
    let rows_are_vectors = is_vector && operation.row_use == RowUse::EachLane;
    let mut text = [
        operand("a", columns, "x#.xy", is_vector),
        operand("d", columns, "x#.zw", is_vector),
        operand("b", rows, "y#.xy", rows_are_vectors),
        operand("c", rows, "y#.zw", rows_are_vectors),
        format!("{} whole; {} exponent; ", type_of(Kind::Float), type_of(Kind::Int)),
        format!("{} high, low; {result} value = {result}(0); ", type_of(columns)),
    ]
    .concat();
    if operation.row_use != RowUse::Constant {
        return format!("{text} value = {result}({glsl});");
    }
    for (row, pair) in operation.rows.pairs.iter().enumerate() {
        let [b, c] = pair.map(|number| format!("{}({:#x}u)", rows.scalar(), number as i64 as u32));
        text +=
            &format!("if (row == {row}) {{ const {} b = {b}, c = {c}; value = {result}({glsl}); }} ", rows.scalar());
    }
    text
}

/// `#` in `halves` stands for the lane.
fn operand(name: &str, kind: Kind, halves: &str, is_vector: bool) -> String {
    let [x, y, z] = ["0", "1", "2"].map(|lane| format!("DECODE_{}({})", kind.scalar(), halves.replace('#', lane)));
    match is_vector {
        true => format!("{0} {name} = {0}({x}, {y}, {z}); ", kind.vector()),
        false => format!("{} {name} = {x}; ", kind.scalar()),
    }
}

pub fn inputs(operation: &Operation) -> Value {
    json!({ "columns": table(&operation.columns), "rows": table(&operation.rows) })
}

/// The first two entries come again at the end, for the lanes that run past it.
fn table(operands: &Operands) -> Vec<[[f64; 2]; 2]> {
    let halves = |number: f64| {
        let bits = number as i64 as i32;
        if operands.kind == Kind::Float { [number, 0.0] } else { [bits >> 16, bits & 0xffff].map(f64::from) }
    };
    operands.pairs.iter().cycle().take(operands.pairs.len() + 2).map(|pair| pair.map(halves)).collect()
}
