use trefoil::prelude::*;

use super::{folder, only_mesh, refusal, sample};

#[test]
fn a_model_is_known_by_its_content_under_any_name() {
    let glb = concat!(env!("CARGO_MANIFEST_DIR"), "/../assets/red_panda.glb").into();
    for path in [glb, sample("obj/house.obj"), sample("stl/binary.stl"), sample("stl/text.stl"), sample("ply/text.ply")]
    {
        let bytes = std::fs::read(&path).unwrap();
        for name in ["a.vrm", "A.BIN", "a", "a.gltf", "a.json"] {
            let folder = folder(&[(name, &bytes)]);
            assert!(Model::recognizes(folder.path().join(name)), "{path:?} as {name}");
            Model::load(folder.path().join(name)).unwrap();
        }
    }
    let folder = folder(&[
        ("gltf", b"\xef\xbb\xbf {\"nodes\": [], \"asset\": {\"version\": \"2.0\"}}"),
        ("three", b"{\"object\": {\"name\": \"asset\"}}"),
        ("shader", b"void main() {\n v = 1.0;\n}"),
    ]);
    assert_eq!(
        ["gltf", "three", "shader", "absent"].map(|name| Model::recognizes(folder.path().join(name))),
        [true, false, false, false]
    );
}

#[test]
fn another_format_is_named_with_the_way_on() {
    let zip = |name: &str| [&b"PK\x03\x04"[..], &[0; 22], &[name.len() as u8, 0, 0, 0], name.as_bytes()].concat();
    let files: &[(&[u8], &str, &str)] = &[
        (b"Kaydara FBX Binary  \0\x1a\0", "FBX", "Blender"),
        (b"\xef\xbb\xbf; FBX 7.4.0 project file\r\n", "FBX", "Blender"),
        (&zip("scene.usdc"), "USDZ", "Blender"),
        (b"#usda 1.0\n", "USD", "Blender"),
        (b"PXR-USDC\0\x08", "USD", "Blender"),
        (b"BLENDER-v402", ".blend", "export"),
        (b"\x1f\x8b\x08\0", ".blend", "unpack"),
        (b"\x28\xb5\x2f\xfd\0", ".blend", "unpack"),
        (&zip("scene.gltf"), "zip", "unpack"),
        (&[zip("_rels/.rels"), zip("3D/3dmodel.model")].concat(), "3MF", "STL"),
        (b"7z\xbc\xaf\x27\x1c", "7z", "unpack"),
        (b"<?xml version=\"1.0\"?>\n<COLLADA version=\"1.4.1\">", "Collada", "glTF"),
        (b"MM\x10\0\0\0\x02\0\x0a\0", "3DS", "Blender"),
        (b"\n\n<!DOCTYPE html><html>", "web page", "download"),
        (b"\xff\xfe<\0h\0t\0m\0l\0>\0", "web page", "download"),
        (b"version https://git-lfs.github.com/spec/v1\n", "Git LFS", "git lfs pull"),
        (&super::flag(), "PNG", "texture"),
        (b"# Blender\nnewmtl wood\nKd 1 1 1\n", "MTL", "OBJ"),
        (b"ISO-10303-21;\n", "STEP", "STL"),
        (b"Dear all,\n", "no format", "OBJ"),
        (b"", "empty", ""),
    ];
    for (bytes, name, advice) in files {
        let said = refusal(bytes);
        assert!(said.contains(name) && said.contains(advice), "{name}: {said}");
    }
    let said = trefoil::Loader::new().three_scene_from_bytes(b"<html>").map(drop).unwrap_err().to_string();
    assert!(said.contains("web page"), "{said}");
}

#[test]
fn text_is_the_same_however_it_was_saved() {
    for name in ["obj/house.obj", "stl/text.stl", "ply/text.ply"] {
        let text = std::fs::read_to_string(sample(name)).unwrap();
        let corners = |bytes: &[u8]| {
            Vec::from_iter(super::meshes(&super::model(bytes)).iter().map(|mesh| mesh.corners("position")))
        };
        let wide = [0xfeff].into_iter().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect();
        let latin = text.replace('é', "\u{1}").bytes().map(|byte| if byte == 1 { 0xe9 } else { byte }).collect();
        let windows = format!("\u{feff}{}", text.replace('\n', " \r\n"));
        for saved in [
            windows.into_bytes(),
            text.replace('\n', "\r").into_bytes(),
            text.replace(' ', "\t").into_bytes(),
            wide,
            latin,
        ] {
            assert_eq!(corners(&saved), corners(text.as_bytes()), "{name}");
        }
    }
}

#[test]
fn a_scan_far_from_the_origin_keeps_its_millimetres() {
    let corners = ["500000.001 5400000.002 300", "500001.001 5400000.002 300", "500000.001 5400000.005 300"];
    let each = |form: &str| corners.map(|corner| form.replace('@', corner)).concat();
    let header =
        "ply\nformat ascii 1.0\nelement vertex 3\nproperty double x\nproperty double y\nproperty double z\nend_header";
    for text in [
        each("v @\n") + "f 1 2 3",
        format!("solid\n{}endloop\nendsolid", each("vertex @\n")),
        format!("{header}\n{}", each("@\n")),
    ] {
        let mesh = only_mesh(&super::model(&text));
        let last = mesh.place + mesh.corners("position")[2].as_dvec3();
        assert!(last.abs_diff_eq(DVec3::new(500000.001, 5400000.005, 300.0), 1e-5), "{last} of {text}");
    }
}

#[test]
fn the_limits_hold_for_each_format() {
    for name in ["obj/house.obj", "stl/binary.stl", "stl/text.stl", "ply/text.ply", "ply/big_endian.ply"] {
        let (mut bytes, mut nodes) = (trefoil::Limits::default(), trefoil::Limits::default());
        (bytes.decoded_bytes, nodes.nodes) = (2000, 0);
        for (limits, says) in [(bytes, "Limits::decoded_bytes"), (nodes, "Limits::nodes")] {
            let said = trefoil::Loader::new().limits(limits).model(sample(name)).unwrap_err().to_string();
            assert!(said.contains(says), "{name}: {said}");
        }
    }
}
