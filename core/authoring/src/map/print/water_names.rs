//! Names the rivers, the lakes and the harbours' bays on a printed map. A water that the designer
//! has not named is called after the nearest town beside it that no larger one of its kind is called
//! after.

use super::Subject;
use crate::map::drawing::{Drawing, Face, TextStyle};
use crate::map::labels::{Label, LabelPlacer};
use crate::map::layers::MapLayer;
use crate::map::marks::WATER_NAME_COLOUR;
use glam::Vec2;
use std::f32::consts::TAU;
use worldloom_runtime::geometry::polyline;
use worldloom_runtime::world::layout::{Quay, River, Town, corners, flat, flattened};

const FONT_PX: f32 = 14.0;
const BAY_FONT_PX: f32 = 17.0;
const BAY_SPACING: f32 = 0.16;
/// A smaller water gets no name unless the designer gave it one.
const MIN_RIVER_PX: f32 = 130.0;
const MIN_LAKE_PX: f32 = 45.0;
/// A river's name is tried at places this far apart, over a reach that strays no farther than this
/// from straight.
const RIVER_STEP_PX: f32 = 12.0;
const MAX_BEND_PX: f32 = 9.0;
/// Only this many of the longest rivers get a name that does not run along them.
const MAX_LOOSE_NAMES: usize = 12;
/// A water is called after a town only if it comes this near the town's rim.
const MAX_NAMESAKE_M: f32 = 600.0;
/// A bay's name is tried this far beyond a town's rim, in this many directions.
const BAY_DISTANCES_PX: [f32; 3] = [35.0, 55.0, 80.0];
const BAY_DIRECTIONS: usize = 24;

/// Hands out the towns' names, each once.
struct Namesakes<'a>(Vec<&'a Town>);

impl<'a> Namesakes<'a> {
    /// `water_m` is a river's course, or a lake's shore.
    fn nearest_to(&mut self, water_m: &[Vec2]) -> Option<&'a str> {
        let gap_m =
            |town: &&Town| polyline::distance_to(water_m, flat(town.centre)) - town.radius_m;
        let gaps_m = self.0.iter().map(gap_m).enumerate();
        let (nearest, gap_m) = gaps_m.min_by(|(_, a), (_, b)| a.total_cmp(b))?;
        (gap_m <= MAX_NAMESAKE_M).then(|| self.0.swap_remove(nearest).name.as_str())
    }
}

fn label(text: &str, at_m: Vec2, font_px: f32) -> Label<'_> {
    Label {
        text,
        at_m,
        clearance_px: 0.0,
        font_px,
        colour: WATER_NAME_COLOUR,
    }
}

pub(super) fn draw(subject: &Subject<'_>, drawing: &mut Drawing, labels: &mut LabelPlacer<'_>) {
    name_lakes(subject, drawing, labels);
    if subject.shows(MapLayer::Rivers) {
        name_rivers(subject, drawing, labels);
    }
    labels.style = TextStyle {
        spacing: BAY_SPACING,
        ..Face::Italic.into()
    };
    let is_by_sea = |quay: &Quay| {
        quay.points.first().is_some_and(|&point| {
            subject.world.water_level_m(flat(point)) == subject.world.sea_level_m()
        })
    };
    for town in &subject.towns {
        if subject
            .world
            .parts
            .layout
            .quays
            .iter()
            .any(|quay| quay.town == town.id && is_by_sea(quay))
        {
            name_bay(subject, town, drawing, labels);
        }
    }
}

fn name_lakes(subject: &Subject<'_>, drawing: &mut Drawing, labels: &mut LabelPlacer<'_>) {
    let layout = &subject.world.parts.layout;
    let mut namesakes = Namesakes(layout.towns.iter().collect());
    let mut lakes = Vec::from_iter(layout.lakes.iter().map(|lake| {
        let outline = corners(&lake.outline);
        (
            lake,
            outline.iter().sum::<Vec2>() / outline.len() as f32,
            polyline::length(&outline) / TAU * 2.0,
        )
    }));
    lakes.sort_by(|(.., a), (.., b)| b.total_cmp(a));

    labels.style = Face::Italic.into();
    for (lake, middle_m, width_m) in lakes {
        let borrowed = || {
            Some(format!(
                "Lake {}",
                namesakes.nearest_to(&corners(&lake.outline))?
            ))
        };
        let is_large = width_m / subject.view.metres_per_pixel > MIN_LAKE_PX;
        let Some(name) = lake
            .name
            .clone()
            .or_else(borrowed)
            .filter(|_| is_large || lake.name.is_some())
        else {
            continue;
        };
        let label = label(&name, middle_m, FONT_PX);
        let area = labels.area_of(&subject.view, &label);
        let world = subject.world;
        let is_by_sea = area
            .samples_m(&subject.view)
            .any(|at_m| world.parts.ground.height_at(at_m) < world.sea_level_m());
        if is_by_sea && lake.name.is_none() {
            continue;
        }
        if labels.has_room(&subject.view, area) {
            labels.write(drawing, &label, area);
        } else if lake.name.is_some() && subject.view.shows(middle_m, 0.0) {
            labels.place(drawing, &label);
        }
    }
}

fn name_rivers(subject: &Subject<'_>, drawing: &mut Drawing, labels: &mut LabelPlacer<'_>) {
    let layout = &subject.world.parts.layout;
    let mut namesakes = Namesakes(layout.towns.iter().collect());
    let mut rivers = Vec::from_iter(
        layout
            .rivers
            .iter()
            .map(|river| (river, polyline::length(&flattened(&river.points)))),
    );
    rivers.sort_by(|(_, a), (_, b)| b.total_cmp(a));

    let mut written: Vec<String> = Vec::new();
    for (river, length_m) in rivers {
        let borrowed = || {
            Some(format!(
                "{} River",
                namesakes.nearest_to(&flattened(&river.points))?
            ))
        };
        let is_long = length_m / subject.view.metres_per_pixel > MIN_RIVER_PX;
        let Some(name) = river
            .name
            .clone()
            .or_else(borrowed)
            .filter(|_| is_long || river.name.is_some())
        else {
            continue;
        };
        if written.contains(&name) {
            continue;
        }
        if !write_along(river, &name, drawing, labels)
            && river.name.is_some()
            && written.len() < MAX_LOOSE_NAMES
            && let Some(&middle) = river.points.get(river.points.len() / 2)
        {
            labels.style = Face::Italic.into();
            labels.place(drawing, &label(&name, flat(middle), FONT_PX));
        }
        written.push(name);
    }
}

/// Writes a name beside the lowest straight reach that has room. Returns whether there was one.
fn write_along(
    river: &River,
    name: &str,
    drawing: &mut Drawing,
    labels: &mut LabelPlacer<'_>,
) -> bool {
    let view = drawing.view;
    let upstream_px = drawing.to_pixels(river.points.iter().rev().copied().map(flat));
    labels.style = Face::Italic.into();
    let length_px = labels
        .area_of(&view, &label(name, Vec2::ZERO, FONT_PX))
        .size
        .x;
    let gap_px = FONT_PX * 0.6
        + river.widths_m.iter().copied().fold(0.0, f32::max) / view.metres_per_pixel / 2.0;

    let steps = ((polyline::length(&upstream_px) - length_px) / RIVER_STEP_PX) as usize;
    for step in 1..steps {
        let start_px = step as f32 * RIVER_STEP_PX;
        let reach = polyline::between(&upstream_px, start_px, start_px + length_px);
        let (Some(&from), Some(&to)) = (reach.first(), reach.last()) else {
            continue;
        };
        // Text runs rightwards, and stands above the river.
        let along = (to - from).normalize_or(Vec2::X) * (to.x - from.x).signum();
        let heights_px = reach.iter().map(|&point| -along.perp().dot(point - from));
        let highest_px = heights_px.clone().fold(0.0, f32::max);
        if highest_px - heights_px.fold(0.0, f32::min) > MAX_BEND_PX {
            continue;
        }

        labels.style.angle = along.to_angle();
        let label = label(
            name,
            view.to_metres(from.midpoint(to) - along.perp() * (highest_px + gap_px)),
            FONT_PX,
        );
        let area = labels.area_of(&view, &label);
        if labels.has_room(&view, area) {
            labels.write(drawing, &label, area);
            return true;
        }
    }
    false
}

/// Writes a harbour's name in the nearest open sea.
fn name_bay(
    subject: &Subject<'_>,
    town: &Town,
    drawing: &mut Drawing,
    labels: &mut LabelPlacer<'_>,
) {
    let Subject { world, view, .. } = *subject;
    let is_sea = |at_m: Vec2| world.parts.ground.height_at(at_m) < world.sea_level_m();
    let is_enclosed = |at_m: Vec2| {
        let meets_land = |direction: &usize| {
            let outwards = Vec2::from_angle(TAU * *direction as f32 / BAY_DIRECTIONS as f32);
            BAY_DISTANCES_PX
                .iter()
                .any(|distance_px| !is_sea(at_m + outwards * distance_px * view.metres_per_pixel))
        };
        (0..BAY_DIRECTIONS).filter(meets_land).count() > BAY_DIRECTIONS / 2
    };
    for distance_px in BAY_DISTANCES_PX {
        for direction in 0..BAY_DIRECTIONS {
            let outwards = Vec2::from_angle(TAU * direction as f32 / BAY_DIRECTIONS as f32);
            let at_m = flat(town.centre)
                + outwards * (town.radius_m + distance_px * view.metres_per_pixel);
            let kind = if is_enclosed(at_m) { "Bay" } else { "Harbour" };
            let name = format!("{} {kind}", town.name);
            let label = label(&name, at_m, BAY_FONT_PX);
            let area = labels.area_of(&view, &label);
            if area.samples_m(&view).all(is_sea) && labels.has_room(&view, area) {
                return labels.write(drawing, &label, area);
            }
        }
    }
}
