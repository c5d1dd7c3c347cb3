//! A project that is edited as the editor edits it: each edit sees the world that the last one
//! made.

use crate::polygons::Shape;
use crate::worlds::{generate_fresh, is_same_world};
use glam::Vec2;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use worldloom_authoring::Project;
use worldloom_authoring::edit::{self, Edit, WorldSource};
use worldloom_authoring::generate::{Generated, Pipeline};
use worldloom_runtime::world::layout::{Building, Layout, Town};

/// The middle of the plain, where its one town stands.
pub const MIDDLE_M: Vec2 = Vec2::splat(2048.0);
pub const TOWN: &str = "Testing";

pub struct Workshop {
    pub project: Project,
    pub generated: Generated,
    pipeline: Pipeline,
}

impl Workshop {
    pub fn of(project: Project) -> Self {
        let mut pipeline = Pipeline::default();
        let generated = pipeline.generate(&project, &|_| true).unwrap();
        Self {
            project,
            generated,
            pipeline,
        }
    }

    /// Starts from level land with no towns.
    pub fn plain() -> Self {
        Self::of(Project::preset("blank").unwrap())
    }

    /// Starts from level land with one town, called [`TOWN`].
    pub fn with_town(pattern: &str, radius_m: f32) -> Self {
        let mut workshop = Self::plain();
        workshop.edit(json!({"do": "add-town", "name": TOWN, "at": MIDDLE_M, "radius_m": radius_m, "pattern": pattern}));
        workshop
    }

    /// Starts from level land with a round sea in the middle, of this diameter.
    pub fn with_sea(diameter_m: f32) -> Self {
        let mut workshop = Self::plain();
        let depth_m = workshop.generated.world.parts.ground.height_at(MIDDLE_M)
            - workshop.layout().sea_level_m;
        workshop.edit(json!({"do": "set", "name": "seaLevel", "value": workshop.layout().sea_level_m + depth_m - 4.0}));
        workshop.edit(json!({"do": "sculpt", "brush": "lower", "points": [MIDDLE_M], "diameter_m": diameter_m, "height_m": 16, "falloff": 12}));
        workshop
    }

    /// Applies an edit, or returns why it was refused.
    pub fn try_edit(&mut self, edit: Value) -> Result<(), String> {
        let edit: Edit = serde_json::from_value(edit).unwrap();
        let world = WorldSource::Shown {
            generated: Some(&self.generated),
            is_current: true,
        };
        edit::apply(&edit, &mut self.project, world).map_err(|error| error.to_string())?;
        self.regenerate();
        Ok(())
    }

    #[track_caller]
    pub fn edit(&mut self, edit: Value) {
        self.try_edit(edit).unwrap();
    }

    /// Returns why an edit is refused, and asserts that it changed nothing.
    #[track_caller]
    pub fn refusal(&mut self, edit: Value) -> String {
        let before = self.project.clone();
        let reason = self.try_edit(edit).unwrap_err();
        assert!(self.project == before, "{reason}");
        reason
    }

    pub fn regenerate(&mut self) {
        self.generated = self.pipeline.generate(&self.project, &|_| true).unwrap();
    }

    pub fn layout(&self) -> &Layout {
        &self.generated.world.parts.layout
    }

    pub fn town(&self) -> &Town {
        self.layout()
            .towns
            .iter()
            .find(|town| town.name == TOWN)
            .unwrap()
    }

    #[track_caller]
    pub fn assert_equals_a_fresh_world(&self) {
        assert!(
            is_same_world(&self.generated.world, &generate_fresh(&self.project).world),
            "the cached world differs"
        );
    }
}

pub fn middle_of(building: &Building) -> Vec2 {
    building.bounds().unwrap().centre
}

/// Returns the buildings of a town that no longer have their id and footprint.
pub fn lost<'a>(before: &'a Town, after: &Layout) -> Vec<&'a Building> {
    let standing = BTreeMap::from_iter(
        after
            .all_buildings()
            .map(|building| (&building.id, &building.footprint)),
    );
    before
        .buildings
        .iter()
        .filter(|building| standing.get(&building.id) != Some(&&building.footprint))
        .collect()
}

/// Returns the corners of a rectangle, given in metres from the middle of the plain.
pub fn rectangle(min_m: [f32; 2], max_m: [f32; 2]) -> Shape {
    let corners = [min_m, [max_m[0], min_m[1]], max_m, [min_m[0], max_m[1]]];
    Shape {
        corners: corners.map(|corner| MIDDLE_M + Vec2::from(corner)).into(),
    }
}
