//! A test's inputs, looked up by the source names that the reflection gives.

use serde_json::Value;

/// The numbers under a path such as `scene.lamps[].tint`. A block's members may also stand at the top level.
pub fn numbers(inputs: &Value, path: &str, row_major: bool) -> Option<Vec<f64>> {
    let steps: Vec<&str> = path.split(['.', '[', ']']).filter(|step| !step.is_empty()).collect();
    let in_block = steps.get(1..).filter(|rest| !rest.is_empty());
    let value = select(inputs, &steps).or_else(|| select(inputs, in_block?))?;
    let mut numbers = Vec::new();
    flatten(&value, row_major, &mut numbers)?;
    Some(numbers)
}

fn select(value: &Value, steps: &[&str]) -> Option<Value> {
    let [step, rest @ ..] = steps else { return Some(value.clone()) };
    match (value, step.parse::<usize>()) {
        (Value::Array(items), Ok(index)) => select(items.get(index)?, rest),
        (Value::Array(items), Err(_)) => items.iter().map(|item| select(item, steps)).collect(),
        _ => select(value.get(step)?, rest),
    }
}

fn flatten(value: &Value, row_major: bool, numbers: &mut Vec<f64>) -> Option<()> {
    match value {
        Value::Array(columns) if row_major && value[0][0].is_number() => {
            for row in 0..value[0].as_array()?.len() {
                for column in columns {
                    numbers.push(column[row].as_f64()?);
                }
            }
        }
        Value::Array(items) => items.iter().try_for_each(|item| flatten(item, row_major, numbers))?,
        Value::Bool(truth) => numbers.push(f64::from(*truth)),
        _ => numbers.push(value.as_f64()?),
    }
    Some(())
}
