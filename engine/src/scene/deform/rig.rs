//! The joints and morph weights that pose one or more meshes.

use std::ops::Range;
use std::sync::Arc;

use glam::{Affine3A, Mat3, Mat3A, Vec3A, Vec4};

use crate::assets::{Deformable, Reach};
use crate::draws::is_flatter_than;
use crate::scene::{Key, World};

/// Nodes that act as joints.
#[derive(Clone, Default)]
pub(crate) struct Skeleton {
    pub bones: Box<[Key]>,
    /// For each bone, from the mesh at rest to that bone's space.
    pub inverses: Arc<[Affine3A]>,
    /// Stands in for the mesh's own place, so that the mesh's moves add to the bones': three.js's detached mode.
    pub bound_at: Option<World>,
}

impl Skeleton {
    /// Each joint's matrix within the space of a mesh at `mesh`. A bone that is gone leaves its vertices at rest.
    #[inline]
    pub fn joints(&self, mesh: World, bone: impl Fn(Key) -> Option<World>) -> impl Iterator<Item = Affine3A> {
        let mesh = self.bound_at.unwrap_or(mesh);
        let into_mesh = mesh.axes.inverse_or_zero();
        // Floats cannot undo a transform that is nearly flat.
        let in_doubles = (into_mesh != Mat3A::ZERO && is_flatter_than(mesh.axes, 1e-3))
            .then(|| Mat3::from(mesh.axes).as_dmat3())
            .filter(|axes| axes.determinant() != 0.0)
            .map(|axes| axes.inverse());
        self.bones.iter().zip(self.inverses.iter()).map(move |(&key, inverse)| {
            let Some(bone) = bone(key) else { return Affine3A::IDENTITY };
            if let Some(into_mesh) = &in_doubles {
                let axes = (*into_mesh * Mat3::from(bone.axes).as_dmat3()).as_mat3();
                let translation = (*into_mesh * (bone.position - mesh.position)).as_vec3();
                return Affine3A::from_mat3_translation(axes, translation) * *inverse;
            }
            let translation = into_mesh * (bone.position - mesh.position).as_vec3a();
            Affine3A { matrix3: into_mesh * bone.axes, translation } * *inverse
        })
    }
}

#[derive(Default)]
pub(super) struct Rig {
    pub skeleton: Skeleton,
    pub weights: Vec<f32>,
    pub meshes: Vec<Key>,
    /// Its texels in the pool: three rows for each joint, then one for each weight.
    pub span: Range<usize>,
}

impl Rig {
    pub fn first_weight(&self) -> usize {
        3 * self.skeleton.bones.len()
    }

    pub fn texel_count(&self) -> usize {
        self.first_weight() + self.weights.len()
    }
}

/// The rows of an affine matrix, as a shader reads them.
#[inline]
pub(super) fn rows(joint: Affine3A) -> [Vec4; 3] {
    let rows = glam::Mat4::from(joint).transpose();
    [rows.x_axis, rows.y_axis, rows.z_axis]
}

/// A box that holds the geometry in this pose. A skinned vertex lies between where its joints would each put it.
#[inline]
pub(super) fn posed_reach(shape: &Deformable, joints: &[Affine3A], weights: &[f32]) -> Option<Reach> {
    let morphs = shape.morph_reach.iter().zip(weights);
    let growth: Vec3A = morphs.map(|(reach, weight)| reach * weight.abs()).sum();
    let grown = |reach: &Reach| Reach { half: reach.half + growth, ..*reach };
    if joints.is_empty() || shape.joints.is_empty() {
        return shape.whole.as_ref().map(grown);
    }
    around(shape.joints.iter().filter_map(|(joint, reach)| Some((*joints.get(*joint)?, grown(reach)))))
}

/// The box around boxes that are each moved by a matrix.
#[inline]
pub(super) fn around(boxes: impl Iterator<Item = (Affine3A, Reach)>) -> Option<Reach> {
    let (mut min, mut max) = (Vec3A::INFINITY, Vec3A::NEG_INFINITY);
    for (matrix, reach) in boxes {
        let (center, half) = (matrix.transform_point3a(reach.center), Mat3A::abs(&matrix.matrix3) * reach.half);
        (min, max) = ((center - half).min(min), (center + half).max(max));
    }
    min.cmple(max).all().then(|| Reach { center: (min + max) / 2.0, half: (max - min) / 2.0 })
}
