//! Makes a mip level from the one before, as a blit with a linear filter does.

/// The size and the words of the next level, unless this is the last. `words` starts with this level's.
pub fn next_level(size: [u32; 3], words: &[u32], is_volume: bool) -> Option<([u32; 3], Vec<u32>)> {
    let smaller = [0, 1, 2].map(|axis| if axis < 2 || is_volume { (size[axis] / 2).max(1) } else { size[axis] });
    if smaller == size {
        return None;
    }
    let [columns, rows, layers] = [0, 1, 2].map(|axis| taps(size[axis], smaller[axis]));
    let mut level = Vec::with_capacity(2 * columns.len() * rows.len() * layers.len());
    for (layer, row) in layers.iter().flat_map(|layer| rows.iter().map(move |row| (layer, row))) {
        let lines = layer.iter().flat_map(|&(z, of_z)| row.map(|(y, of_y)| (z * size[1] as usize + y, of_z * of_y)));
        let lines: Vec<(usize, f32)> = lines.filter(|&(_, weight)| weight > 0.0).collect();
        for column in &columns {
            let mut sums = [0.5; 4];
            for (&(line, of_line), &(x, of_x)) in lines.iter().flat_map(|line| column.iter().map(move |x| (line, x))) {
                let texel = &words[2 * (line * size[0] as usize + x)..];
                for (channel, sum) in sums.iter_mut().enumerate() {
                    *sum += of_line * of_x * f32::from((texel[channel / 2] >> (channel % 2 * 16)) as u16);
                }
            }
            let [red, green, blue, alpha] = sums.map(|sum| u32::from(sum as u16));
            level.extend([red | green << 16, blue | alpha << 16]);
        }
    }
    Some((smaller, level))
}

/// For each new texel along an axis, the two old ones around its centre, with their weights.
fn taps(old: u32, new: u32) -> Vec<[(usize, f32); 2]> {
    let around = |texel: u32| {
        let centre = (f64::from(texel) + 0.5) * f64::from(old) / f64::from(new) - 0.5;
        let (before, weight) = (centre as usize, (centre - centre as usize as f64) as f32);
        [(before, 1.0 - weight), ((before + 1).min(old as usize - 1), weight)]
    };
    (0..new).map(around).collect()
}
