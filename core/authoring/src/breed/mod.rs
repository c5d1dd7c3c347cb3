//! Breeds props with a genetic algorithm.
//!
//! A [`PartKit`] lists parts, and how they may be joined and mutated. A [`ModelBuilder`] grows a
//! [`Genome`] into a model made of those parts, scores it by a fitness test, and writes it out as a
//! generator (an XML program that builds its mesh). [`evolve`] repeats selection, crossover and
//! mutation on a population of genomes.
//!
//! The seeds, their crossover and the tests follow A. Levasseur, "Procedurally Generated Genetic
//! Keys".

mod assembly;
mod drop_test;
mod emit;
mod evolution;
mod fitness;
mod genome;
mod keyhole;
mod model;
mod model_builder;
mod mutation;
mod part_kit;
mod population;
mod solid;
mod sword;

pub use drop_test::DropResult;
pub use emit::monument_of;
pub use evolution::{EvolvedGeneration, ScoredModel, evolve, grow_and_evaluate};
pub use fitness::{BestDrop, CaseResult, Evaluation, TestCase};
pub use genome::{Genome, Seeds};
pub use keyhole::Keyhole;
pub use model::{BredModel, Component, PlacedPoint, RigidTransform};
pub use model_builder::ModelBuilder;
pub use mutation::Mutation;
pub use part_kit::{FitnessTest, Hole, MutationKind, PartKit, Substance};
pub use population::{GenerationScores, POPULATION_SIZE, Population};
pub use solid::Mass;
