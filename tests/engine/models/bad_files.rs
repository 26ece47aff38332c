//! Broken files and limits.

use serde_json::json;
use trefoil::{Error, Image, Limits, LoadError, Loader, Model};
use trefoil_tests::gltf::Gltf;

use super::{first_mesh, staged};

#[track_caller]
fn assert_refused(file: &Gltf, says: &str) {
    let error = Model::from_bytes(&file.glb()).unwrap_err().to_string();
    assert!(error.contains(says), "{error}");
}

fn changed(pointer: &str, value: serde_json::Value) -> Gltf {
    let mut file = Gltf::flag();
    *file.json.pointer_mut(pointer).unwrap() = value;
    file
}

#[test]
fn an_error_names_the_part() {
    assert_refused(&changed("/accessors/1/count", json!(5)), "accessor 1 ends at byte 60");
    assert_refused(&changed("/accessors/1/count", json!(3)), "accessor 1, the NORMAL of primitive 0 of mesh 0,");
    assert_refused(&changed("/accessors/0/count", json!(u64::MAX)), "accessor 0");
    assert_refused(&changed("/bufferViews/2/byteOffset", json!(u64::MAX)), "buffer view 2");
    assert_refused(&changed("/meshes/0/primitives/0/material", json!(7)), "material 7");
    assert_refused(&changed("/skins/0/joints", json!([1])), "uses joint 1");
    assert_refused(&changed("/nodes/2", json!({ "children": [0, 1] })), "is its own ancestor");
}

#[test]
fn each_limit_refuses_and_can_be_raised() {
    let mut file = Gltf::flag();
    file.json["materials"][0]["emissiveTexture"] =
        json!({ "index": file.texture(&Image::from_fn(8, 2, |_, _| [9; 4]).unwrap()) });
    let load = |change: fn(&mut Limits)| {
        let mut limits = Limits::default();
        change(&mut limits);
        Loader::new().limits(limits).model_from_bytes(&file.glb())
    };
    let refused_by = |model| match model {
        Err(Error::Load { reason: LoadError::OverLimit { field, .. }, .. }) => field,
        other => panic!("{other:?}"),
    };
    assert_eq!(refused_by(load(|limits| limits.nodes = 2)), "nodes");
    assert_eq!(refused_by(load(|limits| limits.depth = 1)), "depth");
    assert_eq!(refused_by(load(|limits| limits.decoded_bytes = 100)), "decoded_bytes");
    assert!(load(|limits| limits.image_side = 7).unwrap().warnings()[0].contains("Limits::image_side"));
    let just_enough = load(|limits| (limits.nodes, limits.depth, limits.image_side) = (3, 2, 8));
    assert!(just_enough.unwrap().warnings().is_empty());
}

#[test]
fn a_lost_picture_leaves_a_placeholder_only_among_the_colours() {
    let mut file = Gltf::square();
    file.push("images", json!({ "uri": "beside.png" }));
    file.push("textures", json!({ "source": 0 }));
    file.json["materials"][0] =
        json!({ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } }, "normalTexture": { "index": 0 } });
    let model = file.model();
    assert!(matches!(model.warnings(), [only] if only.contains("beside.png") && only.contains("Loader::root")));
    let (scene, top) = staged(&model);
    let material = first_mesh(&scene, top).1;
    assert!(material.get("map").is_some() && material.get("normalMap").is_none());
}

#[test]
fn a_small_file_cannot_ask_for_much_memory() {
    let mut file = Gltf::square();
    *file.primitive() = json!({ "attributes": { "POSITION": 0 } });
    file.json["accessors"][0] = json!({ "componentType": 5126, "type": "VEC3", "count": 100_000_000 });
    assert_refused(&file, "accessor 0 needs 100000000 elements without data");

    let mut file = Gltf::square();
    file.json["meshes"][0]["extras"] = json!({ "note": "x".repeat(100_000) });
    file.json["nodes"] = json!(vec![json!({ "mesh": 0 }); 2000]);
    assert_refused(&file, "Limits::decoded_bytes");
}

#[test]
fn another_encoding_is_named() {
    let text = String::from_utf8(Gltf::square().text()).unwrap();
    let bytes: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(Model::from_bytes(&bytes).unwrap_err().to_string().contains("UTF-16"));
}
