//! Generators as data, after Cazzola, Colombo and Harrison, "Aspect-Oriented Procedural Content Engineering for Game
//! Design" (2009). It knows no town.
//!
//! A program takes three forms. A [`Library`] holds classes as XML. Weaving stages, aspects and LOD rules into one
//! gives a [`Woven`] tree. Folding and compiling that gives a [`Tape`], which a [`Machine`] runs into a [`Sink`].

mod compile;
mod fold;
mod language;
mod library;
mod lower;
mod outline;
mod pointcut;
mod program;
mod rewrite;
mod run;
mod search;
#[cfg(test)]
mod tests;
mod weaver;

pub use language::{Type, Value};
pub use library::{
    Aspect, Assets, Class, Library, Material, Method, Node, Pattern, Picture, Stage, Surface,
    TEXTURE_SPAN_M, Texture, is_variable_name,
};
pub use outline::Outline;
pub use pointcut::{Pointcut, glob_matches};
pub use program::{Member, ScopeId, Woven};
pub use run::{
    Collider, Form, Frame, Ground, Instance, Machine, Primitive, PrimitiveInstance, PrimitiveList,
    Sink, Tape,
};
pub use search::Match;
pub use weaver::{Level, Tags};

/// The newest library format that this release reads, and the one that it writes.
pub const LIBRARY_VERSION: u32 = 1;

/// What one generator may take. Each is refused by name.
pub mod limits {
    pub const NESTING: usize = 128;
    pub const STATEMENTS: usize = 50_000;
    pub const STEPS: usize = 5_000_000;
    pub const TRIANGLES: usize = 500_000;
    pub const BATCH_STEPS: usize = 500_000_000;
    pub const MESH_TRIANGLES: usize = 10_000_000;
    pub const LIST_POINTS: usize = 10_000;
    pub const COARSEST_LEVEL: u8 = 7;
}
