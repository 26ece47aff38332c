//! A picture or a panorama behind everything, as the first draw of its view.

use glam::Mat3;

use super::transparency::Transparency;
use crate::assets::{Dimension, Material, Shader, Source};
use crate::draws::{Background, DrawList, Surroundings};

pub(super) struct Backdrop {
    material: Material,
    pub transparency: Transparency,
    /// Called through this, so that a program that has no surroundings is linked without it.
    pub draw: fn(&Self, &Surroundings, &mut DrawList),
}

impl Backdrop {
    pub fn new() -> Self {
        let vertex = Source::builtin("the background", include_str!("background.vert"));
        let shader = Shader::new(vertex, Source::builtin("the background", include_str!("background.frag")));
        let material = Material::shader(shader).with_depth_test(false).with_depth_write(false);
        Self { material, transparency: Transparency::new(), draw: Self::draw }
    }

    fn draw(&self, surroundings: &Surroundings, list: &mut DrawList) {
        let (texture, is_panorama) = match &surroundings.background {
            Some(Background::Picture(texture)) => (texture, false),
            Some(Background::Panorama(texture)) => (texture, true),
            _ => return,
        };
        let (dimension, is_srgb) = (texture.sampling().0, texture.read().srgb);
        let material = self
            .material
            .offer("source", texture)
            .offer("intensity", surroundings.background_intensity)
            .offer("rotation", Mat3::from_quat(surroundings.background_rotation))
            .set_define("BLURRED", is_panorama && surroundings.background_blurriness > 0.0)
            .set_define("CUBE", dimension == Dimension::Cube)
            .set_define("EQUIRECTANGULAR", is_panorama)
            .set_tone_mapped(!is_srgb);
        list.push_screen(material);
    }
}
