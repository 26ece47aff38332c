//! A floor under the exhibit. Its shadow takes no light, so the exhibit looks as it does without it.

use std::f32::consts::FRAC_PI_2;

use glam::{Mat4, Quat, Vec3};

use super::silhouette::Silhouette;
use super::watch::Lookout;
use crate::{Bounds, Camera, Frame, Geometry, Material, Shader, Source};

pub(super) const NAME: &str = "the floor";
/// In radii of the exhibit: the floor's, and that of what casts a shadow, which leaves a clip room to move.
const RADIUS: f32 = 3.0;
const REACH: f32 = 1.6;

pub(super) struct Floor {
    square: Geometry,
    material: Material,
    casters: Silhouette,
}

impl Default for Floor {
    fn default() -> Self {
        let vertex = Source::builtin(NAME, include_str!("floor.vert"));
        let shader = Shader::new(vertex, Source::builtin(NAME, include_str!("floor.frag")));
        let casters = Silhouette::new(1024, |batch| batch.look.state.color_write);
        let material = Material::shader(shader).with("casters", casters.target.depth_texture());
        let material = material.with_transparent(true).with_depth_write(false);
        Self { square: Geometry::plane(2.0, 2.0), material, casters }
    }
}

impl Floor {
    /// `light` is the direction from which the shadow falls.
    pub fn draw(&mut self, frame: &mut Frame, bounds: Bounds, light: Vec3) {
        let (center, radius) = (bounds.center(), bounds.size().length() / 2.0);
        if !radius.is_normal() {
            return;
        }
        let (reach, scale) = (REACH * radius, RADIUS * radius);
        let eye = center + reach * light.normalize();
        let camera = Camera::orthographic(2.0 * reach).with_range(0.0, 2.0 * reach).at(eye).looking_at(center);
        self.casters.camera = Camera { layers: frame.camera().layers, ..camera };

        // It lies a little low, so that a flat model does not flicker in it.
        let (place, turn) = (center.with_y(bounds.min.y - 0.002 * radius), Quat::from_rotation_x(-FRAC_PI_2));
        let to_world = Mat4::from_scale_rotation_translation(Vec3::splat(scale), turn, place);
        self.material.set("toLight", camera.projection.matrix(1.0) * camera.view_matrix() * to_world);
        self.material.set("cells", scale / cell(bounds));
        frame.with_addon(|lookout: &mut Lookout, _| lookout.silhouettes.push(self.casters.clone()));
        let mut draw = frame.draw(&self.square, &self.material, (place, turn, scale));
        draw.set_cast_shadow(false).set_layers(u32::MAX).set_render_order(f32::MIN);
    }
}

/// The width of a square of the grid: a power of ten, so that it tells the exhibit's size.
pub(super) fn cell(bounds: Bounds) -> f32 {
    10_f32.powf((bounds.size().length() / 2.0).log10().floor())
}
