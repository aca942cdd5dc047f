//! Turns each storage buffer into a texture that holds its bytes, and each load into reads of the words that it covers.
//!
//! ```text
//! lamps[i].reach   =>   uintBitsToFloat(lamps_texel(i * 2 + 1).z)
//! ```

mod address;
mod words;

use rustc_hash::FxHashMap;

use self::address::{Address, Cursor};
use self::words::Words;
use super::textures::figures::Figures;
use crate::diagnostic::Result;
use crate::ir::*;
use crate::targets::Profile;

pub fn lower_buffers(m: &mut Module, profile: &Profile) -> Result<()> {
    let (mut buffers, mut figures) = (FxHashMap::default(), Figures::new(m));
    let (own, others): (Globals, Globals) = m.globals.iter().copied().partition(|&it| m[it].storage == Storage::Buffer);
    if own.is_empty() {
        return Ok(());
    }
    m.globals = others;
    for buffer in own {
        let words = Words::new(m, profile, buffer);
        m.globals.push(words.texture);
        buffers.insert(buffer, words);
    }
    // The builder narrows a load to the part that is wanted, and leaves the load of the whole behind.
    let mut is_used = m.exprs.table(false);
    for stmt in m.statements() {
        let operands = if let Stmt::Let(value) = stmt { m.operands(value) } else { &[] };
        operands.iter().copied().chain(m.used_by(stmt)).for_each(|used| is_used[used] = true);
    }
    let buffer_of =
        |m: &Module, value: Value| m.root(*m.operands(value).first()?).filter(|&it| m[it].storage == Storage::Buffer);
    let mut current = None;
    m.rewrite(
        |m, stmt| if let Stmt::Let(value) = stmt { buffer_of(m, value).is_some() } else { !stmt.is_plain() },
        |m, function, stmt| {
            if current.replace(function) != Some(function) || !stmt.is_plain() {
                buffers.values_mut().for_each(Words::forget_texels);
            }
            let Stmt::Let(value) = stmt else {
                m.push(stmt);
                return Ok(());
            };
            let words = buffer_of(m, value).and_then(|buffer| buffers.get_mut(&buffer));
            if let Some(words) = words.filter(|_| !m.op(value).is_access() && is_used.get(value) != Some(&false)) {
                let lowered = match m.op(value) {
                    Op::ArrayLength => length(m, words, &mut figures, &Cursor::at(m, m.source(value)).0),
                    _ => load_place(m, words, &mut figures, m.source(value))?,
                };
                m.replace(value, lowered);
            }
            Ok(())
        },
    )?;
    figures.declare(m);
    m.forget_effects();
    m.order_calls(m.entry())
}

fn length(m: &mut Module, words: &Words, figures: &mut Figures, array: &Cursor) -> Value {
    let bytes = figures.uniform(m, Origin::BufferBytes(words.texture), Type::INT);
    let bytes = m.read(bytes);
    let mut rest = m.with_literal(Op::Sub, bytes, array.address.bytes);
    if array.address.bytes > 0 {
        // Left unset, the size is 0.
        rest = m.with_literal(Op::Math(Math::Max), rest, 0);
    }
    let count = m.with_literal(Op::Div, rest, m[array.layout].array_stride.max(1));
    m.bitcast(count, Scalar::Uint)
}

fn load_place(m: &mut Module, words: &mut Words, figures: &mut Figures, place: Value) -> Result<Value> {
    let (cursor, rest) = Cursor::at(m, place);
    let [Link::Swizzle(swizzle), after @ ..] = &rest[..] else { return load(m, words, figures, &cursor) };
    let components = swizzle.components().map(|index| load(m, words, figures, &cursor.clone().part(m, index)));
    let components = components.collect::<Result<Values>>()?;
    let picked = m.construct(cursor.ty.with_width(swizzle.len()), &components);
    Ok(m.follow(picked, after))
}

fn load(m: &mut Module, words: &mut Words, figures: &mut Figures, cursor: &Cursor) -> Result<Value> {
    let (ty, bits) = (cursor.ty, m[cursor.layout].narrow_bits);
    if ty.width() == 1 && bits != 0 {
        return Ok(narrow_number(m, words, figures, &cursor.address, ty, bits));
    }
    if ty.width() > 0 && bits == 0 && (ty.width() == 1 || !cursor.is_across_rows) {
        return Ok(words.read(m, figures, &cursor.address, ty));
    }
    if let Some(transposed) = cursor.as_stored() {
        let stored = load(m, words, figures, &transposed)?;
        return Ok(m.build(Op::Math(Math::Transpose), ty, &[stored]));
    }
    let count = m.types.part_count(ty);
    m.afford_parts(count)?;
    let parts =
        (0..count).map(|index| load(m, words, figures, &cursor.clone().part(m, index))).collect::<Result<Values>>()?;
    Ok(m.construct(ty, &parts))
}

fn narrow_number(
    m: &mut Module,
    words: &mut Words,
    figures: &mut Figures,
    address: &Address,
    ty: Type,
    bits: u32,
) -> Value {
    let (word, byte) = (words.read(m, figures, address, Type::UINT), address.remainder(m, 4));
    let shift = m.with_literal(Op::Mul, byte, 8);
    let lowest = m.binary(Op::ShiftRight, word, shift);
    if ty == Type::FLOAT {
        let halves = m.build(Op::Math(Math::UnpackHalf2x16), Type::VEC2, &[lowest]);
        return m.part(halves, 0);
    }
    let number = m.build(Op::Bitcast, ty, &[lowest]);
    m.wrapped(number, bits)
}
