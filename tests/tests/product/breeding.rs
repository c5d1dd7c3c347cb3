//! Tests breeding, which grows props such as keys and swords from a kit of parts and two seeds:
//! growth, inheritance, evolution and `worldloom breed`. The rules of inheritance are from
//! Levasseur's "Procedurally Generated Genetic Keys".

use crate::Shell;
use glam::Vec3;
use rapier3d::parry::query::distance;
use rapier3d::prelude::{ConvexPolyhedron, Pose};
use serde_json::Value;
use worldloom_authoring::Project;
use worldloom_authoring::breed::{
    BredModel, FitnessTest, Genome, ModelBuilder, Population, ScoredModel, Seeds, evolve,
    grow_and_evaluate, monument_of,
};
use worldloom_authoring::edit::{
    self, Created, Edit, KeepModel, OpenPartKit, SetGenome, WorldSource,
};
use worldloom_authoring::generate::{Pipeline, Sources};
use worldloom_runtime::Mesh;
use worldloom_runtime::geometry::Key;
use worldloom_runtime::weave::{Invocation, Level, Library, Machine};
use worldloom_tests::glb;

const KITS: [&str; 4] = ["cuboids", "keys", "swords", "shrines"];

/// Returns the model builder for one of the built-in kits of parts.
pub fn model_builder(kit: &str) -> ModelBuilder {
    Sources::model_builder(&Project::preset("blank").unwrap(), kit).unwrap()
}

pub fn random_genome(seed: u64) -> Genome {
    Seeds::random(Key::new(seed)).into()
}

fn scaled_solid(hull: &[Vec3], scale: f32) -> ConvexPolyhedron {
    let points: Vec<Vec3> = hull.iter().map(|&point| point * scale).collect();
    ConvexPolyhedron::from_convex_hull(&points).unwrap()
}

fn touches_any(solid: &ConvexPolyhedron, others: &[ConvexPolyhedron]) -> bool {
    others.iter().any(|other| {
        let gap = distance(&Pose::IDENTITY, solid, &Pose::IDENTITY, other).unwrap();
        gap.distance < 0.005
    })
}

/// Returns whether every copy of every component touches an earlier component.
fn is_connected(model: &BredModel) -> bool {
    // Normalise the size, so that one tolerance suits both keys and shrines.
    let scale = 10.0 / model.bounds.size().length();

    let mut earlier = Vec::new();
    for component in &model.components {
        let solids: Vec<ConvexPolyhedron> = component
            .placed_hulls()
            .map(|hull| scaled_solid(&hull, scale))
            .collect();
        for copy in solids.chunks(component.hulls.len()) {
            if !earlier.is_empty() && !copy.iter().any(|solid| touches_any(solid, &earlier)) {
                return false;
            }
        }
        earlier.extend(solids);
    }
    true
}

#[test]
fn the_same_seeds_give_the_same_model_and_its_parts_are_connected() {
    for kit in KITS {
        let builder = model_builder(kit);
        let other_builder = model_builder(kit);
        for seed in 0..40 {
            let model = builder.grow(&random_genome(seed)).unwrap();
            let same_seeds = other_builder.grow(&random_genome(seed)).unwrap();
            let other_seeds = builder.grow(&random_genome(seed + 1)).unwrap();

            assert!(model == same_seeds, "{kit} {seed}");
            assert!(model.mesh() != other_seeds.mesh(), "{kit} {seed}");
            assert!(is_connected(&model), "{kit} {seed}");
        }
    }
}

#[test]
fn a_child_inherits_component_count_and_colours_from_one_parent_and_mutations_from_the_other() {
    for builder in KITS.map(model_builder) {
        for pair in 0..40 {
            let first = random_genome(2 * pair);
            let second = random_genome(2 * pair + 1);

            let child = builder.grow(&first.crossover(&second)).unwrap().components;

            let first_parent = builder.grow(&first).unwrap().components;
            assert_eq!(child.len(), first_parent.len());
            for (component, inherited) in child.iter().zip(&first_parent) {
                assert_eq!(component.substance, inherited.substance);
                assert_eq!(component.trait_count, inherited.trait_count);
            }

            let second_parent = builder.grow(&second).unwrap().components;
            for (component, inherited) in child.iter().zip(&second_parent) {
                assert_eq!(component.seed, inherited.seed);
                assert_eq!(component.attachment, inherited.attachment);
                assert_eq!(component.part, inherited.part);
                // The first parent decides how many mutations there are.
                let shared = component.mutations.len().min(inherited.mutations.len());
                assert_eq!(component.mutations[..shared], inherited.mutations[..shared]);
            }
        }
    }
}

#[test]
fn without_genes_only_the_parents_seeds_cross() {
    let kit = model_builder("keys").kit;
    let population = Population::initial(&[], 20, Key::new(1));
    let first = &population.candidates[0];
    let second = &population.candidates[1];

    let uses_genes = false;
    let children = population
        .next_generation(&kit, &[], &[0, 1], uses_genes)
        .candidates;

    assert_eq!(children[..2], population.candidates[..2]);
    assert_eq!(children[2], first.crossover(second));
    assert_eq!(children[3], second.crossover(first));
    assert!(children.iter().all(|child| child.genes.is_empty()));
}

#[test]
fn genes_mix_two_parents_component_by_component() {
    let kit = model_builder("keys").kit;
    let population = Population::initial(&[], 20, Key::new(1));
    let parents = &population.candidates[..2];

    let uses_genes = true;
    let children = population
        .next_generation(&kit, &[], &[0, 1], uses_genes)
        .candidates;

    let inherits = |child: &Genome, parent: &Genome| {
        let mut components = 1..=kit.component_count(child.seeds);
        components.any(|component| child.seeds_of(component) == parent.seeds)
    };
    let mixed = children
        .iter()
        .filter(|child| parents.iter().all(|parent| inherits(child, parent)));
    assert_eq!(children.len(), 20);
    assert!(mixed.count() >= 4);
}

const POPULATION_SIZE: usize = 8;
const GENERATIONS: usize = 6;
const RUNS: u64 = 10;

/// The fitness scores that one search method reaches, averaged over the runs.
#[derive(Debug, Default)]
struct MeanScores {
    of_all: f32,
    of_best_four: f32,
}

impl MeanScores {
    fn add_run(&mut self, models: &[ScoredModel]) {
        let mut scores: Vec<f32> = models
            .iter()
            .map(|scored| scored.evaluation.score)
            .collect();
        scores.sort_by(|a, b| b.total_cmp(a));
        self.of_all += mean(&scores) / RUNS as f32;
        self.of_best_four += mean(&scores[..4]) / RUNS as f32;
    }
}

fn mean(values: &[f32]) -> f32 {
    values.iter().sum::<f32>() / values.len() as f32
}

/// The scores of an evolution's last generation, and of as many random models as all its
/// generations held together.
#[derive(Debug, Default)]
struct Comparison {
    evolved: MeanScores,
    random: MeanScores,
}

fn compare_evolution_with_random_search(kit: &str, test: FitnessTest) -> Comparison {
    let builder = model_builder(kit);
    let mut comparison = Comparison::default();
    for key in (0..RUNS).map(Key::new) {
        let founders = Population::initial(&[], POPULATION_SIZE, key);
        let evolved = evolve(&builder, founders, test, GENERATIONS, &|_| {}).unwrap();
        comparison.evolved.add_run(&evolved.models);

        let genomes = Population::initial(&[], POPULATION_SIZE * GENERATIONS, key).candidates;
        let random = grow_and_evaluate(&builder, &genomes, test).unwrap();
        comparison.random.add_run(&random);
    }
    println!("{kit}: {comparison:?}");
    comparison
}

#[test]
fn over_ten_seeds_evolved_swords_beat_as_many_random_ones() {
    let Comparison { evolved, random } =
        compare_evolution_with_random_search("swords", FitnessTest::Sword);

    // A random sword is often perfect, so the best scores are not compared.
    assert!(evolved.of_all > random.of_all);
}

#[test]
fn over_ten_seeds_evolved_cuboids_beat_as_many_random_ones_at_the_keyhole() {
    let Comparison { evolved, random } =
        compare_evolution_with_random_search("cuboids", FitnessTest::Keyhole);

    assert!(evolved.of_all > random.of_all);
    assert!(evolved.of_best_four > random.of_best_four);
}

/// Applies an edit, and returns what it created.
fn apply(project: &mut Project, edit: impl Into<Edit>) -> Option<Created> {
    let mut pipeline = Pipeline::default();
    let world = WorldSource::Generate(&mut pipeline);
    edit::apply(&edit.into(), project, world).unwrap().created
}

fn mesh_of(library: &Library, generator: &str, level: u8) -> Mesh {
    let node = library.generator(generator).unwrap();
    let woven = library.weave(&node, &[], Level::Detail(level)).unwrap();
    let tape = woven.compile(&[]).unwrap();

    let mut mesh = Mesh::default();
    Machine::default()
        .run(&tape, &Invocation::default(), &mut mesh)
        .unwrap();
    mesh
}

#[test]
fn keeping_a_model_turns_its_name_into_a_unique_class_name() {
    let mut project = Project::preset("blank").unwrap();
    apply(&mut project, OpenPartKit { kit: "keys".into() });

    for expected in ["Prop3Wells", "Prop3Wells2"] {
        let name = Some("3 wells!".into());
        let created = apply(&mut project, KeepModel { candidate: 0, name });

        assert_eq!(created, Some(Created::Generator(expected.into())));
    }
    assert!(Sources::read(&project).unwrap().warnings.is_empty());
}

#[test]
fn keeping_a_model_makes_a_generator_with_the_same_mesh_and_coarser_lods() {
    for kit in KITS {
        for genome in [1, 2].map(random_genome) {
            let model = model_builder(kit).grow(&genome).unwrap();
            let mut project = Project::preset("blank").unwrap();
            apply(&mut project, OpenPartKit { kit: kit.into() });
            apply(&mut project, SetGenome::new(0, &genome));

            let name = Some("Relic".into());
            apply(&mut project, KeepModel { candidate: 0, name });

            assert!(Sources::read(&project).unwrap().warnings.is_empty());
            let library = Sources::library(&project).unwrap();
            let levels = [0, 1, 2, 3].map(|level| mesh_of(&library, "Relic", level));
            let drawn = Vec::from_iter(levels[0].triangles());
            let bred = Vec::from_iter(model.mesh().triangles());
            assert!(glb::coincide([&drawn, &bred]), "{kit}");

            let counts = levels.map(|mesh| mesh.triangle_count());
            assert!(counts.is_sorted_by(|a, b| a >= b), "{kit}: {counts:?}");
            assert!(counts[3] > 0, "{kit}: {counts:?}");
            // Boxes have no detail to lose.
            assert!(
                kit == "cuboids" || counts[2] * 2 < counts[0],
                "{kit}: {counts:?}"
            );

            let monument = mesh_of(&library, &monument_of("Relic"), 0);
            assert!(monument.bounds().unwrap().size().max_element() > 4.0);
        }
    }
}

/// Returns the colours of a model's components, from the report of `worldloom breed`.
fn colours(model: &Value) -> Vec<&Value> {
    let components = model["components"].as_array().unwrap();
    components
        .iter()
        .map(|component| &component["colour"])
        .collect()
}

#[test]
fn breed_reports_children_and_keyhole_drops_and_writes_the_mesh() {
    let shell = Shell::new();

    let report =
        shell.json("breed --trait 208 --mutation 176 --with 243,133 --test keyhole --mesh key.glb");

    let children = &report["children"];
    assert_eq!(colours(&children[0]), colours(&report));
    assert_eq!(children[0]["mutation"], 133);
    assert_eq!(children[1]["trait"], 243);
    assert_eq!(children[1]["mutation"], 176);

    let drops = report["tests"].as_array().unwrap();
    let passed = drops.iter().filter(|drop| drop["pass"] == true).count();
    assert_eq!(drops.len(), 24);
    assert_eq!(report["score"], passed);
    assert_eq!(drops[9]["axis"], "X");

    // The report leaves out the box that the others are attached to.
    let box_count = colours(&report).len() + 1;
    assert_eq!(
        glb::read(&shell.path("key.glb"))[0].triangles.len(),
        12 * box_count
    );
}

#[test]
fn breed_reports_the_same_best_scores_on_any_number_of_threads() {
    let shell = Shell::new();
    let command = "breed --trait 1 --mutation 2 --kit keys --generations 3";

    let report = shell.json(&format!("{command} --threads 1"));

    let best_scores: Vec<f64> =
        serde_json::from_value(report["best_by_generation"].clone()).unwrap();
    assert_eq!(best_scores.len(), 3);
    assert!(best_scores.is_sorted());
    assert_eq!(report["best"]["score"], best_scores[2]);
    assert_eq!(report, shell.json(&format!("{command} --threads 2")));
}

#[test]
fn a_misspelt_kit_name_and_an_error_inside_a_kit_are_reported() {
    let shell = Shell::new();
    shell.refuses("breed --trait 1 --mutation 2 --kit sword", &["swords"]);

    shell.json("new project --preset blank");
    shell.edit("project/kits/keys.xml", "Parts.Trefoil", "Parts.Trefoyl");

    shell.refuses(
        "breed --trait 1 --mutation 2 --kit keys --project project",
        &["kits/keys.xml:", "Trefoil"],
    );
    let report = shell.run("check project").stdout;
    assert!(String::from_utf8_lossy(&report).contains("Trefoyl"));
}
