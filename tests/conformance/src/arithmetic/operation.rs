//! One operation: its GLSL, its operands and its exact result. An `f64` holds any operand without loss.

use crate::consumer::Consumer;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Int,
    Uint,
    Float,
}

impl Kind {
    pub fn scalar(self) -> &'static str {
        ["int", "uint", "float"][self as usize]
    }

    pub fn vector(self) -> &'static str {
        ["ivec3", "uvec3", "vec3"][self as usize]
    }

    pub fn decode(self, pixel: [u8; 4]) -> f64 {
        match self {
            Kind::Int => i32::from_le_bytes(pixel).into(),
            Kind::Uint => u32::from_le_bytes(pixel).into(),
            Kind::Float => f32::from_le_bytes(pixel).into(),
        }
    }
}

pub trait Number: Copy + Default + Into<f64> + 'static {
    const KIND: Kind;
    fn narrow(value: f64) -> Self;
}

macro_rules! numbers {
    ($($rust:ty: $kind:ident),*) => {$(
        impl Number for $rust {
            const KIND: Kind = Kind::$kind;
            fn narrow(value: f64) -> Self {
                value as Self
            }
        }
    )*};
}

numbers!(i32: Int, u32: Uint, f32: Float);

pub struct Operands {
    pub kind: Kind,
    pub pairs: Vec<[f64; 2]>,
}

impl Operands {
    fn new<T: Number>(pairs: &[[T; 2]]) -> Self {
        Operands { kind: T::KIND, pairs: pairs.iter().map(|pair| pair.map(Into::into)).collect() }
    }
}

/// What `b` and `c` are in the vector form.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RowUse {
    EachLane,
    Scalar,
    /// Literals in the source, in both forms, since constants have lowerings of their own.
    Constant,
}

type Exact = Box<dyn Fn([f64; 2], [f64; 2]) -> f64 + Send + Sync>;

pub struct Operation {
    /// An expression in `a`, `b`, `c` and `d`. It may write `whole`, `exponent`, `high` and `low`.
    pub glsl: &'static str,
    pub vector_glsl: &'static str,
    /// Words to replace in the assembly, for instructions that GLSL cannot ask for.
    pub opcode: Option<(&'static str, &'static str)>,
    /// `a` and `d`.
    pub columns: Operands,
    /// `b` and `c`.
    pub rows: Operands,
    pub row_use: RowUse,
    pub result: Kind,
    pub exact: Exact,
    pub consumers: &'static [Consumer],
    tolerance: f64,
}

fn singles<T: Number>(values: &[T]) -> Vec<[T; 2]> {
    values.iter().map(|&value| [value, T::default()]).collect()
}

pub fn unary<A: Number, R: Number>(glsl: &'static str, a: &[A], exact: fn(A) -> R) -> Operation {
    quaternary(glsl, &singles(a), &[[0; 2]], move |[a, _], _: [i32; 2]| exact(a))
}

pub fn binary<A: Number, B: Number, R: Number>(
    glsl: &'static str,
    a: &[A],
    b: &[B],
    exact: fn(A, B) -> R,
) -> Operation {
    quaternary(glsl, &singles(a), &singles(b), move |[a, _], [b, _]| exact(a, b))
}

pub fn ternary<A: Number, B: Number, R: Number>(
    glsl: &'static str,
    a: &[A],
    b_and_c: &[[B; 2]],
    exact: fn(A, B, B) -> R,
) -> Operation {
    quaternary(glsl, &singles(a), b_and_c, move |[a, _], [b, c]| exact(a, b, c))
}

pub fn quaternary<A: Number, B: Number, R: Number>(
    glsl: &'static str,
    a_and_d: &[[A; 2]],
    b_and_c: &[[B; 2]],
    exact: impl Fn([A; 2], [B; 2]) -> R + Send + Sync + 'static,
) -> Operation {
    Operation {
        glsl,
        vector_glsl: glsl,
        opcode: None,
        columns: Operands::new(a_and_d),
        rows: Operands::new(b_and_c),
        row_use: RowUse::EachLane,
        result: R::KIND,
        exact: Box::new(move |column, row| exact(column.map(A::narrow), row.map(B::narrow)).into()),
        consumers: Consumer::ALL,
        tolerance: 0.0,
    }
}

impl Operation {
    pub fn name(&self) -> String {
        let opcode = self.opcode.map(|(_, wanted)| format!(" as {wanted}")).unwrap_or_default();
        let row_use = ["", ", scalar b", ", constant b"][self.row_use as usize];
        format!("{}: {}{opcode}{row_use}", self.columns.kind.scalar(), self.glsl)
    }

    pub fn for_vectors(self, vector_glsl: &'static str) -> Self {
        Operation { vector_glsl, ..self }
    }

    /// For a function with no vector form: each lane calls it on its own `a` and `b`.
    pub fn lane_by_lane(self) -> Self {
        let lane = |lane: &str| {
            let words = self.glsl.split_inclusive(|c: char| !c.is_ascii_alphanumeric());
            let in_lane = |word: &str| match word.split_at(1) {
                (operand @ ("a" | "b"), end @ ("," | ")")) => format!("{operand}.{lane}{end}"),
                _ => word.to_owned(),
            };
            words.map(in_lane).collect::<String>()
        };
        let lanes = format!("{}({})", self.result.vector(), ["x", "y", "z"].map(lane).join(", "));
        self.for_vectors(lanes.leak())
    }

    pub fn with_opcode(self, compiled: &'static str, wanted: &'static str) -> Self {
        Operation { opcode: Some((compiled, wanted)), ..self }
    }

    pub fn with_rows(self, row_use: RowUse) -> Self {
        Operation { row_use, ..self }
    }

    /// Leaves out the target that has the operation itself.
    pub fn only_lowered(self) -> Self {
        use Consumer::*;
        let consumers = &[
            WebGl1,
            MesaWebGl1,
            FirefoxWebGl1,
            CanvasKitCpu,
            CanvasKitGpu,
            MesaCanvasKitGpu,
            SkiaPython,
            Android13,
            Android14,
        ];
        Operation { consumers, ..self }
    }

    /// The error allowed: absolute up to 1, and relative above.
    pub fn within(self, tolerance: f64) -> Self {
        Operation { tolerance, ..self }
    }

    pub fn accepts(&self, drawn: f64, wanted: f64) -> bool {
        drawn == wanted || wanted.is_finite() && (drawn - wanted).abs() <= self.tolerance * wanted.abs().max(1.0)
    }
}
