//! Helpers shared by the whole-product tests and the benchmarks.

pub mod editor;
pub mod glb;
pub mod silhouette;
pub mod window;
