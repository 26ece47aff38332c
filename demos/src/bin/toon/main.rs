//! A toon shader on a running character, or on any glTF model whose path you give it.

use trefoil::prelude::*;

fn main() -> trefoil::Result<()> {
    let model = Model::load(std::env::args_os().nth(1).unwrap_or("assets/red_panda.glb".into()))?;
    let mut scene = Scene::new();
    scene.surroundings.background = Some(Color::hex(0x8fd3e8).into());
    let figure = scene.add(&model);
    scene.set_material(figure, Material::shader(shader!("toon.vert", "toon.frag")).with_vertex_colors(true))?;
    if model.clips().len() > 0 {
        scene.play(figure, 0)?;
    }
    let view = Camera::perspective(30.0).at(vec3(0.8, 0.25, 1.0)).looking_at(Vec3::ZERO);
    let camera = scene.framing(figure, view, 0.7)?;
    App::new("toon").framed_camera(camera, 1.0).orbit().run(move |frame| frame.draw_scene(&mut scene))
}
