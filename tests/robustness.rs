//! Damaged, oversized and hostile modules get a shader or a refusal, on a small stack.
#![cfg(feature = "render")]

#[path = "fuzz/src/exercise.rs"]
mod exercise;
#[path = "fuzz/src/mutate.rs"]
mod mutate;

use std::path::{Path, PathBuf};
use std::{fs, panic, thread};

use mutate::{Instruction, Module};
use rspirv::binary::Assemble;
use rspirv::dr::{Builder, InsertPoint};
use rspirv::spirv::{self, Op, StorageClass, Word};
use spv2sl::render::{Scene, draw};
use spv2sl::{Code, Error, Options, Stage, Target, translate};

fn on_small_stack(test: impl FnOnce() + Send + 'static) {
    thread::Builder::new().stack_size(1 << 20).spawn(test).unwrap().join().unwrap();
}

fn spv_files(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let all = entries.flat_map(|path| if path.is_dir() { spv_files(&path) } else { vec![path] });
    all.filter(|path| path.extension().is_some_and(|extension| extension == "spv")).collect()
}

/// The project's small modules that have an entry point for this stage.
fn shaders(stage: Stage) -> Vec<Vec<u8>> {
    let mut paths = spv_files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("shaders"));
    paths.sort();
    let usable =
        |module: &Vec<u8>| module.len() < 8192 && translate(module, &Options::new(Target::Es300).stage(stage)).is_ok();
    let modules: Vec<_> = paths.iter().map(|path| fs::read(path).unwrap()).filter(usable).collect();
    assert!(!modules.is_empty(), "no {stage} shader translates");
    modules
}

/// Runs mutants of the modules. Some must succeed, or they would have tested only the reader.
fn run_mutants(
    name: &'static str,
    modules: Vec<Vec<u8>>,
    count: usize,
    run: impl Fn(&[u8], usize) -> usize + Send + 'static,
) {
    on_small_stack(move || {
        let mut accepted = 0;
        for index in 0..count {
            let mutant = mutate::mutate(&modules[index % modules.len()], &mut fastrand::Rng::with_seed(index as u64));
            let Ok(successes) = panic::catch_unwind(panic::AssertUnwindSafe(|| run(&mutant, index % modules.len())))
            else {
                let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}-{index}.spv"));
                fs::write(&path, mutant).unwrap();
                panic!("the mutant is saved as {}", path.display());
            };
            accepted += usize::from(successes > 0);
        }
        assert!(accepted > count / 20, "only {accepted} of {count} mutants were accepted");
    });
}

#[test]
fn mutants_translate_or_are_refused() {
    let modules = [shaders(Stage::Fragment), shaders(Stage::Vertex)].concat();
    run_mutants("translate", modules, 3000, |mutant, _| exercise::translate(mutant));
}

#[test]
fn mutants_link_or_are_refused() {
    let (vertices, fragments) = (shaders(Stage::Vertex), shaders(Stage::Fragment));
    let partner = |vertex: &Vec<u8>| {
        let fragment = fragments.iter().find(|it| spv2sl::link(vertex, it, &Options::new(Target::Es300)).is_ok())?;
        Some((vertex.clone(), fragment.clone()))
    };
    let (vertices, fragments): (Vec<_>, Vec<_>) = vertices.iter().filter_map(partner).unzip();
    let partners = fragments.clone();
    run_mutants("vertex", vertices.clone(), 400, move |mutant, index| exercise::link(mutant, &partners[index]));
    run_mutants("fragment", fragments, 400, move |mutant, index| exercise::link(&vertices[index], mutant));
}

#[test]
fn mutants_draw_or_are_refused() {
    run_mutants("render", shaders(Stage::Fragment), 600, |mutant, _| exercise::render(mutant));
}

#[test]
fn the_fuzzer_gets_mutants_that_fit_its_buffer() {
    let module = plain().bytes();
    for seed in 0..200 {
        let mut buffer = module.clone();
        let size = mutate::mutate_in_place(&mut buffer, module.len(), module.len(), seed);
        assert!(mutate::mutate(&module, &mut fastrand::Rng::with_seed(seed.into())).starts_with(&buffer[..size]));
    }
}

#[test]
fn every_truncation_is_refused() {
    let module = shaders(Stage::Fragment).swap_remove(0);
    for length in (0..64).chain((64..module.len()).step_by(4)).chain([module.len() - 1]) {
        let error = translate(&module[..length], &Options::new(Target::Es300)).expect_err("a cut module translated");
        assert!(matches!(error.code(), Code::NotSpirv | Code::InvalidModule | Code::EntryPoint), "{length}: {error}");
    }
}

/// A fragment shader under construction, with the entry point's first block open.
struct Draft {
    builder: Builder,
    vec4: Word,
    color: Word,
    position: Word,
}

fn plain() -> Draft {
    let mut builder = Builder::new();
    builder.set_version(1, 0);
    builder.capability(spirv::Capability::Shader);
    builder.memory_model(spirv::AddressingModel::Logical, spirv::MemoryModel::GLSL450);
    let (void, float) = (builder.type_void(), builder.type_float(32, None));
    let (signature, vec4) = (builder.type_function(void, []), builder.type_vector(float, 4));
    let [coord, color] = [StorageClass::Input, StorageClass::Output].map(|class| {
        let pointer = builder.type_pointer(None, class, vec4);
        builder.variable(pointer, None, class, None)
    });
    builder.decorate(coord, spirv::Decoration::BuiltIn, [spirv::BuiltIn::FragCoord.into()]);
    builder.decorate(color, spirv::Decoration::Location, [0u32.into()]);
    let main = builder.begin_function(void, None, spirv::FunctionControl::NONE, signature).unwrap();
    builder.entry_point(spirv::ExecutionModel::Fragment, main, "main", [coord, color]);
    builder.execution_mode(main, spirv::ExecutionMode::OriginUpperLeft, []);
    builder.begin_block(None).unwrap();
    let position = builder.load(vec4, None, coord, None, []).unwrap();
    builder.store(color, position, None, []).unwrap();
    Draft { builder, vec4, color, position }
}

impl Draft {
    fn bytes(mut self) -> Vec<u8> {
        self.builder.ret().unwrap();
        self.builder.end_function().unwrap();
        self.builder.module().assemble().into_iter().flat_map(u32::to_le_bytes).collect()
    }

    /// Doubles the colour, and tells whether its red is above the pixel's y.
    fn work(&mut self) -> Word {
        let builder = &mut self.builder;
        let (float, bool) = (builder.type_float(32, None), builder.type_bool());
        let old = builder.load(self.vec4, None, self.color, None, []).unwrap();
        let new = builder.f_add(self.vec4, None, old, old).unwrap();
        builder.store(self.color, new, None, []).unwrap();
        let [red, y] =
            [(new, 0), (self.position, 1)].map(|(of, at)| builder.composite_extract(float, None, of, [at]).unwrap());
        builder.f_ord_greater_than(bool, None, red, y).unwrap()
    }

    fn go_to(&mut self, label: Word) {
        self.builder.branch(label).unwrap();
        self.builder.begin_block(Some(label)).unwrap();
    }
}

fn nested_ifs(depth: usize) -> Vec<u8> {
    let mut draft = plain();
    let merges: Vec<Word> = (0..depth).map(|_| draft.builder.id()).collect();
    for &merge in &merges {
        let (condition, inside) = (draft.work(), draft.builder.id());
        draft.builder.selection_merge(merge, spirv::SelectionControl::NONE).unwrap();
        draft.builder.branch_conditional(condition, inside, merge, []).unwrap();
        draft.builder.begin_block(Some(inside)).unwrap();
    }
    draft.work();
    merges.into_iter().rev().for_each(|merge| draft.go_to(merge));
    draft.bytes()
}

fn nested_loops(depth: usize) -> Vec<u8> {
    let mut draft = plain();
    let loops: Vec<[Word; 4]> = (0..depth).map(|_| [(); 4].map(|()| draft.builder.id())).collect();
    for &[header, body, latch, merge] in &loops {
        draft.go_to(header);
        draft.builder.loop_merge(merge, latch, spirv::LoopControl::NONE, []).unwrap();
        draft.go_to(body);
    }
    for [header, _, latch, merge] in loops.into_iter().rev() {
        draft.go_to(latch);
        let done = draft.work();
        draft.builder.branch_conditional(done, merge, header, []).unwrap();
        draft.builder.begin_block(Some(merge)).unwrap();
    }
    draft.bytes()
}

/// Wraps the position in this many structs, one at a time, and takes it out again.
fn nested_structs(depth: usize) -> Vec<u8> {
    let mut draft = plain();
    let (_, wrapped) = (0..depth).fold((draft.vec4, draft.position), |(ty, value), _| {
        let id = draft.builder.id();
        let ty = draft.builder.type_struct_id(Some(id), [ty]);
        (ty, draft.builder.composite_construct(ty, None, [value]).unwrap())
    });
    let inner = draft.builder.composite_extract(draft.vec4, None, wrapped, vec![0; depth]).unwrap();
    draft.builder.store(draft.color, inner, None, []).unwrap();
    draft.bytes()
}

fn with_id_bound(bound: u32) -> Vec<u8> {
    let mut module = plain().bytes();
    module[12..16].copy_from_slice(&bound.to_le_bytes());
    module
}

/// Padded with long names for the source's extensions.
fn of_size(bytes: usize) -> Vec<u8> {
    let padding = |words: usize| {
        let first = (words as u32) << 16 | Op::SourceExtension as u32;
        [&first.to_le_bytes()[..], &vec![b'x'; words * 4 - 5], &[0]].concat()
    };
    let mut module = Module::parse(&plain().bytes()).unwrap();
    let whole = module.to_bytes();
    module.instructions.truncate(module.instructions.iter().position(|it| it.opcode == Op::Decorate as u16).unwrap());
    let (head, tail) = whole.split_at(module.to_bytes().len());
    let words = (bytes - whole.len()) / 4;
    [head, &padding(1 << 15).repeat(words >> 15), &padding(words % (1 << 15)), tail].concat()
}

/// What each target and the renderer make of a module.
fn refusals(module: &[u8]) -> Vec<Option<Error>> {
    let translated = Target::ALL.iter().map(|&target| translate(module, &Options::new(target)).err());
    translated.chain([draw(module, &Options::new(Target::Es300), &Scene::new(1, 1)).err()]).collect()
}

/// The module at the limit is drawn, though it may be more than a target loads. Those past it are refused.
fn check_limit(figure: &'static str, at: Vec<u8>, past: Vec<Vec<u8>>) {
    on_small_stack(move || {
        for error in refusals(&at).into_iter().flatten() {
            assert_eq!(error.code(), Code::TargetLimit, "{error}");
        }
        for error in past.iter().flat_map(|module| refusals(module)) {
            let error = error.expect("a module past the limit was accepted");
            let message = error.to_string().replace(',', "");
            assert!(error.code() == Code::Limit && message.contains("limit") && message.contains(figure), "{error}");
        }
    });
}

#[test]
fn the_size_is_limited() {
    check_limit("64 MiB", of_size(64 << 20), vec![of_size((64 << 20) + 4)]);
}

#[test]
fn the_id_bound_is_limited() {
    check_limit("4194303", with_id_bound(4_194_303), vec![with_id_bound(4_194_304), with_id_bound(u32::MAX)]);
}

#[test]
fn nested_ifs_are_limited() {
    check_limit("1023", nested_ifs(1023), vec![nested_ifs(1024), nested_ifs(10_000)]);
}

#[test]
fn nested_loops_are_limited() {
    check_limit("1023", nested_loops(1023), vec![nested_loops(1024), nested_loops(10_000)]);
}

#[test]
fn nested_types_are_limited() {
    check_limit("255", nested_structs(253), vec![nested_structs(256), nested_structs(10_000)]);
}

/// Arrays of floats with these lengths, each read at a run-time index and, if it can be, written at another.
fn with_arrays(class: StorageClass, lengths: &[u32]) -> Vec<u8> {
    let mut draft = plain();
    let builder = &mut draft.builder;
    let (float, int) = (builder.type_float(32, None), builder.type_int(32, 1));
    let element = builder.type_pointer(None, class, float);
    let [x, y] = [0, 1].map(|at| builder.composite_extract(float, None, draft.position, [at]).unwrap());
    let [column, row] = [x, y].map(|it| builder.convert_f_to_s(int, None, it).unwrap());
    let mut sum = x;
    for &length in lengths {
        let length = builder.constant_bit32(int, length);
        let array = builder.type_array(float, length);
        let pointer = builder.type_pointer(None, class, array);
        let variable = builder.id();
        let declaration = rspirv::dr::Instruction::new(Op::Variable, Some(pointer), Some(variable), vec![class.into()]);
        match class {
            StorageClass::Function => builder.insert_into_block(InsertPoint::Begin, declaration).unwrap(),
            _ => builder.insert_types_global_values(InsertPoint::End, declaration),
        }
        let [read, written] = [column, row].map(|at| builder.access_chain(element, None, variable, [at]).unwrap());
        if class != StorageClass::UniformConstant {
            builder.store(written, y, None, []).unwrap();
        }
        let value = builder.load(float, None, read, None, []).unwrap();
        sum = builder.f_add(float, None, sum, value).unwrap();
    }
    let color = builder.composite_construct(draft.vec4, None, [sum; 4]).unwrap();
    builder.store(draft.color, color, None, []).unwrap();
    draft.bytes()
}

fn check_storage_limit(target: Target, class: StorageClass, figure: &str, within: &[u32], past: &[u32]) {
    translate(&with_arrays(class, within), &Options::new(target)).unwrap();
    let error = translate(&with_arrays(class, past), &Options::new(target)).expect_err("too much was accepted");
    assert!(error.code() == Code::TargetLimit && error.to_string().contains(figure), "{class:?}: {error}");
}

#[test]
fn more_scalars_than_skia_holds_are_refused() {
    for class in [StorageClass::UniformConstant, StorageClass::Private, StorageClass::Function] {
        check_storage_limit(Target::Sksl, class, "99000", &[16_000; 6], &[16_000; 7]);
    }
    // Longer than a loop that scans it may be.
    check_storage_limit(Target::Sksl, StorageClass::UniformConstant, "99000", &[99_000], &[1 << 17]);
}

#[test]
fn more_scalars_than_webgl_holds_are_refused() {
    for target in [Target::Es100, Target::Es300] {
        for class in [StorageClass::Private, StorageClass::Function] {
            check_storage_limit(target, class, "4000000", &[16_000; 249], &[16_000; 251]);
        }
    }
}

#[test]
fn a_long_chain_of_values_needs_no_deep_stack() {
    let mut draft = plain();
    let (vec4, position) = (draft.vec4, draft.position);
    let last = (0..20_000).fold(position, |sum, _| draft.builder.f_add(vec4, None, sum, position).unwrap());
    draft.builder.store(draft.color, last, None, []).unwrap();
    let module = draft.bytes();
    on_small_stack(move || assert_eq!(refusals(&module), vec![None; Target::ALL.len() + 1]));
}

/// `work() ? position + position : position` as blocks and a phi, then what `after` does with the sum and the merge.
fn after_a_choice(after: impl FnOnce(&mut Draft, Word, Word)) -> Vec<u8> {
    let mut draft = plain();
    let (vec4, position) = (draft.vec4, draft.position);
    let [header, arm, merge] = [(); 3].map(|()| draft.builder.id());
    draft.go_to(header);
    let condition = draft.work();
    draft.builder.selection_merge(merge, spirv::SelectionControl::NONE).unwrap();
    draft.builder.branch_conditional(condition, arm, merge, []).unwrap();
    draft.builder.begin_block(Some(arm)).unwrap();
    let sum = draft.builder.f_add(vec4, None, position, position).unwrap();
    draft.go_to(merge);
    let chosen = draft.builder.phi(vec4, None, [(sum, arm), (position, header)]).unwrap();
    draft.builder.store(draft.color, chosen, None, []).unwrap();
    after(&mut draft, sum, merge);
    draft.bytes()
}

#[test]
fn a_choice_that_is_read_as_a_select_keeps_the_rules_of_its_blocks() {
    assert_eq!(refusals(&after_a_choice(|_, _, _| {})), vec![None; Target::ALL.len() + 1]);
    let uses_the_arm = after_a_choice(|draft, sum, _| draft.builder.store(draft.color, sum, None, []).unwrap());
    let goes_back_to_the_merge = after_a_choice(|draft, _, merge| {
        draft.builder.branch(merge).unwrap();
        draft.builder.begin_block(None).unwrap();
    });
    for error in [uses_the_arm, goes_back_to_the_merge].iter().flat_map(|module| refusals(module)) {
        assert_eq!(error.expect("an invalid module was accepted").code(), Code::InvalidModule);
    }
}

/// Gives every name and string in the module one of these texts, in turn.
fn renamed(module: &[u8], texts: &[&[u8]]) -> Vec<u8> {
    let (mut module, mut texts) = (Module::parse(module).unwrap(), texts.iter().cycle());
    for Instruction { opcode, operands } in &mut module.instructions {
        match Op::from_u32((*opcode).into()) {
            Some(Op::Name | Op::String) => operands.truncate(1),
            Some(Op::MemberName) => operands.truncate(2),
            _ => continue,
        }
        let text = [texts.next().unwrap(), &[0; 4][..]].concat();
        operands.extend(text.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)));
    }
    module.to_bytes()
}

#[test]
fn names_never_become_code() {
    let long = [b'n'; 3000];
    let cases: [&[&[u8]]; 4] = [
        &[b"a\n#define PLANTED", b"b; long planted", b"c */ long planted; /*", b"d\\", b"e\r#define PLANTED", b"f\""],
        &[b"gl_Planted", b"webgl_planted", b"_webgl_planted", b"sk_Planted", b"a__b", b"_", b"a_", b"9lives", b""],
        &["höhe".as_bytes(), "明るさ".as_bytes(), b"\xFF\xFE", &long],
        &[b"goto", b"sizeof", b"typedef", b"union"],
    ];
    let modules = [shaders(Stage::Fragment), shaders(Stage::Vertex)].concat();
    for (module, texts) in modules.iter().zip(cases.iter().cycle()) {
        for options in Target::ALL.iter().map(|&target| Options::new(target)) {
            let outcome = translate(&renamed(module, texts), &options);
            assert_eq!(
                outcome.as_ref().err().map(Error::code),
                translate(module, &options).err().as_ref().map(Error::code)
            );
            let Ok(shader) = outcome else { continue };
            let source = shader.source();
            assert!(source.is_ascii() && !source.contains(['\\', '"', '\r']), "{source}");
            assert!(["#define", "long planted", "/*", "__"].iter().all(|text| !source.contains(text)), "{source}");
            for word in source.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_') {
                assert!(word.len() <= 256, "{source}");
                assert!(
                    word.is_empty() || word == "_" || word == "a_" || !texts.contains(&word.as_bytes()),
                    "`{word}` in {source}"
                );
            }
        }
    }
}
