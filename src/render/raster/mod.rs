//! Draws a program by Vulkan's rules: vertices, primitives, clipping, coverage, interpolation and depth.
//!
//! The picture is cut into bands, and each is drawn in the order of the primitives. So threads change nothing.

mod band;
mod clip;
mod interface;
mod outline;
mod primitives;
mod vertices;
mod weights;

use band::Band;
use interface::Interface;
use primitives::Primitives;

use super::bind::{Bindings, Geometry};
use super::machine::share_out;
use super::pipeline::Pipeline;
use super::{Mesh, Topology};
use crate::diagnostic::Result;
use crate::ir::Module;
use crate::{Code, Error, Stage};

const BAND_ROWS: usize = 16;

/// Of all primitives together, before the depth test.
const MAX_FRAGMENTS: u64 = 1 << 28;

/// How the positions of a lowered vertex stage differ from Vulkan's. A canvas undoes both, and so does the rasteriser.
#[derive(Clone, Copy, Default)]
pub struct Conventions {
    pub flip_y: bool,
    pub depth_from_minus_w: bool,
}

pub struct Draw<'a> {
    /// The vertex stage, then the fragment stage.
    pub modules: [&'a Module; 2],
    pub bindings: &'a [Bindings; 2],
    pub geometry: &'a Geometry,
    pub pipeline: Pipeline,
    pub conventions: Conventions,
}

/// Where the primitives land.
pub struct Footprint {
    /// Of the picture, counting each layer.
    pub share: f64,
    /// Whether they show, and keep clear of the picture's edges.
    pub is_framed: bool,
}

impl Draw<'_> {
    /// Runs only the vertex stage.
    pub fn footprint(&self) -> Result<Footprint> {
        let (canvas, interface) = (self.bindings[1].canvas, Interface::new(self)?);
        let primitives =
            Primitives { draw: self, interface: &interface, vertices: &vertices::shade(self, &interface)? };
        let (mut area, mut is_clear) = (0.0, true);
        for outline in (0..primitives.count()).filter_map(|index| primitives.outline(primitives.corners(index))) {
            area += outline.area();
            is_clear &= !outline.touches_edge([canvas.width, canvas.height]);
        }
        let share = area / (f64::from(canvas.width) * f64::from(canvas.height));
        Ok(Footprint { share, is_framed: is_clear && share > 0.05 })
    }

    /// The picture's bytes.
    pub fn paint(&self) -> Result<Vec<u8>> {
        let (canvas, interface) = (self.bindings[1].canvas, Interface::new(self)?);
        let vertices = vertices::shade(self, &interface).map_err(|error| error.in_stage(Some(Stage::Vertex)))?;
        let primitives = Primitives { draw: self, interface: &interface, vertices: &vertices };
        let bins = sort_into_bands(&primitives, canvas.height as usize)?;
        let mut pixels = vec![[0; 4]; canvas.width as usize * canvas.height as usize];
        let bands = pixels.chunks_mut(canvas.width as usize * BAND_ROWS).zip(&bins).enumerate();
        share_out(
            bands,
            canvas,
            || Band::new(&primitives),
            |band, (at, (to, bin))| band.paint(at * BAND_ROWS, bin, to),
        )
        .map_err(|error| error.in_stage(Some(Stage::Fragment)))?;
        Ok(pixels.into_flattened())
    }
}

/// For each band, the primitives that reach into it. Too much overdraw is refused here, before any is shaded.
fn sort_into_bands(primitives: &Primitives, height: usize) -> Result<Vec<Vec<u32>>> {
    let (mut bins, mut fragments) = (vec![Vec::new(); height.div_ceil(BAND_ROWS)], 0);
    for index in 0..primitives.count() {
        let Some(outline) = primitives.outline(primitives.corners(index)) else { continue };
        let rows = outline.rows();
        if !rows.is_empty() {
            // A thin triangle shades a quad of pixels in every other row.
            fragments += outline.area() as u64 + 2 * rows.len() as u64;
            check("fragments", fragments, MAX_FRAGMENTS, "draw a smaller picture, or fewer layers over each other")?;
            bins[rows.start / BAND_ROWS..rows.end.div_ceil(BAND_ROWS)]
                .iter_mut()
                .for_each(|bin| bin.push(index as u32));
        }
    }
    Ok(bins)
}

pub fn check_counts(mesh: &Mesh, instances: usize, topology: Topology) -> Result<()> {
    let help = "draw a simpler mesh, or fewer instances";
    let (all, each) = (|each: usize| (each as u64).saturating_mul(instances as u64), primitives::count(mesh, topology));
    check("vertices", all(mesh.vertices).max(mesh.vertices as u64), Mesh::MAX_VERTICES as u64, help)?;
    check("triangles", all(each), Mesh::MAX_TRIANGLES as u64, help)?;
    if all(each) == 0 {
        let message = format!("{instances} instances of {} vertices leave nothing to draw", mesh.corners());
        return Err(Error::new(Code::BadOption, message).with_help("draw at least one instance of one primitive"));
    }
    Ok(())
}

fn check(what: &str, count: u64, most: u64, help: &str) -> Result<()> {
    if count > most {
        return Err(Error::new(Code::Limit, format!("the draw is past the limit of {most} {what}")).with_help(help));
    }
    Ok(())
}
