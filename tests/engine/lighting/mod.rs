//! Lights, built-in materials, shadows and chunks, where no picture of three.js's shows them. Most tests draw one effect
//! in two ways, and ask for the same picture.

mod chunk_names;
mod chunks;
mod crowds;
mod environments;
mod hooks;
mod limits;
mod materials;
mod patches;
mod patterns;
mod plain_shaders;
mod shadows;

use trefoil::prelude::*;

const SIZE: u32 = 96;

/// One frame, and what the renderer reported.
fn try_picture(draw: impl FnOnce(&mut Frame)) -> (Image, Vec<String>) {
    let mut headless = Headless::new(SIZE, SIZE).unwrap().samples(1);
    let picture = headless.frame(draw).unwrap();
    (picture, headless.renderer().take_errors().iter().map(ToString::to_string).collect())
}

/// One frame, about which the renderer has nothing to say.
#[track_caller]
fn picture(draw: impl FnOnce(&mut Frame)) -> Image {
    let (picture, errors) = try_picture(draw);
    assert!(errors.is_empty(), "{}", errors.join("\n"));
    picture
}

/// A floor under a sun, in a shadow that covers the same area whatever stands there.
fn yard(frame: &mut Frame) {
    let mut shadow = trefoil::Shadow::new(256);
    (shadow.area, shadow.range) = (Some([-3.0, 3.0, -3.0, 3.0]), Some((0.5, 12.0)));
    let mut sun = Light::directional(Color::WHITE, 2.5);
    sun.shadow = Some(shadow);
    frame.set_camera(Camera::perspective(45.0).at(vec3(0.0, 3.0, 4.5)).looking_at(Vec3::ZERO));
    frame.light(sun, vec3(-3.0, 4.0, 1.0));
    frame.light(Light::ambient(Color::WHITE, 0.4), Vec3::ZERO);
    frame.draw(&Geometry::plane(6.0, 6.0), &Material::lambert(), (vec3(0.0, -1.0, 0.0), flat()));
}

#[track_caller]
fn in_yard(geometry: &Geometry, material: &Material, transform: impl Into<Transform>) -> Image {
    picture(|frame| {
        yard(frame);
        frame.draw(geometry, material, transform);
    })
}

/// A plane that fills the picture.
fn fill(frame: &mut Frame, material: &Material) {
    frame.set_camera(Camera::orthographic(2.0));
    frame.draw(&Geometry::plane(2.0, 2.0), material, -Vec3::Z);
}

/// Lays a plane on the ground.
fn flat() -> Quat {
    Quat::from_rotation_x(-std::f32::consts::FRAC_PI_2)
}

fn texture(side: u32, level: impl Fn(u32, u32) -> u8) -> Texture {
    Texture::new(Image::from_fn(side, side, |x, y| [level(x, y), level(x, y), level(x, y), 255]).unwrap())
}

/// The colour at a place given in fractions of the picture, from its top left.
fn at(picture: &Image, x: f32, y: f32) -> [u8; 3] {
    let [r, g, b, _] = picture.pixel((x * SIZE as f32) as u32, (y * SIZE as f32) as u32).unwrap();
    [r, g, b]
}

/// How many pixels differ by more than rounding explains.
fn differences(a: &Image, b: &Image) -> usize {
    let pairs = a.rgba().chunks(4).zip(b.rgba().chunks(4));
    pairs.filter(|(a, b)| (0..3).any(|channel| a[channel].abs_diff(b[channel]) > 3)).count()
}

/// A few pixels on an edge may fall either way.
#[track_caller]
fn assert_same(a: &Image, b: &Image) {
    assert!(differences(a, b) <= 12, "{} pixels differ", differences(a, b));
}

#[track_caller]
fn assert_differs(a: &Image, b: &Image) {
    assert!(differences(a, b) >= 80, "only {} pixels differ", differences(a, b));
}

#[track_caller]
fn assert_near(color: [u8; 3], expected: [u8; 3]) {
    assert!(color.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 2), "{color:?} is not {expected:?}");
}

/// Linear light as the screen shows it.
fn gray(light: f32) -> [u8; 3] {
    Color::linear(light, light, light).to_srgb().map(|level| (level * 255.0).round() as u8)
}
