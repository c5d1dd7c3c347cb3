//! Everything that the editor can be told to do. Menus, panels, shortcuts and tests all use these.

use super::bench::Bench;
use crate::viewport::{Detail, GroundOptions};
use glam::Vec2;
use std::path::PathBuf;
use worldloom_core::geometry::Colour;
use worldloom_core::project::{Brush, HeightMap, Paint, Terrain, Texture, TextureUse};
use worldloom_core::sculpting::Chisel;
use worldloom_core::store::Replace;
use worldloom_core::weave::Level;
use worldloom_core::workshop::Edit;
use worldloom_core::world::layout::Resource;
use worldloom_core::world::{Colouring, GroundMaterial};

#[derive(Debug, Clone, PartialEq)]
pub enum Command {
    /// With the name of the setting, for the undo menu.
    SetTerrain(&'static str, Terrain),
    SetSeed(u32),
    RenameWorld(String),
    SetHeightMap(&'static str, HeightMap),
    RemoveHeightMap,
    ClearSculpting,
    EditSprings(SpringEdit),
    SetColouring(&'static str, Colouring),
    SetTexture(TextureUse, Option<Texture>),
    AddCommunity,
    RemoveCommunity(u16),
    RenameCommunity(u16, String),
    ColourCommunity(u16, Colour),
    SetInfluence(u16, f32),
    SetStyle(u16, String),
    MoveCentre(u16, Vec2),
    /// Places are in world metres.
    StartStroke(Paint, Vec2),
    StartSculpting(Chisel, Vec2),
    ExtendStroke(Vec2),
    /// Builds up where the stroke is.
    DwellStroke,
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
    SetGroundOptions(GroundOptions),
    PickMaterial(Option<GroundMaterial>),
    FlattenTo(Option<f32>),
    SetProfile(Option<[Vec2; 2]>),
    ShowContours(bool),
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
    ReadTexture(TextureUse, PathBuf),
    Drop(PathBuf),
    Quit,
    /// The answers to "save your changes first?".
    SaveAndGoOn,
    DiscardAndGoOn,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum SpringEdit {
    /// Places are in world metres.
    Add(Vec2),
    Dry(Vec2),
    /// With an index into the added springs, or the dried ones.
    Remove(usize),
    Restore(usize),
}

/// A dialog to open.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Question {
    New,
    Open,
    SaveAs,
    Export,
    HeightMap,
    Texture(TextureUse),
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

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Tool {
    Hand,
    Paint,
    Erase,
    Restore,
    Line,
    Sculpt(Chisel),
    Spring,
    Profile,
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
            Self::Terrain => &[
                Tool::Hand,
                Tool::Sculpt(Chisel::Raise),
                Tool::Sculpt(Chisel::Lower),
                Tool::Sculpt(Chisel::Smooth),
                Tool::Sculpt(Chisel::Flatten(None)),
                Tool::Sculpt(Chisel::Roughen),
                Tool::Sculpt(Chisel::Erode),
                Tool::Sculpt(Chisel::Ramp),
                Tool::Sculpt(Chisel::Restore),
                Tool::Paint,
                Tool::Spring,
                Tool::Profile,
            ],
            Self::Preview | Self::Generators => &[Tool::Hand],
            Self::Communities => &[Tool::Hand, Tool::Paint, Tool::Erase, Tool::Line],
            Self::Resources => &[Tool::Hand, Tool::Paint, Tool::Erase, Tool::Restore],
        }
    }
}
