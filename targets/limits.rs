//! How much a target's consumers take.

pub struct Limits {
    /// How many trips a `for` may have, where loops must be counted.
    pub most_trips: u32,
    /// How many elements a shader may read through trees of `?:` rather than loops. Skia's CPU back end runs a tree
    /// several times faster, but hundreds of `?:` take Chromium's SwiftShader minutes to compile.
    pub choices_in_trees: u64,
    /// The textures that one shader may use.
    pub most_textures: u32,
    pub depth: DepthBudget,
    /// The scalars that one variable may hold.
    pub largest_variable: u32,
    pub storage: StorageBudget,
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
    // What the most generous browsers give a stage.
    most_textures: 32,
    depth: DepthBudget { statements: 3 * 80, total: 3 * 80 + 200, else_if: 3 },
    largest_variable: 16_383,
    // Chromium stops at 16 MiB.
    storage: StorageBudget { scalars: 4_000_000, counts_uniforms: false, is_per_function: false },
};
