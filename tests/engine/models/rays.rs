//! Picking agrees with drawing, and with trying every triangle.

use serde_json::json;
use trefoil::prelude::*;
use trefoil::{Hit, Ray};
use trefoil_tests::gltf::Gltf;

use super::{assert_near, staged};
use crate::random_edits::Random;
use crate::support::{BLACK, at, painted};

const SIZE: UVec2 = UVec2::new(64, 48);

fn cameras() -> [Camera; 2] {
    [Camera::perspective(45.0), Camera::orthographic(3.0)]
        .map(|lens| lens.at(vec3(3.0, 1.0, 2.0)).looking_at(Vec3::ZERO))
}

/// The colour that each pixel is drawn in, and what is picked there.
fn drawn_and_picked(headless: &mut Headless, scene: &mut Scene, camera: Camera) -> Vec<([u8; 3], Option<Hit>)> {
    let picture = headless.frame(|frame| {
        frame.set_camera(camera);
        frame.draw_scene(scene);
    });
    let (picture, pixels) = (picture.unwrap(), (0..SIZE.x).flat_map(|x| (0..SIZE.y).map(move |y| (x, y))));
    pixels.map(|(x, y)| (at(&picture, x, y), scene.pick(camera.ray(vec2(x as f32, y as f32) + 0.5, SIZE)))).collect()
}

fn headless() -> Headless {
    Headless::new(SIZE.x, SIZE.y).unwrap().samples(1)
}

#[test]
fn sprites_and_points_are_picked_where_they_are_drawn() {
    let dots = Geometry::new().with_attribute("position", [Vec3::ZERO, Vec3::X, Vec3::NEG_Y]);
    let dots = dots.with_primitive(Primitive::Points);
    let (plane, mut headless) = (Geometry::plane(1.0, 1.0), headless());
    let things = [
        (&plane, Material::sprite()),
        (&Geometry::circle(0.5), Material::sprite().with("rotation", 0.6).with("center", vec2(0.2, 0.9))),
        (&plane, Material::sprite().with("sizeAttenuation", false).with("rotation", -0.3)),
        (&dots, Material::points().with("size", 8.0).with("sizeAttenuation", false)),
        (&dots, Material::points().with("size", 4.0)),
    ];
    for (index, (geometry, material)) in things.iter().enumerate() {
        for camera in cameras() {
            let mut scene = Scene::new();
            let holder = scene.add(Node::new().rotated(Quat::from_rotation_x(1.0)).scaled(Vec3::splat(0.5)));
            let thing = Node::mesh(geometry, material).at(vec3(0.31, 0.23, 0.0)).scaled(vec3(1.3, 0.9, 1.0));
            let thing = scene.add_to(holder, thing).unwrap();
            if index == 0 {
                scene.node_mut(thing).unwrap().set("rotation", 0.8);
            }
            let pixels = drawn_and_picked(&mut headless, &mut scene, camera);
            let drawn = pixels.iter().filter(|(color, _)| *color != BLACK).count();
            let wrong = pixels.iter().filter(|(color, hit)| (*color != BLACK) != hit.is_some()).count();
            assert!(drawn >= 12 && wrong <= drawn / 20, "{index}: {wrong} of {drawn}");
        }
    }
}

#[test]
fn sprites_points_and_lines_are_found_within_a_distance_in_pixels() {
    let corners = Geometry::new().with_attribute("position", [Vec3::ZERO, Vec3::X, vec3(1.0, 1.0, 0.0), Vec3::Y]);
    let camera = Camera::perspective(90.0).at(Vec3::Z * 2.0);
    // A unit is 100 pixels.
    let ray = |x: f32, y: f32, within| {
        camera.ray(vec2(200.0 + 100.0 * x, 200.0 - 100.0 * y), UVec2::splat(400)).within(within)
    };
    let cases = [
        (Primitive::Points, vec2(1.05, 1.0), vec2(1.0, 1.0), 2),
        (Primitive::Lines, vec2(0.3, 1.05), vec2(0.3, 1.0), 1),
        (Primitive::LineStrip, vec2(1.05, 0.4), vec2(1.0, 0.4), 1),
        (Primitive::LineLoop, vec2(-0.05, 0.4), vec2(0.0, 0.4), 3),
    ];
    for (primitive, aim, place, item) in cases {
        let mut scene = Scene::new();
        scene.add(Node::mesh(&corners.duplicate().with_primitive(primitive), &Material::basic()));
        assert_eq!(scene.pick(ray(aim.x, aim.y, 4.0)), None);
        let hit = scene.pick(ray(aim.x, aim.y, 5.0)).unwrap();
        assert_eq!(hit.triangle, item);
        assert_near(hit.point, place.extend(0.0));
        assert!(scene.pick(ray(place.x, place.y, 0.0)).is_some());
        assert_eq!(scene.pick(Ray::new(place.extend(1.0), Vec3::NEG_Z)), None);
        assert_eq!(scene.pick(ray(-0.05, 0.4, 6.0)).is_some(), primitive == Primitive::LineLoop);
    }

    let mut scene = Scene::new();
    scene.add(Node::mesh(&Geometry::plane(1.0, 1.0), &Material::sprite()));
    assert_eq!([4.5, 5.5].map(|within| scene.pick(ray(0.55, 0.1, within)).is_some()), [false, true]);
    assert_near(scene.pick(Ray::new(vec3(3.0, 0.2, 0.3), Vec3::NEG_X)).unwrap().point, vec3(0.0, 0.2, 0.3));

    let mut scene = Scene::new();
    let past_the_eye = Geometry::new().with_attribute("position", [vec3(0.5, 0.0, 9.0), vec3(0.5, 0.0, -9.0)]);
    scene.add(Node::mesh(&past_the_eye.with_primitive(Primitive::Lines), &Material::line()));
    assert_near(scene.pick(ray(0.5, 0.02, 3.0)).unwrap().point, vec3(0.5, 0.0, 0.0));
}

#[test]
fn a_cloud_gives_every_point_that_is_near() {
    let (mut random, mut scene) = (Random(3), Scene::new());
    let points: Vec<_> = (0..3000).map(|_| random.vector()).collect();
    let cloud = Geometry::new().with_attribute("position", &points).with_primitive(Primitive::Points);
    let cloud = Node::mesh(&cloud, &Material::points().with("sizeAttenuation", false));
    let cloud = scene.add(cloud.scaled(vec3(0.2, 1.0, 3.0)).rotated(Quat::from_rotation_y(0.7)));
    for camera in cameras() {
        let whole = camera.projection.matrix(1.0) * camera.view_matrix() * scene.node(cloud).unwrap().world_matrix();
        let is_near = |index: &usize| {
            let offset = 100.0 * whole.project_point3(points[*index]).truncate();
            (offset.abs() - 0.5).max(Vec2::ZERO).length() <= 9.0
        };
        let hits = scene.pick_all(camera.ray(Vec2::splat(100.0), UVec2::splat(200)).within(9.0));
        let mut found: Vec<_> = hits.iter().map(|hit| hit.triangle).collect();
        found.sort();
        assert!(found.len() > 10 && found == Vec::from_iter((0..points.len()).filter(is_near)));
    }
}

#[test]
fn the_uv_of_a_hit_is_the_shaders() {
    let mut file = Gltf::square();
    file.primitive()["attributes"]["TEXCOORD_1"] =
        file.floats("VEC2", &[0.0, 0.0, 0.0, 1.0, 1.0, 0.0, 1.0, 1.0]).into();
    let white = Image::from_fn(1, 1, |_, _| [255; 4]).unwrap();
    let transform = json!({ "KHR_texture_transform": { "offset": [0.1, 0.3], "scale": [0.8, 0.5], "texCoord": 1 } });
    let map = json!({ "index": file.texture(&white), "extensions": transform });
    file.json["materials"][0] = json!({ "pbrMetallicRoughness": { "baseColorTexture": map } });
    let mut headless = headless();
    for (file, is_upright) in [(Gltf::square(), true), (Gltf::square(), false), (file.clone(), true), (file, false)] {
        let (mut scene, top) = staged(&file.model());
        let material = painted("uniform sampler2D picture;", "vec3(vUv, texture2D(picture, vUv).b)");
        scene.set_material(top, material.with("picture", Texture::new(white.clone()).with_flip_y(is_upright))).unwrap();
        let pixels = drawn_and_picked(&mut headless, &mut scene, cameras()[0]).into_iter();
        let both = pixels.filter(|(color, _)| color[2] == 255).filter_map(|(color, hit)| Some((color, hit?.uv?)));
        let gaps: Vec<_> = both.map(|([u, v, _], uv)| uv.distance(vec2(u.into(), v.into()) / 255.0)).collect();
        assert!(gaps.len() > 100 && gaps.iter().all(|gap| *gap < 0.01));
    }
}

#[test]
fn hits_come_in_order_and_name_their_part_and_model() {
    let mut file = Gltf::square();
    let second = file.primitive().clone();
    file.json["meshes"][0]["primitives"].as_array_mut().unwrap().push(second);
    file.json["materials"][0]["name"] = "paper".into();
    let mut scene = Scene::new();
    let far = scene.add(file.model().at(Vec3::Z * -2.0));
    let near = scene.add(Gltf::square().model().at(Vec3::Z));
    let cube = scene.add(Node::mesh(&Geometry::cube(1.0), &Material::basic().with_side(Side::Double)));
    // It passes through an edge of each face.
    let hits = scene.pick_all(Ray::new(Vec3::Z * 5.0, Vec3::NEG_Z));
    let [near_part, far_part] = [near, far].map(|top| scene.find_in(top, "square").unwrap());
    let in_far = (7.0, far_part, Some(far));
    let expected = [(4.0, near_part, Some(near)), (4.5, cube, None), (5.5, cube, None), in_far, in_far];
    assert_eq!(Vec::from_iter(hits.iter().map(|hit| (hit.distance, hit.part, hit.model))), expected);
    assert_eq!(scene.pick(Ray::new(Vec3::Z * 5.0, Vec3::NEG_Z)), Some(hits[0]));
    assert_eq!(scene.node(hits[3].node).unwrap().material_name(), Some("paper"));
}

/// How far `ray` goes to each of these triangles that it meets, whichever way they face.
fn distances(ray: Ray, triangles: impl Iterator<Item = [Vec3; 3]>) -> Vec<f32> {
    let meet = |[a, b, c]: [Vec3; 3]| {
        let axes = Mat3::from_cols(b - a, c - a, -ray.direction()).as_dmat3();
        let solved = (axes.inverse() * (ray.at(0.0) - a).as_dvec3()).as_vec3();
        (solved.min_element() >= 0.0 && solved.x + solved.y <= 1.0).then_some(solved.z)
    };
    let mut all: Vec<_> = triangles.filter_map(meet).collect();
    all.sort_by(f32::total_cmp);
    all
}

#[track_caller]
fn assert_meets(scene: &Scene, random: &mut Random, triangles: &[[Vec3; 3]]) -> usize {
    let (origin, aim) = (4.0 * random.vector(), triangles[random.below(triangles.len())]);
    let ray = Ray::new(origin, (aim[0] + aim[1] + aim[2]) / 3.0 - origin);
    let (hits, expected) = (scene.pick_all(ray), distances(ray, triangles.iter().copied()));
    let agree =
        hits.len() == expected.len() && hits.iter().zip(&expected).all(|(hit, far)| (hit.distance - far).abs() < 2e-3);
    assert!(agree && scene.pick(ray) == hits.first().copied(), "{hits:?} {expected:?}");
    hits.len()
}

fn soup(random: &mut Random, triangles: usize) -> Vec<Vec3> {
    let triangle = |_| {
        let center = random.vector();
        [(); 3].map(|_| center + 0.3 * random.vector())
    };
    (0..triangles).flat_map(triangle).collect()
}

#[test]
fn a_scene_that_is_edited_between_picks_is_met_as_it_is_now() {
    let (mut random, mut scene, both) = (Random(7), Scene::new(), Material::basic().with_side(Side::Double));
    let shapes = [3, 20, 40].map(|count| Geometry::new().with_attribute("position", soup(&mut random, count)));
    let mut nodes = vec![(scene.add(Node::mesh(&shapes[0], &both)), Vec::new())];
    for step in 0..400 {
        let chosen = random.below(nodes.len());
        let (id, shape) = (nodes[chosen].0, &shapes[random.below(3)]);
        match random.below(if step < 30 { 2 } else { 10 }) {
            0 => nodes.push((scene.add(Node::mesh(shape, &both).at(3.0 * random.vector())), Vec::new())),
            1 => nodes.push((scene.add_to(id, Node::mesh(shape, &both).at(random.vector())).unwrap(), Vec::new())),
            2 => {
                _ = scene
                    .node_mut(id)
                    .unwrap()
                    .translate(random.vector())
                    .rotate(Quat::from_scaled_axis(random.vector()))
            }
            3 if chosen > 0 => scene.remove(id).unwrap(),
            4 if chosen > 0 => _ = scene.node_mut(id).unwrap().set_visible(random.below(2) == 0),
            5 => _ = shape.set_attribute("position", soup(&mut random, shape.vertex_count() / 3)),
            6 => _ = scene.node_mut(id).unwrap().set_geometry(shape),
            7 if step % 3 == 0 => {
                nodes[chosen].1 = (0..12).map(|_| Mat4::from_translation(2.0 * random.vector())).collect();
                scene.node_mut(id).unwrap().set_instances(&nodes[chosen].1);
            }
            _ => {}
        }
        nodes.retain(|(id, _)| scene.contains(*id));
        let mut triangles = Vec::new();
        for (id, instances) in &nodes {
            let node = scene.node(*id).unwrap();
            if std::iter::successors(Some(node), |node| scene.node(node.parent()?).ok()).all(|node| node.visible()) {
                let corners: Vec<_> = node.geometry().unwrap().attribute("position").unwrap().iter().collect();
                for instance in if instances.is_empty() { &[Mat4::IDENTITY][..] } else { instances } {
                    let matrix = node.world_matrix() * *instance;
                    triangles.extend(
                        corners.as_chunks().0.iter().map(|three: &[Vec4; 3]| three.map(|c| (matrix * c).truncate())),
                    );
                }
            }
        }
        assert!(assert_meets(&scene, &mut random, &triangles) > 0);
    }
}

#[test]
fn a_mesh_is_met_in_every_pose() {
    let (mut random, mut scene) = (Random(11), Scene::new());
    let rest = soup(&mut random, 300);
    let swell: Vec<_> = rest.iter().map(|point| point.cross(Vec3::Y) + 0.1 * random.vector()).collect();
    let weights = |point: &Vec3| vec4(point.x.max(0.0), point.y.max(0.0), 0.2, 0.0);
    let weights: Vec<_> = rest.iter().map(weights).map(|weights| weights / weights.element_sum()).collect();
    let geometry = Geometry::new()
        .with_attribute("position", &rest)
        .with_attribute("skinIndex", vec![[0_u8, 1, 2, 0]; rest.len()])
        .with_attribute("skinWeight", &weights)
        .with_morph_target("swell", "position", &swell);
    let mesh = scene.add(Node::mesh(&geometry, &Material::basic().with_side(Side::Double)));
    let bones = [(); 3].map(|_| scene.add(Node::new()));
    scene.set_skeleton(mesh, &bones).unwrap();
    // With these, the tree over the scene outlasts a pose.
    (0..50).for_each(|_| _ = scene.add(Node::mesh(&Geometry::cube(0.1), &Material::basic()).at(Vec3::splat(1e3))));
    let mut amount = 0.0;
    for step in 0..60 {
        if step % 4 == 3 {
            amount = random.vector().x;
            scene.set_morph_weight(mesh, "swell", amount).unwrap();
        } else {
            let (place, turn) = (2.0 * random.vector(), Quat::from_scaled_axis(random.vector()));
            scene.node_mut(bones[step % 4]).unwrap().set_position(place).set_rotation(turn);
        }
        let joints = bones.map(|bone| scene.node(bone).unwrap().world_matrix());
        let skin = |at: usize| {
            (0..3).map(|j| weights[at][j] * joints[j].transform_point3(rest[at] + amount * swell[at])).sum()
        };
        let posed: Vec<Vec3> = (0..rest.len()).map(skin).collect();
        (0..4).for_each(|_| assert!(assert_meets(&scene, &mut random, posed.as_chunks().0) > 0));
    }
}
