//! The `<canvas>`: finding or making it, and keeping its pixels in step with its place on the page.

use std::cell::Cell;
use std::path::Path;

use glam::{DVec2, IVec2, UVec2};
use wasm_bindgen::JsCast;
use web_sys::{FocusOptions, HtmlAnchorElement, HtmlCanvasElement};

use crate::platform::Ability;
use crate::platform::browser::document;
use crate::{Error, Result};

const DEFAULT_ID: &str = "trefoil";

pub(super) struct Canvas {
    pub element: HtmlCanvasElement,
    is_busy: Cell<bool>,
}

impl Canvas {
    pub fn find(id: Option<&str>, title: &str) -> Result<Self> {
        let found = document().and_then(|document| document.get_element_by_id(id.unwrap_or(DEFAULT_ID)));
        // A swipe sideways still reaches a shader's `uMouse`.
        let touch_action = if found.is_some() { "pan-y pinch-zoom" } else { "none" };
        let element = found.or_else(|| if id.is_none() { fill_page(title) } else { None });
        let element: HtmlCanvasElement = element
            .and_then(|element| element.dyn_into().ok())
            .ok_or_else(|| Error::App(format!("the page has no <canvas id=\"{}\">", id.unwrap_or(DEFAULT_ID))))?;
        let canvas = Self { element, is_busy: Cell::new(false) };
        canvas.set_style("touch-action", touch_action);
        // Only what can have the focus gets keys.
        canvas.set_style("outline", "none");
        canvas.element.set_tab_index(0);
        Ok(canvas)
    }

    /// From now on fingers belong to the program, and so do the keys if nothing else has a better claim to them.
    pub fn take_input(&self) {
        self.set_style("touch-action", "none");
        if self.may_take_keys() == Some(true) {
            self.focus();
        }
    }

    /// Tells the page, and its loader, whether a frame is being waited for.
    pub fn set_busy(&self, is_busy: bool) {
        if self.is_busy.replace(is_busy) != is_busy {
            let _ = self.element.set_attribute("aria-busy", if is_busy { "true" } else { "false" });
        }
    }

    /// Not from a field, nor from a page around this one, nor from a reader who has yet to scroll to the canvas.
    fn may_take_keys(&self) -> Option<bool> {
        let (window, document, place) = (web_sys::window()?, document()?, self.element.get_bounding_client_rect());
        let are_free = document.active_element().as_ref() == document.body().as_deref();
        let are_here = window.top().ok()?? == window || document.has_focus().ok()?;
        Some(are_free && are_here && place.bottom() > 0.0 && place.top() < window.inner_height().ok()?.as_f64()?)
    }

    pub fn focus(&self) {
        let options = FocusOptions::new();
        options.set_prevent_scroll(true);
        let _ = self.element.focus_with_options(&options);
    }

    /// Its size in CSS pixels, unless it is not shown.
    pub fn shown_size(&self) -> Option<IVec2> {
        Some(self.css_size()).filter(|size| size.min_element() > 0)
    }

    /// Gives the canvas, whose size in CSS pixels is `css`, `ratio` pixels for each of those. Returns how many that is.
    pub fn fit(&self, css: IVec2, ratio: f64) -> UVec2 {
        let size = (css.as_dvec2() * ratio).round().max(DVec2::ONE).as_uvec2();
        if size != UVec2::new(self.element.width(), self.element.height()) {
            self.element.set_width(size.x);
            self.element.set_height(size.y);
            // A side that CSS leaves open follows the pixels, and would grow on every frame.
            if self.css_size().x != css.x {
                self.set_style("width", &format!("{}px", css.x));
            }
            if self.css_size().y != css.y {
                self.set_style("height", &format!("{}px", css.y));
            }
        }
        size
    }

    /// Offers what has just been drawn as a PNG. It must be called before the frame is shown, which clears it.
    pub fn download(&self, path: &Path) {
        Ability::Files.assert_enabled();
        let link = document().and_then(|document| document.create_element("a").ok());
        if let (Some(link), Ok(picture)) =
            (link.map(JsCast::unchecked_into::<HtmlAnchorElement>), self.element.to_data_url())
        {
            link.set_href(&picture);
            link.set_download(&path.file_name().unwrap_or_default().to_string_lossy());
            link.click();
        }
    }

    fn css_size(&self) -> IVec2 {
        IVec2::new(self.element.client_width(), self.element.client_height())
    }

    fn set_style(&self, property: &str, value: &str) {
        let _ = self.element.style().set_property(property, value);
    }
}

fn fill_page(title: &str) -> Option<web_sys::Element> {
    let document = document()?;
    let canvas: HtmlCanvasElement = document.create_element("canvas").ok()?.unchecked_into();
    canvas.set_id(DEFAULT_ID);
    canvas.set_attribute("style", "position:fixed;left:0;top:0;width:100%;height:100%").ok()?;
    document.body()?.append_child(&canvas).ok()?;
    document.set_title(title);
    Some(canvas.into())
}
