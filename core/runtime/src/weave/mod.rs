//! Mesh generators as data: a small XML language, with a compiler and an interpreter for it.
//!
//! To "weave" is to rewrite a generator's code, as in aspect-oriented programming. Each edit,
//! called advice, inserts, replaces or deletes code at the named scopes that a pointcut (a path
//! pattern) selects. The design follows Cazzola, Colombo and Harrison, "Aspect-Oriented Procedural
//! Content Engineering for Game Design" (2009). This module knows nothing about towns.
//!
//! A generator takes three forms. A [`Library`] holds classes, whose methods are trees of
//! [`SourceStatement`]s. Weaving advice into a class gives a [`Woven`] tree of statements.
//! Compiling that tree gives a [`Tape`] of bytecode, which a [`Machine`] runs, passing each
//! primitive that it draws to a [`Sink`].
//!
//! Each module imports only from those above it:
//!
//! | Module     | Job                                                             |
//! |------------|-----------------------------------------------------------------|
//! | `limits`   | How large a generator and its output may be                     |
//! | `language` | Values, expressions and names                                   |
//! | `shapes`   | The frame, the primitives that fill it, and their triangles     |
//! | `modelling`| Polygons, walls with openings, roofs, ruins and insides         |
//! | `run`      | The bytecode, its interpreter, and the sinks for its output     |
//! | `program`  | The tree of statements                                          |
//! | `compile`  | Tree to bytecode                                                |
//! | `pointcut` | Selecting scopes in the tree                                    |
//! | `library`  | Definitions as they are read from XML                           |
//! | `lower`    | XML to tree                                                     |
//! | `weaver`   | Applying stages, aspects and LOD rules, and checking a library  |

mod compile;
mod language;
mod library;
pub mod limits;
mod lower;
mod modelling;
mod pointcut;
mod program;
mod run;
mod shapes;
#[cfg(test)]
mod tests;
mod weaver;

pub use crate::patterns::{Pattern, TEXTURE_SPAN_M};
pub use language::{Choice, FaceKind, Function, ScopeId, Syntax, Type, Value, is_variable_name};
pub use library::{
    Alpha, Aspect, Assets, Class, GRAMMAR, LIBRARY_VERSION, Level, Library, Material,
    MaterialImages, Method, NamedImage, Node, PLACEMENT_FORMULAS, PLACEMENT_WORDS,
    SELECTOR_ATTRIBUTES, Sampler, SharedImage, SourceStatement, Stage, Submesh, Surface, Tags,
    Texture, Wrap, has_holes, mean_colour, read_formula,
};
pub use modelling::InteriorRequest;
pub use pointcut::{Match, Pointcut, ScopeTree, glob_matches};
pub use program::{Woven, WovenProperty};
pub use run::{
    Attachments, Collider, Door, FloorDrawing, Interior, Invocation, Light, Machine,
    PrimitiveInstance, PrimitiveList, Room, Scaling, Socket, Stairs, Tape,
};
pub use shapes::{Attachment, Form, GroundRead, GroundSampler, LocalFrame, PlacedPrimitive, Sink};
