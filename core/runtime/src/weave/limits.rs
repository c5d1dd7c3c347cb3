//! The limits that keep a generator from using unbounded time or memory. Passing one is an error
//! that names it.

use crate::error::Error;

/// How deeply statements and inlined methods may nest.
pub const NESTING: usize = 128;
/// The size of one generator after weaving.
pub const STATEMENTS: usize = 50_000;
/// The work that one instance may take. A step is roughly one op of the tape.
pub const STEPS: usize = 5_000_000;
/// The triangles that one instance may draw.
pub const TRIANGLES: usize = 500_000;
/// The work that all instances of one batch may take together.
pub const BATCH_STEPS: usize = 500_000_000;
/// The triangles that one batch may add to a mesh.
pub const MESH_TRIANGLES: usize = 10_000_000;
/// The length to which `Append` may grow a list.
pub const LIST_POINTS: usize = 10_000;
/// The highest level of detail that a rule may be written for.
pub const COARSEST_LEVEL: u8 = 7;

/// A limit that a run has passed.
#[derive(Clone, Copy)]
pub(super) enum PassedLimit {
    ListPoints,
    Steps,
    Triangles,
}

impl PassedLimit {
    /// The error for the generator of that name.
    #[cold]
    pub(super) fn error(self, generator: &str) -> Error {
        let (limit, unit, fix) = match self {
            Self::ListPoints => (
                LIST_POINTS,
                "points in a list",
                "look for a loop that appends too often",
            ),
            Self::Steps => (STEPS, "steps", "look for a loop that turns too often"),
            Self::Triangles => (TRIANGLES, "triangles", "draw fewer or simpler shapes"),
        };
        let message = format!("one instance passes the limit of {limit} {unit}; {fix}");
        Error::invalid(generator, message)
    }
}
