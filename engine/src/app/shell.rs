//! What a program asks of its window or canvas: the pointer, the cursor, the title and the full screen.
//!
//! It is an addon, so a program that asks for none of them is linked without it.

use std::any::Any;

#[cfg(target_arch = "wasm32")]
use super::canvas::surface::Host;
#[cfg(all(feature = "window", not(target_arch = "wasm32")))]
use super::window::surface::Host;
use crate::frame::Addon;
use crate::{Event, Frame, Input, Key, MouseButton};

/// What the pointer looks like over the picture. The names are those of CSS.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cursor {
    /// The usual arrow.
    #[default]
    Default,
    /// Nothing.
    Hidden,
    /// A hand that points, for what can be clicked.
    Pointer,
    /// A cross, for aiming.
    Crosshair,
    /// An open hand.
    Grab,
    /// A closed hand.
    Grabbing,
    /// Arrows to all four sides.
    Move,
    /// Arrows to the left and the right.
    EwResize,
    /// Arrows up and down.
    NsResize,
    /// A bar, for text.
    Text,
    /// The program is busy.
    Wait,
    /// This cannot be done here.
    NotAllowed,
}

impl Cursor {
    pub(super) fn css_name(self) -> &'static str {
        const NAMES: &str =
            "default none pointer crosshair grab grabbing move ew-resize ns-resize text wait not-allowed";
        NAMES.split(' ').nth(self as usize).unwrap_or_default()
    }
}

/// A window or a canvas. What `set` returns is whether that is done with; if not, it is asked again after each frame.
pub(super) trait Surface {
    fn set_title(&self, title: &str);
    fn set_cursor(&self, cursor: Cursor);
    fn set_fullscreen(&self, fills: bool) -> bool;
    fn is_fullscreen(&self) -> bool;
    fn set_locked(&self, locks: bool) -> bool;
    /// `None` where it is as it was last set.
    fn is_locked(&self) -> Option<bool>;
}

#[derive(Default)]
struct Shell {
    title: Option<String>,
    shown_title: Option<String>,
    cursor: Cursor,
    shown_cursor: Cursor,
    wanted_fullscreen: Option<bool>,
    is_fullscreen: bool,
    wants_lock: bool,
    /// The user has taken the pointer back, and has not clicked since.
    is_freed: bool,
    has_asked_for_lock: bool,
}

impl Frame {
    /// Hides the pointer and keeps it in the picture, so that [`Input::mouse_delta`] never meets an edge.
    ///
    /// It holds until it is called with `false`. Escape, or leaving the window, frees the pointer, and a click locks it
    /// again; in a browser the first lock waits for a click or a key too. [`Input::is_pointer_locked`] says how it is.
    #[doc(alias("requestPointerLock", "grab", "capture"))]
    pub fn lock_pointer(&mut self, locks: bool) {
        self.with_addon(|shell: &mut Shell, _| {
            shell.is_freed &= shell.wants_lock;
            shell.wants_lock = locks;
        });
    }

    /// Chooses the cursor, or hides it, from this frame on.
    pub fn set_cursor(&mut self, cursor: Cursor) {
        self.with_addon(|shell: &mut Shell, _| shell.cursor = cursor);
    }

    /// Has the picture fill the screen, or no longer. A browser does so at the user's next click or key.
    pub fn set_fullscreen(&mut self, fills: bool) {
        self.with_addon(|shell: &mut Shell, _| shell.wanted_fullscreen = Some(fills));
    }

    /// Whether what [`set_fullscreen`](Self::set_fullscreen) asked for is in force. The user may have ended it.
    pub fn is_fullscreen(&self) -> bool {
        self.addon().is_some_and(|shell: &Shell| shell.is_fullscreen)
    }

    /// Changes the title of the window, or of the page.
    pub fn set_title(&mut self, title: impl Into<String>) {
        let title = title.into();
        self.with_addon(|shell: &mut Shell, _| shell.title = Some(title));
    }
}

impl Shell {
    fn apply(&mut self, surface: &impl Surface, input: &mut Input) -> bool {
        if let Some(title) = self.title.take().filter(|title| Some(title) != self.shown_title.as_ref()) {
            surface.set_title(self.shown_title.insert(title));
        }
        // Before the full screen, which uses up the click that a browser wants for both.
        let wanted = self.wants_lock && !self.is_freed;
        if wanted != self.has_asked_for_lock && surface.set_locked(wanted) {
            self.has_asked_for_lock = wanted;
        }
        let is_locked = surface.is_locked().unwrap_or(self.has_asked_for_lock);
        if is_locked != input.is_pointer_locked() {
            self.is_freed |= !is_locked;
            input.push(Event::PointerLocked(is_locked));
        }
        let cursor = if is_locked { Cursor::Hidden } else { self.cursor };
        if std::mem::replace(&mut self.shown_cursor, cursor) != cursor {
            surface.set_cursor(cursor);
        }
        self.wanted_fullscreen.take_if(|fills| *fills == surface.is_fullscreen() || surface.set_fullscreen(*fills));
        let has_changed = std::mem::replace(&mut self.is_fullscreen, surface.is_fullscreen()) != self.is_fullscreen;
        // Where the lock comes and goes by itself, it has to be watched.
        let is_watched = (self.has_asked_for_lock || is_locked) && surface.is_locked().is_some();
        has_changed || !input.events().is_empty() || is_watched
    }
}

impl Addon for Shell {
    fn begin(&mut self) {}

    fn finish(&mut self, frame: &mut Frame) {
        for event in frame.input.events() {
            match event {
                Event::KeyDown(Key::Escape) | Event::Focused(false) if self.has_asked_for_lock => self.is_freed = true,
                Event::MouseDown(MouseButton::Left) if !frame.input.is_pointer_locked() => {
                    (self.is_freed, self.has_asked_for_lock) = (false, false);
                }
                _ => {}
            }
        }
    }

    #[cfg(any(feature = "window", target_arch = "wasm32"))]
    fn meet_host(&mut self, host: &dyn Any, input: &mut Input) -> bool {
        host.downcast_ref::<Host>().is_some_and(|surface| self.apply(surface, input))
    }
}
