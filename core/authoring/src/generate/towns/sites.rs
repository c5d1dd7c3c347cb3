//! Where towns go: a capital where a community is most concentrated, and lesser towns by chance on flat ground, each
//! with a circle that keeps others out.

use super::held_m;
use crate::generate::land::{BuildableLand, Land};
use crate::project::{Frozen, Growth, TownOverride};
use glam::{IVec2, Vec2};
use rayon::prelude::*;
use std::sync::Arc;
use worldloom_runtime::geometry::{Grid, Key, lerp};
use worldloom_runtime::world::Community;
use worldloom_runtime::world::CommunityId;

/// The world is cut into cells, each with one candidate, which gives a town its id.
const LEAST_CELL_M: f32 = 128.0;
const MOST_CELLS: f32 = 64.0;
const LEAST_FLATNESS: f32 = 0.3;
/// How far a centre's pull is felt, as a share of the world.
const PULL: f32 = 0.14;
/// As a share of the land's relief: nobody settles above the tree line.
const HIGHEST_ALTITUDE: f32 = 0.42;
const SHORE_REACH_M: f32 = 75.0;
const SMALLEST_RADIUS_M: f32 = 45.0;

/// All that a town's plan depends on, besides the land.
#[derive(Debug, Clone, PartialEq)]
pub struct Plot {
    pub id: String,
    pub centre_m: Vec2,
    pub radius_m: f32,
    pub key: Key,
}

/// Why a town is where it is.
#[derive(Debug, Clone, PartialEq)]
pub enum Origin {
    Concentration,
    Chance,
    Placed,
    Frozen(Arc<Frozen>),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Site {
    pub plot: Plot,
    pub community: CommunityId,
    pub origin: Origin,
    /// The radius that its community's strength would give, and the share of that circle that can be built on.
    /// `None` if the designer chose its size.
    pub size: Option<(f32, f32)>,
    /// The generated towns that gave way to it.
    pub displaced: usize,
}

struct Candidate {
    cell: IVec2,
    centre_m: Vec2,
    /// From 0 to 1 for its flatness, and a little more for a shore.
    appeal: f32,
    wealth: f32,
}

/// The best place in each cell of the land.
pub struct Survey(Vec<Candidate>);

/// The mean flatness of a disc, or 0 if its middle is no place for a square. Open water counts for something.
fn appeal(land: &Land, centre_m: Vec2) -> f32 {
    let ring = |radius_m: f32| {
        (0..8)
            .map(move |step| centre_m + Vec2::from_angle(step as f32 * 0.785 + radius_m) * radius_m)
    };
    let is_habitable = land.altitude(land.field.height_at(centre_m)) < HIGHEST_ALTITUDE;
    if !is_habitable
        || land.flatness(centre_m) < 0.55
        || ring(18.0)
            .chain(ring(38.0))
            .any(|at_m| land.flatness(at_m) == 0.0)
    {
        return 0.0;
    }
    let is_afloat = |at_m| land.field.contains(at_m) && land.is_in_still_water(at_m);
    let worth = |at_m| {
        if is_afloat(at_m) {
            0.45
        } else {
            land.flatness(at_m)
        }
    };
    ring(38.0)
        .chain(ring(100.0))
        .chain(ring(170.0))
        .map(worth)
        .sum::<f32>()
        / 24.0
        + 0.2 * f32::from(ring(SHORE_REACH_M).any(is_afloat))
}

/// The share of a circle that can be reached from its middle over dry ground under 45°, and over rivers.
fn reachable_share(land: &Land, centre_m: Vec2, radius_m: f32) -> f32 {
    const SIDE: usize = 33;
    let grid = Grid::filled(SIDE, SIDE, ());
    let offset = |(x, z)| grid.fraction_of(x, z) * 2.0 - 1.0;
    let is_open = |cell| {
        let at_m = centre_m + offset(cell) * radius_m;
        offset(cell).length() <= 1.0
            && land.field.contains(at_m)
            && !land.is_in_still_water(at_m)
            && land.field.gradient(at_m, 6.0).length() < 1.0
    };
    let reached = grid
        .flood((SIDE / 2, SIDE / 2), is_open)
        .cells()
        .iter()
        .filter(|&&is_reached| is_reached)
        .count();
    (reached as f32 / (std::f32::consts::PI * (SIDE / 2).pow(2) as f32)).min(1.0)
}

impl Survey {
    pub fn of(land: &Land) -> Self {
        let cell_m = (land.field.size_m.max_element() / MOST_CELLS).max(LEAST_CELL_M);
        let cells = (land.field.size_m / cell_m).ceil().as_ivec2();
        let best_in = |index: i32| {
            let cell = IVec2::new(index % cells.x, index / cells.x);
            let attempt = |number| {
                let centre_m = (cell.as_vec2()
                    + land
                        .key
                        .label("site")
                        .cell(cell.x, cell.y)
                        .with(number)
                        .unit_pair())
                    * cell_m;
                let wealth = land
                    .resources
                    .channels(centre_m / land.field.size_m)
                    .into_iter()
                    .fold(0.0, f32::max);
                Candidate {
                    cell,
                    centre_m: centre_m.round(),
                    appeal: appeal(land, centre_m.round()),
                    wealth,
                }
            };
            (0..5)
                .map(attempt)
                .max_by(|a, b| a.appeal.total_cmp(&b.appeal))
                .filter(|best| best.appeal > LEAST_FLATNESS)
        };
        Self(
            (0..cells.x * cells.y)
                .into_par_iter()
                .filter_map(best_in)
                .collect(),
        )
    }
}

/// Each centre pulls, and the chief one most. Flat ground counts too, and what nature offers there.
fn concentration(candidate: &Candidate, community: &Community<Growth>, size_m: Vec2) -> f32 {
    let pull = |(index, centre): (usize, &Vec2)| {
        let distance = candidate.centre_m.distance(*centre * size_m) / size_m.max_element() / PULL;
        (if index == 0 { 1.0 } else { 0.7 }) / (1.0 + distance * distance)
    };
    community
        .growth
        .centres
        .iter()
        .enumerate()
        .map(pull)
        .sum::<f32>()
        * (candidate.appeal + 0.05 * candidate.wealth).powi(2)
}

fn capital_radius_m(community: &Community<Growth>) -> f32 {
    (105.0 + 2.6 * community.growth.influence)
        * (1.0 + 0.05 * (community.growth.centres.len().min(5) - 1) as f32)
}

pub fn plot_key(land: &Land, id: &str, roll: u32) -> Key {
    land.key.label("town").label(id).with(roll.into())
}

impl Plot {
    pub fn crowds(&self, other: &Self, land: &Land, room_m: f32) -> bool {
        self.centre_m.distance(other.centre_m)
            < held_m(self.radius_m, &land.field) + held_m(other.radius_m, &land.field) + room_m
    }
}

/// The towns as they would be if the designer had decided nothing.
pub fn choose_sites(
    realm: BuildableLand<'_>,
    survey: &Survey,
    owners: &Grid<u16>,
    communities: &[Community<Growth>],
) -> Vec<Site> {
    let (land, size_m) = (realm.land, realm.land.field.size_m);
    let spacing_m = (size_m.max_element() / 16.0 - 180.0).clamp(60.0, 140.0);
    // Every capital's claim outranks every lesser town's, and a stronger community's a weaker one's.
    let mut claims = Vec::new();
    for candidate in &survey.0 {
        let owner = owners.nearest(candidate.centre_m / size_m);
        let Some(community) = communities
            .iter()
            .find(|community| community.id.cell() == owner)
        else {
            continue;
        };
        let around = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];
        if around
            .into_iter()
            .any(|way| realm.is_forbidden(candidate.centre_m + way * 22.0))
        {
            continue;
        }
        let key = land
            .key
            .label("rank")
            .cell(candidate.cell.x, candidate.cell.y);
        claims.push((
            [
                community.growth.influence,
                concentration(candidate, community, size_m),
            ],
            candidate,
            community,
            1.0,
        ));
        let is_centre = community.growth.centres.iter().any(|centre| {
            candidate.centre_m.distance(*centre * size_m)
                < (size_m.max_element() / MOST_CELLS).max(LEAST_CELL_M)
        });
        if key.label("chance").unit()
            < community.growth.settlement / 100.0 * (candidate.appeal + f32::from(is_centre))
        {
            let share = if is_centre {
                0.7
            } else {
                lerp(0.17, 0.72, key.unit().powi(2))
            };
            claims.push((
                [
                    0.0,
                    0.6 * candidate.appeal + key.label("order").unit() + f32::from(is_centre),
                ],
                candidate,
                community,
                share,
            ));
        }
    }
    claims.sort_by(|a, b| b.0[0].total_cmp(&a.0[0]).then(b.0[1].total_cmp(&a.0[1])));
    let mut sites: Vec<Site> = Vec::new();
    for ([rank, _], candidate, community, share) in claims {
        let (is_capital, number, centre_m) = (rank > 0.0, community.id, candidate.centre_m);
        if sites.iter().any(|site| site.community == number) == is_capital {
            continue;
        }
        let id = format!("t{}-{}", candidate.cell.x, candidate.cell.y);
        let mut plot = Plot {
            key: plot_key(land, &id, 0),
            id,
            centre_m,
            radius_m: SMALLEST_RADIUS_M,
        };
        let is_crowded = |plot: &Plot| {
            sites.iter().any(|site| {
                site.plot
                    .crowds(plot, land, if is_capital { 20.0 } else { spacing_m })
            })
        };
        if is_crowded(&plot) {
            continue;
        }
        let wanted_m = (capital_radius_m(community) * share).max(SMALLEST_RADIUS_M);
        let reachable = (reachable_share(land, centre_m, wanted_m) * 20.0).round() / 20.0;
        plot.radius_m = (wanted_m * reachable.sqrt())
            .round()
            .max(*TownOverride::RADIUS.range.start());
        if !is_crowded(&plot) {
            let origin = if is_capital {
                Origin::Concentration
            } else {
                Origin::Chance
            };
            sites.push(Site {
                plot,
                community: number,
                origin,
                size: Some((wanted_m, reachable)),
                displaced: 0,
            });
        }
    }
    sites
}

/// Moves each community whose chief centre is no place for a town, or is crowded, to the nearest that is.
pub fn settle(land: &Land, communities: &mut [Community<Growth>]) {
    let (size_m, Survey(candidates)) = (land.field.size_m, Survey::of(land));
    let apart_m = size_m.max_element() / 4.0;
    for index in 0..communities.len() {
        let crowding = |at_m: Vec2| {
            let others = communities[..index]
                .iter()
                .map(|other| at_m.distance(other.growth.centres[0] * size_m));
            1.0 - others.fold(apart_m, f32::min) / apart_m
        };
        let centre_m = communities[index].growth.centres[0] * size_m;
        let score = |it: &&Candidate| {
            it.appeal
                - 0.75 * it.centre_m.distance(centre_m) / apart_m
                - 4.0 * crowding(it.centre_m)
        };
        if (appeal(land, centre_m) <= 2.0 * LEAST_FLATNESS || crowding(centre_m) > 0.0)
            && let Some(best) = candidates
                .iter()
                .max_by(|a, b| score(a).total_cmp(&score(b)))
        {
            let centres = &mut communities[index].growth.centres;
            centres[0] = (best.centre_m / size_m * 1e4).round() / 1e4;
            let chief = centres[0];
            centres.retain(|&centre| centre == chief || land.is_dry(centre * size_m));
        }
    }
}
