//! The tables of a catalogue.

use super::{Column, biome, crop, district, layer, resource, road, role, site, species};
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Table {
    #[default]
    Resources,
    Deposits,
    Layers,
    Biomes,
    Species,
    Crops,
    Roles,
    Districts,
    Sites,
    Roads,
}

impl Table {
    pub const ALL: [Self; 10] = [
        Self::Resources,
        Self::Deposits,
        Self::Layers,
        Self::Biomes,
        Self::Species,
        Self::Crops,
        Self::Roles,
        Self::Districts,
        Self::Sites,
        Self::Roads,
    ];

    /// Returns its name in scripts.
    pub fn name(self) -> &'static str {
        match self {
            Self::Resources => "resources",
            Self::Deposits => "deposits",
            Self::Layers => "layers",
            Self::Biomes => "biomes",
            Self::Species => "species",
            Self::Crops => "crops",
            Self::Roles => "roles",
            Self::Districts => "districts",
            Self::Sites => "sites",
            Self::Roads => "roads",
        }
    }

    /// Returns the name of its rows' element.
    pub fn element(self) -> &'static str {
        match self {
            Self::Resources => "Resource",
            Self::Deposits => "Deposit",
            Self::Layers => "Layer",
            Self::Biomes => "Biome",
            Self::Species => "Species",
            Self::Crops => "Crop",
            Self::Roles => "Role",
            Self::Districts => "District",
            Self::Sites => "Site",
            Self::Roads => "Road",
        }
    }

    /// Returns the word for one of its rows.
    pub fn noun(self) -> String {
        self.element().to_lowercase()
    }

    pub fn help(self) -> &'static str {
        match self {
            Self::Resources => {
                "What the land yields. Each building is made of the resource that is richest around it."
            }
            Self::Deposits => {
                "Where a resource occurs by nature. A deposit's conditions multiply, and the richest \
                deposit of a resource counts."
            }
            Self::Layers => {
                "What the ground is covered with. Biomes use them, and the ground brush paints them."
            }
            Self::Biomes => {
                "Kinds of country. The first lies wherever no other does, and each covers those before \
                it within its ranges. One with no range lies only where it is painted."
            }
            Self::Species => {
                "The trees, bushes and rocks that stand on the land. One that no biome lists grows in \
                every biome, within its ranges."
            }
            Self::Crops => {
                "What fields are sown with. One that no biome lists grows in every biome."
            }
            Self::Roles => {
                "What a town has besides its buildings. A style may fill a role with another generator."
            }
            Self::Districts => {
                "The parts of a town, each with its own grain, buildings and clutter. A style lists \
                 those that its towns have, and they claim blocks in the order of this table."
            }
            Self::Sites => {
                "What stands between the towns: a few buildings round a yard, with a track. A style \
                 lists those that are scattered over its land."
            }
            Self::Roads => {
                "The classes of road. A road takes the widest that both its towns are large enough \
                 for, and a site's track the narrowest."
            }
        }
    }

    /// Returns how many rows it may have.
    pub const fn row_counts(self) -> RangeInclusive<usize> {
        match self {
            Self::Resources => 1..=16,
            Self::Biomes => 1..=24,
            Self::Layers => 1..=64,
            // A field picks its crop with one `pick`, which takes no more options.
            Self::Crops => 0..=64,
            Self::Deposits | Self::Species | Self::Roles => 0..=128,
            Self::Districts | Self::Sites | Self::Roads => 0..=32,
        }
    }

    /// Returns its columns, apart from the name that every row has.
    pub fn columns(self) -> &'static [Column] {
        match self {
            Self::Resources => resource::RESOURCE_COLUMNS,
            Self::Deposits => resource::DEPOSIT_COLUMNS,
            Self::Layers => layer::COLUMNS,
            Self::Biomes => biome::COLUMNS,
            Self::Species => species::COLUMNS,
            Self::Crops => crop::COLUMNS,
            Self::Roles => role::COLUMNS,
            Self::Districts => district::COLUMNS,
            Self::Sites => site::COLUMNS,
            Self::Roads => road::COLUMNS,
        }
    }
}
