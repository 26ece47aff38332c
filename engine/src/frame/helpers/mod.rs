//! Drawings for debugging. A view's are gathered into one wide line, and one more for those that nothing hides.

mod lights;
mod pen;

use glam::{Affine3A, Mat3A, Vec3, Vec3A};

use self::pen::Pen;
use super::{Addon, Frame, View};
use crate::Result;
use crate::assets::{Bounds, Color, Geometry, Material};
use crate::draws::{Object, Order, Placement, Traits};
use crate::lines::LinePoint;
use crate::scene::{NodeId, Scene};

/// In logical pixels.
const WIDTH: f32 = 2.0;

impl Frame {
    /// Draws an arrow, for debugging. Like all these drawings it is two pixels wide, and shares one draw call.
    #[doc(alias = "ArrowHelper")]
    pub fn draw_arrow(&mut self, from: Vec3, to: Vec3, color: Color) {
        self.sketch(false, |pen| pen.arrow(from, to, color));
    }

    /// Draws the edges of a box, such as [`Scene::bounds`] gives.
    #[doc(alias("BoxHelper", "Box3Helper"))]
    pub fn draw_box(&mut self, bounds: Bounds, color: Color) {
        self.sketch(false, |pen| pen.edges(bounds, color));
    }

    /// Draws a sphere as three circles.
    pub fn draw_sphere(&mut self, center: Vec3, radius: f32, color: Color) {
        self.sketch(false, |pen| pen.sphere(center, radius, color));
    }

    /// Draws the bones at and below `id`, over all else, from blue at the parent to green at the child. Where there is no
    /// skin, every node is a bone.
    ///
    /// It shows the pose as it is now, so call it after [`draw_scene`](Self::draw_scene).
    #[doc(alias = "SkeletonHelper")]
    pub fn draw_skeleton(&mut self, scene: &Scene, id: NodeId) -> Result<()> {
        let bones = scene.bones(scene.key(id)?);
        self.sketch(true, |pen| {
            for [parent, child] in bones {
                pen.strip([(parent, Color::hex(0x3070ff)), (child, Color::GREEN)]);
            }
        });
        Ok(())
    }

    /// Draws each vertex's normal, `length` long, for the meshes at and below `id` as they are posed now. Red, green and
    /// blue show its direction.
    #[doc(alias = "VertexNormalsHelper")]
    pub fn draw_normals(&mut self, scene: &Scene, id: NodeId, length: f32) -> Result<()> {
        let normals = scene.normals(scene.key(id)?);
        if normals.is_empty() {
            static SAID: std::sync::Once = std::sync::Once::new();
            SAID.call_once(|| log::warn!("`draw_normals` finds no visible mesh with normals at or below its node"));
        }
        self.sketch(false, |pen| {
            for [point, normal] in normals {
                let tint = 0.5 + 0.5 * normal;
                pen.line([point, point + length * normal], Color::srgb(tint.x, tint.y, tint.z));
            }
        });
        Ok(())
    }

    /// Draws where each of this view's lights is, and where it shines, whether it comes before this call or after.
    #[doc(alias("PointLightHelper", "SpotLightHelper", "DirectionalLightHelper", "HemisphereLightHelper"))]
    pub fn draw_lights(&mut self) {
        self.with_addon(|helpers: &mut Helpers, frame| helpers.of(&frame.view).shows_lights = true);
    }

    fn sketch(&mut self, is_on_top: bool, draw: impl FnOnce(&mut Pen)) {
        self.with_addon(|helpers: &mut Helpers, frame| {
            let points = &mut helpers.of(&frame.view).sheets[usize::from(is_on_top)].points;
            draw(&mut Pen { points, transform: frame.transform.unwrap_or_default() });
        });
    }
}

/// By the id of their view.
#[derive(Default)]
struct Helpers(foldhash::HashMap<u64, Sketch>);

#[derive(Default)]
struct Sketch {
    /// What other things hide, and what is on top.
    sheets: [Sheet; 2],
    shows_lights: bool,
    is_in_use: bool,
}

#[derive(Default)]
struct Sheet {
    points: Vec<LinePoint>,
    /// What the geometry holds, so that the same lines are uploaded once.
    uploaded: Vec<LinePoint>,
    geometry: Geometry,
    material: Option<Material>,
}

impl Helpers {
    fn of(&mut self, view: &View) -> &mut Sketch {
        let sketch = self.0.entry(view.id).or_default();
        sketch.is_in_use = true;
        sketch
    }
}

impl Addon for Helpers {
    fn begin(&mut self) {
        self.0.retain(|_, sketch| {
            sketch.shows_lights = false;
            sketch.sheets.iter_mut().for_each(|sheet| sheet.points.clear());
            std::mem::take(&mut sketch.is_in_use)
        });
    }

    fn finish(&mut self, frame: &mut Frame) {
        for view in frame.nested.iter_mut().take(frame.nested_count).chain([&mut frame.view]) {
            let Some(Sketch { sheets: [hidden, on_top], shows_lights, .. }) = self.0.get_mut(&view.id) else {
                continue;
            };
            if std::mem::take(shows_lights) {
                let mut pen = Pen { points: &mut hidden.points, transform: Affine3A::IDENTITY };
                view.lights.iter().for_each(|light| lights::draw(&mut pen, light, &view.camera));
            }
            hidden.draw(view, false);
            on_top.draw(view, true);
        }
    }
}

impl Sheet {
    fn draw(&mut self, view: &mut View, is_on_top: bool) {
        if self.points.is_empty() {
            return;
        }
        if self.points != self.uploaded {
            self.geometry = Geometry::wide_line(&self.points);
            std::mem::swap(&mut self.points, &mut self.uploaded);
        }
        self.points.clear();
        let material = self.material.get_or_insert_with(|| {
            let plain = Material::wide_line().with("linewidth", WIDTH).with_fog(false).with_tone_mapped(false);
            plain.with_depth_test(!is_on_top)
        });
        let render_order = if is_on_top { Order::new(f32::MAX) } else { Order::default() };
        let traits = Traits { cast_shadow: false, layers: u32::MAX, render_order, ..Traits::DEFAULT };
        let (geometry, placement) = (&self.geometry, Placement::new(Mat3A::IDENTITY, Vec3A::ZERO));
        view.immediate.push(Object { geometry, group: None, material, own: None, traits, placement, sphere: None });
    }
}
