//! Cameras and lights.

use std::f32::consts::FRAC_PI_4;
use std::ops::Range;

use serde_json::Value;

use super::document::{Document, Node, find, index};
use super::material_names::overwrite;
use crate::assets::Color;
use crate::draws::{Aim, Camera, Light};
use crate::load::LoadError;
use crate::scene::animation::{set_lens, set_light};

/// The paths within a light, and where each is among the numbers that [`set_light`] takes.
pub(super) const LIGHT: [(&str, Range<usize>); 5] = [
    ("/color", 0..3),
    ("/intensity", 3..4),
    ("/range", 4..5),
    ("/spot/innerConeAngle", 5..6),
    ("/spot/outerConeAngle", 6..7),
];

/// The names within a camera's projection, and where each is among the numbers that [`set_lens`] takes.
pub(super) const LENS: [(&str, usize); 6] =
    [("znear", 0), ("zfar", 1), ("yfov", 2), ("ymag", 2), ("aspectRatio", 3), ("xmag", 3)];

pub(super) fn camera(document: &Document, index: usize) -> Result<(Camera, [f32; 4]), LoadError> {
    let source = find(&document.cameras, index, "camera")?;
    let (mut camera, lens, mut numbers) = match (&source["perspective"], &source["orthographic"]) {
        (lens @ Value::Object(_), other) if !other.is_object() || source["type"] != "orthographic" => {
            (Camera::perspective(0.0), lens, [1.0, f32::INFINITY, FRAC_PI_4, 0.0])
        }
        (_, lens @ Value::Object(_)) => (Camera::orthographic(0.0), lens, [0.0, 2000.0, 1.0, 0.0]),
        _ => return Err(LoadError::invalid(format_args!("camera {index}"), "is neither perspective nor orthographic")),
    };
    LENS.into_iter().for_each(|(name, at)| overwrite(&mut numbers[at..=at], &lens[name]));
    if numbers[1] <= 0.0 {
        numbers[1] = if lens.get("yfov").is_some() { f32::INFINITY } else { 2000.0 };
    }
    set_lens(&mut camera.projection, &numbers);
    Ok((camera, numbers))
}

pub(super) fn light_of(node: &Node) -> Option<usize> {
    index(&node.extensions["KHR_lights_punctual"]["light"])
}

pub(super) fn light(document: &Document, index: usize) -> Result<(Light, [f32; 7]), LoadError> {
    let all = document.extensions["KHR_lights_punctual"]["lights"].as_array();
    let source = find(all.map_or(&[][..], Vec::as_slice), index, "light")?;
    let mut light = match source["type"].as_str() {
        Some("directional") => Light::directional(Color::WHITE, 1.0),
        Some("point") => Light::point(Color::WHITE, 1.0),
        Some("spot") => Light::spot(Color::WHITE, 1.0),
        _ => return Err(LoadError::invalid(format_args!("light {index}"), "is not directional, point or spot")),
    };
    let mut numbers = [1.0, 1.0, 1.0, 1.0, 0.0, 0.0, FRAC_PI_4];
    for (path, span) in LIGHT {
        overwrite(&mut numbers[span], source.pointer(path).unwrap_or(&Value::Null));
    }
    set_light(&mut light, &numbers);
    light.aim = Aim::Forward;
    Ok((light, numbers))
}
