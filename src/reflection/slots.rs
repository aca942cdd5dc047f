//! Gives each texture a unit, and each block a binding point, that no other in its program has.

use rustc_hash::FxHashMap;

use super::{Block, Reflection, Texture};

/// What takes a run of consecutive slots.
pub(super) trait Occupant {
    fn name(&self) -> &str;
    fn count(&self) -> u32;
    fn slot(&self) -> u32;
    fn set_slot(&mut self, slot: u32);
}

macro_rules! occupant {
    ($record:ty, $slot:ident) => {
        impl Occupant for $record {
            fn name(&self) -> &str {
                &self.name
            }

            fn count(&self) -> u32 {
                self.array_length.unwrap_or(1)
            }

            fn slot(&self) -> u32 {
                self.$slot
            }

            fn set_slot(&mut self, slot: u32) {
                self.$slot = slot;
            }
        }
    };
}

occupant!(Texture, unit);
occupant!(Block, binding_point);

/// The first slot after all of `items`.
pub(super) fn next_free(items: &[impl Occupant]) -> u32 {
    items.last().map_or(0, |last| last.slot().saturating_add(last.count()))
}

/// In a program, one name is one texture or block, so it keeps the slot that it has in `earlier`.
fn place_after<T: Occupant>(earlier: &[T], items: &mut [T]) {
    let known: FxHashMap<&str, u32> = earlier.iter().map(|item| (item.name(), item.slot())).collect();
    let mut free = next_free(earlier);
    for item in items {
        if let Some(&slot) = known.get(item.name()) {
            item.set_slot(slot);
        } else {
            item.set_slot(free);
            free = free.saturating_add(item.count());
        }
    }
}

impl Reflection {
    /// Moves a fragment stage's textures and blocks out of the way of its vertex stage's.
    pub(crate) fn linked_to(mut self, vertex: &Reflection) -> Reflection {
        place_after(&vertex.textures, &mut self.textures);
        place_after(&vertex.blocks, &mut self.blocks);
        self
    }
}

/// Stands for a slot that stored JSON does not give.
#[cfg(feature = "serde")]
pub(super) fn absent() -> u32 {
    u32::MAX
}

/// Reads a list of textures or blocks. If it is older than their slots, they get those of a shader on its own.
#[cfg(feature = "serde")]
pub(super) fn deserialize<'de, D, T>(deserializer: D) -> Result<Vec<T>, D::Error>
where
    D: serde::Deserializer<'de>,
    T: Occupant + serde::Deserialize<'de>,
{
    let mut items: Vec<T> = serde::Deserialize::deserialize(deserializer)?;
    if items.iter().any(|item| item.slot() == absent()) {
        place_after(&[], &mut items);
    }
    Ok(items)
}
