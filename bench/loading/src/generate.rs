//! Models of any size.

use std::path::Path;

use serde_json::json;
use trefoil::Image;

use crate::Outcome;
use crate::writer::Gltf;

const PICTURE_SIDE: u32 = 1024;
/// Vertices across each mesh, which is a grid.
const COLUMNS: usize = 100;

#[derive(Clone, Copy)]
pub struct Size {
    pub meshes: usize,
    /// In each mesh.
    pub vertices: usize,
    /// Each has a track of rotations.
    pub nodes: usize,
    pub pictures: usize,
    /// In each track.
    pub keys: usize,
}

impl Size {
    pub const LEAST: Self = Self { meshes: 1, vertices: 2 * COLUMNS, nodes: 1, pictures: 0, keys: 2 };
}

/// Writes a `.glb`, and returns its decoded size: the bytes of its vertices, indices, keys and RGBA pixels.
pub fn write(size: Size, path: &Path) -> Outcome<usize> {
    let mut file = Gltf::square();
    for picture in 0..size.pictures as u32 {
        let shade = |x: u32, y: u32| [(x + picture) as u8, (y ^ (x / 8)) as u8, ((x * y) >> 9) as u8, 255];
        let texture = file.texture(&Image::from_fn(PICTURE_SIDE, PICTURE_SIDE, shade)?);
        file.push("materials", json!({ "pbrMetallicRoughness": { "baseColorTexture": { "index": texture } } }));
    }

    let uvs: Vec<f32> = (0..size.vertices).flat_map(|at| [at % COLUMNS, at / COLUMNS]).map(|n| n as f32).collect();
    let positions: Vec<f32> = uvs.chunks(2).flat_map(|uv| [uv[0], uv[1], 0.0]).collect();
    let corners = (0..size.vertices - COLUMNS).filter(|at| (at + 1) % COLUMNS != 0);
    let corners = corners.flat_map(|at| [0, 1, COLUMNS, COLUMNS, 1, COLUMNS + 1].map(|step| (at + step) as u32));
    let indices: Vec<u8> = corners.flat_map(u32::to_le_bytes).collect();
    for mesh in 0..size.meshes {
        let attributes = json!({
            "POSITION": file.floats("VEC3", &positions),
            "NORMAL": file.floats("VEC3", &[0.0, 0.0, 1.0].repeat(size.vertices)),
            "TEXCOORD_0": file.floats("VEC2", &uvs),
        });
        let (indices, material) =
            (file.accessor(5125, "SCALAR", indices.len() / 4, &indices), mesh % (size.pictures + 1));
        file.push(
            "meshes",
            json!({ "primitives": [{ "attributes": attributes, "indices": indices, "material": material }] }),
        );
    }

    let input = file.floats("SCALAR", &Vec::from_iter((0..size.keys).map(|key| key as f32)));
    let (mut channels, mut samplers) = (Vec::new(), Vec::new());
    for index in 0..size.nodes {
        let node = file.push("nodes", json!({ "name": format!("part {index}"), "mesh": 1 + index % size.meshes }));
        channels.push(json!({ "sampler": index, "target": { "node": node, "path": "rotation" } }));
        samplers
            .push(json!({ "input": input, "output": file.floats("VEC4", &[0.0, 0.6, 0.0, 0.8].repeat(size.keys)) }));
    }
    file.push("animations", json!({ "channels": channels, "samplers": samplers }));
    std::fs::write(path, file.glb())?;

    let pixels = size.pictures * (PICTURE_SIDE * PICTURE_SIDE) as usize;
    Ok(4 * pixels + size.meshes * (32 * size.vertices + indices.len()) + size.nodes * size.keys * 16)
}
