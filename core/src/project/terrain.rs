use super::Parameter;

/// The world's extent, and the settings of the hill algorithm.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct Terrain {
    pub width_m: f32,
    pub depth_m: f32,
    pub samples: f32,
    pub sea_level_m: f32,
    pub hills: f32,
    /// Percent of the shorter side.
    pub smallest_hill: f32,
    pub largest_hill: f32,
    pub peak_m: f32,
    pub flattening: f32,
    /// Percent.
    pub ridges: f32,
    pub island: bool,
}

impl Terrain {
    pub const WIDTH: Parameter<Self> = Parameter {
        key: "width",
        label: "Width",
        unit: "m",
        help: "From west to east. What you painted stretches with it.",
        default: 4096.0,
        range: 256.0..=500_000.0,
        decimals: 1,
        field: |terrain| &mut terrain.width_m,
    };
    pub const DEPTH: Parameter<Self> = Parameter {
        key: "depth",
        label: "Depth",
        unit: "m",
        help: "From north to south.",
        default: 4096.0,
        range: 256.0..=500_000.0,
        decimals: 1,
        field: |terrain| &mut terrain.depth_m,
    };
    pub const SAMPLES: Parameter<Self> = Parameter {
        key: "samples",
        label: "Samples",
        unit: "",
        help: "Heights along the longer side. More gives finer land, and takes longer.",
        default: 513.0,
        range: 129.0..=4097.0,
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

    pub const PARAMETERS: &[Parameter<Self>] = &[
        Self::WIDTH,
        Self::DEPTH,
        Self::SAMPLES,
        Self::SEA_LEVEL,
        Parameter {
            key: "hills",
            label: "Hills",
            unit: "",
            help: "How many round hills are piled up. 0 gives a plain.",
            default: 260.0,
            range: 0.0..=2000.0,
            decimals: 0,
            field: |terrain| &mut terrain.hills,
        },
        Parameter {
            key: "smallestHill",
            label: "Smallest",
            unit: "%",
            help: "The least radius of a hill, as a share of the world.",
            default: 3.0,
            range: 1.0..=50.0,
            decimals: 1,
            field: |terrain| &mut terrain.smallest_hill,
        },
        Parameter {
            key: "largestHill",
            label: "Largest",
            unit: "%",
            help: "The greatest radius of a hill, as a share of the world.",
            default: 14.0,
            range: 1.0..=50.0,
            decimals: 1,
            field: |terrain| &mut terrain.largest_hill,
        },
        Parameter {
            key: "peak",
            label: "Peak",
            unit: "m",
            help: "The height of the highest ground.",
            default: 420.0,
            range: 10.0..=9000.0,
            decimals: 0,
            field: |terrain| &mut terrain.peak_m,
        },
        Parameter {
            key: "flattening",
            label: "Flattening",
            unit: "",
            help: "Higher values widen the plains and sharpen the peaks.",
            default: 2.4,
            range: 1.0..=5.0,
            decimals: 2,
            field: |terrain| &mut terrain.flattening,
        },
        Parameter {
            key: "ridges",
            label: "Ridges",
            unit: "%",
            help: "How deeply slopes are carved into ridges and gullies.",
            default: 60.0,
            range: 0.0..=100.0,
            decimals: 0,
            field: |terrain| &mut terrain.ridges,
        },
    ];

    /// Those that a brought height map makes idle.
    pub fn hill_parameters() -> &'static [Parameter<Self>] {
        &Self::PARAMETERS[4..]
    }
}
