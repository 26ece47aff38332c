//! The offscreen driver on macOS, where a context needs no window.

use glutin::api::cgl::display::Display;
use glutin::config::{ConfigTemplate, ConfigTemplateBuilder};
use glutin::context::{ContextAttributes, ContextAttributesBuilder};
use raw_window_handle::AppKitDisplayHandle;

use super::Attempt;

pub(super) type Context = glutin::api::cgl::context::PossiblyCurrentContext;

pub(super) struct Driver(Display);

impl Driver {
    pub(super) fn candidates() -> Vec<(String, impl FnOnce() -> Attempt<Driver>)> {
        // SAFETY: AppKit's display handle holds no pointer.
        let open = || Ok(Driver(unsafe { Display::new(AppKitDisplayHandle::new().into()) }?));
        vec![("CGL".to_owned(), open)]
    }

    pub(super) fn display(&self) -> &Display {
        &self.0
    }

    pub(super) fn complete(
        &self,
        template: ConfigTemplateBuilder,
        attributes: ContextAttributesBuilder,
    ) -> (ConfigTemplate, ContextAttributes) {
        (template.build(), attributes.build(None))
    }
}
