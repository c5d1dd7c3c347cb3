//! Draws a scene with OpenGL, through three-d's thin layer over it. Start reading at `renderer`.
//!
//! The shaders are in `../shaders`.

mod blit;
mod colour_pass;
mod draw_calls;
mod ground;
mod images;
mod landscape;
mod materials;
mod mesh;
mod programs;
mod renderer;
mod scene;
mod shadow_pass;
mod textures;
mod uniforms;

pub use draw_calls::take_draw_calls;
pub use ground::GroundReport;
pub use renderer::{FrameReport, Renderer};
