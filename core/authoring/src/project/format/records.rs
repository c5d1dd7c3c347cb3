//! The small records that the JSON files of towns share. Their names are the file format.

use crate::project::District;
use crate::project::SourceFile;
use glam::Vec2;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::world::layout::StreetKind;
use worldloom_runtime::xml::{decode_text, refuse_merge_conflict};

/// The X (east) and Z (south) of a position, a size or a direction.
pub(super) type Pair = [f32; 2];

pub(super) fn to_pairs(points: &[Vec2]) -> Vec<Pair> {
    points.iter().map(Vec2::to_array).collect()
}

pub(super) fn to_points(pairs: Vec<Pair>) -> Vec<Vec2> {
    pairs.into_iter().map(Vec2::from).collect()
}

/// The one field that every version of a file has.
#[derive(Deserialize)]
struct VersionRecord {
    version: u32,
}

/// Parses a file whose format is no newer than `newest`.
pub(super) fn parse<T: DeserializeOwned>(file: &SourceFile, newest: u32) -> Result<T> {
    let invalid_json = |cause| Error::invalid(&file.name, cause);
    let text = decode_text(&file.name, &file.bytes)?;
    refuse_merge_conflict(&file.name, &text)?;
    let VersionRecord { version } = serde_json::from_str(&text).map_err(invalid_json)?;
    if version > newest {
        let cause = format!("is format version {version}, from a newer Worldloom");
        return Err(Error::invalid(&file.name, cause));
    }
    serde_json::from_str(&text).map_err(invalid_json)
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum StreetKindRecord {
    Main,
    Secondary,
    Link,
    Access,
    Stairs,
}

impl StreetKindRecord {
    pub fn new(kind: StreetKind) -> Self {
        match kind {
            StreetKind::Main => Self::Main,
            StreetKind::Secondary => Self::Secondary,
            StreetKind::Link => Self::Link,
            StreetKind::Access => Self::Access,
            StreetKind::Stairs => Self::Stairs,
        }
    }

    pub fn into_kind(self) -> StreetKind {
        match self {
            Self::Main => StreetKind::Main,
            Self::Secondary => StreetKind::Secondary,
            Self::Link => StreetKind::Link,
            Self::Access => StreetKind::Access,
            Self::Stairs => StreetKind::Stairs,
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct DistrictRecord {
    kind: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    outline: Vec<Pair>,
}

impl DistrictRecord {
    pub fn new(district: &District) -> Self {
        Self {
            kind: district.kind.clone(),
            name: district.name.clone(),
            outline: to_pairs(&district.outline),
        }
    }

    pub fn into_district(self) -> District {
        District {
            kind: self.kind,
            name: self.name,
            outline: to_points(self.outline),
        }
    }
}
