//! Turns a frame's views into passes, in the order in which each finds what it reads already drawn.

use glam::IVec2;

use super::{Frame, View};
use crate::Result;
use crate::gpu::{Destination, Region};
use crate::render::{Clear, Clock, Eye, Output, Pass, Renderer, Scenery, Stage};

/// What a view draws to.
#[derive(Clone, Copy)]
struct Canvas<'a> {
    destination: Destination<'a>,
    corner: IVec2,
    /// It is the finished picture, and not a target of linear light.
    is_final: bool,
}

impl Frame {
    pub(crate) fn render(&mut self, renderer: &mut Renderer, output: Output) -> Result<()> {
        self.view.finish();
        renderer.inspectors = (self.view.id, std::mem::take(&mut self.inspectors));
        for inspector in &mut renderer.inspectors.1 {
            self.view.lists.iter().for_each(|list| inspector.see(list, None));
        }
        self.nested.iter_mut().take(self.nested_count).for_each(View::finish);
        let (destination, corner) = match output {
            Output::Framebuffer { framebuffer, corner } => (Destination::Framebuffer(framebuffer), corner),
            Output::Target(target) => (Destination::Target(target), IVec2::ZERO),
        };
        self.draw_targets(renderer, &self.view);
        self.draw_view(renderer, &self.view, Canvas { destination, corner, is_final: true })
    }

    fn children<'a>(&'a self, view: &'a View) -> impl Iterator<Item = &'a View> {
        view.children.iter().filter_map(|&index| self.nested.get(index))
    }

    /// Draws the targets that were recorded inside `view`, the innermost first.
    fn draw_targets(&self, renderer: &mut Renderer, view: &View) {
        for child in self.children(view) {
            self.draw_targets(renderer, child);
            if let Some(target) = &child.target {
                let canvas = Canvas { destination: Destination::Target(target), corner: IVec2::ZERO, is_final: false };
                let drawn = self.draw_view(renderer, child, canvas);
                renderer.reports.note(drawn);
            }
        }
    }

    /// Draws `view`, and then its viewports on top.
    fn draw_view(&self, renderer: &mut Renderer, view: &View, canvas: Canvas) -> Result<()> {
        let place = |region: Region| Region { corner: region.corner.saturating_add(canvas.corner), ..region };
        let (viewport, size) = (place(view.viewport), view.viewport.size.max(glam::UVec2::ONE).as_vec2());
        // Someone else's framebuffer may be larger than the frame, and a clear knows only the scissor.
        let bounds = matches!(canvas.destination, Destination::Framebuffer(_)).then_some(viewport);
        let (surroundings, lights) = (&view.surroundings, &view.lights[..]);
        let scenery = Scenery { surroundings, lights, is_final: canvas.is_final, pixel_ratio: self.pixel_ratio() };
        let pass = Pass {
            id: view.id,
            lists: &view.lists,
            eye: Eye::new(&view.camera, size.x / size.y),
            destination: canvas.destination,
            viewport,
            scissor: view.scissor.map(place).or(bounds),
            clear: if view.clears { scenery.clear() } else { Clear::Depth },
            clock: Clock { mouse: self.clock.mouse + canvas.corner.as_vec2(), ..self.clock },
            setting: &Stage::default(),
        };
        renderer.in_scenery(&pass, scenery, Renderer::draw_pass)?;
        self.children(view)
            .filter(|child| child.target.is_none())
            .try_for_each(|child| self.draw_view(renderer, child, canvas))
    }
}
