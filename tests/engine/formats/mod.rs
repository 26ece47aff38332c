//! Files by their content: OBJ, STL, PLY, pictures and videos.

mod kinds;
mod ktx2;
mod mutations;
mod obj;
mod pictures;
mod ply;
mod stl;
mod videos;

use std::path::{Path, PathBuf};

use tempfile::TempDir;
use trefoil::prelude::*;

/// The small files that the fuzz targets start from.
fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("formats").join(name)
}

fn folder(files: &[(&str, &[u8])]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, content) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
    }
    folder
}

fn model(bytes: impl AsRef<[u8]>) -> Model {
    Model::from_bytes(bytes.as_ref()).unwrap()
}

fn refusal(bytes: impl AsRef<[u8]>) -> String {
    Model::from_bytes(bytes.as_ref()).unwrap_err().to_string()
}

struct Mesh {
    geometry: Geometry,
    material: Material,
    place: DVec3,
}

fn meshes(model: &Model) -> Vec<Mesh> {
    let mut scene = Scene::new();
    scene.add(model);
    let nodes = scene.nodes().map(|id| scene.node(id).unwrap());
    let meshes = nodes.filter_map(|node| {
        let (geometry, material) = (node.geometry()?.clone(), node.materials()[0].clone());
        Some(Mesh { geometry, material, place: node.world_position().into() })
    });
    meshes.collect()
}

#[track_caller]
fn only_mesh(model: &Model) -> Mesh {
    let [mesh] = <[Mesh; 1]>::try_from(meshes(model)).ok().expect("one mesh");
    mesh
}

impl Mesh {
    /// An attribute at each corner, in the order of drawing.
    fn corners(&self, name: &str) -> Vec<Vec3> {
        let attribute = self.geometry.attribute(name).unwrap();
        let indices = self.geometry.indices().unwrap_or_else(|| (0..attribute.len() as u32).collect());
        indices.into_iter().map(|index| attribute.get(index as usize).unwrap().truncate()).collect()
    }

    /// Each triangle's normal times its area.
    fn areas(&self) -> Vec<Vec3> {
        self.corners("position").as_chunks().0.iter().map(|&[a, b, c]| (b - a).cross(c - a) / 2.0).collect()
    }

    fn numbers(&self, name: &str) -> Vec<f32> {
        self.material.get(name).unwrap().to_numbers().into_iter().map(|number| number as f32).collect()
    }
}

#[track_caller]
fn assert_warns(model: &Model, wanted: &[&str]) {
    let warnings = model.warnings();
    let all_said = wanted.iter().all(|wanted| warnings.iter().any(|warning| warning.contains(wanted)));
    assert!(all_said && warnings.len() == wanted.len(), "wanted {wanted:?}: {warnings:#?}");
}

/// What sRGB's 128 of 255 is in linear light.
const HALF: f32 = 0.21586;

/// Red above blue.
fn flag() -> Vec<u8> {
    Image::from_fn(8, 8, |_, y| if y < 4 { [255, 0, 0, 255] } else { [0, 0, 255, 255] }).unwrap().to_png().unwrap()
}
