//! Wide lines, and the drawings for debugging.

use trefoil::prelude::*;
use trefoil::{Bounds, LineCap, LineJoin, Rect};
use trefoil_tests::gltf::Gltf;

use crate::support::{BLACK, BLUE, Canvas, GREEN, RED, at, most_apart};

/// From pixels of a [`Canvas`], counted from its top left.
fn spot(x: f32, y: f32) -> Vec3 {
    vec3(x / 16.0 - 1.0, 1.0 - y / 16.0, 0.0)
}

fn through<const N: usize>(points: [(f32, f32); N]) -> Geometry {
    Geometry::wide_line(points.map(|(x, y)| spot(x, y)))
}

fn pen(width: f32) -> Material {
    Material::wide_line().with("linewidth", width)
}

fn drawn(canvas: &mut Canvas, line: &Geometry, material: &Material) -> Image {
    let picture = canvas.draw(|frame| _ = frame.draw(line, material, Vec3::ZERO));
    assert_eq!(canvas.messages(), [""; 0]);
    picture
}

/// How many pixels' worth of red there is in these columns.
fn ink(picture: &Image, columns: std::ops::Range<u32>) -> f32 {
    let pixels = columns.flat_map(|x| (0..picture.height()).map(move |y| at(picture, x, y)));
    pixels.map(|[red, ..]| f32::from(red) / 255.0).sum()
}

#[track_caller]
fn assert_about(found: f32, right: f32, slack: f32) {
    assert!((found - right).abs() <= slack, "{found} is not {right}");
}

#[test]
fn widths_caps_and_joins_cover_their_true_areas() {
    let (mut canvas, pi) = (Canvas::new(), std::f32::consts::PI);
    let slanted = through([(8.0, 9.3), (24.0, 21.3)]);
    for width in [0.3, 1.0, 2.5, 8.0] {
        let butt = pen(width).with("linecap", LineCap::Butt);
        assert_about(ink(&drawn(&mut canvas, &slanted, &butt), 0..32), 20.0 * width, 0.4);
    }
    for (cap, ends) in [(LineCap::Round, 16.0 * pi), (LineCap::Square, 64.0)] {
        assert_about(ink(&drawn(&mut canvas, &slanted, &pen(8.0).with("linecap", cap)), 0..32), 160.0 + ends, 1.0);
    }
    let corner = through([(4.0, 8.0), (24.0, 8.0), (24.0, 28.0)]);
    let joins = [(LineJoin::Miter, 4.0, 16.0), (LineJoin::Miter, 1.4, 8.0), (LineJoin::Bevel, 4.0, 8.0)];
    for (join, limit, tip) in joins.into_iter().chain([(LineJoin::Round, 4.0, 4.0 * pi)]) {
        let material = pen(8.0).with("linecap", LineCap::Butt).with("linejoin", join).with("miterLimit", limit);
        assert_about(ink(&drawn(&mut canvas, &corner, &material), 0..32), 304.0 + tip, 0.5);
    }
}

#[test]
fn a_translucent_line_is_even_through_its_joins() {
    let ring = (0..=300).map(|step| (0.6 * Vec2::from_angle(step as f32 / 300.0 * std::f32::consts::TAU)).extend(0.0));
    let zigzag = through([(4.0, 26.0), (10.0, 6.0), (16.0, 26.0), (26.0, 26.0), (26.0, 26.0), (26.0, 4.0)]);
    let ring = Geometry::wide_line(ring);
    for samples in [1, 4] {
        let mut canvas = Canvas(Headless::new(32, 32).unwrap().samples(samples));
        for (line, join) in [(&ring, LineJoin::Round), (&zigzag, LineJoin::Miter), (&zigzag, LineJoin::Bevel)] {
            let solid = pen(6.0).with("linejoin", join);
            let [whole, half] = [1.0, 0.5].map(|opacity| drawn(&mut canvas, line, solid.set("opacity", opacity)));
            let reds = whole.rgba().iter().zip(half.rgba()).step_by(4);
            assert_eq!(reds.filter(|(whole, half)| (**whole / 2).abs_diff(**half) > 1).count(), 0, "{join:?}");
        }
        let picture = drawn(&mut canvas, &ring, &pen(6.0));
        assert_about(ink(&picture, 0..32), std::f32::consts::TAU * 9.6 * 6.0, 1.5);
    }
}

#[test]
fn dashes_colours_and_breaks_follow_the_points() {
    let mut canvas = Canvas::new();
    let dashed = pen(2.0).with("linecap", LineCap::Butt).with("dashSize", 0.25).with("gapSize", 0.125);
    let picture = drawn(&mut canvas, &through([(1.0, 16.0), (8.0, 16.0), (17.0, 16.0)]), &dashed);
    let row = String::from_iter((0..19).map(|x| if at(&picture, x, 16)[0] > 127 { '#' } else { '.' }));
    assert_eq!(row, ".####..####..####..");

    let points = [(2.5, Color::RED), (12.5, Color::BLUE), (f32::NAN, Color::RED), (26.5, Color::GREEN)];
    let line = Geometry::wide_line(points.map(|(x, color)| (spot(x, 16.5), color)));
    let picture = drawn(&mut canvas, &line, &pen(4.0));
    assert_eq!([1, 13, 20, 26].map(|x| at(&picture, x, 16)), [RED, BLUE, BLACK, GREEN]);
    assert!(matches!(at(&picture, 7, 16), [187..=188, 0, 187..=188]));
}

#[test]
fn a_line_that_passes_the_camera_keeps_its_width() {
    let mut canvas = Canvas::new();
    let rail = Geometry::wide_line([vec3(-1.0, 0.0, -1000.0), vec3(-1.0, 0.0, 1000.0), vec3(5.0, 3.0, 1000.0)]);
    // In column 4 the rail is 16 / 11.5 away, so a quarter of a unit is 2.875 pixels; its slant adds a little.
    for (material, width) in [(pen(4.0), 4.0), (pen(0.25).with("worldUnits", true), 2.9)] {
        let picture = canvas.draw(|frame| {
            frame.set_camera(Camera::perspective(90.0).with_range(1e-4, 1e4).at(Vec3::ZERO));
            frame.draw(&rail, &material, Vec3::ZERO);
        });
        assert_about(ink(&picture, 4..5), width, 0.05);
        assert_eq!(ink(&picture, 19..32), 0.0);
    }
}

#[test]
fn a_line_seen_end_on_is_the_disc_of_its_nearer_end() {
    let rod = Geometry::wide_line([(-9.0 * Vec3::Z, Color::BLUE), (-2.0 * Vec3::Z, Color::RED)]);
    let picture = Canvas::new().draw(|frame| {
        frame.set_camera(Camera::perspective(90.0).at(Vec3::ZERO));
        frame.draw(&rod, &pen(2.0).with("worldUnits", true), Vec3::ZERO);
    });
    assert_about(ink(&picture, 0..32), 64.0 * std::f32::consts::PI, 1.5);
}

#[test]
fn a_soft_edge_hides_nothing_of_a_line_behind_it() {
    let ends = [spot(2.0, 16.3), spot(30.0, 16.3), spot(16.0, 2.0) - Vec3::Z, spot(16.0, 30.0) - Vec3::Z];
    let picture = drawn(&mut Canvas::new(), &Geometry::wide_segments(ends), &pen(4.0));
    assert!((4..28).all(|y| at(&picture, 16, y) == [255; 3]));
}

#[test]
fn the_faint_edge_of_a_thin_line_leaves_no_dark_speck_in_one_behind_it() {
    let ends = [(0.0, 15.6, 0.5), (32.0, 15.6, 0.5), (0.0, 16.6, 0.0), (32.0, 16.6, 0.0)];
    let lines = Geometry::wide_segments(ends.map(|(x, y, z)| spot(x, y).with_z(z)));
    // A tenth of the pixel is the nearer line's, and nine tenths are the other's.
    assert_about(f32::from(at(&drawn(&mut Canvas::new(), &lines, &pen(1.0)), 16, 16)[0]) / 255.0, 0.91, 0.02);
}

#[test]
fn nodes_viewports_and_targets_draw_alike() -> trefoil::Result<()> {
    let (mut canvas, material) = (Canvas::new(), pen(4.0));
    let plain = Geometry::new().with_attribute("position", [spot(4.0, 8.0), spot(24.0, 8.0), spot(24.0, 28.0)]);
    let line = plain.with_primitive(Primitive::LineLoop).widened();
    let right = drawn(&mut canvas, &through([(4.0, 8.0), (24.0, 8.0), (24.0, 28.0), (4.0, 8.0)]), &material);
    let mut scene = Scene::new();
    let node = scene.add(Node::mesh(&line, &material));
    assert_eq!(scene.bounds(node)?, Bounds { min: spot(4.0, 28.0), max: spot(24.0, 8.0) });
    assert_eq!(most_apart(&canvas.draw(|frame| frame.draw_scene(&mut scene)), &right), 0);

    let target = RenderTarget::new(32, 32);
    let shown = crate::support::painted("uniform sampler2D map;", "texture2D(map, vUv).rgb").with("map", &target);
    let picture = canvas.draw(|frame| {
        frame.draw_to(&target, |frame| frame.draw_scene(&mut scene));
        frame.draw(&Geometry::plane(2.0, 2.0), &shown, Vec3::ZERO);
    });
    assert!(most_apart(&picture, &right) <= 1);

    let inset = Headless::new(80, 50)?.samples(1).frame(|frame| {
        frame.set_camera(Camera::orthographic(2.0));
        frame.viewport(Rect::new(41, 7, 32, 32), |frame| frame.draw_scene(&mut scene));
    })?;
    assert!(most_apart(&Image::from_fn(32, 32, |x, y| inset.pixel(x + 41, y + 7).unwrap())?, &right) <= 1);
    Ok(())
}

#[test]
fn a_user_s_shader_colours_the_line() {
    let source = "varying vec2 vUv; uniform float opacity, uBlue;
        void main() { gl_FragColor = vec4(vUv.x, lineAcross, uBlue * lineDistance, opacity); }";
    let material = Material::wide_line_shader(Shader::fragment(source)).with("linewidth", 10.0).with("uBlue", 0.4);
    let picture = drawn(&mut Canvas::new(), &through([(0.5, 16.5), (20.5, 16.5)]), &material);
    assert!(matches!(at(&picture, 16, 18), [204, 101..=103, 101..=103]), "{:?}", at(&picture, 16, 18));
    assert_eq!(at(&picture, 16, 23), BLACK);

    let (mut canvas, slip) = (Canvas::new(), "void main() {\n    gl_FragColor = lineColour;\n}");
    let broken = Material::wide_line_shader(Shader::fragment(trefoil::Source::new("pen.frag", slip)));
    canvas.draw(|frame| _ = frame.draw(&through([(0.0, 0.0), (9.0, 9.0)]), &broken, Vec3::ZERO));
    let message = canvas.only_message();
    assert!(message.contains("pen.frag:2") && message.contains("lineColor"), "{message}");
}

#[test]
fn a_hundred_thousand_segments_are_one_call_and_none_are_no_fault() {
    let mut canvas = Canvas::new();
    // Most are out of sight, which spares a software driver their pixels.
    let long = Geometry::wide_line((0..=100_000).map(|step| spot(step as f32 - 99_984.0, 16.0)));
    let picture = drawn(&mut canvas, &long, &pen(2.0).with("linecap", LineCap::Butt));
    assert_eq!(canvas.calls(), 1);
    assert_about(ink(&picture, 0..32), 32.0, 0.1);
    for empty in [Geometry::wide_line([Vec3::NAN]), Geometry::wide_segments([Vec3::ZERO; 0])] {
        assert_eq!(ink(&drawn(&mut canvas, &empty, &pen(4.0)), 0..32), 0.0);
    }
}

#[test]
fn a_line_leaves_the_shadows_of_others_alone() {
    let (mut canvas, matte) = (Canvas::new(), Material::lambert());
    let [without, with] = [0.0, 4.0].map(|width| {
        canvas.draw(|frame| {
            frame.light(Light::directional(Color::WHITE, 3.0).with_shadow(), vec3(2.0, 0.0, 2.0));
            frame.draw(&Geometry::plane(2.0, 2.0), &matte, Vec3::NEG_Z);
            frame.draw(&Geometry::cube(0.4), &matte, vec3(0.5, 0.0, 0.0));
            if width > 0.0 {
                frame.draw(&through([(0.0, 2.0), (32.0, 2.0)]), &pen(width), Vec3::ZERO);
            }
        })
    });
    assert_eq!((at(&without, 8, 16), at(&with, 8, 16)), (BLACK, BLACK));
    assert_eq!((at(&with, 8, 2), at(&with, 8, 28)), ([255; 3], at(&without, 8, 28)));
}

#[test]
fn drawings_for_debugging_share_a_call_and_last_one_frame() {
    let mut canvas = Canvas::new();
    let picture = canvas.draw(|frame| {
        frame.draw_box(Bounds { min: spot(2.0, 12.0), max: spot(12.0, 2.0) }, Color::RED);
        frame.transformed(spot(24.0, 8.0), |frame| frame.draw_sphere(Vec3::ZERO, 0.375, Color::GREEN));
        frame.draw_arrow(spot(2.0, 20.0), spot(30.0, 20.0), Color::BLUE);
        frame.draw_lights();
        frame.light(Light::spot(Color::RED, 1.0).with_cone(0.1, 0.0).aimed_at(spot(30.0, 28.0)), spot(2.0, 28.0));
    });
    let pixels = [(2, 7), (7, 7), (29, 8), (10, 20), (4, 28)];
    assert_eq!((pixels.map(|(x, y)| at(&picture, x, y)), canvas.calls()), ([RED, BLACK, GREEN, BLUE, RED], 1));
    assert_eq!(ink(&canvas.draw(|_| {}), 0..32), 0.0);
}

#[test]
fn each_kind_of_light_shows_its_shape_and_its_direction() {
    let mut canvas = Canvas::new();
    let mut drawn = |light: Light, turn: Quat| {
        canvas.draw(|frame| {
            frame.light(light, (Vec3::ZERO, turn));
            frame.draw_lights();
        })
    };
    let lit = |picture: &Image, pixels: [(u32, u32); 3]| pixels.map(|(x, y)| at(picture, x, y));
    let (panel, level) = (Light::rect(Color::RED, 5.0, 1.5, 0.5), Quat::IDENTITY);
    assert_eq!(lit(&drawn(panel, level), [(4, 16), (16, 12), (16, 4)]), [RED, RED, BLACK]);
    let upright = Quat::from_rotation_z(std::f32::consts::FRAC_PI_2);
    assert_eq!(lit(&drawn(panel, upright), [(4, 16), (12, 16), (16, 4)]), [BLACK, RED, RED]);
    let from_the_side = drawn(panel.aimed_at(Vec3::X), level);
    assert_eq!(lit(&from_the_side, [(19, 16), (13, 16), (16, 13)]), [RED, BLACK, RED]);

    let sun = drawn(Light::directional(Color::BLUE, 1.0).aimed_at(Vec3::NEG_X), level);
    assert_eq!(lit(&sun, [(8, 16), (24, 16), (16, 8)]), [BLUE, BLACK, BLACK]);
    let sky = drawn(Light::hemisphere(Color::BLUE, Color::GREEN, 1.0).aimed_at(Vec3::NEG_Y), level);
    assert_eq!(lit(&sky, [(16, 13), (16, 18), (8, 16)]), [BLUE, GREEN, BLACK]);
    let mut lamp = Light::point(Color::GREEN, 1.0);
    lamp.distance = 0.75;
    assert_eq!(lit(&drawn(lamp, level), [(24, 24), (21, 21), (30, 16)]).map(|rgb| rgb != BLACK), [true, false, false]);
}

#[test]
fn skeletons_and_normals_follow_the_pose() -> trefoil::Result<()> {
    let (mut canvas, mut scene) = (Canvas::new(), Scene::new());
    let flag = scene.add(Gltf::flag().model().scaled(Vec3::splat(0.25)));
    scene.play(flag, "Lift")?.seek(0.5).pause();
    let picture = canvas.draw(|frame| {
        frame.draw(&Geometry::plane(2.0, 2.0), &crate::support::flat(Color::RED), Vec3::Z);
        frame.draw_skeleton(&scene, flag).unwrap();
    });
    assert_eq!((at(&picture, 16, 12)[1] > 200, at(&picture, 16, 9)), (true, RED));

    // The top corners, 4 pixels above the tip at rest, turn to face the right.
    let tip = scene.find("tip")?;
    scene.node_mut(tip)?.set_rotation(Quat::from_rotation_y(std::f32::consts::FRAC_PI_2));
    let picture = canvas.draw(|frame| frame.draw_normals(&scene, flag, 0.5).unwrap());
    assert!(matches!(at(&picture, 22, 8), [255, 127..=128, 127..=128]), "{:?}", at(&picture, 22, 8));
    assert_eq!([at(&picture, 27, 8), at(&picture, 12, 8)], [BLACK; 2]);
    Ok(())
}
