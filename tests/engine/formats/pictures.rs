use base64::Engine;
use serde_json::json;
use trefoil::prelude::*;

use super::{assert_warns, model, sample};
use crate::support::{BLUE, Canvas, RED, at};

/// An unlit square that fills the canvas with this picture.
pub fn card(picture: &[u8]) -> Model {
    let uri = |bytes: &[u8]| format!("data:;base64,{}", base64::prelude::BASE64_STANDARD.encode(bytes));
    let numbers = [-1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0, 0, 1, 1, 1, 0, 0, 1, 0].map(|n| (n as f32).to_le_bytes());
    let accessor =
        |kind, offset| json!({"bufferView": 0, "byteOffset": offset, "componentType": 5126, "count": 4, "type": kind});
    let gltf = json!({
        "asset": {"version": "2.0"},
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": 0, "mode": 5}]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}, "extensions": {"KHR_materials_unlit": {}}}],
        "textures": [{"source": 0}],
        "images": [{"uri": uri(picture), "name": "photo"}],
        "accessors": [accessor("VEC3", 0), accessor("VEC2", 48)],
        "bufferViews": [{"buffer": 0, "byteLength": 80}],
        "buffers": [{"uri": uri(&numbers.concat()), "byteLength": 80}],
    });
    model(gltf.to_string())
}

pub fn drawn(model: &Model) -> Image {
    let mut scene = Scene::new();
    scene.add(model);
    Canvas::new().draw(|frame| frame.draw_scene(&mut scene))
}

/// The corner that is white: 0 is top left, 1 top right, 2 bottom left.
fn white_corner(picture: &Image) -> Option<usize> {
    let corners = [(1, 1), (3, 1), (1, 3), (3, 3)];
    corners.iter().position(|(x, y)| at(picture, x * picture.width() / 4, y * picture.height() / 4)[0] > 200)
}

#[test]
fn a_photo_is_turned_by_its_exif_orientation_but_not_in_gltf() {
    // 32 by 16, with a white top left quarter.
    let plain = std::fs::read(sample("pictures/corner.jpg")).unwrap();
    let tagged = |orientation: u8| {
        let exif = b"\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0";
        [&plain[..2], exif, &[orientation, 0, 0, 0, 0, 0, 0], &plain[2..]].concat()
    };
    for (orientation, corner) in (1..).zip([0, 1, 3, 2, 0, 1, 3, 2, 0]) {
        let photo = Image::from_bytes(&tagged(orientation)).unwrap();
        let width = if (5..=8).contains(&orientation) { 16 } else { 32 };
        assert_eq!((white_corner(&photo), photo.width()), (Some(corner), width), "{orientation}");
    }
    assert_eq!(white_corner(&drawn(&card(&tagged(6)))), Some(0));
}

#[test]
fn a_picture_past_any_gpus_limit_is_scaled_down() {
    let wide = image::RgbImage::from_fn(20_000, 3, |x, _| if x < 10_000 { RED } else { BLUE }.into());
    let mut png = std::io::Cursor::new(Vec::new());
    wide.write_to(&mut png, image::ImageFormat::Png).unwrap();
    let image = Image::from_bytes(png.get_ref()).unwrap();
    assert_eq!((image.width(), image.height(), at(&image, 8191, 1), at(&image, 8192, 0)), (16_384, 3, RED, BLUE));

    let model = card(png.get_ref());
    assert_warns(&model, &["\"photo\"): a picture of 20000x3 is too large"]);
    let picture = drawn(&model);
    assert_eq!([at(&picture, 8, 16), at(&picture, 24, 16)], [RED, BLUE]);

    let hdr =
        [&b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 40000\n"[..], &[128, 64, 32, 129].repeat(40_000)].concat();
    assert_eq!(Texture::from_hdr_bytes(&hdr).unwrap().size().x, 16_384);
}

#[test]
fn a_strip_that_is_scaled_down_keeps_its_rows_apart() {
    let strip = image::RgbImage::from_fn(20_000, 64, |_, y| if y < 32 { RED } else { BLUE }.into());
    let mut png = std::io::Cursor::new(Vec::new());
    strip.write_to(&mut png, image::ImageFormat::Png).unwrap();
    let mut scene = Scene::new();
    scene.add(card(png.get_ref()));
    // At this width it is read from its last mipmap of two rows.
    let picture = Canvas(Headless::new(512, 512).unwrap().samples(1)).draw(|frame| frame.draw_scene(&mut scene));
    let [top, bottom] = [128, 384].map(|y| at(&picture, 256, y));
    assert!(top[0] > 240 && top[2] < 60 && bottom[2] > 240 && bottom[0] < 60, "{top:?} {bottom:?}");
}

#[test]
fn a_texture_that_is_premultiplied_as_it_loads_has_no_fringe() {
    // Clear pixels hide green.
    let edge = Image::new(2, 1, vec![255, 0, 0, 255, 0, 255, 0, 0]).unwrap();
    let texture = Texture::new(edge).with_premultiplied_alpha(true);
    let own = crate::support::painted("uniform sampler2D map;", "texture2D(map, vec2(0.5)).rga").with("map", &texture);
    let mut canvas = Canvas::new();
    let [red, green, alpha] = canvas.color_of(&own);
    assert!(red == alpha && red.abs_diff(128) <= 1 && green == 0, "{red} {green} {alpha}");

    // A built-in material shows it as it does the plain picture.
    for srgb in [false, true] {
        let glass = Texture::new(Image::new(1, 1, vec![255, 128, 0, 128]).unwrap()).with_srgb(srgb);
        let [plain, premultiplied] = [false, true].map(|on| {
            canvas.color_of(
                &Material::basic().with("map", glass.clone().with_premultiplied_alpha(on)).with_transparent(true),
            )
        });
        assert!(plain.into_iter().zip(premultiplied).all(|(a, b)| a.abs_diff(b) <= 2), "{plain:?} {premultiplied:?}");
    }
}
