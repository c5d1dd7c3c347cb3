//! An area of the map, in any number of parts and with holes.
//!
//! Its corners lie on one fixed grid. So a far part of an area comes out of an operation bit for
//! bit the same whatever else changes, and with it the lots that are cut from it.

use super::outlines::outline_area_m2;
use glam::Vec2;
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::Overlay;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::i_float::int::angle::Angle;
use i_overlay::i_float::int::point::IntPoint;
use i_overlay::mesh::int::outline::offset::IntOutlineOffset;
use i_overlay::mesh::int::style::{IntLineJoin, IntOutlineStyle};
use worldloom_runtime::geometry::polyline;

const STEPS_PER_M: f32 = 128.0;
/// Well within the range in which the overlay's arithmetic cannot overflow.
const MAX_STEPS: f32 = 5e8;
/// Offsetting cuts off a corner that is sharper than this, which is a sixth of a turn.
const SHARPEST_MITRE: Angle = Angle::from_bits(u32::MAX / 6);

type Ring = Vec<IntPoint<i32>>;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Area {
    /// Each part is an anticlockwise ring, and then its clockwise holes.
    parts: Vec<Vec<Ring>>,
}

fn to_steps(metres: f32) -> i32 {
    (metres * STEPS_PER_M).round().clamp(-MAX_STEPS, MAX_STEPS) as i32
}

/// Returns an outline on the grid, running anticlockwise.
fn to_ring(outline: &[Vec2]) -> Ring {
    let mut ring = Ring::from_iter(
        outline
            .iter()
            .map(|at_m| IntPoint::new(to_steps(at_m.x), to_steps(at_m.y))),
    );
    if outline_area_m2(outline) < 0.0 {
        ring.reverse();
    }
    ring
}

fn to_outline(ring: &Ring) -> Vec<Vec2> {
    ring.iter()
        .map(|point| Vec2::new(point.x as f32, point.y as f32) / STEPS_PER_M)
        .collect()
}

impl Area {
    /// Returns what an outline encloses, whichever way it runs.
    pub fn of(outline: &[Vec2]) -> Self {
        Self::of_all([outline])
    }

    /// Returns what the first ring encloses, less the others.
    pub fn of_rings(rings: &[Vec<Vec2>]) -> Self {
        match rings {
            [] => Self::default(),
            [outline] => Self::of(outline),
            [outline, holes @ ..] => Self::of(outline).without(&Self::of_all(holes)),
        }
    }

    /// Returns what any of some outlines encloses.
    pub fn of_all(outlines: impl IntoIterator<Item = impl AsRef<[Vec2]>>) -> Self {
        let rings = Vec::from_iter(
            outlines
                .into_iter()
                .map(|outline| to_ring(outline.as_ref())),
        );
        Self {
            parts: Overlay::from_subj(&rings).overlay(OverlayRule::Subject, FillRule::NonZero),
        }
    }

    /// Returns what an outline encloses outside all of `taken`. It is one operation, where chaining
    /// [`Self::without`] would be many.
    pub fn of_free<'a>(outline: &[Vec2], taken: impl IntoIterator<Item = &'a Self>) -> Self {
        let clip = Vec::from_iter(
            taken
                .into_iter()
                .flat_map(|area| area.parts.iter().flatten().cloned()),
        );
        let mut overlay = Overlay::from_subj_and_clip(&to_ring(outline), &clip);
        Self {
            parts: overlay.overlay(OverlayRule::Difference, FillRule::NonZero),
        }
    }

    fn overlay(&self, other: &Self, rule: OverlayRule) -> Self {
        let mut overlay = Overlay::from_subj_and_clip(&self.parts, &other.parts);
        Self {
            parts: overlay.overlay(rule, FillRule::NonZero),
        }
    }

    pub fn with(&self, other: &Self) -> Self {
        self.overlay(other, OverlayRule::Union)
    }

    pub fn within(&self, other: &Self) -> Self {
        self.overlay(other, OverlayRule::Intersect)
    }

    pub fn without(&self, other: &Self) -> Self {
        self.overlay(other, OverlayRule::Difference)
    }

    /// Returns what lies in only one of the two.
    pub fn differing_from(&self, other: &Self) -> Self {
        self.overlay(other, OverlayRule::Xor)
    }

    /// Moves every edge outwards, or inwards by a negative distance.
    pub fn grown(&self, distance_m: f32) -> Self {
        let style = IntOutlineStyle::new(to_steps(distance_m))
            .line_join(IntLineJoin::Miter(SHARPEST_MITRE));
        Self {
            parts: self.parts.outline(&style).unwrap_or_default(),
        }
    }

    /// Removes whatever is narrower than this.
    pub fn without_slivers(&self, width_m: f32) -> Self {
        self.grown(-width_m / 2.0).grown(width_m / 2.0).within(self)
    }

    /// Fills each hole that is smaller than this.
    #[must_use]
    pub fn without_holes_under(mut self, area_m2: f32) -> Self {
        for part in &mut self.parts {
            part.retain(|ring| !(-area_m2..0.0).contains(&outline_area_m2(&to_outline(ring))));
        }
        self
    }

    pub fn is_empty(&self) -> bool {
        self.parts.is_empty()
    }

    pub fn into_parts(self) -> impl Iterator<Item = Self> {
        self.parts
            .into_iter()
            .map(|part| Self { parts: vec![part] })
    }

    pub fn into_largest_part(self) -> Option<Self> {
        self.into_parts()
            .max_by(|a, b| a.area_m2().total_cmp(&b.area_m2()))
    }

    /// Returns the outer ring of each part.
    pub fn outlines(&self) -> impl Iterator<Item = Vec<Vec2>> {
        self.parts
            .iter()
            .filter_map(|part| part.first())
            .map(to_outline)
    }

    /// Returns the outer ring of the first part, which is empty if there is none.
    pub fn outline(&self) -> Vec<Vec2> {
        self.outlines().next().unwrap_or_default()
    }

    /// Returns every ring. The area lies to the side of each edge that `perp()` points to.
    pub fn rings(&self) -> impl Iterator<Item = Vec<Vec2>> {
        self.parts.iter().flatten().map(to_outline)
    }

    pub fn area_m2(&self) -> f32 {
        self.rings().map(|ring| outline_area_m2(&ring)).sum()
    }

    pub fn contains(&self, at_m: Vec2) -> bool {
        self.rings()
            .filter(|ring| polyline::encloses(ring, at_m))
            .count()
            % 2
            == 1
    }

    /// Returns outlines that cover the area exactly, by cutting it through each of its holes.
    pub fn into_plain_outlines(self) -> Vec<Vec<Vec2>> {
        let mut outlines = Vec::new();
        let mut pending = Vec::from_iter(self.into_parts());
        while let Some(part) = pending.pop() {
            let outer = part.outline();
            let hole = part
                .rings()
                .nth(1)
                .filter(|hole| outline_area_m2(hole) < -1.0 / STEPS_PER_M);
            let Some(hole) = hole else {
                outlines.push(outer);
                continue;
            };
            let cut_x = hole.iter().map(|corner| corner.x).sum::<f32>() / hole.len() as f32;
            let min = outer.iter().copied().fold(Vec2::MAX, Vec2::min) - 1.0;
            let max = outer.iter().copied().fold(Vec2::MIN, Vec2::max) + 1.0;
            let west = Self::of(&[min, min.with_x(cut_x), max.with_x(cut_x), min.with_y(max.y)]);
            let halves = [part.within(&west), part.without(&west)];
            let hole_count =
                |area: &Self| area.parts.iter().map(|part| part.len() - 1).sum::<usize>();
            if halves.iter().map(hole_count).sum::<usize>() < hole_count(&part) {
                pending.extend(halves.into_iter().flat_map(Self::into_parts));
            } else {
                outlines.push(outer);
            }
        }
        outlines
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use worldloom_runtime::geometry::OrientedRect;

    fn square(centre: Vec2, side_m: f32) -> Area {
        Area::of(&OrientedRect::square(centre, side_m).corners())
    }

    #[test]
    fn a_ring_is_cut_into_outlines_of_the_same_area() {
        let ring = square(Vec2::ZERO, 10.0).without(&square(Vec2::ZERO, 4.0));
        assert_eq!(ring.area_m2(), 84.0);
        assert!(ring.contains(Vec2::splat(4.0)) && !ring.contains(Vec2::ZERO));
        assert_eq!(ring.grown(1.0).area_m2(), 140.0);

        let outlines = ring.into_plain_outlines();
        assert_eq!(
            outlines
                .iter()
                .map(|outline| outline_area_m2(outline))
                .sum::<f32>(),
            84.0
        );
    }

    #[test]
    fn a_far_change_moves_no_corner() {
        let slanted = [
            Vec2::new(0.31, 0.77),
            Vec2::new(40.13, 7.9),
            Vec2::new(11.7, 33.3),
        ];
        let cut = |far: &Area| {
            Area::of(&slanted)
                .with(far)
                .without(&square(Vec2::splat(9.1), 7.3))
        };
        let alone = cut(&Area::default());
        assert!(
            cut(&square(Vec2::splat(9000.7), 50.0))
                .into_parts()
                .any(|part| part == alone)
        );
    }
}
