//! How much a target's consumers take.

pub struct Limits {
    /// How many trips a `for` may have, where loops must be counted.
    pub most_trips: u32,
    /// How many elements a shader may read through trees of `?:` rather than loops. Skia's CPU back end runs a tree
    /// several times faster, but hundreds of `?:` take Chromium's SwiftShader minutes to compile.
    pub choices_in_trees: u64,
    pub capacity: Capacity,
    pub depth: DepthBudget,
    /// The scalars that one variable may hold.
    pub largest_variable: u32,
    pub storage: StorageBudget,
    pub size: SizeRule,
}

/// What is done about a program that is too large for Skia up to 2023.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SizeRule {
    Unlimited,
    /// It gets a note.
    Note,
    /// Its capped loops get lower caps. If that is not enough, it is refused.
    Fit,
    /// Its loops are written so that Skia cannot count their trips. If that is not enough, it is refused.
    HideTrips,
}

/// What one stage may use of a device.
pub struct Capacity {
    /// These three are in vectors of four numbers.
    pub attributes: Room,
    pub varyings: Room,
    /// For the vertex and the fragment stage.
    pub uniforms: [Room; 2],
    pub textures: [Room; 2],
    pub blocks: Room,
    pub block_bytes: Room,
    pub colours: Room,
}

#[derive(Clone, Copy)]
pub struct Room {
    /// Every device has this much.
    pub promised: u32,
    /// No device that we know of has more.
    pub most: u32,
}

impl Room {
    pub(super) const ANY: Room = Room::new(u32::MAX, u32::MAX);

    pub(super) const fn new(promised: u32, most: u32) -> Room {
        Room { promised, most }
    }
}

/// The scalars that variables may hold together.
pub struct StorageBudget {
    pub scalars: u32,
    pub counts_uniforms: bool,
    /// The globals and each function have a budget of their own, and not one for all.
    pub is_per_function: bool,
}

/// How deep the consumer's parser goes. A level of braces costs 3, a call or a bracket 2, an operator 1.
pub struct DepthBudget {
    pub statements: u32,
    /// For statements and expressions together.
    pub total: u32,
    /// What each `else if` of a chain adds.
    pub else_if: u32,
}

pub(super) const WEBGL_LIMITS: Limits = Limits {
    most_trips: i32::MAX as u32,
    choices_in_trees: 0,
    capacity: WEBGL_1_CAPACITY,
    depth: DepthBudget { statements: 3 * 80, total: 3 * 80 + 200, else_if: 3 },
    largest_variable: 16_383,
    // Chromium stops at 16 MiB.
    storage: StorageBudget { scalars: 4_000_000, counts_uniforms: false, is_per_function: false },
    size: SizeRule::Unlimited,
};

const WEBGL_1_CAPACITY: Capacity = Capacity {
    attributes: Room::new(8, 32),
    varyings: Room::new(8, 32),
    uniforms: [Room::new(128, 4096), Room::new(16, 4096)],
    textures: [Room::new(0, 32), Room::new(8, 32)],
    ..WEBGL_2_CAPACITY
};

pub(super) const WEBGL_2_CAPACITY: Capacity = Capacity {
    attributes: Room::new(16, 32),
    varyings: Room::new(15, 32),
    uniforms: [Room::new(256, 4096), Room::new(224, 4096)],
    textures: [Room::new(16, 32); 2],
    blocks: Room::new(12, 128),
    block_bytes: Room::new(1 << 14, 1 << 16),
    colours: Room::new(4, 16),
};
