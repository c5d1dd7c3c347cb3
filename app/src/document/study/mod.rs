//! A study is the data behind the editor's single-model preview, in the Generators and Resources
//! tabs. It holds one generator (a mesh-building program) meshed at each level of detail, with its
//! scopes (named parts), properties and timings. Studies are built on a worker thread.

mod build;
mod level;
mod request;
mod worker;

pub use build::{Study, StudyProperty, generator_glb};
pub use level::LevelStudy;
pub use request::StudyRequest;
pub use worker::{StudyStatus, StudyWorker};
