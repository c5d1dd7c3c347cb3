//! The `worldloom` program: its command line and its editor.
//!
//! This library exists for the program's tests, and its API is not stable.

#![doc(hidden)]

pub mod canvas;
mod cli;
pub mod document;
pub mod features;
pub mod render;
pub mod shell;
mod source;
mod ui;
mod worker;

pub use cli::run;

/// Weaving makes millions of small allocations, and glibc's allocator is slow at those.
#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;
