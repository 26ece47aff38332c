//! What a program may ask of its canvas.

use js_sys::{Function, Promise, Reflect};
use wasm_bindgen::closure::Closure;
use wasm_bindgen::{JsCast, JsValue};
pub(in crate::app) use web_sys::HtmlCanvasElement as Host;

use crate::app::shell::{Cursor, Surface};
use crate::platform::browser::document;

impl Surface for Host {
    fn set_title(&self, title: &str) {
        document().inspect(|document| document.set_title(title));
    }

    fn set_cursor(&self, cursor: Cursor) {
        let _ = self.style().set_property("cursor", cursor.css_name());
    }

    fn set_fullscreen(&self, fills: bool) -> bool {
        switch(self, fills, "requestFullscreen", "exitFullscreen")
    }

    fn is_fullscreen(&self) -> bool {
        document().and_then(|document| document.fullscreen_element()).is_some_and(|element| element == ***self)
    }

    fn set_locked(&self, locks: bool) -> bool {
        switch(self, locks, "requestPointerLock", "exitPointerLock")
    }

    fn is_locked(&self) -> Option<bool> {
        Some(document().and_then(|document| document.pointer_lock_element()).is_some_and(|element| element == ***self))
    }
}

/// Calls the canvas's `request` or the document's `exit`. False if the browser would refuse, for want of a click or a key.
fn switch(canvas: &Host, on: bool, request: &'static str, exit: &'static str) -> bool {
    let get = |object: JsValue, name: &str| Reflect::get(&object, &name.into()).unwrap_or_default();
    let has_gesture = ["navigator", "userActivation", "isActive"].into_iter().fold(js_sys::global().into(), get);
    if on && has_gesture == JsValue::FALSE {
        return false;
    }
    let (object, method): (JsValue, _) = if on { (canvas.into(), request) } else { (document().into(), exit) };
    // A phone lacks some of these, and only some browsers answer with a promise.
    let refused = move |_: JsValue| log::warn!("the browser refused `{method}`");
    match get(object.clone(), method).unchecked_into::<Function>().call0(&object) {
        Ok(answer) => {
            let refused = Closure::once(refused);
            let _ = Promise::resolve(&answer).catch(&refused);
            refused.forget();
        }
        Err(error) => refused(error),
    }
    true
}
