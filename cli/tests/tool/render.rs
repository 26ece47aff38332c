//! `trefoil render`: its flags, and the files that it writes.

use std::fs::{self, File};
use std::io::BufReader;

use image::codecs::{gif::GifDecoder, png::PngDecoder};
use image::{AnimationDecoder, Frames};
use serde_json::{Value, json};

use crate::support::Folder;

const CLOCK: &str = "uniform float uTime; void main() { gl_FragColor = vec4(uTime, 0.0, 0.0, 0.25); }";
/// Red is 0.2, 0.4 and 0.6.
const THREE_FRAMES: &str = "render clock.frag --size 4x2 --time 0.2 --frames 3 --fps 5 -o";

fn clock() -> Folder {
    let folder = Folder::new();
    folder.write("clock.frag", CLOCK);
    folder
}

/// Each frame's red, and how many milliseconds it shows.
fn timeline(frames: Frames) -> Vec<(u8, u128)> {
    let frames = frames.map(Result::unwrap);
    frames.map(|frame| (frame.buffer()[(0, 0)][0], std::time::Duration::from(frame.delay()).as_millis())).collect()
}

#[test]
fn a_plain_name_keeps_the_last_frame_without_its_alpha() {
    let folder = clock();
    folder.run(&format!("{THREE_FRAMES} last.png")).quiet();
    let picture = image::open(folder.path("last.png")).unwrap();
    assert_eq!(picture.as_rgb8().unwrap()[(3, 1)].0, [153, 0, 0]);
    assert_eq!(folder.names(), ["clock.frag", "last.png"]);
}

#[test]
fn a_pattern_keeps_each_frame() {
    let folder = clock();
    folder.run(&format!("{THREE_FRAMES} f%04d.png")).quiet();
    assert_eq!(folder.names(), ["clock.frag", "f0000.png", "f0001.png", "f0002.png"]);
    assert_eq!([0, 1, 2].map(|n| folder.picture(&format!("f000{n}.png"))[(0, 0)][0]), [51, 102, 153]);
}

#[test]
fn animations_hold_each_frame_and_are_the_same_on_every_run() {
    let folder = clock();
    for name in ["a.gif", "b.gif", "a.apng", "b.apng"] {
        folder.run(&format!("{THREE_FRAMES} {name}")).quiet();
    }
    let open = |name| BufReader::new(File::open(folder.path(name)).unwrap());
    let expected = [(51, 200), (102, 200), (153, 200)];
    assert_eq!(timeline(GifDecoder::new(open("a.gif")).unwrap().into_frames()), expected);
    assert_eq!(timeline(PngDecoder::new(open("a.apng")).unwrap().apng().unwrap().into_frames()), expected);
    let bytes = |name| fs::read(folder.path(name)).unwrap();
    assert!(bytes("a.gif") == bytes("b.gif") && bytes("a.apng") == bytes("b.apng"));
}

#[test]
fn stats_count_the_last_frame_with_and_without_batching() {
    let cube = |x: i32| json!({"type": "Mesh", "geometry": "g", "material": "m", "position": [x, 0, 0]});
    let scene = json!({
        "geometries": [{"uuid": "g", "type": "BoxGeometry"}],
        "materials": [{"uuid": "m", "type": "ShaderMaterial"}],
        "object": {"type": "Scene", "children": (-2..=2).map(cube).collect::<Vec<_>>()},
    });
    let folder = Folder::new();
    folder.write("cubes.json", scene.to_string());
    for (flag, draw_calls) in [("", 1), ("--no-batch", 5)] {
        let line =
            folder.run(&format!("render cubes.json -o a.png --size 32x32 --eye -1,-1,9 --frames 2 --stats {flag}"));
        let stats: Value = serde_json::from_str(&line.quiet()).unwrap();
        assert_eq!([&stats["objects"], &stats["triangles"], &stats["draw_calls"]], [5, 60, draw_calls], "{stats}");
        assert!(stats["programs"].as_u64() >= Some(1) && stats["frame_ms"].as_f64() >= stats["cpu_ms"].as_f64());
    }
}

#[test]
fn a_shader_works_however_it_was_saved() {
    let shader =
        "// Grün, 緑\nuniform vec2 v;\nvoid main() {\n  gl_FragColor = vec4(0.0, -v.x, v.y, 1.0); // зелёный\n}\n";
    let folder = Folder::new();
    folder.write("grün 1.FRAG", format!("\u{feff}{}", shader.replace('\n', "\r\n")));
    let mut command = crate::support::trefoil(&folder.path(""));
    crate::support::Run::of(command.args(["render", "grün 1.FRAG", "-o", "a.png", "--uniform", "v=-1, 0.2"])).quiet();
    let picture = folder.picture("a.png");
    assert_eq!((picture.dimensions(), picture[(9, 9)].0), ((512, 512), [0, 255, 51]));
}

#[test]
fn a_misspelt_uniform_is_a_warning_with_the_nearest_name() {
    let run = clock().run("render clock.frag -o a.png --size 2x2 --frames 3 --uniform uTmie=1");
    assert_eq!((run.status, run.stderr.matches("warning").count()), (Some(0), 1), "{run:?}");
    assert!(run.stderr.contains("uTmie") && run.stderr.contains("uTime"), "{run:?}");
}

#[test]
fn every_command_has_examples_and_completions() {
    let folder = Folder::new();
    let help = folder.run("--help").quiet();
    let commands =
        help.lines().skip_while(|line| *line != "Commands:").skip(1).map_while(|line| line.split_whitespace().next());
    let completions = folder.run("completions bash").quiet();
    for command in commands.filter(|command| *command != "help") {
        assert!(
            folder.run(&format!("{command} --help")).quiet().contains(&format!("  trefoil {command} ")),
            "{command}"
        );
        assert!(completions.contains(command), "{command}");
    }
    assert!(completions.contains("--no-batch"));
}
