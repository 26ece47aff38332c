//! Draws egui's triangles as ordinary meshes, so that they need no GL of their own and come back with a lost context.

use std::collections::BTreeMap;

use egui::epaint::{ClippedPrimitive, ImageDelta, Mesh, Primitive};
use egui::{ImageData, Rect, TextureFilter, TextureId, TexturesDelta};
use glam::{Quat, Vec3};

use crate::{Attribute, Filter, Format, Frame, Geometry, Material, Shader, Side, Source, Texture};

/// egui changes its textures a patch at a time.
struct Atlas {
    pixels: egui::ColorImage,
    material: Material,
}

/// Neighbouring meshes with one texture.
#[derive(Default, PartialEq)]
struct Run {
    mesh: Mesh,
    /// For each vertex.
    clips: Vec<Rect>,
}

#[derive(Default)]
pub(super) struct Painter {
    atlases: BTreeMap<TextureId, Atlas>,
    /// For the engine's own textures, while widgets show them.
    lent: BTreeMap<TextureId, Material>,
    /// Those of the last frame, so that widgets at rest are not uploaded again.
    runs: Vec<(Run, Geometry)>,
}

/// Lets this frame's widgets show one of the engine's textures.
#[cfg(all(feature = "reload", not(target_arch = "wasm32")))]
pub(super) fn lend(context: &egui::Context, texture: &Texture) -> TextureId {
    context.data_mut(|data| data.get_temp_mut_or_default::<Vec<Texture>>(egui::Id::NULL).push(texture.clone()));
    TextureId::User(texture.id())
}

impl Painter {
    /// Takes the textures that were lent in this frame, and lets go of the others.
    pub fn borrow(&mut self, context: &egui::Context) {
        let textures = context.data_mut(|data| data.remove_temp::<Vec<Texture>>(egui::Id::NULL)).unwrap_or_default();
        let mut before = std::mem::take(&mut self.lent);
        for texture in textures {
            let (id, is_decoded) = (TextureId::User(texture.id()), texture.read().srgb);
            let make =
                || material(include_str!("picture.frag")).with_define("IS_DECODED", is_decoded).with("map", texture);
            self.lent.entry(id).or_insert_with(|| before.remove(&id).unwrap_or_else(make));
        }
    }

    pub fn paint(
        &mut self,
        overlay: &mut Frame,
        parts: Vec<ClippedPrimitive>,
        mut textures: TexturesDelta,
        scale: f32,
    ) {
        for (id, patches) in textures.set.drain() {
            patches.into_iter().for_each(|patch| self.patch(id, patch));
        }
        let mut old = std::mem::take(&mut self.runs).into_iter();
        for run in join(parts) {
            let geometry = old.next().filter(|(old, _)| *old == run).map_or_else(|| geometry(&run), |(_, old)| old);
            let id = &run.mesh.texture_id;
            if let Some(material) = self.atlases.get(id).map(|atlas| &atlas.material).or(self.lent.get(id)) {
                let mut draw = overlay.draw(&geometry, material, (Vec3::ZERO, Quat::IDENTITY, scale));
                draw.set_frustum_culled(false).set_render_order(1.0 + self.runs.len() as f64);
            }
            self.runs.push((run, geometry));
        }
        textures.free.drain().for_each(|id| _ = self.atlases.remove(&id));
    }

    fn patch(&mut self, id: TextureId, ImageDelta { image: ImageData::Color(patch), options, pos }: ImageDelta) {
        let atlas = self
            .atlases
            .entry(id)
            .or_insert_with(|| Atlas { pixels: Default::default(), material: material(include_str!("paint.frag")) });
        match pos {
            None => atlas.pixels = (*patch).clone(),
            Some([left, top]) => {
                let width = atlas.pixels.width().max(1);
                let rows = atlas.pixels.pixels_mut().chunks_mut(width).skip(top);
                for (row, new) in rows.zip(patch.pixels().chunks(patch.width().max(1))) {
                    row.iter_mut().skip(left).zip(new).for_each(|(pixel, new)| *pixel = *new);
                }
            }
        }
        let [width, height] = atlas.pixels.resolution().map(|side| side as u32);
        let bytes: Vec<_> = atlas.pixels.pixels().iter().map(egui::Color32::to_array).collect();
        if let Ok(texture) = Texture::data(width, height, Format::Rgba8, &bytes) {
            let filter = if options.magnification == TextureFilter::Linear { Filter::Linear } else { Filter::Nearest };
            atlas.material.set("map", texture.with_filter(filter));
        }
    }
}

/// egui's colours are premultiplied, and blend as sRGB does.
fn material(fragment: &'static str) -> Material {
    let vertex = Source::builtin("the widgets' vertex shader", include_str!("paint.vert"));
    let shader = Shader::new(vertex, Source::builtin("the widgets' fragment shader", fragment));
    let material = Material::shader(shader).with_side(Side::Double).with_depth_test(false);
    material.with_transparent(true).with_premultiplied_alpha(true)
}

fn join(parts: Vec<ClippedPrimitive>) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    for ClippedPrimitive { clip_rect, primitive } in parts {
        let Primitive::Mesh(mesh) = primitive else { continue };
        let clips =
            std::iter::repeat_n(clip_rect.intersect(Rect::from_x_y_ranges(0.0..=1e5, 0.0..=1e5)), mesh.vertices.len());
        match runs.last_mut().filter(|run| run.mesh.texture_id == mesh.texture_id) {
            Some(run) => {
                run.clips.extend(clips);
                run.mesh.append(mesh);
            }
            None => runs.push(Run { clips: clips.collect(), mesh }),
        }
    }
    runs
}

fn geometry(Run { mesh, clips }: &Run) -> Geometry {
    let vertices = mesh.vertices.iter().zip(clips);
    let floats: Vec<_> =
        vertices.map(|(v, Rect { min, max })| [v.pos.x, v.pos.y, v.uv.x, v.uv.y, min.x, min.y, max.x, max.y]).collect();
    let tints: Vec<_> = mesh.vertices.iter().map(|vertex| vertex.color.to_array()).collect();
    Geometry::new()
        .with_interleaved(&floats, &[("position", 2), ("uv", 2), ("clip", 4)])
        .with_attribute("tint", Attribute::from(tints).normalized())
        .with_indices(&mesh.indices[..])
}
