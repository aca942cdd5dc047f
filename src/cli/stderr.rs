//! Where messages go.

use std::io::Write as _;

use anstream::AutoStream;

/// Colour is dropped unless stderr is a terminal. If stderr is gone, only the exit status is left to tell.
pub fn print(text: &str) {
    let mut stderr = std::io::stderr();
    let _ = match AutoStream::choice(&stderr) {
        // Stripped up front to make it one write, so that parallel builds do not interleave within a message.
        anstream::ColorChoice::Never => stderr.write_all(anstream::adapter::strip_str(text).to_string().as_bytes()),
        _ => anstream::stderr().write_all(text.as_bytes()),
    };
}
