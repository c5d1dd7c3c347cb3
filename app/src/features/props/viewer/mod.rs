//! The Props tab's large 3D view of the selected model. It shows the model at rest, or replays the
//! keyhole fitness test, which drops the model onto a plate with a hole in it.

mod framing;
mod markers;
mod model_viewer;
mod plate;
mod playback;
mod switches;

pub use model_viewer::ModelViewer;
pub use switches::switches_panel;
