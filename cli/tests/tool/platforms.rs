//! The parity and glTF cases on the least that each platform promises: OpenGL ES 3.0, OpenGL 3.3 core and WebGL2.
//!
//! Each test draws a sample of every group, or with `TREFOIL_ALL_CASES=1` all of them. Any GL error is a failure.

use std::cell::RefCell;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use trefoil_tests::cases::{self, Case};

use crate::support::{Run, trefoil};

const CRATE: &str = env!("CARGO_MANIFEST_DIR");

/// Not `eprintln!`, which the test harness would hold back.
fn say(line: &str) {
    _ = writeln!(std::io::stderr(), "{line}");
}

fn check(platform: &str, draw: impl Fn(&Case, &Path) -> Result<(), String>) {
    let mut all = cases::parity();
    let models = Path::new(CRATE).join("../../shared/gltf/cases/cases.json");
    if models.exists() {
        all.extend(cases::read(&models));
    } else {
        say(&format!("SKIPPED the public glTF models: there is no {}", models.display()));
    }
    let chosen = cases::sample(all, 12);
    cases::assert_all_pass(&chosen, &Path::new(env!("CARGO_TARGET_TMPDIR")).join(platform), draw);
    say(&format!("{} cases pass on {platform}", chosen.len()));
}

fn check_on_mesa(platform: &str, settings: &[(&str, &str)]) {
    check(platform, |case, picture| {
        let mut tool = trefoil(&case.folder);
        tool.env("LIBGL_ALWAYS_SOFTWARE", "1").envs(settings.iter().copied());
        let run = Run::of(tool.args(["render", &case.input, "-o"]).arg(picture).args(&case.args));
        if run.status == Some(0) { Ok(()) } else { Err(run.stderr) }
    });
}

#[test]
fn opengl_es_3_0() {
    check_on_mesa("gles-3.0", &[("TREFOIL_GL", "gles"), ("MESA_GLES_VERSION_OVERRIDE", "3.0")]);
}

#[test]
fn opengl_3_3_core() {
    let versions = [("MESA_GL_VERSION_OVERRIDE", "3.3"), ("MESA_GLSL_VERSION_OVERRIDE", "330")];
    check_on_mesa("gl-3.3", &[("TREFOIL_GL", "gl"), versions[0], versions[1]]);
}

#[test]
#[ignore = "needs the site and Chromium; `.ci/web` runs it"]
fn webgl2() {
    let mut node = Command::new("node");
    node.arg(Path::new(CRATE).join("../web/build/draw-cases.js")).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut browser = node.spawn().expect("Node.js is installed");
    let pipes = RefCell::new((browser.stdin.take().unwrap(), BufReader::new(browser.stdout.take().unwrap()).lines()));
    check("webgl2", move |case, picture| {
        let (jobs, answers) = &mut *pipes.borrow_mut();
        let args: Vec<_> = [&case.input].into_iter().chain(&case.args).collect();
        writeln!(jobs, "{}", serde_json::json!({ "folder": case.folder, "args": args, "picture": picture })).unwrap();
        let failure: Option<String> = serde_json::from_str(&answers.next().expect("an answer").unwrap()).unwrap();
        failure.map_or(Ok(()), Err)
    });
    assert!(browser.wait().unwrap().success());
}
