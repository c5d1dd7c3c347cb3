//! The user's settings for the ground's mesh, which ROAM (real-time optimally adapting meshes)
//! refines as the camera moves.

use worldloom_authoring::project::Parameter;
use worldloom_runtime::GroundView;

/// How the ground's mesh is refined and shown.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct GroundOptions {
    /// If true, refinement stops at `budget` triangles. If false, it stops at `error_px`.
    pub has_budget: bool,
    /// The largest screen-space error allowed, in pixels.
    pub error_px: f32,
    /// The most triangles that the ground may have.
    pub budget: f32,
    /// Whether new vertices slide into place, or else appear at once.
    pub morphs: bool,
    pub shows_wireframe: bool,
    /// Whether the mesh stops following the camera, so that it can be looked at from elsewhere.
    pub is_frozen: bool,
}

impl GroundOptions {
    pub const ERROR: Parameter<Self> = Parameter {
        key: "error",
        label: "Error",
        unit: "px",
        help: "The largest error allowed in the ground's shape, in pixels on screen. A smaller \
               error needs more triangles.",
        default: 2.0,
        range: 0.25..=32.0,
        decimals: 2,
        field: |options| &mut options.error_px,
    };
    pub const BUDGET: Parameter<Self> = Parameter {
        key: "budget",
        label: "Triangles",
        unit: "",
        help: "The most triangles that the ground may have. Triangles are added where they \
               reduce the error most.",
        default: 30_000.0,
        range: 500.0..=500_000.0,
        decimals: 0,
        field: |options| &mut options.budget,
    };

    /// Gives a view these settings. Without `has_budget`, the triangles are still capped at the top
    /// of `BUDGET`'s range.
    pub(super) fn apply_to(&self, view: &mut GroundView) {
        if self.has_budget {
            view.error_px = 0.0;
            view.most_triangles = self.budget as usize;
        } else {
            view.error_px = self.error_px;
            view.most_triangles = *Self::BUDGET.range.end() as usize;
        }
        if !self.morphs {
            view.morph_seconds = 0.0;
        }
    }
}

impl Default for GroundOptions {
    fn default() -> Self {
        Self {
            has_budget: false,
            error_px: Self::ERROR.default,
            budget: Self::BUDGET.default,
            morphs: true,
            shows_wireframe: false,
            is_frozen: false,
        }
    }
}
