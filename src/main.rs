//! The `spv2sl` command.

fn main() {}
