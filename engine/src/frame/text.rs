//! Text in a frame: in its scene, or over its finished picture.

use foldhash::HashMap;
use glam::{Quat, Vec2, Vec4};

use super::addon::pixel_camera;
use super::{Addon, Draw, Frame, View};
use crate::assets::{Color, Geometry, Material, Overrides, Value};
use crate::draws::Transform;
use crate::gpu::Region;
use crate::text::{Placing, Text};

impl Frame {
    /// Draws text over the picture. Its top left `corner` and the `size` of its letters are in pixels.
    ///
    /// It is short for [`screen_text`](Self::screen_text), in the built-in font.
    ///
    /// ```
    /// # use trefoil::prelude::*;
    /// # Headless::new(64, 64)?.render(|frame| {
    /// frame.text(format!("{:.1} s", frame.time()), vec2(10.0, 10.0), 24.0, Color::WHITE);
    /// # })?;
    /// # Ok::<(), trefoil::Error>(())
    /// ```
    pub fn text(&mut self, text: impl ToString, corner: Vec2, size: f32, color: Color) {
        self.screen_text(&Text::new(text, size).color(color), corner);
    }

    /// Draws text over the picture, with its [anchor](Text::anchor) at a pixel that is counted from the top left.
    ///
    /// It keeps to the target, the viewport and the scissor that are in force. On the screen it comes after post effects.
    pub fn screen_text(&mut self, text: &Text, pixel: Vec2) {
        if pixel.is_finite() {
            self.with_addon(|texts: &mut Texts, frame| {
                let mesh = texts.mesh(text, Placing::Screen);
                texts.flat.push(Flat { view: frame.view.id, pixel: pixel.round(), mesh, values: text.values() });
            });
        }
    }

    /// Draws text in the scene: flat in the XY plane of `transform`, or as a label that
    /// [faces the camera](Text::facing_camera). The result can set values for this draw alone.
    pub fn draw_text(&mut self, text: &Text, transform: impl Into<Transform>) -> Draw<'_> {
        let mesh = self.with_addon(|texts: &mut Texts, _| texts.mesh(text, text.placing));
        let transform = transform.into();
        let transform = self.transform.map_or(transform, |outer| (outer * transform.affine()).into());
        let (geometry, material) = self.last_text.insert(mesh);
        let mut draw = Draw::new(&mut self.view.immediate, &mut self.own, geometry, material, transform.0);
        let traits = text.traits();
        draw.set_cast_shadow(traits.cast_shadow).set_frustum_culled(traits.frustum_culled);
        draw.take_back().render_order = traits.render_order;
        text.values().into_iter().flatten().for_each(|(name, value)| draw.offer(name, value));
        draw
    }

    /// Runs `draw` in pixels over all that the nested view at `index` has, and leaves its depth as it is.
    fn over_target(&mut self, index: usize, draw: impl FnOnce(&mut Self)) {
        std::mem::swap(&mut self.view, &mut self.nested[index]);
        self.nest(None, self.view.viewport, None, |frame| {
            (frame.view.clears, frame.view.clears_depth) = (false, false);
            frame.set_camera(pixel_camera(frame.size()));
            draw(frame);
        });
        std::mem::swap(&mut self.view, &mut self.nested[index]);
    }

    /// Finds the place of `view`, and of each view inside it, on a picture of this `height`.
    fn find_places(&self, view: &View, target: Option<usize>, height: u32, places: &mut HashMap<u64, Place>) {
        let edges = |Region { corner, size }: Region| {
            let top_left = Vec2::new(corner.x as f32, height as f32 - corner.y as f32 - size.y as f32);
            (top_left, top_left + size.as_vec2())
        };
        let (own, scissor) = (edges(view.viewport), edges(view.scissor.unwrap_or(view.viewport)));
        places.insert(
            view.id,
            Place { target, corner: own.0, clip: (own.0.max(scissor.0), own.1.min(scissor.1)).into() },
        );
        for (index, child) in view.children.iter().filter_map(|&index| Some((index, self.nested.get(index)?))) {
            let (target, height) =
                if child.target.is_some() { (Some(index), child.viewport.size.y) } else { (target, height) };
            self.find_places(child, target, height, places);
        }
    }
}

/// Where a view is, in pixels from the top left of what it is drawn to.
#[derive(Clone, Copy)]
struct Place {
    /// The nested view that has that as its target. `None` for the frame's own picture.
    target: Option<usize>,
    corner: Vec2,
    clip: Vec4,
}

/// A text for the screen. It waits for the frame's end, when its view's scissor is known.
struct Flat {
    view: u64,
    pixel: Vec2,
    mesh: (Geometry, Material),
    values: [Option<(&'static str, Value)>; 2],
}

/// Holds what this frame and the one before have used.
struct Recent<T>(HashMap<u64, (T, bool)>);

impl<T: Clone> Recent<T> {
    fn get(&mut self, key: u64, make: impl FnOnce() -> T) -> T {
        let (item, is_used) = self.0.entry(key).or_insert_with(|| (make(), true));
        *is_used = true;
        item.clone()
    }

    fn sweep(&mut self) {
        self.0.retain(|_, (_, is_used)| std::mem::take(is_used));
    }
}

struct Texts {
    geometries: Recent<Geometry>,
    materials: Recent<Material>,
    flat: Vec<Flat>,
}

impl Default for Texts {
    fn default() -> Self {
        Self { geometries: Recent(HashMap::default()), materials: Recent(HashMap::default()), flat: Vec::new() }
    }
}

impl Texts {
    fn mesh(&mut self, text: &Text, placing: Placing) -> (Geometry, Material) {
        let material = self.materials.get(text.material_key(placing), || {
            let (mut data, mut overrides) = (text.base().data().clone(), Overrides::default());
            text.cut(placing, &mut overrides);
            overrides.apply(&mut data);
            Material::from_data(data)
        });
        (self.geometries.get(text.geometry_key(placing), || text.geometry(placing)), material)
    }
}

impl Addon for Texts {
    fn begin(&mut self) {
        self.geometries.sweep();
        self.materials.sweep();
        self.flat.clear();
    }

    fn finish(&mut self, frame: &mut Frame) {
        let mut places = HashMap::default();
        frame.find_places(&frame.view, None, frame.full_size().y, &mut places);
        let mut all = Vec::from_iter(self.flat.drain(..).filter_map(|flat| Some((*places.get(&flat.view)?, flat))));
        all.sort_by_key(|(place, _)| place.target);
        for together in all.chunk_by(|a, b| a.0.target == b.0.target) {
            let draw = |frame: &mut Frame| together.iter().for_each(|(place, flat)| flat.draw(place, frame));
            match together[0].0.target {
                Some(index) => frame.over_target(index, draw),
                None => draw(frame.overlay()),
            }
        }
    }
}

impl Flat {
    fn draw(&self, place: &Place, frame: &mut Frame) {
        // A text's y is up, and the screen's is down.
        let placed = ((place.corner + self.pixel).extend(0.0), Quat::from_xyzw(1.0, 0.0, 0.0, 0.0));
        let mut draw = frame.draw(&self.mesh.0, &self.mesh.1, placed);
        draw.offer("tfTextClip", place.clip.into());
        self.values.iter().flatten().for_each(|(name, value)| draw.offer(name, value.clone()));
    }
}
