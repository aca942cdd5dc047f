//! Keeps the output for every module in `shaders/` and every target. A refusal is kept as its message.

use std::fs;
use std::panic::catch_unwind;
use std::path::{Path, PathBuf};

use spv2sl::{Diagnostic, Options, Target};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// The files in the subfolders of `folder` that end in `suffix`, as paths from `folder` without it.
fn names(folder: &str, suffix: &str) -> Vec<String> {
    let entries = |folder: &Path| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let folder = root().join(folder);
    let name = |file: PathBuf| Some(file.strip_prefix(&folder).ok()?.to_str()?.strip_suffix(suffix)?.to_owned());
    let subfolders = entries(&folder).filter(|path| path.is_dir());
    let mut names: Vec<String> = subfolders.flat_map(|path| entries(&path)).filter_map(name).collect();
    names.sort();
    names
}

fn output(module: &[u8], target: Target) -> String {
    let line = |kind: &str, diagnostic: &Diagnostic| format!("// {kind}[{}]: {diagnostic}\n", diagnostic.code);
    match spv2sl::translate(module, &Options::new(target)) {
        Ok(shader) => {
            shader.warnings().iter().map(|warning| line("warning", warning)).collect::<String>() + shader.source()
        }
        Err(error) => line("error", error.diagnostic()),
    }
}

fn assert_snapshot(name: &str, target: Target) {
    let module = fs::read(root().join(format!("shaders/{name}.spv"))).unwrap();
    let path = root().join("snapshots").join(name);
    insta::with_settings!({
        snapshot_path => path.parent().unwrap(),
        prepend_module_to_snapshot => false,
        omit_expression => true,
    }, {
        insta::assert_snapshot!(format!("{}.{target}", path.file_name().unwrap().display()), output(&module, target));
    });
}

fn assert_snapshots(target: Target) {
    let modules = names("shaders", ".spv");
    assert!(!modules.is_empty());
    // One run shows every difference, not just the first.
    let changed: Vec<_> =
        modules.iter().filter(|name| catch_unwind(|| assert_snapshot(name, target)).is_err()).collect();
    assert!(changed.is_empty(), "changed: {changed:?}\nread the differences, then accept with INSTA_UPDATE=always");
    assert_eq!(names("snapshots", &format!(".{target}.snap")), modules, "a snapshot has no module");
}

#[test]
fn es100() {
    assert_snapshots(Target::Es100);
}

#[test]
fn es300() {
    assert_snapshots(Target::Es300);
}

#[test]
fn sksl() {
    assert_snapshots(Target::Sksl);
}
