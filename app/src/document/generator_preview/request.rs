//! The inputs of a generator's preview, which shows its mesh at each level of detail.

use worldloom_authoring::edit::Edit;
use worldloom_runtime::weave::Value;

/// The generator to preview, how much of it to apply, and the values to run it with.
#[derive(Debug, Clone, PartialEq)]
pub struct PreviewRequest {
    pub generator: String,
    /// How many stages (successive patches to the generator) to apply, counting both its own and
    /// shared ones. `None` applies all. With a limit, only the finest level of detail is built.
    pub stage_limit: Option<usize>,
    /// Values to use in place of the defaults, by the property's name.
    pub values: Vec<(String, Value)>,
    pub seed: u32,
    /// An edit that the user is drafting. It is dry-run to find errors, and does not affect the
    /// meshes.
    pub trial: Option<Edit>,
    /// With this, the only mesh is of the building as an enterable one, cut away.
    pub interior: Option<InteriorView>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct InteriorView {
    /// An index into the functions of the style's rooms.
    pub function: usize,
    pub storey: u8,
}

impl PreviewRequest {
    /// Requests all the stages and levels of a generator, with its default values.
    pub fn new(generator: &str) -> Self {
        Self {
            generator: generator.to_owned(),
            stage_limit: None,
            values: Vec::new(),
            seed: 0,
            trial: None,
            interior: None,
        }
    }
}
