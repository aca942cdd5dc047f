//! `--color-uniform`: finds the uniforms that it names, and marks them for `layout(color)`.

use super::ScalarType;
use super::source_path::SourcePath;
use crate::diagnostic::Result;
use crate::emit::Names;
use crate::ir::{Module, Origin, Qualifiers, Storage, VariableId};
use crate::targets::Profile;
use crate::{Code, Error, Options};

pub fn mark_colors(m: &mut Module, names: &Names, options: &Options) -> Result<()> {
    if Profile::of(options.target).pipeline {
        return Ok(());
    }
    for wanted in &options.color_uniforms {
        let uniforms = Vec::from_iter(m.globals.iter().copied().filter(|&it| m[it].storage == Storage::Uniform));
        let name = |variable| names.text(names.variable(variable));
        let mut found = Vec::from_iter(uniforms.iter().copied().filter(|&it| name(it) == wanted));
        if found.is_empty() {
            let is_called = |it| is_from_module(m, it) && SourcePath::of(m, it).name.as_ref() == Some(wanted);
            found.extend(uniforms.iter().copied().filter(|&it| is_called(it)));
        }
        if found.is_empty() || !found.iter().all(|&it| may_be_color(m, it)) {
            let wanted = wanted.escape_debug();
            let message = match found[..] {
                [] => format!("there is no uniform `{wanted}` to make a colour"),
                [only] if !is_from_module(m, only) => format!("`{wanted}` cannot be a colour: spv2sl added it"),
                _ => format!("`{wanted}` cannot be a colour: Skia allows only a `vec3`, a `vec4` or an array of them"),
            };
            let fit = uniforms.iter().filter(|&&it| may_be_color(m, it)).map(|&it| format!("`{}`", name(it)));
            let help = match Vec::from_iter(fit).join(", ") {
                fit if fit.is_empty() => "no uniform of this shader can be one".to_owned(),
                fit => format!("choose among {fit}"),
            };
            return Err(Error::new(Code::BadOption, message).with_help(help));
        }
        found.into_iter().for_each(|it| m.decorations_mut(it).qualifiers.insert(Qualifiers::COLOR));
    }
    Ok(())
}

fn is_from_module(m: &Module, variable: VariableId) -> bool {
    matches!(m.origin(variable), Origin::Source | Origin::Part(_))
}

fn may_be_color(m: &Module, variable: VariableId) -> bool {
    let data = m.types.base(m[variable].ty).data_type();
    is_from_module(m, variable)
        && data.is_some_and(|it| it.scalar == ScalarType::Float && it.columns == 1 && it.rows >= 3)
}
