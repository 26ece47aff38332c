//! Where a node is, to the precision that the file has.

use glam::{DAffine3, DMat3, DMat4, DQuat, DVec3, DVec4, Mat3, Mat3A};
use serde_json::Value;

use super::document::{self, Document};
use crate::scene::model::{ModelNode, Skin};
use crate::scene::{FAR, Node, World};

/// A node's transform as the file has it.
pub(super) enum Place {
    Matrix(DMat4),
    Parts { position: DVec3, rotation: DQuat, scale: DVec3 },
}

impl Place {
    /// `fault` hears of each guess.
    pub fn read(source: &document::Node, mut fault: impl FnMut(String)) -> Self {
        let position = numbers(&source.translation, "translation", &mut fault).map(DVec3::from);
        let rotation = numbers(&source.rotation, "rotation", &mut fault).map(DVec4::from);
        let scale = numbers(&source.scale, "scale", &mut fault).map(DVec3::from);
        let matrix = numbers(&source.matrix, "matrix", &mut fault).map(|numbers| DMat4::from_cols_array(&numbers));
        let has_parts = position.is_some() || rotation.is_some() || scale.is_some();
        if let Some(matrix) = matrix.filter(|&matrix| !(has_parts && matrix == DMat4::IDENTITY)) {
            return Self::Matrix(matrix);
        }
        let rotation = rotation.unwrap_or(DVec4::W);
        if (rotation.length() - 1.0).abs() > 0.01 && source.rotation.iter().all(Value::is_number) {
            fault(format!("has a rotation of length {:.3}; it is normalised", rotation.length()));
        }
        let rotation = DQuat::from_vec4(rotation.normalize_or(DVec4::W));
        Self::Parts { position: position.unwrap_or_default(), rotation, scale: scale.unwrap_or(DVec3::ONE) }
    }

    /// `None` if any number is too large to draw with.
    pub fn apply(&self, node: Node) -> Option<Node> {
        match *self {
            Self::Matrix(matrix) => matrix.as_mat4().is_finite().then(|| node.with_matrix(matrix)),
            Self::Parts { position, rotation, scale } => (position.as_vec3().is_finite()
                && scale.as_vec3().is_finite())
            .then(|| node.at(position).rotated(rotation.as_quat()).scaled(scale.as_vec3())),
        }
    }

    fn exact(&self) -> DAffine3 {
        match *self {
            Self::Matrix(matrix) => DAffine3::from_mat4(matrix),
            Self::Parts { position, rotation, scale } => {
                DAffine3::from_scale_rotation_translation(scale, rotation, position)
            }
        }
    }
}

/// JSON has no NaN, so exporters write `null` or a word for it. That counts as 0, as in three.js.
fn numbers<const N: usize>(given: &[Value], name: &str, fault: &mut impl FnMut(String)) -> Option<[f64; N]> {
    let Some(given) = given.first_chunk::<N>() else {
        if !given.is_empty() {
            fault(format!("has a {name} that is not {N} numbers; that is left out"));
        }
        return None;
    };
    if !given.iter().all(Value::is_number) {
        fault(format!("has what is no number in its {name}; 0 stands in"));
    }
    Some(given.each_ref().map(|number| number.as_f64().unwrap_or(0.0)))
}

/// A scene's axes and joints are 32-bit floats. This keeps them from magnifying their errors over long distances.
pub(super) fn steady_far_nodes(nodes: &mut [ModelNode], skins: &[Skin], document: &Document) {
    if !nodes.iter().any(|node| node.node.pose.position.length() > FAR) {
        return;
    }
    let mut worlds = vec![World::IDENTITY; nodes.len()];
    let roots = (0..nodes.len()).filter(|&node| nodes[node].parent.is_none());
    let mut waiting: Vec<_> = roots.map(|root| (root, DAffine3::IDENTITY, World::IDENTITY)).collect();
    while let Some((index, exact, above)) = waiting.pop() {
        let exact = exact * Place::read(&document.nodes[index], drop).exact();
        let node = &mut nodes[index].node;
        // A quarter turn in floats is off by a ten-millionth, which at the Earth's radius is half a metre.
        if node.pose.position.length() > FAR {
            node.pose.position = within(above, exact.translation).unwrap_or(node.pose.position);
        }
        let mut local = node.pose.to_world();
        node.body.attached.as_ref().and_then(|attached| attached.shear).inspect(|&s| local.axes *= Mat3A::from(s));
        worlds[index] = above * local;
        waiting.extend(nodes[index].children.iter().map(|&child| (child, exact, worlds[index])));
    }

    // Joints are worked out in their mesh's space. Where a skinned mesh is has no other effect, so it goes to them.
    for (index, node) in nodes.iter_mut().enumerate() {
        let is_only_a_skin = node.children.is_empty() && node.camera.is_none() && !node.node.body.is_lamp();
        let joint = node.skin.and_then(|skin| skins[skin].joints.last()).map(|&joint| worlds[joint].position);
        if let Some(joint) = joint.filter(|joint| is_only_a_skin && joint.distance(worlds[index].position) > FAR) {
            let above = node.parent.map_or(World::IDENTITY, |parent| worlds[parent]);
            node.node.pose.position = within(above, joint).unwrap_or(node.node.pose.position);
        }
    }
}

/// The point of `space` that lies at `point` in the world.
fn within(space: World, point: DVec3) -> Option<DVec3> {
    let axes: DMat3 = Mat3::from(space.axes).as_dmat3();
    axes.determinant().is_normal().then(|| axes.inverse() * (point - space.position))
}
