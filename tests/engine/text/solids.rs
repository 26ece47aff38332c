//! Extruded text.

use std::collections::HashMap;

use trefoil::Text;
use trefoil::prelude::*;

use super::blocks::blocks;

fn triangles(geometry: &Geometry) -> Vec<[Vec3; 3]> {
    Vec::from_iter(geometry.attribute("position").unwrap().iter().map(Vec4::truncate)).as_chunks().0.to_vec()
}

/// Of all that faces +Z, where parts that overlap count twice.
pub fn face_area(geometry: &Geometry) -> f32 {
    triangles(geometry).iter().map(|&[a, b, c]| (b - a).cross(c - a).z.max(0.0) / 2.0).sum()
}

#[test]
fn overlaps_are_joined_and_holes_are_open() {
    let cases: [(_, &[usize], _); 5] =
        [("+", &[0], 0.4375), ("%", &[1], 0.75), ("@", &[1, 1], 0.625), ("#%#", &[1], 2.75), ("# #", &[0, 0], 2.0)];
    for (letters, holes, area) in cases {
        let text = blocks(letters, 1.0);
        assert_eq!(Vec::from_iter(text.shapes().iter().map(|shape| shape.holes.len())), holes, "{letters}");
        assert!((face_area(&text.extrude(0.5, 0.0).unwrap()) - area).abs() < 1e-3, "{letters}");
    }
    let star = blocks("*", 1.0).extrude(0.5, 0.0).unwrap();
    assert_eq!(triangles(&star).len(), 2 * 8 + 2 * 10, "a star has ten corners, and its middle is filled");
}

#[test]
fn a_bevel_adds_to_each_side_and_the_solid_is_closed() {
    let bounds = blocks("#", 2.0).extrude(0.5, 0.1).unwrap().bounds().unwrap();
    assert!(bounds.min.abs_diff_eq(vec3(-1.1, -1.1, -0.1), 1e-4) && bounds.max.abs_diff_eq(vec3(1.1, 1.1, 0.6), 1e-4));

    let (solid, mut open) = (Text::new("Bøg&@Ç8", 1.0).extrude(0.2, 0.01).unwrap(), HashMap::new());
    for [a, b, c] in triangles(&solid).iter().map(|corners| corners.map(|at| at.to_array().map(f32::to_bits))) {
        for (from, to) in [(a, b), (b, c), (c, a)] {
            *open.entry((from.min(to), from.max(to))).or_insert(0) += from.cmp(&to) as i32;
        }
    }
    assert!(open.values().all(|&count| count == 0));
    assert!(blocks("#", 1.0).extrude(f32::NAN, 0.0).is_err());
    assert_eq!(blocks(" ", 1.0).extrude(1.0, 0.1).unwrap().vertex_count(), 0);
}
