//! Reports the buildings that the designer opened or rerolled, and that have no interior.

use crate::generate::unapplied::Unapplied;
use crate::project::Project;
use std::collections::HashMap;
use worldloom_runtime::world::layout::Layout;

pub fn unbuilt_interiors(project: &Project, layout: &Layout) -> Vec<Unapplied> {
    let choices = &project.gameplay.interiors.buildings;
    if choices.is_empty() {
        return Vec::new();
    }
    let built = HashMap::<_, _>::from_iter(
        layout
            .all_buildings()
            .map(|building| (&building.id, building)),
    );

    let mut unapplied = Vec::new();
    for (id, choice) in choices {
        // A piece that cannot be built has a report of its own.
        let is_explained =
            project.overrides.piece(id).is_some() || project.overrides.removed.contains(id);
        let why = match built.get(id) {
            None if is_explained => continue,
            None => "that building is no longer generated",
            Some(building) if building.enterable || choice.is_enterable != Some(true) => continue,
            Some(building) if building.ruin.is_some() => "a ruin has no rooms",
            Some(_) => "its style has no rooms, or its blueprint has no walls that can be hollow",
        };
        unapplied.push(Unapplied::interior(id, project, why));
    }
    unapplied
}
