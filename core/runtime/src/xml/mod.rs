//! XML as a small tree that remembers lines for messages, and comments for writing back.
//!
//! Worldloom's formats keep all their data in attributes, so the tree holds no text.

mod attributes;
mod read;
mod tree;
mod write;

pub use read::decode_text;
pub use tree::{Child, Document, Element};
