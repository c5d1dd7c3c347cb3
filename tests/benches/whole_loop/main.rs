//! Benchmarks Worldloom from editing to export, and compares each part with an equivalent
//! third-party tool where there is one. `tests/benches/run` runs it. Arguments name the groups to
//! measure; with none, all are measured.

mod child;
mod editing;
mod exports;
mod ground;
mod interiors;
mod meshes;
mod pictures;
mod report;
mod scaling;
mod size;
mod strokes;
mod timing;

/// The figures are for a machine with two cores.
const WORKER_THREADS: usize = 2;

/// One table of the report.
struct Group {
    name: &'static str,
    measure: fn(),
}

const GROUPS: [Group; 10] = [
    Group {
        name: "pictures",
        measure: pictures::measure,
    },
    Group {
        name: "editing",
        measure: editing::measure,
    },
    Group {
        name: "size",
        measure: size::measure,
    },
    Group {
        name: "meshes",
        measure: meshes::measure,
    },
    Group {
        name: "interiors",
        measure: interiors::measure,
    },
    Group {
        name: "ground",
        measure: ground::measure,
    },
    Group {
        name: "exports",
        measure: exports::measure,
    },
    Group {
        name: "continent",
        measure: scaling::measure_continent,
    },
    Group {
        name: "growth",
        measure: scaling::measure_growth,
    },
    Group {
        name: "huge",
        measure: scaling::measure_huge,
    },
];

fn main() {
    rayon::ThreadPoolBuilder::new()
        .num_threads(WORKER_THREADS)
        .build_global()
        .unwrap();

    let arguments: Vec<String> = std::env::args()
        .skip(1)
        .filter(|argument| argument != "--bench")
        .collect();
    // This program is run again for each large world, to measure its peak memory.
    if let [first, job] = &arguments[..]
        && first == child::ARGUMENT
    {
        return child::run(job);
    }
    for group in GROUPS {
        if arguments.is_empty() || arguments.iter().any(|name| name == group.name) {
            report::heading(group.name);
            (group.measure)();
        }
    }
}
