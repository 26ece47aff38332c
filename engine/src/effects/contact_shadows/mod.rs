//! Contact shadows: the casters' heights, seen from below, in four layers that are each blurred by their height.

use std::f32::consts::FRAC_PI_2;

use crate::glam::{Mat4, Quat, Vec2, Vec3, Vec3Swizzles, vec3};

use super::turns::Turns;
use crate::{Again, Blending, Camera, Color, Frame, Geometry, Material, Projection, RenderTarget, Shader, Transform};

/// Texels a side. The heights have twice as many, which keeps an edge from crawling as it moves.
const SIDE: u32 = 256;

/// Soft shadows on the ground, darkest and sharpest where things touch it. They need no light and no floor, so they
/// suit a transparent background. They need the cargo feature `effects`.
///
/// ```
/// # use trefoil::prelude::*;
/// let mut shadows = trefoil::ContactShadows::new(4.0);
/// # let (ball, clay) = (Geometry::sphere(0.5), Material::standard());
/// Headless::new(64, 64)?.frame(|frame| {
///     frame.draw(&ball, &clay, Vec3::ZERO);
///     shadows.draw(frame, vec3(0.0, -0.5, 0.0));
/// })?;
/// # Ok::<(), trefoil::Error>(())
/// ```
#[derive(Debug)]
pub struct ContactShadows {
    /// The width and depth of the ground that they cover.
    pub size: Vec2,
    /// What is higher than this casts none. By default, half the size.
    pub height: f32,
    /// How far a shadow spreads for each unit of its caster's height. 0.25 by default.
    pub blur: f32,
    /// Of the darkest shadow, from 0 to 1. 0.8 by default.
    pub opacity: f32,
    /// Black by default.
    pub color: Color,
    square: Geometry,
    layering: Material,
    blurring: Material,
    ground: Material,
    pictures: Turns<[RenderTarget; 3]>,
}

impl ContactShadows {
    /// On a square of ground `size` wide. They fade out toward its edge.
    pub fn new(size: f32) -> Self {
        let filter =
            |fragment: &'static str| Material::shader(Shader::fragment(fragment)).with_blending(Blending::None);
        Self {
            size: Vec2::splat(size),
            height: 0.5 * size,
            blur: 0.25,
            opacity: 0.8,
            color: Color::BLACK,
            square: Geometry::plane(2.0, 2.0),
            layering: filter(include_str!("layers.frag")),
            blurring: filter(include_str!("blur.frag")),
            ground: Material::shader(Shader::new(include_str!("ground.vert"), include_str!("ground.frag")))
                .with_fog(true)
                .with_transparent(true)
                .with_depth_write(false)
                .with_polygon_offset(-1.0, -4.0),
            pictures: Turns::new(),
        }
    }

    /// Draws the shadows of all that the frame draws, before this call or after, on the ground whose middle `transform`
    /// places. Its +Y is up.
    pub fn draw(&mut self, frame: &mut Frame, transform: impl Into<Transform>) {
        let transform = transform.into();
        let (scale, rotation, middle) = frame.to_world(transform).to_scale_rotation_translation();
        let (size, height) = (self.size * scale.abs().xz(), self.height * scale.y.abs());
        if !(size.min_element() > 0.0 && height > 0.0) {
            static SAID: std::sync::Once = std::sync::Once::new();
            return SAID.call_once(|| log::warn!("contact shadows need a size and a height above 0"));
        }
        let [heights, layers, halfway] = self.pictures.next(frame, || {
            let flat = || RenderTarget::new(SIDE, SIDE).without_depth();
            [RenderTarget::new(2 * SIDE, 2 * SIDE), flat(), flat()]
        });

        // It starts a little under the ground, so that it sees the soles of what stands there.
        let (aspect, near) = (Some(size.x / size.y), -0.002 * height);
        let mut below = Camera::new(Projection::Orthographic { height: size.y, aspect, near, far: height }).at(middle);
        (below.rotation, below.layers) = (rotation * Quat::from_rotation_x(FRAC_PI_2), frame.camera().layers);
        let depths = heights.depth_texture();
        frame.draw_to(heights, |frame| {
            frame.set_camera(below);
            frame.draw_again(Again::Casters);
        });

        let spread = self.blur.max(0.0) * height / size * SIDE as f32;
        let mut cover = |target: &RenderTarget, material: &Material| {
            frame.draw_to(target, |frame| {
                frame.set_camera(Camera::screen());
                frame.draw(&self.square, material, Vec3::ZERO);
            });
        };
        cover(layers, self.layering.set("depths", &depths));
        cover(halfway, self.blurring.set("layers", layers).set("way", Vec2::X).set("spread", spread.x));
        cover(layers, self.blurring.set("layers", halfway).set("way", Vec2::Y).set("spread", spread.y));

        self.ground.set("layers", layers).set("color", self.color).set("opacity", self.opacity);
        let lying = Mat4::from_rotation_x(-FRAC_PI_2) * Mat4::from_scale(vec3(self.size.x, self.size.y, 2.0) / 2.0);
        frame.transformed(transform, |frame| {
            frame
                .draw(&self.square, &self.ground, lying)
                .set_cast_shadow(false)
                .set_receive_shadow(false)
                .set_render_order(-1);
        });
    }
}
