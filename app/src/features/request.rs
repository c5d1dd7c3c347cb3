//! The requests that a feature (one subject's panels and tools) sends to the shell (the window, its
//! menus and its tabs). The shell handles them, or passes them to another feature.

use crate::canvas::Graphics;
use crate::render::Shot;
use glam::{Vec2, Vec3};
use worldloom_authoring::edit::PaintedMap;
use worldloom_authoring::project::ImageUse;
use worldloom_authoring::project::{Object, Viewpoint};
use worldloom_runtime::weave::Level;

#[derive(Debug, Clone, PartialEq)]
pub enum Request {
    /// Moves the views to the selection, or else to the whole world.
    FrameSelection,
    /// Activates the tool with this name, if the open tab has it.
    PickTool(&'static str),
    /// Opens a generator in the Generators tab.
    ShowGenerator {
        name: String,
        level: Level,
    },
    /// Opens an imported mesh on the Kit page, by name.
    ShowKitPiece(String),
    /// Lets the next click on the land place something from the library.
    Place(Thing),
    /// Selects an object, and moves the views to it.
    GoTo(Object),
    /// Moves the views to a saved view.
    GoToView(Viewpoint),
    /// Shows the map beside the 3D view, if only that is shown.
    ShowMap,
    /// Shows the 3D view beside the map, if only that is shown.
    ShowScene,
    /// Opens the 3D tab, on foot.
    Walk(WalkStart),
    /// Opens the tab in which an object is edited, with its tool.
    Open(Object),
    /// Starts to rename the selection in the outliner.
    Rename,
    Selection(SelectionAction),
    /// Changes how well the 3D views are drawn.
    SetGraphics(Graphics),
    /// Enters photo mode, or leaves it.
    TogglePhotoMode,
    /// Opens a file dialog.
    Ask(FileDialog),
    /// Another project was opened, so the features must reset their state.
    ProjectReplaced,
    /// The terrain was replaced, so the views and the brushes must be fitted to it.
    LandReplaced,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct WalkStart {
    /// On a floor, or above whatever is to be stood on.
    pub feet: Vec3,
    pub facing: Vec2,
}

/// Something that is done to the selected objects.
#[derive(Debug, Clone, PartialEq)]
pub enum SelectionAction {
    Cut,
    Copy,
    /// With no text, what was last copied here. With no place, under the pointer or in mid view.
    Paste {
        text: Option<String>,
        at_m: Option<Vec2>,
    },
    Duplicate,
    Delete,
    Hide,
    /// Shows every hidden object, selected or not.
    ShowAll,
    Lock,
    SavePrefab,
    /// Puts their ids on the clipboard, for a script or a game.
    CopyIds,
    /// Discards the changes to generated objects.
    Forget,
}

impl SelectionAction {
    pub const PASTE: Self = Self::Paste {
        text: None,
        at_m: None,
    };
}

/// Something in the library, by its name in the project.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Thing {
    /// A blueprint.
    Building(String),
    /// A generator.
    Prop(String),
    Site(String),
    Prefab(String),
}

/// A dialog that reads or writes files.
#[derive(Debug, Clone, PartialEq)]
pub enum FileDialog {
    New,
    Open,
    SaveAs,
    Export,
    ImportHeightMap,
    /// Imports a map from Watabou, OpenStreetMap or Azgaar.
    ImportTownOrWorld,
    ImportTexture(ImageUse),
    ImportKit,
    /// Adds a height map to the land.
    ImportStamp,
    /// Imports a texture for a material of a style. `row` indexes the style's table.
    ImportFinishPicture {
        style: String,
        row: usize,
        attribute: &'static str,
    },
    /// Imports a texture for a ground layer.
    ImportLayerPicture {
        layer: String,
        attribute: &'static str,
    },
    ImportMap(PaintedMap),
    ExportMap(PaintedMap),
    /// Saves the finest level of a generator, by name, as a GLB.
    SaveModel(String),
    /// Renders a picture, and saves it as a PNG.
    SavePhoto(Shot),
}
