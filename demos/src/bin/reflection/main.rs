//! A chrome knot that reflects a cube map, which is painted here in a few lines.

use trefoil::prelude::*;
use trefoil::shapes::TorusKnot;

const SIDE: u32 = 384;

/// What is seen in a direction: an evening sky over a tiled floor.
fn view(ray: Vec3) -> Vec3 {
    let horizon = vec3(1.0, 0.74, 0.55);
    if ray.y >= 0.0 {
        let sun = ray.dot(vec3(-0.6, 0.48, 0.64)).max(0.0).powi(120);
        return horizon.lerp(vec3(0.12, 0.3, 0.72), ray.y.powf(0.6)) + sun;
    }
    let tile = (4.0 * ray.x / ray.y).sin() * (4.0 * ray.z / ray.y).sin();
    let floor = vec3(0.08, 0.1, 0.25).lerp(vec3(0.5, 0.22, 0.38), (0.5 + 20.0 * ray.y * ray.y * tile).clamp(0.0, 1.0));
    floor.lerp(horizon, (7.0 * ray.y).exp())
}

/// One face, from the directions of its middle, its rows and its columns.
fn face(middle: Vec3, across: Vec3, down: Vec3) -> trefoil::Result<Image> {
    Image::from_fn(SIDE, SIDE, |x, y| {
        let place = (vec2(x as f32, y as f32) + 0.5) * 2.0 / SIDE as f32 - 1.0;
        let color = view((middle + place.x * across + place.y * down).normalize());
        color.extend(1.0).to_array().map(|channel| (255.0 * channel) as u8)
    })
}

fn main() -> trefoil::Result<()> {
    let [x, y, z] = Vec3::AXES;
    // A cube map is seen from inside, so its x is mirrored.
    let faces =
        [face(-x, -z, -y)?, face(x, z, -y)?, face(y, -x, z)?, face(-y, -x, -z)?, face(z, -x, -y)?, face(-z, x, -y)?];
    let sky = Texture::cube(faces)?.with_srgb(true);
    let chrome = Material::shader(shader!("reflection.vert", "reflection.frag")).with("uSky", &sky);
    let knot =
        TorusKnot { radius: 0.7, tube: 0.27, tubular_segments: 256, radial_segments: 40, ..TorusKnot::default() };
    let knot = knot.build()?;

    let camera = Camera::perspective(50.0).at(vec3(0.0, 0.4, 3.5)).looking_at(Vec3::ZERO);
    App::new("reflection").framed_camera(camera, 1.0).orbit().run(move |frame| {
        frame.surroundings().background = Some(Background::Panorama(sky.clone()));
        frame.draw(&knot, &chrome, Quat::from_rotation_y(0.3 * frame.time()));
    })
}
