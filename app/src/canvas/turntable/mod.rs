//! The turntable: a canvas that previews one generator on flat ground. It shows one level of
//! detail, or all of them side by side. It highlights the scopes (named groups of statements) that
//! a pointcut (a selector expression) matches.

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
