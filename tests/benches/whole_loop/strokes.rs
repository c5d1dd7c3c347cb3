//! Benchmarks the delay after a brush stroke over a town: the time to regenerate the world, and
//! then to rebuild the meshes of a 3D view of that town.

use crate::report::row;
use crate::timing::{Rounds, timed};
use glam::Vec2;
use worldloom::render::{Camera, Detail, SceneBuilder};
use worldloom_authoring::Project;
use worldloom_authoring::edit::{
    self, Brush, Edit, Paint, PaintLayer, SculptGround, SculptMode, WorldSource,
};
use worldloom_authoring::generate::Pipeline;
use worldloom_runtime::world::CommunityId;
use worldloom_runtime::world::layout::{Town, flat};

const TOWN_COUNT: usize = 9;
const VIEW_HEIGHT_PX: f32 = 1080.0;
const PAINT_DIAMETER_M: f32 = 400.0;
const PAINT_LENGTH_M: f32 = 300.0;
const SCULPT_DIAMETER_M: f32 = 60.0;
const SCULPT_LENGTH_M: f32 = 60.0;

#[derive(Clone, Copy)]
pub enum StrokeKind {
    Community,
    Resource,
    Sculpting,
}

impl StrokeKind {
    fn name(self) -> &'static str {
        match self {
            Self::Community => "community",
            Self::Resource => "resource",
            Self::Sculpting => "sculpting",
        }
    }

    /// Builds the edit for a west-to-east stroke through `centre_m`.
    fn through(self, centre_m: Vec2) -> Edit {
        let brush = |diameter_m| Brush {
            diameter_m,
            ..Brush::default()
        };
        let path = |length_m: f32| {
            vec![
                centre_m - Vec2::X * length_m / 2.0,
                centre_m + Vec2::X * length_m / 2.0,
            ]
        };
        let paint = match self {
            Self::Community => Paint::Territory(CommunityId::FIRST.cell()),
            Self::Resource => Paint::AddResource {
                resource: "stone".into(),
                replaces_others: true,
            },
            Self::Sculpting => {
                return SculptGround::new(
                    SculptMode::Raise,
                    brush(SCULPT_DIAMETER_M),
                    path(SCULPT_LENGTH_M),
                )
                .into();
            }
        };
        PaintLayer::new(paint, brush(PAINT_DIAMETER_M), path(PAINT_LENGTH_M)).into()
    }
}

/// Prints a result row for each kind of stroke. `world_label` names the project in each row.
pub fn measure(project: &Project, world_label: &str, kinds: &[StrokeKind]) {
    let mut pipeline = Pipeline::default();
    let mut scenes = SceneBuilder::default();
    let towns = towns_to_stroke(project, &mut pipeline);

    for kind in kinds {
        let mut to_world = Rounds::default();
        let mut to_meshes = Rounds::default();
        for town in &towns {
            // The caches and the view are as they would be before the stroke.
            let view = Camera::over_town(town).lod_view(Detail::BySize, VIEW_HEIGHT_PX);
            let before = pipeline.generate(project, &|_| true).unwrap();
            scenes.build(&before.world, view).unwrap();

            let mut edited = project.clone();
            let shown = WorldSource::Shown {
                generated: Some(&before),
                is_current: true,
            };
            edit::apply(&kind.through(flat(town.centre)), &mut edited, shown).unwrap();

            let after = timed(|| pipeline.generate(&edited, &|_| true).unwrap());
            let meshing = timed(|| scenes.build(&after.result.world, view).unwrap());
            to_world.add(after.ms);
            to_meshes.add(after.ms + meshing.ms);
        }
        row(
            &format!("A {} stroke, {world_label}", kind.name()),
            format!("{to_world} to the world; {to_meshes} to meshes"),
        );
    }
}

/// Picks towns outside the painted community, so that each territory stroke changes an owner.
fn towns_to_stroke(project: &Project, pipeline: &mut Pipeline) -> Vec<Town> {
    let world = pipeline.generate(project, &|_| true).unwrap().world;
    let towns = world.parts.layout.towns.iter();
    towns
        .filter(|town| town.community != CommunityId::FIRST)
        .take(TOWN_COUNT)
        .cloned()
        .collect()
}
