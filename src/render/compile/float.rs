//! Float functions built from IEEE operations alone, with no branch that a vectoriser cannot flatten.
//!
//! The standard library's depend on the platform, and libm's take one pixel at a time. Each series here is Taylor's,
//! cut where its terms fall below a float's precision on the reduced range.

use std::f32::consts::{FRAC_1_SQRT_2, FRAC_PI_2, FRAC_PI_4, LN_2, LOG2_E, PI, SQRT_2};

/// From here up, every float is whole.
const WHOLE: f32 = 8_388_608.0;

#[inline(always)]
fn series<const N: usize>(x: f32, terms: [f32; N]) -> f32 {
    let mut sum = terms[N - 1];
    for index in (0..N - 1).rev() {
        sum = sum * x + terms[index];
    }
    sum
}

#[inline(always)]
pub fn min(x: f32, y: f32) -> f32 {
    if y < x { y } else { x }
}

#[inline(always)]
pub fn max(x: f32, y: f32) -> f32 {
    if x < y { y } else { x }
}

#[inline(always)]
pub fn clamp(x: f32, low: f32, high: f32) -> f32 {
    min(max(x, low), high)
}

#[inline(always)]
pub fn round_even(x: f32) -> f32 {
    let shift = if x.abs() < WHOLE { WHOLE } else { 0.0 };
    (x.abs() + shift - shift).copysign(x)
}

#[inline(always)]
pub fn floor(x: f32) -> f32 {
    let nearest = round_even(x);
    nearest - if nearest > x { 1.0 } else { 0.0 }
}

#[inline(always)]
pub fn trunc(x: f32) -> f32 {
    floor(x.abs()).copysign(x)
}

/// The integer nearest to `x`, held within 0 and `most`, which is below 2^23. NaN gives 0.
#[inline(always)]
pub fn nearest_within(x: f32, most: f32) -> u32 {
    (min(max(0.0, x), most) + WHOLE).to_bits() - WHOLE.to_bits()
}

/// What is left of `x` after the nearest multiple of pi, and a sign bit if that multiple is odd.
#[inline(always)]
fn half_turns(x: f32) -> (f32, u32) {
    const SHIFT: f64 = 1.5 * (1u64 << 52) as f64;
    let shifted = f64::from(x) * std::f64::consts::FRAC_1_PI + SHIFT;
    let rest = f64::from(x) - (shifted - SHIFT) * std::f64::consts::PI;
    (clamp(rest as f32, -FRAC_PI_2, FRAC_PI_2), (shifted.to_bits() as u32) << 31)
}

#[inline(always)]
pub fn sin(x: f32) -> f32 {
    let (x, sign) = half_turns(x);
    let terms = [-1.0 / 6.0, 1.0 / 120.0, -1.0 / 5040.0, 1.0 / 362_880.0, -1.0 / 39_916_800.0, 1.0 / 6_227_020_800.0];
    f32::from_bits(clamp(x + x * (x * x) * series(x * x, terms), -1.0, 1.0).to_bits() ^ sign)
}

#[inline(always)]
pub fn cos(x: f32) -> f32 {
    let (x, sign) = half_turns(x);
    let terms = [1.0, -0.5, 1.0 / 24.0, -1.0 / 720.0, 1.0 / 40_320.0, -1.0 / 3_628_800.0, 1.0 / 479_001_600.0];
    f32::from_bits(series(x * x, terms).to_bits() ^ sign)
}

#[inline(always)]
pub fn atan2(y: f32, x: f32) -> f32 {
    let steep = y.abs() > x.abs();
    let (short, long) = if steep { (x.abs(), y.abs()) } else { (y.abs(), x.abs()) };
    let ratio = short / if long == 0.0 { 1.0 } else { long };
    let (base, t) = if ratio > SQRT_2 - 1.0 { (FRAC_PI_4, (ratio - 1.0) / (ratio + 1.0)) } else { (0.0, ratio) };
    let terms = [1.0, -1.0 / 3.0, 1.0 / 5.0, -1.0 / 7.0, 1.0 / 9.0, -1.0 / 11.0, 1.0 / 13.0, -1.0 / 15.0];
    let in_octant = base + t * series(t * t, terms);
    let in_quadrant = if steep { FRAC_PI_2 - in_octant } else { in_octant };
    (if x < 0.0 { PI - in_quadrant } else { in_quadrant }).copysign(y)
}

/// Exact for whole `x`. What would be denormal is 0.
#[inline(always)]
pub fn exp2(x: f32) -> f32 {
    const SHIFT: f32 = 1.5 * WHOLE;
    let held = clamp(x, -126.0, 128.0);
    let shifted = held + SHIFT;
    let terms = [1.0, 1.0, 0.5, 1.0 / 6.0, 1.0 / 24.0, 1.0 / 120.0, 1.0 / 720.0, 1.0 / 5040.0];
    let near_one = series((held - (shifted - SHIFT)) * LN_2, terms);
    let scaled = f32::from_bits(near_one.to_bits().wrapping_add(shifted.to_bits() << 23));
    let beyond = if x < -126.0 { 0.0 } else { x };
    if x >= -126.0 { scaled } else { beyond }
}

/// Exact for powers of two. A denormal counts as 0.
#[inline(always)]
pub fn log2(x: f32) -> f32 {
    let exponent = x.to_bits().wrapping_sub(FRAC_1_SQRT_2.to_bits()).cast_signed() >> 23;
    let near_one = f32::from_bits(x.to_bits().wrapping_sub(exponent.cast_unsigned() << 23));
    let t = (near_one - 1.0) / (near_one + 1.0);
    let terms = [1.0, 1.0 / 3.0, 1.0 / 5.0, 1.0 / 7.0, 1.0 / 9.0];
    let usual = exponent as f32 + 2.0 * LOG2_E * t * series(t * t, terms);
    let of_small = if x < 0.0 { f32::NAN } else { f32::NEG_INFINITY };
    let of_large = if x < f32::INFINITY { usual } else { x };
    if x < f32::MIN_POSITIVE { of_small } else { of_large }
}

#[inline(always)]
pub fn pow(x: f32, y: f32) -> f32 {
    exp2(if y == 0.0 { 0.0 } else { y * log2(x) })
}

/// Which NaN an operation gives depends on the processor, so its bits must never show.
#[inline(always)]
pub fn canonical(x: f32) -> f32 {
    f32::from_bits(if x.is_nan() { 0x7fc0_0000 } else { x.to_bits() })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn worst(from: f32, to: f32, error: impl Fn(f32) -> f64) -> f64 {
        let errors = (0..=20_000).map(|step| error(from + (to - from) * step as f32 / 20_000.0).abs());
        errors.max_by(f64::total_cmp).unwrap()
    }

    #[test]
    fn the_series_are_close_to_double_precision() {
        for range in [4.0, 1e6] {
            assert!(worst(-range, range, |x| f64::from(sin(x)) - f64::from(x).sin()) < 3e-7);
            assert!(worst(-range, range, |x| f64::from(cos(x)) - f64::from(x).cos()) < 3e-7);
        }
        assert!(worst(-126.0, 127.9, |x| f64::from(exp2(x)) / f64::from(x).exp2() - 1.0) < 3e-7);
        assert!(worst(0.25, 4.0, |x| f64::from(log2(x)) - f64::from(x).log2()) < 3e-7);
        for x in [-3.0, -0.1, 0.0, 0.7] {
            assert!(worst(-5.0, 5.1, |y| f64::from(atan2(y, x)) - f64::from(y).atan2(x.into())) < 4e-7);
        }
    }

    #[test]
    fn landmarks_are_exact() {
        assert_eq!([sin(0.0), sin(FRAC_PI_2), cos(0.0), cos(PI), atan2(0.0, 0.0)], [0.0, 1.0, 1.0, -1.0, 0.0]);
        for power in -126..=127 {
            let exact = libm::ldexpf(1.0, power);
            assert_eq!((exp2(power as f32), log2(exact)), (exact, power as f32));
        }
        assert_eq!([exp2(128.0), exp2(1e30), log2(f32::INFINITY), -log2(0.0)], [f32::INFINITY; 4]);
        assert_eq!([exp2(f32::NEG_INFINITY), pow(0.0, 2.0), pow(0.0, 0.0), pow(1.0, 9.5)], [0.0, 0.0, 1.0, 1.0]);
        let not_numbers = [exp2(f32::NAN), log2(-1.0), log2(f32::NAN), sin(f32::INFINITY), atan2(1.0, f32::NAN)];
        assert!(not_numbers.iter().all(|x| x.is_nan()));
    }

    #[test]
    fn rounding_agrees_with_the_standard_library() {
        let edges = [0.0, 0.3, 0.5, 0.499_999_97, 1.5, 2.5, 7.0, WHOLE - 0.5, WHOLE + 1.0, 1e30, f32::INFINITY];
        for x in edges.into_iter().flat_map(|x| [x, -x]) {
            let expected = [x.floor(), x.trunc(), x.round_ties_even()];
            assert_eq!([floor(x), trunc(x), round_even(x)].map(f32::to_bits), expected.map(f32::to_bits), "{x}");
        }
    }
}
