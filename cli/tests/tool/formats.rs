//! Inputs by their content, and textures that are compressed or move.

use std::path::Path;
use std::process::Command;

use trefoil_tests::ktx2;

use crate::support::{Folder, Run, trefoil};

const SHOW: &str = "uniform sampler2D map; varying vec2 vUv; void main() { gl_FragColor = texture(map, vUv); }";

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/formats").join(name)).unwrap()
}

#[test]
fn an_input_is_known_by_its_content() {
    let folder = Folder::new();
    folder.write("white.frag", "void main() { gl_FragColor = vec4(1.0); }");
    folder.write("download", sample("ply/big_endian.ply")).write("PART.JSON", sample("stl/binary.stl"));
    folder.write("notes.txt", "void main() { gl_FragColor = vec4(1.0); }");
    folder.write(
        "toy",
        r#"{"renderpass": [{"type": "image", "code": "void mainImage(out vec4 c, vec2 p) { c = vec4(1); }"}]}"#,
    );
    for input in ["download --frag white.frag", "PART.JSON --frag white.frag", "notes.txt", "toy"] {
        folder.run(&format!("render {input} --size 16x16 -o out.png")).quiet();
        assert_eq!(folder.picture("out.png")[(8, 8)].0, [255; 3], "{input}");
    }
    folder.write("a.fbx", "Kaydara FBX Binary  ").write("b.json", "<html>").write("c.glb", "{\"asset\":");
    for (input, says) in [("a.fbx", "is an FBX model"), ("b.json", "web page"), ("c.glb", "JSON")] {
        folder.run(&format!("render {input} -o out.png")).fails(1, says);
    }
}

#[test]
fn a_cloud_of_points_wears_the_shader() {
    let folder = Folder::new();
    folder.write("cloud.obj", "v 0 0 0").write("red.frag", "void main() { gl_FragColor = vec4(1, 0, 0, 1); }");
    folder.write("big.vert", "void main() { gl_Position = vec4(position, 1.0); gl_PointSize = 8.0; }");
    folder.run("render cloud.obj --frag red.frag --vert big.vert --size 16x16 -o out.png").quiet();
    assert_eq!([1, 6].map(|x| folder.picture("out.png")[(x, 6)].0), [[0; 3], [255, 0, 0]]);
}

#[test]
fn a_shader_that_reads_color_gets_the_models() {
    let folder = Folder::new();
    let corners = |color| format!("v -9 -9 0 {color}\nv 9 -9 0 {color}\nv 0 9 0 {color}\nf 1 2 3");
    folder.write("green.obj", corners("0 1 0")).write("bare.obj", corners(""));
    folder.write("a.vert", "varying vec3 v; void main() { v = color.rgb; gl_Position = vec4(position, 1.0); }");
    folder.write("a.frag", "varying vec3 v; void main() { gl_FragColor = vec4(v, 1.0); }");
    for (model, color) in [("green.obj", [0, 255, 0]), ("bare.obj", [255; 3])] {
        folder.run(&format!("render {model} --frag a.frag --vert a.vert --size 16x16 -o out.png")).quiet();
        assert_eq!(folder.picture("out.png")[(8, 8)].0, color, "{model}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn ktx2_stays_in_the_best_blocks_that_the_driver_has() {
    let folder = Folder::new();
    let color = |level, alpha| if level == 0 { [0, 0, 255, alpha] } else { [200, 100, 50, alpha] };
    let shown = "vec4(pow(textureLod(a, vec2(0.5), 2.0).rg, vec2(0.4545)), textureLod(b, vec2(0.5), 1.0).a, 1.0)";
    folder.write("a.frag", format!("uniform sampler2D a, b; void main() {{ gl_FragColor = {shown}; }}"));
    folder.write("b.ktx2", ktx2::file(16, 5, false, |level, _, _| color(level, 128)));
    let bc7 = "-GL_ARB_texture_compression_bptc -GL_EXT_texture_compression_bptc";
    let astc = format!("{bc7} -GL_KHR_texture_compression_astc_ldr");
    for (api, without, side, formats) in [
        ("gl", "", 16, ["Bc7Rgba", "Bc7Rgba"]),
        ("gl", bc7, 16, ["Astc4x4Rgba", "Astc4x4Rgba"]),
        ("gles", &astc, 16, ["Etc1Rgb", "Etc2Rgba"]),
        ("gl", &astc, 16, ["Bc1Rgb", "Bc3Rgba"]),
        ("gl", &astc, 12, ["Rgba32", "Bc3Rgba"]),
    ] {
        folder.write("a.ktx2", ktx2::file(side, 4, true, |level, _, _| color(level, 255)));
        let mut tool = trefoil(&folder.path(""));
        tool.envs([("TREFOIL_GL", api), ("MESA_EXTENSION_OVERRIDE", without), ("LIBGL_ALWAYS_SOFTWARE", "1")]);
        let arguments = "render a.frag --size 4x4 -o out.png --texture a=a.ktx2 --texture b=b.ktx2".split(' ');
        let run = Run::of(tool.env("RUST_LOG", "trefoil=debug").args(arguments));
        assert!(
            run.status == Some(0) && formats.iter().all(|format| run.stderr.contains(format)),
            "{formats:?}: {run:#?}"
        );
        let found = folder.picture("out.png")[(2, 2)].0;
        assert!(found.into_iter().zip([200, 100, 128]).all(|(a, b)| a.abs_diff(b) <= 8), "{formats:?}: {found:?}");
    }
}

#[test]
fn a_gif_or_a_video_moves_in_a_shader_and_in_a_channel() {
    let folder = Folder::new();
    folder.write("show.frag", SHOW).write("halves.gif", sample("pictures/halves.gif"));
    folder.run("render show.frag --texture map=halves.gif --size 8x8 --frames 4 --fps 10 -o %d.png").quiet();
    let left = Vec::from_iter(
        folder.names().iter().filter(|name| name.ends_with(".png")).map(|name| folder.picture(name)[(1, 4)].0[1]),
    );
    assert_eq!(left, [0, 0, 255, 0]);

    let source = "color=s=16x16:r=2:d=1,format=gray,geq=255*N,format=yuv420p";
    let made =
        Command::new("ffmpeg").args(["-v", "error", "-f", "lavfi", "-i", source]).arg(folder.path("film.mp4")).status();
    assert!(made.unwrap().success());
    let code =
        "void mainImage(out vec4 c, vec2 p) { c = vec4(texture(iChannel0, vec2(0.5)).r, iChannelTime[0], 0, 1); }";
    let input = r#"{"channel": 0, "ctype": "video", "src": "/media/a/film.mp4"}"#;
    folder.write(
        "toy.json",
        format!(r#"{{"renderpass": [{{"type": "image", "code": "{code}", "inputs": [{input}]}}]}}"#),
    );
    folder.write("toy.frag", code);
    for input in ["toy.json", "toy.frag --texture iChannel0=film.mp4"] {
        for (time, wanted) in [("1.2", [0, 51, 0]), ("1.6", [255, 153, 0])] {
            folder.run(&format!("render {input} --time {time} --size 4x4 -o out.png")).quiet();
            assert_eq!(folder.picture("out.png")[(2, 2)].0, wanted, "{input} at {time}");
        }
    }
    let mut tool = trefoil(&folder.path(""));
    Run::of(tool.env("PATH", "").args("render show.frag --texture map=film.mp4 -o out.png".split(' ')))
        .fails(1, "`ffmpeg`, which is not on the path");
}
