//! Structs that are filled one insert after another, as optimisers leave them.

use super::Generator;
use crate::program::*;
use crate::types::*;

impl Generator {
    /// Some links of the chain are read after later ones are made, so not all can share one variable.
    pub(super) fn insert_chain(&mut self, members: u32) {
        let small = members < 8;
        let member = |_| if small { self.some_type() } else { Type::Vector(self.some_kind(false), 1) };
        let ty = Type::Struct((0..members).map(member).collect());
        self.signature.cost += members * self.scope.trips;
        let record = self.named_variable(ty.clone(), Home::Register);
        let mut order: Vec<u32> = (0..members).collect();
        if self.chance(30) {
            self.rng.shuffle(&mut order);
        }
        let starts_whole = self.rng.bool();
        if starts_whole {
            let start = self.some_constant(&ty);
            self.assign(record, start);
        } else {
            self.block.push(Stmt::Forget(record));
        }
        let mut earlier = Vec::new();
        for (turn, &index) in order.iter().enumerate() {
            let (mut path, part) = self.some_part(ty.part(index), if starts_whole { 40 } else { 0 });
            path.insert(0, index);
            let source = order[self.rng.usize(..=turn)];
            let value = match source != index && ty.part(source) == part && self.chance(25) {
                true => self.load_part(record, &[source]),
                false => self.storable(&part, small.into()),
            };
            if starts_whole && earlier.len() < 2 && self.chance(15) {
                earlier.push((self.hold(self.load(record)).root(), index));
            }
            self.block.push(Stmt::Store(self.load_part(record, &path), value));
        }
        for (link, index) in earlier {
            self.fold(self.load_part(link, &[index]));
        }
        // A variable keeps the struct, and so its members' names, in the output.
        let kept = self.named_variable(ty, LOCAL);
        self.assign(kept, self.load(record));
        if small { self.show(kept, true) } else { self.fold_variable(kept) }
    }
}
