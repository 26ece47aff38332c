//! A small seeded mutation fuzzer.
//!
//! In an ordinary test run, each target gets a few hundred inputs, the same each time. `TREFOIL_FUZZ_SECONDS=600`
//! runs it for that long instead, and `TREFOIL_FUZZ_SEED` picks another sequence. The input in hand is kept in the
//! temporary folder as `trefoil-fuzz-NAME`, so that it survives a panic, an abort, a hang or runaway memory.

mod mutate;

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

pub use mutate::{Random, bytes, json, text};

const QUICK_ROUNDS: u64 = 400;
const HANG: Duration = Duration::from_secs(20);
const RUNAWAY_KILOBYTES: u64 = 1 << 20;

/// Makes a new input from one seed, and may borrow from a second.
pub type Mutation = fn(&mut Random, &[u8], &[u8]) -> Vec<u8>;

/// Feeds `target` mutants of `seeds`. It returns whether it accepted one; those are mutated further.
pub fn run(name: &str, seeds: &[Vec<u8>], mutate: Mutation, mut target: impl FnMut(&[u8]) -> bool) {
    let setting = |name: &str| std::env::var(name).ok().map(|text| text.parse::<u64>().expect("a whole number"));
    let seconds = setting("TREFOIL_FUZZ_SECONDS");
    let mut random = Random::new(setting("TREFOIL_FUZZ_SEED").unwrap_or(1));
    let kept = std::env::temp_dir().join(format!("trefoil-fuzz-{name}"));
    println!("fuzzing {name}; the last input is in {}", kept.display());

    let (alive, pulse) = mpsc::channel();
    let worker = std::fs::read_link("/proc/thread-self").ok();
    std::thread::spawn(move || end_if_silent(&pulse, worker));
    let mut descendants = seeds.to_vec();
    let (start, mut rounds, mut accepted) = (Instant::now(), 0, 0);
    while seconds.map_or(rounds < QUICK_ROUNDS, |seconds| start.elapsed().as_secs() < seconds) {
        let family = random.below(seeds.len());
        if random.below(12) == 0 {
            descendants[family].clone_from(&seeds[family]);
        }
        let donor = random.pick(seeds);
        let input = mutate(&mut random, &descendants[family], donor);
        std::fs::write(&kept, &input).expect("a temporary file");
        alive.send(()).expect("the watcher outlives the run");
        if target(&input) {
            accepted += 1;
            if input.len() <= 2 * seeds[family].len() {
                descendants[family] = input;
            }
        }
        // The figure is the whole process's, so it tells only in a long run of one test.
        assert!(seconds.is_none() || peak_kilobytes() < Some(RUNAWAY_KILOBYTES), "an input took over 1 GiB");
        rounds += 1;
    }
    println!("{name}: {rounds} inputs in {:.0?}, {accepted} accepted", start.elapsed());
    assert!(accepted > 0, "every input was refused, so the seeds test nothing");
}

/// Where Linux tells how long `worker` has run, time spent waiting for a busy machine does not count.
fn end_if_silent(pulse: &mpsc::Receiver<()>, worker: Option<PathBuf>) {
    let start = Instant::now();
    let worked = || {
        let text = std::fs::read_to_string(Path::new("/proc").join(worker.as_ref()?).join("schedstat")).ok()?;
        text.split(' ').next()?.parse().ok().map(Duration::from_nanos)
    };
    let mut silent_since = None;
    loop {
        match pulse.recv_timeout(Duration::from_secs(1)) {
            Ok(()) => silent_since = None,
            Err(RecvTimeoutError::Disconnected) => return,
            Err(RecvTimeoutError::Timeout) => {
                let now = worked().unwrap_or_else(|| start.elapsed());
                if now.saturating_sub(*silent_since.get_or_insert(now)) > HANG {
                    // Not `eprintln!`, which the test harness would hold back.
                    let _ = std::io::Write::write_all(&mut std::io::stderr(), b"fuzzing stopped: an input hangs\n");
                    std::process::exit(1);
                }
            }
        }
    }
}

fn peak_kilobytes() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.split_whitespace().next()?.parse().ok()
}
