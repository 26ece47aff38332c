use trefoil::Loader;
use trefoil::prelude::*;

use super::{HALF, assert_warns, flag, folder, meshes, model, only_mesh, refusal, sample};
use crate::support::{BLACK, BLUE, Canvas, RED, at, painted};

const SQUARE: &str = "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n";

fn square_with(mtl: &str, more: &[(&str, &[u8])]) -> Model {
    let obj = format!("mtllib my paints.mtl\n{SQUARE}usemtl old paint\nf 1/1 2/2 3/3 4/4\n");
    let mtl = format!("newmtl old paint\n{mtl}");
    let folder = folder(&[&[("in/a.obj", obj.as_bytes()), ("in/my paints.mtl", mtl.as_bytes())], more].concat());
    Loader::new().root(folder.path().join("in")).model(folder.path().join("in/a.obj")).unwrap()
}

/// Four pixels from top to bottom, under white light and what `dress` puts on the model.
fn column(canvas: &mut Canvas, model: &Model, dress: impl FnOnce(&mut Scene, NodeId)) -> [[u8; 3]; 4] {
    let mut scene = Scene::new();
    let top = scene.add(model);
    scene.add(Light::ambient(Color::WHITE, std::f32::consts::PI));
    dress(&mut scene, top);
    let picture = canvas.draw(|frame| frame.draw_scene(&mut scene));
    [4, 12, 20, 28].map(|y| at(&picture, 16, y))
}

#[test]
fn objects_groups_and_materials_are_parts_by_name() {
    let model = Model::load(sample("obj/house.obj")).unwrap();
    assert_warns(&model, &["roof.png"]);
    let mut scene = Scene::new();
    let house = scene.add(&model);
    let counts = ["walls", "roof", "aerial", "tiles", "café white"].map(|name| scene.parts(house, name).unwrap().len());
    // The aerial is a node, with a mesh of lines and one of points.
    assert_eq!(counts, [1, 1, 3, 1, 1]);
    let kinds =
        Vec::from_iter(meshes(&model).iter().map(|mesh| (mesh.geometry.primitive(), mesh.corners("position").len())));
    assert_eq!(
        kinds,
        [(Primitive::Triangles, 12), (Primitive::Triangles, 6), (Primitive::Lines, 4), (Primitive::Points, 2)]
    );
}

#[test]
fn a_concave_polygon_covers_only_itself_and_faces_as_it_was_wound() {
    let corners = "v 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\nv 2 0 0\n";
    for (face, sign) in [("f 1 2 3 4 5 6", 1.0), ("f -1 -2 -3 \\\n-4 -5 -6", -1.0), ("f 1 2 2 3 4 5 6", 1.0)] {
        let areas = only_mesh(&model(format!("{corners}{face}"))).areas();
        assert!(areas.iter().all(|area| area.z * sign >= 0.0), "{areas:?}");
        assert_eq!(areas.iter().sum::<Vec3>(), Vec3::Z * 3.0 * sign);
    }
}

#[test]
fn normals_are_the_files_or_follow_the_smoothing_groups() {
    let tent = |first: &str, second: &str| {
        let text = format!("v 0 1 0\nv 0 1 -1\nv 1 0 0\nv -1 0 0\nvt 0\nvt 1\nvn 0 0 1\nvn 0 0 0\n{first}\n{second}");
        let model = model(text);
        (only_mesh(&model).corners("normal")[0], model.warnings().len())
    };
    let slope = vec3(1.0, 1.0, 0.0).normalize();
    for (first, second, normal, warnings) in [
        ("s 1\nf 1/1 3/1 2/1", "f 1/2 2/2 4/2", Vec3::Y, 0),
        ("s 1\nf 1 3 2", "s 2\nf 1 2 4", slope, 0),
        ("s off\nf 1 3 2", "f 1 2 4", slope, 0),
        ("f 1//1 3//1 2//1", "f 1 2 4", Vec3::Z, 0),
        ("f 1//2 3//2 2//2", "", slope, 1),
    ] {
        let found = tent(first, second);
        assert!(found.0.abs_diff_eq(normal, 1e-5) && found.1 == warnings, "{first}: {found:?}");
    }
}

#[test]
fn colours_of_vertices_are_srgb_and_a_file_of_only_vertices_is_a_cloud() {
    for (grey, warnings) in [("0.50196 0 1", &[][..]), ("128 0 255", &["0 to 255"])] {
        let model = model(format!("v 0 0 0\nv 1 0 0 {grey}\nv 0 1 0 1.0\n"));
        assert_warns(&model, warnings);
        let mesh = only_mesh(&model);
        assert!(mesh.geometry.primitive() == Primitive::Points && mesh.material.vertex_colors());
        let colors = mesh.corners("color");
        assert!(
            colors[1].abs_diff_eq(vec3(HALF, 0.0, 1.0), 1e-4) && colors[0].abs_diff_eq(Vec3::ONE, 1e-4),
            "{colors:?}"
        );
    }
}

#[test]
fn a_bad_line_is_left_out_and_named() {
    let model =
        model(format!("{SQUARE}f 1 2 3\nf 1 2 9\nf 0 1 2\nf 1 2\nv 1 x\nf 1 2 5\nf 1/7 3/7 4/7\nsurf 0 1 0 1 1 2\n"));
    let said =
        ["line 10 has an index", "line 12 has too few", "line 13", "not finite", "line 15 names a UV", "free-form"];
    assert_warns(&model, &said);
    assert_eq!(only_mesh(&model).areas().len(), 2);
    assert!(refusal("v 0 0 0\nf 1 2 3").contains("nothing to draw; line 2 has an index"));
}

#[test]
fn an_mtl_gives_three_js_phong_values() {
    let model = square_with(
        "KD 0.50196\nKs 1 0 0 # red\nKe 0 1 0\nNs 90\nd -halo 0.25\nTr 1\nillum 2.0\nKa spectral a.rfl\n",
        &[],
    );
    assert_warns(&model, &[]);
    let mesh = only_mesh(&model);
    assert!(Vec3::from_slice(&mesh.numbers("diffuse")).abs_diff_eq(Vec3::splat(HALF), 1e-4));
    let rounded =
        ["specular", "emissive", "shininess"].map(|name| Vec::from_iter(mesh.numbers(name).iter().map(|n| n.round())));
    assert_eq!(rounded, [&[1.0, 0.0, 0.0][..], &[0.0, 1.0, 0.0], &[90.0]]);
    assert!(mesh.numbers("opacity") == [0.25] && mesh.material.transparent());
    assert_eq!(only_mesh(&square_with("Tr 0.25", &[])).numbers("opacity"), [0.75]);
    assert_warns(&square_with("Tr 1\nKs x\nmap_Pr a.png", &[]), &["`old paint` has `Tr 1`", "line 3", "map_pr"]);
    let bumpy = square_with("map_Bump -bm 0.5 -imfchan l a.png", &[("in/a.png", &flag())]);
    assert_eq!(only_mesh(&bumpy).numbers("bumpScale"), [0.5]);
}

#[test]
fn maps_are_upright_under_any_material_and_follow_their_options() {
    let mut canvas = Canvas::new();
    let mut column = |model: &Model, material: Option<Material>| {
        column(&mut canvas, model, |scene, top| material.iter().for_each(|own| scene.set_material(top, own).unwrap()))
    };
    let flag = flag();
    let files = [("in/maps/red flag.png", &flag[..])];
    let plain = square_with("map_Kd maps\\red flag.png", &files);
    let shown = || painted("uniform sampler2D map;", "linearToOutputTexel(texture2D(map, vUv)).rgb");
    let own = Texture::new(Image::from_bytes(&flag).unwrap());
    for material in [None, Some(shown()), Some(shown().with("map", &own)), Some(Material::basic().with("map", &own))] {
        assert_eq!(column(&plain, material), [RED, RED, BLUE, BLUE]);
    }
    let rising =
        painted("uniform sampler2D other;", "step(0.5, vUv.y), 0.0, step(vUv.y, 0.5) * texture2D(other, vUv).a");
    assert_eq!(column(&plain, Some(rising.with("other", &own))), [RED, RED, BLUE, BLUE]);
    for (options, wanted) in [
        ("-s 1 2 1", [RED, BLUE, RED, BLUE]),
        ("-o 0 0.5", [BLUE, BLUE, RED, RED]),
        ("-clamp on -s 1 2", [RED, RED, RED, BLUE]),
    ] {
        let model = square_with(&format!("map_Kd {options} maps/red flag.png"), &files);
        assert_eq!([column(&model, None), column(&model, Some(shown()))], [wanted; 2], "{options}");
    }
    assert_eq!(canvas.messages(), [""; 0]);
}

#[test]
fn named_files_stay_within_the_root_and_are_looked_for_nearby() {
    let flag = flag();
    assert_warns(&square_with("map_Kd ../a.png", &[("a.png", &flag)]), &["outside the root"]);
    assert_warns(&square_with("map_Kd C:\\Users\\me\\a.png", &[("in/a.png", &flag)]), &["`a.png` is taken for it"]);
    assert_warns(&square_with("map_Kd /a.png", &[]), &["absolute path"]);
    assert_warns(&square_with("map_Kd a.png", &[("in/a.png", b"BM")]), &["`a.png` cannot be decoded"]);
    assert_warns(&model(format!("{SQUARE}usemtl gold\nf 1 2 3")), &["`gold` is in no MTL"]);
    let obj = format!("mtllib ../a.mtl\n{SQUARE}usemtl gold\nf 1 2 3");
    let folder =
        folder(&[("in/a.obj", obj.as_bytes()), ("a.mtl", b"newmtl gold\nmap_Kd maps/a.png"), ("maps/a.png", &flag)]);
    let (inner, path) = (folder.path().join("in"), folder.path().join("in/a.obj"));
    assert_warns(&Loader::new().root(inner).model(&path).unwrap(), &["outside the root"]);
    assert_warns(&Model::load(&path).unwrap(), &["no UVs"]);
}

#[test]
fn each_map_keeps_its_own_options_under_hooks_and_under_a_material_that_keeps_the_maps() {
    let (flag, mut canvas) = (flag(), Canvas::new());
    let black = Image::new(1, 1, vec![0, 0, 0, 255]).unwrap().to_png().unwrap();
    for (base, glow, wanted) in [
        ("", "", [RED, RED, BLUE, BLUE]),
        ("-s 1 2", "", [RED, RED, BLUE, BLUE]),
        ("", "-s 1 2", [RED, BLUE, RED, BLUE]),
        ("-o 0 0.5", "-s 1 2", [RED, BLUE, RED, BLUE]),
        ("-s 1 2", "-s 1 2", [RED, BLUE, RED, BLUE]),
    ] {
        let mtl = format!("Ke 1 1 1\nmap_Kd {base} black.png\nmap_Ke {glow} flag.png");
        let model = square_with(&mtl, &[("in/flag.png", &flag), ("in/black.png", &black)]);
        let found = [
            column(&mut canvas, &model, |_, _| {}),
            column(&mut canvas, &model, |scene, top| {
                scene.set_hooks(top, glsl!("void finish(inout vec4 color) { color.g = 0.0; }")).unwrap();
            }),
            column(&mut canvas, &model, |scene, top| {
                scene.set_material(top, Material::toon().with_model_maps(true)).unwrap();
            }),
        ];
        assert_eq!(found, [wanted; 3], "`{base}`, `{glow}`");
    }
    assert_eq!(canvas.messages(), [""; 0]);
}

#[test]
fn a_map_may_be_a_bmp_or_a_tga_and_be_named_in_other_capitals() {
    let (flag, mut canvas) = (image::load_from_memory(&flag()).unwrap(), Canvas::new());
    for format in [image::ImageFormat::Bmp, image::ImageFormat::Tga] {
        let mut file = std::io::Cursor::new(Vec::new());
        flag.write_to(&mut file, format).unwrap();
        let model = square_with("map_Kd MAPS\\Flag.PIC", &[("in/Maps/flag.pic", file.get_ref())]);
        assert_warns(&model, &[]);
        assert_eq!(column(&mut canvas, &model, |_, _| {}), [RED, RED, BLUE, BLUE], "{format:?}");
    }
    let vast = [&[0, 0, 10][..], &[0; 9], &[255, 255, 255, 255, 24, 0]].concat();
    assert_warns(&square_with("map_Kd a.tga", &[("in/a.tga", &vast)]), &["Limits::decoded_bytes"]);
}

#[test]
fn a_colour_map_that_is_also_the_mask_gives_its_alpha() {
    let picture = |below| Image::from_fn(8, 8, |_, y| if y < 4 { [255, 0, 0, 255] } else { below }).unwrap().to_png();
    let (mtl, mut canvas) = ("map_Kd a.png\nmap_d a.png", Canvas::new());
    let leaf = square_with(mtl, &[("in/a.png", &picture([0, 255, 0, 0]).unwrap())]);
    assert_warns(&leaf, &["`old paint` has its `map_Kd` for `map_d`"]);
    assert_eq!(column(&mut canvas, &leaf, |_, _| {}), [RED, RED, BLACK, BLACK]);
    let opaque = square_with(mtl, &[("in/a.png", &picture([255; 4]).unwrap())]);
    assert_eq!(column(&mut canvas, &opaque, |_, _| {}), [BLACK, BLACK, [255; 3], [255; 3]]);
}

#[test]
fn an_mtl_that_was_renamed_with_its_model_is_found() {
    for library in ["mtllib untitled.mtl\n", ""] {
        let obj = format!("{library}{SQUARE}usemtl gold\nf 1 2 3");
        let folder = folder(&[("cup 1.5.obj", obj.as_bytes()), ("cup 1.5.mtl", b"newmtl gold\nNs 7")]);
        let model = Model::load(folder.path().join("cup 1.5.obj")).unwrap();
        assert_warns(&model, &["`cup 1.5.mtl` is taken for it"]);
        assert_eq!(only_mesh(&model).numbers("shininess"), [7.0]);
    }
}

#[test]
fn the_positions_may_come_after_many_uvs() {
    let text = format!("{}{SQUARE}f 1/1 2/1 3/1", "vt 0.500000 0.500000\n".repeat(15_000));
    assert_eq!(only_mesh(&model(text)).areas(), [Vec3::Z * 2.0]);
}

#[test]
fn a_render_order_reaches_an_object_of_several_materials() {
    let two = model(format!("{SQUARE}o two\nusemtl None\nf 1 2 3\nusemtl (null)\nf 1 3 4"));
    let paint = |color| Material::basic().with("color", color).with_depth_test(false);
    for (order, wanted) in [(2, RED), (-2, BLUE)] {
        let found = column(&mut Canvas::new(), &two.with_render_order(order), |scene, top| {
            scene.set_material(top, paint(Color::srgb(1.0, 0.0, 0.0))).unwrap();
            let group = scene.add(Node::new().with_render_order(order / 2));
            scene.add_to(group, Node::mesh(&Geometry::plane(2.0, 2.0), &paint(Color::srgb(0.0, 0.0, 1.0)))).unwrap();
        });
        assert_eq!(found, [wanted; 4], "{order}");
    }
}
