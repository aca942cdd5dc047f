//! Textures to draw with, and the comparison of what was drawn.

use std::collections::HashSet;
use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use anyhow::{Result, ensure};

/// With fewer, two pictures could agree by showing nothing.
const FEWEST_COLORS: usize = 4;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Flat,
    Layered,
    Cube,
    Volume,
}

pub struct Texture {
    pub kind: Kind,
    pub size: [u32; 2],
    /// RGBA bytes.
    pub layers: Vec<Vec<u8>>,
}

impl Texture {
    /// Random texels, so that no wrong one passes for the right one.
    pub fn noise(kind: Kind, size: [u32; 2], layers: usize) -> Self {
        let mut random = fastrand::Rng::with_seed(1);
        let mut layer = || (0..size[0] * size[1]).flat_map(|_| (random.u32(..) | 0xff << 24).to_le_bytes()).collect();
        Texture { kind, size, layers: (0..layers).map(|_| layer()).collect() }
    }
}

/// At most `pixels` may have a channel that is off by more than `levels`.
#[derive(Clone, Copy)]
pub struct Slack {
    pub levels: u8,
    pub pixels: usize,
}

pub fn compare(ours: &[u8], theirs: &[u8], slack: Slack) -> Result<()> {
    ensure!(ours.len() == theirs.len(), "the sizes differ");
    ensure!(theirs.chunks(4).collect::<HashSet<_>>().len() >= FEWEST_COLORS, "the case shows next to nothing");
    let is_off = |(a, b): &(&[u8], &[u8])| std::iter::zip(*a, *b).any(|(a, b)| a.abs_diff(*b) > slack.levels);
    let off = std::iter::zip(ours.chunks(4), theirs.chunks(4)).filter(is_off).count();
    ensure!(off <= slack.pixels, "{off} pixels are off by more than {}, and {} may be", slack.levels, slack.pixels);
    Ok(())
}

pub fn write(path: &Path, [width, height]: [u32; 2], rgba: &[u8]) -> Result<()> {
    let mut encoder = png::Encoder::new(File::create(path)?, width, height);
    encoder.set_color(png::ColorType::Rgba);
    Ok(encoder.write_header()?.write_image_data(rgba)?)
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    let mut reader = png::Decoder::new(BufReader::new(File::open(path)?)).read_info()?;
    let mut rgba = vec![0; reader.output_buffer_size().unwrap_or(0)];
    reader.next_frame(&mut rgba)?;
    Ok(rgba)
}
