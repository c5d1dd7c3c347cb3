//! The limits that keep a mesh generator from using unbounded time or memory. Exceeding a limit is
//! an error whose message names the limit.

use crate::error::Error;

/// How deeply statements and inlined methods may nest.
pub const NESTING: usize = 128;
/// The most statements in one generator, after all its calls are inlined and all edits to its code
/// are applied.
pub const STATEMENTS: usize = 50_000;
/// The most steps that generating one instance may take. A step is roughly one bytecode op.
pub const STEPS: usize = 5_000_000;
/// The most triangles that one instance may draw.
pub const TRIANGLES: usize = 500_000;
/// The most steps for a whole batch: all the instances of one generator in one town or region.
pub const BATCH_STEPS: usize = 500_000_000;
/// The most triangles that one batch may add to a mesh.
pub const MESH_TRIANGLES: usize = 10_000_000;
/// The length to which `Append` may grow a list.
pub const LIST_POINTS: usize = 10_000;
/// The most corners of a polygon. The time that a roof takes grows with their cube.
pub const POLYGON_CORNERS: usize = 256;
/// The most storeys of all wings that one instance may mark as hollow.
pub const HOLLOWS: usize = 2000;
/// The coarsest level of detail that a simplification rule may be written for. Level 0 is finest.
pub const COARSEST_LEVEL: u8 = 7;

/// The limit that a running generator exceeded.
#[derive(Clone, Copy)]
pub(super) enum ExceededLimit {
    Hollows,
    ListPoints,
    PolygonCorners,
    Steps,
    Triangles,
}

impl ExceededLimit {
    /// Builds the error message. `generator` is the name of the generator that was running.
    #[cold]
    pub(super) fn error(self, generator: &str) -> Error {
        let (limit, unit, fix) = match self {
            Self::Hollows => (HOLLOWS, "hollows", "look for a loop that marks too many"),
            Self::ListPoints => (
                LIST_POINTS,
                "points in a list",
                "look for a loop that appends too often",
            ),
            Self::PolygonCorners => (
                POLYGON_CORNERS,
                "corners in a polygon",
                "simplify its outline",
            ),
            Self::Steps => (STEPS, "steps", "look for a loop that repeats too often"),
            Self::Triangles => (TRIANGLES, "triangles", "draw fewer or simpler shapes"),
        };
        let message = format!("one instance exceeds the limit of {limit} {unit}; {fix}");
        Error::invalid(generator, message)
    }
}
