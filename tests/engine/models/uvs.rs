//! Pictures of either convention, on any of a model's UV sets, are the right way up.

use serde_json::json;
use trefoil::prelude::*;
use trefoil_tests::gltf::Gltf;

use super::staged;
use crate::support::{BLUE, Canvas, GREEN, RED, at};

fn halves(top: [u8; 3], bottom: [u8; 3]) -> Image {
    Image::from_fn(2, 2, |_, y| [top, bottom].map(|[r, g, b]| [r, g, b, 255])[y as usize]).unwrap()
}

/// Red above green.
fn picture(flip: bool) -> Texture {
    Texture::new(halves(RED, GREEN)).with_filter(Filter::Nearest).with_flip_y(flip)
}

fn white(flip: bool) -> Texture {
    Texture::new(halves([255; 3], [255; 3])).with_flip_y(flip)
}

/// A square with four equal UV sets.
fn card() -> Gltf {
    let mut file = Gltf::square();
    (1..4).for_each(|set| file.primitive()["attributes"][format!("TEXCOORD_{set}")] = 2.into());
    file
}

fn reading(sampler: &str, set: u8) -> Material {
    let (declared, uv) =
        if set > 0 { (format!("attribute vec2 uv{set};"), format!("uv{set}")) } else { (String::new(), "uv".into()) };
    Material::shader(Shader::new(
        format!("{declared} varying vec2 vAt; void main() {{ vAt = {uv}; gl_Position = vec4(position, 1.0); }}"),
        format!(
            "uniform sampler2D {sampler}, other; varying vec2 vAt;
            void main() {{ gl_FragColor = texture2D({sampler}, vAt) * texture2D(other, vAt); }}"
        ),
    ))
}

fn dressed(file: &Gltf, material: &Material) -> Scene {
    let (mut scene, top) = staged(&file.model());
    scene.set_material(top, material).unwrap();
    scene
}

#[track_caller]
fn top_and_bottom(canvas: &mut Canvas, scene: &mut Scene) -> [[u8; 3]; 2] {
    let picture = canvas.draw(|frame| frame.draw_scene(scene));
    assert_eq!(canvas.messages(), [] as [String; 0]);
    [8, 24].map(|y| at(&picture, 16, y))
}

#[test]
fn any_mixture_is_the_right_way_up_on_any_set() {
    let mut canvas = Canvas::new();
    for (set, flip, other) in (0..4).flat_map(|set| [(set, true, true), (set, true, false), (set, false, true)]) {
        let built_in = Material::basic().with("lightMapIntensity", std::f32::consts::PI).with("map", white(other));
        let built_in = built_in.with("lightMap", picture(flip).with_channel(set));
        for material in [built_in, reading("own", set).with("own", picture(flip)).with("other", white(other))] {
            assert_eq!(top_and_bottom(&mut canvas, &mut dressed(&card(), &material)), [RED, GREEN], "{set} {flip}");
        }
    }
}

#[test]
fn the_models_maps_on_other_sets_follow() {
    let (mut file, mut canvas) = (card(), Canvas::new());
    let (base, glow) = (file.texture(&halves([0; 3], [0; 3])), file.texture(&halves(RED, GREEN)));
    file.json["materials"][0] = json!({
        "pbrMetallicRoughness": { "baseColorTexture": { "index": base } },
        "emissiveFactor": [1, 1, 1], "emissiveTexture": { "index": glow, "texCoord": 1 },
    });
    let mut lent = dressed(&file, &reading("emissiveMap", 1).with("other", white(true)));
    assert_eq!(top_and_bottom(&mut canvas, &mut lent), [RED, GREEN]);
    let (mut own, top) = staged(&file.model());
    own.add(Light::ambient(Color::BLACK, 0.0));
    super::first_mesh(&own, top).1.set("aoMap", white(true));
    assert_eq!(top_and_bottom(&mut canvas, &mut own), [RED, GREEN]);
}

#[test]
fn a_nodes_own_picture_is_the_right_way_up() {
    let mut canvas = Canvas::new();
    let mut scene = dressed(&card(), &reading("own", 0).with("other", white(false)));
    for flip in [true, false] {
        scene.node_mut(scene.find("square").unwrap()).unwrap().set("own", picture(flip));
        assert_eq!(top_and_bottom(&mut canvas, &mut scene), [RED, GREEN]);
    }
}

#[test]
fn a_turned_picture_follows_edits() {
    let (own, mut canvas) = (picture(false), Canvas::new());
    let mut scene = dressed(&card(), &reading("own", 0).with("own", &own).with("other", white(true)));
    for top in [RED, BLUE, GREEN] {
        own.set_image(halves(top, RED));
        assert_eq!(top_and_bottom(&mut canvas, &mut scene), [top, RED]);
    }
}

#[test]
fn a_table_is_read_where_the_file_says() {
    let table = Texture::data(1, 2, trefoil::Format::Rgba8, &[255_u8, 0, 0, 255, 0, 255, 0, 255]).unwrap();
    let mut scene = dressed(&card(), &reading("table", 1).with("table", table).with("other", white(true)));
    assert_eq!(top_and_bottom(&mut Canvas::new(), &mut scene), [RED, GREEN]);
}
