//! Measures what the levels of detail cost, and how much they pop, along a camera's path. It needs
//! no OpenGL.

use super::camera::{Camera, may_be_visible};
use super::lod::{Detail, WipeSide};
use super::pops::{self, Pop};
use glam::{Mat4, Vec2};
use std::sync::Arc;
use worldloom_authoring::project::{CameraPath, Viewpoint};
use worldloom_runtime::geometry::Bounds;
use worldloom_runtime::stream::ScenePlan;
use worldloom_runtime::{Result, Streamer, World};

/// The picture that the figures are for.
pub(super) const PICTURE_PX: Vec2 = Vec2::new(1920.0, 1080.0);
const SAMPLE_COUNT: usize = 61;

/// One frame of a flight. The ground, the water and the shadows are not counted.
#[derive(Clone)]
pub struct FlightSample {
    /// How much of the flight is done, from 0 to 1.
    pub fraction: f32,
    pub view: Viewpoint,
    /// The meshes in view, each of which is a draw, and their triangles.
    pub draws: usize,
    pub triangles: usize,
    /// What has changed its level since the sample before.
    pub pop: Pop,
}

pub fn measure_flight(world: &Arc<World>, path: &CameraPath) -> Result<Vec<FlightSample>> {
    let mut streamer = Streamer::default();
    let mut samples = Vec::new();
    let mut earlier: Option<ScenePlan> = None;
    for index in 0..SAMPLE_COUNT {
        let fraction = index as f32 / (SAMPLE_COUNT - 1) as f32;
        let view = path.view_at(fraction);
        let camera = Camera::looking(view.eye, view.target);
        let lod_view = camera.lod_view(Detail::BySize, PICTURE_PX.y);
        let plan = streamer.plan(world, &lod_view.of_side(WipeSide::Left))?;
        let frustum = camera.fitted_clip_from_world(world, PICTURE_PX.x / PICTURE_PX.y);
        let in_view = triangles_in_view(&plan, frustum);
        samples.push(FlightSample {
            fraction,
            view,
            draws: in_view.len(),
            triangles: in_view.iter().sum(),
            pop: match &earlier {
                Some(earlier) => pops::between(earlier, &plan, &camera, frustum)?,
                None => Pop::default(),
            },
        });
        earlier = Some(plan);
    }
    Ok(samples)
}

/// Returns the triangle count of each mesh that the renderer would not cull.
fn triangles_in_view(plan: &ScenePlan, frustum: Mat4) -> Vec<usize> {
    let mut counts = Vec::new();
    for cell in &plan.cells {
        let bounds = cell
            .iter()
            .map(|instance| instance.bounds)
            .reduce(Bounds::union);
        let triangles = cell.iter().map(|instance| instance.triangles).sum();
        if triangles > 0 && bounds.is_some_and(|bounds| may_be_visible(frustum, bounds)) {
            counts.push(triangles);
        }
    }
    counts
}
