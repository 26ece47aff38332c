//! What old exporters, scanners and converters write. It is shown, with a warning for each guess.

use serde_json::{Value, json};
use trefoil::prelude::*;
use trefoil_tests::gltf::Gltf;

use super::{assert_near, first_mesh, fixture, staged};

const NAN: f32 = f32::NAN;

/// Loads a file that has one warning, which `says` something.
#[track_caller]
fn warned(file: &Gltf, says: &str) -> (Scene, NodeId) {
    let model = file.model();
    assert!(matches!(model.warnings(), [only] if only.contains(says)), "{:#?}", model.warnings());
    staged(&model)
}

#[track_caller]
fn quiet(bytes: &[u8]) -> (Scene, NodeId) {
    let model = Model::from_bytes(bytes).unwrap();
    assert_eq!(model.warnings(), [] as [String; 0]);
    staged(&model)
}

fn refusal(bytes: &[u8]) -> String {
    Model::from_bytes(bytes).unwrap_err().to_string()
}

fn items((scene, top): &(Scene, NodeId), name: &str) -> Vec<Vec4> {
    first_mesh(scene, *top).0.attribute(name).unwrap().iter().collect()
}

fn corner((scene, top): &(Scene, NodeId)) -> Vec3 {
    scene.bounds(*top).unwrap().max
}

fn with_attribute(mut file: Gltf, name: &str, shape: &str, numbers: &[f32]) -> Gltf {
    file.primitive()["attributes"][name] = file.floats(shape, numbers).into();
    file
}

fn bumpy() -> Gltf {
    let mut file = Gltf::square();
    let flat = Image::from_fn(1, 1, |_, _| [128, 128, 255, 255]).unwrap();
    file.json["materials"][0]["normalTexture"] = json!({ "index": file.texture(&flat) });
    file
}

#[test]
fn a_file_for_a_later_reader_is_refused() {
    let with = |version: Value| {
        let mut file = Gltf::square();
        file.json["asset"] = json!({ "version": "2.7", "minVersion": version });
        file.glb()
    };
    for (version, says) in [(json!("2.1"), "2.1"), (json!("2.10"), "2.10"), (json!("3.0"), "3.0"), (json!(2.5), "2.5")]
    {
        assert!(refusal(&with(version)).contains(&format!("glTF {says} (its `minVersion`)")));
    }
    [json!("2.0"), json!("1.0"), json!(2)].into_iter().for_each(|version| _ = quiet(&with(version)));
}

#[test]
fn an_unknown_extension_is_named_whether_or_not_it_is_listed() {
    let mut file = Gltf::square();
    file.json["extensionsUsed"] = json!(["ACME_velvet", "KHR_materials_sheen"]);
    warned(&file, "ACME_velvet");
    file.json["materials"][0]["extensions"] = json!({ "ACME_velvet": {} });
    warned(&file, "ACME_velvet");
    file.json["extensionsUsed"] = json!([]);
    warned(&file, "ACME_velvet");
}

#[test]
fn an_index_of_minus_one_is_none() {
    let mut file = Gltf::flag();
    let target = &mut file.primitive()["targets"][0];
    (target["NORMAL"], target["TANGENT"], target["extras"]) = (json!(-1), json!(-1), json!({ "name": "wide" }));
    (file.primitive()["material"], file.primitive()["attributes"]["COLOR_0"]) = (json!(-1), json!(-1));
    file.json["nodes"][2] = json!({ "name": 7, "mesh": -1, "skin": -1, "camera": -1, "children": [-1], "matrix": [] });
    (file.json["skins"][0]["skeleton"], file.json["skins"][0]["inverseBindMatrices"]) = (json!(-1), json!(-1));
    file.json["accessors"][0]["sparse"] = json!({ "count": 0, "indices": { "bufferView": -1 } });
    (file.json["accessors"][0]["min"], file.json["accessors"][0]["max"]) = (json!([null, 5, 5]), json!([]));
    (file.json["scene"], file.json["bufferViews"][0]["target"]) = (json!(-1), json!(-1));
    file.json["nodes"][0]["extras"] = json!({ "mesh": -1 });
    let (mut scene, top) = quiet(&file.glb());
    scene.set_morph_weight(top, "wide", 1.0).unwrap();
    assert_eq!(scene.node(scene.find("square").unwrap()).unwrap().extras().unwrap()["mesh"], -1);
    assert_near(corner(&(scene, top)), vec3(3.0, 1.0, 0.0));

    file.json["skins"][0]["joints"][1] = json!(-1);
    assert!(refusal(&file.glb()).contains("skin 0 is not valid glTF"));
}

#[test]
fn morph_targets_may_be_named_in_the_first_primitive() {
    let mut file = Gltf::flag();
    file.json["meshes"][0]["extras"] = json!({ "targetNames": [] });
    let second = file.primitive().clone();
    file.primitive()["extras"] = json!({ "targetNames": ["broad"] });
    file.json["meshes"][0]["primitives"].as_array_mut().unwrap().push(second);
    let (scene, top) = quiet(&file.glb());
    let meshes = scene.node(top).unwrap().subtree().filter_map(|id| scene.node(id).unwrap().geometry());
    assert_eq!(Vec::from_iter(meshes.flat_map(Geometry::morph_targets)), ["broad"; 2]);
}

#[test]
fn null_among_a_nodes_numbers_is_zero() {
    let matrix = json!([2, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, null, 3, 0, 1]);
    for (member, numbers, expected) in [
        ("rotation", json!([null, null, null, null]), vec3(1.0, 1.0, 0.0)),
        ("translation", json!([null, 2, "NaN"]), vec3(1.0, 3.0, 0.0)),
        ("scale", json!([null, null, null]), Vec3::ZERO),
        ("matrix", matrix, vec3(2.0, 4.0, 0.0)),
        ("weights", json!([null]), vec3(1.0, 1.0, 0.0)),
        ("scale", json!([2]), vec3(1.0, 1.0, 0.0)),
        ("rotation", json!([0, 0, 0, 2]), vec3(1.0, 1.0, 0.0)),
    ] {
        let mut file = Gltf::square();
        file.json["nodes"][0][member] = numbers;
        assert!(file.model().warnings()[0].contains(member));
        assert_near(corner(&warned(&file, "node 0 (\"square\")")), expected);
    }
}

#[test]
fn normals_of_no_length_are_made_from_the_faces() {
    let all = warned(&with_attribute(Gltf::square(), "NORMAL", "VEC3", &[0.0; 12]), "only normals of no length");
    assert_eq!(items(&all, "normal"), [vec4(0.0, 0.0, 1.0, 1.0); 6]);

    let normals = [0.0, 0.0, 0.0, NAN, 1.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0];
    let some = warned(&with_attribute(Gltf::square(), "NORMAL", "VEC3", &normals), "mesh 0 has 2 vertices");
    assert_eq!(items(&some, "normal"), [Vec3::Z, Vec3::Z, Vec3::X, Vec3::Y].map(|normal| normal.extend(1.0)));
}

#[test]
fn useless_tangents_are_made_anew_and_the_others_stay() {
    let made = vec4(1.0, 0.0, 0.0, 1.0);
    for useless in [[0.0; 4], [NAN; 4], [0.0, 0.0, 1.0, 1.0]] {
        let all = warned(&with_attribute(bumpy(), "TANGENT", "VEC4", &useless.repeat(4)), "only useless tangents");
        assert_eq!(items(&all, "tangent"), [made; 4]);
    }
    let given = [[0.0, 0.0, 0.0, 1.0], [NAN, 0.0, 0.0, 1.0], [0.8, 0.6, 0.0, 0.0], [0.0, 1.0, 0.0, -1.0]];
    let some = warned(&with_attribute(bumpy(), "TANGENT", "VEC4", given.as_flattened()), "3 vertices with a useless");
    assert_eq!(items(&some, "tangent"), [made, made, vec4(0.8, 0.6, 0.0, 1.0), vec4(0.0, 1.0, 0.0, -1.0)]);
}

#[test]
fn a_morph_target_cannot_take_a_direction_away() {
    let lit = |file: &Gltf| {
        let (mut scene, _) = staged(&file.model());
        scene.add(Light::directional(Color::WHITE, 3.0).at(Vec3::ONE));
        crate::support::Canvas::new().draw(|frame| frame.draw_scene(&mut scene))
    };
    let sound = with_attribute(bumpy(), "TANGENT", "VEC4", &[1.0, 0.0, 0.0, 1.0].repeat(4));
    for (name, change) in [("TANGENT", [-1.0, 0.0, 0.0]), ("TANGENT", [NAN; 3]), ("NORMAL", [0.0, 0.0, -1.0])] {
        let mut file = sound.clone();
        file.primitive()["targets"] = json!([{ name: file.floats("VEC3", &change.repeat(4)) }]);
        file.json["meshes"][0]["weights"] = json!([1]);
        warned(&file, "morph target 0");
        assert!(crate::support::most_apart(&lit(&file), &lit(&sound)) <= 1);
    }
}

#[test]
fn a_draco_point_cloud_has_its_points() {
    let [packed, plain] = ["coil_draco.glb", "coil.glb"].map(|name| quiet(&std::fs::read(fixture(name)).unwrap()));
    assert_eq!(first_mesh(&packed.0, packed.1).0.indices(), None);
    assert_eq!(items(&packed, "position").len(), items(&plain, "position").len());
    assert_near(corner(&packed), corner(&plain));
}

#[test]
fn weights_are_made_to_sum_to_one() {
    let weights = [[0.0; 4], [3.0, 1.0, 0.0, 0.0], [0.0, 0.5, 0.0, 0.0], [1.0, 0.0, 0.0, 0.0]];
    let mut file = with_attribute(Gltf::flag(), "WEIGHTS_0", "VEC4", weights.as_flattened());
    file.primitive()["attributes"]["JOINTS_0"] = file.accessor(5121, "VEC4", 4, &[0, 1, 255, 255].repeat(4)).into();
    let model = warned(&file, "1 vertex with no weight");
    assert_eq!(items(&model, "skinWeight"), [Vec4::X, vec4(0.75, 0.25, 0.0, 0.0), Vec4::Y, Vec4::X]);
    assert_eq!(items(&model, "skinIndex")[1], Vec4::Y);
}

#[test]
fn keys_are_sorted_and_those_with_nan_left_out() {
    for (times, heights, says) in [
        ([2.0, 0.0, 1.0], [4.0, 0.0, 2.0], "out of order"),
        ([0.0, 1.0, 2.0], [0.0, NAN, 4.0], "NaN"),
        ([0.0, NAN, 2.0], [0.0, 9.0, 4.0], "NaN"),
    ] {
        let mut file = Gltf::square();
        file.clip("Rise", "/nodes/0/translation", "VEC3", heights.map(|y| [0.0, y, 0.0]).as_flattened());
        file.json["animations"][0]["samplers"][0]["input"] = file.floats("SCALAR", &times).into();
        let (mut scene, top) = warned(&file, says);
        scene.play(top, "Rise").unwrap().seek(1.5);
        assert_near(corner(&(scene, top)), vec3(1.0, 4.0, 0.0));
    }
}

#[test]
fn a_rotation_of_any_length_turns_at_an_even_pace() {
    let mut file = Gltf::square();
    file.clip("Turn", "/nodes/0/rotation", "VEC4", &[0.0, 0.0, 0.0, 5.0, 0.0, 0.0, 0.5, 0.5]);
    let (mut scene, top) = quiet(&file.glb());
    scene.play(top, "Turn").unwrap().seek(0.5);
    assert_near(corner(&(scene, top)), vec3(1.0, 1.0, 0.0) * 2_f32.sqrt());
}

#[test]
fn rotations_that_were_rounded_to_bytes_turn_as_in_three_js() {
    let (mut file, rounded) = (Gltf::square(), 90.0 / 127.0);
    file.clip("Turn", "/nodes/0/rotation", "VEC4", &[0.0, rounded, 0.0, rounded, 0.0, 0.0, 0.0, 1.0]);
    let (mut scene, top) = quiet(&file.glb());
    scene.play(top, "Turn").unwrap().seek(0.4);
    let degrees = scene.node(scene.find("square").unwrap()).unwrap().rotation().to_axis_angle().1.to_degrees();
    assert!((degrees - 54.053).abs() < 0.01, "{degrees}");
}

#[test]
fn a_glb_may_miscount_its_lengths() {
    let glb = Gltf::square().glb();
    let word = |at: usize| u32::from_le_bytes(glb[at..at + 4].try_into().unwrap());
    let with = |at: usize, word: u32| [&glb[..at], &word.to_le_bytes(), &glb[at + 4..]].concat();
    let binary = 20 + word(12) as usize;
    let unpadded = glb[20..binary].trim_ascii_end().len() as u32;
    let (padded, without_padding) = ([&glb[..], &[0; 40]].concat(), glb[..glb.len() - 2].to_vec());
    for bytes in [with(8, 0), with(8, word(8) + 100), with(12, unpadded), with(binary, 9999), padded, without_padding] {
        assert_near(corner(&quiet(&bytes)), vec3(1.0, 1.0, 0.0));
    }
    for end in [16, binary - 9, binary + 4, glb.len() - 40] {
        assert!(refusal(&glb[..end]).contains("truncated"));
    }
}

#[test]
fn a_strip_restarts_at_the_largest_index() {
    for (mode, expected) in [(3, &[0, 1, 1, 2, 2, 1, 1, 3][..]), (5, &[0, 1, 2, 2, 1, 3])] {
        let mut file = Gltf::square();
        file.primitive()["indices"] = file.accessor(5121, "SCALAR", 7, &[0, 1, 2, 255, 2, 1, 3]).into();
        file.primitive()["mode"] = mode.into();
        let (scene, top) = quiet(&file.glb());
        assert_eq!(first_mesh(&scene, top).0.indices().unwrap(), expected);
    }
}

#[test]
fn a_fault_that_leaves_a_sound_model_is_a_warning() {
    type Spoil = fn(&mut Gltf);
    let faults: [(&str, Spoil); 16] = [
        ("scene 3 is used, but does not exist", |file| file.json["scene"] = 3.into()),
        ("has no nodes", |file| file.json = without(file.json.take(), &["nodes", "skins", "animations"])),
        ("node 2 (\"tip\") goes without its camera", |file| file.json["nodes"][2]["camera"] = 0.into()),
        ("goes without its light", |file| {
            file.json["nodes"][2]["extensions"] = json!({ "KHR_lights_punctual": { "light": 0 } })
        }),
        ("animation 0 has a channel", |file| file.json["animations"][0]["channels"][0]["target"]["node"] = 9.into()),
        ("animation 0 has no sampler 4", |file| file.json["animations"][0]["channels"][0]["sampler"] = 4.into()),
        ("past the 48 bytes of buffer view 0; it is left out", |file| {
            file.push("accessors", json!({ "bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 9 }));
        }),
        ("no POSITION", |file| file.json["meshes"][0]["primitives"].as_array_mut().unwrap().push(json!({}))),
        ("8 corners", |file| {
            file.primitive()["indices"] = file.accessor(5121, "SCALAR", 8, &[0, 1, 2, 2, 1, 3, 0, 1]).into()
        }),
        ("255 counts as 1", |file| {
            file.primitive()["attributes"]["COLOR_0"] = file.accessor(5121, "VEC4", 4, &[255; 16]).into()
        }),
        ("NaN or infinity in its TEXCOORD_0", |file| {
            file.primitive()["attributes"]["TEXCOORD_0"] = file.floats("VEC2", &[NAN; 8]).into()
        }),
        ("goes without its TEXCOORD_1", |file| {
            file.primitive()["attributes"]["TEXCOORD_1"] = file.floats("VEC2", &[0.0; 2]).into()
        }),
        ("change its UVs", |file| file.primitive()["targets"][0]["TEXCOORD_0"] = 2.into()),
        ("joints but no weights", |file| file.primitive()["attributes"]["WEIGHTS_0"] = Value::Null),
        ("skin 0 has NaN", |file| {
            file.json["skins"][0]["inverseBindMatrices"] = file.floats("MAT4", &[NAN; 32]).into()
        }),
        ("no TEXCOORD_1 for its `aoMap`", |file| {
            let texture = file.texture(&Image::from_fn(1, 1, |_, _| [255; 4]).unwrap());
            file.json["materials"][0]["occlusionTexture"] = json!({ "index": texture, "texCoord": 1 });
        }),
    ];
    fn without(mut json: Value, lists: &[&str]) -> Value {
        json.as_object_mut().unwrap().retain(|list, _| !lists.contains(&list.as_str()));
        json
    }
    for (says, fault) in faults {
        let mut file = Gltf::flag();
        fault(&mut file);
        assert_near(corner(&warned(&file, says)), vec3(1.0, 1.0, 0.0));
    }
}
