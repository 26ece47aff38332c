//! Mistakes in a camera, its lights and its surroundings.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::Vec3;

use super::{Adviser, Notes};
use crate::assets::Color;
use crate::assets::slips::{self, Light as Brightness};
use crate::draws::{Background, Camera, Fog, Light, LightKind, Projection, Surroundings, ToneMapping};
use crate::passes::Scenery;

const MOST_LIGHTS: usize = 64;
/// 120 degrees, in radians.
const WIDEST_IN_RADIANS: f32 = 2.1;

impl Adviser {
    pub fn see_view(&mut self, camera: &Camera, scenery: Scenery) {
        self.has_seen_wide_view |= matches!(camera.projection, Projection::Perspective { fov, .. } if fov > 10.0);
        let notes = &mut self.notes;
        if notes.is_review() {
            lens(camera, self.has_seen_wide_view, notes);
            notes
                .sample(scenery.lights.len(), MOST_LIGHTS)
                .for_each(|index| light(&scenery.lights[index].light, notes));
            surroundings(scenery.surroundings, notes);
        }
    }
}

fn lens(camera: &Camera, has_zoomed: bool, notes: &mut Notes) {
    let (Projection::Perspective { near, far, .. } | Projection::Orthographic { near, far, .. }) = camera.projection
    else {
        return;
    };
    if near == far || (far < near && far > 0.0) {
        notes.now("range", || {
            format!("the camera's `near` ({near}) is not before its `far` ({far}); write `with_range(near, far)`")
        });
    }
    let Projection::Perspective { fov, .. } = camera.projection else { return };
    if near <= 0.0 {
        notes.now("near", || format!("a perspective camera's `near` must be above 0, and it is {near}; try 0.1"));
    }
    // A long lens is meant where the program zoomed in to it, or where it looks from far away.
    let (degrees, distance) = (fov.to_degrees(), camera.focus.max(camera.position.length()));
    let is_converted = (degrees - degrees.round()).abs() < 1e-3;
    if (0.17..WIDEST_IN_RADIANS).contains(&fov) && (is_converted || (distance < 20.0 && !has_zoomed)) {
        notes.now("fov", || {
            format!("the camera's field of view takes degrees, and {fov:.3} looks like radians; write `{degrees:.0}.0`")
        });
    } else if fov >= 180.0 || fov <= 0.0 {
        notes.now("fov", || format!("the camera's field of view is {fov}, and must lie between 0 and 180 degrees"));
    }
}

fn light(light: &Light, notes: &mut Notes) {
    color("a light's colour", light.color, Brightness::Emitted, notes);
    match light.kind {
        LightKind::Spot { angle, .. } if angle > PI => {
            notes.now("cone", || slips::about_degrees("a spot light's angle", angle));
        }
        LightKind::Spot { angle, .. } if angle > FRAC_PI_2 + 1e-3 => notes.now("cone", || {
            format!("a spot light's angle is {angle}, and is taken from its axis, so at most π/2; halve it")
        }),
        LightKind::Spot { penumbra, .. } if penumbra > 1.0 => {
            notes.now("penumbra", || format!("a spot light's `penumbra` is {penumbra}, and runs from 0 to 1"));
        }
        LightKind::Ambient | LightKind::Hemisphere { .. } if light.shadow.is_some() => notes.now("shadow", || {
            "an ambient or hemisphere light casts no shadow; put `with_shadow()` on a directional, spot or point light"
                .into()
        }),
        LightKind::Rect { .. } | LightKind::Probe if light.shadow.is_some() => notes.now("shadow", || {
            "a rectangular light or a probe casts no shadow; put `with_shadow()` on a directional, spot or point light"
                .into()
        }),
        LightKind::Hemisphere { ground } => color("a light's colour", ground, Brightness::Emitted, notes),
        _ => {}
    }
}

fn surroundings(surroundings: &Surroundings, notes: &mut Notes) {
    if let Some(Background::Color(background)) = surroundings.background {
        color("the background", background, Brightness::Reflected, notes);
    }
    if let Some(Fog::Linear { color: fog, .. } | Fog::Exponential { color: fog, .. }) = surroundings.fog {
        color("the fog's colour", fog, Brightness::Reflected, notes);
    }
    if let Some(Fog::Linear { near, far, .. }) = surroundings.fog
        && far < near
    {
        notes.now("fog", || format!("the fog's `near` ({near}) is beyond its `far` ({far}); swap them"));
    }
    if surroundings.exposure != 1.0 && surroundings.tone_mapping == ToneMapping::None {
        notes.if_lasting("exposure", || {
            "`exposure` does nothing without tone mapping; set `tone_mapping`, such as `ToneMapping::Neutral`".into()
        });
    }
}

fn color(what: &str, color: Color, light: Brightness, notes: &mut Notes) {
    let rgb = Vec3::from(color).to_array();
    if slips::is_bytes(&rgb, light) {
        notes.now(what, || slips::about_bytes(what, &rgb));
    }
}
