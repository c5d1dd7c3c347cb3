//! Adds the designer's areas and paths to the layout, and gives every object its game data.

use super::inputs::BuildInputs;
use super::placement::rounded;
use crate::project::ShapeKind;
use worldloom_runtime::GameShape;
use worldloom_runtime::world::layout::Layout;

pub fn add_gameplay(layout: &mut Layout, inputs: &BuildInputs) {
    let gameplay = &inputs.project.gameplay;
    let ground = &inputs.infrastructure.ground;
    for shape in &gameplay.shapes {
        let points_m = shape.points_m(ground.size_m);
        let on_ground = points_m.iter().map(|&at_m| rounded(ground.point_at(at_m)));
        let mut built = GameShape::new(&shape.id, &shape.name, on_ground.collect());
        built.town = inputs.town_at(points_m[0]).map(|town| town.id().into());
        built.data = gameplay.data_of(&shape.id);
        match shape.kind {
            ShapeKind::Area => layout.areas.push(built),
            ShapeKind::Path => layout.paths.push(built),
        }
    }

    for building in layout.all_buildings_mut() {
        building.data = gameplay.data_of(&building.id);
    }
    for prop in &mut layout.props {
        prop.data = gameplay.data_of(&prop.id);
    }
    for marker in &mut layout.markers {
        marker.data = gameplay.data_of(&marker.id);
    }
}
