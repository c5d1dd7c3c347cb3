//! Adds the designer's areas and paths to the layout, and gives every object its game data.

use super::decks::Decks;
use super::inputs::BuildInputs;
use super::placement::rounded;
use crate::project::ShapeKind;
use std::collections::HashMap;
use worldloom_runtime::world::layout::{Layout, flat};
use worldloom_runtime::{GameShape, Marker};

pub fn add_gameplay(layout: &mut Layout, inputs: &BuildInputs) {
    let gameplay = &inputs.project.gameplay;
    let ground = &inputs.infrastructure.ground;
    let is_needed = !layout.markers.is_empty() || !gameplay.shapes.is_empty();
    let paved = if is_needed {
        &*layout
    } else {
        &Layout::default()
    };
    let decks = Decks::of(paved, ground.size_m);
    for shape in &gameplay.shapes {
        let points_m = shape.points_m(ground.size_m);
        let on_ground = points_m
            .iter()
            .map(|&at_m| rounded(decks.lifted(ground.point_at(at_m))));
        let mut built = GameShape::new(&shape.id, &shape.name, on_ground.collect());
        built.town = inputs.town_at(points_m[0]).map(|town| town.id().into());
        built.data = gameplay.data_of(&shape.id);
        match shape.kind {
            ShapeKind::Area => layout.areas.push(built),
            ShapeKind::Path => layout.paths.push(built),
        }
    }

    let pieces = inputs.pieces.iter().map(|&piece| (&piece.id, piece));
    let pieces = HashMap::<_, _>::from_iter(pieces);
    for building in layout.all_buildings_mut() {
        if let Some(piece) = pieces.get(&building.id) {
            building.name = Some(piece.proper_name.clone()).filter(|name| !name.is_empty());
        }
        building.data = gameplay.data_of(&building.id);
    }
    for prop in &mut layout.props {
        prop.data = gameplay.data_of(&prop.id);
    }
    let floor_under = |marker: &Marker| {
        let mut buildings = layout.all_buildings();
        let around =
            buildings.find(|building| building.enterable && building.covers(flat(marker.position)));
        around.map(|building| building.door[1])
    };
    let floors_m = Vec::from_iter(layout.markers.iter().map(floor_under));
    for (marker, floor_m) in layout.markers.iter_mut().zip(floors_m) {
        let height_m = pieces.get(&marker.id).map_or(0.0, |piece| piece.height_m);
        let foot = decks.lifted(marker.position.into());
        marker.position = rounded(foot.with_y(floor_m.unwrap_or(foot.y) + height_m));
        marker.data = gameplay.data_of(&marker.id);
    }
}
