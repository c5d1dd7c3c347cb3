//! Worldloom's runtime behind a C interface, which C, C# and JavaScript all call. It uses only the
//! documented API of `worldloom-core`.
//!
//! The rules that every function follows are at the top of `include/worldloom.h`.

#![allow(
    clippy::missing_safety_doc,
    reason = "every function has the one contract that the header states"
)]

mod handles;
mod images;
mod instances;
mod materials;
mod meshes;
mod pointers;
mod status;
mod streaming;
#[cfg(target_arch = "wasm32")]
mod wasm_memory;
mod worlds;
