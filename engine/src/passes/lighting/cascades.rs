//! Sharper maps of the part of a sun's shadow that is near the camera, for a world too large for one.

use glam::{Mat4, UVec2, Vec2, Vec3A, Vec3Swizzles, Vec4};

use super::fit::in_steps;
use crate::draws::CHUNK;
use crate::render::{Eye, Pass};

/// The shader has this number too.
pub(super) const MOST: usize = 3;
/// Each is about this many times as wide as the one before.
const GROWTH: f32 = 4.0;

/// For each cascade, the sharpest first: a scale and an offset from the clip space of `sun` to its own.
pub(super) fn cascades(sun: &Eye, texels: UVec2, pass: &Pass) -> impl Iterator<Item = (Vec2, Vec2)> {
    let (camera, unproject) = (pass.eye, pass.eye.projection.inverse());
    let forward = camera.turn.transpose() * Vec3A::NEG_Z;
    let (near, nears_wide) = match camera.slanted_near_plane() {
        // That is a mirror, and says nothing of how small the things in it are.
        Some(plane) => (plane.w.abs(), 4.0),
        None => (-unproject.project_point3(glam::Vec3::NEG_Z).z, 40.0),
    };
    let distance = distance_to_receivers(pass, forward).max(near);
    // Half the diagonal of the view, where it meets the first thing that can be in shadow.
    let (corner_near, corner_mid) =
        (unproject.project_point3([1.0, 1.0, -1.0].into()), unproject.project_point3([1.0, 1.0, 0.0].into()));
    let seen = corner_near.lerp(corner_mid, (distance + corner_near.z) / (corner_near.z - corner_mid.z)).xy().length();
    let least = in_steps((1.5 * seen).max(nears_wide * near), 2.0);

    let whole = Vec2::new(sun.projection.x_axis.x, sun.projection.y_axis.y).recip();
    let ratio = whole.max_element() / least;
    let count = if ratio >= GROWTH && ratio.is_finite() { (ratio.log(GROWTH).round() as usize).min(MOST) } else { 0 };
    let (sun, texel) = (*sun, 2.0 / texels.as_vec2());
    (0..count).map(move |cascade| {
        let half = least * ratio.powf(cascade as f32 / count as f32);
        let center = (camera.position - sun.position).as_vec3a() + forward * distance.max(0.6 * half);
        let scale = whole / half;
        // On whole texels, edges hold still while the camera moves; on many at a time, the map is seldom drawn again.
        let step = 64.0 * texel;
        (scale, -(sun.clip().transform_point3a(center).xy() * scale / step).round() * step)
    })
}

pub(super) fn eye(sun: &Eye, (scale, offset): (Vec2, Vec2)) -> Eye {
    let closer = Mat4::from_translation(offset.extend(0.0)) * Mat4::from_scale(scale.extend(1.0));
    Eye { projection: closer * sun.projection, ..*sun }
}

/// The same scale and offset, for coordinates from 0 to 1.
pub(super) fn for_shader((scale, offset): (Vec2, Vec2)) -> Vec4 {
    (scale, 0.5 * (offset - scale) + 0.5).into()
}

/// How far the camera looks before it is in the box around all that can be in shadow; if it misses, how far off that is.
fn distance_to_receivers(pass: &Pass, forward: Vec3A) -> f32 {
    let (mut min, mut max) = (Vec3A::MAX, Vec3A::MIN);
    for (list, _, batch, _) in pass.batches().filter(|(_, _, batch, _)| batch.key.traits.receive_shadow) {
        let eye = pass.eye.position_from(pass.lists[list as usize].origin);
        let mut add = |center: Vec3A, half: Vec3A| {
            if (center + half).is_finite() {
                (min, max) = (min.min(center - eye - half), max.max(center - eye + half));
            }
        };
        if batch.links.len() > CHUNK || !batch.spheres.is_empty() {
            let whole = batch.whole_extent();
            add(0.5 * (whole.min + whole.max), 0.5 * (whole.max - whole.min) + whole.radius);
            continue;
        }
        for (slot, link) in batch.objects() {
            let Some(bounds) = batch.pieces.get(link.piece).and_then(|piece| piece.data.derived().bounds) else {
                continue;
            };
            let (placement, half) = (batch.placements.get(slot as usize), 0.5 * Vec3A::from(bounds.size()));
            add(placement.axes() * Vec3A::from(bounds.center()) + placement.position(), placement.axes().abs() * half);
        }
    }
    let (to_min, to_max) = (min / forward, max / forward);
    let (enters, leaves) = (to_min.min(to_max).max_element(), to_min.max(to_max).min_element());
    if enters <= leaves && leaves > 0.0 { enters } else { Vec3A::ZERO.max(min).min(max).length() }
}
