//! Post effects: the user's own passes, bloom and FXAA.

use trefoil::prelude::*;
use trefoil::{Rect, ToneMapping};

const COPY: &str = "gl_FragColor = texture2D(tDiffuse, vUv);";

fn pass(body: &str) -> Material {
    let uniforms = "uniform sampler2D tDiffuse; uniform float amount; varying vec2 vUv;";
    Material::shader(Shader::fragment(format!("{uniforms} void main() {{ {body} }}")))
}

fn draw(width: u32, height: u32, samples: u32, code: impl FnOnce(&mut Frame)) -> Image {
    let mut headless = Headless::new(width, height).unwrap().samples(samples);
    let picture = headless.frame(code).unwrap();
    let errors = headless.renderer().take_errors();
    assert!(errors.is_empty(), "{errors:?}");
    picture
}

/// Fills the picture with a shader.
fn fill(frame: &mut Frame, body: &str) {
    frame.set_camera(Camera::orthographic(2.0));
    let aspect = frame.size().x as f32 / frame.size().y as f32;
    frame.draw(&Geometry::plane(2.0 * aspect, 2.0), &pass(body), Vec3::ZERO);
}

fn red(picture: &Image, x: u32, y: u32) -> u8 {
    picture.pixel(x, y).unwrap()[0]
}

/// Lit and tone mapped, plain and out of range, blended, and in a viewport.
fn every_kind_of_material(frame: &mut Frame) {
    let mut scene = Scene::new();
    scene.surroundings.tone_mapping = ToneMapping::Aces;
    scene.surroundings.background = Some(Color::hex(0x336699).into());
    scene.add(Light::directional(Color::WHITE, 6.0).at(Vec3::ONE));
    scene.add(Node::mesh(&Geometry::torus_knot(0.7, 0.2), &Material::standard().with("color", Color::ORANGE)));
    frame.draw_scene(&mut scene);
    let wild = pass("gl_FragColor = vec4(fract(sin(gl_FragCoord.xyx * 91.7) * 437.5) * 4.0 - 1.5, 0.3);");
    frame.draw(&Geometry::cube(0.8), &wild, Vec3::X);
    frame.draw(&Geometry::sphere(0.7), &wild.duplicate().with_transparent(true), Vec3::NEG_X);
    frame.draw(&Geometry::sphere(0.5), &wild.duplicate().with_blending(Blending::Additive), Vec3::Z);
    frame.viewport(Rect::new(3, 3, 20, 20), |frame| {
        _ = frame.draw(&Geometry::cube(1.0), &Material::normal(), Vec3::ZERO)
    });
}

#[test]
fn a_pass_that_changes_nothing_changes_no_pixel() {
    let (copy, fetch) = (pass(COPY), pass("gl_FragColor = texelFetch(tDiffuse, ivec2(gl_FragCoord.xy), 0);"));
    for samples in [1, 4] {
        let with = |effects: &dyn Fn(&mut Frame) -> &mut Frame| {
            draw(131, 77, samples, |frame| every_kind_of_material(effects(frame)))
        };
        let plain = with(&|frame| frame);
        assert!(with(&|frame| frame.post(&copy)) == plain);
        assert!(with(&|frame| frame.post(&copy).post(&copy).post(&copy)) == plain);
        assert!(with(&|frame| frame.post(Bloom { strength: 0.0, ..Bloom::default() })) == plain);
        let glowing = with(&|frame| frame.post(Bloom::default()));
        assert!(glowing != plain && with(&|frame| frame.post(Bloom::default()).post(&copy)) == glowing);
        assert!(with(&|frame| frame.post(&fetch).post(Bloom::default())) == glowing);
    }
}

#[test]
fn passes_run_in_order_each_with_the_values_that_it_was_given() {
    let (add, halve) =
        (pass(&format!("{COPY} gl_FragColor.r += amount;")), pass(&format!("{COPY} gl_FragColor.r /= 2.0;")));
    let picture = draw(4, 4, 4, |frame| {
        frame.post(add.set("amount", 0.8)).post(&halve).post(add.set("amount", 0.2));
    });
    assert_eq!(red(&picture, 1, 1), 153);
}

#[test]
fn a_pass_sees_the_picture_the_right_way_up_and_lasts_one_frame() {
    let lower_half = pass("gl_FragColor = texture2D(tDiffuse, vec2(vUv.x, vUv.y / 2.0));");
    let bottom_is_red = |frame: &mut Frame| fill(frame, "gl_FragColor = vec4(step(vUv.y, 0.6), 0.0, 0.0, 1.0);");
    let mut headless = Headless::new(8, 20).unwrap();
    assert_eq!(red(&headless.frame(|frame| bottom_is_red(frame.post(&lower_half))).unwrap(), 4, 1), 255);
    assert_eq!(red(&headless.frame(bottom_is_red).unwrap(), 4, 1), 0);
}

#[test]
fn a_pass_reads_the_depth() {
    let distance = Material::shader(Shader::fragment(
        "#include <packing>
        uniform sampler2D tDepth;
        uniform float cameraNear, cameraFar;
        varying vec2 vUv;
        void main() { gl_FragColor = vec4(-perspectiveDepthToViewZ(texture2D(tDepth, vUv).r, cameraNear, cameraFar) / 10.0); }",
    ));
    for samples in [1, 4] {
        let picture = draw(16, 16, samples, |frame| {
            frame.set_camera(Camera::perspective(45.0).with_range(1.0, 8.0));
            frame.draw(&Geometry::plane(1.0, 1.0), &Material::normal(), Vec3::Z * -4.0);
            frame.post(&distance);
        });
        assert_eq!((red(&picture, 8, 8), red(&picture, 0, 0)), (102, 204));
    }
}

#[test]
fn shadertoy_code_is_a_pass() {
    let toy = "void mainImage(out vec4 color, vec2 at) { color = texture(iChannel0, at / iResolution.xy).gbra; }";
    let picture = draw(4, 4, 1, |frame| {
        fill(frame, "gl_FragColor = vec4(1.0, 0.0, 0.2, 1.0);");
        frame.post(&Material::shader(Shader::fragment(toy)));
    });
    assert_eq!(picture.pixel(2, 2), Some([0, 51, 255, 255]));
}

fn spot(brightness: f32, bloom: Bloom) -> Image {
    draw(128, 128, 1, |frame| {
        fill(
            frame,
            &format!("gl_FragColor = vec4(distance(vUv, vec2(0.5)) < 0.05 ? {brightness:?} : 0.0, 0.0, 0.0, 1.0);"),
        );
        frame.post(bloom);
    })
}

#[test]
fn bloom_spreads_only_what_is_bright_and_evenly() {
    let bloom = Bloom::default();
    let (dim, white, blinding) = (spot(0.6, bloom), spot(1.0, bloom), spot(3.0, bloom));
    assert_eq!((red(&dim, 64, 64), red(&dim, 74, 64)), (153, 0));
    let falloff = [74, 84, 104].map(|x| red(&white, x, 64));
    assert!(falloff.is_sorted_by(|near, far| near > far) && falloff[0] > 20, "{falloff:?}");
    for (x, y) in [(53, 64), (64, 74), (64, 53)] {
        assert!(red(&white, x, y).abs_diff(falloff[0]) <= 1);
    }
    assert!(red(&blinding, 74, 64) > 2 * falloff[0]);
    assert_eq!(white.pixel(74, 64).unwrap()[1..3], [0, 0]);

    assert_eq!(red(&spot(1.0, Bloom { threshold: 1.0, ..bloom }), 74, 64), 0);
    assert!(red(&spot(1.0, Bloom { radius: 1.0, ..bloom }), 104, 64) > falloff[2]);
    assert!(red(&spot(1.0, Bloom { strength: 2.0, ..bloom }), 74, 64) > falloff[0]);
}

#[test]
fn bloom_survives_one_pixel_and_nan() {
    assert_eq!(red(&draw(1, 1, 4, |frame| _ = frame.post(Bloom::default())), 0, 0), 0);
    let picture = draw(32, 32, 1, |frame| {
        fill(frame, "gl_FragColor = vec4(gl_FragCoord.x < 1.0 ? intBitsToFloat(0x7fc00000) : 0.4);");
        frame.post(Bloom::default());
    });
    assert_eq!(red(&picture, 8, 16), 102);
}

#[test]
fn fxaa_brings_a_jagged_edge_nearer_its_true_coverage_and_leaves_the_rest() {
    for across in ["gl_FragCoord.y - gl_FragCoord.x / 7.3", "gl_FragCoord.x - gl_FragCoord.y / 4.6"] {
        let edge = |coverage: &str, smooth: bool| {
            draw(64, 64, 1, |frame| {
                fill(frame, &format!("float d = {across} - 24.0; gl_FragColor = vec4(vec3({coverage}), 1.0);"));
                if smooth {
                    frame.post(Fxaa);
                }
            })
        };
        let (truth, jagged, smoothed) =
            (edge("d + 0.5", false), edge("step(0.0, d)", false), edge("step(0.0, d)", true));
        let error = |picture: &Image| -> u32 {
            picture.rgba().iter().zip(truth.rgba()).map(|(a, b)| u32::from(a.abs_diff(*b)).pow(2)).sum()
        };
        assert!(3 * error(&smoothed) < error(&jagged), "{} against {}", error(&smoothed), error(&jagged));
        assert_eq!((red(&smoothed, 2, 61), red(&smoothed, 61, 2)), (0, 255));
    }
}
