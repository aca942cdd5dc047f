//! How the modules and `src/wasm.ts` talk: each side hands the other a list of byte strings.
//!
//! All state is in the instance, so that JavaScript recovers from a trap by making another.

use std::cell::RefCell;

use serde::Serialize;
use spv2sl::{Code, Diagnostic};

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// The host copies these bytes onto its list.
    fn send(bytes: *const u8, length: usize);
    /// The host takes its list as a question, and answers through `receive`.
    safe fn ask();
}

thread_local! {
    static RECEIVED: RefCell<Vec<Vec<u8>>> = const { RefCell::new(Vec::new()) };
}

/// Makes room for one more byte string, which the host then writes.
#[unsafe(no_mangle)]
pub extern "C" fn receive(length: usize) -> *mut u8 {
    let mut bytes = vec![0; length];
    let start = bytes.as_mut_ptr();
    RECEIVED.with_borrow_mut(|list| list.push(bytes));
    start
}

/// What the host has written since this was last called.
pub fn arguments() -> Vec<Vec<u8>> {
    RECEIVED.take()
}

pub fn reply(bytes: &[u8]) {
    // SAFETY: the host only reads this range, and only during the call.
    unsafe { send(bytes.as_ptr(), bytes.len()) }
}

pub fn ask_host(question: &[&[u8]]) -> Vec<Vec<u8>> {
    question.iter().copied().for_each(reply);
    ask();
    arguments()
}

pub fn reply_json(value: &impl Serialize) {
    reply(&serde_json::to_vec(value).expect("every key is a string"));
}

/// JavaScript encodes its strings, so they are valid.
pub fn text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).expect("the host sends UTF-8")
}

/// Why a call gives no result.
#[derive(Serialize)]
#[serde(untagged)]
pub enum Refusal {
    Library(Box<Diagnostic>),
    Own { code: Code, message: String },
}

impl From<spv2sl::Error> for Refusal {
    fn from(error: spv2sl::Error) -> Self {
        Refusal::Library(Box::new(error.diagnostic().clone()))
    }
}

/// Runs an exported function. If this gives `false`, the last reply is the refusal.
pub fn serve(function: impl FnOnce(&[Vec<u8>]) -> Result<(), Refusal>) -> bool {
    function(&arguments()).inspect_err(reply_json).is_ok()
}
