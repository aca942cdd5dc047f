//! The fixed state between and after a program's two stages.

/// How vertices make primitives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Topology {
    /// Each three vertices are a triangle.
    #[default]
    TriangleList,
    /// Each vertex makes a triangle with the next two.
    TriangleStrip,
    /// Each two neighbours make a triangle with the first vertex.
    TriangleFan,
    /// Each vertex is a square, `PointSize` pixels wide.
    PointList,
}

/// Which triangles are not drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Cull {
    /// All are drawn.
    #[default]
    None,
    /// Those that face away.
    Back,
    /// Those that face the viewer.
    Front,
}

/// The way in which a triangle's vertices turn in the picture if it faces the viewer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
pub enum FrontFace {
    /// To the left.
    #[default]
    CounterClockwise,
    /// To the right.
    Clockwise,
}

/// When a fragment replaces what is there. Depth starts at 0 for the two `Greater` tests, and otherwise at 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum DepthTest {
    /// If its depth is less.
    Less,
    /// Unless its depth is greater.
    #[default]
    LessOrEqual,
    /// If its depth is greater.
    Greater,
    /// Unless its depth is less.
    GreaterOrEqual,
    /// Always, as with no depth buffer.
    Always,
}

impl DepthTest {
    pub(super) fn farthest(self) -> f32 {
        if matches!(self, DepthTest::Greater | DepthTest::GreaterOrEqual) { 0.0 } else { 1.0 }
    }

    pub(super) fn passes(self, new: f32, stored: f32) -> bool {
        match self {
            DepthTest::Less => new < stored,
            DepthTest::LessOrEqual => new <= stored,
            DepthTest::Greater => new > stored,
            DepthTest::GreaterOrEqual => new >= stored,
            DepthTest::Always => true,
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Pipeline {
    pub topology: Topology,
    pub cull: Cull,
    pub front_face: FrontFace,
    pub depth_test: DepthTest,
}
