//! Bred models: a kit of parts and a genome grow into a model, which can be weighed, tested, crossed, and emitted as a
//! generator.

mod emit;
mod evolution;
mod genome;
mod keyhole;
mod model;
mod model_builder;
mod part_kit;
mod solid;
mod sword;
mod trial;

pub use emit::monument_of;
pub use evolution::{Brood, LITTER};
pub use genome::{Genome, Seeds};
pub use keyhole::{Fall, Keyhole, ORIENTATIONS};
pub use model::{Component, Model, Place};
pub use model_builder::ModelBuilder;
pub use part_kit::{Change, Hole, PartKit, Substance};
pub use solid::Mass;
pub use trial::{Check, Trial, Verdict};
