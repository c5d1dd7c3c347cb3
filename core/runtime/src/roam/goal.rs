//! The quality target for the adaptive ground mesh, and the statistics of one frame's update.

/// The quality target. The mesh is refined until it is within `error_px`, or has `max_triangles`.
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
    /// The number of diamonds (pairs of triangles that share a hypotenuse) that were split,
    /// including splits forced by a neighbour.
    pub splits: usize,
    /// The number of diamonds that were merged.
    pub merges: usize,
    /// The number of split and merge priorities that were recomputed.
    pub priorities: usize,
}
