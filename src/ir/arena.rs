//! Flat storage behind typed 32-bit handles.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

pub trait Handle: Copy {
    fn from_index(index: usize) -> Self;
    fn index(self) -> usize;
}

macro_rules! handles {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name(pub u32);

        impl $crate::ir::Handle for $name {
            fn from_index(index: usize) -> Self {
                $name(index as u32)
            }

            fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}
pub(crate) use handles;

/// An empty vector with room for `expected` items, or for as many as fit in the sizes that allocators serve quickest.
pub fn with_room<T>(expected: usize) -> Vec<T> {
    Vec::with_capacity(expected.max(1024 / size_of::<T>()))
}

/// Items by handle. Also serves as a pass's side table.
#[derive(Clone, Debug)]
pub struct Arena<H, T> {
    items: Vec<T>,
    handle: PhantomData<H>,
}

impl<H, T> Default for Arena<H, T> {
    fn default() -> Self {
        Arena { items: Vec::new(), handle: PhantomData }
    }
}

impl<H: Handle, T> Arena<H, T> {
    pub fn with_capacity(capacity: usize) -> Self {
        Arena { items: Vec::with_capacity(capacity), handle: PhantomData }
    }

    pub fn with_room(expected: usize) -> Self {
        Arena { items: with_room(expected), handle: PhantomData }
    }

    pub fn filled(len: usize, item: T) -> Self
    where
        T: Clone,
    {
        Arena { items: vec![item; len], handle: PhantomData }
    }

    /// A table with `item` for each handle of this arena. Make one for a whole module, not for each function.
    pub fn table<U: Clone>(&self, item: U) -> Arena<H, U> {
        Arena::filled(self.len(), item)
    }

    pub fn map<U>(&self, make: impl FnMut(&T) -> U) -> Arena<H, U> {
        Arena { items: self.items.iter().map(make).collect(), handle: PhantomData }
    }

    #[inline]
    pub fn push(&mut self, item: T) -> H {
        self.items.push(item);
        H::from_index(self.items.len() - 1)
    }

    pub fn len(&self) -> usize {
        self.items.len()
    }

    /// `None` for a handle that is newer than this table.
    pub fn get(&self, handle: H) -> Option<&T> {
        self.items.get(handle.index())
    }

    /// The entry for a handle that may be newer than this table.
    #[inline]
    pub fn entry(&mut self, handle: H) -> &mut T
    where
        T: Default,
    {
        if handle.index() >= self.items.len() {
            self.items.resize_with(handle.index() + 1, T::default);
        }
        &mut self.items[handle.index()]
    }

    pub fn handles(&self) -> impl DoubleEndedIterator<Item = H> + use<H, T> {
        (0..self.items.len()).map(H::from_index)
    }

    pub fn iter(&self) -> std::slice::Iter<'_, T> {
        self.items.iter()
    }

    pub fn iter_mut(&mut self) -> std::slice::IterMut<'_, T> {
        self.items.iter_mut()
    }
}

impl<H: Handle, T> Index<H> for Arena<H, T> {
    type Output = T;

    fn index(&self, handle: H) -> &T {
        &self.items[handle.index()]
    }
}

impl<H: Handle, T> IndexMut<H> for Arena<H, T> {
    fn index_mut(&mut self, handle: H) -> &mut T {
        &mut self.items[handle.index()]
    }
}
