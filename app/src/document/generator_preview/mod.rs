//! The data behind the editor's single-model preview, in the Generators and Resources
//! tabs. It holds one generator (a mesh-building program) meshed at each level of detail, with its
//! scopes (named parts), properties and timings. Previews are built on a worker thread.

mod build;
mod level;
mod request;
mod worker;

pub use build::{GeneratorPreview, PreviewProperty, generator_glb};
pub use level::LodPreview;
pub use request::{InteriorView, PreviewRequest};
pub use worker::{PreviewStatus, PreviewWorker};
