//! Shows sculpting and ground paint under the brush, before the world has been generated again.

use egui::mutex::Mutex;
use glam::{USizeVec2, Vec2};
use std::mem;
use std::sync::Arc;
use worldloom_authoring::generate::Generated;
use worldloom_authoring::project::{BaseLand, PaintLayers, Project, Sculpt};
use worldloom_runtime::geometry::{Grid, Region};
use worldloom_runtime::world::World;

/// Only the UI thread uses a draft. The mutex is there because an egui paint callback must be
/// `Send`.
pub type SharedDraft = Arc<Mutex<DraftWorld>>;

/// A copy of the last generated world, with later sculpting and ground paint applied.
///
/// Rivers and towns stay as they were. An update costs in proportion to the area that changed.
pub struct DraftWorld {
    /// The world as it was generated.
    pub generated: Arc<World>,
    /// A copy of that world, whose heights and paint follow the project.
    pub world: World,
    /// The areas of `world` that have changed, in order. Each is its north-west and south-east
    /// corners, from 0 to 1 across the world.
    changes: Vec<[Vec2; 2]>,
    /// The land before any sculpting.
    base: Arc<BaseLand>,
    /// The sculpting that the world was generated with.
    generated_sculpt: Sculpt,
    /// The sculpting that `world` shows.
    sculpt: Sculpt,
    /// The paint that `world` shows.
    ground_paint: PaintLayers,
}

impl DraftWorld {
    pub fn new(generated: &Generated) -> Self {
        Self {
            generated: generated.world.clone(),
            world: World::clone(&generated.world),
            changes: Vec::new(),
            base: generated.shaped_base.clone(),
            generated_sculpt: generated.sculpt.clone(),
            sculpt: generated.sculpt.clone(),
            ground_paint: generated.ground_paint.clone(),
        }
    }

    /// Returns the number of changes so far.
    pub fn revision(&self) -> usize {
        self.changes.len()
    }

    /// Returns the north-west and south-east corners of all that has changed since a revision, from
    /// 0 to 1 across the world.
    pub fn changed_since(&self, revision: usize) -> Option<[Vec2; 2]> {
        let areas = self.changes.get(revision..)?.iter().copied();
        areas.reduce(|[min, max], [other_min, other_max]| [min.min(other_min), max.max(other_max)])
    }

    /// Applies whatever has changed in a project's sculpting and ground paint.
    pub fn follow(&mut self, project: &Project) {
        if project.sculpt != self.sculpt {
            self.follow_sculpt(&project.sculpt);
        }
        if project.ground_paint != self.ground_paint {
            self.follow_paint(&project.ground_paint);
        }
    }

    fn follow_sculpt(&mut self, sculpt: &Sculpt) {
        let base_m = &self.base.heights_m;
        let size = sculpt.layer().size().max(self.sculpt.layer().size());
        let previous = mem::replace(&mut self.sculpt, sculpt.clone()).enlarged(size, base_m);
        let current = sculpt.enlarged(size, base_m);
        let Some(changed) = current.layer().difference(previous.layer()) else {
            return;
        };

        let generated_m = &self.generated.parts.ground.heights_m;
        let heights_m = &mut Arc::make_mut(&mut self.world.parts.ground).heights_m;
        let region = Region::between(area_around(changed, size), heights_m.size());
        let was_blank = self.generated_sculpt.is_blank();

        // Adding only the difference keeps the river beds and earthworks of the generated ground.
        for (x, z) in region.samples() {
            let before_m = if was_blank {
                base_m[(x, z)]
            } else {
                sculpted_height_m(&self.generated_sculpt, base_m, x, z)
            };
            let after_m = sculpted_height_m(&current, base_m, x, z);
            heights_m[(x, z)] = generated_m[(x, z)] + (after_m - before_m);
        }
        self.changes.push(area_around(region, heights_m.size()));
    }

    fn follow_paint(&mut self, paint: &PaintLayers) {
        let layers = self.generated.config.catalogue.layers.iter();
        for (row, plane) in layers.zip(&mut self.world.parts.maps.paint) {
            let layer = paint.get_or_blank(&row.name);
            let shown = self.ground_paint.get_or_blank(&row.name);
            let is_blank =
                paint.get(&row.name).is_none() && self.ground_paint.get(&row.name).is_none();
            let Some(changed) = layer.difference(&shown).filter(|_| !is_blank) else {
                continue;
            };
            if plane.size() != layer.size() {
                *plane = layer.to_grid().into();
            }
            let plane = Arc::make_mut(plane);
            for (x, z) in changed.samples() {
                plane[(x, z)] = layer.get(x, z);
            }
            self.changes.push(area_around(changed, layer.size()));
        }
        self.ground_paint = paint.clone();
    }
}

/// Returns the area that some samples of a grid affect, which reaches to their neighbours.
fn area_around(samples: Region, grid_size: USizeVec2) -> [Vec2; 2] {
    samples.grown(1, grid_size).corners(grid_size)
}

/// Returns the height of one sample of the base under a sculpt, which may be on a grid of another
/// size.
fn sculpted_height_m(sculpt: &Sculpt, base_m: &Grid<f32>, x: usize, z: usize) -> f32 {
    let sample = if sculpt.layer().size() == base_m.size() {
        sculpt.get(x, z)
    } else {
        sculpt.at(base_m.fraction_of(x, z))
    };
    sample.over(base_m[(x, z)])
}
