use super::*;
use crate::Code;

const PREAMBLE: &str = "// OpModuleProcessed client vulkan100\n// OpModuleProcessed entry-point main\n#line 1\n";

struct Words(Vec<u32>);

impl Words {
    fn new() -> Self {
        Words(vec![0x0723_0203, 0x1_0000, 0, 100, 0])
    }

    /// Returns the instruction's offset.
    fn op(&mut self, op: Op, operands: &[u32]) -> u32 {
        let offset = self.0.len() as u32;
        self.0.push((operands.len() as u32 + 1) << 16 | op as u32);
        self.0.extend(operands);
        offset
    }

    fn text(&mut self, op: Op, operands: &[u32], text: impl AsRef<[u8]>) {
        let mut bytes = text.as_ref().to_vec();
        bytes.resize(bytes.len() / 4 * 4 + 4, 0);
        let text = bytes.chunks(4).map(|word| u32::from_le_bytes(word.try_into().unwrap()));
        self.op(op, &operands.iter().copied().chain(text).collect::<Vec<_>>());
    }

    fn locate(&self, offsets: &[u32]) -> Vec<Location> {
        let at = |&offset| {
            let mut diagnostic = Diagnostic::new(Code::CappedLoop, "");
            diagnostic.point_at(offset);
            diagnostic
        };
        let mut diagnostics: Vec<_> = offsets.iter().map(at).collect();
        locate(&self.0, &mut diagnostics);
        diagnostics.into_iter().filter_map(|diagnostic| diagnostic.location).collect()
    }
}

/// What is quoted for `line` of `a.frag`, whose text comes in `parts`.
fn quoted(parts: &[&[u8]], line: u32) -> Option<String> {
    let mut words = Words::new();
    words.text(Op::String, &[1], "a.frag");
    words.text(Op::Source, &[2, 450, 1], parts[0]);
    parts[1..].iter().for_each(|part| words.text(Op::SourceContinued, &[], part));
    words.op(Op::Line, &[1, line, 0]);
    let offset = words.op(Op::Kill, &[]);
    words.locate(&[offset]).remove(0).source_line
}

fn with_debug_info() -> (Words, u32, u32) {
    let mut words = Words::new();
    words.text(Op::ExtInstImport, &[1], DEBUG_INFO);
    words.text(Op::String, &[2], "a.hlsl");
    words.text(Op::String, &[3], "one\n  tw");
    words.text(Op::String, &[4], "o\nthree");
    words.op(Op::Constant, &[90, 6, 3]);
    words.op(Op::Constant, &[90, 5, 2]);
    words.op(Op::ExtInst, &[91, 7, 1, DEBUG_SOURCE, 2, 3]);
    words.op(Op::ExtInst, &[91, 8, 1, DEBUG_SOURCE_CONTINUED, 4]);
    words.op(Op::Function, &[91, 9, 0, 92]);
    words.op(Op::ExtInst, &[91, 10, 1, DEBUG_LINE, 7, 5, 5, 6, 6]);
    let marked = words.op(Op::DPdx, &[93, 11, 12]);
    words.op(Op::ExtInst, &[91, 13, 1, DEBUG_NO_LINE]);
    let unmarked = words.op(Op::Return, &[]);
    (words, marked, unmarked)
}

#[test]
fn names_the_instruction_and_its_function_in_any_order() {
    let mut words = Words::new();
    words.text(Op::EntryPoint, &[4, 1], "shade");
    words.text(Op::Name, &[2], "glow(vf2;");
    let mut offsets = vec![words.op(Op::Variable, &[8, 9, 1])];
    for function in 1..=3 {
        words.op(Op::Function, &[7, function, 0, 6]);
        offsets.insert(0, words.op(Op::Return, &[]));
        words.op(Op::FunctionEnd, &[]);
    }
    let found = words.locate(&offsets);
    let functions: Vec<_> = found.iter().map(|at| at.function.as_deref()).collect();
    assert_eq!(functions, [Some("%3"), Some("glow"), Some("shade"), None]);
    assert_eq!(found[3].instruction.as_deref(), Some("OpVariable"));
}

#[test]
fn a_line_holds_to_the_end_of_its_block() {
    let mut words = Words::new();
    words.text(Op::String, &[1], "a.frag");
    words.op(Op::Line, &[1, 7, 0]);
    let offsets = [words.op(Op::Branch, &[2]), words.op(Op::Label, &[2])];
    let found = words.locate(&offsets);
    assert_eq!((found[0].file.as_deref(), found[0].line, found[0].column), (Some("a.frag"), Some(7), None));
    assert_eq!(found[1].line, None);
}

#[test]
fn lines_are_numbered_as_the_compiler_did() {
    let text = format!("{PREAMBLE}\u{feff}one\r\ntwo\r\n#line 40\nforty\n#line 1 \"b.glsl\"\nother\n");
    let line = |number| quoted(&[text.as_bytes()], number);
    assert_eq!([line(1), line(2), line(40)].map(Option::unwrap), ["one", "two", "forty"]);
    assert_eq!(line(3), None);
    assert_eq!(quoted(&[b"one\n#line 1\nuno"], 1), None);
}

#[test]
fn text_may_be_split_within_a_character_or_not_be_utf8() {
    assert_eq!(quoted(&[b"a\n// gr\xc3", b"\xb6n\nc"], 2).unwrap(), "// grön");
    assert_eq!(quoted(&[b"// gr\xf6n"], 1).unwrap(), "// gr\u{fffd}n");
    assert_eq!(quoted(&[&[b'x'; 100_000]], 1).unwrap().len(), 400);
}

#[test]
fn reads_non_semantic_debug_info() {
    let (words, marked, unmarked) = with_debug_info();
    let found = words.locate(&[marked, unmarked]);
    assert_eq!((found[0].file.as_deref(), found[0].line, found[0].column), (Some("a.hlsl"), Some(2), Some(3)));
    assert_eq!(found[0].source_line.as_deref(), Some("  two"));
    assert_eq!(found[1].line, None);
}

#[test]
fn damaged_modules_keep_their_offsets() {
    let (words, ..) = with_debug_info();
    let offsets: Vec<u32> = (1..words.0.len() as u32 + 3).chain([u32::MAX]).collect();
    for index in 0..words.0.len() {
        let mut damaged = vec![words.0[..index].to_vec()];
        for word in [0, 1, u32::MAX, words.0[index] & 0xffff, words.0[index].wrapping_sub(1 << 16)] {
            damaged.push([&words.0[..index], &[word], &words.0[index + 1..]].concat());
        }
        for module in damaged {
            assert!(Words(module).locate(&offsets).iter().map(|at| at.word_offset).eq(offsets.iter().copied()));
        }
    }
}
