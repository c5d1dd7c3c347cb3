//! Reads and writes `towns/ID.json`, the file of a frozen town: one whose plan is stored in the
//! project and not generated.
//!
//! The records here and in `plan_record` spell the format out, field by field and in order. They
//! hold none of the planner's types, so a change to those cannot change the file. A change to a
//! record is a change to the format, and needs a new [`VERSION`].

mod blocks_record;
mod plan_record;
mod validity;

use super::records;
use crate::project::{FrozenTown, SourceFile};
use plan_record::PlanRecord;
use serde::{Deserialize, Serialize};
use worldloom_runtime::STAMP;
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::world::CommunityId;

/// Version 2 adds what a town of blocks has. Any other town is still written as version 1.
const VERSION: u32 = 2;

pub(super) fn read(file: &SourceFile) -> Result<FrozenTown> {
    let invalid = |cause: &str| Error::invalid(&file.name, cause);
    let record: TownRecord = records::parse(file, VERSION)?;
    let Some(community) = CommunityId::from_cell(record.community) else {
        return Err(invalid("the town's community id must be from 1 to 65534"));
    };
    let plan = record
        .plan
        .into_plan()
        .filter(|plan| validity::is_valid_ground(&plan.ground));
    let Some(plan) = plan else {
        return Err(invalid("the town's ground is not a valid grid of heights"));
    };
    if !validity::is_valid_plan(&plan) {
        return Err(invalid(
            "part of the town's plan is missing, has an invalid size or direction, or lies far \
             outside the town",
        ));
    }

    Ok(FrozenTown {
        name: record.name,
        community,
        land_hash: record.land,
        plan,
    })
}

impl FrozenTown {
    /// Returns whether its file could be read back.
    pub fn can_be_stored(&self) -> bool {
        validity::is_valid_ground(&self.plan.ground) && validity::is_valid_plan(&self.plan)
    }
}

pub(super) fn write(town: &FrozenTown) -> Result<Vec<u8>> {
    let plan = PlanRecord::new(&town.plan);
    let record = TownRecord {
        version: if plan.needs_version_2() { VERSION } else { 1 },
        comment: STAMP.into(),
        name: town.name.clone(),
        community: town.community.cell(),
        land: town.land_hash.clone(),
        plan,
    };
    serde_json::to_vec(&record).map_err(|cause| Error::invalid(&town.name, cause))
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct TownRecord {
    version: u32,
    /// Holds the stamp that marks the file as Worldloom's.
    comment: String,
    name: String,
    community: u16,
    /// A hash of the land that the town was planned on, in hexadecimal.
    land: String,
    plan: PlanRecord,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_town_frozen_by_version_1_is_written_back_byte_for_byte() {
        let path = concat!(
            env!("CARGO_MANIFEST_DIR"),
            "/../../tests/fixtures/version-1/project/towns/t3-6.json"
        );
        let file = SourceFile::import(path.as_ref(), "towns").unwrap();

        let town = read(&file).unwrap();
        assert_eq!(town.name, "Dunton");

        let written = write(&town).unwrap();
        assert!(written == *file.bytes, "the bytes differ");
    }
}
