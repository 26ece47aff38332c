use trefoil::prelude::*;

use super::{HALF, assert_warns, flag, folder, meshes, model, only_mesh, refusal, sample};
use crate::support::{BLUE, Canvas, RED, at, painted};

const XYZ: &str = "property float x\nproperty float y\nproperty float z\n";
const INDICES: &str = "property list uchar int vertex_indices\n";
const SQUARE: &str = "-1 -1 0\n1 -1 0\n1 1 0\n-1 1 0\n";

fn text(header: &str, body: &str) -> String {
    format!("ply\nformat ascii 1.0\n{header}end_header\n{body}")
}

fn square(header: &str, body: &str) -> String {
    text(&format!("element vertex 4\n{XYZ}{header}"), &format!("{SQUARE}{body}"))
}

#[test]
fn text_and_both_byte_orders_give_the_same_mesh() {
    let [plain, big] =
        ["ply/text.ply", "ply/big_endian.ply"].map(|name| only_mesh(&Model::load(sample(name)).unwrap()));
    for name in ["position", "normal", "color", "quality"] {
        assert_eq!(plain.corners(name), big.corners(name), "{name}");
    }
    // A pyramid's edges are sharp.
    let flat = plain.areas().into_iter().flat_map(|area| [area.normalize(); 3]);
    assert!(plain.corners("normal").into_iter().zip(flat).all(|(normal, flat)| normal.abs_diff_eq(flat, 1e-5)));

    // The data starts with the byte of a line feed.
    let numbers = [f32::from_bits(0x3f80_000a), 2.0, 3.0];
    for end in ["\n", "\r\n"] {
        let header =
            format!("ply\nformat binary_little_endian 1.0\nelement vertex 1\n{XYZ}end_header\n").replace('\n', end);
        let cloud = only_mesh(&model([header.into_bytes(), numbers.map(f32::to_le_bytes).concat()].concat()));
        assert_eq!(cloud.corners("position"), [Vec3::from(numbers)]);
    }
}

#[test]
fn a_gentle_surface_is_smooth() {
    let header = format!("element vertex 4\n{XYZ}element face 2\n{INDICES}");
    let mesh = only_mesh(&model(text(&header, "0 .1 0\n0 .1 -1\n1 0 0\n-1 0 0\n3 0 2 1\n3 0 1 3\n")));
    assert!(mesh.geometry.vertex_count() == 4 && mesh.corners("normal")[0].abs_diff_eq(Vec3::Y, 1e-5));
}

#[test]
fn a_cloud_has_srgb_colours_of_any_type() {
    for (kind, names, numbers) in [
        ("uchar", ["red", "green", "blue"], "128 0 255.0"),
        ("ushort", ["diffuse_red", "diffuse_green", "diffuse_blue"], "32896 0 65535"),
        ("float", ["r", "g", "b"], "0.50196 0 1"),
        ("float", ["Red", "Green", "Blue"], "128 0 255"),
        ("float", ["f_dc_0", "f_dc_1", "f_dc_2"], "0.00695 -9 9"),
    ] {
        let properties = names.map(|name| format!("property {kind} {name}\n")).concat();
        let header = format!("element vertex 2\n{XYZ}{properties}element face 0\n{INDICES}");
        let model = model(text(&header, &format!("0 0 0 {numbers}\nnan nan nan 0 0 0\n")));
        assert_warns(&model, &["not finite", "splats"][..1 + usize::from(names[0] == "f_dc_0")]);
        let mesh = only_mesh(&model);
        assert!(mesh.geometry.primitive() == Primitive::Points && mesh.material.vertex_colors());
        assert!(
            mesh.corners("color").len() == 1 && mesh.corners("color")[0].abs_diff_eq(vec3(HALF, 0.0, 1.0), 1e-4),
            "{kind}"
        );
    }
}

#[test]
fn faces_have_their_own_colours_and_there_are_strips_and_edges() {
    let colors = "property uchar red\nproperty uchar green\nproperty uchar blue\n";
    let mesh =
        only_mesh(&model(square(&format!("element face 2\n{INDICES}{colors}"), "3 0 1 2 255 0 0\n3 0 2 3 0 0 255\n")));
    assert_eq!(
        Vec::from_iter(mesh.corners("color").into_iter().map(Vec3::round)),
        [[Vec3::X; 3], [Vec3::Z; 3]].concat()
    );

    let header = "element tristrips 1\nproperty list int int vertex_indices\nelement edge 1\nproperty int vertex1\nproperty int vertex2\n";
    let [strip, edge] = &meshes(&model(square(header, "5 0 1 3 2 -1\n0 2\n")))[..] else { panic!("two meshes") };
    assert_eq!(strip.areas(), [Vec3::Z * 2.0; 2]);
    assert_eq!((edge.geometry.primitive(), edge.corners("position").len()), (Primitive::Lines, 2));
}

#[test]
fn meshlabs_picture_is_upright() {
    let header =
        format!("comment TextureFile Red flag.png\nelement face 1\n{INDICES}property list uchar float texcoord\n");
    let ply = square(&header, "4 0 1 2 3 8 0 0 1 0 1 1 0 1\n");
    let folder = folder(&[("a.ply", ply.as_bytes()), ("Red flag.png", &flag())]);
    let mut scene = Scene::new();
    let top = scene.add(Model::load(folder.path().join("a.ply")).unwrap());
    scene.set_material(top, painted("uniform sampler2D map;", "texture2D(map, vUv).rgb")).unwrap();
    let picture = Canvas::new().draw(|frame| frame.draw_scene(&mut scene));
    assert_eq!([at(&picture, 16, 8), at(&picture, 16, 24)], [RED, BLUE]);
}

#[test]
fn wrong_counts_and_indices_are_named() {
    let faces = |count: &str, body: &str| square(&format!("element face {count}\n{INDICES}"), body);
    assert_warns(&model(faces("4000000000", "3 0 1 2\n")), &["ends after 1 of 4000000000 `face`"]);
    assert_warns(&model(faces("1", "3 0 1 2\n3 0 2 3\n")), &["7 bytes follow"]);
    assert_warns(
        &model(faces("4", "3 0 1 4\n3 0 -1 2\n9 0 1\n\n3 0 1 2\n")),
        &["face 0 has an index", "face 2 is not"],
    );
    assert_warns(
        &model(square("element nothing 99999999999\nelement camera 1\nproperty float k(1)\n", "1\n")),
        &["`camera`"],
    );
    let listless = model(square(INDICES, ""));
    assert_warns(&listless, &["left out: vertex_indices"]);
    assert_eq!(only_mesh(&listless).corners("position")[2], vec3(1.0, 1.0, 0.0));
    assert!(refusal(faces("1", "")).contains("cut short"));
    assert!(refusal(faces("-1", "")).contains("element face -1"));
    assert!(refusal("ply\nformat ascii 1.0\nelement vertex 1\n").contains("end_header"));
    assert!(refusal(text("element vertex 1\nproperty float x\n", "1\n")).contains("no x, y and z"));
}
