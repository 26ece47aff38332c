//! One run over some draw lists, from one point of view, into one destination.

use std::sync::Arc;

use glam::{DVec3, Mat3A, Mat4, Vec2, Vec3A};

use crate::assets::{State, Texture, Value};
use crate::draws::{Batch, Camera, DrawList};
use crate::glsl;
use crate::gpu::{Destination, Region};

pub(crate) struct Pass<'a> {
    /// The same from frame to frame, and different for each pass of a frame: what was culled and sorted is kept by it.
    pub id: u64,
    pub lists: &'a [Arc<DrawList>],
    pub eye: Eye,
    pub destination: Destination<'a>,
    pub viewport: Region,
    pub scissor: Option<Region>,
    pub clear: Clear,
    pub clock: Clock,
    pub setting: &'a dyn Setting,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Clear {
    Nothing,
    Depth,
    /// Depth too. The colour is stored as it is given.
    Color([f32; 4]),
}

/// What a kind of pass changes about the batches that it draws.
pub(crate) trait Setting {
    /// The state to draw `batch` with, or `None` to leave it out.
    fn state(&self, batch: &Batch) -> Option<State> {
        Some(batch.look.state)
    }

    /// Differs whenever `defines` or `rewrite` would do something else with this batch.
    fn key(&self, batch: &Batch) -> u64;

    /// Adds to the defines of the batch's program.
    fn defines(&self, batch: &Batch, defines: &mut Vec<(String, String)>);

    /// Changes the batch's program, before it is rewritten to merge.
    fn rewrite(&self, _batch: &Batch, _program: &mut glsl::Program) -> Result<(), String> {
        Ok(())
    }

    /// The value for a uniform that the material does not set. It must hold still during the pass.
    fn value(&self, _name: &str) -> Option<&Value> {
        None
    }

    /// The texture for a sampler that the material does not set.
    fn texture(&self, _batch: &Batch, name: &str) -> Option<&Texture> {
        self.value(name)?.texture()
    }

    /// Whether each vertex is drawn as a point, whatever its geometry says.
    fn draws_points(&self) -> bool {
        false
    }
}

/// Looks into a frame's own picture.
pub(crate) trait Inspector: Send + Sync {
    /// Is shown each list of the user's, and again without its scene when the frame ends.
    fn see(&mut self, list: &Arc<DrawList>, scene: Option<&crate::Scene>);

    /// Runs when `pass` has been drawn.
    fn inspect(self: Box<Self>, renderer: &mut super::Renderer, pass: &Pass);
}

/// A camera, as matrices.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Eye {
    pub position: DVec3,
    /// From the world's axes to the camera's.
    pub turn: Mat3A,
    pub projection: Mat4,
    pub layers: u32,
}

impl Eye {
    pub fn new(camera: &Camera, aspect: f32) -> Self {
        let (turn, projection) = (Mat3A::from_quat(camera.rotation).transpose(), camera.projection.matrix(aspect));
        Self { position: camera.position, turn, projection, layers: camera.layers }
    }

    /// Where it is among the placements of a list.
    pub fn position_from(&self, origin: DVec3) -> Vec3A {
        (self.position - origin).as_vec3a()
    }

    pub fn view(&self) -> Mat4 {
        let translation = (glam::Mat3::from(self.turn).as_dmat3() * -self.position).as_vec3a();
        glam::Affine3A { matrix3: self.turn, translation }.into()
    }

    /// From a direction and distance away from the eye, to clip space.
    pub fn clip(&self) -> Mat4 {
        self.projection * Mat4::from_mat3a(self.turn)
    }
}

/// When the frame is, and where the mouse is in it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Clock {
    pub time: f32,
    pub delta: f32,
    pub frame: u64,
    /// In pixels from the bottom left, like `gl_FragCoord`.
    pub mouse: Vec2,
    /// Shadertoy's `iMouse`: where the button was last held, and where it went down, negative once it is up.
    pub drag: glam::Vec4,
}
