//! Prints the benchmark's results as Markdown tables.

use std::fmt::Display;

pub fn heading(name: &str) {
    println!("\n## {name}\n\n| Work | Measured |\n|---|---|");
}

pub fn row(work: &str, measured: impl Display) {
    println!("| {work} | {measured} |");
}
