//! The tabs along the top of the window.

use egui::Key;
use lucide_icons::Icon;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Tab {
    Terrain,
    Communities,
    Towns,
    Objects,
    Gameplay,
    Resources,
    Preview,
    Styles,
    Generators,
    Props,
}

/// The keys of the tabs, in their order.
const KEYS: [Key; Tab::ALL.len()] = [
    Key::Num1,
    Key::Num2,
    Key::Num3,
    Key::Num4,
    Key::Num5,
    Key::Num6,
    Key::Num7,
    Key::Num8,
    Key::Num9,
    Key::Num0,
];

impl Tab {
    pub const ALL: [Self; 10] = [
        Self::Terrain,
        Self::Communities,
        Self::Towns,
        Self::Objects,
        Self::Gameplay,
        Self::Resources,
        Self::Preview,
        Self::Styles,
        Self::Generators,
        Self::Props,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Terrain => "Terrain",
            Self::Communities => "Communities",
            Self::Towns => "Towns",
            Self::Objects => "Objects",
            Self::Gameplay => "Gameplay",
            Self::Resources => "Resources",
            Self::Preview => "3D",
            Self::Styles => "Styles",
            Self::Generators => "Generators",
            Self::Props => "Props",
        }
    }

    /// Says what is done there.
    pub(super) fn purpose(self) -> &'static str {
        match self {
            Self::Terrain => "Shape the land, its water and its climate",
            Self::Communities => "Say who lives where",
            Self::Towns => "Draw towns, districts, streets, roads and walls",
            Self::Objects => "Place and scatter buildings, props, sites and prefabs",
            Self::Gameplay => "Markers, areas and paths for your game",
            Self::Resources => "Paint what towns are built of, and plant trees",
            Self::Preview => "Walk the world, and judge its levels of detail",
            Self::Styles => "Change how buildings look, and import meshes",
            Self::Generators => "Change the programs that build meshes",
            Self::Props => "Breed new props",
        }
    }

    pub(super) fn icon(self) -> Icon {
        match self {
            Self::Terrain => Icon::Mountain,
            Self::Communities => Icon::Flag,
            Self::Towns => Icon::Castle,
            Self::Objects => Icon::Shapes,
            Self::Gameplay => Icon::MapPin,
            Self::Resources => Icon::Pickaxe,
            Self::Preview => Icon::Box,
            Self::Styles => Icon::Palette,
            Self::Generators => Icon::Workflow,
            Self::Props => Icon::Dna,
        }
    }

    /// Returns the tab's keyboard shortcut.
    pub(super) fn key(self) -> Key {
        KEYS[self as usize]
    }

    /// Returns whether it shows the world, and so the selection, and not one model.
    pub(super) fn shows_world(self) -> bool {
        !matches!(self, Self::Styles | Self::Generators | Self::Props)
    }

    /// Returns whether its work is done with a brush over the land, and not on single objects.
    pub(super) fn paints(self) -> bool {
        matches!(self, Self::Terrain | Self::Communities | Self::Resources)
    }
}
