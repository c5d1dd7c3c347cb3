//! The settings that decide how a community (a group that owns territory and builds towns) spreads
//! over the land, and what it builds.

use super::Parameter;
use glam::Vec2;
use worldloom_runtime::geometry::Colour;

/// How a community spreads and builds: the part of a `Community` that a project stores and a built
/// world omits.
#[derive(Debug, Clone, PartialEq)]
pub struct Growth {
    /// The points that its territory spreads from: at least one, and the main one first. Each runs
    /// from 0 to 1 across the world, so that it follows the land when the world's size changes.
    pub centres: Vec<Vec2>,
    /// See [`Self::INFLUENCE`].
    pub influence: f32,
    /// See [`Self::SETTLEMENT`].
    pub settlement: f32,
    /// How many towns it founds. With `None`, `settlement` decides.
    pub town_count: Option<u32>,
    /// See [`Self::TOWN_SIZE`].
    pub town_size: f32,
    /// See [`Self::RUIN`].
    pub ruin: f32,
    /// The styles that it builds in. There is at least one.
    pub styles: Vec<WeightedStyle>,
    /// The name of the generator that is placed in its town squares instead of a well.
    pub monument: Option<String>,
}

/// One of the styles that a community builds in.
#[derive(Debug, Clone, PartialEq)]
pub struct WeightedStyle {
    pub name: String,
    /// See [`Growth::STYLE_WEIGHT`].
    pub weight: f32,
}

impl WeightedStyle {
    pub fn new(name: impl Into<String>, weight: f32) -> Self {
        Self {
            name: name.into(),
            weight,
        }
    }
}

impl Growth {
    /// Colours for new communities, which are easy to tell from each other and from land and sea.
    pub const COLOURS: [Colour; 8] = [
        Colour::hex(0xd1495b),
        Colour::hex(0x3d7ec9),
        Colour::hex(0xedae49),
        Colour::hex(0x8e5fbf),
        Colour::hex(0x17a398),
        Colour::hex(0xe0772f),
        Colour::hex(0xd96ba8),
        Colour::hex(0x6b7280),
    ];

    pub const INFLUENCE: Parameter<Self> = Parameter {
        key: "influence",
        label: "Influence",
        unit: "",
        help: "How far the community's territory spreads from its centres, and how large its \
               towns grow.",
        default: 50.0,
        range: 1.0..=100.0,
        decimals: 0,
        field: |growth| &mut growth.influence,
    };

    pub const SETTLEMENT: Parameter<Self> = Parameter {
        key: "settlement",
        label: "Settlement",
        unit: "%",
        help: "How much of the community's flat land is covered by towns. At 0, the community has \
               only its capital and the towns that you add.",
        default: 30.0,
        range: 0.0..=100.0,
        decimals: 0,
        field: |growth| &mut growth.settlement,
    };

    pub const TOWN_SIZE: Parameter<Self> = Parameter {
        key: "townSize",
        label: "Town size",
        unit: "%",
        help: "How wide its towns grow, against what its influence gives.",
        default: 100.0,
        range: 50.0..=400.0,
        decimals: 0,
        field: |growth| &mut growth.town_size,
    };

    pub const PARAMETERS: &[Parameter<Self>] =
        &[Self::INFLUENCE, Self::SETTLEMENT, Self::TOWN_SIZE];

    pub const TOWN_COUNT: Parameter<f32> = Parameter {
        key: "towns",
        label: "Towns",
        unit: "",
        help: "How many towns grow by themselves, as far as there is room. Those that you add are extra.",
        default: 5.0,
        range: 0.0..=500.0,
        decimals: 0,
        field: |count| count,
    };
    /// A town or a building may have its own.
    pub const RUIN: Parameter<f32> = Parameter {
        key: "ruin",
        label: "Ruin",
        unit: "%",
        help: "How far the buildings have fallen. Roofs go first, and at 100 only stumps are left.",
        default: 0.0,
        range: 0.0..=100.0,
        decimals: 0,
        field: |ruin| ruin,
    };

    pub const STYLE_WEIGHT: Parameter<f32> = Parameter {
        key: "weight",
        label: "Weight",
        unit: "",
        help: "How often the community builds in this style, relative to its other styles.",
        default: 50.0,
        range: 1.0..=100.0,
        decimals: 0,
        field: |weight| weight,
    };

    /// Returns whether it founds any town besides a capital.
    pub fn founds_smaller_towns(&self) -> bool {
        self.town_count
            .map_or(self.settlement > 0.0, |count| count > 1)
    }

    /// Returns the name of the style with the greatest weight, or of the first such style in a tie.
    /// That style names the community's towns and builds their landmarks.
    pub fn main_style(&self) -> &str {
        // `max_by` returns the last maximum in a tie, so search backwards.
        self.styles
            .iter()
            .rev()
            .max_by(|a, b| a.weight.total_cmp(&b.weight))
            .map_or("", |style| &style.name)
    }
}
