//! Reserves places on a face, and cuts openings in a wall.

use super::face::{Face, Hole, Patch, Plane};
use crate::geometry::polygon::{Polygon, signed_area};
use crate::weave::language::{FaceKind, OpeningForm};
use crate::weave::shapes::LocalFrame;
use glam::Vec2;
use std::f32::consts::{FRAC_PI_3, PI, TAU};

/// A hole keeps this far from the wall's edges and from other holes, so that none touch.
const MARGIN_M: f32 = 0.005;
/// What an uncut opening holds stands this far in front of the wall.
const FLUSH_M: f32 = 0.04;
/// The straight pieces in half a circle.
const ARCH_PIECES: usize = 6;
/// A pointed arch's height, as a share of its width.
const POINTED_RISE: f32 = 0.866;

/// Takes the frame's place on a face, if that is on the face and not yet taken. `clearance_m` must
/// be free to its left and right.
pub fn reserve(face: &mut Face, frame: &LocalFrame, clearance_m: f32) -> bool {
    let patch = above_the_floor(face.patch_under(frame));
    let needed = patch.grown(Vec2::X * clearance_m.max(MARGIN_M));
    let is_free =
        face.holds_foot_of(needed) && !face.slots.iter().any(|slot| slot.overlaps(&needed));
    if is_free {
        face.slots.push(patch);
    }
    is_free
}

/// Lifts the bottom of a doorway off the wall's own.
fn above_the_floor(mut patch: Patch) -> Patch {
    if patch.min.y.abs() < MARGIN_M {
        patch.min.y = MARGIN_M;
    }
    patch
}

/// Cuts an opening where the frame is, if `wall` has room, and moves the frame to its back. Returns
/// how far behind the wall that is.
pub fn cut(
    wall: Option<&mut Face>,
    frame: &mut LocalFrame,
    form: OpeningForm,
    reveal_m: f32,
) -> f32 {
    if let Some(wall) = wall
        && reveal_m > 0.0
    {
        let patch = above_the_floor(wall.patch_under(frame));
        let needed = patch.grown(Vec2::splat(MARGIN_M / 2.0));
        let fits = patch.max.cmpgt(patch.min).all() && wall.contains(needed);
        if let Some(holes) = &mut wall.holes
            && fits
            && !holes.iter().any(|hole| hole.patch.overlaps(&needed))
        {
            holes.push(Hole {
                patch,
                ring: ring(form, patch),
                reveal_m,
            });
            frame.origin -= frame.axes[2] * reveal_m;
            return reveal_m;
        }
    }
    frame.origin += frame.axes[2] * FLUSH_M;
    -FLUSH_M
}

/// Cuts what is left of an opening whose top has fallen with its wall's, and says whether it did.
pub fn cut_notch(wall: &mut Face, frame: &LocalFrame, form: OpeningForm) -> bool {
    let patch = above_the_floor(wall.patch_under(frame));
    let needed = patch.grown(Vec2::splat(MARGIN_M / 2.0));
    let mut holes = wall.holes.iter().flatten();
    let is_clear =
        patch.max.cmpgt(patch.min).all() && !holes.any(|hole| hole.patch.overlaps(&needed));
    if !wall.is_broken || !is_clear || wall.contains(needed) || !wall.holds_foot_of(needed) {
        return false;
    }

    let opening = Polygon::through(ring(form, patch), ());
    let mut outline = wall.outline_or_rectangle().difference(&opening, true);
    // A lintel that has lost both its jambs falls too.
    outline.rings.retain(|ring| {
        signed_area(ring) < 0.0 || ring.iter().any(|corner| corner.at.y < 2.0 * MARGIN_M)
    });
    wall.outline = Some(outline);
    true
}

/// Returns the face that would close an opening: its pane, or its door.
pub fn pane(frame: &LocalFrame, form: OpeningForm, kind: FaceKind) -> Face {
    let size = frame.size.truncate();
    let mut pane = Face::rectangle(kind, Plane::of(frame), size);
    if form != OpeningForm::Square {
        pane.outline = Some(Polygon::through(ring(form, Patch::standing(size)), false));
    }
    pane
}

/// Returns the anticlockwise outline of an opening that fills a patch, from its bottom left.
pub fn ring(form: OpeningForm, Patch { min, max }: Patch) -> Vec<Vec2> {
    let half = (max - min) / 2.0;
    let mut ring = vec![min, min.with_x(max.x)];
    match form {
        OpeningForm::Square => ring.extend([max, min.with_y(max.y)]),
        OpeningForm::Arched => {
            let radii = half.with_y(half.x.min(1.5 * half.y));
            let centre = Vec2::new(min.x + half.x, max.y - radii.y);
            let angles = (0..=ARCH_PIECES).map(|piece| PI * piece as f32 / ARCH_PIECES as f32);
            ring.extend(angles.map(|angle| centre + Vec2::from_angle(angle) * radii));
        }
        OpeningForm::Pointed => {
            // Each side is an arc about the other's foot.
            let width = 2.0 * half.x;
            let rise = (POINTED_RISE * width).min(1.5 * half.y);
            let arc = Vec2::from_angle(FRAC_PI_3 / 2.0) * Vec2::new(width, rise / POINTED_RISE);
            let springing = max.y - rise;
            ring.extend([
                Vec2::new(max.x, springing),
                Vec2::new(min.x + arc.x, springing + arc.y),
                Vec2::new(min.x + half.x, max.y),
                Vec2::new(max.x - arc.x, springing + arc.y),
                Vec2::new(min.x, springing),
            ]);
        }
        OpeningForm::Round => {
            let angles =
                (0..2 * ARCH_PIECES).map(|piece| TAU * piece as f32 / (2 * ARCH_PIECES) as f32);
            ring = angles
                .map(|angle| min + half + Vec2::from_angle(angle) * half)
                .collect();
        }
    }
    ring
}
