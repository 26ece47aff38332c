//! Rays and framing.

use trefoil::prelude::*;
use trefoil::{Projection, Ray};
use trefoil_tests::gltf::Gltf;

use super::{assert_near, staged};

fn down_z(x: f32, y: f32) -> Ray {
    Ray::new(vec3(x, y, 5.0), Vec3::NEG_Z)
}

#[test]
fn a_ray_meets_a_mesh_as_it_is_posed() {
    let (mut scene, flag) = staged(&Gltf::flag().model());
    assert_eq!(scene.pick(down_z(0.0, 1.5)), None);
    scene.play(flag, "Lift").unwrap().seek(0.5);
    let hit = scene.pick(down_z(0.0, 1.5)).unwrap();
    assert_eq!((hit.node, hit.distance, hit.triangle), (scene.find("square").unwrap(), 5.0, 1));
    assert!(hit.uv.unwrap().abs_diff_eq(vec2(0.5, 1.0 / 6.0), 1e-5));

    assert_eq!(scene.pick(down_z(2.0, 0.0)), None);
    scene.set_morph_weight(flag, "wide", 1.0).unwrap();
    assert_near(scene.pick(down_z(2.0, 0.0)).unwrap().point, vec3(2.0, 0.0, 0.0));
}

#[test]
fn a_ray_meets_only_what_is_drawn() {
    let (mut scene, square) = staged(&Gltf::square().model());
    let from_behind = Ray::new(Vec3::NEG_Z, Vec3::Z);
    assert_eq!(scene.pick(from_behind), None);
    scene.set_material(square, Material::basic().with_side(Side::Double)).unwrap();
    assert_near(scene.pick(from_behind).unwrap().normal, Vec3::NEG_Z);

    scene.restore_materials(square).unwrap();
    scene.node_mut(square).unwrap().set_scale(vec3(-1.0, 1.0, 1.0));
    assert_near(scene.pick(down_z(0.0, 0.0)).unwrap().normal, Vec3::Z);
    scene.node_mut(square).unwrap().set_visible(false);
    assert_eq!(scene.pick(down_z(0.0, 0.0)), None);
}

#[test]
fn a_pixel_picks_the_nearest_instance() {
    let mut scene = Scene::new();
    let cubes = scene.add(Node::mesh(&Geometry::cube(1.0), &Material::basic()));
    let places = [vec3(2.0, 2.0, -3.0), vec3(2.0, 2.0, 0.0), Vec3::ZERO].map(Mat4::from_translation);
    scene.node_mut(cubes).unwrap().set_instances(&places);
    let camera = Camera::orthographic(8.0);
    let hit = scene.pick(camera.ray(vec2(125.0, 25.0), UVec2::new(200, 100))).unwrap();
    assert_eq!(hit.instance, Some(1));
    assert_near(hit.point, vec3(2.0, 2.0, 0.5));
}

#[test]
fn a_ring_and_a_city_both_fill_the_picture() {
    for (size, aspect) in [(0.02, 2.0), (2000.0, 0.5)] {
        let mut scene = Scene::new();
        let thing = scene.add(Node::mesh(&Geometry::cube(size), &Material::basic()).at(Vec3::X * size * 3.0));
        for lens in [Camera::default(), Camera::orthographic(1.0)] {
            let camera = scene.framing(thing, lens, aspect).unwrap();
            let to_picture =
                camera.projection.matrix(aspect) * camera.view_matrix() * scene.node(thing).unwrap().world_matrix();
            let corners = Geometry::cube(size).attribute("position").unwrap();
            let reach = corners
                .iter()
                .map(|corner| to_picture.project_point3(corner.truncate()).abs())
                .fold(Vec3::ZERO, Vec3::max);
            assert!((reach.x.max(reach.y) - 0.92).abs() < 1e-3 && reach.z < 1.0, "{reach} at size {size}");
            assert!(!matches!(camera.projection, Projection::Perspective { near, far, .. } if far / near > 2000.0));
        }
    }
}
