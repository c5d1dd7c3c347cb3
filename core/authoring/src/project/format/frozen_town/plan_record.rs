//! The saved form of a [`TownPlan`], for a frozen town: a town whose streets, lots and ground are
//! stored in the project instead of being generated again. These records are the `plan` field of
//! the town's file, so the names and the order of their fields are the file format.

use super::blocks_record::{BlocksRecord, WallsRecord};
use crate::import::maps::Particulars;
use crate::project::format::records::{Pair, StreetKindRecord, to_pairs, to_points};
use crate::project::{GroundPatch, KeptBuilding, Lot, PlannedProp, RINGS, Roadway, TownPlan};
use serde::{Deserialize, Serialize};
use worldloom_runtime::geometry::{Grid, HeightField, OrientedRect};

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
    #[serde(default, skip_serializing_if = "Option::is_none")]
    blocks: Option<BlocksRecord>,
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
            blocks: (!plan.is_of_rings() || !plan.has_fields).then(|| BlocksRecord::new(plan)),
        }
    }

    pub fn needs_version_2(&self) -> bool {
        self.blocks.is_some()
    }

    /// Converts the record to a plan. Returns `None` if its ground heights do not form a grid.
    pub fn into_plan(self) -> Option<TownPlan> {
        let ground = self.ground.into_patch()?;
        let mut plan = TownPlan {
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
            ..TownPlan::empty(RINGS, self.centre_m.into(), self.radius_m, ground)
        };
        if let Some(blocks) = self.blocks {
            blocks.add_to(&mut plan);
        }
        Some(plan)
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct RectRecord {
    centre: Pair,
    facing: Pair,
    size: Pair,
}

impl RectRecord {
    pub fn new(rect: &OrientedRect) -> Self {
        Self {
            centre: rect.centre.into(),
            facing: rect.facing.into(),
            size: rect.size.into(),
        }
    }

    pub fn into_rect(self) -> OrientedRect {
        OrientedRect {
            centre: self.centre.into(),
            facing: self.facing.into(),
            size: self.size.into(),
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct StreetRecord {
    id: String,
    kind: StreetKindRecord,
    width_m: f32,
    points: Vec<Pair>,
    /// For a bridge or a jetty, the height of the water under it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    water_m: Option<f32>,
}

impl StreetRecord {
    pub fn new(roadway: &Roadway) -> Self {
        Self {
            id: roadway.id.clone(),
            kind: StreetKindRecord::new(roadway.kind),
            width_m: roadway.width_m,
            points: to_pairs(&roadway.points),
            water_m: roadway.water_m,
        }
    }

    pub fn into_roadway(self) -> Roadway {
        Roadway {
            id: self.id,
            kind: self.kind.into_kind(),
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
    #[serde(default, skip_serializing_if = "Option::is_none")]
    walls: Option<WallsRecord>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    district: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    function: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    traced: Option<Particulars>,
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
            walls: lot.outline.as_ref().map(WallsRecord::new),
            district: lot.district.clone(),
            function: lot.function.clone(),
            traced: lot.traced.clone(),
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
            outline: self.walls.map(WallsRecord::into_polygon),
            district: self.district,
            function: self.function,
            traced: self.traced,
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
    #[serde(default, skip_serializing_if = "Option::is_none")]
    height_m: Option<f32>,
}

impl PropRecord {
    fn new(prop: &PlannedProp) -> Self {
        Self {
            id: prop.id.clone(),
            generator: prop.generator.clone(),
            at_m: prop.at_m.into(),
            facing: prop.facing.into(),
            height_m: prop.height_m,
        }
    }

    fn into_prop(self) -> PlannedProp {
        PlannedProp {
            id: self.id,
            generator: self.generator,
            at_m: self.at_m.into(),
            height_m: self.height_m,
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
