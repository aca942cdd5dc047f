//! Runs the vertex stage once for each vertex of each instance.

use super::interface::Interface;
use super::{Draw, check};
use crate::diagnostic::Result;
use crate::ir::Scalar;
use crate::render::bind::Stream;
use crate::render::compile::conversion;
use crate::render::machine::{LANES, Machine, Mask, share_out};

/// 512 MiB.
const MAX_SCALARS: u64 = 1 << 27;

/// The outputs of each vertex in turn, instance by instance.
pub fn shade(draw: &Draw, interface: &Interface) -> Result<Vec<u32>> {
    let (geometry, bindings, stride) = (draw.geometry, &draw.bindings[0], interface.stride);
    let count = geometry.mesh.vertices * geometry.instances;
    let help = "draw fewer vertices, or use fewer varyings";
    check("scalars put out by the vertex stage", count as u64 * stride as u64, MAX_SCALARS, help)?;
    let streams = interface
        .vertex
        .inputs
        .iter()
        .filter_map(|(row, pin)| Some((*row, pin.kind, geometry.streams.get(&pin.port)?)));
    let streams: Vec<_> = streams.collect();
    let mut outputs = vec![0; count * stride];
    let new_machine = || Machine::new(&interface.vertex.program, &bindings.texels);
    share_out(outputs.chunks_mut(LANES * stride).enumerate(), bindings.canvas, new_machine, |machine, (tile, out)| {
        let lanes = out.len() / stride;
        for lane in 0..LANES {
            let index = tile * LANES + lane.min(lanes - 1);
            let (vertex, instance) = (index % geometry.mesh.vertices, index / geometry.mesh.vertices);
            machine.inputs[0][lane] = (vertex as f32 + 0.5).to_bits();
            machine.inputs[1][lane] = (instance as f32 + 0.5).to_bits();
            for &(row, kind, stream) in &streams {
                machine.inputs[row][lane] = fetch(stream, kind, vertex, instance);
            }
        }
        machine.run(None, Mask::MAX >> (LANES - lanes), bindings.canvas.max_steps)?;
        for (lane, words) in out.chunks_mut(stride).enumerate() {
            words.iter_mut().zip(&machine.outputs).for_each(|(word, row)| *word = row[lane]);
        }
        Ok(())
    })?;
    Ok(outputs)
}

fn fetch(stream: &Stream, wanted: Scalar, vertex: usize, instance: usize) -> u32 {
    let (kind, word) = match stream {
        Stream::Constant(kind, word) => (*kind, *word),
        Stream::PerVertex(attribute, component) => (Scalar::Float, attribute.get(vertex, *component).to_bits()),
        Stream::PerInstance(kind, words) => (*kind, words[instance]),
    };
    conversion(kind, wanted).map_or(word, |kernel| (kernel.fold)([word, 0, 0]))
}
