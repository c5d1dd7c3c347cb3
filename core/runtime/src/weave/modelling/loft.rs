//! Lofts a skin through scaled copies of a plan: a spire, a battered base, or a roof whose corners
//! turn up.

use super::plan::Plan;
use super::surface::Surface;
use crate::weave::shapes::LocalFrame;
use glam::{Vec2, Vec3};

/// Each edge is drawn in this many pieces if any corner is lifted.
const CURVED_PIECES: usize = 4;

/// Draws the skin. Each section has a scale about the frame's middle, a height as a share of the
/// frame's, and the metres by which its corners are lifted.
pub fn draw_loft(plan: &Plan, frame: &LocalFrame, sections: &[Vec3], surface: &mut Surface) {
    let centre = plan.site.coordinates(frame.origin);
    let pieces = if sections.iter().any(|section| section.z != 0.0) {
        CURVED_PIECES
    } else {
        1
    };

    for edge in plan.polygon.edges() {
        let point = |section: Vec3, piece: usize| {
            let along = piece as f32 / pieces as f32;
            let at: Vec2 = centre + (edge.from.lerp(edge.to, along) - centre) * section.x.max(0.0);
            let lift_m = section.z * (2.0 * along - 1.0).powi(2);
            plan.site
                .point(at, frame.origin.y + section.y * frame.size.y + lift_m)
        };
        for pair in sections.windows(2) {
            for piece in 0..pieces {
                surface.quad([
                    point(pair[0], piece),
                    point(pair[0], piece + 1),
                    point(pair[1], piece + 1),
                    point(pair[1], piece),
                ]);
            }
        }
    }
}
