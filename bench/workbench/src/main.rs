//! Times an edit on its way to the screen, and what the workbench costs a frame. It needs Xvfb.
//!
//! `docs/performance.md` has the commands. The binary starts itself again for each program that it measures.

mod programs;
mod screen;

use std::error::Error;
use std::path::Path;
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use screen::{Process, Screen};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

const EDITS: u8 = 50;
const ROUNDS: usize = 9;

fn main() -> Outcome {
    let arguments: Vec<_> = env::args().skip(1).collect();
    match Vec::from_iter(arguments.iter().map(String::as_str))[..] {
        ["watch", pace] => Ok(programs::watch(pace == "resting")?),
        ["cubes", panel] => Ok(programs::cubes(panel == "on")?),
        [bare] => {
            let screen = Screen::start()?;
            println!("| Program | Save to screen, median | Slowest of {EDITS} |\n|---|---|---|");
            ["resting", "running"].into_iter().try_for_each(|pace| time_edits(&screen, pace))?;
            time_frames(&screen, &fs::canonicalize(bare)?)
        }
        _ => Err("give the path of this program as built with --no-default-features".into()),
    }
}

/// From the rename that saves a shader until the X server's picture has its colour, compiling included.
fn time_edits(screen: &Screen, pace: &str) -> Outcome {
    let folder = tempfile::tempdir()?;
    let save = |red: u8| {
        // The text is new to the driver's cache of programs on every run.
        let shader =
            format!("void main() {{ gl_FragColor = vec4({red}.0 / 255.0, 1.0, 0.0, {}.0); }}", std::process::id());
        fs::write(folder.path().join("draft"), shader)?;
        fs::rename(folder.path().join("draft"), folder.path().join(programs::SHADER))
    };
    save(0)?;
    let _program = Process(screen.command(&env::current_exe()?).args(["watch", pace]).current_dir(&folder).spawn()?);
    screen.wait_for([0, 255, 0])?;
    let mut times = Vec::new();
    for red in 1..=EDITS {
        // Saves fall at every phase of the program's own rhythm.
        thread::sleep(Duration::from_millis(150 + u64::from(red)));
        let start = Instant::now();
        save(red)?;
        screen.wait_for([red, 255, 0])?;
        times.push(start.elapsed().as_secs_f64() * 1e3);
    }
    let [_, median, slowest] = spread(times);
    println!("| {pace} | {median:.0} ms | {slowest:.0} ms |");
    Ok(())
}

/// The builds take turns, so that whatever else the machine does falls on them alike.
fn time_frames(screen: &Screen, bare: &Path) -> Outcome {
    let full = env::current_exe()?;
    let contestants = [("not built in", bare, "off"), ("built in, panel off", &full, "off"), ("panel on", &full, "on")];
    let mut times = contestants.map(|_| Vec::new());
    for _ in 0..ROUNDS {
        for ((_, program, panel), times) in contestants.iter().zip(&mut times) {
            let output = screen.command(program).args(["cubes", panel]).output()?;
            times.push(String::from_utf8(output.stdout)?.trim().parse()?);
        }
    }
    println!("\n| Workbench | Frame, median of {ROUNDS} runs | Fastest and slowest run |\n|---|---|---|");
    for ((name, ..), times) in contestants.iter().zip(times) {
        let [fastest, median, slowest] = spread(times);
        println!("| {name} | {median:.3} ms | {fastest:.3} to {slowest:.3} ms |");
    }
    Ok(())
}

/// The least, the median and the greatest.
fn spread(mut numbers: Vec<f64>) -> [f64; 3] {
    numbers.sort_by(f64::total_cmp);
    [0, numbers.len() / 2, numbers.len() - 1].map(|index| numbers[index])
}
