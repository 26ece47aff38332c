//! `KHR_materials_diffuse_transmission`, against its specification's formulas.

use std::f32::consts::PI;

use serde_json::{Value, json};
use trefoil::prelude::*;
use trefoil_tests::gltf::Gltf;

use super::staged;
use crate::support::{Canvas, middle};

const NAME: &str = "KHR_materials_diffuse_transmission";

/// A grey square with no gloss, which lets 0.6 of its light through, tinted orange.
fn leaf() -> Gltf {
    let mut file = Gltf::square();
    file.json["extensionsRequired"] = json!([NAME]);
    file.json["materials"][0] = json!({
        "doubleSided": true,
        "pbrMetallicRoughness": { "baseColorFactor": [0.5, 0.5, 0.5, 1], "metallicFactor": 0 },
        "extensions": {
            NAME: { "diffuseTransmissionFactor": 0.6, "diffuseTransmissionColorFactor": [1, 0.5, 0] },
            "KHR_materials_specular": { "specularFactor": 0 },
        },
    });
    file
}

fn extensions(file: &mut Gltf) -> &mut Value {
    &mut file.json["materials"][0]["extensions"]
}

fn sun(from: Vec3) -> Node {
    Light::directional(Color::WHITE, PI).at(from)
}

/// Asks for this linear colour, of the material as it is and with a patch, which takes it through the chunks.
#[track_caller]
fn assert_shows(canvas: &mut Canvas, file: &Gltf, light: impl Fn(&mut Scene, NodeId), expected: [f32; 3]) {
    let encoded = expected.map(|c| 255.0 * if c < 0.003_130_8 { 12.92 * c } else { 1.055 * c.powf(1.0 / 2.4) - 0.055 });
    for is_patched in [false, true] {
        let (mut scene, top) = staged(&file.model());
        if is_patched {
            scene.set_hooks(top, "#pragma after <begin_vertex>\ntransformed.y *= 1.0;").unwrap();
        }
        light(&mut scene, top);
        let found = middle(&canvas.draw(|frame| frame.draw_scene(&mut scene)));
        assert_eq!(canvas.messages(), [] as [String; 0]);
        assert!(found.iter().zip(encoded).all(|(&a, b)| (f32::from(a) - b).abs() < 2.5), "{found:?}, not {encoded:?}");
    }
}

#[test]
fn light_from_behind_comes_through_and_less_is_reflected() {
    let (canvas, file) = (&mut Canvas::new(), &leaf());
    assert_shows(canvas, file, |scene, _| _ = scene.add(sun(Vec3::Z)), [0.2; 3]);
    assert_shows(canvas, file, |scene, _| _ = scene.add(sun(Vec3::NEG_Z)), [0.6, 0.3, 0.0]);
    assert_shows(canvas, file, |scene, _| _ = scene.add(sun(vec3(3_f32.sqrt(), 0.0, -1.0))), [0.3, 0.15, 0.0]);
    let bulb = || Light::point(Color::WHITE, 16.0 * PI).at(Vec3::NEG_Z * 4.0);
    assert_shows(canvas, file, |scene, _| _ = scene.add(bulb()), [0.6, 0.3, 0.0]);
    let sky = Texture::new(Image::from_fn(8, 4, |_, _| [255; 4]).unwrap());
    assert_shows(canvas, file, |scene, _| scene.surroundings.environment = Some(sky.clone()), [0.8, 0.5, 0.2]);
}

#[test]
fn a_leaf_is_shadowed_by_others_and_not_by_itself() {
    let (canvas, file) = (&mut Canvas::new(), &leaf());
    let sun = || Light::directional(Color::WHITE, PI).with_shadow().at(vec3(4.0, 0.0, -3.0));
    assert_shows(canvas, file, |scene, _| _ = scene.add(sun()), [0.36, 0.18, 0.0]);
    let blocker = Node::mesh(&Geometry::cube(0.8), &Material::basic()).at(vec3(2.0, 0.0, -1.5));
    assert_shows(canvas, file, |scene, _| _ = [sun(), blocker.clone()].map(|node| scene.add(node)), [0.0; 3]);
}

#[test]
fn textures_metal_a_volume_and_a_clip_change_it() {
    let (canvas, behind) = (&mut Canvas::new(), |scene: &mut Scene, _| _ = scene.add(sun(Vec3::NEG_Z)));
    let mut file = leaf();
    // 188 is a half in sRGB.
    let texture = json!({ "index": file.texture(&Image::from_fn(1, 1, |_, _| [188, 255, 255, 51]).unwrap()) });
    extensions(&mut file)[NAME]["diffuseTransmissionTexture"] = texture.clone();
    extensions(&mut file)[NAME]["diffuseTransmissionColorTexture"] = texture;
    assert_shows(canvas, &file, behind, [0.06, 0.06, 0.0]);

    let mut file = leaf();
    file.json["materials"][0]["pbrMetallicRoughness"]["metallicFactor"] = 1.into();
    assert_shows(canvas, &file, behind, [0.0; 3]);

    let mut file = leaf();
    extensions(&mut file)["KHR_materials_volume"] =
        json!({ "thicknessFactor": 1, "attenuationDistance": 1, "attenuationColor": [0.5, 1, 1] });
    file.json["nodes"][0]["scale"] = json!([2, 2, 2]);
    assert_shows(canvas, &file, behind, [0.15, 0.3, 0.0]);

    let mut file = leaf();
    extensions(&mut file)[NAME]["diffuseTransmissionFactor"] = 0.into();
    file.clip("Thin", &format!("/materials/0/extensions/{NAME}/diffuseTransmissionFactor"), "SCALAR", &[0.0, 1.0]);
    let playing = |scene: &mut Scene, top| {
        behind(scene, top);
        scene.play(top, "Thin").unwrap().seek(0.5).pause();
    };
    assert_shows(canvas, &file, playing, [0.5, 0.25, 0.0]);
}
