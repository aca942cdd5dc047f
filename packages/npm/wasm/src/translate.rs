//! `translate.wasm`. Each function's comment lists its arguments.
#![no_main]

use spv2sl::Shader;
use spv2sl_wasm::{reply, reply_json, serve, text};

fn reply_shader(shader: &Shader) {
    reply(shader.source().as_bytes());
    reply_json(&(shader.reflection(), shader.notes()));
}

/// Options, module.
#[unsafe(no_mangle)]
extern "C" fn translate() -> bool {
    serve(|given| {
        reply_shader(&spv2sl::translate(&given[1], &text(&given[0]).parse()?)?);
        Ok(())
    })
}

/// Options, vertex module, fragment module.
#[unsafe(no_mangle)]
extern "C" fn link() -> bool {
    serve(|given| {
        let program = spv2sl::link(&given[1], &given[2], &text(&given[0]).parse()?)?;
        reply_shader(program.vertex());
        reply_shader(program.fragment());
        Ok(())
    })
}

/// Module.
#[unsafe(no_mangle)]
extern "C" fn entry_points() -> bool {
    serve(|given| {
        reply_json(&spv2sl::entry_points(&given[0])?);
        Ok(())
    })
}
