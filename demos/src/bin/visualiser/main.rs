//! A music visualiser: one spectrum moves a ring of bars through draws, and an orb through a texture.

use std::f32::consts::TAU;

use trefoil::prelude::*;
use trefoil::shapes::Sphere;

const BANDS: usize = 48;

/// Stands in for the FFT of real sound: a drum on each beat, a tune that wanders, and cymbals between.
fn spectrum(time: f32) -> [f32; BANDS] {
    let beat = |offset: f32| (-4.0 * (2.0 * time + offset).fract()).exp();
    let note = 0.45 + 0.2 * (1.7 * (4.0 * time).floor()).sin();
    std::array::from_fn(|band| {
        let peak = |centre: f32, width: f32| (-((band as f32 / BANDS as f32 - centre) / width).powi(2)).exp();
        let grain = 0.8 + 0.2 * (2.3 * band as f32 + 9.0 * time).sin();
        grain * (0.1 + beat(0.0) * peak(0.05, 0.16) + 0.7 * peak(note, 0.09) + 0.7 * beat(0.5) * peak(0.85, 0.15))
    })
}

fn main() -> trefoil::Result<()> {
    let mut levels = [0.0_f32; BANDS];
    let texture = Texture::data(BANDS as u32, 1, Format::R16Float, &levels)?.with_filter(Filter::Linear);
    let orb = Sphere { radius: 0.7, width_segments: 96, height_segments: 96, ..Sphere::default() }.build()?;
    let plasma = Material::shader(shader!("orb.vert", "orb.frag")).with("uSpectrum", &texture);
    let (bar, neon) = (Geometry::cuboid(0.06, 1.0, 0.06), Material::basic());

    let camera = Camera::perspective(40.0).at(vec3(0.0, 2.4, 5.0)).looking_at(vec3(0.0, 0.2, 0.0));
    App::new("visualiser").framed_camera(camera, 1.5).orbit().run(move |frame| {
        // Levels jump up at once, and fall slowly.
        for (level, now) in levels.iter_mut().zip(spectrum(frame.time())) {
            *level = now.max(*level - 1.5 * frame.delta());
        }
        texture.set_data(&levels)?;
        frame.draw(&orb, &plasma, vec3(0.0, 0.6, 0.0));
        for (index, &level) in levels.iter().chain(levels.iter().rev()).enumerate() {
            let share = (index as f32 + 0.5) / (2 * BANDS) as f32;
            let turn = Quat::from_rotation_y(TAU * share);
            let glow = Color::hsl(0.5 + (share - 0.5).abs(), 1.0, 0.55) * (0.4 + 2.5 * level);
            frame
                .draw(&bar, &neon, (turn * vec3(0.0, 0.6 * level, -2.0), turn, vec3(1.0, 1.2 * level, 1.0)))
                .set("color", glow);
        }
        frame.post(Bloom::default());
        Ok(())
    })
}
