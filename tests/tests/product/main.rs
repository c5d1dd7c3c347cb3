//! Whole-product tests. Those that need a window, OpenGL, other programs or the sample files are
//! ignored by default.
//!
//! `shell`, `worlds`, `edits`, `polygons` and `invariants` hold shared helpers. Every other module
//! tests one part of the product.

mod breeding;
mod budgets;
mod buildings;
mod colliders;
mod commands;
mod communities_tab;
mod country;
mod edit_scripts;
mod editor;
mod edits;
mod engines;
mod exports;
mod fault_samples;
mod fitness;
mod fixtures;
mod generators_tab;
mod habits;
mod height_files;
mod imported_maps;
mod incremental;
mod integrations;
mod interiors;
mod invariants;
mod kit_looks;
mod kits;
mod lettering;
mod limits;
mod marches;
mod merged_exports;
mod mesh_files;
mod messages;
mod migrations;
mod mutations;
mod outlines;
mod overrides;
mod packs;
mod painted_maps;
mod pictures;
mod polygons;
mod preview_tab;
mod projects;
mod props_tab;
mod random_actions;
mod real_footprints;
mod reloading;
mod rivers;
mod runtime;
mod safe_outputs;
mod samples;
mod saving;
mod schemas;
mod sculpting;
mod shell;
mod style_updates;
mod styles;
mod terrain;
mod terrain_tab;
mod territories;
mod towns;
mod tutorial;
mod untrusted_files;
mod walking;
mod window;
mod worlds;

use shell::{PROGRAM, Shell, files_in};
use worlds::{default_world, empty_land, heights_of, island};
