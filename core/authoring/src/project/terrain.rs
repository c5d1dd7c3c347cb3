//! The settings of the land: its extent, the shape that it starts from, its erosion and its water.

use super::Parameter;

/// The shape that the land starts from, unless a height map was imported.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum BaseShape {
    #[default]
    Hills,
    Fractal,
    Ridged,
    Valley,
    Coast,
    Archipelago,
}

impl BaseShape {
    /// Every shape, with its name in files and on the command line.
    pub const NAMES: &[(&str, Self)] = &[
        (Self::Hills.name(), Self::Hills),
        (Self::Fractal.name(), Self::Fractal),
        (Self::Ridged.name(), Self::Ridged),
        (Self::Valley.name(), Self::Valley),
        (Self::Coast.name(), Self::Coast),
        (Self::Archipelago.name(), Self::Archipelago),
    ];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Hills => "hills",
            Self::Fractal => "fractal",
            Self::Ridged => "ridged",
            Self::Valley => "valley",
            Self::Coast => "coast",
            Self::Archipelago => "archipelago",
        }
    }

    /// Returns whether the shape lays out its own sea, so that [`Terrain::island`] has no effect.
    pub fn has_own_sea(self) -> bool {
        matches!(self, Self::Coast | Self::Archipelago)
    }

    /// Returns the settings that have an effect on this shape.
    pub fn parameters(self) -> &'static [Parameter<Terrain>] {
        match self {
            Self::Hills => &[
                Terrain::HILLS,
                Terrain::SMALLEST_HILL,
                Terrain::LARGEST_HILL,
                Terrain::PEAK,
                Terrain::FLATTENING,
                Terrain::ROUGHNESS,
            ],
            Self::Coast => &[
                Terrain::SEAWARD,
                Terrain::SPACING,
                Terrain::PEAK,
                Terrain::FLATTENING,
                Terrain::ROUGHNESS,
            ],
            Self::Archipelago => &[
                Terrain::ISLANDS,
                Terrain::SPACING,
                Terrain::PEAK,
                Terrain::FLATTENING,
                Terrain::ROUGHNESS,
            ],
            Self::Fractal | Self::Ridged | Self::Valley => &[
                Terrain::SPACING,
                Terrain::PEAK,
                Terrain::FLATTENING,
                Terrain::ROUGHNESS,
            ],
        }
    }
}

/// The world's extent, and the settings of its base, its erosion and its water.
///
/// Each number has a [`Parameter`] below, which gives its meaning, unit, range and default.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct Terrain {
    pub width_m: f32,
    pub depth_m: f32,
    /// The number of height samples along the longer side.
    pub samples: f32,
    pub sea_level_m: f32,
    pub base: BaseShape,
    /// How many hills the `Hills` shape piles up.
    pub hills: f32,
    /// The minimum radius of a hill, in percent of the shorter side.
    pub smallest_hill: f32,
    /// The maximum radius of a hill, in percent of the shorter side.
    pub largest_hill: f32,
    /// The distance between mountains, in percent of the world's size.
    pub spacing: f32,
    /// The compass bearing of the sea from the `Coast` shape's land.
    pub seaward_degrees: f32,
    /// How many islands the `Archipelago` shape has.
    pub islands: f32,
    pub peak_m: f32,
    pub flattening: f32,
    pub roughness: f32,
    pub erosion: f32,
    /// The angle of repose: steeper eroded slopes crumble.
    pub scree_degrees: f32,
    pub rivers: f32,
    pub lakes: f32,
    pub shores: f32,
    pub woodland: f32,
    /// Whether the land sinks into the sea towards the world's edges.
    pub island: bool,
}

impl Terrain {
    pub const WIDTH: Parameter<Self> = Parameter {
        key: "width",
        label: "Width",
        unit: "m",
        help: "The world's size from west to east. Changing it stretches your paint to fit.",
        default: 4096.0,
        range: 64.0..=500_000.0,
        decimals: 1,
        field: |terrain| &mut terrain.width_m,
    };

    pub const DEPTH: Parameter<Self> = Parameter {
        key: "depth",
        label: "Depth",
        unit: "m",
        help: "The world's size from north to south.",
        default: 4096.0,
        range: 64.0..=500_000.0,
        decimals: 1,
        field: |terrain| &mut terrain.depth_m,
    };

    pub const SAMPLES: Parameter<Self> = Parameter {
        key: "samples",
        label: "Samples",
        unit: "",
        help: "The number of height samples along the longer side. More samples give finer land, \
               but take longer to generate.",
        default: 513.0,
        range: 129.0..=8193.0,
        decimals: 0,
        field: |terrain| &mut terrain.samples,
    };

    pub const SEA_LEVEL: Parameter<Self> = Parameter {
        key: "seaLevel",
        label: "Sea level",
        unit: "m",
        help: "All land below this height is under water.",
        default: 0.0,
        range: -20_000.0..=20_000.0,
        decimals: 1,
        field: |terrain| &mut terrain.sea_level_m,
    };

    pub const HILLS: Parameter<Self> = Parameter {
        key: "hills",
        label: "Hills",
        unit: "",
        help: "How many round hills are piled up. 0 gives a plain.",
        default: 260.0,
        range: 0.0..=2000.0,
        decimals: 0,
        field: |terrain| &mut terrain.hills,
    };

    pub const SMALLEST_HILL: Parameter<Self> = Parameter {
        key: "smallestHill",
        label: "Smallest",
        unit: "%",
        help: "The minimum radius of a hill, as a percentage of the world's size.",
        default: 3.0,
        range: 1.0..=50.0,
        decimals: 1,
        field: |terrain| &mut terrain.smallest_hill,
    };

    pub const LARGEST_HILL: Parameter<Self> = Parameter {
        key: "largestHill",
        label: "Largest",
        unit: "%",
        help: "The maximum radius of a hill, as a percentage of the world's size.",
        default: 14.0,
        range: 1.0..=50.0,
        decimals: 1,
        field: |terrain| &mut terrain.largest_hill,
    };

    pub const SPACING: Parameter<Self> = Parameter {
        key: "spacing",
        label: "Spacing",
        unit: "%",
        help: "The distance between mountains, as a percentage of the world's size.",
        default: 35.0,
        range: 5.0..=100.0,
        decimals: 0,
        field: |terrain| &mut terrain.spacing,
    };

    pub const SEAWARD: Parameter<Self> = Parameter {
        key: "seaward",
        label: "Sea lies at",
        unit: "°",
        help: "The compass bearing of the sea: 0 is north, 90 east and 180 south.",
        default: 180.0,
        range: 0.0..=360.0,
        decimals: 0,
        field: |terrain| &mut terrain.seaward_degrees,
    };

    pub const ISLANDS: Parameter<Self> = Parameter {
        key: "islands",
        label: "Islands",
        unit: "",
        help: "How many islands there are, besides skerries. The first is the largest.",
        default: 6.0,
        range: 2.0..=40.0,
        decimals: 0,
        field: |terrain| &mut terrain.islands,
    };

    pub const PEAK: Parameter<Self> = Parameter {
        key: "peak",
        label: "Peak",
        unit: "m",
        help: "The height of the highest ground, before sculpting.",
        default: 360.0,
        range: 10.0..=9000.0,
        decimals: 0,
        field: |terrain| &mut terrain.peak_m,
    };

    pub const FLATTENING: Parameter<Self> = Parameter {
        key: "flattening",
        label: "Flattening",
        unit: "",
        help: "Higher values widen the plains and sharpen the peaks.",
        default: 2.1,
        range: 1.0..=5.0,
        decimals: 2,
        field: |terrain| &mut terrain.flattening,
    };

    pub const ROUGHNESS: Parameter<Self> = Parameter {
        key: "roughness",
        label: "Roughness",
        unit: "%",
        help: "How craggy the slopes are.",
        default: 40.0,
        range: 0.0..=100.0,
        decimals: 0,
        field: |terrain| &mut terrain.roughness,
    };

    pub const EROSION: Parameter<Self> = Parameter {
        key: "erosion",
        label: "Erosion",
        unit: "%",
        help: "How deeply running water has cut valleys, and how much silt it has left on the \
               plains.",
        default: 50.0,
        range: 0.0..=100.0,
        decimals: 0,
        field: |terrain| &mut terrain.erosion,
    };

    pub const SCREE: Parameter<Self> = Parameter {
        key: "scree",
        label: "Scree angle",
        unit: "°",
        help: "Eroded slopes that are steeper than this crumble.",
        default: 38.0,
        range: 15.0..=80.0,
        decimals: 0,
        field: |terrain| &mut terrain.scree_degrees,
    };

    pub const RIVERS: Parameter<Self> = Parameter {
        key: "rivers",
        label: "Rivers",
        unit: "%",
        help: "How many rivers are generated. At 0, rivers flow only from sources that you place.",
        default: 50.0,
        range: 0.0..=100.0,
        decimals: 0,
        field: |terrain| &mut terrain.rivers,
    };

    pub const LAKES: Parameter<Self> = Parameter {
        key: "lakes",
        label: "Lakes",
        unit: "%",
        help: "Higher values let smaller hollows fill with lakes. At 0, there are no lakes, and \
               rivers cut their way out of every hollow.",
        default: 50.0,
        range: 0.0..=100.0,
        decimals: 0,
        field: |terrain| &mut terrain.lakes,
    };

    pub const SHORES: Parameter<Self> = Parameter {
        key: "shores",
        label: "Shores",
        unit: "%",
        help: "How much the sea has worked the coast into cliffs, coves and mud flats.",
        default: 0.0,
        range: 0.0..=100.0,
        decimals: 0,
        field: |terrain| &mut terrain.shores,
    };

    pub const WOODLAND: Parameter<Self> = Parameter {
        key: "woodland",
        label: "Woodland",
        unit: "%",
        help: "How much woodland is generated. Near 0, trees grow only beside water.",
        default: 50.0,
        range: 0.0..=100.0,
        decimals: 0,
        field: |terrain| &mut terrain.woodland,
    };

    /// Every setting, in the order in which they are saved.
    pub const PARAMETERS: &[Parameter<Self>] = &[
        Self::WIDTH,
        Self::DEPTH,
        Self::SAMPLES,
        Self::SEA_LEVEL,
        Self::HILLS,
        Self::SMALLEST_HILL,
        Self::LARGEST_HILL,
        Self::SPACING,
        Self::SEAWARD,
        Self::ISLANDS,
        Self::PEAK,
        Self::FLATTENING,
        Self::ROUGHNESS,
        Self::EROSION,
        Self::SCREE,
        Self::RIVERS,
        Self::LAKES,
        Self::SHORES,
        Self::WOODLAND,
    ];

    /// The keys of the settings that apply after the base terrain is generated, and so cannot
    /// change it.
    pub(super) const KEYS_APPLIED_AFTER_BASE: [&str; 5] = [
        Self::SHORES.key,
        Self::WOODLAND.key,
        Self::SEA_LEVEL.key,
        Self::RIVERS.key,
        Self::LAKES.key,
    ];
}
