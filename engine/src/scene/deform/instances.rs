//! The geometries that draw a mesh's instances.

use glam::{Affine3A, Mat3A, Mat4};

use crate::assets::{Attribute, Geometry, Primitive};
use crate::draws::thick_axes;

pub(super) fn instances(matrices: &Attribute) -> impl Iterator<Item = Affine3A> {
    let items = (0..matrices.len()).filter_map(|index| matrices.item(index));
    items.filter_map(|bytes| bytemuck::try_pod_read_unaligned::<Mat4>(bytes).ok()).map(Affine3A::from_mat4)
}

/// `matrices`, with none that is wholly flat.
pub(super) fn thickened(matrices: Attribute) -> Attribute {
    if instances(&matrices).all(|instance| thick_axes(instance.matrix3) == instance.matrix3) {
        return matrices;
    }
    with_axes(&matrices, thick_axes)
}

/// `geometry` with its instances; and, if any are mirrored, a second one that draws those with the other winding.
/// Each has every instance, so that their numbers stay, and shrinks those of the other to nothing.
pub(super) fn instanced(
    geometry: &Geometry,
    matrices: &Attribute,
    colors: Option<&Attribute>,
) -> (Geometry, Option<Geometry>) {
    let with = |matrices: Attribute| {
        let instanced = geometry.duplicate().with_attribute("instanceMatrix", matrices.per_instance());
        colors.inspect(|&colors| _ = instanced.set_attribute("instanceColor", colors.clone()));
        instanced
    };
    let is_mirrored = |axes: Mat3A| axes.determinant() < 0.0;
    if geometry.data().primitive != Primitive::Triangles || !instances(matrices).any(|it| is_mirrored(it.matrix3)) {
        return (with(matrices.clone()), None);
    }
    let only =
        |mirrored| with(with_axes(matrices, |axes| if is_mirrored(axes) == mirrored { axes } else { Mat3A::ZERO }));
    (only(false), Some(only(true)))
}

fn with_axes(matrices: &Attribute, change: impl Fn(Mat3A) -> Mat3A) -> Attribute {
    let changed = instances(matrices).map(|instance| Affine3A { matrix3: change(instance.matrix3), ..instance });
    changed.map(Mat4::from).collect::<Vec<_>>().into()
}
