//! Pieces: the individual buildings, props and markers that the designer placed or changed.

use super::{Outline, Parameter};
use glam::Vec2;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use worldloom_runtime::geometry::OrientedRect;
use worldloom_runtime::world::layout::{self, Layout};

/// The first letter of the id of a new piece, as opposed to one that replaces a generated object.
pub(super) const PLACED_PIECE_PREFIX: char = 'p';

/// The side of the square that a prop or a marker takes up.
const SMALL_FOOTPRINT_M: f32 = 2.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PieceKind {
    Building,
    Prop,
    /// A named point for a game to find. Nothing is drawn for it.
    Marker,
}

impl PieceKind {
    pub const ALL: [Self; 3] = [Self::Building, Self::Prop, Self::Marker];

    /// Returns the kind's name in files and on screen.
    pub fn name(self) -> &'static str {
        match self {
            Self::Building => "Building",
            Self::Prop => "Prop",
            Self::Marker => "Marker",
        }
    }

    /// Returns the settings of a piece of this kind.
    pub fn parameters(self) -> &'static [Parameter<Piece>] {
        match self {
            Self::Building => &[Piece::TURN, Piece::WIDTH, Piece::DEPTH, Piece::STOREYS],
            Self::Prop => &[Piece::TURN, Piece::SCALE],
            Self::Marker => &[Piece::TURN, Piece::HEIGHT],
        }
    }
}

/// A building, prop or marker that the designer placed. A piece with the id of a generated object
/// replaces that object.
#[derive(Debug, Clone, PartialEq)]
pub struct Piece {
    pub id: String,
    pub kind: PieceKind,
    /// A building's blueprint (the generator class that builds it), or a prop's generator.
    pub generator: String,
    /// A building's function, such as "house", or the name of a marker or a prop.
    pub name: String,
    /// A building's name, such as "The Ram". Most have none.
    pub proper_name: String,
    /// How far a marker is above the ground, or above the deck or the ground floor that it is on.
    pub height_m: f32,
    /// Its centre, as 0 to 1 from the north-west corner of the world.
    pub place: Vec2,
    /// The direction that it faces: 0 is south, and 90 east.
    pub turn_degrees: f32,
    pub width_m: f32,
    pub depth_m: f32,
    pub storeys: f32,
    /// A building's style. With `None`, the surrounding town or territory decides.
    pub style: Option<String>,
    /// What a building is made of. With `None`, the local resources decide.
    pub resource: Option<String>,
    /// A building's drawn footprint. With `None`, it is the rectangle of its width and depth.
    pub outline: Option<Outline>,
    /// The height of each storey, from the ground up; the last repeats. With none, its style
    /// decides.
    pub floors_m: Vec<f32>,
    /// See [`Growth::RUIN`](super::Growth::RUIN). With `None`, its town or its community decides.
    pub ruin: Option<f32>,
    /// Multiplies a prop's size.
    pub scale: f32,
    /// A prop's values for the number properties of its generator.
    pub values: BTreeMap<String, f32>,
    /// The id of the piece that it is a copy of, whose random choices it shares.
    pub looks_like: Option<String>,
}

impl Piece {
    pub const TURN: Parameter<Self> = Parameter {
        key: "turn",
        label: "Turn",
        unit: "°",
        help: "The way that it faces: 0° is south, and 90° east.",
        default: 0.0,
        range: -180.0..=180.0,
        decimals: 1,
        field: |piece| &mut piece.turn_degrees,
    };

    pub const WIDTH: Parameter<Self> = Parameter {
        key: "width",
        label: "Width",
        unit: "m",
        help: "The building's size along its front.",
        default: 9.0,
        range: 4.0..=200.0,
        decimals: 1,
        field: |piece| &mut piece.width_m,
    };

    pub const DEPTH: Parameter<Self> = Parameter {
        key: "depth",
        label: "Depth",
        unit: "m",
        help: "The building's size from front to back.",
        default: 14.0,
        range: 4.0..=200.0,
        decimals: 1,
        field: |piece| &mut piece.depth_m,
    };

    pub const STOREYS: Parameter<Self> = Parameter {
        key: "storeys",
        label: "Storeys",
        unit: "",
        help: "How many floors it has under its roof.",
        default: 2.0,
        range: 1.0..=60.0,
        decimals: 0,
        field: |piece| &mut piece.storeys,
    };

    pub const SCALE: Parameter<Self> = Parameter {
        key: "scale",
        label: "Scale",
        unit: "×",
        help: "Multiplies the prop's natural size.",
        default: 1.0,
        range: 0.05..=20.0,
        decimals: 2,
        field: |piece| &mut piece.scale,
    };

    pub const HEIGHT: Parameter<Self> = Parameter {
        key: "height",
        label: "Height",
        unit: "m",
        help: "How far it is above the ground, or above the bridge, the pier or the ground floor that it is on.",
        default: 0.0,
        range: -100.0..=1000.0,
        decimals: 1,
        field: |piece| &mut piece.height_m,
    };

    /// The most values that a prop may set, and how large each may be.
    pub const MAX_VALUES: usize = 100;
    pub const VALUE_RANGE: RangeInclusive<f32> = -1e6..=1e6;

    /// How high one storey may be.
    pub const FLOOR_RANGE_M: RangeInclusive<f32> = 2.0..=20.0;

    /// Creates a piece with default settings. `subject` is a building's blueprint, a prop's
    /// generator or a marker's name.
    pub fn new(id: String, kind: PieceKind, subject: &str, place: Vec2) -> Self {
        let generator = match kind {
            PieceKind::Building | PieceKind::Prop => subject.to_owned(),
            PieceKind::Marker => String::new(),
        };
        let name = match kind {
            PieceKind::Building => subject.to_lowercase(),
            PieceKind::Prop => String::new(),
            PieceKind::Marker => subject.to_owned(),
        };
        Self {
            id,
            kind,
            generator,
            name,
            proper_name: String::new(),
            height_m: Self::HEIGHT.default,
            place,
            turn_degrees: Self::TURN.default,
            width_m: Self::WIDTH.default,
            depth_m: Self::DEPTH.default,
            storeys: Self::STOREYS.default,
            style: None,
            resource: None,
            outline: None,
            floors_m: Vec::new(),
            ruin: None,
            scale: Self::SCALE.default,
            values: BTreeMap::new(),
            looks_like: None,
        }
    }

    /// Creates a piece that replaces the generated building or prop with this id, and looks the
    /// same.
    pub fn replacing(id: &str, layout: &Layout) -> Option<Self> {
        let world_m = Vec2::from(layout.size_m);
        // A town's buildings have ids that start with its own, and are the likeliest to be asked
        // for.
        let owners = layout.towns.iter().filter(|town| id.starts_with(&town.id));
        let has_id = |building: &&layout::Building| building.id == id;
        let in_its_town = owners.flat_map(|town| &town.buildings).find(has_id);
        if in_its_town.is_none()
            && let Some(prop) = layout.props.iter().find(|prop| prop.id == id)
        {
            let place = layout::flat(prop.position) / world_m;
            let piece = Self::new(id.into(), PieceKind::Prop, &prop.generator, place);
            return Some(piece.turned_towards(prop.facing.into()));
        }

        let building = in_its_town.or_else(|| layout.all_buildings().find(has_id))?;
        let footprint = building.bounds()?;
        let place = footprint.centre / world_m;

        let mut piece = Self::new(id.into(), PieceKind::Building, &building.blueprint, place);
        piece.name = building.function.clone();
        piece.proper_name = building.name.clone().unwrap_or_default();
        piece.style = Some(building.style.clone());
        piece.resource = Some(building.resource.clone());
        Self::WIDTH.set(&mut piece, round_to_hundredths(footprint.size.x));
        Self::DEPTH.set(&mut piece, round_to_hundredths(footprint.size.y));
        Self::STOREYS.set(&mut piece, building.storeys.into());
        if building.rectangle().is_none() || !building.courtyards.is_empty() {
            piece.outline = Some(Outline::of_building(building, &footprint));
        }
        Some(piece.turned_towards(footprint.facing))
    }

    /// Returns whether the piece replaces a generated building or prop.
    pub fn replaces_generated(&self) -> bool {
        !self.id.starts_with(PLACED_PIECE_PREFIX)
    }

    /// Returns the id that seeds its random choices.
    pub fn look_id(&self) -> &str {
        self.looks_like.as_deref().unwrap_or(&self.id)
    }

    /// Returns the piece, turned to face along a direction on the map.
    #[must_use]
    pub fn turned_towards(mut self, facing: Vec2) -> Self {
        let degrees = libm::atan2f(facing.x, facing.y).to_degrees();
        Self::TURN.set(&mut self, round_to_hundredths(degrees));
        self
    }

    /// Returns the rectangle round the piece, in a world of the given size.
    pub fn footprint(&self, world_m: Vec2) -> OrientedRect {
        let (east, south) = libm::sincosf(self.turn_degrees.to_radians());
        let size = match self.kind {
            PieceKind::Building => Vec2::new(self.width_m, self.depth_m),
            PieceKind::Prop | PieceKind::Marker => Vec2::splat(SMALL_FOOTPRINT_M * self.scale),
        };
        OrientedRect {
            centre: self.place * world_m,
            facing: Vec2::new(east, south),
            size,
        }
    }

    /// Returns the corners of its outer walls, in a world of the given size.
    pub fn corners_m(&self, world_m: Vec2) -> Vec<Vec2> {
        let bounds = self.footprint(world_m);
        match &self.outline {
            Some(outline) => outline.rings_m(&bounds)[0]
                .iter()
                .map(|corner| corner.at)
                .collect(),
            None => bounds.corners().into(),
        }
    }

    /// Returns where a building's door is, in a world of the given size.
    pub fn door_m(&self, world_m: Vec2) -> Vec2 {
        let bounds = self.footprint(world_m);
        let front = self
            .outline
            .as_ref()
            .and_then(|outline| outline.front_m(&bounds));
        front.map_or(bounds.front(), |front| front.middle())
    }

    /// Returns the name to show in a list.
    pub fn title(&self) -> &str {
        if !self.proper_name.is_empty() {
            &self.proper_name
        } else if self.name.is_empty() {
            &self.generator
        } else {
            &self.name
        }
    }
}

/// Rounds a number so that it is short in the project file.
fn round_to_hundredths(value: f32) -> f32 {
    (value * 100.0).round() / 100.0
}
