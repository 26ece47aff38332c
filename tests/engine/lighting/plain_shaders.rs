//! Shaders with the usual one-line `gl_Position`, in a lit scene.

use super::*;

const VERTEX: &str = "
    uniform vec3 shift;
    varying vec3 vNormal;
    varying vec2 vUv;
    void main() {
        vNormal = normalMatrix * normal;
        vUv = uv;
        gl_Position = projectionMatrix * modelViewMatrix * vec4(position + shift, 1.0);
    }";

fn plain(body: &str) -> Material {
    let head = "#include <lighting>\nvarying vec3 vNormal; varying vec2 vUv;";
    Material::shader(Shader::new(VERTEX, format!("{head}\nvoid main() {{ {body}\n#include <colorspace_fragment>\n}}")))
}

#[test]
fn a_shadow_follows_the_shaders_displacement() {
    let (ball, shift) = (Geometry::sphere(0.6), vec3(0.7, 0.4, 0.0));
    let displaced = in_yard(&ball, &plain("gl_FragColor = vec4(1.0);").with("shift", shift), Vec3::ZERO);
    assert_same(&displaced, &in_yard(&ball, &Material::basic(), shift));
    let unshadowed = picture(|frame| {
        yard(frame);
        frame.draw(&ball, &Material::basic(), shift).set_cast_shadow(false);
    });
    assert_differs(&displaced, &unshadowed);
}

#[test]
fn a_shadow_follows_the_shaders_discard() {
    let cut = plain("if (vUv.x > 0.5) discard; gl_FragColor = vec4(1.0);").with_side(Side::Double);
    let half =
        in_yard(&Geometry::plane(1.0, 2.0), &Material::basic().with_side(Side::Double), (vec3(-0.5, 0.0, 0.0), flat()));
    assert_same(&in_yard(&Geometry::plane(2.0, 2.0), &cut, flat()), &half);
}

#[test]
fn one_call_gives_all_the_light_and_shadow_that_the_standard_material_gets() {
    let called = plain("gl_FragColor = vec4(lighting(vec3(0.9, 0.5, 0.2), vNormal, 0.4, 0.3), 1.0);");
    let built_in =
        Material::standard().with("color", Color::linear(0.9, 0.5, 0.2)).with("roughness", 0.4).with("metalness", 0.3);
    let cameras = [Camera::perspective(45.0), Camera::orthographic(4.0).with_range(0.0, 20.0)];
    let mut headless = Headless::new(SIZE, SIZE).unwrap().samples(1);
    let (sky, ball) = (texture(8, |x, _| 20 * x as u8), Geometry::sphere(0.4));
    for camera in cameras {
        let mut draw = |material: &Material, receives| {
            let inset = |frame: &mut Frame| {
                frame.set_camera(camera.at(vec3(0.0, 3.0, 4.0)).looking_at(Vec3::ZERO));
                frame.surroundings().environment = Some(sky.clone());
                frame.light(Light::directional(Color::WHITE, 1.0).with_shadow(), vec3(-3.0, 4.0, 1.0));
                frame.light(Light::point(Color::CYAN, 6.0).with_shadow(), vec3(1.0, 2.5, -1.0));
                frame.light(Light::spot(Color::RED, 15.0).with_cone(0.5, 0.3).with_shadow(), vec3(2.0, 3.0, 2.0));
                frame.light(Light::hemisphere(Color::BLUE, Color::GREEN, 0.3), Vec3::Y);
                frame.draw(&ball, material, Vec3::Y);
                frame.draw(&Geometry::cuboid(4.0, 0.1, 4.0), material, Vec3::ZERO).set_receive_shadow(receives);
            };
            headless.frame(|frame| frame.viewport(trefoil::Rect::new(10, 4, 80, 84), inset)).unwrap()
        };
        let lit = draw(&called, true);
        assert_same(&lit, &draw(&built_in, true));
        assert_differs(&lit, &draw(&called, false));
    }
    assert!(headless.renderer().take_errors().is_empty());
}

#[test]
fn with_no_normal_it_is_flat_shaded_and_with_no_light_it_is_in_the_studio() {
    let draw = |material: Material| {
        picture(|frame| _ = frame.draw(&Geometry::cube(1.0), &material, Quat::from_rotation_y(0.6)))
    };
    let called = draw(plain("gl_FragColor = vec4(lighting(vec3(1.0)), 1.0);"));
    assert_same(&called, &draw(Material::standard()));
    assert!(at(&called, 0.45, 0.55)[0] > 100);
}
