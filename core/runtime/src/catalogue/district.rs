//! Districts: the parts of a town, such as its market or its docks. Each says where it wants to
//! lie, and how its blocks are cut into lots.

use super::row::Row;
use super::{Column, ColumnKind, Scale};
use crate::geometry::Colour;

/// In the order of [`WISHES`].
const WISH_NAMES: &[&str] = &[
    "rest", "square", "centre", "height", "water", "edge", "anywhere", "gates", "roadside",
    "village",
];
const WISHES: [DistrictWish; 10] = [
    DistrictWish::Rest,
    DistrictWish::Square,
    DistrictWish::Centre,
    DistrictWish::Height,
    DistrictWish::Water,
    DistrictWish::Edge,
    DistrictWish::Anywhere,
    DistrictWish::Gates,
    DistrictWish::Roadside,
    DistrictWish::Village,
];
const LOT_SIDE: Scale = Scale::new(4.0, 80.0, "m", 1);
const MARGIN: Scale = Scale::new(0.0, 40.0, "m", 1);

const COLOUR: Column = Column::new(
    "colour",
    "Colour",
    ColumnKind::Colour,
    "Its colour on the map.",
)
.required();
const WANTS: Column = Column::new(
    "wants",
    "Wants",
    ColumnKind::Choice(WISH_NAMES),
    "Where it places itself. `rest` takes what no other does, and `village` a whole small town. \
     `gates` and `roadside` lie outside the outline.",
)
.or("anywhere");
const SHARE: Column = Column::new(
    "share",
    "Share",
    ColumnKind::Number(Scale::PERCENT),
    "How much of a town it takes. It always takes one block.",
)
.or("10");
const FROM: Column = Column::new(
    "from",
    "From radius",
    ColumnKind::Number(Scale::new(0.0, 1500.0, "m", 0)),
    "Only a town of this radius has it by itself. For `village`, only a smaller one does.",
)
.or("0");
const BLOCK: Column = Column::new(
    "block",
    "Block size",
    ColumnKind::Number(Scale::new(40.0, 400.0, "%", 0)),
    "Its blocks, against the style's.",
)
.or("100");
const FRONTAGE: Column = Column::new(
    "frontage",
    "Frontage",
    ColumnKind::Span(LOT_SIDE),
    "How wide its lots are. Most are near the minimum.",
)
.or("6 11");
const DEPTH: Column = Column::new(
    "depth",
    "Depth",
    ColumnKind::Span(LOT_SIDE),
    "How far back its houses reach.",
)
.or("8 13");
const GAP: Column = Column::new(
    "gap",
    "Gap",
    ColumnKind::Number(MARGIN),
    "Between its houses. With any gap they are detached rectangles.",
)
.or("0");
const SETBACK: Column = Column::new(
    "setback",
    "Setback",
    ColumnKind::Number(MARGIN),
    "The most that a detached house stands back from the street.",
)
.or("0");
const CROOKED: Column = Column::new(
    "crooked",
    "Crooked",
    ColumnKind::Number(Scale::PERCENT),
    "How far the lines between lots stray from a right angle.",
)
.or("30");
const WINGS: Column = Column::new(
    "wings",
    "Wings",
    ColumnKind::Number(Scale::PERCENT),
    "How many of its houses have a wing behind.",
)
.or("30");
const EMPTY: Column = Column::new(
    "empty",
    "Empty",
    ColumnKind::Number(Scale::PERCENT),
    "How many of its lots are all yard.",
)
.or("3");
const STOREYS: Column = Column::new(
    "storeys",
    "Storeys",
    ColumnKind::Number(Scale::new(10.0, 1000.0, "%", 0)),
    "How tall its houses are, against the style's.",
)
.or("100");
const FUNCTIONS: Column = Column::new(
    "functions",
    "Functions",
    ColumnKind::Names,
    "The functions of the style's buildings that most of its houses have.",
);
const LANDMARK: Column = Column::new(
    "landmark",
    "Landmark",
    ColumnKind::Text,
    "The function of the style's building that it gathers round.",
);
const LANDMARK_SIZE: Column = Column::new(
    "landmarkSize",
    "Landmark size",
    ColumnKind::Span(Scale::new(7.0, 150.0, "m", 0)),
    "The width and the depth of that building, where there is room.",
)
.or("15 26");
const YARD: Column = Column::new(
    "yard",
    "Yard",
    ColumnKind::Generator,
    "What fills the ground behind its houses. It needs an `Outline`, a `Width` and a `Depth`.",
);
const CLUTTER: Column = Column::new(
    "clutter",
    "Clutter",
    ColumnKind::Names,
    "The generators of what stands about its streets.",
);
const WHARF: Column = Column::new(
    "wharf",
    "On its quays",
    ColumnKind::Names,
    "The generators of what stands on its quays. With any, it has piers and boats too.",
);
const PROMENADE: Column = Column::new(
    "promenade",
    "On its embankments",
    ColumnKind::Names,
    "The generators of what stands on its quays, if it has no wharf.",
);

const BOATS: Column = Column::new(
    "boats",
    "Along its quays",
    ColumnKind::Names,
    "The generators of the small boats that are tied up there.",
);
const CORNER: Column = Column::new(
    "corner",
    "At its junctions",
    ColumnKind::Generator,
    "What stands on the kerb where a street leaves a junction.",
);

pub(super) const COLUMNS: &[Column] = &[
    COLOUR,
    WANTS,
    SHARE,
    FROM,
    BLOCK,
    FRONTAGE,
    DEPTH,
    GAP,
    SETBACK,
    CROOKED,
    WINGS,
    EMPTY,
    STOREYS,
    FUNCTIONS,
    LANDMARK,
    LANDMARK_SIZE,
    YARD,
    CLUTTER,
    WHARF,
    PROMENADE,
    BOATS,
    CORNER,
];

/// Where a district places itself.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DistrictWish {
    /// The blocks that no other district takes.
    Rest,
    /// Round the main square.
    Square,
    /// The most central blocks that are left.
    Centre,
    Height,
    /// Along open water. A town with none lacks the district.
    Water,
    /// Just inside the outline.
    Edge,
    /// Blocks here and there.
    Anywhere,
    /// A quarter of its own outside one gate.
    Gates,
    /// Along the roads out of town.
    Roadside,
    /// The whole of a town that is too small for districts.
    Village,
}

#[derive(Debug, Clone, PartialEq)]
pub struct DistrictKind {
    pub name: String,
    pub colour: Colour,
    pub wish: DistrictWish,
    pub share: f32,
    pub from_radius_m: f32,
    pub block_scale: f32,
    /// The least and the greatest, as is `depths_m`.
    pub frontages_m: [f32; 2],
    pub depths_m: [f32; 2],
    pub gap_m: f32,
    pub setback_m: f32,
    /// From 0 to 1, as are the two shares.
    pub crookedness: f32,
    pub winged_share: f32,
    pub empty_share: f32,
    pub storeys_scale: f32,
    pub functions: Vec<String>,
    pub landmark: Option<String>,
    /// Its width and its depth.
    pub landmark_size_m: [f32; 2],
    pub yard: Option<String>,
    pub clutter: Vec<String>,
    pub wharf: Vec<String>,
    pub promenade: Vec<String>,
    pub boats: Vec<String>,
    pub corner: Option<String>,
}

impl DistrictKind {
    /// The properties that each yard sets.
    pub const YARD_PROPERTIES: &[&str] = &["Outline", "Width", "Depth"];

    pub(super) fn read(row: Row<'_>) -> Self {
        Self {
            name: row.name(),
            colour: row.colour(&COLOUR),
            wish: WISHES[row.choice(&WANTS).unwrap_or_default()],
            share: row.fraction(&SHARE),
            from_radius_m: row.number(&FROM),
            block_scale: row.fraction(&BLOCK),
            frontages_m: row.pair(&FRONTAGE).unwrap_or_default(),
            depths_m: row.pair(&DEPTH).unwrap_or_default(),
            gap_m: row.number(&GAP),
            setback_m: row.number(&SETBACK),
            crookedness: row.fraction(&CROOKED),
            winged_share: row.fraction(&WINGS),
            empty_share: row.fraction(&EMPTY),
            storeys_scale: row.fraction(&STOREYS),
            functions: row.names(&FUNCTIONS),
            landmark: row.optional_text(&LANDMARK),
            landmark_size_m: row.pair(&LANDMARK_SIZE).unwrap_or_default(),
            yard: row.optional_text(&YARD),
            clutter: row.names(&CLUTTER),
            wharf: row.names(&WHARF),
            promenade: row.names(&PROMENADE),
            boats: row.names(&BOATS),
            corner: row.optional_text(&CORNER),
        }
    }
}
