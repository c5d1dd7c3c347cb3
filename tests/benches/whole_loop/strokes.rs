//! Benchmarks the delay after a stroke or a step of a drag in a town: the time to apply the edit and
//! regenerate the world, and then to rebuild the meshes of a 3D view of that town.

use crate::report::row;
use crate::timing::{ROUNDS, Rounds, timed};
use glam::Vec2;
use serde_json::{Value, json};
use worldloom::render::{Camera, Detail, SceneBuilder};
use worldloom_authoring::Project;
use worldloom_authoring::edit::{self, Edit, WorldSource};
use worldloom_authoring::generate::{Generated, Pipeline};
use worldloom_runtime::Result;
use worldloom_runtime::world::CommunityId;
use worldloom_runtime::world::layout::{Town, flat};

const VIEW_HEIGHT_PX: f32 = 1080.0;
const PAINT_DIAMETER_M: f32 = 400.0;
const PAINT_LENGTH_M: f32 = 300.0;
const SCULPT_DIAMETER_M: f32 = 60.0;
const SCULPT_LENGTH_M: f32 = 60.0;
const DRAG_STEP_M: Vec2 = Vec2::new(3.0, 2.0);
/// A drawn river passes this far outside a town.
const RIVER_GAP_M: f32 = 60.0;
const RIVER_LENGTH_M: f32 = 400.0;

#[derive(Clone, Copy)]
pub enum Gesture {
    PaintCommunity,
    PaintResource,
    Sculpt,
    DragStreetNode,
    DragBuilding,
    DragRiverPoint,
}

impl Gesture {
    pub const ALL: [Self; 6] = [
        Self::PaintCommunity,
        Self::PaintResource,
        Self::Sculpt,
        Self::DragStreetNode,
        Self::DragBuilding,
        Self::DragRiverPoint,
    ];

    fn name(self) -> &'static str {
        match self {
            Self::PaintCommunity => "A community stroke",
            Self::PaintResource => "A resource stroke",
            Self::Sculpt => "A sculpting stroke",
            Self::DragStreetNode => "Dragging a street node",
            Self::DragBuilding => "Dragging a building",
            Self::DragRiverPoint => "Dragging a river's point",
        }
    }

    /// Returns its edits in a town. Only the last is timed, so a drag is already under way.
    fn edits_in(self, town: &Town) -> Vec<Value> {
        let centre_m = flat(town.centre);
        let path = |length_m: f32| [-0.5, 0.5].map(|side| centre_m + Vec2::X * side * length_m);
        let paint = |layer: &str, value: &str| {
            json!({"do": "paint", "layer": layer, "value": value, "points": path(PAINT_LENGTH_M),
                "diameter_m": PAINT_DIAMETER_M})
        };
        match self {
            Self::PaintCommunity => vec![paint("community", &CommunityId::FIRST.to_string())],
            Self::PaintResource => {
                let mut stroke = paint("resource", "stone");
                stroke["replace"] = true.into();
                vec![stroke]
            }
            Self::Sculpt => vec![json!({"do": "sculpt", "brush": "raise",
                "points": path(SCULPT_LENGTH_M), "diameter_m": SCULPT_DIAMETER_M})],
            Self::DragStreetNode => {
                let node_m = flat(town.streets[town.streets.len() / 2].points[0]);
                let step = |from_m: Vec2| {
                    json!({"do": "move-street-node", "town": town.id, "from": from_m,
                        "to": from_m + DRAG_STEP_M})
                };
                vec![step(node_m), step(node_m + DRAG_STEP_M)]
            }
            Self::DragBuilding => {
                let id = &town.buildings[town.buildings.len() / 2].id;
                vec![json!({"do": "transform", "objects": [id], "by": DRAG_STEP_M}); 2]
            }
            Self::DragRiverPoint => {
                let beside_m = Vec2::Y * (town.radius_m + RIVER_GAP_M);
                let [from_m, to_m] = path(RIVER_LENGTH_M).map(|end_m| end_m + beside_m);
                let bend_m = from_m.midpoint(to_m);
                vec![
                    json!({"do": "add-river", "name": "Wend", "points": [from_m, bend_m, to_m]}),
                    json!({"do": "change-landform", "landform": "Wend",
                        "points": [from_m, bend_m + DRAG_STEP_M, to_m]}),
                ]
            }
        }
    }
}

/// What the editor keeps from one edit to the next.
#[derive(Default)]
struct Editor {
    pipeline: Pipeline,
    scenes: SceneBuilder,
}

struct Delay {
    to_world_ms: f32,
    to_meshes_ms: f32,
}

impl Editor {
    fn generate(&mut self, project: &Project) -> Generated {
        self.pipeline.generate(project, &|_| true).unwrap()
    }

    /// Fails if the gesture is refused in that town, as a river that starts in the sea is.
    fn time(&mut self, gesture: Gesture, mut project: Project, town: &Town) -> Result<Delay> {
        let mut edits = gesture.edits_in(town);
        let last = edits.pop().unwrap();
        let mut shown = self.generate(&project);
        for edit in edits {
            apply(edit, &mut project, &shown)?;
            shown = self.generate(&project);
        }
        let view = Camera::over_town(town).lod_view(Detail::BySize, VIEW_HEIGHT_PX);
        self.scenes.build(&shown.world, view)?;

        let editing = timed(|| apply(last, &mut project, &shown));
        editing.result?;
        let after = timed(|| self.generate(&project));
        let meshing = timed(|| self.scenes.build(&after.result.world, view).unwrap());
        Ok(Delay {
            to_world_ms: editing.ms + after.ms,
            to_meshes_ms: editing.ms + after.ms + meshing.ms,
        })
    }
}

fn apply(edit: Value, project: &mut Project, shown: &Generated) -> Result<()> {
    let edit: Edit = serde_json::from_value(edit).unwrap();
    let world = WorldSource::Shown {
        generated: Some(shown),
        is_current: true,
    };
    edit::apply(&edit, project, world).map(drop)
}

/// Prints a result row for each gesture. `world_label` names the project in each row.
pub fn measure(project: &Project, world_label: &str, gestures: &[Gesture]) {
    let mut editor = Editor::default();
    let mut towns = editor.generate(project).world.parts.layout.towns.clone();
    // Those outside the painted community come first, so that each of its strokes changes an owner.
    towns.sort_by_key(|town| town.community == CommunityId::FIRST);

    for &gesture in gestures {
        let delays = towns
            .iter()
            .filter_map(|town| editor.time(gesture, project.clone(), town).ok());
        let delays = Vec::from_iter(delays.take(ROUNDS));
        assert_eq!(
            delays.len(),
            ROUNDS,
            "{} is refused too often",
            gesture.name()
        );

        let mut to_world = Rounds::default();
        let mut to_meshes = Rounds::default();
        for delay in delays {
            to_world.add(delay.to_world_ms);
            to_meshes.add(delay.to_meshes_ms);
        }
        row(
            &format!("{}, {world_label}", gesture.name()),
            format!("{to_world} to the world; {to_meshes} to meshes"),
        );
    }
}
