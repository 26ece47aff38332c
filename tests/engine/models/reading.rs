//! What the bytes of a file become.

use serde_json::json;
use trefoil::prelude::*;
use trefoil::{LightKind, Loader, Projection};
use trefoil_tests::gltf::Gltf;

use super::{assert_near, first_mesh, fixture, staged};

fn mesh(file: &Gltf) -> (Geometry, Material) {
    let (scene, top) = staged(&file.model());
    first_mesh(&scene, top)
}

fn items(geometry: &Geometry, name: &str) -> Vec<Vec4> {
    geometry.attribute(name).unwrap_or_else(|| panic!("no {name}")).iter().collect()
}

fn white() -> Image {
    Image::from_fn(1, 1, |_, _| [255; 4]).unwrap()
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let file = Gltf::square();
    let pretty = format!("{:#}", serde_json::from_slice::<serde_json::Value>(&file.text()).unwrap());
    let from_windows = format!("\u{feff}{}", pretty.replace('\n', "\r\n")).into_bytes();
    let loose =
        pretty.replace("\"count\": 4", "\"count\": 4.0").replace("\"mesh\": 0", "\"mesh\": 0e0, \"skin\": null");
    for bytes in [file.text(), file.glb(), from_windows, loose.into_bytes()] {
        let (scene, top) = staged(&Model::from_bytes(&bytes).unwrap());
        let geometry = first_mesh(&scene, top).0;
        assert_eq!(geometry.indices().unwrap(), [0, 1, 2, 2, 1, 3]);
        assert_eq!(items(&geometry, "position")[3], vec4(1.0, 1.0, 0.0, 1.0));
    }
}

#[test]
fn accessors_may_be_strided_normalised_and_sparse() {
    let mut file = Gltf::square();
    let colors = file.accessor(5120, "VEC3", 4, &[127, 0, 0, 9, 0, 127, 0, 9, 0, 0, 128, 9, 0, 0, 0, 9]);
    let view = file.json["accessors"][colors]["bufferView"].as_u64().unwrap() as usize;
    file.json["bufferViews"][view]["byteStride"] = 4.into();
    let sparse = json!({
        "count": 1,
        "indices": { "bufferView": file.view(&[3]), "componentType": 5121 },
        "values": { "bufferView": file.view(&[127, 127, 127]) },
    });
    (file.json["accessors"][colors]["normalized"], file.json["accessors"][colors]["sparse"]) = (true.into(), sparse);
    file.primitive()["attributes"]["COLOR_0"] = colors.into();
    let expected = [Vec3::X, Vec3::Y, Vec3::NEG_Z, Vec3::ONE].map(|color| color.extend(1.0));
    assert_eq!(items(&mesh(&file).0, "color"), expected);
    assert!(mesh(&file).1.vertex_colors());

    // A primitive that uses only some of the vertices keeps only those.
    file.primitive()["indices"] = file.accessor(5121, "SCALAR", 3, &[3, 0, 2]).into();
    assert_eq!(mesh(&file).0.indices().unwrap(), [2, 0, 1]);
    assert_eq!(items(&mesh(&file).0, "color"), [expected[0], expected[2], expected[3]]);
}

#[test]
fn strips_and_fans_keep_their_winding() {
    for (mode, expected) in [(5, [0, 1, 2, 1, 3, 2]), (6, [1, 2, 0, 2, 3, 0])] {
        let mut file = Gltf::square();
        (file.primitive()["mode"], file.primitive()["indices"]) = (mode.into(), json!(null));
        assert_eq!(mesh(&file).0.indices().unwrap(), expected);
    }
}

#[test]
fn missing_normals_are_flat_and_missing_tangents_follow_the_normal_map() {
    let mut file = Gltf::square();
    file.primitive()["attributes"].as_object_mut().unwrap().remove("NORMAL");
    assert_eq!(items(&mesh(&file).0, "normal"), [vec4(0.0, 0.0, 1.0, 1.0); 6]);
    assert!(mesh(&file).0.attribute("tangent").is_none());

    let mut file = Gltf::square();
    file.json["materials"][0]["normalTexture"] = json!({ "index": file.texture(&white()) });
    assert_eq!(items(&mesh(&file).0, "tangent"), [vec4(1.0, 0.0, 0.0, 1.0); 4]);
    file.json["materials"][0]["normalTexture"]["extensions"] = json!({ "KHR_texture_transform": { "scale": [-1, 1] } });
    assert_eq!(items(&mesh(&file).0, "tangent"), [vec4(-1.0, 0.0, 0.0, -1.0); 4]);
}

#[test]
fn compressed_meshes_decode() {
    for name in ["grid_draco.gltf", "grid_meshopt.gltf"] {
        let (scene, top) = staged(&Model::load(fixture(name)).unwrap());
        assert_near(scene.bounds(top).unwrap().max, vec3(4.0, 4.0, 0.0));
        assert_eq!(items(&first_mesh(&scene, top).0, "normal").len(), 96, "{name}");
        assert_near(scene.pick(trefoil::Ray::new(vec3(3.2, 1.4, 1.0), Vec3::NEG_Z)).unwrap().normal, Vec3::Z);
    }
}

#[test]
fn custom_attributes_and_extras_reach_the_user() {
    let mut file = Gltf::square();
    file.primitive()["attributes"]["_HEAT"] = file.floats("SCALAR", &[1.0, 2.0, 3.0, 4.0]).into();
    file.json["nodes"][0]["extras"] = json!({ "health": 3 });
    file.json["meshes"][0]["extras"] = json!({ "health": 1, "mass": 2 });
    file.json["materials"][0]["extras"] = json!({ "sound": "clang" });
    let (scene, top) = staged(&file.model());
    for name in ["_HEAT", "_heat"] {
        assert_eq!(items(&first_mesh(&scene, top).0, name)[2].x, 3.0);
    }
    let node = scene.node(scene.find("square").unwrap()).unwrap();
    assert_eq!(node.extras(), Some(&json!({ "health": 3, "mass": 2 })));
    assert_eq!(node.material_extras(), Some(&json!({ "sound": "clang" })));
}

#[test]
fn materials_take_three_js_names_and_gltf_defaults() {
    let mut file = Gltf::square();
    file.json["materials"][0] = json!({
        "doubleSided": true, "alphaMode": "MASK",
        "pbrMetallicRoughness": { "baseColorFactor": [0.5, 0.25, 1, 0.75] },
        "extensions": { "KHR_materials_clearcoat": { "clearcoatFactor": 0.5 }, "KHR_materials_iridescence": {} },
    });
    let material = mesh(&file).1;
    let numbers = |name| material.get(name).unwrap().to_numbers();
    assert_eq!(numbers("color"), [0.5, 0.25, 1.0]);
    let singles =
        ["opacity", "metalness", "alphaTest", "clearcoat", "iridescenceThicknessMaximum"].map(|name| numbers(name)[0]);
    assert_eq!(singles, [0.75, 1.0, 0.5, 0.5, 400.0]);
    assert_eq!((material.side(), material.transparent()), (Side::Double, false));
}

#[test]
fn scenes_variants_cameras_and_lights_are_found_by_name() {
    let mut file = Gltf::square();
    file.push("materials", json!({ "name": "red paint", "emissiveFactor": [1, 0, 0] }));
    file.primitive()["extensions"] =
        json!({ "KHR_materials_variants": { "mappings": [{ "material": 1, "variants": [1] }] } });
    file.json["extensions"] = json!({
        "KHR_materials_variants": { "variants": [{ "name": "plain" }, { "name": "red" }] },
        "KHR_lights_punctual": { "lights": [{ "type": "spot", "intensity": 5, "spot": { "innerConeAngle": 0.25, "outerConeAngle": 1 } }] },
    });
    file.push("cameras", json!({ "name": "top", "type": "orthographic", "orthographic": { "xmag": 4, "ymag": 2, "znear": 1, "zfar": 9 } }));
    file.push(
        "nodes",
        json!({ "camera": 0, "translation": [0, 0, 5], "extensions": { "KHR_lights_punctual": { "light": 0 } } }),
    );
    file.json["scenes"] = json!([{ "name": "empty" }, { "name": "full", "nodes": [0, 1] }]);

    let (scene, top) = staged(&file.model());
    assert!(scene.bounds(top).is_err());
    let (mut scene, top) = staged(&file.model().with_scene("full").unwrap());
    let holder = scene.find_camera(top, "top").unwrap();
    let camera = scene.camera(holder).unwrap();
    assert_eq!(camera.position(), Vec3::Z * 5.0);
    assert_eq!(camera.projection, Projection::Orthographic { height: 4.0, aspect: Some(2.0), near: 1.0, far: 9.0 });
    let light = scene.node(holder).unwrap().light().unwrap();
    assert_eq!((light.intensity, light.kind), (5.0, LightKind::Spot { angle: 1.0, penumbra: 0.75 }));

    for (variant, red) in [("red", 1.0), ("plain", 0.0)] {
        scene.set_variant(top, variant).unwrap();
        assert_eq!(first_mesh(&scene, top).1.get("emissive").unwrap().to_numbers()[0], red);
        assert_eq!(scene.parts(top, "red paint").ok(), (red == 1.0).then(|| vec![scene.find("square").unwrap()]));
    }
    assert!(scene.set_variant(top, "plan").unwrap_err().to_string().contains("did you mean `plain`"));
}

#[test]
fn what_exporters_get_harmlessly_wrong_still_loads() {
    let mut file = Gltf::flag();
    // A skeleton outside the scene, a node listed twice, weights that sum to 2, and an extension that is only used.
    file.json["scenes"] = json!([{ "nodes": [0, 0] }]);
    file.json["extensionsUsed"] = json!(["ACME_sparkles"]);
    file.primitive()["attributes"]["WEIGHTS_0"] = file.floats("VEC4", &[0.0, 2.0, 0.0, 0.0].repeat(4)).into();
    let (mut scene, top) = staged(&file.model());
    scene.play(top, "Lift").unwrap().seek(0.5);
    assert_near(scene.bounds(top).unwrap().center(), Vec3::Y);
}

#[test]
fn another_thread_loads_a_model_and_tells_its_progress() {
    let loading = Loader::new().start_model(concat!(env!("CARGO_MANIFEST_DIR"), "/../assets/red_panda.glb"));
    let mut progress = 0.0;
    let model = loop {
        assert!(loading.progress() >= progress);
        progress = loading.progress();
        match loading.take() {
            Some(model) => break model.unwrap(),
            None => std::thread::yield_now(),
        }
    };
    assert_eq!(Vec::from_iter(model.clips()), ["Run", "Wave", "Idle", "Walk"]);
    assert_eq!((loading.progress(), loading.take().is_none()), (1.0, true));
}

#[test]
fn the_model_that_uses_all_that_the_reader_knows_has_no_fault() {
    for name in ["everything.gltf", "everything.glb"] {
        let model = Model::load(fixture(name)).unwrap();
        assert_eq!(model.warnings(), [] as [String; 0]);
        let (mut scene, top) = staged(&model);
        assert_eq!(scene.playback(top).unwrap().clips().count(), 8);
    }
}
