//! Mistakes in the Rust program that would otherwise pass in silence, each beside the right programs that resemble it.

use std::cell::RefCell;

use trefoil::prelude::*;

/// Long enough for what is said only if it lasts.
const FRAMES: usize = 64;

thread_local!(static HEARD: RefCell<Vec<String>> = RefCell::default());

struct Listener;

impl log::Log for Listener {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }

    fn log(&self, record: &log::Record) {
        assert_eq!(record.level(), log::Level::Warn, "{}", record.args());
        HEARD.with_borrow_mut(|heard| heard.push(record.args().to_string()));
    }

    fn flush(&self) {}
}

fn said(mut draw: impl FnMut(&mut Frame)) -> Vec<String> {
    _ = log::set_logger(&Listener);
    log::set_max_level(log::LevelFilter::Warn);
    let mut headless = Headless::new(8, 8).unwrap().samples(1);
    (0..FRAMES).for_each(|_| headless.render(&mut draw).unwrap());
    HEARD.take()
}

#[track_caller]
fn warns(says: &str, draw: impl FnMut(&mut Frame)) {
    let said = said(draw);
    assert!(matches!(&said[..], [only] if only.contains(says)), "`{says}` in {said:#?}");
}

/// All are drawn in one program, which must get no warning.
#[track_caller]
fn are_right(meshes: &[(Geometry, Material)]) {
    let draw =
        |frame: &mut Frame| meshes.iter().for_each(|(shape, material)| _ = frame.draw(shape, material, Vec3::ZERO));
    assert_eq!(said(draw), [""; 0]);
}

fn mesh(geometry: Geometry, material: Material) -> impl FnMut(&mut Frame) {
    move |frame| _ = frame.draw(&geometry, &material, Vec3::ZERO)
}

fn cube(material: Material) -> impl FnMut(&mut Frame) {
    mesh(Geometry::cube(1.0), material)
}

fn on_cubes<const N: usize>(materials: [Material; N]) -> [(Geometry, Material); N] {
    materials.map(|material| (Geometry::cube(1.0), material))
}

fn painted(declarations: &str, color: &str) -> Material {
    let source = format!("varying vec2 vUv;\n{declarations}\nvoid main() {{ gl_FragColor = vec4({color}, 1.0); }}");
    Material::shader(Shader::fragment(source))
}

fn flat(color: Color) -> Material {
    painted("uniform vec3 tint;", "tint").with("tint", color)
}

fn picture() -> Texture {
    Texture::new(Image::from_fn(2, 2, |_, _| [128; 4]).unwrap())
}

fn triangle() -> Geometry {
    Geometry::new().with_attribute("position", [Vec3::ZERO, Vec3::X, Vec3::Y])
}

#[test]
fn alpha_needs_transparency() {
    let veil = || {
        Material::shader(Shader::fragment(
            "uniform float uAlpha; void main() { gl_FragColor = vec4(1, 1, 1, uAlpha); }",
        ))
    };
    warns("with_transparent(true)", cube(Material::basic().with("opacity", 0.4)));
    warns("`alphaTest`", cube(Material::basic().with("alphaMap", picture())));
    warns("`uAlpha`", cube(veil().with("uAlpha", 0.5)));
    let (shape, plain) = (Geometry::cube(1.0), Material::basic());
    warns("`opacity`", |frame| _ = frame.draw(&shape, &plain, Vec3::ZERO).set("opacity", 0.5));
    are_right(&on_cubes([
        Material::basic().with("opacity", 0.4).with_transparent(true),
        Material::basic().with("opacity", 0.4).with_blending(Blending::Additive),
        Material::basic().with("opacity", 0.4).with("alphaHash", true),
        Material::basic().with("alphaMap", picture()).with("alphaTest", 0.1),
        veil().with("uAlpha", 1.0),
        painted("uniform float opacity;", "mix(vec3(0), vec3(1), opacity)").with("opacity", 0.5),
    ]));
}

#[test]
fn a_model_is_not_blamed_for_its_file_but_the_program_is_for_its_edits() {
    let folder = tempfile::tempdir().unwrap();
    let file = serde_json::json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, 0.5]}, "extensions": {"KHR_materials_unlit": {}}}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "buffers": [{"uri": "corners.bin", "byteLength": 36}],
    });
    std::fs::write(folder.path().join("a.gltf"), file.to_string()).unwrap();
    let corners = [0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0].map(f32::to_le_bytes).concat();
    std::fs::write(folder.path().join("corners.bin"), corners).unwrap();
    let mut scene = Scene::new();
    let model = scene.add(Model::load(folder.path().join("a.gltf")).unwrap());
    assert_eq!(said(|frame| frame.draw_scene(&mut scene)), [""; 0]);
    scene
        .nodes()
        .flat_map(|id| scene.node(id).unwrap().materials())
        .for_each(|material| _ = material.set("opacity", 0.3));
    warns("with_transparent(true)", |frame| frame.draw_scene(&mut scene));
    let for_any_model = painted("uniform float alphaTest, mine;", "vUv, alphaTest + mine").with_vertex_colors(true);
    scene.set_material(model, for_any_model).unwrap();
    warns("`mine`", |frame| frame.draw_scene(&mut scene));
}

#[test]
fn numbers_on_the_wrong_scale_are_told_from_bright_light() {
    warns("`Color::hex(0xff8040)`", cube(Material::lambert().with("color", vec3(255.0, 128.0, 64.0))));
    warns("`Color::hex(0x6495ed)`", cube(flat(Color::linear(100.0, 149.0, 237.0))));
    warns("`Color::hex(0x1e3c5a)`", cube(Material::basic().with("color", vec3(30.0, 60.0, 90.0))));
    warns(
        "0xff8000",
        cube(painted("uniform vec3 colors[2];", "colors[1]").with("colors", [Vec3::ZERO, vec3(255.0, 128.0, 0.0)])),
    );
    warns("`0.8`", cube(Material::standard().with("roughness", 80.0)));
    warns("the background", |frame| frame.surroundings().background = Some(Color::linear(20.0, 20.0, 30.0).into()));
    warns("a light's colour", |frame| frame.light(Light::ambient(Color::linear(255.0, 0.0, 0.0), 1.0), Vec3::ZERO));
    let colored = Material::basic().with_vertex_colors(true);
    warns("normalized()", mesh(triangle().with_attribute("color", [[255_u8, 0, 0]; 3]), colored));
    are_right(&on_cubes([
        Material::lambert().with("emissive", vec3(40.0, 20.0, 5.0)).with("color", vec3(2.0, 1.0, 1.0)),
        Material::basic().with("color", Color::WHITE * 100.0),
        flat(Color::ORANGE * 500.0),
        painted("uniform vec3 tint;", "tint / 255.").with("tint", vec3(255.0, 128.0, 0.0)),
        painted("uniform vec3 lightColor;", "lightColor / 99.").with("lightColor", vec3(50.0, 40.0, 30.0)),
        painted("uniform vec3 sunPosition;", "sunPosition").with("sunPosition", vec3(255.0, 100.0, 0.0)),
    ]));
    let mut glow = cube(Material::basic().with("color", vec3(200.0, 120.0, 40.0)));
    let tone_mapped = |frame: &mut Frame| {
        frame.surroundings().tone_mapping = ToneMapping::Agx;
        glow(frame);
    };
    assert_eq!(said(tone_mapped), [""; 0]);
}

#[test]
fn degrees_and_radians_are_told_apart() {
    let (shape, material) = (Geometry::cube(1.0), Material::normal());
    warns("`45.0`", |frame| frame.set_camera(Camera::perspective(std::f32::consts::FRAC_PI_4)));
    warns("degrees", |frame| frame.set_camera(Camera::perspective(0.8).at(Vec3::Z * 5.0)));
    warns("`30_f32.to_radians()`", |frame| frame.light(Light::spot(Color::WHITE, 1.0).with_cone(30.0, 0.0), Vec3::Y));
    warns("`45_f32.to_radians()`", cube(Material::sprite().with("rotation", 45.0)));
    warns("about x takes radians, and -90", |frame| _ = frame.draw(&shape, &material, Quat::from_rotation_x(-90.0)));
    let mut scene = Scene::new();
    scene.add(Node::mesh(&shape, &material).rotated(Quat::from_rotation_y(45.0)).scaled(vec3(1.0, 2.0, 3.0)));
    warns("`45_f32.to_radians()`", |frame| frame.draw_scene(&mut scene));

    let sprite = Material::sprite();
    let right = said(|frame| {
        frame.set_camera(Camera::perspective(1.0).at(Vec3::Z * 100.0));
        let growing = 15.0 * (1 + frame.count() / 15) as f32;
        frame.draw(&shape, &material, Quat::from_rotation_y(growing));
        frame.draw(&shape, sprite.set("rotation", growing), Quat::from_rotation_x(90_f32.to_radians()));
    });
    assert_eq!(right, [""; 0]);
    let row =
        |frame: &mut Frame| (0..99).for_each(|i| _ = frame.draw(&shape, &material, Quat::from_rotation_y(i as f32)));
    assert_eq!(said(row), [""; 0]);
}

#[test]
fn a_uniform_that_is_read_must_be_set_in_time() {
    warns("rename it `uTime`", cube(painted("uniform float time;", "vec3(time)")));
    warns("so it is black", cube(painted("uniform sampler2D photo;", "texture(photo, vUv).rgb")));
    warns("did you mean `speed`", cube(painted("uniform float speed;", "vec3(speed)").with("sped", 1.0)));
    warns("with a point", cube(painted("uniform float speed;", "vec3(speed)").with("speed", 1)));
    warns("`lamp.", cube(painted("struct L { vec3 a, b; }; uniform L lamp;", "lamp.a + lamp.b")));
    are_right(&on_cubes([painted("uniform float uTime, unread;", "vec3(uTime)")]));
    let (shape, late) = (Geometry::cube(1.0), painted("uniform float late, each;", "vec3(late + each)"));
    let right = said(|frame| {
        if frame.count() == 50 {
            late.set("late", 1.0);
        }
        frame.draw(&shape, &late, Vec3::ZERO).set("each", 1.0);
    });
    assert_eq!(right, [""; 0]);
    let mut tuned = cube(painted("uniform float level;", "vec3(level)"));
    assert_eq!(said(|frame| _ = (tuned(frame), frame.sliders())), [""; 0]);
}

#[test]
fn an_array_must_have_its_length_unless_the_shader_is_told_a_count() {
    let stops = |more: &str| painted(&format!("uniform vec3 stops[4]; {more}"), "stops[0] + stops[1]");
    warns("`stops[4]`, but it was set to 2 values", cube(stops("").with("stops", [Vec3::ONE; 2])));
    warns("the rest are dropped", cube(stops("").with("stops", [Vec3::ONE; 50])));
    warns("are 0 to 3", cube(stops("").with("stops", [Vec3::ONE; 4]).with("stops[4]", Vec3::ONE)));
    are_right(&on_cubes([
        stops("").with("stops", [Vec3::ONE; 4]),
        stops("").with("stops", [0.5; 12]),
        stops("uniform int n;").with("stops", [Vec3::ONE; 2]).with("n", 2),
    ]));
}

#[test]
fn a_material_must_suit_its_geometry() {
    let points = || triangle().with_primitive(Primitive::Points);
    let lines = || triangle().with_primitive(Primitive::LineStrip);
    let colored = || triangle().with_attribute("color", [Vec3::X; 3]);
    let reading = |declaration: &str, value: &str| {
        let vertex = format!("{declaration} void main() {{ gl_Position = vec4(position + {value}, 1.0); }}");
        Material::shader(Shader::new(vertex, "void main() { gl_FragColor = vec4(1); }"))
    };
    warns("has no `uv`", mesh(triangle(), Material::basic().with("map", picture())));
    warns("`uv`, which the geometry lacks", mesh(triangle(), painted("", "vec3(vUv, 0)")));
    warns("compute_normals()", mesh(triangle(), reading("", "normal")));
    warns("`lift`, which", mesh(triangle(), reading("attribute float lift;", "lift")));
    warns(
        "it has `lifts`",
        mesh(triangle().with_attribute("lifts", [0.0; 3]), reading("attribute float lift;", "lift")),
    );
    warns("has no colours", mesh(triangle(), Material::basic().with_vertex_colors(true)));
    warns("with_vertex_colors(true)", mesh(colored(), Material::basic()));
    warns("Primitive::Points", cube(Material::points()));
    warns("use `Material::points()`", mesh(points(), Material::basic()));
    warns("gl_PointSize", mesh(points(), flat(Color::RED)));
    warns("compute_line_distances", mesh(lines(), Material::dashed_line()));
    warns("Material::line()", mesh(lines(), Material::lambert()));
    warns("has 4 vertices", mesh(triangle().with_attribute("position", [Vec3::ZERO; 4]), Material::basic()));
    are_right(&[
        (triangle(), Material::lambert()),
        (triangle(), flat(Color::RED)),
        (points(), Material::points().with("map", picture())),
        (lines(), Material::line()),
        (colored(), Material::basic().with_vertex_colors(true)),
        (colored(), Material::basic().with("color", Color::RED)),
        (colored(), Material::normal()),
    ]);
}

#[test]
fn what_does_nothing_without_something_else_says_so() {
    warns("`.with(\"emissive\", Color::WHITE)`", cube(Material::lambert().with("emissiveMap", picture())));
    warns("without `bumpMap`", cube(Material::lambert().with("bumpScale", 2.0)));
    warns("with_srgb", cube(Material::lambert().with("normalMap", picture().with_srgb(true))));
    warns("tone mapping", |frame| frame.surroundings().exposure = 2.0);
    warns("casts no shadow", |frame| frame.light(Light::ambient(Color::WHITE, 1.0).with_shadow(), Vec3::ZERO));
    warns("above 0", |frame| frame.set_camera(Camera::default().with_range(0.0, 10.0)));
}

#[test]
fn colours_and_shapes_warn_where_they_are_made() {
    assert_eq!(
        said(|frame| _ = (Color::hsl(frame.count() as f32 / 2.0, 1.0, 0.5), Color::srgb(1.0, 0.5, 0.0))),
        [""; 0]
    );
    warns("`Color::hex(0xff8000)`", |_| _ = Color::srgb(255.0, 128.0, 0.0));
    warns("percentages by 100.0", |_| _ = Color::hsl(0.5, 100.0, 50.0));
    let half = trefoil::shapes::Circle { theta_length: 180.0, ..Default::default() };
    warns("`180_f32.to_radians()`", |_| _ = half.build());
}

#[test]
fn a_setter_that_reaches_no_mesh_says_so_once() {
    let warns_of = |says: &str, call: fn(&mut trefoil::NodeMut)| {
        let mut scene = Scene::new();
        let lamp = scene.add(Light::point(Color::WHITE, 1.0).at(Vec3::Y).named("lamp"));
        warns(says, |_| call(&mut scene.node_mut(lamp).unwrap()));
    };
    warns_of("`set` has no effect: the node `lamp` has no mesh", |node| _ = node.set("tint", Color::RED));
    warns_of("`set_material`", |node| _ = node.set_material(&Material::basic()));
    warns_of("`Light::with_shadow`", |node| _ = node.set_cast_shadow(true));
    warns_of("`set_geometry`", |node| _ = node.set_geometry(&triangle()));
    warns_of("`set_instances`", |node| _ = node.set_instances(&[Mat4::IDENTITY]));

    let mut scene = Scene::new();
    let group = scene.add(Node::new());
    scene.add_to(group, Node::mesh(&triangle(), &Material::basic())).unwrap();
    let reaching = |_: &mut Frame| _ = scene.node_mut(group).unwrap().set("opacity", 1.0).set_cast_shadow(false);
    assert_eq!(said(reaching), [""; 0]);
    warns("children keep their own layers", |_| _ = scene.node_mut(group).unwrap().set_layers(2));
    warns("`Camera::ray`", |_| _ = trefoil::Ray::new(Vec3::ZERO, Vec3::X).within(2.0));
}

#[test]
fn an_effect_is_asked_for_inside_a_target() {
    assert_eq!(said(|frame| _ = frame.post(Fxaa)), [""; 0]);
    let target = RenderTarget::new(8, 8);
    warns("runs over the whole frame's picture", |frame| frame.draw_to(&target, |frame| _ = frame.post(Fxaa)));
}
