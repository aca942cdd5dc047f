//! `--report`. `tests/snapshot` uses the page in a browser.

use super::{CHECK, MANIFEST, PICTURE, PROGRAMS, SOURCE, UPDATE, change_gain, contents, stored};

#[test]
fn it_is_rewritten_when_the_check_passes() {
    let folder = stored();
    change_gain(&folder);
    folder.run(&format!("{CHECK} -t SkSL --precision=highp --report out/report.html"), 1);
    let page = folder.read("out/report.html");
    assert!(page.contains("spv2sl snapshot s --target SkSL --precision highp <span>--accept tint.frag<"));
    assert_eq!(page.matches("data:image/png").count(), 3);
    folder.run(UPDATE, 0);
    folder.run(&format!("{CHECK} --report out/report.html"), 0);
    assert!(!folder.read("out/report.html").contains("--accept"));
}

#[test]
fn it_replaces_nothing_that_the_check_reads() {
    let folder = stored();
    folder.write(PROGRAMS, "# None yet.\n");
    let before = contents(&folder);
    for path in ["s/tint.frag.spv", "s/tint.frag.json", PROGRAMS, MANIFEST, SOURCE, PICTURE] {
        folder.run(&format!("{CHECK} --report {path}"), 1).says("would be overwritten");
    }
    folder.run(&format!("{UPDATE} --report report.html"), 2);
    assert_eq!(contents(&folder), before);
}

#[test]
fn a_long_diff_is_cut_and_says_so() {
    let folder = stored();
    folder.write(SOURCE, folder.read(SOURCE) + &"// stale\n".repeat(2500));
    folder.run(&format!("{CHECK} --report report.html"), 1);
    assert!(folder.read("report.html").contains("503 more lines left out."));
}
