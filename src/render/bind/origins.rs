//! Feeds the variables that passes made from those of the module as read, as a host would.

use super::{Bindings, Feed, buffers, built_in_feeds, fields, leaves, parts};
use crate::diagnostic::Result;
use crate::ir::{BuiltIn, Dimension, Draw, Kind, Module, Origin, Part, Scalar, Step, Storage, Type, Types, VariableId};
use crate::render::compile::conversion;
use crate::render::sampler::State;
use crate::render::table::{Field, Texels};
use crate::{Code, Error};

/// Past this, a float has no room for the weight of a row beside its number.
const MAX_STRIP_HEIGHT: u32 = 1 << 15;

impl Bindings {
    /// The scalars of an input or a uniform, in order.
    pub(in crate::render) fn feeds(&self, module: &Module, variable: VariableId) -> Result<Vec<Feed>> {
        let (leaves, name) = (leaves(&module.types, module[variable].ty), module.text(module[variable].name));
        let Some(mut feeds) = self.unconverted(module, variable).filter(|feeds| feeds.len() == leaves.len()) else {
            if self.sources.keys().any(|it| module[*it].storage == Storage::Buffer && !self.buffers.contains_key(it)) {
                let message = format!("the storage buffers are past the limit of {} bytes", buffers::MAX_BYTES);
                return Err(Error::new(Code::Limit, message).with_help("use smaller buffers, or draw with no target"));
            }
            return Err(Error::new(Code::Internal, format!("`{name}` does not fit the input that it comes from")));
        };
        for (feed, leaf) in feeds.iter_mut().zip(leaves) {
            *feed = match (*feed, module.types.kind(leaf)) {
                (Feed::Number(from, word), Kind::Vector(to, _)) => {
                    Feed::Number(to, conversion(from, to).map_or(word, |kernel| (kernel.fold)([word, 0, 0])))
                }
                (Feed::Index { axis, .. }, Kind::Vector(kind, _)) => {
                    let base =
                        if axis == 1 { self.first_instance(module, variable) } else { self.first_vertex(module) };
                    Feed::Index { kind, axis, base }
                }
                (Feed::Handle(texture), Kind::Image(image)) => {
                    Feed::Handle(self.as_bound(module, variable, texture, image.dimension)?)
                }
                (other, _) => other,
            };
        }
        Ok(feeds)
    }

    /// The handle of a texture that `variable` declares with `dimension`. A host clamps what lowering has given another
    /// shape, and stacks layers into a strip.
    fn as_bound(&self, module: &Module, variable: VariableId, mut texture: u32, dimension: Dimension) -> Result<u32> {
        if let Origin::Part(Part { sampler: Some((sampler, element)), .. }) = *module.origin(variable)
            && let Some(&Feed::Handle(state)) =
                self.sources.get(&sampler).and_then(|it| it.get(element.unwrap_or(0) as usize))
        {
            texture = State::of(state).onto(texture);
        }
        let source = module.types.as_image(module.types.base(module[module.source_variable(variable)].ty));
        let had = |test: fn(Dimension) -> bool| source.is_some_and(|image| test(image.dimension));
        let has_layers =
            had(|it| it.is_layered() || it == Dimension::Volume) || self.texels.field(texture, Field::Layers) > 1;
        let is_strip = dimension == Dimension::Flat && has_layers;
        if is_strip || had(Dimension::is_cube) {
            texture = State::of(texture).clamped().onto(texture);
        }
        if !is_strip {
            return Ok(texture);
        }
        let (strip, name) = (Texels::strip(texture), module.text(module[variable].name));
        if self.texels.field(strip, Field::Height) > MAX_STRIP_HEIGHT {
            let message = format!("the strip of `{name}` is past the limit of {MAX_STRIP_HEIGHT} rows");
            return Err(Error::new(Code::Limit, message).with_help("use fewer or smaller layers"));
        }
        Ok(strip)
    }

    fn unconverted(&self, module: &Module, variable: VariableId) -> Option<Vec<Feed>> {
        let floats = |numbers: &[u32]| numbers.iter().map(|&number| Feed::float(number as f32)).collect();
        let base = module.types.base(module[variable].ty);
        match module.origin(variable) {
            Origin::Source => {
                self.sources.get(&variable).cloned().or_else(|| module.built_in(variable).map(built_in_feeds))
            }
            Origin::Part(part) if module[part.source].storage == Storage::Buffer => {
                let has_words = module.types.as_image(base)?.texel == Scalar::Uint;
                let buffer = self.buffers.get(&part.source)?;
                Some(vec![Feed::Handle(if has_words { buffer.rgba32ui } else { buffer.rgba8 })])
            }
            Origin::Part(part) => {
                let mut listing = Listing { types: &module.types, row_major: part.row_major, feeds: Vec::new() };
                listing.follow(module[part.source].ty, self.sources.get(&part.source)?, &part.path)?;
                Some(listing.feeds)
            }
            &Origin::TextureSize(texture, element) => {
                Some(floats(self.texels.size(self.handle(module, texture, element)?).get(..base.width() as usize)?))
            }
            &Origin::TextureLevels(texture, element) => {
                let levels = self.texels.field(self.handle(module, texture, element)?, Field::Levels);
                Some(vec![Feed::Number(Scalar::Int, levels)])
            }
            &Origin::BufferBytes(texture) => {
                Some(vec![Feed::Number(Scalar::Int, self.buffers.get(&module.source_variable(texture))?.bytes)])
            }
            &Origin::Draw(draw) => Some(self.built_in(module, BuiltIn::Draw(draw)).to_vec()),
            Origin::ClipDistance => {
                let given = self.sources.get(&variable).map(Vec::as_slice);
                let mut feeds = given.unwrap_or_else(|| self.built_in(module, BuiltIn::ClipDistance)).to_vec();
                feeds.resize(module.types.summary(module[variable].ty).slots as usize, Feed::float(0.0));
                Some(feeds)
            }
            Origin::InputSize => Some(floats(&[self.canvas.width, self.canvas.height])),
            Origin::TargetHeight => Some(floats(&[self.canvas.height])),
        }
    }

    fn handle(&self, module: &Module, texture: VariableId, element: Option<u32>) -> Option<u32> {
        match *self.unconverted(module, texture)?.get(element.unwrap_or(0) as usize)? {
            Feed::Handle(handle) => Some(handle),
            _ => None,
        }
    }

    fn first_vertex(&self, module: &Module) -> u32 {
        match self.built_in(module, BuiltIn::Draw(Draw::BaseVertex)) {
            &[Feed::Number(_, base)] if self.is_in_program => base,
            _ => 0,
        }
    }

    /// What the module as read has in a built-in input; nothing if it has no such input.
    fn built_in(&self, module: &Module, built_in: BuiltIn) -> &[Feed] {
        let mut inputs = self.sources.iter().filter(|&(&input, _)| module[input].storage == Storage::Input);
        let given = inputs.find_map(|(&input, feeds)| {
            let field = fields(module, input).into_iter().find(|field| field.decorations.built_in == Some(built_in))?;
            feeds.get(field.first as usize..)?.get(..module.types.summary(field.ty).slots as usize)
        });
        given.unwrap_or_default()
    }

    /// Where an instance index starts: at the base instance, unless it is WebGL's, to which the code adds that.
    fn first_instance(&self, module: &Module, index: VariableId) -> u32 {
        let has_base = module.globals.iter().any(|&it| *module.origin(it) == Origin::Draw(Draw::BaseInstance));
        let is_webgls = has_base && module[index].ty == Type::INT && module.source_variable(index) != index;
        match self.built_in(module, BuiltIn::Draw(Draw::BaseInstance)) {
            &[Feed::Number(_, base)] if !is_webgls => base,
            _ => 0,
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
