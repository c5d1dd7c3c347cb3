//! Translates a project's styles and kit into generator libraries, the XML that the weaver reads.
//!
//! The entry points are `Style::library` and `Kit::library`.

mod blocks;
mod finishes;
mod kit;
mod kit_meshes;
mod proxy_boxes;
mod style;
mod style_elements;
