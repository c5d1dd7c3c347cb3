//! Reads and writes XML as a small tree. The tree keeps line numbers for error messages, and
//! comments so that saving preserves them.
//!
//! Worldloom's formats keep all their data in attributes, so the tree holds no text.

mod attributes;
mod read;
mod text;
mod tree;
mod write;

pub use read::MAX_BYTES;
pub use text::{decode_text, decode_text_lossily, encode_text, refuse_merge_conflict};
pub use tree::{Child, Document, Element};
