//! What trefoil's frames cost beside the race: few changes, churn, scale, memory, and the first frame.

use std::process::Command;
use std::time::Instant;

use trefoil::prelude::*;

use crate::floor;
use crate::measure::{self, Timing, heap_bytes};
use crate::ours::{self, program};
use crate::stage::{Result, Stage};
use crate::workload::{Kind, Shape, Workload, chance};

/// What was measured, and its value.
pub type Figure = (String, f64);

fn time(work: &Workload, batching: bool, frames: usize, draw: impl FnMut(&mut Frame)) -> Result<Timing> {
    let stage = Stage::new()?;
    Ok(measure::time(&stage, &mut program(&stage, work, batching, draw)?, frames))
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Starter {
    Trefoil,
    Raw,
}

/// The milliseconds from having a context to having drawn one cube.
pub fn first_frame(who: Starter) -> Result<f64> {
    let (stage, work) = (Stage::new()?, Workload::new(Kind::Moving, 1));
    let set_up: crate::SetUp = match who {
        Starter::Trefoil => ours::immediate,
        Starter::Raw => floor::ways(Kind::Moving)[0].1,
    };
    let start = Instant::now();
    let mut contestant = set_up(&stage, &work)?;
    contestant(0.0);
    stage.finish();
    Ok(start.elapsed().as_secs_f64() * 1e3)
}

/// Each is the median of five fresh processes.
pub fn first_frames() -> Result<Vec<Figure>> {
    let no_cache = [("__GL_SHADER_DISK_CACHE", "0"), ("MESA_SHADER_CACHE_DISABLE", "true")];
    let figure = |(who, cache, settings): (&str, &str, &[(&str, &str)])| {
        let once = |_| -> Result<f64> {
            let output = Command::new(std::env::current_exe()?)
                .args(["--first-frame", who])
                .envs(settings.iter().copied())
                .output()?;
            Ok(String::from_utf8(output.stdout)?.trim().parse()?)
        };
        let mut times = (0..5).map(once).collect::<Result<Vec<_>>>()?;
        times.sort_by(f64::total_cmp);
        Ok((format!("A cube's first frame, {who}, with the driver's shader cache {cache}, ms"), times[2]))
    };
    [("trefoil", "on", &[][..]), ("trefoil", "off", &no_cache), ("raw", "off", &no_cache)]
        .into_iter()
        .map(figure)
        .collect()
}

pub fn measure(count: usize, frames: usize) -> Result<Vec<Figure>> {
    let (all, bytes) = moving(count, 1, frames)?;
    let (few, still) = (moving(count, 100, frames)?.0, moving(count, usize::MAX, frames)?.0);
    let (tenfold, tenfold_bytes) = moving(10 * count, 1, frames)?;
    let churn = churning(count, frames)?;
    Ok(vec![
        (format!("CPU time with all of {count} nodes moving, ms"), all.cpu),
        ("CPU time with 1% of them moving, ms".into(), few.cpu),
        ("CPU time with one of them moving, ms".into(), still.cpu),
        ("1% moving, as a share of all moving".into(), few.cpu / all.cpu),
        ("Median frame with all moving, and 1% coming and going, ms".into(), churn.median),
        ("Its 99th percentile over its median".into(), churn.p99 / churn.median),
        ("Its allocations in a frame".into(), churn.allocations),
        ("Ten times the nodes: times the frame time".into(), tenfold.median / all.median),
        ("Ten times the nodes: times the memory".into(), tenfold_bytes / bytes),
        ("Heap bytes for a node, with the renderer's share and spare capacity".into(), bytes / count as f64),
        ("One object: frame time with batching over without".into(), unmergeable(1, frames)?),
        ("1,000 that cannot merge: frame time with batching over without".into(), unmergeable(1000, frames)?),
    ])
}

/// Turns every `step`th cube. Gives the heap bytes that the scene and the renderer hold, too.
fn moving(count: usize, step: usize, frames: usize) -> Result<(Timing, f64)> {
    let work = Workload::new(Kind::Moving, count);
    let (meshes, before, mut after) = (ours::meshes(&work), heap_bytes(), 0);
    let (mut scene, nodes) = ours::build_scene(&work, &meshes);
    let timing = time(&work, true, frames, |frame| {
        ours::turn(&mut scene, &nodes, &work, frame.time(), step);
        frame.draw_scene(&mut scene);
        after = heap_bytes();
    })?;
    Ok((timing, (after - before - size_of_val(&nodes[..])) as f64))
}

fn churning(count: usize, frames: usize) -> Result<Timing> {
    let work = Workload::new(Kind::Moving, count);
    let meshes = ours::meshes(&work);
    let ((mut scene, mut nodes), mut replaced) = (ours::build_scene(&work, &meshes), 0);
    time(&work, true, frames, |frame| {
        for _ in 0..count / 100 {
            replaced += 1;
            let index = (chance(replaced, 0) * count as f32) as usize;
            _ = scene.remove(nodes[index]);
            nodes[index] = scene.add(Node::mesh(&meshes[index].0, &meshes[index].1).at(work.positions[index]));
        }
        ours::turn(&mut scene, &nodes, &work, frame.time(), 1);
        frame.draw_scene(&mut scene);
    })
}

/// Cubes that each have a texture of their own. The two ways take turns, and the best median of each counts.
fn unmergeable(count: usize, frames: usize) -> Result<f64> {
    let (work, cube) = (Workload::new(Kind::Moving, count), Shape::cube().geometry());
    let shader = shader!("shaders/normal.vert", "shaders/textured.frag");
    let mesh = |index: usize| -> Result<_> {
        let texture = Texture::data(1, 1, Format::Rgba8, &[index as u8; 4])?;
        Ok((cube.clone(), Material::shader(shader.clone()).with("map", texture)))
    };
    let (mut scene, nodes) = ours::build_scene(&work, &(0..count).map(mesh).collect::<Result<Vec<_>>>()?);
    let mut best = [f64::MAX; 2];
    for batching in [false, true].repeat(12) {
        let timing = time(&work, batching, frames, |frame| {
            ours::turn(&mut scene, &nodes, &work, frame.time(), 1);
            frame.draw_scene(&mut scene);
        })?;
        best[usize::from(batching)] = best[usize::from(batching)].min(timing.median);
    }
    Ok(best[1] / best[0])
}
