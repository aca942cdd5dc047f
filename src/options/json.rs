//! `Options` from the JSON text that hosts in other languages pass.

use std::str::FromStr;

use super::{Options, SkslKind};
use crate::{Code, Error};

/// Reads a JSON object. A mistake is a [`Code::BadOption`] that names the key. As on the command line, an option that
/// only Skia has is a mistake for any other target.
impl FromStr for Options {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let options: Options = serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(explain)?;
        let for_skia = [
            ("input", !options.inputs.is_empty()),
            ("skslKind", options.sksl_kind != SkslKind::Shader),
            ("colorOutput", options.color_output.is_some()),
            ("colorUniform", !options.color_uniforms.is_empty()),
        ];
        match for_skia.iter().find(|(_, is_set)| *is_set && !options.target.is_skia()) {
            Some((key, _)) => Err(Error::new(Code::BadOption, format!("the option `{key}` needs a Skia target"))),
            None => Ok(options),
        }
    }
}

fn explain(error: serde_json::Error) -> Error {
    let message = error.to_string();
    if !error.is_data() {
        return Error::new(Code::BadOption, format!("the options are not JSON: {message}"))
            .with_help(r#"write an object such as {"target": "es300", "flipY": true}"#);
    }
    // The key says where, and the caller may never have seen the text.
    let position = format!(" at line {} column {}", error.line(), error.column());
    Error::new(Code::BadOption, message.strip_suffix(&position).unwrap_or(&message))
}
