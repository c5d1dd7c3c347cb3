//! The last generated world, with the sculpting and ground paint done since laid over it. Rivers and towns stay as
//! they were. Keeping it up costs in proportion to the area that changed.

use glam::Vec2;
use std::sync::Arc;
use worldloom_authoring::generate::Generated;
use worldloom_authoring::project::{BaseLand, Layer, Project, Sculpt};
use worldloom_runtime::geometry::Region;
use worldloom_runtime::world::{GroundWeights, World};

pub struct DraftWorld {
    pub origin: Arc<World>,
    pub world: World,
    /// Where `world` has been changed, in order, as corners in shares of the world.
    changes: Vec<[Vec2; 2]>,
    base: Arc<BaseLand>,
    origin_sculpt: Sculpt,
    sculpt: Sculpt,
    ground_paint: Layer<GroundWeights>,
}

impl DraftWorld {
    pub fn new(generated: &Generated) -> Self {
        Self {
            origin: generated.world.clone(),
            world: World::clone(&generated.world),
            changes: Vec::new(),
            base: generated.base.clone(),
            origin_sculpt: generated.sculpt.clone(),
            sculpt: generated.sculpt.clone(),
            ground_paint: generated.ground_paint.clone(),
        }
    }

    /// Counts the changes so far.
    pub fn revision(&self) -> usize {
        self.changes.len()
    }

    /// The corners of all that has changed since a revision, as shares of the world.
    pub fn changed_since(&self, revision: usize) -> Option<[Vec2; 2]> {
        self.changes
            .get(revision..)?
            .iter()
            .copied()
            .reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
    }

    pub fn follow(&mut self, project: &Project) {
        if project.sculpt != self.sculpt {
            self.follow_sculpt(&project.sculpt);
        }
        let layer = &project.ground_paint;
        if let Some(region) = layer.difference(&self.ground_paint) {
            let paint = &mut self.world.parts.paint;
            if paint.size() != layer.size() {
                *paint = layer.to_grid().into();
            }
            let paint = Arc::make_mut(paint);
            region
                .samples()
                .for_each(|(x, z)| paint[(x, z)] = layer.get(x, z));
            self.changes
                .push(region.grown(1, layer.size()).corners(layer.size()));
        }
        self.ground_paint = layer.clone();
    }

    fn follow_sculpt(&mut self, sculpt: &Sculpt) {
        let size = sculpt.layer().size().max(self.sculpt.layer().size());
        let (base_m, was) = (
            &self.base.heights_m,
            std::mem::replace(&mut self.sculpt, sculpt.clone()),
        );
        let [was, now] = [&was, sculpt].map(|sculpt| sculpt.enlarged(size, base_m));
        let Some(changed) = now.layer().difference(was.layer()) else {
            return;
        };
        let (origin_m, heights_m) = (
            &self.origin.parts.ground.heights_m,
            &mut Arc::make_mut(&mut self.world.parts.ground).heights_m,
        );
        let region = Region::between(changed.grown(1, size).corners(size), heights_m.size());
        let height_m = |sculpt: &Sculpt, x, z| match sculpt.layer().size() == origin_m.size() {
            true => sculpt.get(x, z).over(base_m[(x, z)]),
            false => sculpt.at(origin_m.fraction_of(x, z)).over(base_m[(x, z)]),
        };
        let was_blank = self.origin_sculpt.is_blank();
        for (x, z) in region.samples() {
            let before_m = if was_blank {
                base_m[(x, z)]
            } else {
                height_m(&self.origin_sculpt, x, z)
            };
            heights_m[(x, z)] = origin_m[(x, z)] + (height_m(&now, x, z) - before_m);
        }
        self.changes
            .push(region.grown(1, heights_m.size()).corners(heights_m.size()));
    }
}
