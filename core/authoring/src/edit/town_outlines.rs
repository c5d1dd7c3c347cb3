//! Checks the outline that an edit draws for a town or a district, and fits the town round it.

use super::checks;
use super::context::{Context, world_not_ready};
use super::regrowth::{discard_plan, require_open_to_change, require_unlocked};
use crate::generate::shapes::{Area, closed, outline_area_m2};
use crate::project::{PlacedTracing, Project, TownDesign, TownOverride};
use glam::Vec2;
use worldloom_runtime::World;
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::geometry::polyline;
use worldloom_runtime::world::layout::flat;

/// A town needs room for a street with a house on each side, and a district for one house.
const MIN_TOWN_WIDTH_M: f32 = 30.0;
pub const MIN_DISTRICT_WIDTH_M: f32 = 10.0;
/// An outline's ground is sampled on a grid of this many positions a side.
const SAMPLES: usize = 32;
const MIN_FREEBOARD_M: f32 = 2.0;
const RIVER_MARGIN_M: f32 = 16.0;
/// A square is sought this far from water and from the outline, and then as central as it can be.
const WANTED_ROOM_M: f32 = 45.0;
const CENTRALITY_WEIGHT: f32 = 0.2;
/// A town's circle reaches this much farther than its outline, which leaves room for suburbs.
const SUBURB_FACTOR: f32 = 1.12;
/// Corners are stored in steps of this many a metre.
const STEPS_PER_M: f32 = 16.0;

/// Returns the corners of a valid outline, running anticlockwise.
pub(super) fn checked(points: &[Vec2], min_width_m: f32, project: &Project) -> Result<Vec<Vec2>> {
    let invalid = |cause: String| Err(Error::invalid("outline", cause));
    for &point in points {
        checks::normalised_position("outline", point, project)?;
    }
    let mut corners = Vec::from_iter(
        points
            .iter()
            .map(|point| (point * STEPS_PER_M).round() / STEPS_PER_M),
    );
    corners.dedup();
    if corners.len() > 1 && corners.first() == corners.last() {
        corners.pop();
    }
    if !(3..=TownDesign::MAX_CORNERS).contains(&corners.len()) {
        return invalid(format!(
            "has {} corners, and needs from 3 to {}",
            corners.len(),
            TownDesign::MAX_CORNERS
        ));
    }
    if let Some(at_m) = polyline::self_crossing(&closed(&corners)) {
        return invalid(format!("crosses itself at {:.0}, {:.0}", at_m.x, at_m.y));
    }

    let area = Area::of(&corners);
    let fits = |width_m: f32| !area.grown(-width_m / 2.0).is_empty();
    if !fits(min_width_m) {
        let width_m = (1..)
            .map(|metres| metres as f32)
            .find(|&width_m| !fits(width_m))
            .unwrap_or_default();
        return invalid(format!(
            "is nowhere more than {width_m} m wide, and needs to be {min_width_m} m wide somewhere"
        ));
    }
    if outline_area_m2(&corners) < 0.0 {
        corners.reverse();
    }
    Ok(corners)
}

/// The ground inside an outline, sampled on a grid.
pub(super) struct Samples {
    dry_m: Vec<Vec2>,
    wet_m: Vec<Vec2>,
}

impl Samples {
    /// Fails if the outline has no dry ground.
    pub fn of(outline: &[Vec2], world: &World) -> Result<Self> {
        let min = outline.iter().copied().fold(Vec2::MAX, Vec2::min);
        let max = outline.iter().copied().fold(Vec2::MIN, Vec2::max);
        let mut river_m = Vec::new();
        for river in &world.parts.layout.rivers {
            let points = river
                .points
                .iter()
                .zip(&river.widths_m)
                .map(|(&point, width_m)| (flat(point), width_m / 2.0 + RIVER_MARGIN_M));
            river_m.extend(
                points.filter(|&(at_m, reach_m)| at_m.clamp(min, max).distance(at_m) < reach_m),
            );
        }

        let mut samples = Self {
            dry_m: Vec::new(),
            wet_m: Vec::new(),
        };
        let mut is_in_the_sea = true;
        for index in 0..SAMPLES * SAMPLES {
            let cell = Vec2::new((index % SAMPLES) as f32, (index / SAMPLES) as f32) + 0.5;
            let at_m = (min + (max - min) * cell / SAMPLES as f32).round();
            if !polyline::encloses(outline, at_m) {
                continue;
            }
            let height_m = world.parts.ground.height_at(at_m);
            is_in_the_sea &= height_m < world.config.sea_level_m + MIN_FREEBOARD_M;
            let is_in_a_river = river_m
                .iter()
                .any(|&(point, reach_m)| point.distance(at_m) < reach_m);
            let is_dry = height_m > world.water_level_m(at_m) + MIN_FREEBOARD_M && !is_in_a_river;
            if is_dry {
                &mut samples.dry_m
            } else {
                &mut samples.wet_m
            }
            .push(at_m);
        }
        if samples.dry_m.is_empty() {
            let water = if is_in_the_sea {
                "the sea"
            } else {
                "a lake or a river"
            };
            return Err(Error::invalid(
                "outline",
                format!("lies in {water}, with no dry ground to build on"),
            ));
        }
        Ok(samples)
    }

    /// Returns the best place for the town's square.
    fn centre_m(&self, outline: &[Vec2]) -> Vec2 {
        let sides = closed(outline);
        let middle_m = self.dry_m.iter().sum::<Vec2>() / self.dry_m.len() as f32;
        let score = |at_m: Vec2| {
            let from_water_m = self
                .wet_m
                .iter()
                .map(|wet_m| wet_m.distance(at_m))
                .fold(WANTED_ROOM_M, f32::min);
            from_water_m.min(polyline::distance_to(&sides, at_m))
                - CENTRALITY_WEIGHT * at_m.distance(middle_m)
        };
        let scored = self.dry_m.iter().map(|&at_m| (at_m, score(at_m)));
        scored
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .map_or(middle_m, |(at_m, _)| at_m)
    }
}

/// Gives a town an outline. Its square stays where it is, if that is inside.
pub(super) fn set(
    town: &mut TownOverride,
    points: &[Vec2],
    context: &mut Context<'_>,
) -> Result<()> {
    require_open_to_change(town, "change its outline")?;
    let outline = checked(points, MIN_TOWN_WIDTH_M, &context.project)?;
    let world = context.world()?.ok_or_else(world_not_ready)?;
    let samples = Samples::of(&outline, &world)?;
    let project = &mut context.project;
    let old_centre_m = town.centre_m(project.size_m());
    if !old_centre_m.is_some_and(|centre_m| polyline::encloses(&outline, centre_m)) {
        require_unlocked(town, "draw it away from its square")?;
        town.place = Some(project.fraction_of(samples.centre_m(&outline)));
        town.radius_m = None;
        // It is a new town in all but name, so nothing of its old plan applies.
        town.design.regrown.clear();
        town.design.districts.retain(|district| {
            district.outline.iter().any(|corner| {
                polyline::encloses(&outline, corner + old_centre_m.unwrap_or_default())
            })
        });
        discard_plan(project, &town.id);
    }
    let centre_m = town.centre_m(project.size_m()).unwrap_or_default();
    town.design = town
        .design
        .shifted(old_centre_m.unwrap_or(centre_m) - centre_m);
    town.design.outline = Some(outline.iter().map(|corner| corner - centre_m).collect());
    widen_to_fit(town)
}

/// Widens a town's circle until it holds its outline and its districts.
pub(super) fn widen_to_fit(town: &mut TownOverride) -> Result<()> {
    if town.traced.is_some() {
        let corners = town
            .design
            .districts
            .iter()
            .flat_map(|district| &district.outline);
        if corners
            .map(|corner| corner.length())
            .any(|reach_m| reach_m > PlacedTracing::MAX_RADIUS_M)
        {
            return Err(Error::invalid(
                "outline",
                "reaches over 5 km from the town's centre",
            ));
        }
        return Ok(());
    }
    let design = &town.design;
    let corners = design.outline.iter().flatten().chain(
        design
            .districts
            .iter()
            .flat_map(|district| &district.outline),
    );
    let reach_m = corners.map(|corner| corner.length()).fold(0.0, f32::max);
    let (min_m, max_m) = TownOverride::RADIUS.range.into_inner();
    if reach_m > max_m {
        return Err(Error::invalid(
            "outline",
            format!("reaches {reach_m:.0} m from the town's square, and the most is {max_m} m"),
        ));
    }
    if town
        .radius_m
        .is_none_or(|radius_m| radius_m + 1.0 < reach_m)
    {
        town.radius_m = Some((reach_m * SUBURB_FACTOR).ceil().clamp(min_m, max_m));
    }
    Ok(())
}
