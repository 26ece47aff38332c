//! A coloured, wavy grid of any size as OBJ, STL and PLY.

use std::io::Write;

use crate::Outcome;

const COLUMNS: usize = 100;

/// Writes a grid of so many vertices, and returns its decoded size: the bytes of its vertices and indices.
pub type Writer = fn(usize, &mut Vec<u8>) -> Outcome<usize>;

pub const ALL: [(&str, Writer); 6] = [
    ("OBJ", obj),
    ("binary STL", binary_stl),
    ("STL as text", text_stl),
    ("binary PLY", |vertices, file| ply(vertices, true, true, file)),
    ("PLY as text", |vertices, file| ply(vertices, false, true, file)),
    ("PLY cloud", |vertices, file| ply(vertices, true, false, file)),
];

fn position(vertex: usize) -> [f32; 3] {
    let (x, y) = ((vertex % COLUMNS) as f32 * 0.013, (vertex / COLUMNS) as f32 * 0.013);
    [x, y, 0.1 * (x + y).sin()]
}

fn triangles(vertices: usize) -> Vec<[usize; 3]> {
    let corners = (0..vertices - COLUMNS).filter(|at| (at + 1) % COLUMNS != 0);
    corners.flat_map(|at| [[at, at + 1, at + COLUMNS], [at + COLUMNS, at + 1, at + COLUMNS + 1]]).collect()
}

fn obj(vertices: usize, file: &mut Vec<u8>) -> Outcome<usize> {
    for [x, y, z] in (0..vertices).map(position) {
        writeln!(file, "v {x:.6} {y:.6} {z:.6}\nvt {x:.6} {y:.6}\nvn 0.0000 0.0000 1.0000")?;
    }
    let triangles = triangles(vertices);
    for [a, b, c] in triangles.iter().map(|corners| corners.map(|vertex| vertex + 1)) {
        writeln!(file, "f {a}/{a}/{a} {b}/{b}/{b} {c}/{c}/{c}")?;
    }
    Ok(32 * vertices + 12 * triangles.len())
}

fn binary_stl(vertices: usize, file: &mut Vec<u8>) -> Outcome<usize> {
    let triangles = triangles(vertices);
    file.extend([0; 80].into_iter().chain((triangles.len() as u32).to_le_bytes()));
    for corners in &triangles {
        let numbers = corners.iter().flat_map(|&vertex| position(vertex));
        file.extend([0; 12].into_iter().chain(numbers.flat_map(f32::to_le_bytes)).chain([0; 2]));
    }
    Ok(72 * triangles.len())
}

fn text_stl(vertices: usize, file: &mut Vec<u8>) -> Outcome<usize> {
    let triangles = triangles(vertices);
    writeln!(file, "solid grid")?;
    for corners in &triangles {
        let corners = corners.map(position).map(|[x, y, z]| format!("vertex {x:e} {y:e} {z:e}\n")).concat();
        writeln!(file, "facet normal 0 0 1\nouter loop\n{corners}endloop\nendfacet")?;
    }
    writeln!(file, "endsolid grid")?;
    Ok(72 * triangles.len())
}

fn ply(vertices: usize, is_binary: bool, has_faces: bool, file: &mut Vec<u8>) -> Outcome<usize> {
    let triangles = if has_faces { triangles(vertices) } else { Vec::new() };
    let format = if is_binary { "binary_little_endian" } else { "ascii" };
    writeln!(file, "ply\nformat {format} 1.0\nelement vertex {vertices}")?;
    for property in ["float x", "float y", "float z", "uchar red", "uchar green", "uchar blue"] {
        writeln!(file, "property {property}")?;
    }
    writeln!(file, "element face {}\nproperty list uchar int vertex_indices\nend_header", triangles.len())?;
    for (vertex, [x, y, z]) in (0..vertices).map(|vertex| (vertex as u8, position(vertex))) {
        if is_binary {
            file.extend([x, y, z].into_iter().flat_map(f32::to_le_bytes).chain([vertex, 128, 64]));
        } else {
            writeln!(file, "{x} {y} {z} {vertex} 128 64")?;
        }
    }
    for &[a, b, c] in &triangles {
        if is_binary {
            file.extend([3].into_iter().chain([a, b, c].into_iter().flat_map(|vertex| (vertex as u32).to_le_bytes())));
        } else {
            writeln!(file, "3 {a} {b} {c}")?;
        }
    }
    Ok(if has_faces { 36 } else { 24 } * vertices + 12 * triangles.len())
}
