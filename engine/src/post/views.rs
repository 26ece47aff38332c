//! What passes are told of the views in the picture. It is read when the frame ends, so the order of calls is free.

use std::sync::Arc;

use glam::{Mat4, UVec2};

use super::track::Step;
use crate::gpu::{Destination, Region};
use crate::render::{Clear, Inputs, Pass};
use crate::{Fog, Frame, Output, RenderTarget, Renderer};

pub(super) struct Views {
    /// The frame's own, and then its viewports.
    pub passes: Vec<Pass>,
    /// For each that has a picture of its own, its place and what is said of it.
    inputs: Vec<(Region, Arc<Inputs>)>,
    size: UVec2,
    fog: Option<Fog>,
}

impl Views {
    /// Those that `frame` has just had composed.
    pub fn drawn_to(scene: &RenderTarget, frame: &Frame, renderer: &Renderer) -> Self {
        let is_in_scene = |pass: &&Pass| matches!(&pass.destination, Destination::Target(to) if to.id() == scene.id());
        let passes: Vec<Pass> =
            renderer.composer.passes.iter().map(|(_, pass)| pass).filter(is_in_scene).cloned().collect();
        let is_transparent = passes.first().is_some_and(|pass| matches!(pass.clear, Clear::Color([.., 0.0])));
        let size = scene.size().max(UVec2::ONE);
        let describe = |pass: &Pass| {
            // To the whole picture's -1 to 1, from the viewport's.
            let scale = pass.viewport.size.as_vec2() / size.as_vec2();
            let shift = 2.0 * pass.viewport.corner.as_vec2() / size.as_vec2() + scale - 1.0;
            let place = Mat4::from_translation(shift.extend(0.0)) * Mat4::from_scale(scale.extend(1.0));
            let (projection, mut inputs) = (place * pass.eye.projection, Inputs::default());
            inputs.set("cameraProjectionMatrix", projection);
            inputs.set("cameraInverseProjectionMatrix", projection.as_dmat4().inverse().as_mat4());
            inputs.set("transparentBackground", is_transparent);
            (pass.scissor.unwrap_or(pass.viewport), Arc::new(inputs))
        };
        let own = passes.iter().filter(|pass| pass.id == frame.view.id || matches!(pass.clear, Clear::Color(_)));
        Self { inputs: own.map(describe).collect(), passes, size, fog: frame.view.surroundings.fog }
    }

    /// Adds a step's pass, and repeats it inside each viewport if it reads the camera.
    pub fn compose(&self, step: &mut Step, renderer: &mut Renderer, output: Output, is_final: bool) {
        step.frame.view.surroundings.fog = self.fog.filter(|_| step.has_fog);
        step.frame.compose_as(renderer, output, is_final);
        let passes = &mut renderer.composer.passes;
        let Some((purpose, whole)) = passes.pop() else { return };
        let count = if step.reads_camera { self.inputs.len() } else { 1 };
        for (number, (region, inputs)) in self.inputs.iter().take(count).enumerate() {
            let mut pass = whole.clone();
            pass.inputs.push(inputs.clone());
            if number > 0 {
                let scale = whole.viewport.size.as_vec2() / self.size.as_vec2();
                let corner = whole.viewport.corner + (region.corner.as_vec2() * scale).round().as_ivec2();
                pass.scissor = Some(Region { corner, size: (region.size.as_vec2() * scale).round().as_uvec2() });
            }
            passes.push((purpose, pass));
        }
    }
}
