//! Benchmarks Worldloom from editing to export, and compares each part with an equivalent
//! third-party tool where there is one. `tests/benches/run` runs it. Arguments name the groups to
//! measure; with none, all are measured.

mod editing;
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

const GROUPS: [Group; 7] = [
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
        name: "scaling",
        measure: scaling::measure,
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
    // The scaling group runs this program again for each large world, to measure its peak memory.
    if let [first, job] = &arguments[..]
        && first == scaling::CHILD_ARGUMENT
    {
        return scaling::run_child(job);
    }
    for group in GROUPS {
        if arguments.is_empty() || arguments.iter().any(|name| name == group.name) {
            report::heading(group.name);
            (group.measure)();
        }
    }
}
