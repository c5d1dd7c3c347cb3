//! Indexes the ground that plants must keep off: all that is built or sown, and the rivers. Each
//! sector of the world is indexed when a plant first grows there.

use crate::geometry::{Buckets, Corners, OrientedRect, Region, Unshared, bounds_of, meet};
use crate::world::layout::{Building, Layout, River, flat};
use glam::{USizeVec2, Vec2};
use std::sync::OnceLock;

const SECTORS_ACROSS: usize = 8;
const BUCKET_M: f32 = 24.0;
/// The width that a wall keeps clear, with its towers, and the side of a prop's square.
const WALL_WIDTH_M: f32 = 4.0;
const PROP_SIDE_M: f32 = 3.0;

#[derive(Debug)]
pub(super) struct Obstacles {
    /// A rectangle round each of the layout's [`features`].
    bounds_m: OnceLock<Vec<Corners>>,
    sectors: [OnceLock<Buckets<OrientedRect>>; SECTORS_ACROSS * SECTORS_ACROSS],
}

impl Default for Obstacles {
    fn default() -> Self {
        Self {
            bounds_m: OnceLock::new(),
            sectors: std::array::from_fn(|_| OnceLock::new()),
        }
    }
}

impl Obstacles {
    /// Returns whether a rectangle overlaps any. `layout` must be the same in every call.
    pub fn overlaps(&self, layout: &Layout, rect: &OrientedRect) -> bool {
        let sector_m = Vec2::from(layout.size_m) / SECTORS_ACROSS as f32;
        let sector_at = |at_m: Vec2| {
            let last = USizeVec2::splat(SECTORS_ACROSS - 1);
            (at_m / sector_m).as_usizevec2().min(last)
        };
        let sectors = Region {
            first: sector_at(rect.centre - rect.half_extent()),
            end: sector_at(rect.centre + rect.half_extent()) + 1,
        };
        sectors.samples().any(|(x, z)| {
            let index = self.sectors[z * SECTORS_ACROSS + x].get_or_init(|| {
                let north_west = Vec2::new(x as f32, z as f32) * sector_m;
                // The margin takes in what a plant on the world's edge reaches beyond it.
                self.index(
                    layout,
                    [north_west - BUCKET_M, north_west + sector_m + BUCKET_M],
                )
            });
            index.overlaps(rect)
        })
    }

    fn index(&self, layout: &Layout, area_m: Corners) -> Buckets<OrientedRect> {
        let all_bounds_m = (self.bounds_m)
            .get_or_init(|| features(layout).map(|feature| feature.bounds_m()).collect());

        let mut rects = Vec::new();
        for (feature, &bounds_m) in features(layout).zip(all_bounds_m) {
            if meet(bounds_m, area_m) {
                feature.add_rectangles(&mut rects);
            }
        }
        let mut index = Buckets::new(BUCKET_M, (area_m[1] - area_m[0]).max_element());
        for rect in rects.into_iter().filter(|rect| meet(rect.bounds(), area_m)) {
            index.add(rect);
        }
        index
    }
}

/// Returns the obstacles that only one of two layouts has.
pub(super) fn differences(before: &Layout, after: &Layout) -> Vec<OrientedRect> {
    let [old, new] = [before, after].map(|layout| Vec::from_iter(features(layout)));
    let changed = Unshared::of(&old, &new);
    let [removed, added] = [changed.removed, changed.added].map(|features| {
        let mut rects = Vec::new();
        for feature in features {
            feature.add_rectangles(&mut rects);
        }
        rects
    });
    // A long road has mostly the same rectangles after a change to one stretch.
    Unshared::of(&removed, &added).all().copied().collect()
}

#[derive(PartialEq)]
enum Feature<'a> {
    Building(Footprint<'a>),
    Outline(&'a [[f32; 2]]),
    Line(Line<'a>),
    Prop(Vec2),
    River(&'a River),
}

struct Footprint<'a>(&'a Building);

impl PartialEq for Footprint<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.0.footprint == other.0.footprint
            && self.0.facing == other.0.facing
            && self.0.courtyards.len() == other.0.courtyards.len()
    }
}

#[derive(PartialEq)]
struct Line<'a> {
    points: &'a [[f32; 3]],
    width_m: f32,
}

fn features(layout: &Layout) -> impl Iterator<Item = Feature<'_>> {
    let towns = || layout.towns.iter();
    let buildings = layout.all_buildings().map(Footprint);

    let plazas = towns().flat_map(|town| &town.plazas);
    let yards = towns().flat_map(|town| &town.yards);
    let outlines = (plazas.map(|plaza| &plaza.outline[..]))
        .chain(yards.map(|yard| &yard.outline[..]))
        .chain(layout.sites.iter().map(|site| &site.yard[..]))
        .chain(layout.fields.iter().map(|field| &field.outline[..]));

    let line = |points, width_m| Line { points, width_m };
    let streets = towns().flat_map(|town| &town.streets);
    let spans = (layout.bridges.iter())
        .chain(&layout.jetties)
        .chain(&layout.gates);
    let lines = (streets.map(move |street| line(&street.points, street.width_m)))
        .chain((layout.quays.iter()).map(move |quay| line(&quay.points, quay.width_m)))
        .chain((layout.roads.iter()).map(move |road| line(&road.points, road.width_m)))
        .chain((layout.walls.iter()).map(move |wall| line(&wall.points, WALL_WIDTH_M)))
        .chain(spans.map(move |span| line(&span.points, span.width_m)));

    (buildings.map(Feature::Building))
        .chain(outlines.map(Feature::Outline))
        .chain(lines.map(Feature::Line))
        .chain((layout.props.iter()).map(|prop| Feature::Prop(flat(prop.position))))
        .chain(layout.rivers.iter().map(Feature::River))
}

impl Feature<'_> {
    /// Returns a rectangle that holds all of its own.
    fn bounds_m(&self) -> Corners {
        let of_outline = |outline: &[[f32; 2]]| {
            let [min, max] = bounds_of(outline.iter().map(|&corner| corner.into()), 0.0);
            // A rectangle round it, at any angle, reaches no farther.
            let reach_m = min.distance(max) / 2.0;
            [min - reach_m, max + reach_m]
        };
        let of_line =
            |points: &[[f32; 3]], width_m| bounds_of(points.iter().copied().map(flat), width_m);
        match self {
            Self::Building(Footprint(building)) => of_outline(&building.footprint),
            Self::Outline(outline) => of_outline(outline),
            Self::Line(line) => of_line(line.points, line.width_m),
            Self::Prop(at_m) => bounds_of([*at_m], PROP_SIDE_M),
            Self::River(river) => {
                let widest_m = river.widths_m.iter().copied().fold(0.0, f32::max);
                of_line(&river.points, widest_m)
            }
        }
    }

    fn add_rectangles(&self, rects: &mut Vec<OrientedRect>) {
        match self {
            Self::Building(Footprint(building)) => rects.extend(building.bounds()),
            Self::Outline(outline) => rects.extend(OrientedRect::covering(outline)),
            Self::Line(line) => add_line(rects, line.points, line.width_m),
            Self::Prop(at_m) => rects.push(OrientedRect::square(*at_m, PROP_SIDE_M)),
            Self::River(river) => {
                for (points, widths_m) in river.points.windows(2).zip(river.widths_m.windows(2)) {
                    add_line(rects, points, widths_m[0].max(widths_m[1]));
                }
            }
        }
    }
}

fn add_line(rects: &mut Vec<OrientedRect>, points: &[[f32; 3]], width_m: f32) {
    for &[from, to] in points.array_windows() {
        let mut strip = OrientedRect::along(flat(from), flat(to), width_m);
        // Running on a little closes the wedge on the outside of each bend.
        strip.size.y += width_m / 2.0;
        rects.push(strip);
    }
}
