use super::minify;
use crate::targets::Profile;
use crate::{Stage, Target};

fn minified(source: &str, target: Target) -> String {
    minify(source, Profile::of(target), Stage::Fragment)
}

/// Undeclared names stay, so a body can be read as it was written.
fn body(code: &str) -> String {
    let text = minified(&format!("void main() {{ {code} }}"), Target::Es300);
    text.strip_prefix("void main(){").unwrap().strip_suffix("}\n").unwrap().to_owned()
}

#[test]
fn numbers_keep_their_value_and_type() {
    assert_eq!(body("x = 0.0 + 0.5 + 1.0 + 12.25 + 1000.0 + 0.0001 + 1.5e-7;"), "x=0.+.5+1.+12.25+1e3+1e-4+15e-8;");
    assert_eq!(body("x = 1.1754944e-28 + 3.402823e38;"), "x=1.1754944e-28+3.402823e38;");
    assert_eq!(body("x = vec4(1.0, -2.0, -0.0, y - 1.0) * f(1.0);"), "x=vec4(1,-2,-0.,y-1.)*f(1.);");
    assert_eq!(body("x = 0x10000u + 0xFFFFFFFEu - 1u;"), "x=65536u+0xFFFFFFFEu-1u;");
}

#[test]
fn only_sksl_converts_the_arguments_of_float2() {
    assert_eq!(body("x = float2(1.0, 2.0);"), "x=float2(1.,2.);");
    assert_eq!(minified("void main() { x = float2(1.0, 2.0); }", Target::Sksl), "void main(){x=vec2(1,2);}\n");
}

#[test]
fn signs_stay_apart() {
    assert_eq!(body("x = y - -z + -1.0;"), "x=y- -z+-1.;");
}

#[test]
fn brackets_go_only_where_the_tree_stays() {
    assert_eq!(body("x = (p && q) || (r && s);"), "x=p&&q||r&&s;");
    assert_eq!(body("x = (p >> 1) ^ (q & (r + s));"), "x=p>>1^q&r+s;");
    for kept in ["x=p+(q+r);", "x=(p+q)*r;", "x=-(p*q);", "x=(p*q).y;", "x=(p*q)[0];", "x=(p?q:r)+s;", "x=f(p+q);"] {
        assert_eq!(body(kept), kept);
    }
}

#[test]
fn braces_stay_around_declarations_and_before_an_else() {
    assert_eq!(body("if (p) { x = y; } else { if (q) { return; } }"), "if(p)x=y;else if(q)return;");
    assert_eq!(body("if (p) { if (q) { x = y; } } else { x = z; }"), "if(p){if(q)x=y;}else x=z;");
    assert_eq!(body("if (p) { float unused = f(); }"), "if(p){float a=f();}");
    assert_eq!(body("while (true) { do { x++; } while (p); }"), "for(;;)do x++;while(p);");
    assert_eq!(body("switch (x) { default: break; }"), "switch(x){default:break;}");
}

#[test]
fn the_commonest_name_is_first_and_closed_scopes_are_reused() {
    assert_eq!(body("float rare = x; float usual = rare; usual *= usual;"), "float b=x,a=b;a*=a;");
    assert_eq!(
        body("for (int i = 0; i < 2; i++) { x += i; } int after = x; mediump int low = 1, lower = low;"),
        "for(int a=0;a<2;a++)x+=a;int a=x;mediump int b=1,c=b;"
    );
}

#[test]
fn the_interface_keeps_its_names_and_lines() {
    let source = "#version 300 es\nstruct Lamp { vec3 tint; };\nstruct Hit { float along; float x; };\n\
        uniform Lamp lamp;\nuniform float a;\nflat in int id;\n// Nearest.\n\
        Hit nearest() { Hit hit; hit.along = lamp.tint.x + hit.x; return hit; }";
    let wanted = "#version 300 es\nstruct Lamp{vec3 tint;};struct c{float b,x;};\n\
        uniform Lamp lamp;\nuniform float a;\nflat in int id;\n\
        c d(){c b;b.b=lamp.tint.x+b.x;return b;}\n";
    assert_eq!(minified(source, Target::Es300), wanted);
}

#[test]
fn no_global_takes_the_name_that_skia_gives_a_uniform() {
    let globals: String = (0..200).map(|index| format!("float2 global{index};")).collect();
    let text = minified(&format!("uniform float2 a;{globals}"), Target::Sksl);
    assert!(text.starts_with("uniform float2 a;\nvec2 b,c,") && text.contains(",ta,va,"), "{text}");
}

#[test]
fn a_call_keeps_its_braces_on_skia() {
    let source = "void main() {\n    if (x) {\n        y = sin(y);\n    } else {\n        y = z;\n    }\n}\n";
    assert!(minified(source, Target::Sksl).contains("{y=sin(y);}else y=z;"));
}
