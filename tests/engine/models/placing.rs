//! Nodes and instances that are far away, pressed flat or mirrored.

use serde_json::{Value, json};
use trefoil::Ray;
use trefoil::prelude::*;
use trefoil_tests::gltf::Gltf;

use super::{assert_near, staged};
use crate::support::{Canvas, at, middle, most_apart};

/// On the Earth's surface, from its centre. 32-bit floats step by a half there.
const SITE: DVec3 = DVec3::new(4_212_345.3, 1_187_654.7, 4_623_456.2);

fn shows_normals() -> Material {
    Material::shader(Shader::new(
        "varying vec3 vNormal;
        void main() {
            vNormal = normalize(normalMatrix * normal);
            gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
        }",
        "varying vec3 vNormal; void main() { gl_FragColor = vec4(0.5 + 0.5 * normalize(vNormal), 1.0); }",
    ))
}

fn seen(canvas: &mut Canvas, scene: &mut Scene, target: DVec3) -> Image {
    let picture = canvas.draw(|frame| {
        frame.set_camera(Camera::perspective(45.0).at(target + DVec3::new(1.0, 2.0, 5.0)).looking_at(target));
        frame.draw_scene(scene);
    });
    assert_eq!(canvas.messages(), [] as [String; 0]);
    picture
}

/// Allows for a pixel or two along an edge.
#[track_caller]
fn assert_alike(found: &Image, expected: &Image) {
    let pixels = || found.rgba().chunks(4).zip(expected.rgba().chunks(4));
    let differing = pixels().filter(|(a, b)| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > 3)).count();
    let drawn = pixels().filter(|(_, pixel)| pixel[..3] != [0; 3]).count();
    assert!(differing <= 2 && drawn > 8, "{differing} pixels differ, and {drawn} are drawn");
}

fn under(mut file: Gltf, mut parent: Value) -> Gltf {
    parent["children"] = json!([0]);
    file.push("nodes", parent);
    file
}

#[test]
fn a_far_node_keeps_its_place() {
    let mut canvas = Canvas::new();
    let mut picture = |file: &Gltf, target| {
        let (mut scene, top) = staged(&file.model());
        scene.set_material(top, shows_normals()).unwrap();
        _ = scene.play(top, "Creep").map(|mut playback| _ = playback.seek(0.3).pause());
        seen(&mut canvas, &mut scene, target)
    };
    let expected = picture(&Gltf::square(), DVec3::ZERO);
    let DVec3 { x, y, z } = SITE;

    let mut moved = Gltf::square();
    moved.json["nodes"][0]["translation"] = json!([x, y, z]);
    let by_matrix = under(Gltf::square(), json!({ "matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1] }));
    // A survey has Z up, and a root turns it.
    let (mut z_up, root) = (Gltf::square(), 0.5_f64.sqrt());
    z_up.json["nodes"][0] = json!({ "mesh": 0, "translation": [x, -z, y], "rotation": [root, 0, 0, root] });
    let z_up = under(z_up, json!({ "matrix": [1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 1] }));
    let mut skinned = Gltf::flag();
    skinned.json["nodes"][1]["translation"] = json!([x, y, z]);
    let mut at_rest = moved.clone();
    at_rest.clip("Creep", "/nodes/0/scale", "VEC3", &[1.0; 6]);
    at_rest.clip("Leave", "/nodes/0/translation", "VEC3", &[SITE.as_vec3().to_array(); 2].concat());
    for file in [moved, by_matrix, z_up, skinned, at_rest] {
        assert_alike(&picture(&file, SITE), &expected);
    }

    let (floats, mut instanced, mut animated) = (SITE.as_vec3(), Gltf::square(), Gltf::square());
    let attributes = json!({ "TRANSLATION": instanced.floats("VEC3", &floats.to_array()) });
    instanced.json["nodes"][0]["extensions"] = json!({ "EXT_mesh_gpu_instancing": { "attributes": attributes } });
    assert_alike(&picture(&instanced, floats.into()), &expected);
    animated.clip("Creep", "/nodes/0/translation", "VEC3", &[floats.to_array(), (floats + Vec3::X).into()].concat());
    assert_alike(&picture(&animated, floats.as_dvec3() + DVec3::X * 0.3), &expected);
}

#[test]
fn a_small_far_model_is_framed_as_a_near_one_is() {
    let [near, far] = [DVec3::ZERO, SITE].map(|place| {
        let mut scene = Scene::new();
        let cube = scene.add(Node::mesh(&Geometry::cube(0.1), &shows_normals()).at(place));
        let camera = scene.framing(cube, Camera::default().at(Vec3::ONE).looking_at(Vec3::ZERO), 1.0).unwrap();
        Canvas::new().draw(|frame| {
            frame.set_camera(camera);
            frame.draw_scene(&mut scene);
        })
    });
    assert_alike(&far, &near);
}

#[test]
fn what_is_pressed_flat_is_shaded_as_what_is_thin() {
    let (ball, turn) = (Geometry::sphere(1.0), Quat::from_euler(trefoil::glam::EulerRot::XYZ, 0.6, 0.5, 0.2));
    let mut canvas = Canvas::new();
    for (axis, material) in [(0, shows_normals()), (1, Material::normal()), (2, shows_normals())] {
        let mut pictures = |thickness| {
            let scale = Vec3::ONE - Vec3::AXES[axis] + Vec3::AXES[axis] * thickness;
            let matrix = Mat4::from_scale_rotation_translation(scale, turn, Vec3::ZERO);
            let (mesh, presser) = (Node::mesh(&ball, &material), Node::new().rotated(turn).scaled(scale));
            let mut scenes = [(); 6].map(|()| Scene::new());
            let [own, merged, child, instance, by_matrix, skin] = &mut scenes;
            own.add(mesh.clone().rotated(turn).scaled(scale));
            _ = [-1.0, 1.0].map(|x| merged.add(mesh.clone().at(Vec3::X * x).rotated(turn).scaled(scale)));
            let parent = child.add(presser.clone());
            child.add_to(parent, mesh.clone().rotated(turn)).unwrap();
            let id = instance.add(mesh.clone());
            instance.node_mut(id).unwrap().set_instances(&[matrix]);
            let id = by_matrix.add(mesh);
            by_matrix.node_mut(id).unwrap().set_transform(matrix * Mat4::from_quat(turn));
            let parent = skin.add(presser);
            let flag = skin.add_to(parent, Gltf::flag().model()).unwrap();
            skin.set_material(flag, material.duplicate().with_side(Side::Double)).unwrap();
            skin.node_mut(flag).unwrap().set_rotation(turn * turn).set_scale(Vec3::splat(2.0));
            let hits = [own, instance].map(|scene| scene.pick(Ray::new(vec3(0.1, 0.1, 5.0), Vec3::NEG_Z)).unwrap());
            assert!(hits.iter().all(|hit| hit.normal.dot(turn * Vec3::AXES[axis]).abs() > 0.999));
            let drawn = canvas.draw(|frame| _ = frame.draw(&ball, &material, (Vec3::ZERO, turn, scale)));
            scenes.iter_mut().map(|scene| seen(&mut canvas, scene, DVec3::ZERO)).chain([drawn]).collect::<Vec<_>>()
        };
        pictures(0.0).iter().zip(pictures(1e-4)).for_each(|(flat, thin)| assert_alike(flat, &thin));
    }
}

#[test]
fn mirrored_instances_are_drawn_shadowed_and_picked_as_nodes_are() {
    let cone = Geometry::cone(0.7, 1.5);
    let places = [(-1.5, Vec3::ONE), (0.0, vec3(-1.0, 1.0, 1.0)), (1.5, vec3(1.0, -1.0, 0.5))]
        .map(|(x, scale)| Mat4::from_scale_rotation_translation(scale, Quat::from_rotation_z(0.3), Vec3::X * x));
    let mut canvas = Canvas::new();
    for (material, whole) in [(Material::lambert(), 1.0), (shows_normals(), -1.0)] {
        let [mut instanced, mut separate] = [&[&places[..]][..], &places.each_ref().map(|_| &[][..])].map(|meshes| {
            let mut scene = Scene::new();
            scene.add(Light::directional(Color::WHITE, 3.0).with_shadow().at(vec3(1.0, 2.0, 5.0)));
            scene.add(Node::mesh(&Geometry::plane(9.0, 9.0), &Material::lambert()).at(Vec3::NEG_Z));
            let top = scene.add(Node::new().scaled(vec3(whole, 1.0, 1.0)));
            for (instances, place) in meshes.iter().zip(places) {
                let id = scene.add_to(top, Node::mesh(&cone, &material)).unwrap();
                let mut node = scene.node_mut(id).unwrap();
                if instances.is_empty() {
                    node.set_transform(place)
                } else {
                    node.set_instances(instances)
                };
            }
            scene
        });
        let expected = seen(&mut canvas, &mut separate, DVec3::ZERO);
        assert_alike(&seen(&mut canvas, &mut instanced, DVec3::ZERO), &expected);
        let [hit, expected] = [instanced, separate].map(|it| it.pick(Ray::new(Vec3::Z * 5.0, Vec3::NEG_Z)).unwrap());
        assert_near(hit.point + hit.normal, expected.point + expected.normal);
        assert_eq!(hit.instance, Some(1));
    }
}

#[test]
fn a_mirrored_instance_keeps_its_number_and_follows_edits() {
    let material = Material::shader(Shader::new(
        "uniform float blue; varying vec3 vTint;
        void main() {
            vTint = vec3(gl_InstanceID, 1 - gl_InstanceID, blue);
            gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
        }",
        "varying vec3 vTint; void main() { gl_FragColor = vec4(vTint, 1.0); }",
    ));
    let (mut scene, mut canvas) = (Scene::new(), Canvas::new());
    let id = scene.add(Node::mesh(&Geometry::plane(1.0, 1.0), material.set("blue", 0.0)));
    let (left, mirror) = (Mat4::from_translation(Vec3::NEG_X), Mat4::from_scale(vec3(-1.0, 1.0, 1.0)));
    scene.node_mut(id).unwrap().set_instances(&[left, mirror]);
    let first = canvas.draw(|frame| frame.draw_scene(&mut scene));
    assert_eq!([at(&first, 2, 16), middle(&first)], [[0, 255, 0], [255, 0, 0]]);
    material.set("blue", 1.0);
    let edited = canvas.draw(|frame| frame.draw_scene(&mut scene));
    assert_eq!(middle(&edited), [255, 0, 255]);
    scene.node_mut(id).unwrap().set_instances(&[left, Mat4::IDENTITY]);
    assert_eq!((most_apart(&canvas.draw(|frame| frame.draw_scene(&mut scene)), &edited), canvas.calls()), (0, 1));
}
