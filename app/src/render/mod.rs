//! Turns a built world into pictures, for the editor and for `worldloom render`.
//!
//! 1. A [`SceneBuilder`] has the runtime stream the meshes of a [`Scene`] for a [`Camera`].
//!    It needs no OpenGL, so it can run on a worker thread.
//! 2. A [`Renderer`] uploads the scene and draws it with three-d.
//!
//! [`render_picture`] takes both steps with no window. [`map_picture()`] and `thumbnail` draw on
//! the CPU. Nothing here imports the rest of the app.

mod camera;
mod cascades;
mod cut_faces;
mod daylight;
mod draft;
mod flight;
mod frame;
mod framing;
mod gpu;
mod ground_diagnostics;
mod ground_options;
mod headless;
mod inspecting;
mod lettering;
mod lod;
mod map_picture;
mod pops;
mod quality;
mod room_view;
mod scene;
mod scenic;
mod street_view;
pub(crate) mod thumbnail;
mod town_view;

pub use camera::{Camera, EYE_HEIGHT_M};
pub use draft::{DraftWorld, SharedDraft};
pub use flight::{FlightSample, measure_flight};
pub use frame::{DepthOfField, DraftVersion, FrameInputs};
pub use gpu::{FrameReport, Renderer, take_draw_calls};
pub use ground_diagnostics::GroundReport;
pub use ground_options::GroundOptions;
pub use headless::{FrameTimes, Shot, draw_frame, render_frames, render_picture, time_frames};
pub use inspecting::InstanceHit;
pub use lod::{Cutaway, Detail, LodView, WipeSide};
pub use map_picture::map_picture;
pub use quality::Quality;
pub use scene::{PlacedMesh, Scene, SceneBuilder};
