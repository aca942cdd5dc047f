//! Makes a random program from a seed.
//!
//! By construction it ends, reads nothing undefined, indexes within range and rounds no float. That holds for any
//! uniforms and inputs whose integers are 0 to 4 and whose floats are multiples of 1/256 from -1 to 1.

mod arithmetic;
mod buffers;
mod encodings;
mod exact;
mod expressions;
mod functions;
mod inserts;
mod interface;
mod lookups;
mod loops;
mod narrow;
mod parting;
mod ranges;
mod scalarized;
mod statements;
mod textures;
mod variables;
mod wrapping;

use bitflags::bitflags;
use fastrand::Rng;

use super::names;
use super::program::*;
use super::types::Type;

bitflags! {
    /// Each program uses only some features, so that a small one goes deep into those.
    #[derive(Clone, Copy)]
    struct Features: u32 {
        const LOOPS = 1;
        const SWITCHES = 1 << 1;
        const CALLS = 1 << 2;
        const FLOATS = 1 << 3;
        const UINTS = 1 << 4;
        const BIT_OPERATIONS = 1 << 5;
        const VECTORS = 1 << 6;
        const MATRICES = 1 << 7;
        const ARRAYS = 1 << 8;
        const STRUCTS = 1 << 9;
        const UNIFORMS = 1 << 10;
        const RETURNS = 1 << 11;
        const DISCARD = 1 << 12;
        const DEMOTE = 1 << 13;
        const DERIVATIVES = 1 << 14;
        /// Valid control flow that only optimisers and unusual producers write.
        const ODD_EXITS = 1 << 15;
        const TEXTURES = 1 << 16;
        const INPUTS = 1 << 17;
        /// Outputs are read and written like any other variable.
        const OUTPUTS = 1 << 18;
        const WRAPPING_COUNTERS = 1 << 19;
        /// Every shape, depth comparisons, gathers and level counts.
        const ALL_TEXTURES = 1 << 20;
        const BUFFERS = 1 << 21;
        const DRAW_PARAMETERS = 1 << 22;
        const NARROW_NUMBERS = 1 << 23;
        const DOT_PRODUCTS = 1 << 24;
        /// A float's bits, and packing.
        const ENCODINGS = 1 << 25;

        /// These become much code, so few programs have each.
        const COSTLY = Self::ALL_TEXTURES.bits() | Self::BUFFERS.bits() | Self::NARROW_NUMBERS.bits()
            | Self::DOT_PRODUCTS.bits() | Self::ENCODINGS.bits();
        const FRAGMENT_ONLY = Self::DISCARD.bits() | Self::DEMOTE.bits() | Self::DERIVATIVES.bits();
    }
}

/// What a statement may do where it stands.
#[derive(Clone, Copy, Default)]
struct Scope {
    can_break: bool,
    can_continue: bool,
    can_end_switch: bool,
    can_end_if: bool,
    can_return: bool,
    can_kill: bool,
    /// All four pixels of a quad get here together, so derivatives are defined.
    convergent: bool,
    /// A bool to set before a jump, and to test where it lands.
    flag: Option<VariableId>,
    /// At most how often the statement runs in one call of its function.
    trips: u32,
}

struct Visible {
    variable: VariableId,
    writable: bool,
    /// Of a loop counter: its least and greatest value in the body.
    range: Option<(i64, i64)>,
}

struct Generator {
    rng: Rng,
    features: Features,
    program: Program,
    /// The share of variables, in percent, that become values and phis.
    register_share: u32,
    /// The component of `FragCoord` that is read only to the quad, so that coarse and fine derivatives agree.
    flat_axis: Option<u32>,
    /// The few types that variables have, so that values of one type meet.
    palette: Vec<Type>,
    signatures: Vec<functions::Signature>,
    /// That of the function being written.
    signature: functions::Signature,
    visible: Vec<Visible>,
    /// The textures in sight, which only lookups and calls may use.
    textures: Vec<VariableId>,
    /// The storage buffers, which hold arrays that cannot be loaded.
    buffers: Vec<VariableId>,
    /// The stage inputs that have values.
    inputs: Vec<VariableId>,
    scope: Scope,
    block: Vec<Stmt>,
    /// How many more statements the function may have.
    budget: u32,
    /// An int into which the function folds what it does.
    hash: VariableId,
    /// The same for functions whose effects are global.
    shared_hash: VariableId,
}

/// A fragment stage that follows a vertex stage has its bindings from here on.
const PARTNER_BINDING: u32 = 8;

pub fn generate(seed: u64) -> Program {
    let mut rng = Rng::with_seed(seed);
    let stage = if rng.u32(..6) == 0 { Stage::Vertex } else { Stage::Fragment };
    generate_stage(rng, stage, None)
}

/// A fragment stage that reads the varyings of `vertex`. Alone, it has values of its own for them.
pub fn generate_partner(seed: u64, vertex: &Program) -> Program {
    generate_stage(Rng::with_seed(!seed), Stage::Fragment, Some(vertex))
}

fn generate_stage(mut rng: Rng, stage: Stage, vertex: Option<&Program>) -> Program {
    let mut features = Features::from_bits_truncate(rng.u32(..));
    features |= Features::from_bits_truncate(rng.u32(..)) & (Features::LOOPS | Features::VECTORS | Features::FLOATS);
    features -= Features::from_bits_truncate(rng.u32(..)) & (Features::DISCARD | Features::DEMOTE | Features::TEXTURES);
    features -= Features::from_bits_truncate(rng.u32(..) | rng.u32(..)) & Features::COSTLY;
    if features.contains(Features::ALL_TEXTURES) {
        features |= Features::TEXTURES;
    }
    if stage == Stage::Vertex {
        features -= Features::FRAGMENT_ONLY;
    } else if vertex.is_some() || rng.u32(..3) == 0 {
        // A partner is drawn as points, which have no neighbours.
        features -= Features::DERIVATIVES;
    }
    if features.intersects(Features::MATRICES | Features::DERIVATIVES) {
        features |= Features::FLOATS;
    }
    if features.contains(Features::DERIVATIVES) && rng.bool() {
        features |= Features::CALLS | Features::RETURNS;
    }
    let style = Style {
        minor_version: [0, 3, 5][rng.usize(..3)],
        names: rng.u32(..4) != 0,
        vocabulary: if rng.u32(..4) == 0 { names::PLAIN } else { names::AWKWARD },
        name_seed: rng.u64(..),
        separate_samplers: rng.bool(),
        null_constants: rng.bool(),
        marks_read_only: rng.bool(),
        direct_edges: rng.bool(),
        full_headers: rng.bool(),
        empty_latches: rng.bool(),
    };
    let mut generator = Generator {
        register_share: [0, 50, 100][rng.usize(..3)],
        flat_axis: features.contains(Features::DERIVATIVES).then(|| rng.u32(..2)),
        rng,
        features,
        program: Program { stage, variables: Vec::new(), functions: Vec::new(), textures: Vec::new(), style },
        palette: Vec::new(),
        signatures: Vec::new(),
        signature: functions::Signature::default(),
        visible: Vec::new(),
        textures: Vec::new(),
        buffers: Vec::new(),
        inputs: Vec::new(),
        scope: Scope::default(),
        block: Vec::new(),
        budget: 0,
        hash: 0,
        shared_hash: 0,
    };
    generator.choose_palette();
    generator.declare_uniforms(vertex.map_or(0, |_| PARTNER_BINDING));
    generator.declare_inputs(vertex);
    generator.declare_outputs();
    if generator.has(Features::TEXTURES) {
        generator.declare_textures();
    }
    if generator.has(Features::BUFFERS) {
        generator.declare_buffers();
    }
    if generator.has(Features::DRAW_PARAMETERS) {
        generator.declare_draw_parameters(vertex);
    }
    generator.declare_globals();
    generator.functions();
    generator.program
}

impl Generator {
    fn has(&self, features: Features) -> bool {
        self.features.contains(features)
    }

    fn chance(&mut self, percent: u32) -> bool {
        self.rng.u32(..100) < percent
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.rng.u32(..choices.len() as u32) as usize].clone()
    }

    fn pick_any<T: Clone>(&mut self, choices: &[T]) -> Option<T> {
        (!choices.is_empty()).then(|| self.pick(choices))
    }

    /// The statements that `write` makes, whose variables stay visible.
    fn collect(&mut self, scope: Scope, write: impl FnOnce(&mut Self)) -> Vec<Stmt> {
        let (outer, outer_scope) = (std::mem::take(&mut self.block), std::mem::replace(&mut self.scope, scope));
        write(self);
        self.scope = outer_scope;
        std::mem::replace(&mut self.block, outer)
    }

    /// The same for a block that may not run, so its variables go out of sight.
    fn nested(&mut self, scope: Scope, write: impl FnOnce(&mut Self)) -> Vec<Stmt> {
        let visible = self.visible.len();
        let block = self.collect(scope, write);
        self.visible.truncate(visible);
        block
    }
}
