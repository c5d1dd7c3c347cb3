//! Creates the mesh instances of every town and of the countryside, and joins their entries into
//! one layout: the description of the world that game logic reads.

use super::area::Built;
use super::built_towns::BuiltTowns;
use super::country::{self, CountryMemos};
use super::gameplay::add_gameplay;
use super::inputs::BuildInputs;
use crate::map::trace_borders;
use crate::project::HeightMap;
use glam::DVec2;
use std::collections::HashMap;
use std::sync::Arc;
use worldloom_runtime::STAMP;
use worldloom_runtime::geometry::Changes;
use worldloom_runtime::world::Batch;
use worldloom_runtime::world::layout::{self, LAYOUT_VERSION, Layout};

/// The layout keeps every nth point of a traced border.
const BORDER_STRIDE: usize = 2;

/// What one build keeps for the next.
#[derive(Default)]
pub struct BuildCache {
    towns: BuiltTowns,
    country: CountryMemos,
    country_batches: Vec<Arc<Batch>>,
}

/// Builds each area (a town, or the countryside), and merges the results. `changes` are those of the
/// land, the ground and the maps since the cache was last used.
pub fn build(inputs: &BuildInputs, cache: &mut BuildCache, changes: &Changes) -> Built {
    let (towns, (mut country, layout)) = rayon::join(
        || cache.towns.update(inputs, changes),
        || {
            rayon::join(
                || country::build(inputs, &mut cache.country, changes).finish(),
                || bare_layout(inputs),
            )
        },
    );

    keep_equal_batches(&mut country.batches, &cache.country_batches);
    cache.country_batches.clone_from(&country.batches);

    let mut built = Built {
        layout,
        batches: Vec::new(),
    };
    for area in towns.into_iter().chain([country]) {
        built.add(area);
    }
    add_gameplay(&mut built.layout, inputs);
    built
}

/// Puts in each earlier batch that is unchanged, since later steps know a batch by its address.
fn keep_equal_batches(batches: &mut [Arc<Batch>], earlier: &[Arc<Batch>]) {
    let place_of = |batch: &Batch| batch.origin.to_array().map(f32::to_bits);
    let mut by_place: HashMap<_, Vec<_>> = HashMap::new();
    for batch in earlier {
        by_place.entry(place_of(batch)).or_default().push(batch);
    }
    for batch in batches {
        let mut rivals = by_place.get(&place_of(batch)).into_iter().flatten();
        if let Some(&known) = rivals.find(|known| ***known == *batch) {
            *batch = known.clone();
        }
    }
}

/// Returns the layout with its communities, borders and water, and nothing built.
fn bare_layout(inputs: &BuildInputs) -> Layout {
    let project = inputs.project;
    let mut communities = Vec::new();
    for community in &project.communities {
        communities.push(layout::CommunityName {
            id: community.id.to_string(),
            name: community.name.clone(),
        });
    }

    Layout {
        version: LAYOUT_VERSION,
        comment: STAMP.into(),
        size_m: project.size_m().into(),
        sea_level_m: project.terrain.sea_level_m,
        credits: project.credits(),
        corners_deg: project.height_map.as_ref().and_then(corners_deg),
        communities,
        resources: inputs
            .catalogue()
            .resources
            .iter()
            .map(|resource| resource.name.clone())
            .collect(),
        borders: borders(inputs),
        rivers: inputs.land.waters.rivers.clone(),
        lakes: inputs.land.waters.lakes.clone(),
        ..Layout::default()
    }
}

fn corners_deg(map: &HeightMap) -> Option<[[f64; 2]; 4]> {
    /// About a centimetre. Platforms may differ in the digits beyond.
    const STEPS_PER_DEGREE: f64 = 1e7;
    let corners = [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ONE].map(|corner| {
        Some(((map.degrees_at(corner)? * STEPS_PER_DEGREE).round() / STEPS_PER_DEGREE).to_array())
    });
    Some([corners[0]?, corners[1]?, corners[2]?, corners[3]?])
}

/// Returns the communities' borders, thinned out and rounded to whole metres.
fn borders(inputs: &BuildInputs) -> Vec<layout::Border> {
    let ground = &inputs.infrastructure.ground;
    let mut borders = Vec::new();
    for traced in trace_borders(ground, inputs.land.sea_level_m, inputs.owners) {
        let thinned = traced.points.iter().step_by(BORDER_STRIDE);
        let points = thinned.chain(traced.points.last());
        borders.push(layout::Border {
            community: traced.community,
            points: points.map(|point| point.round().into()).collect(),
        });
    }
    borders
}
