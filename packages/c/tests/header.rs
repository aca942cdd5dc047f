//! The header is committed, so that a C project needs no generator. `UPDATE_HEADER=1` writes it again.

use std::{env, fs};

#[test]
fn the_header_is_what_cbindgen_writes() {
    let config = cbindgen::Config::from_file("cbindgen.toml").unwrap();
    let mut generated = Vec::new();
    cbindgen::Builder::new().with_config(config).with_src("src/lib.rs").generate().unwrap().write(&mut generated);
    if env::var_os("UPDATE_HEADER").is_some() {
        fs::write("include/spv2sl.h", &generated).unwrap();
    }
    let committed = fs::read_to_string("include/spv2sl.h").unwrap().replace("\r\n", "\n");
    assert!(committed.as_bytes() == generated, "run `UPDATE_HEADER=1 cargo test -p spv2sl-c`");
}
