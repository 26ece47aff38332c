use trefoil::Occlusion;
use trefoil::prelude::*;

use super::draw;
use crate::support::{at, flat, most_apart};

/// A white floor that meets a white wall across the middle of the picture, and a ball that floats far before them.
fn corner(frame: &mut Frame, scale: f32, camera: Camera) {
    let (white, sheet) = (flat(Color::WHITE), Geometry::plane(40.0 * scale, 40.0 * scale));
    frame.set_camera(camera.at(vec3(0.0, 4.0, 4.0) * scale).looking_at(Vec3::ZERO));
    frame.draw(&sheet, &white, Vec3::ZERO);
    frame.draw(&sheet, &white, Quat::from_rotation_x(-90.0_f32.to_radians()));
    frame.draw(&Geometry::sphere(0.2 * scale), &white, vec3(0.3, 2.7, 2.0) * scale);
}

fn lens(scale: f32) -> Camera {
    Camera::perspective(45.0).with_range(0.1 * scale, 100.0 * scale)
}

#[test]
fn only_a_crease_is_shaded_and_evenly_at_any_scale_and_in_any_projection() {
    let mut headless = Headless::new(96, 128).unwrap().samples(1);
    let views = [(1.0, lens(1.0)), (1e-3, lens(1e-3)), (1e4, lens(1e4)), (1.0, Camera::orthographic(4.0))];
    let pictures =
        views.map(|(scale, camera)| draw(&mut headless, |f| corner(f.post(&Occlusion::default()), scale, camera)));
    for picture in &pictures {
        let row = |y| (12..84).map(move |x| at(picture, x, y)[0]);
        let shades = [64, 67, 70, 76].map(|y| at(picture, 20, y)[0]);
        assert!(shades.is_sorted() && shades[0] < 200 && shades[3] == 255, "{shades:?}");
        assert!((60..70).all(|y| row(y).max().unwrap() - row(y).min().unwrap() <= 5), "it is noisy");
        let darkest = (0..52).chain(76..128).flat_map(row).min().unwrap();
        assert!(darkest >= 253, "a flat surface or a ball is shaded, or the ball has a halo: {darkest}");
    }
    assert!(most_apart(&pictures[0], &pictures[1]) <= 3 && most_apart(&pictures[0], &pictures[2]) <= 3);
}

#[test]
fn strength_radius_and_fog_have_their_say() {
    let mut headless = Headless::new(32, 128).unwrap().samples(1);
    let mut shade = |occlusion: Occlusion, fog| {
        let picture = draw(&mut headless, |frame| {
            frame.post(&occlusion).surroundings().fog = fog;
            corner(frame, 1.0, lens(1.0));
        });
        at(&picture, 16, 67)[0]
    };
    let usual = Occlusion::default();
    let plain = shade(usual, None);
    assert!(shade(Occlusion { strength: 2.0, ..usual }, None) < plain - 10);
    assert!(shade(Occlusion { radius: Some(0.7), ..usual }, None) < plain - 5);
    assert_eq!(shade(Occlusion { radius: Some(0.05), ..usual }, None), 255);
    assert_eq!(shade(Occlusion { strength: f32::NAN, ..usual }, None), 255);
    assert_eq!(shade(usual, Some(Fog::Linear { color: Color::WHITE, near: 1.0, far: 4.0 })), 255);
}

#[test]
fn it_shades_linear_light_alike_and_leaves_alpha_alone() {
    let mut headless = Headless::new(64, 64).unwrap();
    let heap = |frame: &mut Frame| {
        frame.surroundings().background = Some(Background::Transparent);
        frame.set_camera(Camera::perspective(30.0).at(vec3(-2.0, 2.0, 3.0)).looking_at(vec3(0.2, 0.2, 0.0)));
        for at in [Vec3::ZERO, vec3(0.5, 0.4, 0.3)] {
            frame.draw(&Geometry::cube(1.0), &Material::basic(), at);
        }
    };
    let plain = draw(&mut headless, heap);
    let shown = draw(&mut headless, |frame| heap(frame.post(&Occlusion::default())));
    let linear = draw(&mut headless, |frame| heap(frame.post_linear(&Occlusion::default())));
    assert!(most_apart(&plain, &shown) > 30 && most_apart(&shown, &linear) <= 6, "{}", most_apart(&shown, &linear));
    assert!(plain.rgba().chunks(4).zip(shown.rgba().chunks(4)).all(|(a, b)| a[3] == b[3]));
}
