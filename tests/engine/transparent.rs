//! A transparent background.

use trefoil::prelude::*;
use trefoil::{Rect, Sequence};

use crate::support::{Canvas, flat, most_apart};

fn clear(frame: &mut Frame) {
    frame.surroundings().background = Some(Background::Transparent);
}

fn colored(color: &str) -> Material {
    Material::shader(Shader::fragment(format!("void main() {{ gl_FragColor = vec4({color}); }}")))
}

fn middle_of(canvas: &mut Canvas, material: &Material) -> [u8; 4] {
    let square = Geometry::plane(0.5, 0.5);
    let picture = canvas.draw(|frame| {
        clear(frame);
        // Two, so that they merge.
        for x in [0.0, 0.8] {
            frame.draw(&square, material, Vec3::X * x);
        }
    });
    assert_eq!((picture.pixel(0, 0), canvas.messages()), (Some([0; 4]), vec![]));
    picture.pixel(16, 16).unwrap()
}

#[test]
fn laid_over_white_it_is_the_scene_drawn_on_white() {
    let veil = Material::basic().with("color", Color::BLUE).with("opacity", 0.4).with_transparent(true);
    let mut headless = Headless::new(48, 48).unwrap();
    let [alone, on_white] = [Background::Transparent, Color::WHITE.into()].map(|background| {
        let picture = headless.frame(|frame| {
            frame.surroundings().background = Some(background);
            frame.draw(&Geometry::cube(1.0), &colored("1.0, 0.8, 0.6, 0.0"), Quat::from_rotation_y(0.5));
            frame.draw(&Geometry::sphere(0.5), &veil, vec3(0.5, 0.0, 0.8));
        });
        picture.unwrap()
    });
    let soft = alone.rgba().chunks(4).filter(|pixel| pixel[0] == 255 && (1..255).contains(&pixel[3]));
    assert!(soft.count() > 20, "the edges are hard, or darker than the cube");
    let laid = Image::from_fn(48, 48, |x, y| {
        let [r, g, b, a] = alone.pixel(x, y).unwrap().map(u32::from);
        let over = |channel: u32| ((channel * a + 255 * (255 - a) + 127) / 255) as u8;
        [over(r), over(g), over(b), 255]
    });
    assert!(most_apart(&laid.unwrap(), &on_white) <= 2);
}

#[test]
fn an_opaque_material_is_opaque_in_every_dialect() {
    let placing = "uniform mat4 projectionMatrix, modelViewMatrix;
        void main() { gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0); }";
    let old = |fragment: &str| {
        Shader::new(format!("attribute vec3 position; {placing}"), format!("precision mediump float; {fragment}")).raw()
    };
    let shaders = [
        Shader::fragment("void main() { gl_FragColor = vec4(1, 0, 0, 0.2); return; }"),
        Shader::fragment("out vec4 color; void main() { color = vec4(1, 0, 0, 0); }"),
        Shader::fragment("void mainImage(out vec4 color, vec2 at) { color = vec4(1, 0, 0, 0); }"),
        old("void main() { gl_FragColor = vec4(1, 0, 0, 0); }"),
        old("void main() { gl_FragData[0] = vec4(1, 0, 0, 0); }"),
        Shader::new(
            format!("#version 300 es\nin vec3 position; {placing}"),
            "#version 300 es\nprecision highp float; out vec4 color; void main() { color = vec4(1, 0, 0, 0); }",
        )
        .raw(),
    ];
    let mut canvas = Canvas::new();
    for (index, shader) in shaders.into_iter().enumerate() {
        assert_eq!(middle_of(&mut canvas, &Material::shader(shader)), [255, 0, 0, 255], "shader {index}");
    }
}

#[test]
fn added_light_covers_as_much_as_it_is_bright() {
    let mut canvas = Canvas::new();
    let mut added = |color| middle_of(&mut canvas, &colored(color).with_blending(Blending::Additive));
    assert_eq!(
        [added("0, 0, 0, 1"), added("0, 0.4, 0, 1"), added("0, 1, 0, 0.4")],
        [[0; 4], [0, 255, 0, 102], [0, 255, 0, 102]]
    );
}

#[test]
fn alpha_survives_effects_and_a_viewport_shows_what_is_around_it() {
    let square = Geometry::plane(1.0, 1.0);
    let picture = Canvas::new().draw(|frame| {
        clear(frame);
        frame.draw(&square, &flat(Color::RED), Vec3::ZERO);
        frame.viewport(Rect::new(0, 0, 16, 16), |frame| {
            clear(frame);
            frame.draw(&square, &colored("0, 1, 0, 0"), vec3(-0.5, 0.5, 0.0));
        });
        frame.post(Fxaa);
    });
    let pixels = [(3, 3), (13, 13), (13, 3), (29, 29)].map(|(x, y)| picture.pixel(x, y).unwrap());
    assert_eq!(pixels, [[0, 255, 0, 255], [255, 0, 0, 255], [0; 4], [0; 4]]);
}

#[test]
fn a_target_is_laid_over_a_picture_with_no_fringe() {
    let target = RenderTarget::new(16, 16).with_samples(4);
    let sticker = Material::basic().with("map", &target).with("premultipliedMap", true).with_transparent(true);
    let mut canvas = Canvas::new();
    let picture = canvas.draw(|frame| {
        frame.draw_to(&target, |frame| {
            clear(frame);
            frame.draw(&Geometry::plane(1.0, 1.0), &colored("1, 0, 0, 0.5"), Quat::from_rotation_z(0.3));
        });
        frame.surroundings().background = Some(Color::WHITE.into());
        frame.draw(&Geometry::plane(2.0, 2.0), &sticker, Vec3::ZERO);
    });
    assert_eq!([picture.pixel(16, 16), picture.pixel(0, 0)], [Some([255, 0, 0, 255]), Some([255; 4])]);
    assert!(picture.rgba().chunks(4).all(|pixel| pixel[0] >= 253));
    assert_eq!(canvas.messages(), [""; 0]);
}

#[test]
fn animations_keep_alpha() {
    let folder = tempfile::TempDir::new().unwrap();
    let picture = Image::from_fn(3, 1, |x, _| [200, 0, 0, [40, 200, 255][x as usize]]).unwrap();
    for (name, alphas) in [("a.apng", [40, 200, 255]), ("a.gif", [0, 255, 255])] {
        let mut sequence = Sequence::create(folder.path().join(name), 1, 10.0).unwrap();
        sequence.push(picture.clone()).unwrap();
        sequence.finish().unwrap();
        let read = image::load_from_memory(&std::fs::read(folder.path().join(name)).unwrap()).unwrap().into_rgba8();
        assert_eq!([0, 1, 2].map(|x| read[(x, 0)][3]), alphas, "{name}");
    }
}
