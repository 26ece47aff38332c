//! Reading three.js's JSON, and the shapes that it names.

use serde_json::{Value as Json, json};
use trefoil::glam::{Vec3, Vec4};
use trefoil::{Error, Geometry, Limits, LoadError, Loader, Material, ThreeScene};

fn load(json: &Json) -> trefoil::Result<ThreeScene> {
    Loader::new().three_scene_from_bytes(json.to_string().as_bytes())
}

/// One triangle called `subject`, under a shader with a texture.
fn triangle() -> Json {
    let position = json!({"itemSize": 3, "type": "Float32Array", "array": [0, 0, 0, 1, 0, 0, 0, 1, 0]});
    json!({
        "images": [{"uuid": "i", "url": {"type": "Uint8Array", "width": 1, "height": 1, "data": [1, 2, 3, 4]}}],
        "textures": [{"uuid": "t", "image": "i"}],
        "geometries": [{"uuid": "g", "type": "BufferGeometry", "data": {"attributes": {"position": position}}}],
        "materials": [{"uuid": "m", "type": "ShaderMaterial", "uniforms": {"map": {"type": "t", "value": "t"}}}],
        "object": {"type": "Mesh", "name": "subject", "geometry": "g", "material": "m"},
    })
}

fn material(json: &Json) -> Material {
    let scene = load(json).unwrap().scene;
    scene.node(scene.find("subject").unwrap()).unwrap().materials()[0].clone()
}

/// The position, normal and UV of each corner of each triangle.
fn triangles(geometry: &Geometry) -> Vec<[[Vec4; 3]; 3]> {
    let attributes = ["position", "normal", "uv"].map(|name| geometry.attribute(name).unwrap());
    let indices = geometry.indices().unwrap_or_else(|| (0..geometry.vertex_count() as u32).collect());
    let corner = |index: u32| attributes.each_ref().map(|attribute| attribute.get(index as usize).unwrap());
    indices.as_chunks().0.iter().map(|triangle| triangle.map(corner)).collect()
}

/// In `shapes.json` each shape is given by its parameters, and its child by the vertices that three.js makes of them.
#[test]
fn shapes_have_the_triangles_of_three_js_in_its_order() {
    let scene = ThreeScene::load(concat!(env!("CARGO_MANIFEST_DIR"), "/three/shapes.json")).unwrap().scene;
    let shapes: Vec<_> = scene.node(scene.roots().next().unwrap()).unwrap().children().collect();
    assert!(shapes.len() > 30);
    let mut unlike = Vec::new();
    for node in shapes.into_iter().map(|id| scene.node(id).unwrap()) {
        let twin = scene.node(node.children().next().unwrap()).unwrap();
        let (ours, theirs) = (triangles(node.geometry().unwrap()), triangles(twin.geometry().unwrap()));
        let numbers = |triangles: &[[[Vec4; 3]; 3]]| triangles.as_flattened().as_flattened().to_vec();
        let first = numbers(&ours).into_iter().zip(numbers(&theirs)).position(|(a, b)| !a.abs_diff_eq(b, 1e-3));
        if first.is_some() || ours.len() != theirs.len() {
            unlike.push((node.name(), ours.len(), theirs.len(), first.map(|number| number / 9)));
        }
    }
    assert!(unlike.is_empty(), "name, our triangles, theirs, and the first that differs: {unlike:?}");
}

#[test]
fn each_fault_names_its_part_and_its_cause() {
    let short = json!({"itemSize": 1, "type": "Float32Array", "array": [1]});
    let faults = [
        ("/object/geometry", json!("x"), "the Mesh `subject` uses the geometry `x`, which is not in the file"),
        ("/object/material", json!(["m", "x"]), "uses the material `x`"),
        ("/object/type", json!(7), "has a bad `type`"),
        ("/object", json!(null), "has no `object`"),
        ("/geometries/0/type", json!("TextGeometry"), "geometry 0 is a TextGeometry"),
        ("/geometries/0/data", json!({"attributes": {"a": short}, "index": {"array": [0, 0, 9]}}), "index 9"),
        ("/geometries/0/data/attributes/position/itemSize", json!(2), "no multiple of 2"),
        ("/geometries/0/data/attributes/position/itemSize", json!(0), "0 numbers an item"),
        ("/geometries/0/data/attributes/position/array/1", json!("a"), "`position` of geometry 0 has a bad `array`"),
        ("/geometries/0", json!({"uuid": "g", "type": "SphereGeometry", "widthSegments": 1e30}), "fewer segments"),
        ("/materials/0/type", json!("FurMaterial"), "material 0 is a FurMaterial"),
        ("/materials/0/uniforms/map/value", json!("x"), "the uniform `map` of material 0 uses the texture `x`"),
        ("/images/0/url/width", json!(2), "needs 8 numbers for 2x1, and has 4"),
        ("/images/0/url/width", json!(1 << 20), "Limits::image_side"),
        ("/images/0/url", json!("data:image/png;base64,AAAA"), "image 0 cannot be used"),
        ("/images/0/url", json!(["a.png"]), "a cube needs 6"),
    ];
    for (pointer, value, says) in faults {
        let mut json = triangle();
        *json.pointer_mut(pointer).unwrap() = value;
        let error = load(&json).unwrap_err();
        assert!(matches!(error, Error::Load { .. }) && error.to_string().contains(says), "{pointer}: {error}");
    }
}

#[test]
fn broken_text_is_placed_and_a_byte_order_mark_is_not_broken() {
    let error = Loader::new().three_scene_from_bytes(b"{\n  \"scene\": {,").unwrap_err();
    assert!(
        matches!(&error, Error::Load { reason: LoadError::Json(cause), .. } if cause.contains("line 2")),
        "{error}"
    );
    let saved_on_windows = format!("\u{feff}{:#}", triangle()).replace('\n', "\r\n");
    assert_eq!(Loader::new().three_scene_from_bytes(saved_on_windows.as_bytes()).unwrap().scene.len(), 1);
}

#[test]
fn numbers_are_read_as_javascript_reads_them() {
    let mut json = triangle();
    json["materials"][0]["side"] = json!(2.0);
    json["materials"][0]["uniforms"]["lost"] = json!({"type": "v2", "value": [null, 0.5]});
    json["geometries"][0]["data"]["index"] = json!({"array": [0.0, 1.0, 2.0]});
    let material = material(&json);
    assert_eq!((material.side(), material.get("lost").unwrap().to_numbers()), (trefoil::Side::Double, vec![0.0, 0.5]));
}

#[test]
fn nesting_is_bounded_by_the_limit_and_not_by_the_stack() {
    let nested = |depth: usize| format!(r#"{{"object":{}{}}}"#, r#"{"children":["#.repeat(depth), "]}".repeat(depth));
    assert_eq!(Loader::new().three_scene_from_bytes(nested(500).as_bytes()).unwrap().scene.len(), 500);
    let mut limits = Limits::default();
    limits.depth = 3;
    let error = Loader::new().limits(limits).three_scene_from_bytes(nested(50_000).as_bytes()).unwrap_err();
    assert!(error.to_string().contains("Limits::depth"), "{error}");
}

#[test]
fn untyped_uniforms_keep_their_numbers() {
    let mut json = triangle();
    json["materials"][0]["uniforms"] = json!({
        "big": {"value": 4_000_000_001_u32},
        "points": {"value": [{"x": 1, "y": 2}, {"x": 3, "y": 4}]},
        "lamps": {"value": [{"on": false}, {"on": true, "turn": {"elements": [0, 1, -1, 0]}}]},
    });
    let material = material(&json);
    let numbers = |name| material.get(name).unwrap().to_numbers();
    assert_eq!(numbers("big"), [4_000_000_001.0]);
    assert_eq!(numbers("points"), [1.0, 2.0, 3.0, 4.0]);
    assert_eq!((numbers("lamps[1].on"), numbers("lamps[1].turn")), (vec![1.0], vec![0.0, 1.0, -1.0, 0.0]));
}

#[test]
fn an_object_may_be_placed_by_its_parts_and_a_lod_shows_one_level() {
    let turn = json!([0, std::f64::consts::FRAC_PI_2, 0, "ZYX"]);
    let levels = json!([{"object": "near", "distance": 0}, {"object": "far", "distance": 5}]);
    let children = json!([{"uuid": "near", "name": "near"}, {"uuid": "far", "name": "far", "position": [1, 0, 0]}]);
    let ThreeScene { scene, camera, .. } = load(&json!({
        "camera": {"object": {"type": "PerspectiveCamera", "position": [0, 0, 9]}},
        "scene": {"object": {"type": "LOD", "levels": levels, "rotation": turn, "scale": [2, 2, 2], "children": children}},
    }))
    .unwrap();
    let [near, far] = ["near", "far"].map(|name| scene.node(scene.find(name).unwrap()).unwrap());
    assert_eq!(camera.unwrap().position(), Vec3::Z * 9.0);
    assert!(far.world_position().abs_diff_eq(Vec3::Z * -2.0, 1e-5));
    assert_eq!((near.visible(), far.visible()), (false, true));
}
