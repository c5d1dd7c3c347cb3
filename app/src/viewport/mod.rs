//! Draws a built world with three-d, for the editor and for `render`.

mod camera;
mod frame;
mod gpu_ground;
mod gpu_landscape;
mod gpu_scene;
mod headless;
mod landscape;
mod light;
mod renderer;
mod scene;

pub use camera::Camera;
pub use frame::{Frame, GroundOptions, SharedDraft};
pub use gpu_ground::GroundReport;
pub use headless::render_picture;
pub use renderer::Renderer;
pub use scene::{Detail, Part, Scene, SceneBuilder};

/// Towards the sun: afternoon, from the west-south-west.
const SUN: glam::Vec3 = glam::Vec3::new(-0.72, 0.56, 0.41);
