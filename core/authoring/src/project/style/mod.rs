//! A style is a table: its blueprints, floor plans, finishes, settings and blocks.

mod emit;
mod floor_plan;

pub use floor_plan::FloorPlan;

use std::ops::RangeInclusive;
use worldloom_runtime::error::Result;
use worldloom_runtime::geometry::Key;
use worldloom_runtime::world::CommunityId;
use worldloom_runtime::world::layout::Resource;
use worldloom_runtime::xml::Element;

const STYLE_VERSION: u32 = 1;
/// The function of a block that takes the place of a whole building.
pub const WHOLE: &str = "Whole";
/// Communities of one style take turns at its name starts, so that their towns sound akin and yet differ.
const DIALECTS: usize = 4;

/// A blueprint, with what it is for and where it is built.
#[derive(Debug, Clone, PartialEq)]
pub struct Purpose {
    pub function: String,
    pub blueprint: String,
    /// From 0 among the fields to 1 in the middle of a large town.
    pub centrality: RangeInclusive<f32>,
    pub width_m: RangeInclusive<f32>,
    pub storeys: RangeInclusive<f32>,
    pub weight: f32,
    /// Whether it needs to stand free of its neighbours.
    pub is_detached: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Style {
    pub name: String,
    pub title: String,
    /// At the edge of a town, and in its middle.
    pub storeys: [f32; 2],
    /// Its main buildings, the chief one first. A town has as many as it has room for.
    pub landmarks: Vec<Purpose>,
    /// At least one. The first is built where no other fits.
    pub buildings: Vec<Purpose>,
    /// How readily it builds with wood, iron and stone. At 0 it never does.
    pub leanings: [f32; 3],
    pub table: Element,
    name_starts: Vec<String>,
    name_ends: Vec<String>,
}

pub fn resource_of(row: &Element) -> Result<Option<Resource>> {
    row.optional("resource", |row, attribute| {
        row.choice(
            attribute,
            &Resource::ALL.map(|resource| (resource.name(), resource)),
        )
    })
}

/// A row that names no blueprint is for all.
pub fn is_for(row: &Element, blueprint: &str) -> bool {
    row.get("blueprint")
        .is_none_or(|only| only.split(',').any(|only| only.trim() == blueprint))
}

/// Of the blocks for a blueprint, only those of the highest rank count: its own, those of a list, those for any.
pub fn block_rank(row: &Element) -> u8 {
    row.get("blueprint")
        .map_or(0, |names| if names.contains(',') { 1 } else { 2 })
}

impl Purpose {
    fn read(row: &Element) -> Result<Self> {
        row.allow(
            &[
                "function",
                "blueprint",
                "centrality",
                "width",
                "storeys",
                "weight",
                "detached",
            ],
            &[],
        )?;
        let range = |attribute, whole: RangeInclusive<f32>| {
            let Some(text) = row.get(attribute) else {
                return Ok(whole);
            };
            match text.split_whitespace().map(str::parse).collect::<Vec<_>>()[..] {
                [Ok(least), Ok(most)]
                    if least <= most && whole.contains(&least) && whole.contains(&most) =>
                {
                    Ok(least..=most)
                }
                _ => Err(row.wrong_value(
                    attribute,
                    format!(
                        "must be the least and the most, from {} to {}",
                        whole.start(),
                        whole.end()
                    ),
                )),
            }
        };
        Ok(Self {
            function: row.text("function")?.into(),
            blueprint: row.text("blueprint")?.into(),
            centrality: range("centrality", 0.0..=1.0)?,
            width_m: range("width", 0.0..=100.0)?,
            storeys: range("storeys", 1.0..=12.0)?,
            weight: row
                .optional("weight", |row, weight| row.number_in(weight, 0.0..=1000.0))?
                .unwrap_or(1.0),
            is_detached: row.optional("detached", Element::flag)?.unwrap_or(false),
        })
    }
}

impl Style {
    pub(super) fn read(root: &Element) -> Result<Self> {
        root.expect_format("Style", STYLE_VERSION)?;
        let rows = [
            "Storeys",
            "TownNames",
            "Landmark",
            "Building",
            "Builds",
            "Plan",
            "Use",
            "Setting",
            "Finish",
            "Block",
        ];
        root.allow(&["version", "name", "title"], &rows)?;
        let (storeys, names) = (root.child("Storeys")?, root.child("TownNames")?);
        storeys.allow(&["edge", "middle"], &[])?;
        names.allow(&["starts", "ends"], &[])?;
        let words = |attribute| match names
            .text(attribute)?
            .split_whitespace()
            .map(str::to_owned)
            .collect::<Vec<_>>()
        {
            words if words.is_empty() => {
                Err(names.wrong_value(attribute, "needs at least one word"))
            }
            words => Ok(words),
        };
        let mut leanings = [1.0; 3];
        if let Some(builds) = root.optional_child("Builds")? {
            builds.allow(&Resource::ALL.map(Resource::name), &[])?;
            for resource in Resource::ALL {
                leanings[resource as usize] = builds.number_in(resource.name(), 0.0..=100.0)?;
            }
        }
        root.named("Use")
            .try_for_each(|row| row.allow(&["for", "generator"], &[]))?;
        let buildings: Vec<Purpose> = root
            .named("Building")
            .map(Purpose::read)
            .collect::<Result<_>>()?;
        if leanings == [0.0; 3] || buildings.is_empty() {
            return Err(root
                .error("a style needs at least one `Building`, and a resource to build it with"));
        }
        Ok(Self {
            landmarks: root
                .named("Landmark")
                .map(Purpose::read)
                .collect::<Result<_>>()?,
            buildings,
            leanings,
            name: root.text("name")?.to_owned(),
            title: root.text("title")?.to_owned(),
            storeys: [
                storeys.number_in("edge", 1.0..=12.0)?,
                storeys.number_in("middle", 1.0..=12.0)?,
            ],
            name_starts: words("starts")?,
            name_ends: words("ends")?,
            table: root.clone(),
        })
    }

    /// A community keeps to its own share of the starts, and has favourite ends.
    pub fn town_name(&self, community: CommunityId, key: Key) -> String {
        let dialects = DIALECTS.min(self.name_starts.len());
        let starts: Vec<_> = self
            .name_starts
            .iter()
            .skip(usize::from(community.cell()) % dialects)
            .step_by(dialects)
            .collect();
        let (count, draw) = (self.name_ends.len(), key.label("end").unit());
        let end = (Key::new(community.cell().into()).below(count)
            + (draw * draw.sqrt() * count as f32) as usize)
            % count;
        let (start, end) = (
            starts[key.label("start").below(starts.len())],
            &self.name_ends[end],
        );
        let is_tripled = end
            .chars()
            .next()
            .is_some_and(|first| start.ends_with(&format!("{first}{first}")));
        start
            .chars()
            .chain(end.chars().skip(is_tripled.into()))
            .collect()
    }

    /// The name of the node that dresses a blueprint in this style.
    pub fn generator(&self, blueprint: &str) -> String {
        format!("{}{blueprint}", self.name)
    }

    /// The classes that it dresses.
    pub fn blueprints(&self) -> Vec<&str> {
        let mut seen = std::collections::BTreeSet::new();
        self.buildings
            .iter()
            .chain(&self.landmarks)
            .map(|purpose| &*purpose.blueprint)
            .filter(|name| seen.insert(*name))
            .collect()
    }

    /// What it builds in place of a town's usual wall, gate, well or the like.
    pub fn stand_in<'a>(&'a self, generator: &'a str) -> &'a str {
        self.table
            .named("Use")
            .find(|row| row.get("for") == Some(generator))
            .and_then(|row| row.get("generator"))
            .unwrap_or(generator)
    }

    /// One of those that suit a lot, by their weights.
    pub fn purpose_for(
        &self,
        centrality: f32,
        width_m: f32,
        is_detached: bool,
        key: Key,
    ) -> &Purpose {
        let suits = |it: &&Purpose| {
            it.centrality.contains(&centrality)
                && it.width_m.contains(&width_m)
                && (is_detached || !it.is_detached)
        };
        let mut draw = key.unit()
            * self
                .buildings
                .iter()
                .filter(suits)
                .map(|purpose| purpose.weight)
                .sum::<f32>();
        let drawn = self.buildings.iter().filter(suits).find(|purpose| {
            draw -= purpose.weight;
            draw < 0.0
        });
        drawn.unwrap_or(&self.buildings[0])
    }
}
