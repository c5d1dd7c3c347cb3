//! Everything that the editor can be told to do. Menus, panels, shortcuts and tests all use these.

use super::bench::Bench;
use super::studio::Studio;
use crate::render::{Detail, GroundOptions};
use glam::Vec2;
use std::path::PathBuf;
use worldloom_authoring::breakdown::Breakdown;
use worldloom_authoring::edit::SculptMode;
use worldloom_authoring::edit::generators::Edit;
use worldloom_authoring::edit::{Brush, Paint, PaintedMap, StyleEdit};
use worldloom_authoring::project::{
    Growth, HeightMap, KitPiece, Piece, PieceKind, Terrain, Texture, TextureUse, TownOverride,
};
use worldloom_authoring::store::Replace;
use worldloom_runtime::geometry::Colour;
use worldloom_runtime::weave::Level;
use worldloom_runtime::world::Community;
use worldloom_runtime::world::CommunityId;
use worldloom_runtime::world::layout::Resource;
use worldloom_runtime::world::{Colouring, GroundMaterial, Viewing};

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
    RemoveCommunity(CommunityId),
    RenameCommunity(CommunityId, String),
    ColourCommunity(CommunityId, Colour),
    /// With the name of the step, for the undo menu.
    SetCommunity(&'static str, Community<Growth>),
    /// Places are in world metres. A centre is a community's number and an index.
    MoveCentre(CommunityId, usize, Vec2),
    AddCentre(CommunityId),
    RemoveCentre(CommunityId, usize),
    FillTerritory(u16, Vec2),
    ClearTerritory,
    Decide(Decision),
    StartStroke(Paint, Vec2),
    StartSculpting(SculptMode, Vec2),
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
    EditStyle(&'static str, StyleEdit),
    SetKitPiece(KitPiece),
    RemoveKitPiece(String),
    /// For the lowland or the upland, the generator of its trees.
    SetTrees(usize, String),
    SetViewing(&'static str, Viewing),
    Breed(super::breeding::Breed),
    AbandonGesture,
    Undo,
    Redo,

    ShowTab(Tab),
    ShowPanes(Panes),
    PickTool(Tool),
    SetBrush(Brush),
    ScaleBrush(f32),
    StrengthenBrush(f32),
    SelectCommunity(CommunityId),
    SelectTown(Option<String>),
    /// A building, a prop, a marker, a street or a road, by id.
    SelectThing(Option<String>),
    /// What the next click places: a blueprint, a generator or a marker's name.
    PickPiece(PieceKind, String),
    SetFoundingRadius(f32),
    PlotCommunities(Measure),
    PickResource(Resource),
    ReplaceOthers(bool),
    SetDetail(Detail),
    TintLevels(bool),
    Inspect(Option<Box<Breakdown>>),
    SetStudio(Studio),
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
    Export(PathBuf, worldloom_authoring::export::Options, Replace),
    ReadHeightMap(PathBuf),
    AcceptHeightMap,
    ReadTexture(TextureUse, PathBuf),
    ReadKit(PathBuf),
    /// For a row of the open style, and one of its attributes.
    ReadFinish(usize, &'static str, PathBuf),
    ReadMap(PaintedMap, PathBuf),
    WriteMap(PaintedMap, PathBuf, Replace),
    Drop(PathBuf),
    Quit,
    /// The answers to "save your changes first?".
    SaveAndGoOn,
    DiscardAndGoOn,
    /// Whether to recover the autosave on offer, or else to discard it.
    Recover(bool),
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

/// What the designer decides about one town, or one thing. Places are in world metres.
#[derive(Debug, Clone, PartialEq)]
pub enum Decision {
    FoundTown(Vec2),
    /// With the name of the step, for the undo menu.
    SetTown(&'static str, TownOverride),
    MakeCapital(String),
    Freeze(String),
    Place(Vec2),
    SetPiece(&'static str, Piece),
    /// These four act on the selected thing, or else the selected town.
    Move(Vec2),
    TurnTowards(Vec2),
    Resize(f32),
    Delete,
    /// Leaves whatever has that id to the generator again.
    Forget(String),
}

/// What the communities are compared by.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Measure {
    Area,
    Towns,
    Buildings,
    Resources,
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
    Kit,
    Finish(usize, &'static str),
    ReadMap(PaintedMap),
    WriteMap(PaintedMap),
    /// An index into the kept models.
    SaveModel(usize),
    Shortcuts,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tab {
    Terrain,
    Communities,
    Resources,
    Preview,
    Generators,
    Props,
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
    Walk,
    Plant,
    Fill,
    Pick,
    Zone,
    Arrange,
    Found,
    Place,
    Line,
    Sculpt(SculptMode),
    Spring,
    Profile,
}

impl Tab {
    pub const ALL: [(Self, &str); 6] = [
        (Self::Terrain, "Terrain"),
        (Self::Communities, "Communities"),
        (Self::Resources, "Resources"),
        (Self::Preview, "3D"),
        (Self::Generators, "Generators"),
        (Self::Props, "Props"),
    ];

    pub fn tools(self) -> &'static [Tool] {
        match self {
            Self::Terrain => &[
                Tool::Hand,
                Tool::Sculpt(SculptMode::Raise),
                Tool::Sculpt(SculptMode::Lower),
                Tool::Sculpt(SculptMode::Smooth),
                Tool::Sculpt(SculptMode::Flatten(None)),
                Tool::Sculpt(SculptMode::Roughen),
                Tool::Sculpt(SculptMode::Erode),
                Tool::Sculpt(SculptMode::Ramp),
                Tool::Sculpt(SculptMode::Restore),
                Tool::Paint,
                Tool::Spring,
                Tool::Profile,
            ],
            Self::Preview => &[Tool::Hand, Tool::Walk],
            Self::Generators | Self::Props => &[Tool::Hand],
            Self::Communities => &[
                Tool::Hand,
                Tool::Paint,
                Tool::Erase,
                Tool::Fill,
                Tool::Pick,
                Tool::Arrange,
                Tool::Found,
                Tool::Place,
                Tool::Line,
                Tool::Zone,
            ],
            Self::Resources => &[
                Tool::Hand,
                Tool::Paint,
                Tool::Erase,
                Tool::Restore,
                Tool::Plant,
            ],
        }
    }
}
