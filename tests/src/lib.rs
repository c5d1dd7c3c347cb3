//! What the whole-product tests share.

pub mod editor;
pub mod glb;
pub mod silhouette;
pub mod window;
