//! Keeps the IR before and after each pass, for the cases in this folder.
//!
//! A case is `PASS.WHAT.TARGET.frag`, or `.vert`. If it has an optimised module, that is the one that counts.

use std::fs;
use std::path::{Path, PathBuf};

use super::runner::{Pass, Pipeline};
use crate::ir::Module;
use crate::{Naming, Options, Precision, read};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn cases() -> Vec<PathBuf> {
    let files = fs::read_dir(root().join("tests/passes/cases")).unwrap().map(|entry| entry.unwrap().path());
    files.filter(|path| path.extension().is_some_and(|it| it == "frag" || it == "vert")).collect()
}

fn name_of(case: &Path) -> [&str; 3] {
    let parts: Vec<&str> = case.file_stem().unwrap().to_str().unwrap().split('.').collect();
    parts.try_into().expect("a case is named PASS.WHAT.TARGET")
}

/// The text around the first run of the pass that changes it, or else before the pass and its refusal.
fn before_and_after(case: &Path) -> String {
    let ([pass, _, target], source) = (name_of(case), fs::read_to_string(case).unwrap());
    let has = |setting: &str| source.contains(&format!("//! {setting} = true"));
    let precision = if has("relaxed") { Precision::Source } else { Precision::High };
    let options = Options::new(target.parse().unwrap()).flip_y(has("flip_y")).precision(precision);
    let options = options.names(if has("clean") { Naming::Clean } else { Naming::Source });
    let module = fs::read(format!("{}{}.spv", case.display(), if has("optimize") { ".opt" } else { "" })).unwrap();
    let (mut before, mut after) = (String::new(), None);
    let mut observe = |step: &str, m: &Module| match m.to_string() {
        _ if after.is_some() => {}
        text if step == pass && text != before => after = Some(text),
        text => before = text,
    };
    let m = read::read(&read::words(&module).unwrap(), &options).unwrap();
    let mut pipeline = Pipeline::new(m, &options, &mut observe);
    let refusal = pipeline.prepare().and_then(|()| pipeline.finish()).err().filter(|_| pass == "refuse");
    let after = refusal.map(|error| format!("error[{}]: {}", error.code(), error.diagnostic().message)).or(after);
    let after = after.unwrap_or_else(|| panic!("`{pass}` changes nothing in {}", case.display()));
    format!("=== before\n{}\n\n=== after\n{}", before.trim(), after.trim())
}

#[test]
fn every_pass_has_a_case() {
    let cases = cases();
    let missing: Vec<_> =
        Pass::NAMES.iter().filter(|pass| cases.iter().all(|case| name_of(case)[0] != **pass)).collect();
    assert!(missing.is_empty(), "no case for {missing:?}");
}

#[test]
fn each_pass_does_what_it_did() {
    let check = |case: &PathBuf| {
        insta::with_settings!({
            snapshot_path => root().join("snapshots/passes"),
            prepend_module_to_snapshot => false,
            omit_expression => true,
        }, {
            insta::assert_snapshot!(name_of(case)[..2].join("."), before_and_after(case));
        });
    };
    // One run shows every difference, not just the first.
    let changed: Vec<_> =
        cases().into_iter().filter(|case| std::panic::catch_unwind(|| check(case)).is_err()).collect();
    assert!(changed.is_empty(), "changed: {changed:?}\nread the differences, then accept with INSTA_UPDATE=always");
}
