//! The values of one input, while a scene fills them in.

use std::collections::BTreeMap;

use super::layout::Placed;
use super::{Feed, leaves};
use crate::diagnostic::Result;
use crate::ir::{Kind, Module, Type};
use crate::render::table::Texels;
use crate::{Code, Error};

const MAX_ARRAY_SCALARS: usize = 1 << 24;

/// Those of a variable, or of the elements of a run-time array.
#[derive(Default)]
pub struct Values {
    /// `None` where nothing was given. A run-time array has its handle in the first of its own.
    pub scalars: Vec<Option<Feed>>,
    /// Where each scalar of the variable, or of the first element, lies. Empty if that cannot matter.
    pub places: Vec<Placed>,
    /// The run-time arrays that were given, by their index among the scalars.
    pub arrays: BTreeMap<usize, Values>,
}

impl Values {
    pub fn bits(&self, module: &Module, scalar: usize) -> u32 {
        scalar.checked_rem(self.places.len()).map_or(32, |index| self.places[index].bits(module))
    }

    /// The run-time array at `index`, made long enough for `length` elements.
    pub fn array(&mut self, module: &Module, index: usize, length: usize) -> Result<&mut Values> {
        let first = self.places.get(index).and_then(|array| array.part(module, 0));
        let first = first.ok_or_else(|| Error::internal("a run-time array lies outside a buffer"))?;
        let slots = module.types.summary(first.ty).slots as usize;
        let scalars = length.saturating_mul(slots);
        if scalars > MAX_ARRAY_SCALARS {
            let message = format!("a run-time array is past the limit of {MAX_ARRAY_SCALARS} scalars");
            return Err(Error::new(Code::Limit, message).with_help("give it fewer elements"));
        }
        // It has its handle only once it is complete.
        self.scalars[index..][..slots].fill(Some(Feed::Handle(0)));
        let array = self.arrays.entry(index).or_default();
        if scalars > array.scalars.len() {
            array.scalars.resize(scalars, None);
            array.places = first.leaves(module);
        }
        Ok(array)
    }

    /// How many elements a run-time array has.
    pub fn length(&self) -> usize {
        self.scalars.len().checked_div(self.places.len()).unwrap_or(0)
    }

    /// The bits of the scalars, with zero for what is left out.
    pub fn words(&self) -> impl Iterator<Item = u32> {
        self.scalars.iter().map(|scalar| if let Some(Feed::Number(_, word)) = *scalar { word } else { 0 })
    }

    /// The scalars of a variable of type `ty`. Its run-time arrays go into the table.
    pub fn complete(&self, module: &Module, ty: Type, texels: &mut Texels) -> Result<Vec<Feed>> {
        let feed = |(index, (given, leaf)): (usize, (&Option<Feed>, Type))| match (module.types.kind(leaf), *given) {
            (Kind::RuntimeArray(_), _) => {
                let array = self.arrays.get(&index);
                let words: Vec<u32> = array.into_iter().flat_map(Values::words).collect();
                texels.add_array(array.map_or(0, Values::length) as u32, &words).map(Feed::Handle)
            }
            (_, Some(feed)) => Ok(feed),
            (Kind::Vector(scalar, _), None) => Ok(Feed::Number(scalar, 0)),
            (Kind::Image(image), None) if image.dimension.is_cube() => Ok(Feed::Handle(Texels::BLANK_CUBE)),
            (_, None) => Ok(Feed::Handle(Texels::BLANK)),
        };
        self.scalars.iter().zip(leaves(&module.types, ty)).enumerate().map(feed).collect()
    }
}
