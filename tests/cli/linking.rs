//! What a host is told about a linked pair.

use serde_json::{Value, json};

use crate::Folder;

const LINK: &str = "--link hills.vert.spv hills.frag.spv -t es300 --out-dir gen --reflect";

fn hills() -> Folder {
    Folder::with(&["hills.vert.spv", "hills.frag.spv"])
}

/// `field` of each item, by name.
fn by_name(list: &Value, field: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| (item["name"].as_str().unwrap(), item[field].clone())).collect()
}

#[test]
fn only_what_both_stages_share_has_one_unit_or_binding_point() {
    let folder = hills();
    folder.run(LINK, 0);
    let [vertex, fragment] = ["vert", "frag"].map(|stage| folder.json(&format!("gen/hills.{stage}.es300.json")));
    assert_eq!(by_name(&vertex["textures"], "unit"), json!({ "t": 0, "masks": 1 }));
    assert_eq!(by_name(&fragment["textures"], "unit"), json!({ "t_1": 3, "masks": 1, "grass": 4 }));
    assert_eq!(by_name(&fragment["textures"], "index"), json!({ "masks": 0, "t_1": 2, "grass": 3 }));
    assert_eq!(by_name(&vertex["blocks"], "binding_point"), json!({ "Views": 0, "Clock": 2 }));
    assert_eq!(by_name(&fragment["blocks"], "binding_point"), json!({ "Look": 3, "Clock": 2 }));
}

#[test]
fn a_rename_is_a_note_that_deny_warnings_lets_pass() {
    let folder = hills();
    let messages = folder.run(&format!("{LINK} --deny-warnings --message-format json"), 0).json_messages();
    let [note] = &messages[..] else { panic!("{messages:?}") };
    assert_eq!([&note["level"], &note["code"], &note["path"]], ["note", "renamed-uniform", "hills.frag.spv"]);
    assert_eq!(folder.json("gen/hills.frag.es300.json")["warnings"], json!([]));
    folder.run(LINK, 0).says("note[renamed-uniform]").says("`t` to `t_1`");
}

#[test]
fn a_reflection_stored_without_units_and_binding_points_still_loads() {
    let text = hills().run("hills.vert.spv -t es300 --reflect", 0).stdout;
    let mut stored: Value = serde_json::from_str(&text).unwrap();
    for (list, field) in [("textures", "unit"), ("blocks", "binding_point")] {
        for item in stored[list].as_array_mut().unwrap() {
            item.as_object_mut().unwrap().remove(field).unwrap();
        }
    }
    let loaded: spv2sl::Reflection = serde_json::from_value(stored).unwrap();
    assert_eq!(loaded, serde_json::from_str(&text).unwrap());
}
