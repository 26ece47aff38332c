//! Text: from a string and a font to quads whose shader measures how much of each pixel the outlines cover.
//!
//! `shaping` and `layout` place the glyphs, `outline` reads their curves, `atlas` keeps those in a texture, `mesh`
//! makes the quads, and `paint` cuts any material to the letters. `union` and `solid` make them into triangles instead.

mod atlas;
mod font;
mod layout;
mod mesh;
mod outline;
mod paint;
mod shaping;
mod solid;
mod union;

use glam::Vec2;

pub use self::font::Font;
use crate::assets::{Color, Material};

/// How the lines of a [`Text`] stand against each other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Align {
    /// Where the paragraph starts: left for English, right for Arabic.
    #[default]
    Start,
    /// Their left ends line up.
    Left,
    /// Their middles line up.
    Center,
    /// Their right ends line up.
    Right,
}

/// Where a text lies, and what its size is counted in. The shaders know these numbers as `TF_TEXT`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Placing {
    Flat = 0,
    Facing = 1,
    FacingInPixels = 2,
    Screen = 3,
}

/// Words with their font, size and look. They are sharp at any size, distance and slant.
///
/// It is a plain value, and cheap enough to make anew in each frame.
///
/// ```
/// # use trefoil::prelude::*;
/// use trefoil::{Align, Text};
///
/// let sign = Text::new("Mind\nthe gap", 0.4).align(Align::Center).color(Color::YELLOW);
/// Headless::new(64, 64)?.render(|frame| {
///     frame.draw_text(&sign, Quat::from_rotation_y(0.5));
///     frame.draw_text(&Text::new("the top", 14.0).in_pixels(), Vec3::Y);
///     frame.screen_text(&Text::new(frame.count(), 24.0).anchor(vec2(1.0, 0.0)), vec2(60.0, 4.0));
/// })?;
/// # Ok::<(), trefoil::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
#[doc(alias("TextGeometry", "label", "CSS2DObject"))]
pub struct Text {
    string: String,
    size: f32,
    font: Font,
    align: Align,
    wrap: f32,
    line_height: Option<f32>,
    anchor: Option<Vec2>,
    offset: Vec2,
    /// In a scene.
    pub(crate) placing: Placing,
    is_on_top: bool,
    color: Option<Color>,
    opacity: f32,
    material: Option<Material>,
}

impl Text {
    /// White text in the built-in font. `size` is the font's em: in pixels on the screen or
    /// [`in_pixels`](Self::in_pixels), and otherwise in the world's units.
    pub fn new(text: impl ToString, size: f32) -> Self {
        Self {
            string: text.to_string(),
            size,
            font: Font::default(),
            align: Align::Start,
            wrap: f32::INFINITY,
            line_height: None,
            anchor: None,
            offset: Vec2::ZERO,
            placing: Placing::Flat,
            is_on_top: false,
            color: None,
            opacity: 1.0,
            material: None,
        }
    }

    /// In this font.
    pub fn font(self, font: &Font) -> Self {
        Self { font: font.clone(), ..self }
    }

    /// In this colour, which a built-in [`material`](Self::material) takes as its `color`.
    pub fn color(self, color: Color) -> Self {
        Self { color: Some(color), ..self }
    }

    /// From 0, clear, to 1.
    pub fn opacity(self, opacity: f32) -> Self {
        Self { opacity, ..self }
    }

    /// Lines up its lines, within the longest. [`anchor`](Self::anchor) places the whole.
    pub fn align(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// Breaks lines that are wider than this, in the units of its size: between words, or failing that within one.
    pub fn wrap(self, width: f32) -> Self {
        Self { wrap: width, ..self }
    }

    /// The distance between lines, as a multiple of its size. By default the font says.
    pub fn line_height(self, factor: f32) -> Self {
        Self { line_height: Some(factor), ..self }
    }

    /// The point of its box that is put in place: (0, 0) is the top left, and (1, 1) the bottom right. By default
    /// that is the top left on the screen, and the middle anywhere else.
    pub fn anchor(self, anchor: Vec2) -> Self {
        Self { anchor: Some(anchor), ..self }
    }

    /// Moves it right and down from its place, in the units of its size.
    pub fn offset(self, offset: Vec2) -> Self {
        Self { offset, ..self }
    }

    /// In a scene, it turns to the camera and stands upright in the picture.
    #[doc(alias("billboard", "sprite"))]
    pub fn facing_camera(self) -> Self {
        Self { placing: if self.placing == Placing::Flat { Placing::Facing } else { self.placing }, ..self }
    }

    /// In a scene, it faces the camera, and its size is in pixels at any distance. As with the size of a point, those
    /// are multiplied by the [pixel ratio](crate::Frame::pixel_ratio).
    pub fn in_pixels(self) -> Self {
        Self { placing: Placing::FacingInPixels, ..self }
    }

    /// In a scene, it is drawn last, and nothing hides it.
    pub fn on_top(self) -> Self {
        Self { is_on_top: true, ..self }
    }

    /// Coloured by any material, as if that were on a plane the size of its box and cut to the letters.
    ///
    /// A shader of your own may read the text's colour and opacity as `uniform vec4 textColor`.
    pub fn material(self, material: &Material) -> Self {
        Self { material: Some(material.clone()), ..self }
    }

    /// The width of its longest line and the height of all its lines, in the units of its size.
    pub fn measure(&self) -> Vec2 {
        self.lay_out(Placing::Flat).size
    }
}
