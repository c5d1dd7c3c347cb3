//! A profile carried along a path, mitred at the bends. Every cross-section stays upright.

use super::Primitive;
use super::tessellate::{Builder, signed_area};
use glam::{Vec2, Vec3A, Vec3Swizzles};

/// A sharper bend is blunted, or its corner would shoot far out.
const LONGEST_MITRE: f32 = 3.0;

pub(super) fn sweep(primitive: &Primitive<'_>, builder: &mut Builder<'_>) {
    let ([path, profile], frame) = (primitive.lists, primitive.frame);
    let [has_caps, fits_frame] = primitive.numbers.map(|switch| switch != 0.0);
    if path.len() < 2 || profile.len() < 2 {
        return;
    }
    let (mut shift, mut scale) = (Vec2::ZERO, Vec2::ONE);
    if fits_frame {
        let (low, high) = profile
            .iter()
            .fold((Vec2::MAX, Vec2::MIN), |(low, high), p| {
                (low.min(p.xy()), high.max(p.xy()))
            });
        scale = frame.size.zy() / (high - low).max(Vec2::splat(1e-6));
        shift = -Vec2::new((low.x + high.x) / 2.0, low.y);
    }
    let section = profile.iter().map(|point| (point.xy() + shift) * scale);
    let runs_left_to_right = signed_area(section.clone()) <= 0.0;

    let last = path.len() - 1;
    let is_closed = last > 2 && path[0] == path[last];
    let right_of = |segment: usize| {
        (path[segment + 1] - path[segment])
            .xz()
            .normalize_or_zero()
            .perp()
    };
    let mitre = |joint: usize| {
        let before = right_of(if joint > 0 {
            joint - 1
        } else if is_closed {
            last - 1
        } else {
            0
        });
        let after = right_of(if joint < last {
            joint
        } else if is_closed {
            0
        } else {
            last - 1
        });
        let right = ((before + after) / (1.0 + before.dot(after)).max(1e-3))
            .clamp_length_max(LONGEST_MITRE);
        frame.offset(Vec3A::new(right.x, 0.0, right.y))
    };
    let ground = primitive.ground.filter(|_| primitive.shape.drape);
    let place = |(centre, right): (Vec3A, Vec3A), point: Vec2| {
        let beside = centre + right * point.x;
        ground.map_or(beside, |ground| beside.with_y(ground.height_under(beside)))
            + frame.axes[1] * point.y
    };
    let joint = |index: usize| (frame.point(path[index].into()), mitre(index));

    let mut from = joint(0);
    for segment in 0..last {
        let to = joint(segment + 1);
        let mut edges = section
            .clone()
            .map(|point| (place(from, point), place(to, point)));
        let mut previous = edges.next().unwrap_or_default();
        for edge in edges {
            let (left, right) = if runs_left_to_right {
                (previous, edge)
            } else {
                (edge, previous)
            };
            builder.quad([right.0, right.1, left.1, left.0]);
            previous = edge;
        }
        from = to;
    }
    if has_caps && !is_closed {
        for (end, is_far_end) in [(joint(0), false), (from, true)] {
            builder.cap(section.clone(), is_far_end, |index| {
                place(end, (profile[index].xy() + shift) * scale)
            });
        }
    }
}
