//! The C interface. `include/spv2sl.h` is generated from this crate: see `tests/header.rs`.

mod arena;
mod records;
mod reflection;

use std::ffi::{CStr, c_char, c_void};
use std::panic::{self, AssertUnwindSafe};
use std::{ptr, slice};

use spv2sl::{Code, Options};

use arena::Arena;
pub use records::*;
pub use reflection::*;

/// What a call gives. Either `error` is set, or what was asked for.
#[repr(C)]
pub struct Outcome {
    /// Why the call was refused, or NULL.
    pub error: *const Diagnostic,
    /// From `spv2sl_translate`.
    pub shader: *const Shader,
    /// From `spv2sl_link`.
    pub vertex: *const Shader,
    /// From `spv2sl_link`.
    pub fragment: *const Shader,
    /// From `spv2sl_entry_points`.
    pub entry_points: *const EntryPoint,
    pub entry_point_count: usize,
}

impl Outcome {
    const EMPTY: Outcome = Outcome {
        error: ptr::null(),
        shader: ptr::null(),
        vertex: ptr::null(),
        fragment: ptr::null(),
        entry_points: ptr::null(),
        entry_point_count: 0,
    };
}

/// The caller's pointer is to `outcome`, which comes first, and so to the whole.
/// cbindgen:ignore
#[repr(C)]
struct Owned {
    outcome: Outcome,
    arena: Arena,
}

enum Refusal {
    Library(spv2sl::Error),
    Own { code: Code, message: String, help: &'static str },
}

impl From<spv2sl::Error> for Refusal {
    fn from(error: spv2sl::Error) -> Self {
        Refusal::Library(error)
    }
}

/// Every call goes through here, so that a panic becomes an `internal` error.
fn guarded(work: impl FnOnce(&mut Arena) -> Result<Outcome, Refusal>) -> *const Outcome {
    let mut arena = Arena::default();
    let done = panic::catch_unwind(AssertUnwindSafe(|| work(&mut arena))).unwrap_or_else(|panic| {
        let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        let message = format!("the translation went wrong: {}", cause.unwrap_or("a panic"));
        Err(Refusal::Own { code: Code::Internal, message, help: "this is a bug in spv2sl: please report it" })
    });
    let outcome = done.unwrap_or_else(|refusal| {
        let error = match refusal {
            Refusal::Library(error) => Diagnostic::new(&mut arena, error.diagnostic()),
            Refusal::Own { code, message, help } => Diagnostic::placeless(&mut arena, code, &message, help),
        };
        Outcome { error: arena.one(error), ..Outcome::EMPTY }
    });
    Box::into_raw(Box::new(Owned { outcome, arena })).cast()
}

/// NULL counts as empty, which the library refuses.
unsafe fn bytes<'a>(module: *const c_void, size: usize) -> Result<&'a [u8], Refusal> {
    if size > isize::MAX as usize {
        let message = format!("the module's size, {size} bytes, is impossible");
        return Err(Refusal::Own { code: Code::Limit, message, help: "check that reading the file did not give -1" });
    }
    // SAFETY: the caller vouches for `size` bytes.
    Ok(if module.is_null() { &[] } else { unsafe { slice::from_raw_parts(module.cast(), size) } })
}

unsafe fn parse(options: *const c_char) -> Result<Options, Refusal> {
    let bad = |message: &str| Refusal::Own {
        code: Code::BadOption,
        message: message.to_owned(),
        help: r#"give a JSON object such as {"target": "es300"}"#,
    };
    if options.is_null() {
        return Err(bad("the options are NULL"));
    }
    // SAFETY: the caller vouches for a string.
    let text = unsafe { CStr::from_ptr(options) }.to_str().map_err(|_| bad("the options are not UTF-8"))?;
    Ok(text.parse()?)
}

/// Translates one entry point of a SPIR-V module. Never gives NULL.
///
/// `options` is a JSON object of the command line's flags in camelCase: `{"target": "es300", "flipY": true}`.
///
/// # Safety
///
/// `spirv` points to `size` bytes, at any alignment. Neither it nor `options` is kept.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn spv2sl_translate(spirv: *const c_void, size: usize, options: *const c_char) -> *const Outcome {
    guarded(|arena| {
        // SAFETY: as the caller vouches.
        let (module, options) = unsafe { (bytes(spirv, size)?, parse(options)?) };
        Ok(Outcome { shader: Shader::keep(arena, &spv2sl::translate(module, &options)?), ..Outcome::EMPTY })
    })
}

/// Translates a vertex and a fragment stage so that they link. Pass one module twice if it holds both.
///
/// # Safety
///
/// As for `spv2sl_translate`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn spv2sl_link(
    vertex: *const c_void,
    vertex_size: usize,
    fragment: *const c_void,
    fragment_size: usize,
    options: *const c_char,
) -> *const Outcome {
    guarded(|arena| {
        // SAFETY: as the caller vouches.
        let given = unsafe { (bytes(vertex, vertex_size)?, bytes(fragment, fragment_size)?, parse(options)?) };
        let program = spv2sl::link(given.0, given.1, &given.2)?;
        let [vertex, fragment] = [program.vertex(), program.fragment()].map(|shader| Shader::keep(arena, shader));
        Ok(Outcome { vertex, fragment, ..Outcome::EMPTY })
    })
}

/// Lists the vertex and fragment entry points of a module.
///
/// # Safety
///
/// As for `spv2sl_translate`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn spv2sl_entry_points(spirv: *const c_void, size: usize) -> *const Outcome {
    guarded(|arena| {
        // SAFETY: as the caller vouches.
        let found = spv2sl::entry_points(unsafe { bytes(spirv, size) }?)?;
        let entry_points = arena.list(&found, EntryPoint::new);
        Ok(Outcome { entry_points, entry_point_count: found.len(), ..Outcome::EMPTY })
    })
}

/// Frees a result, and all that it points to. NULL is ignored.
///
/// # Safety
///
/// `result` came from this library, and is freed once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn spv2sl_free(result: *const Outcome) {
    if !result.is_null() {
        // SAFETY: `guarded` made it from such a box.
        drop(unsafe { Box::from_raw(result.cast::<Owned>().cast_mut()) });
    }
}

/// The library's version, such as `0.1.0`. It is not to be freed.
#[unsafe(no_mangle)]
pub extern "C" fn spv2sl_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_an_error() {
        let result = guarded(|_| panic!("lost at {}", 3));
        // SAFETY: `guarded` gives a live result.
        unsafe {
            let error = &*(*result).error;
            assert_eq!(CStr::from_ptr(error.code), c"internal");
            assert_eq!(CStr::from_ptr(error.message), c"the translation went wrong: lost at 3");
            spv2sl_free(result);
        }
    }
}
