//! A scene that has been edited at random draws what a fresh copy of it draws with no batching.

use trefoil::prelude::*;

const VERTEX: &str = "uniform float swell; varying vec3 vNormal;
    void main() {
        vNormal = normalize(normalMatrix * normal);
        gl_Position = projectionMatrix * modelViewMatrix * vec4(position * (1.0 + swell), 1.0);
    }";
const FRAGMENT: &str = "uniform vec3 tint; varying vec3 vNormal;
    void main() { gl_FragColor = vec4(tint * (0.7 + 0.3 * vNormal) * (gl_FrontFacing ? 1.0 : 0.5), 0.6); }";

pub struct Random(pub u64);

impl Random {
    pub fn unit(&mut self) -> f32 {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 40) as f32 / (1 << 24) as f32
    }

    pub fn below(&mut self, count: usize) -> usize {
        (self.unit() * count as f32) as usize
    }

    pub fn vector(&mut self) -> Vec3 {
        vec3(self.unit(), self.unit(), self.unit()) * 2.0 - 1.0
    }

    fn picture(&mut self, side: u32) -> Image {
        Image::new(side, side, (0..4 * side * side).map(|_| self.below(256) as u8).collect()).unwrap()
    }

    fn shape(&mut self) -> Geometry {
        let size = self.vector() * 0.2 + 0.4;
        if self.below(4) == 0 { Geometry::cone(size.x, size.y) } else { Geometry::cuboid(size.x, size.y, size.z) }
    }
}

/// What the test knows of a node, from which it can be made again.
#[derive(Clone)]
struct Record {
    id: NodeId,
    parent: Option<NodeId>,
    pose: (DVec3, Quat, Vec3),
    geometry: Geometry,
    material: Material,
    tint: Option<Vec3>,
    visible: bool,
}

struct World {
    random: Random,
    centre: DVec3,
    stretches: bool,
    scene: Scene,
    records: Vec<Record>,
    geometries: Vec<Geometry>,
    materials: Vec<Material>,
    /// Empty unless the world is lit.
    textures: Vec<Texture>,
    lights: Vec<(Light, Vec3)>,
}

impl World {
    fn new(seed: u64) -> Self {
        let mut random = Random(seed);
        let geometries = (0..3).map(|_| random.shape()).collect();
        let material = |i: usize| {
            let material =
                Material::shader(Shader::new(VERTEX, FRAGMENT)).with("tint", Color::hsl(i as f32 / 8.0, 0.8, 0.6));
            material.with("swell", 0.0).with_transparent(i % 4 == 3).with_depth_write(i != 5)
        };
        let centre = if seed.is_multiple_of(2) { DVec3::ZERO } else { DVec3::new(3e6, -1e5, 7e6) };
        Self {
            random,
            centre,
            stretches: seed % 4 < 2,
            scene: Scene::new(),
            records: Vec::new(),
            geometries,
            materials: (0..8).map(material).collect(),
            textures: Vec::new(),
            lights: Vec::new(),
        }
    }

    /// Gives it built-in materials with textures, some cut out and some of two-sided glass, and lights with shadows.
    fn lit(mut self) -> Self {
        self.textures = (0..6).map(|i| Texture::new(self.random.picture(if i == 5 { 8 } else { 4 }))).collect();
        for (i, texture) in self.textures.iter().enumerate() {
            let material =
                Material::lambert().with("map", texture).with("alphaTest", if i % 3 == 0 { 0.5 } else { 0.0 });
            let glass = material.clone().with_transparent(true).with_side(Side::Double);
            self.materials[i] = if i % 3 == 1 { glass } else { material };
        }
        let (mut sun, mut bulb) = (Light::directional(Color::WHITE, 2.0), Light::point(Color::ORANGE, 200.0));
        // A fitted shadow depends on how objects happen to be stored, so these say what they cover.
        let mut shadow = trefoil::Shadow::new(128);
        (shadow.area, shadow.range) = (Some([-8.0, 8.0, -8.0, 8.0]), Some((0.5, 30.0)));
        (sun.shadow, bulb.shadow) = (Some(shadow), Some(shadow));
        self.lights = vec![(sun, vec3(3.0, 12.0, 2.0)), (bulb, vec3(0.0, -2.0, 9.0))];
        self
    }

    fn edit_surroundings(&mut self) {
        let texture = self.textures[self.random.below(self.textures.len())].clone();
        match self.random.below(12) {
            0 => _ = texture.set_image(self.random.picture(texture.size().x)),
            1 => _ = texture.set_transform(Mat3::from_angle(self.random.unit())),
            2 => _ = texture.set_filter([Filter::Nearest, Filter::Linear][self.random.below(2)]),
            3 => _ = self.materials[self.random.below(6)].set("map", texture),
            4 => self.lights[self.random.below(2)].1 += self.random.vector(),
            5 => self.lights.truncate(2 + self.random.below(4)),
            6 | 7 => self.lights.extend([(); 5].map(|()| {
                let mut lamp = Light::point(self.random.vector().abs().into(), 10.0);
                lamp.distance = 4.0 * self.random.unit();
                (lamp, self.random.vector() * 5.0)
            })),
            _ => {}
        }
    }

    fn shine(&self, frame: &mut Frame) {
        self.lights.iter().for_each(|&(light, position)| frame.light(light, position));
    }

    fn pose(&mut self, parent: Option<NodeId>) -> (DVec3, Quat, Vec3) {
        let random = &mut self.random;
        let position = random.vector().as_dvec3() * if parent.is_some() { 1.0 } else { 5.0 };
        let mirror = vec3(if random.below(4) == 0 { -1.0 } else { 1.0 }, 1.0, 1.0);
        let (turn, scale) = (Quat::from_scaled_axis(random.vector() * 3.0), (random.vector() * 0.3 + 1.0) * mirror);
        // A batch is stored more compactly until one of its objects is stretched.
        let scale = if self.stretches || random.below(200) == 0 { scale } else { Vec3::splat(scale.x) };
        (position + if parent.is_some() { DVec3::ZERO } else { self.centre }, turn, scale)
    }

    fn add(&mut self) {
        let odds = if self.stretches { 3 } else { 100 };
        let parent = self.records.get(self.random.below(odds * self.records.len())).map(|record| record.id);
        let geometry = self.geometries.get(self.random.below(5)).cloned().unwrap_or_else(|| self.random.shape());
        let (material, pose) = (self.materials[self.random.below(8)].clone(), self.pose(parent));
        let id = self.scene.add(Node::mesh(&geometry, &material).at(pose.0).rotated(pose.1).scaled(pose.2));
        self.scene.set_parent(id, parent).unwrap();
        let tint = self.records.len().is_multiple_of(3).then(|| pose.2.abs() * 0.7);
        tint.inspect(|&tint| _ = self.scene.node_mut(id).unwrap().set(tint_of(&material), tint));
        self.records.push(Record { id, parent, pose, geometry, material, tint, visible: true });
    }

    fn edit(&mut self) {
        if self.records.is_empty() || self.random.below(5) == 0 {
            return self.add();
        }
        let index = self.random.below(self.records.len());
        let (mut record, other) =
            (self.records[index].clone(), self.records[self.random.below(self.records.len())].clone());
        match self.random.below(14) {
            0 => self.scene.remove(record.id).unwrap(),
            1 if self.scene.set_parent(record.id, Some(other.id)).is_ok() => {
                (record.parent, record.pose) = (Some(other.id), self.pose(Some(other.id)));
            }
            2 => record.visible = !record.visible,
            3 => _ = record.material.set(tint_of(&record.material), self.random.vector().abs()),
            4 => _ = record.material.offer("swell", self.random.unit() * 0.3),
            5 => _ = record.material.set_side([Side::Front, Side::Back, Side::Double][self.random.below(3)]),
            6 => {
                record.material = other.material;
                let mut node = self.scene.node_mut(record.id).unwrap();
                node.set_material(&record.material).unset("tint").unset("color");
                record.tint.inspect(|&tint| _ = node.set(tint_of(&record.material), tint));
            }
            7 => {
                record.geometry = other.geometry;
                self.scene.node_mut(record.id).unwrap().set_geometry(&record.geometry);
            }
            8 => {
                let (position, stretch) =
                    (record.geometry.attribute("position").unwrap(), self.random.vector() * 0.2 + 1.0);
                record
                    .geometry
                    .set_attribute("position", position.iter().map(|p| p.truncate() * stretch).collect::<Vec<_>>());
            }
            9 => {
                let tint = *record.tint.insert(self.random.vector().abs());
                self.scene.node_mut(record.id).unwrap().set(tint_of(&record.material), tint);
            }
            _ => record.pose = self.pose(record.parent),
        }
        if let Ok(mut node) = self.scene.node_mut(record.id) {
            node.set_visible(record.visible);
            if record.pose != self.records[index].pose {
                node.set_position(record.pose.0).set_rotation(record.pose.1).set_scale(record.pose.2);
            }
        }
        self.records[index] = record;
        self.records.retain(|record| self.scene.contains(record.id));
    }

    fn fresh_scene(&self) -> Scene {
        let mut scene = Scene::new();
        let ids: Vec<NodeId> =
            self.records.iter().map(|record| scene.add(Node::mesh(&record.geometry, &record.material))).collect();
        for (record, &id) in self.records.iter().zip(&ids) {
            let parent = self.records.iter().position(|other| Some(other.id) == record.parent);
            scene.set_parent(id, parent.map(|parent| ids[parent])).unwrap();
            let mut node = scene.node_mut(id).unwrap();
            node.set_position(record.pose.0)
                .set_rotation(record.pose.1)
                .set_scale(record.pose.2)
                .set_visible(record.visible);
            record.tint.inspect(|&tint| _ = node.set(tint_of(&record.material), tint));
        }
        scene
    }

    fn draw_at_once(&self, frame: &mut Frame) {
        for record in self.records.iter().filter(|record| record.visible) {
            let mut draw =
                frame.draw(&record.geometry, &record.material, self.scene.node(record.id).unwrap().world_matrix());
            record.tint.inspect(|&tint| _ = draw.set(tint_of(&record.material), tint));
        }
    }
}

fn tint_of(material: &Material) -> &'static str {
    if material.is_built_in() { "color" } else { "tint" }
}

/// Pixels that differ by more than the last bit of a colour.
fn differences(a: &Image, b: &Image) -> usize {
    let pixels = a.rgba().chunks(4).zip(b.rgba().chunks(4));
    pixels.filter(|(a, b)| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > 1)).count()
}

fn run(seed: u64, start: usize, immediate: bool) {
    run_in(World::new(seed), seed, start, immediate);
}

fn run_in(mut world: World, seed: u64, start: usize, immediate: bool) {
    let (is_lit, mut saved) = (!world.lights.is_empty(), 0);
    let [mut kept, mut fresh] = [(); 2].map(|()| Headless::new(64, 64).unwrap().samples(1));
    fresh.renderer().set_batching(false);
    (0..start).for_each(|_| world.add());
    let mut camera = Camera::perspective(50.0).with_range(1.0, 60.0);
    for frame_number in 0..30 {
        (0..[0, 1, 1, 4, start / 2][world.random.below(5)]).for_each(|_| world.edit());
        if is_lit {
            world.edit_surroundings();
        }
        if frame_number % 4 == 0 {
            let away = world.random.vector().normalize() * [9.0, 30.0][world.random.below(2)];
            camera = camera.at(world.centre + away.as_dvec3()).looking_at(world.centre);
        }
        let picture = kept.frame(|frame| {
            frame.set_camera(camera);
            world.shine(frame);
            if immediate { world.draw_at_once(frame) } else { frame.draw_scene(&mut world.scene) }
        });
        // An empty frame makes the renderer and the frame forget all that they kept.
        fresh.render(|_| ()).unwrap();
        let expected = fresh.frame(|frame| {
            frame.set_camera(camera);
            world.shine(frame);
            if immediate { world.draw_at_once(frame) } else { frame.draw_scene(&mut world.fresh_scene()) }
        });
        let (ours, theirs) = (kept.renderer().stats().clone(), fresh.renderer().stats().clone());
        // A shadow map is drawn again only where it changed.
        let counts = [&ours, &theirs].map(|stats| (stats.objects, stats.triangles));
        assert!(
            if is_lit { counts[0] <= counts[1] } else { counts[0] == counts[1] },
            "seed {seed}, frame {frame_number}"
        );
        saved += theirs.objects - ours.objects;
        assert!(ours.objects > 0 && ours.draw_calls <= theirs.draw_calls);
        assert_eq!(differences(&picture.unwrap(), &expected.unwrap()), 0, "seed {seed}, frame {frame_number}");
    }
    assert!(kept.renderer().take_errors().is_empty() && (saved > 0) == is_lit);
}

#[test]
fn an_edited_scene_draws_like_a_fresh_one() {
    (0..6).for_each(|seed| run(seed, 60, false));
}

#[test]
fn a_large_edited_scene_draws_like_a_fresh_one() {
    (6..8).for_each(|seed| run(seed, 700, false));
}

#[test]
fn changing_immediate_draws_look_like_fresh_ones() {
    [10, 12, 14].into_iter().for_each(|seed| run(seed, 80, true));
}

#[test]
fn textures_glass_lights_and_kept_shadows_look_like_fresh_ones() {
    for (seed, immediate) in [(20, false), (22, false), (24, true)] {
        run_in(World::new(seed).lit(), seed, 70, immediate);
    }
}
