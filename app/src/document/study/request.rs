//! What a study is asked to show.

use worldloom_authoring::edit::Edit;
use worldloom_runtime::weave::Value;

/// A generator, and how to weave and run it.
#[derive(Debug, Clone, PartialEq)]
pub struct StudyRequest {
    pub generator: String,
    /// How many of its stages to weave, its aspects' included. With a limit, only the finest level
    /// is built.
    pub stage_limit: Option<usize>,
    /// Values to use in place of the defaults, by the property's name.
    pub values: Vec<(String, Value)>,
    pub seed: u32,
    /// An edit to check for errors. The study does not show its effect.
    pub trial: Option<Edit>,
}

impl StudyRequest {
    /// All the stages and levels of a generator, with its default values.
    pub fn new(generator: &str) -> Self {
        Self {
            generator: generator.to_owned(),
            stage_limit: None,
            values: Vec::new(),
            seed: 0,
            trial: None,
        }
    }
}
