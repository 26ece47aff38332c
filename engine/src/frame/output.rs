//! Turns a frame's views into passes, in the order in which each finds what it reads already drawn.

use glam::IVec2;

use super::transparency::Transparency;
use super::{Frame, Output, Renderer, View};
use crate::Result;
use crate::gpu::{Destination, Region};
use crate::passes::{Purpose, Scenery};
use crate::platform::Ability;
use crate::render::{Clear, Clock, Eye, Pass};

/// What a view draws to.
struct Canvas<'a> {
    destination: Destination,
    corner: IVec2,
    /// It is the finished picture, and not a target of linear light.
    is_final: bool,
    transparency: Option<&'a Transparency>,
}

impl Frame {
    pub(crate) fn render(&mut self, renderer: &mut Renderer, output: Output) -> Result<()> {
        self.compose(renderer, output);
        renderer.run_passes()
    }

    /// Adds its passes to those that the renderer is yet to run.
    pub(crate) fn compose(&mut self, renderer: &mut Renderer, output: Output) {
        self.compose_as(renderer, output, true);
    }

    /// The same, for a picture that is either finished or linear light.
    pub(crate) fn compose_as(&mut self, renderer: &mut Renderer, output: Output, is_final: bool) {
        self.view.finish();
        for mut inspector in self.inspectors.drain(..) {
            Ability::Inspectors.assert_enabled();
            self.view.lists.iter().for_each(|list| inspector.see(list, None));
            renderer.inspectors.push((self.view.id, inspector));
        }
        self.nested.iter_mut().take(self.nested_count).for_each(View::finish);
        let (destination, corner) = match output {
            Output::Framebuffer { framebuffer, corner } => (Destination::Framebuffer(framebuffer), corner),
            Output::Target(target) => (Destination::Target(target.clone()), IVec2::ZERO),
        };
        self.add_targets(renderer, &self.view);
        let transparency = self.view.transparency();
        self.add_view(renderer, &self.view, &Canvas { destination, corner, is_final, transparency });
    }

    pub(crate) fn children<'a>(&'a self, view: &'a View) -> impl Iterator<Item = &'a View> {
        view.children.iter().filter_map(|&index| self.nested.get(index).filter(|_| Ability::NestedViews.is_enabled()))
    }

    /// Adds the targets that were recorded inside `view`, the innermost first.
    fn add_targets(&self, renderer: &mut Renderer, view: &View) {
        for child in self.children(view) {
            self.add_targets(renderer, child);
            if let Some(destination) = child.target.clone().map(Destination::Target) {
                let (corner, transparency) = (IVec2::ZERO, child.transparency());
                self.add_view(renderer, child, &Canvas { destination, corner, is_final: false, transparency });
            }
        }
    }

    /// Adds `view`, and then its viewports on top.
    fn add_view(&self, renderer: &mut Renderer, view: &View, canvas: &Canvas) {
        let place = |region: Region| Region { corner: region.corner.saturating_add(canvas.corner), ..region };
        let (viewport, size) = (place(view.viewport), view.viewport.size.max(glam::UVec2::ONE).as_vec2());
        // Someone else's framebuffer may be larger than the frame, and a clear knows only the scissor.
        let bounds = matches!(canvas.destination, Destination::Framebuffer(_)).then_some(viewport);
        let scenery = Scenery {
            surroundings: &view.surroundings,
            lights: &view.lights,
            lighting: view.lighting,
            is_final: canvas.is_final,
            pixel_ratio: self.pixel_ratio(),
        };
        let eye = Eye::new(&view.camera, size.x / size.y);
        let shows_through = view.is_viewport && view.transparency().is_some();
        let pass = Pass {
            rewrite: canvas.transparency.map(|transparency| transparency.rewrite.clone()),
            scissor: view.scissor.map(place).or(bounds),
            clear: if view.clears && !shows_through { scenery.clear() } else { Clear::Depth },
            clock: Clock { mouse: self.clock.mouse + canvas.corner.as_vec2(), ..self.clock },
            ..Pass::new(view.id, &view.lists, eye, canvas.destination.clone(), viewport)
        };
        #[cfg(feature = "text")]
        let pass = Pass { clear: if view.clears_depth { pass.clear } else { Clear::Nothing }, ..pass };
        renderer.adviser.see_view(&view.camera, scenery);
        let purpose = if canvas.is_final { Purpose::Picture } else { Purpose::Support };
        (view.compose)(&mut renderer.composer, purpose, pass, scenery);
        for child in self.children(view).filter(|child| child.target.is_none()) {
            self.add_view(renderer, child, canvas);
        }
    }
}
