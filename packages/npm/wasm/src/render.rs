//! `render.wasm`.
#![no_main]

use serde::Deserialize;
use spv2sl::render::{self, Input, Scene, Texture};
use spv2sl::{Code, Options};
use spv2sl_wasm::{Refusal, reply, reply_json, serve, text};

/// What `src/render.ts` makes of the caller's scene.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Request {
    width: u32,
    height: u32,
    max_steps: Option<u64>,
    lowered: bool,
    inputs: Vec<(String, Value)>,
}

/// Bulk data is an argument of its own, named by its index.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Value {
    /// As text, since JSON has no NaN or infinity.
    Number(String),
    Bool(bool),
    List(Vec<Value>),
    Members(Vec<(String, Value)>),
    Flat(usize),
    Rgba8(u32, u32, usize),
    Rgba16(u32, u32, usize),
}

impl Value {
    fn into_input(self, given: &[Vec<u8>]) -> Result<Input, Refusal> {
        Ok(match self {
            Value::Number(text) => Input::Number(text.parse().expect("JavaScript printed a number")),
            Value::Bool(truth) => truth.into(),
            Value::List(items) => {
                Input::List(items.into_iter().map(|it| it.into_input(given)).collect::<Result<_, _>>()?)
            }
            Value::Members(members) => Input::Members(named_inputs(members, given)?),
            Value::Flat(at) => {
                Input::Flat(given[at].as_chunks().0.iter().map(|&bytes| f64::from_le_bytes(bytes).into()).collect())
            }
            Value::Rgba8(width, height, at) => Texture::from_rgba8(width, height, &given[at])?.into(),
            Value::Rgba16(width, height, at) => {
                let channels: Vec<_> = given[at].as_chunks().0.iter().copied().map(u16::from_le_bytes).collect();
                Texture::from_rgba16(width, height, &channels)?.into()
            }
        })
    }
}

fn named_inputs(values: Vec<(String, Value)>, given: &[Vec<u8>]) -> Result<Vec<(String, Input)>, Refusal> {
    values.into_iter().map(|(name, value)| Ok((name, value.into_input(given)?))).collect()
}

/// Options, request, module, and the bulk data.
#[unsafe(no_mangle)]
extern "C" fn render() -> bool {
    serve(|given| {
        let options: Options = text(&given[0]).parse()?;
        let request: Request = serde_json::from_str(text(&given[1]))
            .map_err(|error| Refusal::Own { code: Code::BadOption, message: format!("the scene is wrong: {error}") })?;
        let mut scene = Scene::new(request.width, request.height);
        for (name, input) in named_inputs(request.inputs, given)? {
            scene = scene.set(name, input);
        }
        let scene = scene.max_steps(request.max_steps.unwrap_or(Scene::DEFAULT_MAX_STEPS));
        let draw = if request.lowered { render::draw_lowered } else { render::draw };
        let picture = draw(&given[2], &options, &scene)?;
        reply(picture.rgba());
        reply_json(&(picture.missing_inputs(), picture.warnings()));
        Ok(())
    })
}
