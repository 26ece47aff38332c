//! Curves, and the outlines made of them.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec2};

use super::part::{Part, Read};
use crate::shapes::{Curve, Ellipse, Knots, Path, Shape};

pub(super) fn shape(part: Part) -> Read<Shape> {
    let holes = part.list("holes", format_args!("{}, hole", part.name))?;
    Ok(Shape { outline: path(&part)?, holes: holes.iter().map(path).collect::<Read<_>>()? })
}

fn path(part: &Part) -> Read<Path> {
    part.list("curves", format_args!("{}, curve", part.name))?.iter().try_fold(Path::new(), add_stroke)
}

fn add_stroke(path: Path, part: &Part) -> Read<Path> {
    let point = |key| part.need(key).map(Vec2::from_array);
    Ok(match &*part.kind()? {
        "LineCurve" => path.move_to(point("v1")?).line_to(point("v2")?),
        "QuadraticBezierCurve" => path.move_to(point("v0")?).quadratic_curve_to(point("v1")?, point("v2")?),
        "CubicBezierCurve" => path.move_to(point("v0")?).bezier_curve_to(point("v1")?, point("v2")?, point("v3")?),
        "EllipseCurve" | "ArcCurve" => path.ellipse(ellipse(part)?),
        "SplineCurve" => {
            let points: Vec<_> = part.need::<Vec<_>>("points")?.into_iter().map(Vec2::from_array).collect();
            let (first, rest) = points.split_first().ok_or_else(|| part.invalid("has no points"))?;
            path.move_to(*first).spline_through(rest)
        }
        other => return Err(part.invalid(format_args!("is a {other:.60}, which is not a curve in a plane"))),
    })
}

fn ellipse(part: &Part) -> Read<Ellipse> {
    Ok(Ellipse {
        center: vec2(part.or("aX", 0.0)?, part.or("aY", 0.0)?),
        radii: vec2(part.or("xRadius", 1.0)?, part.or("yRadius", 1.0)?),
        start_angle: part.or("aStartAngle", 0.0)?,
        end_angle: part.or("aEndAngle", TAU)?,
        clockwise: part.or("aClockwise", false)?,
        rotation: part.or("aRotation", 0.0)?,
    })
}

pub(super) fn curve(part: &Part) -> Read<Curve> {
    let point = |key| part.need(key).map(Vec3::from_array);
    Ok(match &*part.kind()? {
        "LineCurve3" => Curve::line(point("v1")?, point("v2")?),
        "QuadraticBezierCurve3" => Curve::quadratic_bezier(point("v0")?, point("v1")?, point("v2")?),
        "CubicBezierCurve3" => Curve::cubic_bezier(point("v0")?, point("v1")?, point("v2")?, point("v3")?),
        "CatmullRomCurve3" => {
            let points: Vec<_> = part.need::<Vec<_>>("points")?.into_iter().map(Vec3::from_array).collect();
            let knots = match part.get::<String>("curveType")?.as_deref() {
                None | Some("centripetal") => Knots::Centripetal,
                Some("chordal") => Knots::Chordal,
                Some("catmullrom") => Knots::Uniform(part.or("tension", 0.5)?),
                Some(other) => return Err(part.invalid(format_args!("has the unknown `curveType` {other:.60}"))),
            };
            Curve::catmull_rom(&points, part.or("closed", false)?, knots).map_err(|error| part.refused(error))?
        }
        other => return Err(part.invalid(format_args!("is a {other:.60}, which is not a curve in space"))),
    })
}
