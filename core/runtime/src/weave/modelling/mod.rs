//! Modelling on polygons: footprints and their faces, walls with openings, roofs, mouldings,
//! ruins and insides. A frame's [`Figure`](super::shapes::Figure) says which polygon, face or roof it holds,
//! and a [`Modeller`] keeps those for one run of a generator.

mod decay;
mod face;
mod figures;
mod filter;
mod indoors;
mod loft;
mod masses;
mod modeller;
mod mouldings;
mod opening;
mod plan;
mod roof;
mod sample;
mod step;
mod surface;
mod wall;

pub use filter::FaceFilter;
pub use indoors::{IndoorKind, InteriorRequest};
pub use modeller::Modeller;
pub use step::{MAX_STEP_VALUES, Step, StepCall};
