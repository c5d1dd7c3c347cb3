//! The quality target for the adaptive ground mesh, and the statistics of one frame's update.

/// How good the mesh must be. It is refined until it is within the error, or has reached the
/// maximum number of triangles.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct Goal {
    /// The largest screen-space error allowed, in pixels.
    pub error_px: f32,
    /// The triangle limit. A grid that is not a power-of-two square needs some triangles along its
    /// edge, even if they exceed the limit.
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
