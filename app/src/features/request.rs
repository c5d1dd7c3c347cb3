//! The requests that a feature (one subject's panels and tools) sends to the shell (the window, its
//! menus and its tabs). The shell handles them, or passes them to another feature.

use worldloom_authoring::edit::PaintedMap;
use worldloom_authoring::project::ImageUse;
use worldloom_runtime::weave::Level;

#[derive(Debug, Clone, PartialEq)]
pub enum Request {
    /// Moves the views to the selection, or else to the whole world.
    FrameSelection,
    /// Activates the tool with this name, if the open tab has it.
    PickTool(&'static str),
    /// Opens a generator in the Generators tab.
    ShowGenerator { name: String, level: Level },
    /// Opens an imported mesh on the Kit page, by name.
    ShowKitPiece(String),
    /// Lets the next click on the land place a prop, by its generator's name.
    PlaceProp(String),
    /// Opens a file dialog.
    Ask(FileDialog),
    /// Another project was opened, so the features must reset their state.
    ProjectReplaced,
    /// The terrain was replaced, so the views and the brushes must be fitted to it.
    LandReplaced,
}

/// A dialog that reads or writes files.
#[derive(Debug, Clone, PartialEq)]
pub enum FileDialog {
    New,
    Open,
    SaveAs,
    Export,
    ImportHeightMap,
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
    ImportMap(PaintedMap),
    ExportMap(PaintedMap),
    /// Saves the finest level of a generator, by name, as a GLB.
    SaveModel(String),
}
