//! The saved form of what a frozen town of blocks has, and a town of rings lacks.

use super::plan_record::{RectRecord, StreetRecord};
use crate::project::format::records::{DistrictRecord, Pair, to_pairs, to_points};
use crate::project::{Fence, Quay, TownPlan, Yard};
use serde::{Deserialize, Serialize};
use worldloom_runtime::geometry::polygon::Polygon;
use worldloom_runtime::weave::FaceKind;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct BlocksRecord {
    pattern: String,
    outline: Vec<Pair>,
    districts: Vec<DistrictRecord>,
    plazas: Vec<Vec<Pair>>,
    yards: Vec<YardRecord>,
    pavements: Vec<StreetRecord>,
    quays: Vec<QuayRecord>,
    piers: Vec<StreetRecord>,
    fields: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    own_fields: Vec<Vec<Pair>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    fences: Vec<FenceRecord>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct FenceRecord {
    generator: String,
    points: Vec<Pair>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct YardRecord {
    generator: String,
    outline: Vec<Pair>,
    room: RectRecord,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct QuayRecord {
    points: Vec<Pair>,
    width_m: f32,
    water_m: f32,
}

impl BlocksRecord {
    pub fn new(plan: &TownPlan) -> Self {
        let yards = plan.yards.iter().map(|yard| YardRecord {
            generator: yard.generator.clone(),
            outline: to_pairs(&yard.outline),
            room: RectRecord::new(&yard.room),
        });
        let quays = plan.quays.iter().map(|quay| QuayRecord {
            points: to_pairs(&quay.points),
            width_m: quay.width_m,
            water_m: quay.water_m,
        });
        let fences = plan.fences.iter().map(|fence| FenceRecord {
            generator: fence.generator.clone(),
            points: to_pairs(&fence.points),
        });
        Self {
            own_fields: plan.fields.iter().map(|field| to_pairs(field)).collect(),
            fences: fences.collect(),
            pattern: plan.pattern.clone(),
            outline: to_pairs(&plan.outline),
            districts: plan.districts.iter().map(DistrictRecord::new).collect(),
            plazas: plan.plazas.iter().map(|plaza| to_pairs(plaza)).collect(),
            yards: yards.collect(),
            pavements: plan.pavements.iter().map(StreetRecord::new).collect(),
            quays: quays.collect(),
            piers: plan.piers.iter().map(StreetRecord::new).collect(),
            fields: plan.has_fields,
        }
    }

    pub fn add_to(self, plan: &mut TownPlan) {
        let yards = self.yards.into_iter().map(|yard| Yard {
            generator: yard.generator,
            outline: to_points(yard.outline),
            room: yard.room.into_rect(),
        });
        let quays = self.quays.into_iter().map(|quay| Quay {
            points: to_points(quay.points),
            width_m: quay.width_m,
            water_m: quay.water_m,
        });
        let fences = self.fences.into_iter().map(|fence| Fence {
            generator: fence.generator,
            points: to_points(fence.points),
        });
        plan.fences = fences.collect();
        plan.fields = self.own_fields.into_iter().map(to_points).collect();
        plan.pattern = self.pattern;
        plan.outline = to_points(self.outline);
        plan.districts = self
            .districts
            .into_iter()
            .map(DistrictRecord::into_district)
            .collect();
        plan.plazas = self.plazas.into_iter().map(to_points).collect();
        plan.yards = yards.collect();
        plan.pavements = self
            .pavements
            .into_iter()
            .map(StreetRecord::into_roadway)
            .collect();
        plan.quays = quays.collect();
        plan.piers = self
            .piers
            .into_iter()
            .map(StreetRecord::into_roadway)
            .collect();
        plan.has_fields = self.fields;
    }
}

/// A building's outline.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct WallsRecord {
    corners: Vec<Pair>,
    /// The indices of the corners at which a wall on a street starts.
    on_street: Vec<usize>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    courtyards: Vec<Vec<Pair>>,
}

impl WallsRecord {
    pub fn new(outline: &Polygon<FaceKind>) -> Self {
        let mut record = Self {
            corners: Vec::new(),
            on_street: Vec::new(),
            courtyards: Vec::from_iter(
                outline.rings[1..]
                    .iter()
                    .map(|ring| ring.iter().map(|corner| corner.at.into()).collect()),
            ),
        };
        for (index, edge) in outline.edges().take(outline.rings[0].len()).enumerate() {
            record.corners.push(edge.from.into());
            if edge.label == FaceKind::Street {
                record.on_street.push(index);
            }
        }
        record
    }

    pub fn into_polygon(self) -> Polygon<FaceKind> {
        let mut polygon = Polygon::through(to_points(self.corners), ()).relabelled(|index, ()| {
            if self.on_street.contains(&index) {
                FaceKind::Street
            } else {
                FaceKind::Yard
            }
        });
        for courtyard in self.courtyards {
            polygon
                .rings
                .extend(Polygon::through(to_points(courtyard), FaceKind::Yard).rings);
        }
        polygon
    }
}
