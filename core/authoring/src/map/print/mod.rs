//! A printed map of a world or of one town, ready to be written as an image or as SVG.
//!
//! It is drawn in the atlas's colours, and its `theme` then tones them. The map fills the picture,
//! so that a place in the world has a known pixel, and the title and the legend lie where they hide
//! the least.

mod frontiers;
mod furniture;
mod ground;
mod legend;
mod names;
mod symbols;
mod theme;
mod water_names;

pub use theme::MapTheme;

use super::drawing::{Drawing, Face, Mark, with_alpha};
use super::gameplay::draw_gameplay;
use super::labels::LabelPlacer;
use super::layers::{MapLayer, MapLayers};
use super::marks::{draw_river, draw_symbol, towns_in_view};
use super::plans::{draw_built_features, draw_grounds};
use super::svg;
use super::view::MapView;
use glam::Vec2;
use worldloom_runtime::error::Result;
use worldloom_runtime::geometry::Grid;
use worldloom_runtime::world::layout::{Town, flat};
use worldloom_runtime::world::{Community, World};

/// A larger map is laid out at this size and then enlarged, so that its labels grow with it.
const LAYOUT_SIDE_PX: f32 = 1600.0;
/// How much wider a town's map is than the town.
const TOWN_SURROUNDINGS_M: f32 = 140.0;
/// A town with a larger radius than this shows its plan alone, and no symbol.
const MAX_SYMBOL_RADIUS_PX: f32 = 26.0;
const PX2_PER_NOTABLE_TOWN: f32 = 30_000.0;
const MIN_NOTABLE_TOWNS: usize = 32;
const MIN_SIDE_MARGIN_PX: f32 = 170.0;
/// What a river's two banks add to its width.
const RIVER_BANKS_PX: f32 = 1.3;

/// How a sheet looks, and what it shows.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SheetStyle {
    pub theme: MapTheme,
    pub layers: MapLayers,
}

impl Default for SheetStyle {
    fn default() -> Self {
        let mut layers = MapLayers::default();
        layers.set(MapLayer::Contours, false);
        layers.set(MapLayer::Gameplay, false);
        Self {
            theme: MapTheme::Atlas,
            layers,
        }
    }
}

/// A map as a background image, and the marks (vector shapes and text) to draw on it.
pub struct MapSheet {
    /// The land and the water.
    pub ground: Grid<[u8; 3]>,
    /// The factor from the marks' coordinates to pixels of `ground`.
    pub scale: f32,
    pub marks: Vec<Mark>,
}

/// What is being drawn.
struct Subject<'a> {
    world: &'a World,
    /// The one town that the sheet is of.
    town: Option<&'a Town>,
    /// The towns in view, the most important first.
    towns: Vec<&'a Town>,
    /// In the marks' coordinates.
    view: MapView,
    style: &'a SheetStyle,
}

impl Subject<'_> {
    fn shows(&self, layer: MapLayer) -> bool {
        self.style.layers.shows(layer)
    }

    fn owner_of(&self, town: &Town) -> Option<&Community> {
        self.world
            .config
            .communities
            .iter()
            .find(|community| community.id == town.community)
    }

    /// Returns the width of the bare paper on each side of the land, if panels fit there.
    fn side_margin_px(&self) -> Option<f32> {
        let land_px = self.world.config.size_m.x / self.view.metres_per_pixel;
        let margin_px = (self.view.size_px.x - land_px) / 2.0;
        (self.town.is_none() && margin_px > MIN_SIDE_MARGIN_PX).then_some(margin_px)
    }

    /// Returns the towns that get a name and a symbol. With all of them, a continent is unreadable.
    fn notable_towns(&self) -> &[&Town] {
        let room = (self.view.size_px.element_product() / PX2_PER_NOTABLE_TOWN) as usize;
        &self.towns[..room.max(MIN_NOTABLE_TOWNS).min(self.towns.len())]
    }

    fn has_symbol(&self, town: &Town) -> bool {
        self.town.is_none() && town.radius_m / self.view.metres_per_pixel < MAX_SYMBOL_RADIUS_PX
    }
}

impl MapSheet {
    /// Draws the map of the whole world, or of one town.
    pub fn of(world: &World, town: Option<&Town>, size_px: [usize; 2], style: &SheetStyle) -> Self {
        let image_px = Vec2::from(size_px.map(|side| side as f32));
        let scale = (image_px.max_element() / LAYOUT_SIDE_PX).max(1.0);
        let view = framing(world, town, image_px / scale);
        let subject = Subject {
            world,
            town,
            towns: towns_in_view(&view, &world.parts.layout),
            view,
            style,
        };

        let mut marks = draw_marks(&subject);
        for mark in &mut marks {
            style.theme.tone_mark(mark);
        }
        Self {
            ground: ground::paint(&subject, size_px, scale),
            scale,
            marks,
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

fn draw_marks(subject: &Subject<'_>) -> Vec<Mark> {
    let Subject { world, view, .. } = *subject;
    let layout = &world.parts.layout;
    let mut drawing = Drawing {
        inks: theme::INKS,
        ..Drawing::new(view)
    };
    let mut labels = LabelPlacer::new(world, Face::Serif);

    draw_grounds(
        &mut drawing,
        layout,
        &world.config.catalogue,
        &subject.towns,
        &subject.style.layers,
    );
    if subject.shows(MapLayer::Rivers) {
        for (casing_px, colour) in [(RIVER_BANKS_PX, theme::COAST), (0.0, theme::SHALLOWS)] {
            for river in &layout.rivers {
                draw_river(
                    &mut drawing,
                    river,
                    layout.sea_level_m,
                    casing_px,
                    with_alpha(colour, u8::MAX),
                );
            }
        }
    }
    let mut found = symbols::Found::default();
    if subject.shows(MapLayer::Woods) {
        found = symbols::draw_growth(&mut drawing, world);
    }
    draw_built_features(
        &mut drawing,
        layout,
        &world.config.catalogue,
        &subject.towns,
        &subject.style.layers,
    );
    if subject.shows(MapLayer::Borders) {
        frontiers::draw(&mut drawing, world);
    }
    for town in subject
        .notable_towns()
        .iter()
        .filter(|town| subject.has_symbol(town))
    {
        labels.reserve(draw_symbol(&mut drawing, town, subject.owner_of(town)));
    }

    // The furniture claims its room before the names do, and is drawn over them.
    let furniture = furniture::draw(subject, &found, &mut labels);
    let unnamed_count = drawing.marks.len();
    if subject.shows(MapLayer::Names) {
        names::draw(subject, &mut drawing, &mut labels);
    }
    if subject.shows(MapLayer::Gameplay) {
        labels.style = Face::Sans.into();
        draw_gameplay(&mut drawing, &mut labels, layout);
    }
    if !subject.shows(MapLayer::Names) {
        drawing.remove_labels_after(unnamed_count);
    }
    drawing.marks.extend(furniture);
    drawing.marks
}
