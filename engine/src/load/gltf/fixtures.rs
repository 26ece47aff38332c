//! Cameras and lights.

use std::f32::consts::FRAC_PI_4;
use std::ops::Range;

use serde_json::Value;

use super::document::{Document, find, index, json};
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
    let (mut camera, numbers) = match (&source.perspective, &source.orthographic) {
        (Some(lens), _) => {
            let (far, aspect) = (lens.zfar.unwrap_or(f32::INFINITY), lens.aspect_ratio.unwrap_or(0.0));
            (Camera::perspective(0.0), [lens.znear, far, lens.yfov, aspect])
        }
        (_, Some(lens)) => (Camera::orthographic(0.0), [lens.znear, lens.zfar, lens.ymag, lens.xmag]),
        _ => return Err(LoadError::invalid(format_args!("camera {index}"), "is neither perspective nor orthographic")),
    };
    set_lens(&mut camera.projection, &numbers);
    Ok((camera, numbers))
}

/// The extension called `name` of a node; null if it has none.
pub(super) fn node_extension<'a>(node: &'a json::Node, name: &str) -> &'a Value {
    node.extensions.as_ref().and_then(|extensions| extensions.others.get(name)).unwrap_or(&Value::Null)
}

pub(super) fn light_of(node: &json::Node) -> Option<usize> {
    index(&node_extension(node, "KHR_lights_punctual")["light"])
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
