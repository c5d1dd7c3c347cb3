//! Gives every instance an id that outlasts edits elsewhere.
//!
//! A batch stores no ids. A building or a prop is matched with its entry in the layout, by where it
//! stands. Anything else is named by its generator, its place and its seed.

use super::layout::{Layout, flat};
use super::{Category, Instance, World, plants};
use crate::geometry::Buckets;
use crate::weave::Value;
use glam::{Vec2, Vec3, Vec3Swizzles};
use std::collections::HashMap;

const BUCKET_SIDE_M: f32 = 16.0;
/// An instance matches a building or a prop of the layout if it is within this distance of it.
const MATCH_DISTANCE_M: f32 = 0.3;
/// The place in an id is rounded down to this. A grown plant's is that of its slot.
const PLACE_STEP_M: f32 = 0.25;

/// A building or a prop of the layout.
#[derive(Debug)]
struct Entry {
    id: String,
    at_m: Vec2,
    facing: Vec2,
    category: Category,
    generator: String,
}

/// The layout's buildings and props, by place and by id.
#[derive(Debug)]
pub(super) struct IdIndex {
    entries: Vec<Entry>,
    by_place: Buckets<usize>,
    by_id: HashMap<String, usize>,
}

impl IdIndex {
    fn new(layout: &Layout) -> Self {
        let buildings = layout.all_buildings().filter_map(|building| {
            Some(Entry {
                id: building.id.clone(),
                at_m: building.bounds()?.centre,
                facing: building.facing.into(),
                category: Category::Buildings,
                generator: building.blueprint.clone(),
            })
        });
        let props = layout.props.iter().map(|prop| Entry {
            id: prop.id.clone(),
            at_m: flat(prop.position),
            facing: prop.facing.into(),
            category: Category::Props,
            generator: prop.generator.clone(),
        });

        let entries = Vec::from_iter(buildings.chain(props));
        let mut by_place = Buckets::new(BUCKET_SIDE_M, Vec2::from(layout.size_m).max_element());
        let mut by_id = HashMap::new();
        for (index, entry) in entries.iter().enumerate() {
            by_place.insert(entry.at_m, Vec2::ZERO, index);
            by_id.insert(entry.id.clone(), index);
        }
        Self {
            entries,
            by_place,
            by_id,
        }
    }

    fn of(world: &World) -> &Self {
        world.ids.get_or_init(|| Self::new(&world.parts.layout))
    }
}

/// Returns the id of the layout's entry that fits an instance best, since two may stand almost on
/// one another.
pub fn listed_id<'a>(instance: &Instance<'a>) -> Option<&'a str> {
    let index = IdIndex::of(instance.world);
    let at_m = flat(instance.position);
    let facing = Vec2::from(libm::sincosf(instance.heading));
    // A style may have put another generator in its place, so that only breaks ties.
    let misfit = |entry: &Entry| {
        entry.at_m.distance(at_m)
            + entry.facing.distance(facing)
            + f32::from(entry.generator != instance.generator)
    };
    let near = index.by_place.near(at_m, Vec2::ONE);
    near.map(|&entry| &index.entries[entry])
        .filter(|entry| entry.category == instance.category())
        .filter(|entry| entry.at_m.distance(at_m) < MATCH_DISTANCE_M)
        .min_by(|a, b| misfit(a).total_cmp(&misfit(b)))
        .map(|entry| entry.id.as_str())
}

pub(super) fn id_of(instance: &Instance<'_>) -> String {
    if let Some(id) = listed_id(instance) {
        return id.into();
    }
    let is_grown = instance.category() == Category::Nature
        && !instance.world.config.catalogue.species.is_empty();
    let step_m = if is_grown {
        plants::SLOT_M
    } else {
        PLACE_STEP_M
    };
    let [x, z] = ((flat(instance.position) / step_m).floor() * step_m).to_array();
    let (generator, seed) = (instance.generator, instance.seed);
    match middle_of_line(instance) {
        Some([east, south]) => format!("{generator}:{seed}>{east},{south}@{x},{z}"),
        None => format!("{generator}:{seed}@{x},{z}"),
    }
}

/// Returns the middle of the points that an instance follows, in steps from its position. It tells
/// apart the streets that start at one junction.
fn middle_of_line(instance: &Instance<'_>) -> Option<[i32; 2]> {
    let Some(Value::Points(points)) = instance.values.first() else {
        return None;
    };
    let middle = points.iter().sum::<Vec3>() / points.len().max(1) as f32;
    Some((middle.xz() / PLACE_STEP_M).round().as_ivec2().into())
}

pub(super) fn find<'a>(world: &'a World, id: &str) -> Option<Instance<'a>> {
    let index = IdIndex::of(world);
    let at_m = match index.by_id.get(id) {
        Some(&entry) => index.entries[entry].at_m,
        None => {
            let (x, z) = id.rsplit_once('@')?.1.split_once(',')?;
            Vec2::new(x.parse().ok()?, z.parse().ok()?)
        }
    };
    let has_id = |instance: &Instance<'_>| id_of(instance) == id;
    let [min, max] = [at_m - MATCH_DISTANCE_M, at_m + MATCH_DISTANCE_M];
    let mut stored = world
        .stored_instances_in(min.into(), max.into())
        .into_iter();
    stored.find(has_id).or_else(|| {
        let [min, max] = [at_m, at_m + plants::SLOT_M].map(Vec2::into);
        world.instances_in(min, max).into_iter().find(has_id)
    })
}
