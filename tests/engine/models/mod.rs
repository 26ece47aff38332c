//! glTF models, and what a scene does with them.

mod animation;
mod bad_files;
mod clips;
mod drawn;
mod exporters;
mod joints;
mod mixing;
mod picking;
mod placing;
mod rays;
mod reading;
mod tangents;
mod translucency;
mod uvs;
mod whole;

use std::path::{Path, PathBuf};

use trefoil::prelude::*;

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("gltf").join(name)
}

fn staged(model: &Model) -> (Scene, NodeId) {
    let mut scene = Scene::new();
    let top = scene.add(model);
    (scene, top)
}

/// The first mesh's geometry and material.
fn first_mesh(scene: &Scene, top: NodeId) -> (Geometry, Material) {
    let mut nodes = scene.node(top).unwrap().subtree().map(|id| scene.node(id).unwrap());
    nodes.find_map(|node| Some((node.geometry()?.clone(), node.materials()[0].clone()))).unwrap()
}

#[track_caller]
fn assert_near(found: Vec3, expected: Vec3) {
    assert!(found.abs_diff_eq(expected, 1e-3 * expected.length().max(1.0)), "{found} is not {expected}");
}
