//! Rectangular lights, probes and spot lights' maps.

use std::f32::consts::{FRAC_PI_2, PI};

use trefoil::LightProbe;

use super::*;

/// Each way to ask for a white matte surface, with the share that its gloss leaves of light from all around.
fn matte_materials() -> [(Material, f32); 6] {
    let own =
        "#include <lighting>\nvoid main() { gl_FragColor = linearToOutputTexel(vec4(lighting(vec3(1.0)), 1.0)); }";
    let patch = || glsl!("#pragma after <color_fragment>\ndiffuseColor.a = 1.0;");
    [
        (Material::lambert(), 1.0),
        (Material::lambert().with_hooks(patch()), 1.0),
        (Material::standard(), 0.98),
        (Material::standard().with_hooks(patch()), 0.98),
        (Material::physical(), 0.98),
        (Material::shader(Shader::fragment(own)), 0.98),
    ]
}

#[test]
fn a_rectangle_lights_every_material_by_its_form_factor() {
    let lit = |material: &Material, turn: Quat| {
        let seen = picture(|frame| {
            fill(frame, material);
            frame.light(Light::rect(Color::WHITE, 0.5, 2.0, 2.0), turn);
        });
        at(&seen, 0.5, 0.5)
    };
    // A square of 2 by 2 at a distance of 1 fills 0.554 of what a surface sees. A gloss adds a little.
    for (material, left) in matte_materials() {
        assert_near(lit(&material, Quat::IDENTITY), gray(0.5 * 0.554 / left));
    }
    assert_near(lit(&Material::toon(), Quat::IDENTITY), gray(0.5 * 0.554));
    assert_eq!(lit(&Material::lambert(), Quat::from_rotation_y(PI)), [0; 3]);
}

#[test]
fn a_smooth_surface_mirrors_a_rectangle_as_it_is_turned() {
    let metal = Material::standard().with("metalness", 1.0).with("roughness", 0.0);
    let shiny = Material::phong().with("color", Color::BLACK).with("specular", Color::WHITE).with("shininess", 1e5);
    for material in [metal, shiny] {
        let mut scene = Scene::new();
        scene.add(Light::rect(Color::WHITE, 0.5, 1.5, 0.4).at(Vec3::ZERO).rotated(Quat::from_rotation_z(FRAC_PI_2)));
        let seen = picture(|frame| {
            fill(frame, &material);
            frame.draw_scene(&mut scene);
        });
        assert_near(at(&seen, 0.5, 0.25), gray(0.5));
        assert!(at(&seen, 0.25, 0.5)[0] < 8);
    }
}

#[test]
fn an_even_probe_is_an_ambient_light() {
    let mut coefficients = [Vec3::ZERO; 9];
    coefficients[0] = Vec3::splat(0.25 * (4.0 * PI).sqrt());
    let mut probe = LightProbe::new(coefficients);
    probe.intensity = 2.0;
    for (material, _) in matte_materials() {
        let probed = picture(|frame| {
            fill(frame, &material);
            frame.light_probe(&probe);
        });
        assert_near(at(&probed, 0.5, 0.5), gray(0.5));
    }
}

#[test]
fn a_probe_of_an_environment_lights_a_ball_as_the_environment_does() {
    let colors =
        Image::from_fn(64, 32, |x, y| [4 * x as u8, 255 - 8 * y as u8, if x % 32 < 16 { 200 } else { 60 }, 255]);
    let environment = Texture::new(colors.unwrap());
    let ball = |light: &dyn Fn(&mut Frame)| {
        picture(|frame| {
            frame.set_camera(Camera::orthographic(2.0).at(vec3(1.0, 0.5, 0.7)).looking_at(Vec3::ZERO));
            frame.draw(&Geometry::sphere(1.0), &Material::lambert(), Vec3::ZERO);
            light(frame);
        })
    };
    let probe = LightProbe::from_environment(&environment).unwrap();
    let probed = ball(&|frame| frame.light_probe(&probe));
    assert_same(&probed, &ball(&|frame| frame.surroundings().environment = Some(environment.clone())));
    assert!(at(&probed, 0.5, 0.1)[1] > at(&probed, 0.5, 0.9)[1] + 30);
}

#[test]
fn a_probe_captures_what_is_drawn_around_its_place() {
    let glow = Material::basic().with("color", Color::RED * 3.0);
    let capture =
        |place| LightProbe::capture(place, |frame| _ = frame.draw(&Geometry::cube(2.0), &glow, 10.0 * Vec3::X));
    let [whole, y, z, x, ..] = capture(8.0 * Vec3::X).unwrap().coefficients;
    // One face of a cube is a sixth of the sphere, and its form factor is 0.554.
    assert!(whole.abs_diff_eq(Vec3::X * 3.0 * 0.2821 * 4.0 * PI / 6.0, 0.01), "{whole}");
    assert!(x.abs_diff_eq(Vec3::X * 3.0 * 0.4886 * 0.554 * PI, 0.02) && y.length() + z.length() < 0.01, "{x}");
    assert!(capture(12.0 * Vec3::X).unwrap().coefficients[3].x < -2.0);
}

#[test]
fn a_probe_from_json_has_three_js_names_in_a_shader() {
    let mut sh = [0.0; 27];
    (sh[0], sh[7]) = (1.0, 0.5);
    let json = serde_json::json!({"object": {"type": "LightProbe", "intensity": 0.5, "sh": sh}});
    let mut scene = trefoil::Loader::new().three_scene_from_bytes(json.to_string().as_bytes()).unwrap().scene;
    let own = Material::shader(Shader::fragment(
        "#include <lights_pars_begin>
         void main() { gl_FragColor = vec4(getLightProbeIrradiance(lightProbe, vec3(0, 0, 1)), 1.0); }",
    ));
    let seen = picture(|frame| {
        fill(frame, &own);
        frame.draw_scene(&mut scene);
    });
    assert_near(at(&seen, 0.5, 0.5), [113, 65, 0]);
}

#[test]
fn a_spot_light_projects_its_map_upright_with_or_without_a_shadow() {
    let slide = Image::from_fn(2, 2, |x, y| [255 * x as u8, 255 * y as u8, 0, 255]).unwrap();
    let (slide, spot) = (Texture::new(slide).with_filter(Filter::Nearest), Light::spot(Color::WHITE, 40.0));
    let corners = |seen: &Image| [(0.3, 0.3), (0.7, 0.3), (0.3, 0.7)].map(|(x, y)| at(seen, x, y));
    for ((material, _), spot) in matte_materials().into_iter().zip([spot, spot.with_shadow()].into_iter().cycle()) {
        let seen = picture(|frame| {
            fill(frame, &material);
            frame.light(Light::spot(Color::BLACK, 1.0).with_shadow(), Vec3::Z);
            frame.light_with_map(spot, &slide, Vec3::Z);
        });
        assert_eq!(corners(&seen), [[0, 0, 0], [255, 0, 0], [0, 255, 0]]);
    }

    let mut scene = Scene::new();
    let (spot, bulb) = (scene.add(spot.at(Vec3::Z)), scene.add(Light::point(Color::BLACK, 1.0)));
    assert!(scene.set_light_map(bulb, Some(&slide)).unwrap_err().to_string().contains("no spot light"));
    for (map, top_left) in [(Some(&slide), [0; 3]), (None, [255; 3])] {
        scene.set_light_map(spot, map).unwrap();
        let seen = picture(|frame| {
            fill(frame, &Material::lambert());
            frame.draw_scene(&mut scene);
        });
        assert_eq!(corners(&seen)[0], top_left);
    }
}

#[test]
fn maps_past_the_limit_are_refused_once() {
    let slide = texture(2, |_, _| 0);
    let (seen, errors) = try_picture(|frame| {
        fill(frame, &Material::lambert());
        (0..9).for_each(|_| frame.light_with_map(Light::spot(Color::WHITE, 2.0 * PI), &slide, Vec3::Z));
    });
    assert_near(at(&seen, 0.5, 0.5), gray(0.5));
    assert!(matches!(&errors[..], [error] if error.contains("lights with maps: the limit is 8")), "{errors:?}");
}
