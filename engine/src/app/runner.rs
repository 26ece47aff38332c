//! One frame of an `App`, the same on every platform.

use std::any::Any;

use glam::UVec2;

use super::App;
use super::builder::Settings;
use super::screen::Screen;
use crate::extension::Extension;
use crate::frame::Host;
use crate::{Frame, Input, Result};

/// What follows a frame.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Next {
    Frame,
    /// Nothing, until there is input.
    Rest,
    Exit,
}

pub(super) type Controls = Box<dyn FnMut(&mut Frame)>;
type FrameCode = Box<dyn FnMut(&mut Frame) -> Result<()>>;

pub(super) struct Runner {
    pub settings: Settings,
    pub frame: Frame,
    pub extensions: Vec<Box<dyn Extension>>,
    #[cfg(feature = "workbench")]
    pub is_offline: bool,
    controls: Option<Controls>,
    code: FrameCode,
}

impl Runner {
    pub fn new(App { settings, controls, extensions }: App, code: FrameCode) -> Self {
        let mut frame = Frame::new();
        frame.set_camera(settings.camera);
        Self {
            settings,
            frame,
            extensions,
            #[cfg(feature = "workbench")]
            is_offline: false,
            controls,
            code,
        }
    }

    pub fn input(&mut self) -> &mut Input {
        self.frame.input_mut()
    }

    /// The pixel ratio to draw at, on a screen that has this one.
    pub fn pixel_ratio(&self, screen: f64) -> f64 {
        screen.min(self.settings.max_pixel_ratio.into())
    }

    /// Runs the user's code, which may make another context current.
    pub fn update(&mut self, size: UVec2, pixel_ratio: f64, time: f64) -> Result<()> {
        let frame = &mut self.frame;
        frame.host = Host::new(pixel_ratio as f32);
        #[cfg(feature = "workbench")]
        (frame.host.is_on_screen = !self.is_offline);
        frame.begin_at(size, time);
        self.extensions.iter_mut().for_each(|extension| extension.before(frame));
        let mut camera = frame.camera();
        let is_framed = self.settings.framing.fit(&mut camera, size);
        frame.set_camera(camera);
        self.controls.iter_mut().for_each(|controls| controls(frame));
        if is_framed {
            // After the controls, which zoom an orthographic camera by its projection.
            self.settings.framing.projection = frame.camera().projection;
        }
        (self.code)(frame)?;
        self.extensions.iter_mut().for_each(|extension| extension.after(frame));
        Ok(())
    }

    /// Draws what [`Self::update`] recorded. The screen's context must be current. `host` is the window or canvas.
    pub fn draw(&mut self, screen: &mut Screen, host: &dyn Any) -> Result<Next> {
        screen.draw(&mut self.frame)?;
        self.input().next_frame();
        Ok(self.conclude(screen, host))
    }

    /// Goes on with a frame that [`Self::draw`] left paused. Input that has come since is the next frame's.
    #[cfg(target_arch = "wasm32")]
    pub fn resume(&mut self, screen: &mut Screen, host: &dyn Any) -> Result<Next> {
        screen.resume(&mut self.frame)?;
        Ok(self.conclude(screen, host))
    }

    fn conclude(&mut self, screen: &mut Screen, host: &dyn Any) -> Next {
        if screen.renderer.is_paused() {
            return Next::Frame;
        }
        let frame = &mut self.frame;
        self.extensions.iter_mut().for_each(|extension| extension.rendered(frame, &mut screen.renderer));
        frame.meet_host(host);
        #[cfg(not(target_arch = "wasm32"))]
        for path in &frame.host.screenshots {
            // A full disk is no reason to lose what the user has on screen.
            if let Err(error) = screen.picture(frame).and_then(|picture| picture.save(path)) {
                log::error!("the screenshot was not saved: {error}");
            }
        }
        match frame.host.wants_frame || !self.settings.on_demand {
            _ if frame.host.wants_exit => Next::Exit,
            true => Next::Frame,
            false => Next::Rest,
        }
    }
}
