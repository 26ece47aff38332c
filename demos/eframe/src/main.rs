//! trefoil inside another program: it draws a part of an eframe window, with eframe's own `glow::Context`.

use std::sync::Arc;

use eframe::egui::mutex::Mutex;
use eframe::egui::{self, PaintCallbackInfo};
use eframe::egui_glow::{CallbackFn, Painter};
use trefoil::glam::ivec2;
use trefoil::prelude::*;
use trefoil::{Output, Renderer};

fn main() -> eframe::Result {
    let options = eframe::NativeOptions { depth_buffer: 24, stencil_buffer: 8, multisampling: 4, ..Default::default() };
    eframe::run_native(
        "trefoil in eframe",
        options,
        Box::new(|creation| {
            let renderer = Renderer::new(creation.gl.clone().ok_or("eframe is not using glow")?)?;
            let (knot, material) = (Geometry::torus_knot(0.6, 0.2), Material::standard().with("color", Color::ORANGE));
            let view = View { renderer, frame: Frame::new(), knot, material, angle: 0.0, roughness: 0.3 };
            Ok(Box::new(Program(Arc::new(Mutex::new(view)))))
        }),
    )
}

/// Shared with the callback, which egui runs later, when it paints.
struct Program(Arc<Mutex<View>>);

struct View {
    renderer: Renderer,
    frame: Frame,
    knot: Geometry,
    material: Material,
    angle: f32,
    roughness: f32,
}

impl eframe::App for Program {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        egui::CentralPanel::default().show(ui, |ui| {
            let mut view = self.0.lock();
            ui.add(egui::Slider::new(&mut view.roughness, 0.0..=1.0).text("roughness"));
            ui.label("Drag the knot to turn it.");
            let (rect, response) = ui.allocate_exact_size(ui.available_size(), egui::Sense::drag());
            view.angle += 0.01 * response.drag_delta().x;

            let view = self.0.clone();
            let callback = Arc::new(CallbackFn::new(move |info, painter| view.lock().paint(&info, painter)));
            ui.painter().add(egui::PaintCallback { rect, callback });
        });
    }
}

impl View {
    fn paint(&mut self, info: &PaintCallbackInfo, painter: &Painter) {
        let place = info.viewport_in_pixels();
        self.frame.begin(ivec2(place.width_px, place.height_px).as_uvec2(), 0.0);
        self.frame.draw(&self.knot, &self.material, Quat::from_rotation_y(self.angle)).set("roughness", self.roughness);

        let corner = ivec2(place.left_px, place.from_bottom_px);
        let output = Output::Framebuffer { framebuffer: painter.intermediate_fbo(), corner };
        let failure = self.renderer.render(&mut self.frame, output).err();
        failure.into_iter().chain(self.renderer.take_errors()).for_each(|error| eprintln!("{error}"));
    }
}
