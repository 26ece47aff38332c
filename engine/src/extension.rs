//! How work such as hot reload joins an `App`'s loop, without knowing of `App`.

use crate::{Frame, Renderer};

/// Work that the engine adds to every frame, such as a panel or hot reload.
pub(crate) trait Extension {
    /// Before the camera's controls and the user's code.
    fn before(&mut self, _frame: &mut Frame) {}

    /// After the user's code, while the frame can still be drawn to.
    fn after(&mut self, _frame: &mut Frame) {}

    /// After the frame was rendered. On the web the renderer is a new one after each loss of the context.
    fn rendered(&mut self, _frame: &mut Frame, _renderer: &mut Renderer) {}

    /// Whether a program that draws on demand needs a frame. A window asks this 25 times a second.
    fn is_stale(&mut self) -> bool {
        false
    }
}
