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
    // The rest are only on a printed sheet.
    Relief,
    Contours,
    Woods,
    Title,
    Legend,
    Compass,
    Scale,
    Frame,
}

impl MapLayer {
    pub const IN_EDITOR: [Self; 9] = [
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

    pub const ON_SHEET: [Self; 17] = [
        Self::Relief,
        Self::Contours,
        Self::Woods,
        Self::Overlay,
        Self::Borders,
        Self::Rivers,
        Self::Fields,
        Self::Districts,
        Self::Roads,
        Self::Buildings,
        Self::Gameplay,
        Self::Names,
        Self::Title,
        Self::Legend,
        Self::Compass,
        Self::Scale,
        Self::Frame,
    ];

    /// Returns its name on the command line.
    pub fn key(self) -> &'static str {
        match self {
            Self::Overlay => "overlay",
            Self::Borders => "borders",
            Self::Rivers => "rivers",
            Self::Fields => "fields",
            Self::Districts => "districts",
            Self::Roads => "roads",
            Self::Buildings => "buildings",
            Self::Gameplay => "gameplay",
            Self::Names => "names",
            Self::Relief => "relief",
            Self::Contours => "contours",
            Self::Woods => "woods",
            Self::Title => "title",
            Self::Legend => "legend",
            Self::Compass => "compass",
            Self::Scale => "scale",
            Self::Frame => "frame",
        }
    }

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
            Self::Relief => "Hill shading",
            Self::Contours => "Contours",
            Self::Woods => "Woods and marshes",
            Self::Title => "Title",
            Self::Legend => "Legend",
            Self::Compass => "Compass",
            Self::Scale => "Scale bar",
            Self::Frame => "Frame",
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
