//! Lists and edits a project's generators, the XML programs that build meshes, so that the editor
//! can offer forms instead of text. Edits go through the XML tree, which preserves comments.

mod address;
mod advice;
mod edits;
mod files;
mod index;

pub use address::Address;
pub use advice::{AdviceForm, AdviceKind};
pub use edits::{
    AddAspect, Destination, MoveElement, PropertyDefault, RemoveElement, SetAttribute, SetDefaults,
    WriteAdvice,
};
pub use index::{GeneratorIndex, IndexEntry, RuleEntry, StageEntry};
