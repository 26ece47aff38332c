//! Spreads independent jobs over the machine's cores.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

/// Runs `job` for each number below `count`, on up to `most_threads` threads, and returns the results in order.
/// The calling thread takes part, so it all gets done where no thread can start, as on the web.
pub(super) fn map<T: Send + Sync>(count: usize, most_threads: usize, job: impl Fn(usize) -> T + Sync) -> Vec<T> {
    static CORES: OnceLock<usize> = OnceLock::new();
    let cores = *CORES.get_or_init(|| std::thread::available_parallelism().map_or(1, usize::from));
    let results: Vec<OnceLock<T>> = (0..count).map(|_| OnceLock::new()).collect();
    let next = AtomicUsize::new(0);
    let work = || {
        let mut index = next.fetch_add(1, Ordering::Relaxed);
        while let Some(result) = results.get(index) {
            result.get_or_init(|| job(index));
            index = next.fetch_add(1, Ordering::Relaxed);
        }
    };
    std::thread::scope(|scope| {
        for _ in 1..cores.min(count).min(most_threads) {
            let _ = std::thread::Builder::new().spawn_scoped(scope, work);
        }
        work();
    });
    results.into_iter().filter_map(OnceLock::into_inner).collect()
}
