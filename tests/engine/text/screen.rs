//! Text over the picture.

use trefoil::prelude::*;
use trefoil::{Rect, Text};

use super::blocks::blocks;
use super::inked;
use crate::support::*;

#[test]
fn an_anchor_and_an_offset_place_the_box() {
    let mut canvas = Canvas::new();
    let mut place = |text: Text| inked(&canvas.draw(|frame| frame.screen_text(&text, vec2(16.0, 16.0)))).unwrap();
    assert_eq!(place(blocks("##", 4.0)), [16, 16, 23, 19]);
    assert_eq!(place(blocks("##", 4.0).anchor(Vec2::ONE)), [8, 12, 15, 15]);
    assert_eq!(place(blocks("##", 4.0).anchor(Vec2::splat(0.5)).offset(vec2(1.0, 3.0))), [13, 17, 20, 20]);
    assert_eq!(canvas.messages(), [""; 0]);
}

#[test]
fn it_keeps_to_its_viewport_and_its_scissor() {
    let mut canvas = Canvas::new();
    let wide = blocks("####", 8.0);
    let picture =
        canvas.draw(|frame| frame.viewport(Rect::new(4, 6, 12, 20), |frame| frame.screen_text(&wide, Vec2::ONE)));
    assert_eq!(inked(&picture), Some([5, 7, 15, 14]));
    let picture = Canvas::new().draw(|frame| {
        frame.screen_text(&wide, Vec2::ZERO);
        frame.set_scissor(Rect::new(3, 2, 10, 4));
    });
    assert_eq!(inked(&picture), Some([3, 2, 12, 5]));
}

#[test]
fn in_a_target_it_stays_off_the_screen_and_leaves_the_depth() {
    let (mut canvas, target) = (Canvas::new(), RenderTarget::new(16, 24));
    let depth = checking("uniform sampler2D depths;", "texture2D(depths, vec2(0.5)).r < 0.9");
    depth.set("depths", target.depth_texture());
    let picture = canvas.draw(|frame| {
        frame.draw_to(&target, |frame| {
            frame.viewport(Rect::new(8, 2, 6, 8), |frame| frame.screen_text(&blocks("##", 4.0), Vec2::ZERO));
            frame.screen_text(&blocks("#", 4.0), vec2(1.0, 15.0));
            frame.draw(&Geometry::plane(2.0, 2.0), &flat(Color::BLACK), Vec3::ZERO);
        });
    });
    assert_eq!(inked(&picture), None);
    assert_eq!(inked(&canvas.0.renderer().read(&target).unwrap()), Some([1, 2, 13, 18]));
    assert_eq!(canvas.color_of(&depth), GREEN);
}

#[test]
fn later_text_covers_earlier_and_each_has_the_values_of_its_time() {
    let (mut canvas, tinted) = (Canvas::new(), flat(Color::RED));
    let picture = canvas.draw(|frame| {
        frame.screen_text(&blocks("####", 8.0).color(Color::BLUE), Vec2::ZERO);
        frame.screen_text(&blocks("###", 8.0).material(&tinted), Vec2::ZERO);
        frame.screen_text(&blocks("##", 8.0).material(tinted.set("tint", Color::GREEN)), Vec2::ZERO);
        frame.screen_text(&blocks("#", 8.0).color(Color::MAGENTA), Vec2::ZERO);
    });
    assert_eq!([4, 12, 20, 28].map(|x| at(&picture, x, 4)), [MAGENTA, GREEN, RED, BLUE]);
}

#[test]
fn edges_over_nothing_keep_their_colour() {
    let picture = Canvas::new().draw(|frame| {
        frame.surroundings().background = Some(Background::Transparent);
        frame.screen_text(&Text::new("Og", 22.0).color(Color::hex(0xff8000)), Vec2::ZERO);
    });
    let edges = Vec::from_iter(picture.rgba().chunks(4).filter(|pixel| (64..250).contains(&pixel[3])));
    assert!(edges.len() > 30 && edges.iter().all(|pixel| pixel[0] > 250 && pixel[1].abs_diff(128) < 5));
    assert_eq!(picture.pixel(31, 31).unwrap()[3], 0);
}

#[test]
fn a_glyph_that_is_new_is_whole_in_its_first_frame() {
    let draw = |canvas: &mut Canvas, text: &Text| canvas.draw(|frame| frame.screen_text(text, Vec2::ZERO));
    let (mut used, font) = (Canvas::new(), trefoil::Font::default().with_fallback(&super::blocks::font()));
    draw(&mut used, &Text::new("a", 12.0).font(&font));
    // Enough for the font's texture to grow.
    let many = Text::new(String::from_iter(('!'..='~').chain('А'..='я').rev()), 12.0).wrap(32.0);
    let first = draw(&mut used, &many.clone().font(&font));
    assert!(inked(&first).is_some() && most_apart(&first, &draw(&mut Canvas::new(), &many)) <= 1);
}
