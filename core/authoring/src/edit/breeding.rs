//! Edits that breed props with a genetic algorithm. Each candidate is a model assembled from a kit
//! of parts, and is identified by its index in the population. A genome is a pair of seeds: the
//! trait seed decides how many components the model has and their substances, and the mutation seed
//! decides their parts, positions and mutations.

use super::context::{Action, Context};
use super::kept_models::find_kept;
use super::part_kits::named_or_open_kit;
use super::{checks, fields};
use crate::breed::{
    Evaluation, FitnessTest, Genome, POPULATION_SIZE, Population, Seeds, grow_and_evaluate,
};
use crate::generate::Sources;
use crate::project::Project;
use serde::{Deserialize, Serialize};
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::geometry::Key;

/// Switches to another kit of parts, and restores that kit's last population.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OpenPartKit {
    pub kit: String,
}

/// Changes how candidates are scored, or how children inherit.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ChangeBreeding {
    #[serde(default, with = "fields::optional_word")]
    pub test: Option<FitnessTest>,
    /// Whether children inherit each component separately.
    pub genes: Option<bool>,
}

/// Replaces the population with random candidates.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RestartBreeding {
    /// The generator name of a kept (saved) model. If given, its kit is opened and the model
    /// becomes the first candidate.
    pub from: Option<String>,
}

/// Replaces one candidate's genome.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SetGenome {
    pub candidate: usize,
    pub trait_seed: u32,
    pub mutation_seed: u32,
    #[serde(default)]
    pub genes: Vec<Gene>,
}

/// Seeds for one component, which override the seeds of the whole model.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Gene {
    /// The component's index. It starts at 1, since component 0 is the base.
    pub component: u8,
    pub trait_seed: u32,
    pub mutation_seed: u32,
}

/// Breeds the next generation. Without `scores`, every candidate is built and tested first, which
/// is slow.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Breed {
    /// The indices of the parents. `None` picks the fittest candidates.
    pub parents: Option<Vec<usize>>,
    /// A score for each candidate, used instead of running the fitness test.
    pub scores: Option<Vec<f32>>,
}

impl Action for OpenPartKit {
    fn undo_name(&self) -> String {
        "change kind of prop".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let kit = context.project.find_part_kit(&self.kit)?.kit;
        context.project.breeding.open_kit(&kit.name);
        Ok(())
    }
}

impl Action for ChangeBreeding {
    fn undo_name(&self) -> String {
        let name = if self.test.is_some() {
            "change test"
        } else {
            "change genes"
        };
        name.into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let breeding = &mut context.project.breeding;
        if let Some(test) = self.test {
            breeding.test = Some(test);
            // Scores from different tests cannot be compared.
            breeding.population.history.clear();
        }
        if let Some(uses_genes) = self.genes {
            breeding.uses_genes = uses_genes;
        }
        Ok(())
    }
}

impl Action for RestartBreeding {
    fn undo_name(&self) -> String {
        let name = if self.from.is_some() {
            "breed from a kept model"
        } else {
            "start afresh"
        };
        name.into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let breeding = &mut context.project.breeding;
        // Seed from the old candidates, so that each restart gives different ones.
        let mut key = Key::default();
        for candidate in &breeding.population.candidates {
            key = key.with(candidate.seeds.traits.into());
        }

        let mut founders = Vec::new();
        if let Some(generator) = &self.from {
            let kept = find_kept(breeding, generator)?.clone();
            breeding.open_kit(&kept.kit);
            founders.push(kept.genome);
        }
        breeding.population = Population::initial(&founders, POPULATION_SIZE, key);
        Ok(())
    }
}

impl SetGenome {
    pub fn new(candidate: usize, genome: &Genome) -> Self {
        let genes = genome.genes.iter().map(|(&component, seeds)| Gene {
            component,
            trait_seed: seeds.traits,
            mutation_seed: seeds.mutation,
        });
        Self {
            candidate,
            trait_seed: genome.seeds.traits,
            mutation_seed: genome.seeds.mutation,
            genes: genes.collect(),
        }
    }
}

impl Action for SetGenome {
    fn undo_name(&self) -> String {
        "change seeds".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let mut genome = Genome::from(Seeds {
            traits: self.trait_seed,
            mutation: self.mutation_seed,
        });
        for gene in &self.genes {
            let seeds = Seeds {
                traits: gene.trait_seed,
                mutation: gene.mutation_seed,
            };
            if genome.genes.insert(gene.component, seeds).is_some() {
                return Err(Error::invalid(
                    "genes",
                    format!("component {} is given twice", gene.component),
                ));
            }
        }

        let candidates = &mut context.project.breeding.population.candidates;
        let index = checks::index("candidate", self.candidate, candidates.len())?;
        candidates[index] = genome;
        Ok(())
    }
}

impl Breed {
    /// Builds the edit from existing evaluations. With no `parents`, it picks the fittest.
    pub fn from_evaluations(evaluations: &[&Evaluation], parents: Option<Vec<usize>>) -> Self {
        Self {
            parents: Some(parents.unwrap_or_else(|| Population::fittest(evaluations))),
            scores: Some(
                evaluations
                    .iter()
                    .map(|evaluation| evaluation.score)
                    .collect(),
            ),
        }
    }
}

impl Action for Breed {
    fn undo_name(&self) -> String {
        "breed".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let project = &mut context.project;
        let kit = named_or_open_kit(project, None)?.kit;
        let count = project.breeding.population.candidates.len();

        let evaluations = match &self.scores {
            Some(scores) => evaluations_from_scores(scores, count)?,
            None => test_candidates(project, &kit.name)?,
        };
        let evaluations = Vec::from_iter(&evaluations);
        let parents = self
            .parents
            .clone()
            .unwrap_or_else(|| Population::fittest(&evaluations));
        for &parent in &parents {
            checks::index("parents", parent, count)?;
        }

        let breeding = &mut project.breeding;
        breeding.population =
            breeding
                .population
                .next_generation(&kit, &evaluations, &parents, breeding.uses_genes);
        Ok(())
    }
}

fn evaluations_from_scores(scores: &[f32], count: usize) -> Result<Vec<Evaluation>> {
    const MAX_SCORE: f32 = 1e6;
    if scores.len() != count {
        return Err(Error::invalid(
            "scores",
            format!("needs one score for each of the {count} candidates"),
        ));
    }
    let evaluation = |&score: &f32| {
        Ok(Evaluation {
            cases: Vec::new(),
            score: checks::in_range("scores", score, &(0.0..=MAX_SCORE), "")?,
            best: None,
        })
    };
    scores.iter().map(evaluation).collect()
}

/// Builds every candidate's model and scores it with the fitness test.
fn test_candidates(project: &Project, kit: &str) -> Result<Vec<Evaluation>> {
    let builder = Sources::model_builder(project, kit)?;
    let test = project.breeding.test.unwrap_or(builder.kit.test);
    let scored = grow_and_evaluate(&builder, &project.breeding.population.candidates, test)?;
    Ok(scored.into_iter().map(|scored| scored.evaluation).collect())
}
