//! An outline around the chosen meshes. It lies over the picture, so it shows through what hides them, and is in no
//! screenshot.

use super::silhouette::Silhouette;
use super::watch::Lookout;
use crate::scene::Key;
use crate::{Frame, Geometry, Material, Scene, Shader, Side, Source};

/// The layer that a marked mesh is on too.
const LAYER: u32 = 1 << 31;
/// In points.
const WIDTH: f32 = 2.0;

pub(super) struct Mark {
    square: Geometry,
    material: Material,
    marked: Silhouette,
}

impl Default for Mark {
    fn default() -> Self {
        let marked = Silhouette::new(1, |batch| batch.key.traits.layers & LAYER != 0);
        let shader = Shader::fragment(Source::builtin("the mark", include_str!("mark.frag")));
        let material = Material::shader(shader).with("marked", marked.target.depth_texture()).with_side(Side::Double);
        let material = material.with_depth_test(false).with_transparent(true).with_premultiplied_alpha(true);
        Self { square: Geometry::plane(1.0, 1.0), material, marked }
    }
}

impl Mark {
    pub fn draw(&mut self, frame: &mut Frame) {
        let (size, full) = (frame.size(), frame.full_size().as_vec2());
        self.marked.target.set_size(size);
        self.marked.camera = frame.camera();
        frame.with_addon(|lookout: &mut Lookout, _| lookout.silhouettes.push(self.marked.clone()));
        self.material.set("width", WIDTH * frame.pixel_ratio());
        let size = size.as_vec2();
        let place = (glam::vec3(size.x / 2.0, full.y - size.y / 2.0, 0.0), glam::Quat::IDENTITY, size.extend(1.0));
        frame.overlay().draw(&self.square, &self.material, place).set_frustum_culled(false);
    }
}

/// The meshes of a scene that are marked.
#[derive(Default)]
pub(super) struct Marked(Vec<Key>);

impl Marked {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn change(&mut self, scene: &mut Scene, meshes: Vec<Key>) {
        if meshes != self.0 {
            self.0.iter().for_each(|&key| scene.restyle(key).traits.layers &= !LAYER);
            meshes.iter().for_each(|&key| scene.restyle(key).traits.layers |= LAYER);
            self.0 = meshes;
        }
    }
}
