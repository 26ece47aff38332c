use super::*;

const LIT: [fn() -> Material; 5] =
    [Material::lambert, Material::phong, Material::toon, Material::standard, Material::physical];

#[test]
fn the_three_hooks_do_what_a_transform_and_values_do_on_every_lit_material() {
    let hooks = "
        uniform vec3 shift, paint;
        void vertex(inout Vertex v) { v.position += shift; }
        void surface(inout Surface s) { s.color = paint; }
        void finish(inout vec4 color) { color.b += 0.2; }";
    let (ball, shift) = (Geometry::sphere(0.7), vec3(0.6, 0.3, 0.0));
    for material in LIT {
        let hooked = material().with_hooks(hooks).with("shift", shift).with("paint", Color::ORANGE);
        let by_hand = material().with("color", Color::ORANGE).with("emissive", Color::linear(0.0, 0.0, 0.2));
        assert_same(&in_yard(&ball, &hooked, Vec3::ZERO), &in_yard(&ball, &by_hand, shift));
    }
}

#[test]
fn a_surface_hook_sets_roughness_and_metalness() {
    let ball = Geometry::sphere(0.9);
    let hooked =
        Material::standard().with_hooks("void surface(inout Surface s) { s.roughness = 0.4; s.metalness = 0.8; }");
    let hooked = in_yard(&ball, &hooked, Vec3::ZERO);
    assert_same(
        &hooked,
        &in_yard(&ball, &Material::standard().with("roughness", 0.4).with("metalness", 0.8), Vec3::ZERO),
    );
    assert_differs(&hooked, &in_yard(&ball, &Material::standard(), Vec3::ZERO));
}

#[test]
fn one_text_holds_attributes_varyings_derivatives_and_a_discard_that_cuts_the_shadow() {
    let hooked = Material::standard().with_side(Side::Double).with_hooks(
        "#include <common>
        #include <noise>
        attribute float across;
        varying float vAcross;
        bool isCut() { return vAcross + 0.0 * fwidth(fbm(gl_FragCoord.xy)) > 0.0; }
        void vertex(inout Vertex v) { vAcross = across; }
        void surface(inout Surface s) { if (isCut()) discard; }",
    );
    let sheet = Geometry::plane(2.0, 2.0).with_attribute("across", vec![-1.0_f32, 1.0, -1.0, 1.0]);
    let half = in_yard(
        &Geometry::plane(1.0, 2.0),
        &Material::standard().with_side(Side::Double),
        (vec3(-0.5, 0.0, 0.0), flat()),
    );
    assert_same(&in_yard(&sheet, &hooked, flat()), &half);
}

#[test]
fn hooked_materials_merge_in_the_picture_and_in_the_shadow() {
    let hooks = "uniform float lift; void vertex(inout Vertex v) { v.position.y += lift; }";
    let (cube, mut scene) = (Geometry::cube(0.2), Scene::new());
    for index in 0..40 {
        let material = Material::standard().with_hooks(hooks).with("lift", index as f32 / 40.0);
        material.set("color", Color::hsl(index as f32 / 40.0, 1.0, 0.5));
        scene
            .add(Node::mesh(&cube, &material).at(vec3((index % 8) as f32 - 3.5, -1.0, (index / 8) as f32 - 2.0) * 0.4));
    }
    let mut headless = Headless::new(SIZE, SIZE).unwrap().samples(1);
    let mut draw = |batching| {
        headless.renderer().set_batching(batching);
        let picture = headless.frame(|frame| {
            yard(frame);
            frame.draw_scene(&mut scene);
        });
        (picture.unwrap(), headless.renderer().stats().draw_calls)
    };
    let (merged, single) = (draw(true), draw(false));
    assert_eq!((merged.1, single.1), (4, 82));
    assert_same(&merged.0, &single.0);
}

#[test]
fn a_hooked_material_is_skinned_after_its_hook() {
    let ball = Geometry::cuboid(0.5, 1.0, 0.5);
    let count = ball.vertex_count();
    let rigged = ball
        .duplicate()
        .with_attribute("skinIndex", vec![Vec4::ZERO; count])
        .with_attribute("skinWeight", vec![Vec4::X; count]);
    let hooked = Material::standard().with_hooks("void vertex(inout Vertex v) { v.position.y += 0.6; }");
    let (mut scene, turn) = (Scene::new(), Quat::from_rotation_z(-1.0));
    let (mesh, bone) = (scene.add(Node::mesh(&rigged, &hooked)), scene.add(Node::new()));
    scene.set_skeleton(mesh, &[bone]).unwrap();
    scene.node_mut(bone).unwrap().set_rotation(turn);
    let skinned = picture(|frame| {
        yard(frame);
        frame.draw_scene(&mut scene);
    });
    assert_same(&skinned, &in_yard(&ball, &Material::standard(), (turn * Vec3::Y * 0.6, turn)));
}

#[test]
fn a_fault_in_a_hook_is_reported_once_at_the_users_line() {
    let faults = [
        ("\n\nvoid surface(inout Surface s) {\n    s.color = tint;\n}", "mine.glsl:4:15", "tint"),
        ("void vertex(inout Vertex v) {\n    v.position *= 2;\n}", "mine.glsl:2:", "2.0"),
        ("void surface(inout Surface s) {\n    s.colour = vec3(1.0);\n}", "mine.glsl:2:", "colour"),
        ("\nvoid surface(Surface s) {}", "mine.glsl:2:6", "void surface(inout Surface s)"),
        ("\nvoid surfase(inout Surface s) {}", "mine.glsl:2:6", "did you mean `surface`"),
        ("void main() {}", "mine.glsl:1:6", "no `main`"),
        ("uniform float lonely;", "mine.glsl", "has no hook"),
        ("\nuniform vec3 roughness;\nvoid finish(inout vec4 c) {}", "mine.glsl:2:", "roughness"),
        ("void finish(inout vec4 c) {\n    c.r = 1.0\n}", "mine.glsl:2:", ";"),
    ];
    for (text, place, cause) in faults {
        let material = Material::standard().with_hooks(trefoil::Source::new("mine.glsl", text));
        let (picture, errors) = try_picture(|frame| {
            yard(frame);
            frame.draw(&Geometry::sphere(1.0), &material, Vec3::ZERO);
        });
        assert!(
            errors.len() == 1 && errors[0].contains(place) && errors[0].contains(cause),
            "{text}\n{}",
            errors.join("\n")
        );
        assert_eq!(at(&picture, 0.5, 0.5), [255, 0, 255]);
    }
}
