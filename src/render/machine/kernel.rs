//! Operations on a row, which holds one 32-bit word for each pixel of a tile.

/// A tile is this many pixels wide and high.
pub const SIDE: usize = 8;
pub const LANES: usize = SIDE * SIDE;

pub type Row = [u32; LANES];
pub type RowFn = fn(&mut Row, &Row, &Row, &Row);

/// An operation on up to three operands.
#[derive(Clone, Copy)]
pub struct Kernel {
    /// Its result if every pixel has the same operands.
    pub fold: fn([u32; 3]) -> u32,
    pub row: RowFn,
}

/// A scalar as a word. A bool is 0 or 1.
pub trait Word: Copy {
    fn from_word(word: u32) -> Self;
    fn to_word(self) -> u32;
}

macro_rules! words {
    ($($ty:ty: $from:expr, $to:expr;)*) => {$(
        impl Word for $ty {
            #[inline(always)]
            fn from_word(word: u32) -> Self {
                $from(word)
            }

            #[inline(always)]
            fn to_word(self) -> u32 {
                $to(self)
            }
        }
    )*};
}

words! {
    u32: u32::from, u32::from;
    i32: u32::cast_signed, i32::cast_unsigned;
    f32: f32::from_bits, f32::to_bits;
    bool: |word| word != 0, u32::from;
}

/// Makes a [`Kernel`] from a closure over scalars. Its loop has a fixed length, so the compiler vectorises it.
macro_rules! kernel {
    (|$($name:ident: $ty:ty),+| $body:expr) => {{
        use $crate::render::machine::{Kernel, LANES, Row, Word};

        #[inline(always)]
        fn fold([$($name),+, ..]: [u32; 3]) -> u32 {
            $(let $name = <$ty>::from_word($name);)+
            Word::to_word($body)
        }

        fn row(out: &mut Row, a: &Row, b: &Row, c: &Row) {
            for lane in 0..LANES {
                out[lane] = fold([a[lane], b[lane], c[lane]]);
            }
        }

        Kernel { fold, row }
    }};
}
pub(in crate::render) use kernel;

pub const DERIVATIVE_X: Kernel = Kernel { fold: |_| 0, row: difference::<1> };
pub const DERIVATIVE_Y: Kernel = Kernel { fold: |_| 0, row: difference::<SIDE> };

fn difference<const STRIDE: usize>(out: &mut Row, of: &Row, _: &Row, _: &Row) {
    for (lane, out) in out.iter_mut().enumerate() {
        *out = (f32::from_bits(of[lane | STRIDE]) - f32::from_bits(of[lane & !STRIDE])).to_bits();
    }
}
