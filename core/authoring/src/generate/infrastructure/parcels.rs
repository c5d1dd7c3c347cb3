//! Fills the land round towns and farms with fields. The world is cut into furlongs on a crooked
//! lattice. Roads, streams and towns cut those further, and what is left is split into strips.

use super::fields::{CropField, is_arable};
use crate::generate::land::BuildableLand;
use crate::generate::shapes::{
    Area, Caps, closed, inner_point, outline_area_m2, simplified_outline, smallest_rect, stroke,
};
use crate::generate::ways::WayIndex;
use glam::{IVec2, Vec2};
use rayon::prelude::*;
use std::collections::BTreeSet;
use std::ops::Range;
use worldloom_runtime::geometry::{HeightField, Key, OrientedRect, noise, polyline};

const FURLONG_M: f32 = 150.0;
/// How far a corner of the lattice strays, against a furlong's side.
const CROOKEDNESS: f32 = 0.55;
/// The lattice is turned off the world's axes by this angle.
const LATTICE_TURN_RAD: f32 = 0.45;
/// Noise varies how far a holder's fields reach, by up to about this factor.
const REACH_NOISE: f32 = 0.5;
const REACH_WAVELENGTH_M: f32 = 220.0;
/// The unsown ground between two fields, and beside a road or a stream.
const HEADLAND_M: f32 = 2.6;
const VERGE_M: f32 = 1.8;
/// A furlong is split into fields of about one size, which is drawn from this range.
const AREA_M2: Range<f32> = 1800.0..6000.0;
/// A field is split along its length while it is wider than this, and across it after that.
const STRIP_WIDTH_M: f32 = 46.0;
const MAX_LENGTH_M: f32 = 130.0;
/// A field with ground that cannot be ploughed is halved, down to this size, and then left out.
const MIN_HALVED_M2: f32 = 800.0;
const MIN_AREA_M2: f32 = 260.0;
const MIN_WIDTH_M: f32 = 9.0;
const PROBE_STEP_M: f32 = 10.0;
const TOLERANCE_M: f32 = 0.7;
const CUT_SPREAD: f32 = 0.24;

/// A town or a farm, and how far from its centre its fields reach.
pub struct FieldHolder {
    pub centre_m: Vec2,
    pub reach_m: f32,
}

/// The land, and all on it that fields go round.
pub struct Farmland<'a> {
    pub buildable: BuildableLand<'a>,
    pub ground: &'a HeightField,
    pub ways: WayIndex,
    /// The outlines of towns, sites and placed buildings, each with the rectangle round it.
    pub built: Vec<(OrientedRect, Vec<Vec2>)>,
}

/// Returns each holder's fields.
pub fn of_holders(holders: &[FieldHolder], farmland: &Farmland<'_>) -> Vec<Vec<CropField>> {
    let unturn = Vec2::from_angle(-LATTICE_TURN_RAD);
    let mut cells = BTreeSet::new();
    for holder in holders.iter().filter(|holder| holder.reach_m > 0.0) {
        let middle = unturn.rotate(holder.centre_m) / FURLONG_M;
        let reach = holder.reach_m * (1.0 + REACH_NOISE) / FURLONG_M + 1.0;
        let (first, last) = (
            (middle - reach).floor().as_ivec2(),
            (middle + reach).floor().as_ivec2(),
        );
        for z in first.y..=last.y {
            cells.extend(
                (first.x..=last.x)
                    .map(|x| [x, z])
                    .filter(|&cell| IVec2::from(cell).as_vec2().distance(middle - 0.5) < reach),
            );
        }
    }

    let furlongs: Vec<_> = Vec::from_iter(cells)
        .into_par_iter()
        .map(|cell| furlong(cell.into(), holders, farmland))
        .collect();
    let mut fields = vec![Vec::new(); holders.len()];
    for (holder, field) in furlongs.into_iter().flatten() {
        fields[holder].push(field);
    }
    fields
}

/// Returns the holder whose fields reach a position best, if any do.
fn holder_at(at_m: Vec2, holders: &[FieldHolder], key: Key) -> Option<usize> {
    let stretch = 1.0 + REACH_NOISE * noise::gradient(key, at_m / REACH_WAVELENGTH_M);
    let outwardness =
        |&holder: &usize| at_m.distance(holders[holder].centre_m) / holders[holder].reach_m;
    (0..holders.len())
        .filter(|holder| outwardness(holder) < stretch)
        .min_by(|a, b| outwardness(a).total_cmp(&outwardness(b)))
}

/// Returns the fields of one cell of the lattice, each with the index of its holder.
fn furlong(
    cell: IVec2,
    holders: &[FieldHolder],
    farmland: &Farmland<'_>,
) -> Vec<(usize, CropField)> {
    let land_key = farmland.buildable.land.key.label("furlongs");
    let outline = [IVec2::ZERO, IVec2::X, IVec2::ONE, IVec2::Y].map(|step| {
        let corner = cell + step;
        let stray = (land_key.cell(corner.x, corner.y).unit_pair() - 0.5) * CROOKEDNESS;
        Vec2::from_angle(LATTICE_TURN_RAD).rotate(corner.as_vec2() + stray) * FURLONG_M
    });
    let middle_m = outline[0].midpoint(outline[2]);
    let mut probes = polyline::subdivided(&closed(&outline), FURLONG_M / 2.0)
        .into_iter()
        .chain([middle_m]);
    if !probes.any(|at_m| {
        is_arable(farmland.buildable, farmland.ground, at_m)
            && holder_at(at_m, holders, land_key).is_some()
    }) {
        return Vec::new();
    }

    let key = land_key.label("fields").cell(cell.x, cell.y);
    let wanted_m2 = key.between(AREA_M2.start, AREA_M2.end);
    let mut pending = Vec::from_iter(open_ground(&outline, farmland).into_parts());
    let mut fields = Vec::new();
    while let Some(part) = pending.pop() {
        let outline = simplified_outline(&part.outline(), TOLERANCE_M);
        let area_m2 = outline_area_m2(&outline);
        let Some(bounds) = smallest_rect(&outline)
            .filter(|bounds| area_m2 > MIN_AREA_M2 && area_m2 / bounds.size.y > MIN_WIDTH_M)
        else {
            continue;
        };
        let inner_m = inner_point(&outline);
        let key = key.cell(inner_m.x as i32, inner_m.y as i32);
        if area_m2 > wanted_m2 || bounds.size.y > MAX_LENGTH_M {
            pending.extend(halves(&part, &bounds, bounds.size.x > STRIP_WIDTH_M, key));
        } else if let Some(holder) = holder_at(inner_m, holders, land_key) {
            if part.rings().count() == 1 && is_all_arable(&outline, inner_m, farmland) {
                fields.push((
                    holder,
                    CropField {
                        outline: bounds,
                        corners: outline,
                        key,
                    },
                ));
            } else if area_m2 > MIN_HALVED_M2 {
                pending.extend(halves(&part, &bounds, false, key));
            }
        }
    }
    fields
}

/// Returns a furlong less its headlands, and all that runs through it or stands in it.
fn open_ground(furlong: &[Vec2; 4], farmland: &Farmland<'_>) -> Area {
    let whole = Area::of(furlong).grown(-HEADLAND_M / 2.0);
    let Some(bounds) = OrientedRect::around(*furlong, Vec2::X) else {
        return whole;
    };
    let mut segments = Vec::from_iter(
        farmland
            .ways
            .near(bounds.centre, bounds.size.length() / 2.0),
    );
    segments.sort_by_key(|segment| (segment.way, segment.start_m.to_bits()));
    segments.dedup_by_key(|segment| (segment.way, segment.start_m.to_bits()));

    let mut taken = Vec::new();
    for run in segments.chunk_by(|a, b| a.way == b.way && a.ends[1] == b.ends[0]) {
        let line = Vec::from_iter(
            [run[0].ends[0]]
                .into_iter()
                .chain(run.iter().map(|segment| segment.ends[1])),
        );
        taken.extend(stroke(&line, run[0].half_width_m + VERGE_M, Caps::ROUND));
    }
    let built = farmland
        .built
        .iter()
        .filter(|(around, _)| around.overlaps(&bounds));
    taken.extend(built.map(|(_, outline)| outline.clone()));
    if taken.is_empty() {
        return whole;
    }
    whole
        .without(&Area::of_all(taken))
        .without_slivers(MIN_WIDTH_M)
}

/// Splits a field with a headland, along its length or across it.
fn halves(field: &Area, bounds: &OrientedRect, is_lengthwise: bool, key: Key) -> Vec<Area> {
    let through_m = bounds.point((key.unit_pair() - 0.5) * CUT_SPREAD * bounds.size);
    let reach = if is_lengthwise {
        bounds.facing
    } else {
        bounds.right()
    } * bounds.size.length();
    let headland = OrientedRect::along(through_m - reach, through_m + reach, HEADLAND_M);
    field
        .without(&Area::of(&headland.corners()))
        .into_parts()
        .collect()
}

fn is_all_arable(outline: &[Vec2], inner_m: Vec2, farmland: &Farmland<'_>) -> bool {
    let edge = polyline::subdivided(&closed(outline), PROBE_STEP_M);
    let mut probes = edge
        .iter()
        .flat_map(|&at_m| [at_m, at_m.midpoint(inner_m)])
        .chain([inner_m]);
    probes.all(|at_m| is_arable(farmland.buildable, farmland.ground, at_m))
}
