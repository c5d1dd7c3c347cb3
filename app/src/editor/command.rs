//! Everything that the editor can be told to do. Menus, panels, shortcuts and tests all use these.

use super::bench::Bench;
use crate::viewport::Detail;
use glam::Vec2;
use std::path::PathBuf;
use worldloom_core::geometry::Colour;
use worldloom_core::project::{Brush, Paint, Terrain};
use worldloom_core::store::Replace;
use worldloom_core::weave::Level;
use worldloom_core::workshop::Edit;
use worldloom_core::world::layout::Resource;

#[derive(Debug, Clone, PartialEq)]
pub enum Command {
    /// With the name of the setting, for the undo menu.
    SetTerrain(&'static str, Terrain),
    SetSeed(u32),
    RenameWorld(String),
    SetHeightRange([f32; 2]),
    RemoveHeightMap,
    AddCommunity,
    RemoveCommunity(u16),
    RenameCommunity(u16, String),
    ColourCommunity(u16, Colour),
    SetInfluence(u16, f32),
    SetStyle(u16, String),
    MoveCentre(u16, Vec2),
    /// Places are in world metres.
    StartStroke(Paint, Vec2),
    ExtendStroke(Vec2),
    EndStroke,
    AddLinePoint(Vec2),
    /// A line's id, and an index into its points.
    InsertLinePoint(u32, usize, Vec2),
    MoveLinePoint(u32, usize, Vec2),
    RemoveLinePoint(u32, usize),
    FinishLine,
    CloseLine,
    SetLineGenerator(u32, String),
    RemoveLine(u32),
    /// With the name of the step, for the undo menu.
    EditGenerators(&'static str, Edit),
    AbandonGesture,
    Undo,
    Redo,

    ShowTab(Tab),
    ShowPanes(Panes),
    PickTool(Tool),
    SetBrush(Brush),
    ScaleBrush(f32),
    StrengthenBrush(f32),
    SelectCommunity(u16),
    SelectTown(Option<String>),
    PickResource(Resource),
    ReplaceOthers(bool),
    SetDetail(Detail),
    ShowXml(bool),
    SelectLine(u32),
    PickLineGenerator(String),
    SetBench(Box<Bench>),
    /// The level that was clicked, and a pointcut.
    PickScope(Option<Level>, String),
    /// The selected town, or else the whole world.
    FrameSelection,
    FrameWorld,
    CancelGeneration,
    ResumeGeneration,
    DismissFailure,

    Ask(Question),
    CloseDialog,
    New(&'static str),
    Open(PathBuf),
    Save,
    SaveAs(PathBuf, Replace),
    Export(PathBuf, ExportKind, Replace),
    ReadHeightMap(PathBuf),
    AcceptHeightMap,
    Drop(PathBuf),
    Quit,
    /// The answers to "save your changes first?".
    SaveAndGoOn,
    DiscardAndGoOn,
}

/// A dialog to open.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Question {
    New,
    Open,
    SaveAs,
    Export,
    HeightMap,
    Shortcuts,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ExportKind {
    WorldConfig,
    /// At a level of detail.
    Gltf(u8),
    Layout,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tab {
    Terrain,
    Communities,
    Resources,
    Preview,
    Generators,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Panes {
    Map,
    Split,
    Scene,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tool {
    Hand,
    Paint,
    Erase,
    Restore,
    Line,
}

impl Tab {
    pub const ALL: [(Self, &str); 5] = [
        (Self::Terrain, "Terrain"),
        (Self::Communities, "Communities"),
        (Self::Resources, "Resources"),
        (Self::Preview, "3D"),
        (Self::Generators, "Generators"),
    ];

    pub fn tools(self) -> &'static [Tool] {
        match self {
            Self::Terrain | Self::Preview | Self::Generators => &[Tool::Hand],
            Self::Communities => &[Tool::Hand, Tool::Paint, Tool::Erase, Tool::Line],
            Self::Resources => &[Tool::Hand, Tool::Paint, Tool::Erase, Tool::Restore],
        }
    }
}
