//! `worldloom breed`: assembles a prop from a kit of parts, driven by two random seeds. It can also
//! cross the prop with a second parent, score it with a fitness test, and evolve it with a genetic
//! algorithm.

mod describe;

use super::report::Report;
use super::{interrupt, progress};
use crate::source::open_project;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, value_parser};
use describe::{describe, score_json};
use serde_json::{Value, json};
use std::path::{Path, PathBuf};
use worldloom_authoring::breed::{
    BredModel, EvolvedGeneration, FitnessTest, Genome, ModelBuilder, POPULATION_SIZE, Population,
    Seeds, evolve,
};
use worldloom_authoring::export::mesh_glb;
use worldloom_authoring::generate::Sources;
use worldloom_authoring::store::{Replace, write_file};
use worldloom_runtime::Result;
use worldloom_runtime::geometry::Key;

/// The preset whose kits are used when no project is named.
const DEFAULT_PRESET: &str = "blank";

#[derive(Args)]
pub struct BreedArgs {
    /// The seed that picks how many components there are, and their materials and mutation counts
    #[arg(long = "trait", value_name = "N")]
    traits: u32,
    /// The seed that picks where each component goes, and how it is transformed
    #[arg(long, value_name = "N")]
    mutation: u32,
    /// The kit of parts: cuboids, keys, swords, shrines, or one of the project's own
    #[arg(long, value_name = "NAME", default_value = "cuboids")]
    kit: String,
    /// The project whose kits and meshes to use
    #[arg(long, value_name = "SOURCE")]
    project: Option<PathBuf>,
    /// Cross the model with a second parent, given by its two seeds
    #[arg(long, value_name = "TRAIT,MUTATION", value_parser = parse_seeds)]
    with: Option<Seeds>,
    /// Score the model with this fitness test
    #[arg(long, value_parser = fitness_test_parser())]
    test: Option<FitnessTest>,
    /// Evolve a population of twenty for N generations, scored by --test or the kit's own test
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1000))]
    generations: Option<u16>,
    /// Write the model's mesh, or with --generations the best model's
    #[arg(long, value_name = "FILE.glb")]
    mesh: Option<PathBuf>,
}

fn parse_seeds(text: &str) -> std::result::Result<Seeds, &'static str> {
    if let Some((traits, mutation)) = text.split_once(',')
        && let Ok(traits) = traits.trim().parse()
        && let Ok(mutation) = mutation.trim().parse()
    {
        Ok(Seeds { traits, mutation })
    } else {
        Err("give two whole numbers, with a comma between them")
    }
}

fn fitness_test_parser() -> impl TypedValueParser<Value = FitnessTest> {
    PossibleValuesParser::new(["keyhole", "sword"]).map(|name| match name.as_str() {
        "sword" => FitnessTest::Sword,
        _ => FitnessTest::Keyhole,
    })
}

pub fn run(args: &BreedArgs, replace: Replace) -> Result<Report> {
    let source = args.project.as_deref().unwrap_or(Path::new(DEFAULT_PRESET));
    let builder = Sources::model_builder(&open_project(source)?.project, &args.kit)?;

    let genome = Genome::from(Seeds {
        traits: args.traits,
        mutation: args.mutation,
    });
    let mut model = builder.grow(&genome)?;
    let mut report = describe(&builder, &model, args.test);

    // Evolution starts from every genome that has been made so far.
    let mut founders = vec![genome.clone()];
    if let Some(seeds) = args.with {
        let other = Genome::from(seeds);
        let children = [genome.crossover(&other), other.crossover(&genome)];
        add_children(&mut report, &builder, &children, args.test)?;
        founders.push(other);
        founders.extend(children);
    }
    if let Some(generations) = args.generations {
        let test = args.test.unwrap_or(builder.kit.test);
        let key = Key::new(args.traits.into()).with(args.mutation.into());
        let population = Population::initial(&founders, POPULATION_SIZE, key);
        model = evolve_and_report(&mut report, &builder, population, test, generations)?;
    }

    if let Some(path) = &args.mesh {
        let glb = mesh_glb(&builder.kit.title, &model.mesh(), &builder.materials)?;
        interrupt::defer();
        write_file(path, &glb, replace)?;
        report.text += &format!("\nWrote {}", path.display());
    }
    Ok(report)
}

/// Grows the two children of a cross, and adds them to the report.
fn add_children(
    report: &mut Report,
    builder: &ModelBuilder,
    [first, second]: &[Genome; 2],
    test: Option<FitnessTest>,
) -> Result<()> {
    let first = describe(builder, &builder.grow(first)?, test);
    let second = describe(builder, &builder.grow(second)?, test);
    report.text += &format!("\nChild A/B, {}\nChild B/A, {}", first.text, second.text);
    report.json["children"] = json!([first.json, second.json]);
    Ok(())
}

/// Evolves a population, adds its scores to the report, and returns its best model.
fn evolve_and_report(
    report: &mut Report,
    builder: &ModelBuilder,
    population: Population,
    test: FitnessTest,
    generations: u16,
) -> Result<BredModel> {
    let generations = usize::from(generations);
    let announce = |generation| progress::count("Breeding", generation, generations);
    let EvolvedGeneration { population, models } =
        evolve(builder, population, test, generations, &announce)?;
    let evaluations: Vec<_> = models.iter().map(|scored| &scored.evaluation).collect();

    // `history` covers only the earlier generations, so add the final generation's scores.
    let mut history = population.history;
    history.push(Population::best_and_mean(&evaluations));
    let best_scores: Value = history
        .iter()
        .map(|scores| score_json(scores.best))
        .collect();
    let mean_scores: Value = history
        .iter()
        .map(|scores| score_json(scores.mean))
        .collect();

    let best_model = &models[Population::fittest(&evaluations)[0]].model;
    let best = describe(builder, best_model, Some(test));
    report.text += &format!(
        "\nBest by generation: {best_scores}\nBest model: {}",
        best.text
    );
    report.json["best_by_generation"] = best_scores;
    report.json["mean_by_generation"] = mean_scores;
    report.json["best"] = best.json;
    Ok(best_model.clone())
}
