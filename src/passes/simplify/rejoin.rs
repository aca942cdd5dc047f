//! Puts vector arithmetic together again that a compiler took apart.
//!
//! ```text
//! vec3(v.x * k, v.y * k, v.z * k)   =>   v * k          a.x * b.x + a.y * b.y   =>   dot(a, b)
//! ```
//!
//! Scalars that are computed alike form a *pack*. It is computed as one vector where its last member stood, and later
//! uses of the members take its components. The scalars themselves stay, for forwarding to drop.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::ir::*;

/// How far below a vector packs are looked for.
const DEEPEST: u32 = 24;

type Lanes = SmallVec<[Value; 4]>;

/// What a row of scalars is as a vector.
#[derive(Clone, Copy, PartialEq)]
enum Shape {
    /// One scalar, repeated.
    Splat,
    Constant,
    /// Components of one vector, or of one pack.
    Whole,
    /// It has to be constructed.
    Loose,
}

#[derive(Clone, Copy, Default)]
struct Site {
    position: u32,
    /// Where its run of plain statements starts.
    stretch: u32,
    /// Counting from 1.
    pack: u32,
    /// It is a partial sum of a dot product that was found.
    is_in_dot: bool,
}

struct Packer {
    sites: Arena<Value, Site>,
    packs: Vec<Lanes>,
    /// For each sum that is a dot product, its two rows of factors.
    dots: FxHashMap<Value, [Lanes; 2]>,
}

pub fn rejoin_vectors(m: &mut Module) {
    let mut packer = Packer { sites: m.exprs.table(Site::default()), packs: Vec::new(), dots: FxHashMap::default() };
    let mut replaced = Arena::default();
    for function in m.call_order.clone() {
        let found = packer.packs.len() + packer.dots.len();
        packer.survey(m, &m[function].body);
        if packer.packs.len() + packer.dots.len() > found {
            replaced.entry(Value::from_index(m.exprs.len()));
            let body = m.take_body(function);
            body.iter().for_each(|&stmt| packer.emit(m, stmt, &mut replaced));
            m.finish_body(function, body);
        }
    }
}

/// The vector, or the place of a uniform one, of which a scalar is a component.
fn component(m: &Module, scalar: Value) -> Option<(Value, u32)> {
    let part = m.loaded_from_read_only(scalar).unwrap_or(scalar);
    let Op::Swizzle(swizzle) = m.op(part) else { return None };
    let whole = m.source(part);
    Some((m.loaded_from_read_only(whole).unwrap_or(whole), swizzle.get(0)))
}

fn common_vector(m: &Module, lanes: &[Value]) -> Option<(Value, Swizzle)> {
    let (whole, _) = component(m, lanes[0])?;
    let index = |&lane: &Value| component(m, lane).filter(|it| m.same(it.0, whole)).map(|it| it.1);
    Some((whole, Swizzle::new(lanes.iter().map(index).collect::<Option<SmallVec<[u32; 4]>>>()?)))
}

fn is_same(m: &Module, a: Value, b: Value) -> bool {
    m.same(a, b) || m.loaded_from_read_only(a).zip(m.loaded_from_read_only(b)).is_some_and(|(a, b)| m.same(a, b))
}

fn is_component_wise(m: &Module, value: Value) -> bool {
    match m.op(value) {
        Op::Add | Op::Sub | Op::Mul | Op::Negate => m.ty(value).width() == 1,
        Op::Convert => m.ty(value).width() == 1 && m.ty(m.source(value)) != Type::BOOL,
        Op::Bitcast => m.ty(value).width() == 1 && m.ty(value).is_integer() && m.ty(m.source(value)).is_integer(),
        Op::Div => m.ty(value) == Type::FLOAT,
        Op::Math(function) => m.ty(value) == Type::FLOAT && function <= Math::SmoothStep,
        _ => false,
    }
}

impl Packer {
    fn survey(&mut self, m: &Module, body: &[Stmt]) {
        let mut stretch = 0;
        for (position, &stmt) in (0u32..).zip(body) {
            match stmt {
                Stmt::Let(value) => self.sites[value] = Site { position, stretch, ..Site::default() },
                Stmt::Store(..) => {}
                _ => stretch = position + 1,
            }
        }
        for &stmt in body.iter().rev() {
            let Stmt::Let(value) = stmt else { continue };
            match m.op(value) {
                Op::Construct if m.ty(value).width() > 1 => {
                    let runs = m.operands(value).chunk_by(|&a, &b| m.op(a) == m.op(b) && m.ty(a).width() == 1);
                    runs.filter(|run| run.len() > 1).for_each(|run| _ = self.shape(m, run, DEEPEST));
                }
                Op::Add
                    if m.ty(value) == Type::FLOAT && self.sites[value].pack == 0 && !self.sites[value].is_in_dot =>
                {
                    self.find_dot(m, value)
                }
                _ => {}
            }
        }
    }

    fn find_dot(&mut self, m: &Module, sum: Value) {
        let (mut products, mut sums, mut rest) = (Lanes::new(), Lanes::new(), sum);
        while m.op(rest) == Op::Add && products.len() < 3 {
            products.insert(0, m.operand(rest, 1));
            sums.push(rest);
            rest = m.source(rest);
        }
        products.insert(0, rest);
        if products.iter().any(|&product| m.op(product) != Op::Mul) {
            return;
        }
        let rows = [0, 1].map(|side| products.iter().map(|&product| m.operand(product, side)).collect::<Lanes>());
        let shapes = [0, 1].map(|side| self.shape(m, &rows[side], DEEPEST));
        if shapes.contains(&Shape::Whole) && shapes.iter().all(|shape| matches!(shape, Shape::Whole | Shape::Constant))
        {
            sums.iter().for_each(|&partial| self.sites[partial].is_in_dot = true);
            self.dots.insert(sum, rows);
        }
    }

    /// Makes the scalars a pack, if they are not a vector yet and it pays.
    fn shape(&mut self, m: &Module, lanes: &[Value], depth: u32) -> Shape {
        let (first, site) = (lanes[0], self.sites[lanes[0]]);
        match () {
            _ if lanes.iter().all(|&lane| is_same(m, lane, first)) => Shape::Splat,
            _ if lanes.iter().all(|&lane| m[lane].constant) => Shape::Constant,
            _ if site.pack != 0 && lanes.iter().all(|&lane| self.sites[lane].pack == site.pack) => Shape::Whole,
            _ if common_vector(m, lanes).is_some() => Shape::Whole,
            _ if depth > 0 && self.can_pack(m, lanes) && self.pays(m, lanes, depth) && self.can_pack(m, lanes) => {
                self.packs.push(lanes.into());
                lanes.iter().for_each(|&lane| self.sites[lane].pack = self.packs.len() as u32);
                Shape::Whole
            }
            _ => Shape::Loose,
        }
    }

    fn can_pack(&self, m: &Module, lanes: &[Value]) -> bool {
        let first = lanes[0];
        let fits = |(index, &lane): (usize, &Value)| {
            let Site { stretch, pack, is_in_dot, .. } = self.sites[lane];
            (m.op(lane), m.ty(lane), m[lane].relaxed) == (m.op(first), m.ty(first), m[first].relaxed)
                && m.ty(m.source(lane)) == m.ty(m.source(first))
                && (stretch, pack, is_in_dot) == (self.sites[first].stretch, 0, false)
                && !lanes[..index].contains(&lane)
        };
        is_component_wise(m, first) && lanes.iter().enumerate().all(fits)
    }

    fn pays(&mut self, m: &Module, lanes: &[Value], depth: u32) -> bool {
        let row = |side: usize| lanes.iter().map(|&lane| m.operand(lane, side)).collect::<Lanes>();
        let shapes: SmallVec<[Shape; 3]> =
            (0..m.operands(lanes[0]).len()).map(|side| self.shape(m, &row(side), depth - 1)).collect();
        let count = |wanted: Shape| shapes.iter().filter(|&&shape| shape == wanted).count();
        match (count(Shape::Whole), count(Shape::Loose)) {
            (0, 0) => count(Shape::Constant) == 1,
            (0, 1) => count(Shape::Constant) == 0,
            (_, loose) => loose <= 1,
        }
    }

    fn emit(&self, m: &mut Module, stmt: Stmt, replaced: &mut Arena<Value, Option<Value>>) {
        let current = |replaced: &Arena<Value, Option<Value>>, value: Value| {
            replaced.get(value).copied().flatten().unwrap_or(value)
        };
        let Stmt::Let(value) = stmt else {
            let stmt = m.map_uses(stmt, |_, used| current(replaced, used));
            return m.push(stmt);
        };
        m.at = m[value].at;
        if m.operands(value).iter().any(|&operand| current(replaced, operand) != operand) {
            let operands: Values = m.operands(value).iter().map(|&operand| current(replaced, operand)).collect();
            if m.op(value) == Op::Construct {
                *replaced.entry(value) = Some(m.construct(m.ty(value), &operands));
                return;
            }
            m.operands_mut(value).copy_from_slice(&operands);
        }
        m.push(stmt);
        let vector =
            |m: &mut Module, row: Lanes| vector_of(m, row.iter().map(|&lane| current(replaced, lane)).collect());
        if let Some(rows) = self.sites[value].is_in_dot.then(|| self.dots.get(&value)).flatten() {
            let first = vector(m, rows[0].clone());
            let second = if rows[0] == rows[1] { first } else { vector(m, rows[1].clone()) };
            *replaced.entry(value) = Some(m.build(Op::Math(Math::Dot), Type::FLOAT, &[first, second]));
        } else if let Some(lanes) = (self.sites[value].pack as usize).checked_sub(1).map(|pack| &self.packs[pack])
            && lanes.iter().all(|&lane| self.sites[lane].position <= self.sites[value].position)
        {
            let rows = (0..m.operands(value).len()).map(|side| {
                let row = lanes.iter().map(|&lane| m.operand(lane, side)).collect();
                vector(m, row)
            });
            let rows: Values = rows.collect();
            let whole = m.build(m.op(value), m.ty(value).with_width(lanes.len() as u32), &rows);
            m[whole].relaxed |= m[value].relaxed && whole > value;
            (0..).zip(lanes).for_each(|(index, &lane)| *replaced.entry(lane) = Some(m.part(whole, index)));
        }
    }
}

fn vector_of(m: &mut Module, lanes: Lanes) -> Value {
    if lanes.iter().all(|&lane| is_same(m, lane, lanes[0])) {
        return m.spread(lanes[0], lanes.len() as u32);
    }
    match common_vector(m, &lanes) {
        Some((whole, swizzle)) => {
            let part = m.swizzle(whole, swizzle.components());
            m.load(part)
        }
        None => m.construct(m.ty(lanes[0]).with_width(lanes.len() as u32), &lanes),
    }
}
