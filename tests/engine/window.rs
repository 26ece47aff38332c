//! `App` in a real window. A process has one window loop, so each test starts this binary again to run [`program`].

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;
use trefoil::prelude::*;
use trefoil_tests::desktop::{Desktop, Window, until};

/// A grey picture with a white dot at the mouse. Each frame writes what it knows to `state.txt`.
#[test]
#[ignore = "the other tests here start it"]
fn program() -> trefoil::Result<()> {
    if std::env::var_os("TREFOIL_TEST_WINDOW").is_none() {
        return Ok(());
    }
    let vertex = "void main() { gl_Position = vec4(position.xy, 0.0, 1.0); }";
    let fragment = "uniform vec2 at;
        void main() { gl_FragColor = vec4(vec3(distance(gl_FragCoord.xy, at) < 6.0 ? 1.0 : 0.2), 0.5); }";
    let (plane, material) = (Geometry::plane(2.0, 2.0), Material::shader(Shader::new(vertex, fragment)));
    let (mut typed, mut owed, mut travel) = (String::new(), 0, Vec2::ZERO);
    App::new("still").size(100, 60).on_demand().run(move |frame| {
        let (input, size) = (frame.input().clone(), frame.size());
        let mouse = input.mouse_position();
        typed += input.text();
        frame.draw(&plane, &material, Vec3::ZERO).set("at", vec2(mouse.x, size.y as f32 - mouse.y));
        owed = if input.key_pressed(Key::F1) { 100 } else { (owed - 1).max(0) };
        if owed > 0 {
            frame.request_redraw();
        }
        if input.key_pressed(Key::F2) {
            Headless::new(4, 4)?.frame(|_| ())?;
            frame.screenshot("shot.png");
        }
        if input.key_pressed(Key::F3) {
            Image::load("missing.png")?;
        }
        if input.key_pressed(Key::F4) {
            frame.lock_pointer(true);
            frame.set_cursor(trefoil::Cursor::Crosshair);
            frame.set_title("ünder\0way");
        }
        if input.key_pressed(Key::F5) {
            frame.set_fullscreen(!frame.is_fullscreen());
        }
        if input.is_pointer_locked() {
            travel += input.mouse_delta();
        } else if input.key_pressed(Key::Escape) {
            frame.exit();
        }
        let shell = format!("locked {} after {travel}, full {}", input.is_pointer_locked(), frame.is_fullscreen());
        let (count, ratio, held) = (frame.count(), frame.pixel_ratio(), input.mouse_held(MouseButton::Left));
        fs::write("state.txt", format!("{count} size {size} at {ratio}, mouse {mouse} {held}, typed {typed}. {shell}"))
            .unwrap();
        Ok(())
    })
}

fn open<'a>(desktop: &'a Desktop, folder: &Path, scale: &str) -> Window<'a> {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(["--ignored", "--exact", "--nocapture", "window::program"]).current_dir(folder);
    command.env("TREFOIL_TEST_WINDOW", "1").env("WINIT_X11_SCALE_FACTOR", scale);
    let log = fs::File::create(folder.join("log.txt")).unwrap();
    desktop.open(command.stdout(log.try_clone().unwrap()).stderr(log), "^still$")
}

/// Waits for a frame that knows `fact`, and returns its number.
#[track_caller]
fn frame_with(folder: &Path, fact: &str) -> u64 {
    until(fact, || {
        let state = fs::read_to_string(folder.join("state.txt")).ok().filter(|state| state.contains(fact))?;
        state.split(' ').next()?.parse().ok()
    })
}

#[test]
fn input_arrives_and_frames_come_only_on_demand() {
    let (desktop, folder) = (Desktop::start(320, 200), TempDir::new().unwrap());
    let mut window = open(&desktop, folder.path(), "1");
    window.act("mousemove 30 20 mousedown 1");
    frame_with(folder.path(), "size [100, 60] at 1, mouse [30, 20] true");
    window.act("mouseup 1 key shift+h ctrl+c i");
    let before = frame_with(folder.path(), "false, typed Hi.");

    // Neither the window's alpha nor its colour space may change what the shader wrote.
    let shown = window.until("the mark", |picture| picture[(30, 20)].0 == [255; 3] && picture[(90, 50)].0 == [51; 3]);
    std::thread::sleep(std::time::Duration::from_millis(500));
    assert!(frame_with(folder.path(), "Hi.") <= before + 2, "it drew with nothing to show");
    window.act("key F1");
    until("the frames that it asked for", || (frame_with(folder.path(), "Hi.") > before + 100).then_some(()));

    window.act("key F2");
    assert!(until("a screenshot", || image::open(folder.path().join("shot.png")).ok()).into_rgb8() == shown);
    window.act("key Escape");
    assert!(window.exit_status().success());
}

#[test]
fn a_locked_pointer_meets_no_edge_until_escape_frees_it() {
    let (desktop, folder) = (Desktop::start(320, 200), TempDir::new().unwrap());
    let window = open(&desktop, folder.path(), "1");
    window.act("mousemove 30 20 key F4");
    frame_with(folder.path(), "locked true after [0, 0]");
    assert_eq!(window.ask("getwindowname"), "ünder way");
    window.act("mousemove_relative 400 7 mousemove_relative 200 0 mousemove_relative 200 0");
    frame_with(folder.path(), "locked true after [800, 7]");
    assert!(window.ask("getmouselocation getwindowname").starts_with("x:99 "));

    window.act("key Escape");
    frame_with(folder.path(), "locked false");
    window.act("mousemove_relative 100 0");
    assert!(window.ask("getmouselocation getwindowname").starts_with("x:199 "));
    window.act("mousemove 30 20 click 1");
    frame_with(folder.path(), "locked true after [800, 7]");

    // With no window manager, nothing but the wish changes.
    for fact in ["full true", "full false"] {
        window.act("key F5");
        frame_with(folder.path(), fact);
    }
}

#[test]
fn a_dense_screen_is_drawn_at_the_capped_ratio_and_an_error_ends_the_program() {
    let (desktop, folder) = (Desktop::start(320, 200), TempDir::new().unwrap());
    let mut window = open(&desktop, folder.path(), "3");
    window.act("mousemove 240 150");
    frame_with(folder.path(), "size [200, 120] at 2, mouse [160, 100]");
    let shown = window.until("the mark under the mouse", |picture| picture[(240, 150)].0 == [255; 3]);
    assert_eq!((shown.dimensions(), shown[(299, 179)].0), ((300, 180), [51; 3]));

    window.act("key F3");
    assert!(!window.exit_status().success());
    assert!(fs::read_to_string(folder.path().join("log.txt")).unwrap().contains("Error: missing.png: No such file"));
}
