//! Ground layers: the coverings that biomes and the ground brush lay on the land.

use super::row::Row;
use super::{Column, ColumnKind, Scale, Table};
use crate::error::Result;
use crate::geometry::Colour;
use crate::patterns::Pattern;

/// The most layers that may be no shade of another.
pub const MAX_BASE_LAYERS: usize = 16;

/// The height bands, from the lowest up.
const BANDS: &[&str] = &["shore", "lowland", "upland", "mountain", "snow"];

const COLOUR: Column =
    Column::new("colour", "Colour", ColumnKind::Colour, "Its own colour.").required();
const BAND: Column = Column::new(
    "band",
    "Height band",
    ColumnKind::Choice(BANDS),
    "It takes this height band's colour, from the Terrain tab.",
);
const BAND_SHARE: Column = Column::new(
    "bandShare",
    "Band's share",
    ColumnKind::Number(Scale::PERCENT),
    "How much of its colour is that band's.",
)
.or("100");
const SHADE_OF: Column = Column::new(
    "shadeOf",
    "Shade of",
    ColumnKind::Row(Table::Layers),
    "It has that layer's texture, and an engine's weight maps count it as that layer.",
);
const SNOW: Column = Column::new(
    "snow",
    "Is snow",
    ColumnKind::Flag,
    "Where it lies, roofs and trees are white, and only crops that stand snow are sown.",
);

const PATTERN: Column = Column::new(
    "pattern",
    "Pattern",
    ColumnKind::Choice(Pattern::GROUND_NAMES),
    "Its texture and relief. By default it is the pattern of the layer's name, or else earth.",
);
const IMAGE: Column = Column::new(
    "image",
    "Picture",
    ColumnKind::Picture,
    "Your own tiling picture, in place of the pattern. The layer's colour is its mean.",
);
const NORMAL: Column = Column::new(
    "normal",
    "Normals",
    ColumnKind::Picture,
    "Your own normal map, in which green points up.",
);
const SPAN: Column = Column::new(
    "span",
    "Repeats every",
    ColumnKind::Number(Scale::new(0.2, 200.0, "m", 1)),
    "The width that one copy of its texture covers.",
)
.or("2.4");

pub(super) const COLUMNS: &[Column] = &[
    COLOUR, BAND, BAND_SHARE, SHADE_OF, SNOW, PATTERN, IMAGE, NORMAL, SPAN,
];

#[derive(Debug, Clone, PartialEq)]
pub struct GroundLayer {
    pub name: String,
    pub colour: Colour,
    /// The index of the height band whose colour it takes.
    pub band: Option<usize>,
    /// From 0 to 1.
    pub band_share: f32,
    pub is_shade: bool,
    /// Its index among the base layers, or that of the layer that it is a shade of.
    pub base_index: usize,
    pub is_snow: bool,
    pub pattern: Pattern,
    /// The names of the imported colour and normal pictures.
    pub image: Option<String>,
    pub normal: Option<String>,
    pub span_m: f32,
}

pub(super) fn read_all<'a>(rows: impl Iterator<Item = Row<'a>>) -> Result<Vec<GroundLayer>> {
    let rows = Vec::from_iter(rows);
    let is_base = |row: &&Row<'_>| row.reference(&SHADE_OF).is_none();

    let mut layers = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        let base = row.reference(&SHADE_OF).unwrap_or(index);
        if !is_base(&&rows[base]) {
            return Err(row
                .element
                .wrong_value(SHADE_OF.key, "is itself a shade of a layer"));
        }
        let base_index = rows[..base].iter().filter(is_base).count();
        if base_index >= MAX_BASE_LAYERS {
            return Err(rows[base].element.error(format!(
                "at most {MAX_BASE_LAYERS} layers may be no shade of another; give this one a `shadeOf`"
            )));
        }
        let own_look = [PATTERN, IMAGE, NORMAL]
            .into_iter()
            .find(|column| row.optional_text(column).is_some());
        if let Some(column) = own_look
            && base != index
        {
            return Err(row.element.wrong_value(column.key, "does not apply to a shade, which has its base layer's texture; clear `shadeOf` first"));
        }
        let pattern_name = row.optional_text(&PATTERN).unwrap_or(row.name());
        let pattern = Pattern::named(&pattern_name)
            .filter(|pattern| Pattern::GROUND_NAMES.contains(&pattern.name()));
        layers.push(GroundLayer {
            name: row.name(),
            colour: row.colour(&COLOUR),
            band: row.choice(&BAND),
            band_share: row.fraction(&BAND_SHARE),
            is_shade: base != index,
            base_index,
            is_snow: row.flag(&SNOW),
            pattern: pattern.unwrap_or(Pattern::Earth),
            image: row.optional_text(&IMAGE),
            normal: row.optional_text(&NORMAL),
            span_m: row.number(&SPAN),
        });
    }
    Ok(layers)
}
