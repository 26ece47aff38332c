//! Sliders and widgets over the picture, through egui, and the viewer that is made of them.

mod comment;
mod events;
mod knobs;
mod paint;
mod sliders;
#[cfg(all(feature = "reload", not(target_arch = "wasm32")))]
mod viewer;
mod widgets;

#[cfg(all(feature = "reload", not(target_arch = "wasm32")))]
pub use viewer::Viewer;

pub use self::knobs::Knob;
use self::sliders::Sliders;
use self::widgets::Widgets;
use crate::Frame;

/// In points. In a narrower window the sliders would cover the middle, where the subject is.
const ROOM_FOR_SLIDERS: f32 = 720.0;

impl Frame {
    /// Shows a panel with a control for each uniform of yours, each property of a built-in material, and each light.
    ///
    /// A comment gives a slider its range and its default: `uniform float speed; // 0..5 = 1.5`. A `vec3` or `vec4`
    /// with `color` or `tint` in its name or comment gets a colour picker. A control [sets](crate::Material::set) the
    /// material's value, which survives a hot reload. One button copies the values as Rust, and one resets them.
    /// In a narrow window it starts folded.
    pub fn sliders(&mut self) {
        self.sliders_with(|_| ());
    }

    /// Shows the [`sliders`](Self::sliders), under widgets of your own.
    ///
    /// ```
    /// # use trefoil::prelude::*;
    /// # let mut spinning = true;
    /// # Headless::new(64, 64)?.render(|frame| {
    /// frame.sliders_with(|ui| {
    ///     ui.checkbox(&mut spinning, "spin");
    /// });
    /// # })?;
    /// # Ok::<(), trefoil::Error>(())
    /// ```
    pub fn sliders_with(&mut self, widgets: impl FnOnce(&mut egui::Ui)) {
        self.with_addon(|sliders: &mut Sliders, _| sliders.is_wanted = true);
        let context = self.egui();
        let corner = context.content_rect().right_top() + egui::vec2(-8.0, 8.0);
        // A narrow screen has a window of its own, so each keeps its place and its fold.
        let is_narrow = self.host.is_on_screen && context.content_rect().width() < ROOM_FOR_SLIDERS;
        let id = egui::Id::unique(("sliders", is_narrow));
        let window = egui::Window::new("Sliders").id(id).pivot(egui::Align2::RIGHT_TOP).default_pos(corner);
        // egui gives a folded window that sizes itself no width at all.
        let was_open = context.data(|data| data.get_temp(id)).unwrap_or(!is_narrow);
        let window = if was_open { window.auto_sized() } else { window.resizable(false) };
        let shown = window.default_open(!is_narrow).show(&context, |ui| {
            egui::ScrollArea::vertical().max_height(context.content_rect().height() - 64.0).show(ui, |ui| {
                widgets(ui);
                self.with_addon(|sliders: &mut Sliders, _| sliders.show(ui));
            });
        });
        context.data_mut(|data| _ = data.insert_temp(id, shown.is_some_and(|shown| shown.inner.is_some())));
    }

    /// This frame's egui context, for windows of your own. They are drawn over the picture and its post effects,
    /// and neither a click on one nor a key typed into one reaches [`input`](Self::input) or the camera's controls.
    pub fn egui(&mut self) -> egui::Context {
        self.with_addon(|widgets: &mut Widgets, frame| widgets.open(frame))
    }
}
