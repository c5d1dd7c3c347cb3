//! Authoring generators without writing XML: what a project's generator files hold, and the edits
//! to them. Edits go through the XML tree, so comments survive them.

mod address;
mod advice;
mod catalogue;
mod edits;
mod files;

pub use address::Address;
pub use advice::{AdviceForm, Verb};
pub use catalogue::{Catalogue, CatalogueEntry, RuleEntry, StageEntry};
pub use edits::{
    AddAspect, Destination, MoveElement, PropertyDefault, RemoveElement, SetAttribute, SetDefaults,
    WriteAdvice,
};
