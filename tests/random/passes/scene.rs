//! A random program's inputs and outputs, as the renderer has them.

use spv2sl_random::{Module, Outputs, Program, Role, SIDE, Variable};

use crate::render::{Destination, Input, Scene, Texture};

pub fn scene(program: &Program, module: &Module) -> Scene {
    let set = |scene: Scene, input: &Variable| scene.set(slot_name(input), value(program, input));
    module.inputs.iter().fold(Scene::new(SIDE as u32, SIDE as u32), set)
}

/// Its own name may be shared or missing.
fn slot_name(input: &Variable) -> String {
    match input.role {
        _ if input.is_push_constant() => "push_constants".to_owned(),
        Some(Role::Binding(binding)) => format!("set0_binding{binding}"),
        Some(Role::Location(location)) => format!("location{location}"),
        _ => panic!("{input:?} takes no value"),
    }
}

fn value(program: &Program, input: &Variable) -> Input {
    if !input.ty.is_opaque() {
        return Input::Flat(input.numbers().into_iter().map(Input::from).collect());
    }
    let textures = program.textures_of(input);
    let image = |it: &spv2sl_random::Texture| Texture::from_rgba8(it.size[0], it.size[1], it.texels.as_flattened());
    Input::Flat(textures.map(|texture| image(texture).unwrap().into()).collect())
}

pub fn digest(outputs: &Outputs) -> u32 {
    let terms = outputs.iter().flat_map(|(role, numbers)| {
        let destination = match *role {
            Role::Location(location) => Destination::Location(location),
            Role::Position => Destination::Position,
            Role::PointSize => Destination::PointSize,
            _ => panic!("{role:?} is not an output"),
        };
        (0..).zip(numbers).map(move |(component, &number)| destination.term(component, number))
    });
    terms.fold(0, u32::wrapping_add)
}
