//! The cube in a real window.

use std::process::Command;

use image::RgbImage;
use trefoil_tests::desktop::Desktop;

/// The middle of all that is not black, and its height, as shares of the picture's width and height.
fn cube(picture: &RgbImage) -> Option<(f32, f32, f32)> {
    let lit: Vec<_> = picture.enumerate_pixels().filter(|(_, _, pixel)| pixel.0 != [0; 3]).collect();
    let (top, bottom) = (lit.first()?.1, lit.last()?.1);
    let (x, y) = lit.iter().fold((0, 0), |sum, &(x, y, _)| (sum.0 + u64::from(x), sum.1 + u64::from(y)));
    let share = |sum: u64, length: u32| sum as f32 / lit.len() as f32 / length as f32;
    Some((share(x, picture.width()), share(y, picture.height()), (bottom - top) as f32 / picture.height() as f32))
}

fn is_centred(picture: &RgbImage) -> bool {
    cube(picture).is_some_and(|(x, y, height)| (x - 0.5).abs() < 0.05 && (y - 0.5).abs() < 0.08 && height > 0.5)
}

#[test]
fn the_cube_turns_and_can_be_resized_and_dragged() {
    let desktop = Desktop::start(1000, 700);
    let mut window = desktop.open(&mut Command::new(env!("CARGO_BIN_EXE_cube")), "^cube$");
    assert_eq!(window.until("the cube", is_centred).dimensions(), (960, 640));

    window.resize(1, 1);
    window.hide_and_show();
    window.resize(400, 200);
    let before = window.until("the cube in the middle of the smaller window", is_centred);
    let middle = |picture: &RgbImage| picture[(200, 100)].0;
    window.until("another colour in the middle", |now| {
        is_centred(now) && middle(now).iter().zip(middle(&before)).any(|(now, before)| now.abs_diff(before) > 60)
    });

    window.drag(3, (200, 100), (300, 100));
    window.until("the cube follow the mouse", |now| cube(now).is_some_and(|(x, ..)| (x - 0.75).abs() < 0.06));
    // Half a turn round the point that is now beside the cube puts the cube on its other side.
    window.drag(1, (100, 100), (200, 100));
    window.until("the cube from behind", |now| cube(now).is_some_and(|(x, ..)| (x - 0.25).abs() < 0.06));
    window.act("click --repeat 10 --delay 1 5");
    window.until("the cube from afar", |now| cube(now).is_some_and(|(.., height)| height < 0.35));
    assert!(window.is_running());
}

#[test]
fn the_cube_draws_on_desktop_gl_and_through_glx() {
    let desktop = Desktop::start(1000, 700);
    for (name, value) in [("TREFOIL_GL", "gl"), ("__EGL_VENDOR_LIBRARY_FILENAMES", "none")] {
        desktop.open(Command::new(env!("CARGO_BIN_EXE_cube")).env(name, value), "^cube$").until("the cube", is_centred);
    }
}
