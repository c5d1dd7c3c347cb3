//! Computes ROAM's split and merge priorities. The priority of a diamond (a pair of triangles that
//! split together) is its largest screen-space error in pixels while it is not split.
//!
//! Error bounds and bounding boxes both nest, so a priority is never more than the parent's.

use super::bintree::BUILT_TOLERANCE_M;
use super::frustum::{Frustum, Visibility};
use super::queues::QueueKey;
use super::triangulation::{Diamond, Triangulation, present};

/// Errors on built-on ground are multiplied by this, since the ground buries a street long before
/// its error reaches a pixel.
pub(super) const BUILT_WEIGHT: f32 = 16.0;
/// A diamond merges only below this fraction of the priority that splits it, so that none flickers.
pub(super) const HYSTERESIS: f32 = 0.85;
/// Keeps a priority finite when the camera is inside a bounding box.
pub(super) const MIN_DISTANCE_M: f32 = 0.01;
/// A queue key's slack is the camera travel for which it stays valid. The slack is this fraction of
/// the travel that could bring the diamond's priority to the cutoff.
const SLACK_FRACTION: f32 = 0.8;
/// The slack is at most this many times the diamond's distance from the camera.
const MAX_SLACK_DISTANCES: f32 = 4.0;

/// How near a queue's key must be to the true priority.
#[derive(Clone, Copy)]
pub(super) enum Precision {
    /// A conservative bound, which stays valid until the camera has travelled the key's slack.
    Bound,
    /// The priority itself, which expires as soon as the camera moves.
    Exact,
}

/// Returns the distance from the camera to the nearer of a diamond's triangles. `None` if neither
/// is in view.
pub(super) fn visible_distance_m(
    mesh: &Triangulation,
    view: &Frustum,
    diamond: &Diamond,
) -> Option<f32> {
    let distance_m = present(diamond.triangles)
        .map(|id| mesh.triangle(id))
        .filter(|triangle| triangle.flags.visibility() != Visibility::Out)
        .map(|triangle| triangle.bounds.distance_to(view.eye))
        .reduce(f32::min)?;
    Some(distance_m.max(MIN_DISTANCE_M))
}

/// Computes the key to queue a diamond under. `cutoff_px` is the priority above which diamonds are
/// split.
pub(super) fn queue_key(
    mesh: &Triangulation,
    view: &Frustum,
    diamond: &Diamond,
    cutoff_px: f32,
    precision: Precision,
) -> QueueKey {
    let constant = |priority_px| QueueKey {
        priority_px,
        slack_m: f32::INFINITY,
    };
    if diamond.must_stay_split() {
        return constant(f32::INFINITY);
    }

    let error_at_1_m_px = weighted_error_m(diamond) * view.pixels_per_metre;
    let distance_m = match visible_distance_m(mesh, view, diamond) {
        Some(distance_m) if error_at_1_m_px > 0.0 => distance_m,
        _ => return constant(0.0),
    };

    // A split diamond crosses the cutoff as its distance grows, and an unsplit one as it shrinks.
    // The key is its priority after the camera has moved `slack_m` in that direction.
    let sign = if diamond.is_split { 1.0 } else { -1.0 };
    let threshold_px = if diamond.is_split {
        HYSTERESIS * cutoff_px
    } else {
        cutoff_px
    };
    let slack_m = match precision {
        Precision::Exact => 0.0,
        Precision::Bound => {
            let crossing_distance_m = error_at_1_m_px / threshold_px;
            let slack_m = SLACK_FRACTION * sign * (crossing_distance_m - distance_m);
            slack_m.clamp(0.0, MAX_SLACK_DISTANCES * distance_m)
        }
    };
    QueueKey {
        priority_px: error_at_1_m_px / (distance_m + sign * slack_m),
        slack_m,
    }
}

fn weighted_error_m(diamond: &Diamond) -> f32 {
    let error_m = diamond.bound.error_m();
    if diamond.bound.has_built_ground() && error_m > BUILT_TOLERANCE_M {
        error_m * BUILT_WEIGHT
    } else {
        error_m
    }
}
