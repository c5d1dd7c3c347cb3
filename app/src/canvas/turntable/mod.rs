//! The turntable: one generator on flat ground of its own. It shows one level of detail, or all of
//! them side by side, and highlights what a pointcut matches.

mod captions;
mod ground;
mod guides;
mod model_scene;
mod options;
mod picking;
mod view;

pub use options::TurntableOptions;
pub use picking::ScopePick;
pub use view::Turntable;
