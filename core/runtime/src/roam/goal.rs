//! What is asked of the adaptive mesh in a frame, and what it reports back.

/// How good the mesh must be. It is refined until it is within the error, or has reached the
/// maximum number of triangles.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct Goal {
    /// How many pixels the ground may be drawn from its true position.
    pub error_px: f32,
    /// Unless a grid is a square whose side is a power of two, it needs some triangles along its
    /// edge, whatever this says.
    pub max_triangles: usize,
    /// How long a vertex takes to move into place. 0 turns geomorphing off.
    pub morph_seconds: f32,
}

/// How much work one frame did.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct UpdateStats {
    /// The diamonds that were split, including those that a neighbour forced.
    pub splits: usize,
    pub merges: usize,
    /// The priorities that were recomputed.
    pub priorities: usize,
}
