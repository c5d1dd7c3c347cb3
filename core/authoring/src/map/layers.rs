//! The parts of the map that can be switched off.

use std::collections::BTreeSet;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum MapLayer {
    /// The colours of territories, resources or the climate.
    Overlay,
    Borders,
    Rivers,
    Fields,
    Districts,
    Roads,
    Buildings,
    Gameplay,
    Names,
}

impl MapLayer {
    pub const ALL: [Self; 9] = [
        Self::Overlay,
        Self::Borders,
        Self::Rivers,
        Self::Fields,
        Self::Districts,
        Self::Roads,
        Self::Buildings,
        Self::Gameplay,
        Self::Names,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Overlay => "Coloured overlay",
            Self::Borders => "Borders",
            Self::Rivers => "Rivers",
            Self::Fields => "Fields",
            Self::Districts => "Districts and yards",
            Self::Roads => "Roads and streets",
            Self::Buildings => "Buildings, props and walls",
            Self::Gameplay => "Markers, areas and paths",
            Self::Names => "Names",
        }
    }
}

/// Which layers are shown. By default they all are.
#[derive(Debug, Clone, PartialEq, Eq, Default)]
pub struct MapLayers {
    switched_off: BTreeSet<MapLayer>,
}

impl MapLayers {
    pub fn shows(&self, layer: MapLayer) -> bool {
        !self.switched_off.contains(&layer)
    }

    pub fn set(&mut self, layer: MapLayer, is_shown: bool) {
        if is_shown {
            self.switched_off.remove(&layer);
        } else {
            self.switched_off.insert(layer);
        }
    }
}
