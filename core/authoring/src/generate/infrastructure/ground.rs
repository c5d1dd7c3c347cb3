//! Makes the final terrain: the land, with each town's ground and the levelling of all else.

use super::dry_corners::keep_dry;
use super::{COARSE_BUCKET_M, InfrastructureInputs, PieceFootprint};
use crate::generate::land::Land;
use crate::generate::rounding::round_heights;
use crate::generate::towns::{self, PlannedTown, frozen};
use crate::generate::ways::{Earthworks, LevellingReach};
use crate::project::{PieceKind, Roadway, TownPlan};
use glam::Vec2;
use worldloom_runtime::geometry::{
    Buckets, Changes, Corners, Grid, HeightField, OrientedRect, Unshared, bounds_of, smoothstep,
};

/// Outside a town's reserved ground, the levelling for roads and buildings fades in over this
/// distance.
const TOWN_FADE_M: f32 = 14.0;
/// A height is blended from the samples round it, so a town is felt a few cells beyond its edge.
const TOWN_MARGIN_CELLS: f32 = 3.0;

/// All that the ground is levelled for.
#[derive(Clone, Copy)]
pub struct Works<'a> {
    pub inputs: &'a InfrastructureInputs,
    pub roads: &'a [&'a Roadway],
}

/// Level ground outside the towns.
#[derive(PartialEq)]
enum Pad {
    Site(OrientedRect),
    Building(OrientedRect),
}

impl Works<'_> {
    /// Returns the land with each town's ground copied into it, and levelled under the roads and
    /// placed buildings outside the towns. It makes only what differs from the `earlier` ground.
    pub fn finished_ground(
        self,
        towns: &[PlannedTown],
        earlier: Option<(Works<'_>, &HeightField)>,
    ) -> HeightField {
        let land = &self.inputs.land.field;
        let changes = earlier.map(|(earlier, _)| self.changes_since(earlier, towns));
        let mut ground = match earlier.zip(changes) {
            Some(((_, known), changes)) if !changes.is_everywhere() => {
                self.remade(towns, known, &changes)
            }
            _ => {
                let mut ground = land.clone();
                let everywhere = Changes::everywhere(land.size_m);
                self.carry_out(towns, &mut ground, &everywhere, &everywhere);
                self.round(ground.heights_m.cells_mut());
                ground
            }
        };
        ground.heights_m.track();
        ground
    }

    fn remade(self, towns: &[PlannedTown], known: &HeightField, changes: &Changes) -> HeightField {
        let land = &self.inputs.land.field;
        let size = land.heights_m.size();
        let reach = self.reach();
        let mut read = changes.grown(reach.sideways_m + reach.along_m);
        for pad in self.pads() {
            if changes.touches(pad.bounds_m(land)) {
                read.add_rectangle(pad.bounds_m(land));
            }
        }

        // Only the changed part of this draft is right. Elsewhere it is levelled twice.
        let mut draft = known.clone();
        for region in read.regions(size) {
            draft.heights_m.copy_region(&land.heights_m, region);
        }
        self.carry_out(towns, &mut draft, &read, changes);
        let regions = changes.regions(size);
        let parts: Vec<Grid<f32>> = regions.iter().map(|&at| draft.heights_m.part(at)).collect();
        drop(draft);

        let mut ground = known.clone();
        for (region, mut part) in regions.into_iter().zip(parts) {
            self.round(part.cells_mut());
            ground.heights_m.paste(region, part.cells());
        }
        ground
    }

    /// Makes the ground right where it is `wanted`. It must be the bare land where it is `read`.
    fn carry_out(
        self,
        towns: &[PlannedTown],
        ground: &mut HeightField,
        read: &Changes,
        wanted: &Changes,
    ) {
        let land = &*self.inputs.land;
        for town in in_order_of_age(towns) {
            if !read.touches(town_bounds_m(&town.plan, &land.field)) {
                continue;
            }
            // A frozen town stores its ground in the project. If that is already blended (grafted)
            // into the land, restore only what new rivers cut from under the town.
            if town.site.frozen().is_some() && land.has_frozen_ground {
                frozen::restore_built_ground(ground, &town.plan);
            } else {
                towns::stamp_ground(ground, &town.plan, |_| true);
            }
        }
        if self.inputs.has_frozen_towns {
            // A frozen town's ground may be older than a river that was drawn through it.
            land.drawn_waters.cut_channels(ground);
        }

        let sideways_m = self.reach().sideways_m;
        let mut earthworks = Earthworks::new(ground, Vec2::ZERO);
        for road in self.roads {
            if wanted.touches(bounds_of(road.points.iter().copied(), sideways_m)) {
                earthworks.add_way_where(road, |ends| wanted.touches(bounds_of(ends, sideways_m)));
            }
        }
        for pad in self.pads() {
            match pad {
                _ if !wanted.touches(pad.bounds_m(&land.field)) => {}
                Pad::Site(square) => earthworks.add_square(&square),
                Pad::Building(footprint) => earthworks.add_building(&footprint),
            }
        }
        let reserved = reserved_ground(land, towns);
        earthworks.finish(|at_m, height_m| {
            let near = reserved.near(at_m, Vec2::ZERO);
            let distances_m = near.map(|town| at_m.distance(town.centre_m) - town.radius_m);
            let outside_m = distances_m.fold(f32::MAX, f32::min);
            smoothstep(0.0, TOWN_FADE_M, outside_m) * land.workability(at_m, height_m)
        });

        let is_wanted =
            |town: &&PlannedTown| wanted.touches(town_bounds_m(&town.plan, &land.field));
        for lot in towns
            .iter()
            .filter(is_wanted)
            .flat_map(|town| &town.plan.lots)
        {
            for corner_m in lot.corners() {
                if land.field.height_at(corner_m) > land.sea_level_m {
                    keep_dry(ground, corner_m, land.sea_level_m);
                }
            }
        }
    }

    /// Returns where the finished ground may differ from that of other works.
    fn changes_since(self, earlier: Works<'_>, towns: &[PlannedTown]) -> Changes {
        let (old, new) = (earlier.inputs, self.inputs);
        let land = &new.land.field;
        let has_same_channels =
            || old.land.drawn_waters.fixed().rivers == new.land.drawn_waters.fixed().rivers;
        if old.rounds_heights != new.rounds_heights
            || old.has_frozen_towns != new.has_frozen_towns
            || old.land.has_frozen_ground != new.land.has_frozen_ground
            || new.has_frozen_towns && !has_same_channels()
        {
            return Changes::everywhere(land.size_m);
        }

        let mut changes = new.land.changes_since(&old.land);
        for plan in Unshared::of(&old.plans, &new.plans).all() {
            changes.add_rectangle(town_bounds_m(plan, land));
        }
        if changes.is_everywhere() {
            return changes;
        }
        let unlevelled = changes.clone();
        let reach = self.reach();
        changes = changes.grown(reach.sideways_m + reach.along_m);

        let sideways_m = reach.sideways_m.max(earlier.reach().sideways_m);
        for road in Unshared::of(earlier.roads, self.roads).all() {
            for &ends in road.points.array_windows::<2>() {
                changes.add_rectangle(bounds_of(ends, sideways_m));
            }
        }
        let pads = self.pads();
        for pad in Unshared::of(&earlier.pads(), &pads).all() {
            changes.add_rectangle(pad.bounds_m(land));
        }
        for pad in pads
            .iter()
            .filter(|pad| unlevelled.touches(pad.bounds_m(land)))
        {
            changes.add_rectangle(pad.bounds_m(land));
        }

        // Raising one corner out of the sea affects the next, so a town is done whole or not at all.
        let mut untouched =
            Vec::from_iter(towns.iter().map(|town| town_bounds_m(&town.plan, land)));
        while let Some(index) = untouched.iter().position(|&town| changes.touches(town)) {
            changes.add_rectangle(untouched.swap_remove(index));
        }
        changes
    }

    fn reach(self) -> LevellingReach {
        let widths_m = self.roads.iter().map(|road| road.width_m);
        LevellingReach::of(widths_m.fold(0.0, f32::max), &self.inputs.land.field)
    }

    fn pads(self) -> Vec<Pad> {
        let sites = self.inputs.sites.iter();
        let squares = sites.map(|site| OrientedRect::square(site.centre_m, site.reach_m));
        let needs_pad =
            |piece: &&PieceFootprint| piece.kind == PieceKind::Building && !piece.is_stepped;
        let buildings = self.inputs.pieces.iter().filter(needs_pad);
        let buildings = buildings.map(|piece| Pad::Building(piece.rect));
        squares.map(Pad::Site).chain(buildings).collect()
    }

    fn round(self, heights_m: &mut [f32]) {
        if self.inputs.rounds_heights {
            round_heights(heights_m, self.inputs.land.field.cell_m());
        }
    }
}

impl Pad {
    /// Returns a rectangle round all the ground that it reads or moves.
    fn bounds_m(&self, land: &HeightField) -> Corners {
        let (Self::Site(rect) | Self::Building(rect)) = self;
        let reach = LevellingReach::of(rect.size.min_element(), land);
        bounds_of(rect.bounds(), reach.sideways_m)
    }
}

/// Returns a rectangle round all the ground that a town affects, with a margin.
fn town_bounds_m(plan: &TownPlan, land: &HeightField) -> Corners {
    let reserved_m = towns::reserved_radius_m(plan.radius_m, land);
    let margin_m = TOWN_FADE_M + TOWN_MARGIN_CELLS * land.cell_m().max_element();
    let reserved = bounds_of([plan.centre_m], reserved_m);
    let lots = plan.lots.iter().flat_map(|lot| lot.footprint.bounds());
    bounds_of(lots.chain(reserved), margin_m)
}

/// Returns the towns with each suburb after those that it lies against, whose ground its own holds.
fn in_order_of_age(towns: &[PlannedTown]) -> Vec<&PlannedTown> {
    let mut ordered = Vec::new();
    let mut waiting = Vec::from_iter(towns);
    while !waiting.is_empty() {
        let waits = |town: &&PlannedTown| {
            waiting
                .iter()
                .any(|other| town.site.seniors.iter().any(|id| id == other.id()))
        };
        let (later, now): (Vec<_>, Vec<_>) = waiting.iter().copied().partition(waits);
        ordered.extend(now);
        waiting = later;
    }
    ordered
}

#[derive(Clone, Copy)]
struct Circle {
    centre_m: Vec2,
    radius_m: f32,
}

/// Indexes the ground that is reserved for each town, under all the land where levelling fades in.
fn reserved_ground(land: &Land, towns: &[PlannedTown]) -> Buckets<Circle> {
    let mut reserved = Buckets::new(COARSE_BUCKET_M, land.field.size_m.max_element());
    for town in towns {
        let centre_m = town.plan.centre_m;
        let radius_m = towns::reserved_radius_m(town.plan.radius_m, &land.field);
        reserved.insert(
            centre_m,
            Vec2::splat(radius_m + TOWN_FADE_M),
            Circle { centre_m, radius_m },
        );
    }
    reserved
}
