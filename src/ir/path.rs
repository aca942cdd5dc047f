//! Taking a chain of member, index and swizzle operations apart, and putting it together elsewhere.

use smallvec::SmallVec;

use super::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Link {
    Member(u32),
    Index(Value),
    Swizzle(Swizzle),
}

pub type Path = SmallVec<[Link; 4]>;

/// How deep two expressions are compared before they are taken to differ.
const COMPARISON_DEPTH: u32 = 8;

impl Module {
    /// What a chain starts from, and its links in order.
    pub fn path(&self, mut value: Value) -> (Value, Path) {
        let mut path = Path::new();
        loop {
            path.push(match self.op(value) {
                Op::Member(index) => Link::Member(index),
                Op::Index => Link::Index(self.operand(value, 1)),
                Op::Swizzle(swizzle) => Link::Swizzle(swizzle),
                _ => break,
            });
            value = self.operand(value, 0);
        }
        path.reverse();
        (value, path)
    }

    pub fn follow(&mut self, base: Value, path: &[Link]) -> Value {
        path.iter().fold(base, |whole, &link| match link {
            Link::Member(index) => self.part(whole, index),
            Link::Index(index) => self.index(whole, index),
            Link::Swizzle(swizzle) => self.swizzle(whole, swizzle.components()),
        })
    }

    /// Whether a place is a uniform block or an array of them, which no target can use as a value.
    pub fn is_whole_block(&self, place: Value) -> bool {
        self.root(place).is_some_and(|variable| {
            self[variable].storage == Storage::Block
                && self.types.base(self[variable].ty) == self.types.base(self.ty(place))
        })
    }

    #[inline]
    pub fn has_runtime_index(&self, mut chain: Value) -> bool {
        loop {
            match self.op(chain) {
                Op::Index if !self[self.operand(chain, 1)].constant => return true,
                op if op.is_access() => chain = self.source(chain),
                _ => return false,
            }
        }
    }

    pub fn is_fixed(&self, link: Link) -> bool {
        !matches!(link, Link::Index(index) if !self[index].constant)
    }

    /// Whether two places, or two constants, are surely the same.
    pub fn same(&self, a: Value, b: Value) -> bool {
        self.alike(a, b, COMPARISON_DEPTH, false)
    }

    /// Whether two trees would be printed alike.
    pub fn same_tree(&self, a: Value, b: Value) -> bool {
        self.alike(a, b, COMPARISON_DEPTH, true)
    }

    /// Whether a tree is just what the place holds, after forwarding.
    pub fn reads(&self, tree: Value, place: Value) -> bool {
        match (self.op(tree), self.op(place)) {
            (Op::Load, _) => self.same_tree(self.source(tree), place),
            (Op::Swizzle(a), Op::Swizzle(b)) if a == b => self.reads(self.source(tree), self.source(place)),
            _ => false,
        }
    }

    /// The `amount`, if storing a tree in the place means `place OP= amount`.
    pub fn amount_of_update(&self, place: Value, tree: Value) -> Option<Value> {
        use Op::*;
        let op @ (Add | Sub | Mul | Div | Product | Modulo | And | Or | Xor | ShiftLeft | ShiftRight) = self.op(tree)
        else {
            return None;
        };
        // An operand is cast only if the result is cast back, on a target that prints neither.
        let is_old = |it: Value| self.reads(if matches!(self.op(it), Bitcast) { self.source(it) } else { it }, place);
        let (a, b) = (self.source(tree), self.operand(tree, 1));
        if is_old(a) { Some(b) } else { (matches!(op, Add | Mul) && is_old(b)).then_some(a) }
    }

    fn alike(&self, a: Value, b: Value, depth: u32, through_loads: bool) -> bool {
        if a == b {
            return true;
        }
        let (left, right) = (self.operands(a), self.operands(b));
        let timeless = matches!(self.op(a), Op::Literal(_) | Op::Member(_) | Op::Index | Op::Swizzle(_));
        (timeless || through_loads)
            && depth > 0
            && self.op(a) == self.op(b)
            && self.ty(a) == self.ty(b)
            && left.len() == right.len()
            && left.len() <= 4
            && left.iter().zip(right).all(|(&a, &b)| self.alike(a, b, depth - 1, through_loads))
    }
}
