//! Makes a town of each burg: sizes it by its population, and finds it ground near its place.

use super::frame::Frame;
use super::paint::Communities;
use crate::edit::context::{Context, world_not_ready};
use crate::generate::shapes::circle;
use crate::generate::{Land, reserved_radius_m, room_for_a_town};
use crate::import::maps::{Burg, Rules};
use crate::project::{District, Project, TownOverride};
use glam::Vec2;
use std::collections::{BTreeMap, BTreeSet};
use worldloom_runtime::error::Result;

/// The median burg has this radius, and another this power of its population against that one's.
const MEDIAN_RADIUS_M: f32 = 72.0;
const SIZE_EXPONENT: f32 = 0.36;
const MIN_RADIUS_M: f32 = 45.0;
const MAX_RADIUS_M: f32 = 260.0;
/// A town needs this radius to hold a citadel.
const MIN_CITADEL_TOWN_M: f32 = 100.0;
const CITADEL_RADIUS_M: f32 = 36.0;
/// A citadel stands this share of the radius from the square.
const CITADEL_OFFSET: f32 = 0.52;
const SHRINKING: f32 = 0.8;
const MAX_TOWNS: usize = 1500;

/// A town may move this many times the distance between two cells, and this far at least.
const MAX_MOVE_SPACINGS: f32 = 0.9;
const MIN_MOVE_M: f32 = 160.0;
const SEARCH_RINGS: usize = 12;
const PLACES_PER_RING: usize = 16;
const MIN_ROOM: f32 = 0.2;
// A place's cost is its distance as a share of the greatest, and these.
const CRAMPED_COST: f32 = 1.2;
const LANDLOCKED_COST: f32 = 1.5;
const FOREIGN_COST: f32 = 3.0;
/// A port has open water at this share of its radius.
const PORT_REACH: f32 = 0.85;
/// A town that turns out to have no room for houses is tried this often, each time this far off.
const ATTEMPTS: usize = 3;
const RETRY_DISTANCE_M: f32 = 60.0;

/// A burg that has become a town.
pub struct PlacedBurg {
    pub id: String,
    pub at_px: Vec2,
    pub centre_m: Vec2,
    radius_m: f32,
}

struct Settler<'a> {
    frame: &'a Frame<'a>,
    land: &'a Land,
    communities: &'a Communities,
    placed: Vec<PlacedBurg>,
    /// The places at which a town could not be built.
    failed_m: Vec<Vec2>,
}

pub fn add(
    context: &mut Context<'_>,
    frame: &Frame<'_>,
    land: &Land,
    communities: &Communities,
) -> Result<Vec<PlacedBurg>> {
    let mut burgs = Vec::from_iter(
        frame
            .map
            .burgs
            .iter()
            .filter(|burg| frame.holds(burg.at_px)),
    );
    if burgs.len() < frame.map.burgs.len() {
        context.note(format!(
            "{} burgs lie outside the region",
            frame.map.burgs.len() - burgs.len()
        ));
    }
    burgs.sort_by(|a, b| {
        b.is_capital
            .cmp(&a.is_capital)
            .then(b.population.total_cmp(&a.population))
    });
    let radii_m = radii_m(&burgs, frame, land);
    let mut settler = Settler {
        frame,
        land,
        communities,
        placed: Vec::new(),
        failed_m: Vec::new(),
    };
    let id_of = |index: usize| format!("d{}", index + 1);

    let mut waiting = Vec::from_iter(0..burgs.len().min(MAX_TOWNS));
    for _ in 0..ATTEMPTS {
        waiting.retain(|&index| {
            let Some(town) = settler.settle(burgs[index], id_of(index), radii_m[index], context)
            else {
                return false;
            };
            context.project.overrides.towns.push(town);
            true
        });
        if waiting.is_empty() {
            break;
        }
        let world = context.world()?.ok_or_else(world_not_ready)?;
        let built = BTreeSet::from_iter(world.parts.layout.towns.iter().map(|town| &town.id));
        context
            .project
            .overrides
            .towns
            .retain(|town| built.contains(&town.id));
        let failed = settler
            .placed
            .extract_if(.., |placed| !built.contains(&placed.id));
        settler
            .failed_m
            .extend(failed.map(|placed| placed.centre_m));
        waiting.retain(|&index| !built.contains(&id_of(index)));
    }

    let radii_by_id: BTreeMap<_, _> = settler
        .placed
        .iter()
        .map(|placed| (placed.id.clone(), placed.radius_m))
        .collect();
    let radius_of = |index: usize| radii_by_id.get(&id_of(index)).copied();
    let mut list = |what: &str, is_listed: &dyn Fn(usize) -> bool| {
        let names = Vec::from_iter(
            (0..burgs.len())
                .filter(|&index| is_listed(index))
                .map(|index| burgs[index].name.as_str()),
        );
        if !names.is_empty() {
            context.note(format!("{} {what}: {}", names.len(), names.join(", ")));
        }
    };
    list(
        "burgs do not fit, for lack of level ground or of room (try a wider world, or a smaller region)",
        &|index| radius_of(index).is_none(),
    );
    list("burgs are too small for their citadels", &|index| {
        burgs[index].has_citadel
            && radius_of(index).is_some_and(|radius_m| radius_m < MIN_CITADEL_TOWN_M)
    });
    Ok(settler.placed)
}

/// Returns each burg's radius. Two that would overlap share the distance between them.
fn radii_m(burgs: &[&Burg], frame: &Frame<'_>, land: &Land) -> Vec<f32> {
    let mut populations = Vec::from_iter(burgs.iter().map(|burg| burg.population));
    populations.sort_by(f32::total_cmp);
    let median = populations
        .get(populations.len() / 2)
        .copied()
        .unwrap_or(0.0)
        .max(f32::EPSILON);
    let wanted_m = |burg: &Burg| {
        (MEDIAN_RADIUS_M * libm::powf(burg.population / median, SIZE_EXPONENT))
            .clamp(MIN_RADIUS_M, MAX_RADIUS_M)
    };
    // Either can move away from the other.
    let slack_m =
        MAX_MOVE_SPACINGS * frame.spacing_m() / 2.0 - 2.0 * reserved_radius_m(0.0, &land.field);

    let all_m = Vec::from_iter(burgs.iter().map(|burg| wanted_m(burg)));
    let radius_m = |index: usize| {
        let mut radius_m = all_m[index];
        for other in (0..burgs.len()).filter(|&other| other != index) {
            let room_m = burgs[index].at_px.distance(burgs[other].at_px) * frame.m_per_px + slack_m;
            radius_m = radius_m.min(room_m * all_m[index] / (all_m[index] + all_m[other]));
        }
        let least_m = if burgs[index].has_citadel {
            MIN_CITADEL_TOWN_M
        } else {
            MIN_RADIUS_M
        };
        radius_m.max(least_m).round()
    };
    (0..burgs.len()).map(radius_m).collect()
}

impl Settler<'_> {
    fn settle(
        &mut self,
        burg: &Burg,
        id: String,
        wanted_m: f32,
        context: &mut Context<'_>,
    ) -> Option<TownOverride> {
        let smaller = |&radius_m: &f32| {
            (radius_m > MIN_RADIUS_M).then(|| (radius_m * SHRINKING).round().max(MIN_RADIUS_M))
        };
        let mut radii_m = std::iter::successors(Some(wanted_m), smaller);
        let (centre_m, radius_m) = radii_m.find_map(|radius_m| {
            Some((self.best_place(burg, radius_m, &context.project)?, radius_m))
        })?;

        let mut town = TownOverride::blank(&id);
        town.name = Some(context.saveable_name(&burg.name));
        town.place = Some(context.project.fraction_of(centre_m));
        town.radius_m = Some(radius_m);
        town.is_capital = burg.is_capital;
        town.design.has_wall = Some(burg.has_walls);
        if burg.has_citadel && radius_m >= MIN_CITADEL_TOWN_M {
            town.design
                .districts
                .extend(self.citadel(centre_m, radius_m));
        }
        self.placed.push(PlacedBurg {
            id,
            at_px: burg.at_px,
            centre_m,
            radius_m,
        });
        Some(town)
    }

    fn best_place(&self, burg: &Burg, radius_m: f32, project: &Project) -> Option<Vec2> {
        let land = self.land;
        let own_m = self.frame.place(burg.at_px) * land.field.size_m;
        let max_move_m = (MAX_MOVE_SPACINGS * self.frame.spacing_m()).max(MIN_MOVE_M);
        let reserved_m = |radius_m: f32| reserved_radius_m(radius_m, &land.field);
        let is_clear = |at_m: &Vec2| {
            self.failed_m
                .iter()
                .all(|failed_m| failed_m.distance(*at_m) > RETRY_DISTANCE_M)
                && self.placed.iter().all(|other| {
                    other.centre_m.distance(*at_m)
                        > reserved_m(other.radius_m) + reserved_m(radius_m)
                })
        };
        let cost = |at_m: Vec2| {
            let room = Some(room_for_a_town(land, at_m)).filter(|&room| room > MIN_ROOM)?;
            let mut shore = circle(at_m, PORT_REACH * radius_m, PLACES_PER_RING).into_iter();
            let is_landlocked = burg.is_port && !shore.any(|edge_m| land.is_in_still_water(edge_m));
            let owner = project.territory.nearest(at_m / land.field.size_m);
            let is_foreign = self
                .communities
                .get(&burg.state)
                .is_some_and(|own| own.cell() != owner);
            Some(
                at_m.distance(own_m) / max_move_m
                    + CRAMPED_COST * (1.0 - room)
                    + LANDLOCKED_COST * f32::from(is_landlocked)
                    + FOREIGN_COST * f32::from(is_foreign),
            )
        };

        let rings = (0..=SEARCH_RINGS).flat_map(|ring| {
            circle(
                own_m,
                max_move_m * ring as f32 / SEARCH_RINGS as f32,
                PLACES_PER_RING,
            )
        });
        let costs = rings
            .map(Vec2::round)
            .filter(is_clear)
            .filter_map(|at_m| Some((at_m, cost(at_m)?)));
        costs
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(at_m, _)| at_m)
    }

    /// Returns a district on the town's highest dry side, in metres from its centre.
    fn citadel(&self, centre_m: Vec2, radius_m: f32) -> Option<District> {
        let outline_at = |offset_m: Vec2| circle(offset_m, CITADEL_RADIUS_M, 8);
        let score = |offset_m: &Vec2| {
            let dry = outline_at(centre_m + offset_m)
                .into_iter()
                .filter(|&at_m| self.land.is_dry(at_m));
            (
                dry.count(),
                self.land.field.height_at(centre_m + offset_m) as i32,
            )
        };
        let offset_m = circle(Vec2::ZERO, CITADEL_OFFSET * radius_m, PLACES_PER_RING)
            .into_iter()
            .max_by_key(score)?;
        Some(District {
            kind: Rules::built_in().burgs.citadel.clone(),
            name: None,
            outline: outline_at(offset_m).into_iter().map(Vec2::round).collect(),
        })
    }
}
