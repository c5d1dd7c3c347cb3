//! Timing helpers for the benchmarks. They time a closure once, or over several rounds.

use std::fmt;
use std::hint::black_box;
use std::time::Instant;

/// How often work is repeated, unless it takes minutes.
pub const ROUNDS: usize = 9;

pub struct Timed<T> {
    pub ms: f32,
    pub result: T,
}

pub fn timed<T>(work: impl FnOnce() -> T) -> Timed<T> {
    let started = Instant::now();
    let result = black_box(work());
    Timed {
        ms: started.elapsed().as_secs_f32() * 1000.0,
        result,
    }
}

/// The time in milliseconds of each round of a benchmark.
#[derive(Default)]
pub struct Rounds(Vec<f32>);

impl Rounds {
    /// Times `count` calls of `work`, passing each the round's index.
    pub fn of<T>(count: usize, mut work: impl FnMut(usize) -> T) -> Self {
        Self((0..count).map(|round| timed(|| work(round)).ms).collect())
    }

    pub fn add(&mut self, ms: f32) {
        self.0.push(ms);
    }

    pub fn median_ms(&self) -> f32 {
        median(self.0.clone())
    }

    pub fn slowest_ms(&self) -> f32 {
        self.0.iter().copied().fold(0.0, f32::max)
    }
}

/// The median, and the slowest in brackets.
impl fmt::Display for Rounds {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let median_ms = self.median_ms();
        let decimals = usize::from(median_ms < 10.0);
        write!(
            formatter,
            "{median_ms:.decimals$} ms ({:.decimals$})",
            self.slowest_ms()
        )
    }
}

/// Returns the middle value, or the higher of the two middle values.
pub fn median(mut values: Vec<f32>) -> f32 {
    values.sort_by(f32::total_cmp);
    values[values.len() / 2]
}

/// Runs `work` on one worker thread, for a fair comparison with single-threaded software.
pub fn on_one_thread<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .build()
        .unwrap();
    pool.install(work)
}
