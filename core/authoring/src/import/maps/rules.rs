//! The built-in table of what the things on a map become: `presets/imports.xml`.

use super::feature::Feature;
use serde::Deserialize;
use std::sync::LazyLock;
use worldloom_runtime::world::layout::StreetKind;

static BUILT_IN: LazyLock<Rules> = LazyLock::new(|| {
    quick_xml::de::from_str(worldloom_presets::IMPORTS).expect("a test reads the built-in table")
});

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "PascalCase")]
pub struct Rules {
    building: Vec<BuildingRule>,
    rule: Vec<Rule>,
    biome: Vec<BiomeRule>,
    pub burgs: BurgNames,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct BuildingRule {
    #[serde(rename = "@tags")]
    tags: String,
    #[serde(rename = "@under")]
    under_m2: Option<f32>,
    #[serde(rename = "@over")]
    over_m2: Option<f32>,
    #[serde(rename = "@functions")]
    pub functions: Vec<String>,
    #[serde(rename = "@storeys")]
    pub storeys: Option<u8>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Rule {
    #[serde(rename = "@tags")]
    tags: String,
    #[serde(rename = "@is")]
    pub role: Role,
    /// A generator, or a kind of district.
    #[serde(rename = "@name")]
    pub name: Option<String>,
    #[serde(rename = "@kind")]
    pub kind: Option<StreetKind>,
    #[serde(rename = "@width")]
    pub width_m: Option<f32>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Role {
    Ignored,
    Underground,
    Unsupported,
    Square,
    Street,
    Pier,
    Water,
    River,
    Wall,
    Fence,
    Green,
    Field,
    Wood,
    Prop,
    Monument,
    District,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BiomeRule {
    #[serde(rename = "@word")]
    word: String,
    #[serde(rename = "@name")]
    pub name: String,
    #[serde(rename = "@style")]
    pub style: String,
}

/// The catalogue's names for what Azgaar's burgs and routes have.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BurgNames {
    #[serde(rename = "@citadel")]
    pub citadel: String,
    #[serde(rename = "@road")]
    pub road: String,
    #[serde(rename = "@trail")]
    pub trail: String,
}

impl Rules {
    pub fn built_in() -> &'static Self {
        &BUILT_IN
    }

    /// Returns the rule for one of Azgaar's biomes.
    pub fn biome(&self, name: &str) -> Option<&BiomeRule> {
        let name = name.to_lowercase();
        self.biome.iter().find(|rule| name.contains(&rule.word))
    }

    /// Returns a thing's rule, and the key of the tag that chose it.
    pub(super) fn of(&self, feature: &Feature) -> Option<(&Rule, &str)> {
        let mut rules = self.rule.iter();
        rules.find_map(|rule| Some((rule, matching_key(&rule.tags, feature)?)))
    }

    /// Returns whether a feature's tags say what a building is for.
    pub(super) fn names_a_function(&self, feature: &Feature) -> bool {
        self.building
            .iter()
            .any(|rule| matching_key(&rule.tags, feature).is_some())
    }

    pub(super) fn of_building(&self, feature: &Feature, area_m2: f32) -> Option<&BuildingRule> {
        self.building.iter().find(|rule| {
            matching_key(&rule.tags, feature).is_some()
                || rule.under_m2.is_some_and(|limit_m2| area_m2 < limit_m2)
                || rule.over_m2.is_some_and(|limit_m2| area_m2 > limit_m2)
        })
    }
}

/// `tags` is a list such as `shop=* amenity=bank`.
fn matching_key<'a>(tags: &'a str, feature: &Feature) -> Option<&'a str> {
    tags.split_whitespace().find_map(|tag| {
        let (key, wanted) = tag.split_once('=')?;
        let value = feature.tag(key)?;
        (value == wanted || wanted == "*" && value != "no").then_some(key)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_built_in_table_is_read() {
        assert_eq!(
            Rules::built_in().biome("Cold desert").unwrap().name,
            "desert"
        );
    }
}
