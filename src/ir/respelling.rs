//! Names that stand in for the module's own until the source is printed. The reflection tells the module's.

use super::*;

impl Module {
    /// A new name, which `source_name` leads back from.
    pub fn respelled(&mut self, name: Name, spelling: &[u8]) -> Name {
        // With a gap on either side, even an empty name equals no other.
        let [_, new, _] = [b" ", spelling, b" "].map(|text| self.name(text));
        self.respellings.push((new, self.source_name(name)));
        new
    }

    pub fn source_name(&self, name: Name) -> Name {
        self.respellings.binary_search_by_key(&name, |pair| pair.0).map_or(name, |index| self.respellings[index].1)
    }

    pub fn restore_source_names(&mut self) {
        if self.respellings.is_empty() {
            return;
        }
        for variable in self.variables.handles() {
            self[variable].name = self.source_name(self[variable].name);
        }
        for ty in self.types.declared() {
            let Some(mut found) = self.types.as_struct(ty).cloned() else { continue };
            found.name = self.source_name(found.name);
            found.members.iter_mut().for_each(|member| member.name = self.source_name(member.name));
            self.types.rename(ty, found);
        }
    }

    /// One of the module's own names, and whatever has stood in for it.
    pub fn spellings(&self, source: Name) -> impl Iterator<Item = Name> + '_ {
        self.respellings.iter().filter(move |pair| pair.1 == source).map(|pair| pair.0).chain([source])
    }
}
