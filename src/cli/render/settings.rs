//! The two keys of an inputs file that are not the shader's: how it is drawn, and how its textures are sampled.

use serde::de::value::{Error, MapDeserializer};
use serde::de::{DeserializeOwned, IntoDeserializer};
use spv2sl::render::{Input, Mesh, Sampler, Scene};

use super::inputs::{Converter, bad};
use super::json::Json;
use super::mesh;
use crate::cli::input::relative_to;
use crate::cli::problem::Problem;

pub const DRAW: &str = "$draw";
pub const SAMPLERS: &str = "$samplers";

pub fn with_draw(mut scene: Scene, json: Json, converter: &mut Converter) -> Result<Scene, Problem> {
    let entries = object(DRAW, json)?;
    if entries.iter().filter(|(name, _)| name == "mesh" || name == "vertices").count() > 1 {
        return Err(bad(format!("`{DRAW}` has both `mesh` and `vertices`"), "a mesh has its own count, so remove one"));
    }
    for (name, json) in entries {
        let key = format!("{DRAW}.{name}");
        scene = match (name.as_str(), json) {
            ("size", Json::List(sides)) if sides.len() == 2 => {
                scene.size(whole(&key, &sides[0])?, whole(&key, &sides[1])?)
            }
            ("size", _) => return Err(wrong(&key, "a list of a width and a height")),
            ("mesh", Json::Text(name)) => {
                scene.mesh(mesh::load(&relative_to("".as_ref(), &name), converter.folder, converter.files)?)
            }
            ("mesh", json @ Json::Object(_)) => scene.mesh(inline_mesh(&key, json)?),
            ("mesh", _) => return Err(wrong(&key, "the name of a shape, a path, or an object of attributes")),
            ("vertices", json) => scene.vertices(whole(&key, &json)? as usize),
            ("instances", json) => scene.instances(whole(&key, &json)? as usize),
            ("attributes", json) => object(&key, json)?.into_iter().try_fold(scene, |scene, (input, json)| {
                text(&format!("{key}.{input}"), json).map(|attribute| scene.attribute(input, attribute))
            })?,
            ("per_instance", json) => object(&key, json)?.into_iter().try_fold(scene, |scene, (input, json)| {
                match converter.value(&input, json)? {
                    Input::List(values) => Ok(scene.per_instance(input, values)),
                    _ => Err(wrong(&format!("{key}.{input}"), "a list with a value for each instance")),
                }
            })?,
            ("topology", json) => scene.topology(choice(&key, json)?),
            ("cull", json) => scene.cull(choice(&key, json)?),
            ("front_face", json) => scene.front_face(choice(&key, json)?),
            ("depth_test", json) => scene.depth_test(choice(&key, json)?),
            _ => {
                let help = "it takes size, mesh, vertices, instances, attributes, per_instance, topology, cull, \
                            front_face and depth_test";
                return Err(bad(format!("`{DRAW}` has no setting `{}`", name.escape_debug()), help));
            }
        };
    }
    Ok(scene)
}

pub fn with_samplers(mut scene: Scene, json: Json) -> Result<Scene, Problem> {
    for (name, json) in object(SAMPLERS, json)? {
        let key = format!("{SAMPLERS}.{name}");
        let modes = object(&key, json)?.into_iter().map(|(mode, json)| {
            text(&format!("{key}.{mode}"), json)
                .map(|value| (mode, serde_json::Value::from(value.to_ascii_lowercase())))
        });
        let modes = MapDeserializer::new(modes.collect::<Result<Vec<_>, _>>()?.into_iter());
        scene = scene
            .sampler(name, <Sampler as serde::Deserialize>::deserialize(modes).map_err(|error| unknown(&key, error))?);
    }
    Ok(scene)
}

/// Each attribute is a list with a number, or a list of numbers, for each vertex.
fn inline_mesh(key: &str, json: Json) -> Result<Mesh, Problem> {
    let mut lists = Vec::new();
    for (name, json) in object(key, json)? {
        let Json::List(items) = json else { return Err(wrong(&format!("{key}.{name}"), "a list")) };
        lists.push((format!("{key}.{name}"), name, items));
    }
    let (indices, attributes): (Vec<_>, Vec<_>) = lists.into_iter().partition(|(_, name, _)| name == "indices");
    let vertices = attributes.first().ok_or_else(|| wrong(key, "at least one attribute, such as `position`"))?.2.len();
    mesh::check_attributes(attributes.len())?;
    let mut mesh = Mesh::new(vertices);
    for (key, name, items) in attributes {
        let rows = items.iter().map(numbers).collect::<Option<Vec<_>>>();
        let width = rows.iter().flatten().next().map_or(1, Vec::len);
        let rows = rows.filter(|rows| rows.len() == vertices && rows.iter().all(|row| row.len() == width));
        let rows =
            rows.ok_or_else(|| wrong(&key, &format!("the same count of numbers for each of {vertices} vertices")))?;
        mesh = mesh.attribute(name, width, rows.concat())?;
    }
    for (key, _, items) in indices {
        mesh = mesh.indices(items.iter().map(|index| whole(&key, index)).collect::<Result<Vec<_>, _>>()?)?;
    }
    Ok(mesh)
}

fn numbers(json: &Json) -> Option<Vec<f32>> {
    match json {
        Json::Number(number) => Some(vec![*number as f32]),
        Json::List(items) => Some(items.iter().map(numbers).collect::<Option<Vec<_>>>()?.concat()),
        _ => None,
    }
}

fn object(key: &str, json: Json) -> Result<Vec<(String, Json)>, Problem> {
    let Json::Object(entries) = json else { return Err(wrong(key, "an object")) };
    entries.distinct(format_args!("{key}."))
}

fn text(key: &str, json: Json) -> Result<String, Problem> {
    if let Json::Text(text) = json { Ok(text) } else { Err(wrong(key, "a string")) }
}

/// One that is too large becomes the largest, which is past every limit.
fn whole(key: &str, json: &Json) -> Result<u32, Problem> {
    match *json {
        Json::Number(number) if number >= 0.0 && number.fract() == 0.0 => Ok(number as u32),
        _ => Err(wrong(key, "whole numbers from 0 up")),
    }
}

fn choice<T: DeserializeOwned>(key: &str, json: Json) -> Result<T, Problem> {
    T::deserialize(text(key, json)?.to_ascii_lowercase().into_deserializer())
        .map_err(|error: Error| unknown(key, error))
}

fn unknown(key: &str, error: impl std::fmt::Display) -> Problem {
    bad(format!("cannot read `{key}`: {error}"), "choose one of those")
}

fn wrong(key: &str, wanted: &str) -> Problem {
    bad(format!("`{key}` takes {wanted}"), "`spv2sl inputs` writes a file to start from")
}
