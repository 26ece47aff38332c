//! Pictures that are wider than any GPU's limit.

use trefoil::prelude::*;
use trefoil::{Error, Rect, Text};

use crate::support::painted;

const WIDTH: u32 = 17_000;
const HEIGHT: u32 = 24;

/// A unit is a pixel, from the bottom left.
fn in_pixels(size: UVec2) -> Camera {
    Camera::orthographic(size.y as f32).at(0.5 * size.as_vec2().extend(0.0))
}

/// What repeats every 100 pixels, so that each seam between tiles crosses it somewhere else.
fn frieze(frame: &mut Frame) {
    let size = frame.size();
    frame.set_camera(in_pixels(size));
    frame.surroundings().background = Some(Background::Transparent);
    let (square, dot) = (Geometry::plane(30.0, 11.0), Geometry::new().with_attribute("position", [[0.0_f32; 3]]));
    let dot = dot.with_primitive(Primitive::Points);
    let stripes = painted("", "mod(gl_FragCoord.x, 10.0) / 10.0, vUv");
    let vertex =
        "void main() { gl_PointSize = 80.0; gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1); }";
    let point = Material::shader(Shader::new(vertex, "void main() { gl_FragColor = vec4(gl_PointCoord, 0.5, 1); }"));
    for x in (0..size.x).step_by(100).map(|x| x as f32) {
        frame.draw(&square, &stripes, vec3(x + 30.0, 12.0, 1.0));
        frame.draw(&dot, &point, vec3(x + 50.0, 12.0, 0.0));
        frame.line(vec3(x + 5.0, 2.5, 2.0), vec3(x + 95.0, 2.5, 2.0), Color::CYAN);
        frame.text("Ag", vec2(x + 60.0, 2.0), 18.0, Color::WHITE);
    }
}

/// Each hundred pixels of the poster must be the middle ones of a small picture.
fn assert_repeats(draw: impl Fn(&mut Frame)) {
    let [small, poster] = [300, WIDTH].map(|width| {
        let (mut headless, mut runs) = (Headless::new(width, HEIGHT).unwrap(), 0);
        let picture = headless.frame(|frame| {
            runs += 1;
            draw(frame);
        });
        assert_eq!((runs, format!("{:?}", headless.renderer().take_errors())), (1, "[]".into()));
        picture.unwrap()
    });
    assert!(small.rgba().iter().any(|&byte| (100..200).contains(&byte)));
    for (x, y) in (100..WIDTH - 100).flat_map(|x| (0..HEIGHT).map(move |y| (x, y))) {
        let (got, expected) = (poster.pixel(x, y).unwrap(), small.pixel(100 + x % 100, y).unwrap());
        assert!(got.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 4), "{got:?} at {x}, {y}, not {expected:?}");
    }
}

#[test]
fn shapes_points_lines_and_text_cross_the_seams() {
    assert_repeats(frieze);
}

#[test]
fn effects_that_look_at_their_neighbours_cross_the_seams() {
    let blur = Material::shader(Shader::fragment(
        "uniform sampler2D tDiffuse, tDepth; varying vec2 vUv;
         vec4 beside(sampler2D picture, float x) { return texture2D(picture, vUv + vec2(x / float(textureSize(picture, 0).x), 0)); }
         void main() {
             gl_FragColor = 0.5 * (beside(tDiffuse, 30.0) + texelFetch(tDiffuse, ivec2(gl_FragCoord.xy) - ivec2(7, 0), 0));
             gl_FragColor = vec4(gl_FragColor.rg, beside(tDepth, 0.0).r, 1);
         }",
    ));
    assert_repeats(|frame| {
        frieze(frame);
        frame.post(&blur);
    });
}

#[test]
fn crossing_surfaces_outlines_and_linear_passes_cross_the_seams() {
    let veil = |color: Color| Material::basic().with("color", color).with("opacity", 0.7).with_transparent(true);
    let (sheet, veils) = (Geometry::plane(80.0, 14.0), [(veil(Color::RED), 0.5), (veil(Color::BLUE), -0.5)]);
    let crossing = |frame: &mut Frame| {
        let size = frame.size();
        frame.order_independent_transparency().set_camera(in_pixels(size));
        for (x, (veil, turn)) in (0..size.x).step_by(100).flat_map(|x| veils.iter().map(move |veil| (x, veil))) {
            frame.draw(&sheet, veil, (vec3(x as f32 + 50.0, 12.0, 0.0), Quat::from_rotation_y(*turn)));
        }
    };
    assert_repeats(crossing);
    assert_repeats(|frame| crossing(frame.post_linear(&trefoil::Outline::around(1))));
}

#[test]
fn bloom_crosses_the_seams() {
    let on_black = |frame: &mut Frame| {
        frieze(frame);
        frame.surroundings().background = None;
    };
    assert_repeats(|frame| on_black(frame.post(Bloom { threshold: 0.2, ..Bloom::default() })));
    assert_repeats(|frame| on_black(frame.post_linear(Bloom::default())));
}

#[test]
fn dashes_and_labels_among_crossing_glass_cross_the_seams() {
    let glass = Material::basic().with("color", Color::BLUE).with("opacity", 0.5).with_transparent(true);
    let zigzag = Geometry::wide_line([vec3(-48.0, -8.0, 9.0), vec3(0.0, 8.0, -9.0), vec3(48.0, -8.0, 9.0)]);
    let pen = Material::wide_line().with("linewidth", 5.0).with("dashSize", 14.0).with("gapSize", 4.0);
    assert_repeats(|frame| {
        let size = frame.size();
        frame.order_independent_transparency().set_camera(in_pixels(size));
        frame.surroundings().background = Some(Background::Transparent);
        for place in (0..size.x).step_by(100).map(|x| vec3(x as f32 + 50.0, 12.0, 0.0)) {
            frame.draw(&Geometry::plane(80.0, 14.0), &glass, (place, Quat::from_rotation_y(0.1)));
            frame.draw(&zigzag, &pen, place);
            frame.draw_text(&Text::new("a long label", 16.0).in_pixels().color(Color::RED), place);
        }
    });
}

#[test]
fn backgrounds_viewports_and_scissors_are_those_of_the_whole() {
    let halves = Image::from_fn(2, 1, |x, _| [0, 0, 255 * x as u8, 255]).unwrap();
    let ramp = painted("uniform vec2 uResolution;", "vUv.x, uResolution.x / 10000.0, 0");
    let picture = Headless::new(WIDTH, 8).unwrap().frame(|frame| {
        frame.surroundings().background = Some(Background::Picture(Texture::new(halves).with_filter(Filter::Nearest)));
        frame.viewport(Rect::new(2_000, 0, 8_000, 4), |frame| {
            frame.set_camera(Camera::screen());
            frame.set_scissor(Rect::new(0, 0, 7_000, 4));
            frame.draw(&Geometry::plane(2.0, 2.0), &ramp, Vec3::ZERO);
        });
    });
    let picture = picture.unwrap();
    let pixels = [(8_499, 6), (8_500, 6), (1_999, 0), (2_000, 0), (8_400, 3), (9_000, 0)];
    let expected = [[0, 0, 0], [0, 0, 255], [0, 0, 0], [0, 204, 0], [204, 204, 0], [0, 0, 255]];
    assert_eq!(pixels.map(|(x, y)| crate::support::at(&picture, x, y)), expected);
}

#[test]
fn what_tiles_cannot_draw_is_refused_with_the_reason() {
    let mut headless = Headless::new(WIDTH, 2).unwrap();
    let mut refusal = |draw: &dyn Fn(&mut Frame)| headless.frame(draw).unwrap_err().to_string();
    let flip = painted("uniform sampler2D tDiffuse;", "texture2D(tDiffuse, 1.0 - vUv).rgb");
    assert!(refusal(&|frame| _ = frame.post(Bloom::default()).post(Bloom::default())).contains("two blooms"));
    assert!(refusal(&|frame| _ = frame.post(&flip)).contains("pixels away from its own"));
    assert!(refusal(&Frame::keep_picture).contains("`keep_picture`"));
    assert_eq!(headless.frame(|frame| _ = frame.post(Fxaa)).unwrap().pixel(WIDTH - 1, 1), Some([0, 0, 0, 255]));
    let widest = Headless::new(65_535, 2).unwrap().frame(|frame| _ = frame.post(Bloom::default()));
    assert!(widest.unwrap_err().to_string().contains("still too large"));
    for (width, height) in [(65_536, 1), (40_000, 40_000), (u32::MAX, u32::MAX)] {
        assert!(matches!(Headless::new(width, height), Err(Error::TooLarge(_))));
    }
}
