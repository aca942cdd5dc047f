//! Measures and shows how two pictures differ.

use crate::cli::render::Image;

const PANEL_GAP: u32 = 4;

/// How the pictures differ, if a channel is off by more than `tolerance`.
pub fn difference(old: &Image, new: &Image, tolerance: u8) -> Option<String> {
    if (old.width, old.height) != (new.width, new.height) {
        return Some(format!("it was {}x{} and is {}x{}", old.width, old.height, new.width, new.height));
    }
    let distances = std::iter::zip(pixels(old), pixels(new)).map(|(old, new)| distance(*old, *new));
    let (count, most) = distances.filter(|&d| d > tolerance).fold((0, 0), |(count, most), d| (count + 1, d.max(most)));
    (count > 0).then(|| format!("{count} of {} pixels differ, by up to {most} of 255", pixels(new).len()))
}

/// Old, new and their difference, all of one size. The last is dim grey, and from red to yellow where they differ.
pub fn panels(old: &Image, new: &Image) -> [Image; 3] {
    let (width, height) = (old.width.max(new.width), old.height.max(new.height));
    let difference = |x, y| match (pixel(old, x, y), pixel(new, x, y)) {
        (Some(old), Some(new @ [r, g, b, _])) if old == new => {
            let grey = r / 12 + g / 6 + b / 16;
            Some([grey, grey, grey, 255])
        }
        (Some(old), Some(new)) => Some([255, distance(old, new), 0, 255]),
        (old, new) => old.or(new).map(|_| [255, 255, 0, 255]),
    };
    // A shader that never writes alpha would show nothing.
    let least_alpha = if pixels(old).iter().chain(pixels(new)).all(|pixel| pixel[3] == 0) { 255 } else { 0 };
    let padded =
        |image| painted(width, height, |x, y| pixel(image, x, y).map(|[r, g, b, a]| [r, g, b, a | least_alpha]));
    [padded(old), padded(new), painted(width, height, difference)]
}

pub fn side_by_side(panels: &[Image; 3]) -> Image {
    let step = panels[0].width + PANEL_GAP;
    painted(3 * step - PANEL_GAP, panels[0].height, |x, y| pixel(&panels[(x / step) as usize], x % step, y))
}

/// Transparent where `color` gives none.
fn painted(width: u32, height: u32, color: impl Fn(u32, u32) -> Option<[u8; 4]>) -> Image {
    let places = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
    Image { width, height, rgba: places.flat_map(|(x, y)| color(x, y).unwrap_or_default()).collect() }
}

fn pixel(image: &Image, x: u32, y: u32) -> Option<[u8; 4]> {
    pixels(image).get(y as usize * image.width as usize + x as usize).filter(|_| x < image.width).copied()
}

fn pixels(image: &Image) -> &[[u8; 4]] {
    image.rgba.as_chunks().0
}

fn distance(a: [u8; 4], b: [u8; 4]) -> u8 {
    std::iter::zip(a, b).map(|(a, b)| a.abs_diff(b)).fold(0, u8::max)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pictures_are_shown_opaque_only_if_both_are_invisible() {
        let shown =
            |alpha| panels(&painted(1, 1, |_, _| Some([9, 0, 0, 0])), &painted(1, 1, |_, _| Some([0, 9, 0, alpha])));
        assert_eq!(shown(0)[0].rgba, [9, 0, 0, 255]);
        assert_eq!(shown(1)[0].rgba, [9, 0, 0, 0]);
    }
}
