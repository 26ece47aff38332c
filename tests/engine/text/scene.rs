//! Text in the scene.

use trefoil::Text;
use trefoil::prelude::*;

use super::blocks::blocks;
use super::inked;
use crate::support::*;

/// The sum of all pixels' coverage, from a target, where that is stored as it is.
fn ink(canvas: &mut Canvas, draw: impl FnOnce(&mut Frame)) -> f32 {
    let target = RenderTarget::new(64, 64);
    canvas.draw(|frame| frame.draw_to(&target, draw));
    canvas.0.renderer().read(&target).unwrap().rgba().chunks(4).map(|pixel| f32::from(pixel[0]) / 255.0).sum()
}

#[test]
fn a_letter_covers_its_true_area_at_any_size_turn_and_slant() {
    let mut canvas = Canvas::new();
    for text in [blocks("@", 1.0), Text::new("g", 1.0)] {
        let area = super::solids::face_area(&text.extrude(1.0, 0.0).unwrap());
        for (scale, slant, turn) in
            [(1.2, 0.0, 0.0), (0.1, 0.0, 0.3), (1.0, 1.4, 0.8), (0.5, 2.8, 2.0), (1.1, 1.5, 0.0)]
        {
            let turned = Quat::from_rotation_z(turn) * Quat::from_rotation_x(slant) * Quat::from_rotation_z(turn);
            let drawn = ink(&mut canvas, |frame| _ = frame.draw_text(&text, (Vec3::ZERO, turned, scale)));
            let expected = area * (32.0 * scale).powi(2) * slant.cos().abs();
            assert!(
                (drawn - expected).abs() < 0.02 * expected + 0.5,
                "{drawn} for {expected} at {scale}, {slant}, {turn}"
            );
        }
    }
}

#[test]
fn a_corner_is_sharp_from_very_near() {
    let cross = blocks("+", 4000.0).anchor(vec2(0.375, 0.375));
    let picture = Canvas::new().draw(|frame| _ = frame.draw_text(&cross, Vec3::ZERO));
    let pixels = picture.rgba().chunks(4);
    assert!(pixels.clone().filter(|pixel| (1..255).contains(&pixel[0])).count() < 40);
    assert_eq!([at(&picture, 14, 14), at(&picture, 17, 14), at(&picture, 14, 17)], [BLACK, [255; 3], [255; 3]]);
}

#[test]
fn a_label_faces_the_camera_where_it_says_that_its_point_lands() {
    let mut canvas = Canvas::new();
    for distance in [2.0, 50.0] {
        let camera = Camera::perspective(90.0).at(Vec3::X * distance).looking_at(Vec3::ZERO);
        let point = distance * vec3(0.0, 0.5, -0.25);
        assert!(camera.project(point, UVec2::splat(32)).unwrap().abs_diff_eq(vec2(20.0, 8.0), 1e-3));
        assert_eq!(camera.project(Vec3::X * 60.0, UVec2::splat(32)), None);
        for text in [blocks("##", 4.0).in_pixels(), blocks("##", distance / 4.0).facing_camera()] {
            let picture = canvas.draw(|frame| {
                frame.set_camera(camera);
                frame.draw_text(&text, (point, Quat::from_rotation_z(1.0)));
            });
            assert_eq!(inked(&picture), Some([16, 6, 23, 9]));
        }
    }
    assert_eq!(canvas.messages(), [""; 0]);
}

#[test]
fn it_lies_on_a_wall_and_is_hidden_behind_one_unless_it_is_on_top() {
    let (mut canvas, wall) = (Canvas::new(), flat(Color::BLUE));
    let mut seen = |text: Text, z: f32| {
        middle(&canvas.draw(|frame| {
            frame.draw(&Geometry::plane(2.0, 2.0), &wall, Vec3::ZERO);
            frame.draw_text(&text.color(Color::RED), Vec3::Z * z);
        }))
    };
    assert_eq!(
        [seen(blocks("#", 1.0), 0.0), seen(blocks("#", 1.0), -0.1), seen(blocks("#", 1.0).on_top(), -0.1)],
        [RED, BLUE, RED]
    );
}

#[test]
fn any_material_colours_it() {
    let mut canvas = Canvas::new();
    let raw = Shader::new(
        "attribute vec4 position; uniform mat4 projectionMatrix, modelViewMatrix;
         void main() { gl_Position = projectionMatrix * modelViewMatrix * position; }",
        "void main() { gl_FragColor = vec4(0, 1, 0, 1); }",
    );
    let materials = [
        checking("uniform vec4 textColor;", "vUv.x < 0.1 && vUv.y > 0.9 && textColor.g == 1.0"),
        Material::shader(Shader::fragment("out vec4 own; void main() { own = vec4(0, 1, 0, 1); }")),
        Material::shader(raw.raw()),
        Material::basic(),
        Material::lambert(),
    ];
    for material in materials {
        let picture = canvas.draw(|frame| {
            frame.light(Light::ambient(Color::WHITE, std::f32::consts::PI), Vec3::ZERO);
            frame.draw_text(&blocks("%", 2.0).color(Color::GREEN).material(&material).facing_camera(), Vec3::ZERO);
        });
        assert_eq!((canvas.messages(), at(&picture, 1, 1), middle(&picture)), (vec![], GREEN, BLACK), "{material:?}");
        assert!(!material.transparent(), "the user's material is left as it was");
    }
}

#[test]
fn a_node_follows_its_parent_its_material_and_its_text() {
    let (mut canvas, mut scene, tinted) = (Canvas::new(), Scene::new(), flat(Color::RED));
    let holder = scene.add(Node::new().at(vec3(0.5, 0.0, 0.0)));
    let label = scene.add(Node::text(&blocks("#", 4.0).in_pixels().material(&tinted)));
    scene.set_parent(label, Some(holder)).unwrap();
    let mut draw = |scene: &mut Scene| {
        let picture = canvas.draw(|frame| frame.draw_scene(scene));
        (inked(&picture).unwrap(), at(&picture, 24, 16))
    };
    assert_eq!(draw(&mut scene), ([22, 14, 25, 17], RED));
    tinted.set("tint", Color::GREEN);
    assert_eq!(draw(&mut scene).1, GREEN);
    scene.node_mut(label).unwrap().set_text(&blocks("##", 0.25).color(Color::BLUE));
    assert_eq!(draw(&mut scene), ([20, 14, 27, 17], BLUE));
    assert_eq!(canvas.messages(), [""; 0]);
}

#[test]
fn a_thousand_labels_are_one_call() {
    let mut canvas = Canvas::new();
    canvas.draw(|frame| {
        for number in 0..1000 {
            let text = Text::new(number, 2.0).in_pixels().color(Color::hsl(number as f32 / 1e3, 1.0, 0.5));
            frame.draw_text(&text, vec3((number as f32).sin(), (number as f32).cos(), number as f32 / 1e3));
        }
    });
    assert_eq!(canvas.calls(), 1);
}
