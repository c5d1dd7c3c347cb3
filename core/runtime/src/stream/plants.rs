//! Chooses which of a world's plants a scene holds, and grows them.
//!
//! A scene has room for a fixed number of patches of equally many slots. A small world fits whole.
//! In a large one the far patches are wider and thinned, and their trees are larger to make up.

use crate::world::plants::{self, Grower, Patch, SLOT_M};
use crate::world::{Batch, with_plants_as_batches};
use crate::{Result, World};
use glam::{IVec2, Vec3, Vec3Swizzles};
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

/// The slots that are grown along each side of a patch.
const PATCH_SLOTS: i32 = 64;
/// Enough for a world of 4.5 km to be grown whole.
const MAX_PATCHES: usize = 60;
/// A patch that was split counts as this much larger, so that a jittering camera changes nothing.
const SPLIT_HYSTERESIS: f32 = 1.3;
/// The most that a thinned tree is enlarged.
const MAX_ENLARGEMENT: f32 = 3.0;

/// A world whose plants, as far as they are shown, have become batches like any other.
#[derive(Clone)]
pub struct PlantedWorld {
    pub world: Arc<World>,
    /// For each batch, how many of the world's instances each of its own stands for.
    pub weights: Vec<usize>,
}

/// Remembers the last scene's plants.
#[derive(Clone, Default)]
pub struct Planter {
    on_land: HashSet<Patch>,
    split: HashSet<Patch>,
    last: Option<LastPlanting>,
}

#[derive(Clone)]
struct LastPlanting {
    source: Arc<World>,
    batches: HashMap<Patch, Vec<Arc<Batch>>>,
    planted: PlantedWorld,
}

impl Planter {
    pub fn plant(&mut self, world: &Arc<World>, eye: Vec3) -> Result<PlantedWorld> {
        let patches = self.choose_patches(world, eye);
        let mut unchanged = HashMap::new();
        if let Some(last) = self.last.take() {
            if Arc::ptr_eq(&last.source, world) {
                if patches.iter().all(|patch| last.batches.contains_key(patch)) {
                    return Ok(self.last.insert(last).planted.clone());
                }
                unchanged = last.batches;
            } else {
                let changes = plants::changes(world, &last.source);
                unchanged = last.batches;
                unchanged.retain(|patch, _| !changes.touches(patch.bounds_m()));
            }
        }

        let grower = Grower::new(world);
        let grown = crate::parallel::map(&patches, |patch| match unchanged.get(patch) {
            Some(batches) => batches.clone(),
            None => grow(world, &grower, *patch),
        });

        let mut weights = vec![1; world.parts.batches.len()];
        for (patch, batches) in patches.iter().zip(&grown) {
            weights.extend(vec![patch.stride.pow(2) as usize; batches.len()]);
        }
        let planted = PlantedWorld {
            world: with_plants_as_batches(world, grown.concat())?.into(),
            weights,
        };
        self.last = Some(LastPlanting {
            source: world.clone(),
            batches: patches.into_iter().zip(grown).collect(),
            planted: planted.clone(),
        });
        Ok(planted)
    }

    /// Starts with one patch over the world, and splits whichever looks largest while there is
    /// room.
    fn choose_patches(&mut self, world: &Arc<World>, eye: Vec3) -> Vec<Patch> {
        if !self
            .last
            .as_ref()
            .is_some_and(|last| Arc::ptr_eq(&last.source, world))
        {
            self.on_land = patches_on_land(world);
        }
        let has_land = |patch: &Patch| self.on_land.contains(patch);
        let was_split = std::mem::take(&mut self.split);
        let urgency = |patch: &Patch| {
            let bonus = if was_split.contains(patch) {
                SPLIT_HYSTERESIS
            } else {
                1.0
            };
            bonus * patch.side as f32 / distance_m(world, *patch, eye)
        };

        let mut patches = vec![patch_at(IVec2::ZERO, root_stride(world))];
        while let Some((index, _)) = (patches.iter().enumerate())
            .filter(|(_, patch)| patch.stride > 1)
            .max_by(|(_, a), (_, b)| urgency(a).total_cmp(&urgency(b)))
        {
            let quarters = Vec::from_iter(quarters_of(patches[index]).into_iter().filter(has_land));
            if patches.len() + quarters.len() > MAX_PATCHES + 1 {
                break;
            }
            self.split.insert(patches.remove(index));
            patches.extend(quarters);
        }
        patches.sort_by_key(|patch| (patch.first.y, patch.first.x));
        patches
    }
}

/// Returns the stride of a patch that covers the whole world.
fn root_stride(world: &World) -> i32 {
    let patches_across = world.config.size_m.max_element() / (SLOT_M * PATCH_SLOTS as f32);
    (patches_across.ceil() as u32).next_power_of_two() as i32
}

/// Returns the patches of every size that hold some land.
fn patches_on_land(world: &World) -> HashSet<Patch> {
    let mut patches = HashSet::new();
    for cell in plants::cells(world) {
        let mut stride = 1;
        while stride < root_stride(world) {
            let side = PATCH_SLOTS * stride;
            if !patches.insert(patch_at(cell.first / side * side, stride)) {
                break;
            }
            stride *= 2;
        }
    }
    patches
}

fn patch_at(first: IVec2, stride: i32) -> Patch {
    Patch {
        first,
        side: PATCH_SLOTS * stride,
        stride,
        has_undergrowth: stride == 1,
    }
}

fn quarters_of(patch: Patch) -> [Patch; 4] {
    [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE]
        .map(|offset| patch_at(patch.first + offset * patch.side / 2, patch.stride / 2))
}

/// Returns the distance from the eye to the nearest ground of a patch.
fn distance_m(world: &World, patch: Patch, eye: Vec3) -> f32 {
    let [north_west, south_east] = patch.bounds_m();
    let nearest = world
        .parts
        .ground
        .point_at(eye.xz().clamp(north_west, south_east));
    nearest.distance(eye).max(SLOT_M)
}

fn grow(world: &World, grower: &Grower<'_>, patch: Patch) -> Vec<Arc<Batch>> {
    let enlargement = (patch.stride as f32).sqrt().min(MAX_ENLARGEMENT);
    let mut grown = grower.grow(patch);
    for plant in &mut grown {
        plant.height_m *= enlargement;
    }
    plants::pack(world, &grown)
        .into_iter()
        .map(Arc::new)
        .collect()
}
