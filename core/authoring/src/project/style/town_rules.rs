//! What a style says about the form of its towns: its `<Towns>` row, and its `<Pattern>` rows.

use crate::project::Parameter;

#[derive(Debug, Clone, PartialEq, Default)]
pub struct TownRules {
    /// Each number has a [`Parameter`] below, which gives its meaning.
    pub main_width_m: f32,
    pub secondary_width_m: f32,
    pub lane_width_m: f32,
    pub pavement_width_m: f32,
    pub block_depth_m: f32,
    pub block_length_m: f32,
    pub lot_percent: f32,
    pub walls_from_m: f32,
    pub has_walls: bool,
    pub has_fields: bool,
    /// The catalogue's districts that place themselves in its towns.
    pub districts: Vec<String>,
    /// The catalogue's sites that are scattered over its land.
    pub sites: Vec<String>,
    /// The street patterns that its towns may have. There is at least one.
    pub patterns: Vec<WeightedPattern>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct WeightedPattern {
    pub name: String,
    /// How often it is chosen, against the others that suit a site as well.
    pub weight: f32,
}

impl TownRules {
    pub const MAIN: Parameter<Self> = Parameter {
        key: "main",
        label: "Main street",
        unit: "m",
        help: "The width of the through streets of a large town.",
        default: 7.0,
        range: 3.0..=30.0,
        decimals: 1,
        field: |rules| &mut rules.main_width_m,
    };

    pub const SECONDARY: Parameter<Self> = Parameter {
        key: "secondary",
        label: "Side street",
        unit: "m",
        help: "The width of the longer streets between the blocks.",
        default: 4.6,
        range: 2.5..=20.0,
        decimals: 1,
        field: |rules| &mut rules.secondary_width_m,
    };

    pub const LANE: Parameter<Self> = Parameter {
        key: "lane",
        label: "Lane",
        unit: "m",
        help: "The width of the shorter ones.",
        default: 3.2,
        range: 2.0..=15.0,
        decimals: 1,
        field: |rules| &mut rules.lane_width_m,
    };

    pub const PAVEMENT: Parameter<Self> = Parameter {
        key: "pavement",
        label: "Pavement",
        unit: "m",
        help: "The width of the footway round each block. With 0 there is none.",
        default: 0.0,
        range: 0.0..=8.0,
        decimals: 1,
        field: |rules| &mut rules.pavement_width_m,
    };

    pub const BLOCK_DEPTH: Parameter<Self> = Parameter {
        key: "blockDepth",
        label: "Block depth",
        unit: "m",
        help: "The usual distance between two streets, the short way across a block.",
        default: 40.0,
        range: 24.0..=200.0,
        decimals: 0,
        field: |rules| &mut rules.block_depth_m,
    };

    pub const BLOCK_LENGTH: Parameter<Self> = Parameter {
        key: "blockLength",
        label: "Block length",
        unit: "m",
        help: "The usual distance between two streets, the long way.",
        default: 68.0,
        range: 30.0..=300.0,
        decimals: 0,
        field: |rules| &mut rules.block_length_m,
    };

    pub const LOTS: Parameter<Self> = Parameter {
        key: "lots",
        label: "Lot size",
        unit: "%",
        help: "Its lots, against the sizes that the catalogue's districts give.",
        default: 100.0,
        range: 60.0..=300.0,
        decimals: 0,
        field: |rules| &mut rules.lot_percent,
    };

    pub const WALLS_FROM: Parameter<Self> = Parameter {
        key: "wallsFrom",
        label: "Walls from",
        unit: "m",
        help: "A town needs this radius to have a wall.",
        default: 150.0,
        range: 35.0..=1500.0,
        decimals: 0,
        field: |rules| &mut rules.walls_from_m,
    };

    pub const PARAMETERS: &[Parameter<Self>] = &[
        Self::MAIN,
        Self::SECONDARY,
        Self::LANE,
        Self::PAVEMENT,
        Self::BLOCK_DEPTH,
        Self::BLOCK_LENGTH,
        Self::LOTS,
        Self::WALLS_FROM,
    ];

    pub const PATTERN_WEIGHT: Parameter<f32> = Parameter {
        key: "weight",
        label: "Weight",
        unit: "",
        help: "How often a town has this pattern, where its site suits it. With 0, never by itself.",
        default: 10.0,
        range: 0.0..=100.0,
        decimals: 0,
        field: |weight| weight,
    };
}
