//! End-to-end tests of the mesh generator language. Each writes a generator as XML, runs it, and
//! checks what it draws.

mod case;
mod errors;
mod modelling;
mod named_types;
mod pointcuts;
mod properties;
mod random_program;
mod roofs;
mod sinks;
mod stages;
mod statements;
mod tree_walk;
