//! Draws a scene with OpenGL, through three-d's thin layer over it. Start reading at `renderer`.
//!
//! The shaders are in `../shaders`.

mod blit;
mod cover;
mod draw_calls;
mod film_pass;
mod ground;
mod ground_materials;
mod images;
mod landscape;
mod light_pass;
mod materials;
mod mesh;
mod patcher;
mod patterns;
mod programs;
mod renderer;
mod scene;
mod shadow_pass;
mod sprites;
mod surface_pass;
mod targets;
mod textures;
mod uniforms;
mod water_pass;
mod waters;

pub use draw_calls::take_draw_calls;
pub use renderer::{FrameReport, Renderer};
