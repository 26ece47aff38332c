//! An `App` in a desktop window.

mod events;
pub(super) mod surface;

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use glam::{UVec2, Vec2};
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::error::EventLoopError;
use winit::event::{DeviceEvent, DeviceId, StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Window, WindowId};

use super::context::WindowContext;
use super::runner::{Next, Runner};
use super::screen::Screen;
use crate::{Error, Event, Result};

/// How often a program at rest is asked whether something other than input, such as a file, has changed.
const REST: Duration = Duration::from_millis(40);

pub(super) fn run(runner: Runner) -> Result<()> {
    static HAD_DISPLAY: AtomicBool = AtomicBool::new(false);
    let event_loop = match event_loop() {
        Ok(event_loop) => event_loop,
        Err(_) if HAD_DISPLAY.load(Ordering::Relaxed) => {
            return Err(Error::App("a program can run only one `App`; use `Headless` for other pictures".into()));
        }
        Err(error) => {
            log::debug!("no display: {error}");
            log::warn!("there is no display to open a window on, so a picture is written instead");
            return super::offline::run(runner);
        }
    };
    HAD_DISPLAY.store(true, Ordering::Relaxed);
    let mut handler = Handler { runner, view: None, last_motion: None, result: Ok(()) };
    #[cfg(feature = "gamepad")]
    handler.runner.listen_to_gamepads();
    let ended = event_loop.run_app(&mut handler);
    handler.result.and(ended.map_err(|error| Error::App(format!("the window was lost: {error}"))))
}

fn event_loop() -> Result<EventLoop<()>, EventLoopError> {
    let mut builder = EventLoop::builder();
    // Otherwise winit panics off the main thread, even before it finds that there is no display.
    #[cfg(windows)]
    winit::platform::windows::EventLoopBuilderExtWindows::with_any_thread(&mut builder, true);
    #[cfg(not(any(windows, target_os = "macos")))]
    winit::platform::x11::EventLoopBuilderExtX11::with_any_thread(&mut builder, true);
    builder.build()
}

/// A desktop groups windows and finds their icon by this id, which by custom is the executable's name.
#[cfg(not(any(windows, target_os = "macos")))]
fn with_application_id(attributes: winit::window::WindowAttributes) -> winit::window::WindowAttributes {
    let executable = std::env::current_exe().unwrap_or_default();
    let id = executable.file_stem().map_or("trefoil".into(), |name| name.to_string_lossy());
    winit::platform::wayland::WindowAttributesExtWayland::with_name(attributes, &*id, &*id)
}

/// X11 reports each motion of a confined pointer twice: to the grab, and to the root window.
#[cfg(not(any(windows, target_os = "macos")))]
fn echoes_motion(event_loop: &ActiveEventLoop) -> bool {
    winit::platform::x11::ActiveEventLoopExtX11::is_x11(event_loop)
}

#[cfg(any(windows, target_os = "macos"))]
fn echoes_motion(_: &ActiveEventLoop) -> bool {
    false
}

/// X11 cannot take a title with a NUL in it.
fn without_nul(title: &str) -> String {
    title.replace('\0', " ")
}

struct Handler {
    runner: Runner,
    view: Option<View>,
    /// A motion of the locked pointer, until its echo has come.
    last_motion: Option<Vec2>,
    result: Result<()>,
}

/// An open window. The screen comes first, so that its GL objects go before their context.
struct View {
    screen: Screen,
    context: WindowContext,
    opened: Instant,
    surface_size: UVec2,
    is_hidden: bool,
}

impl ApplicationHandler for Handler {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.view.is_none() {
            match View::open(event_loop, &self.runner) {
                Ok(view) => self.view = Some(view),
                Err(error) => self.end(event_loop, Err(error)),
            }
        }
    }

    fn new_events(&mut self, event_loop: &ActiveEventLoop, cause: StartCause) {
        if !matches!(cause, StartCause::WaitCancelled { .. }) && !self.runner.extensions.is_empty() {
            event_loop.set_control_flow(ControlFlow::wait_duration(REST));
        }
        if let Some(view) = &self.view
            && self.runner.extensions.iter_mut().any(|extension| extension.is_stale())
        {
            view.context.window.request_redraw();
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, window: WindowId, event: WindowEvent) {
        // A window in which no context could be made still has its events to come, and `Destroyed` is one.
        let Some(view) = self.view.as_mut().filter(|view| view.context.window.id() == window) else { return };
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.end(event_loop, Ok(())),
            WindowEvent::RedrawRequested => match view.draw(&mut self.runner) {
                Ok(Next::Frame) => view.context.window.request_redraw(),
                Ok(Next::Rest) => {}
                Ok(Next::Exit) => self.end(event_loop, Ok(())),
                Err(error) => self.end(event_loop, Err(error)),
            },
            WindowEvent::Occluded(is_hidden) => {
                view.is_hidden = is_hidden;
                view.context.window.request_redraw();
            }
            WindowEvent::Resized(_) | WindowEvent::ScaleFactorChanged { .. } => view.context.window.request_redraw(),
            event => {
                let window = &view.context.window;
                let scale = view.pixel_ratio(&self.runner) / window.scale_factor();
                events::record(self.runner.input(), event, Vec2::splat(scale as f32), window.scale_factor());
                if !self.runner.input().events().is_empty() {
                    window.request_redraw();
                }
            }
        }
    }

    fn device_event(&mut self, event_loop: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let (DeviceEvent::MouseMotion { delta: (x, y) }, Some(view)) = (event, &self.view)
            && self.runner.input().is_pointer_locked()
        {
            let motion = Vec2::new(x as f32, y as f32);
            if self.last_motion.take() != Some(motion) {
                self.last_motion = echoes_motion(event_loop).then_some(motion);
                self.runner.input().push(Event::MouseMovedBy(motion));
                view.context.window.request_redraw();
            }
        }
    }

    /// Wayland needs the context gone while its connection is still open.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.view = None;
    }
}

impl Handler {
    fn end(&mut self, event_loop: &ActiveEventLoop, result: Result<()>) {
        (self.view, self.result) = (None, result);
        event_loop.exit();
    }
}

impl View {
    fn open(event_loop: &ActiveEventLoop, runner: &Runner) -> Result<Self> {
        let settings = &runner.settings;
        let size = settings.size.min(UVec2::splat(crate::Image::MAX_SIDE));
        let attributes = Window::default_attributes()
            .with_title(without_nul(&settings.title))
            .with_inner_size(LogicalSize::new(size.x, size.y));
        #[cfg(not(any(windows, target_os = "macos")))]
        let attributes = with_application_id(attributes);
        let context = WindowContext::new(event_loop, attributes, settings.vsync)?;
        let screen = Screen::new(context.gl(), settings.samples)?;
        context.window.set_visible(true);
        context.window.request_redraw();
        Ok(Self { screen, context, opened: Instant::now(), surface_size: UVec2::ZERO, is_hidden: false })
    }

    /// The frame's pixels for each point.
    fn pixel_ratio(&self, runner: &Runner) -> f64 {
        let scale = self.context.window.scale_factor();
        let points = self.surface_size.as_dvec2() / scale;
        runner.pixel_ratio(scale).min(self.screen.highest_ratio(points))
    }

    fn draw(&mut self, runner: &mut Runner) -> Result<Next> {
        let window = &self.context.window;
        let surface_size = UVec2::from(<[u32; 2]>::from(window.inner_size()));
        // A minimised window has no size. An event will come when it is back.
        if surface_size.min_element() == 0 || self.is_hidden {
            return Ok(Next::Rest);
        }
        let is_resized = std::mem::replace(&mut self.surface_size, surface_size) != surface_size;
        let ratio = self.pixel_ratio(runner);
        let size = (surface_size.as_dvec2() * ratio / window.scale_factor()).round().as_uvec2().max(UVec2::ONE);
        runner.update(size, ratio, self.opened.elapsed().as_secs_f64())?;

        self.context.make_current()?;
        if is_resized {
            self.context.resize(surface_size.x, surface_size.y);
        }
        let next = runner.draw(&mut self.screen, window)?;
        self.screen.present(surface_size)?;
        if runner.settings.vsync {
            window.pre_present_notify();
        }
        self.context.swap()?;
        Ok(next)
    }
}

impl Drop for View {
    fn drop(&mut self) {
        // If this fails the context is dead, and so are the objects that the screen would delete.
        let _ = self.context.make_current();
    }
}
