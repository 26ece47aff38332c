//! What is said of a whole model reaches each of its parts, and each keeps what it is asked to.

use serde_json::json;
use trefoil::prelude::*;
use trefoil_tests::gltf::Gltf;

use super::{assert_near, staged};
use crate::support::{BLACK, BLUE, Canvas, GREEN, RED, at, flat, most_apart, painted};

/// The node `pair` holds `left` and `right`, which each fill half the picture. They have the materials 0 and 1.
fn pair() -> Gltf {
    let mut file = Gltf::square();
    let mut second = file.json["meshes"][0].clone();
    second["primitives"][0]["material"] = file.push("materials", json!({})).into();
    file.push("meshes", second);
    file.json["nodes"] = json!([
        { "name": "pair", "children": [1, 2] },
        { "name": "left", "mesh": 0, "translation": [-0.5, 0, 0], "scale": [0.5, 1, 1] },
        { "name": "right", "mesh": 1, "translation": [0.5, 0, 0], "scale": [0.5, 1, 1] },
    ]);
    file
}

/// On the left a red picture that is cut out at the top, and on the right blue glass.
fn leaf_and_glass() -> Gltf {
    let mut file = pair();
    let leaf = file.texture(&Image::from_fn(1, 2, |_, y| [255, 0, 0, if y == 0 { 50 } else { 255 }]).unwrap());
    file.json["materials"] = json!([
        { "alphaMode": "MASK", "pbrMetallicRoughness": { "baseColorTexture": { "index": leaf }, "metallicFactor": 0 } },
        { "alphaMode": "BLEND", "pbrMetallicRoughness": { "baseColorFactor": [0, 0, 1, 0.4], "metallicFactor": 0 } },
    ]);
    file
}

fn draw(canvas: &mut Canvas, scene: &mut Scene) -> Image {
    let picture = canvas.draw(|frame| frame.draw_scene(scene));
    assert_eq!(canvas.messages(), [""; 0]);
    picture
}

/// The top left, the bottom left and the right.
fn seen(canvas: &mut Canvas, scene: &mut Scene) -> [[u8; 3]; 3] {
    let picture = draw(canvas, scene);
    [(8, 8), (8, 24), (24, 16)].map(|(x, y)| at(&picture, x, y))
}

#[test]
fn setters_on_the_top_or_on_an_inner_node_reach_the_meshes() {
    let mut canvas = Canvas::new();
    for is_inner in [false, true] {
        let (mut scene, top) = staged(&pair().model());
        let holder = if is_inner { scene.find("pair").unwrap() } else { top };
        scene.node_mut(holder).unwrap().set_material(&flat(Color::RED));
        assert_eq!(seen(&mut canvas, &mut scene), [RED; 3]);
        for (color, expected) in [(Color::BLUE, BLUE), (Color::GREEN, GREEN)] {
            scene.node_mut(holder).unwrap().set("tint", color);
            assert_eq!(seen(&mut canvas, &mut scene), [expected; 3]);
        }
        scene.node_mut(holder).unwrap().unset("tint");
        assert_eq!(seen(&mut canvas, &mut scene), [RED; 3]);

        let cover = Node::mesh(&Geometry::plane(2.0, 2.0), &flat(Color::BLUE)).with_render_order(1);
        scene.add(cover);
        assert_eq!(seen(&mut canvas, &mut scene), [BLUE; 3]);
        scene.node_mut(holder).unwrap().set_render_order(2);
        assert_eq!(seen(&mut canvas, &mut scene), [RED; 3]);
        scene.node_mut(holder).unwrap().set_layers(0b10);
        assert_eq!(seen(&mut canvas, &mut scene), [BLUE; 3]);
    }
}

#[test]
fn a_mesh_keeps_a_setter_to_itself() {
    let (mut canvas, (mut scene, top)) = (Canvas::new(), staged(&pair().model()));
    let [left, right] = ["left", "right"].map(|name| scene.find(name).unwrap());
    scene.set_parent(right, Some(left)).unwrap();
    scene.node_mut(right).unwrap().set_position(Vec3::X * 2.0).set_scale(Vec3::ONE);
    scene.set_material(top, flat(Color::RED)).unwrap();
    scene.node_mut(left).unwrap().set("tint", Color::BLUE);
    assert_eq!(seen(&mut canvas, &mut scene), [BLUE, BLUE, RED]);
}

#[test]
fn shadows_and_culling_are_set_for_a_whole_model() {
    let (mut canvas, model) = (Canvas::new(), pair().model());
    let mut scene = Scene::new();
    let wall = scene.add(&model);
    scene.set_material(wall, Material::lambert()).unwrap();
    let blind = scene.add(model.at(vec3(3.0, 0.0, 3.0)).scaled(Vec3::splat(1.5)));
    scene.set_material(blind, Material::basic().with_side(Side::Double)).unwrap();
    scene.add(Light::directional(Color::WHITE, 3.0).with_shadow().at(vec3(5.0, 0.0, 5.0)));
    let mut is_lit = |scene: &mut Scene| seen(&mut canvas, scene).map(|color| color != BLACK);
    assert_eq!(is_lit(&mut scene), [false; 3]);
    scene.node_mut(wall).unwrap().set_receive_shadow(false);
    assert_eq!(is_lit(&mut scene), [true; 3]);
    scene.node_mut(wall).unwrap().set_receive_shadow(true);
    scene.node_mut(blind).unwrap().set_cast_shadow(false);
    assert_eq!(is_lit(&mut scene), [true; 3]);

    let (mut scene, far) = staged(&model.at(Vec3::X * 100.0));
    let fills =
        Shader::new("void main() { gl_Position = vec4(position, 1); }", "void main() { gl_FragColor = vec4(1); }");
    scene.set_material(far, Material::shader(fills)).unwrap();
    assert_eq!(is_lit(&mut scene), [false; 3]);
    scene.node_mut(far).unwrap().set_frustum_culled(false);
    assert_eq!(is_lit(&mut scene), [true; 3]);
}

#[test]
fn a_model_is_placed_and_named_as_a_node_is() {
    let (model, turn) = (pair().model(), Quat::from_rotation_z(0.5));
    let mut scene = Scene::new();
    let holder = scene.add(Node::new().at(Vec3::Y));
    let placed = model.at(Vec3::X).rotated(turn).scaled(Vec3::splat(2.0)).named("two");
    let placed = scene.add_to(holder, placed.with_scene(0).unwrap()).unwrap();
    let plain = scene.add(&model);
    assert_eq!(scene.find("two").unwrap(), placed);
    let right = |top| scene.node(scene.find_in(top, "right").unwrap()).unwrap().world_position();
    assert_near(right(placed), vec3(1.0, 1.0, 0.0) + turn * Vec3::X);
    assert_near(right(plain), Vec3::X / 2.0);

    let mut scene = Scene::new();
    for (model, color) in [(model.with_render_order(1), Color::RED), (model.clone(), Color::BLUE)] {
        let top = scene.add(model);
        scene.set_material(top, flat(color).with_depth_test(false)).unwrap();
    }
    assert_eq!(seen(&mut Canvas::new(), &mut scene), [RED; 3]);
}

#[test]
fn a_built_in_material_keeps_the_maps_and_colours_when_asked() {
    let (mut canvas, (mut scene, top)) = (Canvas::new(), staged(&leaf_and_glass().model()));
    scene.add(Light::ambient(Color::WHITE, std::f32::consts::PI));
    let authored = draw(&mut canvas, &mut scene);
    for material in [Material::standard(), Material::physical()] {
        scene.set_material(top, material.with_model_maps(true)).unwrap();
        assert!(most_apart(&draw(&mut canvas, &mut scene), &authored) <= 1);
    }
    let toon = Material::toon();
    scene.set_material(top, &toon).unwrap();
    assert_eq!(seen(&mut canvas, &mut scene), [[255; 3]; 3]);
    toon.set_model_maps(true);
    assert_eq!(seen(&mut canvas, &mut scene), [BLACK, RED, [0, 0, 102]]);
    toon.set("color", Color::GREEN);
    assert_eq!(seen(&mut canvas, &mut scene), [BLACK, BLACK, [0, 102, 0]]);
    scene.set_material(top, Material::basic().with_model_alpha(true)).unwrap();
    assert_eq!(seen(&mut canvas, &mut scene), [BLACK, [255; 3], [102; 3]]);
}

#[test]
fn a_shader_keeps_the_blending_and_the_alpha_test_when_asked() {
    let (mut canvas, (mut scene, top)) = (Canvas::new(), staged(&leaf_and_glass().model()));
    scene.set_material(top, flat(Color::GREEN)).unwrap();
    assert_eq!(seen(&mut canvas, &mut scene), [GREEN; 3]);

    let knowing = "uniform sampler2D map; uniform float opacity; varying vec2 vUv; out vec4 color;
        void main() { color = linearToOutputTexel(vec4(0, 1, 0, texture(map, vUv).a * opacity)); }";
    let raw = Shader::new(
        "attribute vec4 position; uniform mat4 modelMatrix; void main() { gl_Position = modelMatrix * position; }",
        "void main() { gl_FragColor = vec4(0, 1, 0, 1); }",
    );
    let white = Texture::new(Image::from_fn(1, 1, |_, _| [255; 4]).unwrap());
    for material in [
        flat(Color::GREEN),
        Material::shader(Shader::fragment(knowing)),
        Material::shader(raw.raw()),
        painted("uniform sampler2D map;", "vec3(0, texture(map, vUv).g, 0)").with("map", white),
    ] {
        scene.set_material(top, material.with_model_alpha(true)).unwrap();
        assert_eq!(seen(&mut canvas, &mut scene), [BLACK, GREEN, [0, 102, 0]]);
    }
}

const IN_MODEL: &str = "attribute vec3 modelPosition; varying vec3 vPlace;
    void main() { vPlace = modelPosition; gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0); }";
const SHOW_PLACE: &str = "varying vec3 vPlace; void main() { gl_FragColor = vec4(0.5 + 0.5 * vPlace.xy, 0.0, 1.0); }";
const HOOK: &str = "vec3 place; void surface(inout Surface s) { place = s.modelPosition; }
    void finish(inout vec4 color) { color = sRGBTransferEOTF(vec4(0.5 + 0.5 * place.xy, 0.0, 1.0)); }";

#[test]
fn the_position_in_the_model_runs_across_its_parts_and_stays_with_them() {
    let mut canvas = Canvas::new();
    let mut on_plane =
        |material: Material| canvas.draw(|frame| _ = frame.draw(&Geometry::plane(2.0, 2.0), &material, Vec3::ZERO));
    let ramp = on_plane(painted("", "vec3(vUv, 0.0)"));
    assert!(most_apart(&on_plane(Material::basic().with_hooks(HOOK)), &ramp) <= 1);

    let mut instanced = Gltf::square();
    let places = json!({
        "TRANSLATION": instanced.floats("VEC3", &[-1.0, 0.0, 0.0, 1.0, 0.0, 0.0]),
    });
    instanced.json["nodes"][0]["extensions"] = json!({ "EXT_mesh_gpu_instancing": { "attributes": places } });
    instanced.json["nodes"][0]["scale"] = json!([0.5, 1, 1]);
    // A skinned mesh's own node does not place it.
    let mut skinned = Gltf::flag();
    skinned.json["nodes"][0]["translation"] = json!([7, 0, 0]);

    for (file, is_hook, batching) in [pair(), instanced, skinned]
        .iter()
        .flat_map(|file| [(file, true, true), (file, false, true), (file, true, false)])
    {
        // The top is moved away, and all below it back.
        let (mut scene, top) = staged(&file.model().at(Vec3::Y * 5.0));
        for child in scene.node(top).unwrap().children().collect::<Vec<_>>() {
            scene.node_mut(child).unwrap().translate(Vec3::Y * -5.0);
        }
        match is_hook {
            true => _ = scene.set_hooks(top, HOOK).unwrap(),
            false => scene.set_material(top, Material::shader(Shader::new(IN_MODEL, SHOW_PLACE))).unwrap(),
        }
        canvas.0.renderer().set_batching(batching);
        assert!(most_apart(&draw(&mut canvas, &mut scene), &ramp) <= 1, "{is_hook} {batching} {}", file.json["nodes"]);
    }
}

#[test]
fn parts_merge_whether_or_not_their_position_in_the_model_is_read() {
    let mut file = Gltf::square();
    file.json["nodes"] = (0..40).map(|x| json!({ "mesh": 0, "translation": [x as f32 / 40.0, 0, 0] })).collect();
    let (mut canvas, (mut scene, top)) = (Canvas::new(), staged(&file.model()));
    for material in [flat(Color::RED), Material::shader(Shader::new(IN_MODEL, SHOW_PLACE))] {
        scene.set_material(top, material).unwrap();
        draw(&mut canvas, &mut scene);
        assert_eq!(canvas.calls(), 1);
    }
}
