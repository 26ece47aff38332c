//! A light's place, direction and reach, as lines in its colour.

use glam::Vec3;

use super::pen::Pen;
use crate::assets::Color;
use crate::draws::{Aim, Camera, LightKind, PlacedLight, Projection};

pub(super) fn draw(pen: &mut Pen, placed: &PlacedLight, camera: &Camera) {
    let (light, at, flow) = (&placed.light, placed.position.as_vec3(), -placed.toward);
    // Its mark is as large in the picture in a scene of any size.
    let size = match camera.projection {
        Projection::Orthographic { height, .. } => 0.025 * height,
        _ => 0.02 * camera.position.distance(placed.position) as f32,
    };
    let color = bright(light.color);
    let to_aim = match light.aim {
        Aim::At(target) => target.distance(at).max(4.0 * size),
        Aim::Forward => 10.0 * size,
    };
    match light.kind {
        LightKind::Ambient | LightKind::Probe => {}
        LightKind::Rect { width, height } => {
            let [right, top] = placed.axes();
            let (x, y) = (0.5 * width * right, 0.5 * height * top);
            pen.line([at - x - y, at + x - y, at + x + y, at - x + y, at - x - y], color);
            pen.arrow(at, at + 6.0 * size * flow, color);
        }
        LightKind::Hemisphere { ground } => {
            pen.circle(at, flow, size, color);
            pen.arrow(at - 4.0 * size * flow, at, color);
            pen.arrow(at + 4.0 * size * flow, at, bright(ground));
        }
        LightKind::Directional => {
            pen.circle(at, flow, size, color);
            pen.arrow(at, at + to_aim.min(15.0 * size) * flow, color);
        }
        LightKind::Point => {
            pen.sphere(at, size, color);
            if light.distance > 0.0 {
                pen.sphere(at, light.distance, color * 0.25);
            }
        }
        LightKind::Spot { angle, .. } => {
            let reach = if light.distance > 0.0 { light.distance } else { to_aim };
            pen.cone(at, at + reach * angle.cos() * flow, reach * angle.sin(), color);
        }
    }
}

fn bright(color: Color) -> Color {
    let most = Vec3::from(color).max_element();
    if most > 0.0 { color * most.recip() } else { Color::GRAY }
}
