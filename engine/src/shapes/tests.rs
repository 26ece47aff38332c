use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3, vec2};

use super::*;
use crate::{Error, Geometry};

fn triangles(geometry: &Geometry) -> Vec<[Vec3; 3]> {
    geometry.validate().unwrap();
    let positions: Vec<_> = geometry.attribute("position").unwrap().iter().map(|point| point.truncate()).collect();
    let indices = geometry.indices().unwrap_or_else(|| (0..positions.len() as u32).collect());
    indices.as_chunks().0.iter().map(|corners| corners.map(|corner| positions[corner as usize])).collect()
}

/// Right only for a closed surface whose triangles all face outward.
fn assert_volume(geometry: crate::Result<Geometry>, expected: f32) {
    let volume: f32 = triangles(&geometry.unwrap()).iter().map(|[a, b, c]| a.dot(b.cross(*c)) / 6.0).sum();
    assert!((volume / expected - 1.0).abs() < 0.01, "the volume is {volume}, not {expected}");
}

fn square(side: f32) -> Path {
    Path::polygon(&[vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0)].map(|p| p * side / 2.0))
}

#[test]
fn round_solids_are_closed_and_face_outward() {
    let ball = 4.0 / 3.0 * PI;
    assert_volume(Sphere { width_segments: 64, height_segments: 32, ..Sphere::default() }.build(), ball);
    assert_volume(Ok(Geometry::cylinder(1.0, 2.0)), 2.0 * PI);
    assert_volume(Ok(Geometry::cone(1.0, 3.0)), PI);
    assert_volume(Capsule { cap_segments: 16, radial_segments: 64, ..Capsule::default() }.build(), ball + PI);
    assert_volume(Torus { radial_segments: 64, ..Torus::default() }.build(), TAU * PI * 0.16);
    assert_volume(Lathe { segments: 64, ..Lathe::default() }.build(), PI / 12.0);
    let path = Ellipse::default().into();
    assert_volume(Tube { path, radius: 0.1, radial_segments: 64, closed: true, ..Tube::default() }.build(), 0.1974);
}

#[test]
fn regular_solids_have_their_volumes() {
    assert_volume(Ok(Geometry::cuboid(1.0, 2.0, 3.0)), 6.0);
    let volumes = [(Solid::Tetrahedron, 0.5132), (Solid::Octahedron, 1.3333), (Solid::Dodecahedron, 2.7852)];
    for (solid, volume) in volumes.into_iter().chain([(Solid::Icosahedron, 2.5362)]) {
        assert_volume(Polyhedron { solid: solid.clone(), ..Polyhedron::default() }.build(), volume);
        assert_volume(Polyhedron { solid, detail: 30, radius: 1.0 }.build(), 4.0 / 3.0 * PI);
    }
}

#[test]
fn an_extrusion_keeps_its_hole_and_grows_by_its_bevel() {
    let hole = Path::new().arc(Vec2::ZERO, 0.5, 0.0, TAU, true);
    let shapes = vec![Shape::from(square(2.0)).with_hole(hole)];
    assert_volume(Extrude { shapes, bevel: None, depth: 2.0, ..Extrude::default() }.build(), 8.0 - PI / 2.0);

    let bevelled = Extrude { shapes: vec![square(2.0).into()], ..Extrude::default() }.build().unwrap();
    let bounds = bevelled.bounds().unwrap();
    assert!(bounds.min.abs_diff_eq(Vec3::new(-1.1, -1.1, -0.2), 1e-6), "{bounds:?}");
    assert!(bounds.max.abs_diff_eq(Vec3::new(1.1, 1.1, 1.2), 1e-6), "{bounds:?}");

    let path = Some(Curve::line(Vec3::ZERO, Vec3::new(3.0, 4.0, 0.0)));
    assert_volume(Extrude { shapes: vec![square(1.0).into()], path, steps: 3, ..Extrude::default() }.build(), 5.0);
}

#[test]
fn an_arc_goes_the_way_that_it_is_told() {
    let length = |end_angle, clockwise| Curve::from(Ellipse { end_angle, clockwise, ..Ellipse::default() }).length();
    for (end, clockwise, expected) in [(1.0, false, 1.0), (1.0, true, TAU - 1.0), (-TAU, false, TAU), (0.0, true, 0.0)]
    {
        assert!((length(end, clockwise) - expected).abs() < 1e-3, "to {end}, clockwise {clockwise}");
    }
}

#[test]
fn a_spline_passes_through_its_points() {
    let points = [Vec3::ZERO, Vec3::X, Vec3::new(1.0, 4.0, 0.0), Vec3::Z];
    for knots in [Knots::Centripetal, Knots::Chordal, Knots::Uniform(0.3)] {
        for (closed, spans) in [(false, 3.0), (true, 4.0)] {
            let curve = Curve::catmull_rom(&points, closed, knots).unwrap();
            assert!(points.iter().zip(0..).all(|(point, i)| curve.point(i as f32 / spans).abs_diff_eq(*point, 1e-5)));
        }
    }
}

#[test]
fn edges_leave_out_flat_seams() {
    let cube = Cuboid { width_segments: 2, ..Cuboid::default() }.build().unwrap();
    assert_eq!(cube.edges(0.1).vertex_count(), 2 * 16);
    assert_eq!(Geometry::cube(1.0).edges(0.0).vertex_count(), 2 * 18);
    assert_eq!(Geometry::plane(1.0, 1.0).edges(0.1).vertex_count(), 2 * 4);
}

#[test]
fn absurd_counts_are_refused() {
    const N: u32 = u32::MAX;
    let disc = || vec![Shape::from(Path::new().ellipse(Ellipse::default()))];
    let results = [
        Cuboid { depth_segments: N, ..Cuboid::default() }.build(),
        Plane { width_segments: N, height_segments: N, ..Plane::default() }.build(),
        Circle { segments: N, ..Circle::default() }.build(),
        Ring { phi_segments: N, ..Ring::default() }.build(),
        Sphere { width_segments: N, ..Sphere::default() }.build(),
        Cylinder { height_segments: N, ..Cylinder::default() }.build(),
        Capsule { cap_segments: N, ..Capsule::default() }.build(),
        Lathe { segments: N, ..Lathe::default() }.build(),
        Torus { radial_segments: N, ..Torus::default() }.build(),
        TorusKnot { tubular_segments: N, ..TorusKnot::default() }.build(),
        Tube { tubular_segments: N, ..Tube::default() }.build(),
        Polyhedron { detail: N, ..Polyhedron::default() }.build(),
        Fill { shapes: disc(), curve_segments: N }.build(),
        Extrude { shapes: disc(), steps: N, ..Extrude::default() }.build(),
        Extrude { shapes: disc(), steps: 400_000, ..Extrude::default() }.build(),
    ];
    for (i, result) in results.into_iter().enumerate() {
        assert!(matches!(result, Err(Error::TooLarge(_))), "shape {i}");
    }
}

#[test]
fn degenerate_shapes_are_empty_or_errors() {
    assert_eq!(Plane { width_segments: 0, ..Plane::default() }.build().unwrap().vertex_count(), 4);
    assert_eq!(Extrude { shapes: vec![Shape::default()], ..Extrude::default() }.build().unwrap().vertex_count(), 0);
    assert!(Fill { shapes: vec![square(f32::NAN).into()], ..Fill::default() }.build().is_err());
    assert!(Lathe { points: vec![Vec2::X], ..Lathe::default() }.build().is_err());
    let solid = Solid::Custom { vertices: vec![Vec3::X], faces: vec![[0, 0, 7]] };
    assert!(Polyhedron { solid, ..Polyhedron::default() }.build().unwrap_err().to_string().contains("vertex 7"));
    let nothing = Solid::Custom { vertices: Vec::new(), faces: Vec::new() };
    assert!(Polyhedron { solid: nothing, detail: u32::MAX, radius: 1.0 }.build().is_ok());
}
