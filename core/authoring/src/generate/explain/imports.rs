//! Lists what is not built of an imported town, or not on its outline, with the reasons.

use crate::generate::land::{BuildableLand, Land};
use crate::generate::shapes::closed;
use crate::generate::towns::PlannedTown;
use crate::generate::towns::traced::{building_id, pier_id, why_unbuilt};
use crate::generate::warning::Warning;
use crate::project::{Object, Project};
use glam::Vec2;
use std::collections::{BTreeMap, HashMap, HashSet};
use worldloom_runtime::geometry::polyline;
use worldloom_runtime::world::layout::{Building, Layout, corners};

const TOLERANCE_M: f32 = 0.5;
const OFF_OUTLINE: &str = "built over 0.5 m off their outlines, since each has a blueprint with a \
    shape of its own, or an outline that crosses or touches itself";

fn is_on(building: &Building, outline: &[Vec2]) -> bool {
    let walls = closed(&corners(&building.footprint));
    let mut points = polyline::subdivided(&closed(outline), 4.0 * TOLERANCE_M).into_iter();
    points.all(|at_m| polyline::distance_to(&walls, at_m) < TOLERANCE_M)
}

pub fn unbuilt_imports(project: &Project, land: &Land, layout: &Layout) -> Vec<Warning> {
    let overrides = &project.overrides;
    let mut warnings = Vec::new();
    for standing in project.tracings() {
        let Ok(town) = layout.town(&standing.town.id) else {
            continue;
        };
        let built: HashMap<_, _> = town
            .buildings
            .iter()
            .map(|building| (&building.id, building))
            .collect();
        let tracing = standing.placed.in_world(standing.centre_m);

        let mut sources_by_outcome = BTreeMap::<String, Vec<&str>>::new();
        for (index, traced) in tracing.buildings.iter().enumerate() {
            let id = building_id(&town.id, index);
            let outcome = match built.get(&id) {
                _ if overrides.removed.contains(&id) || overrides.piece(&id).is_some() => continue,
                Some(building) if is_on(building, &traced.rings[0]) => continue,
                Some(_) => OFF_OUTLINE.into(),
                None => format!(
                    "left out, since each {}",
                    why_unbuilt(traced, BuildableLand::new(land, project))
                ),
            };
            sources_by_outcome
                .entry(outcome)
                .or_default()
                .push(&traced.source);
        }
        for (outcome, sources) in sources_by_outcome {
            let (count, all) = (sources.len(), tracing.buildings.len());
            let text = format!(
                "Buildings of {} {outcome} ({count} of {all}): {}",
                town.name,
                sources.join(", ")
            );
            warnings.push(Warning::about(Object::Town(town.id.clone()), text));
        }
    }
    warnings
}

/// Counts each imported town's piers that are not built.
pub fn unbuilt_piers(project: &Project, towns: &[PlannedTown]) -> Vec<Warning> {
    let mut warnings = Vec::new();
    for standing in project.tracings() {
        let Some(town) = towns.iter().find(|town| town.id() == standing.town.id) else {
            continue;
        };
        let ways = town.plan.piers.iter().chain(&town.plan.streets);
        let built: HashSet<&String> = ways.map(|way| &way.id).collect();
        let all = standing.placed.tracing.piers.len();
        let ids = (0..all).map(|index| pier_id(town.id(), index));
        let is_missing =
            |id: &String| !built.contains(id) && !project.overrides.removed.contains(id);
        let count = ids.filter(is_missing).count();
        if count > 0 {
            let text = format!(
                "Piers of {} left out, since each reaches no water, or lies where nothing may be \
                built ({count} of {all})",
                town.name
            );
            warnings.push(Warning::about(Object::Town(town.id().into()), text));
        }
    }
    warnings
}
