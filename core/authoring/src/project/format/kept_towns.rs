//! Reads and writes `towns/kept.plans.json`: each town's site, name and street plan, as an edit
//! last found them. Each town is one line, so that version control shows which of them changed.
//!
//! The records here are the format. A change to one needs a new [`VERSION`].

use super::files::{FileReader, FileWriter};
use super::records::{self, DistrictRecord, Pair, StreetKindRecord, to_pairs, to_points};
use crate::project::{
    KeptSite, KeptTown, KeptTowns, PlannedStreet, Rework, StreetPlan, StreetRole, TownOverride,
    TownPlan,
};
use glam::Vec2;
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;
use worldloom_runtime::STAMP;
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::geometry::Key;
use worldloom_runtime::world::CommunityId;
use worldloom_runtime::xml::Element;

const VERSION: u32 = 1;
pub(super) const FILE: &str = "towns/kept.plans.json";
const TAG: &str = "KeptTowns";
const MAX_COORDINATE_M: f32 = 1e7;
/// How far outside a town's rim a part of its plan may lie.
const MAX_BEYOND_RIM_M: f32 = 2000.0;
const STREET_WIDTH_M: RangeInclusive<f32> = 0.5..=60.0;

pub(super) fn read(root: &Element, files: FileReader<'_>) -> Result<KeptTowns> {
    let Some(file) = files.optional_file(root, TAG)? else {
        return Ok(KeptTowns::default());
    };
    let record: FileRecord = records::parse(&file, VERSION)?;
    let mut towns: Vec<KeptTown> = Vec::new();
    for town in record.towns {
        let id = town.id.clone();
        let is_new = towns.iter().all(|earlier| earlier.id != id);
        let Some(town) = town.into_town().filter(|town| is_new && is_valid(town)) else {
            let cause = format!(
                "the town `{id}` is listed twice, or has an invalid id, size, position or community"
            );
            return Err(Error::invalid(&file.name, cause));
        };
        towns.push(town);
    }
    Ok(KeptTowns {
        land_hash: record.land.0,
        territory_hash: record.territory.0,
        towns,
    })
}

/// Returns the element that names the file, unless no town is kept.
pub(super) fn write(kept: &KeptTowns, files: &mut FileWriter) -> Result<Option<Element>> {
    if *kept == KeptTowns::default() {
        return Ok(None);
    }
    let record = FileRecord {
        version: VERSION,
        comment: STAMP.into(),
        land: Hash(kept.land_hash),
        territory: Hash(kept.territory_hash),
        towns: kept.towns.iter().map(TownRecord::new).collect(),
    };
    let text = serde_json::to_string(&record).map_err(|cause| Error::invalid(FILE, cause))?;
    // Inside a string the quotes would be escaped, so this matches only where a town starts.
    let lines = text.replace("{\"town\":", "\n{\"town\":");
    Ok(Some(files.add(TAG, FILE, lines.into_bytes())))
}

fn is_valid(town: &KeptTown) -> bool {
    let is_circle = |centre_m: Vec2, radius_m: f32| {
        centre_m.abs().max_element() < MAX_COORDINATE_M
            && TownOverride::RADIUS.range.contains(&radius_m)
    };
    super::values::is_valid_id(&town.id)
        && town
            .site
            .is_none_or(|site| is_circle(site.centre_m, site.radius_m))
        && town
            .plan
            .as_ref()
            .is_none_or(|plan| is_circle(plan.centre_m, plan.radius_m) && is_valid_plan(plan))
}

fn is_valid_plan(plan: &StreetPlan) -> bool {
    let reach_m = TownPlan::rim_for(plan.radius_m) + MAX_BEYOND_RIM_M;
    let is_near = |points: &[Vec2]| {
        points
            .iter()
            .all(|point| point.distance(plan.centre_m) < reach_m)
    };
    let mut areas = (plan.squares.iter())
        .chain([&plan.outline])
        .chain(plan.districts.iter().map(|district| &district.outline))
        .chain(
            plan.reworked
                .iter()
                .flat_map(|rework| rework.spared.iter().chain([&rework.outline])),
        );
    let is_street = |street: &PlannedStreet| {
        street.points.len() >= 2
            && is_near(&street.points)
            && STREET_WIDTH_M.contains(&street.width_m)
    };
    plan.axis.is_normalized()
        && areas.all(|outline| outline.len() >= 3 && is_near(outline))
        && plan.streets.iter().all(is_street)
        && is_near(&plan.exits)
        && plan.jetty.is_none_or(|ends| is_near(&ends))
}

/// A hash, in hexadecimal.
#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
struct Hash(Key);

impl TryFrom<String> for Hash {
    type Error = std::num::ParseIntError;

    fn try_from(text: String) -> std::result::Result<Self, Self::Error> {
        Ok(Self(Key(u64::from_str_radix(&text, 16)?)))
    }
}

impl From<Hash> for String {
    fn from(hash: Hash) -> Self {
        format!("{:016x}", hash.0.0)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct FileRecord {
    version: u32,
    /// Holds the stamp that marks the file as Worldloom's.
    comment: String,
    land: Hash,
    territory: Hash,
    towns: Vec<TownRecord>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct TownRecord {
    #[serde(rename = "town")]
    id: String,
    name: Option<String>,
    founder: u16,
    site: Option<SiteRecord>,
    plan: Option<PlanRecord>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SiteRecord {
    centre_m: Pair,
    radius_m: f32,
    capital: bool,
    wanted_radius_m: f32,
    reachable: f32,
    growth: Hash,
}

impl TownRecord {
    fn new(town: &KeptTown) -> Self {
        Self {
            id: town.id.clone(),
            name: town.name.clone(),
            founder: town.founder.cell(),
            site: town.site.map(|site| SiteRecord {
                centre_m: site.centre_m.into(),
                radius_m: site.radius_m,
                capital: site.is_capital,
                wanted_radius_m: site.wanted_radius_m,
                reachable: site.reachable_fraction,
                growth: Hash(site.growth_hash),
            }),
            plan: town.plan.as_deref().map(PlanRecord::new),
        }
    }

    fn into_town(self) -> Option<KeptTown> {
        Some(KeptTown {
            id: self.id,
            name: self.name,
            founder: CommunityId::from_cell(self.founder)?,
            site: self.site.map(|site| KeptSite {
                centre_m: site.centre_m.into(),
                radius_m: site.radius_m,
                is_capital: site.capital,
                wanted_radius_m: site.wanted_radius_m,
                reachable_fraction: site.reachable,
                growth_hash: site.growth.0,
            }),
            plan: self.plan.map(|plan| plan.into_plan().into()),
        })
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct PlanRecord {
    pattern: String,
    style: String,
    rules: Hash,
    design: Hash,
    seed: Hash,
    centre_m: Pair,
    radius_m: f32,
    axis: Pair,
    shaped: bool,
    outline: Vec<Pair>,
    streets: Vec<StreetRecord>,
    squares: Vec<Vec<Pair>>,
    districts: Vec<DistrictRecord>,
    exits: Vec<Pair>,
    jetty: Option<[Pair; 2]>,
    reworked: Vec<ReworkRecord>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ReworkRecord {
    seed: Hash,
    outline: Vec<Pair>,
    spared: Vec<Vec<Pair>>,
}

impl PlanRecord {
    fn new(plan: &StreetPlan) -> Self {
        let reworked = plan.reworked.iter().map(|rework| ReworkRecord {
            seed: Hash(rework.key),
            outline: to_pairs(&rework.outline),
            spared: rework.spared.iter().map(|area| to_pairs(area)).collect(),
        });
        Self {
            pattern: plan.pattern.clone(),
            style: plan.style.clone(),
            rules: Hash(plan.rules_hash),
            design: Hash(plan.design_hash),
            seed: Hash(plan.key),
            centre_m: plan.centre_m.into(),
            radius_m: plan.radius_m,
            axis: plan.axis.into(),
            shaped: plan.is_shaped,
            outline: to_pairs(&plan.outline),
            streets: plan.streets.iter().map(StreetRecord::new).collect(),
            squares: plan.squares.iter().map(|square| to_pairs(square)).collect(),
            districts: plan.districts.iter().map(DistrictRecord::new).collect(),
            exits: to_pairs(&plan.exits),
            jetty: plan.jetty.map(|ends| ends.map(Pair::from)),
            reworked: reworked.collect(),
        }
    }

    fn into_plan(self) -> StreetPlan {
        let reworked = self.reworked.into_iter().map(|rework| Rework {
            key: rework.seed.0,
            outline: to_points(rework.outline),
            spared: rework.spared.into_iter().map(to_points).collect(),
        });
        StreetPlan {
            pattern: self.pattern,
            style: self.style,
            rules_hash: self.rules.0,
            design_hash: self.design.0,
            key: self.seed.0,
            centre_m: self.centre_m.into(),
            radius_m: self.radius_m,
            axis: self.axis.into(),
            is_shaped: self.shaped,
            outline: to_points(self.outline),
            streets: self
                .streets
                .into_iter()
                .map(StreetRecord::into_street)
                .collect(),
            squares: self.squares.into_iter().map(to_points).collect(),
            districts: self
                .districts
                .into_iter()
                .map(DistrictRecord::into_district)
                .collect(),
            exits: to_points(self.exits),
            jetty: self.jetty.map(|ends| ends.map(Vec2::from)),
            reworked: reworked.collect(),
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StreetRecord {
    id: String,
    role: RoleRecord,
    kind: StreetKindRecord,
    width_m: f32,
    points: Vec<Pair>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum RoleRecord {
    Through,
    Edge,
    Quay,
    Lane,
    Passage,
}

impl StreetRecord {
    fn new(street: &PlannedStreet) -> Self {
        Self {
            id: street.id.clone(),
            role: match street.role {
                StreetRole::Through => RoleRecord::Through,
                StreetRole::Edge => RoleRecord::Edge,
                StreetRole::Quay => RoleRecord::Quay,
                StreetRole::Lane => RoleRecord::Lane,
                StreetRole::Passage => RoleRecord::Passage,
            },
            kind: StreetKindRecord::new(street.kind),
            width_m: street.width_m,
            points: to_pairs(&street.points),
        }
    }

    fn into_street(self) -> PlannedStreet {
        PlannedStreet {
            id: self.id,
            role: match self.role {
                RoleRecord::Through => StreetRole::Through,
                RoleRecord::Edge => StreetRole::Edge,
                RoleRecord::Quay => StreetRole::Quay,
                RoleRecord::Lane => StreetRole::Lane,
                RoleRecord::Passage => StreetRole::Passage,
            },
            kind: self.kind.into_kind(),
            width_m: self.width_m,
            points: to_points(self.points),
        }
    }
}
