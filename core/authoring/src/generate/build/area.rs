//! Collects the mesh instances and the layout entries of one area, which is a town or the
//! countryside. Instances are grouped into batches, one for each generator, style, owner and tile.

use super::inputs::BuildInputs;
use super::ruin::RUIN;
use crate::generate::territory::owner_at;
use crate::generate::towns::PlannedTown;
use crate::project::{Piece, Roadway};
use glam::{Vec2, Vec3Swizzles};
use std::collections::BTreeMap;
use std::sync::Arc;
use worldloom_runtime::catalogue::{Place, Role};
use worldloom_runtime::geometry::{Corners, HeightField, Key, polyline};
use worldloom_runtime::weave::Value;
use worldloom_runtime::world::layout::Layout;
use worldloom_runtime::world::{Batch, BatchHeader, Category, CommunityId, Placement};

/// Outside the towns, a batch covers a square tile of this size, because its instances' positions
/// are quantised to 16 bits.
const TILE_M: f32 = 2048.0;
/// A town of a larger radius is cut into tiles too, so that its party walls still meet.
const MAX_UNTILED_RADIUS_M: f32 = 600.0;
const TOWN_TILE_M: f32 = 500.0;
/// Roads take their heights from the ground, so coarser positions will do. Their tiles grow so that
/// there are at most this many along a side.
const MAX_ROAD_TILES: f32 = 8.0;

/// The output of the build step, for one area or for the world.
#[derive(Clone)]
pub struct Built {
    pub layout: Layout,
    pub batches: Vec<Arc<Batch>>,
}

impl Built {
    /// Adds an area's batches and layout entries.
    pub fn add(&mut self, area: Self) {
        self.batches.extend(area.batches);
        let layout = &mut self.layout;
        layout.towns.extend(area.layout.towns);
        layout.sites.extend(area.layout.sites);
        layout.roads.extend(area.layout.roads);
        layout.ferries.extend(area.layout.ferries);
        layout.quays.extend(area.layout.quays);
        layout.buildings.extend(area.layout.buildings);
        layout.props.extend(area.layout.props);
        layout.markers.extend(area.layout.markers);
        layout.walls.extend(area.layout.walls);
        layout.gates.extend(area.layout.gates);
        layout.bridges.extend(area.layout.bridges);
        layout.jetties.extend(area.layout.jetties);
        layout.fields.extend(area.layout.fields);
    }
}

/// The category of a kind of instance, and the names of the property values that each instance has.
#[derive(Clone, Copy)]
pub struct InstanceSchema {
    pub category: Category,
    pub properties: &'static [&'static str],
}

/// What the instances of a batch share. Batches are written in this order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct BatchKey<'a> {
    generator: String,
    style: String,
    community: Option<CommunityId>,
    tile: [i32; 2],
    is_snowy: bool,
    properties: Vec<&'a str>,
}

/// A batch that is still being filled.
struct OpenBatch {
    category: Category,
    placements: Vec<Placement>,
}

/// The owner and the style at a position. They select the aspects (patches to generators) that
/// apply to an instance there.
pub struct Ownership<'a> {
    community: Option<CommunityId>,
    /// The name of the owner's main style. Empty on unowned land.
    pub style: &'a str,
}

/// What has been built so far in one town, or in all that lies outside the towns.
pub struct AreaBuilder<'a> {
    pub inputs: &'a BuildInputs<'a>,
    /// The finished ground, on which everything stands.
    pub ground: &'a HeightField,
    /// This area's streets, buildings and props, as data for game logic.
    pub layout: Layout,
    town: Option<&'a PlannedTown>,
    batches: BTreeMap<BatchKey<'a>, OpenBatch>,
}

impl<'a> AreaBuilder<'a> {
    /// Starts an empty area: the given town, or the countryside if `town` is `None`.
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

    /// Returns whether a position is in this area. The countryside is everything outside the towns.
    pub fn contains(&self, at_m: Vec2) -> bool {
        match self.town {
            Some(town) => self.inputs.is_in_town(at_m, town),
            None => self.inputs.town_at(at_m).is_none(),
        }
    }

    /// Returns the width of the town's street that is nearest to a position.
    pub fn street_width_at(&self, at_m: Vec2) -> Option<f32> {
        let distance_m = |street: &&Roadway| polyline::distance_to(&street.points, at_m);
        let streets = self.town?.plan.streets.iter();
        let nearest = streets.min_by(|a, b| distance_m(a).total_cmp(&distance_m(b)))?;
        Some(nearest.width_m)
    }

    /// Returns the owner and the style at a position. A whole town belongs to its community,
    /// whoever owns the land under it.
    pub fn ownership_at(&self, at_m: Vec2) -> Ownership<'a> {
        if let Some(town) = self.town {
            return Ownership {
                community: Some(town.site.community),
                style: &town.style_mix.main_style,
            };
        }

        let owner = owner_at(self.inputs.owners, at_m / self.ground.size_m);
        let community = owner.and_then(|id| self.inputs.project.community(id));
        Ownership {
            community: community.map(|community| community.id),
            style: community.map_or("", |community| community.growth.main_style()),
        }
    }

    /// Returns how ruined things are at a position, in percent: as the town is, or else its owner.
    pub fn ruin_at(&self, at_m: Vec2) -> f32 {
        let project = self.inputs.project;
        let of_town = self
            .town
            .and_then(|town| project.overrides.town(town.id())?.ruin);
        let owner = self
            .ownership_at(at_m)
            .community
            .and_then(|id| project.community(id));
        of_town.unwrap_or(owner.map_or(0.0, |community| community.growth.ruin))
    }

    /// Picks one of the roles that fill a place. Only the places of furniture may have none.
    pub fn role_in(&self, place: Place, key: Key) -> Option<&'a Role> {
        let roles = self
            .inputs
            .catalogue()
            .roles
            .iter()
            .filter(|role| role.place == place);
        let count = roles.clone().count();
        roles.into_iter().nth(key.label("role").below(count))
    }

    /// Adds an instance of a role that fills a place. A town, like the country between the towns,
    /// keeps to one role for each.
    pub fn fill(&mut self, place: Place, category: Category, placement: Placement) {
        if let Some(role) = self.usual_role(place) {
            let properties = place.properties();
            self.add(
                &role.name,
                InstanceSchema {
                    category,
                    properties,
                },
                placement,
            );
        }
    }

    pub fn usual_role(&self, place: Place) -> Option<&'a Role> {
        self.role_in(
            place,
            Key::default().label(self.town.map_or("", PlannedTown::id)),
        )
    }

    /// Returns the generator that builds a role or a generator in the main style at a position.
    pub fn generator_for<'n>(&self, name: &'n str, at_m: Vec2) -> &'n str
    where
        'a: 'n,
    {
        let style = self.inputs.style(self.ownership_at(at_m).style);
        let role = self.inputs.catalogue().role(name);
        style
            .and_then(|style| style.substitute_for(name))
            .or(role.map(|role| role.generator.as_str()))
            .unwrap_or(name)
    }

    /// Adds an instance of a role or a generator, in the main style at its position. That style may
    /// substitute its own generator. A role's instance sets only the properties that it needs.
    pub fn add(&mut self, name: &str, schema: InstanceSchema, placement: Placement) {
        self.add_adjusted(name, schema, placement, None);
    }

    /// Like [`Self::add`], with the scale and the values that the designer gave a prop.
    pub fn add_adjusted(
        &mut self,
        name: &str,
        schema: InstanceSchema,
        mut placement: Placement,
        prop: Option<&'a Piece>,
    ) {
        let style_name = self.ownership_at(placement.position.xz()).style;
        let role = self.inputs.catalogue().role(name);
        let generator = self.generator_for(name, placement.position.xz());

        let mut properties = schema.properties.to_vec();
        if let Some(role) = role {
            for index in (0..properties.len()).rev() {
                if !role.needs.iter().any(|need| need == properties[index]) {
                    properties.remove(index);
                    placement.values.remove(index);
                }
            }
        }
        for (property, &value) in prop.iter().flat_map(|prop| &prop.values) {
            // A style's substitute may lack a property of the generator that it stands in for.
            if self.inputs.sources.can_set(generator, property) {
                properties.push(property);
                placement.values.push(Value::Number(value));
            }
        }
        let ruin = self.ruin_at(placement.position.xz());
        if ruin > 0.0 && !properties.contains(&RUIN) && self.inputs.sources.can_set(generator, RUIN)
        {
            properties.push(RUIN);
            placement.values.push(Value::Number(ruin / 100.0));
        }
        if let Some(prop) = prop.filter(|prop| prop.scale != 1.0) {
            properties.push(Batch::SCALE_COLUMN);
            placement.values.push(Value::Number(prop.scale));
        }
        let is_road = role.is_some_and(|role| role.place == Place::Road);
        let key = self.batch_key(generator, style_name, placement.position.xz(), is_road);
        self.push(key, schema.category, properties, placement);
    }

    /// Adds an instance in the given building style, with no substitution of its generator. It sets
    /// the `extra` properties too.
    pub fn add_in_style(
        &mut self,
        generator: &str,
        style: &str,
        schema: InstanceSchema,
        mut placement: Placement,
        extra: Vec<(&'static str, Value)>,
    ) {
        let key = self.batch_key(generator, style, placement.position.xz(), false);
        let mut properties = schema.properties.to_vec();
        for (property, value) in extra {
            properties.push(property);
            placement.values.push(value);
        }
        self.push(key, schema.category, properties, placement);
    }

    fn batch_key(&self, generator: &str, style: &str, at_m: Vec2, is_road: bool) -> BatchKey<'a> {
        BatchKey {
            generator: generator.into(),
            style: style.into(),
            community: self.ownership_at(at_m).community,
            tile: self.tile_at(at_m, is_road),
            is_snowy: self.inputs.painter.is_snowy(at_m),
            properties: Vec::new(),
        }
    }

    fn push(
        &mut self,
        key: BatchKey<'a>,
        category: Category,
        properties: Vec<&'a str>,
        placement: Placement,
    ) {
        let batch = self
            .batches
            .entry(BatchKey { properties, ..key })
            .or_insert(OpenBatch {
                category,
                placements: Vec::new(),
            });
        batch.placements.push(placement);
    }

    /// Returns a rectangle round every instance so far, and round its lists of points.
    pub fn bounds_m(&self) -> Corners {
        let mut bounds_m = [Vec2::MAX, Vec2::MIN];
        for placement in self.batches.values().flat_map(|batch| &batch.placements) {
            let mut reach_m: f32 = 0.0;
            for value in &placement.values {
                if let Value::Points(points) = value {
                    let distances_m = points.iter().map(|point| point.xz().length());
                    reach_m = distances_m.fold(reach_m, f32::max);
                }
            }
            let at_m = placement.position.xz();
            bounds_m = [
                bounds_m[0].min(at_m - reach_m),
                bounds_m[1].max(at_m + reach_m),
            ];
        }
        bounds_m
    }

    /// Packs the instances.
    pub fn finish(self) -> Built {
        let mut batches = Vec::new();
        let town = self.town_id().unwrap_or_default();
        for (
            key,
            OpenBatch {
                category,
                placements,
            },
        ) in self.batches
        {
            let header = BatchHeader {
                generator: key.generator,
                category,
                is_snowy: key.is_snowy,
                community: key.community.map(String::from).unwrap_or_default(),
                town: town.clone(),
                style: key.style,
            };
            if let Some(batch) = Batch::pack(header, &key.properties, &placements) {
                batches.push(Arc::new(batch));
            }
        }
        Built {
            layout: self.layout,
            batches,
        }
    }

    /// Returns the tile that a position is batched in. Only a very large town has several.
    fn tile_at(&self, at_m: Vec2, is_road: bool) -> [i32; 2] {
        match self.town {
            Some(town) if town.plan.radius_m <= MAX_UNTILED_RADIUS_M => return [0; 2],
            Some(_) => return (at_m / TOWN_TILE_M).as_ivec2().into(),
            None => {}
        }
        let tile_m = if is_road {
            TILE_M.max(self.ground.size_m.max_element() / MAX_ROAD_TILES)
        } else {
            TILE_M
        };
        (at_m / tile_m).as_ivec2().into()
    }
}
