//! Times loading models: `cargo run --release -p loading [FOLDER]`.
//!
//! Prints how time and memory grow with a model's size and, given a folder, compares `Model::load` with
//! `gltf::import` on each model in it that both accept. Given a file, it loads that once and prints what that cost.

mod generate;
mod meshes;
#[path = "../../../tests/src/gltf.rs"]
#[allow(dead_code, reason = "the tests use the rest")]
mod writer;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use peak_alloc::PeakAlloc;
use trefoil::Model;

use crate::generate::Size;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

const ROUNDS: usize = 15;
const MEGABYTE: f64 = 1e6;

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// The least of several runs, since anything else that the machine does only adds.
#[derive(Clone, Copy)]
struct Cost {
    wall_ms: f64,
    cpu_ms: f64,
    peak_bytes: f64,
}

impl Cost {
    fn of<T, E: std::error::Error + 'static>(load: impl FnOnce() -> Result<T, E>) -> Outcome<Self> {
        HEAP.reset_peak_usage();
        let (before, wall, cpu) = (HEAP.current_usage(), Instant::now(), cpu_time::ProcessTime::now());
        let _loaded = load()?;
        let [wall_ms, cpu_ms] = [wall.elapsed(), cpu.elapsed()].map(|time| time.as_secs_f64() * 1e3);
        Ok(Self { wall_ms, cpu_ms, peak_bytes: (HEAP.peak_usage() - before) as f64 })
    }

    /// In one process, a small model would reuse the last round's memory while a large one faults in new pages.
    fn in_new_process(model: &Path) -> Outcome<Self> {
        let output = Command::new(std::env::current_exe()?).arg(model).stderr(Stdio::inherit()).output()?;
        let [wall_ms, cpu_ms, peak_bytes] = serde_json::from_slice(&output.stdout)?;
        Ok(Self { wall_ms, cpu_ms, peak_bytes })
    }

    /// The two take turns, so that both meet the same conditions.
    fn of_both(first: impl Fn() -> Outcome<Self>, second: impl Fn() -> Outcome<Self>) -> Outcome<[Self; 2]> {
        let least = |a: Self, b: Self| Self { wall_ms: a.wall_ms.min(b.wall_ms), cpu_ms: a.cpu_ms.min(b.cpu_ms), ..b };
        (1..ROUNDS).try_fold([first()?, second()?], |[a, b], _| Ok([least(a, first()?), least(b, second()?)]))
    }
}

fn main() -> Outcome {
    let argument = std::env::args_os().nth(1).map(PathBuf::from);
    if let Some(file) = argument.as_ref().filter(|path| path.is_file()) {
        let Cost { wall_ms, cpu_ms, peak_bytes } = Cost::of(|| Model::load(file))?;
        println!("{}", serde_json::json!([wall_ms, cpu_ms, peak_bytes]));
        return Ok(());
    }
    growth()?;
    argument.map_or(Ok(()), |folder| comparison(&folder))
}

fn growth() -> Outcome {
    println!(
        "| Ten times the | Decoded MB | Time, ms | Growth | CPU time growth | Peak MB | Growth | Peak / decoded |"
    );
    println!("|---|---|---|---|---|---|---|---|");
    let usual = Size { meshes: 20, vertices: 5000, nodes: 200, pictures: 4, keys: 300 };
    let rows = [
        ("whole model", usual, Size { meshes: 200, nodes: 2000, pictures: 40, ..usual }),
        (
            "vertices of one mesh",
            Size { meshes: 1, vertices: 100_000, ..Size::LEAST },
            Size { meshes: 1, vertices: 1_000_000, ..Size::LEAST },
        ),
        (
            "animated nodes",
            Size { nodes: 1000, keys: 300, ..Size::LEAST },
            Size { nodes: 10_000, keys: 300, ..Size::LEAST },
        ),
    ];
    for (name, small, large) in rows {
        row(name, [small, large], generate::write)?;
    }
    for (name, writer) in meshes::ALL {
        row(&format!("vertices of one {name}"), [50_000, 500_000], |vertices, path| {
            let mut file = Vec::new();
            let decoded = writer(vertices, &mut file)?;
            std::fs::write(path, file)?;
            Ok(decoded)
        })?;
    }
    Ok(())
}

/// `write` makes a model of a size, and returns its decoded bytes.
fn row<S: Copy>(name: &str, sizes: [S; 2], write: impl Fn(S, &Path) -> Outcome<usize>) -> Outcome {
    let paths =
        ["small", "large"].map(|name| std::env::temp_dir().join(format!("trefoil-{name}-{}", std::process::id())));
    let decoded = [write(sizes[0], &paths[0])?, write(sizes[1], &paths[1])?].map(|bytes| bytes as f64);
    let [small, large] = Cost::of_both(|| Cost::in_new_process(&paths[0]), || Cost::in_new_process(&paths[1]))?;
    paths.iter().try_for_each(std::fs::remove_file)?;
    let pair = |small: f64, large: f64| format!("{small:.1}, {large:.1}");
    println!(
        "| {name} | {} | {} | {:.1} | {:.1} | {} | {:.1} | {} |",
        pair(decoded[0] / MEGABYTE, decoded[1] / MEGABYTE),
        pair(small.wall_ms, large.wall_ms),
        large.wall_ms / small.wall_ms,
        large.cpu_ms / small.cpu_ms,
        pair(small.peak_bytes / MEGABYTE, large.peak_bytes / MEGABYTE),
        large.peak_bytes / small.peak_bytes,
        pair(small.peak_bytes / decoded[0], large.peak_bytes / decoded[1]),
    );
    Ok(())
}

fn comparison(folder: &Path) -> Outcome {
    let all = models(folder)?;
    println!("\n| Model | trefoil, ms | `gltf::import`, ms | CPU, ms | CPU, ms |\n|---|---|---|---|---|");
    let (mut totals, mut compared) = ([0.0; 4], 0);
    let print =
        |name: &str, times: [f64; 4]| println!("| {name} | {} |", times.map(|ms| format!("{ms:.2}")).join(" | "));
    // It panics on some files.
    for path in all.iter().filter(|path| std::panic::catch_unwind(|| gltf::import(path).is_ok()).unwrap_or(false)) {
        let [ours, theirs] = Cost::of_both(|| Cost::of(|| Model::load(path)), || Cost::of(|| gltf::import(path)))?;
        let times = [ours.wall_ms, theirs.wall_ms, ours.cpu_ms, theirs.cpu_ms];
        print(&path.strip_prefix(folder)?.to_string_lossy(), times);
        totals = std::array::from_fn(|column| totals[column] + times[column]);
        compared += 1;
    }
    print(&format!("the {compared} of {} that `gltf::import` accepts", all.len()), totals);
    Ok(())
}

fn models(folder: &Path) -> Outcome<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in folder.read_dir()? {
        let path = entry?.path();
        if path.is_dir() {
            found.extend(models(&path)?);
        } else if path.extension().is_some_and(|extension| extension == "gltf" || extension == "glb") {
            found.push(path);
        }
    }
    found.sort();
    Ok(found)
}
