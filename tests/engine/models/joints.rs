//! Vertices that follow more than four joints.

use serde_json::json;
use trefoil::prelude::*;
use trefoil_tests::gltf::Gltf;

use super::{assert_near, first_mesh, staged};
use crate::support::{Canvas, flat, most_apart};

/// A square whose vertices all have these weights. Joint `n` lies `n` tenths along x.
fn pulled(weights: &[f32]) -> Gltf {
    let mut file = Gltf::square();
    for (set, weights) in weights.chunks(4).enumerate() {
        let joints = [0, 1, 2, 3].map(|joint| joint + 4 * set as u8).repeat(4);
        file.primitive()["attributes"][format!("JOINTS_{set}")] = file.accessor(5121, "VEC4", 4, &joints).into();
        file.primitive()["attributes"][format!("WEIGHTS_{set}")] = file.floats("VEC4", &weights.repeat(4)).into();
    }
    let joint = |n: usize| file.push("nodes", json!({ "translation": [n as f32 / 10.0, 0, 0] }));
    let joints: Vec<_> = (0..weights.len()).map(joint).collect();
    file.json["nodes"][0]["skin"] = file.push("skins", json!({ "joints": joints })).into();
    file
}

/// They move a vertex by 0.31, and the strongest four alone by 0.15.
const EIGHT: [f32; 8] = [0.15, 0.15, 0.15, 0.15, 0.1, 0.1, 0.1, 0.1];

#[test]
fn eight_joints_move_the_picture_and_its_shadow() {
    let mut moved = Gltf::square();
    moved.json["nodes"][0]["translation"] = json!([0.31, 0, 0]);
    let mut canvas = Canvas::new();
    let patched = Material::lambert().with_hooks("#pragma after <begin_vertex>\ntransformed.y *= 1.0;");
    for material in [Material::lambert(), patched, flat(Color::RED)] {
        let [found, expected] = [&pulled(&EIGHT), &moved].map(|file| {
            let (mut scene, top) = staged(&file.model());
            scene.set_material(top, &material).unwrap();
            scene.add(Node::mesh(&Geometry::plane(6.0, 6.0), &Material::lambert()).at(Vec3::NEG_Z));
            let (mut sun, mut shadow) = (Light::directional(Color::WHITE, 2.0), trefoil::Shadow::new(128));
            (shadow.area, shadow.range) = (Some([-3.0, 3.0, -3.0, 3.0]), Some((0.5, 12.0)));
            sun.shadow = Some(shadow);
            scene.add(sun.at(vec3(2.0, 2.0, 3.0)));
            material.set_shadow_side(Some(Side::Double));
            canvas.draw(|frame| {
                frame.set_camera(Camera::orthographic(4.0));
                frame.draw_scene(&mut scene);
            })
        });
        assert_eq!(canvas.messages(), [] as [String; 0]);
        assert!(most_apart(&found, &expected) <= 2);
    }
}

#[test]
fn eight_joints_move_bounds_and_hits() {
    let (scene, top) = staged(&pulled(&EIGHT).model());
    assert_near(scene.bounds(top).unwrap().center(), Vec3::X * 0.31);
    let hits = |x| scene.pick(trefoil::Ray::new(vec3(x, 0.0, 1.0), Vec3::NEG_Z)).is_some();
    assert_eq!([-0.7, -0.68, 1.3, 1.32].map(hits), [false, true, true, false]);
    // A shader that reads only four weights still gets a whole vertex.
    let four = first_mesh(&scene, top).0.attribute("skinWeight").unwrap().get(0).unwrap();
    assert!(four.abs_diff_eq(Vec4::splat(0.25), 1e-6));
}

#[test]
fn a_second_set_is_kept_only_if_needed_and_a_third_is_cut() {
    let (scene, top) = staged(&pulled(&[0.5, 0.0, 0.0, 0.0, 0.0, 0.0, 0.25, 0.25]).model());
    assert!(first_mesh(&scene, top).0.attribute("skinWeight1").is_none());
    assert_near(scene.bounds(top).unwrap().center(), Vec3::X * 0.325);

    let model = pulled(&[[0.1; 4], [1.0; 4], [1.0; 4]].concat()).model();
    assert!(model.warnings()[0].contains("4 vertices with more than eight joints"));
    let (scene, top) = staged(&model);
    assert_near(scene.bounds(top).unwrap().center(), Vec3::X * 0.75);
}
