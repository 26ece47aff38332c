//! Hot reload on the web: a page gives a shader's file another text, and learns what is wrong with it.

use std::cell::RefCell;
use std::path::Path;

use js_sys::{Array, Function, Promise, Uint8Array};
use wasm_bindgen::prelude::*;

use crate::assets::origins;
use crate::extension::Extension;
use crate::platform::files;
use crate::{Frame, Renderer};

thread_local! {
    /// What settles each promise that waits for the next frame.
    static WAITING: RefCell<Vec<Function>> = const { RefCell::new(Vec::new()) };
}

/// Replaces the file that messages call `name`. Once a frame is drawn, the promise gives a message for each shader that
/// fails.
#[wasm_bindgen(js_name = trefoilEdit)]
pub fn edit(name: &str, text: &str) -> Promise {
    files::store(name, &Uint8Array::from(text.as_bytes()));
    let readers =
        origins::alive().into_iter().filter(|origin| origin.files().iter().any(|file| file == Path::new(name)));
    let failure = readers.filter_map(|origin| origin.reload().err()).last();
    match failure {
        Some(error) => Promise::resolve(&JsValue::from(Array::of1(&format!("error: {error}").into()))),
        None => Promise::new(&mut |resolve, _| WAITING.with_borrow_mut(|waiting| waiting.push(resolve))),
    }
}

#[derive(Default)]
pub(crate) struct Reloader {
    /// Those that came before this frame. An edit that comes while it is paused may have missed its pass.
    due: Vec<Function>,
}

impl Extension for Reloader {
    fn before(&mut self, _: &mut Frame) {
        self.due.extend(WAITING.take());
    }

    fn rendered(&mut self, _: &mut Frame, renderer: &mut Renderer) {
        for resolve in self.due.drain(..) {
            let failures = renderer.painter.shader_failures().map(|failure| JsValue::from(failure.to_string()));
            let _ = resolve.call1(&JsValue::NULL, &failures.collect::<Array>());
        }
    }
}
