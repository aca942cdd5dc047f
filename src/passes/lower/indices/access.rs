//! The two ways to reach an element without its index: a tree of tests, and a scan.

use super::takes_only_constants;
use crate::ir::*;

/// This many choices make one expression. A larger tree branches with `if` first.
pub const MOST_SELECTED: u64 = 4;

/// A chain, taken apart.
pub struct Access {
    pub base: Value,
    pub path: Path,
    pub ty: Type,
    /// The positions in the path of the illegal indices, and how many elements each chooses from.
    pub open: Vec<(usize, u32)>,
}

pub fn without_lets(m: &mut Module, value: Value) -> Value {
    if m.operands(value).is_empty() {
        return value;
    }
    let operands: Values =
        Values::from_slice(m.operands(value)).into_iter().map(|operand| without_lets(m, operand)).collect();
    m.node(m.op(value), m.ty(value), &operands)
}

fn signed_index(m: &mut Module, link: Link) -> Value {
    match link {
        Link::Index(index) => m.bitcast(index, Scalar::Int),
        _ => m.int(0),
    }
}

impl Access {
    /// How many elements the open indices from `level` on choose among.
    pub fn choices(&self, level: usize) -> u64 {
        self.open[level..].iter().fold(1, |product: u64, &(_, count)| product.saturating_mul(count.into()))
    }

    /// The open indices. A tree gives its first or last element for an index out of range, so it needs no `clamp`.
    pub fn indices(&self, m: &mut Module, as_tree: bool) -> Values {
        let index = |&(position, count): &(usize, u32)| {
            let index = signed_index(m, self.path[position]);
            let spans_all = |low, high| m.number(low) <= Some(0.0) && m.number(high) >= Some(f64::from(count - 1));
            match (m.op(index), m.operands(index)) {
                (Op::Math(Math::Clamp), &[inner, low, high]) if as_tree && m[low].constant && spans_all(low, high) => {
                    inner
                }
                _ => index,
            }
        };
        self.open.iter().map(index).collect()
    }

    pub fn read(&self, m: &mut Module, as_tree: bool) -> Value {
        if as_tree {
            return self.tree(m);
        }
        let result = m.transient(self.ty);
        if self.ty.scalar().is_some() {
            let zero = m.zero(self.ty);
            m.store(result, zero);
        }
        self.scan(m, |m, element| {
            let element = m.load(element);
            m.store(result, element);
        });
        m.load(result)
    }

    /// Reads by halving the range of each open index, but for the first test and the last few, which take one element.
    ///
    /// A balanced tree would multiply the time in which SwiftShader compiles a loop around it by the number of its leaves.
    fn tree(&self, m: &mut Module) -> Value {
        let mut tree = Tree { access: self, path: self.path.clone(), indices: self.indices(m, true) };
        let whole = tree.level(0);
        if self.choices(0) <= MOST_SELECTED {
            return tree.select(m, whole);
        }
        let result = m.transient(self.ty);
        tree.branch(m, whole, Cut::AfterFirst, result);
        m.load(result)
    }

    /// The elements of a constant table are used directly, which saves filling the table.
    fn follow(&self, m: &mut Module, path: &[Link]) -> Value {
        let table = m.root(self.base).filter(|&variable| m[variable].storage == Storage::Constant);
        let is_fixed = self.ty.scalar().is_some() && path.iter().all(|&link| m.is_fixed(link));
        m.follow(table.and_then(|table| m[table].initializer).filter(|_| is_fixed).unwrap_or(self.base), path)
    }

    pub fn make_reader(&self, m: &mut Module, variable: VariableId, as_tree: bool) -> FunctionId {
        let (body, parameters) = m.aside(|m| {
            let mut path = self.path.clone();
            let parameter = |&(position, _): &(usize, u32)| {
                let parameter = m.named_variable("i", Type::INT, Storage::Parameter);
                path[position] = Link::Index(m.read(parameter));
                parameter
            };
            let parameters = self.open.iter().map(parameter).collect();
            let result = Access { path, open: self.open.clone(), ..*self }.read(m, as_tree);
            if let Some(holder) = m.loaded_variable(result).filter(|&it| m[it].temporary) {
                m[holder].name = m.name("element");
            }
            m.push(Stmt::Return(Some(result)));
            parameters
        });
        let name = if m[variable].name.is_empty() { m.name("element_at") } else { m.suffixed(m[variable].name, "_at") };
        m.functions.push(Function { name, parameters, result: self.ty, body, at: m.at, effects: None })
    }

    /// Emits `visit` so that it runs for the element that the open indices choose.
    pub fn scan(&self, m: &mut Module, mut visit: impl FnMut(&mut Module, Value)) {
        self.scan_from(m, &mut self.path.clone(), 0, None, &mut visit);
    }

    fn scan_from(
        &self,
        m: &mut Module,
        path: &mut Path,
        level: usize,
        matches: Option<Value>,
        visit: &mut dyn FnMut(&mut Module, Value),
    ) {
        let Some(&(position, count)) = self.open.get(level) else {
            m.push_all(matches.map(Stmt::If));
            let element = m.follow(self.base, path);
            visit(m, element);
            return m.push_all(matches.map(|_| Stmt::EndIf));
        };
        let wanted = signed_index(m, self.path[position]);
        let mut try_element = |m: &mut Module, element: Value| {
            let is_it = m.compare(Relation::Equal, wanted, element);
            let matches = matches.map_or(is_it, |outer| m.binary(Op::LogicalAnd, outer, is_it));
            path[position] = Link::Index(without_lets(m, element));
            self.scan_from(m, path, level + 1, Some(matches), visit);
        };
        if position == 0 && m.root(self.base).is_some_and(|variable| takes_only_constants(m, variable)) {
            for element in 0..count {
                let element = m.int(element as i32);
                try_element(m, element);
            }
        } else {
            let label = m.new_label();
            let counter = m.open_counted_loop(label, "n", count);
            let element = m.read(counter);
            try_element(m, element);
            m.push(Stmt::EndLoop(label));
        }
    }
}

/// The elements that are still in question for one of the open indices.
#[derive(Clone, Copy)]
struct Span {
    level: usize,
    start: u32,
    end: u32,
}

#[derive(Clone, Copy, PartialEq)]
enum Cut {
    AfterFirst,
    InMiddle,
}

struct Tree<'a> {
    access: &'a Access,
    /// With the indices before the current level decided.
    path: Path,
    indices: Values,
}

impl Tree<'_> {
    fn level(&self, level: usize) -> Span {
        Span { level, start: 0, end: self.access.open.get(level).map_or(0, |open| open.1) }
    }

    /// Decides each index that has one element left. `None` once all are decided.
    fn settle(&mut self, m: &mut Module, mut span: Span) -> Option<Span> {
        while span.end - span.start == 1 {
            self.path[self.access.open[span.level].0] = Link::Index(m.int(span.start as i32));
            span = self.level(span.level + 1);
        }
        (span.level < self.indices.len()).then_some(span)
    }

    /// The test for the lower part, and the two parts.
    fn divide(&self, m: &mut Module, span: Span, cut: Cut) -> (Value, [Span; 2]) {
        let middle = if cut == Cut::InMiddle { span.start.midpoint(span.end) } else { span.start + 1 };
        let is_low = m.with_literal(Op::Compare(Relation::Less), self.indices[span.level], middle);
        (is_low, [Span { end: middle, ..span }, Span { start: middle, ..span }])
    }

    fn select(&mut self, m: &mut Module, span: Span) -> Value {
        let Some(span) = self.settle(m, span) else {
            let element = self.access.follow(m, &self.path);
            return m.load(element);
        };
        let (is_low, parts) = self.divide(m, span, Cut::AfterFirst);
        let [low, high] = parts.map(|part| self.select(m, part));
        m.select(is_low, low, high)
    }

    fn branch(&mut self, m: &mut Module, span: Span, cut: Cut, result: Value) {
        let is_wide = |it: &Span| u64::from(it.end - it.start) * self.access.choices(it.level + 1) > MOST_SELECTED;
        let Some(span) = Some(span).filter(is_wide).and_then(|span| self.settle(m, span)) else {
            let chosen = self.select(m, span);
            return m.store(result, chosen);
        };
        let (is_low, [low, high]) = self.divide(m, span, cut);
        m.push(Stmt::If(is_low));
        self.branch(m, low, Cut::InMiddle, result);
        m.push(Stmt::Else);
        self.branch(m, high, Cut::InMiddle, result);
        m.push(Stmt::EndIf);
    }
}
