//! A model under the user's own shader, against the same thing done by hand.

use serde_json::json;
use trefoil::prelude::*;
use trefoil_tests::gltf::Gltf;
use trefoil_tests::metric::{Difference, Tolerance};

use super::{first_mesh, staged};

const SHOW: &str = "varying vec3 vShow; void main() { gl_FragColor = vec4(0.5 + 0.5 * normalize(vShow), 1.0); }";
const PLAIN: &str = "varying vec3 vShow;
    void main() {
        vShow = normalMatrix * normal;
        gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
    }";
const IN_WORLD: &str = "varying vec3 vShow;
    void main() {
        vShow = normalMatrix * normal;
        gl_Position = projectionMatrix * viewMatrix * modelMatrix * vec4(position, 1.0);
    }";
const RAW: &str = "attribute vec3 position, normal; varying vec3 vShow;
    uniform mat4 projectionMatrix, modelViewMatrix; uniform mat3 normalMatrix;
    void main() {
        vShow = normalMatrix * normal;
        gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
    }";
const CHUNKS: &str = "#include <morphtarget_pars_vertex>
    #include <skinning_pars_vertex>
    varying vec3 vShow;
    void main() {
        #include <beginnormal_vertex>
        #include <morphnormal_vertex>
        #include <skinbase_vertex>
        #include <skinnormal_vertex>
        #include <defaultnormal_vertex>
        #include <begin_vertex>
        #include <morphtarget_vertex>
        #include <skinning_vertex>
        #include <project_vertex>
        vShow = transformedNormal + morphTargetInfluences[0] - 0.5;
    }";
/// Instances itself, but neither skins nor morphs.
const HALF: &str = "varying vec3 vShow;
    void main() {
        #include <beginnormal_vertex>
        #include <defaultnormal_vertex>
        #include <begin_vertex>
        #include <project_vertex>
        vShow = transformedNormal;
    }";
const SHOW_MAP: &str = "uniform sampler2D map; uniform vec3 diffuse; varying vec2 vUv;
    void main() {
        gl_FragColor = vec4(diffuse * texture2D(map, vUv).rgb, 1.0);
        #include <colorspace_fragment>
    }";

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const WHITE: [u8; 4] = [255; 4];

fn draw(headless: &mut Headless, scene: &mut Scene, camera: Camera) -> Image {
    let picture = headless.frame(|frame| {
        frame.set_camera(camera);
        frame.draw_scene(scene);
    });
    let errors = headless.renderer().take_errors();
    assert!(errors.is_empty(), "{errors:?}");
    picture.unwrap()
}

/// The middles of the four quarters of the square: top left, top right, bottom left, bottom right.
fn quarters(scene: &mut Scene) -> [[u8; 4]; 4] {
    let picture = draw(&mut Headless::new(8, 8).unwrap(), scene, Camera::orthographic(2.0));
    [(2, 2), (6, 2), (2, 6), (6, 6)].map(|(x, y)| picture.pixel(x, y).unwrap())
}

fn difference(a: &Image, b: &Image) -> Difference {
    let rgb = |image: &Image| image::load_from_memory(&image.to_png().unwrap()).unwrap().into_rgb8();
    Difference::measure(&rgb(a), &rgb(b), Tolerance::EXACT)
}

fn four_colors() -> Image {
    Image::from_fn(2, 2, |x, y| [RED, GREEN, BLUE, WHITE][(x + 2 * y) as usize]).unwrap()
}

fn textured(transform: serde_json::Value) -> Gltf {
    let mut file = Gltf::square();
    let map = json!({ "index": file.texture(&four_colors()), "extensions": { "KHR_texture_transform": transform } });
    file.json["materials"][0] =
        json!({ "pbrMetallicRoughness": { "baseColorTexture": map }, "extensions": { "KHR_materials_unlit": {} } });
    file
}

#[test]
fn a_plain_shader_is_morphed_skinned_and_instanced_with_its_normals() {
    let ball = Geometry::sphere(1.0);
    let read = |name| Vec::from_iter(ball.attribute(name).unwrap().iter().map(|item| item.truncate()));
    let (positions, normals) = (read("position"), read("normal"));
    let moves = Vec::from_iter(positions.iter().map(|point| Vec3::Y * point.y));
    let tilts = Vec::from_iter(normals.iter().map(|normal| Vec3::X * normal.z));
    let shares = Vec::from_iter(positions.iter().map(|point| 0.5 + 0.5 * point.y));
    let geometry = (ball
        .duplicate()
        .with_morph_target("tall", "position", &moves)
        .with_morph_target("tall", "normal", &tilts))
    .with_attribute("skinIndex", vec![[0_u8, 1, 0, 0]; positions.len()])
    .with_attribute("skinWeight", Vec::from_iter(shares.iter().map(|share| vec4(1.0 - share, *share, 0.0, 0.0))));
    let bend = Quat::from_rotation_z(1.0);
    let copies = [(vec3(1.0, 0.5, 1.0), -2.0), (Vec3::ONE, 1.5)];
    let copies =
        copies.map(|(scale, x)| Mat4::from_scale_rotation_translation(scale, Quat::from_rotation_y(x), Vec3::X * x));
    let tilted =
        |geometry: &Geometry, material: &Material| Node::mesh(geometry, material).rotated(Quat::from_rotation_x(0.4));

    let skins =
        Vec::from_iter(shares.iter().map(|share| Mat3::IDENTITY * (1.0 - share) + Mat3::from_quat(bend) * *share));
    let posed = |rest: &[Vec3], changes: &[Vec3]| {
        Vec::from_iter((0..rest.len()).map(|i| skins[i] * (rest[i] + 0.5 * changes[i])))
    };
    let baked = ball
        .duplicate()
        .with_attribute("position", posed(&positions, &moves))
        .with_attribute("normal", posed(&normals, &tilts));
    let mut by_hand = Scene::new();
    let holder = by_hand.add(Node::new().rotated(Quat::from_rotation_x(0.4)));
    for copy in copies {
        let node = by_hand.add_to(holder, Node::mesh(&baked, &Material::shader(Shader::new(PLAIN, SHOW)))).unwrap();
        by_hand.node_mut(node).unwrap().set_transform(copy);
    }
    let (headless, camera) = (&mut Headless::new(96, 64).unwrap(), Camera::orthographic(5.0));
    let expected = draw(headless, &mut by_hand, camera);

    let mut draw_deformed = |material: Material| {
        let mut scene = Scene::new();
        let mesh = scene.add(tilted(&geometry, &material));
        let bones = [(); 2].map(|()| scene.add_to(mesh, Node::new()).unwrap());
        scene.set_skeleton(mesh, &bones).unwrap();
        scene.node_mut(bones[1]).unwrap().set_rotation(bend);
        scene.set_morph_weight(mesh, "tall", 0.5).unwrap();
        scene.node_mut(mesh).unwrap().set_instances(&copies);
        difference(&expected, &draw(headless, &mut scene, camera))
    };
    let in_fragment = Shader::new(
        "varying vec3 vNormal; void main() { vNormal = normal; gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0); }",
        "uniform mat3 normalMatrix; varying vec3 vNormal; void main() { gl_FragColor = vec4(0.5 + 0.5 * normalize(normalMatrix * vNormal), 1.0); }",
    );
    let raw = Shader::new(RAW, format!("precision highp float; {SHOW}")).raw();
    let shaders = [PLAIN, IN_WORLD, CHUNKS, HALF].map(|vertex| Shader::new(vertex, SHOW));
    for (index, shader) in shaders.into_iter().chain([in_fragment, raw]).enumerate() {
        let difference = draw_deformed(Material::shader(shader));
        assert!(difference.passes(), "shader {index}: {difference}");
    }
    assert!(!draw_deformed(Material::shader(Shader::new(PLAIN, SHOW)).with_auto_deform(false)).passes());
}

#[test]
fn characters_at_different_times_are_one_draw_and_the_same_picture() {
    let panda = Model::load(concat!(env!("CARGO_MANIFEST_DIR"), "/../assets/red_panda.glb")).unwrap();
    let material = Material::shader(Shader::new(PLAIN, SHOW));
    let mut scene = Scene::new();
    for index in 0..6 {
        let copy = scene.add(&panda);
        scene.node_mut(copy).unwrap().set_position(vec3(index as f32 - 2.5, -0.6, 0.0));
        scene.set_material(copy, &material).unwrap();
        scene.play(copy, index % 3).unwrap().seek(0.1 * index as f32).pause();
    }
    let (headless, camera) = (&mut Headless::new(192, 48).unwrap(), Camera::orthographic(1.5));
    let merged = draw(headless, &mut scene, camera);
    assert_eq!(headless.renderer().stats().draw_calls, 1);
    headless.renderer().set_batching(false);
    assert!(difference(&merged, &draw(headless, &mut scene, camera)).passes());
    assert_eq!(headless.renderer().stats().draw_calls, 6);
}

#[test]
fn drawing_plays_the_clip_and_culling_follows_the_pose() {
    let mut file = Gltf::flag();
    file.clip("Soar", "/nodes/1/translation", "VEC3", &[0.0, 0.0, 0.0, 0.0, 100.0, 0.0]);
    let (mut scene, flag) = staged(&file.model());
    scene.set_material(flag, Material::basic()).unwrap();
    scene.play(flag, "Soar").unwrap();
    let headless = &mut Headless::new(4, 4).unwrap().clock(7.0, 2.0);
    let camera = Camera::orthographic(1.0).at(Vec3::Y * 50.0);
    let seen = [(); 3].map(|()| {
        (draw(headless, &mut scene, camera).pixel(2, 2) == Some(WHITE), headless.renderer().stats().draw_calls)
    });
    assert_eq!(seen, [(false, 0), (true, 1), (false, 0)]);
}

#[test]
fn a_shader_finds_the_texture_its_transform_and_the_factors() {
    let show_map = Material::shader(Shader::fragment(SHOW_MAP));
    let mut file = textured(json!({ "offset": [0, 1], "rotation": std::f32::consts::FRAC_PI_2 }));
    file.json["materials"][0]["pbrMetallicRoughness"]["baseColorFactor"] = json!([1, 1, 0, 1]);
    let turned = [[0, 0, 0, 255], RED, [255, 255, 0, 255], GREEN];
    let (mut scene, top) = staged(&file.model());
    assert_eq!(quarters(&mut scene), turned);
    scene.set_material(top, &show_map).unwrap();
    assert_eq!(quarters(&mut scene), turned);

    show_map.set("diffuse", Color::WHITE);
    assert_eq!(quarters(&mut scene), [BLUE, RED, WHITE, GREEN]);
}

#[test]
fn a_mesh_with_no_material_is_white_and_each_keeps_its_side() {
    let mut file = Gltf::square();
    file.json["nodes"][0]["rotation"] = json!([0, 1, 0, 0]);
    file.json["materials"][0]["doubleSided"] = true.into();
    let mut bare = Gltf::square();
    bare.primitive()["material"] = json!(null);
    for file in [file, bare] {
        let (mut scene, top) = staged(&file.model());
        scene.set_material(top, Material::shader(Shader::fragment(SHOW_MAP))).unwrap();
        assert_eq!(quarters(&mut scene), [WHITE; 4]);
    }
}

#[test]
fn a_texture_loaded_separately_is_the_right_way_up() {
    let upright = [RED, GREEN, BLUE, WHITE];
    let own = Texture::new(four_colors()).with_filter(Filter::Nearest);
    let both = "uniform sampler2D map, own; varying vec2 vUv;
        void main() {
            gl_FragColor = texture2D(map, vUv) * texture2D(own, vUv);
            #include <colorspace_fragment>
        }";
    let (mut scene, top) = staged(&textured(json!({})).model());
    let authored = first_mesh(&scene, top).1;
    for material in [
        Material::shader(Shader::fragment(SHOW_MAP)).with("map", &own),
        Material::shader(Shader::fragment(both)).with("own", &own),
        Material::basic().with("map", &own),
        authored.clone().with("map", &own),
    ] {
        scene.set_material(top, &material).unwrap();
        assert_eq!(quarters(&mut scene), upright, "{material:?}");
    }
    scene.set_material(top, authored.set("map", &own)).unwrap();
    assert_eq!(quarters(&mut scene), upright);

    // With no picture of the user's, `uv` is as three.js gives it: v grows downwards.
    let show_v = "varying vec2 vUv; void main() { gl_FragColor = vec4(vec3(step(0.5, vUv.y)), 1.0); }";
    let (mut scene, top) = staged(&Gltf::square().model());
    scene.set_material(top, Material::shader(Shader::fragment(show_v))).unwrap();
    assert_eq!(quarters(&mut scene)[1..3], [[0, 0, 0, 255], WHITE]);
}

#[test]
fn hooks_and_shaders_follow_an_animated_material() {
    let mut file = textured(json!({}));
    let offset = "/materials/0/pbrMetallicRoughness/baseColorTexture/extensions/KHR_texture_transform/offset";
    file.clip("Scroll", offset, "VEC2", &[0.0, 0.0, 1.0, 0.0]);
    let (mut scene, top) = staged(&file.model());
    let hooks =
        scene.set_hooks(top, "uniform vec3 keep; void finish(inout vec4 color) { color.rgb *= keep; }").unwrap();
    hooks.set("keep", vec3(1.0, 0.0, 1.0));
    assert_eq!(quarters(&mut scene), [RED, [0, 0, 0, 255], BLUE, [255, 0, 255, 255]]);

    hooks.set("keep", Vec3::ONE).set_color_write(false);
    assert_eq!(quarters(&mut scene), [[0, 0, 0, 255]; 4]);
    hooks.set_color_write(true);
    scene.play(top, "Scroll").unwrap().pause().seek(0.5);
    assert_eq!(quarters(&mut scene), [GREEN, RED, WHITE, BLUE]);
    scene.set_material(top, Material::shader(Shader::fragment(SHOW_MAP))).unwrap();
    assert_eq!(quarters(&mut scene), [GREEN, RED, WHITE, BLUE]);
    scene.playback(top).unwrap().stop();
    assert_eq!(quarters(&mut scene), [RED, GREEN, BLUE, WHITE]);
}
