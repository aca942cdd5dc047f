//! What goes into one pixel or vertex, and what comes out.

use std::collections::BTreeMap;

use rspirv::spirv::StorageClass;

use super::{Machine, Result, SIDE, Undefined};
use crate::layout::vectors;
use crate::program::{Home, Role};

/// The numbers in each location and built-in.
pub type Outputs = BTreeMap<Role, Vec<f64>>;

impl Machine<'_> {
    /// An input that `varyings` and the position leave alone keeps the program's own value.
    pub(super) fn feed(&mut self, [x, y]: [usize; 2], varyings: Option<&Outputs>) -> Result<()> {
        let centre = [x, y].map(|at| at as f32 + 0.5);
        for (id, variable) in self.program.variables.iter().enumerate() {
            let mut address = self.addresses[id];
            match (variable.role, varyings) {
                (Some(Role::FragCoord), _) => self.write(address, &[centre[0], centre[1], 0.0, 1.0].map(f32::to_bits)),
                (Some(Role::Uv), _) => self.write(address, &centre.map(|at| (at / SIDE as f32).to_bits())),
                (Some(Role::VertexIndex), _) => self.write(address, &[self.first_indices[0] + x as u32]),
                (Some(Role::InstanceIndex), _) => self.write(address, &[self.first_indices[1] + y as u32]),
                (Some(Role::Location(first)), Some(varyings)) if variable.home == Home::Memory(StorageClass::Input) => {
                    for (location, (kind, count)) in (first..).zip(vectors(&variable.ty)) {
                        let numbers = varyings.get(&Role::Location(location)).ok_or(Undefined("an unfed input"))?;
                        self.write(address, &numbers.iter().map(|&number| kind.bits(number)).collect::<Vec<_>>());
                        address += count;
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    pub(super) fn outputs(&self) -> Result<Outputs> {
        let mut outputs = Outputs::new();
        for (id, role) in self.program.outputs() {
            let mut address = self.addresses[id];
            for (index, (kind, count)) in (0..).zip(vectors(&self.program.variables[id].ty)) {
                let role = if let Role::Location(first) = role { Role::Location(first + index) } else { role };
                outputs.insert(role, self.read(address, count)?.iter().map(|&bits| kind.number(bits)).collect());
                address += count;
            }
        }
        Ok(outputs)
    }
}
