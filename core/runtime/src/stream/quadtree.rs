//! Groups instances into the cells of a quadtree, small near the eye and large far from it.
//!
//! Each cell becomes one mesh, so a view takes few draw calls. A cell's scale on screen, in pixels
//! per metre, later decides its instances' levels of detail. Splitting and scale both have
//! hysteresis, so that a camera which jitters around a threshold changes nothing.

use super::view::StreamView;
use super::world_stats::{InstanceLod, WorldStats};
use crate::World;
use crate::geometry::Bounds;
use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use std::collections::HashMap;
use std::mem;

const MIN_CELL_SIDE_M: f32 = 48.0;
/// Between the smallest side and twice that, so that rounding cannot decide a comparison.
const MIN_SPLIT_SIDE_M: f32 = MIN_CELL_SIDE_M * 1.5;
/// A cell with more instances is split at any distance, since an edit copies a whole cell.
const MAX_CELL_INSTANCES: usize = 6000;
/// A cell is split when its distance from the eye is less than this multiple of its side.
const SPLIT_DISTANCE_SIDES: f32 = 1.0;
/// A split cell is merged again when that distance exceeds this multiple of its side.
const MERGE_DISTANCE_SIDES: f32 = 1.3;
/// A cell's scale is measured this multiple of its side beyond its nearest point.
const SCALE_DEPTH_SIDES: f32 = 0.2;

/// A cell's scale, in pixels per metre, is rounded to logarithmic steps. This many steps double it.
pub const STEPS_PER_OCTAVE: f32 = 3.0;
/// How far a cell's scale may pass the end of its step before the step changes.
const HYSTERESIS_STEPS: f32 = 0.4;

/// A leaf of the quadtree.
pub struct Leaf {
    /// Sorted by batch, and then by index in the batch. Never empty.
    pub instances: Vec<InstanceLod>,
    /// `log2(pixels per metre) * STEPS_PER_OCTAVE`, rounded.
    pub scale_step: i32,
    /// What its instances have together at the coarsest level.
    pub least_triangles: usize,
}

/// Remembers the shape of the last quadtree, for hysteresis.
#[derive(Clone, Default)]
pub struct Quadtree {
    states: HashMap<NodeId, NodeState>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct NodeId {
    depth: u8,
    corner_m: IVec2,
}

#[derive(Clone, Copy, PartialEq)]
enum NodeState {
    Split,
    Leaf { scale_step: i32 },
}

impl Quadtree {
    /// Divides all of a world's instances into cells. Their levels of detail are left at the
    /// coarsest, for the
    /// caller to choose.
    pub fn divide(&mut self, world: &World, stats: &WorldStats, view: &StreamView) -> Vec<Leaf> {
        let last_states = mem::take(&mut self.states);
        let mut cells = Vec::new();
        let mut pending = vec![QuadNode::root(world, stats)];

        while let Some(node) = pending.pop() {
            let Some(bounds) = Bounds::around(node.entries.iter().map(|entry| entry.centre)) else {
                continue;
            };
            let distance_m = bounds.distance_to(view.eye.into()).max(1.0);
            let last_state = last_states.get(&node.id()).copied();

            let is_crowded =
                node.entries.len() > MAX_CELL_INSTANCES && node.side_m > MIN_SPLIT_SIDE_M;
            if is_crowded || should_split(node.side_m, distance_m, last_state) {
                self.states.insert(node.id(), NodeState::Split);
                pending.extend(node.into_quarters());
            } else {
                let pixels_per_metre =
                    view.focal_px / (distance_m + SCALE_DEPTH_SIDES * node.side_m);
                let scale_step = scale_step_for(pixels_per_metre, last_state);
                self.states
                    .insert(node.id(), NodeState::Leaf { scale_step });

                let least_triangles = node
                    .entries
                    .iter()
                    .map(|entry| entry.triangles as usize)
                    .sum();
                let instances = node.entries.into_iter().map(|entry| entry.lod).collect();
                cells.push(Leaf {
                    instances,
                    least_triangles,
                    scale_step,
                });
            }
        }
        cells
    }
}

fn should_split(side_m: f32, distance_m: f32, last_state: Option<NodeState>) -> bool {
    let threshold_sides = if last_state == Some(NodeState::Split) {
        MERGE_DISTANCE_SIDES
    } else {
        SPLIT_DISTANCE_SIDES
    };
    side_m > MIN_SPLIT_SIDE_M && distance_m < side_m * threshold_sides
}

/// Rounds a scale to a step. It keeps the cell's last step while that is within the hysteresis.
fn scale_step_for(pixels_per_metre: f32, last_state: Option<NodeState>) -> i32 {
    let exact_step = libm::log2f(pixels_per_metre) * STEPS_PER_OCTAVE;
    if let Some(NodeState::Leaf { scale_step }) = last_state
        && (exact_step - scale_step as f32).abs() < 0.5 + HYSTERESIS_STEPS
    {
        return scale_step;
    }
    exact_step.round() as i32
}

/// A square of the map, with the instances whose centres lie in it.
struct QuadNode {
    depth: u8,
    /// The north-west corner.
    corner_m: Vec2,
    side_m: f32,
    entries: Vec<LocatedInstance>,
}

struct LocatedInstance {
    centre: Vec3,
    /// At the coarsest level.
    lod: InstanceLod,
    triangles: u32,
}

impl QuadNode {
    /// Creates a square that covers the world, and that halves down to exactly the smallest cell.
    fn root(world: &World, stats: &WorldStats) -> Self {
        let level = world.level_count() - 1;
        let mut entries = Vec::new();
        for (batch_stats, batch) in stats.batches.iter().zip(0..) {
            for (measured, instance) in batch_stats.instances.iter().zip(0..) {
                let mesh = batch_stats.mesh(instance as usize, level);
                entries.push(LocatedInstance {
                    centre: measured.bounds.centre(),
                    lod: InstanceLod {
                        level,
                        batch,
                        instance,
                    },
                    triangles: mesh.map_or(0, |mesh| mesh.triangles),
                });
            }
        }

        let cells_across = world.config.size_m.max_element() / MIN_CELL_SIDE_M;
        let halvings = cells_across.log2().ceil().max(0.0);
        Self {
            depth: 0,
            corner_m: Vec2::ZERO,
            side_m: MIN_CELL_SIDE_M * halvings.exp2(),
            entries,
        }
    }

    fn id(&self) -> NodeId {
        NodeId {
            depth: self.depth,
            corner_m: self.corner_m.as_ivec2(),
        }
    }

    /// Splits the node into quarters: north-west, north-east, south-west and south-east.
    fn into_quarters(self) -> [Self; 4] {
        let half_m = self.side_m / 2.0;
        let mut quarters = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|offset| Self {
            depth: self.depth + 1,
            corner_m: self.corner_m + offset * half_m,
            side_m: half_m,
            entries: Vec::new(),
        });

        let middle_m = self.corner_m + half_m;
        for entry in self.entries {
            // The low bit is set for the east, and the high bit for the south.
            let quarter = entry.centre.xz().cmpge(middle_m).bitmask();
            quarters[quarter as usize].entries.push(entry);
        }
        quarters
    }
}
