//! What a pass can read beside the finished picture: linear light, normals, the camera, and alpha.

use trefoil::prelude::*;
use trefoil::{Passes, Post, Rect};

use crate::support::{Canvas, at, flat, middle, most_apart, painted};

fn pass(declarations: &str, color: &str) -> Material {
    let inputs = "uniform sampler2D tDiffuse; varying vec2 vUv;";
    let main = format!("void main() {{ vec4 c = texture(tDiffuse, vUv); gl_FragColor = {color}; }}");
    Material::shader(Shader::fragment(format!("{inputs} {declarations} {main}")))
}

fn lit_ball(frame: &mut Frame, tone_mapping: ToneMapping) {
    (frame.surroundings().tone_mapping, frame.surroundings().exposure) = (tone_mapping, 0.7);
    frame.light(Light::directional(Color::WHITE, 8.0), Vec3::ONE);
    frame.draw(&Geometry::sphere(0.8), &Material::standard().with("color", Color::ORANGE), Vec3::ZERO);
}

#[test]
fn a_linear_pass_that_changes_nothing_is_tone_mapped_as_the_materials_would_be() {
    let (mut canvas, copy) = (Canvas::new(), pass("", "c"));
    for tone_mapping in [ToneMapping::Aces, ToneMapping::Agx, ToneMapping::None] {
        let scene = |frame: &mut Frame| {
            lit_ball(frame, tone_mapping);
            frame.viewport(Rect::new(1, 2, 12, 12), |frame| lit_ball(frame, ToneMapping::Reinhard));
        };
        let plain = canvas.draw(scene);
        assert!(most_apart(&plain, &canvas.draw(|frame| scene(frame.post_linear(&copy)))) <= 1);
        assert!(most_apart(&plain, &canvas.draw(|frame| scene(frame.post(&copy).post_linear(&copy)))) <= 1);
    }
    assert_eq!(canvas.messages(), [""; 0]);
}

#[test]
fn linear_passes_see_light_above_white_and_come_first() {
    let (dim, invert) =
        (pass("", "c / 16.0"), pass("uniform sampler2D tDepth;", "1.0 - c * texture(tDepth, vUv).r * 2.0"));
    let picture = Canvas::new().draw(|frame| {
        frame.draw(&Geometry::plane(2.0, 2.0), &painted("", "vec3(8, 16, 0)"), Vec3::ZERO);
        frame.post(&invert).post_linear(&dim);
    });
    assert!(matches!(middle(&picture), [67 | 68, 0, 255]), "{:?}", middle(&picture));
}

#[test]
fn under_aces_a_lamp_blooms_and_a_white_wall_does_not() {
    let bloom = Bloom { threshold: 2.0, ..Bloom::default() };
    let glow = |light: f32, is_linear: bool| {
        let picture = Canvas::new().draw(|frame| {
            frame.surroundings().tone_mapping = ToneMapping::Aces;
            frame.draw(&Geometry::plane(0.3, 0.3), &Material::basic().with("color", Color::WHITE * light), Vec3::ZERO);
            if is_linear {
                frame.post_linear(bloom)
            } else {
                frame.post(bloom)
            };
        });
        at(&picture, 22, 16)[0]
    };
    assert!(glow(20.0, true) > 60, "{}", glow(20.0, true));
    assert_eq!((glow(1.0, true), glow(20.0, false)), (0, 0));
}

/// The normal at each pixel, or zero where there is none.
fn normals(scene: impl FnOnce(&mut Frame)) -> Box<dyn Fn(u32, u32) -> Vec3> {
    let (mut canvas, show) = (Canvas::new(), pass("uniform sampler2D tNormal;", "texture(tNormal, vUv)"));
    let picture = canvas.draw(|frame| scene(frame.post(&show)));
    assert_eq!(canvas.messages(), [""; 0]);
    Box::new(move |x, y| match at(&picture, x, y) {
        [0, 0, 0] => Vec3::ZERO,
        bytes => Vec3::from(bytes.map(f32::from)) / 127.5 - 1.0,
    })
}

#[test]
fn normals_are_smooth_and_in_view_space_whatever_the_material() {
    let ball =
        trefoil::shapes::Sphere { width_segments: 12, height_segments: 8, ..Default::default() }.build().unwrap();
    for material in [Material::standard(), Material::basic(), flat(Color::RED)] {
        let normal = normals(|frame| {
            frame.set_camera(Camera::orthographic(2.0).at(Vec3::X).looking_at(Vec3::ZERO));
            frame.draw(&ball, &material, Quat::from_rotation_z(1.0));
        });
        for (x, y) in [(16, 16), (22, 12), (9, 19), (13, 8)] {
            let across = vec2(x as f32 - 15.5, 15.5 - y as f32) / 16.0;
            let truth = across.extend((1.0 - across.length_squared()).sqrt());
            assert!(normal(x, y).distance(truth) < 0.05, "{material:?}: {} against {truth}", normal(x, y));
        }
        assert_eq!(normal(0, 0), Vec3::ZERO);
    }
}

#[test]
fn normals_follow_displacement_and_discard() {
    let tilted = Material::shader(Shader::new(
        "void main() { gl_Position = projectionMatrix * modelViewMatrix * vec4(position.xy, 2.0 + position.x, 1.0); }",
        "void main() { if (gl_FragCoord.y > 16.0) discard; gl_FragColor = vec4(1.0); }",
    ));
    let hooked = Material::standard().with_hooks("void vertex(inout Vertex v) { v.position.z = v.position.y; }");
    let normal = normals(|frame| {
        frame.draw(&Geometry::plane(2.0, 2.0), &tilted, Vec3::ZERO);
        frame.draw(&Geometry::plane(2.0, 2.0), &hooked, Vec3::NEG_Z);
        let faint = Material::basic().with("opacity", 0.2).with_transparent(true);
        frame.draw(&Geometry::plane(2.0, 2.0), &faint, Vec3::Z * 5.0);
    });
    assert!(normal(16, 24).distance(vec3(-1.0, 0.0, 1.0).normalize()) < 0.02, "{}", normal(16, 24));
    assert!(normal(16, 8).distance(vec3(0.0, -1.0, 1.0).normalize()) < 0.02, "{}", normal(16, 8));
}

#[test]
fn normals_follow_a_skin_under_a_plain_shader() {
    let panda = Model::load(concat!(env!("CARGO_MANIFEST_DIR"), "/../assets/red_panda.glb")).unwrap();
    let mut scene = Scene::new();
    let id = scene.add(&panda);
    scene.play(id, "Run").unwrap().seek(0.2).pause();
    let camera = scene.framing(id, Camera::default(), 1.0).unwrap();
    let mut seen = |material: Material| {
        scene.set_material(id, material).unwrap();
        normals(|frame| {
            frame.set_camera(camera);
            frame.draw_scene(&mut scene);
        })
    };
    let (built_in, plain) = (seen(Material::normal()), seen(flat(Color::RED)));
    let pixels = || (0..32).flat_map(|y| (0..32).map(move |x| (x, y)));
    assert!(pixels().filter(|&(x, y)| built_in(x, y) != Vec3::ZERO).count() > 60);
    assert!(pixels().filter(|&(x, y)| built_in(x, y).distance(plain(x, y)) > 0.2).count() <= 2);
}

#[test]
fn a_pass_finds_each_point_in_view_space_in_a_viewport_too() {
    let point = pass(
        "uniform sampler2D tDepth; uniform mat4 cameraInverseProjectionMatrix;
        vec3 point() { vec4 p = cameraInverseProjectionMatrix * vec4(2.0 * vec3(vUv, texture(tDepth, vUv).r) - 1.0, 1.0); return p.xyz / p.w; }",
        "vec4(0.5 + point().xy / 2.0, -point().z / 10.0, 1.0)",
    );
    let wall = |frame: &mut Frame, camera, far: f32| {
        frame.set_camera(camera);
        frame.draw(&Geometry::plane(20.0, 20.0), &flat(Color::RED), Vec3::NEG_Z * far);
    };
    let picture = Canvas::new().draw(|frame| {
        wall(frame.post(&point), Camera::perspective(90.0), 2.0);
        frame.viewport(Rect::new(0, 0, 9, 9), |frame| wall(frame, Camera::orthographic(1.0), 8.0));
    });
    let is_near = |found: [u8; 3], wanted: [u8; 3]| found.iter().zip(wanted).all(|(a, b)| a.abs_diff(b) <= 1);
    assert!(is_near(at(&picture, 19, 16), [183, 120, 51]), "{:?}", at(&picture, 19, 16));
    assert!(is_near(at(&picture, 4, 4), [128, 128, 204]), "{:?}", at(&picture, 4, 4));
}

#[test]
fn a_users_effect_of_several_passes_has_textures_of_its_own() {
    struct Mean(Material, Material);
    impl Passes for Mean {
        fn record(&self, post: &mut Post) {
            let [left, right] = [0.25, 0.75].map(|x| post.draw(&self.0, UVec2::ONE, Format::Rgba8, &[("x", x.into())]));
            post.filter(&self.1, &[("left", left.into()), ("right", right.into())]);
            post.draw(&self.0, UVec2::ONE, Format::Rgba8, &[("x", 0.0.into())]);
        }
    }
    let mean = Mean(
        pass("uniform float x;", "texture(tDiffuse, vec2(x, 0.5))"),
        pass("uniform sampler2D left, right;", "0.4 * (texture(left, vUv) + texture(right, vUv))"),
    );
    let halves = painted("", "vec3(step(vUv.x, 0.5), 0.0, step(0.5, vUv.x))");
    let picture =
        Canvas::new().draw(|frame| _ = frame.post(&mean).draw(&Geometry::plane(2.0, 2.0), &halves, Vec3::ZERO));
    assert_eq!(at(&picture, 3, 3), [102, 0, 102]);
}

#[test]
fn glows_and_smoothed_edges_keep_their_colour_on_a_transparent_background() {
    let (mut canvas, copy) = (Canvas::new(), pass("", "c"));
    let mut with = |color: Color, effects: &dyn Fn(&mut Frame) -> &mut Frame| {
        canvas.draw(|frame| {
            effects(frame).surroundings().background = Some(Background::Transparent);
            frame.draw(&Geometry::plane(0.8, 0.8), &Material::basic().with("color", color), Quat::from_rotation_z(0.2));
            let veil = Material::basic().with("color", Color::GREEN * 0.2).with("opacity", 0.5).with_transparent(true);
            frame.draw(&Geometry::plane(0.2, 0.2), &veil, vec3(-0.9, 0.9, 0.0));
        })
    };
    let plain = with(Color::RED, &|frame| frame);
    assert!(most_apart(&plain, &with(Color::RED, &|frame| frame.post_linear(&copy))) <= 2);
    let glows =
        [with(Color::RED, &|f| f.post(Bloom::default())), with(Color::RED, &|f| f.post_linear(Bloom::default()))];
    for glow in &glows {
        let [red, green, _, alpha] = glow.pixel(25, 16).unwrap();
        assert!(red > 250 && green == 0 && (20..160).contains(&alpha), "{red} {green} {alpha}");
    }
    assert!(glows[0].pixel(25, 16).unwrap()[3].abs_diff(glows[1].pixel(25, 16).unwrap()[3]) <= 2);

    let smoothed = with(Color::BLACK, &|frame| frame.post(Fxaa));
    assert!(smoothed.rgba().chunks(4).skip(32 * 6).filter(|pixel| (20..235).contains(&pixel[3])).count() > 20);
}

#[test]
fn a_mirror_is_tone_mapped_once() {
    let (mut canvas, copy) = (Canvas::new(), pass("", "c"));
    let mirrored = |frame: &mut Frame| {
        frame.set_camera(Camera::perspective(50.0).at(Vec3::Z));
        frame.surroundings().tone_mapping = ToneMapping::Aces;
        frame.draw(&Geometry::cube(0.5), &Material::basic().with("color", Color::ORANGE * 0.5), 2.0 * Vec3::Z);
        trefoil::Mirror::new(&Geometry::plane(4.0, 4.0)).draw(frame, Vec3::ZERO);
    };
    let plain = canvas.draw(mirrored);
    let linear = canvas.draw(|frame| mirrored(frame.post_linear(&copy)));
    assert!(middle(&plain)[0] > 100 && middle(&plain).iter().zip(middle(&linear)).all(|(a, b)| a.abs_diff(b) <= 1));
}

#[test]
fn bloom_and_fxaa_can_be_steps_of_a_users_effect() {
    struct Finish;
    impl Passes for Finish {
        fn record(&self, post: &mut Post) {
            Bloom::default().record(post);
            Fxaa.record(post);
        }
    }
    let mut canvas = Canvas::new();
    let mut with = |effects: fn(&mut Frame)| {
        canvas.draw(|frame| {
            frame.draw(&Geometry::cube(1.0), &flat(Color::WHITE), Quat::from_rotation_z(0.3));
            effects(frame);
        })
    };
    let joined = with(|frame| _ = frame.post(&Finish));
    assert!(joined == with(|frame| _ = frame.post(Bloom::default()).post(Fxaa)) && joined != with(|_| ()));
}
