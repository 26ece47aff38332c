//! All that a frame's effects draw, in order: the scene, its surfaces, linear light, tone mapping, and the rest.

use super::bloom::Pyramid;
use super::depth_order::DepthOrder;
use super::recorder::Needs;
use super::tone_mapper::ToneMapper;
use super::track::Track;
use super::views::Views;
use crate::frame::Addon;
use crate::passes::Surfaces;
use crate::{Frame, Output, RenderTarget, Renderer, Result, Texture};

pub(super) struct Chain {
    pub linear: Track,
    pub shown: Track,
    tone_mapper: ToneMapper,
    pub depth_order: Option<DepthOrder>,
    pub surfaces: Kept<(Surfaces, RenderTarget)>,
    pub scratch: Kept<RenderTarget>,
    /// By shader, version and defines.
    pub needs: Kept<(u64, Needs)>,
    pub pyramid: Option<Pyramid>,
    /// The scene's depth, once a pass has asked for it.
    depth: Option<Texture>,
}

impl Default for Chain {
    fn default() -> Self {
        Self {
            linear: Track::new(true),
            shown: Track::new(false),
            tone_mapper: ToneMapper::default(),
            depth_order: None,
            surfaces: Kept(Vec::new()),
            scratch: Kept(Vec::new()),
            needs: Kept(Vec::new()),
            pyramid: None,
            depth: None,
        }
    }
}

impl Chain {
    pub fn depth(&mut self) -> Texture {
        self.depth.get_or_insert_with(|| RenderTarget::new(1, 1).depth_texture()).clone()
    }

    fn compose(&mut self, frame: &mut Frame, renderer: &mut Renderer, output: Output) {
        let samples = match output {
            Output::Target(target) => target.read().samples,
            Output::Framebuffer { framebuffer, .. } => renderer.painter.gpu.samples_of(framebuffer),
        };
        let (size, is_linear) = (frame.size(), !self.linear.is_empty());
        let scene = if is_linear { self.linear.first.clone() } else { self.shown.first.clone() };
        if is_linear {
            self.linear.fit(size, samples);
        }
        self.shown.fit(size, if is_linear { 1 } else { samples });
        if let Some(depth) = &self.depth {
            if depth.size().truncate() != size {
                depth.edit(|data| data.size = size.extend(1));
            }
            scene.share_depth(depth);
        }
        frame.compose_as(renderer, Output::Target(&scene), !is_linear);
        let views = Views::drawn_to(&scene, frame, renderer);
        for (which, target) in self.surfaces.in_use() {
            which.compose(&mut renderer.composer, &views.passes, target);
        }

        for step in self.linear.steps_mut() {
            let target = step.target.clone();
            views.compose(step, renderer, Output::Target(&target), false);
        }
        if is_linear {
            // Drawing to `first` itself could clear the depth that the passes after it read.
            let first = self.tone_mapper.target_over(&self.shown.first);
            let output = if self.shown.is_empty() { output } else { Output::Target(&first) };
            for step in self.tone_mapper.record(frame, &self.linear.latest) {
                views.compose(step, renderer, output, true);
            }
        }
        let count = self.shown.steps_mut().len();
        for (number, step) in (1..).zip(self.shown.steps_mut()) {
            let target = step.target.clone();
            views.compose(step, renderer, if number == count { output } else { Output::Target(&target) }, true);
        }
    }
}

impl Addon for Chain {
    fn begin(&mut self) {
        self.linear.begin();
        self.shown.begin();
        self.surfaces.sweep();
        self.scratch.sweep();
        self.needs.sweep();
        self.depth_order.take_if(|order| !std::mem::take(&mut order.is_on));
    }

    fn finish(&mut self, frame: &mut Frame) {
        frame.addons.is_linear = !self.linear.is_empty();
    }

    fn draw(&mut self, frame: &mut Frame, renderer: &mut Renderer, output: Output) -> Option<Result<()>> {
        let is_ordered = self.depth_order.as_ref().is_some_and(|order| order.is_on);
        match (self.linear.is_empty() && self.shown.is_empty(), is_ordered) {
            (true, false) => return None,
            (true, true) => frame.compose(renderer, output),
            (false, _) => self.compose(frame, renderer, output),
        }
        self.depth_order.iter_mut().for_each(|order| order.split(frame, renderer));
        Some(renderer.run_passes())
    }

    #[cfg(feature = "workbench")]
    fn frames(&self) -> Vec<&Frame> {
        let steps = self.linear.steps().iter().chain(self.shown.steps());
        steps.filter(|step| step.has_sliders).map(|step| &step.frame).collect()
    }
}

/// Things that last for as long as each frame asks for them. Each is beside whether this frame has.
pub(super) struct Kept<T>(Vec<(T, bool)>);

impl<T> Kept<T> {
    pub fn find(&mut self, suits: impl Fn(&T) -> bool, new: impl FnOnce() -> T) -> &T {
        let place = self.0.iter().position(|(thing, _)| suits(thing)).unwrap_or_else(|| {
            self.0.push((new(), true));
            self.0.len() - 1
        });
        self.0[place].1 = true;
        &self.0[place].0
    }

    fn in_use(&self) -> impl Iterator<Item = &T> {
        self.0.iter().filter(|(_, is_used)| *is_used).map(|(thing, _)| thing)
    }

    fn sweep(&mut self) {
        self.0.retain_mut(|(_, is_used)| std::mem::take(is_used));
    }
}
