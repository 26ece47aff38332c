//! The programs that are measured, each as a user would write it.

use std::time::Instant;

use trefoil::Source;
use trefoil::prelude::*;

pub const SHADER: &str = "edited.frag";
const FRAMES: usize = 600;

/// Fills a window of the default size with a shader from a file.
pub fn watch(rests: bool) -> trefoil::Result<()> {
    let (plane, material) = (Geometry::plane(99.0, 99.0), Material::shader(Shader::fragment(Source::load(SHADER)?)));
    let app = App::new("watch").samples(1);
    (if rests { app.on_demand() } else { app }).run(move |frame| {
        frame.draw(&plane, &material, Vec3::ZERO);
    })
}

/// Prints the median milliseconds from one frame to the next. The frame is tiny, so that any overhead shows.
pub fn cubes(panel: bool) -> trefoil::Result<()> {
    let (cube, material) = (Geometry::cube(0.1), Material::shader(shader!("tint.frag")).with("tint", Color::ORANGE));
    let mut starts = Vec::new();
    App::new("cubes").size(64, 64).samples(1).vsync(false).run(move |frame| {
        starts.push(Instant::now());
        for index in 0..100 {
            frame.draw(&cube, &material, Quat::from_rotation_y(frame.time() + index as f32) * Vec3::X);
        }
        if panel {
            #[cfg(feature = "built-in")]
            frame.sliders();
        }
        if starts.len() == FRAMES {
            let gaps = starts.windows(2).map(|pair| (pair[1] - pair[0]).as_secs_f64() * 1e3);
            println!("{}", crate::spread(gaps.collect())[1]);
            frame.exit();
        }
    })
}
