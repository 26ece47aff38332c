//! Shadow maps. Each object is drawn by its own program, so its shadow follows its displacement and its `discard`.

use glam::{DMat4, Mat3A, Mat4, UVec2, Vec3};

use super::CUBE_FACES;
use super::fit::{Fit, fit};
use super::lights::KINDS;
use crate::assets::{
    Dimension, Filter, Format, PolygonOffset, RenderTarget, Side, State, TargetData, Texture, TextureData, Value,
    fingerprint,
};
use crate::draws::{Batch, LightKind, Shadow};
use crate::gpu::{Destination, Region};
use crate::render::scenery::{Offers, Stage};
use crate::render::{Clear, Eye, Pass, Renderer, Setting};

pub(super) struct Map {
    /// Its size, whether it is a cube, and whether it is filtered.
    form: (UVec2, bool, bool),
    depths: Texture,
    faces: Vec<RenderTarget>,
    /// What it shows in this frame.
    eye: Option<Eye>,
    /// How many texels' worth of their slope pushes back the faces that the light falls on.
    slope_bias: f32,
}

impl Map {
    fn new(form @ (size, is_cube, filtered): (UVec2, bool, bool)) -> Self {
        let (dimension, faces) = if is_cube { (Dimension::Cube, 6) } else { (Dimension::Flat, 1) };
        let depths = Texture::from_data(TextureData::blank(dimension, size.extend(faces), Format::Depth));
        depths.set_filter(if filtered { Filter::Linear } else { Filter::Nearest });
        let face =
            |layer| RenderTarget::from_data(TargetData { layer, ..TargetData::onto(vec![], Some(depths.clone())) });
        Self { form, faces: (0..faces).map(face).collect(), depths, eye: None, slope_bias: 0.0 }
    }
}

pub(super) fn draw(renderer: &mut Renderer, stage: &mut Stage, pass: &Pass) {
    let count = stage.features.shadows.iter().sum();
    stage.kept.shadow_maps.truncate(count);
    for (place, &(kind, index, placed)) in stage.kept.lights.iter().take(count).enumerate() {
        let Some(mut shadow) = placed.light.shadow else { continue };
        let (is_cube, limits) = (placed.light.kind == LightKind::Point, &renderer.gpu.limits);
        let size = if is_cube { UVec2::splat(shadow.map_size.x.min(limits.cube_size)) } else { shadow.map_size };
        shadow.map_size = size.min(UVec2::splat(limits.texture_size)).max(UVec2::ONE);
        let (form, maps) = ((shadow.map_size, is_cube, shadow.filtered), &mut stage.kept.shadow_maps);
        if maps.get(place).is_none_or(|map| map.form != form) {
            maps.truncate(place);
            maps.push(Map::new(form));
        }
        let fit = fit(&placed, &shadow, pass);
        maps[place].eye = Some(fit.eye);
        maps[place].slope_bias = if shadow.normal_bias.is_none() { 1.5 + 1.5 * shadow.radius } else { 0.0 };
        offer(&mut stage.offers, (KINDS[kind].0, index), &shadow, &fit, &pass.eye);
    }

    for Map { form: (size, is_cube, _), faces, eye, slope_bias, .. } in &stage.kept.shadow_maps {
        for (target, face) in faces.iter().zip(CUBE_FACES) {
            let Some(mut eye) = *eye else { continue };
            if *is_cube {
                eye.turn = Mat3A::from(face * glam::Mat3::from_diagonal(Vec3::new(1.0, 1.0, -1.0))).transpose();
            }
            let drawn = renderer.draw_pass(&Pass {
                id: target.id(),
                eye,
                destination: Destination::Target(target),
                viewport: Region::whole(*size),
                scissor: None,
                clear: Clear::Depth,
                setting: &Casters { stage, slope_bias: *slope_bias },
                ..*pass
            });
            renderer.reports.note(drawn);
        }
    }

    // Only now, so that no program reads a map while it is being drawn.
    for ((kind, index, _), map) in stage.kept.lights.iter().zip(&stage.kept.shadow_maps) {
        stage.offers.set_texture(format_args!("{}ShadowMap[{index}]", KINDS[*kind].0), &map.depths);
    }
}

/// Sets the uniforms of `<shadowmap_pars_vertex>` and `<scene_lights>`.
fn offer(offers: &mut Offers, (stem, index): (&str, usize), shadow: &Shadow, fit: &Fit, camera: &Eye) {
    let radius = if shadow.filtered { shadow.radius } else { 0.0 };
    // A cube's filter is not parallel to its faces, which a bias by slope cannot make up for.
    let least_lift = if stem == "point" { 0.6 * radius * fit.texel } else { 0.0 };
    let fields: [(&str, &[f32]); 8] = [
        ("Intensity", &[shadow.intensity]),
        ("Bias", &[shadow.bias]),
        ("NormalBias", &[shadow.normal_bias.unwrap_or(least_lift)]),
        ("BackBias", &[if shadow.normal_bias.is_none() { (1.0 + radius) * fit.texel } else { 0.0 }]),
        ("Radius", &[radius]),
        ("MapSize", &shadow.map_size.as_vec2().to_array()),
        ("CameraNear", &[fit.range.0]),
        ("CameraFar", &[fit.range.1]),
    ];
    for (field, numbers) in fields {
        offers.set_from(format_args!("{stem}LightShadows[{index}].shadow{field}"), 0, numbers);
    }

    // A cube is looked up by the offset from its light, and a flat map by coordinates from 0 to 1.
    let to_unit = Mat4::from_translation(Vec3::splat(0.5)) * Mat4::from_scale(Vec3::splat(0.5));
    let from_offset = if stem == "point" { Mat4::IDENTITY } else { to_unit * fit.eye.clip() }.as_dmat4();
    let from_world = from_offset * DMat4::from_translation(-fit.eye.position);
    let from_view = from_offset
        * DMat4::from_translation(camera.position - fit.eye.position)
        * Mat4::from_mat3a(camera.turn.transpose()).as_dmat4();
    let matrix = if stem == "spot" { "LightMatrix" } else { "ShadowMatrix" };
    offers.set_from(format_args!("{stem}{matrix}"), 16 * index, from_world.as_mat4().as_ref());
    offers.set_from(format_args!("{stem}ShadowFromView"), 16 * index, from_view.as_mat4().as_ref());
}

/// The picture's own setting, so that a shader that ignores `SHADOW_PASS` runs the very program that it has there.
struct Casters<'a> {
    stage: &'a Stage,
    slope_bias: f32,
}

impl Setting for Casters<'_> {
    fn state(&self, batch: &Batch) -> Option<State> {
        let State { visible, side: shown, shadow_side, wireframe, vertex_colors, .. } = batch.look.state;
        // The far side of a closed shape cannot speckle its lit side with its own shadow.
        let side = shadow_side.unwrap_or(match shown {
            Side::Front => Side::Back,
            Side::Back => Side::Front,
            Side::Double => Side::Double,
        });
        let can_speckle = self.slope_bias > 0.0 && (side == shown || side == Side::Double || shown == Side::Double);
        let polygon_offset = can_speckle.then_some(PolygonOffset { factor: self.slope_bias, units: 8.0 });
        batch.traits.cast_shadow.then_some(State {
            visible,
            side,
            polygon_offset,
            wireframe,
            vertex_colors,
            ..State::default()
        })
    }

    fn key(&self, batch: &Batch) -> u64 {
        fingerprint((self.stage.key(batch), batch.look.state))
    }

    fn defines(&self, batch: &Batch, defines: &mut Vec<(String, String)>) {
        // The side that is drawn here is not the side that the material is about.
        defines.retain(|(name, _)| !name.ends_with("_SIDED"));
        let side = batch.look.state.side;
        let sided =
            [(Side::Back, "FLIP_SIDED"), (Side::Double, "DOUBLE_SIDED")].into_iter().find(|named| named.0 == side);
        defines.extend(sided.map(|(_, name)| (name.into(), String::new())));
        self.stage.defines(batch, defines);
        defines.push(("SHADOW_PASS".into(), String::new()));
    }

    fn value(&self, name: &str) -> Option<&Value> {
        self.stage.value(name)
    }
}
