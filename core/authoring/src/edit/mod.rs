//! Every change to a project, as plain data. The editor, `worldloom edit` and the tests all make an
//! [`Edit`] and pass it to [`apply`].
//!
//! Positions are in world metres, and indices count from 0. A value that is out of range is an
//! error and is never clamped, so a tool that follows the pointer clamps its own values.
//!
//! To add an edit, write a struct that implements `Action` in its subject's file, and list it in
//! `kinds.rs` and in `reference/`.

mod azgaar;
mod breeding;
mod carrying;
mod catalogue;
mod checks;
mod colours;
mod communities;
mod community_defaults;
mod context;
mod copies;
mod districts;
mod fields;
mod gameplay;
pub mod generators;
mod height_map;
mod height_scale;
mod interiors;
mod json;
mod keeping;
mod kept_models;
mod kinds;
mod kit;
mod landforms;
mod lines;
mod locks;
mod lookup;
mod objects;
mod outlines;
mod painted_maps;
mod part_kits;
mod pictures;
mod pieces;
mod placing;
mod prefabs;
mod props;
pub mod reference;
mod regrowth;
mod scatter;
mod script;
mod settings;
mod similarity;
mod sites;
mod source_files;
mod springs;
mod street_nodes;
mod strokes;
mod styles;
mod territory;
mod textures;
mod town_import;
mod town_outlines;
mod town_placing;
mod towns;
mod update_styles;
mod views;
mod xml_tree;

pub use azgaar::ImportAzgaar;
pub use breeding::{Breed, ChangeBreeding, Gene, OpenPartKit, RestartBreeding, SetGenome};
pub use catalogue::{
    AddResource, AddRow, ChangeRow, ImportLayerPicture, RemoveRow, RowValues, UseBiomes,
};
pub use checks::numbered_name;
pub use colours::ChangeBand;
pub use communities::{
    AddCentre, AddCommunity, ChangeCommunity, MoveCentre, RemoveCentre, RemoveCommunity,
    StyleWeight,
};
pub use context::{Applied, Created, WorldSource};
pub use districts::{AddDistrict, ChangeDistrict, RemoveDistrict};
pub use gameplay::{AddArea, AddPath, ChangeShape, SetGameData};
pub use generators::{
    AddAspect, MoveElement, PropertyDefault, RemoveElement, SetAttribute, SetDefaults, WriteAdvice,
};
pub use height_map::{CorrectHeightMap, ImportHeightMap, RemoveHeightMap};
pub use height_scale::{Scale, use_generated_land, use_height_map};
pub use interiors::{PlannedInterior, RerollInterior, RoomChoice, SetEnterable};
pub use kept_models::{DiscardModel, KeepModel};
pub use kinds::Edit;
pub use kit::{ChangeKitPiece, ImportKit, RemoveKitPiece, is_kit_piece_used};
pub use landforms::{
    AddLake, AddLandform, AddRiver, AddStamp, ChangeLandform, RemoveLandform, Widths,
};
pub use lines::{
    AddLine, AddLinePoint, ChangeLine, FinishLine, MoveLinePoint, RemoveLine, RemoveLinePoint,
};
pub use objects::{Delete, Rename, SetFlags, Transform};
pub use outlines::AUTOMATIC_EDGE;
pub use painted_maps::{ImportMap, PaintedMap, import_painted_map};
pub use part_kits::{AddPart, ChangeKeyhole, RemovePart};
pub use pieces::{ChangePiece, Forget, RemovePiece};
pub use placing::{AddBuilding, AddMarker, AddProp, usual_facing};
pub use prefabs::{Duplicate, Paste, PlacePrefab, RemovePrefab, RenamePrefab, SavePrefab};
pub use regrowth::{Lock, Regrow, RegrowAll, Reroll, Unlock, UsePatterns};
pub use scatter::Scatter;
pub use script::{Script, ScriptStep};
pub use settings::{COLOURING_SETTINGS, Set, SettingValue, VIEWING_SETTINGS};
pub use similarity::{SCALE_FACTORS, Similarity};
pub use sites::{AddSite, ChangeSite, RemoveSite};
pub use source_files::{FileContents, ReplaceFile};
pub use springs::{AddSpring, DrySpring, RemoveSpring, RestoreSpring};
pub use street_nodes::MoveStreetNode;
pub use strokes::{
    Brush, ClearSculpting, LiveStroke, Paint, PaintLayer, PaintStroke, PaintedLayer, SculptBrush,
    SculptGround, SculptMode, SculptStroke,
};
pub use styles::{
    AddStyleRow, ChangeStyle, ChangeStyleRow, CopyStyle, ImportFinishPicture, RemoveStyle,
    RemoveStyleRow,
};
pub use territory::{ClearTerritory, FillTerritory};
pub use textures::{ChangeTexture, ImportTexture, RemoveTexture};
pub use town_import::ImportTown;
pub use towns::{AddTown, ChangeTown, Freeze, RemoveTown, Thaw, pinned_town};
pub use update_styles::UpdateStyles;
pub use views::{RemoveBookmark, RemoveCameraPath, SetBookmark, SetCameraPath};

use crate::project::Project;
use context::Context;
use keeping::Keeping;
use worldloom_runtime::error::Result;

/// Applies one edit. On an error the project is left unchanged.
pub fn apply(edit: &Edit, project: &mut Project, world: WorldSource<'_>) -> Result<Applied> {
    apply_keeping(
        edit,
        project,
        world,
        Keeping::of(edit) != Keeping::NotNeeded,
    )
}

fn apply_keeping(
    edit: &Edit,
    project: &mut Project,
    world: WorldSource<'_>,
    keeps_towns: bool,
) -> Result<Applied> {
    let mut context = Context::new(project, world);
    if keeps_towns {
        keeping::keep_towns(&mut context);
    }
    let before =
        (context.project.kept_towns != project.kept_towns).then(|| context.project.clone());
    edit.action().apply(&mut context)?;
    locks::check_unchanged(project, &context.project)?;
    locks::forget_removed(project, &mut context.project);
    checks::counts(&context.project)?;
    // An edit that changes nothing has disturbed nothing, and leaves nothing to undo.
    if before.is_some_and(|before| before == context.project) {
        context.project.kept_towns = project.kept_towns.clone();
    }
    *project = context.project;
    Ok(context.applied)
}
