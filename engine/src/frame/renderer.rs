//! Turns frames into passes, and has them drawn.

use std::sync::Arc;

use glam::UVec2;

use super::{Frame, Inspector};
use crate::advice::Adviser;
use crate::assets::RenderTarget;
use crate::gpu::{Destination, Region};
use crate::passes::{Composer, Purpose};
use crate::platform::Ability;
use crate::render::{Painter, Stats};
use crate::{Error, Image, Result};

/// Where a frame is drawn. Either way it is the finished picture: tone mapped, and encoded as sRGB where shaders do so.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Output<'a> {
    /// A framebuffer of your own, or with `None` the window's. It needs a depth buffer.
    Framebuffer {
        /// The framebuffer.
        framebuffer: Option<glow::Framebuffer>,
        /// Where the frame's bottom left corner goes, in pixels from the framebuffer's.
        corner: glam::IVec2,
    },
    /// A target of the frame's size.
    Target(&'a RenderTarget),
}

impl Output<'_> {
    /// The window's own framebuffer.
    pub const WINDOW: Self = Self::Framebuffer { framebuffer: None, corner: glam::IVec2::ZERO };
}

/// Draws [`Frame`]s with any GL context. [`App`](crate::App) and [`Headless`](crate::Headless) each have one; make
/// your own to draw inside another program.
///
/// It assumes nothing about GL's state. It leaves depth, stencil and scissor tests, blending and culling off, every
/// mask on, no program or vertex array bound, and texture unit 0 active. The viewport, the framebuffer, and the
/// textures and buffers that are bound, are whatever it last used.
///
/// ```no_run
/// # use trefoil::prelude::*;
/// # use trefoil::{Output, Renderer};
/// # fn host(gl: std::sync::Arc<trefoil::glow::Context>, seconds: f32) -> trefoil::Result<()> {
/// let (mut renderer, mut frame) = (Renderer::new(gl)?, Frame::new());
/// let (cube, material) = (Geometry::cube(1.0), Material::normal());
/// // For each of the host's frames:
/// frame.begin(UVec2::new(800, 600), seconds);
/// frame.draw(&cube, &material, Quat::from_rotation_y(seconds));
/// renderer.render(&mut frame, Output::WINDOW)?;
/// # Ok(()) }
/// ```
pub struct Renderer {
    pub(crate) composer: Composer,
    pub(crate) painter: Painter,
    /// Each with the id of the pass that it is to look into.
    pub(super) inspectors: Vec<(u64, Box<dyn Inspector>)>,
    pub(super) adviser: Adviser,
    /// While it does, passes are composed and left to be run later.
    pub(super) holds_passes: bool,
    /// Whether a frame is left unfinished while the driver compiles for it, for its owner to resume.
    pub(crate) may_pause: bool,
    checks_gl: bool,
}

impl Renderer {
    /// The context must be OpenGL ES 3.0, WebGL2 or GL 3.3 core, and current whenever the renderer is used or dropped.
    pub fn new(gl: Arc<glow::Context>) -> Result<Self> {
        Ability::Reasons.enable();
        Self::unwatched(gl)
    }

    /// One whose [`stats`](Self::stats) only an addon or an extension can see.
    pub(crate) fn unwatched(gl: Arc<glow::Context>) -> Result<Self> {
        let painter = Painter::new(gl)?;
        Ok(Self {
            composer: Composer::new(painter.gpu.limits.clone()),
            painter,
            inspectors: Vec::new(),
            adviser: Adviser::default(),
            holds_passes: false,
            may_pause: false,
            checks_gl: cfg!(debug_assertions) || std::env::var_os("TREFOIL_GL_CHECK").is_some(),
        })
    }

    /// Draws what was recorded since [`Frame::begin`].
    ///
    /// It fails only where the output cannot be drawn to. A fault in one shader, value or geometry spoils only the
    /// objects that have it; it is logged once, and kept for [`take_errors`](Self::take_errors).
    pub fn render(&mut self, frame: &mut Frame, output: Output) -> Result<()> {
        let drawn = self.in_frame(frame, |renderer, frame| frame.render_with_addons(renderer, output));
        // A window's swap keeps a program from running ahead of the GPU. A target has none.
        #[cfg(not(target_arch = "wasm32"))]
        if let Output::Target(_) = output {
            self.painter.gpu.pace();
        }
        drawn
    }

    pub(super) fn in_frame<T>(
        &mut self,
        frame: &mut Frame,
        draw: impl FnOnce(&mut Self, &mut Frame) -> Result<T>,
    ) -> Result<T> {
        self.painter.begin_frame();
        #[cfg(feature = "video")]
        self.painter.gpu.films.begin_frame(frame.seconds, &mut self.painter.gpu.warnings);
        let drawn = draw(self, frame);
        self.end_frame(frame, drawn)
    }

    /// Whether the last frame has passes left, which wait for a program.
    pub(crate) fn is_paused(&self) -> bool {
        self.painter.gpu.background.is_waiting
    }

    /// Draws as much more of a paused frame as it can.
    #[cfg(target_arch = "wasm32")]
    pub(crate) fn resume(&mut self, frame: &mut Frame) -> Result<()> {
        self.painter.gpu.poll_programs();
        let drawn = self.run_passes();
        self.end_frame(frame, drawn)
    }

    #[cfg_attr(not(feature = "video"), expect(unused_variables))]
    fn end_frame<T>(&mut self, frame: &mut Frame, drawn: Result<T>) -> Result<T> {
        if self.is_paused() {
            return drawn;
        }
        #[cfg(feature = "video")]
        frame.note_films(self.painter.gpu.films.are_playing, self.painter.gpu.films.are_late);
        self.adviser.end_frame();
        self.composer.end_frame();
        self.painter.end_frame();
        drawn.and_then(|drawn| if self.checks_gl { self.painter.gpu.check().map(|()| drawn) } else { Ok(drawn) })
    }

    /// Reads the picture of a target whose first texture has a format of bytes. Alpha is kept as it was drawn.
    pub fn read(&mut self, target: &RenderTarget) -> Result<Image> {
        self.read_picture(target, target.size())
    }

    /// Waits until the GPU has drawn all that it was given.
    pub fn finish(&self) {
        self.painter.gpu.finish();
    }

    /// With batching off, each object is a draw call of its own. The picture is the same.
    pub fn set_batching(&mut self, batching: bool) {
        self.painter.batching = batching;
    }

    /// What the last frame took.
    pub fn stats(&self) -> &Stats {
        &self.painter.stats
    }

    /// The faults that were reported since this was last called. Past 1,000, the oldest warnings make room.
    pub fn take_errors(&mut self) -> Vec<Error> {
        std::mem::take(&mut self.painter.reports.errors)
    }

    /// The name that the driver gives the GPU.
    pub fn gpu_name(&self) -> &str {
        &self.painter.gpu.limits.name
    }

    /// Does as [`Material::check`](crate::Material::check), and then has the driver compile and link the shader too.
    #[cfg(feature = "diagnostics")]
    pub fn check(&mut self, material: &crate::Material) -> Result<Vec<crate::Diagnostic>, crate::Diagnostic> {
        self.painter.check(material)
    }

    pub(crate) fn read_picture(&mut self, target: &RenderTarget, size: UVec2) -> Result<Image> {
        self.painter.gpu.begin();
        let pixels = self.painter.gpu.read_pixels(&Destination::Target(target.clone()), 0, Region::whole(size));
        self.painter.gpu.end();
        let pixels = pixels?;
        if pixels.len() != 4 * size.element_product() as usize {
            return Err(Error::Target("only a format of bytes can be read as a picture".into()));
        }
        Image::new(size.x, size.y, pixels.rchunks_exact(4 * size.x as usize).collect::<Vec<_>>().concat())
    }

    /// Draws the passes that have been composed. It fails only for one that draws the frame's own picture.
    pub(crate) fn run_passes(&mut self) -> Result<()> {
        if self.holds_passes || self.is_paused() {
            return Ok(());
        }
        let Self { composer, painter, inspectors, .. } = self;
        let mut result = Ok(());
        composer.faults.drain(..).for_each(|fault| painter.reports.say(fault));
        for (index, &(purpose, ref pass)) in composer.passes.iter().enumerate() {
            // What looks into a pass reads its answer at once, so only the pass itself may wait.
            painter.gpu.background.is_allowed = self.may_pause;
            let drawn = match purpose {
                Purpose::Lasting => painter.uncounted(|painter| painter.run(pass)),
                _ => painter.run(pass),
            };
            painter.gpu.background.is_allowed = false;
            if painter.gpu.background.is_waiting {
                composer.passes.drain(..index);
                return result;
            }
            match drawn {
                Ok(()) => {
                    self.adviser.see_pass(painter, pass, purpose == Purpose::Picture);
                    let own = inspectors.extract_if(.., |(id, _)| Ability::Inspectors.is_enabled() && *id == pass.id);
                    own.for_each(|(_, inspector)| inspector.inspect(painter, pass));
                }
                Err(error) if purpose == Purpose::Picture => result = result.and(Err(error)),
                Err(error) => painter.reports.say(error),
            }
        }
        composer.passes.clear();
        inspectors.clear();
        result
    }
}

impl std::fmt::Debug for Renderer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Renderer({})", self.gpu_name())
    }
}
