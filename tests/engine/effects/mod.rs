//! The supplied effects.

mod focus;
mod grade;
mod occlusion;
mod outline;
mod public;

use trefoil::prelude::*;

/// Draws a picture in which nothing may go wrong.
#[track_caller]
fn draw(headless: &mut Headless, code: impl FnOnce(&mut Frame)) -> Image {
    let picture = headless.frame(code).unwrap();
    let errors = headless.renderer().take_errors();
    assert!(errors.is_empty(), "{errors:?}");
    picture
}
