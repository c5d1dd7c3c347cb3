//! Studies: one generator, woven and inflated on its own, with what the designer needs to judge it.

mod build;
mod level;
mod request;
mod worker;

pub use build::{Study, StudyProperty, generator_glb};
pub use level::LevelStudy;
pub use request::StudyRequest;
pub use worker::{StudyStatus, StudyWorker};
