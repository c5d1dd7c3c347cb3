//! Computes what covers a biome's own ground: trodden earth where people live, and elsewhere forest
//! floor and the stains of the resources.

use crate::generate::cache::ByAddress;
use crate::generate::infrastructure::Infrastructure;
use crate::generate::towns::{self, traced};
use crate::project::{MAP_RESOLUTION, TownPlan};
use glam::Vec2;
use std::collections::HashMap;
use std::sync::Arc;
use worldloom_runtime::catalogue::Resource;
use worldloom_runtime::geometry::{Changes, Grid, OrientedRect, Ramp, Region, Unshared, bounds_of};
use worldloom_runtime::world::{Plane, uniform_plane};

/// The radii in cells at which the mask of built-up cells is blurred: close, wide and by district.
const BLURS: [usize; 3] = [1, 2, 4];
/// How much trodden earth the close and the wide blur each give.
const CLOSE_WEIGHT: f32 = 0.8;
const WIDE_WEIGHT: f32 = 0.3;
/// The weight of trodden earth in dense districts. It exceeds 1, so that no grass is left where
/// houses stand wall to wall.
const DENSE_WEIGHT: f32 = 1.3;
const DENSE_BY_DISTRICT: Ramp = Ramp::new(0.35, 0.7);
/// How fast natural cover gives way as the wide blur rises.
const CLEARING_RATE: f32 = 3.0;
/// The minimum weight of trodden earth under roads, walls and fields. It is too faint to see, but
/// keeps the terrain mesh at full detail there.
const MIN_TRODDEN_UNDER_DRAPED: f32 = 1.0 / 250.0;

const FOREST_FLOOR_BY_WOOD: Ramp = Ramp::new(0.3, 0.85);

/// The weights of trodden earth and of forest floor, each from 0 to 255.
pub type CoverMap = Grid<[u8; 2]>;

/// The ground's cover and each resource's stain, with what the next run can keep of their making.
pub struct GroundCover {
    pub cover: Arc<CoverMap>,
    pub stains: Vec<Plane>,
    /// They have the tree paint in them.
    pub densities: Vec<Plane>,
    built_up: Arc<BuiltUp>,
}

/// Where people live and work.
pub struct BuiltUp {
    plans: Vec<TroddenPlan>,
    /// 1 where anything is built, and three blurs of that.
    built_on: Grid<f32>,
    blurs: [Grid<f32>; 3],
    is_draped: Grid<bool>,
    draped: Vec<OrientedRect>,
    size_m: Vec2,
}

struct TroddenPlan {
    plan: ByAddress<TownPlan>,
    cells: Arc<[(usize, usize)]>,
}

impl BuiltUp {
    pub fn map(infrastructure: &Infrastructure, earlier: Option<&Self>) -> Self {
        let size_m = infrastructure.ground.size_m;
        let earlier = earlier.filter(|earlier| earlier.size_m == size_m);
        let mut marked = Grid::filled(MAP_RESOLUTION, MAP_RESOLUTION, 0.0);
        let cell_at = |at_m: Vec2| marked.nearest_cell(at_m / size_m);
        let trodden_by = |rect: OrientedRect| rect.corners().into_iter().chain([rect.centre]);

        let known = earlier.iter().flat_map(|earlier| &earlier.plans);
        let known: HashMap<_, _> = known
            .map(|old| (Arc::as_ptr(&old.plan.0), &old.cells))
            .collect();
        let mut plans = Vec::new();
        for plan in &infrastructure.plans {
            let cells = known.get(&Arc::as_ptr(&plan.0)).map(|&cells| cells.clone());
            let cells = cells.unwrap_or_else(|| {
                let places_m = towns::footprints(plan).flat_map(trodden_by);
                let mut cells = Vec::from_iter(places_m.chain(traced::alleys_m(plan)).map(cell_at));
                cells.dedup();
                cells.into()
            });
            plans.push(TroddenPlan {
                plan: plan.clone(),
                cells,
            });
        }
        let placed = infrastructure.placed.iter().copied().flat_map(trodden_by);
        let placed = Vec::from_iter(placed.map(cell_at));
        for &cell in plans.iter().flat_map(|plan| &plan.cells[..]).chain(&placed) {
            marked[cell] = 1.0;
        }

        let changes = match earlier {
            Some(earlier) => Changes::between(&earlier.built_on, &marked, size_m),
            None => Changes::everywhere(size_m),
        };
        let known = earlier.map(|earlier| &earlier.built_on);
        let built_on = changes.refreshed(known, marked.size(), |x, z| marked[(x, z)]);
        let blurs = std::array::from_fn(|index| {
            let known = earlier.map(|earlier| (&earlier.built_on, &earlier.blurs[index]));
            built_on.blurred_since(BLURS[index], known)
        });
        Self {
            plans,
            is_draped: draped_cells(infrastructure, &built_on, earlier),
            built_on,
            blurs,
            draped: infrastructure.draped.clone(),
            size_m,
        }
    }

    fn trodden(&self, x: usize, z: usize) -> f32 {
        let [close, wide, district] = [0, 1, 2].map(|blur| self.blurs[blur][(x, z)]);
        (CLOSE_WEIGHT * close + WIDE_WEIGHT * wide)
            .max(DENSE_WEIGHT * DENSE_BY_DISTRICT.at(district))
            .min(1.0)
            .max(f32::from(self.is_draped[(x, z)]) * MIN_TRODDEN_UNDER_DRAPED)
    }

    fn wildness(&self, x: usize, z: usize) -> f32 {
        let [_, wide, _] = &self.blurs;
        1.0 - (CLEARING_RATE * wide[(x, z)]).min(1.0)
    }
}

impl GroundCover {
    /// `earlier` must be of the same resources.
    pub fn map(
        built_up: Arc<BuiltUp>,
        resources: &[Resource],
        densities: Vec<Plane>,
        earlier: Option<&Self>,
    ) -> Self {
        let size = built_up.built_on.size();
        let mut changes = Changes::everywhere(built_up.size_m);
        if let Some(earlier) = earlier {
            changes = Changes::nowhere(built_up.size_m);
            for (old, new) in earlier.built_up.blurs.iter().zip(&built_up.blurs) {
                changes.add_differences(old, new);
            }
            changes.add_differences(&earlier.built_up.is_draped, &built_up.is_draped);
            changes.add_all_differences(&earlier.densities, &densities);
        }

        let density = |plane: &Plane, x, z| {
            f32::from(plane.nearest(built_up.built_on.fraction_of(x, z))) / 255.0
        };
        let known = earlier.map(|earlier| &*earlier.cover);
        let cover = changes.refreshed(known, size, |x, z| {
            let woods = resources.iter().zip(&densities);
            let woods = woods.filter(|(resource, _)| resource.is_woods);
            let wood = woods
                .map(|(_, plane)| density(plane, x, z))
                .fold(0.0, f32::max);
            let forest_floor = FOREST_FLOOR_BY_WOOD.at(wood) * built_up.wildness(x, z);
            [built_up.trodden(x, z), forest_floor].map(|weight| (weight * 255.0) as u8)
        });

        let mut stains = Vec::new();
        for (index, (resource, plane)) in resources.iter().zip(&densities).enumerate() {
            stains.push(match resource.stain_by_density {
                Some(ramp) if resource.stain_opacity > 0.0 => {
                    let known = earlier.map(|earlier| &*earlier.stains[index]);
                    let stain = |x, z| ramp.at(density(plane, x, z)) * built_up.wildness(x, z);
                    (changes.refreshed(known, size, |x, z| (stain(x, z) * 255.0) as u8)).into()
                }
                _ => uniform_plane(0),
            });
        }
        Self {
            cover: cover.into(),
            stains,
            densities,
            built_up,
        }
    }
}

/// Returns a mask of the cells of `map` that are within one cell of a road, wall or field.
fn draped_cells(
    infrastructure: &Infrastructure,
    map: &Grid<f32>,
    earlier: Option<&BuiltUp>,
) -> Grid<bool> {
    let size_m = infrastructure.ground.size_m;
    let cell_m = (size_m / map.steps()).max_element();

    let mut changes = Changes::everywhere(size_m);
    if let Some(earlier) = earlier {
        if earlier.draped == infrastructure.draped {
            return earlier.is_draped.clone();
        }
        changes = Changes::nowhere(size_m);
        for rect in Unshared::of(&earlier.draped, &infrastructure.draped).all() {
            changes.add_rectangle(bounds_of(rect.bounds(), cell_m));
        }
    }
    let known = earlier.map(|earlier| &earlier.is_draped);
    let mut is_draped = changes.refreshed(known, map.size(), |_, _| false);
    for rect in &infrastructure.draped {
        if !changes.touches(bounds_of(rect.bounds(), 3.0 * cell_m)) {
            continue;
        }
        let with_margin = rect.grown(cell_m);
        let corners = rect.bounds().map(|corner_m| corner_m / size_m);
        for (x, z) in Region::between(corners, map.size()).samples() {
            is_draped[(x, z)] |= with_margin.contains(map.fraction_of(x, z) * size_m);
        }
    }
    is_draped
}
