//! Keeps the one colour that an effect returns. The other outputs become ordinary variables.

use super::describe;
use crate::diagnostic::Result;
use crate::ir::*;
use crate::targets::Profile;
use crate::{Code, Error, Options};

pub fn choose_colour(m: &mut Module, profile: &Profile, options: &Options) -> Result<()> {
    let outputs: Globals = m.globals.iter().copied().filter(|&it| m[it].storage == Storage::Output).collect();
    if matches!(outputs[..], [only] if m.built_in(only).is_none()) && options.color_output.is_none() {
        return Ok(());
    }
    let used = m.used_variables();
    let colours = || outputs.iter().copied().filter(|&output| m.built_in(output).is_none());
    let location = |output: VariableId| m.decorations(output).location;
    if let Some(wanted) = options.color_output.filter(|&wanted| colours().all(|it| location(it) != Some(wanted))) {
        let known: Vec<String> = colours().filter_map(location).map(|location| location.to_string()).collect();
        let error = Error::new(Code::BadOption, format!("the shader has no colour output at location {wanted}"));
        return Err(error.with_help(format!("its locations are: {}", known.join(", "))));
    }
    let chosen = options.color_output.or_else(|| colours().filter(|&output| used[output]).filter_map(location).min());
    for &output in &outputs {
        m[output].may_be_used = used[output];
        let lost = match m.built_in(output) {
            None if m.decorations(output).location == chosen => continue,
            None => options.color_output.is_none().then(|| format!("the output {}", describe(m, output))),
            Some(BuiltIn::FragDepth) => Some("the depth output".to_owned()),
            Some(_) => continue,
        };
        if let Some(lost) = lost.filter(|_| used[output]) {
            let message = format!("an effect in {} gives one colour, so {lost} is dropped", profile.name);
            m.warn(Code::DroppedOutput, m[m[output].place].at, message);
        }
        m.decorations_mut(output).built_in = Some(BuiltIn::Ignored);
    }
    Ok(())
}
