//! Draws a built world with three-d, for the editor and for `render`.

mod arrangement;
mod camera;
mod census;
mod daylight;
mod draft;
mod frame;
mod gpu_ground;
mod gpu_landscape;
mod gpu_pictures;
mod gpu_scene;
mod headless;
mod landscape;
mod light;
mod renderer;
mod scene;
pub(crate) mod thumbnail;

pub use arrangement::Member;
pub use camera::Camera;
pub use camera::EYE_HEIGHT_M;
pub use draft::DraftWorld;
pub use frame::{Frame, GroundOptions, SharedDraft};
pub use gpu_ground::GroundReport;
pub use headless::render_picture;
pub use renderer::Renderer;
pub use scene::{Detail, LodView, Part, Scene, SceneBuilder};

thread_local!(static DRAW_CALLS: std::cell::Cell<usize> = const { std::cell::Cell::new(0) });

fn count_draw_call() {
    DRAW_CALLS.set(DRAW_CALLS.get() + 1);
}

/// Those of this thread since it was last asked.
pub fn take_draw_calls() -> usize {
    DRAW_CALLS.take()
}
