//! The legend of a printed map: a row for each kind of thing that the sheet shows.

use super::Subject;
use super::frontiers::FRONTIER;
use super::furniture::text;
use super::names::capitalised;
use super::symbols::{self, Found};
use super::theme::{COAST, INKS};
use crate::map::drawing::{Drawing, Face, INK, PAVING, Rgba, TextStyle, with_alpha};
use crate::map::grounds::FERRY;
use crate::map::labels::{Area, text_size};
use crate::map::layers::MapLayer;
use crate::map::marks::draw_rank;
use crate::map::plans::{KERB, LANDMARK, ROAD, roof_colour};
use glam::Vec2;
use worldloom_runtime::catalogue::TreeSymbol;
use worldloom_runtime::world::layout::Rank;

const FONT_PX: f32 = 14.0;
const ROW_PX: f32 = 19.0;
const PADDING_PX: f32 = 12.0;
const KEY_PX: Vec2 = Vec2::new(24.0, 10.0);
const KEY_GAP_PX: f32 = 9.0;
/// A longer legend has two columns.
const MAX_ROWS: usize = 8;
const RANK_COLOUR: Rgba = [168, 150, 128, 255];

/// The sample that a row shows.
enum Key {
    Rank(Rank),
    /// The colours of its edges and of its middle.
    Line([Rgba; 2]),
    Dashes(Rgba),
    Patch(Rgba),
    Tree(TreeSymbol),
    Tuft,
}

pub(super) struct Legend {
    rows: Vec<(Key, String)>,
    /// Whether it keeps to one column, to fit beside the land.
    is_narrow: bool,
}

impl Legend {
    pub fn of(subject: &Subject<'_>, found: &Found) -> Self {
        let layout = &subject.world.parts.layout;
        let catalogue = &subject.world.config.catalogue;
        let mut rows = Vec::new();
        for rank in [Rank::Capital, Rank::Town, Rank::Village, Rank::Hamlet] {
            if subject
                .notable_towns()
                .iter()
                .any(|town| town.rank == rank && subject.has_symbol(town))
            {
                rows.push((Key::Rank(rank), capitalised(rank.name())));
            }
        }

        let has_plans = subject.towns.iter().any(|town| !subject.has_symbol(town));
        let house = INKS.roof(roof_colour("", catalogue));
        let crop = catalogue
            .crops
            .first()
            .map(|crop| INKS.field(crop.colour))
            .unwrap_or_default();
        let river = [with_alpha(COAST, u8::MAX), INKS.river];
        let has_borders = subject.world.config.communities.len() > 1 && subject.town.is_none();
        let has_ferry = !layout.ferries.is_empty() && subject.town.is_none();
        for (layer, is_there, key, name) in [
            (MapLayer::Buildings, has_plans, Key::Patch(house), "Houses"),
            (
                MapLayer::Buildings,
                has_plans,
                Key::Patch(LANDMARK),
                "Landmark",
            ),
            (
                MapLayer::Buildings,
                !layout.walls.is_empty(),
                Key::Line([INK; 2]),
                "Wall",
            ),
            (
                MapLayer::Roads,
                subject.town.is_some(),
                Key::Line([KERB, PAVING]),
                "Street",
            ),
            (
                MapLayer::Roads,
                !layout.roads.is_empty(),
                Key::Line([KERB, ROAD]),
                "Road",
            ),
            (
                MapLayer::Roads,
                has_ferry,
                Key::Dashes(FERRY.colour),
                "Ferry",
            ),
            (
                MapLayer::Borders,
                has_borders,
                Key::Dashes(FRONTIER),
                "Border",
            ),
            (
                MapLayer::Rivers,
                !layout.rivers.is_empty(),
                Key::Line(river),
                "River",
            ),
            (
                MapLayer::Fields,
                !layout.fields.is_empty(),
                Key::Patch(with_alpha(crop, u8::MAX)),
                "Fields",
            ),
            (MapLayer::Woods, found.has_marsh, Key::Tuft, "Marsh"),
        ] {
            if is_there && subject.shows(layer) {
                rows.push((key, name.into()));
            }
        }
        for &symbol in &found.trees {
            let name = match symbol {
                TreeSymbol::Round => "Woods",
                TreeSymbol::Spire => "Conifers",
                TreeSymbol::Palm => "Palms",
            };
            rows.push((Key::Tree(symbol), name.into()));
        }
        Self {
            rows,
            is_narrow: subject.side_margin_px().is_some(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    fn column_count(&self) -> usize {
        if self.is_narrow {
            return 1;
        }
        self.rows.len().div_ceil(MAX_ROWS).clamp(1, 2)
    }

    fn column_width_px(&self) -> f32 {
        let widths_px = self
            .rows
            .iter()
            .map(|(_, name)| text_size(name, FONT_PX, Face::Serif.into()).x);
        KEY_PX.x + KEY_GAP_PX + widths_px.fold(0.0, f32::max) + PADDING_PX
    }

    pub fn size_px(&self) -> Vec2 {
        let columns = self.column_count();
        let rows = self.rows.len().div_ceil(columns);
        Vec2::new(
            columns as f32 * self.column_width_px(),
            rows as f32 * ROW_PX,
        ) + 2.0 * PADDING_PX
    }

    pub fn draw(&self, drawing: &mut Drawing, area: Area) {
        let rows_per_column = self.rows.len().div_ceil(self.column_count());
        for (index, (key, name)) in self.rows.iter().enumerate() {
            let cell = Vec2::new(
                (index / rows_per_column) as f32,
                (index % rows_per_column) as f32 + 0.5,
            );
            let start = area.centre - area.size / 2.0
                + PADDING_PX
                + cell * Vec2::new(self.column_width_px(), ROW_PX);
            draw_key(drawing, key, start + Vec2::X * KEY_PX.x / 2.0);
            let style = TextStyle {
                starts_there: true,
                ..Face::Serif.into()
            };
            drawing.marks.push(text(
                name,
                start + Vec2::X * (KEY_PX.x + KEY_GAP_PX),
                FONT_PX,
                style,
            ));
        }
    }
}

fn draw_key(drawing: &mut Drawing, key: &Key, centre: Vec2) {
    let along = |share: f32| centre + Vec2::X * KEY_PX.x * (share - 0.5);
    match *key {
        Key::Rank(rank) => _ = draw_rank(drawing, centre, rank, RANK_COLOUR),
        Key::Line([edges, middle]) => {
            drawing.line_px(vec![along(0.05), along(0.95)], 3.4, edges);
            drawing.line_px(vec![along(0.05), along(0.95)], 2.0, middle);
        }
        Key::Dashes(colour) => {
            for start in [0.0, 0.4, 0.8] {
                drawing.line_px(vec![along(start), along(start + 0.2)], 1.3, colour);
            }
        }
        Key::Patch(fill) => drawing.outlined_px(
            Area {
                centre,
                size: KEY_PX,
            }
            .corners(),
            fill,
            0.6,
            KERB,
        ),
        Key::Tree(symbol) => symbols::draw_tree(drawing, centre, symbol, symbols::foliage()),
        Key::Tuft => symbols::draw_tuft(drawing, centre),
    }
}
