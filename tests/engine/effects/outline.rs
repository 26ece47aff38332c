use trefoil::Outline;
use trefoil::prelude::*;

use super::draw;
use crate::support::{BLACK, BLUE, Canvas, GREEN, RED, at, flat};

const CHOSEN: u32 = 1 << 3;

fn green(width: f32) -> Outline {
    Outline { color: Color::GREEN, width, hidden_opacity: 0.2, ..Outline::around(CHOSEN) }
}

#[test]
fn it_has_its_width_round_corners_and_is_faint_where_the_object_is_hidden() {
    let mut canvas = Canvas::new();
    let picture = canvas.draw(|frame| {
        frame.surroundings().background = Some(Background::Picture(Texture::data(1, 1, Format::R8, &[0_u8]).unwrap()));
        frame.draw(&Geometry::plane(1.0, 1.0), &flat(Color::RED), Vec3::ZERO).set_layers(1 | CHOSEN);
        frame.draw(&Geometry::plane(2.0, 0.75), &flat(Color::BLUE), vec3(0.0, -0.625, 1.0));
        frame.post(&green(3.0));
    });
    assert_eq!(
        [4, 5, 7, 8, 23, 24, 26, 27].map(|x| at(&picture, x, 12)),
        [BLACK, GREEN, GREEN, RED, RED, GREEN, GREEN, BLACK]
    );
    assert_eq!((at(&picture, 16, 5), at(&picture, 6, 6), at(&picture, 5, 5)), (GREEN, GREEN, BLACK));
    assert_eq!((at(&picture, 16, 25), at(&picture, 16, 28)), ([0, 51, 204], BLUE));
    assert_eq!(canvas.messages(), [""; 0]);
}

#[test]
fn it_follows_a_shader_and_has_alpha_on_a_transparent_background() {
    let half_moved = Material::shader(Shader::new(
        "void main() { gl_Position = projectionMatrix * modelViewMatrix * vec4(position + vec3(0.25, 0, 0), 1.0); }",
        "void main() { if (gl_FragCoord.y > 16.0) discard; gl_FragColor = vec4(1.0, 0.0, 0.0, 1.0); }",
    ));
    let picture = Canvas::new().draw(|frame| {
        frame.post(&green(1.5)).surroundings().background = Some(Background::Transparent);
        frame.draw(&Geometry::plane(1.0, 1.0), &half_moved, Vec3::ZERO).set_layers(1 | CHOSEN);
    });
    let found = [(11, 20), (20, 15), (20, 7), (7, 20)].map(|(x, y)| picture.pixel(x, y).unwrap());
    assert_eq!(found, [[0, 255, 0, 255], [0, 255, 0, 255], [0; 4], [0; 4]]);
    assert!(matches!(picture.pixel(10, 20), Some([0, 253..=255, 0, 127 | 128])));
}

#[test]
fn it_hugs_a_whole_model_in_its_pose() {
    let panda = Model::load(concat!(env!("CARGO_MANIFEST_DIR"), "/../assets/red_panda.glb")).unwrap();
    let (mut scene, mut headless) = (Scene::new(), Headless::new(64, 64).unwrap());
    let id = scene.add(&panda);
    scene.set_material(id, flat(Color::RED)).unwrap();
    scene.node_mut(id).unwrap().set_layers(1 | CHOSEN);
    let camera = scene.framing(id, Camera::default(), 1.0).unwrap();
    scene.play(id, "Run").unwrap().seek(0.2).pause();
    let picture = draw(&mut headless, |frame| {
        frame.post(&green(2.0)).set_camera(camera);
        frame.draw_scene(&mut scene);
    });
    let near = |x: u32, y: u32, reach: u32| {
        (x - reach..=x + reach).flat_map(move |x| (y - reach..=y + reach).map(move |y| (x, y)))
    };
    let mut lined = 0;
    for (x, y) in near(32, 32, 28) {
        match at(&picture, x, y) {
            RED => assert!(near(x, y, 1).all(|(x, y)| at(&picture, x, y) != BLACK), "no line at {x}, {y}"),
            GREEN => lined += usize::from(near(x, y, 2).any(|(x, y)| at(&picture, x, y)[0] > 0)),
            _ => {}
        }
    }
    assert!(lined > 60 && lined == near(32, 32, 28).filter(|&(x, y)| at(&picture, x, y) == GREEN).count());
}
