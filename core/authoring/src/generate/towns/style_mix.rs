//! Chooses the building styles of a town: its community's styles, mixed with those of any
//! neighbouring community whose territory reaches into it.

use super::site::TownSite;
use crate::generate::territory::{OwnerMap, owner_at};
use crate::project::{Growth, Project, Style};
use glam::Vec2;
use worldloom_runtime::geometry::{Key, OrientedRect};
use worldloom_runtime::world::CommunityId;

/// The owners around a town are sampled at this many positions, on a spiral that covers a disc
/// evenly.
const SAMPLES: usize = 48;
const GOLDEN_ANGLE: f32 = 2.4;
/// How far past the town's radius that disc reaches.
const SAMPLED_MARGIN_M: f32 = 60.0;
/// A neighbour's share is quantised to this many samples, so that a small shift of a border changes
/// no house.
const SAMPLES_PER_STEP: usize = 8;

/// Houses within a square district of this side tend to have the same style.
const DISTRICT_M: f32 = 60.0;
/// The fraction of houses that pick a random style independently of their district.
const INDEPENDENT_FRACTION: f32 = 0.4;

/// The styles of one town.
#[derive(Debug, Clone, PartialEq)]
pub struct StyleMix {
    /// The name of the style of its main buildings.
    pub main_style: String,
    /// The fraction of the houses in each style. The fractions add up to 1.
    pub shares: Vec<StyleShare>,
    /// The other communities whose territory reaches into the town.
    pub neighbours: Vec<CommunityId>,
}

/// The share of a town's houses that are built in one style.
#[derive(Debug, Clone, PartialEq)]
pub struct StyleShare {
    pub style: String,
    pub share: f32,
}

/// The share of the land around a town that another community owns.
struct NeighbourShare<'a> {
    id: CommunityId,
    /// The community's town settings, which include its weighted styles.
    growth: &'a Growth,
    share: f32,
}

impl StyleMix {
    /// Returns the mix for a town. If the designer chose a style that the project has, that is the
    /// only style.
    pub(super) fn of(
        site: &TownSite,
        project: &Project,
        styles: &[Style],
        owners: &OwnerMap,
    ) -> Self {
        let mut mix = Self {
            main_style: String::new(),
            shares: Vec::new(),
            neighbours: Vec::new(),
        };
        if let Some(edit) = project.overrides.town(&site.plot.id)
            && let Some(chosen) = &edit.style
            && styles.iter().any(|style| style.name == *chosen)
        {
            mix.main_style = chosen.clone();
            mix.add_style(chosen, 1.0);
            return mix;
        }

        let neighbours = neighbour_shares(site, project, owners);
        if let Some(owner) = project.community(site.community) {
            let foreign: f32 = neighbours.iter().map(|neighbour| neighbour.share).sum();
            mix.main_style = owner.growth.main_style().into();
            mix.add_community(&owner.growth, 1.0 - foreign);
        }
        for neighbour in neighbours {
            mix.neighbours.push(neighbour.id);
            mix.add_community(neighbour.growth, neighbour.share);
        }
        mix
    }

    /// Returns the name of the style of the house that has this footprint. `key` is the house's
    /// random seed.
    pub fn style_of_house(&self, footprint: &OrientedRect, key: Key) -> &str {
        let style_key = if key.label("own style").unit() < INDEPENDENT_FRACTION {
            key
        } else {
            let district = (footprint.centre / DISTRICT_M).as_ivec2();
            Key::default().cell(district.x, district.y)
        };

        let mut random = style_key.label("style").unit();
        for entry in &self.shares {
            random -= entry.share;
            if random < 0.0 {
                return &entry.style;
            }
        }
        &self.main_style
    }

    /// Divides a share among a community's styles, by their weights.
    fn add_community(&mut self, growth: &Growth, share: f32) {
        let total: f32 = growth.styles.iter().map(|style| style.weight).sum();
        for style in &growth.styles {
            self.add_style(&style.name, share * style.weight / total);
        }
    }

    fn add_style(&mut self, style: &str, share: f32) {
        match self.shares.iter_mut().find(|entry| entry.style == style) {
            Some(entry) => entry.share += share,
            None => self.shares.push(StyleShare {
                style: style.into(),
                share,
            }),
        }
    }
}

/// Returns the other communities that own enough of the land around a town to count, in order of
/// id.
fn neighbour_shares<'a>(
    site: &TownSite,
    project: &'a Project,
    owners: &OwnerMap,
) -> Vec<NeighbourShare<'a>> {
    let reach_m = site.plot.radius_m + SAMPLED_MARGIN_M;
    let mut sampled = Vec::new();
    for index in 0..SAMPLES {
        let direction = Vec2::from_angle(index as f32 * GOLDEN_ANGLE);
        let radius_fraction = (index as f32 / (SAMPLES - 1) as f32).sqrt();
        let at_m = site.plot.centre_m + direction * reach_m * radius_fraction;
        if let Some(owner) = owner_at(owners, at_m / project.size_m())
            && owner != site.community
        {
            sampled.push(owner);
        }
    }
    sampled.sort_unstable();

    let mut shares = Vec::new();
    for run in sampled.chunk_by(|a, b| a == b) {
        let steps = run.len() / SAMPLES_PER_STEP;
        if steps > 0
            && let Some(community) = project.community(run[0])
        {
            shares.push(NeighbourShare {
                id: community.id,
                growth: &community.growth,
                share: steps as f32 / (SAMPLES / SAMPLES_PER_STEP) as f32,
            });
        }
    }
    shares
}
