//! Every value here is worked out by hand. In an 8x8 picture, pixel 2,1 has `vUv` = (2.5, 6.5) / 8.

use crate::support::{Folder, Run, trefoil};

const SHADER: &str = "\
varying vec2 vUv;
#define TWICE(x) (2.0 * (x))
#include \"lib.glsl\"
struct Hit { float t; ivec2 cell; };
float square(float x) {
    float y = x * x;
    return y;
}
void main() {
    vec2 p = vUv * 8.0;
    float sum = 0.0;
    for (int i = 1; i <= 4; i++)
        sum += square(float(i));

    if (p.x > 7.0) {
        sum = -1.0;
    }
    if (p.x < 3.0) discard;
    float after = half_of(sum) +
        1.0;
    gl_FragColor = vec4(after);
}
";

fn probe(flags: &str, expression: &str) -> Run {
    let folder = Folder::new();
    folder.write("a.frag", SHADER).write("lib.glsl", "float half_of(float x) {\n    return x / 2.0;\n}\n");
    folder.write(
        "a.vert",
        "varying vec2 vUv;\nvoid main() {\n    vUv = uv;\n    gl_Position = vec4(position, 1.0);\n}\n",
    );
    let mut command = trefoil(&folder.path(""));
    Run::of(command.args(["probe", "a.frag", "--size", "8x8", "--expr", expression]).args(flags.split(' ')))
}

#[track_caller]
fn reads(flags: &str, expression: &str, value: &str) -> String {
    let run = probe(flags, expression);
    assert_eq!(run.stdout, format!("{expression} = {value}\n"), "{run:?}");
    run.stderr
}

#[test]
fn each_type_is_read_as_itself() {
    for (expression, value) in [
        ("p", "vec2(2.5, 6.5)"),
        ("-TWICE(p.x)", "-5.0"),
        ("vec3(p, 1e-30)", "vec3(2.5, 6.5, 1e-30)"),
        ("gl_FragCoord.xyxy", "vec4(2.5, 6.5, 2.5, 6.5)"),
        ("int(p.x) - 2147483647", "-2147483645"),
        ("ivec3(-p, 0)", "ivec3(-2, -6, 0)"),
        ("uvec2(4294967295u, p.y)", "uvec2(4294967295u, 6u)"),
        ("p.x < p.y", "true"),
        ("lessThan(p, vec2(3.0))", "bvec2(true, false)"),
        ("mat2x3(p, 1.0, 2.0, p)", "mat2x3(2.5, 6.5, 1.0, 2.0, 2.5, 6.5)"),
        ("float[](p.y, 0.0)", "float[2](6.5, 0.0)"),
        ("Hit(p.x, ivec2(p))", "Hit(2.5, ivec2(2, 6))"),
        ("sqrt(-p.x)", "NaN"),
    ] {
        reads("--pixel 2,1 --line 10", expression, value);
    }
}

#[test]
fn line_0_is_the_end_of_main() {
    reads("--pixel 5,4 --line 0", "gl_FragColor", "vec4(16.0, 16.0, 16.0, 16.0)");
}

#[test]
fn derivatives_hold_at_odd_and_even_pixels() {
    for pixel in ["2,1", "5,4", "7,7"] {
        reads(&format!("--pixel {pixel} --line 10"), "vec2(dFdx(3.0 * p.x), dFdy(-p.y))", "vec2(3.0, -1.0)");
    }
}

#[test]
fn loops_and_functions_give_their_last_pass_and_list_the_others() {
    assert!(
        reads("--pixel 4,1 --line 13", "vec2(i, sum)", "vec2(4.0, 30.0)").contains("vec2(1.0, 1.0), vec2(2.0, 5.0)")
    );
    assert!(reads("--pixel 4,1 --line 6", "y", "16.0").contains("1.0, 4.0, 9.0, 16.0"));
    reads("--pixel 4,1 --line 7", "x", "4.0");
    assert_eq!(reads("--pixel 4,1 --line 14", "sum", "30.0"), "");
    reads("--pixel 4,1 --line 2 --file lib.glsl", "x", "30.0");
}

#[test]
fn a_line_after_discard_is_read_all_the_same() {
    assert!(reads("--pixel 2,1 --line 19", "after", "16.0").contains("discarded"));
    assert_eq!(reads("--pixel 7,1 --line 22", "gl_FragColor.a", "0.5"), "");
}

#[test]
fn a_vertex_is_read() {
    reads("--vert a.vert --vertex 1 --line 4", "gl_Position", "vec4(1.0, 1.0, 0.0, 1.0)");
    reads("--vert a.vert --vertex 2 --line 3", "vUv", "vec2(0.0, 0.0)");
    probe("--vert a.vert --vertex 4 --line 3", "vUv").fails(1, "vertex 4");
}

#[test]
fn a_question_with_no_answer_says_why() {
    probe("--pixel 2,1 --line 16", "sum").fails(1, "line 16 is not reached");
    probe("--pixel 2,1 --line 11", "sun").fails(1, "did you mean `sum`");
    probe("--pixel 2,1 --line 1", "vUv").fails(1, "not inside a function");
    probe("--pixel 2,1 --line 11", "p) + (p").fails(1, "not one expression");
    probe("--pixel 2,1 --line 99", "vUv").fails(1, "no line 99");
    probe("--pixel 8,1 --line 10", "p").fails(1, "outside the picture");
    probe("--pixel 2 --line 10", "p").fails(2, "two whole numbers");
}
