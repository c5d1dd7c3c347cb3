//! The whole loop, each part beside its peer or baseline. `tests/benches/run` prints it as a table.

mod editing;
mod ground;
mod meshes;
mod scaling;

use std::time::Instant;

const GROUPS: [(&str, fn()); 4] = [
    ("ground", ground::rows),
    ("editing", editing::rows),
    ("meshes", meshes::rows),
    ("scaling", scaling::rows),
];

fn timed_ms<T>(work: impl FnOnce() -> T) -> (f32, T) {
    let (started, result) = (Instant::now(), work());
    (started.elapsed().as_secs_f32() * 1000.0, result)
}

fn median(mut values: Vec<f32>) -> f32 {
    let middle = values.len() / 2;
    *values.select_nth_unstable_by(middle, f32::total_cmp).1
}

fn median_ms<T>(rounds: usize, mut work: impl FnMut(usize) -> T) -> f32 {
    median(
        (0..rounds)
            .map(|round| timed_ms(|| std::hint::black_box(work(round))).0)
            .collect(),
    )
}

fn row(work: &str, measured: String, target: &str, holds: bool) {
    println!(
        "| {work} | {measured} | {target} | {} |",
        if holds { "Yes" } else { "**No**" }
    );
}

fn main() {
    let wanted = Vec::from_iter(std::env::args().skip(1).filter(|it| it != "--bench"));
    if wanted.first().is_some_and(|first| first == scaling::CHILD) {
        return scaling::as_child(&wanted[1..]);
    }
    rayon::ThreadPoolBuilder::new()
        .num_threads(2)
        .build_global()
        .unwrap();
    println!("| Work | Measured | Target | Holds |\n|---|---|---|---|");
    GROUPS
        .iter()
        .filter(|(name, _)| wanted.is_empty() || wanted.contains(&name.to_string()))
        .for_each(|(_, rows)| rows());
}
