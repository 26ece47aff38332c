//! Order-independent transparency, against pictures whose surfaces are cut and sorted exactly.

use std::f32::consts::{PI, TAU};

use trefoil::prelude::*;
use trefoil::{Cause, Rect};

use crate::support::{Canvas, at, flat, middle, most_apart};

const COLORS: [Color; 4] = [Color::RED, Color::GREEN, Color::BLUE, Color::WHITE];

fn veil(color: Color, alpha: f32) -> Material {
    let shader = Shader::fragment("uniform vec4 tint; void main() { gl_FragColor = tint; }");
    Material::shader(shader)
        .with("tint", Vec3::from(color).extend(alpha))
        .with_transparent(true)
        .with_side(Side::Double)
}

/// Sheets that all cross on the y axis, with an opaque bar in front and a ball behind. With `is_cut` each is drawn as
/// two halves, in the order that is right for every pixel.
fn fan(frame: &mut Frame, materials: &[Material], turn: f32, is_cut: bool) {
    frame.set_camera(Camera::perspective(40.0).at(vec3(0.0, 1.5, 4.0)).looking_at(Vec3::ZERO));
    frame.draw(&Geometry::cube(0.4), &flat(Color::ORANGE), vec3(0.4, 0.5, 1.5));
    frame.draw(&Geometry::sphere(0.6), &flat(Color::CYAN), vec3(-0.6, -0.4, -1.2));
    for (index, material) in materials.iter().enumerate() {
        let angle = turn + PI * index as f32 / materials.len() as f32;
        if !is_cut {
            frame.draw(&Geometry::plane(2.0, 2.0), material, Quat::from_rotation_y(angle));
            continue;
        }
        for half in [angle, angle + PI] {
            let (rotation, outwards) = (Quat::from_rotation_y(angle), Quat::from_rotation_y(half) * Vec3::X);
            frame.draw(&Geometry::plane(1.0, 2.0), material, (0.5 * outwards, rotation)).set_render_order(outwards.z);
        }
    }
    if !is_cut {
        frame.order_independent_transparency();
    }
}

fn draw(headless: &mut Headless, code: impl FnOnce(&mut Frame)) -> Image {
    let picture = headless.frame(code).unwrap();
    let errors = headless.renderer().take_errors();
    assert!(errors.is_empty(), "{errors:?}");
    picture
}

/// How many pixels differ by more than `slack` in some channel.
fn wrong_pixels(a: &Image, b: &Image, slack: u8) -> usize {
    let pairs = a.rgba().chunks(4).zip(b.rgba().chunks(4));
    pairs.filter(|(a, b)| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > slack)).count()
}

fn unwritten(materials: impl IntoIterator<Item = Material>) -> Vec<Material> {
    materials.into_iter().map(|material| material.with_depth_write(false)).collect()
}

#[test]
fn crossing_sheets_look_as_if_cut_and_sorted_from_every_side() {
    let mut headless = Headless::new(64, 64).unwrap().samples(1);
    for alpha in [0.3, 0.95] {
        let materials = COLORS.map(|color| veil(color, alpha));
        for turn in (0..5).map(|step| 0.1 + TAU * step as f32 / 5.0) {
            let [exact, peeled] = [true, false].map(|is_cut| draw(&mut headless, |f| fan(f, &materials, turn, is_cut)));
            assert!(wrong_pixels(&exact, &peeled, 1) <= 4, "{alpha} at {turn}: {}", wrong_pixels(&exact, &peeled, 1));
        }
    }
}

#[test]
fn with_msaa_there_are_no_seams_and_edges_stay_smooth() {
    let (mut headless, materials) = (Headless::new(64, 64).unwrap(), [veil(Color::RED, 0.6), veil(Color::BLUE, 0.6)]);
    let [exact, peeled] = [true, false].map(|is_cut| draw(&mut headless, |frame| fan(frame, &materials, 0.6, is_cut)));
    assert!(wrong_pixels(&exact, &peeled, 2) <= 8, "{}", wrong_pixels(&exact, &peeled, 2));

    // A ball is drawn backs first, so it is right without the switch too, at each of its triangles' edges.
    let glass = Material::normal().with("opacity", 0.6).with_transparent(true).with_side(Side::Double);
    let ball = |frame: &mut Frame| _ = frame.draw(&Geometry::sphere(1.0), &glass, Vec3::ZERO);
    let (plain, peeled) =
        (draw(&mut headless, ball), draw(&mut headless, |f| ball(f.order_independent_transparency())));
    assert_eq!(wrong_pixels(&plain, &peeled, 12), 0);
}

#[test]
fn each_kind_of_material_and_blending_keeps_its_meaning() {
    let raw = Shader::new(
        "attribute vec3 position; uniform mat4 projectionMatrix, modelViewMatrix;
        void main() { gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0); }",
        "precision mediump float; void main() { gl_FragColor = vec4(0.9, 0.1, 0.5, 0.5); }",
    );
    let holed = "out vec4 color; void main() { if (mod(gl_FragCoord.x, 6.0) < 2.0) discard; color = vec4(0.2, 0.9, 0.1, 0.7); }";
    let deep = "void main() { gl_FragDepth = gl_FragCoord.z; gl_FragColor = vec4(0.1, 0.3, 1.0, 0.6); }";
    let others = [
        Material::shader(raw.raw()),
        Material::shader(Shader::fragment(holed)),
        Material::shader(Shader::fragment(deep)),
        Material::standard().with("color", Color::ORANGE).with("opacity", 0.6),
    ];
    let blended = [
        veil(Color::BLUE, 0.6),
        veil(Color::RED, 0.5).with_blending(Blending::Additive),
        veil(Color::hex(0x80ffc0), 1.0).with_blending(Blending::Multiply),
        veil(Color::GREEN * 0.4, 0.4).with_premultiplied_alpha(true),
    ];
    let mut headless = Headless::new(64, 64).unwrap().samples(1);
    for materials in [others, blended] {
        let materials = unwritten(materials.map(|material| material.with_transparent(true).with_side(Side::Double)));
        let [exact, peeled] = [true, false].map(|is_cut| draw(&mut headless, |f| fan(f, &materials, 0.3, is_cut)));
        assert!(wrong_pixels(&exact, &peeled, 1) <= 4, "{}", wrong_pixels(&exact, &peeled, 1));
    }
}

#[test]
fn it_holds_in_targets_viewports_post_effects_and_on_a_transparent_background() {
    let (materials, target) = ([veil(Color::RED, 0.7), veil(Color::GREEN, 0.7)], RenderTarget::new(40, 72));
    type Place<'a> = &'a dyn Fn(&mut Frame, &dyn Fn(&mut Frame));
    let places: [Place; 5] = [
        &|frame, fan| {
            frame.draw_to(&target, fan);
            frame.draw(&Geometry::plane(2.0, 2.0), &Material::basic().with("map", &target), Vec3::ZERO);
        },
        &|frame, fan| {
            frame.viewport(Rect::new(-6, 3, 40, 50), fan);
            frame.viewport(Rect::new(34, 20, 40, 40), fan);
        },
        &|frame, fan| fan(frame.post(Bloom::default())),
        &|frame, fan| fan(frame.post_linear(Bloom::default())),
        &|frame, fan| {
            frame.surroundings().background = Some(Background::Transparent);
            fan(frame);
        },
    ];
    let mut headless = Headless::new(64, 64).unwrap().samples(1);
    for (number, place) in places.iter().enumerate() {
        let [exact, peeled] = [true, false].map(|is_cut| {
            draw(&mut headless, |frame| {
                frame.set_camera(Camera::screen());
                place(frame, &|frame| fan(frame, &materials, 0.7, is_cut));
            })
        });
        assert!(wrong_pixels(&exact, &peeled, 2) <= 8, "place {number}: {}", wrong_pixels(&exact, &peeled, 2));
    }
}

#[test]
fn layers_past_the_sixth_and_in_one_plane_are_all_blended_in_the_usual_order() {
    let (mut canvas, sheet) = (Canvas::new(), Geometry::plane(2.0, 2.0));
    let materials = unwritten(COLORS.map(|color| veil(color, 0.15)));
    for gap in [0.1, 0.0] {
        let stack = |frame: &mut Frame| {
            for index in 0..20 {
                frame.draw(&sheet, &materials[index % 4], Vec3::Z * gap * index as f32);
            }
        };
        let (plain, peeled) = (canvas.draw(stack), canvas.draw(|frame| stack(frame.order_independent_transparency())));
        assert_eq!(most_apart(&plain, &peeled), 0);
    }
}

#[test]
fn what_heeds_no_depth_stays_on_top_and_the_switch_lasts_one_frame() {
    let (mut canvas, sheet) = (Canvas::new(), Geometry::plane(2.0, 2.0));
    let (red, green, label) =
        (veil(Color::RED, 1.0), veil(Color::GREEN, 1.0), veil(Color::BLUE, 1.0).with_depth_test(false));
    let red = red.with_depth_write(false);
    let wrongly_ordered = |frame: &mut Frame| {
        frame.draw(&sheet, &red, Vec3::Z);
        frame.draw(&sheet, &green, Vec3::ZERO).set_render_order(1);
        frame.draw(&Geometry::plane(0.5, 0.5), &label, vec3(-0.75, 0.75, -1.0)).set_render_order(2);
    };
    let peeled = canvas.draw(|frame| wrongly_ordered(frame.order_independent_transparency()));
    assert_eq!((middle(&peeled), at(&peeled, 2, 2)), ([255, 0, 0], [0, 0, 255]));
    assert_eq!(middle(&canvas.draw(wrongly_ordered)), [0, 255, 0]);
}

#[test]
fn passes_and_explanations_still_see_transparent_things() {
    let (mut canvas, sheet) = (Canvas::new(), Geometry::plane(2.0, 2.0));
    let depth = "uniform sampler2D tDepth; varying vec2 vUv; void main() { gl_FragColor = texture(tDepth, vUv).rrrr; }";
    let (depth, glass) = (Material::shader(Shader::fragment(depth)), veil(Color::RED, 0.5));
    let picture = canvas.draw(|frame| {
        frame.order_independent_transparency().post(&depth).draw(&sheet, &glass, Vec3::Z * 600.0);
    });
    assert_eq!(middle(&picture), [51; 3]);

    let mut answer = trefoil::Answer::default();
    canvas.draw(|frame| {
        answer = frame.order_independent_transparency().explain();
        frame.draw(&sheet, &glass, Vec3::ZERO);
        frame.draw(&sheet, &glass, Vec3::X * 50.0);
    });
    let causes: Vec<Cause> = answer.take().unwrap().unwrap().iter().map(|finding| finding.cause).collect();
    assert_eq!(causes, [Cause::OutsideView]);
}
