use trefoil::prelude::*;
use trefoil::{Answer, Cause, Light, Probe};

fn ask<T>(scene: &mut Scene, question: impl FnOnce(&mut Frame) -> Answer<T>) -> (trefoil::Result<T>, Image) {
    let (mut headless, mut answer) = (Headless::new(32, 32).unwrap(), Answer::default());
    let picture = headless.frame(|frame| {
        answer = question(frame);
        frame.set_camera(Camera::perspective(45.0).at(Vec3::Z * 2.0).looking_at(Vec3::ZERO));
        frame.draw_scene(scene);
    });
    assert!(headless.renderer().take_errors().is_empty());
    (answer.take().unwrap(), picture.unwrap())
}

fn numbered(count: usize) -> Scene {
    let shader = Shader::fragment("uniform float n;\nvoid main() {\nfloat own = n;\ngl_FragColor = vec4(1.0);\n}");
    let (mut scene, cube) = (Scene::new(), Geometry::cube(1.0));
    for index in 0..count {
        let material = Material::shader(shader.clone()).with("n", index as f32);
        scene.add(
            Node::mesh(&cube, &material).named(&format!("cube {index}")).at(Vec3::Z * (index as f32 - count as f32)),
        );
    }
    scene
}

#[test]
fn the_nearest_of_merged_objects_is_probed_unless_one_is_named() {
    let read = |probe: Probe| ask(&mut numbered(3), |frame| frame.probe(probe)).0.unwrap();
    let nearest = read(Probe::new(3, "own"));
    assert_eq!((&*nearest.object, &*nearest.ty, &nearest.numbers[..]), ("cube 2", "float", &[2.0][..]));
    assert_eq!(read(Probe::new(3, "own").object("cube 1")).value, "1.0");
}

#[test]
fn a_raw_old_shader_is_probed_by_its_own_names() {
    let vertex = "attribute vec3 position; void main() { gl_Position = vec4(position, 1.0); }";
    let fragment = "precision mediump float; float round(float x) { return x + 7.0; }
        void main() { float smooth = 1.0; gl_FragData[0] = vec4(smooth); }";
    let mut scene = Scene::new();
    scene.add(Node::mesh(&Geometry::plane(2.0, 2.0), &Material::shader(Shader::new(vertex, fragment).raw())));
    assert_eq!(ask(&mut scene, |frame| frame.probe(Probe::new(2, "round(smooth)"))).0.unwrap().value, "8.0");
}

#[test]
fn a_hook_is_probed_inside_its_lit_material() {
    let hook = "void surface(inout Surface s) {\n    s.roughness *= 0.5;\n}";
    let mut scene = Scene::new();
    scene.add(Light::directional(Color::WHITE, 3.0).at(Vec3::ONE));
    scene.add(Node::mesh(&Geometry::cube(1.0), &Material::physical().with("roughness", 0.5).with_hooks(hook)));
    assert_eq!(ask(&mut scene, |frame| frame.probe(Probe::new(2, "s.roughness"))).0.unwrap().value, "0.25");
}

#[test]
fn a_hook_is_traced_inside_its_lit_material() {
    let hook = "void surface(inout Surface s) {\n    float half_as_rough = s.roughness * 0.5;\n}";
    let mut scene = Scene::new();
    scene.add(Light::directional(Color::WHITE, 3.0).at(Vec3::ONE));
    scene.add(Node::mesh(&Geometry::cube(1.0), &Material::standard().with("roughness", 0.5).with_hooks(hook)));
    let trace = ask(&mut scene, |frame| frame.trace(trefoil::Tracer::pixel(16, 16))).0.unwrap();
    assert_eq!(Vec::from_iter(trace.steps.iter().map(ToString::to_string)), ["half_as_rough = 0.25"]);
}

#[test]
fn a_trace_has_the_values_of_the_object_that_is_seen() {
    let (trace, picture) = ask(&mut numbered(50), |frame| frame.trace(trefoil::Tracer::pixel(16, 16)));
    let trace = trace.unwrap();
    assert_eq!((&*trace.steps[0].to_string(), &*trace.object), ("own = 49.0", "cube 49"));
    assert_eq!(picture.pixel(16, 16), Some([255; 4]));
}

#[test]
fn an_expression_is_shown_as_colour() {
    let (shown, picture) = ask(&mut numbered(3), |frame| frame.show(Probe::new(3, "vec2(own / 10.0, 1.0)")));
    assert!(shown.is_ok() && picture.pixel(16, 16) == Some([51, 255, 0, 255]));
    let (shown, picture) = ask(&mut numbered(3), |frame| frame.show(Probe::new(3, "onw")));
    assert!(shown.unwrap_err().to_string().contains("did you mean `own`") && picture.pixel(16, 16) == Some([255; 4]));
}

#[test]
fn among_many_objects_only_those_behind_are_blamed() {
    let mut scene = numbered(300);
    scene.surroundings.background =
        Some(trefoil::Background::Picture(Texture::new(Image::new(1, 1, vec![0, 0, 90, 255]).unwrap())));
    let findings = ask(&mut scene, Frame::explain).0.unwrap();
    assert_eq!(findings.len(), 299);
    assert!(
        findings.iter().all(|one| one.name != "cube 299" && matches!(one.cause, Cause::Covered | Cause::Collapsed))
    );
    assert_eq!(findings[298].to_string(), "cube 298: [covered] cube 299 is in front of it");
}

fn on_a_cube(material: &Material) -> Scene {
    let mut scene = Scene::new();
    scene.add(Node::mesh(&Geometry::cube(1.0), material));
    scene
}

#[test]
fn the_result_is_read_however_the_shader_gives_it_out() {
    for fragment in [
        "void main() { gl_FragColor = vec4(0.25, 2.0, -1.0, 1.0); }",
        "float two();\nvoid main() { gl_FragColor = vec4(0.25, two(), -1.0, 1.0); }\nfloat two() { return 2.0; }",
        "void main() {\ngl_FragColor = vec4(0.25, 2.0, -1.0, 1.0);\nif (gl_FragCoord.x > 0.0) return;\ngl_FragColor = vec4(0);\n}",
        "out vec3 own;\nvoid main() { own = vec3(0.25, 2.0, -1.0); }",
        "void mainImage(out vec4 o, vec2 p) { o = vec4(0.25, 2.0, -1.0, 0.0); }",
    ] {
        let mut scene = on_a_cube(&Material::shader(Shader::fragment(fragment)));
        let reading = ask(&mut scene, |frame| frame.probe(Probe::result())).0.unwrap();
        assert_eq!(reading.numbers[..3], [0.25, 2.0, -1.0], "{fragment}");
    }
    let shader =
        Shader::new("void main() { gl_Position = vec4(1, 2, 3, 4); }", "void main() { gl_FragColor = vec4(1); }");
    let reading = ask(&mut on_a_cube(&Material::shader(shader)), |frame| frame.probe(Probe::result().vertex(0)));
    assert_eq!(reading.0.unwrap().numbers, [1.0, 2.0, 3.0, 4.0]);
}

#[test]
fn line_0_is_the_end_of_main_whatever_follows_it() {
    for entry in ["main()", "mainImage(out vec4 o, vec2 p)"] {
        let color = if entry == "main()" { "gl_FragColor" } else { "o" };
        let text = format!(
            "float f();\nvoid {entry} {{\nfloat a = f();\na += 1.0;\n{color} = vec4(a);\n}}\nfloat f() {{\nfloat a = 2.0;\nreturn a;\n}}"
        );
        let mut scene = on_a_cube(&Material::shader(Shader::fragment(text)));
        assert_eq!(ask(&mut scene, |frame| frame.probe(Probe::new(0, "a"))).0.unwrap().numbers, [3.0], "{entry}");
    }
}
