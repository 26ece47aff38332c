//! `-o film.mp4` and `.webm`, read back with ffmpeg.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use image::RgbaImage;

use crate::support::{Folder, Run, trefoil};

/// A disc whose colour BT.601's matrix would spoil, and which turns bluer with time.
fn folder() -> Folder {
    let folder = Folder::new();
    folder.write(
        "a.frag",
        "uniform float uTime; varying vec2 vUv;
         void main() { if (length(vUv - 0.5) > 0.3) discard; gl_FragColor = vec4(0.2, 0.8, uTime, 1.0); }",
    );
    folder
}

fn facts(folder: &Folder, name: &str) -> String {
    let entries =
        "stream=width,height,color_range,color_space,color_transfer,color_primaries,r_frame_rate,nb_read_frames";
    let mut probe = Command::new("ffprobe");
    probe.args(["-v", "error", "-count_frames", "-of", "csv=p=0", "-show_entries", entries]).arg(folder.path(name));
    Run::of(&mut probe).quiet().trim().into()
}

fn last_frame(folder: &Folder, name: &str) -> RgbaImage {
    let decoder = if name.ends_with("webm") { "libvpx-vp9" } else { "h264" };
    let mut ffmpeg = Command::new("ffmpeg");
    ffmpeg.args(["-v", "error", "-y", "-c:v", decoder, "-i"]).arg(folder.path(name));
    Run::of(ffmpeg.args(["-sws_flags", "accurate_rnd+full_chroma_int", "-update", "1"]).arg(folder.path("last.png")))
        .quiet();
    image::open(folder.path("last.png")).unwrap().into_rgba8()
}

fn is_near(got: [u8; 4], expected: [u8; 4], levels: u8) -> bool {
    got.into_iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= levels)
}

#[test]
fn a_film_has_the_frames_and_the_colours_that_were_drawn() {
    let folder = folder();
    for (name, size) in [("film.mp4", "64,48"), ("film.webm", "63,47")] {
        folder.run(&format!("render a.frag --size 63x47 --frames 5 --fps 10 --background #ffffff -o {name}")).quiet();
        assert_eq!(facts(&folder, name), format!("{size},tv,bt709,iec61966-2-1,bt709,10/1,5"));
        let last = last_frame(&folder, name);
        let (middle, corner) = (last[(32, 24)].0, last[(last.width() - 1, last.height() - 1)].0);
        assert!(
            is_near(middle, [51, 204, 102, 255], 4) && is_near(corner, [255; 4], 2),
            "{name}: {middle:?} {corner:?}"
        );
    }
}

#[test]
fn webm_keeps_alpha_with_no_fringe_and_mp4_says_that_it_cannot() {
    let (folder, flags) = (folder(), "render a.frag --size 64x48 --frames 2 --fps 10 --background transparent -o");
    folder.run(&format!("{flags} film.webm")).quiet();
    let last = last_frame(&folder, "film.webm");
    assert_eq!((last[(0, 0)][3], last[(32, 24)][3]), (0, 255));
    let mut shown = last.pixels().filter(|pixel| pixel[3] > 128);
    assert_eq!(shown.find(|pixel| !is_near(pixel.0, [51, 204, 26, pixel[3]], 16)), None);

    let run = folder.run(&format!("{flags} film.mp4"));
    assert!(run.status == Some(0) && run.stderr.lines().count() == 1 && run.stderr.contains("no alpha"), "{run:#?}");
}

#[test]
fn a_name_is_only_a_name() {
    let (folder, names) = (folder(), ["-y.mp4", "pipe:1.webm", "take%d.MP4"]);
    for name in names {
        folder.run(&format!("render a.frag --size 16x16 --output={name}")).quiet();
        assert!(fs::metadata(folder.path(name)).unwrap().len() > 100, "{name}");
    }
    assert_eq!(folder.names(), ["-y.mp4", "a.frag", "pipe:1.webm", "take%d.MP4"]);
}

#[test]
fn with_no_ffmpeg_or_one_that_fails_the_old_film_is_unharmed() {
    let folder = folder();
    folder.write("film.mp4", "old").write("bin/other", "");
    let render = |frames: &str| {
        let arguments = ["render", "a.frag", "--size", "256x256", "-o", "film.mp4", "--frames", frames];
        Run::of(trefoil(&folder.path("")).env("PATH", folder.path("bin")).args(arguments))
    };
    render("4000000000").fails(1, "needs ffmpeg");
    let stand_in = |script: &str| {
        // Written by another process: a file that one of our threads has open for writing cannot be run.
        let write = ["-c", "printf '#!/bin/sh\\n%s\\n' \"$1\" > \"$0\""];
        Run::of(Command::new("sh").args(write).arg(folder.path("bin/ffmpeg")).arg(script)).quiet();
        fs::set_permissions(folder.path("bin/ffmpeg"), Permissions::from_mode(0o755)).unwrap();
    };
    stand_in("echo mpeg4");
    render("4000000000").fails(1, "no libx264");
    stand_in("echo libx264; echo out of luck >&2; exit 1");
    render("3").fails(1, "out of luck");
    assert_eq!(fs::read(folder.path("film.mp4")).unwrap(), b"old");
    assert_eq!(folder.names(), ["a.frag", "bin", "film.mp4"]);
}
