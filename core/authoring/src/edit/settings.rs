//! The `set` edit, which changes one world setting by name, and the tables of colouring, viewing
//! and non-numeric settings.

use super::context::{Action, Context};
use super::generators::GeneratorIndex;
use super::{checks, fields};
use crate::project::{BaseShape, Climate, HeightMap, Parameter, Project, Terrain, TreeGenerators};
use serde::{Deserialize, Serialize};
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::world::{Colouring, Viewing};

/// Changes one setting of the world.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Set {
    /// A [`Parameter`]'s key, or one of `seed`, `name`, `base`, `island`, `flipEastWest`,
    /// `flipNorthSouth`, `keepTerraces`, `lowlandTrees` and `uplandTrees`.
    pub name: String,
    pub value: SettingValue,
}

/// The value of a setting.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "expected a number, a string, true or false")]
pub enum SettingValue {
    Flag(bool),
    /// An `f64`, so that it holds any `u32` seed exactly.
    Number(f64),
    Text(String),
}

impl From<bool> for SettingValue {
    fn from(flag: bool) -> Self {
        Self::Flag(flag)
    }
}

impl From<f32> for SettingValue {
    fn from(number: f32) -> Self {
        Self::Number(number.into())
    }
}

impl From<u32> for SettingValue {
    fn from(number: u32) -> Self {
        Self::Number(number.into())
    }
}

impl From<&str> for SettingValue {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for SettingValue {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

/// The numeric settings of the ground's colours, other than its height bands.
pub const COLOURING_SETTINGS: &[Parameter<Colouring>] = &[
    Parameter {
        key: "cliff",
        label: "Rock slope",
        unit: "°",
        help: "Steeper ground is bare rock.",
        default: Colouring::DEFAULT_CLIFF_DEGREES,
        range: Colouring::CLIFF_DEGREES,
        decimals: 0,
        field: |colouring| &mut colouring.cliff_degrees,
    },
    Parameter {
        key: "wetness",
        label: "Wetness",
        unit: "%",
        help: "How much greener valleys and banks are than ridges.",
        default: Colouring::DEFAULT_WETNESS,
        range: 0.0..=100.0,
        decimals: 0,
        field: |colouring| &mut colouring.wetness,
    },
];

/// The size on screen below which an object switches to level of detail 1.
const LEVEL_1: Parameter<Viewing> = Parameter {
    key: "level1",
    label: "Level 1 at",
    unit: "px",
    help: "An object smaller than this on screen uses this level of detail.",
    default: Viewing::DEFAULT.switches_px[0],
    range: 1.0..=2000.0,
    decimals: 0,
    field: |viewing| &mut viewing.switches_px[0],
};

/// The numeric settings of the 3D view: the sun, the levels of detail and the triangle budget.
pub const VIEWING_SETTINGS: &[Parameter<Viewing>] = &[
    Parameter {
        key: "hour",
        label: "Time of day",
        unit: "h",
        help: "Sets the position of the sun.",
        default: Viewing::DEFAULT.hour,
        range: 0.0..=24.0,
        decimals: 1,
        field: |viewing| &mut viewing.hour,
    },
    LEVEL_1,
    Parameter {
        key: "level2",
        label: "Level 2 at",
        default: Viewing::DEFAULT.switches_px[1],
        field: |viewing| &mut viewing.switches_px[1],
        ..LEVEL_1
    },
    Parameter {
        key: "level3",
        label: "Level 3 at",
        default: Viewing::DEFAULT.switches_px[2],
        field: |viewing| &mut viewing.switches_px[2],
        ..LEVEL_1
    },
    Parameter {
        key: "budget",
        label: "View budget",
        unit: "",
        help: "The maximum number of triangles in a view, excluding the ground.",
        default: Viewing::DEFAULT.budget,
        range: 1e4..=8e6,
        decimals: 0,
        field: |viewing| &mut viewing.budget,
    },
];

/// A setting that is not a [`Parameter`]: a flag, a name or the seed.
pub(super) struct OtherSetting {
    pub key: &'static str,
    /// The valid values, as the manual describes them.
    pub values: &'static str,
    pub help: &'static str,
    undo_name: &'static str,
    apply: fn(&Set, &mut Context<'_>) -> Result<()>,
}

pub(super) const OTHER_SETTINGS: &[OtherSetting] = &[
    OtherSetting {
        key: "name",
        values: "any text",
        help: "The world's name.",
        undo_name: "rename world",
        apply: |set, context| {
            context.project.name = context.saveable_name(set.text()?);
            Ok(())
        },
    },
    OtherSetting {
        key: "seed",
        values: "0 to 4294967295",
        help: "Each seed generates different land, resources and towns.",
        undo_name: "change seed",
        apply: |set, context| {
            context.project.seed = set.seed()?;
            Ok(())
        },
    },
    OtherSetting {
        key: "base",
        values: "`hills`, `fractal`, `ridged`, `valley`, `coast` or `archipelago`",
        help: "The shape of the land, before erosion and sculpting.",
        undo_name: "change base",
        apply: |set, context| {
            let base = fields::named(set.text()?, BaseShape::NAMES);
            context.project.terrain.base = base.map_err(|cause| Error::invalid("base", cause))?;
            Ok(())
        },
    },
    OtherSetting {
        key: "island",
        values: "true or false",
        help: "Gathers the land in the middle, with sea all round. A coast and an archipelago have \
               their own sea.",
        undo_name: "change island",
        apply: |set, context| {
            context.project.terrain.island = set.flag()?;
            Ok(())
        },
    },
    OtherSetting {
        key: "flipEastWest",
        values: "true or false",
        help: "Mirrors the imported height map from east to west.",
        undo_name: "change height map",
        apply: |set, context| {
            set.height_map(&mut context.project)?.flips.east_west = set.flag()?;
            Ok(())
        },
    },
    OtherSetting {
        key: "flipNorthSouth",
        values: "true or false",
        help: "Mirrors the imported height map from north to south.",
        undo_name: "change height map",
        apply: |set, context| {
            set.height_map(&mut context.project)?.flips.north_south = set.flag()?;
            Ok(())
        },
    },
    OtherSetting {
        key: "keepTerraces",
        values: "true or false",
        help: "Keeps the terraces of an 8-bit height map, instead of smoothing them away.",
        undo_name: "change height map",
        apply: |set, context| {
            set.height_map(&mut context.project)?.smooths_terraces = !set.flag()?;
            Ok(())
        },
    },
    OtherSetting {
        key: "lowlandTrees",
        values: "a generator with a `Height`",
        help: "The tree of lowland forests, in a project of format 1.",
        undo_name: "change trees",
        apply: |set, context| {
            let generator = tree_generator(&context.project, set.text()?)?;
            set.trees(&mut context.project)?.lowland = generator;
            Ok(())
        },
    },
    OtherSetting {
        key: "uplandTrees",
        values: "a generator with a `Height`",
        help: "The tree of upland forests, in a project of format 1.",
        undo_name: "change trees",
        apply: |set, context| {
            let generator = tree_generator(&context.project, set.text()?)?;
            set.trees(&mut context.project)?.upland = generator;
            Ok(())
        },
    },
];

/// Finds a prop generator that has a `Height` property, and returns its exact name.
fn tree_generator(project: &Project, wanted: &str) -> Result<String> {
    let generator_index = GeneratorIndex::of(project);
    let with_height = generator_index.having(&["Height"]);
    let mut trees = generator_index.placeable();
    trees.retain(|name| with_height.contains(name));
    checks::one_of("tree generator", wanted, &trees)
}

/// Returns the key and the label of every setting that is a [`Parameter`].
fn labels() -> impl Iterator<Item = (&'static str, &'static str)> {
    fn of<T>(table: &'static [Parameter<T>]) -> impl Iterator<Item = (&'static str, &'static str)> {
        table
            .iter()
            .map(|parameter| (parameter.key, parameter.label))
    }
    of(Terrain::PARAMETERS)
        .chain(of(HeightMap::PARAMETERS))
        .chain(of(Climate::PARAMETERS))
        .chain(of(COLOURING_SETTINGS))
        .chain(of(VIEWING_SETTINGS))
}

impl Set {
    pub fn new(name: &str, value: impl Into<SettingValue>) -> Self {
        Self {
            name: name.into(),
            value: value.into(),
        }
    }

    fn flag(&self) -> Result<bool> {
        match self.value {
            SettingValue::Flag(flag) => Ok(flag),
            _ => Err(Error::invalid(&self.name, "must be true or false")),
        }
    }

    fn text(&self) -> Result<&str> {
        match &self.value {
            SettingValue::Text(text) => Ok(text),
            _ => Err(Error::invalid(&self.name, "must be a string, in quotes")),
        }
    }

    fn number(&self) -> Result<f64> {
        match self.value {
            SettingValue::Number(number) => Ok(number),
            _ => Err(Error::invalid(
                &self.name,
                "must be a number, without quotes",
            )),
        }
    }

    fn seed(&self) -> Result<u32> {
        let number = self.number()?;
        let seed = number as u32;
        if f64::from(seed) != number {
            let message = format!("{number} is not a whole number from 0 to {}", u32::MAX);
            return Err(Error::invalid(&self.name, message));
        }
        Ok(seed)
    }

    fn height_map<'a>(&self, project: &'a mut Project) -> Result<&'a mut HeightMap> {
        let message = "applies to an imported height map, but the project has none";
        project
            .height_map
            .as_mut()
            .ok_or_else(|| Error::invalid(&self.name, message))
    }

    fn trees<'a>(&self, project: &'a mut Project) -> Result<&'a mut TreeGenerators> {
        let message = "applies only to a project of format 1; change a species with `change-row`";
        project
            .trees
            .as_mut()
            .ok_or_else(|| Error::invalid(&self.name, message))
    }

    fn find_in<T>(&self, table: &'static [Parameter<T>]) -> Option<&'static Parameter<T>> {
        table.iter().find(|parameter| parameter.key == self.name)
    }

    fn write<T: Clone>(&self, parameter: &Parameter<T>, owner: &mut T) -> Result<()> {
        checks::set(&self.name, self.number()? as f32, parameter, owner)
    }
}

impl Action for Set {
    fn undo_name(&self) -> String {
        if let Some(setting) = OTHER_SETTINGS.iter().find(|other| other.key == self.name) {
            return setting.undo_name.into();
        }
        match labels().find(|(key, _)| *key == self.name) {
            Some((_, label)) => format!("change {}", label.to_lowercase()),
            None => "change setting".into(),
        }
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        if self.name == Terrain::DEPTH.key && context.project.height_map.is_some() {
            context.note(
                "the world's depth follows the height map's proportions until the map is removed",
            );
        }

        let project = &mut context.project;
        if let Some(parameter) = self.find_in(Terrain::PARAMETERS) {
            self.write(parameter, &mut project.terrain)
        } else if let Some(parameter) = self.find_in(HeightMap::PARAMETERS) {
            self.write(parameter, self.height_map(project)?)
        } else if let Some(parameter) = self.find_in(Climate::PARAMETERS) {
            self.write(parameter, &mut project.climate)?;
            if project.trees.is_some() {
                context.note(
                    "this project has no biomes for the climate to choose; apply `use-biomes`",
                );
            }
            Ok(())
        } else if let Some(parameter) = self.find_in(COLOURING_SETTINGS) {
            self.write(parameter, &mut project.colouring)
        } else if let Some(parameter) = self.find_in(VIEWING_SETTINGS) {
            self.write(parameter, &mut project.viewing)
        } else if let Some(setting) = OTHER_SETTINGS.iter().find(|other| other.key == self.name) {
            (setting.apply)(self, context)
        } else {
            let other_keys = OTHER_SETTINGS.iter().map(|other| other.key);
            let keys = labels().map(|(key, _)| key).chain(other_keys);
            Err(checks::unknown("setting", &self.name, keys))
        }
    }
}
