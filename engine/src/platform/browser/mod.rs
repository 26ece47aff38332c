//! What the page stands in for on the web: the file system, and the terminal where errors appear.

pub(crate) mod files;
pub(crate) mod notice;

use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;

pub(crate) fn document() -> Option<web_sys::Document> {
    web_sys::window()?.document()
}

/// Runs `task` once the code that is running now has returned to the browser.
pub(crate) fn defer(task: impl FnOnce() + 'static) {
    if let Some(window) = web_sys::window() {
        let _ = window.set_timeout_with_callback(Closure::once_into_js(task).unchecked_ref());
    }
}
