use std::f32::consts::PI;

use super::*;

fn under_sun(material: &Material, toward: Vec3) -> Image {
    picture(|frame| {
        frame.light(Light::directional(Color::WHITE, PI), toward);
        fill(frame, material);
    })
}

#[test]
fn a_bump_map_tilts_the_normal_by_its_rise_from_pixel_to_pixel() {
    // Two levels of 255 a pixel, scaled to a slope of a half.
    let ramp = Material::lambert().with("bumpMap", texture(SIZE, |x, _| 2 * x as u8)).with("bumpScale", 255.0 / 4.0);
    let normal = vec3(-0.5, 0.0, 1.0).normalize();
    for toward in [vec3(1.0, 0.0, 1.0), vec3(-1.0, 0.0, 1.0), vec3(0.0, 1.0, 1.0)] {
        assert_near(at(&under_sun(&ramp, toward), 0.5, 0.5), gray(normal.dot(toward.normalize())));
    }
}

#[test]
fn a_map_has_its_own_transform_and_uv_set() {
    let halves = || texture(2, |x, _| 255 * x as u8).with_filter(Filter::Nearest).with_mipmaps(None);
    let draw = |map: Texture| {
        let plane = Geometry::plane(2.0, 2.0).with_attribute("uv2", vec![Vec2::X, Vec2::X, Vec2::ZERO, Vec2::ZERO]);
        let picture = picture(|frame| {
            frame.set_camera(Camera::orthographic(2.0));
            frame.draw(&plane, &Material::basic().with("map", map), Vec3::ZERO);
        });
        [(0.25, 0.25), (0.75, 0.25), (0.25, 0.75)].map(|(x, y)| at(&picture, x, y)[0])
    };
    assert_eq!(draw(halves()), [0, 255, 0]);
    assert_eq!(draw(halves().with_channel(2)), [255, 255, 0]);
    assert_eq!(
        draw(halves().with_wrap(Wrap::Repeat, Wrap::Repeat).with_transform(Mat3::from_translation(Vec2::X * 0.5))),
        [255, 0, 255]
    );
}

#[test]
fn defines_follow_values_that_are_set_and_unset_later() {
    let material = Material::basic().with("opacity", 0.4);
    let middle = || at(&picture(|frame| fill(frame, &material)), 0.5, 0.5)[0];
    material.set("map", texture(1, |_, _| 0));
    assert_eq!(middle(), 0);
    material.unset("map").set("alphaTest", 0.0);
    assert_eq!(middle(), 255);
    material.set("alphaTest", 0.5);
    assert_eq!(middle(), 0);
}

#[test]
fn a_property_that_the_material_lacks_is_reported_and_one_that_is_idle_is_not() {
    let errors = |material: Material| try_picture(|frame| fill(frame, &material)).1.join("\n");
    assert!(errors(Material::standard().with("roughnes", 0.5)).contains("did you mean `roughness`"));
    assert!(errors(Material::standard().with("clearcoat", 1.0)).contains("`clearcoat` was set"));
    assert_eq!(
        errors(Material::physical().with("clearcoat", 0.0).with("thickness", 1.0).with("flatShading", true)),
        ""
    );
}

#[test]
fn specular_glossiness_is_a_dielectric_by_another_name() {
    let older = Material::specular_glossiness().with("specular", Vec3::splat(0.04)).with("glossiness", 0.7);
    let ball = Geometry::sphere(0.9);
    assert_same(
        &in_yard(&ball, &older, Vec3::ZERO),
        &in_yard(&ball, &Material::standard().with("roughness", 0.3), Vec3::ZERO),
    );
}

#[test]
fn clipping_planes_cut_their_union_or_their_intersection() {
    let planes = [vec4(1.0, 0.0, 0.0, 0.0), vec4(0.0, 1.0, 0.0, 0.0)];
    let corners = |material: Material, scene_planes: &[Vec4]| {
        let picture = picture(|frame| {
            frame.surroundings().clipping_planes = scene_planes.to_vec();
            fill(frame, &material);
        });
        [(0.25, 0.25), (0.75, 0.25), (0.25, 0.75), (0.75, 0.75)].map(|(x, y)| at(&picture, x, y)[0] / 255)
    };
    let clipped = || Material::basic().with_clipping_planes(&planes);
    assert_eq!(corners(clipped(), &[]), [0, 1, 0, 0]);
    assert_eq!(corners(clipped().with("clipIntersection", true), &[]), [1, 1, 0, 1]);
    assert_eq!(corners(clipped().with_clipping_planes(&[]), &planes[..1]), [0, 1, 0, 1]);
}

#[test]
fn clipping_is_in_the_world_and_cuts_the_shadow_if_asked() {
    let sheet = || Material::standard().with_side(Side::Double);
    let clipped = || sheet().with_clipping_planes(&[vec4(-1.0, 0.0, 0.0, 0.5)]);
    let draw = |material| in_yard(&Geometry::plane(2.0, 2.0), &material, (vec3(0.5, 0.0, 0.0), flat()));
    let half = in_yard(&Geometry::plane(1.0, 2.0), &sheet(), flat());
    assert_same(&draw(clipped().with("clipShadows", true)), &half);
    assert_differs(&draw(clipped()), &half);
}

#[test]
fn line_distances_make_dashes() {
    let line = Geometry::new().with_attribute("position", vec![vec3(-1.0, -0.01, 0.0), vec3(1.0, -0.01, 0.0)]);
    line.set_primitive(Primitive::LineStrip).compute_line_distances();
    let picture = picture(|frame| {
        frame.set_camera(Camera::orthographic(2.0));
        frame.draw(&line, &Material::dashed_line().with("dashSize", 0.5).with("gapSize", 0.5), Vec3::ZERO);
    });
    assert_eq!([0.1, 0.4, 0.6, 0.9].map(|x| at(&picture, x, 0.5)[0]), [255, 0, 255, 0]);
}

#[test]
fn glass_shows_what_is_behind_it_with_no_light_at_all() {
    let glass = Material::physical().with("transmission", 1.0).with("roughness", 0.0).with("ior", 1.0);
    let picture = picture(|frame| {
        fill(frame, &Material::basic().with("color", Color::linear(0.5, 0.0, 0.0)));
        frame.draw(&Geometry::plane(1.0, 1.0), &glass, Vec3::ZERO);
    });
    assert!(at(&picture, 0.5, 0.5)[0].abs_diff(gray(0.5)[0]) < 4 && at(&picture, 0.5, 0.5)[1] < 10);
}

#[test]
fn the_studio_lights_a_scene_until_it_has_a_light_or_says_no() {
    for material in
        [Material::lambert(), Material::phong(), Material::toon(), Material::standard().with("metalness", 1.0)]
    {
        let middle = |prepare: fn(&mut Scene)| {
            let mut scene = Scene::new();
            scene.add(Node::mesh(&Geometry::sphere(1.0), &material));
            prepare(&mut scene);
            at(&picture(|frame| frame.draw_scene(&mut scene)), 0.5, 0.5)[0]
        };
        assert!(middle(|_| ()) > 120);
        assert_eq!(middle(|scene| scene.surroundings.studio = false), 0);
        assert_eq!(middle(|scene| _ = scene.add(Light::ambient(Color::BLACK, 1.0))), 0);
    }
}
