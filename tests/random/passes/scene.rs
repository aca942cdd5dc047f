//! A random program's inputs and outputs, as the renderer has them.

use spv2sl_random::{Module, Outputs, Program, Role, SIDE, Shape, Type, Variable};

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
        _ => input.parameter_name().unwrap_or_else(|| panic!("{input:?} takes no value")).to_owned(),
    }
}

fn value(program: &Program, input: &Variable) -> Input {
    if !input.ty.is_opaque() {
        return Input::Flat(input.numbers().into_iter().map(Input::from).collect());
    }
    let mut textures = program.textures_of(input).map(layers);
    if let Type::Array(..) = input.ty { Input::List(textures.collect()) } else { textures.next().unwrap() }
}

fn layers(texture: &spv2sl_random::Texture) -> Input {
    let [width, height, _] = texture.size;
    let layer = |texels: &[[u8; 4]]| Texture::from_rgba8(width, height, texels.as_flattened()).unwrap().into();
    let mut layers = texture.texels.chunks((width * height) as usize).map(layer);
    match texture.shape {
        Shape::Line | Shape::Flat | Shape::Attachment => layers.next().unwrap(),
        _ => Input::List(layers.collect()),
    }
}

/// What is left of the outputs when one colour is kept, at its own location or another.
pub fn one_color(outputs: &Outputs, from: u32, to: u32) -> Outputs {
    outputs.get(&Role::Location(from)).map(|color| (Role::Location(to), color.clone())).into_iter().collect()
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
