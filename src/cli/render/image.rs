//! Reads and writes PNG files.

use std::io::Cursor;

use png::{BitDepth, ColorType, Transformations};
use spv2sl::Code;
use spv2sl::render::{Picture, Scene, Texture};

use crate::cli::problem::Problem;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    pub width: u32,
    pub height: u32,
    /// Four bytes for each pixel, row by row.
    pub rgba: Vec<u8>,
}

impl From<&Picture> for Image {
    fn from(picture: &Picture) -> Self {
        Image { width: picture.width(), height: picture.height(), rgba: picture.rgba().to_vec() }
    }
}

pub fn encode(image: &Image) -> Result<Vec<u8>, Problem> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, image.width, image.height);
    encoder.set_color(ColorType::Rgba);
    let written = encoder.write_header().and_then(|mut writer| {
        writer.write_image_data(&image.rgba)?;
        writer.finish()
    });
    written.map_err(|error| Problem::error("io", format!("cannot make the PNG: {error}")))?;
    Ok(bytes)
}

/// Keeps all 16 bits of a PNG that has them. `what` names the file in messages.
pub fn decode_texture(bytes: &[u8], what: &str) -> Result<Texture, Problem> {
    let (Image { width, height, rgba }, depth) = expand(bytes, what, Transformations::EXPAND)?;
    if depth == BitDepth::Sixteen {
        let channels: Vec<u16> = rgba.as_chunks().0.iter().copied().map(u16::from_be_bytes).collect();
        Ok(Texture::from_rgba16(width, height, &channels)?)
    } else {
        Ok(Texture::from_rgba8(width, height, &rgba)?)
    }
}

/// Any kind of PNG as RGBA, with one or two bytes for each channel.
fn expand(bytes: &[u8], what: &str, transformations: Transformations) -> Result<(Image, BitDepth), Problem> {
    let damaged = |error: png::DecodingError| {
        Problem::error("bad-picture", format!("{what} is not a readable PNG: {error}")).help("save it as a PNG again")
    };
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(transformations | Transformations::ALPHA);
    let mut reader = decoder.read_info().map_err(damaged)?;
    let (width, height) = reader.info().size();
    let fits = width.max(height) <= Scene::MAX_SIDE;
    let mut data = vec![0; reader.output_buffer_size().filter(|_| fits).ok_or_else(|| too_large(what))?];
    let frame = reader.next_frame(&mut data).map_err(damaged)?;
    data.truncate(frame.buffer_size());
    if frame.color_type == ColorType::GrayscaleAlpha {
        let channel = frame.bit_depth as usize / 8;
        let colored = data.chunks(2 * channel).flat_map(|pixel| [&pixel[..channel], &pixel[..channel], pixel]);
        data = colored.flatten().copied().collect();
    }
    Ok((Image { width: frame.width, height: frame.height, rgba: data }, frame.bit_depth))
}

/// Any kind of PNG, at 8 bits for each channel.
pub fn decode(bytes: &[u8]) -> Result<Image, Problem> {
    Ok(expand(bytes, "the file", Transformations::normalize_to_color8())?.0)
}

fn too_large(what: &str) -> Problem {
    Problem::error(Code::Limit.name(), format!("{what} is past the limit of {} pixels a side", Scene::MAX_SIDE))
        .help("scale the picture down")
}
