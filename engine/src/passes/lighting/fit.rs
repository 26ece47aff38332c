//! Where a light looks from and what it sees, as its [`Shadow`] says or else as the scene's objects need.

use glam::{BVec3A, DVec3, Mat3A, Mat4, Vec3A, Vec3Swizzles, Vec4};

use crate::assets::{Look, Side, Sphere};
use crate::draws::{Batch, CHUNK, LightKind, PlacedLight, Projection, Shadow, facing};
use crate::render::{Eye, Pass};

pub(super) struct Fit {
    /// For a point light, the view of any one face.
    pub eye: Eye,
    pub range: (f32, f32),
    /// The width of a texel in the world: for a spot or a bulb, at a distance of 1.
    pub texel: f32,
}

/// A box in a light's own axes.
#[derive(Clone, Copy)]
struct Span {
    min: Vec3A,
    max: Vec3A,
}

impl Span {
    const EMPTY: Self = Self { min: Vec3A::INFINITY, max: Vec3A::NEG_INFINITY };
    const UNIT: Self = Self { min: Vec3A::NEG_ONE, max: Vec3A::ONE };

    fn grow(&mut self, center: Vec3A, half: Vec3A) {
        if center.is_finite() && is_bounded(half) {
            (self.min, self.max) = (self.min.min(center - half), self.max.max(center + half));
        }
    }

    fn or(self, other: Self) -> Self {
        if self.min.x <= self.max.x { self } else { other }
    }
}

/// What the objects take up, seen from a light.
struct Survey {
    casters: Span,
    all: Span,
    /// The reach of the smallest object that is centred on the light: its bulb, which must not smother it.
    bulb: f32,
}

pub(super) fn fit(placed: &PlacedLight, shadow: &Shadow, pass: &Pass) -> Fit {
    let light = &placed.light;
    let mut eye = Eye { layers: pass.eye.layers, ..looking(placed) };
    let size = shadow.map_size.as_vec2();

    if light.kind == LightKind::Directional {
        if shadow.area.is_none() && shadow.range.is_none() {
            // Such a sun is nowhere in particular, and near the camera its numbers are precise.
            eye.position = (pass.eye.position / 1024.0).round() * 1024.0;
        }
        let survey = (shadow.area.is_none() || shadow.range.is_none()).then(|| survey(&eye, placed, pass));
        let (casters, all) = survey.map_or((Span::UNIT, Span::UNIT), |survey| (survey.casters, survey.all));
        let [left, right, bottom, top] = shadow.area.unwrap_or_else(|| {
            // With sizes in steps and the centre on whole texels, edges hold still while things move.
            let half = (0.55 * (casters.max - casters.min).xy()).map(|half| in_steps(half, 4.0));
            let texel = 2.0 * half / size;
            let center = (0.5 * (casters.min + casters.max).xy() / texel).round() * texel;
            [center.x - half.x, center.x + half.x, center.y - half.y, center.y + half.y]
        });
        let (near, far) = shadow.range.unwrap_or_else(|| {
            // Depth is cheap, so there is ample room for what a shader moves toward the light.
            let step = in_steps(all.max.z - all.min.z, 1.0);
            (step * ((-all.max.z / step).floor() - 1.0), step * ((-all.min.z / step).ceil() + 1.0))
        });
        let (low, high) = (Vec3A::new(left, bottom, -near), Vec3A::new(right, top, -far));
        eye.projection = Mat4::from_diagonal(Vec4::from((2.0 / (high - low), 1.0)))
            * Mat4::from_translation((-0.5 * (low + high)).into());
        return Fit { eye, range: (near, far), texel: ((high - low).xy() / size).max_element() };
    }

    let survey = shadow.range.is_none().then(|| survey(&eye, placed, pass));
    let Survey { all, bulb, .. } = survey.unwrap_or(Survey { casters: Span::UNIT, all: Span::UNIT, bulb: 0.0 });
    let furthest = in_steps(all.min.abs().max(all.max.abs()).length(), 1.0);
    let far = if light.distance > 0.0 { light.distance } else { shadow.range.map_or(furthest, |range| range.1) };
    let near = shadow.range.map_or((far / 2048.0).max(if bulb < 0.1 * far { bulb } else { 0.0 }), |range| range.0);
    let (fov, aspect) = match light.kind {
        LightKind::Spot { angle, .. } => {
            ((2.0 * angle * shadow.focus).to_degrees().clamp(0.01, 179.0), size.x / size.y)
        }
        _ => (90.0, 1.0),
    };
    eye.projection = Projection::Perspective { fov, aspect: None, near, far }.matrix(aspect);
    Fit { eye, range: (near, far), texel: 2.0 / (eye.projection.y_axis.y * size.y) }
}

/// The view of a spot light that has a map and no shadow.
pub(super) fn projector(placed: &PlacedLight) -> Eye {
    let angle = if let LightKind::Spot { angle, .. } = placed.light.kind { angle } else { 0.0 };
    let fov = (2.0 * angle).to_degrees().clamp(0.01, 179.0);
    Eye {
        projection: Projection::Perspective { fov, aspect: None, near: 0.5, far: 500.0 }.matrix(1.0),
        ..looking(placed)
    }
}

/// From the light, along its rays. A map turns with its light.
fn looking(placed: &PlacedLight) -> Eye {
    let axes = match placed.map().map(|_| placed.axes()) {
        Some([right, top]) => Mat3A::from_cols(right.into(), top.into(), placed.toward.into()),
        None => Mat3A::from_quat(facing(placed.toward)),
    };
    Eye { position: placed.position, turn: axes.transpose(), projection: Mat4::IDENTITY, layers: placed.layers }
}

/// False for what has no bounds of its own, such as a wide line, however it is scaled. No map could fit that.
fn is_bounded(half: Vec3A) -> bool {
    half.cmplt(Vec3A::splat(1e18)).all()
}

/// The next size up, of those that double in `steps` steps.
pub(super) fn in_steps(size: f32, steps: f32) -> f32 {
    ((size.max(1e-6).log2() * steps).ceil() / steps).exp2()
}

/// Large batches are measured by the run, so that this costs nothing per object.
fn survey(eye: &Eye, light: &PlacedLight, pass: &Pass) -> Survey {
    let (mut casters, mut all, mut bulb) = (Span::EMPTY, Span::EMPTY, f32::INFINITY);
    for list in &pass.lists {
        let from = eye.position_from(list.origin);
        for (_, batch) in list.batches().filter(|(_, batch)| super::is_seen(batch, pass)) {
            let mut add = |center: Vec3A, half: Vec3A, casts: bool| {
                if casts {
                    casters.grow(eye.turn * (center - from), half);
                }
                if casts || batch.key.traits.receive_shadow {
                    all.grow(eye.turn * (center - from), half);
                }
            };
            if batch.links.len() > CHUNK {
                for extent in batch.extents.iter().filter(|extent| !extent.is_empty()) {
                    let half = eye.turn.abs() * (0.5 * (extent.max - extent.min)) + extent.radius;
                    add(0.5 * (extent.min + extent.max), half, batch.key.traits.cast_shadow);
                }
                continue;
            }
            for slot in batch.objects().map(|(slot, _)| slot as usize) {
                let sphere = batch.sphere(slot);
                let casts = batch.key.traits.cast_shadow && !is_floor(batch, slot, toward(light, sphere, list.origin));
                let away = sphere.center().distance(from);
                let is_bulb = casts && away < 0.25 * sphere.radius() && light.light.kind != LightKind::Directional;
                add(sphere.center(), Vec3A::splat(sphere.radius()), casts && !is_bulb);
                if is_bulb {
                    bulb = bulb.min(away + sphere.radius());
                }
            }
        }
    }
    Survey { casters: casters.or(all).or(Span::UNIT), all: all.or(Span::UNIT), bulb }
}

fn toward(light: &PlacedLight, sphere: Sphere, origin: DVec3) -> Vec3A {
    match light.light.kind {
        LightKind::Directional => light.toward.into(),
        _ => (light.position - origin).as_vec3a() - sphere.center(),
    }
}

/// Whether an object is flat and turns its front to the light. Since back faces cast, it then has no shadow; and the
/// shadows of all that stands on it stay sharp however wide it is.
fn is_floor(batch: &Batch, slot: usize, toward: Vec3A) -> bool {
    let faces_light = || {
        let geometry = &batch.pieces.get(batch.link(slot as u32).piece)?.data;
        let size = Vec3A::from(geometry.derived().bounds?.size());
        let thin: BVec3A = size.cmple(Vec3A::splat(1e-5 * size.max_element()));
        let normal = Vec3A::from_vec4(geometry.attribute("normal")?.get(0)?);
        let facing = batch.placements.get(slot).axes().inverse().transpose() * normal;
        Some(thin.any() && geometry.instances().is_none() && facing.dot(toward) > 0.0)
    };
    let state = &batch.look.state;
    state.side == Side::Front && state.shadow_side.is_none() && is_rigid(&batch.look) && faces_light() == Some(true)
}

/// Whether its vertices are sure to stay where the geometry has them.
fn is_rigid(look: &Look) -> bool {
    let moving = ["HOOKS", "USE_DISPLACEMENTMAP", "USE_SKINNING", "USE_MORPHTARGETS", "SPRITE"];
    look.is_built_in_material() && moving.iter().all(|name| look.define(name).is_none())
}
