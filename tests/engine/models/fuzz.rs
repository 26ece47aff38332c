//! No file, however damaged, makes a reader panic, hang or run away with memory; nor does using what it read.

use serde_json::json;
use trefoil::prelude::*;
use trefoil::{Limits, Loader, Ray};
use trefoil_tests::fuzz::{self, Random};
use trefoil_tests::gltf::Gltf;

use super::fixture;

/// Low enough that what they let through is quick even without optimisation.
fn loader() -> Loader {
    let mut limits = Limits::default();
    limits.decoded_bytes = 8 << 20;
    Loader::new().limits(limits)
}

fn exercise(scene: &mut Scene) {
    let Some(top) = scene.roots().next() else { return };
    for step in 0..8 {
        _ = scene.cross_fade(top, step, 0.5).map(|mut playback| _ = playback.seek(0.3));
        _ = scene.set_variant(top, step);
        scene.animate(step as f32 * 0.2);
    }
    // Recording a frame poses the skins and sorts the meshes into batches, with no GL.
    Frame::new().draw_scene(scene);
    _ = scene.set_material(top, Material::shader(Shader::fragment("void main() {}")));
    Frame::new().draw_scene(scene);
    _ = scene.find_camera(top, 0).and_then(|camera| scene.camera(camera));
    _ = scene.framing(top, Camera::default(), 1.0);
    scene.pick(Ray::new(vec3(0.1, 0.2, 5.0), Vec3::NEG_Z));
}

/// A file that uses all that the reader knows.
fn everything() -> Gltf {
    let mut file = Gltf::flag();
    let texture = file.texture(&Image::from_fn(2, 2, |x, y| [x as u8, y as u8, 255, 255]).unwrap());
    let moved =
        json!({ "KHR_texture_transform": { "offset": [0.5, 0], "rotation": 1, "scale": [2, 2], "texCoord": 1 } });
    file.json["materials"] = json!([
        { "pbrMetallicRoughness": { "baseColorFactor": [1, 1, 1, 1], "baseColorTexture": { "index": texture, "extensions": moved } },
          "normalTexture": { "index": texture, "scale": 2 }, "alphaMode": "MASK", "extras": { "a": 1 },
          "extensions": { "KHR_materials_transmission": { "transmissionFactor": 1 }, "KHR_materials_sheen": {} } },
        { "extensions": { "KHR_materials_pbrSpecularGlossiness": { "diffuseTexture": { "index": texture } } } },
    ]);
    let sparse = json!({ "count": 1, "indices": { "bufferView": 3, "componentType": 5121 }, "values": { "bufferView": 0, "byteOffset": 4 } });
    let colors = file.push(
        "accessors",
        json!({ "componentType": 5123, "normalized": true, "type": "VEC4", "count": 4, "sparse": sparse }),
    );
    file.json["bufferViews"][1]["byteStride"] = 12.into();
    file.primitive()["attributes"]["COLOR_0"] = colors.into();
    file.primitive()["attributes"]["TEXCOORD_1"] = 2.into();
    file.primitive()["extensions"] =
        json!({ "KHR_materials_variants": { "mappings": [{ "material": 1, "variants": [0] }] } });
    let strip = json!({ "attributes": { "POSITION": 0, "TEXCOORD_0": 2, "_OWN": 1 }, "mode": 5, "material": 0, "targets": [{ "POSITION": 1 }] });
    file.push(
        "meshes",
        json!({ "weights": [0.5], "primitives": [strip, { "attributes": { "POSITION": 0 }, "mode": 0 }] }),
    );
    let identity = Mat4::IDENTITY.to_cols_array();
    file.json["skins"][0]["inverseBindMatrices"] = file.floats("MAT4", &identity.repeat(2)).into();
    let instances = json!({ "attributes": { "TRANSLATION": 0, "ROTATION": colors, "SCALE": 1, "_COLOR_0": 1 } });
    file.push(
        "nodes",
        json!({ "mesh": 1, "matrix": identity, "extensions": { "EXT_mesh_gpu_instancing": instances } }),
    );
    file.push("nodes", json!({ "camera": 0, "rotation": [0, 0, 0, 1], "scale": [1, -1, 1], "extensions": { "KHR_lights_punctual": { "light": 0 } } }));
    file.push("cameras", json!({ "type": "perspective", "perspective": { "yfov": 1, "znear": 1, "zfar": 9 } }));
    file.json["extensions"] = json!({
        "KHR_lights_punctual": { "lights": [{ "type": "spot", "spot": { "outerConeAngle": 1 } }] },
        "KHR_materials_variants": { "variants": [{ "name": "old" }] },
    });
    (file.json["scene"], file.json["scenes"]) = (0.into(), json!([{ "nodes": [0, 1, 3, 4] }]));
    let cubic = file.clip("", "/nodes/1/rotation", "VEC4", &[0.0, 0.6, 0.0, 0.8].repeat(6));
    file.json["animations"][cubic]["samplers"][0]["interpolation"] = "CUBICSPLINE".into();
    let offset = "/materials/0/pbrMetallicRoughness/baseColorTexture/extensions/KHR_texture_transform/offset";
    for pointer in [
        offset,
        "/materials/0/normalTexture/scale",
        "/meshes/1/weights/0",
        "/cameras/0/perspective/yfov",
        "/extensions/KHR_lights_punctual/lights/0/range",
    ] {
        file.clip("", pointer, "VEC2", &[0.0, 1.0, 2.0, 3.0]);
    }
    file
}

#[test]
fn gltf_survives_fuzzing() {
    assert!(everything().model().warnings().is_empty());
    let mut seeds = vec![everything().text(), everything().text(), everything().glb(), Gltf::flag().text()];
    seeds.extend(["grid_draco.gltf", "grid_meshopt.gltf"].map(|name| std::fs::read(fixture(name)).unwrap()));
    let mutate = |random: &mut Random, input: &[u8], donor: &[u8]| match input.starts_with(b"glTF") {
        true => fuzz::bytes(random, input, donor),
        false => fuzz::json(random, input, donor),
    };
    fuzz::run("gltf", &seeds, mutate, |bytes| {
        let Ok(model) = loader().model_from_bytes(bytes) else { return false };
        let mut scene = Scene::new();
        scene.add(model);
        exercise(&mut scene);
        true
    });
}

#[test]
fn three_json_survives_fuzzing() {
    let cases = trefoil_tests::cases::parity().into_iter().filter(|case| case.input.ends_with(".json"));
    let files = cases.map(|case| std::fs::read(case.folder.join(case.input)).unwrap());
    let mut seeds: Vec<_> = files.filter(|bytes| bytes.len() < 20_000).collect();
    seeds.extend(vec![super::animation::three_json().to_string().into_bytes(); 20]);
    fuzz::run("three-json", &seeds, fuzz::json, |bytes| {
        loader().three_scene_from_bytes(bytes).map(|mut read| exercise(&mut read.scene)).is_ok()
    });
}
