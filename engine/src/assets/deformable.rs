//! Morph targets, and what posing needs to know of a geometry.

use std::sync::Arc;

use glam::{UVec3, Vec3A, Vec4};

use super::{Attribute, Bounds, Buffer, Dimension, Format, Geometry, GeometryData, Texture, TextureData};

/// The attributes that a target can change, in the order that shaders know them by.
const MORPHABLE: [&str; 4] = ["position", "normal", "color", "tangent"];
/// The width that every driver allows.
const USUAL_WIDTH: usize = 2048;
/// A joint's number fits in 16 bits.
const MAX_JOINTS: usize = 1 << 16;

/// Another shape of a geometry, as changes to each of [`MORPHABLE`].
#[derive(Clone, Default)]
pub(crate) struct MorphTarget {
    pub name: String,
    pub changes: [Option<Attribute>; MORPHABLE.len()],
}

impl MorphTarget {
    /// The place for changes to `attribute`, if it can morph.
    pub fn changes_to(&mut self, attribute: &str) -> Option<&mut Option<Attribute>> {
        Some(&mut self.changes[MORPHABLE.iter().position(|name| *name == attribute)?])
    }
}

impl Geometry {
    /// Says how far each vertex's `attribute` changes when the morph target `name` has a weight of 1.
    /// `attribute` is `position`, `normal`, `color` or `tangent`.
    ///
    /// [`Scene::set_morph_weight`](crate::Scene::set_morph_weight) blends the target in.
    #[doc(alias("morphAttributes", "blend shape", "shape key"))]
    pub fn set_morph_target(&self, name: &str, attribute: &str, changes: impl Into<Attribute>) -> &Self {
        self.edit(|data| {
            let known = data.morph_targets.iter().position(|target| target.name == name);
            let index = known.unwrap_or(data.morph_targets.len());
            if known.is_none() {
                data.morph_targets.push(MorphTarget { name: name.into(), ..MorphTarget::default() });
            }
            match data.morph_targets[index].changes_to(attribute) {
                Some(place) => *place = Some(changes.into()),
                None => log::warn!("the attribute `{attribute}` cannot morph: only {} can", MORPHABLE.join(", ")),
            }
        })
    }

    /// The names of its morph targets, in order.
    pub fn morph_targets(&self) -> Vec<String> {
        self.data().morph_targets.iter().map(|target| target.name.clone()).collect()
    }
}

builders! {
    Geometry;
    with_morph_target => set_morph_target(name: &str, attribute: &str, changes: impl Into<Attribute>);
}

/// A box as its centre and half its size, the form in which it is cheap to transform.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Reach {
    pub center: Vec3A,
    pub half: Vec3A,
}

impl From<Bounds> for Reach {
    fn from(bounds: Bounds) -> Self {
        Self { center: bounds.center().into(), half: (bounds.size() / 2.0).into() }
    }
}

/// Worked out once for a geometry, however many nodes pose it.
pub(crate) struct Deformable {
    pub whole: Option<Reach>,
    /// Each joint that moves any vertex, with the box around those vertices. Empty where there is no skin.
    pub joints: Vec<(usize, Reach)>,
    /// For each morph target, the furthest that it moves a vertex along each axis.
    pub morph_reach: Vec<Vec3A>,
    /// Which of [`MORPHABLE`] any target changes.
    pub morphs: [bool; MORPHABLE.len()],
    /// For each vertex and each target, [`stride`](Self::stride) texels.
    pub morph_texture: Option<Texture>,
}

impl Deformable {
    pub fn stride(&self) -> usize {
        self.morphs.iter().rposition(|&morphs| morphs).map_or(0, |last| last + 1)
    }
}

impl GeometryData {
    pub fn deformable(&self) -> &Arc<Deformable> {
        self.deformable.get_or_init(|| {
            let targets = &self.morph_targets;
            let furthest = |target: &MorphTarget| {
                let changes = target.changes[0].iter().flat_map(Attribute::iter);
                changes.fold(Vec3A::ZERO, |furthest, change| Vec3A::from_vec4(change).abs().max(furthest))
            };
            let mut deformable = Deformable {
                whole: self.derived().bounds.map(Reach::from),
                joints: self.joint_reach().unwrap_or_default(),
                morph_reach: targets.iter().map(furthest).collect(),
                morphs: std::array::from_fn(|part| targets.iter().any(|target| target.changes[part].is_some())),
                morph_texture: None,
            };
            deformable.morph_texture = self.morph_texture(deformable.stride());
            Arc::new(deformable)
        })
    }

    /// The attributes that give each vertex four joints and their weights, and those that give it four more.
    pub fn joint_sets(&self) -> impl Iterator<Item = (&Attribute, &Attribute)> {
        let names = [("skinIndex", "skinWeight"), ("skinIndex1", "skinWeight1")];
        names.into_iter().map_while(|(joints, weights)| self.attribute(joints).zip(self.attribute(weights)))
    }

    fn joint_reach(&self) -> Option<Vec<(usize, Reach)>> {
        let positions = self.attribute("position")?;
        let skin =
            self.joint_sets().flat_map(|(joints, weights)| positions.iter().zip(joints.iter().zip(weights.iter())));
        let mut boxes: Vec<Option<Bounds>> = Vec::new();
        for (position, (joints, weights)) in skin {
            let Some(point) = Bounds::around([position.truncate()]) else { continue };
            let used = (0..4).filter(|&slot| weights[slot] != 0.0).map(|slot| joints[slot] as usize);
            for joint in used.filter(|&joint| joint < MAX_JOINTS) {
                boxes.resize(boxes.len().max(joint + 1), None);
                boxes[joint] = Some(boxes[joint].map_or(point, |known| known.union(point)));
            }
        }
        Some(boxes.into_iter().enumerate().filter_map(|(joint, bounds)| Some((joint, bounds?.into()))).collect())
    }

    fn morph_texture(&self, stride: usize) -> Option<Texture> {
        let (vertices, a_vertex) = (self.vertex_count()?, self.morph_targets.len() * stride);
        let texels = vertices.checked_mul(a_vertex).filter(|&texels| texels > 0)?;
        let width = texels.min(USUAL_WIDTH).max(texels.isqrt());
        let height = texels.div_ceil(width);
        let mut bytes = vec![0; width * height * size_of::<Vec4>()];
        let all = bytes.as_chunks_mut::<{ size_of::<Vec4>() }>().0;
        for (target, first) in self.morph_targets.iter().zip((0..).step_by(stride)) {
            for (changes, part) in target.changes.iter().zip(0..).filter_map(|(c, part)| Some((c.as_ref()?, part))) {
                for (texel, change) in
                    all[first + part..].iter_mut().step_by(a_vertex).zip(changes.iter().take(vertices))
                {
                    *texel = bytemuck::cast(if changes.size < 4 { change.with_w(0.0) } else { change });
                }
            }
        }
        let blank =
            TextureData::blank(Dimension::Flat, UVec3::new(width as u32, height as u32, 1), Format::Rgba32Float);
        Some(Texture::from_data(TextureData { levels: vec![Buffer::new(bytes)], ..blank }))
    }
}
