//! Times `Scene::pick` on a million triangles, and prints a table: `cargo run --release -p picking`.

use std::time::Instant;

use trefoil::prelude::*;
use trefoil::{Result, shapes};

const PICKS: u32 = 400;
const SIZE: UVec2 = UVec2::splat(1000);
const BONES: usize = 32;
/// This many cubes to a side have a million triangles.
const SIDE: u32 = 44;

/// What changes in the scene before each pick.
type Step = Box<dyn FnMut(&mut Scene, f32) -> Result<()>>;
type SetUp = fn(&mut Scene) -> Result<Step>;

const SCENES: [(&str, SetUp); 7] = [
    ("one mesh", |scene| still(scene, Node::mesh(&ball()?, &Material::basic()))),
    ("one mesh, skinned and morphed anew for each pick", posed),
    ("85,184 instances", instances),
    ("85,184 nodes", |scene| nodes(scene, 0)),
    ("85,184 nodes, of which 100 move", |scene| nodes(scene, 100)),
    ("85,184 nodes, which all move", |scene| nodes(scene, usize::MAX)),
    ("a million points, within 4 pixels", cloud),
];

fn ball() -> Result<Geometry> {
    shapes::Sphere { radius: 1.0, width_segments: 1000, height_segments: 501, ..Default::default() }.build()
}

fn grid(side: u32) -> impl Iterator<Item = Vec3> {
    let cell = move |at: u32| vec3((at % side) as f32, (at / side % side) as f32, (at / side / side) as f32);
    (0..side.pow(3)).map(move |at| 2.0 * cell(at) / side as f32 - 1.0)
}

fn still(scene: &mut Scene, node: Node) -> Result<Step> {
    scene.add(node);
    Ok(Box::new(|_, _| Ok(())))
}

fn cloud(scene: &mut Scene) -> Result<Step> {
    let points =
        Geometry::new().with_attribute("position", Vec::from_iter(grid(100))).with_primitive(Primitive::Points);
    still(scene, Node::mesh(&points, &Material::points().with("sizeAttenuation", false)))
}

fn instances(scene: &mut Scene) -> Result<Step> {
    let cubes = scene.add(Node::mesh(&Geometry::cube(0.02), &Material::basic()));
    scene.node_mut(cubes)?.set_instances(&Vec::from_iter(grid(SIDE).map(Mat4::from_translation)));
    still(scene, Node::new())
}

fn nodes(scene: &mut Scene, moving: usize) -> Result<Step> {
    let (cube, material) = (Geometry::cube(0.02), Material::basic());
    let all: Vec<_> = grid(SIDE).map(|place| scene.add(Node::mesh(&cube, &material).at(place))).collect();
    Ok(Box::new(move |scene, time| {
        all.iter()
            .take(moving)
            .try_for_each(|&id| scene.node_mut(id).map(|mut node| _ = node.set_rotation(Quat::from_rotation_y(time))))
    }))
}

/// The ball, on a chain of bones from pole to pole.
fn posed(scene: &mut Scene) -> Result<Step> {
    let ball = ball()?;
    let points: Vec<_> =
        ball.attribute("position").iter().flat_map(Attribute::iter).map(|point| point.truncate()).collect();
    let along = || points.iter().map(|point| (point.y + 1.0) / 2.001 * (BONES - 1) as f32);
    ball.set_attribute("skinIndex", Vec::from_iter(along().map(|at| [at as u8, at as u8 + 1, 0, 0])))
        .set_attribute("skinWeight", Vec::from_iter(along().map(|at| vec4(1.0 - at.fract(), at.fract(), 0.0, 0.0))))
        .set_morph_target("wide", "position", Vec::from_iter(points.iter().map(|point| 0.2 * point.with_y(0.0))));
    let mesh = scene.add(Node::mesh(&ball, &Material::basic()));
    let mut bones = vec![scene.add(Node::new().at(Vec3::NEG_Y))];
    for above in 0..BONES - 1 {
        bones.push(scene.add_to(bones[above], Node::new().at(Vec3::Y * 2.0 / (BONES - 1) as f32))?);
    }
    scene.set_skeleton(mesh, &bones)?;
    Ok(Box::new(move |scene, time| {
        for &bone in &bones {
            scene.node_mut(bone)?.set_rotation(Quat::from_rotation_z(0.03 * time.cos()));
        }
        scene.set_morph_weight(mesh, "wide", 0.6 + 0.4 * time.sin())
    }))
}

fn main() -> Result<()> {
    let camera = Camera::perspective(45.0).at(vec3(1.1, 1.3, 3.2)).looking_at(Vec3::ZERO);
    println!("| Scene | First pick, ms | Later: median, ms | Worst, ms | Picks that hit |\n|---|--:|--:|--:|--:|");
    for (name, set_up) in SCENES {
        let mut scene = Scene::new();
        let (mut step, mut times, mut hits) = (set_up(&mut scene)?, Vec::new(), 0);
        for pick in 0..PICKS {
            step(&mut scene, pick as f32 / 30.0)?;
            // A spiral out from the middle of the picture.
            let pixel = 500.0 + Vec2::from_angle(2.4 * pick as f32) * 350.0 * (pick as f32 / PICKS as f32).sqrt();
            let start = Instant::now();
            hits += u32::from(scene.pick(camera.ray(pixel, SIZE).within(4.0)).is_some());
            times.push(start.elapsed().as_secs_f64() * 1e3);
        }
        let first = times.remove(0);
        times.sort_by(f64::total_cmp);
        let (median, worst) = (times[times.len() / 2], times[times.len() - 1]);
        println!("| {name} | {first:.0} | {median:.3} | {worst:.3} | {hits} of {PICKS} |");
    }
    Ok(())
}
