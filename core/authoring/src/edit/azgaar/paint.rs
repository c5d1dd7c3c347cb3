//! Paints an Azgaar map's biomes, and its states as communities.

use super::frame::Frame;
use crate::edit::community_defaults::new_community;
use crate::edit::context::Context;
use crate::import::maps::{MapCell, Rules};
use crate::project::{Growth, Layer, TERRITORY_AUTOMATIC, TERRITORY_UNCLAIMED, WeightedStyle};
use glam::{USizeVec2, Vec2};
use std::collections::{BTreeMap, BTreeSet};
use worldloom_runtime::error::Result;
use worldloom_runtime::geometry::{Grid, Key, noise};
use worldloom_runtime::world::CommunityId;

const MAX_SIDE: usize = 1025;
/// In the distances between two cells: how far a biome fades, and how far and how often edges bend.
const BIOME_BLUR: f32 = 0.12;
const BEND: f32 = 0.3;
const BEND_WAVELENGTH: f32 = 0.9;
const BEND_OCTAVES: u32 = 3;

/// The community of each state, by its number.
pub type Communities = BTreeMap<usize, CommunityId>;

/// Returns the cells of land, with crooked edges. Water takes that of its shore.
fn land_cells<'a>(frame: &Frame<'a>) -> Grid<Option<&'a MapCell>> {
    let size = frame.grid_size().min(USizeVec2::splat(MAX_SIDE));
    let spacings = frame.size_m() / frame.spacing_m();
    Grid::from_fn_parallel(size.x, size.y, |x, z| {
        let place = Vec2::new(x as f32, z as f32) / (size - 1).as_vec2();
        let bend = [1, 2].map(|axis| {
            noise::fractal(
                Key::new(axis),
                place * spacings / BEND_WAVELENGTH,
                BEND_OCTAVES,
            )
        });
        let cell = frame.cell_at(place + Vec2::from(bend) * BEND / spacings)?;
        let near = cell
            .neighbours
            .iter()
            .map(|&other| &frame.map.cells[other])
            .chain([cell]);
        let from_here = |other: &&MapCell| {
            (frame.place(other.at_px) - place).length_squared()
                * f32::from(!std::ptr::eq(*other, cell))
        };
        near.filter(|other| other.is_land())
            .min_by(|a, b| from_here(a).total_cmp(&from_here(b)))
    })
}

pub fn add_biomes(context: &mut Context<'_>, frame: &Frame<'_>) -> Result<()> {
    let catalogue = context.project.read_catalogue()?;
    let names = Vec::from_iter(frame.map.biomes.iter().map(|name| {
        let own = &Rules::built_in().biome(name)?.name;
        catalogue
            .biomes
            .iter()
            .any(|biome| biome.name == *own)
            .then_some(own)
    }));
    let cells = land_cells(frame);
    let used = BTreeSet::from_iter(cells.cells().iter().flatten().map(|cell| cell.biome));

    let name_of = |biome: usize| names.get(biome).copied().flatten();
    for name in BTreeSet::from_iter(used.iter().filter_map(|&biome| name_of(biome))) {
        let weights =
            cells.map(|cell| f32::from(cell.is_some_and(|cell| name_of(cell.biome) == Some(name))));
        let paint = frame
            .blurred(&weights, BIOME_BLUR)
            .map(|weight| (weight * f32::from(u8::MAX)).round() as u8);
        context
            .project
            .biome_paint
            .insert(name, Layer::of_grid(&paint, 0));
    }
    for biome in used.into_iter().filter(|&biome| name_of(biome).is_none()) {
        let name = frame
            .map
            .biomes
            .get(biome)
            .cloned()
            .unwrap_or(format!("number {biome}"));
        context.note(format!(
            "the catalogue has nothing like the biome {name}, so the climate decides there"
        ));
    }
    Ok(())
}

/// Adds a community for each state that has land in the world. None grows any town by itself.
pub fn add_states(context: &mut Context<'_>, frame: &Frame<'_>) -> Result<Communities> {
    let styles = context.project.read_styles()?;
    let mut communities = Communities::new();
    for state in &frame.map.states {
        let is_its_land = |cell: &&MapCell| {
            cell.state == state.number && cell.is_land() && frame.holds(cell.at_px)
        };
        let land = Vec::from_iter(frame.map.cells.iter().filter(is_its_land));
        let Some(first) = land.first() else {
            continue;
        };
        let mut burgs = frame.map.burgs.iter();
        let capital = burgs
            .find(|burg| burg.is_capital && burg.state == state.number && frame.holds(burg.at_px));
        let centre = frame.place(capital.map_or(first.at_px, |burg| burg.at_px));

        let mut community = new_community(&context.project.communities, &styles, centre)?;
        community.name = context.saveable_name(&state.name);
        community.colour = state.colour.unwrap_or(community.colour);
        community.growth.town_count = Some(0);
        let style = usual_style(&land, frame)
            .and_then(|name| styles.iter().find(|style| style.name == name));
        let style = &style.unwrap_or(&styles[0]).name;
        community.growth.styles = vec![WeightedStyle::new(style, Growth::STYLE_WEIGHT.default)];
        communities.insert(state.number, community.id);
        context.project.communities.push(community);
    }
    if communities.is_empty() && frame.map.burgs.iter().any(|burg| frame.holds(burg.at_px)) {
        let mut community = new_community(&[], &styles, Vec2::splat(0.5))?;
        community.growth.town_count = Some(0);
        context.project.communities.push(community);
        context.note("no state has land here, so one community was added to own the burgs");
    }

    let owners = land_cells(frame).map(|cell| {
        let owner = cell.and_then(|cell| communities.get(&cell.state));
        owner.map_or(TERRITORY_UNCLAIMED, |owner| owner.cell())
    });
    context.project.territory = Layer::of_grid(&owners, TERRITORY_AUTOMATIC);
    Ok(communities)
}

/// Returns the style that suits the most of some land's biomes.
fn usual_style(land: &[&MapCell], frame: &Frame<'_>) -> Option<&'static str> {
    let mut counts = BTreeMap::<&str, usize>::new();
    for cell in land {
        if let Some(rule) = frame
            .map
            .biomes
            .get(cell.biome)
            .and_then(|name| Rules::built_in().biome(name))
        {
            *counts.entry(&rule.style).or_default() += 1;
        }
    }
    counts
        .into_iter()
        .max_by_key(|&(_, count)| count)
        .map(|(style, _)| style)
}
