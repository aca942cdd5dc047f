//! No command loses data or hangs, however a path is spelt and whatever kind of file it leads to.

use std::fs;
use std::os::unix::fs::symlink;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::{Folder, Run, module};

impl Folder {
    /// Runs a line of `sh`, in which `spv2sl` is the command under test.
    #[track_caller]
    fn shell(&self, line: &str, status: i32) -> Run {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("spv2sl() {{ \"$0\" \"$@\"; }}; {line}"), env!("CARGO_BIN_EXE_spv2sl")]);
        Run::ended(shell.current_dir(self.path("")).output().unwrap(), status)
    }

    #[track_caller]
    fn fails_without_hanging(&self, arguments: &str) -> Run {
        let mut child = self.command(arguments).stderr(Stdio::piped()).spawn().unwrap();
        let start = Instant::now();
        while child.try_wait().unwrap().is_none() {
            if start.elapsed() > Duration::from_secs(30) {
                child.kill().unwrap();
            }
            std::thread::sleep(Duration::from_millis(5));
        }
        Run::ended(child.wait_with_output().unwrap(), 1)
    }

    fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// Other paths to `name`, which need not exist.
    fn spellings(&self, name: &str) -> Vec<String> {
        fs::create_dir_all(self.path("deep/down")).unwrap();
        // `..` after a link leads to the parent of its target.
        for (target, link) in [(".", "here"), ("deep/down", "shortcut"), (name, &format!("{name}.link"))] {
            if !self.path(link).is_symlink() {
                symlink(target, self.path(link)).unwrap();
            }
        }
        let mut paths = Vec::from(["", "./", "deep/../", "here/", "shortcut/../../"].map(|way| format!("{way}{name}")));
        paths.extend([self.path(name).display().to_string(), format!("{name}.link")]);
        if self.path(name).exists() {
            fs::hard_link(self.path(name), self.path(&format!("{name}.hard"))).unwrap();
            paths.push(format!("{name}.hard"));
        }
        paths
    }
}

/// `s/hills.frag.spv`, with a file of inputs that names the texture `s/grass.png`.
fn textured() -> Folder {
    let folder = Folder::with(&["tint.frag.spv", "s/hills.frag.spv"]);
    folder.run("render tint.frag.spv --size 2 -o s/grass.png", 0);
    folder.write("s/hills.frag.json", r#"{"grass": "grass.png"}"#);
    folder
}

#[test]
fn a_translation_spares_its_module() {
    let folder = Folder::with(&[]);
    folder.write("module", module("tint.frag.spv"));
    for path in folder.spellings("module") {
        for flag in ["-o", "--reflect"] {
            folder.run(&format!("module -t sksl {flag} {path}"), 1).says("would be overwritten");
        }
    }
    folder.shell("spv2sl - -t sksl -o module < module", 1).says("would be overwritten");
    folder.shell("spv2sl module -t sksl >> module", 1).says("would be overwritten");
    folder.shell("spv2sl module -t sksl -o /dev/stdout >> module", 1).says("would be overwritten");
    assert_eq!(folder.bytes("module"), module("tint.frag.spv"));
}

#[test]
fn a_batch_and_a_link_spare_every_module() {
    let folder = Folder::with(&["quad.vert.spv", "tint.frag.spv"]);
    folder.write("quad.vert.es300.glsl", module("tint.frag.spv"));
    for flags in ["--out-dir .", "--out-dir new/..", "--out-dir . --link"] {
        let run = folder.run(&format!("quad.vert.es300.glsl quad.vert.spv -t es100,es300 {flags}"), 1);
        run.says("would be overwritten");
    }
    symlink("quad.vert.spv", folder.path("tint_frag_es300.ts")).unwrap();
    folder.run("--link tint.frag.spv quad.vert.spv -t es300 --bindings ts --out-dir .", 1).says("would be overwritten");
    assert_eq!(folder.files("."), ["quad.vert.es300.glsl", "quad.vert.spv", "tint.frag.spv", "tint_frag_es300.ts"]);
    assert_eq!(folder.bytes("quad.vert.es300.glsl"), module("tint.frag.spv"));
}

#[test]
fn a_render_spares_its_module_inputs_and_textures() {
    let folder = textured();
    folder.shell("mv s/* . && cp grass.png set.png", 0);
    for name in ["hills.frag.spv", "hills.frag.json", "grass.png", "set.png"] {
        let before = folder.bytes(name);
        for path in folder.spellings(name) {
            let arguments = format!("render hills.frag.spv --inputs hills.frag.json --set t=set.png -o {path}");
            folder.run(&arguments, 1).says("would be overwritten");
        }
        assert_eq!(folder.bytes(name), before);
    }
}

#[test]
fn an_update_spares_a_texture_among_the_snapshots() {
    for (name, status) in [("mine.png", 0), ("hills.frag.png", 1), ("__diffs__/mine.png", 1)] {
        let folder = textured();
        folder.run("snapshot s --update -t es300 --size 4", 0);
        let texture = format!("s/__snapshots__/{name}");
        folder.write(&texture, folder.bytes("s/grass.png"));
        folder.write("s/hills.frag.json", format!(r#"{{"grass": "__snapshots__/{name}"}}"#));
        folder.run("snapshot s --update", status);
        assert_eq!(folder.bytes(&texture), folder.bytes("s/grass.png"));
    }
}

#[test]
fn an_update_does_not_write_through_a_link_to_a_module() {
    let folder = Folder::with(&["s/quad.vert.spv"]);
    folder.run("snapshot s --update -t es300", 0);
    folder.shell("ln -sf ../quad.vert.spv s/__snapshots__/quad.vert.es300.glsl", 0);
    folder.run("snapshot s --update", 1).says("would be overwritten");
    assert_eq!(folder.bytes("s/quad.vert.spv"), module("quad.vert.spv"));
}

#[test]
fn an_update_does_not_remove_a_snapshot_under_another_name() {
    let folder = Folder::with(&["s/tint.frag.spv"]);
    folder.run("snapshot s --update -t es300 --size 4", 0);
    // Two names for one file, as on a disk that ignores letter case.
    folder.shell("cd s/__snapshots__ && mv tint.frag.png old.png && ln -s old.png tint.frag.png", 0);
    folder.run("snapshot s --update", 0);
    folder.run("snapshot s", 0);
}

#[test]
fn two_outputs_never_go_to_one_file() {
    let folder = Folder::with(&["tint.frag.spv", "quad.vert.spv"]);
    folder.write("old", "earlier");
    for name in ["old", "new"] {
        for path in folder.spellings(name) {
            folder.run(&format!("tint.frag.spv -t sksl -o {name} --reflect {path}"), 1).says("two outputs");
        }
    }
    folder.shell("spv2sl tint.frag.spv -t sksl --reflect old >> old", 1).says("two outputs");
    symlink("quad.vert.es300.glsl", folder.path("tint.frag.es300.glsl")).unwrap();
    for link in ["", "--link"] {
        folder.run(&format!("{link} quad.vert.spv tint.frag.spv -t es300 --out-dir ."), 1).says("would both write");
    }
    assert_eq!(folder.read("old"), "earlier");
    assert!(!folder.path("new").exists() && !folder.path("quad.vert.es300.glsl").exists());
}

#[test]
fn a_link_to_a_file_that_is_yet_to_be_made_stays_a_link() {
    let folder = Folder::with(&["tint.frag.spv"]);
    symlink("real", folder.path("link")).unwrap();
    folder.run("tint.frag.spv -t sksl -o link", 0);
    assert_eq!(folder.read("real"), folder.run("tint.frag.spv -t sksl", 0).stdout);
}

#[test]
fn a_descriptor_is_written_as_the_shell_set_it_up() {
    let folder = Folder::with(&["tint.frag.spv"]);
    let source = folder.run("tint.frag.spv -t es300", 0).stdout;
    symlink("/dev/stdout", folder.path("link")).unwrap();
    for (path, number) in [("/dev/stdout", 1), ("link", 1), ("/dev/stderr", 2), ("/dev/fd/1", 1), ("/dev/fd/3", 3)] {
        let translate = format!("spv2sl tint.frag.spv -t es300 -o {path}");
        folder.shell(&format!("{{ echo a >&{number}; {translate}; echo b >&{number}; }} {number}> all"), 0);
        folder.shell(&format!("{translate} {number}>> all"), 0);
        assert_eq!(folder.read("all"), format!("a\n{source}b\n{source}"), "{path}");
    }
    assert_eq!(folder.run("tint.frag.spv -t es300 -o /dev/stdout --reflect /dev/null", 0).stdout, source);
}

#[test]
fn a_fifo_that_is_named_is_read_and_written() {
    let folder = Folder::with(&["tint.frag.spv"]);
    let line = "mkfifo in.spv out; cat tint.frag.spv > in.spv & cat out & spv2sl in.spv -t sksl -o out; wait";
    assert_eq!(folder.shell(line, 0).stdout, folder.run("tint.frag.spv -t sksl", 0).stdout);
    folder.shell(r#"echo '{"blue": 1}' | spv2sl render tint.frag.spv --inputs /dev/stdin --deny-warnings -o a.png"#, 0);
}

#[test]
fn a_fifo_in_a_folder_fails_only_its_own_module_of_a_batch() {
    let folder = Folder::with(&["in/tint.frag.spv", "in/quad.vert.spv"]);
    folder.shell("mkdir gen && mkfifo in/x.spv gen/quad.vert.es300.glsl && ln -s x.spv in/y.spv", 0);
    folder.fails_without_hanging("in -t es300 --out-dir gen").says("not a regular file").says("1 translated, 3 failed");
}

#[test]
fn a_fifo_in_a_folder_fails_a_snapshot_and_removes_nothing() {
    let stored = ["hills.frag.es300.glsl", "hills.frag.png", "snapshots.json"].map(|it| format!("__snapshots__/{it}"));
    for name in ["hills.frag.spv", "hills.frag.json", "grass.png", &stored[0], &stored[1], &stored[2]] {
        let folder = textured();
        folder.run("snapshot s --update -t es300 --size 4", 0);
        let before = folder.files("s");
        folder.shell(&format!("rm s/{name} && mkfifo s/{name}"), 0);
        for command in ["snapshot s", "snapshot s --update"] {
            folder.fails_without_hanging(command).says("not a regular file");
        }
        assert_eq!(folder.files("s"), before);
    }
}
