//! Inflates the interiors of the enterable buildings near the eye, each as a mesh of its own.

use super::cell::Cell;
use super::lit_mesh::LitMesh;
use super::mesh_cache::MeshCache;
use super::view::{LevelRule, StreamView};
use super::world_stats::{InstanceLod, WorldStats};
use crate::weave::{FloorDrawing, Level};
use crate::world::instances_of_batch;
use crate::{Inflater, Instance, Light, Result, World};
use glam::{Vec3, Vec3Swizzles};
use std::mem;
use std::ops::Range;

/// Of the buildings within reach, this many nearest have their interiors.
const MAX_INTERIORS: usize = 16;
/// The storeys that are inflated are those within this height of the eye.
const REACH_UP_M: f32 = 16.0;

/// The daylight from a window is a lamp this far inside it and above the floor.
const WINDOW_LAMP_IN_M: f32 = 0.7;
const WINDOW_LAMP_UP_M: f32 = 1.6;
const WINDOW_LAMP_RANGE_M: f32 = 5.0;
/// Its candela, for a metre of the window's width, up to the greatest width.
const WINDOW_CANDELA_PER_M: f32 = 3.0;
const MAX_WINDOW_M: f32 = 3.0;
/// A lamp lights its own floor, which may lie this much lower, and nothing on the next.
const FLOOR_TOLERANCE_M: f32 = 0.1;

/// A light that shines only indoors, and only on its own storey.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct RoomLamp {
    /// In world metres.
    pub position: [f32; 3],
    /// How far its light reaches.
    pub range_m: f32,
    /// Its luminous intensity.
    pub candela: f32,
    /// Its colour. `None` is a window, whose light is the sky's.
    pub srgb: Option<[u8; 3]>,
    /// From its storey's floor to the next.
    pub heights_m: Range<f32>,
}

/// Returns the interiors to draw, apart from that of `cut_away`.
pub fn near_interiors(
    world: &World,
    stats: &WorldStats,
    view: &StreamView,
    cut_away: Option<InstanceLod>,
    cache: &MeshCache,
) -> Result<Vec<Cell>> {
    let level = match view.levels {
        LevelRule::BySize | LevelRule::Fixed(0) => Level::Detail(0),
        LevelRule::Colliders => Level::Physics,
        LevelRule::Fixed(_) => return Ok(Vec::new()),
    };
    let eye = Vec3::from(view.eye);
    let distance_m = |lod: &InstanceLod| stats.bounds_of(*lod).distance_to(eye);
    let mut near = Vec::from_iter(
        enterable(world)
            .filter(|lod| distance_m(lod) < view.interior_reach_m && Some(*lod) != cut_away),
    );
    near.sort_by(|a, b| distance_m(a).total_cmp(&distance_m(b)));
    near.truncate(MAX_INTERIORS);

    let near = near.into_iter();
    let instances = Vec::from_iter(near.filter_map(|lod| Some((lod, instance_at(world, lod)?))));
    crate::parallel::try_map(&instances, |(lod, instance)| {
        let lod = *lod;
        let mut inflater = Inflater::default();
        let floors = inflater.plan_interior(instance, 0..0, Vec3::ZERO)?.floors;
        let storeys = storeys_near(&floors, eye.y);
        let key = stats
            .unmeasured_key(world, lod)
            .label(&format!("interior {level} {storeys:?}"));
        if let Some(cached) = cache.get(key) {
            return Ok(cached.reused_for(&[lod]));
        }

        let origin = Vec3::from(instance.position);
        let mut lit = LitMesh::default();
        inflater.run_interior(instance, level, storeys.clone(), origin, &mut lit)?;
        let mut placed = Cell::of_one(lit, origin, key, lod);
        let lights = mem::take(&mut placed.lights);
        placed.room_lamps = lamps_of(&lights, origin, &floors, storeys).into();
        Ok(placed)
    })
}

/// Returns every enterable instance, at level 0.
pub fn enterable(world: &World) -> impl Iterator<Item = InstanceLod> {
    let batches = world.parts.batches.iter().enumerate();
    batches
        .filter(|(index, _)| world.is_batch_enterable(*index))
        .flat_map(|(index, batch)| {
            (0..batch.instance_count()).map(move |instance| InstanceLod {
                level: 0,
                batch: index as u32,
                instance: instance as u32,
            })
        })
}

pub fn instance_at(world: &World, lod: InstanceLod) -> Option<Instance<'_>> {
    world.parts.batches.get(lod.batch as usize)?;
    let instances = instances_of_batch(world, lod.batch as usize, |_| true);
    instances.into_iter().nth(lod.instance as usize)
}

fn storeys_near(floors: &[FloorDrawing], eye_y: f32) -> Range<usize> {
    let near = floors
        .iter()
        .filter(|floor| (floor.floor_y - eye_y).abs() < REACH_UP_M);
    let storeys = near.map(|floor| usize::from(floor.storey));
    // With none near, the eye is high in a hall or over a roof.
    let top = floors
        .iter()
        .map(|floor| usize::from(floor.storey))
        .max()
        .unwrap_or(0);
    storeys.clone().min().unwrap_or(top)..storeys.max().unwrap_or(top) + 1
}

fn lamps_of(
    lights: &[Light],
    origin: Vec3,
    floors: &[FloorDrawing],
    storeys: Range<usize>,
) -> Vec<RoomLamp> {
    let storey_round = |position: Vec3| {
        // The houses of a terrace have floors at different heights.
        let here = floors.iter().filter(|floor| floor.covers(position.xz()));
        let levels = here.map(|floor| floor.floor_y - FLOOR_TOLERANCE_M);
        let below = levels
            .clone()
            .filter(|&level| level < position.y)
            .fold(f32::MIN, f32::max);
        let above = levels
            .filter(|&level| level > position.y)
            .fold(f32::MAX, f32::min);
        below..above
    };

    let mut lamps = Vec::new();
    for light in lights {
        let position = origin + Vec3::from(light.position);
        lamps.push(RoomLamp {
            position: position.into(),
            range_m: light.range_m,
            candela: light.candela,
            srgb: Some(light.srgb),
            heights_m: storey_round(position),
        });
    }
    for floor in floors
        .iter()
        .filter(|floor| storeys.contains(&floor.storey.into()))
    {
        for window in floor.windows.iter().chain(&floor.entrances) {
            let at_m = window.front() + window.facing * WINDOW_LAMP_IN_M;
            let position = Vec3::new(at_m.x, floor.floor_y + WINDOW_LAMP_UP_M, at_m.y);
            lamps.push(RoomLamp {
                position: position.into(),
                range_m: WINDOW_LAMP_RANGE_M,
                candela: WINDOW_CANDELA_PER_M * window.size.x.min(MAX_WINDOW_M),
                srgb: None,
                heights_m: storey_round(position),
            });
        }
    }
    lamps
}
