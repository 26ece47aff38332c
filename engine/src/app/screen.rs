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
    #[cfg(feature = "sequence")]
    may_tile: bool,
    /// The last picture, if it was drawn in tiles.
    #[cfg(feature = "sequence")]
    poster: Option<Image>,
    #[cfg(feature = "diagnostics")]
    start: crate::inspect::EmptyStart,
}

impl Screen {
    pub fn new(gl: Arc<glow::Context>, samples: u32) -> Result<Self> {
        Ok(Self {
            renderer: Renderer::unwatched(gl)?,
            target: RenderTarget::new(1, 1).with_samples(samples),
            #[cfg(feature = "sequence")]
            may_tile: false,
            #[cfg(feature = "sequence")]
            poster: None,
            #[cfg(feature = "diagnostics")]
            start: Default::default(),
        })
    }

    /// The most pixels for each point at which a window or a canvas of this size is within the driver's limit.
    #[cfg_attr(not(any(feature = "window", target_arch = "wasm32")), expect(dead_code))]
    pub fn highest_ratio(&self, points: DVec2) -> f64 {
        f64::from(self.renderer.painter.gpu.limits.texture_size.min(Image::MAX_SIDE)) / points.max_element()
    }

    /// From now on a picture that is too large for the GPU is drawn in tiles. It cannot be presented.
    #[cfg(feature = "sequence")]
    pub fn allow_tiles(&mut self) {
        self.may_tile = true;
    }

    pub fn draw(&mut self, frame: &mut Frame) -> Result<()> {
        self.target.set_size(frame.full_size());
        match () {
            #[cfg(feature = "sequence")]
            () if self.may_tile => self.poster = self.renderer.render_any_size(frame, &self.target)?,
            () => self.renderer.render(frame, Output::Target(&self.target))?,
        }
        self.watch_start(frame)
    }

    /// Where the browser can compile in the background, a frame is paused meanwhile from now on.
    #[cfg(target_arch = "wasm32")]
    pub fn with_pauses(mut self) -> Self {
        self.renderer.may_pause = self.renderer.painter.gpu.limits.compiles_in_background;
        self
    }

    #[cfg(target_arch = "wasm32")]
    pub fn resume(&mut self, frame: &mut Frame) -> Result<()> {
        self.renderer.resume(frame)?;
        self.watch_start(frame)
    }

    #[cfg_attr(not(feature = "diagnostics"), expect(unused_variables))]
    fn watch_start(&mut self, frame: &mut Frame) -> Result<()> {
        // A video is black until its first picture comes.
        #[cfg(feature = "video")]
        if self.renderer.painter.gpu.films.are_late {
            return Ok(());
        }
        #[cfg(feature = "diagnostics")]
        if crate::platform::GIVES_ADVICE && self.start.is_watching() && !self.renderer.is_paused() {
            let picture = self.read()?;
            self.start.see(frame, &picture);
            frame.host.wants_frame |= self.start.is_watching();
        }
        Ok(())
    }

    /// Stretches the picture over the window or the canvas, which has this size.
    #[cfg_attr(not(any(feature = "window", target_arch = "wasm32")), expect(dead_code))]
    pub fn present(&mut self, size: UVec2) -> Result<()> {
        #[cfg(feature = "video")]
        (self.renderer.painter.gpu.films.is_live = true);
        self.renderer.painter.gpu.copy_to(&self.target, None, size)
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub fn picture(&mut self, frame: &Frame) -> Result<Image> {
        self.read().map(frame.developer())
    }

    fn read(&mut self) -> Result<Image> {
        #[cfg(feature = "sequence")]
        if let Some(poster) = &self.poster {
            return Ok(poster.clone());
        }
        self.renderer.read(&self.target)
    }
}
