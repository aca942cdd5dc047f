//! Feeds the variables that passes made from those of the module as read, as a host would.

use super::{Bindings, Feed, built_in_feeds, leaves, parts};
use crate::diagnostic::Result;
use crate::ir::{Kind, Module, Origin, Step, Type, Types, VariableId};
use crate::render::compile::conversion;
use crate::render::texture::Field;
use crate::{Code, Error};

impl Bindings {
    /// The scalars of an input or a uniform, in order.
    pub(in crate::render) fn feeds(&self, module: &Module, variable: VariableId) -> Result<Vec<Feed>> {
        let leaves = leaves(&module.types, module[variable].ty);
        let Some(mut feeds) = self.unconverted(module, variable).filter(|feeds| feeds.len() == leaves.len()) else {
            let name = module.text(module[variable].name);
            return Err(Error::new(Code::Internal, format!("`{name}` does not fit the input that it comes from")));
        };
        for (feed, leaf) in feeds.iter_mut().zip(leaves) {
            *feed = match (*feed, leaf.scalar()) {
                (Feed::Number(from, word), Some(to)) => {
                    Feed::Number(to, conversion(from, to).map_or(word, |kernel| (kernel.fold)([word, 0, 0])))
                }
                (Feed::Index(_, axis), Some(to)) => Feed::Index(to, axis),
                (other, _) => other,
            };
        }
        Ok(feeds)
    }

    fn unconverted(&self, module: &Module, variable: VariableId) -> Option<Vec<Feed>> {
        let floats = |numbers: &[u32]| numbers.iter().map(|&number| Feed::float(number as f32)).collect();
        match module.origin(variable) {
            Origin::Source => {
                self.sources.get(&variable).cloned().or_else(|| module.built_in(variable).map(built_in_feeds))
            }
            Origin::Part(part) => {
                let mut listing = Listing { types: &module.types, row_major: part.row_major, feeds: Vec::new() };
                listing.follow(module[part.source].ty, self.sources.get(&part.source)?, &part.path)?;
                Some(listing.feeds)
            }
            &Origin::TextureSize(texture, element) => {
                let Feed::Texture(handle) = *self.unconverted(module, texture)?.get(element.unwrap_or(0) as usize)?
                else {
                    return None;
                };
                Some(floats(&[Field::Width, Field::Height].map(|field| self.texels.word(handle + field as u32))))
            }
            Origin::TextureLevels(..) | Origin::BufferBytes(_) | Origin::Draw(_) | Origin::ClipDistance => None,
            Origin::InputSize => Some(floats(&[self.canvas.width, self.canvas.height])),
            Origin::TargetHeight => Some(floats(&[self.canvas.height])),
        }
    }
}

struct Listing<'a> {
    types: &'a Types,
    row_major: bool,
    feeds: Vec<Feed>,
}

impl Listing<'_> {
    /// Lists what `path` leads to in a value of type `ty`, whose scalars start `scalars`.
    fn follow(&mut self, ty: Type, scalars: &[Feed], path: &[Step]) -> Option<()> {
        match (path, self.types.kind(ty)) {
            ([], Kind::Matrix(columns, rows)) if self.row_major => {
                let matrix = scalars.get(..(columns * rows) as usize)?;
                self.feeds.extend((0..rows as usize).flat_map(|row| matrix.iter().skip(row).step_by(rows as usize)));
            }
            ([] | [Step::Member(_), ..], Kind::Array(..)) => {
                for (first, element) in parts(self.types, ty) {
                    self.follow(element, scalars.get(first..)?, path)?;
                }
            }
            ([], _) => self.feeds.extend(scalars.get(..self.types.summary(ty).slots as usize)?),
            ([Step::Element(index), rest @ ..], _) => {
                let element = self.types.part(ty, *index)?;
                let first = *index as usize * self.types.summary(element).slots as usize;
                self.follow(element, scalars.get(first..)?, rest)?;
            }
            ([Step::Member(index), rest @ ..], _) => {
                let (first, member) = parts(self.types, ty).nth(*index as usize)?;
                self.follow(member, scalars.get(first..)?, rest)?;
            }
        }
        Some(())
    }
}
