//! What a consumer drew.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};

/// RGBA bytes for each output location. Row 0 is where `FragCoord.y` is 0.5.
pub struct Picture {
    size: [u32; 2],
    outputs: BTreeMap<u32, Vec<u8>>,
}

impl Picture {
    pub fn new(size: [u32; 2], outputs: BTreeMap<u32, Vec<u8>>) -> Self {
        Picture { size, outputs }
    }

    /// With the outputs of `other` too.
    pub fn merged(mut self, other: Picture) -> Self {
        self.outputs.extend(other.outputs);
        self
    }

    pub fn positions(&self) -> impl Iterator<Item = [u32; 2]> {
        let [width, height] = self.size;
        (0..height).flat_map(move |y| (0..width).map(move |x| [x, y]))
    }

    pub fn pixel(&self, output: u32, [x, y]: [u32; 2]) -> Result<[u8; 4]> {
        let bytes = self.outputs.get(&output).with_context(|| format!("the reflection lists no output {output}"))?;
        let pixel = bytes.as_chunks().0.get((y * self.size[0] + x) as usize);
        pixel.copied().with_context(|| format!("there is no pixel at {x}, {y}"))
    }

    /// Consumers round to bytes in their own ways, so each channel may be off by one.
    pub fn expect(&self, output: u32, at: [u32; 2], wanted: [u8; 4]) -> Result<()> {
        let drawn = self.pixel(output, at)?;
        ensure!(distance(drawn, wanted) <= 1, "output {output} at {at:?} is {drawn:?}, not {wanted:?}");
        Ok(())
    }

    /// Allows for approximate trigonometry, for coarse derivatives, and for the pixels on edges that these flip.
    pub fn expect_like(&self, reference: &Picture) -> Result<()> {
        const LEVELS: u8 = 5;
        const PERCENT: u32 = 4;
        let mut differing = 0;
        for at in self.positions() {
            differing += u32::from(distance(self.pixel(0, at)?, reference.pixel(0, at)?) > LEVELS);
        }
        let all = self.size[0] * self.size[1];
        ensure!(100 * differing <= PERCENT * all, "{differing} of {all} pixels differ from the reference");
        Ok(())
    }
}

fn distance(a: [u8; 4], b: [u8; 4]) -> u8 {
    a.into_iter().zip(b).fold(0, |most, (a, b)| most.max(a.abs_diff(b)))
}
