//! The scene graph, and immediate draws beside it.

use std::f32::consts::FRAC_PI_2;

use trefoil::Error;
use trefoil::prelude::*;

use crate::support::*;

#[test]
fn stale_and_foreign_ids_and_cycles_are_errors() {
    let (mut scene, mut other) = (Scene::new(), Scene::new());
    let top = scene.add(Node::new().named("top"));
    let child = scene.add_to(top, Node::new()).unwrap();
    other.add(Node::new());
    assert!(matches!(other.node(top), Err(Error::ForeignNode)));
    assert!(matches!(scene.set_parent(top, Some(child)), Err(Error::ParentCycle(name)) if name.contains("top")));
    assert!(matches!(scene.set_parent(child, Some(child)), Err(Error::ParentCycle(_))));
    assert_eq!(scene.node(child).unwrap().parent(), Some(top));
    assert!(scene.find("tip").unwrap_err().to_string().contains("did you mean `top`"));

    scene.remove(top).unwrap();
    scene.add(Node::new());
    assert!(matches!(scene.node_mut(child), Err(Error::StaleNode)));
    assert!(matches!(scene.add_to(top, Node::new()), Err(Error::StaleNode)));
    assert_eq!(scene.len(), 1);
}

#[test]
fn reparenting_keeps_the_order_of_the_rest() {
    let mut scene = Scene::new();
    let [a, b, c] = ["a", "b", "c"].map(|name| scene.add(Node::new().named(name).at(Vec3::X)));
    scene.set_parent(b, Some(c)).unwrap();
    assert_eq!(scene.nodes().collect::<Vec<_>>(), [a, c, b]);
    assert_eq!(scene.node(scene.find("b").unwrap()).unwrap().world_position(), Vec3::X * 2.0);
}

#[test]
fn look_at_works_under_a_turned_parent() {
    let mut scene = Scene::new();
    let parent = scene.add(Node::new().rotated(Quat::from_rotation_x(FRAC_PI_2)).scaled(Vec3::splat(2.0)));
    let (node, camera) =
        (scene.add_to(parent, Node::new()).unwrap(), scene.add_to(parent, Camera::perspective(50.0)).unwrap());
    [node, camera].into_iter().for_each(|id| _ = scene.node_mut(id).unwrap().look_at(Vec3::X * 5.0));
    assert!(scene.node(node).unwrap().world_matrix().transform_vector3(Vec3::Z).abs_diff_eq(Vec3::X * 2.0, 1e-5));
    assert!((scene.camera(camera).unwrap().rotation * -Vec3::Z).abs_diff_eq(Vec3::X, 1e-5));
}

#[test]
fn a_very_deep_tree_needs_no_deep_stack() {
    let (mut scene, mut canvas) = (Scene::new(), Canvas::new());
    let top = scene.add(Node::new());
    let bottom = (0..100_000).fold(top, |parent, _| scene.add_to(parent, Node::new()).unwrap());
    scene.add_to(bottom, Node::mesh(&Geometry::plane(1.0, 1.0), &flat(Color::RED))).unwrap();
    assert_eq!(middle(&canvas.draw(|frame| frame.draw_scene(&mut scene))), RED);
    scene.remove(top).unwrap();
    assert_eq!((scene.len(), middle(&canvas.draw(|frame| frame.draw_scene(&mut scene)))), (0, BLACK));
}

#[test]
fn visibility_layers_and_culling_leave_objects_out() {
    let (mut scene, mut canvas) = (Scene::new(), Canvas::new());
    let holder = scene.add(Node::new());
    let mesh = scene.add_to(holder, Node::mesh(&Geometry::plane(1.0, 1.0), &flat(Color::RED))).unwrap();
    let mut drawn = |scene: &mut Scene| {
        canvas.draw(|frame| frame.draw_scene(scene));
        canvas.0.renderer().stats().objects
    };
    assert_eq!(drawn(&mut scene), 1);
    scene.node_mut(holder).unwrap().set_visible(false);
    assert_eq!(drawn(&mut scene), 0);
    scene.node_mut(holder).unwrap().set_visible(true).set_position(Vec3::X * 5.0);
    assert_eq!(drawn(&mut scene), 0);
    scene.node_mut(mesh).unwrap().set_frustum_culled(false);
    assert_eq!(drawn(&mut scene), 1);
    scene.node_mut(mesh).unwrap().set_layers(0b10);
    assert_eq!(drawn(&mut scene), 0);
}

#[test]
fn a_scene_and_immediate_draws_share_one_order() {
    let (square, mut scene) = (Geometry::plane(2.0, 2.0), Scene::new());
    let glass = painted("uniform vec3 tint;", "tint").with_transparent(true).with_depth_test(false);
    scene.add(Node::mesh(&square, &glass.duplicate().with("tint", Color::RED)));
    let mut canvas = Canvas::new();
    for (z, expected) in [(1.0, BLUE), (-1.0, RED)] {
        let picture = canvas.draw(|frame| {
            frame.draw(&square, &glass, Vec3::Z * z).set("tint", Color::BLUE);
            frame.draw_scene(&mut scene);
        });
        assert_eq!(middle(&picture), expected);
    }
}

#[test]
fn an_immediate_draw_keeps_the_values_it_was_given() {
    let (strip, material, mut canvas) = (Geometry::plane(0.5, 2.0), flat(Color::BLACK), Canvas::new());
    for _ in 0..2 {
        let picture = canvas.draw(|frame| {
            frame.draw(&strip, material.set("tint", Color::RED), Vec3::X * -0.75);
            frame.draw(&strip, material.set("tint", Color::GREEN), Vec3::X * -0.25);
            frame.draw(&strip, &material, Vec3::X * 0.25).set("tint", Color::BLUE);
            frame.draw(&strip, &material, Vec3::X * 0.75);
            material.set("tint", Color::WHITE);
        });
        assert_eq!(([4, 12, 20, 28].map(|x| at(&picture, x, 16)), canvas.calls()), ([RED, GREEN, BLUE, GREEN], 1));
    }
}

#[test]
fn transforms_nest_and_apply_to_scenes_and_lines() {
    let (square, red, mut scene) = (Geometry::plane(0.2, 0.2), flat(Color::RED), Scene::new());
    scene.add(Node::mesh(&square, &flat(Color::BLUE)));
    let picture = Canvas::new().draw(|frame| {
        frame.transformed(Quat::from_rotation_z(FRAC_PI_2), |frame| {
            frame.transformed(Vec3::X * 0.5, |frame| _ = frame.draw(&square, &red, Vec3::ZERO));
            frame.line(vec3(-0.78, -1.0, 0.0), vec3(-0.78, 1.0, 0.0), Color::GREEN);
        });
        frame.transformed(Vec3::X * 0.5, |frame| frame.draw_scene(&mut scene));
        frame.draw_scene(&mut scene);
    });
    assert_eq!([(16, 8), (24, 16), (16, 16), (5, 28)].map(|(x, y)| at(&picture, x, y)), [RED, BLUE, BLUE, GREEN]);
}

#[test]
fn grid_and_axes_are_one_draw_call() {
    let mut canvas = Canvas::new();
    let picture = canvas.draw(|frame| {
        frame.transformed((vec3(0.03, 0.03, -1.0), Quat::from_rotation_x(FRAC_PI_2)), |frame| frame.grid(2.0, 4));
        frame.transformed(vec3(0.03, 0.03, 0.0), |frame| frame.axes(1.0));
    });
    assert_eq!(
        ([(28, 15), (16, 3), (8, 3)].map(|(x, y)| at(&picture, x, y)), canvas.calls()),
        ([RED, GREEN, [0x44; 3]], 1)
    );
}

#[test]
fn small_things_far_from_the_origin_keep_their_shape() {
    let picture_at = |place: DVec3| {
        let (mut scene, cube, red) = (Scene::new(), Geometry::cube(0.01), flat(Color::RED));
        let holder = scene.add(Node::new().at(place));
        [-0.01, 0.013].into_iter().for_each(|x| _ = scene.add_to(holder, Node::mesh(&cube, &red).at(Vec3::X * x)));
        Canvas::new().draw(|frame| {
            frame.set_camera(Camera::orthographic(0.05).at(place));
            frame.draw_scene(&mut scene);
        })
    };
    assert_eq!(at(&picture_at(DVec3::ZERO), 9, 16), RED);
    assert!(picture_at(DVec3::new(4096.0 * 1000.0 + 3.0, 0.0, -7e6)) == picture_at(DVec3::ZERO));
}
