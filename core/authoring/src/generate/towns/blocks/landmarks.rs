//! Gives each district its landmark, such as the castle or the market hall, before any house takes
//! the ground.

use super::block::Block;
use super::plot::Plot;
use super::{Surroundings, walls};
use crate::generate::shapes::{Area, inner_point, outline_area_m2};
use crate::project::{District, Lot};
use glam::Vec2;
use worldloom_runtime::catalogue::{DistrictKind, DistrictWish};
use worldloom_runtime::geometry::polyline;

/// A town with a smaller radius has no landmark of its own accord.
const MIN_RADIUS_M: f32 = 62.0;
/// Landmarks have their full size from this radius, and never less than this share of it.
const FULL_SIZE_RADIUS_M: f32 = 210.0;
const MIN_SIZE_SHARE: f32 = 0.6;
/// The sizes that are tried in turn, against the wanted one.
const SCALES: [f32; 5] = [1.0, 0.85, 0.72, 0.6, 0.45];
const MIN_SIDE_M: f32 = 7.0;
/// A landmark fits where this much of its rectangle is free.
const FITTING_SHARE: f32 = 0.85;
/// The open ground round it.
const MARGIN_M: f32 = 2.5;
const SITE_STEP_M: f32 = 7.0;
const MAX_SITES: usize = 24;
/// A site is in a district if the ground this far behind its frontage is.
const DISTRICT_PROBE_M: f32 = 5.0;
/// What facing a square is worth, in metres nearer to the district's middle.
const SQUARE_BONUS_M: f32 = 40.0;

/// A place on a frontage where the middle of a landmark's front could be.
struct LandmarkSite {
    block: usize,
    frontage: usize,
    along_m: f32,
    cost_m: f32,
}

pub fn place_all(blocks: &mut [Block], town: &Surroundings<'_>) {
    let first_drawn = town
        .districts
        .len()
        .saturating_sub(town.brief.design.districts.len());
    for (index, district) in town.districts.iter().enumerate() {
        let Some(kind) = town
            .brief
            .kind(&district.kind)
            .filter(|kind| kind.landmark.is_some())
        else {
            continue;
        };
        // A district that placed itself may be in several parts, of which the largest has it.
        let parts = town.districts[..first_drawn]
            .iter()
            .filter(|other| other.kind == district.kind);
        let largest = parts
            .max_by(|a, b| outline_area_m2(&a.outline).total_cmp(&outline_area_m2(&b.outline)));
        if index >= first_drawn {
            place(blocks, district, kind, 1.0, town);
        } else if largest == Some(district)
            && town.plan.radius_m >= MIN_RADIUS_M
            && !town.plan.squares.is_empty()
        {
            let size_share = (town.plan.radius_m / FULL_SIZE_RADIUS_M).clamp(MIN_SIZE_SHARE, 1.0);
            place(blocks, district, kind, size_share, town);
        }
    }
}

fn sites(
    blocks: &[Block],
    district: &District,
    kind: &DistrictKind,
    town: &Surroundings<'_>,
) -> Vec<LandmarkSite> {
    let middle_m = match kind.wish {
        DistrictWish::Square | DistrictWish::Village
            if !town.brief.design.districts.contains(district) =>
        {
            town.plan.centre_m
        }
        _ => inner_point(&district.outline),
    };
    let mut sites = Vec::new();
    for (block, cut) in blocks.iter().enumerate() {
        for (index, frontage) in cut.frontages.iter().enumerate() {
            let steps = (frontage.length_m / SITE_STEP_M).floor();
            for step in 1..steps as usize {
                let along_m = frontage.length_m * step as f32 / steps;
                let behind_m =
                    frontage.point_at(along_m) + frontage.inward_at(along_m) * DISTRICT_PROBE_M;
                if behind_m.distance(middle_m) < town.plan.radius_m
                    && polyline::encloses(&district.outline, behind_m)
                {
                    let cost_m = behind_m.distance(middle_m)
                        - SQUARE_BONUS_M * f32::from(frontage.is_on_a_square());
                    sites.push(LandmarkSite {
                        block,
                        frontage: index,
                        along_m,
                        cost_m,
                    });
                }
            }
        }
    }
    sites.sort_by(|a, b| a.cost_m.total_cmp(&b.cost_m));
    sites.truncate(MAX_SITES);
    sites
}

fn place(
    blocks: &mut [Block],
    district: &District,
    kind: &DistrictKind,
    size_share: f32,
    town: &Surroundings<'_>,
) {
    let sites = sites(blocks, district, kind, town);
    for scale in SCALES {
        let size_m =
            (Vec2::from(kind.landmark_size_m) * size_share * scale).max(Vec2::splat(MIN_SIDE_M));
        for site in &sites {
            let block = &mut blocks[site.block];
            if let Some(outline) = outline_at(block, site, size_m)
                && let Some(lot) = block.lot_of(&outline, kind, town)
            {
                block.claim(&Area::of(&outline).grown(MARGIN_M).outline(), None);
                block.lots.push(Lot {
                    function: kind.landmark.clone(),
                    ..lot
                });
                return;
            }
        }
    }
}

fn outline_at(block: &Block, site: &LandmarkSite, size_m: Vec2) -> Option<Vec<Vec2>> {
    let frontage = &block.frontages[site.frontage];
    let chord = frontage.chord(site.along_m - size_m.x / 2.0, site.along_m + size_m.x / 2.0);
    let along = (chord[1] - chord[0]).try_normalize()?;
    let middle_m = chord[0] + along * along.dot(frontage.point_at(site.along_m) - chord[0]);
    let plot = Plot {
        front: [-0.5, 0.5].map(|side| middle_m + along * side * size_m.x),
        sides: [along.perp(); 2],
    };

    let ground = block.free_part(&plot.slice(0.0, size_m.y), None);
    let outline = walls::house_outline(ground, plot.front)?;
    let has_wide_front = outline[0].distance(outline[1]) > size_m.x / 2.0;
    (has_wide_front && outline_area_m2(&outline) > FITTING_SHARE * size_m.element_product())
        .then_some(outline)
}
