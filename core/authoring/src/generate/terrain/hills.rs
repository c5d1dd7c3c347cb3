//! Bob Nystrom's hill algorithm (2002), which SOLUM uses: round hills, piled up.

use crate::project::Terrain;
use glam::Vec2;
use worldloom_runtime::geometry::{Grid, Key};

const PILE_SIDE: usize = 257;

/// In no particular unit. The grid has a fixed size, so the resolution changes the detail and not the land.
pub fn pile(terrain: &Terrain, key: Key, size_m: Vec2) -> Grid<f32> {
    let mut pile = Grid::filled(PILE_SIDE, PILE_SIDE, 0.0);
    for hill in (0..terrain.hills as u64).map(|number| key.with(number)) {
        let share = hill
            .label("radius")
            .between(terrain.smallest_hill, terrain.largest_hill)
            / 100.0;
        let radius = share * size_m.min_element() / size_m;
        let place = hill.label("place").unit_pair();
        let centre = if terrain.island {
            0.5 + Vec2::from_angle(place.x * std::f32::consts::TAU)
                * libm::powf(place.y, 0.62)
                * (0.52 - radius)
        } else {
            place * 1.2 - 0.1
        };
        let ((west, north), (east, south)) = (
            pile.nearest_cell(centre - radius),
            pile.nearest_cell(centre + radius),
        );
        for z in north..=south {
            for x in west..=east {
                // Squaring the paraboloid leaves no crease at its foot.
                let dome =
                    (1.0 - ((pile.fraction_of(x, z) - centre) / radius).length_squared()).max(0.0);
                pile[(x, z)] += share * share * dome * dome;
            }
        }
    }
    pile
}
