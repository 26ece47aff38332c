//! Frames with no window, on a fixed clock.

use super::Outcome;
use super::context::HeadlessContext;
use crate::seal::Seal;
use crate::{Frame, Image, RenderTarget, Renderer, Result};

/// Draws frames into pictures, with no window and no display. Time advances by a fixed step, so each run is the same.
///
/// ```
/// # use trefoil::prelude::*;
/// let red = Material::shader(Shader::fragment("void main() { gl_FragColor = vec4(1.0, 0.0, 0.0, 1.0); }"));
/// let cube = Geometry::cube(1.0);
/// let picture = Headless::new(64, 64)?.frame(|frame| {
///     frame.draw(&cube, &red, Vec3::ZERO);
/// })?;
/// assert_eq!(picture.pixel(32, 32), Some([255, 0, 0, 255]));
/// # Ok::<(), trefoil::Error>(())
/// ```
pub struct Headless {
    renderer: Renderer,
    frame: Frame,
    target: RenderTarget,
    /// The last picture, if it was drawn in tiles.
    poster: Option<Image>,
    start: f32,
    fps: f32,
    frames: u32,
    #[cfg(feature = "diagnostics")]
    empty_start: crate::inspect::EmptyStart,
    /// Last, so that it outlives the renderer's GL objects.
    context: HeadlessContext,
}

debug_by_name!(Headless);

impl Headless {
    /// Makes a GL context, and a picture of this size with 4 samples a pixel. The clock runs at 60 frames a second.
    ///
    /// A picture that is too large for the GPU is drawn in tiles, up to 65,535 pixels a side.
    ///
    /// Unless you have set a logger, warnings and errors are shown from now on.
    pub fn new(width: u32, height: u32) -> Result<Self> {
        super::install_logger();
        Image::poster_area((width, height).into())?;
        let context = HeadlessContext::new()?;
        let (renderer, target) = (Renderer::new(context.gl())?, RenderTarget::new(width, height).with_samples(4));
        Ok(Self {
            renderer,
            frame: Frame::new(),
            target,
            poster: None,
            start: 0.0,
            fps: 60.0,
            frames: 0,
            #[cfg(feature = "diagnostics")]
            empty_start: Default::default(),
            context,
        })
    }

    /// Sets the samples a pixel; 1 is no MSAA.
    #[must_use]
    pub fn samples(mut self, samples: u32) -> Self {
        self.target = self.target.clone().with_samples(samples);
        self
    }

    /// Puts the next frame at `time` seconds, with `fps` frames to a second after it.
    #[must_use]
    pub fn clock(mut self, time: f32, fps: f32) -> Self {
        (self.start, self.fps, self.frames) = (time, fps, 0);
        self
    }

    /// Draws one frame, and gives its picture. `draw` may return nothing, or a [`Result`].
    pub fn frame<R: Outcome>(&mut self, draw: impl FnOnce(&mut Frame) -> R) -> Result<Image> {
        self.render(draw)?;
        self.picture()
    }

    /// Draws one frame, and leaves its picture on the GPU.
    pub fn render<R: Outcome>(&mut self, draw: impl FnOnce(&mut Frame) -> R) -> Result<()> {
        let seconds = f64::from(self.start) + f64::from(self.frames) / f64::from(self.fps);
        self.frame.begin_at(self.target.size(), seconds);
        self.frame.clock.step = self.fps.recip();
        self.frames += 1;
        let recorded = draw(&mut self.frame).into_result(Seal).and_then(|()| self.context.make_current());
        self.poster = None;
        let drawn = recorded.and_then(|()| self.renderer.render_any_size(&mut self.frame, &self.target));
        self.frame.input.next_frame();
        drawn.map(|poster| self.poster = poster)
    }

    /// For the playground: [`render`](Self::render), paused as a canvas's frame is while the browser compiles. Until it
    /// answers `true`, the next call goes on with the same frame.
    #[cfg(all(target_arch = "wasm32", feature = "editor"))]
    #[doc(hidden)]
    pub fn render_in_turns(&mut self, draw: impl FnOnce(&mut Frame)) -> Result<bool> {
        self.renderer.may_pause = self.renderer.painter.gpu.limits.compiles_in_background;
        let drawn = if self.renderer.is_paused() { self.renderer.resume(&mut self.frame) } else { self.render(draw) };
        self.renderer.may_pause = false;
        drawn.map(|()| !self.renderer.is_paused())
    }

    /// The picture of the last frame. It is opaque unless the background is
    /// [transparent](crate::Background::Transparent), and then its alpha is not premultiplied.
    pub fn picture(&mut self) -> Result<Image> {
        self.context.make_current()?;
        let picture = self.poster.clone().map_or_else(|| self.renderer.read(&self.target), Ok)?;
        let picture = self.frame.developer()(picture);
        #[cfg(feature = "diagnostics")]
        self.empty_start.see(&self.frame, &picture);
        Ok(picture)
    }

    /// The renderer, for its statistics, its errors and its switches.
    pub fn renderer(&mut self) -> &mut Renderer {
        _ = self.context.make_current();
        &mut self.renderer
    }
}

impl Drop for Headless {
    fn drop(&mut self) {
        _ = self.context.make_current();
    }
}
