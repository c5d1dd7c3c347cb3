//! The tabs along the top of the window.

use egui::Key;
use lucide_icons::Icon;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Tab {
    Terrain,
    Communities,
    Resources,
    Preview,
    Generators,
    Props,
}

impl Tab {
    pub const ALL: [Self; 6] = [
        Self::Terrain,
        Self::Communities,
        Self::Resources,
        Self::Preview,
        Self::Generators,
        Self::Props,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Terrain => "Terrain",
            Self::Communities => "Communities",
            Self::Resources => "Resources",
            Self::Preview => "3D",
            Self::Generators => "Generators",
            Self::Props => "Props",
        }
    }

    pub(super) fn icon(self) -> Icon {
        match self {
            Self::Terrain => Icon::Mountain,
            Self::Communities => Icon::Flag,
            Self::Resources => Icon::Pickaxe,
            Self::Preview => Icon::Box,
            Self::Generators => Icon::Workflow,
            Self::Props => Icon::Dna,
        }
    }

    /// Returns the tab's keyboard shortcut.
    pub(super) fn key(self) -> Key {
        match self {
            Self::Terrain => Key::Num1,
            Self::Communities => Key::Num2,
            Self::Resources => Key::Num3,
            Self::Preview => Key::Num4,
            Self::Generators => Key::Num5,
            Self::Props => Key::Num6,
        }
    }
}
