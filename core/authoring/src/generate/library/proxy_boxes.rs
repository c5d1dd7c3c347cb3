//! Approximates a mesh with a short stack of boxes, for distant levels of detail.
//!
//! The mesh is cut into horizontal slices, and each slice gets its bounding box. Then neighbouring
//! boxes are merged, those that add the least empty volume first. The mesh lies in a unit cube,
//! from height 0 to 1, so every length here is a fraction of its size.

use glam::{Vec3, Vec4};
use worldloom_runtime::geometry::{Bounds, Colour};

const SLICE_COUNT: usize = 16;
/// A point this near to a slice counts as inside it.
const SLICE_TOLERANCE: f32 = 1e-3;
/// Heights are lowered by this fraction of a slice, so that a boundary belongs to the slice below.
const BOUNDARY_BIAS: f32 = 1e-3;
/// A triangle that reaches no farther than this down into a slice is left out of it.
const MIN_OVERLAP: f32 = 2e-3;
/// Added to an edge's height difference, so that a horizontal edge does not divide by zero.
const EDGE_HEIGHT_EPSILON: f32 = 1e-9;

/// A face is a top if its unit normal's Y exceeds this, and a bottom if Y is below its negative.
const TOP_NORMAL_Y: f32 = 0.5;
/// The weight of the whole box's colour in the colour of its sides or its top. It matters only as a
/// fallback, when no triangle faces that way.
const FALLBACK_COLOUR_WEIGHT: f32 = 1e-3;
const MIN_COLOUR_WEIGHT: f32 = 1e-12;

/// Added to each side of a box when it is measured, so that a flat one has a volume.
const VOLUME_PADDING: f32 = 0.01;
/// Boxes are always merged if that adds less volume than this.
const NEGLIGIBLE_VOLUME: f32 = 1e-3;

pub(super) struct ColouredTriangle {
    pub corners: [Vec3; 3],
    /// Red, green and blue, from 0 to 1.
    pub colour: Vec3,
}

/// A box around some slices of a mesh.
#[derive(Debug, Clone, Copy)]
pub(super) struct ProxyBox {
    pub bounds: Bounds,
    colours: ColourSums,
}

/// The colours of a box's triangles. Each sum is weighted by area, and has the total weight in W.
#[derive(Debug, Clone, Copy, Default)]
struct ColourSums {
    sides: Vec4,
    top: Vec4,
}

impl ProxyBox {
    pub fn side_colour(&self) -> Colour {
        self.mean_colour(self.colours.sides)
    }

    pub fn top_colour(&self) -> Colour {
        self.mean_colour(self.colours.top)
    }

    fn mean_colour(&self, face_sum: Vec4) -> Colour {
        let whole_sum = self.colours.sides + self.colours.top;
        let sum = face_sum + whole_sum * FALLBACK_COLOUR_WEIGHT;
        Colour::from_unit(sum.truncate() / sum.w.max(MIN_COLOUR_WEIGHT))
    }

    fn merged(self, other: Self) -> Self {
        Self {
            bounds: self.bounds.union(other.bounds),
            colours: ColourSums {
                sides: self.colours.sides + other.colours.sides,
                top: self.colours.top + other.colours.top,
            },
        }
    }

    fn volume(&self) -> f32 {
        (self.bounds.size() + VOLUME_PADDING).element_product()
    }
}

/// Returns at most `max_count` boxes that enclose the triangles, from the bottom up.
pub(super) fn proxy_boxes(
    triangles: impl Iterator<Item = ColouredTriangle>,
    max_count: usize,
) -> Vec<ProxyBox> {
    let mut slices = [None; SLICE_COUNT];
    for triangle in triangles {
        add_to_slices(&mut slices, &triangle);
    }

    let mut boxes: Vec<ProxyBox> = slices.into_iter().flatten().collect();
    while let Some(merge) = cheapest_merge(&boxes)
        && (boxes.len() > max_count || merge.added_volume < NEGLIGIBLE_VOLUME)
    {
        let upper = boxes.remove(merge.lower + 1);
        boxes[merge.lower] = boxes[merge.lower].merged(upper);
    }
    boxes
}

/// Grows the box of each slice that a triangle crosses.
fn add_to_slices(slices: &mut [Option<ProxyBox>; SLICE_COUNT], triangle: &ColouredTriangle) {
    let [a, b, c] = triangle.corners;
    let lowest = a.y.min(b.y).min(c.y);
    let highest = a.y.max(b.y).max(c.y);
    let crossed = slice_at((lowest + MIN_OVERLAP).min(highest))..=slice_at(highest);
    let colours = colours_per_slice(triangle, crossed.clone().count());

    for slice in crossed {
        let Some(bounds) = bounds_in_slice(triangle.corners, slice) else {
            continue;
        };
        let part = ProxyBox { bounds, colours };
        slices[slice] = Some(match slices[slice] {
            Some(so_far) => so_far.merged(part),
            None => part,
        });
    }
}

fn slice_at(height: f32) -> usize {
    ((height * SLICE_COUNT as f32 - BOUNDARY_BIAS) as usize).min(SLICE_COUNT - 1)
}

/// Returns what a triangle adds to the colour sums of each slice that it crosses. A bottom face
/// adds nothing.
fn colours_per_slice(triangle: &ColouredTriangle, slice_count: usize) -> ColourSums {
    let [a, b, c] = triangle.corners;
    let normal = (b - a).cross(c - a);
    let double_area = normal.length();
    let weighted = triangle.colour.extend(1.0) * double_area / slice_count as f32;

    let mut sums = ColourSums::default();
    if normal.y > TOP_NORMAL_Y * double_area {
        sums.top = weighted;
    } else if normal.y > -TOP_NORMAL_Y * double_area {
        sums.sides = weighted;
    }
    sums
}

/// Returns the bounds of the part of a triangle that lies in a slice, extended to the slice's full
/// height.
fn bounds_in_slice(corners: [Vec3; 3], slice: usize) -> Option<Bounds> {
    let floor = slice as f32 / SLICE_COUNT as f32;
    let ceiling = (slice + 1) as f32 / SLICE_COUNT as f32;
    let heights = floor - SLICE_TOLERANCE..=ceiling + SLICE_TOLERANCE;

    let [a, b, c] = corners;
    let crossings = [(a, b), (b, c), (c, a)]
        .into_iter()
        .flat_map(|(from, to)| [floor, ceiling].map(|height| point_at_height(from, to, height)));
    let points = crossings
        .chain(corners)
        .filter(|point| heights.contains(&point.y));

    let Bounds { min, max } = Bounds::around(points)?;
    Some(Bounds {
        min: min.with_y(floor),
        max: max.with_y(ceiling),
    })
}

/// Returns the point of an edge that is nearest to a height.
fn point_at_height(from: Vec3, to: Vec3, height: f32) -> Vec3 {
    let along = (height - from.y) / (to.y - from.y + EDGE_HEIGHT_EPSILON);
    from.lerp(to, along.clamp(0.0, 1.0))
}

/// The merging of a box with the one above it.
struct Merge {
    /// The index of the lower box.
    lower: usize,
    added_volume: f32,
}

fn cheapest_merge(boxes: &[ProxyBox]) -> Option<Merge> {
    boxes
        .windows(2)
        .enumerate()
        .map(|(lower, pair)| Merge {
            lower,
            added_volume: pair[0].merged(pair[1]).volume() - pair[0].volume() - pair[1].volume(),
        })
        .min_by(|a, b| a.added_volume.total_cmp(&b.added_volume))
}
