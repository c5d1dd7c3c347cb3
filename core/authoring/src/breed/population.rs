//! A population of genomes, and how selection, crossover and mutation make its next generation.
//!
//! A genome describes a model that is assembled from components. It has two random seeds: the trait
//! seed decides how many components there are and what they are made of, and the mutation seed
//! decides their parts, places and mutations. A gene gives one component its own pair of seeds.

use super::fitness::Evaluation;
use super::genome::{Genome, Seeds};
use super::part_kit::PartKit;
use worldloom_runtime::geometry::Key;

/// The number of genomes in a new population.
pub const POPULATION_SIZE: usize = 20;

/// Selection keeps one genome in this many as a parent.
const CANDIDATES_PER_PARENT: usize = 4;
const MIN_PARENTS: usize = 2;
/// The maximum number of attempts to generate a child that is not yet in the generation.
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
    /// Creates a first generation: the `founders`, and then random genomes up to `size`.
    pub fn initial(founders: &[Genome], size: usize, key: Key) -> Self {
        let random = (0..).map(|index| Genome::from(Seeds::random(key.with(index))));
        Self {
            candidates: founders.iter().cloned().chain(random).take(size).collect(),
            history: Vec::new(),
        }
    }

    /// Returns the best and the mean score of a generation.
    pub fn best_and_mean(evaluations: &[&Evaluation]) -> GenerationScores {
        let scores = || evaluations.iter().map(|evaluation| evaluation.score);
        let best = scores().fold(0.0, f32::max);
        let mean = scores().sum::<f32>() / evaluations.len().max(1) as f32;
        GenerationScores { best, mean }
    }

    /// Selects the candidates to breed from, and returns their indices, fittest first.
    pub fn fittest(evaluations: &[&Evaluation]) -> Vec<usize> {
        let fitness = |index: usize| evaluations[index].fitness();

        let mut indices: Vec<usize> = (0..evaluations.len()).collect();
        indices.sort_by(|&a, &b| fitness(b).total_cmp(&fitness(a)));
        indices.truncate((evaluations.len() / CANDIDATES_PER_PARENT).max(MIN_PARENTS));
        indices
    }

    /// Breeds the next generation from the candidates whose indices are in `parents`. It holds the
    /// parents, then both crossovers of the first two parents, then random children. With
    /// `uses_genes`, the random children inherit each component separately, and otherwise they
    /// inherit whole seeds.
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

    /// Derives the random key for a generation from its number and its parents, so that breeding is
    /// repeatable.
    fn generation_key(&self, parents: &[&Genome]) -> Key {
        let mut key = Key::new(self.history.len() as u64);
        for parent in parents {
            let Seeds { traits, mutation } = parent.seeds;
            key = key.with(traits.into()).with(mutation.into());
        }
        key
    }
}

/// Generates random children of a set of parents.
struct Breeder<'a> {
    kit: &'a PartKit,
    parents: &'a [&'a Genome],
    uses_genes: bool,
}

impl Breeder<'_> {
    /// Generates a child that differs from all the `others`, or a duplicate if every attempt fails.
    fn distinct_child(&self, others: &[Genome], key: Key) -> Genome {
        (0..MAX_ATTEMPTS)
            .map(|attempt| self.child(key.with(attempt)))
            .find(|child| !others.contains(child))
            .unwrap_or_else(|| self.child(key.with(0)))
    }

    fn child(&self, key: Key) -> Genome {
        let random = RandomMutation {
            roll: key.label("mutation").unit(),
            fresh: Seeds::random(key.label("fresh")),
        };
        if self.parents.is_empty() {
            return random.fresh.into();
        }

        let parent = |label| self.parents[key.label(label).below(self.parents.len())];
        if self.uses_genes {
            child_by_genes(self.kit, parent("a"), parent("b"), random, key)
        } else {
            child_by_seeds(parent("a"), parent("b"), random)
        }
    }
}

/// The random values that decide how one child is mutated.
#[derive(Clone, Copy)]
struct RandomMutation {
    /// A uniform random number from 0 to 1, which chooses the kind of mutation.
    roll: f32,
    /// The seeds that replace inherited ones.
    fresh: Seeds,
}

/// Crosses the parents' whole seeds, and may then replace one of the child's two seeds at random.
fn child_by_seeds(a: &Genome, b: &Genome, random: RandomMutation) -> Genome {
    /// A roll from here up to `TRAIT_SEED_ROLL` replaces the mutation seed. A lower one changes
    /// nothing.
    const MUTATION_SEED_ROLL: f32 = 0.3;
    /// A roll from here up replaces the trait seed.
    const TRAIT_SEED_ROLL: f32 = 0.65;

    // A crossover takes its trait seed from the receiver, and its mutation seed from the argument.
    let child = a.crossover(b);
    let fresh = Genome::from(random.fresh);
    match random.roll {
        ..MUTATION_SEED_ROLL => child,
        ..TRAIT_SEED_ROLL => child.crossover(&fresh),
        _ => fresh.crossover(&child),
    }
}

/// Performs uniform crossover: each component comes from a random parent. Then the model's own
/// seeds, or those of one component, may be replaced.
fn child_by_genes(
    kit: &PartKit,
    a: &Genome,
    b: &Genome,
    random: RandomMutation,
    key: Key,
) -> Genome {
    /// A roll below this replaces the model's seeds, which changes its base and its component
    /// count.
    const MODEL_SEEDS_ROLL: f32 = 0.2;
    /// A roll from here up to `WHOLE_GENE_ROLL` replaces one component's mutation seed.
    const MUTATION_SEED_ROLL: f32 = 0.35;
    /// A roll from here up replaces both seeds of one component.
    const WHOLE_GENE_ROLL: f32 = 0.7;

    let RandomMutation { roll, fresh } = random;
    let seeds = if roll < MODEL_SEEDS_ROLL {
        fresh
    } else {
        a.seeds
    };
    let count = kit.component_count(seeds);
    // The number of the component that may mutate. Number 0, the base, uses the model's seeds.
    let mutant = 1 + key.label("mutant").below(count.into()) as u8;

    Genome::of_components(seeds, count, |component| {
        let is_from_a = key.with(component.into()).unit() < 0.5;
        let parent = if is_from_a { a } else { b };
        let inherited = parent.seeds_of(component);

        if component != mutant || roll < MUTATION_SEED_ROLL {
            inherited
        } else if roll < WHOLE_GENE_ROLL {
            Seeds {
                mutation: fresh.mutation,
                ..inherited
            }
        } else {
            fresh
        }
    })
}
