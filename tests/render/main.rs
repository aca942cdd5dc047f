//! The CPU renderer. After changing a shader in this folder, compile it with `shaders/build`.

#![cfg(feature = "render")]

#[cfg(feature = "cli")]
mod command_line;
mod drawing;
mod gallery;
mod lowered_inputs;
#[cfg(feature = "cli")]
mod mesh_files;
mod programs;
mod scenes;

use std::path::PathBuf;

use spv2sl::render::{Picture, Scene};
use spv2sl::{Error, Options, Target};

fn path(shader: &str) -> PathBuf {
    format!("{}/tests/render/{shader}.spv", env!("CARGO_MANIFEST_DIR")).into()
}

fn module(shader: &str) -> Vec<u8> {
    std::fs::read(path(shader)).unwrap()
}

fn draw(shader: &str, scene: &Scene) -> Result<Picture, Error> {
    spv2sl::render::draw(&module(shader), &Options::new(Target::Es300), scene)
}

fn pixels(picture: &Picture) -> &[[u8; 4]] {
    picture.rgba().as_chunks().0
}

/// The bytes of a PNG's pixels.
fn decoded(png: &[u8]) -> Vec<u8> {
    let mut reader = png::Decoder::new(std::io::Cursor::new(png)).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut bytes).unwrap();
    bytes
}
