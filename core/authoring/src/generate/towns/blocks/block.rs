//! One block, as its ground is handed out to houses and yards.

use super::frontage::{self, Frontage};
use super::{Surroundings, walls};
use crate::generate::shapes::{Area, closed, crossing, inner_point, simplified_outline};
use crate::project::{Lot, Yard};
use glam::Vec2;
use worldloom_runtime::catalogue::DistrictKind;
use worldloom_runtime::geometry::{Key, OrientedRect, Ramp, polyline};

/// Rounding leaves corners that stray less than this from a straight edge.
const TOLERANCE_M: f32 = 0.03;
/// No plot reaches this far out of its block.
const SURROUND_M: f32 = 300.0;
/// A lot's centrality is the product of these, so it is 1 only in the middle of a large town. The
/// first goes by its distance from the centre, in radii.
const CENTRALITY_BY_DISTANCE: Ramp = Ramp::new(1.15, 0.1);
const CENTRALITY_BY_RADIUS_M: Ramp = Ramp::new(30.0, 200.0);
/// A lot's id is the position of the point this far inside its door.
const ID_DEPTH_M: f32 = 1.5;
const STREET_SEARCH_M: f32 = 45.0;

/// Ground that a house or a yard has.
struct Claim {
    area: Area,
    outline: Vec<Vec2>,
    min: Vec2,
    max: Vec2,
}

/// What lies straight across a block from a frontage.
pub struct FarSide {
    pub distance_m: f32,
    pub is_a_frontage: bool,
}

pub struct Block {
    pub area: Area,
    /// Those on squares and wide streets come first, so that their houses take the corners.
    pub frontages: Vec<Frontage>,
    /// Its source of randomness, which differs once it has been regrown.
    key: Key,
    sides: Vec<[Vec2; 2]>,
    outside: Area,
    claims: Vec<Claim>,
    pub lots: Vec<Lot>,
    pub yards: Vec<Yard>,
}

fn bounds(outline: &[Vec2]) -> (Vec2, Vec2) {
    outline
        .iter()
        .fold((Vec2::MAX, Vec2::MIN), |(min, max), &corner| {
            (min.min(corner), max.max(corner))
        })
}

impl Block {
    pub fn new(area: Area, town: &Surroundings<'_>) -> Self {
        let rings = Vec::from_iter(
            area.rings()
                .map(|ring| simplified_outline(&ring, TOLERANCE_M)),
        );
        let mut frontages =
            Vec::from_iter(rings.iter().flat_map(|ring| frontage::all_of(ring, town)));
        frontages.sort_by(|a, b| {
            b.street_width_m
                .total_cmp(&a.street_width_m)
                .then(b.length_m.total_cmp(&a.length_m))
        });

        let outline = area.outline();
        let inner_m = inner_point(&outline);
        let regrown = town
            .brief
            .design
            .regrown
            .iter()
            .rfind(|rework| rework.covers(inner_m));
        let (min, max) = bounds(&outline);
        let surround = OrientedRect::square(
            min.midpoint(max),
            (max - min).max_element() + 2.0 * SURROUND_M,
        );
        Self {
            frontages,
            key: town
                .plan
                .key
                .label("lots")
                .with(regrown.map_or(0, |rework| rework.key.0)),
            sides: rings
                .iter()
                .flat_map(|ring| Vec::from_iter(closed(ring).array_windows::<2>().copied()))
                .collect(),
            outside: Area::of(&surround.corners()).without(&area),
            claims: Vec::new(),
            lots: Vec::new(),
            yards: Vec::new(),
            area,
        }
    }

    /// Returns the source of randomness for what starts at a position.
    pub fn key_at(&self, at_m: Vec2, town: &Surroundings<'_>) -> Key {
        let cell = (at_m - town.plan.centre_m).floor().as_ivec2();
        self.key.cell(cell.x, cell.y)
    }

    /// Returns the part of an outline that is in the block, and that no claim but `own` has.
    pub fn free_part(&self, outline: &[Vec2], own: Option<usize>) -> Area {
        let (min, max) = bounds(outline);
        let others = self.claims.iter().enumerate().filter(|&(index, claim)| {
            Some(index) != own && claim.min.cmplt(max).all() && claim.max.cmpgt(min).all()
        });
        Area::of_free(
            outline,
            others.map(|(_, claim)| &claim.area).chain([&self.outside]),
        )
    }

    pub fn is_claimed(&self, at_m: Vec2) -> bool {
        let mut near = self
            .claims
            .iter()
            .filter(|claim| claim.min.cmple(at_m).all() && claim.max.cmpge(at_m).all());
        near.any(|claim| polyline::encloses(&claim.outline, at_m))
    }

    /// Takes some ground, in place of the claim `own` if that is given. Returns the claim's index.
    pub fn claim(&mut self, outline: &[Vec2], own: Option<usize>) -> usize {
        let (min, max) = bounds(outline);
        let claim = Claim {
            area: Area::of(outline),
            outline: outline.to_vec(),
            min,
            max,
        };
        match own {
            Some(index) => self.claims[index] = claim,
            None => self.claims.push(claim),
        }
        own.unwrap_or(self.claims.len() - 1)
    }

    pub fn far_side(&self, from_m: Vec2, inward: Vec2, town: &Surroundings<'_>) -> FarSide {
        let ray = [from_m + inward, from_m + inward * SURROUND_M];
        let hits = self
            .sides
            .iter()
            .filter_map(|&side| Some((crossing(ray, side)?, side)));
        match hits.min_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((fraction, side)) => FarSide {
                distance_m: from_m.distance(ray[0].lerp(ray[1], fraction)),
                is_a_frontage: frontage::street_width_m(side, town).is_some(),
            },
            None => FarSide {
                distance_m: SURROUND_M,
                is_a_frontage: false,
            },
        }
    }

    /// Returns the lot of a house whose outline starts with the wall that has its door.
    pub fn lot_of(
        &self,
        outline: &[Vec2],
        kind: &DistrictKind,
        town: &Surroundings<'_>,
    ) -> Option<Lot> {
        let facing = -(outline[1] - outline[0]).try_normalize()?.perp();
        let footprint = OrientedRect::around(outline.iter().copied(), facing)?;
        Some(Lot {
            outline: Some(walls::labelled(outline, &self.frontages)),
            ..lot_at(footprint, outline[0].midpoint(outline[1]), kind, town)
        })
    }
}

/// Returns the lot of a rectangular house.
pub fn lot_at(
    footprint: OrientedRect,
    door_m: Vec2,
    kind: &DistrictKind,
    town: &Surroundings<'_>,
) -> Lot {
    let plan = town.plan;
    let Vec2 { x, y } = (door_m - footprint.facing * ID_DEPTH_M).abs();
    let outside_m = door_m + footprint.facing * (town.setback_m + 1.0);
    let is_on_a_square = plan
        .squares
        .iter()
        .any(|square| polyline::encloses(square, outside_m));
    let street = town
        .index
        .nearest(outside_m, STREET_SEARCH_M)
        .filter(|_| !is_on_a_square);
    let radius_m = plan.radius_m;
    Lot {
        id: format!("{}-b{x:.0}-{y:.0}", town.brief.plot.id),
        street: street
            .map(|segment| town.streets[segment.way].id.clone())
            .unwrap_or_default(),
        footprint,
        outline: None,
        district: Some(kind.name.clone()),
        function: None,
        centrality: CENTRALITY_BY_DISTANCE.at(door_m.distance(plan.centre_m) / radius_m)
            * CENTRALITY_BY_RADIUS_M.at(radius_m),
        landmark: None,
        kept: None,
        traced: None,
    }
}
