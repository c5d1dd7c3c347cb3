//! The saved form of a [`TownPlan`], for a frozen town: a town whose streets, lots and ground are
//! stored in the project instead of being generated again. These records are the `plan` field of
//! the town's file, so the names and the order of their fields are the file format.

use crate::project::{GroundPatch, KeptBuilding, Lot, PlannedProp, Roadway, TownPlan};
use glam::Vec2;
use serde::{Deserialize, Serialize};
use worldloom_runtime::geometry::{Grid, HeightField, OrientedRect};
use worldloom_runtime::world::layout::StreetKind;

/// The X (east) and Z (south) of a position, a size or a direction.
type Pair = [f32; 2];

fn to_pairs(points: &[Vec2]) -> Vec<Pair> {
    points.iter().map(Vec2::to_array).collect()
}

fn to_points(pairs: Vec<Pair>) -> Vec<Vec2> {
    pairs.into_iter().map(Vec2::from).collect()
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct PlanRecord {
    centre_m: Pair,
    radius_m: f32,
    squares: Vec<RectRecord>,
    streets: Vec<StreetRecord>,
    lots: Vec<LotRecord>,
    walls: Vec<Vec<Pair>>,
    /// Where roads join the town's streets.
    exits: Vec<Pair>,
    props: Vec<PropRecord>,
    jetty: Option<StreetRecord>,
    ground: GroundRecord,
}

impl PlanRecord {
    pub fn new(plan: &TownPlan) -> Self {
        Self {
            centre_m: plan.centre_m.into(),
            radius_m: plan.radius_m,
            squares: plan.squares.iter().map(RectRecord::new).collect(),
            streets: plan.streets.iter().map(StreetRecord::new).collect(),
            lots: plan.lots.iter().map(LotRecord::new).collect(),
            walls: plan.walls.iter().map(|wall| to_pairs(wall)).collect(),
            exits: to_pairs(&plan.exits),
            props: plan.props.iter().map(PropRecord::new).collect(),
            jetty: plan.jetty.as_ref().map(StreetRecord::new),
            ground: GroundRecord::new(&plan.ground),
        }
    }

    /// Converts the record to a plan. Returns `None` if its ground heights do not form a grid.
    pub fn into_plan(self) -> Option<TownPlan> {
        Some(TownPlan {
            centre_m: self.centre_m.into(),
            radius_m: self.radius_m,
            squares: self
                .squares
                .into_iter()
                .map(RectRecord::into_rect)
                .collect(),
            streets: self
                .streets
                .into_iter()
                .map(StreetRecord::into_roadway)
                .collect(),
            lots: self.lots.into_iter().map(LotRecord::into_lot).collect(),
            walls: self.walls.into_iter().map(to_points).collect(),
            exits: to_points(self.exits),
            props: self.props.into_iter().map(PropRecord::into_prop).collect(),
            jetty: self.jetty.map(StreetRecord::into_roadway),
            ground: self.ground.into_patch()?,
        })
    }
}

#[derive(Serialize, Deserialize)]
struct RectRecord {
    centre: Pair,
    facing: Pair,
    size: Pair,
}

impl RectRecord {
    fn new(rect: &OrientedRect) -> Self {
        Self {
            centre: rect.centre.into(),
            facing: rect.facing.into(),
            size: rect.size.into(),
        }
    }

    fn into_rect(self) -> OrientedRect {
        OrientedRect {
            centre: self.centre.into(),
            facing: self.facing.into(),
            size: self.size.into(),
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StreetRecord {
    id: String,
    kind: StreetKindRecord,
    width_m: f32,
    points: Vec<Pair>,
    /// For a bridge or a jetty, the height of the water under it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    water_m: Option<f32>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum StreetKindRecord {
    Main,
    Secondary,
    Link,
    Access,
    Stairs,
}

impl StreetRecord {
    fn new(roadway: &Roadway) -> Self {
        Self {
            id: roadway.id.clone(),
            kind: match roadway.kind {
                StreetKind::Main => StreetKindRecord::Main,
                StreetKind::Secondary => StreetKindRecord::Secondary,
                StreetKind::Link => StreetKindRecord::Link,
                StreetKind::Access => StreetKindRecord::Access,
                StreetKind::Stairs => StreetKindRecord::Stairs,
            },
            width_m: roadway.width_m,
            points: to_pairs(&roadway.points),
            water_m: roadway.water_m,
        }
    }

    fn into_roadway(self) -> Roadway {
        Roadway {
            id: self.id,
            kind: match self.kind {
                StreetKindRecord::Main => StreetKind::Main,
                StreetKindRecord::Secondary => StreetKind::Secondary,
                StreetKindRecord::Link => StreetKind::Link,
                StreetKindRecord::Access => StreetKind::Access,
                StreetKindRecord::Stairs => StreetKind::Stairs,
            },
            width_m: self.width_m,
            points: to_points(self.points),
            water_m: self.water_m,
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct LotRecord {
    id: String,
    street: String,
    footprint: RectRecord,
    /// From 0 among the fields to 1 in the middle of a large town.
    centrality: f32,
    /// For a main building, its index among the style's landmarks.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    landmark: Option<u8>,
    /// The style and the resource (building material) that the building had when it was frozen.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    kept: Option<(String, String)>,
}

impl LotRecord {
    fn new(lot: &Lot) -> Self {
        let kept = lot.kept.clone();
        Self {
            id: lot.id.clone(),
            street: lot.street.clone(),
            footprint: RectRecord::new(&lot.footprint),
            centrality: lot.centrality,
            landmark: lot.landmark,
            kept: kept.map(|kept| (kept.style, kept.resource)),
        }
    }

    fn into_lot(self) -> Lot {
        Lot {
            id: self.id,
            street: self.street,
            footprint: self.footprint.into_rect(),
            centrality: self.centrality,
            landmark: self.landmark,
            kept: self
                .kept
                .map(|(style, resource)| KeptBuilding { style, resource }),
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct PropRecord {
    id: String,
    generator: String,
    at_m: Pair,
    facing: Pair,
}

impl PropRecord {
    fn new(prop: &PlannedProp) -> Self {
        Self {
            id: prop.id.clone(),
            generator: prop.generator.clone(),
            at_m: prop.at_m.into(),
            facing: prop.facing.into(),
        }
    }

    fn into_prop(self) -> PlannedProp {
        PlannedProp {
            id: self.id,
            generator: self.generator,
            at_m: self.at_m.into(),
            facing: self.facing.into(),
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct GroundRecord {
    origin_m: Pair,
    size_m: Pair,
    /// Heights, in rows from north to south.
    rows_m: Vec<Vec<f32>>,
}

impl GroundRecord {
    fn new(ground: &GroundPatch) -> Self {
        let heights_m = &ground.field.heights_m;
        let rows_m = heights_m.cells().chunks(heights_m.width());
        Self {
            origin_m: ground.origin_m.into(),
            size_m: ground.field.size_m.into(),
            rows_m: rows_m.map(Vec::from).collect(),
        }
    }

    fn into_patch(self) -> Option<GroundPatch> {
        let width = self.rows_m.first()?.len();
        Some(GroundPatch {
            origin_m: self.origin_m.into(),
            field: HeightField {
                heights_m: Grid::from_cells(width, self.rows_m.len(), self.rows_m.concat())?,
                size_m: self.size_m.into(),
            },
        })
    }
}
