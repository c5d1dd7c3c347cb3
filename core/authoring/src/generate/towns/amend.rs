//! The designer's streets, buildings and removals, worked into a finished plan. All that they do not touch stays.

use super::lots::{ACCESS_WIDTH_M, SETBACK_M};
use super::{Planner, Plot, strips, walls};
use crate::generate::land::BuildableLand;
use crate::project::{PieceKind, Plan, Project, Way};
use glam::Vec2;
use worldloom_runtime::geometry::{OrientedRect, polyline};
use worldloom_runtime::world::layout::StreetKind;

/// An end of a drawn street that comes this near another street joins it.
const SNAP_M: f32 = 9.0;
const DOOR_REACH_M: f32 = 8.0;

#[derive(Debug, Clone, PartialEq, Default)]
pub struct Amendments {
    /// The ids of what was removed, and of what a piece stands in for.
    removed: Vec<String>,
    streets: Vec<Way>,
    buildings: Vec<(String, OrientedRect)>,
}

impl Amendments {
    /// `streets` are the drawn ones that lie in the town.
    pub fn of(plot: &Plot, project: &Project, streets: Vec<Way>) -> Self {
        let (edits, prefix) = (&project.overrides, format!("{}-", plot.id));
        let ids = edits
            .removed
            .iter()
            .chain(edits.pieces.iter().map(|piece| &piece.id));
        let buildings = edits
            .pieces
            .iter()
            .filter(|piece| piece.kind == PieceKind::Building);
        let buildings =
            buildings.map(|piece| (piece.id.clone(), piece.footprint(project.size_m())));
        let is_near = |(_, footprint): &(String, OrientedRect)| {
            footprint.centre.distance(plot.centre_m)
                < Plan::rim_for(plot.radius_m) + footprint.size.length() / 2.0
        };
        Self {
            removed: ids.filter(|id| id.starts_with(&prefix)).cloned().collect(),
            streets,
            buildings: buildings.filter(is_near).collect(),
        }
    }

    /// Also returns the ids that it removed. The ground of a frozen town is not cut.
    pub fn apply(
        &self,
        realm: BuildableLand<'_>,
        plot: &Plot,
        plan: &Plan,
        is_frozen: bool,
    ) -> (Plan, Vec<String>) {
        let (mut plan, mut found) = (plan.clone(), Vec::new());
        let mut is_gone = |id: &String| {
            found.extend(self.removed.contains(id).then(|| id.clone()));
            self.removed.contains(id)
        };
        let leads_nowhere = |street: &Way| {
            street.kind == StreetKind::Access
                && plan
                    .lots
                    .iter()
                    .any(|lot| lot.street == street.id && self.removed.contains(&lot.id))
        };
        plan.streets
            .retain(|street| !is_gone(&street.id) && !leads_nowhere(street));
        plan.props.retain(|prop| !is_gone(&prop.id));
        plan.exits.retain(|&exit| {
            plan.streets
                .iter()
                .any(|street| polyline::distance_to(&street.points, exit) < 1.0)
        });
        let drawn: Vec<&Way> = self
            .streets
            .iter()
            .filter(|way| {
                !self.removed.contains(&way.id)
                    && plan.streets.iter().all(|other| other.id != way.id)
            })
            .collect();
        let mut planner = Planner::resume(realm, plot, plan);
        let first_drawn = planner.plan.streets.len();
        drawn
            .into_iter()
            .for_each(|way| planner.add_drawn(way.clone()));
        let first_access = planner.plan.streets.len();
        self.buildings
            .iter()
            .for_each(|(id, footprint)| planner.give_access(id, footprint));

        let ways = planner.plan.streets[first_drawn..]
            .iter()
            .flat_map(|way| strips(&way.points, way.width_m));
        let cleared: Vec<OrientedRect> = ways
            .chain(
                self.buildings
                    .iter()
                    .map(|(_, footprint)| footprint.grown(-0.15)),
            )
            .collect();
        planner.plan.lots.retain(|lot| {
            let is_in_the_way = cleared.iter().any(|rect| rect.overlaps(&lot.footprint))
                || self.removed.contains(&lot.street);
            // One that was also removed by name has been found, even so.
            if is_in_the_way {
                is_gone(&lot.id);
            }
            !is_in_the_way
        });
        let is_built_on = |at_m| {
            self.buildings
                .iter()
                .any(|(_, footprint)| footprint.grown(2.5).contains(at_m))
        };
        let is_crossed = |at_m| {
            planner.plan.streets[first_drawn..]
                .iter()
                .any(|way| polyline::distance_to(&way.points, at_m) < way.width_m / 2.0 + 2.9)
        };
        planner.plan.walls = walls::cut(&planner.plan.walls, |at_m| {
            !is_crossed(at_m) && !is_built_on(at_m)
        });
        planner.take_stock();
        self.buildings
            .iter()
            .flat_map(|(_, footprint)| super::lots::with_path(*footprint))
            .for_each(|rect| planner.taken.add(rect));
        let first_lot = planner.plan.lots.len();
        if first_access > first_drawn {
            planner.line_streets(first_drawn);
        }
        let placed = self
            .buildings
            .iter()
            .map(|(_, footprint)| footprint)
            .filter(|footprint| !planner.stands_well(footprint, 0.0));
        let sites: Vec<OrientedRect> = placed
            .chain(
                planner.plan.lots[first_lot..]
                    .iter()
                    .map(|lot| &lot.footprint),
            )
            .copied()
            .collect();
        if !is_frozen {
            planner.cut_and_fill(first_drawn, &sites);
        }
        planner.plan.lots.retain(|lot| !is_gone(&lot.id));
        planner.drop_unfit_lots();
        (planner.plan, found)
    }
}

impl Planner<'_> {
    fn nearest_street(
        &self,
        at_m: Vec2,
        reach_m: f32,
        is_wanted: impl Fn(Vec2) -> bool,
    ) -> Option<Vec2> {
        let near = self
            .segments_near(at_m, reach_m)
            .map(|(nearest, _)| nearest)
            .filter(|&nearest| is_wanted(nearest));
        near.min_by(|a, b| a.distance(at_m).total_cmp(&b.distance(at_m)))
    }

    fn add_drawn(&mut self, mut way: Way) {
        for end in [0, way.points.len() - 1] {
            let is_inside = way.points[end].distance(self.plot.centre_m) < self.plan.rim_m() - 2.0;
            way.points[end] = self
                .nearest_street(way.points[end], SNAP_M, |_| is_inside)
                .unwrap_or(way.points[end]);
        }
        way.points.dedup_by(|next, kept| next.distance(*kept) < 0.5);
        self.add_way(Way {
            points: polyline::subdivided(&way.points, 7.0),
            ..way
        });
    }

    /// A way from a placed building's door to the nearest street, unless one passes there.
    fn give_access(&mut self, id: &str, footprint: &OrientedRect) {
        let (door, id) = (footprint.front(), format!("{id}-way"));
        let is_paved = |out_m: f32| {
            let at_m = door + footprint.facing * out_m;
            self.segments_near(at_m, 4.0)
                .any(|(nearest, segment)| nearest.distance(at_m) < segment.half_width_m)
                || self.plan.squares.iter().any(|square| square.contains(at_m))
        };
        if !self.plan.contains(door + footprint.facing * 5.0)
            || (1..=DOOR_REACH_M as usize).any(|out_m| is_paved(out_m as f32))
        {
            return;
        }
        let [step, turn] = [SETBACK_M, 4.0].map(|out_m| door + footprint.facing * out_m);
        let is_open =
            |junction| !OrientedRect::along(turn, junction, ACCESS_WIDTH_M).overlaps(footprint);
        if let Some(junction) = self.nearest_street(turn, self.plan.rim_m(), is_open) {
            let points = polyline::subdivided(&[junction, turn, step], 7.0);
            self.add_way(Way {
                id,
                kind: StreetKind::Access,
                width_m: ACCESS_WIDTH_M,
                points,
                water_m: None,
            });
        }
    }
}
