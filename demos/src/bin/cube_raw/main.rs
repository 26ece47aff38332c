//! The cube again, from a raw shader with its own names and 36 interleaved vertices.

use trefoil::prelude::*;

const FACES: [(Vec3, [f32; 3]); 6] = [
    (Vec3::X, [1.0, 0.36, 0.42]),
    (Vec3::NEG_X, [0.2, 0.85, 0.75]),
    (Vec3::Y, [1.0, 0.82, 0.35]),
    (Vec3::NEG_Y, [0.6, 0.42, 1.0]),
    (Vec3::Z, [0.25, 0.6, 1.0]),
    (Vec3::NEG_Z, [1.0, 0.55, 0.25]),
];

fn main() -> trefoil::Result<()> {
    let mut numbers = Vec::new();
    for (out, color) in FACES {
        let across = vec3(out.z, out.x, out.y);
        let up = out.cross(across);
        // Two triangles, each counter-clockwise as seen from outside.
        for (x, y) in [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)] {
            numbers.extend((0.65 * (out + x * across + y * up)).to_array());
            numbers.extend(color.map(|channel| channel * (0.88 + 0.06 * (x + y))));
        }
    }
    let cube = Geometry::new().with_interleaved(&numbers, &[("a_position", 3), ("a_color", 3)]);
    let material = Material::shader(shader!("cube_raw.vert", "cube_raw.frag").raw());

    App::new("cube_raw").framed_camera(Camera::default(), 1.0).orbit().run(move |frame| {
        let (camera, size) = (frame.camera(), frame.size().as_vec2());
        let model = Mat4::from_rotation_y(0.7 * frame.time()) * Mat4::from_rotation_x(0.3 * frame.time());
        let to_clip = camera.projection.matrix(size.x / size.y) * camera.view_matrix() * model;
        frame.draw(&cube, &material, Vec3::ZERO).set("u_matrix", to_clip);
    })
}
