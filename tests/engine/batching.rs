//! Objects merge with no hint, and merging changes no picture.

use trefoil::prelude::*;

use crate::support::*;

/// Draws a grid of 400, and checks it against the same with batching off. Gives the draw calls and the reasons.
#[track_caller]
fn grid(geometry: impl Fn(usize) -> Geometry, material: impl Fn(usize) -> Material) -> (usize, String) {
    let mut scene = Scene::new();
    for i in 0..400 {
        let place = vec3((i % 20) as f32 - 9.3, (i / 20) as f32 - 9.3, i as f32 * 0.01) * 0.125;
        scene.add(Node::mesh(&geometry(i), &material(i)).at(place));
    }
    let sides = if material(0).transparent() && material(0).side() == Side::Double { 2 } else { 1 };
    let mut canvas = Canvas::new();
    let merged = canvas.draw(|frame| frame.draw_scene(&mut scene));
    let stats = canvas.0.renderer().stats().clone();
    canvas.0.renderer().set_batching(false);
    assert_eq!(most_apart(&merged, &canvas.draw(|frame| frame.draw_scene(&mut scene))), 0);
    assert_ne!(middle(&merged), BLACK);
    assert_eq!((canvas.calls(), canvas.messages()), (stats.objects, vec![]));
    assert!((200..400).contains(&(stats.objects / sides)), "the border is culled");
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

fn swatch(i: usize, side: u32) -> Texture {
    Texture::new(
        Image::from_fn(side, side, |x, y| [(i * 7) as u8, (60 * x % 200 + 50) as u8, 30 * y as u8, 200]).unwrap(),
    )
}

#[test]
fn short_arrays_and_structs_are_values_like_any_other() {
    let square = Geometry::plane(0.125, 0.125);
    let in_array = |i| painted("uniform vec3 tints[2];", "tints[1] + tints[0]").with("tints", [Color::BLUE, hue(i)]);
    assert_eq!(grid(|_| square.clone(), in_array), (1, String::new()));
    let in_struct = |i| {
        let material = painted("struct S { vec3 tint; float gain; }; uniform S s[2];", "s[1].tint * s[1].gain");
        let member = |gain: f32| Value::fields([("tint", hue(i).into()), ("gain", gain.into())]);
        material.with("s", [member(0.1), member(0.8)])
    };
    assert_eq!(grid(|_| square.clone(), in_struct), (1, String::new()));
}

#[test]
fn small_textures_merge_with_their_wrapping_mipmaps_and_transforms() {
    let square = Geometry::plane(0.125, 0.125);
    let repeated = |i: usize| {
        let transform = Mat3::from_scale(Vec2::splat(1.0 + (i % 4) as f32));
        Material::basic().with("map", swatch(i, 4).with_wrap(Wrap::Repeat, Wrap::Mirror).with_transform(transform))
    };
    assert_eq!(grid(|_| square.clone(), repeated), (1, String::new()));
    assert_eq!(grid(distinct, repeated), (1, String::new()));
    let fetched = |i| {
        let color = "texelFetch(a, textureSize(b, 0) / 2, 0).rgb * textureLod(b, texture(a, vUv).gb, 1.0).g";
        painted("uniform sampler2D a, b;", color).with("a", swatch(i, 4)).with("b", swatch(i + 9, 2))
    };
    assert_eq!(grid(|_| square.clone(), fetched), (1, String::new()));
    let sprite = |i| Material::sprite().with("map", swatch(i % 8, 4));
    assert_eq!(grid(|_| square.clone(), sprite), (1, String::new()));
}

#[test]
fn transparent_objects_merge_whatever_their_meshes_and_sides() {
    let shapes = [Geometry::cube(0.2), Geometry::plane(0.2, 0.2), Geometry::cone(0.1, 0.2)];
    let glass = |i| Material::lambert().with("color", hue(i)).with("opacity", 0.5).with_transparent(true);
    assert_eq!(grid(|i| shapes[i % 3].clone(), glass), (1, String::new()));
    let two_sided = |i| glass(i).with_side(Side::Double);
    assert_eq!(grid(|_| shapes[0].clone(), two_sided), (1, String::new()));
    assert_eq!(grid(|i| shapes[i % 3].clone(), two_sided), (1, String::new()));
}

#[test]
fn equal_shapes_made_anew_share_a_call_and_are_edited_apart() {
    let mut canvas = Canvas::new();
    for color in [Color::RED, Color::GREEN] {
        canvas.draw(|frame| {
            for x in 0..20 {
                frame.draw(&Geometry::cube(0.1), &Material::basic().with("color", color), Vec3::X * 0.01 * x as f32);
            }
        });
        assert_eq!(canvas.calls(), 1);
    }
    let [edited, other] = [(); 2].map(|()| Geometry::cube(1.0));
    edited.set_attribute("position", [Vec3::ZERO; 24]);
    assert_eq!([other, Geometry::cube(1.0)].map(|cube| cube.bounds().unwrap().max), [Vec3::splat(0.5); 2]);
}

#[test]
fn a_material_that_is_set_between_draws_gives_each_its_value() {
    let (half, material, mut canvas) = (Geometry::plane(1.0, 2.0), flat(Color::RED), Canvas::new());
    let (red, green) = (Some(Color::RED), Some(Color::GREEN));
    let frames = [
        ([None, None], [RED; 2]),
        ([None, green], [RED, GREEN]),
        ([None, None], [GREEN; 2]),
        ([red, green], [RED, GREEN]),
    ];
    for (edits, expected) in frames.into_iter().chain([([None, None], [GREEN; 2]); 3]).chain([([red, None], [RED; 2])])
    {
        let picture = canvas.draw(|frame| {
            for (edit, x) in edits.into_iter().zip([-0.5, 0.5]) {
                edit.inspect(|&tint| _ = material.set("tint", tint));
                frame.draw(&half, &material, Vec3::X * x);
            }
        });
        assert_eq!([at(&picture, 8, 16), at(&picture, 24, 16)], expected);
    }
}

#[test]
fn a_value_of_a_nodes_own_can_switch_a_part_of_its_material() {
    let (mut scene, mut canvas) = (Scene::new(), Canvas::new());
    let material = Material::basic().with("color", Color::RED).with("opacity", 0.5);
    let node = scene.add(Node::mesh(&Geometry::plane(2.0, 2.0), &material));
    for (threshold, color, expected) in [(0.0, Color::RED, RED), (0.9, Color::RED, BLACK), (0.1, Color::BLUE, BLUE)] {
        material.set("color", color);
        scene.node_mut(node).unwrap().set("alphaTest", threshold);
        assert_eq!(middle(&canvas.draw(|frame| frame.draw_scene(&mut scene))), expected);
    }
}

#[test]
fn one_call_for_many_draws_what_a_loop_does() {
    let (square, material) = (Geometry::plane(0.3, 0.3), flat(Color::WHITE).with_transparent(true));
    let (mut bulk, mut looped) = (Canvas::new(), Canvas::new());
    for (turn, count) in [20, 20, 30, 5, 30, 30].into_iter().enumerate() {
        let object = |i: usize| {
            let scale = if (i + turn).is_multiple_of(11) { -1.0 } else { 1.0 };
            ((vec3(i as f32 * 0.06 - 0.9, turn as f32 * 0.1, 0.0), Quat::IDENTITY, scale), hue(5 * i + turn))
        };
        let picture = bulk.draw(|frame| {
            frame.draw_many_with(&square, &material, "tint", (0..count).map(object));
            frame.transformed(Vec3::NEG_Y * 0.5, |frame| {
                frame.draw_many(&square, &material, (0..count).map(|i| object(i).0))
            });
        });
        let expected = looped.draw(|frame| {
            (0..count)
                .map(object)
                .for_each(|(place, tint)| _ = frame.draw(&square, &material, place).set("tint", tint));
            frame.transformed(Vec3::NEG_Y * 0.5, |frame| {
                (0..count).for_each(|i| _ = frame.draw(&square, &material, object(i).0))
            });
        });
        assert!(picture == expected && at(&picture, 2, 16 - 2 * turn as u32) != BLACK, "turn {turn}");
    }
}

#[test]
fn a_scattered_world_is_sorted_by_place_and_a_shrunken_one_is_packed() {
    let (mut scene, mut canvas, mut plain) = (Scene::new(), Canvas::new(), Canvas::new());
    plain.0.renderer().set_batching(false);
    let place = |i: usize| vec3((i * 37 % 80) as f32 - 40.3, (i * 37 / 80 % 80) as f32 - 40.3, 0.0) * 0.25;
    let nodes: Vec<_> = (0..6400).map(|i| scene.add(Node::mesh(&distinct(i), &flat(hue(i))).at(place(i)))).collect();
    let mut compare = |scene: &mut Scene| {
        let picture = canvas.draw(|frame| frame.draw_scene(scene));
        assert!(picture == plain.draw(|frame| frame.draw_scene(scene)) && canvas.calls() <= 8);
        picture
    };
    let whole = compare(&mut scene);
    let is_seen = |i: usize| place(i).abs().max_element() < 1.5;
    (0..nodes.len()).filter(|&i| !is_seen(i)).for_each(|i| scene.remove(nodes[i]).unwrap());
    assert!(compare(&mut scene) == whole);
    for i in (0..nodes.len()).filter(|&i| is_seen(i)) {
        scene.node(nodes[i]).unwrap().materials()[0].set("tint", Color::GREEN);
        scene.node_mut(nodes[i]).unwrap().translate(vec3(0.075, 0.075, 0.0));
    }
    assert_eq!(middle(&compare(&mut scene)), GREEN);
}

#[test]
fn what_cannot_merge_is_drawn_all_the_same_and_explained() {
    let square = Geometry::plane(0.125, 0.125);
    let in_function = |i| {
        let source = "uniform sampler2D map; vec3 read(sampler2D any) { return texture2D(any, vUv).rgb; }";
        painted(source, "read(map)").with("map", swatch(i, 4))
    };
    assert!(grid(|_| square.clone(), in_function).1.contains("pass it to a function"));
    let in_long_array = |i| painted("uniform vec3 tints[20];", "tints[19]").with("tints", [hue(i); 20]);
    assert!(grid(|_| square.clone(), in_long_array).1.contains("array of more than 32"));
    let mixed_sizes = grid(|_| square.clone(), |i| Material::basic().with("map", swatch(i, 2 << (i % 3))));
    assert!(mixed_sizes.0 == 3 && mixed_sizes.1.contains("unlike in size"), "{mixed_sizes:?}");
    let in_turns = |i| flat(hue(i)).with_transparent(true).with_depth_write(i % 2 == 0);
    let reasons = grid(|_| square.clone(), in_turns).1;
    assert!(reasons.contains("come between") && reasons.contains("differ in a setting"), "{reasons}");
    let in_block = |i| painted("uniform B { vec3 tint; };", "tint").with("tint", hue(i));
    assert!(grid(|_| square.clone(), in_block).1.contains("uniform block"));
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

#[test]
fn nodes_keep_their_own_values_while_their_materials_are_edited() {
    let picture = |shade: u8| Texture::new(Image::new(1, 1, vec![shade, shade, shade, 255]).unwrap());
    let material = || {
        painted("uniform float red, green; uniform sampler2D blue;", "red, green, texture(blue, vUv).b")
            .with("red", 0.0)
            .with("green", 0.0)
            .with("blue", picture(0))
    };
    let (materials, square, mut scene) = ([material(), material()], Geometry::plane(0.25, 2.0), Scene::new());
    // Each column has one of the materials, and sets one of the two numbers.
    let own = |column: usize| (["red", "green"][column / 2 % 2], 20 * column as u8);
    for column in 0..8 {
        let id = scene.add(Node::mesh(&square, &materials[column % 2]).at(Vec3::X * (column as f32 - 3.5) / 4.0));
        scene.node_mut(id).unwrap().set(own(column).0, f32::from(own(column).1) / 255.0);
    }
    let mut canvas = Canvas::new();
    for (shades, blue) in [([0, 0], None), ([200, 210], None), ([220, 230], Some(99)), ([240, 250], None)] {
        for (material, shade) in materials.iter().zip(shades) {
            material.set("red", f32::from(shade) / 255.0).set("green", f32::from(shade) / 255.0);
            blue.inspect(|&blue| _ = material.set("blue", picture(blue)));
        }
        let drawn = canvas.draw(|frame| frame.draw_scene(&mut scene));
        for column in 0..8 {
            let mut expected: [u8; 3] = [shades[column % 2], shades[column % 2], if shades[0] < 220 { 0 } else { 99 }];
            expected[column / 2 % 2] = own(column).1;
            assert_eq!(at(&drawn, 4 * column as u32 + 2, 16), expected, "column {column} at {shades:?}");
        }
        assert_eq!((canvas.calls(), canvas.messages()), (1, vec![]));
    }
}

#[test]
fn a_reason_counts_its_objects() {
    let (cube, material, mut canvas) = (Geometry::cube(0.1), Material::basic(), Canvas::new());
    for (count, objects) in [(1, "1 object"), (2, "2 objects")] {
        canvas.draw(|frame| {
            for x in [1.0, -1.0] {
                frame.draw_many(&cube, &material, vec![Mat4::from_scale(vec3(x, 1.0, 1.0)); count]);
            }
        });
        let expected = format!("{objects} of a built-in material: some are mirrored");
        assert_eq!(canvas.0.renderer().stats().unmerged(), [expected]);
    }
}
