//! The flat form of a shader: scalar instructions, each of which works on a whole tile.
//!
//! There is no recursion, so every variable has fixed rows. Control flow only ever parks pixels in a *slot*, where
//! they wait until the instruction that resumes it. Results are computed for parked pixels too; only stores mind.

use super::RowFn;

/// Where parked pixels wait.
pub type Slot = u32;

#[derive(Clone, Copy)]
pub enum Action {
    Compute(RowFn),
    /// Gives the pixel's centre along an axis.
    Position(u32),
    /// Gives one of the machine's input rows.
    Input(u32),
    /// Gives a word of the table of textures and arrays: the first source is a position, and this is added to it.
    Texel(u32),
    /// Gives a copy of a row of memory.
    Load(u32),
    /// Gives, for each pixel, the row that lies as far past this one as the first source says.
    Gather(u32),
    /// Writes the first source to a row, for the running pixels.
    Store(u32),
    /// Writes the second source to where `Gather` would read.
    Scatter(u32),
    /// Takes the first source as the pixel's four bytes.
    Output,
    /// Takes the first source as one of the machine's output rows.
    Export(u32),
    Park(Slot),
    /// Parks the pixels for which the first source is this bool.
    ParkIf(Slot, bool),
    Resume(Slot),
    /// Goes back to a position.
    Repeat(u32),
    /// Runs the function with this index.
    Call(u32),
    /// Ends a function or the program.
    Return,
    Discard,
    Demote,
}

impl Action {
    pub fn gives_result(self) -> bool {
        matches!(
            self,
            Self::Compute(_) | Self::Position(_) | Self::Input(_) | Self::Texel(_) | Self::Load(_) | Self::Gather(_)
        )
    }

    pub fn is_control(self) -> bool {
        !self.gives_result() && !matches!(self, Self::Store(_) | Self::Scatter(_) | Self::Output | Self::Export(_))
    }
}

#[derive(Clone, Copy)]
pub struct Instruction {
    pub action: Action,
    pub sources: [u32; 3],
    /// The row for the result, which is never a source. For control flow, where to go on if no pixel is running.
    pub target: u32,
}

#[derive(Default)]
pub struct Program {
    pub instructions: Vec<Instruction>,
    /// The position of each function.
    pub functions: Vec<u32>,
    /// The rows that hold variables come first.
    pub memory_rows: usize,
    pub rows: usize,
    pub slots: usize,
    /// How many input and output rows it needs.
    pub inputs: usize,
    pub outputs: usize,
    /// Rows that are filled once, each with its word.
    pub constants: Vec<(u32, u32)>,
    /// Rows that are filled for each tile, so that no tile sees what another left.
    pub resets: Vec<(u32, u32)>,
    /// Whether a pixel needs the rest of its quad to run, even past the picture's edge.
    pub has_derivatives: bool,
}
