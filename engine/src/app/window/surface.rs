//! What a program may ask of its window.

use std::sync::Once;

pub(in crate::app) use winit::window::Window as Host;
use winit::window::{CursorGrabMode, Fullscreen};

use crate::app::shell::{Cursor, Surface};

impl Surface for Host {
    fn set_title(&self, title: &str) {
        self.set_title(&super::without_nul(title));
    }

    fn set_cursor(&self, cursor: Cursor) {
        self.set_cursor(cursor.css_name().parse::<winit::window::CursorIcon>().unwrap_or_default());
        self.set_cursor_visible(cursor != Cursor::Hidden);
    }

    fn set_fullscreen(&self, fills: bool) -> bool {
        self.set_fullscreen(fills.then_some(Fullscreen::Borderless(None)));
        true
    }

    fn is_fullscreen(&self) -> bool {
        self.fullscreen().is_some()
    }

    fn set_locked(&self, locks: bool) -> bool {
        static WARNING: Once = Once::new();
        if !locks {
            return self.set_cursor_grab(CursorGrabMode::None).is_ok();
        }
        // X11 can only confine the pointer, and macOS can only lock it.
        let grab =
            || self.set_cursor_grab(CursorGrabMode::Locked).or_else(|_| self.set_cursor_grab(CursorGrabMode::Confined));
        let warn = |error: &_| WARNING.call_once(|| log::warn!("the pointer cannot be locked yet: {error}"));
        self.has_focus() && grab().inspect_err(warn).is_ok()
    }

    fn is_locked(&self) -> Option<bool> {
        None
    }
}
