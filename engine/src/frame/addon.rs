//! What a frame does beyond drawing its views, such as post effects and widgets. A program that never asks for one
//! carries none of its code, and spends no time on it.

use std::any::Any;

use super::{Frame, Output, Renderer};
use crate::platform::Ability;
use crate::{Camera, Input, Projection, Result};

pub(crate) trait Addon: Any + Send + Sync {
    /// Forgets what the last frame asked of it.
    fn begin(&mut self);

    /// Comes before the user's code, and may keep events from it.
    fn listen(&mut self, _input: &mut Input, _pixel_ratio: f32) {}

    /// Comes between frames, with the `App`'s window or canvas. Returns whether another frame must follow.
    fn meet_host(&mut self, _host: &dyn Any, _input: &mut Input) -> bool {
        false
    }

    /// Comes after the user's code, and before anything is drawn.
    fn finish(&mut self, _frame: &mut Frame) {}

    /// Draws the frame's picture, if it is to be drawn in another way than straight to `output`.
    fn draw(&mut self, _frame: &mut Frame, _renderer: &mut Renderer, _output: Output) -> Option<Result<()>> {
        None
    }

    /// Comes after the picture is drawn, and before the overlay is.
    fn drawn(&mut self, _frame: &mut Frame, _renderer: &Renderer) {}

    /// Whether it lets the user set the materials' values in this frame.
    #[cfg(feature = "workbench")]
    fn has_sliders(&self) -> bool {
        false
    }

    /// The frames of its own that hold draws of the user's.
    #[cfg(feature = "workbench")]
    fn frames(&self) -> Vec<&Frame> {
        Vec::new()
    }
}

#[derive(Default)]
pub(crate) struct Addons {
    pub list: Vec<Box<dyn Addon>>,
    size: glam::UVec2,
    /// Whether the frame's own picture is drawn as linear light, to be tone mapped by one of them.
    pub is_linear: bool,
    /// Drawn over the finished picture, and whether this frame has begun it.
    overlay: Option<(Box<Frame>, bool)>,
}

impl Addons {
    pub(super) fn begin(&mut self, size: glam::UVec2) {
        self.size = size;
        self.list.iter_mut().for_each(|addon| addon.begin());
        self.overlay = self.overlay.take().filter(|(_, used)| *used).map(|(overlay, _)| (overlay, false));
    }
}

/// A unit is a pixel, down from the top left.
pub(super) fn pixel_camera(size: glam::UVec2) -> Camera {
    let scale = glam::vec2(2.0, -2.0) / size.as_vec2();
    let flat = glam::Mat4::from_translation(glam::vec3(-1.0, 1.0, 0.0)) * glam::Mat4::from_scale(scale.extend(1.0));
    Camera::new(Projection::Matrix(flat))
}

impl Frame {
    /// Lends the frame's one addon of a type, which is made when it is first asked for.
    pub(crate) fn with_addon<T: Addon + Default, R>(&mut self, work: impl FnOnce(&mut T, &mut Self) -> R) -> R {
        Ability::Addons.enable();
        Ability::Reasons.enable();
        let found = self.addons.list.iter().position(|addon| (&**addon as &dyn Any).is::<T>());
        let taken = found.and_then(|index| (self.addons.list.remove(index) as Box<dyn Any>).downcast().ok());
        let mut addon: Box<T> = taken.unwrap_or_default();
        let result = work(&mut addon, self);
        self.addons.list.push(addon);
        result
    }

    /// The size of the frame's own picture, even while a target or a viewport is being recorded.
    pub(crate) fn full_size(&self) -> glam::UVec2 {
        self.addons.size
    }

    /// The frame's addon of a type, if it was ever asked for.
    pub(crate) fn addon<T: Addon>(&self) -> Option<&T> {
        self.addons.list.iter().find_map(|addon| (&**addon as &dyn Any).downcast_ref())
    }

    pub(crate) fn meet_host(&mut self, host: &dyn Any) {
        for addon in &mut self.addons.list {
            self.host.wants_frame |= addon.meet_host(host, &mut self.input);
        }
    }

    /// A frame that is drawn over this one's finished picture, in which a unit is a pixel, down from the top left.
    pub(crate) fn overlay(&mut self) -> &mut Frame {
        Ability::Addons.enable();
        let (size, clock) = (self.full_size(), self.clock);
        let (overlay, begun) = self.addons.overlay.get_or_insert_default();
        if !std::mem::replace(begun, true) {
            overlay.begin(size, clock.time);
            overlay.keep_picture();
            overlay.set_camera(pixel_camera(size));
        }
        overlay
    }

    pub(crate) fn render_with_addons(&mut self, renderer: &mut Renderer, output: Output) -> Result<()> {
        if !Ability::Addons.is_enabled() {
            return self.render(renderer, output);
        }
        let mut addons = std::mem::take(&mut self.addons.list);
        addons.iter_mut().for_each(|addon| addon.finish(self));
        #[cfg(feature = "workbench")]
        if addons.iter().any(|addon| addon.has_sliders()) {
            renderer.adviser.see_sliders();
        }
        let drawn = addons.iter_mut().find_map(|addon| addon.draw(self, renderer, output));
        let drawn = drawn.unwrap_or_else(|| self.render(renderer, output));
        self.addons.list = addons;
        for _ in 0..self.addons.list.len() {
            // Each is out of the list for its turn, and sees the others in it.
            let mut addon = self.addons.list.remove(0);
            addon.drawn(self, renderer);
            self.addons.list.push(addon);
        }
        match &mut self.addons.overlay {
            Some((overlay, true)) => {
                // What lies over the picture is no part of what the picture took.
                let counted = std::mem::take(&mut renderer.painter.stats);
                let drawn = drawn.and_then(|()| overlay.render(renderer, output));
                renderer.painter.stats = counted;
                drawn
            }
            _ => drawn,
        }
    }
}
