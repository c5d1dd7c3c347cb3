//! Rasterises rivers onto a grid: cuts their beds into the land, and maps the distance to water.

use glam::Vec2;
use worldloom_runtime::geometry::{Corners, Grid, HeightField, Region, bounds_of, lerp};
use worldloom_runtime::world::layout::{River, flat};

/// The depth in the middle of a bed, and what each metre of width adds to it.
const MIN_DEPTH_M: f32 = 0.5;
const DEPTH_PER_WIDTH: f32 = 0.08;
/// How steeply a bank rises from the water.
const BANK_SLOPE: f32 = 0.3;
/// A bank is this many cells wider than half the bed.
const BANK_CELLS: f32 = 3.0;
/// Ground that is less than this above a lake counts as part of it.
const LAKE_MARGIN_M: f32 = 0.5;
/// Keeps a segment of no length from dividing by zero.
const MIN_LENGTH_SQUARED: f32 = 1e-12;

/// A segment of a river, as seen from a sample near it.
#[derive(Clone, Copy)]
struct CrossSection {
    /// From the sample to the centre line.
    distance_m: f32,
    width_m: f32,
    surface_m: f32,
}

/// Returns the distance from each sample to the nearest bank or lake shore. Under water it is 0 or
/// less.
pub fn water_distances_m(
    field: &HeightField,
    rivers: &[River],
    lake_levels_m: &Grid<f32>,
) -> Grid<f32> {
    let size = field.heights_m.size();
    let cell_m = field.cell_m();
    let far_m = field.size_m.length();

    let to_lakes_m = Grid::from_fn(size.x, size.y, |x, z| {
        if field.heights_m[(x, z)] < lake_levels_m[(x, z)] + LAKE_MARGIN_M {
            0.0
        } else {
            far_m
        }
    });

    // A height field ties the grid to the world, though these "heights" are distances.
    let mut distances = HeightField {
        heights_m: to_lakes_m,
        size_m: field.size_m,
    };
    for segment in rivers.iter().flat_map(RiverSegment::all_of) {
        let radius_m = segment.widths_m[1] / 2.0 + cell_m.x;
        segment.update_within(radius_m, &mut distances, |known_m, section| {
            known_m.min(section.distance_m - section.width_m / 2.0)
        });
    }

    let mut distances_m = distances.heights_m;
    distances_m.distance_transform(cell_m);
    distances_m
}

/// The shape of a bed and its banks, on a grid with cells of this size.
struct BedProfile {
    cell_m: f32,
}

impl BedProfile {
    fn on(land: &HeightField) -> Self {
        Self {
            cell_m: land.cell_m().max_element(),
        }
    }

    /// Returns half the bed's width. It includes half a cell extra, so that the samples on both
    /// sides of the water are submerged too.
    fn half_bed_m(&self, width_m: f32) -> f32 {
        width_m / 2.0 + 0.5 * self.cell_m
    }

    /// Returns how far from the centre line the land is cut.
    fn radius_m(&self, width_m: f32) -> f32 {
        self.half_bed_m(width_m) * 2.0 + BANK_CELLS * self.cell_m
    }

    /// Returns a sample's height after the cut.
    fn cut(&self, height_m: f32, section: CrossSection) -> f32 {
        let half_bed_m = self.half_bed_m(section.width_m);
        let across = section.distance_m / half_bed_m;
        if across < 1.0 {
            let depth_m = MIN_DEPTH_M + DEPTH_PER_WIDTH * section.width_m;
            return height_m.min(section.surface_m - depth_m * (1.0 - across * across));
        }

        // The bank gets ever steeper, so that it has met the land by the limit of the cut.
        let from_water_m = section.distance_m - half_bed_m;
        let bank_remaining = 1.0 - from_water_m / (self.radius_m(section.width_m) - half_bed_m);
        if bank_remaining > 0.0 {
            height_m.min(
                section.surface_m + from_water_m * BANK_SLOPE / (bank_remaining * bank_remaining),
            )
        } else {
            height_m
        }
    }
}

/// A straight segment of river. Each array holds the upstream end, then the downstream end.
#[derive(Clone, Copy, PartialEq)]
pub struct RiverSegment {
    pub ends_m: [Vec2; 2],
    pub widths_m: [f32; 2],
    pub surfaces_m: [f32; 2],
}

impl RiverSegment {
    /// Returns a river's segments, from its head to its mouth.
    pub fn all_of(river: &River) -> impl Iterator<Item = Self> {
        let pairs = river.points.windows(2).zip(river.widths_m.windows(2));
        pairs.map(|(points, widths_m)| Self {
            ends_m: [flat(points[0]), flat(points[1])],
            widths_m: [widths_m[0], widths_m[1]],
            // A point is `[x, y, z]`, and y is the height of the water.
            surfaces_m: [points[0][1], points[1][1]],
        })
    }

    /// Lowers the land under and beside it.
    pub fn cut_bed(&self, land: &mut HeightField) {
        let profile = BedProfile::on(land);
        self.update_within(
            profile.radius_m(self.widths_m[1]),
            land,
            |height_m, section| profile.cut(height_m, section),
        );
    }

    /// Returns a rectangle round all that [`Self::cut_bed`] may lower, with a margin.
    pub fn bed_bounds_m(&self, land: &HeightField) -> Corners {
        let profile = BedProfile::on(land);
        bounds_of(
            self.ends_m,
            profile.radius_m(self.widths_m[1]) + 3.0 * profile.cell_m,
        )
    }

    /// Replaces each sample near it with the result of `update`.
    fn update_within(
        &self,
        radius_m: f32,
        field: &mut HeightField,
        update: impl Fn(f32, CrossSection) -> f32,
    ) {
        let cell_m = field.cell_m();
        let corners = bounds_of(self.ends_m, radius_m).map(|corner_m| corner_m / field.size_m);
        for (x, z) in Region::between(corners, field.heights_m.size()).samples() {
            let section = self.cross_section(Vec2::new(x as f32, z as f32) * cell_m);
            field.heights_m[(x, z)] = update(field.heights_m[(x, z)], section);
        }
    }

    #[inline]
    fn cross_section(&self, at_m: Vec2) -> CrossSection {
        let [from_m, to_m] = self.ends_m;
        let [upper_m, lower_m] = self.surfaces_m;
        let length_squared = from_m.distance_squared(to_m).max(MIN_LENGTH_SQUARED);
        let along = (at_m - from_m).dot(to_m - from_m) / length_squared;
        let t = along.clamp(0.0, 1.0);

        // For a sample upstream of the segment, extrapolate the water's slope. Otherwise a steep
        // segment would dig a pit in the bed above it.
        let upstream_lift_m = (-along).max(0.0) * (upper_m - lower_m);
        CrossSection {
            distance_m: at_m.distance(from_m.lerp(to_m, t)),
            width_m: lerp(self.widths_m[0], self.widths_m[1], t),
            surface_m: lerp(upper_m, lower_m, t) + upstream_lift_m,
        }
    }
}
