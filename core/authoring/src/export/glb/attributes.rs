//! Encodes vertex attributes: as floats, or in fewer bytes by `KHR_mesh_quantization`.

use super::container::ComponentType;
use glam::Vec3;
use std::sync::LazyLock;
use worldloom_runtime::geometry::{Bounds, Colour};

/// Quantised positions are multiples of this. A coarser step would merge a decal with its wall.
const POSITION_STEP_M: f32 = 1.0 / 1024.0;
/// Quantised UVs stay floats, since they repeat. Rounding to this lets them compress.
const UV_STEP: f32 = 1.0 / 65536.0;
const ATTRIBUTE_COUNT: usize = 6;

/// For each sRGB byte, its linear value in 16 bits.
static LINEAR: LazyLock<[u16; 256]> = LazyLock::new(|| {
    std::array::from_fn(|byte| {
        (Colour([byte as u8; 3]).linear().x * f32::from(u16::MAX)).round() as u16
    })
});

/// How the vertices of a glTF are stored.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Encoding {
    /// As floats, which every importer reads.
    #[default]
    Plain,
    /// With `KHR_mesh_quantization`.
    Quantised,
    /// That, and compressed with `EXT_meshopt_compression`.
    Meshopt,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Attribute {
    Position,
    Normal,
    Tangent,
    Uv,
    LightmapUv,
    Colour,
}

impl Attribute {
    const ALL: [Self; ATTRIBUTE_COUNT] = [
        Self::Position,
        Self::Normal,
        Self::Tangent,
        Self::Uv,
        Self::LightmapUv,
        Self::Colour,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Position => "POSITION",
            Self::Normal => "NORMAL",
            Self::Tangent => "TANGENT",
            Self::Uv => "TEXCOORD_0",
            Self::LightmapUv => "TEXCOORD_1",
            Self::Colour => "COLOR_0",
        }
    }

    pub fn element_type(self) -> &'static str {
        match self {
            Self::Uv | Self::LightmapUv => "VEC2",
            Self::Position | Self::Normal => "VEC3",
            Self::Tangent | Self::Colour => "VEC4",
        }
    }
}

pub struct Format {
    pub component_type: ComponentType,
    /// Whether a whole number stands for a fraction of its type's range.
    pub is_normalised: bool,
    /// The bytes of one vertex, with their padding.
    pub stride: usize,
}

/// Positions are 16-bit counts of `step_m` from `origin`, which the mesh's node must undo.
#[derive(Clone, Copy)]
pub struct PositionGrid {
    pub origin: Vec3,
    pub step_m: f32,
}

/// The bytes of each attribute of one mesh.
pub struct Streams {
    is_quantised: bool,
    /// A quantised mesh that is too large for one keeps floats.
    pub grid: Option<PositionGrid>,
    bytes: [Vec<u8>; ATTRIBUTE_COUNT],
}

impl Streams {
    pub fn new(encoding: Encoding, bounds: Option<Bounds>) -> Self {
        let is_quantised = encoding != Encoding::Plain;
        let fits = |bounds: &Bounds| {
            bounds.size().max_element() / POSITION_STEP_M < f32::from(u16::MAX - 1)
        };
        let grid = bounds.filter(|bounds| is_quantised && fits(bounds));
        Self {
            is_quantised,
            grid: grid.map(|bounds| PositionGrid {
                origin: (bounds.min / POSITION_STEP_M).floor() * POSITION_STEP_M,
                step_m: POSITION_STEP_M,
            }),
            bytes: Default::default(),
        }
    }

    pub fn format(&self, attribute: Attribute) -> Format {
        let (component_type, is_normalised, stride) = match attribute {
            Attribute::Position if self.grid.is_some() => (ComponentType::U16, false, 8),
            Attribute::Normal | Attribute::Tangent if self.is_quantised => {
                (ComponentType::I8, true, 4)
            }
            Attribute::Colour => (ComponentType::U16, true, 8),
            Attribute::Uv | Attribute::LightmapUv => (ComponentType::F32, false, 8),
            Attribute::Position | Attribute::Normal => (ComponentType::F32, false, 12),
            Attribute::Tangent => (ComponentType::F32, false, 16),
        };
        Format {
            component_type,
            is_normalised,
            stride,
        }
    }

    pub fn length(&self, attribute: Attribute) -> usize {
        self.bytes[attribute as usize].len()
    }

    /// Returns the streams that are not empty.
    pub fn all(&self) -> impl Iterator<Item = (Attribute, &Vec<u8>)> {
        let streams = Attribute::ALL.into_iter().zip(&self.bytes);
        streams.filter(|(_, bytes)| !bytes.is_empty())
    }

    /// Returns the numbers that a position is stored as.
    pub fn stored(&self, position: Vec3) -> Vec3 {
        match self.grid {
            Some(grid) => ((position - grid.origin) / grid.step_m).round(),
            None if self.is_quantised => (position / POSITION_STEP_M).round() * POSITION_STEP_M,
            None => position,
        }
    }

    pub fn add_position(&mut self, position: Vec3) {
        let stored = self.stored(position);
        if self.grid.is_some() {
            let steps = stored.extend(0.0).to_array().map(|steps| steps as u16);
            self.add_shorts(Attribute::Position, steps);
        } else {
            self.add_floats(Attribute::Position, stored.into());
        }
    }

    pub fn add_normal(&mut self, [x, y, z]: [f32; 3]) {
        if self.is_quantised {
            self.add_signed_bytes(Attribute::Normal, [x, y, z, 0.0]);
        } else {
            self.add_floats(Attribute::Normal, [x, y, z]);
        }
    }

    pub fn add_tangent(&mut self, tangent: [f32; 4]) {
        if self.is_quantised {
            self.add_signed_bytes(Attribute::Tangent, tangent);
        } else {
            self.add_floats(Attribute::Tangent, tangent);
        }
    }

    pub fn add_uv(&mut self, attribute: Attribute, mut uv: [f32; 2]) {
        if self.is_quantised {
            uv = uv.map(|along| (along / UV_STEP).round() * UV_STEP);
        }
        self.add_floats(attribute, uv);
    }

    /// Takes sRGB, and stores linear light.
    pub fn add_colour(&mut self, [red, green, blue, alpha]: [u8; 4]) {
        let [red, green, blue] = [red, green, blue].map(|byte| LINEAR[usize::from(byte)]);
        let alpha = u16::from_le_bytes([alpha; 2]);
        self.add_shorts(Attribute::Colour, [red, green, blue, alpha]);
    }

    fn add_floats<const N: usize>(&mut self, attribute: Attribute, floats: [f32; N]) {
        let bytes = floats.map(f32::to_le_bytes);
        self.bytes[attribute as usize].extend_from_slice(bytes.as_flattened());
    }

    fn add_shorts(&mut self, attribute: Attribute, shorts: [u16; 4]) {
        let bytes = shorts.map(u16::to_le_bytes);
        self.bytes[attribute as usize].extend_from_slice(bytes.as_flattened());
    }

    fn add_signed_bytes(&mut self, attribute: Attribute, unit: [f32; 4]) {
        let bytes = unit.map(|along| (along * f32::from(i8::MAX)).round() as i8 as u8);
        self.bytes[attribute as usize].extend(bytes);
    }
}
