//! Translates a project's architectural styles and its kit (the imported meshes) into generator
//! libraries: the XML programs that the runtime compiles and runs to build meshes.
//!
//! The entry points are `Style::library` and `Kit::library`.

mod blocks;
mod finishes;
mod kit;
mod kit_meshes;
mod proxy_boxes;
mod style;
mod style_elements;
