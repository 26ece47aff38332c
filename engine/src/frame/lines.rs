//! The lines of a frame, gathered into one draw.

use glam::Vec3;

use crate::assets::{Color, Geometry, Material, Primitive, Shader, Source};
use crate::draws::{DrawList, Object, Placement, Traits};
use crate::platform::Ability;

#[derive(Default)]
pub(super) struct Lines {
    /// A position and a colour for each end.
    ends: Vec<[Vec3; 2]>,
    /// What the geometry holds, so that the same lines are uploaded once.
    uploaded: Vec<[Vec3; 2]>,
    mesh: Option<(Geometry, Material)>,
}

impl Lines {
    pub fn clear(&mut self) {
        self.ends.clear();
    }

    pub fn push(&mut self, from: Vec3, to: Vec3, color: Color) {
        Ability::Lines.enable();
        self.mesh.get_or_insert_with(|| {
            let vertex = Source::standalone("the lines' vertex shader", include_str!("lines.vert"));
            let shader =
                Shader::new(vertex, Source::standalone("the lines' fragment shader", include_str!("lines.frag")));
            (Geometry::new().with_primitive(Primitive::Lines), Material::shader(shader).with_vertex_colors(true))
        });
        self.ends.extend([[from, color.into()], [to, color.into()]]);
    }

    pub fn draw(&mut self, list: &mut DrawList) {
        if self.ends.is_empty() {
            return;
        }
        Ability::Lines.assert_enabled();
        let Some((geometry, material)) = &self.mesh else { return };
        if self.ends != self.uploaded {
            geometry.set_interleaved(&self.ends, &[("position", 3), ("color", 3)]);
            std::mem::swap(&mut self.ends, &mut self.uploaded);
        }
        let placement = Placement::new(glam::Mat3A::IDENTITY, glam::Vec3A::ZERO);
        let traits = Traits { cast_shadow: false, layers: u32::MAX, ..Traits::DEFAULT };
        list.push(Object { geometry, group: None, material, own: None, traits, placement, sphere: None });
    }
}
