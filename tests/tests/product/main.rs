//! Whole-product tests. Those that need a window, OpenGL, other programs or the sample files are
//! ignored by default.
//!
//! `shell`, `worlds`, `edits` and `invariants` hold what the tests share. Every other module tests
//! one part of the product.

mod architecture;
mod breeding;
mod colliders;
mod commands;
mod communities_tab;
mod edit_scripts;
mod editor;
mod edits;
mod engines;
mod exports;
mod fixtures;
mod generators;
mod invariants;
mod kits;
mod monkey;
mod mutations;
mod overrides;
mod painted_maps;
mod preview_tab;
mod projects;
mod props_tab;
mod rivers;
mod runtime;
mod safety;
mod samples;
mod schemas;
mod sculpting;
mod shell;
mod styles;
mod terrain;
mod terrain_tab;
mod territories;
mod towns;
mod untrusted_files;
mod window;
mod worlds;

use invariants as livable;
use shell::{PROGRAM, Shell, files_in};
use worlds::{default_world, empty_land, heights_of, island};
