//! A daylight sky: a panorama for the background and the environment, a sun that matches it, and the sun's disc.

mod air;

use crate::glam::Vec3;

use self::air::Air;
use crate::{
    Background, Blending, Color, Filter, Format, Frame, Geometry, Light, Material, Shader, Shadow, Texture, Wrap,
};

/// A clear sky, from noon to dusk, that also lights the scene. It needs the cargo feature `effects`.
///
/// ```
/// # use trefoil::prelude::*;
/// let mut sky = trefoil::Sky::new(vec3(1.0, 0.4, -1.0));
/// sky.haze = 0.5;
/// Headless::new(64, 64)?.frame(|frame| sky.draw(frame))?;
/// # Ok::<(), trefoil::Error>(())
/// ```
#[derive(Debug)]
pub struct Sky {
    /// The direction toward the sun, of any length. +Y is up.
    pub sun: Vec3,
    /// From 0, mountain air, to 1, a white glare. 0.2 by default.
    pub haze: f32,
    /// The colour of the land below the horizon.
    pub ground: Color,
    /// The sun's shadow, which by default fits the scene.
    pub shadow: Option<Shadow>,
    /// With the sun, haze and ground that it shows.
    panorama: Option<(Texture, (Vec3, f32, Color))>,
    square: Geometry,
    disc: Material,
}

impl Sky {
    /// A sky whose sun lies in this direction.
    pub fn new(sun: Vec3) -> Self {
        let disc = Material::shader(Shader::new(include_str!("disc.vert"), include_str!("disc.frag")));
        Self {
            sun,
            haze: 0.2,
            ground: Color::hex(0x6b665e),
            shadow: Light::directional(Color::WHITE, 1.0).with_shadow().shadow,
            panorama: None,
            square: Geometry::plane(2.0, 2.0),
            disc: disc.with_blending(Blending::Additive).with_transparent(true).with_depth_write(false),
        }
    }

    /// Makes it this frame's background and environment, and adds the sun's light and its disc.
    pub fn draw(&mut self, frame: &mut Frame) {
        let (panorama, light, toward) = (self.texture(), self.light(), self.air().sun);
        let surroundings = frame.surroundings();
        surroundings.background = Some(Background::Panorama(panorama.clone()));
        surroundings.environment = Some(panorama);
        let in_world = frame.to_world(Vec3::ZERO).inverse();
        frame.transformed(in_world, |frame| frame.light(light, toward));
        self.disc.set("toward", toward).set("color", light.color * light.intensity);
        // Only the camera's first layer, since others choose objects, as for an outline.
        let layer = frame.camera().layers & frame.camera().layers.wrapping_neg();
        let mut disc = frame.draw(&self.square, &self.disc, Vec3::ZERO);
        disc.set_frustum_culled(false).set_cast_shadow(false).set_receive_shadow(false);
        disc.set_layers(layer).set_render_order(f32::MIN);
    }

    /// The sky without the sun's disc, as an equirectangular picture of linear light. It is always the same texture, and
    /// is painted again only after a change.
    pub fn texture(&mut self) -> Texture {
        let air = self.air();
        let wanted = (air.sun, air.haze, self.ground);
        let texture = match self.panorama.take() {
            Some((texture, shown)) if shown == wanted => texture,
            Some((texture, _)) => {
                texture.set_data(&air.panorama(self.ground.into())).expect("its size never changes");
                texture
            }
            None => Texture::data(air::WIDTH, air::HEIGHT, Format::Rgba16Float, &air.panorama(self.ground.into()))
                .expect("it has a colour for each texel")
                .with_filter(Filter::Linear)
                .with_wrap(Wrap::Repeat, Wrap::Clamp),
        };
        self.panorama.insert((texture, wanted)).0.clone()
    }

    /// The sunlight that gets through the air, to be placed at [`sun`](Self::sun).
    pub fn light(&self) -> Light {
        let arriving = self.air().sunlight();
        let intensity = arriving.max_element();
        let mut light = Light::directional((arriving / intensity.max(1e-9)).into(), intensity);
        light.shadow = self.shadow;
        light
    }

    fn air(&self) -> Air {
        let haze = if self.haze > 0.0 { self.haze.min(1.0) } else { 0.0 };
        Air { sun: self.sun.normalize_or(Vec3::Y), haze }
    }
}
