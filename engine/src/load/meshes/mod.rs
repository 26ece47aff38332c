//! Formats that hold only meshes: OBJ, STL and PLY.
//!
//! A reader gives [`Shape`]s to a [`Builder`], which makes the model of them.

#[cfg(feature = "obj")]
pub(super) mod obj;
mod pictures;
#[cfg(feature = "ply")]
pub(super) mod ply;
mod shape;
#[cfg(feature = "stl")]
pub(super) mod stl;
mod warnings;

use std::sync::Arc;

use glam::DVec3;

use self::shape::Shape;
use self::warnings::Warnings;
use super::LoadError;
use super::files::{Files, GEOMETRY_BYTES, MATERIAL_BYTES};
use crate::assets::{Material, Primitive};
use crate::scene::Node;
use crate::scene::model::{Finish, Model, ModelData, ModelNode, ModelScene, Part, Spares};

/// What a vertex and a triangle take on their way to a geometry, roughly.
const VERTEX_BYTES: u64 = 96;
const TRIANGLE_BYTES: u64 = 192;
/// What a part takes besides its vertices, roughly.
const PART_BYTES: u64 = 1024 + GEOMETRY_BYTES + MATERIAL_BYTES;

type Read<T> = Result<T, LoadError>;

struct Builder<'a> {
    files: &'a Files,
    warnings: Warnings,
    /// What the shapes' positions are relative to.
    origin: DVec3,
    nodes: Vec<ModelNode>,
    parts: usize,
    spares: Arc<Spares>,
}

impl<'a> Builder<'a> {
    fn new(files: &'a Files) -> Self {
        let (warnings, spares) = (Warnings::default(), Arc::new(Spares::upright()));
        Self { files, warnings, origin: DVec3::ZERO, nodes: Vec::new(), parts: 0, spares }
    }

    /// Makes room for one more shape.
    fn reserve_part(&mut self) -> Read<()> {
        self.parts += 1;
        self.files.limits.check_nodes(self.parts)?;
        self.files.reserve(PART_BYTES, "the parts")
    }

    /// A scan in map coordinates would fall apart in `f32`, so it is kept about its middle, which its nodes are at.
    fn choose_origin(&mut self, positions: &[DVec3]) {
        let finite = || positions.iter().copied().filter(|position| position.is_finite());
        let (Some(low), Some(high)) = (finite().reduce(DVec3::min), finite().reduce(DVec3::max)) else { return };
        let middle = (low / 2.0 + high / 2.0).round();
        let (distance, size) = (middle.abs().max_element(), (high - low).max_element());
        if distance > 16.0 * size.max(256.0) && middle.as_vec3().is_finite() {
            self.origin = middle;
        }
    }

    /// Adds a node of this name. Several shapes become its children.
    fn add(&mut self, name: &str, shapes: impl IntoIterator<Item = (Shape, Finish)>) {
        let shapes = shapes.into_iter().filter(|(shape, _)| !shape.indices.is_empty());
        let parts = shapes.map(|(shape, finish)| {
            let mut node = Node::mesh(&shape.into_geometry(), &finish.material);
            let part = Part { mesh_name: name.into(), finishes: vec![finish], chosen: 0, spares: self.spares.clone() };
            node.body.attach().part = Some(Box::new(part));
            node
        });
        let mut parts: Vec<_> = parts.collect();
        let mut node = match parts.len() {
            0 => return,
            1 => parts.remove(0),
            _ => Node::new(),
        };
        // Only the top of a model orders what is below it.
        node.body.is_group = false;
        self.nodes.push(ModelNode {
            node: if name.is_empty() { node } else { node.named(name) }.at(self.origin),
            primitives: parts.into(),
            parent: None,
            children: Vec::new(),
            skin: None,
            weights: Vec::new(),
            instances: None,
            camera: None,
        });
    }

    fn finish(self, format: &str) -> Read<Model> {
        let warnings = self.warnings.into_list();
        if self.nodes.is_empty() {
            let causes: String = warnings.iter().take(3).map(|warning| format!("; {warning}")).collect();
            return Err(LoadError::invalid(format_args!("the {format} file"), format!("has nothing to draw{causes}")));
        }
        let data = ModelData {
            scenes: vec![ModelScene { top: Node::new(), roots: (0..self.nodes.len()).collect() }],
            nodes: self.nodes,
            skins: Vec::new(),
            clips: Arc::default(),
            animated_materials: Vec::new(),
            cameras: Vec::new(),
            variants: Vec::new(),
            warnings,
        };
        Ok(Model { data: Arc::new(data), scene: 0, origin: None, placing: Default::default() })
    }
}

/// Light has no hold on points and lines, which are one pixel wide.
fn material_for(primitive: Primitive, for_triangles: fn() -> Material) -> Material {
    match primitive {
        Primitive::Points => Material::points().with("sizeAttenuation", false),
        Primitive::Lines => Material::line(),
        _ => for_triangles(),
    }
}

/// `material` as the file's own, for `shape`.
fn finish(material: Material, name: &str, shape: &Shape) -> Finish {
    material.edit(|data| data.look_mut().state.vertex_colors = !shape.colors.is_empty());
    material.data().note_loaded(name);
    Finish { material, index: None, name: name.into(), extras: None, variant: None }
}

/// What a message calls a part.
fn called(name: &str) -> String {
    if name.is_empty() { "the mesh".into() } else { format!("`{}`", warnings::short(name)) }
}
