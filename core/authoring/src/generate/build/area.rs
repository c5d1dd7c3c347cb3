//! Collects the instances and the layout entries of one area, which is a town or the countryside,
//! and sorts the instances into batches.

use super::inputs::BuildInputs;
use crate::generate::territory::owner_at;
use crate::generate::towns::PlannedTown;
use glam::{Vec2, Vec3Swizzles};
use std::collections::BTreeMap;
use std::sync::Arc;
use worldloom_runtime::geometry::HeightField;
use worldloom_runtime::world::layout::Layout;
use worldloom_runtime::world::{Batch, BatchHeader, Category, CommunityId, Placement};

/// Outside the towns, a batch covers no more than this, so that its 16-bit positions stay exact.
const TILE_M: f32 = 2048.0;
/// Roads take their heights from the ground, so they can do with coarser positions. Their tiles
/// grow to keep to this many along a side.
const MAX_ROAD_TILES: f32 = 8.0;
pub const ROAD_GENERATOR: &str = "Road";

/// What has been built.
pub struct Built {
    pub layout: Layout,
    pub batches: Vec<Arc<Batch>>,
}

/// What a kind of instance counts as, and the names of the values that each one carries.
#[derive(Clone, Copy)]
pub struct InstanceSchema {
    pub category: Category,
    pub properties: &'static [&'static str],
}

/// What the instances of a batch share. Batches are written in this order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct BatchKey {
    generator: String,
    style: String,
    community: Option<CommunityId>,
    tile: [i32; 2],
}

/// A batch that is still being filled.
struct OpenBatch {
    schema: InstanceSchema,
    placements: Vec<Placement>,
}

/// Whose a place is. That decides which aspects reach what stands there.
pub struct Ownership<'a> {
    community: Option<CommunityId>,
    /// The name of the chief style there. Empty where nobody owns it.
    pub style: &'a str,
}

/// What has been built so far in one town, or in all that lies outside the towns.
pub struct AreaBuilder<'a> {
    pub inputs: &'a BuildInputs<'a>,
    /// The finished ground, on which everything stands.
    pub ground: &'a HeightField,
    /// This area's entries alone.
    pub layout: Layout,
    town: Option<&'a PlannedTown>,
    batches: BTreeMap<BatchKey, OpenBatch>,
}

impl<'a> AreaBuilder<'a> {
    /// With no town, the area is the countryside.
    pub fn new(inputs: &'a BuildInputs<'a>, town: Option<&'a PlannedTown>) -> Self {
        Self {
            inputs,
            ground: &inputs.infrastructure.ground,
            layout: Layout::default(),
            town,
            batches: BTreeMap::new(),
        }
    }

    pub fn town_id(&self) -> Option<String> {
        self.town.map(|town| town.id().into())
    }

    pub fn contains(&self, at_m: Vec2) -> bool {
        let is_in = |town: &PlannedTown| town.plan.contains(at_m);
        match self.town {
            Some(town) => is_in(town),
            None => !self.inputs.towns.iter().any(is_in),
        }
    }

    /// All of a town is its community's, whoever owns the land under it.
    pub fn ownership_at(&self, at_m: Vec2) -> Ownership<'a> {
        if let Some(town) = self.town {
            return Ownership {
                community: Some(town.site.community),
                style: &town.style_mix.chief,
            };
        }

        let owner = owner_at(self.inputs.owners, at_m / self.ground.size_m);
        let community = owner.and_then(|id| self.inputs.project.community(id));
        Ownership {
            community: community.map(|community| community.id),
            style: community.map_or("", |community| community.growth.main_style()),
        }
    }

    /// Adds an instance in the chief style of its place, which may have its own generator for it.
    pub fn add(&mut self, generator: &str, schema: InstanceSchema, placement: Placement) {
        let style_name = self.ownership_at(placement.position.xz()).style;
        let generator = match self.inputs.style(style_name) {
            Some(style) => style.substitute_for(generator),
            None => generator,
        };
        self.add_in_style(generator, style_name, schema, placement);
    }

    pub fn add_in_style(
        &mut self,
        generator: &str,
        style: &str,
        schema: InstanceSchema,
        placement: Placement,
    ) {
        let at_m = placement.position.xz();
        let key = BatchKey {
            generator: generator.into(),
            style: style.into(),
            community: self.ownership_at(at_m).community,
            tile: self.tile_at(at_m, generator),
        };
        let batch = self.batches.entry(key).or_insert(OpenBatch {
            schema,
            placements: Vec::new(),
        });
        batch.placements.push(placement);
    }

    /// Adds this area's batches and layout entries to the world's.
    pub fn finish(self, world: &mut Built) {
        let town = self.town_id().unwrap_or_default();
        for (key, OpenBatch { schema, placements }) in self.batches {
            let header = BatchHeader {
                generator: key.generator,
                category: schema.category,
                community: key.community.map(String::from).unwrap_or_default(),
                town: town.clone(),
                style: key.style,
            };
            if let Some(batch) = Batch::pack(header, schema.properties, &placements) {
                world.batches.push(Arc::new(batch));
            }
        }

        let layout = &mut world.layout;
        layout.towns.extend(self.layout.towns);
        layout.roads.extend(self.layout.roads);
        layout.buildings.extend(self.layout.buildings);
        layout.props.extend(self.layout.props);
        layout.markers.extend(self.layout.markers);
        layout.walls.extend(self.layout.walls);
        layout.gates.extend(self.layout.gates);
        layout.bridges.extend(self.layout.bridges);
        layout.jetties.extend(self.layout.jetties);
        layout.fields.extend(self.layout.fields);
    }

    /// A town is one tile, however large it is.
    fn tile_at(&self, at_m: Vec2, generator: &str) -> [i32; 2] {
        if self.town.is_some() {
            return [0; 2];
        }
        let tile_m = if generator == ROAD_GENERATOR {
            TILE_M.max(self.ground.size_m.max_element() / MAX_ROAD_TILES)
        } else {
            TILE_M
        };
        (at_m / tile_m).as_ivec2().into()
    }
}
