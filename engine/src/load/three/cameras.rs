//! Perspective and orthographic cameras.

use glam::{Mat4, Vec2, vec2};

use super::part::{Part, Read};
use crate::{Camera, Projection};

/// The camera at the origin, if `kind` is one.
pub(super) fn read(part: &Part, kind: &str) -> Read<Option<Camera>> {
    if !kind.ends_with("Camera") {
        return Ok(None);
    }
    let (near, far, zoom) = (part.or("near", 0.1)?, part.or("far", 2000.0)?, part.or("zoom", 1.0)?);
    // The second of each pair is how far the middle of the picture is off the axis, in half pictures.
    let (projection, shift) = match kind {
        "PerspectiveCamera" => {
            let aspect: f32 = part.or("aspect", 1.0)?;
            let slope = (part.or("fov", 50.0_f32)?.to_radians() / 2.0).tan() / zoom;
            let film_width = part.or("filmGauge", 35.0)? * aspect.min(1.0);
            let skew = part.or("filmOffset", 0.0)? / film_width / (slope * aspect);
            let fov = 2.0 * slope.atan().to_degrees();
            (Projection::Perspective { fov, aspect: Some(aspect), near, far }, vec2(skew, 0.0))
        }
        "OrthographicCamera" => {
            let low = vec2(part.or("left", -1.0)?, part.or("bottom", -1.0)?);
            let high = vec2(part.or("right", 1.0)?, part.or("top", 1.0)?);
            let size = (high - low) / zoom;
            (Projection::Orthographic { height: size.y, aspect: Some(size.x / size.y), near, far }, (low + high) / size)
        }
        _ => return Ok(None),
    };
    let (middle, extent) = window(part)?;
    let crop = Mat4::from_scale(extent.recip().extend(1.0)) * Mat4::from_translation(-(middle + shift).extend(0.0));
    let projection =
        if crop == Mat4::IDENTITY { projection } else { Projection::Matrix(crop * projection.matrix(1.0)) };
    let mut camera = Camera::new(projection);
    camera.layers = part.or::<i64>("layers", 1)? as u32;
    Ok(Some(camera))
}

/// The middle and the half size of what `setViewOffset` chose, where the whole picture is -1 to 1.
fn window(camera: &Part) -> Read<(Vec2, Vec2)> {
    let view = match camera.part("view")? {
        Some(view) if view.or("enabled", false)? => view,
        _ => return Ok((Vec2::ZERO, Vec2::ONE)),
    };
    let pair = |x, y| Read::Ok(vec2(view.need(x)?, view.need(y)?));
    let whole = pair("fullWidth", "fullHeight")?;
    let (corner, extent) = (pair("offsetX", "offsetY")? / whole, pair("width", "height")? / whole);
    Ok(((2.0 * corner + extent - 1.0) * vec2(1.0, -1.0), extent))
}
