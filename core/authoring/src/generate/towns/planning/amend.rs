//! Applies the designer's drawn streets, placed buildings and removals to a generated town plan.
//! The rest of the plan stays as it is.
//!
//! A lot is the ground that one building stands on, and an access way is a path from a door to a
//! street. The rim is the circle round the town, and an exit is where a street meets a road on it.

use super::clearing::{self, Clearing, LOT_OVERLAP_M};
use super::draft::TownDraft;
use super::lots::{self, PLACED_ACCESS_SUFFIX, SETBACK_M};
use super::street_rules::{ACCESS_WIDTH_M, STEP_M};
use super::{houses, outliers, walls};
use crate::generate::land::BuildableLand;
use crate::generate::shapes::closed;
use crate::generate::towns::footprints;
use crate::generate::towns::site::{TownPlot, TownSite};
use crate::generate::ways::{Detour, merge_close_points, strips};
use crate::project::{PieceKind, Project, Roadway, TownPlan};
use glam::Vec2;
use std::slice;
use worldloom_runtime::geometry::{OrientedRect, polyline};
use worldloom_runtime::world::layout::StreetKind;

/// An exit is kept while a street passes this near it.
const EXIT_REACH_M: f32 = 1.0;

/// An end of a drawn street that comes this near another street joins it.
const SNAP_M: f32 = 9.0;
/// An end this near the rim is not snapped, since a road goes on from it.
const RIM_END_M: f32 = 2.0;
const MIN_SEGMENT_M: f32 = 0.5;

/// A placed building needs no access way if there is paving within this many metres of its door.
const DOOR_REACH_M: u8 = 8;
/// A placed building gets an access way only if the point this far in front of its door is in town.
const IN_TOWN_PROBE_M: f32 = 5.0;
/// An access way runs straight out to this distance from the door, before it turns to the street.
const ACCESS_TURN_M: f32 = 4.0;
const WIDEST_HALF_STREET_M: f32 = 16.0;
/// A corner this near a wall of its lot has not been moved.
const SAME_WALL_M: f32 = 0.15;
/// How far a town's wall keeps from a placed building.
const WALL_CLEARANCE_M: f32 = 2.5;

/// All of the designer's edits that affect one town's plan.
#[derive(Debug, Clone, PartialEq)]
pub struct Amendments {
    /// The ids of the generated parts that were removed, or replaced by a hand-placed building or
    /// prop.
    removed: Vec<String>,
    streets: Vec<Roadway>,
    buildings: Vec<PlacedBuilding>,
    /// Whether a street of rings still runs through a placed building, as it did in format 1.
    is_format_1: bool,
}

#[derive(Debug, Clone, PartialEq)]
struct PlacedBuilding {
    id: String,
    footprint: OrientedRect,
    outline: Vec<Vec2>,
    door_m: Vec2,
    replaces_generated: bool,
}

/// A plan with its amendments made.
pub struct AmendedPlan {
    pub plan: TownPlan,
    /// The ids to be removed that were in fact in the plan.
    pub removed_ids: Vec<String>,
}

/// The ids to be removed, and those of them that have been found in the plan so far.
struct Removals<'a> {
    wanted: &'a [String],
    found: Vec<String>,
}

impl Removals<'_> {
    /// Returns whether an id is to be removed, and if so records it as found.
    fn should_remove(&mut self, id: &String) -> bool {
        let is_wanted = self.wanted.contains(id);
        if is_wanted {
            self.found.push(id.clone());
        }
        is_wanted
    }
}

impl Amendments {
    /// Collects the edits that affect a town. `streets` are the drawn streets that lie in it.
    pub fn of(plot: &TownPlot, project: &Project, streets: Vec<Roadway>) -> Self {
        let overrides = &project.overrides;
        let prefix = format!("{}-", plot.id);
        let replaced = overrides.pieces.iter().map(|piece| &piece.id);
        let ids = overrides.removed.iter().chain(replaced);
        let removed = ids.filter(|id| id.starts_with(&prefix)).cloned().collect();

        let mut buildings = Vec::new();
        for piece in &overrides.pieces {
            let footprint = piece.footprint(project.size_m());
            let reach_m = plot.rim_m() + footprint.size.length() / 2.0;
            let is_near = footprint.centre.distance(plot.centre_m) < reach_m;
            if piece.kind == PieceKind::Building && is_near {
                buildings.push(PlacedBuilding {
                    id: piece.id.clone(),
                    footprint,
                    outline: piece.corners_m(project.size_m()),
                    door_m: piece.door_m(project.size_m()),
                    replaces_generated: piece.replaces_generated(),
                });
            }
        }

        Self {
            removed,
            streets,
            buildings,
            is_format_1: project.has_format_1_plans,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.removed.is_empty() && self.streets.is_empty() && self.buildings.is_empty()
    }

    /// For a town of blocks, whose plan has the drawn streets already.
    pub fn forget_drawn_streets(&mut self) {
        self.streets.clear();
    }

    pub fn building_outlines(&self) -> Vec<Vec<Vec2>> {
        self.buildings
            .iter()
            .map(|building| building.outline.clone())
            .collect()
    }

    /// Returns the outlines of the buildings that the designer added, which a new plan grows round.
    pub fn added_buildings(&self) -> Vec<Vec<Vec2>> {
        let added = self
            .buildings
            .iter()
            .filter(|building| !building.replaces_generated);
        added.map(|building| building.outline.clone()).collect()
    }

    /// Applies the edits to a copy of a site's plan, lines new streets with houses, and levels the
    /// ground under what is new. A frozen town, whose ground the project stores, is not levelled.
    pub fn apply(
        &self,
        buildable: BuildableLand<'_>,
        site: &TownSite,
        plan: &TownPlan,
    ) -> AmendedPlan {
        let mut removals = Removals {
            wanted: &self.removed,
            found: Vec::new(),
        };
        let intruders = self.intruders(plan);
        let mut plan = plan.clone();
        remove_streets_and_props(&mut plan, &mut removals);
        let goes_round = !self.is_format_1 || !plan.is_of_rings();
        let outlines = Vec::from_iter(intruders.iter().map(|building| building.outline.clone()));
        let detours = if goes_round {
            clearing::detours(&mut plan, &outlines, &site.plot.id)
        } else {
            Vec::new()
        };
        let mut draft = TownDraft::new(buildable, &site.plot, plan);

        let first_new_street = draft.plan.streets.len();
        self.add_drawn_streets(&mut draft);
        let has_drawn_streets = draft.plan.streets.len() > first_new_street;
        for street in detours
            .iter()
            .filter(|street| !removals.should_remove(&street.id))
        {
            draft.add_way(street);
        }
        // A map may leave its alleys out, and a new way would then cut through its houses.
        if !draft.plan.is_imported() {
            for building in &intruders {
                give_access(&mut draft, building);
            }
        }

        let clearing =
            goes_round.then(|| Clearing::new(&outlines, &draft.plan.streets[first_new_street..]));
        self.clear_lots(
            &mut draft.plan,
            first_new_street,
            clearing.as_ref(),
            &mut removals,
        );
        if let Some(clearing) = clearing {
            clearing.clear_furniture(&mut draft.plan);
        }
        breach_walls(&mut draft.plan, first_new_street, &intruders);
        draft.reindex();
        for rect in self.footprints().flat_map(footprints::of_building) {
            draft.occupied.add(rect);
        }

        let first_new_lot = draft.plan.lots.len();
        if has_drawn_streets {
            houses::add_along_streets(&mut draft, first_new_street);
        }
        if site.frozen().is_none() {
            let to_level = footprints_to_level(&draft, first_new_lot, &intruders);
            draft.cut_and_fill(first_new_street, &to_level);
        }

        // Lots are removed last, so that no new house takes a removed lot's place.
        draft
            .plan
            .lots
            .retain(|lot| !removals.should_remove(&lot.id));
        lots::drop_unfit(&mut draft);
        AmendedPlan {
            plan: draft.plan,
            removed_ids: removals.found,
        }
    }

    /// Returns the buildings that the plan must make room for. One that still fills the lot that it
    /// was generated on, whatever else has changed of it, has room already, unless its access way
    /// goes with the lot.
    fn intruders(&self, plan: &TownPlan) -> Vec<&PlacedBuilding> {
        let fills_its_lot = |building: &&PlacedBuilding| {
            plan.lots.iter().any(|lot| {
                let is_its_access =
                    |street: &Roadway| street.kind == StreetKind::Access && street.id == lot.street;
                lot.id == building.id && !plan.streets.iter().any(is_its_access) && {
                    let walls = closed(&lot.corners());
                    building
                        .outline
                        .iter()
                        .all(|&corner| polyline::distance_to(&walls, corner) < SAME_WALL_M)
                }
            })
        };
        let all = self.buildings.iter();
        all.filter(|building| self.is_format_1 || !fills_its_lot(building))
            .collect()
    }

    fn footprints(&self) -> impl Iterator<Item = OrientedRect> {
        self.buildings.iter().map(|building| building.footprint)
    }

    /// Adds the drawn streets, except those that were removed or that a frozen plan already holds.
    fn add_drawn_streets(&self, draft: &mut TownDraft) {
        let mut drawn = self.streets.clone();
        drawn.retain(|way| {
            let mut streets = draft.plan.streets.iter();
            !self.removed.contains(&way.id) && streets.all(|street| street.id != way.id)
        });
        let outlines = self.building_outlines();
        for mut way in drawn {
            if !self.is_format_1 {
                for detour in Detour::find_all(slice::from_ref(&way), &outlines) {
                    detour.lead_round(&mut way.points);
                }
            }
            add_drawn_street(draft, way);
        }
    }

    /// Removes the lots that are under a new street or a placed building, or face a removed street.
    fn clear_lots(
        &self,
        plan: &mut TownPlan,
        first_new_street: usize,
        clearing: Option<&Clearing>,
        removals: &mut Removals<'_>,
    ) {
        let cleared: Vec<OrientedRect> = plan.streets[first_new_street..]
            .iter()
            .flat_map(|street| strips(&street.points, street.width_m))
            .chain(self.footprints().map(|rect| rect.grown(-LOT_OVERLAP_M)))
            .collect();

        plan.lots.retain(|lot| {
            let is_in_the_way = match clearing {
                Some(clearing) => clearing.takes(lot),
                None => cleared.iter().any(|rect| rect.overlaps(&lot.footprint)),
            };
            let must_go = is_in_the_way || self.removed.contains(&lot.street);
            if must_go {
                // If the designer also removed this lot, that removal counts as applied.
                removals.should_remove(&lot.id);
            }
            !must_go
        });
    }
}

/// Returns the footprints to level: the placed buildings on uneven ground, and all the new lots.
fn footprints_to_level(
    draft: &TownDraft,
    first_new_lot: usize,
    buildings: &[&PlacedBuilding],
) -> Vec<OrientedRect> {
    let new_lots = &draft.plan.lots[first_new_lot..];
    buildings
        .iter()
        .map(|building| building.footprint)
        .filter(|footprint| !lots::fits_ground(draft, footprint, 0.0))
        .chain(new_lots.iter().map(|lot| lot.footprint))
        .collect()
}

/// Cuts the town's wall where a new street or a placed building crosses it.
fn breach_walls(plan: &mut TownPlan, first_new_street: usize, buildings: &[&PlacedBuilding]) {
    plan.walls = walls::cut(&plan.walls, |at_m| {
        let is_on_a_street = plan.streets[first_new_street..].iter().any(|street| {
            let clearance_m = street.width_m / 2.0 + walls::STREET_CLEARANCE_M;
            polyline::distance_to(&street.points, at_m) < clearance_m
        });
        let mut footprints = buildings.iter().map(|building| building.footprint);
        !is_on_a_street && !footprints.any(|rect| rect.grown(WALL_CLEARANCE_M).contains(at_m))
    });
}

/// Applies the removals of streets and props. Also removes the access ways of removed lots, and the
/// exits of removed streets.
fn remove_streets_and_props(plan: &mut TownPlan, removals: &mut Removals<'_>) {
    plan.streets.retain(|street| {
        let mut served = plan.lots.iter().filter(|lot| lot.street == street.id);
        let leads_nowhere = street.kind == StreetKind::Access
            && served.any(|lot| removals.wanted.contains(&lot.id));
        !removals.should_remove(&street.id) && !leads_nowhere
    });
    plan.props.retain(|prop| !removals.should_remove(&prop.id));
    plan.exits.retain(|&exit| {
        let mut streets = plan.streets.iter();
        streets.any(|street| polyline::distance_to(&street.points, exit) < EXIT_REACH_M)
    });
}

/// Adds a drawn street, with its ends snapped to the streets near them.
fn add_drawn_street(draft: &mut TownDraft, mut way: Roadway) {
    for index in [0, way.points.len() - 1] {
        let end = way.points[index];
        let is_inside = end.distance(draft.plot.centre_m) < draft.plan.rim_m() - RIM_END_M;
        if is_inside && let Some(nearest) = draft.nearest_segment(end, SNAP_M, |_| true) {
            way.points[index] = nearest.point;
        }
    }

    merge_close_points(&mut way.points, MIN_SEGMENT_M);
    way.points = polyline::subdivided(&way.points, STEP_M);
    draft.add_way(&way);
}

/// Adds a way from a placed building's door to the nearest street, unless one passes the door.
fn give_access(draft: &mut TownDraft, building: &PlacedBuilding) {
    let footprint = &building.footprint;
    let in_front = |out_m: f32| building.door_m + footprint.facing * out_m;
    if !draft.plan.contains(in_front(IN_TOWN_PROBE_M))
        || (1..=DOOR_REACH_M).any(|out_m| is_paved(draft, in_front(out_m.into())))
    {
        return;
    }

    let turn = in_front(ACCESS_TURN_M);
    let nearest = draft.nearest_segment(turn, draft.plan.rim_m(), |near| {
        !OrientedRect::along(turn, near.point, ACCESS_WIDTH_M).overlaps(footprint)
    });
    if let Some(junction) = nearest.map(|near| near.point) {
        let id = format!("{}{PLACED_ACCESS_SUFFIX}", building.id);
        outliers::add_access_way(draft, id, &[junction, turn, in_front(SETBACK_M)]);
    }
}

fn is_paved(draft: &TownDraft, at_m: Vec2) -> bool {
    let mut streets = draft.segments_near(at_m, WIDEST_HALF_STREET_M);
    streets.any(|near| near.distance_m() < near.segment.half_width_m) || draft.is_in_a_square(at_m)
}
