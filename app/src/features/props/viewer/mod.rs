//! The Props tab's large view of the selected model: at rest, or falling on the test's keyhole.

mod framing;
mod markers;
mod model_viewer;
mod plate;
mod playback;
mod switches;

pub use model_viewer::ModelViewer;
pub use switches::switches_panel;
