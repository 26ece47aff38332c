//! Render targets, viewports and scissors.

use trefoil::Rect;
use trefoil::prelude::*;

use crate::support::*;

fn fill(frame: &mut Frame, material: &Material) {
    frame.draw(&Geometry::plane(2.0, 2.0), material, Vec3::ZERO);
}

fn reading(color: &str, texture: impl Into<Value>) -> Material {
    painted("uniform sampler2D map;", &color.replace("MAP", "texture2D(map, vUv)")).with("map", texture)
}

#[test]
fn a_target_is_a_texture_the_right_way_up() {
    let (gradient, mut canvas) = (painted("", "vUv, 0"), Canvas::new());
    let direct = canvas.draw(|frame| fill(frame, &gradient));
    for samples in [1, 4] {
        let target = RenderTarget::new(32, 32).with_samples(samples);
        let picture = canvas.draw(|frame| {
            fill(frame, &reading("MAP.rgb", &target));
            frame.draw_to(&target, |frame| fill(frame, &gradient));
        });
        assert!(picture == direct && canvas.0.renderer().read(&target).unwrap() == direct);
    }
}

#[test]
fn samples_smooth_a_targets_edges() {
    let mut canvas = Canvas::new();
    let mut has_blend = |samples| {
        let (target, tilt) = (RenderTarget::new(16, 16).with_samples(samples), Quat::from_rotation_z(0.3));
        canvas.draw(|frame| {
            frame.draw_to(&target, |frame| _ = frame.draw(&Geometry::plane(1.0, 1.0), &flat(Color::RED), tilt))
        });
        canvas.0.renderer().read(&target).unwrap().rgba().iter().any(|&byte| byte != 0 && byte != 255)
    };
    assert_eq!((has_blend(1), has_blend(4)), (false, true));
}

#[test]
fn several_attachments_floats_and_depth_can_be_read() {
    let source = "layout(location = 0) out vec4 a; layout(location = 1) out vec4 b; void main() { a = vec4(-8); b = vec4(900); }";
    let (both, mut canvas) = (Material::shader(Shader::fragment(source)), Canvas::new());
    for (samples, second) in [(1, Format::Rgba32Float), (4, Format::Rgba16Float)] {
        let target =
            RenderTarget::new(8, 8).with_format(Format::Rgba16Float).with_attachment(second).with_samples(samples);
        let condition =
            "texture(a, vUv).r == -8.0 && texture(b, vUv).g == 900.0 && abs(texture(depth, vUv).r - 0.25) < 1e-4";
        let check = checking("uniform sampler2D a, b, depth;", condition);
        check.set("a", &target).set("b", target.attachment(1).unwrap()).set("depth", target.depth_texture());
        let picture = canvas.draw(|frame| {
            frame.draw_to(&target, |frame| _ = frame.draw(&Geometry::plane(2.0, 2.0), &both, Vec3::Z * 500.0));
            fill(frame, &check);
        });
        assert_eq!((middle(&picture), canvas.messages()), (GREEN, vec![]));
    }
}

#[test]
fn two_targets_feed_each_other() {
    let (mut canvas, mut targets) =
        (Canvas::new(), [(); 2].map(|()| RenderTarget::new(4, 4).with_format(Format::R32Float)));
    let (step, show) = (reading("MAP.r + 1.0, 0, 0", &targets[0]), reading("MAP.r / 255.0, 0, 0", &targets[0]));
    for frame_number in 1..4 {
        let picture = canvas.draw(|frame| {
            for _ in 0..3 {
                frame.draw_to(&targets[1], |frame| fill(frame, step.set("map", &targets[0])));
                targets.swap(0, 1);
            }
            fill(frame, show.set("map", &targets[0]));
        });
        assert_eq!(middle(&picture), [3 * frame_number, 0, 0]);
    }
}

#[test]
fn a_target_can_keep_its_picture_and_change_its_size() {
    let (mut canvas, target) = (Canvas::new(), RenderTarget::new(4, 4));
    let glow = flat(Color::linear(0.2, 0.0, 0.0)).with_blending(Blending::Additive);
    for expected in [51, 102] {
        canvas.draw(|frame| {
            frame.draw_to(&target, |frame| {
                frame.keep_picture();
                fill(frame, &glow);
            })
        });
        assert_eq!(middle(&canvas.0.renderer().read(&target).unwrap()), [expected, 0, 0]);
    }
    target.set_size(UVec2::new(9, 9));
    canvas.draw(|frame| frame.draw_to(&target, |frame| fill(frame, &glow)));
    assert_eq!(at(&canvas.0.renderer().read(&target).unwrap(), 8, 8), [51, 0, 0]);
}

#[test]
fn misuse_of_a_target_gets_a_message() {
    let (mut canvas, own) = (Canvas::new(), RenderTarget::new(4, 4));
    let cases = [
        (own.clone(), "`map`: the shader reads the target that it is drawing to"),
        (RenderTarget::new(100_000, 4), "too large"),
        (RenderTarget::new(0, 4), "no pixels"),
        (RenderTarget::new(4, 4).with_format(Format::Depth), "cannot draw colours to Depth"),
        ((0..9).fold(RenderTarget::new(4, 4), |target, _| target.with_attachment(Format::R8)), "10 textures"),
    ];
    for (target, expected) in cases {
        let picture = canvas.draw(|frame| {
            frame.draw_to(&target, |frame| fill(frame, &reading("MAP.rgb", &own)));
            fill(frame, &flat(Color::RED));
        });
        let message = canvas.only_message();
        assert!(message.contains(expected) && middle(&picture) == RED, "{message}");
    }
}

#[test]
fn a_viewport_has_its_own_picture_and_a_scissor_cuts() {
    let sized = checking("uniform vec2 uResolution;", "uResolution == vec2(8, 8)");
    let picture = Canvas::new().draw(|frame| {
        frame.viewport(Rect::new(20, 2, 8, 8), |frame| fill(frame, &sized));
        frame.set_scissor(Rect::new(0, 0, 32, 16));
        frame.draw(&Geometry::plane(2.0, 2.0), &flat(Color::BLUE), Vec3::Z);
    });
    assert_eq!(
        [(20, 2), (27, 9), (19, 2), (28, 10), (5, 16)].map(|(x, y)| at(&picture, x, y)),
        [GREEN, GREEN, BLUE, BLUE, BLACK]
    );
}
