use regex_lite::Regex;

use crate::support::{Folder, Run, expectations, trefoil};

#[test]
fn each_mistake_is_placed_and_has_its_advice_on_es_and_on_desktop_gl() {
    let (folder, rows) = expectations("mistakes");
    let place = Regex::new(r"(?m)--> (\S+?)(?::(\d+):\d+)?$").unwrap();
    let quote = Regex::new(r"(?m)^ *\d+ \|.*$").unwrap();
    let scratch = Folder::new();
    for row in rows {
        let [name, file, lines, says, _] = &row[..] else { panic!("{row:?}") };
        let (fragment, vertex) = (format!("{name}.frag"), format!("{name}.vert"));
        let flags = if folder.join(&vertex).exists() { vec!["--vert", &vertex] } else { Vec::new() };
        let [es, desktop] = ["gles", "gl"]
            .map(|gl| Run::of(trefoil(&folder).env("TREFOIL_GL", gl).args(["check", &fragment]).args(&flags)));
        let (message, found) = (&es.stderr, place.captures(&es.stderr).expect(name));
        let line = found.get(2).map_or("0", |line| line.as_str());
        assert!(es.status == Some(1) && &found[1] == file && lines.split(',').any(|own| own == line), "{message}");
        assert!(Regex::new(says).unwrap().is_match(&quote.replace_all(message, "")), "{message}");
        assert!(
            message.matches("error:").count() == 1 && !message.contains("trefoil_") && !message.contains("pc_"),
            "{message}"
        );
        let drawn = Run::of(
            trefoil(&folder).args(["render", &fragment, "--size", "4x4", "-o"]).arg(scratch.path("a.png")).args(&flags),
        );
        assert!(drawn.stderr.contains(message.trim_start_matches("error")), "{drawn:?}");
        assert_eq!((desktop.status, &desktop.stderr), (es.status, message));
    }
}

#[test]
fn no_parity_shader_has_an_error() {
    let mut cases = trefoil_tests::cases::parity();
    cases.retain(|case| {
        std::fs::read_to_string(case.folder.join(&case.input)).is_ok_and(|text| text.contains("void main"))
    });
    assert!(!cases.is_empty());
    for case in cases {
        let vertex = case.args.iter().skip_while(|flag| *flag != "--vert").take(2);
        let run = Run::of(trefoil(&case.folder).args(["check", &case.input]).args(vertex));
        assert_eq!(run.status, Some(0), "{}: {}", case.id(), run.stderr);
    }
}

#[test]
fn a_message_is_laid_out_as_rustcs_and_has_a_json_form() {
    let folder = Folder::new();
    folder.write("a.frag", "\u{feff}// \u{6d77}\r\nvoid main() {\r\n\tgl_FragColor = vec4(1.0) * 8;\r\n}\r\n");
    let expected = "\
error: there is no `vec4 * int`
 --> a.frag:3:29
  |
3 |     gl_FragColor = vec4(1.0) * 8;
  |                                ^ this is an `int`
  |
  = help: write `8.0`
  = note: GLSL never turns a whole number into a float, or back, by itself
";
    assert_eq!(folder.run("check a.frag").stderr, expected);
    let run = folder.run("check a.frag --json");
    let json: serde_json::Value = serde_json::from_str(&run.stdout).unwrap();
    assert_eq!((run.status, &*run.stderr, &json["level"]), (Some(1), "", &"error".into()));
    assert_eq!([&json["places"][0]["line"], &json["places"][0]["column"], &json["places"][0]["length"]], [3, 29, 1]);
    assert_eq!(json["rendered"], expected.trim_end());
}

#[test]
fn what_only_some_meshes_have_is_a_warning() {
    let folder = Folder::new();
    folder.write("a.vert", "void main() { gl_Position = instanceMatrix * vec4(position * SIZE, 1.0); }");
    let run = folder.run("check a.vert -D SIZE=2.0");
    assert!(run.status == Some(0) && run.stderr.starts_with("warning: `instanceMatrix`"), "{run:?}");
    folder.run("check a.vert").fails(1, "`SIZE` is not declared");
}

#[test]
fn includes_stay_inside_the_root() {
    let folder = Folder::new();
    folder.write("own/a.frag", "#include \"../b.glsl\"").write("b.glsl", "void main() { gl_FragColor = vec4(1.0); }");
    folder.run("check own/a.frag").quiet();
    folder.run("check own/a.frag --root own").fails(1, "it is outside own");
}

#[test]
fn code_from_shadertoy_and_the_book_of_shaders_runs() {
    let folder = Folder::new();
    image::RgbImage::from_pixel(8, 2, [0, 0, 255].into()).save(folder.path("blue.png")).unwrap();
    let toy = "float luminance(vec3 c) { return c.b; }
        void mainImage(out vec4 color, in vec2 place) {
            vec2 uv = place / iResolution.xy;
            color = vec4(iTime * step(0.5, uv.x), iChannelResolution[0].x / 40.0, luminance(texture(iChannel0, uv).rgb), 0.0);
        }";
    let book = "#ifdef GL_ES\nprecision mediump float;\n#endif\nuniform vec2 u_resolution; uniform float u_time;
        float round(float x) { return step(0.5, x); }
        void main() { gl_FragColor = vec4(u_time * round(gl_FragCoord.x / u_resolution.x), 0.2, 1.0, 1.0); }";
    for (text, flags) in [(toy, "--texture iChannel0=blue.png"), (book, "")] {
        folder.write("a.frag", text).run(&format!("render a.frag -o a.png --size 8x8 --time 0.4 {flags}")).quiet();
        assert_eq!([1, 6].map(|x| folder.picture("a.png").get_pixel(x, 3).0), [[0, 51, 255], [102, 51, 255]]);
    }
}

#[test]
fn variables_start_at_zero_as_in_a_browser() {
    let folder = Folder::new();
    let golfed = "float g; void mainImage(out vec4 o, vec2 p) { vec2 a, b = p; for (float i; i++ < 4.;) a += .1, o.b += .25; o.rg = a + g; }";
    let summed =
        "void main() { float sum; for (int i; i < 4; i++) sum += 0.1; gl_FragColor += vec4(sum, sum, 1.0, 1.0); }";
    for text in [golfed, summed] {
        folder.write("a.frag", text).run("render a.frag -o a.png --size 2x2").quiet();
        assert_eq!(folder.picture("a.png").get_pixel(0, 0).0, [102, 102, 255]);
    }
}
