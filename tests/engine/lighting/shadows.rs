use super::*;

/// From above: a ball over a wide floor, lit from the left at 45 degrees, so that its shadow lies right of the middle.
fn ball_and_floor(light: Light, center: DVec3, scale: f32, bulb: bool) -> Image {
    let place = |offset: Vec3| center + (offset * scale).as_dvec3();
    let (mut scene, matte) = (Scene::new(), Material::lambert());
    scene.add(Node::mesh(&Geometry::plane(500.0 * scale, 500.0 * scale), &matte).rotated(flat()).at(center));
    let ball = scene.add(Node::mesh(&Geometry::sphere(0.3 * scale), &matte).at(place(Vec3::Y)));
    let lamp = scene.add(light.with_shadow().at(place(vec3(-4.0, 5.0, 0.0))));
    scene.set_light_target(lamp, Some(ball)).unwrap();
    if bulb {
        scene.add_to(lamp, Node::mesh(&Geometry::sphere(0.7 * scale), &Material::basic())).unwrap();
    }
    let camera =
        Camera::orthographic(4.0 * scale).with_range(0.0, 4.0 * scale).at(place(Vec3::Y * 2.0)).looking_at(center);
    picture(|frame| {
        frame.set_camera(camera);
        frame.draw_scene(&mut scene);
    })
}

#[test]
fn a_suns_shadow_fits_a_scene_of_any_size_anywhere() {
    let sun = Light::directional(Color::WHITE, std::f32::consts::PI);
    let usual = ball_and_floor(sun, DVec3::ZERO, 1.0, false);
    // The shadow is an ellipse from x = 0.576 to 1.424, and sharp although the floor is wide.
    let across = |x: f32| at(&usual, 0.5 + x / 4.0, 0.5);
    [0.65, 1.0, 1.35].into_iter().for_each(|x| assert_near(across(x), [0; 3]));
    [0.5, 1.5, -1.0].into_iter().for_each(|x| assert_near(across(x), gray(0.5_f32.sqrt())));
    for (center, scale) in [(DVec3::ZERO, 0.01), (DVec3::ZERO, 1000.0), (DVec3::splat(3e6), 1.0)] {
        assert_same(&usual, &ball_and_floor(sun, center, scale, false));
    }
}

#[test]
fn a_lamp_shines_out_of_its_own_bulb() {
    for lamp in [Light::point(Color::WHITE, 100.0), Light::spot(Color::WHITE, 100.0)] {
        let picture = ball_and_floor(lamp, DVec3::ZERO, 1.0, true);
        assert_near(at(&picture, 0.75, 0.5), [0; 3]);
        assert!(at(&picture, 0.75, 0.2)[0] > 150);
        assert_same(&picture, &ball_and_floor(lamp, DVec3::ZERO, 1.0, false));
    }
}

#[test]
fn a_double_sided_sheet_does_not_speckle_itself() {
    let draw = |light: Light| {
        picture(|frame| {
            frame.light(light, vec3(-3.0, 2.0, 1.0));
            frame.draw(&Geometry::plane(3.0, 3.0), &Material::lambert().with_side(Side::Double), flat());
        })
    };
    for light in
        [Light::directional(Color::WHITE, 3.0), Light::spot(Color::WHITE, 40.0), Light::point(Color::WHITE, 40.0)]
    {
        assert_same(&draw(light.with_shadow()), &draw(light));
    }
}

#[test]
fn the_dark_side_of_a_toon_ball_is_evenly_dark_and_no_light_leaks_under_it() {
    let mut sun = Light::directional(Color::WHITE, 3.0);
    sun.shadow = Some(trefoil::Shadow::new(32));
    let draw = |floor: f32| {
        picture(|frame| {
            frame.light(sun, -Vec3::Z);
            frame.set_camera(Camera::orthographic(2.0));
            frame.draw(&Geometry::sphere(1.0), &Material::toon(), Vec3::ZERO);
            // It faces the sun from just behind the ball, and shows its light on the side that the camera sees.
            let under = Material::lambert().with_hooks("void vertex(inout Vertex v) { v.normal = -v.normal; }");
            frame.draw(&Geometry::plane(floor, floor), &under, Vec3::Z * 1.03).set_cast_shadow(false);
        })
    };
    for picture in [draw(0.0), draw(1.0)] {
        assert!((0..400).all(|index| at(&picture, 0.3 + 0.02 * (index % 20) as f32, 0.3 + 0.02 * (index / 20) as f32) == [0; 3]));
    }
}

#[test]
fn lights_that_come_and_go_leave_no_gl_objects() {
    let mut headless = Headless::new(16, 16).unwrap();
    let (cube, matte) = (Geometry::cube(1.0), Material::lambert());
    let mut count_after = |light: Light| {
        let draw = |frame: &mut Frame| {
            frame.light(light, Vec3::ONE * 3.0);
            frame.draw(&cube, &matte, Vec3::ZERO);
        };
        (0..2).for_each(|_| headless.render(draw).unwrap());
        headless.renderer().stats().gl_objects
    };
    let bulb = Light::point(Color::WHITE, 9.0);
    let rounds = [0; 3].map(|_| (count_after(bulb.with_shadow()), count_after(bulb)));
    assert!(rounds[1] == rounds[2] && rounds[2].1 < rounds[2].0, "{rounds:?}");
}
