//! One module: flags, inputs and outputs.

use std::fs::{self, File};
use std::time::SystemTime;

use spv2sl::{InputSource, Options, Precision, SkslKind, Stage, Target, Uniforms, Varyings};

use crate::{Folder, Run, module};

#[test]
fn each_flag_sets_its_option() {
    let folder = Folder::with(&["tint.frag.spv", "quad.vert.spv", "loops.frag.spv", "normal.frag.spv", "both.spv"]);
    let (es100, es300, sksl) = (Options::new(Target::Es100), Options::new(Target::Es300), Options::new(Target::Sksl));
    let cases = [
        ("tint.frag.spv", "-t WebGL1", es100.clone()),
        ("tint.frag.spv", "--target=webgl2 --spec GAIN=2", es300.clone().spec("GAIN", 2)),
        ("tint.frag.spv", "-t es300 --spec 7=-1.5", es300.clone().spec(7, -1.5)),
        ("tint.frag.spv", "-t es300 --precision mediump", es300.clone().precision(Precision::Medium)),
        ("tint.frag.spv", "-t es300 --uniforms plain", es300.clone().uniforms(Uniforms::Plain)),
        ("tint.frag.spv", "-t es300 --varyings location", es300.clone().varyings(Varyings::Location)),
        ("tint.frag.spv", "-t SkSL --premultiply", sksl.clone().premultiply(true)),
        ("tint.frag.spv", "-t sksl --input uv=coord", sksl.clone().input("uv", InputSource::Coord)),
        ("normal.frag.spv", "-t sksl --sksl-kind color-filter", sksl.clone().sksl_kind(SkslKind::ColorFilter)),
        ("quad.vert.spv", "-t es300 --flip-y", es300.clone().flip_y(true)),
        ("quad.vert.spv", "-t es300 --clip-depth", es300.clone().clip_depth(true)),
        ("loops.frag.spv", "-t es100 --max-iterations 77", es100.max_iterations(77)),
        ("both.spv", "-t es300 --entry main --stage vert", es300.stage(Stage::Vertex)),
    ];
    for (name, flags, options) in cases {
        let expected = spv2sl::translate(&module(name), &options).unwrap();
        assert_eq!(folder.run(&format!("{name} {flags}"), 0).stdout, expected.source(), "{flags}");
    }
}

#[test]
fn a_wrong_command_line_is_status_2() {
    let folder = Folder::with(&["tint.frag.spv"]);
    let cases = [
        ("", "--target"),
        ("-t es200", "es100, es300, sksl"),
        ("-t sksl --spec GAIN", "`=`"),
        ("-t sksl --input uv=st", "`uv`, `coord` or `uniform`"),
        ("-t sksl --max-iterations 0", "--max-iterations"),
        ("-t es100 --sksl-kind blender", "need `--target sksl`"),
        ("-t sksl -t es100", "need `--out-dir`"),
        ("-t sksl -o a --out-dir b", "cannot be used with"),
        ("-t sksl,es100 --out-dir b --reflect a.json", "several reflections"),
        ("-t sksl --reflect other.spv", "this is a module"),
        ("-t es100 --link", "--out-dir"),
        ("-t sksl --link --out-dir b", "no vertex stage"),
    ];
    for (flags, cause) in cases {
        folder.run(&format!("tint.frag.spv {flags}"), 2).says(cause);
    }
    assert_eq!(folder.files("."), ["tint.frag.spv"]);
}

#[test]
fn reads_stdin() {
    let folder = Folder::with(&["tint.frag.spv"]);
    let output = folder.command("- -t sksl").stdin(File::open(folder.path("tint.frag.spv")).unwrap()).output();
    assert_eq!(Run::ended(output.unwrap(), 0).stdout, folder.run("tint.frag.spv -t sksl", 0).stdout);
    folder.run("- -t sksl", 1).says("<stdin>");
}

#[test]
fn unusable_inputs_are_named() {
    let folder = Folder::with(&["shaders/tint.frag.spv"]);
    folder.run("absent.spv -t sksl", 1).says("cannot read `absent.spv`");
    folder.run("snapshot absent", 1).says("cannot list `absent`").says("os error");
    folder.run("shaders -t sksl", 1).says("folder").says("--out-dir");
    folder.write("a.frag", module("tint.frag"));
    folder.run("a.frag -t sksl", 1).says("error[not-spirv]").says("glslangValidator");
    File::create(folder.path("huge.spv")).unwrap().set_len((64 << 20) + 1).unwrap();
    folder.run("huge.spv -t sksl", 1).says("limit of 64 MiB");
    let piped = folder.command("- -t sksl").stdin(File::open(folder.path("huge.spv")).unwrap()).output();
    Run::ended(piped.unwrap(), 1).says("limit of 64 MiB");
}

#[test]
fn reflection_and_bindings_go_beside_the_source_or_take_its_place() {
    let folder = Folder::with(&["tint.frag.spv"]);
    folder.run("tint.frag.spv -t es100 -o a.frag --reflect named.json --bindings rust", 0);
    folder.run("tint.frag.spv -t es100 -o b.glsl --bindings ts --reflect", 0);
    folder.run("tint.frag.spv -t es100 -o c.ts --bindings ts", 0);
    let expected = ["a.frag", "a_frag.rs", "b.glsl", "b.json", "b.ts", "c.ts", "named.json", "tint.frag.spv"];
    assert_eq!(folder.files("."), expected);
    assert_eq!(folder.json("named.json")["uniforms"][0]["name"], "blue");
    assert_eq!(folder.run("tint.frag.spv -t es100 --reflect", 0).stdout, folder.read("named.json"));
    assert_eq!(folder.run("tint.frag.spv -t es100 --bindings ts", 0).stdout, folder.read("c.ts"));
    assert_eq!(folder.run("tint.frag.spv -t es100 --reflect b.json", 0).stdout, folder.read("a.frag"));
}

#[test]
fn an_output_never_replaces_the_input_or_another_output() {
    let folder = Folder::with(&["tint.frag.spv"]);
    folder.run("tint.frag.spv -t sksl -o ./tint.frag.spv", 1).says("would be overwritten");
    folder.run("render tint.frag.spv -o tint.frag.spv", 1).says("would be overwritten");
    folder.run("tint.frag.spv -t sksl -o a --reflect ./a", 1).says("two outputs");
    assert_eq!(fs::read(folder.path("tint.frag.spv")).unwrap(), module("tint.frag.spv"));
    assert_eq!(folder.files("."), ["tint.frag.spv"]);
}

#[test]
fn a_file_is_written_only_when_it_changes() {
    let folder = Folder::with(&["tint.frag.spv"]);
    folder.run("tint.frag.spv -t sksl -o out", 0);
    folder.backdate("out");
    folder.run("tint.frag.spv -t sksl -o out", 0);
    assert_eq!(folder.modified("out"), SystemTime::UNIX_EPOCH);
    folder.run("tint.frag.spv -t sksl -o out --spec GAIN=0.25", 0);
    assert!(folder.read("out").contains("0.25"));
}

#[test]
fn a_failure_leaves_earlier_output_alone() {
    let folder = Folder::with(&["tint.frag.spv", "volume.frag.spv", "loops.frag.spv"]);
    folder.write("out/a", "earlier");
    folder.run("volume.frag.spv -t sksl -o out/a --reflect", 1).says("error[target-lacks]");
    folder.run("loops.frag.spv -t sksl -o out/a --deny-warnings", 1).says("error[capped-loop]");
    folder.run("tint.frag.spv -t sksl -o out/a --reflect absent/a.json", 1).says("cannot write `absent/a.json`");
    folder.run("tint.frag.spv -t sksl -o out --reflect out/a", 1).says("cannot write `out`");
    let mut permissions = fs::metadata(folder.path("out/a")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.path("out/a"), permissions).unwrap();
    folder.run("tint.frag.spv -t sksl -o out/a", 1).says("read-only");
    assert_eq!((folder.files("out"), folder.read("out/a")), (vec!["a".to_owned()], "earlier".to_owned()));
}

#[test]
fn a_closed_pipe_is_an_error_and_no_file_is_written() {
    let folder = Folder::with(&["tint.frag.spv"]);
    // Another test's child may hold the read end for a moment, between its fork and its exec.
    let (reader, mut writer) = std::io::pipe().unwrap();
    drop(reader);
    while std::io::Write::write(&mut writer, b" ").is_ok() {}
    let output = folder.command("tint.frag.spv -t sksl --reflect a.json").stdout(writer).output();
    Run::ended(output.unwrap(), 1).says("cannot write `<stdout>`");
    assert_eq!(folder.files("."), ["tint.frag.spv"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let folder = Folder::with(&["tint.frag.spv"]);
    let full = File::options().write(true).open("/dev/full").unwrap();
    Run::ended(folder.command("tint.frag.spv -t sksl").stdout(full).output().unwrap(), 1).says("No space left");
}

#[cfg(unix)]
#[test]
fn links_and_permissions_survive() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = Folder::with(&["tint.frag.spv"]);
    let mode = |name| fs::metadata(folder.path(name)).unwrap().permissions().mode() & 0o777;
    folder.write("real", "");
    folder.run("tint.frag.spv -t sksl -o new", 0);
    assert_eq!(mode("new"), mode("real"));
    fs::set_permissions(folder.path("real"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("real", folder.path("link")).unwrap();
    folder.run("tint.frag.spv -t sksl -o link", 0);
    assert_eq!((folder.read("real"), mode("real")), (folder.read("new"), 0o640));
    assert!(folder.path("link").is_symlink());
}

#[test]
fn help_completions_the_man_page_and_the_docs_know_every_flag() {
    let folder = Folder::with(&[]);
    let help = folder.run("--help", 0).stdout;
    let lines = help.lines().map(str::trim_start).filter(|line| line.starts_with('-'));
    let flags: Vec<_> = lines.filter_map(|line| line.split([' ', ',']).find(|word| word.starts_with("--"))).collect();
    assert!(flags.contains(&"--sksl-kind"));
    let man_page = folder.run("man", 0).stdout.replace("\\-", "-");
    for text in [&folder.run("completions bash", 0).stdout, &man_page, include_str!("../../docs/cli.md")] {
        assert_eq!(flags.iter().find(|flag| !text.contains(*flag)), None);
    }
}

#[test]
fn bindings_ask_for_an_hlsl_matrix_as_the_vulkan_buffer_holds_it() {
    let folder = Folder::with(&["camera.vert.spv"]);
    for flags in ["-t es100 --bindings ts", "-t es300 --bindings rust", "-t es300 --uniforms plain --bindings dart"] {
        let text = folder.run(&format!("camera.vert.spv {flags}"), 0).stdout;
        assert!(text.contains("`mat4`: the same numbers, in the same order, as in the Vulkan buffer"), "{text}");
        assert!(!text.contains("row by row"), "{text}");
    }
}
