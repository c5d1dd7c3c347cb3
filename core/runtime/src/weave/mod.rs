//! Mesh generators as data: a small XML language, rewritten by aspects and run by an interpreter.
//!
//! It follows Cazzola, Colombo and Harrison, "Aspect-Oriented Procedural Content Engineering for
//! Game Design" (2009), which the comments call "the paper". It knows nothing about towns.
//!
//! A generator takes three forms. A [`Library`] holds classes as XML. Weaving stages, aspects and
//! LOD rules into a class gives a [`Woven`] tree of statements. Folding and compiling that gives a
//! [`Tape`], which a [`Machine`] runs into a [`Sink`].
//!
//! Each module imports only from those above it:
//!
//! | Module     | Job                                                             |
//! |------------|-----------------------------------------------------------------|
//! | `limits`   | How large a generator and its output may be                     |
//! | `language` | Values, expressions and names                                   |
//! | `shapes`   | The frame, the primitives that fill it, and their triangles     |
//! | `run`      | The tape, the machine that runs it, and the sinks               |
//! | `program`  | The woven tree of statements                                    |
//! | `compile`  | Tree to tape                                                    |
//! | `pointcut` | Selecting scopes in the tree                                    |
//! | `library`  | Definitions as they are read from XML                           |
//! | `lower`    | XML to tree                                                     |
//! | `weaver`   | Applying stages, aspects and LOD rules, and checking a library  |

mod compile;
mod language;
mod library;
pub mod limits;
mod lower;
mod pointcut;
mod program;
mod run;
mod shapes;
#[cfg(test)]
mod tests;
mod weaver;

pub use language::{ScopeId, Type, Value, is_variable_name};
pub use library::{
    Aspect, Assets, Class, LIBRARY_VERSION, Level, Library, Material, Method, Node, Pattern,
    SharedImage, Stage, Submesh, TEXTURE_SPAN_M, Tags, Texture,
};
pub use pointcut::{Match, Outline, Pointcut, glob_matches};
pub use program::{Member, Woven};
pub use run::{Collider, Invocation, Machine, PrimitiveInstance, PrimitiveList, Sink, Tape};
pub use shapes::{Form, GroundSampler, LocalFrame, PlacedPrimitive};
