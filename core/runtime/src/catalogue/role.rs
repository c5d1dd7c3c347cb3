//! Roles: what a town has besides its buildings. The planner makes places, such as a wall's line or
//! the middle of a square, and a role says what stands there.

use super::row::Row;
use super::{Column, ColumnKind};
use crate::error::Result;
use crate::xml::Element;

/// In the order of [`Place::ALL`].
const PLACE_NAMES: &[&str] = &[
    "wall",
    "gate",
    "street",
    "stairs",
    "road",
    "bridge",
    "jetty",
    "field",
    "square",
    "market",
    "kerb",
    "paving",
    "crossroads",
    "pavement",
    "quay",
    "parcel",
    "mooring",
];

const PLACE: Column = Column::new(
    "place",
    "Place",
    ColumnKind::Choice(PLACE_NAMES),
    "Where the planner puts it. Several roles in one place take turns at random.",
)
.required();
const GENERATOR: Column = Column::new(
    "generator",
    "Generator",
    ColumnKind::Generator,
    "What builds it, unless a style names another.",
)
.required();
const NEEDS: Column = Column::new(
    "needs",
    "Needs",
    ColumnKind::Names,
    "The properties that its generator must have, and is given. Each must be one that its \
     place can set.",
);

pub(super) const COLUMNS: &[Column] = &[PLACE, GENERATOR, NEEDS];

/// A kind of place that the planner makes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Wall,
    Gate,
    Street,
    Stairs,
    Road,
    Bridge,
    Jetty,
    Field,
    /// The middle of a town's central square.
    Square,
    /// The pitches around that.
    Market,
    /// Even steps along the side of a main street.
    Kerb,
    /// A square, or the junction of streets.
    Paving,
    /// The junction of roads, or the yard of a site.
    Crossroads,
    /// The footway round a block.
    Pavement,
    Quay,
    /// A field of any outline.
    Parcel,
    /// The water beside a quay, or at a ferry's landing.
    Mooring,
}

impl Place {
    pub const ALL: [Self; 17] = [
        Self::Wall,
        Self::Gate,
        Self::Street,
        Self::Stairs,
        Self::Road,
        Self::Bridge,
        Self::Jetty,
        Self::Field,
        Self::Square,
        Self::Market,
        Self::Kerb,
        Self::Paving,
        Self::Crossroads,
        Self::Pavement,
        Self::Quay,
        Self::Parcel,
        Self::Mooring,
    ];

    pub fn name(self) -> &'static str {
        PLACE_NAMES[self as usize]
    }

    /// Returns the properties that it can set on a generator, in the order of their values.
    pub const fn properties(self) -> &'static [&'static str] {
        match self {
            Self::Wall => &["PolyLine"],
            Self::Gate => &["Span"],
            Self::Street | Self::Stairs | Self::Road | Self::Pavement => {
                &["PolyLine", "Width", "Lift"]
            }
            Self::Bridge => &["Length", "Width", "Climb", "Hump", "Clearance", "Footing"],
            Self::Jetty => &["PolyLine", "Width", "Footing", "Freeboard"],
            Self::Field => &["Width", "Length", "Crop"],
            Self::Paving | Self::Crossroads => &["Outline", "Lift"],
            Self::Quay => &["PolyLine", "Width", "Footing"],
            Self::Parcel => &["Outline", "Crop"],
            Self::Square | Self::Market | Self::Kerb | Self::Mooring => &[],
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Role {
    /// The name by which a style's `<Use>` fills it, and which the layout lists.
    pub name: String,
    pub place: Place,
    pub generator: String,
    pub needs: Vec<String>,
}

impl Role {
    pub(super) fn read(row: Row<'_>) -> Result<Self> {
        let place = Place::ALL[row.choice(&PLACE).unwrap_or_default()];
        let needs = row.names(&NEEDS);
        if let Some(unknown) = needs
            .iter()
            .find(|name| !place.properties().contains(&name.as_str()))
        {
            let offered = match place.properties() {
                [] => "none".into(),
                properties => properties.join(", "),
            };
            return Err(row.element.error(format!(
                "the place `{}` cannot set `{unknown}`; it can set {offered}",
                place.name()
            )));
        }
        Ok(Self {
            name: row.name(),
            place,
            generator: row.text(&GENERATOR).into(),
            needs,
        })
    }
}

/// The places that every town has. Any other may have no role.
const REQUIRED_PLACES: [Place; 8] = [
    Place::Wall,
    Place::Gate,
    Place::Street,
    Place::Stairs,
    Place::Road,
    Place::Bridge,
    Place::Jetty,
    Place::Field,
];

/// Fails unless each of the [`REQUIRED_PLACES`] has a role.
pub(super) fn check_places(root: &Element, roles: &[Role]) -> Result<()> {
    for place in REQUIRED_PLACES {
        if roles.iter().all(|role| role.place != place) {
            return Err(root.error(format!(
                "a catalogue needs a <Role> for the place `{}`",
                place.name()
            )));
        }
    }
    Ok(())
}
