//! What an effect of several passes is written on.

use glam::{UVec2, Vec3};

use super::chain::Chain;
use super::track::{Step, Track};
use crate::assets::fingerprint;
use crate::passes::Surfaces;
use crate::{Format, Frame, Material, Projection, RenderTarget, Texture, Value};

/// An effect that takes several passes, or sets values of its own. Give [`Frame::post`] a reference to it.
///
/// ```
/// # use trefoil::prelude::*;
/// use trefoil::{Passes, Post};
///
/// struct Blur(Material);
///
/// impl Passes for Blur {
///     fn record(&self, post: &mut Post) {
///         post.filter(&self.0, &[("direction", Vec2::X.into())]);
///         post.filter(&self.0, &[("direction", Vec2::Y.into())]);
///     }
/// }
/// # fn each_frame(frame: &mut Frame, blur: Blur) {
/// frame.post(&blur);
/// # }
/// ```
pub trait Passes {
    /// Says what is to be drawn in this frame.
    fn record(&self, post: &mut Post<'_>);
}

/// Records the passes of one effect. Each shader finds what [`Frame::post`] lists, and the `values` that it is given.
///
/// The textures that it gives are the frame's, and are good until the effect ends.
pub struct Post<'a> {
    pub(super) chain: &'a mut Chain,
    frame: &'a Frame,
    is_linear: bool,
    /// The scratch targets that this effect has taken.
    taken: Vec<u64>,
}

debug_by_name!(Post<'_>);

/// Which of the inputs that cost something a shader declares.
#[derive(Clone, Copy, Default)]
pub(super) struct Needs {
    depth: bool,
    normals: bool,
    camera: bool,
}

impl<'a> Post<'a> {
    pub(super) fn new(chain: &'a mut Chain, frame: &'a Frame, is_linear: bool) -> Self {
        Self { chain, frame, is_linear, taken: Vec::new() }
    }

    /// The size of the frame's own picture, in physical pixels.
    pub fn size(&self) -> UVec2 {
        self.frame.full_size()
    }

    /// As [`Frame::pixel_ratio`].
    pub fn pixel_ratio(&self) -> f32 {
        self.frame.pixel_ratio()
    }

    /// Replaces the picture with what `material` makes of it.
    pub fn filter(&mut self, material: &Material, values: &[(&str, Value)]) {
        self.filter_as_step(material, values);
    }

    /// Covers a texture of this size and format with `material`, for a later pass to read. The picture stays as it is.
    pub fn draw(&mut self, material: &Material, size: UVec2, format: Format, values: &[(&str, Value)]) -> Texture {
        let size = size.max(UVec2::ONE);
        let (scratch, taken) = (&mut self.chain.scratch, &mut self.taken);
        let suits = |target: &RenderTarget| {
            !taken.contains(&target.id()) && target.size() == size && target.texture().read().format == format
        };
        let new = || RenderTarget::new(size.x, size.y).without_depth().with_format(format);
        let target = scratch.find(|target| suits(target), new).clone();
        taken.push(target.id());
        let picture = self.picture();
        self.step_with_inputs(material, &picture, &target, values);
        target.texture()
    }

    /// The frame's surfaces, drawn again by their own shaders. Its texture is `tNormal`, and it has a depth texture.
    ///
    /// They are the objects that write depth, where they are at least half opaque.
    pub fn normals(&mut self) -> RenderTarget {
        self.surfaces(Surfaces::Solid, 1)
    }

    /// The frame's objects that are on any of these layers, drawn again as if there were no others.
    ///
    /// Its texture's alpha says how much of each pixel they cover, and it has a depth texture.
    pub fn mask(&mut self, layers: u32) -> RenderTarget {
        self.surfaces(Surfaces::OnLayers(layers), 4)
    }

    fn surfaces(&mut self, which: Surfaces, samples: u32) -> RenderTarget {
        let new = || (which, RenderTarget::new(1, 1).with_samples(samples));
        let (_, target) = self.chain.surfaces.find(|(known, _)| *known == which, new);
        target.set_size(self.frame.full_size());
        target.clone()
    }

    pub(super) fn track(&mut self) -> &mut Track {
        if self.is_linear { &mut self.chain.linear } else { &mut self.chain.shown }
    }

    /// The picture as the steps so far leave it.
    pub(super) fn picture(&mut self) -> RenderTarget {
        self.track().latest.clone()
    }

    pub(super) fn filter_as_step(&mut self, material: &Material, values: &[(&str, Value)]) -> &mut Step {
        let (picture, size) = (self.picture(), self.size());
        let next = self.track().advance(size);
        self.step_with_inputs(material, &picture, &next, values)
    }

    /// A step that reads only its `values`. It clears `target` unless its frame is told otherwise.
    pub(super) fn step(&mut self, material: &Material, target: &RenderTarget, values: &[(&str, Value)]) -> &mut Step {
        let frame = self.frame;
        let step = self.track().add(target);
        step.record(frame, material, &[], values);
        step
    }

    fn step_with_inputs(
        &mut self,
        material: &Material,
        picture: &RenderTarget,
        target: &RenderTarget,
        values: &[(&str, Value)],
    ) -> &mut Step {
        let (frame, needs) = (self.frame, self.needs(material));
        let (near, far) = match frame.camera().projection {
            Projection::Perspective { near, far, .. } | Projection::Orthographic { near, far, .. } => (near, far),
            Projection::Matrix(matrix) => {
                let distance = |depth| -matrix.inverse().project_point3(Vec3::Z * depth).z;
                (distance(-1.0), distance(1.0))
            }
        };
        let mut offered: Vec<(&str, Value)> = vec![("tDiffuse", picture.into()), ("iChannel0", picture.into())];
        offered.extend([("cameraNear", near.into()), ("cameraFar", far.into())]);
        if needs.depth {
            offered.push(("tDepth", self.chain.depth().into()));
        }
        if needs.normals && material.get("tNormal").is_none() {
            offered.push(("tNormal", self.normals().texture().into()));
        }
        offered.retain(|(name, _)| values.iter().all(|(own, _)| own != name));
        let step = self.track().add(target);
        step.record(frame, material, values, &offered);
        step.reads_camera = needs.camera;
        step
    }

    fn needs(&mut self, material: &Material) -> Needs {
        let look = material.data().look().clone();
        if look.shader.is_built_in() {
            return Needs::default();
        }
        let key = fingerprint((look.shader.id(), look.shader.version(), &look.defines));
        let find = || {
            let camera = ["cameraInverseProjectionMatrix", "cameraProjectionMatrix"];
            let camera = camera.iter().any(|name| material.declares(name));
            (key, Needs { depth: material.declares("tDepth"), normals: material.declares("tNormal"), camera })
        };
        self.chain.needs.find(|(known, _)| *known == key, find).1
    }
}
