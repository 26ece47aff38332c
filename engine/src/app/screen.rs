//! Where an `App`'s frames are drawn.

use std::sync::Arc;

use glam::{DVec2, UVec2};

use crate::{Frame, Image, Output, RenderTarget, Renderer, Result};

/// A renderer and the offscreen picture that it draws.
///
/// Drawing there, and not straight to a window or a canvas, gives every platform the same depth, stencil, MSAA and
/// colour, and lets the picture have fewer pixels than the screen.
pub(super) struct Screen {
    pub renderer: Renderer,
    target: RenderTarget,
    #[cfg(feature = "diagnostics")]
    start: crate::inspect::EmptyStart,
}

impl Screen {
    pub fn new(gl: Arc<glow::Context>, samples: u32) -> Result<Self> {
        Ok(Self {
            renderer: Renderer::new(gl)?,
            target: RenderTarget::new(1, 1).with_samples(samples),
            #[cfg(feature = "diagnostics")]
            start: Default::default(),
        })
    }

    /// The most pixels for each point at which a window or a canvas of this size is within the driver's limit.
    #[cfg_attr(not(any(feature = "window", target_arch = "wasm32")), expect(dead_code))]
    pub fn highest_ratio(&self, points: DVec2) -> f64 {
        f64::from(self.renderer.painter.gpu.limits.texture_size.min(Image::MAX_SIDE)) / points.max_element()
    }

    pub fn draw(&mut self, frame: &mut Frame) -> Result<()> {
        self.target.set_size(frame.full_size());
        self.renderer.render(frame, Output::Target(&self.target))?;
        #[cfg(feature = "diagnostics")]
        if crate::platform::GIVES_ADVICE && self.start.is_watching() {
            self.start.see(frame, &self.renderer.read(&self.target)?);
            frame.host.wants_frame |= self.start.is_watching();
        }
        Ok(())
    }

    /// Stretches the picture over the window or the canvas, which has this size.
    #[cfg_attr(not(any(feature = "window", target_arch = "wasm32")), expect(dead_code))]
    pub fn present(&mut self, size: UVec2) -> Result<()> {
        self.renderer.painter.gpu.copy_to(&self.target, None, size)
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub fn picture(&mut self, frame: &Frame) -> Result<Image> {
        self.renderer.read(&self.target).map(frame.developer())
    }
}
