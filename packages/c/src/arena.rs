//! Keeps what a result points to, until it is freed.

use std::any::Any;
use std::ffi::c_char;
use std::fmt::Display;
use std::ptr;

#[derive(Default)]
pub struct Arena(Vec<Box<dyn Any>>);

impl Arena {
    /// Moving a `Vec` does not move its items.
    fn keep<T: 'static>(&mut self, items: Vec<T>) -> *const T {
        let start = if items.is_empty() { ptr::null() } else { items.as_ptr() };
        self.0.push(Box::new(items));
        start
    }

    pub fn one<T: 'static>(&mut self, item: T) -> *const T {
        self.keep(vec![item])
    }

    /// An empty list is NULL.
    pub fn list<S, T: 'static>(&mut self, items: &[S], convert: impl Fn(&mut Arena, &S) -> T) -> *const T {
        let converted = items.iter().map(|item| convert(self, item)).collect();
        self.keep(converted)
    }

    pub fn text(&mut self, text: impl Display) -> *const c_char {
        self.keep(format!("{text}\0").into_bytes()).cast()
    }

    pub fn optional_text(&mut self, text: Option<impl Display>) -> *const c_char {
        text.map_or(ptr::null(), |text| self.text(text))
    }
}

/// -1 stands for none.
pub fn optional(number: Option<u32>) -> i64 {
    number.map_or(-1, i64::from)
}
