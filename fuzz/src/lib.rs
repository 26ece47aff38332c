//! What the targets for models and scenes share.

use trefoil::prelude::*;
use trefoil::{Limits, Loader, Ray};

/// Its limits are low enough that what they let through is quick.
pub fn loader() -> Loader {
    let mut limits = Limits::default();
    limits.decoded_bytes = 8 << 20;
    Loader::new().limits(limits)
}

pub fn read_and_use(loader: &Loader, bytes: &[u8]) {
    if let Ok(model) = loader.model_from_bytes(bytes) {
        let mut scene = Scene::new();
        scene.add(model);
        exercise(&mut scene);
    }
}

/// Does all that can be done to a scene with no GL.
pub fn exercise(scene: &mut Scene) {
    let Some(top) = scene.roots().next() else { return };
    for step in 0..8 {
        _ = scene.cross_fade(top, step, 0.5).map(|mut playback| _ = playback.seek(0.3));
        _ = scene.set_variant(top, step);
        scene.animate(step as f32 * 0.2);
    }
    // Recording a frame poses the skins and sorts the meshes into batches.
    Frame::new().draw_scene(scene);
    _ = scene.set_material(top, Material::shader(Shader::fragment("void main() {}")));
    Frame::new().draw_scene(scene);
    _ = scene.find_camera(top, 0).and_then(|camera| scene.camera(camera));
    _ = scene.framing(top, Camera::default(), 1.0);
    scene.pick(Ray::new(vec3(0.1, 0.2, 5.0), Vec3::NEG_Z));
}
