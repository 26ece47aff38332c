//! The depth of some of a frame's objects, for the floor's shadow and the mark on a part.

use crate::assets::{State, fresh_id};
use crate::draws::Batch;
use crate::gpu::{Destination, Region};
use crate::passes::{Purpose, Scenery, again};
use crate::render::{Clear, Eye, Filter, Pass};
use crate::{Camera, Frame, RenderTarget, Renderer};

/// Each object is drawn by its own program, so it has the shape that its shader gives it.
#[derive(Clone)]
pub(super) struct Silhouette {
    id: u64,
    pub target: RenderTarget,
    pub camera: Camera,
    includes: fn(&Batch) -> bool,
}

impl Silhouette {
    pub fn new(side: u32, includes: fn(&Batch) -> bool) -> Self {
        Self { id: fresh_id(), target: RenderTarget::new(side, side), camera: Camera::default(), includes }
    }

    /// Has it drawn before the frame's picture, from the frame's scenes. It is no part of the statistics.
    pub fn compose(&self, frame: &Frame, renderer: &mut Renderer) {
        let (view, size, includes) = (&frame.view, self.target.size(), self.includes);
        let (eye, destination) =
            (Eye::new(&self.camera, size.x as f32 / size.y as f32), Destination::Target(self.target.clone()));
        let pass = Pass::new(self.id, &view.lists, eye, destination, Region::whole(size));
        let (surroundings, lights, pixel_ratio) = (&view.surroundings, &view.lights[..], frame.pixel_ratio());
        let scenery = Scenery { surroundings, lights, lighting: None, is_final: false, pixel_ratio };
        let pass = Pass { clear: Clear::Depth, clock: frame.clock, ..pass };
        again::casters(&mut renderer.composer, Purpose::Lasting, pass, scenery);
        if let Some((_, pass)) = renderer.composer.passes.last_mut() {
            pass.filter = Some(Filter::new(move |batch: &Batch| {
                let State { visible, side, vertex_colors, .. } = batch.look.state;
                includes(batch).then_some(State { visible, side, vertex_colors, ..State::default() })
            }));
        }
    }
}
