//! The trees and rocks of a project that was made in format 1, which stay exactly where they were
//! until it is given biomes. They are stored in the built world, and follow its first three
//! resources. Nothing here may change.

mod habitat;
mod scatter;

pub use scatter::{Scatter, thinning_warning};
