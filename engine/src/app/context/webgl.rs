//! Getting a WebGL2 context.

use std::sync::Arc;

use wasm_bindgen::JsCast;
use web_sys::{HtmlCanvasElement, WebGl2RenderingContext, WebGlContextAttributes, WebglLoseContext};

use crate::{Error, Result};

/// Frames are drawn offscreen and copied to the canvas, which therefore needs only colour.
pub(super) fn webgl(canvas: &HtmlCanvasElement) -> Result<WebGl2RenderingContext> {
    let attributes = WebGlContextAttributes::new();
    attributes.set_antialias(false);
    attributes.set_depth(false);
    let context = canvas.get_context_with_context_options("webgl2", &attributes).ok().flatten();
    context.map(JsCast::unchecked_into).ok_or_else(missing)
}

/// Keeps the page from showing through what has been drawn, whatever alpha the shaders wrote.
pub(super) fn make_opaque(webgl: &WebGl2RenderingContext) {
    webgl.color_mask(false, false, false, true);
    webgl.clear_bufferfv_with_f32_array(WebGl2RenderingContext::COLOR, 0, &[1.0; 4]);
    webgl.color_mask(true, true, true, true);
}

/// Extensions are switched on here, so a context that was lost and restored must be wrapped again.
#[allow(clippy::arc_with_non_send_sync, reason = "the context is `Send` everywhere but on the web")]
pub(super) fn wrap(webgl: &WebGl2RenderingContext) -> Arc<glow::Context> {
    Arc::new(glow::Context::from_webgl2_context(webgl.clone()))
}

fn missing() -> Error {
    Error::Context(
        "this page needs WebGL2, which the browser did not give\n\
         help: update the browser, and turn on hardware acceleration in its settings"
            .into(),
    )
}

/// A context on a canvas that is not on the page.
pub(crate) struct HeadlessContext {
    webgl: WebGl2RenderingContext,
    gl: Arc<glow::Context>,
}

impl HeadlessContext {
    pub(crate) fn new() -> Result<Self> {
        let canvas = crate::platform::browser::document().and_then(|document| document.create_element("canvas").ok());
        let webgl = webgl(canvas.ok_or_else(missing)?.unchecked_ref())?;
        Ok(Self { gl: wrap(&webgl), webgl })
    }

    pub(crate) fn gl(&self) -> Arc<glow::Context> {
        self.gl.clone()
    }

    /// A WebGL context is always current, but it can be lost.
    pub(crate) fn make_current(&self) -> Result<()> {
        let lost = || Error::Context("the browser took the WebGL context away; make a new `Headless`".into());
        if self.webgl.is_context_lost() { Err(lost()) } else { Ok(()) }
    }
}

impl Drop for HeadlessContext {
    /// A page may have only a few contexts, and past that the browser ends the oldest, which may be the visible one.
    fn drop(&mut self) {
        if let Ok(Some(extension)) = self.webgl.get_extension("WEBGL_lose_context") {
            extension.unchecked_into::<WebglLoseContext>().lose_context();
        }
    }
}
