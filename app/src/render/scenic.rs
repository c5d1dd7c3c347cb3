//! Cameras at eye height in the country: at the edge of a wood, and on a river's bank.

use super::camera::{Camera, EYE_HEIGHT_M};
use super::daylight::Daylight;
use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use std::f32::consts::TAU;
use worldloom_runtime::World;
use worldloom_runtime::catalogue::SpeciesKind;
use worldloom_runtime::world::Viewing;
use worldloom_runtime::world::layout::{River, flat};
use worldloom_runtime::world::plants::{Grower, Patch, Plant, SLOT_M};

/// A wood is looked for on a lattice with this many cells each way, and in this many directions.
const LATTICE_CELLS: usize = 96;
const DIRECTIONS: usize = 8;
/// The distances ahead at which there should be wood.
const WOOD_RANGES_M: [f32; 3] = [20.0, 50.0, 90.0];
/// The trees are counted in this many of the best views.
const SHORTLIST: usize = 200;
/// A plant that hides the view, or shades its foreground, counts as this many against it.
const IN_THE_WAY_COST: i32 = 14;
/// Scrub is no wood, so a lower plant does not count for a view.
const MIN_TREE_M: f32 = 8.0;
/// A rock is far wider than it is tall, and is in the way from this far off.
const ROCK_ROOM_M: f32 = 24.0;
/// The foreground is this far ahead, and a crown's middle this far up its tree.
const FOREGROUND_M: f32 = 7.0;
const CROWN_HEIGHT_SHARE: f32 = 0.6;
/// How much wood at the feet counts against a view, and each unit of slope.
const WOOD_AT_FEET_COST: f32 = 0.4;
const SLOPE_COST: f32 = 3.0;
/// What each metre of a bank or a ditch ahead costs, and what the best light is worth.
const UNEVEN_COST_PER_M: f32 = 0.15;
const SIDELIGHT_WORTH: f32 = 0.5;
const WOOD_SIGHT_M: f32 = 30.0;
const WOOD_TARGET_HEIGHT_M: f32 = 4.0;
/// The eye moves up to this many metres to get clear of trunks.
const SIDESTEP_M: i32 = 3;

/// The eye stands this far back from the water, and looks this far upstream.
const BANK_M: f32 = 1.5;
const RIVER_SIGHT_M: f32 = 40.0;
/// A river that is wider than this makes no better a view.
const BEST_WIDTH_M: f32 = 14.0;
const RIVER_LIGHT_WORTH: f32 = 0.2;
/// A bank that is higher than this hides the water.
const MAX_BANK_HEIGHT_M: f32 = 3.0;
/// A lower one still hides some, and costs this much for each metre.
const BANK_COST_PER_M: f32 = 0.4;
/// Water that climbs ahead looks like a hill.
const CLIMB_COST_PER_M: f32 = 0.6;
const BRIDGE_WORTH: f32 = 0.02;
/// A nearer bridge would fill the picture.
const BRIDGE_MARGIN_M: f32 = 28.0;
/// A view keeps this far from a town's rim, and this high over the sea, if it can.
const TOWN_MARGIN_M: f32 = 80.0;
const ABOVE_SEA_M: f32 = 1.5;

impl Camera {
    /// Returns a camera that looks into the thickest wood on level ground, if there is any wood.
    pub fn in_wood(world: &World) -> Option<Self> {
        let ground = &world.parts.ground;
        let wood_at = |at_m: Vec2| world.parts.cover.channels(at_m / ground.size_m)[1];
        let mut candidates = Vec::new();
        for cell in 0..LATTICE_CELLS * LATTICE_CELLS {
            let lattice = Vec2::new((cell % LATTICE_CELLS) as f32, (cell / LATTICE_CELLS) as f32);
            let at_m = (lattice + 0.5) / LATTICE_CELLS as f32 * ground.size_m;
            if ground.height_at(at_m) <= world.water_level_m(at_m) + ABOVE_SEA_M
                || is_near_town(world, at_m)
            {
                continue;
            }
            let cost = WOOD_AT_FEET_COST * wood_at(at_m)
                + SLOPE_COST
                    * [SLOT_M, WOOD_SIGHT_M]
                        .map(|reach_m| ground.gradient(at_m, reach_m).length())
                        .iter()
                        .sum::<f32>();
            for direction in 0..DIRECTIONS {
                let forward = Vec2::from_angle(TAU * direction as f32 / DIRECTIONS as f32);
                let ahead = WOOD_RANGES_M.map(|range_m| wood_at(at_m + forward * range_m));
                let wood = ahead.into_iter().fold(1.0, f32::min);
                if wood > 0.0 {
                    let worth = wood + SIDELIGHT_WORTH * sidelight(world, forward)
                        - cost
                        - UNEVEN_COST_PER_M * unevenness_m(world, at_m, forward);
                    candidates.push((worth, at_m, forward));
                }
            }
        }

        // The map says where a wood could be, but a field or a road may lie there.
        candidates.sort_by(|(a, ..), (b, ..)| b.total_cmp(a));
        let shortlist = candidates.iter().step_by(DIRECTIONS - 1).take(SHORTLIST);
        let (at_m, forward) = shortlist
            .map(|&(_, at_m, forward)| (clear_of_plants(world, at_m), forward))
            .max_by_key(|&(at_m, forward)| outlook(world, at_m, forward))?;
        let target =
            ground.point_at(at_m + forward * WOOD_SIGHT_M) + Vec3::Y * WOOD_TARGET_HEIGHT_M;
        Some(Self::looking(
            ground.point_at(at_m) + Vec3::Y * EYE_HEIGHT_M,
            target,
        ))
    }

    /// Returns a camera that looks up a wide river in open country, if there is any river.
    pub fn by_river(world: &World) -> Option<Self> {
        let rivers = world.parts.layout.rivers.iter();
        let views = rivers.flat_map(|river| {
            (0..river.points.len()).flat_map(move |index| {
                [1.0, -1.0]
                    .into_iter()
                    .filter_map(move |side| river_view(world, river, index, side))
            })
        });
        let (camera, _) = views.max_by(|(_, a), (_, b)| a.total_cmp(b))?;
        Some(camera)
    }
}

/// Returns the view upstream from one `side`, 1 or -1, of a river's point, and how good it is.
fn river_view(world: &World, river: &River, index: usize, side: f32) -> Option<(Camera, f32)> {
    let here = Vec3::from(river.points[index]);
    let is_in_sight = |point: &[f32; 3]| flat(*point).distance(here.xz()) < RIVER_SIGHT_M;
    let upstream = river.points[..index]
        .iter()
        .rposition(|point| !is_in_sight(point))?;
    if river.is_in_lake(index) || river.is_in_lake(upstream) {
        return None;
    }

    let width_m = *river.widths_m.get(index)?;
    let across = (here.xz() - flat(river.points[index - 1]))
        .normalize_or(Vec2::X)
        .perp()
        * side;
    let bank = world
        .parts
        .ground
        .point_at(here.xz() + across * (width_m / 2.0 + BANK_M));
    let eye = bank.with_y(bank.y.max(here.y) + EYE_HEIGHT_M);
    let target = Vec3::from(river.points[upstream]) + Vec3::Y * EYE_HEIGHT_M / 2.0;

    let faults = [
        is_near_town(world, here.xz()),
        is_near_bridge(world, here.xz()),
        here.y < world.sea_level_m() + ABOVE_SEA_M,
        bank.y > here.y + MAX_BANK_HEIGHT_M,
    ];
    let ahead_m = eye.xz().move_towards(target.xz(), FOREGROUND_M);
    let rise_m = world.parts.ground.height_at(ahead_m).max(bank.y) - here.y;
    let fault_count = faults.into_iter().filter(|&is_fault| is_fault).count();
    Some((
        Camera::looking(eye, target),
        (width_m / BEST_WIDTH_M).min(1.0)
            + RIVER_LIGHT_WORTH * sidelight(world, (target - eye).xz().normalize_or_zero())
            + BRIDGE_WORTH * f32::from(is_near_bridge(world, target.xz()))
            - CLIMB_COST_PER_M * (target.y - EYE_HEIGHT_M / 2.0 - here.y)
            - BANK_COST_PER_M * rise_m.max(0.0)
            - fault_count as f32,
    ))
}

/// Returns 1 for a view that has the sun at its side and a little behind, and less for any other.
pub(super) fn sidelight(world: &World, forward: Vec2) -> f32 {
    const BEST_COSINE: f32 = -0.2;
    let to_sun = Daylight::at(world.config.viewing.hour)
        .to_sun
        .xz()
        .normalize();
    1.0 - (forward.dot(to_sun) - BEST_COSINE).abs()
}

/// Returns how far the ground ahead rises or falls from the ground at the feet, at most.
fn unevenness_m(world: &World, at_m: Vec2, forward: Vec2) -> f32 {
    let ground = &world.parts.ground;
    let mut most_m: f32 = 0.0;
    for direction in [
        forward,
        forward + forward.perp() / 2.0,
        forward - forward.perp() / 2.0,
    ] {
        for range_m in [SLOT_M, WOOD_SIGHT_M] {
            let rise_m = ground.height_at(at_m + direction * range_m) - ground.height_at(at_m);
            most_m = most_m.max(rise_m.abs());
        }
    }
    most_m
}

fn is_near_town(world: &World, at_m: Vec2) -> bool {
    let mut towns = world.parts.layout.towns.iter();
    towns.any(|town| flat(town.centre).distance(at_m) < town.radius_m + TOWN_MARGIN_M)
}

fn is_near_bridge(world: &World, at_m: Vec2) -> bool {
    let mut ends = world
        .parts
        .layout
        .bridges
        .iter()
        .flat_map(|bridge| bridge.points);
    ends.any(|end| flat(end).distance(at_m) < BRIDGE_MARGIN_M)
}

fn plants_around(world: &World, at_m: Vec2, reach_m: f32) -> Vec<Plant> {
    let reach_slots = (reach_m / SLOT_M).ceil() as i32;
    Grower::new(world).grow(Patch {
        first: (at_m / SLOT_M).as_ivec2() - reach_slots,
        side: 2 * reach_slots + 1,
        stride: 1,
        has_undergrowth: true,
    })
}

/// Counts the trees within 45 degrees of straight ahead, less those that stand in the way.
fn outlook(world: &World, at_m: Vec2, forward: Vec2) -> i32 {
    let mut fields = world.parts.layout.fields.iter();
    if fields.any(|field| {
        field
            .outline
            .iter()
            .any(|&corner| at_m.distance(corner.into()) < WOOD_SIGHT_M)
    }) {
        return i32::MIN;
    }
    let is_by_water = world.parts.layout.rivers.iter().any(|river| {
        let mut points = river.points.iter();
        points.any(|&point| at_m.distance(flat(point)) < BEST_WIDTH_M)
    });
    if is_by_water {
        return i32::MIN;
    }
    let to_sun = Daylight::at(Viewing::DEFAULT.hour).to_sun;
    let foreground_m = at_m + forward * FOREGROUND_M;
    let mut score = 0;
    for plant in plants_around(world, at_m, WOOD_RANGES_M[1]) {
        let offset_m = plant.position.xz() - at_m;
        let crown_m = CROWN_HEIGHT_SHARE * plant.height_m;
        let shadow_m = plant.position.xz() - to_sun.xz() / to_sun.y * crown_m;
        if shadow_m.distance(foreground_m) < crown_m {
            score -= IN_THE_WAY_COST;
        }
        if offset_m.dot(forward) > offset_m.perp_dot(forward).abs() {
            let is_rock = world.config.catalogue.species[plant.species].kind == SpeciesKind::Rock;
            let room_m = if is_rock {
                ROCK_ROOM_M
            } else {
                plant.height_m.max(SLOT_M)
            };
            score += if offset_m.length() < room_m {
                -IN_THE_WAY_COST
            } else {
                i32::from(plant.height_m > MIN_TREE_M)
            };
        }
    }
    score
}

/// Returns the place near `at_m` that is farthest from every plant.
fn clear_of_plants(world: &World, at_m: Vec2) -> Vec2 {
    let plants = plants_around(world, at_m, 2.0 * SLOT_M);
    let room_m = |place: &Vec2| {
        let distances_m = plants
            .iter()
            .map(|plant| plant.position.xz().distance(*place));
        distances_m.fold(f32::MAX, f32::min)
    };
    let steps = -SIDESTEP_M..=SIDESTEP_M;
    let places = steps.clone().flat_map(|z| {
        steps
            .clone()
            .map(move |x| at_m + IVec2::new(x, z).as_vec2())
    });
    places
        .max_by(|a, b| room_m(a).total_cmp(&room_m(b)))
        .unwrap_or(at_m)
}
