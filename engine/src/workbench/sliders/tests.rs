use super::*;
use crate::prelude::*;

fn play(headless: &mut Headless, mut draw: impl FnMut(&mut Frame)) -> [u8; 3] {
    for _ in 0..3 {
        let frame = |frame: &mut Frame| {
            frame.set_camera(Camera::orthographic(2.0));
            frame.sliders();
            draw(frame);
        };
        headless.render(frame).unwrap();
    }
    let errors = headless.renderer().take_errors();
    assert!(errors.is_empty(), "{errors:?}");
    let [r, g, b, _] = headless.picture().unwrap().pixel(2, 197).unwrap();
    [r, g, b]
}

fn with_sliders<T>(
    headless: &mut Headless,
    mut draw: impl FnMut(&mut Frame),
    work: impl FnOnce(&mut Sliders) -> T,
) -> T {
    let mut result = None;
    let frame = |frame: &mut Frame| {
        result = Some(frame.with_addon(|sliders: &mut Sliders, _| work(sliders)));
        frame.sliders();
        draw(frame);
    };
    headless.render(frame).unwrap();
    result.unwrap()
}

fn filling(material: &Material) -> impl FnMut(&mut Frame) + Copy {
    move |frame| _ = frame.draw(&Geometry::plane(9.0, 9.0), material, Vec3::ZERO)
}

#[test]
fn a_moved_value_outlasts_a_reload_and_an_unmoved_one_follows_its_comment() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.frag");
    let write = |red: &str, green: &str| {
        let body = "void main() { gl_FragColor = vec4(red, vec2(green).x, blue, 1.0); }";
        std::fs::write(&path, format!("uniform float red; // {red}\n{green}\nuniform float blue; // = 1\n{body}"))
            .unwrap();
    };
    write("0..1 = 0.2", "uniform float green; // default 0.4");
    let shader = Shader::fragment(crate::Source::load(&path).unwrap());
    let (material, mut headless) =
        (Material::shader(shader.clone()).with("blue", 0.0), Headless::new(400, 200).unwrap());
    assert_eq!(play(&mut headless, filling(&material)), [51, 102, 0]);

    with_sliders(&mut headless, filling(&material), |sliders| sliders.memory.set(&material, "green", &[1.0]));
    write("0..1 = 0.6", "uniform float green; // default 0.8");
    shader.reload().unwrap();
    assert_eq!(play(&mut headless, filling(&material)), [153, 255, 0]);

    with_sliders(&mut headless, filling(&material), |sliders| {
        sliders.memory.set(&material, "blue", &[1.0]);
        sliders.memory.reset();
    });
    assert_eq!(play(&mut headless, filling(&material)), [153, 204, 0]);

    with_sliders(&mut headless, filling(&material), |sliders| sliders.memory.set(&material, "green", &[1.0]));
    write("", "uniform vec2 green; // = 0.2");
    shader.reload().unwrap();
    assert_eq!(play(&mut headless, filling(&material)), [0, 51, 0]);
}

#[test]
fn a_material_that_replaces_another_gets_its_moved_values_unless_it_brings_new_ones() {
    let (old, mut headless) = (Material::basic().with("color", Color::RED), Headless::new(400, 200).unwrap());
    play(&mut headless, filling(&old));
    with_sliders(&mut headless, filling(&old), |sliders| sliders.memory.set(&old, "color", &[0.0, 1.0, 0.0]));
    assert_eq!(play(&mut headless, filling(&Material::basic().with("color", Color::RED))), [0, 255, 0]);
    assert_eq!(play(&mut headless, filling(&Material::basic().with("color", Color::BLUE))), [0, 0, 255]);
}

#[test]
fn values_are_copied_as_the_rust_that_gives_them() {
    let own = Material::shader(Shader::fragment(crate::Source::new(
        "all.frag",
        "uniform float speed; // = 2
         uniform uint seed; // = 7
         uniform ivec2 cells; // = 3, 4
         uniform bool foam; // = true
         uniform vec3 deep; // #102030
         uniform vec2 spots[2]; // = 0.5
         uniform mat2 turn; // = 1
         uniform float idle, uTime;
         void main() { gl_FragColor = vec4(1); }",
    )));
    let (clay, mut headless) = (Material::standard(), Headless::new(400, 200).unwrap());
    let draw = |frame: &mut Frame| [&own, &clay].into_iter().for_each(|material| filling(material)(frame));
    play(&mut headless, draw);
    let text = with_sliders(&mut headless, draw, |sliders| {
        sliders.memory.set(&clay, "roughness", &[0.3]);
        sliders.as_rust()
    });
    let expected = r#"// all.frag
.with("speed", 2.0)
.with("seed", 7_u32)
.with("cells", [3, 4])
.with("foam", true)
.with("deep", Color::hex(0x102030))
.with("spots", [vec2(0.5, 0.5), vec2(0.5, 0.5)])
.with("turn", [1.0, 0.0, 0.0, 1.0])

// standard
.with("roughness", 0.3)
"#;
    assert_eq!(text, expected);
}

#[test]
fn on_a_narrow_screen_they_start_folded_and_a_click_unfolds_them() {
    let paint = Material::standard().with("color", Color::BLACK).with("emissive", Color::GREEN);
    let is_covered = |headless: &mut Headless, is_on_screen, events: &[crate::Event]| {
        // Long enough for a fold to end.
        for step in 0..30 {
            let frame = |frame: &mut Frame| {
                frame.host.is_on_screen = is_on_screen;
                events.get(step).into_iter().for_each(|event| frame.input_mut().push(event.clone()));
                frame.sliders();
                filling(&paint)(frame);
            };
            headless.render(frame).unwrap();
        }
        let picture = headless.picture().unwrap();
        picture.pixel(picture.width() - 40, 90).unwrap()[1] < 250
    };
    let screen = |width| Headless::new(width, 160).unwrap().samples(1);
    assert!(is_covered(&mut screen(720), true, &[]) && is_covered(&mut screen(390), false, &[]));

    let mut phone = screen(390);
    assert!(!is_covered(&mut phone, true, &[]));
    let picture = phone.picture().unwrap();
    let left = (0..390).find(|&x| picture.pixel(x, 22).unwrap()[1] < 100).unwrap();
    assert!((240..340).contains(&left), "the title starts at {left}");
    let arrow = crate::Touch::new(1, vec2(left as f32 + 16.0, 22.0));
    assert!(is_covered(&mut phone, true, &[crate::Event::TouchStarted(arrow), crate::Event::TouchEnded(arrow)]));
}
