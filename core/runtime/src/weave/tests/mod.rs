//! Tests of the weaver as a whole. They write generators as XML, and look at what those draw.

mod case;
mod errors;
mod pointcuts;
mod properties;
mod random_program;
mod sinks;
mod stages;
mod statements;
mod tree_walk;
