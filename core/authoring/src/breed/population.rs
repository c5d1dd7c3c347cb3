//! A population of genomes, and how selection, crossover and mutation make its next generation.

use super::fitness::Evaluation;
use super::genome::{Genome, Seeds};
use super::part_kit::PartKit;
use worldloom_runtime::geometry::Key;

/// The number of genomes in a new population.
pub const POPULATION_SIZE: usize = 20;

/// Selection keeps one genome in this many as a parent.
const CANDIDATES_PER_PARENT: usize = 4;
const MIN_PARENTS: usize = 2;
/// How often a child is drawn in search of one that the generation does not have yet.
const MAX_ATTEMPTS: u64 = 12;

/// The current generation of genomes, and how the earlier ones scored.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct Population {
    pub candidates: Vec<Genome>,
    /// The scores of each earlier generation.
    pub history: Vec<GenerationScores>,
}

/// The best and the mean score of one generation's models.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct GenerationScores {
    pub best: f32,
    pub mean: f32,
}

impl Population {
    /// A first generation: the `founders`, and then random genomes up to `size`.
    pub fn initial(founders: &[Genome], size: usize, key: Key) -> Self {
        let random = (0..).map(|index| Genome::from(Seeds::random(key.with(index))));
        Self {
            candidates: founders.iter().cloned().chain(random).take(size).collect(),
            history: Vec::new(),
        }
    }

    /// A generation's entry in the history.
    pub fn best_and_mean(evaluations: &[&Evaluation]) -> GenerationScores {
        let scores = || evaluations.iter().map(|evaluation| evaluation.score);
        let best = scores().fold(0.0, f32::max);
        let mean = scores().sum::<f32>() / evaluations.len().max(1) as f32;
        GenerationScores { best, mean }
    }

    /// Selection: the indices of the candidates to breed from, the fittest first.
    pub fn fittest(evaluations: &[&Evaluation]) -> Vec<usize> {
        let fitness = |index: usize| evaluations[index].fitness();

        let mut indices: Vec<usize> = (0..evaluations.len()).collect();
        indices.sort_by(|&a, &b| fitness(b).total_cmp(&fitness(a)));
        indices.truncate((evaluations.len() / CANDIDATES_PER_PARENT).max(MIN_PARENTS));
        indices
    }

    /// Breeds from the candidates whose indices are in `parents`. The parents survive. Next come
    /// the two crossovers of the first two, and then random children. With `uses_genes` those
    /// inherit component by component, and otherwise by whole seeds.
    #[must_use]
    pub fn next_generation(
        &self,
        kit: &PartKit,
        evaluations: &[&Evaluation],
        parents: &[usize],
        uses_genes: bool,
    ) -> Self {
        let size = self.candidates.len();
        let parents: Vec<&Genome> = parents
            .iter()
            .filter_map(|&index| self.candidates.get(index))
            .collect();

        let mut candidates: Vec<Genome> = parents.iter().copied().cloned().collect();
        if let [a, b, ..] = parents[..] {
            for child in [a.crossover(b), b.crossover(a)] {
                if !parents.contains(&&child) {
                    candidates.push(child);
                }
            }
        }

        let breeder = Breeder {
            kit,
            parents: &parents,
            uses_genes,
        };
        let key = self.generation_key(&parents);
        while candidates.len() < size {
            let child = breeder.distinct_child(&candidates, key.with(candidates.len() as u64));
            candidates.push(child);
        }
        candidates.truncate(size);

        let mut history = self.history.clone();
        history.push(Self::best_and_mean(evaluations));
        Self {
            candidates,
            history,
        }
    }

    /// The same parents in the same generation always have the same children.
    fn generation_key(&self, parents: &[&Genome]) -> Key {
        let mut key = Key::new(self.history.len() as u64);
        for parent in parents {
            let Seeds { traits, mutation } = parent.seeds;
            key = key.with(traits.into()).with(mutation.into());
        }
        key
    }
}

/// Draws random children of some parents.
struct Breeder<'a> {
    kit: &'a PartKit,
    parents: &'a [&'a Genome],
    uses_genes: bool,
}

impl Breeder<'_> {
    /// A child that is none of the `others`, if one can be found.
    fn distinct_child(&self, others: &[Genome], key: Key) -> Genome {
        (0..MAX_ATTEMPTS)
            .map(|attempt| self.child(key.with(attempt)))
            .find(|child| !others.contains(child))
            .unwrap_or_else(|| self.child(key.with(0)))
    }

    fn child(&self, key: Key) -> Genome {
        let draw = MutationDraw {
            roll: key.label("mutation").unit(),
            fresh: Seeds::random(key.label("fresh")),
        };
        if self.parents.is_empty() {
            return draw.fresh.into();
        }

        let parent = |label| self.parents[key.label(label).below(self.parents.len())];
        if self.uses_genes {
            child_by_genes(self.kit, parent("a"), parent("b"), draw, key)
        } else {
            child_by_seeds(parent("a"), parent("b"), draw)
        }
    }
}

/// The randomness of one child's mutation.
#[derive(Clone, Copy)]
struct MutationDraw {
    /// From 0 to 1. It chooses the kind of mutation.
    roll: f32,
    /// The seeds that replace inherited ones.
    fresh: Seeds,
}

/// A crossover of whole seeds, perhaps with one of the two seeds replaced.
fn child_by_seeds(a: &Genome, b: &Genome, draw: MutationDraw) -> Genome {
    /// The rolls from which the mutation seed is replaced, and from which the trait seed is.
    const NEW_MUTATION_SEED: f32 = 0.3;
    const NEW_TRAIT_SEED: f32 = 0.65;

    let child = a.crossover(b);
    let fresh = Genome::from(draw.fresh);
    match draw.roll {
        ..NEW_MUTATION_SEED => child,
        ..NEW_TRAIT_SEED => child.crossover(&fresh),
        _ => fresh.crossover(&child),
    }
}

/// Uniform crossover: each component comes from either parent. Then the model's own seeds, or those
/// of one component, may be replaced.
fn child_by_genes(kit: &PartKit, a: &Genome, b: &Genome, draw: MutationDraw, key: Key) -> Genome {
    /// Rolls below this replace the model's seeds, which gives another base and another count.
    const NEW_MODEL_SEEDS: f32 = 0.2;
    /// The rolls from which one component gets a new mutation seed, and from which it gets both.
    const NEW_MUTATION_SEED: f32 = 0.35;
    const NEW_GENE: f32 = 0.7;

    let MutationDraw { roll, fresh } = draw;
    let seeds = if roll < NEW_MODEL_SEEDS {
        fresh
    } else {
        a.seeds
    };
    let count = kit.component_count(seeds);
    let mutant = 1 + key.label("mutant").below(count.into()) as u8;

    Genome::of_components(seeds, count, |component| {
        let is_from_a = key.with(component.into()).unit() < 0.5;
        let parent = if is_from_a { a } else { b };
        let inherited = parent.seeds_of(component);

        if component != mutant || roll < NEW_MUTATION_SEED {
            inherited
        } else if roll < NEW_GENE {
            Seeds {
                mutation: fresh.mutation,
                ..inherited
            }
        } else {
            fresh
        }
    })
}
