//! Levels of detail.

use trefoil::Rect;
use trefoil::prelude::*;

use crate::support::*;

/// Red from 0, green from 10 and blue from 20, each with a hysteresis of a fifth. They are added out of order.
fn levels() -> (Scene, NodeId, [NodeId; 3]) {
    let mut scene = Scene::new();
    let top = scene.add(Node::new());
    let levels = [(Color::BLUE, 20.0), (Color::RED, 0.0), (Color::GREEN, 10.0)].map(|(color, distance)| {
        scene.add_level(top, Node::mesh(&Geometry::plane(2.0, 2.0), &flat(color)), distance, 0.2).unwrap()
    });
    (scene, top, levels)
}

fn look_from(frame: &mut Frame, scene: &mut Scene, distance: f32) {
    frame.set_camera(Camera::orthographic(2.0).at(Vec3::Z * distance));
    frame.draw_scene(scene);
}

#[test]
fn the_level_follows_the_camera_and_lags_on_the_way_back() {
    let ((mut scene, _, levels), mut canvas) = (levels(), Canvas::new());
    assert_eq!(levels.map(|level| scene.node(level).unwrap().visible()), [false, true, false]);
    let seen = [9.0, 10.0, 8.5, 7.9, 9.9, 25.0, 16.5, 9.0, 1.0];
    let seen = seen.map(|distance| middle(&canvas.draw(|frame| look_from(frame, &mut scene, distance))));
    assert_eq!(seen, [RED, GREEN, GREEN, RED, RED, BLUE, BLUE, GREEN, RED]);
    assert_eq!(canvas.calls(), 1);
}

#[test]
fn each_view_keeps_a_level_of_its_own() {
    let ((mut scene, ..), mut canvas) = (levels(), Canvas::new());
    let seen = [[1.0, 12.0], [9.0, 9.0], [9.0, 9.0]].map(|distances| {
        let split = canvas.draw(|frame| {
            for (x, distance) in [0, 16].into_iter().zip(distances) {
                frame.viewport(Rect::new(x, 0, 16, 32), |frame| look_from(frame, &mut scene, distance));
            }
        });
        [at(&split, 8, 16), at(&split, 24, 16)]
    });
    assert_eq!(seen, [[RED, GREEN]; 3]);
}

#[test]
fn levels_follow_moves_and_removals() {
    let ((mut scene, top, [blue, ..]), mut canvas) = (levels(), Canvas::new());
    scene.node_mut(top).unwrap().set_position(Vec3::Z * -10.0);
    let mut seen = |scene: &mut Scene| {
        middle(&canvas.draw(|frame| frame.transformed(Vec3::Z * -10.0, |frame| look_from(frame, scene, 1.0))))
    };
    assert_eq!(seen(&mut scene), BLUE);
    scene.remove(blue).unwrap();
    assert_eq!(seen(&mut scene), GREEN);
    scene.remove(top).unwrap();
    assert_eq!(seen(&mut scene), BLACK);
}

#[test]
fn a_lod_from_json_follows_the_camera() {
    let level = |name: &str| serde_json::json!({"uuid": name, "name": name, "type": "Group"});
    let json = serde_json::json!({"object": {"type": "LOD", "children": [level("near"), level("far")],
        "levels": [{"object": "near", "distance": 0}, {"object": "far", "distance": 5}]}});
    let mut scene = trefoil::Loader::new().three_scene_from_bytes(json.to_string().as_bytes()).unwrap().scene;
    let (far, mut canvas) = (scene.find("far").unwrap(), Canvas::new());
    let shown = [1.0, 6.0].map(|distance| {
        canvas.draw(|frame| look_from(frame, &mut scene, distance));
        scene.node(far).unwrap().visible()
    });
    assert_eq!(shown, [false, true]);
}
