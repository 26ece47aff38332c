//! Geometries and textures: every kind, their updates, and bad ones.

use trefoil::prelude::*;
use trefoil::{Compare, Error, Stencil, StencilOp};

use crate::support::*;

const CORNERS: [Vec3; 3] = [vec3(-1.0, -1.0, 0.0), vec3(3.0, -1.0, 0.0), vec3(-1.0, 3.0, 0.0)];

fn showing(declaration: &str, color: &str) -> Material {
    let vertex =
        format!("{declaration} varying vec3 v; void main() {{ v = {color}; gl_Position = vec4(position, 1); }}");
    Material::shader(Shader::new(vertex, "varying vec3 v; void main() { gl_FragColor = vec4(v, 1); }"))
}

#[test]
fn attributes_of_every_type_arrive() {
    let mut canvas = Canvas::new();
    let cases: [(&str, &str, Attribute); 7] = [
        ("vec3", "a", Attribute::from([[0_u8, 255, 0]; 3]).normalized()),
        ("vec2", "vec3(0, -a.y, 0)", Attribute::from([[0_i16, -32767]; 3]).normalized()),
        ("float", "vec3(0, a - 299.0, 0)", [300_u16; 3].into()),
        ("ivec2", "vec3(0, a == ivec2(-5, 70000), 0)", [[-5, 70000]; 3].into()),
        ("uint", "vec3(0, a == 7u, 0)", [7; 3].into()),
        ("mat3", "a[1]", [Mat3::IDENTITY; 3].into()),
        ("mat4", "a[3].xyz", Attribute::from([Mat4::from_translation(Vec3::Y)]).per_instance()),
    ];
    for (ty, color, attribute) in cases {
        let geometry = Geometry::new().with_attribute("position", CORNERS).with_attribute("a", attribute);
        let material = showing(&format!("attribute {ty} a;"), color);
        assert_eq!(middle(&canvas.draw(|frame| _ = frame.draw(&geometry, &material, Vec3::ZERO))), GREEN, "{ty}");
    }
    assert_eq!(canvas.messages(), [""; 0]);
}

#[test]
fn a_raw_shader_reads_its_own_names_from_an_interleaved_buffer() {
    let vertex = "attribute vec3 a_position, a_color; uniform mat4 u_model, u_view, u_projection; varying vec3 v;
        void main() { v = a_color; gl_Position = u_projection * u_view * u_model * vec4(a_position, 1.0); }";
    let fragment = "precision mediump float; varying vec3 v; void main() { gl_FragColor = vec4(v, 1.0); }";
    let material = Material::shader(Shader::new(vertex, fragment).raw());
    let vertices = CORNERS.map(|corner| [corner * 0.2, Vec3::Z]);
    let geometry = Geometry::new().with_interleaved(&vertices, &[("a_position", 3), ("a_color", 3)]);
    let mut canvas = Canvas::new();
    let picture =
        canvas.draw(|frame| [-0.5, 0.5].into_iter().for_each(|x| _ = frame.draw(&geometry, &material, Vec3::X * x)));
    assert_eq!((at(&picture, 8, 16), at(&picture, 24, 16), at(&picture, 8, 2), canvas.calls()), (BLUE, BLUE, BLACK, 1));
}

#[test]
fn a_point_needs_no_attributes() {
    let vertex = "void main() { gl_PointSize = 4.0; gl_Position = vec4(0, 0, 0, 1); }";
    let material = Material::shader(Shader::new(vertex, "void main() { gl_FragColor = vec4(1, 0, 0, 1); }").raw());
    let picture = Canvas::new().draw(|frame| _ = frame.draw(&Geometry::points(1), &material, Vec3::ZERO));
    assert_eq!((middle(&picture), at(&picture, 4, 4)), (RED, BLACK));
}

#[test]
fn a_geometry_can_change_each_frame_and_within_one() {
    let (mut canvas, material) = (Canvas::new(), showing("attribute vec3 a;", "a"));
    let geometry = Geometry::new().with_attribute("position", CORNERS);
    let mut scene = Scene::new();
    scene.add(Node::mesh(&geometry, &material));
    for (color, expected) in [(Color::RED, RED), (Color::BLUE, BLUE)] {
        geometry.set_attribute("a", [color; 3]);
        assert_eq!(middle(&canvas.draw(|frame| frame.draw_scene(&mut scene))), expected);
    }
    geometry.set_draw_range(1..3);
    assert_eq!(middle(&canvas.draw(|frame| frame.draw_scene(&mut scene))), BLACK);

    let (square, red) = (Geometry::plane(0.5, 0.5), flat(Color::RED));
    let picture = canvas.draw(|frame| {
        frame.draw(&square, &red, Vec3::X * -0.5);
        square.set_draw_range(0..0);
        frame.draw(&square, &red, Vec3::X * 0.5);
    });
    assert_eq!((at(&picture, 8, 16), at(&picture, 24, 16)), (RED, BLACK));
}

#[test]
fn normals_and_bounds_are_computed() {
    let geometry = Geometry::new().with_attribute("position", CORNERS);
    assert_eq!(geometry.compute_normals().attribute("normal").unwrap().get(2), Some(vec4(0.0, 0.0, 1.0, 1.0)));
    assert_eq!(
        geometry.bounds().map(|bounds| (bounds.center(), bounds.size())),
        Some((vec3(1.0, 1.0, 0.0), vec3(4.0, 4.0, 0.0)))
    );
}

#[test]
fn a_bad_geometry_is_named_and_spoils_nothing_else() {
    let triangle = || Geometry::new().with_attribute("position", CORNERS);
    let cases = [
        (triangle().with_indices([0, 1, 3]), "index 3"),
        (triangle().with_attribute("uv", [Vec2::ZERO; 2]), "`position` has 3 vertices and `uv` has 2"),
        (triangle().with_attribute("a", Attribute::flat(&[0.0; 7], 2)), "no multiple of 2"),
        (triangle().with_attribute("a", Attribute::flat(&[0.0; 7], 0)), "0 numbers"),
        (triangle().with_interleaved(&[0.0; 6], &[("a", usize::MAX), ("b", 1)]), "`a`"),
    ];
    let (mut canvas, red, small) = (Canvas::new(), flat(Color::RED), Geometry::plane(0.5, 0.5));
    for (geometry, expected) in cases {
        assert!(matches!(geometry.validate(), Err(Error::Geometry(cause)) if cause.contains(expected)), "{expected}");
        let picture = canvas.draw(|frame| {
            [&geometry, &geometry, &small].into_iter().for_each(|shape| _ = frame.draw(shape, &red, Vec3::ZERO))
        });
        assert_eq!((middle(&picture), at(&picture, 2, 30)), (RED, BLACK));
        assert!(canvas.only_message().contains(expected));
    }
}

#[test]
fn textures_of_every_kind_arrive() {
    let (red, green) = ([255_u8, 0, 0, 255], [0, 255, 0, 255]);
    let face = |index| Image::new(1, 1, if index == 3 { green } else { red }.to_vec()).unwrap();
    let cases = [
        ("sampler3D", "texture(u, vec3(0.5, 0.5, 0.9)).rgb", Texture::volume(1, 1, 2, Format::Rgba8, &[red, green])),
        ("sampler2DArray", "texture(u, vec3(0.5, 0.5, 1)).rgb", Texture::array(1, 1, 2, Format::Rgba8, &[red, green])),
        ("samplerCube", "texture(u, vec3(0, -1, 0)).rgb", Texture::cube(std::array::from_fn(face))),
        ("sampler2D", "texture(u, vUv).rgb - 4.0", Texture::data(1, 1, Format::Rgba16Float, &[4.0, 5.0, 4.0, 0.0])),
        (
            "sampler2D",
            "0, texelFetch(u, ivec2(2, 1), 0).r, 0",
            Texture::data(3, 2, Format::R8, &[0_u8, 0, 0, 0, 0, 255]),
        ),
        (
            "isampler2D",
            "0, texture(u, vUv).r == -9, 0",
            Texture::data(1, 1, Format::R32Int, &[-9]).map(|t| t.with_filter(Filter::Linear)),
        ),
    ];
    let mut canvas = Canvas::new();
    for (ty, color, texture) in cases {
        let material = painted(&format!("uniform {ty} u;"), color).with("u", texture.unwrap().with_anisotropy(8));
        assert_eq!(canvas.color_of(&material), GREEN, "{color}");
    }
    let textures = [red, green].map(|pixel| Texture::data(1, 1, Format::Rgba8, &pixel).unwrap());
    let material =
        painted("uniform sampler2D u[2];", "texture(u[1], vUv).rgb * texture(u[0], vUv).r").with("u", textures);
    assert_eq!((canvas.color_of(&material), canvas.messages()), (GREEN, vec![]));
}

#[test]
fn a_texture_can_change() {
    let (mut canvas, texture) = (Canvas::new(), Texture::data(1, 1, Format::Rgba8, &[255_u8, 0, 0, 0]).unwrap());
    let material = painted("uniform sampler2D u;", "texture(u, vUv).rgb").with("u", &texture);
    assert_eq!(canvas.color_of(&material), RED);
    texture.set_data(&[0_u8, 0, 255, 0]).unwrap();
    assert_eq!(canvas.color_of(&material), BLUE);
    assert!(texture.set_data(&[0_u8; 3]).unwrap_err().to_string().contains("need 4 numbers, not 3"));
    assert_eq!(canvas.color_of(&material), BLUE);
    texture.set_image(Image::from_fn(3, 3, |_, _| [188; 4]).unwrap()).set_srgb(true);
    assert_eq!(canvas.color_of(&material), [128; 3]);
}

#[test]
fn bad_pictures_get_typed_errors() {
    assert!(matches!(Texture::load("no/such.png"), Err(Error::File { .. })));
    assert!(matches!(Image::from_bytes(b"not a picture"), Err(Error::Image(_))));
    assert!(matches!(Image::from_fn(60_000, 60_000, |_, _| [0; 4]), Err(Error::TooLarge(_))));
    assert!(matches!(Headless::new(65_536, 1), Err(Error::TooLarge(_))));
    assert!(matches!(Texture::data(1, 1, Format::Rgba8, &[0.0; 4]), Err(Error::Image(_))));
}

#[test]
fn a_stencil_masks_later_draws() {
    let write = Stencil { reference: 1, z_pass: StencilOp::Replace, ..Stencil::default() };
    let mask = flat(Color::RED).with_stencil(Some(write)).with_color_write(false).with_depth_write(false);
    let inside =
        flat(Color::GREEN).with_stencil(Some(Stencil { func: Compare::Equal, reference: 1, ..Stencil::default() }));
    let mut canvas = Canvas::new();
    for x in [0.0, 0.7] {
        let picture = canvas.draw(|frame| {
            frame.draw(&Geometry::plane(2.0, 2.0), &inside, Vec3::ZERO);
            frame.draw(&Geometry::plane(0.5, 0.5), &mask, Vec3::X * x);
        });
        assert_eq!((middle(&picture), at(&picture, 2, 2)), (if x == 0.0 { GREEN } else { BLACK }, BLACK));
    }
}

#[test]
fn a_polygon_offset_lifts_a_decal() {
    let (decal, wall, square) = (flat(Color::GREEN), flat(Color::RED), Geometry::plane(2.0, 2.0));
    let mut canvas = Canvas::new();
    let mut color = || {
        middle(&canvas.draw(|frame| [&decal, &wall].into_iter().for_each(|m| _ = frame.draw(&square, m, Vec3::ZERO))))
    };
    assert_eq!(color(), RED);
    decal.set_polygon_offset(-1.0, -4.0);
    assert_eq!(color(), GREEN);
}

#[test]
fn making_and_dropping_assets_leaves_the_count_of_gl_objects_flat() {
    let (mut canvas, mut scene) = (Canvas(Headless::new(4, 4).unwrap().samples(1)), Scene::new());
    let shader = Shader::fragment(
        "uniform sampler2D map; uniform float n; void main() { gl_FragColor = n * texture2D(map, vec2(0)); }",
    );
    let mut counts = Vec::new();
    for frame_number in 0..10_000 {
        let map = Texture::data(1, 1, Format::R8, &[frame_number as u8]).unwrap();
        let material = Material::shader(shader.clone()).with("map", map).with("n", frame_number as f32);
        let (geometry, other) = (Geometry::plane(1.0, 1.0), Geometry::plane(0.5, 0.5));
        let node = scene.add(Node::mesh(&geometry, &material));
        scene.add_to(node, Node::mesh(&other, &material)).unwrap();
        let draw = |frame: &mut Frame| {
            frame.draw_scene(&mut scene);
            frame.draw(&geometry, &material, Vec3::ZERO);
        };
        canvas.0.render(draw).unwrap();
        scene.remove(node).unwrap();
        counts.push(canvas.0.renderer().stats().gl_objects);
    }
    assert_eq!(canvas.0.renderer().stats().objects, 3);
    assert!(counts[10..].iter().all(|&count| count == counts[10]), "from {} to {}", counts[10], counts[9_999]);
}

#[test]
fn building_on_a_clone_leaves_the_original_alone() {
    let mut canvas = Canvas::new();
    let red = flat(Color::RED);
    let (blue, twin) = (red.clone().with("tint", Color::BLUE), red.clone());
    assert_eq!([&red, &blue].map(|material| canvas.color_of(material)), [RED, BLUE]);
    twin.set("tint", Color::GREEN);
    assert_eq!([&red, &blue].map(|material| canvas.color_of(material)), [GREEN, BLUE]);

    let square = Geometry::plane(2.0, 2.0);
    assert_eq!(square.clone().with_primitive(Primitive::Points).primitive(), Primitive::Points);
    assert_eq!(square.primitive(), Primitive::Triangles);
    let texture = Texture::data(1, 1, Format::R8, &[0_u8]).unwrap();
    assert_ne!(texture.clone().with_filter(Filter::Linear), texture);
    let target = RenderTarget::new(4, 4);
    assert_eq!(target.texture().with_filter(Filter::Nearest), target.texture());
}

#[test]
fn a_node_takes_back_its_own_value() {
    let (mut canvas, mut scene) = (Canvas::new(), Scene::new());
    let node = scene.add(Node::mesh(&Geometry::plane(2.0, 2.0), &flat(Color::RED)));
    scene.node_mut(node).unwrap().set("tint", Color::BLUE);
    assert_eq!(middle(&canvas.draw(|frame| frame.draw_scene(&mut scene))), BLUE);
    scene.node_mut(node).unwrap().unset("tint");
    assert_eq!(middle(&canvas.draw(|frame| frame.draw_scene(&mut scene))), RED);
}
