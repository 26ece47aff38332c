//! The viewer on a model, worked by its panel's words as a user works it.

use serde_json::json;
use tempfile::TempDir;

use super::*;
use crate::Event;
use crate::prelude::*;

const SIDE: f32 = 200.0;
const LEFT: MouseButton = MouseButton::Left;
/// Places in the world: on each of the two squares, and on the floor before and behind them.
const ON_BRICK: Vec3 = vec3(-0.6, 0.5, 0.0);
const ON_MOSS: Vec3 = vec3(0.6, 0.5, 0.0);
const BEFORE: Vec3 = vec3(0.45, 0.0, 0.45);
const BEHIND: Vec3 = vec3(1.15, 0.0, -0.2);

struct Visit {
    viewer: Viewer,
    headless: Headless,
    folder: TempDir,
    /// What the panel last said, and where.
    words: Vec<(String, egui::Rect)>,
}

/// Two squares that stand side by side. One has a picture, and a morph target that lifts it.
fn write_model(folder: &Path) {
    let corners = [[0.1, 0.0, 0.0], [1.1, 0.0, 0.0], [0.1, 1.0, 0.0], [1.1, 1.0, 0.0]];
    let numbers: [[[f32; 3]; 4]; 3] = [corners, [[0.0, 1.0, 0.0]; 4], [[0.0; 3]; 4]];
    std::fs::write(folder.join("a.bin"), bytemuck::bytes_of(&numbers)).unwrap();
    image::RgbImage::from_pixel(4, 2, image::Rgb([0, 200, 0])).save(folder.join("moss.png")).unwrap();
    let accessor = |offset: u32, kind: &str, min: &[f32], max: &[f32]| json!({"bufferView": 0, "byteOffset": offset, "componentType": 5126, "count": 4, "type": kind, "min": min, "max": max});
    let model = json!({
        "asset": {"version": "2.0"},
        "extensionsUsed": ["EXT_unheard_of", "KHR_materials_iridescence"],
        "scenes": [{"nodes": [0, 1]}],
        "nodes": [{"name": "wall", "mesh": 0, "translation": [-1.2, 0, 0]}, {"name": "hedge", "mesh": 1}],
        "meshes": [
            {"primitives": [{"attributes": {"POSITION": 0}, "mode": 5, "material": 0}]},
            {"extras": {"targetNames": ["lift"]}, "primitives": [
                {"attributes": {"POSITION": 0, "TEXCOORD_0": 2}, "mode": 5, "material": 1, "targets": [{"POSITION": 1}]}
            ]}
        ],
        "materials": [
            {"name": "brick", "pbrMetallicRoughness": {"baseColorFactor": [0.3, 0, 0, 1], "metallicFactor": 0},
                "extensions": {"KHR_materials_iridescence": {"iridescenceFactor": 0.01}}},
            {"name": "moss", "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}, "metallicFactor": 0}}
        ],
        "textures": [{"source": 0}],
        "images": [{"uri": "moss.png"}],
        "accessors": [
            accessor(0, "VEC3", &corners[0], &corners[3]),
            accessor(48, "VEC3", &[0.0, 1.0, 0.0], &[0.0, 1.0, 0.0]),
            accessor(96, "VEC2", &[0.0; 2], &[0.0; 2])
        ],
        "bufferViews": [{"buffer": 0, "byteLength": 144}],
        "buffers": [{"uri": "a.bin", "byteLength": 144}]
    });
    std::fs::write(folder.join("a.gltf"), model.to_string()).unwrap();
}

fn words_of(context: &egui::Context) -> Vec<(String, egui::Rect)> {
    let layers: Vec<_> = context.memory(|memory| memory.layer_ids().collect());
    context.graphics(|graphics| {
        let shapes = layers.into_iter().filter_map(|layer| graphics.get(layer)).flat_map(|list| list.all_entries());
        let words = shapes.filter_map(|clipped| match &clipped.shape {
            egui::Shape::Text(text) => Some((text.galley.text().to_owned(), text.visual_bounding_rect())),
            _ => None,
        });
        words.collect()
    })
}

impl Visit {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        write_model(folder.path());
        let viewer = Viewer::new(folder.path().join("a.gltf"), |path| {
            let mut scene = Scene::new();
            scene.add(Model::load(path)?);
            Ok((scene, Camera::orthographic(16.0).at(vec3(0.0, 5.0, 5.0)).looking_at(Vec3::ZERO)))
        });
        let headless = Headless::new((SIDE + PANEL_WIDTH) as u32, 900).unwrap().samples(1);
        let mut visit = Self { viewer, headless, folder, words: Vec::new() };
        visit.play(&[]);
        visit
    }

    fn play(&mut self, events: &[Event]) {
        for event in events.iter().map(Some).chain([None; 3]) {
            let run = |frame: &mut Frame| {
                event.into_iter().for_each(|event| frame.input_mut().push(event.clone()));
                frame.egui().all_styles_mut(|style| style.animation_time = 0.0);
                self.viewer.frame(frame);
                self.words = words_of(&frame.egui());
            };
            self.headless.render(run).unwrap();
        }
        let errors = self.headless.renderer().take_errors();
        assert!(errors.is_empty(), "{errors:?}");
    }

    fn says(&self, words: &str) -> bool {
        self.words.iter().any(|(text, _)| text.contains(words))
    }

    #[track_caller]
    fn place_of(&self, words: &str) -> Vec2 {
        let found = self.words.iter().find(|(text, _)| text.starts_with(words));
        let (_, place) = found.unwrap_or_else(|| panic!("no {words} in {:?}", self.words));
        vec2(place.center().x, place.center().y)
    }

    fn click_at(&mut self, pixel: Vec2) {
        self.play(&[Event::MouseMoved(pixel), Event::MouseDown(LEFT), Event::MouseUp(LEFT), Event::MouseLeft]);
    }

    #[track_caller]
    fn click(&mut self, words: &str) {
        self.click_at(self.place_of(words));
    }

    /// Drags the slider of this name to its right end, which its number lies beside.
    #[track_caller]
    fn raise(&mut self, name: &str) {
        let at = self.place_of(name);
        let row = self.words.iter().map(|(_, place)| place).filter(|place| (place.center().y - at.y).abs() < 6.0);
        let rail = vec2(row.map(|place| place.left()).fold(0.0, f32::max) - 50.0, at.y);
        let end = Event::MouseMoved(rail + Vec2::X * 200.0);
        self.play(&[Event::MouseMoved(rail), Event::MouseDown(LEFT), end, Event::MouseUp(LEFT)]);
    }

    fn drop(&mut self, name: &str, content: &[u8]) {
        let path = self.folder.path().join(name);
        std::fs::write(&path, content).unwrap();
        self.play(&[Event::FileDropped(path)]);
    }

    fn pixel_of(&self, place: Vec3) -> Vec2 {
        self.viewer.exhibit.camera.project(place, UVec2::new(SIDE as u32, 900)).unwrap()
    }

    fn color_at(&mut self, place: Vec3) -> [u8; 3] {
        let pixel = self.pixel_of(place).as_uvec2();
        let [r, g, b, _] = self.headless.picture().unwrap().pixel(pixel.x, pixel.y).unwrap();
        [r, g, b]
    }

    /// Whether the mark's yellow is on the row of this place, within its square's half of the picture.
    fn is_marked(&mut self, place: Vec3) -> bool {
        let (pixel, picture) = (self.pixel_of(place).as_uvec2(), self.headless.picture().unwrap());
        (pixel.x - 33..pixel.x + 33).any(|x| matches!(picture.pixel(x, pixel.y).unwrap(), [255, 185..=195, 0..40, _]))
    }
}

#[test]
fn the_floor_has_a_shadow_and_leaves_the_model_as_it_is() {
    let mut visit = Visit::new();
    let [lit, shaded, brick] = [BEFORE, BEHIND, ON_BRICK].map(|place| visit.color_at(place));
    assert!(lit[1] > 80 && shaded[1] > 15 && shaded[1] < lit[1] / 2, "{lit:?} {shaded:?}");
    visit.click("Floor");
    assert_eq!([BEFORE, BEHIND, ON_BRICK].map(|place| visit.color_at(place)), [[0; 3], [0; 3], brick]);
}

#[test]
fn the_light_and_the_exposure_can_be_chosen() {
    let mut visit = Visit::new();
    let mut choose = |from, to| {
        visit.click(from);
        visit.click(to);
        visit.color_at(ON_MOSS)
    };
    assert_eq!(choose("Studio", "Darkness"), [0; 3]);
    assert!(choose("Darkness", "Soft boxes")[1] > 100);

    // A panorama of 0.5 everywhere, in which a matte surface has half its colour.
    visit.drop("even.hdr", &[&b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 4\n"[..], &[128; 32]].concat());
    let red = |visit: &mut Visit| Color::srgb(f32::from(visit.color_at(ON_BRICK)[0]) / 255.0, 0.0, 0.0).r;
    let plain = red(&mut visit);
    assert!(visit.says("even.hdr") && (plain - 0.15).abs() < 0.015, "{plain}");
    visit.viewer.stage.stops = 2.0;
    visit.play(&[]);
    assert!((red(&mut visit) / plain - 4.0).abs() < 0.1);
    visit.viewer.stage.stops = 0.0;
    visit.click("Show environment");
    assert_eq!(visit.color_at(Vec3::Y * 9.0), [188; 3]);
}

#[test]
fn a_click_marks_a_part_and_shows_its_material_whose_sliders_work() {
    let mut visit = Visit::new();
    assert!(visit.says("brick") && visit.says("moss") && !visit.is_marked(ON_MOSS));
    let [brick, moss] = [ON_BRICK, ON_MOSS].map(|place| visit.color_at(place));
    visit.click_at(visit.pixel_of(ON_MOSS));
    assert!(visit.is_marked(ON_MOSS) && !visit.is_marked(ON_BRICK - Vec3::X * 0.1));
    assert!(visit.color_at(ON_MOSS) == moss && visit.says("4 × 2, sRGB") && !visit.says("brick"));

    let (name, picture) = (visit.place_of("4 × 2").as_uvec2(), visit.headless.picture().unwrap());
    assert!((SIDE as u32..name.x).any(|x| picture.pixel(x, name.y - 5) == Some([0, 200, 0, 255])), "no thumbnail");

    visit.raise("metalness");
    assert!(visit.color_at(ON_MOSS) != moss && visit.color_at(ON_BRICK) == brick);
    visit.play(&[Event::KeyDown(Key::Escape)]);
    assert!(!visit.is_marked(ON_MOSS));
}

#[test]
fn a_material_shows_only_what_has_an_effect_and_fits_the_panel() {
    let mut visit = Visit::new();
    visit.click("brick");
    assert!(visit.says("iridescence\nThicknessMinimum") && !visit.says("normalScale") && !visit.says("sheenColor"));
    let outside = visit.words.iter().find(|(_, place)| place.right() > SIDE + PANEL_WIDTH - 8.0);
    assert_eq!(outside, None);
}

#[test]
fn a_dropped_shader_goes_on_the_selected_part_or_on_all() {
    let mut visit = Visit::new();
    let colors = |visit: &mut Visit| [ON_BRICK, ON_MOSS].map(|place| visit.color_at(place));
    let ([brick, moss], blue) = (colors(&mut visit), [0, 0, 255]);
    visit.click_at(visit.pixel_of(ON_BRICK));
    visit.drop("blue.frag", b"void main() { gl_FragColor = vec4(0, 0, 1, 1); }");
    assert_eq!(colors(&mut visit), [blue, moss]);
    visit.click("Whole model");
    assert_eq!(colors(&mut visit), [blue, blue]);
    visit.click("Off");
    assert_eq!(colors(&mut visit), [brick, moss]);
}

#[test]
fn a_morph_target_has_a_slider() {
    let mut visit = Visit::new();
    let is_moss = |visit: &mut Visit, place| matches!(visit.color_at(place), [0..60, 120..=255, 0..60]);
    let heights = |visit: &mut Visit| [ON_MOSS, ON_MOSS + Vec3::Y].map(|place| is_moss(visit, place));
    assert_eq!(heights(&mut visit), [true, false]);
    visit.raise("lift");
    assert_eq!(heights(&mut visit), [false, true]);
}

#[test]
fn the_loaders_warnings_are_in_view() {
    let visit = Visit::new();
    assert!(visit.says("1 warning") && visit.says("EXT_unheard_of"), "{:?}", visit.words);
}
