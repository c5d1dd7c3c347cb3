//! A study is one generator, meshed on its own at each level of detail, with its scopes, properties
//! and timings. The editor previews studies in the Generators and Resources tabs.

mod build;
mod level;
mod request;
mod worker;

pub use build::{Study, StudyProperty, generator_glb};
pub use level::LevelStudy;
pub use request::StudyRequest;
pub use worker::{StudyStatus, StudyWorker};
