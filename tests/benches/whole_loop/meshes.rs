//! Benchmarks the procedural mesh generators: weaving (applying patches to a generator's code) and
//! inflating (running the code to get a mesh). It also compares a generator's own LOD rules with
//! meshoptimizer's simplifier. Each `row` call prints one line of the report.

use crate::report::row;
use crate::timing::{Rounds, median};
use glam::Vec3;
use meshopt::{SimplifyOptions, VertexDataAdapter};
use rayon::prelude::*;
use std::hint::black_box;
use worldloom_authoring::generate::Sources;
use worldloom_authoring::{Project, generate};
use worldloom_runtime::world::Category;
use worldloom_runtime::{Inflater, Instance, Mesh};
use worldloom_tests::silhouette::overlap;

const ROUNDS: usize = 9;
const BUILDINGS_IN_A_JOB: usize = 64;
/// One building in this many is simplified.
const SAMPLE_INTERVAL: usize = 12;
const COARSE_LEVEL: u8 = 2;
/// As a share of the mesh's size. This leaves the triangle count as the only limit.
const MAX_SIMPLIFY_ERROR: f32 = 1.0;

pub fn measure() {
    let project = Project::preset("isles").unwrap();
    weaving(&project);

    let world = generate::world(&project).unwrap();
    let mut buildings = world.instances_in([0.0; 2], world.size_m());
    buildings.retain(|instance| instance.category() == Category::Buildings);
    triangle_counts(&buildings, world.level_count());
    inflating(&buildings);

    let sample: Vec<_> = buildings.into_iter().step_by(SAMPLE_INTERVAL).collect();
    simplifying(&sample);
}

fn weaving(project: &Project) {
    let library = Sources::library(project).unwrap();
    let generators = library.generators();
    let rounds = Rounds::of(ROUNDS, |_| {
        generators.par_iter().with_max_len(1).for_each(|generator| {
            black_box(library.compile_levels(generator, &[], &[]).unwrap());
        });
    });
    row(
        &format!(
            "Weaving and compiling {} generators at every level",
            generators.len()
        ),
        rounds,
    );
}

/// Inflates each building into one reused mesh, and returns the sum of their triangles.
fn inflate_all(buildings: &[Instance<'_>], level: u8) -> usize {
    let mut inflater = Inflater::default();
    let mut mesh = Mesh::default();
    let mut triangles = 0;
    for building in buildings {
        mesh.clear();
        inflater
            .inflate_instance(building, level, building.position, &mut mesh)
            .unwrap();
        triangles += black_box(&mesh).triangle_count();
    }
    triangles
}

fn triangle_counts(buildings: &[Instance<'_>], level_count: u8) {
    let mut averages = Vec::new();
    for level in 0..level_count {
        let average = inflate_all(buildings, level) as f32 / buildings.len() as f32;
        averages.push(format!("{average:.0}"));
    }
    row(
        "An average building's triangles, from level 0",
        averages.join(", "),
    );
}

fn inflating(buildings: &[Instance<'_>]) {
    let millions = inflate_all(buildings, 0) as f32 / 1e6;
    let on_one_core = Rounds::of(ROUNDS, |_| inflate_all(buildings, 0));
    let on_two_cores = Rounds::of(ROUNDS, |_| {
        buildings
            .par_chunks(BUILDINGS_IN_A_JOB)
            .map(|job| inflate_all(job, 0))
            .sum::<usize>()
    });

    let [one_core, two_cores] =
        [on_one_core, on_two_cores].map(|rounds| millions / rounds.median_ms() * 1000.0);
    row(
        "Inflating level 0 buildings into reused buffers",
        format!("{one_core:.0} M triangles/s on one core; {two_cores:.0} M on two"),
    );
}

/// One building at its finest level, and at the coarse one by its LOD rules.
struct Levels {
    fine: Mesh,
    coarse: Mesh,
}

impl Levels {
    fn of(building: &Instance<'_>) -> Self {
        let [fine, coarse] = [0, COARSE_LEVEL].map(|level| {
            let mut mesh = Mesh::default();
            Inflater::default()
                .inflate_instance(building, level, building.position, &mut mesh)
                .unwrap();
            mesh
        });
        Self { fine, coarse }
    }

    /// Returns the indices of the fine mesh, simplified to as many triangles as the coarse one has.
    /// Without `Prune` and `Permissive`, meshoptimizer removes nothing from a house of boxes.
    fn simplify(&self) -> Vec<u32> {
        let bytes = meshopt::typed_to_bytes(&self.fine.positions);
        let positions = VertexDataAdapter::new(bytes, size_of::<[f32; 3]>(), 0).unwrap();
        let options = SimplifyOptions::Prune | SimplifyOptions::Permissive;
        meshopt::simplify(
            &self.fine.indices,
            &positions,
            self.coarse.indices.len(),
            MAX_SIMPLIFY_ERROR,
            options,
            None,
        )
    }

    /// How much of the fine mesh's outline another mesh keeps, in percent.
    fn silhouette_percent(&self, other: &Mesh) -> f32 {
        let [fine, other]: [Vec<[Vec3; 3]>; 2] =
            [&self.fine, other].map(|mesh| mesh.triangles().collect());
        100.0 * overlap([&fine, &other])
    }
}

/// Compares the time and the silhouette of a coarse building made by LOD rules and by
/// meshoptimizer. Both get the same number of rounds, and meshoptimizer's time excludes building
/// its input.
fn simplifying(buildings: &[Instance<'_>]) {
    let levels: Vec<Levels> = buildings.iter().map(Levels::of).collect();
    let by_rules = Rounds::of(ROUNDS, |_| inflate_all(buildings, COARSE_LEVEL));
    let by_meshopt = Rounds::of(ROUNDS, |_| {
        for building in &levels {
            black_box(building.simplify());
        }
    });

    let mut rule_silhouettes = Vec::new();
    let mut meshopt_silhouettes = Vec::new();
    for building in &levels {
        let mut simplified = building.fine.clone();
        simplified.indices = building.simplify();
        rule_silhouettes.push(building.silhouette_percent(&building.coarse));
        meshopt_silhouettes.push(building.silhouette_percent(&simplified));
    }

    let [rules_us, meshopt_us] =
        [by_rules, by_meshopt].map(|rounds| rounds.median_ms() * 1000.0 / buildings.len() as f32);
    row(
        "A building at level 2, by rules",
        format!(
            "{rules_us:.0} µs, with {:.0} % of its silhouette",
            median(rule_silhouettes)
        ),
    );
    row(
        "The same, simplified by meshoptimizer",
        format!(
            "{meshopt_us:.0} µs, with {:.0} %: {:.0}×",
            median(meshopt_silhouettes),
            meshopt_us / rules_us
        ),
    );
}
