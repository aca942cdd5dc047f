//! The renderer's half of the benchmark; `compare.py` runs and times it.
//!
//! `render-benchmark MODULE` prints the SkSL and its reflection as JSON.
//! `render-benchmark MODULE SIDE FRAMES` draws on one thread, and prints the last frame's bytes.

use std::error::Error;
use std::io::Write;

use spv2sl::render::{Scene, Texture, draw};
use spv2sl::{Options, Target};

const TEXTURE_SIDE: u32 = 256;

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let module = std::fs::read(args.first().ok_or("usage: render-benchmark MODULE [SIDE FRAMES]")?)?;
    let options = Options::new(Target::Sksl);
    let shader = spv2sl::translate(&module, &options)?;
    let [_, side, frames] = &args[..] else {
        println!("{}", serde_json::json!({ "source": shader.source(), "reflection": shader.reflection() }));
        return Ok(());
    };

    let side: u32 = side.parse()?;
    let mut scene = Scene::new(side, side).set("resolution", [side, side]).set("time", 2);
    for texture in &shader.reflection().textures {
        let texel = |at: u32| [at % TEXTURE_SIDE, at / TEXTURE_SIDE, at ^ (at / TEXTURE_SIDE), 255].map(|n| n as u8);
        let rgba: Vec<u8> = (0..TEXTURE_SIDE * TEXTURE_SIDE).flat_map(texel).collect();
        scene = scene.set(&texture.name, Texture::from_rgba8(TEXTURE_SIDE, TEXTURE_SIDE, &rgba)?);
    }
    for _ in 1..frames.parse()? {
        std::hint::black_box(draw(&module, &options, &scene)?);
    }
    Ok(std::io::stdout().write_all(draw(&module, &options, &scene)?.rgba())?)
}
