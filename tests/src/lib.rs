//! Helpers shared by the whole-product tests and the benchmarks.

pub mod appearance;
pub mod card;
pub mod difference;
pub mod editor;
pub mod glb;
pub mod silhouette;
pub mod tutorial;
pub mod window;
