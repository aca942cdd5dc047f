//! Errors and warnings, as people and tools see them.

use serde_json::json;

use crate::{Folder, Run, module, patched};

#[test]
fn with_debug_info_the_source_line_is_quoted() {
    for name in ["loops.g.spv", "loops.gVS.spv"] {
        let run = Folder::with(&[name]).run(&format!("{name} -t sksl"), 0);
        run.says("warning[capped-loop]").says("--> loops.frag:9").says("in function `grow`").says("= help: ");
        run.says("9 |     while (x < limit) x += 1.0; // the quoted line\n  |     ^^^^^");
    }
}

#[test]
fn without_it_the_function_and_instruction_are_named() {
    let run = Folder::with(&["loops.frag.spv"]).run("loops.frag.spv -t sksl", 0);
    run.says("--> loops.frag.spv").says("in function `grow`, at Op");
}

#[test]
fn targets_are_named_only_if_there_are_several() {
    let folder = Folder::with(&["volume.frag.spv"]);
    assert!(!folder.run("volume.frag.spv -t sksl", 1).stderr.contains("for sksl"));
    folder.run("volume.frag.spv -t sksl,es300 --out-dir gen", 1).says("for sksl");
}

#[test]
fn people_get_ten_warnings_of_a_kind_and_tools_get_all() {
    let folder = Folder::with(&["loops.g.spv"]);
    let run = folder.run("loops.g.spv -t sksl", 0);
    assert_eq!(run.says("2 more like this").stderr.matches("warning[capped-loop]").count(), 10);
    let messages = folder.run("loops.g.spv -t sksl --message-format json", 0).json_messages();
    assert_eq!(messages.iter().filter(|message| message["level"] == "warning").count(), 12);
    assert_eq!(messages.iter().filter(|message| message["code"] == "old-skia-size").count(), 1);
    let first = messages.iter().find(|message| message["location"]["line"] == 9).unwrap();
    let found = ["level", "code", "path", "targets"].map(|key| first[key].clone());
    assert_eq!(found, [json!("warning"), json!("capped-loop"), json!("loops.g.spv"), json!(["sksl"])]);
}

#[test]
fn every_line_of_a_json_batch_is_json() {
    let folder = Folder::with(&["in/volume.frag.spv"]);
    let messages = folder.run("in absent.spv -t sksl --out-dir gen --message-format json", 1).json_messages();
    assert_eq!(messages.iter().map(|message| &message["code"]).collect::<Vec<_>>(), ["target-lacks", "io", "summary"]);
}

#[test]
fn text_from_a_module_cannot_drive_the_terminal() {
    let folder = Folder::with(&[]);
    let bytes = patched(module("loops.g.spv"), b"the quoted line", "\x1b[2J\x07\r\u{9b}\u{202e}end!".as_bytes());
    let bytes = patched(patched(bytes, b"grow(f1;", b"g\x1b[31mo\n"), b"loops.frag", b"a\x1b]0;b\x07\nc!");
    folder.write("a.spv", bytes);
    let plain = folder.run("a.spv -t sksl", 0);
    plain.says(r"\u{1b}[2J\u{7}\r\u{9b}\u{202e}end!").says(r"`g\u{1b}[31mo\n`").says(r"a\u{1b}]0;b\u{7}\nc!");
    assert!(plain.stderr.chars().all(|c| c == '\n' || !c.is_control()));
    let coloured = Run::ended(folder.command("a.spv -t sksl").env("CLICOLOR_FORCE", "1").output().unwrap(), 0);
    assert!(coloured.stderr.contains("\x1b[") && !coloured.stderr.contains("\x1b[2J"));
}

#[test]
fn every_code_is_documented() {
    let docs = include_str!("../../docs/diagnostics.md");
    assert_eq!(spv2sl::Code::ALL.iter().find(|code| !docs.contains(&format!("| `{code}` |"))), None);
}
