//! Reads the numbers of a glTF accessor.

use gltf::Accessor;
use gltf::accessor::{DataType, Dimensions, Item, Iter};

use super::damaged;
use crate::cli::problem::Problem;

/// All components in order. A normalised integer runs up to 1.
pub fn numbers(accessor: &Accessor, buffers: &[Vec<u8>]) -> Result<Vec<f64>, Problem> {
    let fault = |cause: &str| damaged(format!("accessor {} {cause}", accessor.index()));
    let sparse = accessor.sparse();
    if accessor.count() == 0 || sparse.as_ref().is_some_and(|it| !(1..=accessor.count()).contains(&it.count())) {
        return Err(fault("has a wrong count"));
    }
    let views = accessor.view().into_iter().chain(sparse.iter().map(|sparse| sparse.values().view()));
    if views.filter_map(|view| view.stride()).any(|stride| stride < accessor.size()) {
        return Err(fault("is wider than its stride"));
    }
    if matches!(accessor.dimensions(), Dimensions::Mat2 | Dimensions::Mat3 | Dimensions::Mat4) {
        return Err(fault("holds matrices"));
    }
    let (numbers, unit) = match accessor.data_type() {
        DataType::I8 => (components::<i8>(accessor, buffers), 127.0),
        DataType::U8 => (components::<u8>(accessor, buffers), 255.0),
        DataType::I16 => (components::<i16>(accessor, buffers), 32_767.0),
        DataType::U16 => (components::<u16>(accessor, buffers), 65_535.0),
        DataType::U32 => (components::<u32>(accessor, buffers), 1.0),
        DataType::F32 => (components::<f32>(accessor, buffers), 1.0),
    };
    let numbers = numbers.filter(|numbers| numbers.len() == accessor.count() * accessor.dimensions().multiplicity());
    let mut numbers = numbers.ok_or_else(|| fault("reaches past the end of its buffer"))?;
    if accessor.normalized() {
        numbers.iter_mut().for_each(|number| *number = (*number / unit).max(-1.0));
    }
    Ok(numbers)
}

fn components<T: Item + Copy + Into<f64>>(accessor: &Accessor, buffers: &[Vec<u8>]) -> Option<Vec<f64>> {
    fn items<'a, I: Item>(accessor: &Accessor, buffers: &'a [Vec<u8>]) -> Option<impl Iterator<Item = I> + use<'a, I>> {
        let all = Iter::new(accessor.clone(), |buffer| buffers.get(buffer.index()).map(Vec::as_slice))?;
        Some(all.take(accessor.count()))
    }
    Some(match accessor.dimensions() {
        Dimensions::Scalar => items::<T>(accessor, buffers)?.map(Into::into).collect(),
        Dimensions::Vec2 => items::<[T; 2]>(accessor, buffers)?.flatten().map(Into::into).collect(),
        Dimensions::Vec3 => items::<[T; 3]>(accessor, buffers)?.flatten().map(Into::into).collect(),
        _ => items::<[T; 4]>(accessor, buffers)?.flatten().map(Into::into).collect(),
    })
}
