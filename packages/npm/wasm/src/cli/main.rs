//! `cli.wasm`: the native tool's main command, with Node in the place of the system.
#![no_main]

#[path = "mod.rs"]
mod cli;

/// Takes the command line's arguments, and gives the exit status.
#[unsafe(no_mangle)]
extern "C" fn run() -> u8 {
    cli::main(spv2sl_wasm::arguments().iter().map(|argument| spv2sl_wasm::text(argument)))
}
