//! The lights as the uniforms of `<lights_pars_begin>`, which are three.js's, and as `lamps`.

use std::sync::Arc;

use glam::Vec3;
use smallvec::SmallVec;

use super::{defines, fit, ltc, shadows};
use crate::Error;
use crate::draws::{LightKind, Pattern, PlacedLight};
use crate::passes::Composer;
use crate::passes::scenery::{LampFeatures, Setup};
use crate::render::Eye;

/// In three.js's arrays. Past this many, a picture takes too long to be of use.
const MOST_LIGHTS: usize = 256;
const MOST_LAMPS: usize = 8192;
/// Each takes a sampler, of the 16 that every driver has. The rest are for the material.
const MOST_SHADOWS: usize = 8;
const MOST_MAPS: usize = 8;

/// For each kind: the stem of its uniforms' names, and how many uniform vectors a light may take.
pub(super) const KINDS: [(&str, usize); 5] =
    [("directional", 2), ("spot", 7), ("point", 4), ("hemisphere", 3), ("rectArea", 4)];
const SHADOW_VECTORS: usize = 11;
const MAP_VECTORS: usize = 8;
const MATERIAL_VECTORS: usize = 80;

fn kind_number(light: &PlacedLight) -> Option<usize> {
    match light.light.kind {
        LightKind::Ambient | LightKind::Probe => None,
        LightKind::Directional => Some(0),
        LightKind::Spot { .. } => Some(1),
        LightKind::Point => Some(2),
        LightKind::Hemisphere { .. } => Some(3),
        LightKind::Rect { .. } => Some(4),
    }
}

/// Lists the lights that the camera sees. As in three.js, those with shadows come first, and then those with maps.
/// Point and spot lights with neither become lamps, and are also in the arrays for as long as those have room.
pub(super) fn choose(composer: &mut Composer, setup: &mut Setup, eye: &Eye, all: &[PlacedLight]) {
    let Setup { features, lighting, .. } = setup;
    let seen = all.iter().filter(|light| light.layers & eye.layers != 0);
    let seen = seen.filter_map(|light| Some((kind_number(light)?, light)));
    let casts = |&(kind, light): &(usize, &PlacedLight)| light.light.shadow.is_some() && kind < 3;
    let (with, without) = (seen.clone().filter(casts), seen.filter(|light| !casts(light)));
    let mut with: SmallVec<[_; MOST_SHADOWS]> = with.collect();
    with.sort_by_key(|(_, light)| light.map().is_none());
    let with = with.iter().copied();
    let plain = with.clone().skip(MOST_SHADOWS).chain(without);
    let is_lamp = |(kind, light): &(usize, &PlacedLight)| matches!(kind, 1 | 2) && light.map().is_none();
    let lamps = plain.clone().filter(is_lamp);
    let mut room = (composer.limits.uniform_vectors as usize).saturating_sub(MATERIAL_VECTORS);

    lighting.lights.clear();
    // Gives whether there was room.
    let mut list = |counts: &mut [usize; 5], (kind, light): (usize, &PlacedLight), has_shadow: bool| {
        let needed =
            KINDS[kind].1 + SHADOW_VECTORS * usize::from(has_shadow) + MAP_VECTORS * usize::from(light.map().is_some());
        let Some(left) = room.checked_sub(needed).filter(|_| lighting.lights.len() < MOST_LIGHTS) else { return false };
        let mut light = light.clone();
        light.light.shadow.take_if(|_| !has_shadow);
        lighting.lights.push((kind, counts[kind], light));
        (counts[kind], room) = (counts[kind] + 1, left);
        true
    };
    let (mut counts, mut all_fit) = ([0; 5], true);
    with.clone().take(MOST_SHADOWS).for_each(|light| all_fit &= list(&mut counts, light, true));
    features.shadows = [counts[0], counts[1], counts[2]];
    plain.filter(|light| !is_lamp(light)).for_each(|light| all_fit &= list(&mut counts, light, false));
    features.lights = counts;
    let lamps_fit = lamps.clone().all(|light| list(&mut counts, light, false));

    lighting.lamps.all.clear();
    lamps.clone().take(MOST_LAMPS).for_each(|(_, lamp)| lighting.lamps.push(lamp, eye));
    let count = lamps.count();
    features.lamps = (count > 0).then_some(LampFeatures { with_arrays: counts, all_fit: lamps_fit });
    features.soft_shadows =
        lighting.lights.iter().any(|(.., light)| light.light.shadow.is_some_and(|shadow| shadow.filtered));

    let mapped = lighting.lights.iter().filter(|(.., light)| light.map().is_some());
    let (maps, shadowed) = (mapped.clone().count(), mapped.filter(|(.., light)| light.light.shadow.is_some()).count());
    features.spot_maps = [shadowed, maps.min(MOST_MAPS) - shadowed];

    let mut refuse = |message| composer.faults.push(Error::TooLarge(message));
    if !all_fit {
        refuse(defines::too_many_lights(features.lights));
    }
    if count > MOST_LAMPS {
        refuse(format!("too many lights: the limit is {MOST_LAMPS} point and spot lights, and the rest are left out"));
    }
    if maps > MOST_MAPS {
        refuse(format!("too many lights with maps: the limit is {MOST_MAPS}, and the rest shine without one"));
    }
    if with.count() > MOST_SHADOWS {
        refuse(format!("too many lights with shadows: the limit is {MOST_SHADOWS}, and the rest shine without one"));
    }
}

pub(super) fn describe(Setup { lights, lighting, features, .. }: &mut Setup, eye: &Eye, all: &[PlacedLight]) {
    let inputs = Arc::make_mut(lights);
    if !lighting.lamps.all.is_empty() {
        lighting.lamps.describe(eye.projection, inputs);
    }
    let power = |placed: &PlacedLight| Vec3::from(placed.light.color) * placed.light.intensity;
    let ambient =
        all.iter().filter(|placed| placed.light.kind == LightKind::Ambient && placed.layers & eye.layers != 0);
    inputs.set("ambientLightColor", ambient.map(power).sum::<Vec3>());
    let mut probes = [Vec3::ZERO; 9];
    for placed in all.iter().filter(|placed| placed.light.kind == LightKind::Probe && placed.layers & eye.layers != 0) {
        if let Some(Pattern::Harmonics(coefficients)) = placed.pattern.as_deref() {
            probes.iter_mut().zip(coefficients).for_each(|(sum, coefficient)| *sum += power(placed) * coefficient);
            features.probes = true;
        }
    }
    if features.probes {
        inputs.push("lightProbe", bytemuck::cast_slice(&probes));
    }
    if features.lights[4] > 0 {
        inputs.set("ltc_1", &ltc::TABLES[0]);
        inputs.set("ltc_2", &ltc::TABLES[1]);
    }

    for (kind, (stem, _)) in KINDS.into_iter().enumerate() {
        let lights = lighting.lights.iter().filter(|(own, ..)| *own == kind).map(|(.., placed)| placed);
        // Each member's value is the first `count` of these numbers.
        let mut set = |member: &str, count: usize, value: &dyn Fn(&PlacedLight) -> Vec3| {
            let numbers = lights.clone().flat_map(|placed| value(placed).to_array().into_iter().take(count));
            inputs.extend(format_args!("{stem}Lights[].{member}"), numbers);
        };
        let cone = |placed: &PlacedLight| match placed.light.kind {
            LightKind::Spot { angle, penumbra } => Vec3::new(angle.cos(), (angle * (1.0 - penumbra)).cos(), 0.0),
            _ => Vec3::ZERO,
        };
        if lights.clone().next().is_none() {
            continue;
        }
        set("direction", 3, &|placed| eye.turn * placed.toward);
        if stem == "hemisphere" {
            set("skyColor", 3, &power);
            set("groundColor", 3, &|placed| match placed.light.kind {
                LightKind::Hemisphere { ground } => Vec3::from(ground) * placed.light.intensity,
                _ => Vec3::ZERO,
            });
            continue;
        }
        set("color", 3, &power);
        set("position", 3, &|placed| eye.turn * (placed.position - eye.position).as_vec3());
        if stem == "rectArea" {
            let half = |placed: &PlacedLight, axis: usize| match placed.light.kind {
                LightKind::Rect { width, height } => eye.turn * placed.axes()[axis] * 0.5 * [width, height][axis].abs(),
                _ => Vec3::ZERO,
            };
            set("halfWidth", 3, &|placed| half(placed, 0));
            set("halfHeight", 3, &|placed| half(placed, 1));
            continue;
        }
        set("distance", 1, &|placed| Vec3::splat(placed.light.distance));
        set("decay", 1, &|placed| Vec3::splat(placed.light.decay));
        set("coneCos", 1, &cone);
        set("penumbraCos", 1, &|placed| Vec3::splat(cone(placed).y));
    }
}

/// Comes after the shadows, whose matrices serve their lights' maps too.
pub(super) fn describe_maps(Setup { lights, lighting, features, .. }: &mut Setup, eye: &Eye) {
    let mapped = lighting.lights.iter().filter_map(|(.., placed)| Some((placed, placed.map()?)));
    for (index, (placed, map)) in mapped.take(features.spot_maps.iter().sum()).enumerate() {
        let inputs = Arc::make_mut(lights);
        inputs.set(format_args!("spotLightMap[{index}]"), map);
        if placed.light.shadow.is_none() {
            shadows::describe_view(inputs, "spot", &fit::projector(placed), eye);
        }
    }
}
