//! Draws a built world with three-d, for the editor and for `render`.

mod arrangement;
mod camera;
mod census;
mod daylight;
mod frame;
mod gpu_ground;
mod gpu_landscape;
mod gpu_pictures;
mod gpu_scene;
mod headless;
mod landscape;
mod light;
pub(crate) mod portrait;
mod renderer;
mod scene;

pub use arrangement::Member;
pub use camera::Camera;
pub use frame::{Frame, GroundOptions, SharedDraft};
pub use gpu_ground::GroundReport;
pub use headless::render_picture;
pub use renderer::Renderer;
pub use scene::{Detail, Outlook, Part, Scene, SceneBuilder};
