use trefoil::prelude::*;
use trefoil_tests::ktx2;

use super::pictures::{card, drawn};
use super::{assert_warns, folder, only_mesh};
use crate::support::{BLUE, Canvas, GREEN, RED, at, painted};

/// Red above blue, with green mipmaps.
fn flag(levels: u32) -> Vec<u8> {
    ktx2::file(16, levels, true, |level, _, y| match (level, y) {
        (0, 0 | 1) => [255, 0, 0, 255],
        (0, _) => [0, 0, 255, 255],
        _ => [0, 255, 0, 255],
    })
}

fn load(bytes: &[u8]) -> trefoil::Result<Texture> {
    Texture::load(folder(&[("a", bytes)]).path().join("a"))
}

/// Blocks lose a little.
fn rounded(color: [u8; 3]) -> [u8; 3] {
    color.map(|channel| {
        if channel < 24 {
            0
        } else if channel > 240 {
            255
        } else {
            128
        }
    })
}

#[test]
fn it_keeps_its_own_mipmaps_on_each_context_and_when_turned() {
    let model = card(&flag(5));
    assert_warns(&model, &[]);
    let picture = drawn(&model);
    assert_eq!([at(&picture, 16, 4), at(&picture, 16, 28)].map(rounded), [RED, BLUE]);

    let at_level =
        |level: u32| painted("uniform sampler2D map;", &format!("textureLod(map, vec2(0.5, 0.1), {level}.0).rgb"));
    let (texture, mut canvas) = (only_mesh(&model).material.get("map").unwrap(), Canvas::new());
    assert_eq!(
        [0, 1, 4].map(|level| rounded(canvas.color_of(&at_level(level).with("map", texture.clone())))),
        [RED, GREEN, GREEN]
    );
    let turned = load(&flag(3)).unwrap().with_flip_y(true);
    assert_eq!([0, 1, 4].map(|level| canvas.color_of(&at_level(level).with("map", &turned))), [BLUE, GREEN, GREEN]);
    // One with no mipmaps of its own gets the driver's.
    let single = load(&flag(1)).unwrap().with_mipmaps(Some(Filter::Linear));
    assert_eq!(rounded(canvas.color_of(&at_level(4).with("map", &single))), [128, 0, 128]);

    let replaced = load(&flag(5)).unwrap();
    canvas.color_of(&at_level(0).with("map", &replaced));
    replaced.set_image(Image::from_fn(16, 16, |_, _| [0, 0, 255, 255]).unwrap());
    assert_eq!(canvas.color_of(&at_level(2).with("map", &replaced)), BLUE);
    assert_eq!(canvas.messages(), [""; 0]);
}

#[test]
fn small_ones_under_one_shader_each_show_their_own() {
    let colors = [RED, GREEN, BLUE];
    let textures = colors.map(|[r, g, b]| load(&ktx2::file(8, 1, false, |_, _, _| [r, g, b, 255])).unwrap());
    let (material, mut canvas) = (painted("uniform sampler2D map;", "texture2D(map, vUv).rgb"), Canvas::new());
    let picture = canvas.draw(|frame| {
        for (texture, x) in textures.iter().zip([-0.6, 0.0, 0.6]) {
            frame.draw(&Geometry::plane(0.5, 0.5), &material, Vec3::X * x).set("map", texture);
        }
    });
    assert_eq!([6, 16, 26].map(|x| rounded(at(&picture, x, 16))), colors);
    assert_eq!(canvas.messages(), [""; 0]);
}

#[test]
fn a_damaged_mipmap_shows_as_it_loads() {
    let whole = flag(5);
    let cut = &whole[..whole.len() - 20];
    assert!(load(cut).unwrap_err().to_string().contains("KTX2"));
    assert_warns(&card(cut), &["a placeholder stands in"]);
}
