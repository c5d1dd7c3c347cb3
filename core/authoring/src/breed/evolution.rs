//! The main loop of the genetic algorithm that evolves props: evaluate, select and breed, for a
//! number of generations.

use super::fitness::Evaluation;
use super::genome::Genome;
use super::model::BredModel;
use super::model_builder::ModelBuilder;
use super::part_kit::FitnessTest;
use super::population::Population;
use rayon::prelude::*;
use worldloom_runtime::error::Result;

/// A model, and how it did in a fitness test.
#[derive(Debug, Clone)]
pub struct ScoredModel {
    pub model: BredModel,
    pub evaluation: Evaluation,
}

/// The last generation of a run.
#[derive(Debug, Clone)]
pub struct EvolvedGeneration {
    pub population: Population,
    /// The model of each of the population's candidates, in the same order.
    pub models: Vec<ScoredModel>,
}

/// Builds and scores the model of each genome, in parallel.
pub fn grow_and_evaluate(
    builder: &ModelBuilder,
    genomes: &[Genome],
    test: FitnessTest,
) -> Result<Vec<ScoredModel>> {
    // Models differ widely in how long they take, so each is a task of its own.
    let scored = genomes.par_iter().with_max_len(1).map(|genome| {
        let model = builder.grow(genome)?;
        let evaluation = builder.evaluate(&model, test);
        Ok(ScoredModel { model, evaluation })
    });
    scored.collect()
}

/// Evolves a population for a number of generations. The given population counts as the first.
/// `announce` is told the number of each.
pub fn evolve(
    builder: &ModelBuilder,
    mut population: Population,
    test: FitnessTest,
    generations: usize,
    announce: &dyn Fn(usize),
) -> Result<EvolvedGeneration> {
    announce(1);
    let mut models = grow_and_evaluate(builder, &population.candidates, test)?;

    for generation in 2..=generations {
        announce(generation);
        let evaluations: Vec<&Evaluation> =
            models.iter().map(|scored| &scored.evaluation).collect();
        let parents = Population::fittest(&evaluations);
        // Children inherit each component separately, rather than whole seeds.
        let uses_genes = true;
        population = population.next_generation(&builder.kit, &evaluations, &parents, uses_genes);

        // The parents come first in the new generation, and need not be scored again.
        let children = grow_and_evaluate(builder, &population.candidates[parents.len()..], test)?;
        let survivors = parents.iter().map(|&index| models[index].clone());
        models = survivors.chain(children).collect();
    }
    Ok(EvolvedGeneration { population, models })
}
