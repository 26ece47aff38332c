use trefoil::prelude::*;

use super::{assert_warns, meshes, model, only_mesh, refusal, sample};

/// Triangles that face +Z, with these spare bytes and zero normals.
fn binary(header: &[u8], count: u32, spares: &[u16]) -> Vec<u8> {
    let corners = [0.0_f32, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0].map(f32::to_le_bytes).concat();
    let facets = spares.iter().flat_map(|spare| [&corners[..], &spare.to_le_bytes()].concat());
    [header, &[b' '; 80][header.len()..], &count.to_le_bytes(), &facets.collect::<Vec<_>>()].concat()
}

#[test]
fn a_binary_file_may_have_any_header_and_any_count() {
    for header in [&b"solid part\n"[..], b"", b"<html>", b"{", b"PK\x03\x04"] {
        let mesh = only_mesh(&model(binary(header, 2, &[0, 0])));
        assert_eq!((mesh.corners("normal"), mesh.geometry.attribute("color").is_none()), (vec![Vec3::Z; 6], true));
    }
    for (count, says) in [(0, "miscounted"), (1, "miscounted"), (3, "cut short"), (u32::MAX, "cut short")] {
        let model = model(binary(b"solid part", count, &[0, 0]));
        assert_warns(&model, &[says]);
        assert_eq!(only_mesh(&model).areas().len(), 2);
    }
    assert_warns(&model([binary(b"", 1, &[0]), b"endsolid".into()].concat()), &[]);
    assert!(refusal(binary(b"solid", 0, &[])).contains("nothing to draw"));
}

#[test]
fn facets_have_colours_in_both_conventions() {
    let first_corners = |bytes: Vec<u8>| {
        let mesh = only_mesh(&model(bytes));
        assert!(mesh.material.vertex_colors());
        Vec::from_iter(mesh.corners("color").into_iter().step_by(3).map(Vec3::round))
    };
    assert_eq!(first_corners(binary(b"COLOR=\0\xff\0\xff", 3, &[31, 0x8000, 31 << 10])), [Vec3::X, Vec3::Y, Vec3::Z]);
    assert_eq!(first_corners(binary(b"COLOR=\0\xff\0\xff", 2, &[0, 0])), [Vec3::Y; 2]);
    assert_eq!(first_corners(binary(b"VisCAM", 2, &[0x8000 | 31, 31])), [Vec3::Z, Vec3::ONE]);
}

#[test]
fn each_solid_of_a_text_is_a_named_part() {
    let two = Model::load(sample("stl/text.stl")).unwrap();
    assert_warns(&two, &[]);
    assert_eq!(Vec::from_iter(meshes(&two).iter().map(|mesh| mesh.corners("normal")[0])), [Vec3::Z, Vec3::X]);
    let mut scene = Scene::new();
    scene.add(two);
    scene.find("vertex café").unwrap();

    let facet = "facet normal 0 0 0 outer loop vertex 0 0 0 vertex 1,5 0 0 vertex 0 1E+00 0 endloop endfacet ";
    assert_eq!(only_mesh(&model(format!("solid a {facet}endsolid a"))).areas(), [Vec3::Z * 0.75]);
    assert_eq!(only_mesh(&model(format!("solid a\0\0\0\n{facet}\nendsolid"))).areas().len(), 1);
    assert_warns(&model(format!("solid\n{facet}\nfacet normal 0 0 1\nouter loop\nvertex 0")), &["cut short"]);
    assert_warns(&model(format!("solid\n{facet}\n{}\nendsolid", facet.replace("1,5", "nan"))), &["not finite"]);
}
