//! Builds a town's waterfront: embankments along its rivers, and in its docks a dredged basin with
//! quays, piers, moorings and what stands on a wharf.

use super::furniture::prop;
use crate::generate::shapes::{offset_line, segment_distance, simplified};
use crate::generate::towns::brief::TownBrief;
use crate::generate::towns::planning::TownDraft;
use crate::generate::towns::terrain_view::TerrainView;
use crate::generate::ways::{WayIndex, strips};
use crate::project::{PlannedProp, PlannedStreet, Quay, Roadway, StreetPlan, StreetRole, TownPlan};
use glam::Vec2;
use worldloom_runtime::catalogue::{DistrictKind, Place};
use worldloom_runtime::geometry::{OrientedRect, Region, polyline};
use worldloom_runtime::world::layout::StreetKind;

const STATION_M: f32 = 4.0;
const MIN_STATIONS: usize = 4;
const PROBE_STEP_M: f32 = 1.0;
/// A quay reaches this far at most, and this far over the water's edge.
const MAX_QUAY_WIDTH_M: f32 = 17.0;
const OVERHANG_M: f32 = 1.0;
/// Two quays would all but cover a narrower stream, so it keeps its banks.
const MIN_WATER_WIDTH_M: f32 = 8.0;
/// A street that stands higher than this above the water has no quay.
const MAX_QUAY_HEIGHT_M: f32 = 7.0;
/// A quay is broken where its street turns more sharply than this, or it would fold.
const MAX_TURN_COSINE: f32 = 0.88;
/// Its district is the one that lies this far inland of its street.
const DISTRICT_PROBE_M: f32 = 8.0;

/// Docks on the sea have a quay of this width, and dredge a beach of up to this width before it.
const DOCK_WIDTH_M: f32 = 11.0;
const MAX_BEACH_M: f32 = 70.0;
const DREDGED_DEPTH_M: f32 = 3.5;
/// Dredging goes on this far past the old shore, into deeper water.
const DREDGING_OVERRUN_M: f32 = 24.0;

const WHARF_STEP_M: f32 = 9.0;
/// Of the places along a wharf, one in this many has a pier, and the one halfway between two a
/// boat.
const PIER_EVERY: usize = 4;
const PIER_WIDTH_M: f32 = 3.6;
const PIER_LENGTH_M: [f32; 2] = [20.0, 34.0];
/// There must be water this far beyond a pier, for boats to reach it.
const FAIRWAY_M: f32 = 14.0;
const MOORING_SIZE_M: Vec2 = Vec2::new(6.0, 17.0);
const MIN_MOORING_DEPTH_M: f32 = 0.8;
/// What stands on a wharf stands this far from its face.
const WHARF_INSET_M: f32 = 2.4;
/// A narrower embankment has no room for anything.
const MIN_PROMENADE_WIDTH_M: f32 = 3.5;
/// The room that a small boat takes beside a quay, and the share of the places that have one.
const BOAT_SIZE_M: Vec2 = Vec2::new(2.4, 6.4);
const BOAT_DRAUGHT_M: f32 = 0.25;
const BOAT_SHARE: f32 = 0.45;
const JETTY_WIDTH_M: f32 = 3.2;

/// A point on the water side of a quay's street.
struct Station<'a> {
    kerb_m: Vec2,
    outward: Vec2,
    /// The distance to the water, and its level.
    reach_m: f32,
    water_m: f32,
    district: &'a DistrictKind,
    is_dredged: bool,
}

pub fn add(
    draft: &mut TownDraft<'_>,
    brief: &TownBrief,
    streets: &StreetPlan,
    view: &TerrainView<'_>,
) {
    let paving = WayIndex::of(&draft.plan.streets, 2.0 * draft.plan.rim_m());
    for street in streets
        .streets
        .iter()
        .filter(|street| street.role == StreetRole::Quay)
    {
        let stations = stations(draft, brief, street, &paving, view);
        let belong_together = |a: &Station<'_>, b: &Station<'_>| {
            a.kerb_m.distance(b.kerb_m) < 1.6 * STATION_M
                && a.outward.dot(b.outward) > MAX_TURN_COSINE
                && a.is_dredged == b.is_dredged
        };
        for run in stations
            .chunk_by(belong_together)
            .filter(|run| run.len() >= MIN_STATIONS)
        {
            add_quay(draft, run);
        }
    }
    if let Some([start_m, end_m]) = streets.jetty
        && paving.near(start_m, 0.0).next().is_some()
        && is_afloat(draft, end_m, 0.0)
        && view.is_open(end_m)
    {
        let water_m = view.land().water_level_m(end_m);
        draft.plan.jetty = Some(landing(draft, vec![start_m, end_m], JETTY_WIDTH_M, water_m));
    }
    clear_landings(&mut draft.plan);
}

/// Removes the boats and the things on a wharf that a pier or the jetty runs into.
fn clear_landings(plan: &mut TownPlan) {
    let decks = Vec::from_iter(
        plan.landings()
            .flat_map(|landing| strips(&landing.points, landing.width_m)),
    );
    plan.props.retain(|prop| {
        let is_boat = prop.generator == Place::Mooring.name();
        let size = if is_boat {
            MOORING_SIZE_M
        } else {
            Vec2::splat(WHARF_INSET_M)
        };
        let footprint = OrientedRect {
            centre: prop.at_m,
            facing: prop.facing,
            size,
        };
        prop.height_m.is_none() || !decks.iter().any(|deck| deck.overlaps(&footprint))
    });
}

fn landing(draft: &TownDraft<'_>, points: Vec<Vec2>, width_m: f32, water_m: f32) -> Roadway {
    let Vec2 { x, y } = points[0].abs();
    Roadway {
        id: format!("{}-j{x:.0}-{y:.0}", draft.plot.id),
        kind: StreetKind::Access,
        width_m,
        points,
        water_m: Some(water_m),
    }
}

/// Returns the points of a street that can have a quay.
fn stations<'a>(
    draft: &TownDraft<'_>,
    brief: &'a TownBrief,
    street: &PlannedStreet,
    paving: &WayIndex,
    view: &TerrainView<'_>,
) -> Vec<Station<'a>> {
    let land = view.land();
    let kerb = polyline::subdivided(
        &offset_line(&street.points, -street.width_m / 2.0),
        STATION_M,
    );
    // The map of distances to water is too coarse to hold a stream's banks.
    let is_water =
        |at_m: Vec2| land.is_in_still_water(at_m) || land.waters.nearest_river(at_m, 0.0).is_some();
    let mut stations = Vec::new();
    for (index, &kerb_m) in kerb.iter().enumerate() {
        let outward = -(kerb[(index + 2).min(kerb.len() - 1)] - kerb[index.saturating_sub(2)])
            .normalize_or_zero()
            .perp();
        let out = |distance_m: f32| kerb_m + outward * distance_m;
        let mut distances_m =
            (1..(MAX_BEACH_M / PROBE_STEP_M) as usize).map(|step| step as f32 * PROBE_STEP_M);
        let Some(reach_m) = distances_m.find(|&distance_m| is_water(out(distance_m))) else {
            continue;
        };
        let river = land
            .waters
            .nearest_river(out(reach_m), STATION_M)
            .filter(|_| !land.is_in_still_water(out(reach_m)));
        let water_m = river.map_or(land.water_level_m(out(reach_m)), |river| river.surface_m);
        let district = brief.kind_at(
            &draft.plan.districts,
            out(-street.width_m - DISTRICT_PROBE_M),
        );
        let is_dredged =
            !district.wharf.is_empty() && river.is_none() && water_m == land.sea_level_m;

        let deck = [0.35, 0.7, 1.0]
            .map(|share| out(share * reach_m.clamp(DOCK_WIDTH_M / 2.0, MAX_QUAY_WIDTH_M)));
        let is_clear = |&at_m: &Vec2| {
            view.is_open(at_m)
                && paving.near(at_m, 1.0).next().is_none()
                && !draft.solid.overlaps(&OrientedRect::square(at_m, 1.0))
        };
        let is_fit = (is_dredged || reach_m < MAX_QUAY_WIDTH_M)
            && is_water(out(reach_m + MIN_WATER_WIDTH_M))
            && draft.height_m(kerb_m) - water_m < MAX_QUAY_HEIGHT_M
            && paving
                .near(out(-1.0), 0.0)
                .any(|segment| draft.plan.streets[segment.way].water_m.is_none())
            && deck.iter().all(is_clear);
        if is_fit {
            stations.push(Station {
                kerb_m,
                outward,
                reach_m,
                water_m,
                district,
                is_dredged,
            });
        }
    }
    stations
}

fn add_quay(draft: &mut TownDraft<'_>, run: &[Station<'_>]) {
    let mut reaches_m = Vec::from_iter(run.iter().map(|station| station.reach_m));
    reaches_m.sort_by(f32::total_cmp);
    let quay = Quay {
        points: simplified(
            &Vec::from_iter(run.iter().map(|station| station.kerb_m)),
            0.05,
        ),
        width_m: if run[0].is_dredged {
            DOCK_WIDTH_M
        } else {
            reaches_m[reaches_m.len() / 2] + OVERHANG_M
        },
        water_m: run
            .iter()
            .map(|station| station.water_m)
            .fold(f32::MAX, f32::min),
    };
    for station in run.iter().filter(|station| station.is_dredged) {
        dredge(draft, station);
    }

    let stride = (WHARF_STEP_M / STATION_M).round() as usize;
    for (place, station) in run.iter().skip(1).step_by(stride).enumerate() {
        let has_pier = !station.district.wharf.is_empty()
            && place % PIER_EVERY == 1
            && try_pier(draft, &quay, station);
        if !has_pier {
            furnish(draft, &quay, station, place);
            tie_up_boat(draft, &quay, station);
        }
    }
    draft.plan.quays.push(quay);
}

/// Lowers the ground before a station, from the quay's face out to deep water.
fn dredge(draft: &mut TownDraft<'_>, station: &Station<'_>) {
    let ends = [
        DOCK_WIDTH_M - 1.0,
        station.reach_m.max(DOCK_WIDTH_M) + DREDGING_OVERRUN_M,
    ]
    .map(|out_m| station.kerb_m + station.outward * out_m);
    let basin = OrientedRect::along(ends[0], ends[1], 2.0 * STATION_M);
    let ground = &draft.plan.ground;
    let corners = [-1.0, 1.0].map(|side| {
        (basin.centre + side * basin.half_extent() - ground.origin_m) / ground.field.size_m
    });
    let cell_m = ground.field.cell_m();
    for (x, z) in Region::between(corners, ground.field.heights_m.size()).samples() {
        let at_m = draft.plan.ground.origin_m + Vec2::new(x as f32, z as f32) * cell_m;
        // Lowering a sample tilts the cells round it, so none may be next to anything built.
        let is_clear = !draft
            .occupied
            .overlaps(&OrientedRect::square(at_m, 2.0 * cell_m.max_element()));
        if basin.contains(at_m) && is_clear {
            let height_m = &mut draft.plan.ground.field.heights_m[(x, z)];
            *height_m = height_m.min(station.water_m - DREDGED_DEPTH_M);
        }
    }
}

fn is_afloat(draft: &TownDraft<'_>, at_m: Vec2, depth_m: f32) -> bool {
    let land = draft.land();
    let bed_m = if draft.plan.contains(at_m) {
        draft.height_m(at_m)
    } else {
        land.field.height_at(at_m)
    };
    land.field.contains(at_m) && bed_m + depth_m < land.water_level_m(at_m)
}

fn try_pier(draft: &mut TownDraft<'_>, quay: &Quay, station: &Station<'_>) -> bool {
    let key = draft
        .plot
        .key
        .cell(station.kerb_m.x as i32, station.kerb_m.y as i32);
    let length_m = key.between(PIER_LENGTH_M[0], PIER_LENGTH_M[1]);
    let out = |distance_m: f32| station.kerb_m + station.outward * (quay.width_m + distance_m);
    let has_water = [0.4 * length_m, length_m, length_m + FAIRWAY_M]
        .into_iter()
        .all(|distance_m| is_afloat(draft, out(distance_m), 0.0));
    let is_apart = draft.plan.piers.iter().all(|pier| {
        segment_distance([pier.points[1], pier.points[2]], [out(0.0), out(length_m)])
            > MOORING_SIZE_M.y
    });
    if has_water && is_apart {
        let pier = landing(
            draft,
            vec![station.kerb_m, out(0.0), out(length_m)],
            PIER_WIDTH_M,
            quay.water_m,
        );
        draft.plan.piers.push(pier);
    }
    has_water && is_apart
}

/// Stands one of the district's things at a place on its wharf, and at some moors a boat.
fn furnish(draft: &mut TownDraft<'_>, quay: &Quay, station: &Station<'_>, place: usize) {
    let Station {
        kerb_m,
        outward,
        district,
        ..
    } = *station;
    let level_m = quay.level_m(kerb_m, outward, |at_m| draft.height_m(at_m));
    let is_wharf = !district.wharf.is_empty();
    let generators = if is_wharf {
        &district.wharf
    } else {
        &district.promenade
    };
    if generators.is_empty() || (!is_wharf && quay.width_m < MIN_PROMENADE_WIDTH_M) {
        return;
    }
    let generator = &generators[place % generators.len()];
    let standing = prop(
        &draft.plot.id,
        generator,
        kerb_m + outward * (quay.width_m - WHARF_INSET_M),
        outward,
    );
    draft.plan.props.push(PlannedProp {
        height_m: Some(level_m),
        ..standing
    });

    let berth = OrientedRect {
        centre: kerb_m + outward * (quay.width_m + MOORING_SIZE_M.x),
        facing: outward.perp(),
        size: MOORING_SIZE_M,
    };
    if is_wharf
        && place % PIER_EVERY == 3
        && berth
            .corners()
            .into_iter()
            .all(|corner| is_afloat(draft, corner, MIN_MOORING_DEPTH_M))
    {
        let boat = prop(
            &draft.plot.id,
            Place::Mooring.name(),
            berth.centre,
            berth.facing,
        );
        draft.plan.props.push(PlannedProp {
            height_m: Some(quay.water_m),
            ..boat
        });
    }
}

/// At some places, lays one of the district's small boats along the quay's face.
fn tie_up_boat(draft: &mut TownDraft<'_>, quay: &Quay, station: &Station<'_>) {
    let berth = OrientedRect {
        centre: station.kerb_m + station.outward * (quay.width_m + BOAT_SIZE_M.x * 0.75),
        facing: station.outward.perp(),
        size: BOAT_SIZE_M,
    };
    let key = draft
        .plot
        .key
        .label("boat")
        .cell(berth.centre.x as i32, berth.centre.y as i32);
    let is_deep = |&at_m: &Vec2| {
        draft.plan.contains(at_m) && draft.height_m(at_m) + BOAT_DRAUGHT_M < station.water_m
    };
    let mut bridges = draft
        .plan
        .streets
        .iter()
        .filter(|street| street.water_m.is_some());
    let is_by_a_bridge = bridges.any(|bridge| {
        polyline::distance_to(&bridge.points, berth.centre) < bridge.width_m / 2.0 + BOAT_SIZE_M.y
    });
    let boats = &station.district.boats;
    if let Some(generator) = boats.get(key.label("which").below(boats.len()))
        && key.unit() < BOAT_SHARE
        && !is_by_a_bridge
        && berth.corners().iter().all(is_deep)
    {
        let boat = prop(&draft.plot.id, generator, berth.centre, berth.facing);
        draft.plan.props.push(PlannedProp {
            height_m: Some(station.water_m),
            ..boat
        });
    }
}
