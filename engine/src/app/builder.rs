//! `App`: the settings of a program, and the way into its loop.

use glam::UVec2;

use super::controls::{Fly, Steering};
use super::framing::Framing;
use super::runner::{Controls, Runner};
use crate::extension::Extension;
use crate::platform::Ability;
use crate::seal::Seal;
use crate::{Camera, Frame, Projection, Result};

/// Runs your frame code in a window, on a web page, or headless where there is no display.
///
/// ```no_run
/// use trefoil::prelude::*;
///
/// fn main() -> trefoil::Result<()> {
///     let (cube, material) = (Geometry::cube(1.0), Material::normal());
///     App::new("cube").orbit().run(move |frame| {
///         frame.draw(&cube, &material, Quat::from_rotation_y(frame.time()));
///     })
/// }
/// ```
#[must_use = "nothing happens until `run` is called"]
pub struct App {
    pub(super) settings: Settings,
    pub(super) controls: Option<Controls>,
    pub(super) extensions: Vec<Box<dyn Extension>>,
}

#[derive(Debug)]
#[allow(dead_code, reason = "each platform reads its own")]
pub(super) struct Settings {
    pub title: String,
    pub size: UVec2,
    pub samples: u32,
    pub vsync: bool,
    pub max_pixel_ratio: f32,
    pub on_demand: bool,
    pub hot_reload: bool,
    pub canvas: Option<String>,
    pub camera: Camera,
    pub framing: Framing,
}

impl App {
    /// A program with this title. Unless you have set a logger, warnings and errors are shown from now on.
    pub fn new(title: impl Into<String>) -> Self {
        super::install_logger();
        let camera = Camera::default();
        let settings = Settings {
            title: title.into(),
            size: UVec2::new(960, 640),
            samples: 4,
            vsync: true,
            max_pixel_ratio: 2.0,
            on_demand: false,
            hot_reload: true,
            canvas: None,
            camera,
            framing: Framing::new(camera.projection, 0.0),
        };
        Self { settings, controls: None, extensions: Vec::new() }
    }

    /// The window's first size, in points; 960 by 640 unless set. On a page, CSS decides instead.
    pub fn size(mut self, width: u32, height: u32) -> Self {
        self.settings.size = UVec2::new(width, height).max(UVec2::ONE);
        self
    }

    /// Smooths edges with this many samples a pixel, as far as the driver goes; 4 unless set, and 1 is none.
    #[doc(alias = "antialias", alias = "msaa")]
    pub fn samples(mut self, samples: u32) -> Self {
        self.settings.samples = samples.max(1);
        self
    }

    /// Whether frames wait for the screen, as they do unless told not to. In a browser they always wait.
    pub fn vsync(mut self, vsync: bool) -> Self {
        self.settings.vsync = vsync;
        self
    }

    /// The most pixels drawn for each point, across and down; 2 unless set. A denser screen stretches the picture.
    #[doc(alias = "setPixelRatio")]
    pub fn max_pixel_ratio(mut self, ratio: f32) -> Self {
        self.settings.max_pixel_ratio = ratio.max(0.01);
        self
    }

    /// The camera of the first frame. It stays until [`Frame::set_camera`] or the [orbit](Self::orbit) moves it.
    pub fn camera(mut self, camera: Camera) -> Self {
        (self.settings.camera, self.settings.framing) = (camera, Framing::new(camera.projection, 0.0));
        self
    }

    /// As [`camera`](Self::camera), for one that shows the whole subject in a picture whose width over height is
    /// `aspect`. A narrower window then shows more above and below, and not less at the sides.
    ///
    /// That ends if the frame code gives the camera another projection.
    pub fn framed_camera(mut self, camera: Camera, aspect: f32) -> Self {
        use Projection::{Orthographic, Perspective};
        let can_grow =
            matches!(camera.projection, Perspective { aspect: None, .. } | Orthographic { aspect: None, .. });
        if !(can_grow && aspect > 0.0 && aspect.is_finite()) {
            log::warn!("`framed_camera` frames nothing: it needs an aspect such as 1.5, and a camera that has none");
            return self.camera(camera);
        }
        (self.settings.camera, self.settings.framing) = (camera, Framing::new(camera.projection, aspect));
        self
    }

    /// Lets the user move the camera round the point that it looks at.
    ///
    /// A drag turns it, the wheel or a pinch zooms, and a right drag, Shift or two fingers pan. The camera moves only
    /// then, and from wherever it is, so you can still set it. [`Orbit`](crate::Orbit) adds damping and limits.
    #[doc(alias = "OrbitControls")]
    pub fn orbit(mut self) -> Self {
        let mut steering = Steering::default();
        self.controls = Some(Box::new(move |frame| steering.update(frame)));
        self
    }

    /// Lets the user fly the camera, in place of the orbit: a drag looks around, and W, A, S, D, Q and E move.
    ///
    /// [`Fly`] has the rest of the controls, and sets the speed.
    pub fn fly(mut self) -> Self {
        self.controls = Some(Box::new(|frame| Fly::default().update(frame)));
        self
    }

    /// Draws only after input, a change of size, or [`Frame::request_redraw`], so that a still picture costs nothing.
    pub fn on_demand(mut self) -> Self {
        self.settings.on_demand = true;
        self
    }

    /// Whether shaders, their includes, textures and models follow their files when those are saved, with any error
    /// shown over the last good picture. On unless turned off, with the default feature `reload`.
    ///
    /// A page has no files to follow. With the feature `editor` too, its script can give a shader's file another text.
    pub fn hot_reload(mut self, reload: bool) -> Self {
        self.settings.hot_reload = reload;
        self
    }

    /// On a page, draws into the `<canvas>` with this id.
    ///
    /// Otherwise the one with the id `trefoil` is used, and if there is none, a new one fills the page.
    pub fn canvas(mut self, id: impl Into<String>) -> Self {
        self.settings.canvas = Some(id.into());
        self
    }

    /// Calls `draw` for each frame. It may return nothing, or a [`Result`] whose error ends the program.
    ///
    /// On a desktop this returns once the window has closed, and must be called once, from the main thread. With no
    /// display it writes a PNG and prints its path instead. On a page it returns at once, and the frames follow.
    pub fn run<R: Outcome>(self, mut draw: impl FnMut(&mut Frame) -> R + 'static) -> Result<()> {
        let app = self;
        #[cfg(all(feature = "reload", any(feature = "editor", not(target_arch = "wasm32"))))]
        let app = if app.settings.hot_reload { app.extend(crate::reload::Reloader::default()) } else { app };
        super::run(Runner::new(app, Box::new(move |frame| draw(frame).into_result(Seal))))
    }

    #[cfg(all(feature = "workbench", feature = "reload", not(target_arch = "wasm32")))]
    pub(crate) fn first_size(&self) -> UVec2 {
        self.settings.size
    }

    /// Adds work of the engine's own to every frame.
    pub(crate) fn extend(mut self, extension: impl Extension + 'static) -> Self {
        Ability::Reasons.enable();
        self.extensions.push(Box::new(extension));
        self
    }
}

impl std::fmt::Debug for App {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_tuple("App").field(&self.settings.title).finish()
    }
}

/// What frame code may return: nothing, or a [`Result`], so that `?` works in it.
///
/// For another library's error, write `.map_err(trefoil::Error::other)?`.
#[diagnostic::on_unimplemented(
    message = "frame code must return `()` or `trefoil::Result<()>`, not `{Self}`",
    note = "if its last line is a call, end it with `;`"
)]
pub trait Outcome {
    #[doc(hidden)]
    fn into_result(self, _: Seal) -> Result<()>;
}

impl Outcome for () {
    fn into_result(self, _: Seal) -> Result<()> {
        Ok(())
    }
}

impl Outcome for Result<()> {
    fn into_result(self, _: Seal) -> Result<()> {
        self
    }
}
