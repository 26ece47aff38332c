//! `TREFOIL_OUT`. Each test starts this binary again to run [`program`].

use std::process::Command;

use image::AnimationDecoder;
use tempfile::TempDir;
use trefoil::prelude::*;

use crate::support::painted;

/// Its red is the time, and its green a ramp. It ends after four frames.
#[test]
#[ignore = "the other tests here start it"]
fn program() -> trefoil::Result<()> {
    if std::env::var_os("TREFOIL_TEST_RECORDING").is_none() {
        return Ok(());
    }
    let material =
        painted("uniform float uTime; uniform vec2 uResolution;", "uTime, gl_FragCoord.x / uResolution.x, 0");
    App::new("recorded").size(40_000, 2).camera(Camera::screen()).run(move |frame| {
        frame.draw(&Geometry::plane(2.0, 2.0), &material, Vec3::ZERO);
        if frame.count() == 3 {
            frame.exit();
        }
    })
}

fn record(name: &str, size: &str) -> TempDir {
    let (folder, mut program) = (TempDir::new().unwrap(), Command::new(std::env::current_exe().unwrap()));
    program.args(["--ignored", "--exact", "recording::program"]).current_dir(folder.path());
    let settings = [("TEST_RECORDING", "1"), ("OUT", name), ("SIZE", size), ("TIME", "0"), ("FPS", "5")];
    let output = program.envs(settings.map(|(name, value)| (format!("TREFOIL_{name}"), value))).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    folder
}

#[test]
fn an_app_is_recorded_until_it_ends() {
    let folder = record("loop.apng", "8x8");
    let file = std::io::Cursor::new(std::fs::read(folder.path().join("loop.apng")).unwrap());
    let frames = image::codecs::png::PngDecoder::new(file).unwrap().apng().unwrap().into_frames();
    assert_eq!(Vec::from_iter(frames.map(|frame| frame.unwrap().buffer()[(0, 0)][0])), [0, 51, 102, 153]);

    let folder = record("film.mp4", "16x16");
    let mut count = Command::new("ffprobe");
    count.args(["-v", "error", "-of", "csv=p=0", "-show_entries", "stream=r_frame_rate,nb_frames"]);
    assert_eq!(count.arg(folder.path().join("film.mp4")).output().unwrap().stdout.trim_ascii(), b"5/1,4");
}

#[test]
fn an_app_is_saved_as_a_poster() {
    let picture = image::open(record("poster.png", "").path().join("poster.png")).unwrap().into_rgb8();
    assert_eq!([0, 8_000, 39_999].map(|x| picture[(x, 1)].0), [[0, 0, 0], [0, 51, 0], [0, 255, 0]]);
}
