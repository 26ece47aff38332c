//! One run over some draw lists, from one point of view, into one destination.

use std::sync::Arc;

use glam::{DVec3, Mat3A, Mat4, UVec2, Vec2, Vec3A};
use smallvec::SmallVec;

use super::{Defines, Inputs};
use crate::assets::{Look, State, Value};
use crate::draws::{Batch, Camera, DrawList};
use crate::glsl;
use crate::gpu::{Destination, Region};
use crate::platform::Ability;

#[derive(Clone)]
pub(crate) struct Pass {
    /// The same from frame to frame, and different for each pass of a frame: what was culled and sorted is kept by it.
    pub id: u64,
    pub lists: SmallVec<[Arc<DrawList>; 4]>,
    pub eye: Eye,
    pub destination: Destination,
    pub viewport: Region,
    /// The size that shaders are told, where the viewport is only a tile of that.
    pub resolution: Option<UVec2>,
    pub scissor: Option<Region>,
    pub clear: Clear,
    pub clock: Clock,
    /// With none, each batch is drawn as its material says.
    pub filter: Option<Filter>,
    pub defines: Arc<Defines>,
    /// For the uniforms that a material does not set. Of two with one name, the later counts.
    pub inputs: SmallVec<[Arc<Inputs>; 4]>,
    pub rewrite: Option<Rewrite>,
    /// Whether each vertex is drawn as a point, whatever its geometry says.
    pub draws_points: bool,
    pub redraw: Redraw,
}

#[derive(Clone, Copy)]
pub(crate) enum Redraw {
    Whole,
    /// Nothing else draws to the destination, so it is cleared and drawn again only where that would change it.
    WhereChanged {
        /// Whether an object with this look is sure to draw nothing outside its bounding sphere.
        stays_in_bounds: fn(&Look) -> bool,
    },
}

/// Gives the state to draw a batch with, or `None` to leave it out.
#[derive(Clone)]
pub(crate) struct Filter(Arc<StateOf>);

type StateOf = dyn Fn(&Batch) -> Option<State> + Send + Sync;

impl Filter {
    pub fn new(state_of: impl Fn(&Batch) -> Option<State> + Send + Sync + 'static) -> Self {
        Ability::Settings.enable();
        Self(Arc::new(state_of))
    }

    pub fn state(&self, batch: &Batch) -> Option<State> {
        self.0(batch)
    }
}

/// A change to each program of a pass, made before it is rewritten to merge.
#[derive(Clone)]
pub(crate) struct Rewrite {
    /// Differs for changes that differ.
    pub key: u64,
    pub apply: Arc<ChangeText>,
}

/// It is given the state that the program is drawn with.
type ChangeText = dyn Fn(&mut glsl::Program, &State) -> Result<(), String> + Send + Sync;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Clear {
    Nothing,
    Depth,
    /// Depth too. The colour is stored as it is given.
    Color([f32; 4]),
}

impl Pass {
    /// Draws `lists` as they are, over what is there, and gives their shaders nothing.
    pub fn new(id: u64, lists: &[Arc<DrawList>], eye: Eye, destination: Destination, viewport: Region) -> Self {
        Self {
            id,
            lists: lists.into(),
            eye,
            destination,
            viewport,
            resolution: None,
            scissor: None,
            clear: Clear::Nothing,
            clock: Clock::default(),
            filter: None,
            defines: Defines::none(),
            inputs: SmallVec::new(),
            rewrite: None,
            draws_points: false,
            redraw: Redraw::Whole,
        }
    }

    /// The state that `batch` is drawn with, unless the filter leaves it out.
    pub fn state(&self, batch: &Batch) -> Option<State> {
        self.filter.as_ref().map_or(Some(batch.look.state), |filter| filter.state(batch))
    }

    /// The batches that it draws, each with its list's place, its own place in that, and its state.
    pub fn batches(&self) -> impl Iterator<Item = (u32, u32, &Batch, State)> {
        let all = (0..)
            .zip(&self.lists)
            .flat_map(|(list, draws)| draws.batches().map(move |(index, batch)| (list, index, batch)));
        let on_layer = all.filter(|(.., batch)| batch.key.traits.layers & self.eye.layers != 0);
        on_layer.filter_map(|(list, index, batch)| {
            Some((list, index, batch, self.state(batch).filter(|state| state.visible)?))
        })
    }

    pub fn input(&self, name: &str) -> Option<&Value> {
        self.inputs.iter().rev().find_map(|inputs| inputs.get(name))
    }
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

    /// In view space, with a unit normal, for a projection that has moved it onto a mirror.
    pub fn slanted_near_plane(&self) -> Option<glam::Vec4> {
        let plane = self.projection.row(2) + self.projection.row(3);
        (plane.x != 0.0 || plane.y != 0.0).then(|| plane / plane.truncate().length())
    }

    /// Equal for eyes that see the same.
    pub fn key(&self) -> u64 {
        crate::assets::fingerprint((
            self.clip().to_cols_array().map(f32::to_bits),
            self.position.to_array().map(f64::to_bits),
        ))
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
    /// On a fixed clock, the seconds between frames. Otherwise 0.
    pub step: f32,
    pub frame: u64,
    /// In pixels from the bottom left, like `gl_FragCoord`.
    pub mouse: Vec2,
    /// Shadertoy's `iMouse`: where the button was last held, and where it went down, negative once it is up.
    pub drag: glam::Vec4,
}

impl Clock {
    /// As `delta`, but never 0: the first frame counts as a usual one.
    pub fn interval(&self) -> f32 {
        [self.step, self.delta].into_iter().find(|seconds| *seconds > 0.0).unwrap_or(1.0 / 60.0)
    }
}
