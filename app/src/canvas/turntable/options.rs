//! How the turntable is asked to show a study.

use worldloom_runtime::weave::Level;

/// What the turntable shows of a study, and whether it turns by itself.
#[derive(Debug, Clone, PartialEq)]
pub struct TurntableOptions {
    /// The level to show. The finest stands in for one that the study lacks.
    pub level: Level,
    /// Whether to show every level, in place of one.
    pub side_by_side: bool,
    pub spins: bool,
    /// The scopes that it matches are highlighted.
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
