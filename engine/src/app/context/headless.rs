//! A context with no window.

use std::sync::Arc;

use glutin::config::{ConfigSurfaceTypes, ConfigTemplateBuilder};
use glutin::context::PossiblyCurrentGlContext;
use glutin::display::GlDisplay;

use super::offscreen::{Context, Driver};
use super::{Api, Attempt, Failures, stopped};
use crate::Result;

/// A context that draws only into offscreen targets. It stays on the thread that made it.
pub(crate) struct HeadlessContext {
    gl: Arc<glow::Context>,
    context: Context,
    /// Declared last, since it must outlive the context.
    _driver: Driver,
}

impl HeadlessContext {
    /// Makes a context, on a real GPU if there is one, and leaves it current.
    pub(crate) fn new() -> Result<Self> {
        let apis = Api::wanted()?;
        let mut failures = Failures::default();
        for (name, open) in Driver::candidates() {
            let Some(driver) = failures.note(&name, open()) else { continue };
            for &api in apis {
                if let Some((context, gl)) = failures.note(format_args!("{api} on {name}"), create(&driver, api)) {
                    return Ok(Self { gl, context, _driver: driver });
                }
            }
        }
        Err(failures.into_error())
    }

    pub(crate) fn gl(&self) -> Arc<glow::Context> {
        self.gl.clone()
    }

    /// Call this before any use of [`Self::gl`], deletions too: another context may have taken the thread since.
    pub(crate) fn make_current(&self) -> Result<()> {
        self.context.make_current_surfaceless().map_err(stopped)
    }
}

impl Drop for HeadlessContext {
    fn drop(&mut self) {
        // A driver frees a context only once it is no longer current.
        if self.context.is_current() {
            let _ = self.context.make_not_current_in_place();
        }
    }
}

fn create(driver: &Driver, api: Api) -> Attempt<(Context, Arc<glow::Context>)> {
    let template = ConfigTemplateBuilder::new()
        .with_surface_type(ConfigSurfaceTypes::empty())
        .with_depth_size(0)
        .with_stencil_size(0)
        .with_api(api.config_bits());
    let (template, attributes) = driver.complete(template, api.attributes());
    // SAFETY: the only native handle in the template or the attributes is the driver's own, which is alive.
    let context = unsafe {
        let config = driver.display().find_configs(template)?.next().ok_or("the driver does not offer it")?;
        driver.display().create_context(&config, &attributes)?
    };
    let context = context.make_current_surfaceless()?;
    // SAFETY: the context has just been made current.
    let gl = unsafe { api.load(driver.display()) }?;
    Ok((context, gl))
}

#[cfg(test)]
mod tests {
    use glow::HasContext;

    use super::*;

    /// Two contexts share no state, and each is reached again by `make_current`.
    fn two_contexts_keep_apart() {
        let (first, second) = (HeadlessContext::new().unwrap(), HeadlessContext::new().unwrap());
        // SAFETY: each call follows `make_current` on its own context.
        unsafe {
            first.make_current().unwrap();
            first.gl().enable(glow::BLEND);
            second.make_current().unwrap();
            assert!(!second.gl().is_enabled(glow::BLEND));
            drop(second);
            first.make_current().unwrap();
            assert!(first.gl().is_enabled(glow::BLEND));
        }
    }

    #[test]
    fn each_thread_can_have_several_contexts() {
        std::thread::scope(|scope| (0..4).for_each(|_| drop(scope.spawn(two_contexts_keep_apart))));
    }
}
