use super::Parameter;
use glam::Vec2;
use worldloom_runtime::error::Result;
use worldloom_runtime::geometry::OrientedRect;
use worldloom_runtime::world::layout::{self, Resource};
use worldloom_runtime::xml::Element;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PieceKind {
    Building,
    Prop,
    Marker,
}

impl PieceKind {
    pub const ALL: [Self; 3] = [Self::Building, Self::Prop, Self::Marker];

    /// In files and on screen.
    pub fn name(self) -> &'static str {
        ["Building", "Prop", "Marker"][self as usize]
    }

    pub fn parameters(self) -> &'static [Parameter<Piece>] {
        match self {
            Self::Building => &[Piece::TURN, Piece::WIDTH, Piece::DEPTH, Piece::STOREYS],
            Self::Prop | Self::Marker => &[Piece::TURN],
        }
    }
}

/// A single thing that the designer placed. With the id of a generated one, it stands in for that.
#[derive(Debug, Clone, PartialEq)]
pub struct Piece {
    pub id: String,
    pub kind: PieceKind,
    /// A building's blueprint, or a prop's generator.
    pub generator: String,
    /// A building's function, or a marker's name.
    pub name: String,
    /// As a share of the world.
    pub place: Vec2,
    pub turn_degrees: f32,
    pub width_m: f32,
    pub depth_m: f32,
    pub storeys: f32,
    /// `None` follows the town or the land around it.
    pub style: Option<String>,
    pub resource: Option<Resource>,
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
    const WIDTH: Parameter<Self> = Parameter {
        key: "width",
        label: "Width",
        unit: "m",
        help: "Along its front.",
        default: 9.0,
        range: 4.0..=30.0,
        decimals: 1,
        field: |piece| &mut piece.width_m,
    };
    const DEPTH: Parameter<Self> = Parameter {
        key: "depth",
        label: "Depth",
        unit: "m",
        help: "From its front to its back.",
        default: 14.0,
        range: 4.0..=60.0,
        decimals: 1,
        field: |piece| &mut piece.depth_m,
    };
    const STOREYS: Parameter<Self> = Parameter {
        key: "storeys",
        label: "Storeys",
        unit: "",
        help: "How many floors it has under its roof.",
        default: 2.0,
        range: 1.0..=12.0,
        decimals: 0,
        field: |piece| &mut piece.storeys,
    };

    /// `what` is a blueprint, a generator or a marker's name.
    pub fn new(id: String, kind: PieceKind, what: &str, place: Vec2) -> Self {
        let (generator, name) = match kind {
            PieceKind::Building => (what.into(), what.to_lowercase()),
            PieceKind::Prop => (what.into(), String::new()),
            PieceKind::Marker => (String::new(), what.into()),
        };
        let [turn_degrees, width_m, depth_m, storeys] =
            [Self::TURN, Self::WIDTH, Self::DEPTH, Self::STOREYS].map(|it| it.default);
        Self {
            id,
            kind,
            generator,
            name,
            place,
            turn_degrees,
            width_m,
            depth_m,
            storeys,
            style: None,
            resource: None,
        }
    }

    /// What would stand in for a generated building or prop, and look the same.
    pub fn taking_over(id: &str, layout: &layout::Layout) -> Option<Self> {
        let size_m = Vec2::from(layout.size_m);
        if let Some(prop) = layout.props.iter().find(|prop| prop.id == id) {
            let piece = Self::new(
                id.into(),
                PieceKind::Prop,
                &prop.generator,
                layout::flat(prop.position) / size_m,
            );
            return Some(piece.turned_towards(prop.facing.into()));
        }
        let building = layout.all_buildings().find(|building| building.id == id)?;
        let footprint = OrientedRect::from_corners(&building.footprint)?;
        let mut piece = Self {
            name: building.function.clone(),
            style: Some(building.style.clone()),
            resource: Some(building.resource),
            ..Self::new(
                id.into(),
                PieceKind::Building,
                &building.blueprint,
                footprint.centre / size_m,
            )
        };
        for (parameter, value) in [
            (Self::WIDTH, footprint.size.x),
            (Self::DEPTH, footprint.size.y),
            (Self::STOREYS, building.storeys.into()),
        ] {
            parameter.set(&mut piece, (value * 100.0).round() / 100.0);
        }
        Some(piece.turned_towards(footprint.facing))
    }

    pub fn is_taken_over(&self) -> bool {
        !self.id.starts_with('p')
    }

    #[must_use]
    pub fn turned_towards(mut self, facing: Vec2) -> Self {
        Self::TURN.set(
            &mut self,
            (libm::atan2f(facing.x, facing.y).to_degrees() * 100.0).round() / 100.0,
        );
        self
    }

    pub fn footprint(&self, world_m: Vec2) -> OrientedRect {
        let (east, south) = libm::sincosf(self.turn_degrees.to_radians());
        let size = if self.kind == PieceKind::Building {
            Vec2::new(self.width_m, self.depth_m)
        } else {
            Vec2::splat(2.0)
        };
        OrientedRect {
            centre: self.place * world_m,
            facing: Vec2::new(east, south),
            size,
        }
    }

    /// What to call it in a list.
    pub fn title(&self) -> &str {
        if self.kind == PieceKind::Prop {
            &self.generator
        } else {
            &self.name
        }
    }

    pub(super) fn read(element: &Element) -> Result<Self> {
        let (kind, attributes): (_, &[&str]) = match element.name.as_str() {
            "Building" => (
                PieceKind::Building,
                &["id", "blueprint", "function", "style", "resource"],
            ),
            "Prop" => (PieceKind::Prop, &["id", "generator"]),
            _ => (PieceKind::Marker, &["id", "name"]),
        };
        element.allow(attributes, &["Centre", "Setting"])?;
        let place = super::read_place(element.child("Centre")?)?;
        let mut piece = Self::new(
            super::overrides::read_id(element)?,
            kind,
            element.text(attributes[1])?,
            place,
        );
        element
            .get("function")
            .inspect(|&function| piece.name = function.into());
        (piece.style, piece.resource) = (
            element.get("style").map(str::to_owned),
            super::resource_of(element)?,
        );
        Parameter::read_all(kind.parameters(), &mut piece, element).map(|()| piece)
    }

    pub(super) fn element(&self) -> Element {
        let element = Element::new(self.kind.name()).with("id", &self.id);
        let mut element = match self.kind {
            PieceKind::Building => element
                .with("blueprint", &self.generator)
                .with("function", &self.name),
            PieceKind::Prop => element.with("generator", &self.generator),
            PieceKind::Marker => element.with("name", &self.name),
        };
        self.style
            .iter()
            .for_each(|style| element.set("style", style));
        self.resource
            .iter()
            .for_each(|resource| element.set("resource", resource.name()));
        element
            .with_child(super::place_element("Centre", self.place))
            .with_children(Parameter::elements(self.kind.parameters(), self))
    }
}
