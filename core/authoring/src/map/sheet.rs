//! A complete map of a world or of one town, ready to be written as an image or as SVG.

use super::borders::trace_borders;
use super::drawing::Mark;
use super::layers::MapLayers;
use super::marks::marks;
use super::relief::{Relief, SEA_COLOUR};
use super::svg;
use super::view::MapView;
use super::washes::territory_wash;
use glam::Vec2;
use worldloom_runtime::error::Result;
use worldloom_runtime::geometry::Grid;
use worldloom_runtime::world::layout::{Town, flat};
use worldloom_runtime::world::{CommunityId, World, is_island};

/// The colour outside the world's edge. For an island, the sea's colour is used instead.
const MARGIN_COLOUR: [u8; 3] = [232, 226, 208];
const TERRITORY_OPACITY: f32 = 0.12;
/// How much wider a town's map is than the town.
const TOWN_SURROUNDINGS_M: f32 = 140.0;

/// A map as a background image, and the marks (vector shapes and text) to draw on it.
pub struct MapSheet {
    /// The relief, tinted by territory.
    pub ground: Grid<[u8; 3]>,
    /// The factor from the marks' coordinates to pixels of `ground`.
    pub scale: f32,
    pub marks: Vec<Mark>,
}

impl MapSheet {
    /// Draws the map of the whole world, or of one town. A larger `scale` makes text and symbols
    /// larger in an image of the same size.
    pub fn of(world: &World, town: Option<&Town>, size_px: [usize; 2], scale: f32) -> Self {
        let image_px = Vec2::from(size_px.map(|side| side as f32));
        let image_view = framing(world, town, image_px);
        let marks_view = framing(world, town, image_px / scale);

        let borders = trace_borders(
            &world.parts.ground,
            world.sea_level_m(),
            &world.parts.communities,
        );
        // A town's map names no communities.
        let centres_m = match town {
            Some(_) => Vec::new(),
            None => capitals_m(world),
        };

        Self {
            ground: background(world, &image_view, size_px),
            scale,
            marks: marks(
                &marks_view,
                world,
                &borders,
                &world.config.communities,
                &centres_m,
                &MapLayers::default(),
            ),
        }
    }

    /// Returns the text of an SVG file. The ground is an embedded image, and the rest is shapes and
    /// text.
    pub fn svg(&self) -> Result<String> {
        let size = self.ground.size().as_vec2() / self.scale;
        svg::document(&self.ground, size, &self.marks)
    }
}

/// Returns the view that fits a town, or else the whole world.
fn framing(world: &World, town: Option<&Town>, size_px: Vec2) -> MapView {
    let Some(town) = town else {
        return MapView::fitting(world.config.size_m, size_px);
    };
    let side_m = 2.0 * town.radius_m + TOWN_SURROUNDINGS_M;
    MapView {
        centre_m: flat(town.centre),
        ..MapView::fitting(Vec2::splat(side_m), size_px)
    }
}

/// Renders the shaded relief, and blends the territories' colours over it.
fn background(world: &World, view: &MapView, [width, height]: [usize; 2]) -> Grid<[u8; 3]> {
    let has_contours = false;
    let relief = Relief::new(world, view, has_contours).whole();
    let tints = territory_wash(
        world,
        &world.parts.communities,
        &world.config.communities,
        TERRITORY_OPACITY,
    );
    let margin = if is_island(world) {
        SEA_COLOUR.0
    } else {
        MARGIN_COLOUR
    };

    Grid::from_fn_parallel(width, height, |x, y| {
        let [land @ .., land_alpha] = relief[(x, y)];
        if land_alpha == 0 {
            return margin;
        }

        let at_m = view.to_metres(Vec2::new(x as f32, y as f32));
        let [tint @ .., tint_alpha] = tints.channels(at_m / world.config.size_m);
        // The tint is premultiplied by its alpha, and its channels are from 0 to 1.
        std::array::from_fn(|channel| {
            (f32::from(land[channel]) * (1.0 - tint_alpha) + tint[channel] * 255.0) as u8
        })
    })
}

/// Returns the position of each community's capital, for those that have one.
fn capitals_m(world: &World) -> Vec<(CommunityId, Vec2)> {
    let towns = &world.parts.layout.towns;
    let capitals = world.config.communities.iter().filter_map(|community| {
        towns
            .iter()
            .find(|town| town.capital && town.community == community.id)
    });
    capitals
        .map(|town| (town.community, flat(town.centre)))
        .collect()
}
