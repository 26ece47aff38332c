//! The tool on a driver that has the least limits of OpenGL ES 3.0, no float targets and no extension.

use trefoil::Image;
use trefoil_tests::{mesa, weak_gl};

use crate::support::{Folder, Run, trefoil};

fn render(folder: &Folder, flags: &str) -> Run {
    let mut tool = trefoil(&folder.path(""));
    Run::of(
        weak_gl::use_in(&mut tool, &folder.path("")).args("render a.frag -o out.png".split(' ')).args(flags.split(' ')),
    )
}

#[test]
fn a_picture_that_is_too_large_is_scaled_down_with_a_warning() {
    let folder = Folder::new();
    let halves = Image::from_fn(5000, 4, |x, _| if x < 2500 { [255, 0, 0, 255] } else { [0, 0, 255, 255] });
    folder.write("wide.png", halves.unwrap().to_png().unwrap());
    folder.write(
        "a.frag",
        "uniform sampler2D wide; varying vec2 vUv; void main() { gl_FragColor = texture(wide, vUv); }",
    );
    let run = render(&folder, "--size 16x16 --texture wide=wide.png");
    assert!(run.status == Some(0) && run.stderr.lines().count() == 1, "{run:#?}");
    assert!(run.stderr.starts_with("warning: a picture of 5000x4 is too large"), "{run:#?}");
    let picture = folder.picture("out.png");
    assert_eq!([picture[(4, 8)].0, picture[(12, 8)].0], [[255, 0, 0], [0, 0, 255]]);
}

#[test]
fn an_array_that_is_too_long_for_its_uniforms_is_drawn() {
    let folder = Folder::new();
    // The second index is clamped.
    let color = "vec4(0.0, list[int(gl_FragCoord.x) + 292].x * list[int(gl_FragCoord.x) - 9].x, 0.0, 1.0)";
    folder.write("a.frag", format!("uniform vec4 list[300]; void main() {{ gl_FragColor = {color}; }}"));
    render(&folder, &format!("--size 8x8 --uniform list={}", ["1"; 1200].join(","))).quiet();
    assert_eq!(folder.picture("out.png")[(7, 4)].0, [0, 255, 0]);
}

#[test]
fn what_is_past_its_limits_is_an_error() {
    let folder = Folder::new();
    let each = |form: &str| (0..17).map(|n| form.replace('@', &n.to_string())).collect::<String>();
    let fragment =
        |declaration, term| format!("{} void main() {{ gl_FragColor = {}vec4(0); }}", each(declaration), each(term));
    folder.write("a.frag", fragment("uniform sampler2D t@;", "texture(t@, vec2(0)) + "));
    render(&folder, "--size 8x8").fails(1, "do not link");

    folder.write("a.frag", fragment("varying vec4 v@;", "v@ + "));
    let writes = each("v@ = sin(position.xyzx * @.0);");
    folder.write("a.vert", format!("{} void main() {{ {writes} gl_Position = v1; }}", each("varying vec4 v@;")));
    render(&folder, "--size 8x8 --vert a.vert").fails(1, "do not link");
}

#[test]
fn tiles_give_the_picture_that_a_larger_gpu_draws_at_once() {
    let folder = Folder::new();
    let pattern = "fract(gl_FragCoord.xy / vec2(97, 13)), 500.0 * fwidth(vUv.x * vUv.x) * uResolution.y / 40.0";
    folder.write(
        "a.frag",
        format!("uniform vec2 uResolution; varying vec2 vUv; void main() {{ gl_FragColor = vec4({pattern}, 1); }}"),
    );
    for size in ["2100x40", "40x2100"] {
        render(&folder, &format!("--size {size}")).quiet();
        folder.run(&format!("render a.frag -o whole.png --size {size}")).quiet();
        let (tiled, whole) = (folder.picture("out.png"), folder.picture("whole.png"));
        assert_eq!(tiled.dimensions(), whole.dimensions());
        assert!(tiled.iter().zip(whole.iter()).all(|(a, b)| a.abs_diff(*b) <= 1), "{size}");
    }
}

#[test]
fn shadertoys_buffers_are_bytes_with_a_warning() {
    let folder = Folder::new();
    folder.write(
        "a.frag",
        "#pragma iChannel0 self\nvoid mainImage(out vec4 o, vec2 p) { o = texture(iChannel0, p) + 0.2; }",
    );
    let run = render(&folder, "--size 8x8 --frames 3");
    assert!(run.status == Some(0) && run.stderr.lines().count() == 1, "{run:#?}");
    assert!(run.stderr.starts_with("warning: this driver cannot draw to half floats"), "{run:#?}");
    assert_eq!(folder.picture("out.png")[(4, 4)].0, [153; 3]);
}

#[test]
fn shadertoys_buffers_are_half_floats_where_floats_cannot_be_filtered() {
    let folder = Folder::new();
    let body = "o = texture(iChannel0, p) + vec4(0, 0, 0, 100); o.r = o.a / 500.0;";
    folder.write("a.frag", format!("#pragma iChannel0 self\nvoid mainImage(out vec4 o, vec2 p) {{ {body} }}"));
    let mut tool = trefoil(&folder.path(""));
    tool.envs(mesa::ES_3_0.iter().copied()).env("MESA_EXTENSION_OVERRIDE", "-GL_OES_texture_float_linear");
    let run = Run::of(tool.args("render a.frag -o out.png --size 8x8 --frames 3".split(' ')));
    assert!(run.stderr.lines().count() == 1 && run.stderr.contains("half floats stand in"), "{run:#?}");
    assert_eq!(folder.picture("out.png")[(4, 4)].0, [153, 0, 0]);
}
