//! The user's options for reading a height map, which supply what the file does not state.

/// How a file encodes heights.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Encoding {
    /// One number for each sample, in a format that states its type.
    Grey,
    /// Mapbox's packing of metres into red, green and blue.
    TerrainRgb,
    /// Mapzen's packing of metres into red, green and blue.
    Terrarium,
    // The rest are the sample types of a RAW file, little-endian or big-endian.
    U8,
    U16Le,
    U16Be,
    F32Le,
}

impl Encoding {
    /// The names in project files and on the command line.
    pub const NAMES: &[(&str, Self)] = &[
        ("grey", Self::Grey),
        ("terrain-rgb", Self::TerrainRgb),
        ("terrarium", Self::Terrarium),
        ("u8", Self::U8),
        ("u16le", Self::U16Le),
        ("u16be", Self::U16Be),
        ("f32le", Self::F32Le),
    ];

    pub fn name(self) -> &'static str {
        let entry = Self::NAMES.iter().find(|(_, encoding)| *encoding == self);
        entry.map_or("", |(name, _)| name)
    }

    pub fn from_name(name: &str) -> Option<Self> {
        let entry = Self::NAMES.iter().find(|(known, _)| *known == name);
        entry.map(|&(_, encoding)| encoding)
    }

    pub fn is_raw(self) -> bool {
        !matches!(self, Self::Grey | Self::TerrainRgb | Self::Terrarium)
    }
}

/// The unit of the heights in a survey.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum HeightUnit {
    Metres,
    Decimetres,
    Centimetres,
    Feet,
    UsSurveyFeet,
}

impl HeightUnit {
    /// The names in project files and on the command line.
    pub const NAMES: &[(&str, Self)] = &[
        ("m", Self::Metres),
        ("dm", Self::Decimetres),
        ("cm", Self::Centimetres),
        ("ft", Self::Feet),
        ("us-ft", Self::UsSurveyFeet),
    ];

    pub fn name(self) -> &'static str {
        let entry = Self::NAMES.iter().find(|(_, unit)| *unit == self);
        entry.map_or("", |(name, _)| name)
    }

    pub fn from_name(name: &str) -> Option<Self> {
        let entry = Self::NAMES.iter().find(|(known, _)| *known == name);
        entry.map(|&(_, unit)| unit)
    }

    pub const fn in_metres(self) -> f64 {
        match self {
            Self::Metres => 1.0,
            Self::Decimetres => 0.1,
            Self::Centimetres => 0.01,
            Self::Feet => 0.3048,
            Self::UsSurveyFeet => 1200.0 / 3937.0,
        }
    }
}

/// How to read a height map. Omitted options are detected from the file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct ReadOptions {
    pub encoding: Option<Encoding>,
    /// The width and height of a RAW file, in samples.
    pub raw_size: Option<[usize; 2]>,
    /// The part to keep: X, Y, width and height, in samples.
    pub crop: Option<[usize; 4]>,
    /// Overrides the unit that the file states.
    pub height_unit: Option<HeightUnit>,
    /// Repeats the mistakes of format 1, so that a project saved with it keeps its land.
    pub as_format_1: bool,
}
