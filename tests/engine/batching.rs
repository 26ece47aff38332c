//! Objects merge with no hint, and merging changes no picture.

use trefoil::prelude::*;

use crate::support::*;

/// Draws a grid of 400, and checks it against the same with batching off. Gives the draw calls and the reasons.
fn grid(geometry: impl Fn(usize) -> Geometry, material: impl Fn(usize) -> Material) -> (usize, String) {
    let mut scene = Scene::new();
    for i in 0..400 {
        let place = vec3((i % 20) as f32 - 9.3, (i / 20) as f32 - 9.3, i as f32 * 0.01) * 0.125;
        scene.add(Node::mesh(&geometry(i), &material(i)).at(place));
    }
    let mut canvas = Canvas::new();
    let merged = canvas.draw(|frame| frame.draw_scene(&mut scene));
    let stats = canvas.0.renderer().stats().clone();
    canvas.0.renderer().set_batching(false);
    assert!(merged == canvas.draw(|frame| frame.draw_scene(&mut scene)) && middle(&merged) != BLACK);
    assert_eq!((canvas.calls(), canvas.messages()), (stats.objects, vec![]));
    assert!((200..400).contains(&stats.objects), "the border is culled");
    (stats.draw_calls, stats.unmerged().join("\n"))
}

fn hue(i: usize) -> Color {
    Color::hsl(i as f32 * 0.013, 1.0, 0.5)
}

fn distinct(i: usize) -> Geometry {
    Geometry::plane(0.125, 0.1 + i as f32 * 1e-4)
}

#[test]
fn objects_merge_whatever_their_values_and_small_meshes() {
    let square = Geometry::plane(0.125, 0.125);
    assert_eq!(grid(|_| square.clone(), |i| flat(hue(i))), (1, String::new()));
    assert_eq!(grid(|_| square.clone(), |i| flat(hue(i)).with_transparent(true)), (1, String::new()));
    assert_eq!(grid(distinct, |i| flat(hue(i))), (1, String::new()));
}

#[test]
fn what_cannot_merge_is_drawn_all_the_same_and_explained() {
    let square = Geometry::plane(0.125, 0.125);
    let in_array = |i| painted("uniform vec3 tints[2];", "tints[1]").with("tints", [Color::BLACK, hue(i)]);
    assert!(grid(|_| square.clone(), in_array).1.contains("`tints` is an array"));
    let in_block = |i| painted("uniform B { vec3 tint; };", "tint").with("tint", hue(i));
    assert!(grid(|_| square.clone(), in_block).1.contains("uniform block"));
    let in_struct = |i| painted("struct S { vec3 tint; }; uniform S s;", "s.tint").with("s.tint", hue(i));
    assert!(grid(|_| square.clone(), in_struct).1.contains("struct"));
    assert!(grid(|_| square.duplicate().with_instance_count(2), |i| flat(hue(i))).1.contains("already instanced"));

    let vertex = "varying float v;
        void main() { v = float(gl_VertexID + 1) / 4.0; gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1); }";
    let counting = Material::shader(Shader::new(vertex, "varying float v; void main() { gl_FragColor = vec4(v); }"));
    assert!(grid(distinct, |_| counting.clone()).1.contains("gl_VertexID"));
}

#[test]
fn an_object_with_no_depth_test_keeps_its_place_among_merged_ones() {
    let (before, between, after) = (flat(Color::RED), flat(Color::GREEN).with_depth_test(false), flat(Color::BLUE));
    let picture = Canvas::new().draw(|frame| {
        let half = Geometry::plane(1.0, 2.0);
        frame.draw(&half, &after, Vec3::X * 0.5);
        frame.draw(&half, &before, Vec3::X * -0.5);
        frame.draw(&Geometry::plane(2.0, 2.0), &between, Vec3::ZERO);
    });
    assert_eq!((at(&picture, 8, 16), at(&picture, 24, 16)), (GREEN, BLUE));
}

#[test]
fn a_great_many_can_move_few_at_a_time_or_all_at_once() {
    let (square, materials) = (Geometry::plane(0.01, 0.01), [0, 20, 40].map(|i| flat(hue(i))));
    let place = |i: usize, turn: usize| {
        vec3((i % 200) as f32 - 99.4, ((i / 200 + 7 * turn) % 200) as f32 - 99.4, i as f32 * 0.5) * 0.01
    };
    let mut scene = Scene::new();
    let nodes: Vec<NodeId> =
        (0..40_000).map(|i| scene.add(Node::mesh(&square, &materials[i % 3]).at(place(i, 0)))).collect();
    let (mut canvas, mut plain) = (Canvas::new(), Canvas::new());
    plain.0.renderer().set_batching(false);
    let mut before = canvas.draw(|frame| frame.draw_scene(&mut scene));
    for (turn, step) in [(1, 13), (2, 1)] {
        let picture = canvas.draw(|frame| {
            (0..nodes.len())
                .step_by(step)
                .for_each(|i| _ = scene.node_mut(nodes[i]).unwrap().set_position(place(i, turn)));
            frame.draw_scene(&mut scene);
        });
        assert!(
            canvas.calls() <= 16 && picture != before && picture == plain.draw(|frame| frame.draw_scene(&mut scene))
        );
        before = picture;
    }
    assert_eq!(canvas.messages(), [""; 0]);
}
