//! The display options of the turntable, the canvas that previews a single generator.

use worldloom_runtime::weave::Level;

/// Which levels of detail to show, what to highlight, and whether the camera orbits automatically.
#[derive(Debug, Clone, PartialEq)]
pub struct TurntableOptions {
    /// The level to show. If that level was not built, the finest is shown.
    pub level: Level,
    /// Whether to show every level, in place of one.
    pub side_by_side: bool,
    pub spins: bool,
    /// A selector expression. The geometry of the generator's scopes that it matches is
    /// highlighted.
    pub pointcut: String,
}

impl Default for TurntableOptions {
    fn default() -> Self {
        Self {
            level: Level::Detail(0),
            side_by_side: false,
            spins: false,
            pointcut: String::new(),
        }
    }
}
