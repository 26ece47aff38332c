//! Where glyphs go, and which fonts are taken.

use trefoil::prelude::*;
use trefoil::{Align, Font, Text};

use super::blocks::{self, blocks};
use crate::support::{Canvas, at};

/// A character for each em of a text of 4 pixels: `#` for a block, `_` and `^` for the Hebrew bars, `.` for nothing.
fn cells(canvas: &mut Canvas, text: Text) -> String {
    let (picture, size) = (canvas.draw(|frame| frame.screen_text(&text, Vec2::ZERO)), text.measure() / 4.0);
    let cell = |column: u32, row: u32| match [0, 3].map(|y| at(&picture, 4 * column + 1, 4 * row + y)[0] > 128) {
        [true, true] => '#',
        [true, false] => '^',
        [false, true] => '_',
        [false, false] => '.',
    };
    let row = |row| String::from_iter((0..size.x.round() as u32).map(|column| cell(column, row)));
    Vec::from_iter((0..size.y.round() as u32).map(row)).join("/")
}

#[test]
fn lines_break_and_line_up() {
    let mut canvas = Canvas::new();
    let mut shows = |text: Text, expected| assert_eq!(cells(&mut canvas, text), expected);
    shows(blocks("# # ###", 4.0).wrap(16.0), "#.#/###");
    shows(blocks("#   ###", 4.0).wrap(16.0).align(Align::Right), "..#/###");
    shows(blocks("# #####", 4.0).wrap(20.0).align(Align::Center), "..#../#####");
    shows(blocks("#\n\n###", 4.0).align(Align::Center), ".#./.../###");
    shows(blocks("\u{feff}#\r\n#\t#", 4.0), "#...../#....#");
    shows(blocks("#####", 4.0).wrap(8.0), "##/##/#.");
    shows(blocks("##", 4.0).wrap(0.0), "#/#");
    assert_eq!(blocks("#\n#", 4.0).line_height(1.5).measure().y, 12.0);
}

#[test]
fn right_to_left_text_is_put_in_order_and_starts_at_the_right() {
    let mut canvas = Canvas::new();
    assert_eq!(cells(&mut canvas, blocks("אאב", 4.0)), "^__");
    assert_eq!(cells(&mut canvas, blocks("\u{200e}# אאב #", 4.0)), "#.^__.#");
    assert_eq!(cells(&mut canvas, blocks("אאב ב #", 4.0).wrap(12.0)), "^__/#.^");
    assert_eq!(cells(&mut canvas, blocks("אאא\nב", 4.0)), "___/..^");
}

#[test]
fn pairs_are_kerned_and_ligatures_are_made() {
    let width = |text| Text::new(text, 100.0).measure().x;
    assert!(width("AV") < width("A") + width("V") - 2.0);
    let quads = |text| {
        let mut scene = Scene::new();
        let node = scene.add(Node::text(&Text::new(text, 1.0)));
        scene.node(node).unwrap().geometry().unwrap().vertex_count() / 4
    };
    assert_eq!([quads("fi"), quads("f\u{200c}i"), quads("e\u{301}")], [1, 2, 1]);
}

#[test]
fn a_text_fits_the_width_that_it_measures_and_never_passes_a_narrower_one() {
    let text = Text::new("Wave after wave, a well-known tide—of forty office types.", 13.0);
    assert_eq!(text.clone().wrap(text.measure().x).measure(), text.measure());
    for width in (15..300).step_by(19) {
        assert!(text.clone().wrap(width as f32).measure().x <= width as f32 + 0.5, "{width}");
    }
}

#[test]
fn a_missing_character_comes_from_the_next_font() {
    let (built_in, both) = (Text::new("W", 10.0).measure().x, Font::default().with_fallback(&blocks::font()));
    assert!((blocks("#W", 10.0).measure().x - 10.0 - built_in).abs() < 1e-4);
    assert!((Text::new("Wא", 10.0).font(&both).measure().x - 10.0 - built_in).abs() < 1e-4);
    assert!(!Text::new("語", 1.0).shapes().is_empty(), "what no font has is shown as a box");
}

#[test]
fn a_bad_font_is_a_clear_error_and_no_damage_is_a_panic() {
    let file = blocks::file();
    let fault = |bytes: &[u8]| Font::from_bytes(bytes).unwrap_err().to_string();
    assert_eq!(fault(b"<html>Not found</html>"), "the font is no TrueType or OpenType font");
    assert_eq!(fault(&file[..file.len() - 20]), "the font is cut short");
    assert!(fault(b"wOF2....").contains("WOFF"));
    assert!(Font::load("no/such.ttf").unwrap_err().to_string().starts_with("no/such.ttf: "));
    assert!(blocks::font().with_variation("wght", 700.0).unwrap_err().to_string().ends_with("no variable font"));
    for place in 0..file.len() {
        let mut damaged = file.clone();
        damaged[place] ^= [0x80, 0xff, 0x07][place % 3];
        if let Ok(font) = Font::from_bytes(damaged) {
            let text = Text::new("*@ א", 1.0).font(&font).wrap(2.0);
            _ = (Node::text(&text), text.extrude(0.1, 0.0));
        }
    }
}
