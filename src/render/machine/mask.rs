//! Sets of a tile's pixels, one bit for each.

use super::{Row, SIDE};

pub type Mask = u64;

/// The lanes in which a row of bools is true.
pub fn of_row(row: &Row) -> Mask {
    let bytes = row.map(|word| u8::from(word != 0));
    // The product gathers the low bits of eight bytes in its top byte.
    let pack = |eight: [u8; 8]| u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    bytes.as_chunks().0.iter().rev().fold(0, |mask, &eight| mask << 8 | pack(eight))
}

/// Sets every bit of the lanes in `mask`, and clears the others.
pub fn expand(mask: Mask, row: &mut Row) {
    for (words, half) in row.as_chunks_mut::<32>().0.iter_mut().zip([mask as u32, (mask >> 32) as u32]) {
        for (lane, word) in words.iter_mut().enumerate() {
            *word = if half & 1 << lane == 0 { 0 } else { u32::MAX };
        }
    }
}

/// The first `columns` pixels of the first `rows` rows. Both are from 1 to `SIDE`.
pub fn rectangle(columns: usize, rows: usize) -> Mask {
    (((1 << columns) - 1) * 0x0101_0101_0101_0101) & (Mask::MAX >> (SIDE * (SIDE - rows)))
}

/// Every 2x2 quad that `mask` touches.
pub fn whole_quads(mask: Mask) -> Mask {
    const EVEN_COLUMNS: Mask = 0x5555_5555_5555_5555;
    const EVEN_ROWS: Mask = 0x00ff_00ff_00ff_00ff;
    let pairs = mask | (mask & EVEN_COLUMNS) << 1 | (mask & !EVEN_COLUMNS) >> 1;
    pairs | (pairs & EVEN_ROWS) << SIDE | (pairs & !EVEN_ROWS) >> SIDE
}
