//! Fills the land round towns and farms with fields. The world is cut into furlongs on a crooked
//! lattice. Roads, streams and towns cut those further, and what is left is split into strips.

use super::fields::{CropField, SLOPE_RADIUS_M, is_arable};
use crate::generate::land::BuildableLand;
use crate::generate::shapes::{
    Area, Caps, closed, inner_point, outline_area_m2, simplified_outline, smallest_rect, stroke,
};
use crate::generate::ways::WayIndex;
use glam::{IVec2, Vec2};
use rayon::prelude::*;
use std::collections::{BTreeSet, HashMap};
use std::ops::Range;
use std::sync::Arc;
use worldloom_runtime::geometry::{
    Buckets, Changes, HeightField, Key, OrientedRect, noise, polyline,
};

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
const HOLDER_BUCKET_M: f32 = 500.0;

/// A town or a farm, and how far from its centre its fields reach.
#[derive(Clone, Copy, PartialEq)]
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
    /// The indices of those.
    pub built_index: Buckets<usize>,
}

/// The fields of each cell of the lattice, which the next run may keep.
#[derive(Default)]
pub struct Furlongs(HashMap<IVec2, Arc<Furlong>>);

struct Furlong {
    survey: FurlongSurvey,
    /// Each with the index of its holder in the survey.
    fields: Vec<(usize, CropField)>,
}

/// All that a furlong's fields depend on, besides the land.
#[derive(PartialEq)]
struct FurlongSurvey {
    outline: [Vec2; 4],
    holders: Vec<FieldHolder>,
    /// The roads, streams and walls that run through it.
    ways: Vec<Verge>,
    built: Vec<Vec<Vec2>>,
}

#[derive(PartialEq)]
struct Verge {
    line: Vec<Vec2>,
    reach_m: f32,
}

pub struct Parcels {
    pub by_holder: Vec<Vec<CropField>>,
    pub furlongs: Furlongs,
}

/// Lays out the fields. A furlong is taken from `earlier` if nothing in it has changed. `changes`
/// are those of the land, the finished ground and the zones.
pub fn of_holders(
    holders: &[FieldHolder],
    farmland: &Farmland<'_>,
    earlier: Option<&Furlongs>,
    changes: &Changes,
) -> Parcels {
    let land_key = farmland.buildable.land.key.label("furlongs");
    let cells = Vec::from_iter(cells_in_reach(holders).into_iter().map(IVec2::from));
    let index = index_of(holders, farmland.ground.size_m);
    let furlongs: Vec<_> = cells
        .par_iter()
        .map(|&cell| {
            let outline = outline_of(cell, land_key);
            let near = holders_near(&outline, holders, &index);
            let survey = survey(
                outline,
                near.iter().map(|&index| holders[index]).collect(),
                farmland,
            );

            let north_west = outline.into_iter().fold(Vec2::MAX, Vec2::min) - SLOPE_RADIUS_M;
            let south_east = outline.into_iter().fold(Vec2::MIN, Vec2::max) + SLOPE_RADIUS_M;
            let known = earlier.and_then(|earlier| earlier.0.get(&cell));
            if let Some(known) = known.filter(|known| known.survey == survey)
                && !changes.touches([north_west, south_east])
            {
                return (near, known.clone());
            }
            let fields = lay_out(cell, &survey, farmland, land_key);
            (near, Arc::new(Furlong { survey, fields }))
        })
        .collect();

    let mut parcels = Parcels {
        by_holder: vec![Vec::new(); holders.len()],
        furlongs: Furlongs::default(),
    };
    for (cell, (near, furlong)) in cells.into_iter().zip(furlongs) {
        for (holder, field) in &furlong.fields {
            parcels.by_holder[near[*holder]].push(field.clone());
        }
        parcels.furlongs.0.insert(cell, furlong);
    }
    parcels
}

fn cells_in_reach(holders: &[FieldHolder]) -> BTreeSet<[i32; 2]> {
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
    cells
}

fn outline_of(cell: IVec2, land_key: Key) -> [Vec2; 4] {
    [IVec2::ZERO, IVec2::X, IVec2::ONE, IVec2::Y].map(|step| {
        let corner = cell + step;
        let stray = (land_key.cell(corner.x, corner.y).unit_pair() - 0.5) * CROOKEDNESS;
        Vec2::from_angle(LATTICE_TURN_RAD).rotate(corner.as_vec2() + stray) * FURLONG_M
    })
}

fn index_of(holders: &[FieldHolder], size_m: Vec2) -> Buckets<usize> {
    let mut index = Buckets::new(HOLDER_BUCKET_M, size_m.max_element());
    for (number, holder) in holders.iter().enumerate() {
        let reach_m = holder.reach_m * (1.0 + REACH_NOISE);
        index.insert(holder.centre_m, Vec2::splat(reach_m), number);
    }
    index
}

/// Returns the indices of the holders whose fields could reach a furlong.
fn holders_near(
    outline: &[Vec2; 4],
    holders: &[FieldHolder],
    index: &Buckets<usize>,
) -> Vec<usize> {
    let middle_m = outline[0].midpoint(outline[2]);
    let corners_m = outline.iter().map(|corner| corner.distance(middle_m));
    let radius_m = corners_m.fold(0.0, f32::max);
    let could_reach = |holder: FieldHolder| {
        holder.centre_m.distance(middle_m) < radius_m + holder.reach_m * (1.0 + REACH_NOISE)
    };
    let near = index.near(middle_m, Vec2::splat(radius_m + 1.0)).copied();
    let mut near = Vec::from_iter(near.filter(|&index| could_reach(holders[index])));
    near.sort_unstable();
    near.dedup();
    near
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
fn lay_out(
    cell: IVec2,
    survey: &FurlongSurvey,
    farmland: &Farmland<'_>,
    land_key: Key,
) -> Vec<(usize, CropField)> {
    let (outline, holders) = (survey.outline, &survey.holders);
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
    let mut pending = Vec::from_iter(open_ground(survey).into_parts());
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

fn survey(outline: [Vec2; 4], holders: Vec<FieldHolder>, farmland: &Farmland<'_>) -> FurlongSurvey {
    let mut survey = FurlongSurvey {
        outline,
        holders,
        ways: Vec::new(),
        built: Vec::new(),
    };
    let Some(bounds) = OrientedRect::around(outline, Vec2::X) else {
        return survey;
    };
    let mut segments = Vec::from_iter(
        farmland
            .ways
            .near(bounds.centre, bounds.size.length() / 2.0),
    );
    segments.sort_by_key(|segment| (segment.way, segment.start_m.to_bits()));
    segments.dedup_by_key(|segment| (segment.way, segment.start_m.to_bits()));

    for run in segments.chunk_by(|a, b| a.way == b.way && a.ends[1] == b.ends[0]) {
        let line = Vec::from_iter(
            [run[0].ends[0]]
                .into_iter()
                .chain(run.iter().map(|segment| segment.ends[1])),
        );
        let reach_m = run[0].half_width_m + VERGE_M;
        survey.ways.push(Verge { line, reach_m });
    }
    let near = farmland
        .built_index
        .near(bounds.centre, bounds.half_extent());
    for index in BTreeSet::from_iter(near) {
        let (around, outline) = &farmland.built[*index];
        if around.overlaps(&bounds) {
            survey.built.push(outline.clone());
        }
    }
    survey
}

/// Returns a furlong less its headlands, and all that runs through it or stands in it.
fn open_ground(survey: &FurlongSurvey) -> Area {
    let whole = Area::of(&survey.outline).grown(-HEADLAND_M / 2.0);
    let mut taken = Vec::new();
    for verge in &survey.ways {
        taken.extend(stroke(&verge.line, verge.reach_m, Caps::ROUND));
    }
    taken.extend_from_slice(&survey.built);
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
