//! What a clip can change, and how numbers become that change.

use std::ops::Range;
use std::sync::Arc;

use glam::{Mat3, Quat, Vec2, Vec3};

use crate::assets::{Color, Material, MaterialData};
use crate::draws::{Light, LightKind, Projection};
use crate::scene::{Key, Scene};

/// One animated thing. A pose is the numbers of all of a model's channels, one after another.
#[derive(Clone, Debug)]
pub(crate) struct Channel {
    pub target: Target,
    pub numbers: Range<usize>,
    /// What the numbers of a far position are measured from, since floats would move it in jumps.
    pub origin: Vec3,
}

/// Nodes and materials are places in the model's lists, so that copies of it share their clips.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Target {
    Position(usize),
    Rotation(usize),
    Scale(usize),
    Weights(usize),
    Visible(usize),
    /// See [`set_light`].
    Light(usize),
    /// See [`set_lens`].
    Lens(usize),
    Material(usize, Arc<str>, Form),
}

impl Target {
    /// The node that it is a part of, unless it is of a material.
    #[inline]
    pub fn node(&self) -> Option<usize> {
        use Target::*;
        match *self {
            Position(node) | Rotation(node) | Scale(node) | Weights(node) | Visible(node) | Light(node)
            | Lens(node) => Some(node),
            Material(..) => None,
        }
    }
}

/// How a material's numbers are laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Form {
    Number,
    Color,
    /// A colour, then `opacity`.
    BaseColor,
    /// One number for both halves of a `vec2`.
    Scale,
    /// See [`uv_matrix`].
    UvTransform,
}

impl Form {
    pub fn set(self, material: &mut MaterialData, name: &str, numbers: &[f32]) {
        let color = || Color::linear(numbers[0], numbers[1], numbers[2]);
        let value = match self {
            Self::Number => numbers[0].into(),
            Self::Color | Self::BaseColor => color().into(),
            Self::Scale => Vec2::splat(numbers[0]).into(),
            Self::UvTransform => uv_matrix(numbers).into(),
        };
        material.set(name, &value, true);
        if self == Self::BaseColor {
            material.set("opacity", &numbers[3].into(), true);
        }
    }
}

/// From an offset, a rotation and a scale. The rotation is anticlockwise in a picture whose v points down.
pub(crate) fn uv_matrix(numbers: &[f32]) -> Mat3 {
    Mat3::from_scale_angle_translation(Vec2::from_slice(&numbers[3..]), -numbers[2], Vec2::from_slice(numbers))
}

/// From a colour, an intensity, a range, and a cone's inner and outer angle.
pub(crate) fn set_light(light: &mut Light, numbers: &[f32]) {
    light.color = Color::linear(numbers[0], numbers[1], numbers[2]);
    (light.intensity, light.distance) = (numbers[3], numbers[4]);
    if let LightKind::Spot { angle, penumbra } = &mut light.kind {
        (*angle, *penumbra) = (numbers[6], (1.0 - numbers[5] / numbers[6].max(1e-6)).clamp(0.0, 1.0));
    }
}

/// What [`set_light`] would make this light from.
pub(crate) fn light_numbers(light: &Light) -> [f32; 7] {
    let (inner, outer) = match light.kind {
        LightKind::Spot { angle, penumbra } => (angle * (1.0 - penumbra), angle),
        _ => (0.0, 0.0),
    };
    [light.color.r, light.color.g, light.color.b, light.intensity, light.distance, inner, outer]
}

/// From the near and far distances, the height (an angle in radians, or half the size), and the width (an aspect
/// that is 0 if free, or half the size).
pub(crate) fn set_lens(projection: &mut Projection, numbers: &[f32]) {
    let &[near, far, tall, wide] = numbers else { return };
    let stated = |aspect: f32| (aspect > 0.0).then_some(aspect);
    *projection = match projection {
        Projection::Orthographic { .. } => {
            Projection::Orthographic { height: 2.0 * tall, aspect: stated(wide / tall), near, far }
        }
        _ => Projection::Perspective { fov: tall.to_degrees(), aspect: stated(wide), near, far },
    };
}

/// What the targets' places mean in one copy of a model.
#[derive(Default)]
pub(crate) struct Cast {
    /// A node that is not in the scene has the null key.
    pub nodes: Vec<Key>,
    /// For each animated material of the file, its forms (with vertex colours, for lines and so on).
    pub materials: Vec<Vec<Material>>,
    /// The meshes that came in those materials.
    pub wearers: Vec<Key>,
}

impl Scene {
    #[inline]
    pub(super) fn apply(&mut self, Channel { target, origin, .. }: &Channel, numbers: &[f32], cast: &Cast) {
        use Target::*;
        if let Material(material, ref name, form) = *target {
            return cast.materials[material]
                .iter()
                .for_each(|material| _ = material.edit(|data| form.set(data, name, numbers)));
        }
        let key = target.node().map(|node| cast.nodes[node]);
        let Some(key) = key.filter(|&key| self.motions.contains_key(key)) else { return };
        match target {
            Position(_) => self.pose_mut(key).position = origin.as_dvec3() + Vec3::from_slice(numbers).as_dvec3(),
            Rotation(_) => self.pose_mut(key).rotation = Quat::from_slice(numbers).into(),
            Scale(_) => self.pose_mut(key).scale = Vec3::from_slice(numbers),
            Weights(_) => self.morph_weights(key, numbers.len()).copy_from_slice(numbers),
            Visible(_) => _ = crate::NodeMut { scene: self, key }.set_visible(numbers[0] >= 0.5),
            Light(_) => self.light_mut(self.id(key)).into_iter().for_each(|light| set_light(light, numbers)),
            Lens(_) => self.members[key]
                .body
                .attach()
                .camera
                .iter_mut()
                .for_each(|camera| set_lens(&mut camera.projection, numbers)),
            Material(..) => {}
        }
    }
}
