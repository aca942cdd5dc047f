//! The names that the GLSL family keeps for itself.

/// How firmly a name is taken.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reservation {
    Free,
    /// A built-in function: a variable of that name hides it, and a member does not.
    Function,
    /// A function of later versions or of extensions, which some compilers will not let another function hide.
    Overload,
    Keyword,
}

const KEYWORDS: &str = "attribute const uniform varying break continue do for while if else in out inout float int \
    void bool true false lowp mediump highp precision invariant discard return struct asm class union enum typedef \
    template this packed goto switch default inline noinline volatile public static extern external interface flat \
    long short double half fixed unsigned superp input output sizeof cast namespace using main defined layout case \
    noperspective readonly writeonly buffer uint atomic_uint centroid smooth coherent restrict resource patch sample \
    subroutine common partition active filter shared precise devicecoherent queuefamilycoherent workgroupcoherent \
    subgroupcoherent shadercallcoherent nonprivate";
const FUNCTIONS: &str = "radians degrees sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh pow exp log \
    exp2 log2 sqrt inversesqrt abs sign floor ceil fract mod min max clamp mix step smoothstep length distance dot \
    cross normalize faceforward reflect refract matrixCompMult lessThan lessThanEqual greaterThan greaterThanEqual \
    equal notEqual any all not trunc round roundEven modf isnan isinf floatBitsToInt floatBitsToUint intBitsToFloat \
    uintBitsToFloat packSnorm2x16 unpackSnorm2x16 packUnorm2x16 unpackUnorm2x16 packHalf2x16 unpackHalf2x16 \
    outerProduct transpose determinant inverse dFdx dFdy fwidth fma frexp ldexp bitCount findLSB findMSB \
    bitfieldReverse bitfieldExtract bitfieldInsert packUnorm4x8 unpackUnorm4x8 packSnorm4x8 unpackSnorm4x8 \
    texelFetch texelFetchOffset";
const OVERLOADS: &str = "absoluteDifference addSaturate subtractSaturate average averageRounded multiply32x16 \
    countLeadingZeros countTrailingZeros controlBarrier barrier uaddCarry usubBorrow umulExtended imulExtended";

const LISTS: [(&str, Reservation); 3] =
    [(KEYWORDS, Reservation::Keyword), (FUNCTIONS, Reservation::Function), (OVERLOADS, Reservation::Overload)];

const SLOTS: usize = 1 << 11;
const LIST_SHIFT: u32 = 12;

/// The listed words as a hash table: 0 for none, or else a word's list, counting from 1, and where it starts there.
static TABLE: [u16; SLOTS] = {
    let (mut table, mut list) = ([0; SLOTS], 0);
    while list < LISTS.len() {
        let (text, mut start, mut end) = (LISTS[list].0.as_bytes(), 0, 0);
        while start < text.len() {
            end += 1;
            if end == text.len() || text[end] == b' ' {
                let mut slot = first_slot(text.split_at(end).0.split_at(start).1);
                while table[slot] != 0 {
                    slot = (slot + 1) % SLOTS;
                }
                (table[slot], start) = (((list + 1) << LIST_SHIFT | start) as u16, end + 1);
            }
        }
        list += 1;
    }
    table
};

const fn first_slot(name: &[u8]) -> usize {
    let [first, .., last] = *name else { return 0 };
    let sample = u32::from_le_bytes([first, name[name.len() / 2], last, name.len() as u8]);
    (sample.wrapping_mul(0x9E37_79B1) >> (32 - SLOTS.ilog2())) as usize
}

fn listed(name: &[u8]) -> Option<Reservation> {
    let entries = (first_slot(name)..).map(|slot| usize::from(TABLE[slot % SLOTS]));
    entries.take_while(|&entry| entry != 0).find_map(|entry| {
        let (list, reservation) = LISTS[(entry >> LIST_SHIFT) - 1];
        let word = &list.as_bytes()[entry % (1 << LIST_SHIFT)..];
        (word.get(name.len()).is_none_or(|&after| after == b' ') && word.starts_with(name)).then_some(reservation)
    })
}

pub fn in_glsl(name: &[u8]) -> Reservation {
    match listed(name) {
        Some(reservation) => reservation,
        _ if is_type_name(name) => Reservation::Keyword,
        _ if name.strip_prefix(b"texture").is_some_and(|rest| is_made_of(rest, TEXTURE_WORDS)) => Reservation::Function,
        _ if is_in_family(name) => Reservation::Overload,
        _ => Reservation::Free,
    }
}

/// Whether it is named like one of a family of built-ins, as `atomicAdd` and `imageLoad` are.
fn is_in_family(name: &[u8]) -> bool {
    #[rustfmt::skip]
    const WORDS: &[&[u8]] = &[
        b"Atomic", b"Counter", b"Increment", b"Decrement", b"Add", b"Subtract", b"Min", b"Max", b"And", b"Or", b"Xor",
        b"Exchange", b"CompSwap", b"Load", b"Store", b"Size", b"Samples", b"Query", b"Levels", b"Lod", b"Gather",
        b"Offsets", b"Offset", b"1D", b"2D", b"Proj", b"Barrier", b"Buffer", b"Image", b"Shared", b"Centroid",
        b"Sample", b"EXT", b"ARB",
    ];
    let rest = match name.first_chunk() {
        Some(b"atom") => name.strip_prefix(b"atomic"),
        Some(b"imag") => name.strip_prefix(b"image"),
        Some(b"text") => name.strip_prefix(b"texture"),
        Some(b"shad") => name.strip_prefix(b"shadow"),
        Some(b"subg") => name.strip_prefix(b"subgroup"),
        Some(b"memo") => name.strip_prefix(b"memoryBarrier"),
        Some(b"inte") => name.strip_prefix(b"interpolateAt"),
        _ => None,
    };
    rest.is_some_and(|rest| is_made_of(rest, WORDS) && (!rest.is_empty() || name == b"memoryBarrier"))
        || name.ends_with(b"EXT")
        || name.ends_with(b"ARB")
}

const TEXTURE_WORDS: &[&[u8]] = &[
    b"1D", b"2D", b"3D", b"Cube", b"Rect", b"Proj", b"Lod", b"Grad", b"Offset", b"Size", b"Gather", b"EXT", b"Array",
    b"Video", b"WEBGL",
];
#[rustfmt::skip]
const SAMPLER_WORDS: &[&[u8]] = &[
    b"1D", b"2D", b"3D", b"Cube", b"Rect", b"Buffer", b"MS", b"Array", b"Shadow", b"External", b"OES", b"Y2Y", b"EXT",
    b"Video", b"WEBGL",
];

fn is_made_of(mut rest: &[u8], words: &[&[u8]]) -> bool {
    while let Some(shorter) =
        words.iter().filter(|word| rest.first() == word.first()).find_map(|word| rest.strip_prefix(*word))
    {
        rest = shorter;
    }
    rest.is_empty()
}

/// The stem of a name that ends in a vector's or a matrix's size, such as `3` or `2x4`.
pub fn sized_stem(name: &[u8]) -> Option<&[u8]> {
    match name {
        [stem @ .., b'1'..=b'4', b'x', b'1'..=b'4'] | [stem @ .., b'1'..=b'4'] => Some(stem),
        _ => None,
    }
}

fn is_type_name(name: &[u8]) -> bool {
    if let Some(b"vec" | b"ivec" | b"uvec" | b"bvec" | b"hvec" | b"dvec" | b"fvec" | b"mat" | b"dmat") =
        sized_stem(name)
    {
        return true;
    }
    let is_opaque = |name: &[u8]| {
        let kind = name.strip_prefix(b"sampler").or_else(|| name.strip_prefix(b"image"));
        kind.is_some_and(|kind| !kind.is_empty() && is_made_of(kind, SAMPLER_WORDS))
    };
    is_opaque(name) || matches!(name, [b'i' | b'u', rest @ ..] if is_opaque(rest))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_listed_word_is_found_and_a_part_of_one_does_not_count() {
        for (list, reservation) in LISTS {
            list.split(' ').for_each(|word| assert!(in_glsl(word.as_bytes()) == reservation, "{word}"));
        }
        assert!(listed(b"ttribute").is_none() && listed(b"attribut").is_none());
    }
}
