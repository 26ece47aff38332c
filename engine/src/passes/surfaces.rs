//! A picture of the surfaces that a view shows: their normals, what they cover, and their depth.

use std::sync::Arc;

use super::{Composer, Purpose};
use crate::assets::{Blending, RenderTarget, State};
use crate::glsl::Program;
use crate::gpu::Destination;
use crate::render::{Clear, Inputs, Pass};

/// Which objects are drawn.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Surfaces {
    /// Those that write depth, where they are at least half opaque.
    Solid,
    /// Those on these layers, wherever they can be seen at all.
    OnLayers(u32),
}

impl Surfaces {
    /// Adds the passes that draw them to `target`, for the views that share a picture of its size.
    pub fn compose(self, composer: &mut Composer, views: &[Pass], target: &RenderTarget) {
        for (number, view) in views.iter().enumerate() {
            let is_cleared = number == 0 || matches!(view.clear, Clear::Color(_));
            let clear = if is_cleared { Clear::Color([0.0; 4]) } else { view.clear };
            composer.add(Purpose::Support, Pass { clear, ..self.part(view, target, false) });
            let blended = self.part(view, target, true);
            if blended.draws_anything() {
                composer.add(Purpose::Support, blended);
            }
        }
    }

    /// For either the objects whose alpha means something, or the others.
    fn part(self, view: &Pass, target: &RenderTarget, with_alpha: bool) -> Pass {
        let mut part = view.part((target.id(), with_alpha), move |batch, state| {
            let is_wanted = !batch.is_screen() && (self != Self::Solid || (state.depth_test && state.depth_write));
            let has_alpha = state.blend().is_some() || state.alpha_to_coverage;
            // The shader's alpha is kept only for what is transparent, and the wrapper's is 1.
            let plain =
                State { transparent: with_alpha, blending: Blending::Normal, alpha_to_coverage: false, ..state };
            (is_wanted && has_alpha == with_alpha).then_some(State {
                color_write: true,
                depth_test: true,
                depth_write: true,
                ..plain
            })
        });
        let mut cutoff: f32 = 0.5;
        if let Self::OnLayers(layers) = self {
            (part.eye.layers, cutoff) = (layers, 0.02);
        }
        let mut inputs = Inputs::default();
        inputs.set("trefoil_cutoff", if with_alpha { cutoff } else { 0.0 });
        inputs.set("trefoil_unproject", view.eye.projection.inverse());
        part.destination = Destination::Target(target.clone());
        part.wrapped(Program::draw_surface, Arc::new(inputs))
    }
}
