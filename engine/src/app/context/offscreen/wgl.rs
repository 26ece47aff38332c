//! The offscreen driver on Windows, where a context needs a window, even one that is never shown.

use std::num::NonZeroIsize;
use std::ptr::null;

use glutin::api::wgl::display::Display;
use glutin::config::{ConfigSurfaceTypes, ConfigTemplate, ConfigTemplateBuilder};
use glutin::context::{ContextAttributes, ContextAttributesBuilder};
use raw_window_handle::{RawWindowHandle, Win32WindowHandle, WindowsDisplayHandle};
use windows_sys::Win32::System::LibraryLoader::GetModuleHandleW;
use windows_sys::Win32::UI::WindowsAndMessaging::{CreateWindowExW, DestroyWindow, WS_POPUP};

use super::Attempt;

pub(super) type Context = glutin::api::wgl::context::PossiblyCurrentContext;

pub(super) struct Driver {
    display: Display,
    window: HiddenWindow,
}

impl Driver {
    pub(super) fn candidates() -> Vec<(String, impl FnOnce() -> Attempt<Driver>)> {
        let open = || {
            let window = HiddenWindow::new()?;
            // SAFETY: the window lives as long as the display.
            let display = unsafe { Display::new(WindowsDisplayHandle::new().into(), Some(window.handle())) }?;
            Ok(Driver { display, window })
        };
        vec![("WGL".to_owned(), open)]
    }

    pub(super) fn display(&self) -> &Display {
        &self.display
    }

    pub(super) fn complete(
        &self,
        template: ConfigTemplateBuilder,
        attributes: ContextAttributesBuilder,
    ) -> (ConfigTemplate, ContextAttributes) {
        let window = self.window.handle();
        let template = template.with_surface_type(ConfigSurfaceTypes::WINDOW).compatible_with_native_window(window);
        (template.build(), attributes.build(Some(window)))
    }
}

/// Made by hand, since winit allows one event loop a process and only on the main thread.
struct HiddenWindow(Win32WindowHandle);

impl HiddenWindow {
    fn new() -> Attempt<Self> {
        let class = windows_sys::w!("STATIC");
        // SAFETY: `STATIC` is a class of the system, and every other pointer may be null.
        let (module, window) = unsafe {
            let module = GetModuleHandleW(null());
            (module, CreateWindowExW(0, class, null(), WS_POPUP, 0, 0, 1, 1, 0, 0, module, null()))
        };
        let mut handle = Win32WindowHandle::new(NonZeroIsize::new(window).ok_or_else(std::io::Error::last_os_error)?);
        handle.hinstance = Some(NonZeroIsize::new(module).ok_or_else(std::io::Error::last_os_error)?);
        Ok(Self(handle))
    }

    fn handle(&self) -> RawWindowHandle {
        self.0.into()
    }
}

impl Drop for HiddenWindow {
    fn drop(&mut self) {
        // SAFETY: the window is ours, and this is the thread that made it.
        unsafe { DestroyWindow(self.0.hwnd.get()) };
    }
}
