//! An `App` on a web page.

mod element;
mod events;
pub(super) mod surface;

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use glam::{IVec2, ivec2};
use js_sys::Function;
use wasm_bindgen::closure::Closure;
use wasm_bindgen::prelude::wasm_bindgen;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{EventTarget, ResizeObserver, WebGl2RenderingContext};

use self::element::Canvas;
use self::events::Listener;
use super::context;
use super::runner::{Next, Runner};
use super::screen::Screen;
use crate::error::LAST_PRINTED;
use crate::input::Event;
use crate::platform::browser::notice;
use crate::{Error, Result};

pub(super) fn run(runner: Runner) -> Result<()> {
    let canvas = Canvas::find(runner.settings.canvas.as_deref(), &runner.settings.title)?;
    let webgl = context::webgl(&canvas.element)?;
    notice::lie_over(&canvas.element);
    #[cfg_attr(not(feature = "gamepad"), expect(unused_mut))]
    let mut state = State { runner, listener: Listener::default(), screen: None, started: None };
    #[cfg(feature = "gamepad")]
    state.runner.listen_to_gamepads();
    let state = RefCell::new(Some(state));
    // The browser's callbacks keep the page alive from here on.
    let (on_frame, is_scheduled, is_frame_wanted) = Default::default();
    let page = Rc::new(Page { canvas, webgl, state, on_frame, is_scheduled, is_frame_wanted });
    let _ = page.on_frame.set(page.callback(|page, time| page.draw(time.as_f64().unwrap_or_default() / 1000.0)));
    page.canvas.set_busy(true);
    page.listen();
    page.schedule();
    Ok(())
}

/// The page's loader calls this once `main` has returned. If nothing runs by then, an error from it is the reason.
#[wasm_bindgen(js_name = trefoilMainReturned)]
pub fn main_returned() {
    if let Some(message) = LAST_PRINTED.take().filter(|_| !notice::has_canvas()) {
        notice::show(&format!("Error: {message}"));
    }
}

struct Page {
    canvas: Canvas,
    webgl: WebGl2RenderingContext,
    /// Gone once the program has ended.
    state: RefCell<Option<State>>,
    on_frame: OnceCell<Function>,
    is_scheduled: Cell<bool>,
    /// Whether something has happened since the last frame began.
    is_frame_wanted: Cell<bool>,
}

struct State {
    runner: Runner,
    listener: Listener,
    /// All that lives on the GPU. It goes with a lost context, and is made again from the program's own data.
    screen: Option<Screen>,
    started: Option<f64>,
}

impl Page {
    fn listen(self: &Rc<Self>) {
        let canvas = &self.canvas.element;
        for &name in events::NAMES {
            self.on(canvas, name, move |page, event| {
                page.change(|state| state.listener.record(state.runner.input(), &page.canvas, name, &event));
            });
        }
        self.on(canvas, "drop", |page, event| {
            let page = page.clone();
            events::read_dropped(event.unchecked_ref(), move |names| {
                let dropped = names.into_iter().map(|name| Event::FileDropped(name.into()));
                page.change(|state| dropped.for_each(|event| state.runner.input().push(event)));
            });
        });
        self.on(canvas, "webglcontextlost", |page, event| {
            // Unless the event is cancelled, the context never comes back.
            event.prevent_default();
            page.change(|state| state.screen = None);
        });
        self.on(canvas, "webglcontextrestored", |page, _| page.schedule());

        // A zoom or a move to another screen may change the pixel ratio and not the canvas.
        if let Some(window) = web_sys::window() {
            self.on(&window, "resize", |page, _| page.schedule());
            #[cfg(feature = "gamepad")]
            self.on(&window, "gamepadconnected", |page, _| page.schedule());
        }
        if let Ok(observer) = ResizeObserver::new(&self.callback(|page, _| page.schedule())) {
            observer.observe(canvas);
        }
    }

    fn on(self: &Rc<Self>, target: &EventTarget, name: &str, handle: impl Fn(&Rc<Self>, web_sys::Event) + 'static) {
        let listener = self.callback(move |page, event| handle(page, event.unchecked_into()));
        let _ = target.add_event_listener_with_callback(name, &listener);
    }

    fn callback(self: &Rc<Self>, call: impl Fn(&Rc<Self>, JsValue) + 'static) -> Function {
        let page = self.clone();
        Closure::<dyn Fn(JsValue)>::new(move |argument| call(&page, argument)).into_js_value().unchecked_into()
    }

    /// Changes the state and asks for a frame. After a panic the state stays borrowed, and nothing more happens.
    fn change(&self, change: impl FnOnce(&mut State)) {
        if let Ok(Some(state)) = self.state.try_borrow_mut().as_deref_mut() {
            change(state);
            self.schedule();
        }
    }

    fn schedule(&self) {
        self.is_frame_wanted.set(true);
        self.come_back();
    }

    fn come_back(&self) {
        if let (Some(window), Some(on_frame), false) = (web_sys::window(), self.on_frame.get(), self.is_scheduled.get())
        {
            self.is_scheduled.set(window.request_animation_frame(on_frame).is_ok());
        }
    }

    fn draw(&self, now: f64) {
        self.is_scheduled.set(false);
        let Ok(mut slot) = self.state.try_borrow_mut() else { return };
        let Some(state) = slot.as_mut().filter(|_| !self.webgl.is_context_lost()) else { return };
        let next = self.draw_frame(state, now);
        let is_paused = next.is_ok() && state.screen.as_ref().is_some_and(|screen| screen.renderer.is_paused());
        self.canvas.set_busy(is_paused);
        match next {
            Ok(_) if is_paused => self.come_back(),
            Ok(Next::Rest) if !self.is_frame_wanted.get() => {}
            Ok(Next::Frame | Next::Rest) => self.schedule(),
            Ok(Next::Exit) => *slot = None,
            // The context went in the middle of the frame. Its event follows.
            Err(_) if self.webgl.is_context_lost() => {}
            Err(error) => {
                notice::show(&format!("Error: {error}"));
                *slot = None;
            }
        }
    }

    fn draw_frame(&self, state: &mut State, now: f64) -> Result<Next> {
        let next = if let Some(screen) = state.screen.as_mut().filter(|screen| screen.renderer.is_paused()) {
            state.runner.resume(screen, &self.canvas.element)?
        } else {
            self.is_frame_wanted.set(false);
            let Some(points) = self.canvas.shown_size() else { return Ok(Next::Rest) };
            self.begin_frame(state, points, now)?
        };
        // The canvas keeps its last picture until a frame is whole.
        let Some(screen) = state.screen.as_mut().filter(|screen| !screen.renderer.is_paused()) else { return Ok(next) };
        // A browser that is short of memory gives a canvas fewer pixels than it asks for.
        screen.present(ivec2(self.webgl.drawing_buffer_width(), self.webgl.drawing_buffer_height()).as_uvec2())?;
        if !state.runner.frame.is_transparent() {
            context::make_opaque(&self.webgl);
        }
        state.runner.frame.host.screenshots.iter().for_each(|path| self.canvas.download(path));
        Ok(next)
    }

    fn begin_frame(&self, state: &mut State, points: IVec2, now: f64) -> Result<Next> {
        let screen = match &mut state.screen {
            Some(screen) => screen,
            none => none.insert(Screen::new(context::wrap(&self.webgl), state.runner.settings.samples)?.with_pauses()),
        };
        let ratio = state.runner.pixel_ratio(web_sys::window().map_or(1.0, |window| window.device_pixel_ratio()));
        let ratio = ratio.min(screen.highest_ratio(points.as_dvec2()));
        let size = self.canvas.fit(points, ratio);
        state.runner.update(size, ratio, now - *state.started.get_or_insert(now))?;
        if *state.runner.frame.host.has_read_input.get_mut()
            && !std::mem::replace(&mut state.listener.takes_input, true)
        {
            self.canvas.take_input();
        }
        state.runner.draw(screen, &self.canvas.element)
    }
}
