//! What a feature can ask of the shell, and by way of it of another feature.

use worldloom_authoring::edit::PaintedMap;
use worldloom_authoring::project::ImageUse;
use worldloom_runtime::weave::Level;

#[derive(Debug, Clone, PartialEq)]
pub enum Request {
    /// Moves the views to the selection, or else to the whole world.
    FrameSelection,
    /// Takes the tool of that name in hand, if the open tab has it.
    PickTool(&'static str),
    /// Opens a generator on the turntable.
    ShowGenerator {
        name: String,
        level: Level,
    },
    /// Opens a piece of the kit, by name.
    ShowKitPiece(String),
    /// Lets the next click on the land place a prop, by its generator's name.
    PlaceProp(String),
    Ask(FileDialog),
    /// The project is another, so what the features remember of the last one must go.
    ProjectReplaced,
    /// The project has other land, so the views and the brushes must be fitted to it.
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
    /// An image for one attribute of a row of a style's table.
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
