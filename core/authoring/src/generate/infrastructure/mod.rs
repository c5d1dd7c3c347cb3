//! Combines the towns, the roads and the designer's pieces (hand-placed buildings and props) on one
//! final terrain, and lays out crop fields in the space that is left.

mod dry_corners;
mod fields;
mod ground;
mod parcels;

pub use fields::CropField;

use super::cache::{ByAddress, CacheEntry};
use super::land::{BuildableLand, Land};
use super::roads::{self, RoadOrder, Routes, Stretches};
use super::rounding::rounds_heights;
use super::shapes::{circle, simplified};
use super::sites::PlannedSite;
use super::sources::Sources;
use super::towns::{self, PlannedTown, Towns};
use super::ways::{Paving, RoadNetwork, WayIndex, drawn_line_m, placed_buildings, strips};
use crate::project::{Layer, Piece, PieceKind, Project, Roadway, TownPlan};
use glam::Vec2;
use ground::Works;
use parcels::{Farmland, FieldHolder, Furlongs, Parcels};
use std::sync::Arc;
use worldloom_runtime::catalogue::Place;
use worldloom_runtime::geometry::{Buckets, Changes, HeightField, OrientedRect, ValueRange};
use worldloom_runtime::world::layout::flattened;

/// The width of the verges that a road keeps clear, both together.
const ROAD_VERGES_M: f32 = 1.0;
/// The width of ground that a drawn wall keeps clear.
const DRAWN_WALL_WIDTH_M: f32 = 4.0;
/// How far from its yard a farm's fields reach.
const FARM_REACH_M: f32 = 150.0;
const SITE_CORNERS: usize = 12;
/// The ground that fields leave round a placed building or prop.
const PIECE_MARGIN_M: f32 = 3.0;
/// The limits of the spatial index of footprints: the minimum bucket size, and the maximum number
/// of buckets along a side.
const MIN_BUCKET_M: f32 = 16.0;
const MAX_BUCKETS: f32 = 2048.0;
/// The bucket size for things as large as towns.
const COARSE_BUCKET_M: f32 = 256.0;

/// The final terrain, and the roads and fields between the towns.
pub struct Infrastructure {
    /// The land, cut and filled for all that is built on it.
    pub ground: Arc<HeightField>,
    pub height_range_m: ValueRange,
    /// The generated roads.
    pub roads: RoadNetwork,
    /// The roads that the designer drew.
    pub drawn_roads: RoadNetwork,
    /// The surface of both, if they meet in junctions.
    pub paving: Option<Arc<Paving>>,
    /// The fields of each town, in the towns' order, and then those of each site.
    pub fields: Vec<Vec<CropField>>,
    pub plans: Vec<ByAddress<TownPlan>>,
    /// The footprints of the buildings and props that are in no plan.
    pub placed: Vec<OrientedRect>,
    /// The footprints of the roads, drawn walls and fields, which are draped over the terrain.
    pub draped: Vec<OrientedRect>,
    // The rest is kept for the next run.
    furlongs: Furlongs,
    stretches: Stretches,
}

/// The tag of a blueprint that follows a slope by itself.
const STEPPED_TAG: &str = "stepped";

/// The cache key of an [`Infrastructure`].
#[derive(PartialEq)]
pub struct InfrastructureInputs {
    land: ByAddress<Land>,
    zones: Layer<u8>,
    routes: ByAddress<Routes>,
    plans: Vec<ByAddress<TownPlan>>,
    /// The ids of the routes that the designer removed.
    removed_roads: Vec<String>,
    drawn_roads: RoadNetwork,
    drawn_walls: Vec<Vec<Vec2>>,
    pieces: Vec<PieceFootprint>,
    /// The outlines of the placed buildings that roads go round.
    placed_buildings: Vec<Vec<Vec2>>,
    sites: Vec<PlannedSite>,
    /// Whether fields are parcels, and whether roads meet in junctions. In format 1, neither was
    /// so.
    has_parcels: bool,
    has_junctions: bool,
    has_frozen_towns: bool,
    rounds_heights: bool,
}

/// The ground that one of the designer's buildings or props takes up.
#[derive(PartialEq)]
struct PieceFootprint {
    kind: PieceKind,
    rect: OrientedRect,
    /// Whether it steps with the ground, and so needs no level site.
    is_stepped: bool,
}

impl InfrastructureInputs {
    pub fn gather(
        project: &Project,
        land: &ByAddress<Land>,
        towns: &Towns,
        routes: &ByAddress<Routes>,
        pieces: &[&Piece],
        sites: &[PlannedSite],
        sources: &Sources,
    ) -> Self {
        let library = &sources.library;
        let has_new = |place| !project.has_format_1_plans && sources.catalogue.fills(place);
        let is_stepped = |piece: &Piece| {
            let class = library.class(&piece.generator);
            class.is_some_and(|class| class.tags.iter().any(|tag| tag == STEPPED_TAG))
        };
        let walls = project.lines.iter().filter(|line| !line.is_roadway());
        let pieces = pieces
            .iter()
            .filter(|piece| piece.kind != PieceKind::Marker)
            .map(|piece| PieceFootprint {
                kind: piece.kind,
                rect: piece.footprint(land.field.size_m),
                is_stepped: is_stepped(piece),
            });
        let of_sites = sites
            .iter()
            .flat_map(|site| &site.buildings)
            .map(|building| PieceFootprint {
                kind: PieceKind::Building,
                rect: building.footprint,
                is_stepped: false,
            });
        Self {
            land: land.clone(),
            zones: project.zones.clone(),
            routes: routes.clone(),
            plans: towns.planned.iter().map(|town| town.plan.clone()).collect(),
            removed_roads: routes.removed_ids(project),
            drawn_roads: towns.drawn_roads.clone(),
            drawn_walls: walls.map(|line| drawn_line_m(project, line)).collect(),
            pieces: pieces.chain(of_sites).collect(),
            placed_buildings: placed_buildings(project),
            sites: sites.to_vec(),
            has_parcels: has_new(Place::Parcel),
            has_junctions: has_new(Place::Crossroads),
            has_frozen_towns: (towns.planned.iter()).any(|town| town.site.frozen().is_some()),
            rounds_heights: rounds_heights(project),
        }
    }

    fn road_order(&self) -> RoadOrder<'_> {
        RoadOrder {
            routes: &self.routes,
            land: &self.land,
            removed: &self.removed_roads,
            buildings: &self.placed_buildings,
        }
    }
}

impl Infrastructure {
    pub fn new(
        towns: &[PlannedTown],
        inputs: &InfrastructureInputs,
        earlier: Option<&CacheEntry<InfrastructureInputs, Self>>,
    ) -> Self {
        let buildable = BuildableLand {
            land: &inputs.land,
            zones: &inputs.zones,
        };
        let known = earlier.map(|old| (old.inputs.road_order(), &old.result.stretches));
        let (roads, stretches) = roads::network(inputs.road_order(), known);
        let ways = all_ways(&roads, &inputs.drawn_roads);
        let earlier_ways =
            earlier.map(|earlier| all_ways(&earlier.result.roads, &earlier.result.drawn_roads));
        let known = earlier
            .zip(earlier_ways.as_deref())
            .map(|(earlier, roads)| {
                let works = Works {
                    inputs: &earlier.inputs,
                    roads,
                };
                (works, &*earlier.result)
            });
        let works = Works {
            inputs,
            roads: &ways,
        };

        let mut draped = Vec::new();
        for way in &ways {
            draped.extend(strips(&way.points, way.width_m + ROAD_VERGES_M));
        }
        for wall in &inputs.drawn_walls {
            draped.extend(strips(wall, DRAWN_WALL_WIDTH_M));
        }

        let lay_ground = || {
            let known_ground = known.map(|(works, result)| (works, &*result.ground));
            let ground = works.finished_ground(towns, known_ground);
            let parcels = if inputs.has_parcels {
                let farmland = farmland(buildable, &ground, towns, &ways, inputs);
                let holders = field_holders(towns, &inputs.sites);
                let furlongs = earlier.map(|earlier| &earlier.result.furlongs);
                let changes = changes_to_farmland(inputs, &ground, earlier);
                parcels::of_holders(&holders, &farmland, furlongs, &changes)
            } else {
                ring_fields(buildable, &ground, towns, inputs, &draped)
            };
            (ground, parcels)
        };
        let ((ground, parcels), paving) = rayon::join(lay_ground, || paving(works, known));

        let mut fields = parcels.by_holder;
        for (town, own) in towns.iter().zip(&mut fields) {
            let drawn = town.plan.fields.iter();
            own.extend(drawn.filter_map(|corners| CropField::within(corners)));
        }
        draped.extend(fields.iter().flatten().map(|field| field.outline));

        let heights_m = &ground.heights_m;
        Self {
            height_range_m: match known {
                Some((_, old)) => heights_m.range_since(&old.ground.heights_m, old.height_range_m),
                None => heights_m.range(),
            },
            ground: ground.into(),
            roads,
            drawn_roads: inputs.drawn_roads.clone(),
            paving,
            fields,
            plans: inputs.plans.clone(),
            placed: inputs.pieces.iter().map(|piece| piece.rect).collect(),
            draped,
            furlongs: parcels.furlongs,
            stretches,
        }
    }

    /// Indexes the footprints of all buildings, streets, roads, walls and fields.
    pub fn occupied(&self) -> Buckets<OrientedRect> {
        let others = self.placed.iter().chain(&self.draped);
        index_footprints(&self.plans, others.copied(), &self.ground)
    }
}

fn all_ways<'a>(generated: &'a RoadNetwork, drawn: &'a RoadNetwork) -> Vec<&'a Roadway> {
    generated.ways.iter().chain(&drawn.ways).collect()
}

fn paving(works: Works<'_>, earlier: Option<(Works<'_>, &Infrastructure)>) -> Option<Arc<Paving>> {
    let inputs = works.inputs;
    if !inputs.has_junctions {
        return None;
    }
    let yards_of =
        |works: Works<'_>| Vec::from_iter(works.inputs.sites.iter().map(|site| site.yard.clone()));
    let yards = yards_of(works);
    let size_m = inputs.land.field.size_m;
    if let Some((old, result)) = earlier
        && result.paving.is_some()
        && result.ground.size_m == size_m
        && old.roads == works.roads
        && yards_of(old) == yards
    {
        return result.paving.clone();
    }
    Some(Paving::of(works.roads.iter().copied(), &yards, size_m.max_element()).into())
}

fn index_footprints(
    plans: &[ByAddress<TownPlan>],
    others: impl Iterator<Item = OrientedRect>,
    ground: &HeightField,
) -> Buckets<OrientedRect> {
    let world_m = ground.size_m.max_element();
    let mut occupied = Buckets::new((world_m / MAX_BUCKETS).max(MIN_BUCKET_M), world_m);
    for rect in plans
        .iter()
        .flat_map(|plan| towns::footprints(plan))
        .chain(others)
    {
        occupied.add(rect);
    }
    occupied
}

/// Lays out format 1's fields, which are rectangles round each town.
fn ring_fields(
    buildable: BuildableLand<'_>,
    ground: &HeightField,
    towns: &[PlannedTown],
    inputs: &InfrastructureInputs,
    draped: &[OrientedRect],
) -> Parcels {
    let placed = inputs.pieces.iter().map(|piece| piece.rect);
    let mut occupied =
        index_footprints(&inputs.plans, placed.chain(draped.iter().copied()), ground);
    let mut by_holder = vec![Vec::new(); towns.len() + inputs.sites.len()];
    for (town, own) in towns.iter().zip(&mut by_holder) {
        if town.plan.has_fields {
            *own = fields::around(town, buildable, ground, &mut occupied);
        }
    }
    Parcels {
        by_holder,
        furlongs: Furlongs::default(),
    }
}

fn changes_to_farmland(
    inputs: &InfrastructureInputs,
    ground: &HeightField,
    earlier: Option<&CacheEntry<InfrastructureInputs, Infrastructure>>,
) -> Changes {
    let Some(earlier) = earlier.filter(|earlier| earlier.inputs.zones == inputs.zones) else {
        return Changes::everywhere(ground.size_m);
    };
    let mut changes = inputs.land.changes_since(&earlier.inputs.land);
    changes.add_differences(&earlier.result.ground.heights_m, &ground.heights_m);
    changes
}

fn field_holders(towns: &[PlannedTown], sites: &[PlannedSite]) -> Vec<FieldHolder> {
    let of_towns = towns.iter().map(|town| FieldHolder {
        centre_m: town.plan.centre_m,
        reach_m: fields::reach_m(&town.plan) * f32::from(town.plan.has_fields),
    });
    let of_sites = sites.iter().map(|site| FieldHolder {
        centre_m: site.centre_m,
        reach_m: FARM_REACH_M * f32::from(site.has_fields),
    });
    of_towns.chain(of_sites).collect()
}

/// Gathers all that fields go round.
fn farmland<'a>(
    buildable: BuildableLand<'a>,
    ground: &'a HeightField,
    towns: &[PlannedTown],
    roads: &[&Roadway],
    inputs: &InfrastructureInputs,
) -> Farmland<'a> {
    let waters = &buildable.land.waters;
    let mut ways = WayIndex::of(roads.iter().copied(), ground.size_m.max_element());
    let walls = inputs
        .drawn_walls
        .iter()
        .map(|wall| (wall.clone(), DRAWN_WALL_WIDTH_M));
    let rivers = waters.rivers.iter().map(|river| {
        let widest_m = river.widths_m.iter().copied().fold(0.0, f32::max);
        (
            simplified(&flattened(&river.points), 1.0),
            widest_m + 2.0 * waters.bank_m(),
        )
    });
    for (number, (line, width_m)) in walls.chain(rivers).enumerate() {
        ways.add(roads.len() + number, &line, width_m);
    }

    let outlines = (towns.iter().flat_map(|town| town.surfaces.claimed.clone()))
        .chain(
            inputs
                .sites
                .iter()
                .map(|site| circle(site.centre_m, site.reach_m, SITE_CORNERS)),
        )
        .chain(
            inputs
                .pieces
                .iter()
                .map(|piece| piece.rect.grown(PIECE_MARGIN_M).corners().into()),
        );
    let built = outlines.filter_map(|outline: Vec<Vec2>| {
        Some((
            OrientedRect::around(outline.iter().copied(), Vec2::X)?,
            outline,
        ))
    });
    let built = Vec::from_iter(built);
    let mut built_index = Buckets::new(COARSE_BUCKET_M, ground.size_m.max_element());
    for (index, (around, _)) in built.iter().enumerate() {
        built_index.insert(around.centre, around.half_extent(), index);
    }
    Farmland {
        buildable,
        ground,
        ways,
        built,
        built_index,
    }
}
