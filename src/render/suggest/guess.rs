//! Guesses a value from its name and type, and lists others to try.

use super::camera::{Camera, IDENTITY, Role, TO_LIGHT, transposed};
use crate::Stage;
use crate::ir::Scalar;
use crate::render::pattern::scramble;
use crate::render::vector::{scaled, sum};
use crate::render::words::Words;
use crate::render::{Input, Pattern};

const COLORS: [[f64; 3]; 6] =
    [[1.0, 0.6, 0.3], [0.3, 0.7, 1.0], [0.5, 0.9, 0.4], [0.9, 0.4, 0.7], [1.0, 0.9, 0.4], [0.6, 0.5, 1.0]];

const SIZES: &str = "resolution res screen viewport size dim dimension extent framebuffer canvas window";
const RECIPROCALS: &str = "inv inverse rcp reciprocal texel pixelsize";
const LIGHTS: &str = "light lamp sun";

/// Something whose value is open. The elements of an array share one.
pub struct Knob {
    pub kind: Kind,
    /// Its own name, and that with the names of all that holds it.
    pub name: Words,
    pub path: Words,
    pub stage: Stage,
    /// Tells it from its neighbours.
    pub seed: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Kind {
    Vector(Scalar, u32),
    Matrix { columns: u32, rows: u32, row_major: bool },
    Texture { is_depth: bool },
}

/// What all values agree on.
pub struct Setting {
    pub size: [f64; 2],
    pub camera: Camera,
    pub transposed: bool,
    pub flat: bool,
}

impl Knob {
    /// The choices for a matrix after the first.
    pub const AS_VIEW: usize = 1;
    pub const AS_CAMERA: usize = 2;

    pub fn may_move_vertices(&self) -> bool {
        self.stage == Stage::Vertex && matches!(self.kind, Kind::Matrix { columns: 4, .. }) && !self.is_inverse()
    }

    fn is_inverse(&self) -> bool {
        self.name.has("inv inverse")
    }

    pub fn choices(&self) -> usize {
        match self.kind {
            Kind::Vector(Scalar::Bool, _) => 2,
            Kind::Vector(..) => 7,
            Kind::Matrix { .. } | Kind::Texture { .. } => 4,
        }
    }

    /// `element` is its index if it is in an array or belongs to an instance.
    pub fn value(&self, choice: usize, element: Option<u32>, setting: &Setting) -> Input {
        match self.kind {
            Kind::Vector(Scalar::Bool, width) => vector(width, |_| Input::Bool(choice == 0)),
            Kind::Vector(Scalar::Float, width) => {
                let guess = self.floats(width, element, setting);
                let factor = [1.0, -1.0, 0.0, 0.25, 4.0, 0.02, 30.0][choice];
                let is_kept = |at: usize| at == 3 && choice < 3;
                let nonzero = |at: usize| if choice > 2 && guess == [0.0; 4] { 1.0 } else { guess[at] };
                vector(width, |at| number(nonzero(at) * if is_kept(at) { 1.0 } else { factor }))
            }
            Kind::Vector(_, width) => {
                let other = choice.checked_sub(1).map(|choice| [0.0, 1.0, 2.0, 3.0, 16.0, 100.0][choice]);
                vector(width, |at| Input::Number(other.unwrap_or_else(|| self.integer(width, at, element, setting))))
            }
            Kind::Matrix { columns, rows, row_major } => {
                let matrix = self.matrix(choice, element, setting);
                let matrix = if row_major == setting.transposed { matrix } else { transposed(&matrix) };
                vector(columns, |column| vector(rows, |row| number(matrix[column][row])))
            }
            Kind::Texture { is_depth } => {
                let first = match () {
                    () if is_depth || self.name.has("depth height shadow occlusion ao displace") => 3,
                    () if self.name.has("normal bump") => 1,
                    () if self.name.has("noise random") => 2,
                    () => element.unwrap_or(0) as usize,
                };
                Input::Pattern([Pattern::Grid, Pattern::Bumps, Pattern::Noise, Pattern::Rings][(first + choice) % 4])
            }
        }
    }

    pub fn role(&self) -> Role {
        let name = &self.name;
        let is_whole = name.has("mvp wvp vp pv pvm") || name.has("clip") && name.has("world object model local");
        let view = is_whole || name.has("view mv camera cam eye");
        let projection = is_whole || name.has("proj persp clip");
        // A light's matrix, or a camera's only one, is the whole way to its picture.
        let is_alone =
            !view && !projection && self.path.has("light shadow") || name.has("camera cam") && !name.has("view world");
        Role { view: view || is_alone && !projection, projection: projection || is_alone }
    }

    fn matrix(&self, choice: usize, element: Option<u32>, setting: &Setting) -> [[f64; 4]; 4] {
        let role = match choice {
            0 if !setting.flat && !self.name.has("normal transpose") => self.role(),
            Self::AS_VIEW => Role { view: true, projection: false },
            Self::AS_CAMERA => Role { view: true, projection: true },
            _ => Role::default(),
        };
        if role.view || role.projection {
            let backward = if self.path.has("light shadow") { TO_LIGHT } else { setting.camera.backward };
            return Camera { backward, ..setting.camera }.matrix(role, self.is_inverse());
        }
        let [x, y, z] = if self.path.has("bone joint skin") { [0.0; 3] } else { spread(element, setting) };
        [IDENTITY[0], IDENTITY[1], IDENTITY[2], [x, y, z, 1.0]]
    }

    fn integer(&self, width: u32, at: usize, element: Option<u32>, setting: &Setting) -> f64 {
        let name = &self.name;
        match () {
            () if width > 1 && name.has(SIZES) => setting.size.get(at).copied().unwrap_or(1.0),
            () if name.has("width") => setting.size[0],
            () if name.has("height") => setting.size[1],
            () if name.has("iter step") => 32.0,
            () if name.has("count num number size length samples max") => 4.0,
            () if name.has("enable use has is show") => 1.0,
            () => f64::from(element.unwrap_or(0)),
        }
    }

    fn floats(&self, width: u32, element: Option<u32>, setting: &Setting) -> [f64; 4] {
        let (name, camera, [across, down]) = (&self.name, &setting.camera, setting.size);
        let with = |[x, y, z]: [f64; 3], w: f64| [x, y, z, w];
        let is_point =
            name.has("pos position origin location center centre") || !name.has("color colour dir direction");
        let color = COLORS[(self.seed.wrapping_add(element.unwrap_or(0))) as usize % COLORS.len()];
        match () {
            () if width == 1 => [self.float(element, setting), 0.0, 0.0, 0.0],
            () if name.has("ambient") => [0.15, 0.15, 0.2, 1.0],
            () if name.has("color colour col tint albedo diffuse specular emissi rgb rgba") => with(color, 1.0),
            () if name.has(RECIPROCALS) && (width == 2 || name.has(SIZES)) => [1.0 / across, 1.0 / down, across, down],
            () if name.has("viewport rect") && width == 4 => [0.0, 0.0, across, down],
            () if name.has(SIZES) && (width == 2 || !name.has("size")) => [across, down, 1.0, 1.0],
            () if name.has("mouse cursor pointer") => [0.6 * across, 0.4 * down, 0.0, 0.0],
            () if name.has("scale size") => [if setting.flat { 0.8 } else { 1.0 }; 4],
            () if name.has("weight") => [1.0, 0.0, 0.0, 0.0],
            () if name.has("joint bone") => [0.0; 4],
            () if name.has("up") => with(camera.axes()[1], 0.0),
            () if name.has("right side") => with(camera.axes()[0], 0.0),
            () if name.has("forward front") => with(scaled(camera.backward, -1.0), 0.0),
            () if name.has("target lookat") => with(camera.centre, 1.0),
            () if name.has("dir direction normal axis vec plane") => with(TO_LIGHT, f64::from(self.path.has(LIGHTS))),
            () if is_point && self.path.has(LIGHTS) && (name.has(LIGHTS) || name.has("pos position")) => {
                let lamp = sum(scaled(TO_LIGHT, 3.0 * camera.radius), spread(element, setting));
                with(sum(camera.centre, lamp), 1.0)
            }
            () if name.has("camera cam eye view") || name.has("pos position") && self.path.has("camera cam") => {
                with(camera.eye(), 1.0)
            }
            () if name.has("pos position offset transl origin center centre") => {
                with(spread(element, setting), f64::from(name.has("pos position")))
            }
            () if name.has("rot rotation quat orient") && width == 4 => [0.0, 0.28, 0.0, 0.96],
            () if element.is_some() => [0, 1, 2, 3].map(|at| if at == 3 { 1.0 } else { self.random(element, at) }),
            () => with(color, 1.0),
        }
    }

    fn float(&self, element: Option<u32>, setting: &Setting) -> f64 {
        let (name, [across, down], [near, far]) = (&self.name, setting.size, setting.camera.near_and_far());
        let is_light = self.path.has(LIGHTS);
        let by_name = [
            ("aspect", across / down),
            ("near znear", near),
            ("far zfar", far),
            ("gamma", 2.2),
            ("delta dt", 0.016),
            ("time second elapsed", 1.5),
            ("bias lod level min pad padding offset", 0.0),
            ("cutoff threshold ambient", 0.25),
            ("shininess power exponent", 16.0),
            ("pointsize", 8.0),
            ("fov fovy", 0.8),
            ("radius range distance", if is_light { 10.0 * setting.camera.radius } else { 0.5 }),
            ("count num number max", 4.0),
            ("scale zoom alpha opacity exposure intensity strength brightness contrast saturation speed size", 1.0),
        ];
        let is_of_picture = ["width", "height"].map(|side| name.has(side) && (name.is(side) || name.has(SIZES)));
        match (by_name.into_iter().find(|(stems, _)| name.has(stems)), is_of_picture) {
            (_, [true, _]) => across,
            (_, [_, true]) => down,
            (Some((_, value)), _) => value,
            _ if name.has("index layer id") => f64::from(element.unwrap_or(0)),
            _ if element.is_some() => self.random(element, 0),
            _ => 0.5,
        }
    }

    /// From 0.1 to 1, in hundredths.
    fn random(&self, element: Option<u32>, at: u32) -> f64 {
        f64::from(10 + scramble(scramble(self.seed).wrapping_add(4 * element.unwrap_or(0) + at)) % 91) / 100.0
    }
}

/// Places the elements of an array around the origin, four to a ring. What is in no array stays there.
fn spread(element: Option<u32>, setting: &Setting) -> [f64; 3] {
    let Some(element) = element else { return [0.0; 3] };
    let [x, y] = [[-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]][element as usize % 4];
    let ring = f64::from(element / 4);
    let reach = if setting.flat { 0.5 } else { 1.1 * setting.camera.radius } / (1.0 + ring / 2.0);
    [x * reach, y * reach, if setting.flat { 0.0 } else { 0.2 * ring * reach }]
}

fn vector(width: u32, component: impl Fn(usize) -> Input) -> Input {
    if width == 1 { component(0) } else { Input::List((0..width as usize).map(component).collect()) }
}

/// To six digits, so that it reads well.
fn number(exact: f64) -> Input {
    Input::Number(if exact.abs() < 1e-12 { 0.0 } else { format!("{exact:.5e}").parse().unwrap_or(exact) })
}
