//! The built-in materials, in the studio light that a picture gets when it has none of its own.

use trefoil::prelude::*;
use trefoil::shapes::TorusKnot;

fn main() -> trefoil::Result<()> {
    let paint = |material: Material, hex| material.with("color", Color::hex(hex));
    let materials = [
        paint(Material::basic(), 0x6fd0ff),
        Material::normal(),
        paint(Material::matcap(), 0xffc9a8),
        paint(Material::toon(), 0xff8a3c),
        paint(Material::lambert(), 0x58b890),
        paint(Material::phong(), 0x4070e8).with("shininess", 90.0).with("specular", Color::GRAY),
        paint(Material::standard(), 0xffc860).with("metalness", 1.0).with("roughness", 0.25),
        paint(Material::standard(), 0xe8e0d8).with("roughness", 0.6).with("flatShading", true),
        paint(Material::physical(), 0xb00820).with("clearcoat", 1.0),
        paint(Material::physical(), 0x381060).with("sheen", 1.0).with("sheenColor", Color::hex(0xff90e0)),
        paint(Material::physical(), 0xa0a0a0).with("metalness", 1.0).with("roughness", 0.2).with("iridescence", 1.0),
        paint(Material::physical(), 0xc8fff0).with("transmission", 1.0).with("roughness", 0.1).with("thickness", 0.3),
    ];
    let knot =
        TorusKnot { radius: 0.3, tube: 0.115, tubular_segments: 96, radial_segments: 16, ..TorusKnot::default() };
    let knot = knot.build()?;

    let camera = Camera::perspective(25.0).at(vec3(0.0, 0.0, 9.2)).looking_at(Vec3::ZERO);
    App::new("materials").framed_camera(camera, 1.5).orbit().run(move |frame| {
        frame.surroundings().background = Some(Color::hex(0x394058).into());
        let turn = Quat::from_rotation_y(0.4 * frame.time());
        for (index, material) in materials.iter().enumerate() {
            let place = vec3(1.4 * ((index % 4) as f32 - 1.5), 1.27 * (1.0 - (index / 4) as f32), 0.0);
            frame.draw(&knot, material, (place, turn));
        }
    })
}
