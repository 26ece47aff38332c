//! Shadow maps. Each object is drawn by its own program, so its shadow follows its displacement and its `discard`.
//!
//! A map is a cache: views of one scene share it, and it is drawn again only where something in it has changed.

use std::sync::Arc;

use foldhash::HashMap;
use glam::{DMat4, Mat3A, Mat4, UVec2, Vec3};

use super::fit::{Fit, fit};
use super::lights::KINDS;
use super::{CUBE_FACES, cascades};
use crate::assets::{
    Dimension, Filter, Format, Look, PolygonOffset, RenderTarget, Side, State, TargetData, Texture, TextureData,
    fingerprint,
};
use crate::draws::{Batch, LightKind, Shadow};
use crate::gpu::{Destination, Region};
use crate::passes::scenery::Setup;
use crate::passes::{Composer, Purpose};
use crate::platform::Ability;
use crate::render::{self, Clear, Defines, Eye, Inputs, Pass, Redraw};

#[derive(Default)]
pub(in crate::passes) struct ShadowMaps {
    maps: HashMap<u64, Map>,
    /// The faces that the view being composed needs: the key of each one's map, its layer, and what it shows.
    faces: Vec<(u64, usize, Eye)>,
}

struct Map {
    depths: Texture,
    faces: Vec<RenderTarget>,
    casters: render::Filter,
    is_used: bool,
}

impl ShadowMaps {
    /// Drops those that no view has used since the last call.
    pub fn sweep(&mut self) {
        self.maps.retain(|_, map| std::mem::take(&mut map.is_used));
    }

    /// Finds or makes the map that `owner` has for this shadow, with a face for each eye.
    fn map(&mut self, owner: u64, shadow: &Shadow, dimension: Dimension, eyes: impl Iterator<Item = Eye>) -> &Texture {
        // How many texels' worth of their slope pushes back the faces that the light falls on.
        let slope_bias: f32 = if shadow.normal_bias.is_none() { 1.5 + 1.5 * shadow.radius } else { 0.0 };
        let key = fingerprint((owner, dimension, shadow.map_size, shadow.filtered, slope_bias.to_bits()));
        self.faces.extend(eyes.enumerate().map(|(layer, eye)| (key, layer, eye)));
        let map = self.maps.entry(key).or_insert_with(|| {
            let layers = match dimension {
                Dimension::Cube => 6,
                Dimension::Array => cascades::MOST as u32,
                _ => 1,
            };
            let depths =
                Texture::from_data(TextureData::blank(dimension, shadow.map_size.extend(layers), Format::Depth));
            depths.set_filter(if shadow.filtered { Filter::Linear } else { Filter::Nearest });
            let face =
                |layer| RenderTarget::from_data(TargetData { layer, ..TargetData::onto(vec![], Some(depths.clone())) });
            let casters = render::Filter::new(move |batch: &Batch| caster_state(batch, slope_bias));
            Map { faces: (0..layers).map(face).collect(), depths, casters, is_used: true }
        });
        map.is_used = true;
        &map.depths
    }
}

pub(super) fn compose(composer: &mut Composer, setup: &mut Setup, pass: &Pass) {
    let (count, Composer { limits, shadow_maps, .. }) = (setup.features.shadows.iter().sum(), &mut *composer);
    if count == 0 {
        return;
    }
    let scene = pass
        .batches()
        .find(|(.., batch, _)| batch.key.traits.cast_shadow)
        .map(|(list, ..)| pass.lists[list as usize].id);
    let (lights, maps) = (Arc::make_mut(&mut setup.lights), Arc::make_mut(&mut setup.maps));
    for &(kind, index, ref placed) in &setup.lighting.lights[..count] {
        let Some(mut shadow) = placed.light.shadow else { continue };
        let is_cube = placed.light.kind == LightKind::Point;
        let size = if is_cube { UVec2::splat(shadow.map_size.x.min(limits.cube_size)) } else { shadow.map_size };
        shadow.map_size = size.min(UVec2::splat(limits.texture_size)).max(UVec2::ONE);
        let (fit, stem, owner) =
            (fit(placed, &shadow, pass), KINDS[kind].0, fingerprint((scene, kind, index, pass.eye.layers)));
        describe(lights, stem, &shadow, &fit, &pass.eye);
        let turned = |face| Mat3A::from(face * glam::Mat3::from_diagonal(Vec3::new(1.0, 1.0, -1.0))).transpose();
        let depths = if is_cube {
            shadow_maps.map(
                owner,
                &shadow,
                Dimension::Cube,
                CUBE_FACES.into_iter().map(|face| Eye { turn: turned(face), ..fit.eye }),
            )
        } else {
            shadow_maps.map(owner, &shadow, Dimension::Flat, [fit.eye].into_iter())
        };
        maps.set(format_args!("{stem}ShadowMap[{index}]"), depths);

        if (placed.light.kind, index, shadow.area) == (LightKind::Directional, 0, None) {
            let mut parts = cascades::cascades(&fit.eye, shadow.map_size, pass).peekable();
            // Once a view has had them it keeps their program and their memory, though it may need none for a while.
            setup.lighting.has_cascades |= parts.peek().is_some();
            setup.features.cascades = setup.lighting.has_cascades;
            if setup.features.cascades {
                let parts = parts.inspect(|&part| lights.push("tfCascades", cascades::for_shader(part).as_ref()));
                let eyes = parts.map(|part| cascades::eye(&fit.eye, part));
                maps.set("tfCascadeMaps", shadow_maps.map(pass.id, &shadow, Dimension::Array, eyes));
            }
        }
    }

    let defines = composer.defines((setup.features, "casters"), |(features, _)| features.defines_and(for_casters));
    let mut faces = std::mem::take(&mut composer.shadow_maps.faces);
    for (key, layer, eye) in faces.drain(..) {
        let Map { faces: targets, casters, .. } = &composer.shadow_maps.maps[&key];
        let target = &targets[layer];
        Ability::Redrawing.enable();
        let casters = Pass {
            clear: Clear::Depth,
            clock: pass.clock,
            filter: Some(casters.clone()),
            defines: defines.clone(),
            inputs: [&setup.lights, &setup.view].into_iter().cloned().collect(),
            redraw: Redraw::WhereChanged { stays_in_bounds },
            ..Pass::new(
                target.id(),
                &pass.lists,
                eye,
                Destination::Target(target.clone()),
                Region::whole(target.size()),
            )
        };
        composer.add(Purpose::Support, casters);
    }
    composer.shadow_maps.faces = faces;
}

fn stays_in_bounds(look: &Look) -> bool {
    let moving = ["HOOKS", "USE_DISPLACEMENTMAP", "SPRITE", "POINTS"];
    look.shader.has_built_in_vertex_stage() && moving.iter().all(|name| look.define(name).is_none())
}

/// Sets the uniforms of `<shadowmap_pars_vertex>` and `<scene_lights>`.
fn describe(inputs: &mut Inputs, stem: &str, shadow: &Shadow, fit: &Fit, camera: &Eye) {
    let radius = if shadow.filtered { shadow.radius } else { 0.0 };
    let fields: [(&str, &[f32]); 8] = [
        ("Intensity", &[shadow.intensity]),
        ("Bias", &[shadow.bias]),
        ("NormalBias", &[shadow.normal_bias.unwrap_or(0.0)]),
        ("SlantBias", &[if shadow.normal_bias.is_none() { (1.5 + radius) * fit.texel } else { 0.0 }]),
        ("Radius", &[radius]),
        ("MapSize", &shadow.map_size.as_vec2().to_array()),
        ("CameraNear", &[fit.range.0]),
        ("CameraFar", &[fit.range.1]),
    ];
    for (field, numbers) in fields {
        inputs.push(format_args!("{stem}LightShadows[].shadow{field}"), numbers);
    }
    describe_view(inputs, stem, &fit.eye, camera);
}

/// Sets the matrices that take a point to where a light with this `eye` sees it.
pub(super) fn describe_view(inputs: &mut Inputs, stem: &str, eye: &Eye, camera: &Eye) {
    // A cube is looked up by the offset from its light, and a flat map by coordinates from 0 to 1.
    let to_unit = Mat4::from_translation(Vec3::splat(0.5)) * Mat4::from_scale(Vec3::splat(0.5));
    let from_offset = if stem == "point" { Mat4::IDENTITY } else { to_unit * eye.clip() }.as_dmat4();
    let from_world = from_offset * DMat4::from_translation(-eye.position);
    let from_view = from_offset
        * DMat4::from_translation(camera.position - eye.position)
        * Mat4::from_mat3a(camera.turn.transpose()).as_dmat4();
    let matrix = if stem == "spot" { "LightMatrix" } else { "ShadowMatrix" };
    inputs.push(format_args!("{stem}{matrix}"), from_world.as_mat4().as_ref());
    inputs.push(format_args!("{stem}ShadowFromView"), from_view.as_mat4().as_ref());
}

fn caster_state(batch: &Batch, slope_bias: f32) -> Option<State> {
    let State { visible, side: shown, shadow_side, wireframe, vertex_colors, .. } = batch.look.state;
    // The far side of a closed shape cannot speckle its lit side with its own shadow.
    let side = shadow_side.unwrap_or(match shown {
        Side::Front => Side::Back,
        Side::Back => Side::Front,
        Side::Double => Side::Double,
    });
    let can_speckle = slope_bias > 0.0 && (side == shown || side == Side::Double || shown == Side::Double);
    let polygon_offset = can_speckle.then_some(PolygonOffset { factor: slope_bias, units: 8.0 });
    let state = State { visible, side, polygon_offset, wireframe, vertex_colors, ..State::default() };
    batch.key.traits.cast_shadow.then_some(state)
}

/// Beyond these it has the picture's own, so a shader that ignores `SHADOW_PASS` runs the very program that it has there.
pub(in crate::passes) fn for_casters(defines: &mut Defines) {
    // The side that is drawn here is not the side that the material is about.
    defines.unset("FLIP_SIDED");
    defines.unset("DOUBLE_SIDED");
    defines.set_where("FLIP_SIDED", "", |state| state.side == Side::Back);
    defines.set_where("DOUBLE_SIDED", "", |state| state.side == Side::Double);
    defines.set_where("TF_CUT_SHADOW", "", |state| state.alpha_to_coverage);
    defines.set("SHADOW_PASS", "");
}
