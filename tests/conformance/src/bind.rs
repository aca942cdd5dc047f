//! The host: turns sources and their reflection JSON into a job. It sees neither the module nor the source's text.

use std::fmt::Write;

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;
use spv2sl::reflection::{self, Added, NarrowType, Reflection, ScalarType};
use spv2sl::{Shader, Stage, Target};

use crate::job::{Attribute, Block, Job, Output, Uniform};
use crate::upload::{self, Contents};
use crate::{textures, values};

/// One triangle that covers the picture.
const CORNERS: [f64; 6] = [-1.0, -1.0, 3.0, -1.0, -1.0, 3.0];

/// A number in a buffer that `inputs` leaves out is its own byte offset. If `inputs` is a number, they all are that.
/// `inputs` may also give the draw's `base_vertex`, `base_instance`, `draw_index` and `view_index`.
pub fn job(vertex: Option<&Shader>, fragment: &Shader, size: [u32; 2], inputs: &Value) -> Result<Job> {
    job_with(vertex, fragment, size, inputs, &|_, texture, element| textures::contents(texture, element, size))
}

/// Gives what an element of one of a stage's textures holds in Vulkan.
pub type Resources<'a> = &'a dyn Fn(Stage, &reflection::Texture, u32) -> Result<Contents>;

/// As [`job`], with other contents for the textures and storage buffers.
pub fn job_with(
    vertex: Option<&Shader>,
    fragment: &Shader,
    size: [u32; 2],
    inputs: &Value,
    resources: Resources,
) -> Result<Job> {
    let first_vertex = draw_parameter(inputs, "base_vertex");
    let job = Job { size, instances: 1, first_vertex, fragment: fragment.source().into(), ..Job::default() };
    let mut host = Host { inputs, resources, job };
    let reflection = through_json(fragment)?;
    host.bind_resources(&reflection)?;
    host.bind_outputs(&reflection)?;
    host.job.sksl_kind = reflection.sksl_kind.unwrap_or_default();
    host.job.uniform_float_count = reflection.uniform_float_count;
    if let Some(vertex) = vertex {
        let reflection = through_json(vertex)?;
        host.job.vertex = vertex.source().into();
        host.bind_resources(&reflection)?;
        host.bind_attributes(&reflection)?;
    } else if !reflection.target.is_skia() {
        host.job.vertex = covering_vertex_shader(reflection.target, &reflection.inputs, inputs)?;
        host.job.attributes.push(corner_attribute("corner")?);
    }
    Ok(host.job)
}

fn draw_parameter(inputs: &Value, name: &str) -> u32 {
    inputs.get(name).and_then(Value::as_u64).map_or(0, |number| number as u32)
}

fn through_json(shader: &Shader) -> Result<Reflection> {
    Ok(serde_json::from_str(&serde_json::to_string(shader.reflection())?)?)
}

pub fn element_name(name: &str, array_length: Option<u32>, element: u32) -> String {
    array_length.map_or_else(|| name.to_owned(), |_| format!("{name}[{element}]"))
}

pub fn corner_attribute(name: &str) -> Result<Attribute> {
    let data_type = serde_json::from_value("vec2".into())?;
    Ok(Attribute { name: name.into(), data_type, rows: 2, columns: 1, per_instance: false, numbers: CORNERS.into() })
}

/// Feeds each varying its value in `inputs`. A `vec2` with none runs from 0 to 1.
pub fn covering_vertex_shader(
    target: Target,
    varyings: &[reflection::StageVariable],
    inputs: &Value,
) -> Result<String> {
    let (head, out) = match target {
        Target::Es100 => ("attribute", "varying"),
        _ => ("#version 300 es\nin", "out"),
    };
    let mut source = format!("{head} vec2 corner;\n");
    let mut body = String::from("gl_Position = vec4(corner, -1.0, 1.0);");
    for reflection::StageVariable { name, source_name, data_type, flat, .. } in varyings {
        let value = match given(inputs, source_name, false) {
            Some(numbers) => numbers.iter().map(|n| format!("{n:?}")).collect::<Vec<_>>().join(", "),
            None if data_type.name() == "vec2" => "0.5 + 0.5 * corner".into(),
            None => bail!("the test gives no value for the input `{name}`"),
        };
        writeln!(source, "{}{out} {data_type} {name};", if *flat { "flat " } else { "" })?;
        write!(body, " {name} = {data_type}({value});")?;
    }
    Ok(format!("{source}void main() {{ {body} }}"))
}

fn given(inputs: &Value, source_name: &Option<String>, row_major: bool) -> Option<Vec<f64>> {
    values::numbers(inputs, source_name.as_deref()?, row_major)
}

/// Where each of `count` numbers of `size` bytes lies.
/// `strides` holds a count and a distance for each level, outermost first.
fn byte_offsets(first: u32, strides: impl IntoIterator<Item = (u32, u32)>, count: u32, size: u32) -> Vec<u32> {
    let mut starts = vec![first];
    for (items, bytes) in strides {
        starts = starts.iter().flat_map(|start| (0..items).map(move |item| start + item * bytes)).collect();
    }
    let run = count / starts.len() as u32;
    starts.iter().flat_map(|start| (0..run).map(move |number| start + size * number)).collect()
}

struct Host<'a> {
    inputs: &'a Value,
    resources: Resources<'a>,
    job: Job,
}

impl Host<'_> {
    /// Both stages may list a name. It must then mean the same thing in each.
    fn bind_resources(&mut self, reflection: &Reflection) -> Result<()> {
        self.job.extensions.extend(reflection.extensions.iter().cloned());
        for texture in &reflection.textures {
            for element in 0..texture.array_length.unwrap_or(1) {
                let texture = upload::texture(texture, element, (self.resources)(reflection.stage, texture, element)?)?;
                match self.job.textures.iter().find(|other| other.name == texture.name) {
                    Some(other) => {
                        ensure!(other.levels == texture.levels, "`{}` names two textures", other.name);
                        ensure!(other.unit == texture.unit, "`{}` has two units", other.name);
                    }
                    None => self.job.textures.push(texture),
                }
            }
        }
        for uniform in &reflection.uniforms {
            let reflection::Uniform { name, data_type, float_index, .. } = uniform.clone();
            let numbers = self.uniform_numbers(uniform).with_context(|| format!("cannot bind `{name}`"))?;
            match self.job.uniforms.iter().find(|other| other.name == name) {
                Some(other) => ensure!(other.numbers == numbers, "`{name}` names two uniforms"),
                None => self.job.uniforms.push(Uniform { name, data_type, float_index, numbers }),
            }
        }
        for block in &reflection.blocks {
            for element in 0..block.array_length.unwrap_or(1) {
                let name = element_name(&block.name, block.array_length, element);
                let words = self.block_words(block, element).with_context(|| format!("cannot bind `{name}`"))?;
                let binding_point = block.binding_point + element;
                match self.job.blocks.iter().find(|other| other.name == name) {
                    Some(other) => {
                        ensure!(other.words == words, "`{name}` names two blocks");
                        ensure!(other.binding_point == binding_point, "`{name}` has two binding points");
                    }
                    None => self.job.blocks.push(Block { name, binding_point, words }),
                }
            }
        }
        Ok(())
    }

    fn uniform_numbers(&self, uniform: &reflection::Uniform) -> Result<Vec<f64>> {
        let count = uniform.data_type.numbers() * uniform.array_length.unwrap_or(1);
        let own_offsets = || {
            let strides = uniform.strides.iter().map(|stride| (stride.count, stride.bytes));
            let size = uniform.stored_as.map_or(4, NarrowType::bytes);
            Some(byte_offsets(uniform.offset?, strides, count, size).into_iter().map(|at| self.number_at(at)).collect())
        };
        let of_draw = |name| vec![f64::from(draw_parameter(self.inputs, name))];
        let numbers = match &uniform.added {
            Some(Added::BaseVertex) => of_draw("base_vertex"),
            Some(Added::BaseInstance) => of_draw("base_instance"),
            Some(Added::DrawIndex) => of_draw("draw_index"),
            Some(Added::ViewIndex) => of_draw("view_index"),
            Some(Added::InputSize) => self.job.size.map(f64::from).into(),
            Some(Added::TargetHeight) => vec![f64::from(self.job.size[1])],
            _ => upload::added_numbers(uniform, &self.job.textures)
                .or_else(|| given(self.inputs, &uniform.source_name, uniform.row_major))
                .or_else(|| uniform.default.clone())
                .or_else(own_offsets)
                .with_context(|| format!("the test gives no value for {:?}", uniform.source_name))?,
        };
        ensure!(numbers.len() == count as usize, "it takes {count} numbers, not {numbers:?}");
        Ok(numbers)
    }

    fn number_at(&self, offset: u32) -> f64 {
        self.inputs.as_f64().unwrap_or(offset.into())
    }

    fn block_words(&self, block: &reflection::Block, element: u32) -> Result<Vec<u32>> {
        let mut words = vec![0; block.size as usize / 4];
        for member in &block.members {
            let data_type = member.data_type;
            let lines = if member.row_major { data_type.rows } else { data_type.columns };
            let strides = [member.array_length.zip(member.array_stride), Some(lines).zip(member.matrix_stride)];
            let count = data_type.numbers() * member.array_length.unwrap_or(1);
            let numbers = given(self.inputs, &member.source_name, member.row_major);
            let offsets = byte_offsets(member.offset, strides.into_iter().flatten(), count, 4);
            for (index, offset) in ((element * count) as usize..).zip(offsets) {
                let number = match &numbers {
                    Some(numbers) => *numbers.get(index).with_context(|| format!("`{}` needs more", member.name))?,
                    None => self.number_at(offset),
                };
                let word = words.get_mut(offset as usize / 4).context("a member lies past the block's size")?;
                *word = match data_type.scalar {
                    ScalarType::Float => (number as f32).to_bits(),
                    _ => number as i64 as u32,
                };
            }
        }
        Ok(words)
    }

    /// Location 0 takes the corners. Any other attribute is the same at each vertex.
    fn bind_attributes(&mut self, reflection: &Reflection) -> Result<()> {
        for input in &reflection.inputs {
            let reflection::StageVariable { name, data_type, .. } = input.clone();
            let per_instance = input.added == Some(Added::InstanceIndex);
            let numbers = match input.added {
                Some(_) => {
                    let first = draw_parameter(self.inputs, if per_instance { "base_instance" } else { "base_vertex" });
                    (first..first + 16).map(f64::from).collect()
                }
                None if input.location == Some(0) => CORNERS.into(),
                None => {
                    let numbers = given(self.inputs, &input.source_name, false);
                    numbers.with_context(|| format!("the test gives no value for {:?}", input.source_name))?.repeat(3)
                }
            };
            let (rows, columns) = (data_type.rows, data_type.columns);
            self.job.attributes.push(Attribute { name, data_type, rows, columns, per_instance, numbers });
        }
        Ok(())
    }

    fn bind_outputs(&mut self, reflection: &Reflection) -> Result<()> {
        for output in &reflection.outputs {
            let first = output.location.with_context(|| format!("`{}` has no location", output.name))?;
            let unsigned = output.data_type.scalar == ScalarType::Uint;
            let locations = first..first + output.array_length.unwrap_or(1);
            self.job.outputs.extend(locations.map(|location| Output { location, unsigned }));
        }
        Ok(())
    }
}
